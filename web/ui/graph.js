// The score graph, drawn in pixels so that its text keeps its size.

import { disc, label } from "./board.js";
import { fill, leadText, svg } from "./elements.js";

/** @import { MoveReview, PositionReport } from "./review.js" */

/**
 * What the graph needs of a review. One that is still running has only the first of its positions.
 * @typedef {object} Plot
 * @property {Pick<PositionReport, "lead" | "error" | "deviation" | "is_unclear">[]} positions
 * @property {Pick<MoveReview, "number" | "color" | "loss" | "is_listed" | "is_mistake">[]} moves
 * @property {string[]} comments
 */

const MARGIN = { left: 42, right: 12, top: 7, bottom: 17 };
/** A finger that has moved fewer pixels than this is still tapping. */
const TAP_PIXELS = 14;

/**
 * Round numbers from `low` to `high`, at most about `most` of them.
 * @type {(low: number, high: number, most: number) => number[]}
 */
function ticks(low, high, most) {
    const step = [1, 2, 5, 10, 20, 25, 50, 100, 200].find((step) => (high - low) / step <= most) ?? Math.ceil((high - low) / most);
    const first = Math.ceil(low / step);
    return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

export class Graph {
    element = svg("svg", { id: "graph", role: "img", "aria-label": "Black's lead through the game. Click to go to a move." });
    #review;
    #current = 0;
    #showsSpread = false;

    /**
     * @param {Plot} review
     * @param {(number: number) => void} onMove
     */
    constructor(review, onMove) {
        this.#review = review;
        this.#listen((event) => onMove(this.#moveUnder(event)));
        new ResizeObserver(() => this.draw(this.#current, this.#showsSpread)).observe(this.element);
    }

    /**
     * @param {number} current  The number of the move on the board.
     * @param {boolean} showsSpread  Whether the band is the playouts' spread, or the estimate's error.
     */
    draw(current, showsSpread) {
        [this.#current, this.#showsSpread] = [current, showsSpread];
        const { positions, moves, comments } = this.#review;
        const { width, height } = this.#plotArea();
        if (width <= 0) return;
        const edge = (/** @type {number} */ sign) => positions.map((it) => it.lead + sign * (showsSpread ? it.deviation : it.error));
        // The band's peaks would flatten the line, so they are cut off.
        const reach = showsSpread ? 0.8 : 0.3;
        const [low, high] = [Math.min(-5, ...edge(-reach)), Math.max(5, ...edge(reach))];
        const stride = width / Math.max(moves.length, 1);
        const x = (/** @type {number} */ number) => MARGIN.left + stride * Math.min(Math.max(number, 0), moves.length);
        const y = (/** @type {number} */ lead) => MARGIN.top + height * Math.min(Math.max((high - lead) / (high - low), 0), 1);
        const points = (/** @type {number[]} */ leads) => leads.map((lead, number) => `${x(number)},${y(lead)}`);
        /** @type {(number: number, radius: number, kind: string) => SVGElement} */
        const dot = (number, radius, kind) => disc({ x: x(number), y: y(positions[number].lead) }, radius, kind);

        const rules = ticks(low, high, height / 17).flatMap((lead) => [
            svg("path", { d: `M${MARGIN.left} ${y(lead)}h${width}`, class: lead ? "rule" : "rule even" }),
            label({ x: MARGIN.left - 5, y: y(lead) }, lead ? leadText(lead).slice(0, -2) : "even", "side"),
        ]);
        const bottom = MARGIN.top + height;
        const numbers = ticks(0, moves.length, width / 50).map((number) => label({ x: x(number), y: bottom + 11 }, String(number)));
        const unclear = positions.map((it, number) => (it.is_unclear ? `M${x(number - 0.5)} ${MARGIN.top}H${x(number + 0.5)}V${bottom}H${x(number - 0.5)}z` : ""));
        const hatching = svg("pattern", { id: "hatching", width: 5, height: 5, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" }, svg("rect", { width: 2, height: 5 }));
        fill(
            this.element,
            hatching,
            svg("path", { d: unclear.join(""), class: "unclear" }),
            svg("polygon", { points: [...points(edge(1)), ...points(edge(-1)).reverse()].join(" "), class: "band" }),
            ...rules,
            ...numbers,
            ...comments.map((comment, number) => comment && svg("path", { d: `M${x(number)} ${bottom - 3}l3 6h-6z`, class: "comment" })),
            svg("polyline", { points: points(edge(0)).join(" "), class: "lead" }),
            svg("path", { d: `M${x(current)} ${MARGIN.top}V${bottom}`, class: "cursor" }),
            positions[current] && dot(current, 2.5, "now"),
            ...moves.map((turn) => turn.is_listed && dot(turn.number, Math.min(5.5, 3 + turn.loss / 10), `loss ${turn.color} ${turn.is_mistake ? "" : "doubtful"}`)),
        );
    }

    /** The pixels that the plot takes up. */
    #plotArea() {
        const { width, height } = this.element.getBoundingClientRect();
        return { width: width - MARGIN.left - MARGIN.right, height: height - MARGIN.top - MARGIN.bottom };
    }

    /**
     * The move under the pointer, or a mistake whose dot is near it.
     * @param {PointerEvent} event
     */
    #moveUnder(event) {
        const { moves } = this.#review;
        const stride = this.#plotArea().width / Math.max(moves.length, 1);
        const exact = (event.clientX - this.element.getBoundingClientRect().left - MARGIN.left) / stride;
        const gap = (/** @type {{number: number}} */ turn) => Math.abs(turn.number - exact) * stride;
        const reach = event.pointerType === "touch" ? 8 : 4;
        const near = moves.filter((turn) => turn.is_listed && gap(turn) < reach).sort((a, b) => gap(a) - gap(b));
        return near[0]?.number ?? Math.round(exact);
    }

    /**
     * A finger on the graph may only be scrolling the page, so it counts once it has lifted on the
     * spot or has moved clearly sideways.
     * @param {(event: PointerEvent) => void} pick
     */
    #listen(pick) {
        /** @type {{x: number, y: number, isDrag: boolean} | undefined} */
        let press;
        this.element.onpointerdown = (event) => {
            if (event.button !== 0) return;
            press = { x: event.screenX, y: event.screenY, isDrag: event.pointerType === "mouse" };
            this.element.setPointerCapture(event.pointerId);
        };
        this.element.onpointermove = (event) => {
            if (!press) return;
            const [across, down] = [event.screenX - press.x, event.screenY - press.y].map(Math.abs);
            press.isDrag ||= across > TAP_PIXELS && across > 2 * down;
            if (press.isDrag) pick(event);
            else if (down > TAP_PIXELS) press = undefined;
        };
        this.element.onpointerup = (event) => {
            if (press) pick(event);
            press = undefined;
        };
        this.element.onpointercancel = () => (press = undefined);
    }
}
