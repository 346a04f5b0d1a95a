// A deck of problems, played one after another. A problem that is failed comes again at the end.

import { Board, disc, viewOf } from "../board.js";
import { boardLayout, button, counted, fill, html } from "../elements.js";
import { marksAt, passNotice, variationScene } from "../marks.js";

/** @import { Scene } from "../board.js" */
/** @import { Card, Step, Vertex } from "../review.js" */
/** @import { Schedule } from "./schedule.js" */

/**
 * The view that a problem asks for, widened to hold these steps.
 * @type {(card: Card, steps?: Step[]) => import("../board.js").View}
 */
export const cardView = (card, steps = []) => viewOf([...card.view, ...steps.map((step) => step.move)], card.stones.length);

/**
 * A problem as it is put, with its group and the last move marked.
 * @type {(board: Board, card: Card) => Scene & {marks: SVGElement[]}}
 */
export function cardScene(board, card) {
    const stones = board.stonesOf(card.stones);
    return { stones, marks: [...marksAt(board, "atStake", card.group), ...marksAt(board, "latest", [card.last ?? undefined], stones.get(card.last ?? ""))] };
}

/** One try at one problem. */
class Attempt {
    /** @type {Card["answers"][0] | undefined} */
    line;
    /** How many moves of that line are on the board. */
    steps = 0;
    /** @type {"open" | "solved" | "wrong" | "shown"} */
    state = "open";
    /**
     * The reader's last move, if it is in no line.
     * @type {Vertex | undefined}
     */
    stray;

    /** @param {Card} card */
    constructor(card) {
        this.card = card;
    }

    /** @param {Vertex} move */
    play(move) {
        const { card, steps } = this;
        const line = (this.line ? [this.line] : card.answers).find(({ variation }) => variation[steps]?.move === move);
        this.stray = line ? undefined : move;
        if (!line) return void (this.state = steps === 0 && card.is_complete ? "wrong" : "open");
        this.line = line;
        this.steps = Math.min(steps + (line.is_right && card.is_one_move ? 1 : 2), line.variation.length);
        this.state = !line.is_right ? "wrong" : card.is_one_move || this.steps === line.variation.length ? "solved" : "open";
    }

    reveal() {
        [this.line, this.stray, this.state] = [this.card.answers[0], undefined, "shown"];
        this.steps = this.card.is_one_move ? 1 : this.line.variation.length;
    }

    /** The verdict, and then its reasons. */
    get words() {
        const { card, line, state, stray, steps } = this;
        if (state === "wrong") return ["No, that fails.", line ? line.comment : `${stray} does not work.`];
        if (state !== "open") return [state === "solved" ? "Solved!" : `The answer is ${line?.variation[0].move}.`, line?.comment];
        if (stray) return [`${stray} is not among the moves that were read.`, "It is not counted against you. Try another, or see the answer."];
        return line ? ["Right so far. Your move.", `The reply is ${line.variation[steps - 1].move}.`] : [card.task, card.group.length > 0 && "The red rings mark the stones at stake."];
    }
}

export class Deck {
    element = html("div", { id: "deck" });
    #queue;
    #schedule;
    #onEnd;
    #index = 0;
    #rightAtOnce = 0;
    /** Whether the present problem has had its first verdict. */
    #isJudged = false;
    #attempt;
    /** @type {Board | undefined} */
    #board;
    #heading = html("header");
    #card = html("section", { class: "card" });

    /**
     * @param {Card[]} cards  At least one.
     * @param {Schedule} schedule
     * @param {() => unknown} onEnd
     */
    constructor(cards, schedule, onEnd) {
        this.#queue = [...cards];
        this.#schedule = schedule;
        this.#onEnd = onEnd;
        this.#attempt = new Attempt(cards[0]);
        this.#draw();
    }

