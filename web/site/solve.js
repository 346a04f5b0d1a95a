// Solve: setting up a life-and-death problem, its answer, and the reader's own try.

import { Board } from "../ui/board.js";
import { NAMES, boardLayout, fill, html } from "../ui/elements.js";
import { marksAt, variationScene } from "../ui/marks.js";
import { VariationPlayer } from "../ui/variation.js";
import { answer, begin, gameOf } from "./attempt.js";
import { load, save } from "./storage.js";
import { Task, action, actions, bytesOf, choice, chooseFile, dismiss, download, pressInVariation, report, sentence, variationControls } from "./widgets.js";

/** @import { Color, Engine, Position, Problem, Solution, Vertex } from "../dist/package/types.js" */
/** @import { Attempt } from "./attempt.js" */
/** @typedef {Required<Pick<Problem, "black" | "white" | "first" | "target" | "region">> & {size: string}} Setup */

const SECONDS_TO_SOLVE = 6;

/** @type {(size: string, black?: string, white?: string, first?: Color) => Setup} */
const setup = (size, black, white, first = "B") => ({ size, black: black?.split(" ") ?? [], white: white?.split(" ") ?? [], first, target: [], region: [] });

/** The bulky five, the rectangular six in the corner, and the straight three. */
const EXAMPLES = [
    setup("9x9", "A4 B4 C4 D4 D3 E3 E2 E1", "A3 B3 C3 C2 D2 D1"),
    setup("9x9", "A4 B4 C4 D4 E4 E3 E2 E1", "A3 B3 C3 D3 D2 D1"),
    setup("9x9", "A2 B2 C2 D2 D1", "A3 B3 C3 D3 E3 E2 E1"),
];

export class SolveSection {
    element = html("div");
    /** @type {{problems: (Setup | {error: string})[], index: number}} */
    #saved = { problems: EXAMPLES, index: 0 };
    /** @type {Color | "target"} */
    #tool = "B";
    /** @type {"editing" | "trying" | "answer"} */
    #mode = "editing";
    /** @type {{solution: Solution, start: Position} | undefined} */
    #solved;
    /** @type {(Attempt & {position: Position}) | undefined} */
    #attempt;
    #error = "";
    /** @type {Board | undefined} */
    #board;
    #engine;
    #task = new Task((error = "") => ((this.#error = error), this.#draw()));
    #player = new VariationPlayer((isToggled) => (this.#draw(), isToggled && this.#board?.reveal()));
    #heading = html("header");
    #status = html("p", { id: "status", role: "status" });
    #buttons = html("div");
    #details = html("section", { class: "card", id: "answer" });

    /** @param {Engine} engine */
    constructor(engine) {
        this.#engine = engine;
    }

    async restore() {
        this.#saved = (await load("solve")) ?? this.#saved;
        this.#draw();
    }

    leave() {
        if (this.#task.label) this.#edit();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        pressInVariation(this.#player, event);
    }

    /**
     * @param {string} name
     * @param {Uint8Array} record
     */
    async open(name, record) {
        dismiss();
        const problems = await this.#engine.problems(record).catch((error) => report(error, name));
        if (problems) this.#keep({ problems: /** @type {Setup[]} */ (problems), index: 0 });
    }

    /** One that could not be read is an empty board. */
    get #problem() {
        const problem = this.#saved.problems[this.#saved.index];
        return "error" in problem ? setup("9x9") : problem;
    }

    /** @param {{problems?: (Setup | {error: string})[], index?: number}} changes */
    #keep(changes) {
        this.#saved = { ...this.#saved, ...changes };
        this.#solved = undefined;
        save("solve", this.#saved);
        this.#edit();
    }

