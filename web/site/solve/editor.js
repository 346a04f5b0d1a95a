// Setting up a problem of one's own.

import { Board } from "../../ui/board.js";
import { boardLayout, html } from "../../ui/elements.js";
import { marksAt } from "../../ui/marks.js";
import { action, actions, choice, details, redraw, status } from "../shell/widgets.js";
import { stonesOf } from "./setups.js";

/** @import { Color, Vertex } from "../../dist/package/types.js" */
/** @import { Setup } from "../storage/types.js" */

export class Editor {
    /** @type {Color | "target"} */
    #tool = "B";
    #problem;
    #hooks;
    #board;
    #card = html("section", { class: "card" });

    /**
     * @param {Setup} problem
     * @param {HTMLElement} heading
     * @param {{onChange: (problem: Setup) => unknown, onDone: () => unknown}} hooks
     */
    constructor(problem, heading, hooks) {
        const [width, height] = problem.size.split("x").map(Number);
        this.#problem = problem;
        this.#hooks = hooks;
        this.#board = new Board({ width, height }, (vertex) => this.#place(vertex));
        this.element = boardLayout(this.#board, heading, this.#card);
        this.#draw();
    }

    /** @param {Partial<Setup>} changes */
    #change(changes) {
        this.#problem = { ...this.#problem, ...changes };
        this.#hooks.onChange(this.#problem);
        this.#draw();
    }

    /**
     * A second tap takes a stone or a mark away again.
     * @param {Vertex} vertex
     */
    #place(vertex) {
        const [{ black, white, target }, stone] = [this.#problem, stonesOf(this.#problem).get(vertex)];
        /** @type {(list: Vertex[], isAdded?: boolean) => Vertex[]} */
        const edited = (list, isAdded) => [...list.filter((other) => other !== vertex), ...(isAdded ? [vertex] : [])];
        if (this.#tool === "target") return stone && this.#change({ target: edited(target, !target.includes(vertex)) });
        const color = stone !== this.#tool && this.#tool;
        this.#change({ black: edited(black, color === "B"), white: edited(white, color === "W"), target: edited(target), region: [] });
    }

    #draw() {
        const [{ first, target }, stones] = [this.#problem, stonesOf(this.#problem)];
        this.#board.draw({ stones, marks: marksAt(this.#board, "atStake", target), placing: this.#tool === "target" ? "mark" : this.#tool });
        /** @type {(tool: Color | "target", text: string) => HTMLElement} */
        const tool = (tool, text) => action(`tool-${tool}`, text, () => ((this.#tool = tool), this.#draw()), { isOn: this.#tool === tool });
        redraw(
            this.#card,
            actions(tool("B", "Black"), tool("W", "White"), tool("target", "Mark the group"), action("done", "Try it", this.#hooks.onDone, { isOff: stones.size === 0, isPrimary: true })),
            status("Set up the stones."),
            details("Tap a stone again to remove it. Mark the group at stake if the engine picks the wrong one."),
            choice("first", "To play", [["B", "Black"], ["W", "White"]], first, (color) => this.#change({ first: color === "W" ? "W" : "B" })),
        );
    }
}