    /** @param {() => unknown} change */
    #change(change) {
        change();
        const { card, state, steps } = this.#attempt;
        // The first move decides, since only there is every answer known.
        if (!this.#isJudged && (state !== "open" || steps > 0)) {
            const isRight = state === "open" || state === "solved";
            this.#isJudged = true;
            this.#rightAtOnce += Number(isRight && this.#queue.indexOf(card) === this.#index);
            this.#schedule.record(card, isRight);
            if (!isRight) this.#queue.push(card);
        }
        this.#draw();
    }

    /** @param {Vertex} vertex */
    #pick(vertex) {
        if (this.#attempt.state !== "open") this.#change(() => this.#step(1));
        else if (!this.#board?.stones.has(vertex)) this.#change(() => this.#attempt.play(vertex));
    }

    /** @param {number} steps */
    #step(steps) {
        const attempt = this.#attempt;
        if (attempt.line) attempt.steps = Math.min(Math.max(attempt.steps + steps, 1), attempt.line.variation.length);
    }

    #next() {
        this.#index += 1;
        [this.#attempt, this.#isJudged, this.#board] = [new Attempt(this.#queue[this.#index]), false, undefined];
    }

    #draw() {
        const { card, line, steps, state, stray, words } = this.#attempt;
        const view = cardView(card, line?.is_right ? [] : line?.variation.slice(0, steps));
        if (JSON.stringify(view) !== JSON.stringify(this.#board?.view)) {
            const hadFocus = this.element.contains(document.activeElement);
            this.#board = new Board({ width: card.stones[0].length, height: card.stones.length }, (vertex) => this.#pick(vertex), view);
            fill(this.element, boardLayout(this.#board, this.#heading, this.#card));
            if (hadFocus) queueMicrotask(() => this.#board?.drawing.focus({ preventScroll: true }));
        }
        const board = /** @type {Board} */ (this.#board);
        const { stones, marks } = line ? variationScene(board, card.stones, { variation: line.variation, steps }) : cardScene(board, card);
        const tried = stray && stray !== "pass" && disc(board.place(stray), 0.46, `ghost tried ${card.to_play}`);
        board.draw({ stones, marks: [...marks, tried], notice: passNotice(line?.variation[steps - 1]), placing: state === "open" ? card.to_play : undefined });

        const isLast = this.#index + 1 === this.#queue.length;
        const isOver = state === "solved" || state === "shown";
        /** @type {(id: string, text: string, change: () => unknown, isPrimary?: boolean) => HTMLElement} */
        const action = (id, text, change, isPrimary) => button({ id, class: isPrimary && "primary", "data-key": isPrimary || id === "reveal" ? "on" : id }, () => this.#change(change), text);
        const stepper = (/** @type {number} */ by, /** @type {string} */ symbol) => button({ "data-key": symbol, "aria-label": by < 0 ? "Back" : "Forward" }, () => this.#change(() => this.#step(by)), symbol);
        const tally = `That was the last. You solved ${this.#rightAtOnce} of ${counted(new Set(this.#queue).size, "problem")} at the first try.`;
        fill(this.#heading, html("h1", {}, html("bdi", {}, card.title), html("small", { id: "where" }, `${this.#index + 1} of ${this.#queue.length}`)));
        fill(
            this.#card,
            html(
                "div",
                { class: "actions" },
                state === "wrong" && action("retry", "Try again", () => (this.#attempt = new Attempt(card)), true),
                !isOver && action("reveal", "Show the answer", () => this.#attempt.reveal()),
                state === "open" && card.is_one_move && action("pass", "Pass", () => this.#attempt.play("pass")),
                isOver && !isLast && action("next", "Next problem", () => this.#next(), true),
                button({ id: "deck-end", "data-key": isOver && isLast ? "on" : "end" }, this.#onEnd, "Back to the report"),
            ),
            html("p", { id: "status", class: `verdict ${{ open: "", shown: "", solved: "right", wrong: "wrong" }[state]}`, role: "status" }, words[0]),
            html("p", { id: "details" }, words[1]),
            state !== "open" && line && line.variation.length > 1 && html("nav", { class: "steps", "aria-label": "The line" }, stepper(-1, "‹"), html("output", {}, `${steps} of ${line.variation.length}`), stepper(1, "›")),
            isOver && isLast && html("p", { id: "tally" }, tally),
        );
    }
}