    /** @param {Partial<Setup>} changes */
    #change(changes) {
        this.#keep({ problems: this.#saved.problems.with(this.#saved.index, { ...this.#problem, ...changes }) });
    }

    #edit() {
        this.#task.stop();
        this.#player.reset();
        [this.#mode, this.#error] = ["editing", ""];
        this.#draw();
    }

    /** @param {"trying" | "answer"} mode */
    #solve(mode) {
        this.#player.reset();
        this.#task.run("Reading…", async (signal) => {
            const start = await this.#engine.position(gameOf(this.#problem, []));
            const solution = this.#solved?.solution ?? (await this.#engine.solve(this.#problem, { seconds: SECONDS_TO_SOLVE, signal }));
            signal.throwIfAborted();
            [this.#solved, this.#mode, this.#attempt] = [{ solution, start }, mode, { ...begin(solution), position: start }];
        });
    }

    /**
     * @param {Board} board
     * @param {Vertex} vertex
     */
    #pick(board, vertex) {
        if (this.#player.line) this.#player.advance();
        else if (this.#mode === "editing") this.#place(vertex, board.stones.get(vertex));
        else if (this.#mode === "trying" && !board.stones.has(vertex)) this.#try(board, vertex);
    }

    /**
     * A second tap takes a stone or a mark away again.
     * @param {Vertex} vertex
     * @param {Color | undefined} stone
     */
    #place(vertex, stone) {
        const { black, white, target } = this.#problem;
        /** @type {(list: Vertex[], isAdded?: boolean) => Vertex[]} */
        const edited = (list, isAdded) => [...list.filter((other) => other !== vertex), ...(isAdded ? [vertex] : [])];
        if (this.#tool === "target") return stone && this.#change({ target: edited(target, !target.includes(vertex)) });
        const color = stone !== this.#tool && this.#tool;
        this.#change({ black: edited(black, color === "B"), white: edited(white, color === "W"), target: edited(target), region: [] });
    }

    /**
     * @param {Board} board
     * @param {Vertex} vertex
     */
    #try(board, vertex) {
        const [problem, attempt, solution] = [this.#problem, this.#attempt, this.#solved?.solution];
        if (!attempt || !solution || attempt.isOver || this.#task.label) return;
        this.#task.run("Reading…", async (signal) => {
            const moves = [...attempt.moves, vertex];
            const position = await this.#engine.position(gameOf(problem, moves));
            this.#attempt = { ...attempt, moves, position, isOver: true };
            this.#draw();
            const standing = solution.group.stones.filter((stone) => board.stonesOf(position.stones).get(stone) === solution.group.color);
            const next = await answer(this.#engine, { problem, solution, moves, standing }, signal);
            const after = await this.#engine.position(gameOf(problem, next.moves));
            if (!signal.aborted) this.#attempt = { ...next, position: after };
        });
    }

    #draw() {
        const { problems, index } = this.#saved;
        const [width, height] = this.#problem.size.split("x").map(Number);
        if (this.#board?.width !== width || this.#board.height !== height) {
            /** @type {Board} */
            const board = (this.#board = new Board({ width, height }, (vertex) => this.#pick(board, vertex)));
            fill(this.element, boardLayout(board, this.#heading, html("section", { class: "card" }, this.#status, this.#buttons), this.#details));
        }
        this.#board.draw(this.#scene(this.#board));
        const turn = (/** @type {number} */ by) => action(by > 0 ? "next-problem" : "previous-problem", by > 0 ? "Next ›" : "‹", () => this.#keep({ index: index + by }), { isOff: !problems[index + by] });
        fill(this.#heading, html("h2", { class: "pager" }, "Life and death", ...(problems.length > 1 ? [html("span", {}, `${index + 1} of ${problems.length}`), turn(-1), turn(1)] : [])));

        const problem = problems[index];
        const error = this.#error || ("error" in problem ? sentence(problem.error) : "");
        const [text, buttons, details] = this.#mode === "editing" ? this.#editor() : this.#mode === "trying" ? this.#trial() : this.#answer();
        this.#status.textContent = error || this.#task.label || text;
        this.#status.className = `verdict ${error ? "wrong" : this.#mode === "trying" && !this.#task.label ? this.#attempt?.tone : ""}`;
        fill(this.#buttons, variationControls(this.#player) ?? buttons);
        fill(this.#details, ...details).hidden = details.length === 0;
    }

    /** @typedef {[status: string, buttons: HTMLElement, details: HTMLElement[]]} Cards */

    /** @returns {Cards} */
    #editor() {
        const { size, first, black, white } = this.#problem;
        const isOff = black.length + white.length === 0;
        const tool = (/** @type {Color | "target"} */ tool, /** @type {string} */ text) => action(`tool-${tool}`, text, () => ((this.#tool = tool), this.#draw()), { isOn: this.#tool === tool });
        const sizes = [...new Set([size, "7x7", "9x9", "13x13", "19x19"])].sort((a, b) => parseInt(a) - parseInt(b));
        const buttons = this.#task.label
            ? actions(action("cancel", "Cancel", () => this.#edit()))
            : actions(action("try", "Try it yourself", () => this.#solve("trying"), { isOff, isPrimary: true }), action("solve", "Show the answer", () => this.#solve("answer"), { isOff }));
        const details = [
            html("h2", {}, "Set up your own", html("span", {}, "tap a stone again to remove it")),
            actions(tool("B", "Black"), tool("W", "White"), tool("target", "Mark the group")),
            choice("first", "To play", [["B", "Black"], ["W", "White"]], first, (color) => this.#change({ first: color === "W" ? "W" : "B" })),
            choice("size", "New board", sizes.map((size) => [size, size.replace("x", "×")]), size, (size) => this.#change(setup(size))),
            actions(action("clear", "Clear", () => this.#change(setup(size))), action("open-problem", "Open a file", () => chooseFile(async (file) => this.open(file.name, await bytesOf(file))))),
        ];
        return [isOff ? "Put stones on the board, or open a problem." : `${NAMES[first]} to play. Change the stones if you like, then:`, buttons, details];
    }

    /** @returns {Cards} */
    #trial() {
        const again = action("try", "Start again", () => this.#solve("trying"), { isOff: !this.#attempt?.moves.length, isPrimary: this.#attempt?.tone === "wrong" });
        return [this.#attempt?.text ?? "", actions(again, action("solve", "Show the answer", () => this.#solve("answer")), action("edit", "Edit", () => this.#edit())), []];
    }

    /** @returns {Cards} */
    #answer() {
        const { text, variation, refutations, sgf } = /** @type {{solution: Solution}} */ (this.#solved).solution;
        const [stake, verdict, ...rest] = text.split("\n");
        /** @type {(id: string, title: string, steps: Solution["variation"]) => HTMLElement | false} */
        const line = (id, title, steps) => steps.length > 0 && action(id, title, () => this.#player.toggle(steps), { isOn: this.#player.isOpen(steps), isPrimary: id === "main-line" });
        const details = [
            ...[stake, ...rest].map((text) => html("p", {}, text)),
            actions(...refutations.map((wrong) => line(`not-${wrong.move}`, `Why not ${wrong.move}?`, wrong.variation)), action("download", "Download SGF", () => download("problem.sgf", sgf))),
        ];
        return [verdict, actions(line("main-line", "Play it out", variation), action("try", "Try it yourself", () => this.#solve("trying")), action("edit", "Edit", () => this.#edit())), details];
    }

    /**
     * @param {Board} board
     * @returns {Parameters<Board["draw"]>[0]}
     */
    #scene(board) {
        const [{ black, white, target }, solved, attempt] = [this.#problem, this.#solved, this.#attempt];
        if (this.#mode === "editing" || !solved || !attempt) {
            const stones = new Map([...black.map((vertex) => /** @type {const} */ ([vertex, "B"])), ...white.map((vertex) => /** @type {const} */ ([vertex, "W"]))]);
            return { stones, marks: marksAt(board, "atStake", target), placing: this.#tool === "target" ? "mark" : this.#tool };
        }
        const { solution, start } = solved;
        if (this.#player.line) return variationScene(board, start.stones, this.#player.line);
        const [stones, last] = [board.stonesOf(attempt.position.stones), attempt.position.moves.at(-1)];
        const marks = [
            ...marksAt(board, "atStake", solution.group.stones.filter((stone) => stones.get(stone) === solution.group.color)),
            ...(this.#mode === "answer" ? marksAt(board, "better", solution.moves) : marksAt(board, "latest", [last?.move], last?.color)),
        ];
        return { stones, marks, placing: this.#mode === "trying" && !attempt.isOver ? solution.to_play : undefined };
    }
}
