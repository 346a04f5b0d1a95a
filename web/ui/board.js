// A board that shows stones and marks, and takes a point by mouse, finger or keyboard. In its
// drawing a unit is one point, and the origin is the top left one.

import { NAMES, fill, html, svg } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { Color, Vertex } from "./review.js" */
/** @typedef {{x: number, y: number}} Place */
/** @typedef {Map<Vertex, Color>} Stones */
/** @typedef {{left: number, top: number, right: number, bottom: number}} View  The outermost lines that are shown. */
/** @typedef {{stones: Stones, marks?: Child[], faded?: Vertex[], notice?: string | false, placing?: Color | "mark", isVariation?: boolean}} Scene */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/** The wood beyond the top and the right line. */
const EDGE = 0.75;
/** A finger hides points that are fewer pixels apart than this, so a tap needs a second one. */
const FINGER_PIXELS = 32;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(vertex: Vertex, height: number) => Place} */
export const placeOf = (vertex, height) => ({ x: COLUMNS.indexOf(vertex[0]), y: height - Number(vertex.slice(1)) });

/** @type {(place: Place, r: number, kind: string) => SVGElement} */
export const disc = ({ x, y }, r, kind) => svg("circle", { cx: x, cy: y, r, class: kind });

/** @type {(place: Place, side: number, kind: string, opacity?: number) => SVGElement} */
export const square = ({ x, y }, side, kind, opacity) =>
    svg("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, class: kind, opacity });

/** @type {(place: Place, text: string, kind?: string) => SVGElement} */
export const label = ({ x, y }, text, kind) => svg("text", { x, y, dy: "0.35em", class: kind }, text);

/** @type {(id: string, light: string, dark: string) => SVGElement} */
const shading = (id, light, dark) =>
    svg("radialGradient", { id, cx: 0.36, cy: 0.3, r: 0.75 }, svg("stop", { "stop-color": light }), svg("stop", { offset: 1, "stop-color": dark }));

/**
 * The smallest view that holds these points.
 * @type {(vertices: Vertex[], height: number) => View}
 */
export function viewOf(vertices, height) {
    const places = vertices.filter((vertex) => vertex !== "pass").map((vertex) => placeOf(vertex, height));
    const [columns, rows] = [places.map((it) => it.x), places.map((it) => it.y)];
    return { left: Math.min(...columns), top: Math.min(...rows), right: Math.max(...columns), bottom: Math.max(...rows) };
}

/**
 * A picture of a board. Unlike the board itself, a page may have many.
 * @type {(rows: string[], view: View | undefined, scene: (board: Board) => Scene) => SVGElement}
 */
export function figure(rows, view, scene) {
    const board = new Board({ width: rows[0].length, height: rows.length }, () => {}, view);
    board.draw(scene(board));
    const viewBox = board.drawing.getAttribute("viewBox") ?? "";
    return svg("svg", { class: "figure", viewBox, role: "img", "aria-label": "A diagram" }, ...[...board.drawing.children].filter((part) => part.tagName !== "defs"));
}

export class Board {
    /** @type {Stones} */
    stones = new Map();
    /**
     * The colour of the stone that a chosen point would get, or "mark" if it would change a
     * stone's mark. Unless this is set, the board takes clicks at once, and no keys.
     * @type {Color | "mark" | undefined}
     */
    #placing;
    /** @type {Place | undefined} */
    #cursor;
    /** Whether the cursor is a finger's first tap, which waits for the second. */
    #isAiming = false;
    #pointerType = "";
    /** @type {Scene["notice"]} */
    #sceneNotice;
    #content = svg("g");
    #cursorMarks = svg("g");
    #notice = html("p", { class: "notice" });
    #spoken = html("p", { class: "spoken", "aria-live": "polite" });

    /**
     * @param {{width: number, height: number}} size
     * @param {(vertex: Vertex) => unknown} onPoint
     * @param {View} [view]  The default is the whole board.
     */
    constructor({ width, height }, onPoint, view = { left: 0, top: 0, right: width - 1, bottom: height - 1 }) {
        this.view = view;
        this.width = width;
        this.height = height;
        this.onPoint = onPoint;
        /** The room for the coordinates, to the left and below. Small points need more of it. */
        this.gutter = Math.max(view.right - view.left, view.bottom - view.top) >= 13 ? 1.3 : 1.05;
        const [across, down] = [view.right - view.left, view.bottom - view.top].map((length) => this.gutter + length + EDGE);
        this.ratio = across / down;
        const shadings = svg("defs", {}, shading("black-stone", "#4c4c4c", "#090909"), shading("white-stone", "#ffffff", "#d9d6cd"));
        const viewBox = `${view.left - this.gutter} ${view.top - EDGE} ${across} ${down}`;
        this.drawing = svg("svg", { id: "board", viewBox, "data-height": height }, shadings, ...this.#grid(), this.#content, this.#cursorMarks);
        this.element = html("section", { class: "board" }, this.drawing, this.#notice, this.#spoken);
        this.#listen();
    }

    /** @type {(vertex: Vertex) => Place} */
    place = (vertex) => placeOf(vertex, this.height);

    /** @type {(place: Place) => Vertex} */
    vertex = ({ x, y }) => `${COLUMNS[x]}${this.height - y}`;

    /**
     * @param {string[]} rows  From the top, with `X` for Black and `O` for White.
     * @returns {Stones}
     */
    stonesOf(rows) {
        const stones = new Map();
        rows.forEach((row, y) => [...row].forEach((mark, x) => "XO".includes(mark) && stones.set(this.vertex({ x, y }), mark === "X" ? "B" : "W")));
        return stones;
    }

    /** @param {Scene} scene */
    draw({ stones, marks = [], faded = [], notice, placing, isVariation = false }) {
        this.stones = stones;
        this.#placing = placing;
        this.#sceneNotice = notice;
        const discs = [...stones].filter(([vertex]) => this.shows(this.place(vertex))).map(([vertex, color]) => disc(this.place(vertex), 0.48, `stone ${color}${faded.includes(vertex) ? " faded" : ""}`));
        fill(this.#content, ...discs, ...marks);
        this.element.classList.toggle("variation", isVariation);
        this.drawing.setAttribute("role", placing ? "application" : "img");
        this.drawing.setAttribute("tabindex", placing ? "0" : "-1");
        this.drawing.setAttribute("aria-label", placing ? "The board. Arrow keys choose a point, and Enter takes it." : "The board");
        this.#moveCursor(this.#isAiming && !placing ? undefined : this.#cursor, this.#isAiming);
    }

    /** @param {Place} place */
    shows({ x, y }) {
        return x >= this.view.left && x <= this.view.right && y >= this.view.top && y <= this.view.bottom;
    }

    /** Scrolls as little as will show the whole board. */
    reveal() {
        this.element.scrollIntoView({ block: "nearest" });
    }

    /** The lines, the star points and the coordinates. */
    #grid() {
        const { width, height } = this;
        const { left, top, right, bottom } = this.view;
        const [columns, rows] = [[left, right], [top, bottom]].map(([first, last]) => [...Array(last + 1).keys()].slice(first));
        // The lines run on a little where the view cuts the board, so that nobody takes the cut for an edge.
        const [west, north, east, south] = [Math.max(left - 0.5, 0), Math.max(top - 0.5, 0), Math.min(right + 0.5, width - 1), Math.min(bottom + 0.5, height - 1)];
        const lines = [...columns.map((x) => `M${x} ${north}V${south}`), ...rows.map((y) => `M${west} ${y}H${east}`)];
        const [across, down] = [width, height].map((length) => {
            const line = length >= 13 ? 3 : 2;
            return length < 7 ? [] : [line, length - 1 - line, ...(length % 2 && length >= 15 ? [(length - 1) / 2] : [])];
        });
        const stars = across.flatMap((x) => down.map((y) => ({ x, y })));
        if (width % 2 && height % 2 && Math.max(width, height) < 15) stars.push({ x: (width - 1) / 2, y: (height - 1) / 2 });
        const offset = (this.gutter + 0.46) / 2;
        const coordinates = [
            ...columns.map((x) => label({ x, y: bottom + offset }, COLUMNS[x])),
            ...rows.map((y) => label({ x: left - offset, y }, String(height - y))),
        ];
        return [
            svg("path", { d: lines.join(""), class: "grid" }),
            ...stars.filter((place) => this.shows(place)).map((place) => disc(place, 0.1, "star")),
            svg("g", { class: "coordinates" }, ...coordinates),
        ];
    }

    get #pixelsPerPoint() {
        return this.drawing.getBoundingClientRect().width / this.drawing.viewBox.baseVal.width;
    }

    #listen() {
        const { drawing } = this;
        // The style sheet keeps text readable on a small screen by this.
        new ResizeObserver(() => drawing.style.setProperty("--unit", String(this.#pixelsPerPoint || 1))).observe(this.element);
        drawing.onpointerdown = (event) => (this.#pointerType = event.pointerType);
        drawing.onpointermove = (event) => event.pointerType === "mouse" && this.#moveCursor(this.#placeUnder(event));
        drawing.onpointerleave = (event) => event.pointerType === "mouse" && this.#moveCursor(undefined);
        drawing.onclick = (event) => this.#click(this.#placeUnder(event));
        drawing.onkeydown = (event) => this.#press(event);
        drawing.addEventListener("blur", () => this.#moveCursor(undefined));
    }

    /** @param {MouseEvent} event */
    #placeUnder(event) {
        const exact = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.drawing.getScreenCTM()?.inverse());
        const [x, y] = [exact.x, exact.y].map(Math.round);
        return this.shows({ x, y }) ? { x, y } : undefined;
    }

    /** @param {Place | undefined} place */
    #click(place) {
        const isConfirmed = place && this.#cursor && this.vertex(place) === this.vertex(this.#cursor);
        const isHidden = this.#pointerType === "touch" && this.#pixelsPerPoint < FINGER_PIXELS;
        if (place && !isConfirmed && isHidden && (this.#placing === "B" || this.#placing === "W")) return this.#moveCursor(place, true);
        this.#moveCursor(undefined);
        if (place) this.onPoint(this.vertex(place));
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const step = ARROWS[event.key];
        if (!this.#placing || event.ctrlKey || event.altKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
        event.preventDefault();
        event.stopPropagation();
        this.#pointerType = "";
        if (!step && this.#cursor) return this.onPoint(this.vertex(this.#cursor));
        const { left, top, right, bottom } = this.view;
        const next = this.#cursor ? { x: this.#cursor.x + step[0], y: this.#cursor.y + step[1] } : { x: (left + right + 1) >> 1, y: (top + bottom + 1) >> 1 };
        const place = this.shows(next) ? next : (this.#cursor ?? next);
        this.#moveCursor(place);
        const stone = this.stones.get(this.vertex(place));
        this.#spoken.textContent = `${this.vertex(place)}, ${stone ? NAMES[stone] : "empty"}`;
    }

    /** @param {Place | undefined} place */
    #moveCursor(place, isAiming = false) {
        this.#cursor = place;
        const aim = isAiming && place;
        this.#isAiming = Boolean(aim);
        this.#notice.textContent = aim ? `Tap ${this.vertex(aim)} again` : this.#sceneNotice || "";
        this.#notice.classList.toggle("high", Boolean(aim && 2 * aim.y > this.view.top + this.view.bottom));
        if (!place || !this.#placing) return void fill(this.#cursorMarks);
        const isFree = this.#placing !== "mark" && !this.stones.has(this.vertex(place));
        const crosshair = aim && svg("path", { d: `M0 ${aim.y}H${this.width - 1}M${aim.x} 0V${this.height - 1}`, class: "crosshair" });
        fill(this.#cursorMarks, crosshair, isFree && disc(place, 0.46, `ghost ${this.#placing}`), square(place, 1, "cursor-box"));
    }
}
