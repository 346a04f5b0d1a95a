// One game against the engine: the changes to it, each stored before it counts, and the engine's turns.

import { thinker } from "../shell/engines.js";
import { Changes, Task } from "../shell/work.js";
import { games, settings } from "../storage/shelf.js";
import { Clock } from "./clock.js";

/** @import { LessonAction, LessonStep, Vertex } from "../../dist/package/types.js" */
/** @import { PlayedGame } from "../storage/types.js" */

/** A reply that came sooner than this would be hard to tell from the player's own move. */
const MIN_REPLY_MILLISECONDS = 350;
/** Most of a beginner's moves are blunders, so at these levels the teacher rests for some moves after a warning. */
const [BEGINNER_LEVELS, MOVES_OF_REST] = [["0", "1"], 10];

export class Match {
    /**
     * The player's stone from the tap until the engine has accepted it.
     * @type {Vertex | undefined}
     */
    placed;
    /**
     * A point that was tapped before the player's turn, and is played when that comes.
     * @type {Vertex | undefined}
     */
    waiting;
    /** @type {Omit<LessonStep, "lesson">} */
    advice = {};
    error = "";
    #isClosed = false;
    #onChange;
    #search = new Task((error) => (this.#tell(error), error || this.resume()));
    #changes = new Changes((error) => (this.#tell(error), this.resume()));

    /**
     * @param {PlayedGame} game
     * @param {() => void} onChange
     */
    constructor(game, onChange) {
        this.game = game;
        this.#onChange = onChange;
        const state = () => ({ game: this.game, isRunning: this.isPlayersTurn && !this.#changes.isBusy && !this.activity });
        this.clock = game.terms.minutes ? new Clock(state, () => this.act("lose_on_time")) : undefined;
    }

    /** What the engine is doing, in words for the player. */
    get activity() {
        return this.#search.label;
    }

    get isEnginesTurn() {
        const { lesson, warning } = this.game.turn;
        return lesson.phase === "playing" && lesson.position.to_move !== lesson.person && !warning;
    }

    get isPlayersTurn() {
        const { lesson } = this.game.turn;
        return lesson.phase === "playing" && lesson.position.to_move === lesson.person && !this.placed;
    }

    /** Does whatever is due. Every tab that shows the game does, so none waits for one that has closed. */
    resume() {
        if (this.#isClosed || this.#changes.isBusy || this.activity) return;
        if (this.isEnginesTurn) {
            this.error = "";
            return void this.#search.run("mokumado is thinking…", (signal) => this.#reply(signal));
        }
        const { waiting } = this;
        this.waiting = undefined;
        // The player has to see a warning, a pass or a stone on that very point before playing on.
        const last = this.game.turn.lesson.position.moves.at(-1)?.move;
        if (waiting && this.isPlayersTurn && last !== "pass" && last !== waiting) this.play(waiting);
        else this.#onChange();
    }

    close() {
        this.#isClosed = true;
        this.clock?.stop();
        this.#search.stop();
    }

    /** Takes over what another tab has done to the game. */
    follow() {
        this.#changes.add(async () => {
            const stored = await games.get(this.game.id);
            if (!stored || stored.revision <= this.game.revision) return;
            this.#search.stop();
            [this.game, this.advice] = [stored, {}];
        });
    }

    /** @param {Vertex} move */
    play(move) {
        if (!this.isPlayersTurn) {
            this.waiting = move;
            this.resume();
            return this.#onChange();
        }
        this.placed = move;
        this.#change(async ({ turn }) => {
            const { stones, captures } = turn.lesson.position;
            const { lesson } = await this.#step({ play: move });
            return { turn: { lesson, before: { stones, captures }, isUnchecked: true }, undone: [] };
        });
    }

    withdraw() {
        this.waiting = undefined;
        this.#onChange();
    }

    /** @param {LessonAction} action  One that ends the game, or belongs to its count. */
    act(action) {
        this.#change(async ({ turn }) => ({ turn: { lesson: (await this.#step(action)).lesson, before: action === "play_on" ? undefined : turn.before }, undone: [] }));
    }

    undo() {
        this.#change(async ({ turn, undone, terms }) => {
            const { lesson } = await this.#step("undo");
            // Who takes back a loss on time plays on without a clock.
            if (turn.lesson.result?.endsWith("+T")) return (this.clock?.stop(), (this.clock = undefined), { turn: { lesson }, terms: { ...terms, minutes: "" } });
            return lesson.sgf === turn.lesson.sgf ? {} : { turn: { lesson }, undone: [...undone, turn] };
        });
    }

    redo() {
        this.#change(async ({ turn, undone }) => ({ turn: undone.at(-1) ?? turn, undone: undone.slice(0, -1) }));
    }

    ignoreWarning() {
        this.#change(async ({ turn }) => ({ turn: { ...turn, warning: undefined } }));
    }

    /**
     * Asks for advice, or puts it away if it is showing.
     * @param {"hint" | "estimate" | "why"} kind
     */
    advise(kind) {
        const wasShowing = this.advice[kind === "why" ? "review" : kind];
        [this.advice, this.error] = [{}, ""];
        if (wasShowing) return this.#onChange();
        this.#search.run("The teacher is thinking…", async (signal) => (this.advice = await this.#step(kind, signal)));
    }

    /** @param {string} [error] */
    #tell(error) {
        this.error = error ?? this.error;
        this.#onChange();
    }

    /** @type {(action: LessonAction, signal?: AbortSignal) => Promise<LessonStep>} */
    #step = (action, signal) => thinker.continueLesson(this.game.turn.lesson, action, { signal });

    /** @param {(game: PlayedGame) => Promise<Partial<PlayedGame>>} change  A change by the player, which ends any search. */
    #change(change) {
        this.#search.stop();
        [this.advice, this.error, this.waiting] = [{}, "", undefined];
        this.#changes.add(() => change(this.game).then((changes) => this.#store(changes)).finally(() => (this.placed = undefined)));
        this.#onChange();
    }

    /** @param {Partial<PlayedGame>} changes  They are dropped if another tab has changed the game first. */
    async #store(changes) {
        const { revision } = this.game;
        const spent = this.clock && (this.game.spent ?? 0) + this.clock.take();
        this.game = await games.update(this.game, (latest) => (latest.revision > revision ? {} : { ...changes, spent, revision: revision + 1, changed: Date.now() }));
    }

    /** @param {AbortSignal} signal */
    async #reply(signal) {
        const { turn, terms, warnedAt = -Infinity } = this.game;
        const number = turn.lesson.position.moves.length;
        const pause = new Promise((resume) => setTimeout(resume, MIN_REPLY_MILLISECONDS));
        const isResting = BEGINNER_LEVELS.includes(terms.level) && number < warnedAt + MOVES_OF_REST;
        const warning = turn.isUnchecked && settings.isTeaching && !isResting && (await this.#step("warning", signal)).review;
        const [{ lesson }] = warning ? [turn] : await Promise.all([this.#step("reply", signal), pause]);
        const changes = { turn: { lesson, before: turn.before, warning: warning || undefined }, ...(warning && { warnedAt: number }) };
        this.#changes.add(async () => signal.aborted || this.#store(changes));
    }
}
