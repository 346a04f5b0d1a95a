// Trying moves from a position of a reviewed game, with the engine's opinion of each.

import { Board } from "../../ui/board.js";
import { NAMES, boardLayout, fill, html, leadText, player } from "../../ui/elements.js";
import { candidateMarks, capturesAfter, marksAt, passNotice, variationScene } from "../../ui/marks.js";
import { Panel } from "../../ui/panel.js";
import { VariationPlayer } from "../../ui/variation.js";
import { referee, thinker } from "../shell/engines.js";
import { action, actions, details, pressInVariation, pressStep, redraw, status, variationControls } from "../shell/widgets.js";
import { Changes, Task } from "../shell/work.js";
import { startsWith, tree } from "./tree.js";

/** @import { Analysis, Game, MoveReview, Position, Vertex } from "../../dist/package/types.js" */
/** @typedef {{position: Position, move?: Vertex, review?: MoveReview, analysis?: Analysis}} Stage  A position, and what is known of the move that led to it. */

const SECONDS_TO_EXPLAIN = 0.6;
/** A phone's battery should not go into a position that was left on the screen. */
const SECONDS_TO_ANALYZE = 15;
const CANDIDATES = 4;
/** A move with fewer visits has too rough a lead to be given a loss. */
const TELLING_VISITS = 200;

export class Explorer {
    /** @type {Stage[]} */
    #stages = [];
    #error = "";
    #isStopped = false;
    #game;
    #hooks;
    /** @type {Board} */
    #board;
    #search = new Task((error) => ((this.#error = error ?? this.#error), this.#draw()));
    #changes = new Changes((error = "") => ((this.#error = error), this.#changes.isBusy ? this.#draw() : this.#study()));
    #player = new VariationPlayer((isToggled) => (this.#draw(), isToggled && this.#board.reveal()));
    #panel = new Panel(this.#player);
    #heading = html("header");
    #card = html("section", { class: "card" });
    #tree = html("section", { class: "card" });

