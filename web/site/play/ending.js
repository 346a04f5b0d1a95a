// How a game has ended, and what to play next.

import { NAMES, counted, html } from "../../ui/elements.js";
import { sentence } from "../shell/alerts.js";
import { timeStamp } from "../shell/files.js";
import { TOP_LEVEL } from "./new-game.js";

/** @import { Count, Lesson } from "../../dist/package/types.js" */
/** @import { PlayedGame, Source } from "../storage/types.js" */

/** A loss by more than this share of the board's points calls for an easier opponent. */
const HEAVY_LOSS = 0.25;

/** @param {Pick<Lesson, "result" | "person">} lesson */
export function resultText({ result, person }) {
    const [winner, margin] = (result ?? "").split("+");
    if (!margin) return result === "0" ? "The game is a draw." : "The game has no result.";
    if (margin === "R") return winner === person ? "You win: mokumado resigns." : "You resigned.";
    if (margin === "T") return "Your time has run out.";
    return `${winner === person ? "You win" : "mokumado wins"} by ${counted(Number(margin), "point")}.`;
}

/**
 * One level up after a win, and one down after a heavy loss. There is none if this one suits.
 * @param {PlayedGame} game
 */
export function suggestedLevel({ terms, turn: { lesson } }) {
    const [winner, margin] = (lesson.result ?? "").split("+");
    const isHeavy = margin === "R" || Number(margin) > HEAVY_LOSS * lesson.position.width * lesson.position.height;
    const levels = [...Array(TOP_LEVEL + 1).keys(), "full"].map(String);
    if (winner === lesson.person || isHeavy) return levels[levels.indexOf(terms.level) + (winner === lesson.person ? 1 : -1)];
}

/** @param {Count} count */
export function countTable({ tally }) {
    if (!tally) return undefined;
    const colors = /** @type {const} */ (["B", "W"]);
    const kinds = new Set(colors.flatMap((color) => tally[color].parts.map(([kind]) => kind)));
    /** @type {(title: string, cells: (number | undefined)[]) => HTMLElement} */
    const row = (title, cells) => html("tr", {}, html("th", { scope: "row" }, sentence(title).slice(0, -1)), ...cells.map((points) => html("td", {}, String(points ?? "–"))));
    return html(
        "table",
        { id: "count" },
        html("thead", {}, html("tr", {}, html("td"), ...colors.map((color) => html("th", { scope: "col" }, NAMES[color])))),
        html("tbody", {}, ...[...kinds].map((kind) => row(kind, colors.map((color) => new Map(tally[color].parts).get(kind))))),
        html("tfoot", {}, row("total", colors.map((color) => tally[color].total))),
    );
}

/** @type {(game: PlayedGame) => Source} */
export const sourceOf = ({ started, terms, turn }) => ({
    name: `mokumado-${timeStamp(started)}-level-${terms.level}.sgf`,
    record: new TextEncoder().encode(turn.lesson.sgf),
    number: 1,
});
