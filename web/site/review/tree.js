// The reader's own variations from one position, drawn as a tree.

import { button, html } from "../../ui/elements.js";

/** @import { Color, Vertex } from "../../dist/package/types.js" */

/** @type {(line: Vertex[], start: Vertex[]) => boolean} */
export const startsWith = (line, start) => start.every((move, index) => line[index] === move);

/**
 * Each line has a row, which starts where it leaves the line above.
 * @param {Vertex[][]} lines
 * @param {Vertex[]} current
 * @param {Color} first
 * @param {(moves: Vertex[]) => unknown} onPick
 */
export function tree(lines, current, first, onPick) {
    const sorted = lines.toSorted((a, b) => (a.join(" ") < b.join(" ") ? -1 : 1));
    const rowOf = (/** @type {Vertex[]} */ line, /** @type {number} */ index) => {
        const fork = line.findIndex((move, depth) => move !== sorted[index - 1]?.[depth]);
        const node = (/** @type {Vertex} */ move, /** @type {number} */ depth) => {
            if (depth < fork) return html("td", { class: depth === fork - 1 && "fork" });
            const path = line.slice(0, depth + 1);
            const attributes = { class: (depth % 2 === 0) === (first === "B") ? "B" : "W", "aria-pressed": String(path.join() === current.join()), title: path.join(" ") };
            return html("td", { class: "node" }, button(attributes, () => onPick(path), move));
        };
        return html("tr", {}, ...line.map(node));
    };
    return html("div", { id: "tree" }, html("table", { role: "presentation" }, ...sorted.map(rowOf)));
}
