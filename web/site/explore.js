// Trying moves from a position of a reviewed game, with the engine's opinion of each.

import { Board, disc, label } from "../ui/board.js";
import { NAMES, boardLayout, fill, html, leadText } from "../ui/elements.js";
import { marksAt, ownershipMarks, passNotice, variationScene } from "../ui/marks.js";
import { Panel } from "../ui/panel.js";
import { VariationPlayer } from "../ui/variation.js";
import { Task, action, actions, pressInVariation, variationControls } from "./widgets.js";

/** @import { Analysis, Engine, Game, MoveReview, Position, Vertex } from "../dist/package/types.js" */
/** @typedef {{position: Position, move?: Vertex, review?: MoveReview, analysis?: Analysis}} Stage  A position, and what is known of the move that led to it. */

const SECONDS_TO_EXPLAIN = 0.6;
/** A phone's battery should not go into a position that was left on the screen. */
const SECONDS_TO_ANALYZE = 15;
const CANDIDATES = 3;

export class Explorer {
    /** @type {Stage[]} */
    #stages = [];
    #error = "";
    #engine;
    #game;
    #onClose;
    /** @type {Board} */
    #board;
    #task = new Task((error = "") => ((this.#error = error), this.#draw()));
    #player = new VariationPlayer((isToggled) => (this.#draw(), isToggled && this.#board.reveal()));
    #panel = new Panel(this.#player);
    #status = html("p", { id: "status", class: "verdict" });
    #details = html("p", { id: "details" });
    #buttons = html("div");

    /**
     * @param {Engine} engine
     * @param {Game} game
     * @param {Position} start  That game's.
     * @param {() => void} onClose
     */
    constructor(engine, game, start, onClose) {
        this.#engine = engine;
        this.#game = game;
        this.#onClose = onClose;
        this.#stages = [{ position: start }];
        this.#board = new Board(start, (vertex) => (this.#player.line ? this.#player.advance() : this.#board.stones.has(vertex) || this.play(vertex)));
        const heading = html("header", {}, html("h2", {}, "Your own variation", html("span", {}, `after move ${game.record_moves}; you play both sides`)));
        const card = html("section", { class: "card" }, this.#status, this.#details, this.#buttons);
        this.element = boardLayout(this.#board, heading, card, this.#panel.element);
    }

    /** @param {Vertex} [move]  Without one, it only starts to analyse. */
    play(move) {
        this.#player.reset();
        this.#task.run("Thinking…", async (signal) => {
            const before = this.#current();
            if (move) {
                const position = await this.#engine.position({ ...before, moves: [...before.moves, move] });
                signal.throwIfAborted();
                const stage = /** @type {Stage} */ ({ position, move });
                this.#stages.push(stage);
                this.#draw();
                stage.review = await this.#engine.explain(before, move, { seconds: SECONDS_TO_EXPLAIN, signal });
                this.#draw();
            }
            const onUpdate = (/** @type {Analysis} */ analysis) => ((this.#stage.analysis = analysis), this.#drawOpinion());
            onUpdate(await this.#engine.analyze(this.#current(), { seconds: SECONDS_TO_ANALYZE, signal, onUpdate }));
        });
    }

    focus() {
        this.#board.drawing.focus({ preventScroll: true });
        this.#board.reveal();
    }

    stop() {
        this.#task.stop();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (event.key === "Escape" && !this.#player.line) this.#onClose();
        else pressInVariation(this.#player, event);
    }

    get #stage() {
        return this.#stages[this.#stages.length - 1];
    }

    #current() {
        return { ...this.#game, moves: this.#stages.flatMap((stage) => stage.move ?? []) };
    }

    #draw() {
        const { review } = this.#stage;
        const undo = () => (this.#stages.pop(), this.play());
        const buttons = actions(
            action("undo", "Undo", undo, { isOff: this.#stages.length === 1 }),
            action("pass", "Pass", () => this.play("pass")),
            action("close", "Back to the game", this.#onClose, { isPrimary: true }),
        );
        fill(this.#buttons, variationControls(this.#player) ?? buttons);
        this.#panel.element.hidden = !review;
        if (review) this.#panel.draw(review);
        this.#drawOpinion();
    }

    /** This runs ten times a second, so it leaves the buttons alone: one that is replaced while pressed gives no click. */
    #drawOpinion() {
        const [board, { position, analysis }] = [this.#board, this.#stage];
        const candidates = analysis?.candidates.slice(0, CANDIDATES) ?? [];
        const opinion = analysis?.lead != null && `${leadText(analysis.lead)}, after ${analysis.playouts.toLocaleString("en")} playouts`;
        this.#status.textContent = this.#error || `${NAMES[position.to_move]} to play. ${opinion || this.#task.label}`;
        this.#status.classList.toggle("wrong", Boolean(this.#error));
        this.#details.textContent = candidates.map(({ move, lead }, index) => `${"ABC"[index]}: ${move}${lead === null ? "" : ` ${leadText(lead)}`}`).join("   ");
        if (this.#player.line) return board.draw(variationScene(board, this.#stages[this.#stages.length - 2].position.stones, this.#player.line));

        const [stones, last] = [board.stonesOf(position.stones), position.moves.at(-1)];
        const letters = candidates.flatMap(({ move }, index) =>
            move === "pass" ? [] : [disc(board.place(move), 0.42, "candidate"), label(board.place(move), "ABC"[index], "step on-B")],
        );
        const marks = [...ownershipMarks(board, analysis?.ownership ?? [], stones), ...marksAt(board, "latest", [last?.move], last?.color), ...letters];
        board.draw({ stones, marks, notice: passNotice(last), placing: position.to_move });
    }
}
