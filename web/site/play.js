// Play: a game against the engine, with a teacher at the player's side.

import { Board } from "../ui/board.js";
import { NAMES, boardLayout, checkbox, fill, html, opponent, player } from "../ui/elements.js";
import { marksAt, moveMarks, ownershipMarks, passNotice, variationScene } from "../ui/marks.js";
import { Panel } from "../ui/panel.js";
import { VariationPlayer } from "../ui/variation.js";
import { FIRST_TERMS, RULE_NAMES, askForTerms, startLesson } from "./new-game.js";
import { load, onSavedElsewhere, save } from "./storage.js";
import { Task, action, actions, ask, download, pressInVariation, variationControls } from "./widgets.js";

/** @import { Engine, Lesson, LessonAction, LessonStep, MoveReview, Vertex } from "../dist/package/types.js" */
/** @import { Terms } from "./new-game.js" */

/**
 * @typedef {object} Saved
 * @property {Terms} terms
 * @property {boolean} isTeaching
 * @property {Lesson} [lesson]
 * @property {string[]} [before]  The stones before the player's last move, unless that was taken back.
 * @property {MoveReview} [warning]  The game waits until the player has answered it.
 */

/** A reply that came sooner than this would be hard to tell from the player's own move. */
const MIN_REPLY_MILLISECONDS = 350;

/** @param {Lesson} lesson */
function resultText({ result, person }) {
    const [winner, margin] = (result ?? "").split("+");
    if (!margin) return result === "0" ? "The game is a draw." : "The game has no result.";
    if (margin === "R") return winner === person ? "You win: mokumado resigns." : "You resigned.";
    return `${winner === person ? "You win" : "mokumado wins"} by ${margin} ${margin === "1" ? "point" : "points"}.`;
}

/** @param {number} lead  Black's. */
const aheadText = (lead) => (lead === 0 ? "It is even" : `${NAMES[lead > 0 ? "B" : "W"]} is ahead by ${Math.abs(lead)}`);

export class PlaySection {
    element = html("div");
    /** @type {Saved} */
    #saved = { terms: FIRST_TERMS, isTeaching: true };
    /** @type {Omit<LessonStep, "lesson">} */
    #advice = {};
    #error = "";
    /** @type {Board | undefined} */
    #board;
    #engine;
    #onReview;
    #task = new Task((error = "") => ((this.#error = error), this.#draw()));
    #player = new VariationPlayer((isToggled) => (this.#draw(), isToggled && this.#board?.reveal()));
    #panel = new Panel(this.#player);
    #heading = html("header");
    #status = html("p", { id: "status", class: "verdict", role: "status" });
    #details = html("p", { id: "details" });
    #buttons = html("div");
    #tools = html("div", { class: "tools" });

    /**
     * @param {Engine} engine
     * @param {(sgf: string) => unknown} onReview
     */
    constructor(engine, onReview) {
        this.#engine = engine;
        this.#onReview = onReview;
        onSavedElsewhere("play", async () => {
            this.#task.stop();
            this.#forgetAdvice();
            this.#saved = await load("play");
            this.#draw();
        });
    }

    async restore() {
        this.#saved = (await load("play")) ?? this.#saved;
        if (this.#saved.lesson) this.#continue();
        else this.#start(this.#saved.terms);
    }

    leave() {}

    /** @param {KeyboardEvent} event */
    press(event) {
        pressInVariation(this.#player, event);
    }

    get #isEnginesTurn() {
        const { lesson, warning } = this.#saved;
        return lesson?.phase === "playing" && lesson.position.to_move !== lesson.person && !warning;
    }

    #forgetAdvice() {
        this.#advice = {};
        this.#player.reset();
    }

    /** @param {Partial<Saved>} changes */
    async #keep(changes) {
        this.#saved = { ...this.#saved, ...changes };
        await save("play", this.#saved);
        this.#draw();
    }

