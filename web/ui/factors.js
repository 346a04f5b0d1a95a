// Why a move looks natural: the factors of its prior, each with its diagram.

import { disc, label, square } from "./board.js";
import { html, opponent, svg } from "./elements.js";

/** @import { Place } from "./board.js" */
/** @import { Choice, Color, Reason } from "./review.js" */

/** @param {number} chance */
const percent = (chance) => `${Number((100 * chance).toPrecision(2))}%`;

/**
 * A feature's diagram, in the colours of the game.
 * @param {string[]} rows
 * @param {Color} mover
 */
function diagram(rows, mover) {
    const symbols = rows.map((row) => row.split(/ +/));
    const isOff = (/** @type {number} */ x, /** @type {number} */ y) => symbols[y]?.[x] === "#";
    const colors = /** @type {Record<string, Color>} */ ({ "*": mover, X: mover, O: opponent(mover) });
    const point = (/** @type {string} */ symbol, /** @type {Place} */ { x, y }) => {
        const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]].filter(([dx, dy]) => !isOff(x + dx, y + dy));
        const color = colors[symbol[0]];
        return [
            square({ x, y }, 1.03, "wood"),
            svg("path", { d: arms.map(([dx, dy]) => `M${x} ${y}l${dx / 2} ${dy / 2}`).join(""), class: "grid" }),
            color && disc({ x, y }, 0.45, `stone ${color}`),
            symbol === "*" && disc({ x, y }, 0.22, "chosen"),
            symbol.includes("!") ? disc({ x, y }, 0.22, `latest on-${color}`) : symbol[1] && label({ x, y }, symbol[1], `step on-${color}`),
        ];
    };
    const points = symbols.flatMap((row, y) => row.flatMap((symbol, x) => ("?#".includes(symbol) ? [] : point(symbol, { x, y }))));
    const side = Math.max(symbols.length, symbols[0].length, 4);
    const viewBox = `${(symbols[0].length - side - 1) / 2} ${(symbols.length - side - 1) / 2} ${side} ${side}`;
    return svg("svg", { viewBox, class: "diagram", "aria-hidden": "true" }, ...points);
}

/** @type {(reason: Reason, mover: Color) => HTMLElement} */
function factorRow({ name, factor, diagram: rows }, mover) {
    const size = Math.max(factor, 1 / factor);
    const text = `${factor < 1 ? "÷" : "×"}${size.toFixed(size < 10 ? 1 : 0)}`;
    return html("li", {}, html("b", {}, text), html("span", {}, name), rows && diagram(rows, mover));
}

/** @type {(choices: Choice[], mover: Color) => HTMLElement[]} */
export function factors(choices, mover) {
    const column = (/** @type {Choice} */ { move, features }) =>
        features &&
        html(
            "div",
            {},
            html("h3", {}, html("b", {}, move), ` is played ${percent(features.prior)} of the time`),
            html("ul", { class: "factors" }, ...features.reasons.map((reason) => factorRow(reason, mover))),
            html("p", { class: "faint" }, `An average move here is played ${percent(features.baseline)} of the time.`),
        );
    const note = `How likely a strong player is to pick a move at first sight, before any reading: × makes it more likely, and ÷ less.
        In a diagram the blue dot is the move, a number counts liberties, and a grey point may hold anything.`;
    return [html("p", { class: "faint" }, note), html("div", { class: "columns" }, ...choices.map(column))];
}
