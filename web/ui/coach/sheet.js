// Problems to print: the diagrams with their tasks, and the answers from a new page on.

import { figure } from "../board.js";
import { button, html } from "../elements.js";
import { variationScene } from "../marks.js";
import { cardScene, cardView } from "./deck.js";

/** @import { Child } from "../elements.js" */
/** @import { Card } from "../review.js" */

/** The likely moves after a one-move answer would only crowd its diagram. */
const LIKELY_MOVES_SHOWN = 3;

/** @type {(card: Card, number: number) => HTMLElement} */
function problem(card, number) {
    const caption = html("figcaption", {}, html("b", {}, `${number}. `), card.task, card.title && html("small", {}, html("bdi", {}, card.title)));
    return html("figure", { class: sizeOf(card) }, figure(card.stones, cardView(card), (board) => cardScene(board, card)), caption);
}

/** @type {(card: Card, number: number) => HTMLElement} */
function answer(card, number) {
    const [best, ...others] = card.answers.filter((it) => it.is_right);
    const steps = best?.variation.slice(0, card.is_one_move ? LIKELY_MOVES_SHOWN : undefined) ?? [];
    // As in a book, captured stones stay in the diagram, and a move on a taken point is only listed.
    const drawn = steps.map((step, index) => {
        const isTaken = steps.slice(0, index).some(({ move, captures }) => move === step.move || captures.includes(step.move));
        return { ...step, move: isTaken ? "pass" : step.move, captures: [] };
    });
    const moves = steps.map(({ move }, index) => `${index + 1} ${move === "pass" ? "passes" : `at ${move}`}`).join(", ");
    const also = others.length > 0 && ` ${others.map((it) => it.variation[0].move).join(" or ")} works too.`;
    const caption = html("figcaption", {}, html("b", {}, `${number}. `), best ? `${moves}. ${best.comment}` : card.task, also);
    const scene = (/** @type {import("../board.js").Board} */ board) => variationScene(board, card.stones, { variation: drawn, steps: drawn.length });
    return html("figure", { class: sizeOf(card) }, figure(card.stones, cardView(card), scene), caption);
}

/** @param {Card} card */
function sizeOf(card) {
    const { left, right } = cardView(card);
    return right - left >= 13 ? "large" : "";
}

/** @type {(title: string, cards: Card[], ...actions: Child[]) => HTMLElement} */
export const sheet = (title, cards, ...actions) =>
    html(
        "main",
        { id: "sheet" },
        html("div", { class: "actions" }, button({ class: "primary" }, () => print(), "Print"), ...actions),
        html("h1", {}, html("bdi", {}, title)),
        cards.length === 0 && html("p", {}, "There is no problem with a clear answer."),
        html("section", { id: "questions" }, ...cards.map((card, index) => problem(card, index + 1))),
        cards.length > 0 && html("h1", { class: "new-page" }, "Answers"),
        html("section", { id: "answers" }, ...cards.map((card, index) => answer(card, index + 1))),
    );
