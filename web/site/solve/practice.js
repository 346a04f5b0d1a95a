// A problem as it is put to the reader: ready to answer, and played to its end.

import { Board, label, placeOf, viewOf } from "../../ui/board.js";
import { NAMES, boardLayout, download, fill, html, opponent } from "../../ui/elements.js";
import { marksAt, passNotice, variationScene } from "../../ui/marks.js";
import { VariationPlayer } from "../../ui/variation.js";
import { referee } from "../shell/engines.js";
import { action, actions, details, pressInVariation, redraw, status, variationControls } from "../shell/widgets.js";
import { Changes, Task } from "../shell/work.js";
import { stonesOf } from "./setups.js";
import { EngineJudge, FileJudge, GradedJudge, gameOf } from "./judge.js";

/** @import { Position, Solution, Vertex } from "../../dist/package/types.js" */
/** @import { Scene, View } from "../../ui/board.js" */
/** @import { Exchange, Setup } from "../storage/types.js" */
/** @import { Judge, Moves } from "./judge.js" */

/** The empty lines round the stones. */
const MARGIN = 2;
/** How long the reader's stone stands alone, and each move of an answer that is played out. */
const PAUSE_MILLISECONDS = 400;
const HEADLINES = { right: "Right so far. Your move.", solved: "Solved!", wrong: "No, that fails.", unknown: "That may not work." };

const pause = () => new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));

/**
 * The part of a board that holds these points, with a margin. It reaches an edge that it comes near.
 * @type {(vertices: Vertex[], width: number, height: number) => View}
 */
function viewRound(vertices, width, height) {
    /** @type {(first: number, last: number, length: number) => number[]} */
    const span = (first, last, length) => (first > last ? [0, length - 1] : [first < 2 * MARGIN ? 0 : first - MARGIN, last + 2 * MARGIN >= length ? length - 1 : last + MARGIN]);
    const view = viewOf(vertices, height);
    const [[left, right], [top, bottom]] = [span(view.left, view.right, width), span(view.top, view.bottom, height)];
    return { left, top, right, bottom };
}

export class Practice {
    element = html("div");
    #problem;
    #exchanges;
    #heading;
    #tools;
    #hooks;
    /** @type {Judge} */
    #judge;
    /** @type {Awaited<ReturnType<Judge["task"]>> | undefined} */
    #task;
    /** @type {Position | undefined} */
    #position;
    /** @type {Vertex | undefined} */
    #hint;
    /**
     * The engine's answer with the position that it starts from, once the reader has asked for it.
     * @type {{solution: Solution, start: Position} | undefined}
     */
    #answer;
    /** Whether the file's answer has been played for the reader, which earns no tick. */
    #isGivenAway = false;
    #error = "";
    /** @type {Board | undefined} */
    #board;
    #left = new AbortController();
    #reading = new Task((error) => ((this.#error = error ?? this.#error), this.#draw()));
    #changes = new Changes((error = "") => ((this.#error = error), this.#draw()));
    #player = new VariationPlayer((isToggled) => (this.#draw(), isToggled && this.#board?.reveal()));
    #card = html("section", { class: "card" });
    #account = html("section", { class: "card", id: "answer" });

    /**
     * @param {Setup} problem
     * @param {Exchange[]} exchanges  The reader's attempt so far.
     * @param {{heading: HTMLElement, tools: HTMLElement}} frame
     * @param {{onAttempt: (exchanges: Exchange[], isSolved: boolean) => unknown, onNext?: () => unknown}} hooks
     * @param {boolean} isGraded  Whether it is proven that only the file's first move works.
     */
    constructor(problem, exchanges, { heading, tools }, hooks, isGraded) {
        this.#problem = problem;
        this.#exchanges = exchanges;
        this.#heading = heading;
        this.#tools = tools;
        this.#hooks = hooks;
        const answers = problem.author?.answers ?? [];
        const [file, engine] = [new FileJudge(problem, answers), new EngineJudge(problem, this.#left.signal)];
        this.#judge = isGraded ? new GradedJudge(file, engine) : answers.length > 0 ? file : engine;
        this.#changes.add(() => this.#show(this.#moves));
        this.#reading.run(`${NAMES[problem.first]} to play.`, async () => (this.#task = await this.#judge.task()));
    }

    stop() {
        this.#left.abort();
        this.#player.reset();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        pressInVariation(this.#player, event);
    }

    get #moves() {
        return this.#exchanges.flatMap((exchange) => exchange.moves);
    }

    get #isSolved() {
        return this.#exchanges.at(-1)?.verdict === "solved";
    }