    /** @param {Terms} terms */
    #start(terms) {
        this.#forgetAdvice();
        this.#task.run("Getting the engine ready…", async (signal) => {
            const lesson = await startLesson(this.#engine, terms);
            signal.throwIfAborted();
            await this.#keep({ terms, lesson, before: undefined, warning: undefined });
            if (!signal.aborted) this.#continue();
        });
    }

    /**
     * @param {LessonAction} action
     * @param {AbortSignal} signal
     */
    #step(action, signal) {
        return this.#engine.continueLesson(/** @type {Lesson} */ (this.#saved.lesson), action, { signal });
    }

    /**
     * Changes the game, and then lets the engine move if it is its turn.
     * @param {LessonAction} action
     * @param {Partial<Saved>} [changes]
     */
    #change(action, changes) {
        this.#forgetAdvice();
        this.#task.run("", async (signal) => {
            await this.#keep({ lesson: (await this.#step(action, signal)).lesson, warning: undefined, ...changes });
            if (!signal.aborted) this.#continue(this.#saved.isTeaching && typeof action === "object" && "play" in action);
        });
    }

    /** @param {boolean} [checks]  Whether the teacher looks at the player's move first. */
    #continue(checks) {
        if (!this.#isEnginesTurn) return this.#draw();
        this.#task.run("mokumado is thinking…", async (signal) => {
            const pause = new Promise((resume) => setTimeout(resume, MIN_REPLY_MILLISECONDS));
            const warning = checks && (await this.#step("warning", signal)).review;
            if (warning) return this.#keep({ warning });
            const [{ lesson }] = await Promise.all([this.#step("reply", signal), pause]);
            if (!signal.aborted) await this.#keep({ lesson });
        });
    }

    /**
     * Asks for advice, or puts it away if it is showing.
     * @param {"hint" | "estimate" | "why"} kind
     */
    #advise(kind) {
        const wasShowing = this.#advice[kind === "why" ? "review" : kind];
        this.#forgetAdvice();
        if (wasShowing) return this.#draw();
        this.#task.run("The teacher is thinking…", async (signal) => (this.#advice = await this.#step(kind, signal)));
    }

    /** @param {Vertex} vertex  A point of the board, or a pass. */
    #pick(vertex) {
        const { lesson, warning } = this.#saved;
        const isStone = this.#board?.stones.has(vertex);
        if (this.#player.line) this.#player.advance();
        else if (lesson?.phase === "counting" && isStone) this.#change({ toggle_dead: vertex });
        else if (this.#isEnginesTurn && !this.#task.label) this.#continue();
        else if (lesson?.phase === "playing" && !this.#isEnginesTurn && !warning && !isStone) this.#change({ play: vertex }, { before: lesson.position.stones });
    }

    async #askForNewGame() {
        const { terms, lesson } = this.#saved;
        const chosen = await askForTerms(terms, lesson?.phase !== "over" && Boolean(lesson?.position.moves.length));
        if (chosen) this.#start(chosen);
    }

    #draw() {
        const { lesson, terms, warning, isTeaching } = this.#saved;
        const { width, height } = lesson?.position ?? { width: Number(terms.size), height: Number(terms.size) };
        if (this.#board?.width !== width) {
            this.#board = new Board({ width, height }, (vertex) => this.#pick(vertex));
            const card = html("section", { class: "card" }, this.#status, this.#buttons, this.#details);
            fill(this.element, boardLayout(this.#board, this.#heading, card, this.#panel.element, this.#tools));
        }
        this.#board.draw(lesson ? this.#scene(this.#board, lesson) : { stones: new Map() });

        const side = (/** @type {"B" | "W"} */ color, /** @type {number} */ index) =>
            player(color, color === terms.color ? "You" : "mokumado", `${lesson?.position.captures[index] ?? 0} captured`);
        const level = terms.level === "full" ? "full strength" : `level ${terms.level}`;
        const facts = [level, `${RULE_NAMES.get(terms.rules)} rules`, lesson && `komi ${lesson.position.komi}`, lesson && `move ${lesson.position.moves.length}`];
        fill(this.#heading, html("h1", {}, side("B", 0), side("W", 1)), html("p", { id: "terms" }, facts.filter(Boolean).join(" · ")));

        const [status, details] = this.#messages();
        if (this.#status.textContent !== status) this.#status.textContent = status;
        this.#status.classList.toggle("wrong", Boolean(this.#error || warning));
        this.#details.textContent = details ?? "";
        fill(this.#buttons, variationControls(this.#player) ?? this.#actions());
        const turn = warning ?? this.#advice.review;
        this.#panel.element.hidden = !turn;
        if (turn) this.#panel.draw(turn);
        const isOff = !lesson?.position.moves.length;
        const resign = async () => (await ask("Resign this game?", "Resign")) && this.#change("resign");
        fill(
            this.#tools,
            actions(
                action("new-game", "New game", () => this.#askForNewGame()),
                lesson?.phase !== "over" && action("resign", "Resign", resign, { isOff }),
                action("download", "Download", () => download("game.sgf", lesson?.sgf ?? ""), { isOff }),
            ),
            checkbox({ id: "teach", "data-key": "teach", checked: isTeaching }, (isOn) => this.#keep({ isTeaching: isOn }), "Warn me when I blunder"),
        );
    }

    /** @returns {[status: string, details?: string]} */
    #messages() {
        const { lesson, warning } = this.#saved;
        const { hint, estimate } = this.#advice;
        const last = lesson?.position.moves.at(-1);
        if (this.#error || this.#task.label || !lesson) return [this.#error || this.#task.label];
        if (lesson.phase === "over") return [resultText(lesson)];
        if (lesson.phase === "counting") return [`${aheadText(lesson.count?.lead ?? 0)}.`, "Faded stones count as dead. Tap a group to change that."];
        if (warning) return ["Wait: that looks like a blunder."];
        if (hint) return [hint.move === "pass" ? "You could pass." : `Try ${hint.move}.`, hint.reason];
        if (estimate) return [`${aheadText(Math.round(estimate.lead))}, roughly.`, "The squares show who is likely to get each point."];
        if (this.#isEnginesTurn) return ["It is mokumado's turn."];
        if (last?.move === "pass" && last.color !== lesson.person) return ["mokumado passes. Your move.", "Pass too, and the game is counted."];
        return [last && last.color !== lesson.person ? `mokumado played ${last.move}. Your move.` : `Your move, as ${NAMES[lesson.person]}.`];
    }

    #actions() {
        const { lesson, warning, before } = this.#saved;
        const undo = () => this.#change("undo", { before: undefined });
        if (lesson?.phase === "over") {
            return actions(action("to-review", "Review this game", () => this.#onReview(lesson.sgf), { isPrimary: true }), action("undo", "Undo", undo));
        }
        if (lesson?.phase === "counting") {
            return actions(action("accept", "Accept the count", () => this.#change("accept_count"), { isPrimary: true }), action("play-on", "Play on", () => this.#change("play_on")));
        }
        if (warning) {
            const keep = async () => (await this.#keep({ warning: undefined }), this.#continue());
            return actions(action("undo", "Take it back", undo, { isPrimary: true }), action("keep", "Keep my move", keep));
        }
        const isOff = !lesson || this.#isEnginesTurn;
        const { hint, estimate, review } = this.#advice;
        return actions(
            action("pass", "Pass", () => this.#pick("pass"), { isOff }),
            action("undo", "Undo", undo, { isOff: !lesson?.position.moves.some((move) => move.color === lesson.person) }),
            action("hint", "Hint", () => this.#advise("hint"), { isOff, isOn: Boolean(hint) }),
            action("estimate", "Score", () => this.#advise("estimate"), { isOff, isOn: Boolean(estimate) }),
            action("why", "Feedback", () => this.#advise("why"), { isOff: isOff || !before, isOn: Boolean(review) }),
        );
    }

    /**
     * @param {Board} board
     * @param {Lesson} lesson
     * @returns {Parameters<Board["draw"]>[0]}
     */
    #scene(board, { position, phase, count, person }) {
        const { warning, before } = this.#saved;
        const { hint, estimate } = this.#advice;
        if (this.#player.line && before) return variationScene(board, before, this.#player.line);
        const [stones, last] = [board.stonesOf(position.stones), position.moves.at(-1)];
        if (count) {
            const marks = [person, opponent(person)].flatMap((color) => marksAt(board, "owned", count.territory[color], color));
            return { stones, marks, faded: count.dead, placing: phase === "counting" ? "mark" : undefined };
        }
        const marks = [
            ...(estimate ? ownershipMarks(board, estimate.ownership, stones) : []),
            ...(warning ? moveMarks(board, warning) : marksAt(board, "latest", [last?.move], last?.color)),
            ...marksAt(board, "better", [hint?.move]),
        ];
        return { stones, marks, notice: passNotice(last), placing: phase === "playing" && !warning ? person : undefined };
    }
}
