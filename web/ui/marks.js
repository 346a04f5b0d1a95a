// What is drawn over the stones, and the legend that names it.

import { disc, label, square } from "./board.js";
import { NAMES, html, svg } from "./elements.js";

/** @import { Board, Place, Stones } from "./board.js" */
/** @import { Child } from "./elements.js" */
/** @import { Color, MoveReview, PositionReport, Statement, Step, Vertex } from "./review.js" */

/** A group with a smaller chance than this is shown as dead, not as weak. */
const DEAD = 0.15;

/** @satisfies {Record<string, (place: Place, color?: Color) => SVGElement>} */
export const MARKS = {
    latest: (place, color = "B") => disc(place, 0.27, `latest on-${color}`),
    mistake: (place) => disc(place, 0.27, "mistake"),
    doubtful: (place) => disc(place, 0.27, "mistake doubtful"),
    better: (place) => disc(place, 0.38, "better"),
    candidate: (place) => disc(place, 0.44, "candidate"),
    atStake: (place) => disc(place, 0.46, "at-stake"),
    weak: (place) => disc(place, 0.45, "weak"),
    area: (place) => square(place, 1, "area"),
    owned: (place, color = "B") => square(place, 0.38, `owned ${color}`),
};

/** @type {(board: Board, kind: keyof typeof MARKS, vertices: (Vertex | undefined)[], color?: Color) => SVGElement[]} */
export const marksAt = (board, kind, vertices, color) =>
    vertices.flatMap((vertex) => (vertex && vertex !== "pass" ? [MARKS[kind](board.place(vertex), color)] : []));

/** @type {(move: {color: Color, move: Vertex} | undefined) => string | false} */
export const passNotice = (move) => move?.move === "pass" && `${NAMES[move.color]} passes`;

/**
 * The likely owner of each point that does not hold a stone of that owner.
 * @type {(board: Board, ownership: number[][], stones: Stones) => Child[]}
 */
export const ownershipMarks = (board, ownership, stones) =>
    ownership.flatMap((row, y) =>
        row.map((percent, x) => {
            const [owner, share] = [percent > 0 ? "B" : "W", Math.abs(percent) / 100];
            const stone = stones.get(board.vertex({ x, y }));
            const isShown = stone ? stone !== owner && share > 1 - 2 * DEAD : share > 0.25;
            return isShown && square({ x, y }, 0.14 + 0.26 * share, `owned ${owner}`, 0.2 + 0.6 * share);
        }),
    );

/**
 * A lone stone is left out, since it is often left to its fate on purpose.
 * @param {PositionReport} position
 */
export const weakGroups = (position) => position.weak_groups.filter((group) => group.survival >= DEAD && group.stones.length > 1);

/**
 * @param {Board} board
 * @param {PositionReport} position
 * @param {Vertex | undefined} latest  Its stone has a mark already, and so gets no figure.
 */
export function weakMarks(board, position, latest) {
    const groups = weakGroups(position);
    const chances = groups.map(({ stones, survival }) =>
        label(board.place(stones[0] === latest ? stones[1] : stones[0]), `${Math.round(100 * survival)}%`, "chance"),
    );
    return [...marksAt(board, "weak", groups.flatMap((group) => group.stones)), ...chances];
}

/**
 * The best moves, each with the points that it loses against the first, or "?" if that is not known.
 * @type {(board: Board, candidates: {move: Vertex, loss: number | null}[]) => Child[]}
 */
export const candidateMarks = (board, candidates) =>
    candidates.flatMap(({ move, loss }, index) => {
        const text = index === 0 ? "★" : loss === null ? "?" : loss < 0.5 ? "0" : `−${loss.toFixed(0)}`;
        return move === "pass" ? [] : [MARKS.candidate(board.place(move)), label(board.place(move), text, "step on-B")];
    });

/**
 * The move, and for one that loses points the better one and the groups at stake.
 * @param {Board} board
 * @param {MoveReview} turn
 */
export function moveMarks(board, { played, other, verdict, groups, color }) {
    if (verdict !== "mistake" && verdict !== "uncertain") return marksAt(board, "latest", [played.move], color);
    return [
        ...marksAt(board, "atStake", groups.flatMap((group) => group.stones)),
        ...marksAt(board, verdict === "mistake" ? "mistake" : "doubtful", [played.move]),
        ...marksAt(board, "better", [other?.move]),
    ];
}

/**
 * Some steps played from a position, with their numbers, and what a sentence says of them.
 * @param {Board} board
 * @param {string[]} rows
 * @param {{variation: Step[], steps: number, statement?: Statement}} line
 */
export function variationScene(board, rows, { variation, steps: count, statement }) {
    const steps = variation.slice(0, count);
    const stones = board.stonesOf(rows);
    /** @type {Map<Vertex, number>} */
    const numbers = new Map();
    steps.forEach(({ color, move, captures }, index) => {
        if (move !== "pass") stones.set(move, color);
        numbers.set(move, index + 1);
        captures.forEach((vertex) => stones.delete(vertex));
    });
    const marks = [
        ...marksAt(board, "area", statement?.points ?? []),
        ...marksAt(board, "atStake", statement?.stones ?? []),
        ...[...numbers].map(([vertex, step]) => stones.has(vertex) && label(board.place(vertex), String(step), `step on-${stones.get(vertex)}`)),
    ];
    return { stones, marks, notice: passNotice(steps.at(-1)), isVariation: true };
}

/**
 * The stones that Black, and White, have captured once the shown steps of a variation are played.
 * @type {(before: [number, number], line: {variation: Step[], steps: number}) => number[]}
 */
export const capturesAfter = (before, { variation, steps }) =>
    ["B", "W"].map((color, side) => variation.slice(0, steps).reduce((sum, step) => sum + (step.color === color ? step.captures.length : 0), before[side]));

export function legend() {
    const origin = { x: 0, y: 0 };
    const stone = () => disc(origin, 0.48, "stone B");
    /** @type {[string, ...SVGElement[]][]} */
    const rows = [
        ["The last move", stone(), MARKS.latest(origin)],
        ["A mistake", stone(), MARKS.mistake(origin)],
        ["Perhaps a mistake", stone(), MARKS.doubtful(origin)],
        ["The better move", MARKS.better(origin)],
        ["A candidate, with the points that it loses against ★", MARKS.candidate(origin), label(origin, "−2", "step on-B")],
        ["Stones at stake", stone(), MARKS.atStake(origin)],
        ["A weak group, with its chance to live", stone(), MARKS.weak(origin)],
        ["Who is likely to get a point, or a dead stone", MARKS.owned(origin)],
        ["Points that change hands", MARKS.area(origin)],
        ["A move of a variation", stone(), label(origin, "1", "step on-B")],
    ];
    const row = (/** @type {typeof rows[0]} */ [name, ...marks]) =>
        html("li", {}, svg("svg", { viewBox: "-0.6 -0.6 1.2 1.2", "aria-hidden": "true" }, ...marks), name);
    return html("ul", { class: "legend" }, ...rows.map(row));
}
