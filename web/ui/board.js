// A board that shows stones and marks, and takes a point by mouse, finger or keyboard. In its
// drawing a unit is one point, and the origin is the top left one.

import { NAMES, fill, html, svg } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { Color, Vertex } from "./review.js" */
/** @typedef {{x: number, y: number}} Place */
/** @typedef {Map<Vertex, Color>} Stones */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/** The wood beyond the top and the right line. */
const EDGE = 0.75;
/** A finger hides points that are fewer pixels apart than this, so a tap needs a second one. */
const FINGER_PIXELS = 32;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
    #pointerType = "";
    #content = svg("g");
    #cursorMarks = svg("g");
    #notice = html("p", { class: "notice" });
    #spoken = html("p", { class: "spoken", "aria-live": "polite" });

    /**
     * @param {{width: number, height: number}} size
     * @param {(vertex: Vertex) => unknown} onPoint
     */
    constructor({ width, height }, onPoint) {
        this.width = width;
        this.height = height;
        this.onPoint = onPoint;
        /** The room for the coordinates, to the left and below. Small points need more of it. */
        this.gutter = Math.max(width, height) > 13 ? 1.3 : 1.05;
        const [across, down] = [width, height].map((lines) => this.gutter + lines - 1 + EDGE);
        this.ratio = across / down;
        const shadings = svg("defs", {}, shading("black-stone", "#4c4c4c", "#090909"), shading("white-stone", "#ffffff", "#d9d6cd"));
        const viewBox = `${-this.gutter} ${-EDGE} ${across} ${down}`;
        this.drawing = svg("svg", { id: "board", viewBox }, shadings, ...this.#grid(), this.#content, this.#cursorMarks);
        this.element = html("section", { class: "board" }, this.drawing, this.#notice, this.#spoken);
        this.#listen();
    }

    /** @type {(vertex: Vertex) => Place} */
    place = (vertex) => ({ x: COLUMNS.indexOf(vertex[0]), y: this.height - Number(vertex.slice(1)) });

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

    /** @param {{stones: Stones, marks?: Child[], faded?: Vertex[], notice?: string | false, placing?: Color | "mark", isVariation?: boolean}} scene */
    draw({ stones, marks = [], faded = [], notice, placing, isVariation = false }) {
        this.stones = stones;
        this.#placing = placing;
        const discs = [...stones].map(([vertex, color]) => disc(this.place(vertex), 0.48, `stone ${color}${faded.includes(vertex) ? " faded" : ""}`));
        fill(this.#content, ...discs, ...marks);
        this.#notice.textContent = notice || "";
        this.element.classList.toggle("variation", isVariation);
        this.drawing.setAttribute("role", placing ? "application" : "img");
        this.drawing.setAttribute("tabindex", placing ? "0" : "-1");
        this.drawing.setAttribute("aria-label", placing ? "The board. Arrow keys choose a point, and Enter takes it." : "The board");
        this.#moveCursor(this.#pointerType === "touch" ? undefined : this.#cursor);
    }

    /** Scrolls as little as will show the whole board. */
    reveal() {
        this.element.scrollIntoView({ block: "nearest" });
    }

    /** The lines, the star points and the coordinates. */
    #grid() {
        const { width, height } = this;
        const [columns, rows] = [width, height].map((length) => [...Array(length).keys()]);
        const lines = [...columns.map((x) => `M${x} 0V${height - 1}`), ...rows.map((y) => `M0 ${y}H${width - 1}`)];
        const [across, down] = [width, height].map((length) => {
            const line = length >= 13 ? 3 : 2;
            return length < 7 ? [] : [line, length - 1 - line, ...(length % 2 && length >= 15 ? [(length - 1) / 2] : [])];
        });
        const stars = across.flatMap((x) => down.map((y) => ({ x, y })));
        if (width % 2 && height % 2 && Math.max(width, height) < 15) stars.push({ x: (width - 1) / 2, y: (height - 1) / 2 });
        const offset = (this.gutter + 0.46) / 2;
        const coordinates = [
            ...columns.map((x) => label({ x, y: height - 1 + offset }, COLUMNS[x])),
            ...rows.map((y) => label({ x: -offset, y }, String(height - y))),
        ];
        return [
            svg("path", { d: lines.join(""), class: "grid" }),
            ...stars.map((place) => disc(place, 0.1, "star")),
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
        return x >= 0 && x < this.width && y >= 0 && y < this.height ? { x, y } : undefined;
    }

    /** @param {Place | undefined} place */
    #click(place) {
        const isConfirmed = place && this.#cursor && this.vertex(place) === this.vertex(this.#cursor);
        const isHidden = this.#pointerType === "touch" && this.#pixelsPerPoint < FINGER_PIXELS;
        if (place && !isConfirmed && isHidden && (this.#placing === "B" || this.#placing === "W")) {
            this.#moveCursor(place);
            this.#cursorMarks.prepend(svg("path", { d: `M0 ${place.y}H${this.width - 1}M${place.x} 0V${this.height - 1}`, class: "crosshair" }));
            this.#notice.textContent = `Tap ${this.vertex(place)} again`;
            this.#notice.classList.toggle("low", place.y < this.height / 2);
            return;
        }
        if (this.#pointerType === "touch" && this.#cursor) this.#notice.textContent = "";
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
        const within = (/** @type {number} */ line, /** @type {number} */ lines) => Math.min(Math.max(line, 0), lines - 1);
        const place = this.#cursor
            ? { x: within(this.#cursor.x + step[0], this.width), y: within(this.#cursor.y + step[1], this.height) }
            : { x: this.width >> 1, y: this.height >> 1 };
        this.#moveCursor(place);
        const stone = this.stones.get(this.vertex(place));
        this.#spoken.textContent = `${this.vertex(place)}, ${stone ? NAMES[stone] : "empty"}`;
    }

    /** @param {Place | undefined} place */
    #moveCursor(place) {
        this.#cursor = place;
        if (!place || !this.#placing) return void fill(this.#cursorMarks);
        const isFree = this.#placing !== "mark" && !this.stones.has(this.vertex(place));
        fill(this.#cursorMarks, isFree && disc(place, 0.46, `ghost ${this.#placing}`), square(place, 1, "cursor-box"));
    }
}
