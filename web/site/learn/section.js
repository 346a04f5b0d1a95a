// Learn: the rules in a few steps on the board, for someone who has never played.

import { Board } from "../../ui/board.js";
import { boardLayout, fill, html, opponent } from "../../ui/elements.js";
import { marksAt, passNotice } from "../../ui/marks.js";
import { countTable, resultText } from "../play/ending.js";
import { go, remember } from "../shell/address.js";
import { referee, thinker } from "../shell/engines.js";
import { action, actions, details, redraw, status } from "../shell/widgets.js";
import { Changes } from "../shell/work.js";
import { STEPS } from "./steps.js";

/** @import { Count, Position, Vertex } from "../../dist/package/types.js" */

/** One step of the lesson, from its task to its success. */
class StepScreen {
    /** @type {Position | undefined} */
    #position;
    /** @type {Count | undefined} */
    #count;
    /** @type {"asking" | "missed" | "done"} */
    #state = "asking";
    #error = "";
    #index;
    #step;
    #board;
    #onFinish;
    #changes = new Changes((error = "") => ((this.#error = error), this.#draw()));
    #card = html("section", { class: "card" });

    /**
     * @param {number} index
     * @param {() => unknown} onFinish
     */
    constructor(index, onFinish) {
        const { title, rows } = (this.#step = STEPS[index]);
        this.#index = index;
        this.#onFinish = onFinish;
        this.#board = new Board({ width: rows.length, height: rows.length }, (vertex) => this.#changes.add(() => this.#answer(vertex)));
        const caption = html("span", {}, title, html("small", { id: "where" }, `Step ${index + 1} of ${STEPS.length}`));
        this.element = boardLayout(this.#board, html("header", {}, html("h1", { class: "pager" }, caption)), this.#card);
        this.element.classList.add("lesson");
        this.#draw();
        this.#changes.add(async () => (this.#position = await referee.position(this.#game())));
    }

    /** @param {string} symbols */
    #points(symbols) {
        return this.#step.rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbols.includes(symbol) ? this.#board.vertex({ x, y }) : [])));
    }

    /** @param {(Vertex | undefined)[]} moves */
    #game(...moves) {
        const { rows, opening } = this.#step;
        const terms = { size: rows.length, rules: "japanese", komi: 6.5, first: /** @type {"B" | "W"} */ (opening ? "W" : "B") };
        return { ...terms, black: this.#points("X%"), white: this.#points("O"), moves: [opening, ...moves].flatMap((move) => move ?? []) };
    }

    /** @param {Vertex} move */
    async #answer(move) {
        const { answers, reply, isForbidden } = this.#step;
        if (this.#state === "done" || this.#board.stones.has(move)) return;
        if (answers && !answers.includes(move)) return void (this.#state = "missed");
        if (!isForbidden) this.#position = await referee.position(this.#game(move, reply));
        if (this.#position?.is_over) this.#count = await thinker.count(this.#game(move, reply));
        this.#state = "done";
    }

    #draw() {
        const [board, count, { task, miss, success, answers, rows }] = [this.#board, this.#count, this.#step];
        const [isDone, isLast, last] = [this.#state === "done", this.#index + 1 === STEPS.length, this.#position?.moves.at(-1)];
        const marks = [
            ...(isDone ? [] : marksAt(board, "better", this.#points("*%"))),
            ...marksAt(board, "latest", [last?.move], last?.color),
            ...(count && last ? [last.color, opponent(last.color)].flatMap((color) => marksAt(board, "owned", count.territory[color], color)) : []),
        ];
        board.draw({ stones: board.stonesOf(this.#position?.stones ?? rows), marks, faded: count?.dead, notice: passNotice(last), placing: isDone ? undefined : "B" });
        const buttons = actions(
            action("previous", "‹ Back", () => go("learn", this.#index), { isOff: this.#index === 0 }),
            answers?.includes("pass") && action("pass", "Pass", () => this.#changes.add(() => this.#answer("pass")), { isOff: isDone, isPrimary: !isDone }),
            isLast ? action("first-game", "Play your first game", this.#onFinish, { isPrimary: isDone }) : action("next", "Next ›", () => go("learn", this.#index + 2), { isPrimary: isDone }),
        );
        const headline = isDone ? status(count ? resultText({ result: count.result, person: "B" }) : success, "right") : status(this.#error || task, this.#error && "wrong");
        redraw(this.#card, buttons, headline, count && countTable(count), details((count && success) || (this.#state === "missed" && `Not there. ${miss}`)));
    }
}

export class LearnSection {
    element = html("div");
    #onFinish;

    /** @param {() => unknown} onFinish */
    constructor(onFinish) {
        this.#onFinish = onFinish;
    }

    /** @param {string[]} route  The number of a step. */
    enter([number]) {
        const index = STEPS[Number(number) - 1] ? Number(number) - 1 : 0;
        remember("learn", index + 1);
        fill(this.element, new StepScreen(index, this.#onFinish).element);
    }
}
