// The list of each side's mistakes.

import { button, counted, html, player } from "./elements.js";

/** @import { Color, MoveReview, Review } from "./review.js" */

/** The loss of a move that plainly does nothing may be too rough to tell. */
export const hasFigure = (/** @type {MoveReview} */ turn) => !turn.is_futile || turn.loss >= Math.max(3, turn.error);

/**
 * Those of the open game come first, and among them the biggest.
 * @param {Review} review
 * @param {{show: (turn: MoveReview) => void, showBetter: (turn: MoveReview) => void, startQuiz: (color: Color) => void}} actions
 */
export function mistakeList(review, { show, showBetter, startQuiz }) {
    const row = (/** @type {MoveReview} */ turn) =>
        html(
            "li",
            { "data-move": turn.number, class: turn.verdict },
            button(
                { title: turn.is_mistake ? "Go to this mistake" : "Go to this move, which may be a mistake" },
                () => show(turn),
                html("small", {}, String(turn.number)),
                turn.played.move,
                html("b", {}, hasFigure(turn) ? `−${turn.loss.toFixed(0)}${turn.is_mistake ? "" : "?"}` : "✕"),
            ),
            button({ title: "Show the better move" }, () => showBetter(turn), turn.other?.move),
        );
    const column = (/** @type {Color} */ color) => {
        const turns = review.moves.filter((turn) => turn.is_listed && turn.color === color);
        turns.sort((a, b) => Number(b.is_open ?? true) - Number(a.is_open ?? true) || Number(b.is_mistake) - Number(a.is_mistake) || b.loss - a.loss);
        const quiz = turns.some((turn) => turn.quiz) && button({ id: `quiz-${color}`, class: "primary", title: "Try these positions again" }, () => startQuiz(color), "Quiz");
        const mistakes = review.moves.filter((turn) => turn.is_mistake && turn.color === color);
        const points = turns.filter((turn) => turn.is_mistake && hasFigure(turn)).reduce((sum, turn) => sum + turn.loss, 0);
        const cost = points > 0 ? `, about ${points.toFixed(0)} points` : "";
        return html(
            "div",
            { "data-color": color },
            html("h3", {}, player(color, color === "B" ? review.game.black : review.game.white), quiz),
            html("p", { class: "faint" }, mistakes.length > 0 ? `${counted(mistakes.length, "clear mistake")}${cost}` : "No clear mistake"),
            html("ol", {}, ...turns.map(row)),
        );
    };
    const isAnyUncertain = review.moves.some((turn) => turn.is_listed && !turn.is_mistake);
    const heading = html("h2", {}, "Mistakes ", html("span", {}, `move, points lost, better move${isAnyUncertain ? "; ? is uncertain" : ""}`));
    return html("section", { class: "card", id: "mistakes" }, heading, html("div", { class: "columns" }, column("B"), column("W")));
}

/**
 * Marks a move's row, and scrolls its own list to it but not the page.
 * @param {HTMLElement} list
 * @param {number} number
 */
export function markCurrent(list, number) {
    for (const row of list.querySelectorAll("li")) {
        if (!row.classList.toggle("current", row.dataset.move === String(number))) continue;
        const rows = /** @type {HTMLElement} */ (row.parentElement);
        rows.scrollTop = Math.min(Math.max(rows.scrollTop, row.offsetTop + row.offsetHeight - rows.clientHeight), row.offsetTop);
    }
}