    /** After a move that got no answer, the reader plays both sides. */
    get #toMove() {
        const last = this.#moves.at(-1);
        return last ? opponent(last.color) : this.#problem.first;
    }

    /** @param {Moves} moves */
    async #show(moves) {
        this.#position = await referee.position(gameOf(this.#problem, moves));
        this.#draw();
    }

    /** @param {() => Promise<unknown>} change */
    #change(change) {
        this.#player.reset();
        this.#changes.add(async () => {
            this.#hint = this.#answer = undefined;
            // After a failure too, the board has to show the attempt that is kept.
            await change().finally(() => this.#show(this.#moves));
            this.#hooks.onAttempt(this.#exchanges, this.#isSolved && !this.#isGivenAway);
        });
        this.#draw();
    }

    /** @param {Vertex} move */
    async #play(move) {
        const [color, last] = [this.#toMove, this.#exchanges.at(-1)];
        const moves = [{ color, move }];
        await this.#show([...this.#moves, ...moves]);
        if (last && color !== this.#problem.first) return void (this.#exchanges = [...this.#exchanges, { ...last, moves }]);
        const [{ reply, ...verdict }] = await Promise.all([this.#judge.judge([...this.#moves, ...moves]), pause()]);
        if (reply) moves.push({ color: opponent(color), move: reply });
        // A file's line may hold a move that the rules forbid.
        await this.#show([...this.#moves, ...moves]);
        this.#exchanges = [...this.#exchanges, { ...verdict, moves }];
    }

    /** @param {Vertex} vertex */
    #pick(vertex) {
        if (this.#player.line) return this.#player.advance();
        // A tap waits for the answer to the last one, which may solve the problem or take the point.
        this.#change(async () => this.#isSolved || this.#board?.stones.has(vertex) || this.#play(vertex));
    }

    async #giveHint() {
        this.#hint = this.#toMove === this.#problem.first ? await this.#judge.hint(this.#moves) : undefined;
        if (!this.#hint) throw new Error(this.#exchanges.length > 0 ? "no move helps from here, so undo" : "there is no move to hint at");
    }

    async #giveAnswer() {
        this.#exchanges = [];
        if (this.#judge instanceof EngineJudge) {
            this.#answer = { solution: await this.#judge.solution(), start: await referee.position(gameOf(this.#problem, [])) };
            return;
        }
        this.#isGivenAway = true;
        for (let move; !this.#left.signal.aborted && !this.#isSolved && (move = await this.#judge.hint(this.#moves)); await pause()) await this.#play(move);
        if (this.#exchanges.length === 0) throw new Error("the file marks no answer as right");
    }

    #draw() {
        // The heading and the tools belong to the next problem by then.
        if (this.#left.signal.aborted) return;
        const { size, black, white, author } = this.#problem;
        const [width, height] = size.split("x").map(Number);
        const right = author?.answers.filter((it) => it.is_right !== false) ?? [];
        const lines = [...right, ...this.#moves, ...(this.#position?.moves ?? []), ...(this.#player.line?.variation ?? [])].map((it) => it.move);
        const isInView = (/** @type {Vertex} */ vertex) => vertex === "pass" || this.#board?.shows(placeOf(vertex, height));
        const asked = author?.view?.length ? author.view : undefined;
        const points = [...(asked ?? [...black, ...white]), ...lines, ...(author?.marks.map((mark) => mark.point) ?? []), this.#hint ?? "pass"];
        if (!this.#board || !points.every(isInView)) {
            this.#board = new Board({ width, height }, (vertex) => this.#pick(vertex), asked ? viewOf(points, height) : viewRound(points, width, height));
            fill(this.element, boardLayout(this.#board, this.#heading, this.#card, this.#account, this.#tools));
        }
        this.#board.draw(this.#scene(this.#board));
        redraw(this.#card, variationControls(this.#player) ?? this.#actions(), ...this.#messages());
        this.#account.hidden = !this.#answer;
        if (this.#answer) this.#drawAccount(this.#answer.solution);
    }

    #actions() {
        const isOff = this.#exchanges.length === 0 && !this.#changes.isBusy;
        const back = (/** @type {number} */ end) => () => this.#change(async () => ((this.#exchanges = this.#exchanges.slice(0, end)), (this.#isGivenAway &&= end !== 0)));
        const { onNext } = this.#hooks;
        return actions(
            action("undo", "Undo", back(-1), { isOff, isPrimary: this.#exchanges.at(-1)?.verdict === "wrong" }),
            action("restart", "Restart", back(0), { isOff }),
            action("hint", "Hint", () => this.#change(() => this.#giveHint()), { isOff: this.#isSolved }),
            action("solve", "Answer", () => this.#change(() => this.#giveAnswer())),
            action("next", "Next", () => onNext?.(), { isOff: !onNext, isPrimary: this.#isSolved && Boolean(onNext) }),
        );
    }

    #messages() {
        const last = this.#exchanges.at(-1);
        const task = this.#task?.text ?? this.#reading.label;
        if (this.#error) return [status(this.#error, "wrong")];
        if (this.#changes.isBusy && this.#position) return [status("Reading…", "busy")];
        if (this.#answer) return [status(this.#answer.solution.text.split("\n")[1]), details("A green ring marks each right move.")];
        if (this.#hint) return [status(this.#hint === "pass" ? "No more stones are needed here." : `Try ${this.#hint}.`)];
        if (!last) return [status(task), details([this.#problem.author?.question.replace(task, "").trim(), this.#task?.group.length && "The red rings mark the group at stake."].filter(Boolean).join(" "))];
        const tone = { right: "right", solved: "right", wrong: "wrong", unknown: "" }[last.verdict];
        const advice = tone !== "right" && "Undo, or play on to see why.";
        return [status(this.#isSolved && this.#isGivenAway ? "That is the answer." : HEADLINES[last.verdict], tone), details([last.text, advice].filter(Boolean).join(" "))];
    }

    /** @param {Solution} solution */
    #drawAccount({ text, variation, refutations, sgf }) {
        /** @type {(id: string, title: string, steps: Solution["variation"]) => HTMLElement | false} */
        const line = (id, title, steps) => steps.length > 0 && action(id, title, () => this.#player.toggle(steps), { isOn: this.#player.isOpen(steps), isPrimary: id === "main-line" });
        const sentences = text.split("\n");
        redraw(
            this.#account,
            actions(line("main-line", "Play it out", variation), ...refutations.map((wrong) => line(`not-${wrong.move}`, `Why not ${wrong.move}?`, wrong.variation))),
            ...[sentences[0], sentences[2], sentences.at(-1)].map((sentence) => html("p", {}, sentence)),
            actions(action("download", "Download SGF", () => download("problem.sgf", sgf))),
        );
    }

    /** @type {(board: Board) => Scene} */
    #scene = (board) => {
        const [position, { author }] = [this.#position, this.#problem];
        if (this.#player.line && this.#answer) return variationScene(board, this.#answer.start.stones, this.#player.line);
        const [start, last] = [stonesOf(this.#problem), position?.moves.at(-1)];
        const stones = position ? board.stonesOf(position.stones) : start;
        const symbols = (author?.marks ?? []).filter(({ point }) => stones.get(point) === start.get(point));
        const marks = [
            ...marksAt(board, "atStake", this.#task?.group.filter((stone) => stones.get(stone) === start.get(stone)) ?? []),
            ...symbols.map(({ point, symbol }) => label(board.place(point), symbol, `symbol on-${stones.get(point) ?? "wood"}`)),
            ...marksAt(board, "latest", [last?.move], last?.color),
            ...marksAt(board, "better", this.#answer?.solution.moves ?? [this.#hint]),
        ];
        return { stones, marks, notice: passNotice(last), placing: this.#isSolved ? undefined : this.#toMove };
    };
}
