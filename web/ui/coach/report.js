// The report on one player's games: what to practise, the habits with examples, the trend and the games.

import { figure } from "../board.js";
import { NAMES, button, counted, download, fill, html } from "../elements.js";
import { moveMarks, variationScene } from "../marks.js";
import { Deck } from "./deck.js";
import { byDate, cardsOf, dayOf, habitsOf, lossOf, mistakesOf } from "./habits.js";
import { sheet } from "./sheet.js";
import { trend } from "./trend.js";

/** @import { Habit, Mistake, Study } from "./habits.js" */
/** @import { Schedule } from "./schedule.js" */
/** @typedef {(study: Study, move: number) => string} LinkToMove */

/** So many of the costliest habits get examples, as does the commonest, and each gets so many. */
const [HABITS_SHOWN, EXAMPLES] = [3, 3];

/** @type {(tag: "td" | "th", ...cells: import("../elements.js").Child[]) => HTMLElement} */
const row = (tag, ...cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));

/** @param {Study} study */
const opponentOf = ({ side, review: { game } }) => (side === "B" ? game.white || "White" : game.black || "Black");

/** @param {Study} study */
const outcomeOf = ({ side, review: { game } }) => (/^[BW]\+/i.test(game.result) ? (game.result[0].toUpperCase() === side ? "won" : "lost") : "");

/** @type {(mistake: Mistake, linkToMove: LinkToMove) => HTMLElement} */
function example({ study, turn }, linkToMove) {
    const rows = study.review.positions[turn.number - 1].stones;
    const picture = figure(rows, undefined, (board) => ({ stones: variationScene(board, rows, { variation: turn.played.variation, steps: 1 }).stones, marks: moveMarks(board, turn) }));
    const link = html("a", { href: linkToMove(study, turn.number) }, `Move ${turn.number} against `, html("bdi", {}, opponentOf(study)));
    return html("figure", {}, picture, html("figcaption", {}, link, ...turn.sentences.map((sentence) => html("p", {}, sentence))));
}

/** @type {(habit: Habit, linkToMove: LinkToMove) => HTMLElement} */
const habitCard = ({ name, advice, mistakes, games, loss }, linkToMove) =>
    html(
        "section",
        { class: "card habit" },
        html("h2", {}, name, html("span", {}, `${counted(mistakes.length, "time")} in ${counted(games, "game")}${loss > 0 ? `, about ${loss.toFixed(0)} points` : ""}`)),
        html("p", {}, `The lesson: ${advice}.`),
        html("div", { class: "examples" }, ...mistakes.slice(0, EXAMPLES).map((mistake) => example(mistake, linkToMove))),
    );

/** @type {(studies: Study[], linkToMove: LinkToMove) => HTMLElement[]} */
function habitCards(studies, linkToMove) {
    const [habits, mistakes] = [habitsOf(studies), studies.flatMap(mistakesOf)];
    const commonest = habits.toSorted((a, b) => b.mistakes.length - a.mistakes.length)[0];
    const unnamed = mistakes.filter(({ turn }) => !turn.habit);
    const summary =
        commonest === habits[0]
            ? `The commonest and the costliest is ${commonest?.name.toLowerCase()}.`
            : `The commonest is ${commonest.name.toLowerCase()}, and the costliest is ${habits[0].name.toLowerCase()}.`;
    const table = html(
        "table",
        {},
        row("th", "Cause", "Times", "Games", "Points"),
        ...habits.map(({ name, mistakes, games, loss }) => row("td", name, String(mistakes.length), String(games), loss.toFixed(0))),
        unnamed.length > 0 && row("td", "No cause was found", String(unnamed.length), String(new Set(unnamed.map(({ study }) => study)).size), lossOf(unnamed).toFixed(0)),
    );
    const opening = mistakes.length === 0 ? "The reviewer found no clear mistake." : `The reviewer found ${counted(mistakes.length, "clear mistake")}.`;
    const overview = html("section", { class: "card", id: "habits" }, html("h2", {}, "Habits"), html("p", {}, opening, commonest && ` ${summary}`), mistakes.length > 0 && table);
    const shown = habits.filter((habit, rank) => rank < HABITS_SHOWN || habit === commonest);
    const legend = html("p", { class: "faint" }, "In the diagrams a red dot is the mistake, a green ring is the better move, and red rings are the stones at stake.");
    return [overview, ...(shown.length > 0 ? [legend] : []), ...shown.map((habit) => habitCard(habit, linkToMove))];
}

