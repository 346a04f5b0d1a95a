// The account of one move: its verdict, why, and the variations that show it.

import { NAMES, button, fill, html, leadText } from "./elements.js";
import { factors } from "./factors.js";

/** @import { Child } from "./elements.js" */
/** @import { Choice, MoveReview, Statement } from "./review.js" */
/** @import { VariationPlayer } from "./variation.js" */

const BADGES = { mistake: "Mistake", uncertain: "Uncertain", unclear: "Unclear fight", fine: "", unknown: "" };

export class Panel {
    element = html("section", { class: "card", id: "panel" });
    #player;
    #isUnfolded = false;

    /** @param {VariationPlayer} player */
    constructor(player) {
        this.#player = player;
    }

    /**
     * @param {MoveReview} turn
     * @param {Child} [comment]
     */
    draw(turn, comment) {
        const { number, color, verdict, habit, played, other, sentences, explanation, parts } = turn;
        const choices = other ? [played, other] : [played];
        const signed = (/** @type {number} */ loss) => `${loss < 0 ? "gains" : "loses"} ${Math.abs(loss).toFixed(1)}`;
        // The factors judge a move before any reading, so they may well praise a blunder.
        const isBlamed = verdict === "mistake" || verdict === "uncertain";
        const title = `${NAMES[color]} ${played.move === "pass" ? "passes" : played.move}`;
        fill(
            this.element,
            html("h2", {}, `${number}. ${title}`, BADGES[verdict] && html("mark", { class: verdict }, BADGES[verdict]), habit && html("span", {}, habit.name)),
            sentences[0] && html("p", { class: "verdict", role: "status" }, sentences[0]),
            ...explanation.map((statement, index) => this.#sentence(turn, statement, index)),
            parts.length > 1 && html("p", { class: "faint" }, `It ${new Intl.ListFormat("en").format(parts.map(({ name, loss }) => `${signed(loss)} ${name}`))}.`),
            comment,
            html("div", { class: "lines" }, ...choices.map((choice) => this.#lineButton(turn, choice))),
            !isBlamed && played.features && this.#folded(`Why ${played.move === "pass" ? "a pass" : played.move} looks ${played.features.prior > played.features.baseline ? "natural" : "unusual"}`, factors(choices, color)),
        );
    }

    /** @type {(turn: MoveReview, statement: Statement, index: number) => HTMLElement} */
    #sentence = (turn, statement, index) => {
        const variation = (statement.line && turn[statement.line]?.variation) || [];
        const isOpen = this.#player.isOpen(variation, statement);
        const attributes = { "aria-pressed": String(isOpen), "data-key": `sentence-${index}` };
        const show = button(attributes, () => this.#player.toggle(variation, statement), isOpen ? "Hide" : "Show");
        return html("p", { class: "sentence" }, html("span", {}, statement.text), variation.length + statement.stones.length + statement.points.length > 0 && show);
    };

    /** @type {(turn: MoveReview, choice: Choice) => HTMLElement} */
    #lineButton = (turn, choice) => {
        const side = choice === turn.played ? "played" : "other";
        const title = side === "played" ? "Played" : { mistake: "Better", uncertain: "Perhaps" }[/** @type {string} */ (turn.verdict)] ?? "Or";
        return button(
            { class: `line ${side} ${turn.verdict}`, "aria-pressed": String(this.#player.isOpen(choice.variation)), "data-key": side, title: "Show the variation" },
            () => this.#player.toggle(choice.variation),
            html("span", {}, `${title} `, html("b", {}, choice.move), html("small", {}, leadText(choice.lead))),
            html("small", {}, `Show ${choice.variation.map((step) => step.move).join(" ")}`),
        );
    };

    /** @type {(title: string, content: HTMLElement[]) => HTMLElement} */
    #folded = (title, content) => {
        const details = html("details", { open: this.#isUnfolded }, html("summary", { "data-key": "factors" }, title), ...content);
        details.ontoggle = () => (this.#isUnfolded = details.open);
        return details;
    };
}