    /**
     * @param {Game} game
     * @param {Position} start  That game's.
     * @param {Vertex[]} moves  They are played at once.
     * @param {{lines: () => Vertex[][], onLine: (moves: Vertex[]) => unknown, onClose: () => unknown}} hooks  `lines` gives the variations that are kept here, the latest last.
     */
    constructor(game, start, moves, hooks) {
        this.#game = game;
        this.#hooks = hooks;
        this.#stages = [{ position: start }];
        this.#board = new Board(start, (vertex) => (this.#player.line ? this.#player.advance() : this.#board.stones.has(vertex) || this.#play(vertex)));
        this.element = boardLayout(this.#board, this.#heading, this.#card, this.#panel.element, this.#tree);
        this.#draw();
        this.#change(async () => {
            for (const move of moves) await this.#push(move);
        });
    }

    focus() {
        this.#board.drawing.focus({ preventScroll: true });
        this.#board.reveal();
    }

    stop() {
        this.#isStopped = true;
        this.#search.stop();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const number = this.#moves.length;
        if (this.#player.line) pressInVariation(this.#player, event);
        else if (event.key === "Escape") this.#hooks.onClose();
        else if (event.key.startsWith("Arrow")) pressStep(event, number, number + 1, (target) => (target < number ? this.#undo() : this.#redo()));
    }

    get #stage() {
        return this.#stages[this.#stages.length - 1];
    }

    get #moves() {
        return this.#stages.flatMap((stage) => stage.move ?? []);
    }

    /** The moves that have been tried from here before, the latest last. */
    get #branches() {
        const moves = this.#moves;
        return [...new Set(this.#hooks.lines().flatMap((line) => (startsWith(line, moves) && line[moves.length]) || []))];
    }

    /** @param {() => Promise<unknown>} change */
    #change(change) {
        this.#search.stop();
        this.#player.reset();
        this.#changes.add(() => change().then(() => (this.#draw(), this.#hooks.onLine(this.#moves))).then(() => this.#draw()));
    }

    /** @param {Vertex} move */
    async #push(move) {
        this.#stages.push({ move, position: await referee.position({ ...this.#game, moves: [...this.#moves, move] }) });
    }

    /** @param {Vertex} move */
    #play(move) {
        // The second half of a double tap may come before the first has put its stone down.
        this.#change(async () => (move !== "pass" && move === this.#stage.move) || this.#push(move));
    }

    /** @param {Vertex[]} moves */
    #goTo(moves) {
        this.#change(async () => {
            while (!startsWith(moves, this.#moves)) this.#stages.pop();
            for (const move of moves.slice(this.#moves.length)) await this.#push(move);
        });
    }

    #undo() {
        this.#change(async () => this.#stages.length > 1 && this.#stages.pop());
    }

    #redo() {
        this.#change(async () => Promise.all(this.#branches.slice(-1).map((move) => this.#push(move))));
    }

    #study() {
        if (this.#isStopped) return;
        const [stage, moves] = [this.#stage, this.#moves];
        this.#search.run("Thinking…", async (signal) => {
            if (stage.move) stage.review ??= await thinker.explain({ ...this.#game, moves: moves.slice(0, -1) }, stage.move, { seconds: SECONDS_TO_EXPLAIN, signal });
            const onUpdate = (/** @type {Analysis} */ analysis) => ((stage.analysis = analysis), this.#drawOpinion());
            this.#draw();
            onUpdate(await thinker.analyze({ ...this.#game, moves }, { seconds: SECONDS_TO_ANALYZE, signal, onUpdate }));
        });
    }

    #draw() {
        const { review } = this.#stage;
        this.#panel.element.hidden = !review;
        if (review) this.#panel.draw(review);
        const lines = this.#hooks.lines();
        this.#tree.hidden = lines.length === 0;
        redraw(this.#tree, html("h2", {}, "Your variations"), tree(lines, this.#moves, this.#stages[0].position.to_move, (moves) => this.#goTo(moves)));
        this.#drawOpinion();
    }

    /** This runs ten times a second, so it leaves the panel alone. */
    #drawOpinion() {
        const [board, { position, analysis }, { line }, branches] = [this.#board, this.#stage, this.#player, this.#branches];
        const before = this.#stages.at(-2)?.position ?? position;
        const captures = line ? capturesAfter(before.captures, line) : position.captures;
        fill(this.#heading, html("h1", {}, player("B", "", `${captures[0]} captured`), player("W", "", `${captures[1]} captured`)));

        const best = analysis?.candidates[0];
        const candidates = (analysis?.candidates.slice(0, CANDIDATES) ?? []).map(({ move, lead, visits }) => {
            const isTelling = lead !== null && best?.lead != null && visits >= TELLING_VISITS;
            return { move, loss: isTelling ? Math.max(((best.lead ?? 0) - lead) * (position.to_move === "B" ? 1 : -1), 0) : null };
        });
        const opinion = analysis?.lead != null && `It stands at about ${leadText(analysis.lead)}.`;
        const buttons = actions(
            action("undo", "Undo", () => this.#undo(), { isOff: this.#stages.length === 1 }),
            action("redo", "Redo", () => this.#redo(), { isOff: branches.length === 0 }),
            action("pass", "Pass", () => this.#play("pass")),
            action("close", "Back to the game", this.#hooks.onClose, { isPrimary: true }),
        );
        const choices = candidates.map(({ move, loss }, index) => (index === 0 ? `★ ${move} looks best.` : loss === null ? "" : ` ${move} loses ${loss.toFixed(1)}.`)).join("");
        const where = `Your own variation after move ${this.#game.record_moves}, in which you play both sides.${branches.length > 0 ? " A square marks a move that you have tried." : ""}`;
        const headline = status(this.#error || `${NAMES[position.to_move]} to play. ${opinion || this.#search.label}`, this.#error && "wrong");
        // A screen reader should not read out ten estimates a second.
        headline.role = this.#error ? "alert" : null;
        redraw(this.#card, variationControls(this.#player) ?? buttons, headline, details(choices), html("p", { class: "faint" }, where));
        if (line) return board.draw(variationScene(board, before.stones, line));

        const [stones, last] = [board.stonesOf(position.stones), position.moves.at(-1)];
        const marks = [...marksAt(board, "area", branches), ...marksAt(board, "latest", [last?.move], last?.color), ...candidateMarks(board, candidates)];
        board.draw({ stones, marks, notice: passNotice(last), placing: position.to_move });
    }
}