/** @param {Study[]} studies */
function gameList(studies) {
    const line = (/** @type {Study} */ study) => {
        const [{ width, height, result }, mistakes] = [study.review.game, mistakesOf(study)];
        const facts = [dayOf(study), `${width}×${height}`, `as ${NAMES[study.side]}`, [outcomeOf(study), result].filter(Boolean).join(", ")];
        const name = html("span", {}, html("a", { href: study.link }, html("bdi", {}, opponentOf(study))), html("small", {}, facts.filter(Boolean).join(" · ")));
        return row("td", name, String(mistakes.length), lossOf(mistakes).toFixed(0));
    };
    return html("section", { class: "card", id: "studies" }, html("h2", {}, "Games"), html("table", {}, row("th", "Against", "Mistakes", "Points"), ...studies.toReversed().map(line)));
}

export class Report {
    element = html("div");
    #player;
    #studies;
    #schedule;
    #linkToMove;

    /**
     * @param {string} player
     * @param {Study[]} studies  At least one.
     * @param {Schedule} schedule
     * @param {LinkToMove} linkToMove
     */
    constructor(player, studies, schedule, linkToMove) {
        this.#player = player;
        this.#studies = byDate(studies);
        this.#schedule = schedule;
        this.#linkToMove = linkToMove;
        this.#draw();
    }

    /** Whether the reader is in the deck or at the sheet, which a fresh report should not interrupt. */
    get isInUse() {
        return !this.element.querySelector("#report");
    }

    #draw() {
        const studies = this.#studies;
        const results = ["won", "lost"].map((outcome) => `${studies.filter((study) => outcomeOf(study) === outcome).length} ${outcome}`);
        const heading = html("h1", {}, html("bdi", {}, this.#player), html("small", {}, `${counted(studies.length, "game")}: ${results.join(", ")}`));
        fill(this.element, html("main", { id: "report" }, heading, this.#practice(), ...habitCards(studies, this.#linkToMove), trend(studies), gameList(studies)));
    }

    /** @param {HTMLElement} screen */
    #show(screen) {
        fill(this.element, screen);
        window.scrollTo(0, 0);
        /** @type {HTMLElement | null} */ (screen.querySelector("#board, button"))?.focus({ preventScroll: true });
    }

    #back = () => {
        this.#draw();
        this.element.querySelector("button")?.focus();
    };

    #practice() {
        const cards = cardsOf(this.#studies);
        const due = this.#schedule.due(cards);
        const wait = Math.min(...cards.map((card) => this.#schedule.daysLeft(card) ?? 0));
        const text =
            cards.length === 0
                ? "No mistake has a clear enough answer to practise. A review with more time finds more."
                : `The deck has ${counted(cards.length, "problem")} from these games. ${due.length > 0 ? "One that you fail comes back until you know it." : `The next one is due in ${counted(wait, "day")}.`}`;
        const start = () => this.#show(new Deck(due.length > 0 ? due : cards, this.#schedule, this.#back).element);
        const buttons = html(
            "div",
            { class: "actions" },
            button({ id: "practise", class: due.length > 0 && "primary" }, start, due.length > 0 ? `Practise the ${due.length} due` : "Practise them all"),
            button({ id: "to-sheet" }, () => this.#show(sheet(this.#player, cards, button({ id: "sheet-end" }, this.#back, "Back to the report"))), "A sheet to print"),
            button({ id: "download-deck" }, () => download("deck.sgf", cards.map((card) => card.sgf).join("")), "Download SGF"),
        );
        return html("section", { class: "card", id: "practice" }, html("h2", {}, "Practice"), html("p", {}, text), cards.length > 0 && buttons);
    }
}
