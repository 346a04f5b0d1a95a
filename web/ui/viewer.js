// A whole review on one screen, and the keys and clicks that move through it.

import { Board, disc } from "./board.js";
import { NAMES, boardLayout, button, checkbox, fill, html, leadText, player } from "./elements.js";
import { Graph } from "./graph.js";
import { candidateMarks, capturesAfter, legend, marksAt, moveMarks, ownershipMarks, passNotice, variationScene, weakGroups, weakMarks } from "./marks.js";
import { markCurrent, mistakeList } from "./mistakes.js";
import { Panel } from "./panel.js";
import { Quiz } from "./quiz.js";
import { VariationPlayer } from "./variation.js";

/** @import { Child } from "./elements.js" */
/** @import { Judge } from "./quiz.js" */
/** @import { Color, MoveReview, Review, Vertex } from "./review.js" */

/**
 * What a page with an engine can add.
 * @typedef {object} ViewerHooks
 * @property {(number: number) => void} onMove  Hears of every move that is shown.
 * @property {(number: number, vertex: Vertex) => void} [onEmptyPoint]  Without it, such a click steps on.
 * @property {(side: Color | undefined) => void} [onSide]  Hears which player the reader says they were.
 * @property {Judge} [judge]
 * @property {Child} [tools]  A card of the page's own.
 */

/** @param {Review} review */
function about({ strength, reviewer, playouts, moves }) {
    const perMove = Math.round(playouts / Math.max(moves.length, 1)).toLocaleString("en");
    const graph = `On the graph a red ring is a mistake, and a dotted one is uncertain. The band is the estimate's own error.
        Hatching is a fight that the engine cannot read, where it blames nobody. A triangle is a comment in the record.`;
    const keys = "Keys: ← → step, with Shift by ten; Home and End; N and P go from mistake to mistake; V shows the better move; Esc returns to the game.";
    return html(
        "section",
        { class: "card", id: "about" },
        html("h2", {}, "The marks"),
        legend(),
        html("p", {}, graph),
        html("p", {}, "Click a stone to go to its move. ", html("span", { class: "keys" }, keys)),
        html("h2", {}, "How far to trust this"),
        html("p", {}, `${strength} This review is by ${reviewer}, which played out ${perMove} trial games for each move.`),
    );
}

export class Viewer {
    /** The number of moves on the board. */
    number = 0;
    /**
     * The player who the reader was. Only that one's mistakes are then listed and visited.
     * @type {Color | undefined}
     */
    side;
    #shows = { candidates: false, ownership: false, weak: false, spread: false };
    /** @type {Quiz | undefined} */
    #quiz;
    #review;
    #hooks;
    /** @type {Board} */
    #board;
    #graph;
    #mistakes;
    #player = new VariationPlayer((isToggled) => this.#draw(isToggled));
    #panel = new Panel(this.#player);
    #players = html("h1", { id: "players" });
    #where = html("output", { id: "where" });
    #standing = html("span", { id: "standing" });
    #weakCount = html("span");
    #quizSlot = html("div", { class: "slot" });

    /** @type {[id: string, key: string, title: string, symbol: string, action: (stride: number) => void][]} */
    #controls = [
        ["first", "home", "Start (Home)", "«", () => this.#step(-Infinity)],
        ["earlier-mistake", "p", "Previous mistake (P)", "‹", () => this.#toMistake(-1)],
        ["back", "arrowleft", "Back (←)", "‹", (stride) => (this.#player.line && this.#player.line.steps <= 1 ? this.#leave() : this.#step(-stride))],
        ["forward", "arrowright", "Forward (→)", "›", (stride) => this.#step(stride)],
        ["later-mistake", "n", "Next mistake (N)", "›", () => this.#toMistake(1)],
        ["last", "end", "End (End)", "»", () => this.#step(Infinity)],
        ["", "v", "", "", () => this.#toggleBetter()],
        ["", "escape", "", "", () => this.#leave()],
    ];

    /**
     * @param {Review} review
     * @param {ViewerHooks} hooks
     */
    constructor(review, hooks) {
        this.#review = review;
        this.#hooks = hooks;
        this.#board = new Board(review.game, (vertex) => this.#click(vertex));
        this.#graph = new Graph(review, (number) => this.show(number));
        // On a phone the graph lies below the panel, whose height must not change under a finger.
        const { style } = this.#panel.element;
        this.#graph.element.addEventListener("gotpointercapture", () => Object.assign(style, { height: `${this.#panel.element.offsetHeight}px`, overflow: "hidden" }));
        this.#graph.element.addEventListener("lostpointercapture", () => Object.assign(style, { height: "", overflow: "" }));
        this.#mistakes = mistakeList(review, {
            show: (turn) => this.show(turn.number, true),
            showBetter: (turn) => (this.show(turn.number), this.#toggleBetter()),
            startQuiz: (color) => this.#startQuiz(color),
        });
        const { width, height, rules, komi, handicap, date, result } = review.game;
        const terms = [`${width}×${height}`, `${rules.charAt(0).toUpperCase()}${rules.slice(1)} rules`, `komi ${komi}`, handicap && `handicap ${handicap}`, date, result];
        const termsLine = html("p", { id: "terms" }, terms.filter(Boolean).join(" · "));
        const buttons = this.#controls.map(([id, , title, symbol, action]) => {
            const word = id.endsWith("mistake") && html("small", {}, "mistake");
            return id && button({ id, title, "aria-label": title }, () => action(1), symbol, word);
        });
        /** @type {(name: "candidates" | "ownership" | "weak" | "spread", ...label: Child[]) => HTMLElement} */
        const toggle = (name, ...label) =>
            checkbox({ id: `show-${name}`, checked: this.#shows[name] }, (isOn) => ((this.#shows[name] = isOn), this.#draw()), ...label);
        this.element = boardLayout(
            this.#board,
            html("header", {}, this.#players),
            this.#quizSlot,
            html("nav", { class: "steps", "aria-label": "Moves" }, ...buttons),
            this.#panel.element,
            html("section", { class: "card", id: "score" }, html("h2", {}, this.#where, this.#standing), this.#graph.element, termsLine),
            this.#mistakes,
            html("div", { id: "switches" }, toggle("candidates", "Candidates"), toggle("ownership", "Territory"), toggle("weak", "Weak groups", this.#weakCount), toggle("spread", "Range of outcomes")),
            hooks.tools,
            about(review),
        );
    }

    /**
     * @param {number} number
     * @param {boolean} [reveals]  Whether to scroll the board into view.
     */
    show(number, reveals) {
        this.number = Math.min(Math.max(number, 0), this.#review.moves.length);
        this.#player.reset();
        this.#draw(reveals);
        this.#hooks.onMove(this.number);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const control = this.#controls.find(([, key]) => key === event.key.toLowerCase());
        if (!control || event.ctrlKey || event.altKey || event.metaKey) return;
        event.preventDefault();
        control[4](event.shiftKey ? 10 : 1);
    }

    /** @returns {MoveReview | undefined} */
    get #turn() {
        return this.#review.moves[this.number - 1];
    }

    get #isAsking() {
        return this.#quiz?.isSettled === false;
    }

    /** The reader's move once the quiz has found it right, as a variation. It is empty if the move's captures are unknown. */
    get #rightAnswer() {
        const attempt = this.#quiz?.attempt;
        return attempt?.is_right ? { variation: attempt.step ? [attempt.step] : [], steps: 1 } : undefined;
    }

    /** @param {number} moves  Through the variation if one is open, or else through the game. */
    #step(moves) {
        if (this.#player.line) this.#player.step(moves);
        else if (!this.#quiz) this.show(this.number + moves);
    }

    /** Leaves the variation, or else the quiz. */
    #leave() {
        if (!this.#player.line) this.#quiz = undefined;
        this.show(this.number);
    }

    /** @param {1 | -1} direction */
    #toMistake(direction) {
        const ahead = this.#review.moves.filter((turn) => turn.is_listed && turn.color === (this.side ?? turn.color) && (turn.number - this.number) * direction > 0);
        if (!this.#quiz) this.show(ahead.at(direction > 0 ? 0 : -1)?.number ?? this.number);
    }

    #toggleBetter() {
        if (this.#turn?.other && !this.#isAsking) this.#player.toggle(this.#turn.other.variation);
    }

    /**
     * A stone leads to its move, and the green ring to its variation.
     * @param {Vertex} vertex
     */
    #click(vertex) {
        const isStone = this.#board.stones.has(vertex);
        if (this.#isAsking) return isStone || this.#quiz?.answer(vertex);
        if (this.#player.line) return this.#player.advance();
        if (this.#turn?.explanation.length && this.#turn.other?.move === vertex) return this.#toggleBetter();
        if (this.#quiz) return;
        if (!isStone) return this.#hooks.onEmptyPoint ? this.#hooks.onEmptyPoint(this.number, vertex) : this.#step(1);
        this.show(this.#review.moves.slice(0, this.number).findLast((turn) => turn.played.move === vertex)?.number ?? this.number);
    }

    /** @param {Color} color */
    #startQuiz(color) {
        const problems = this.#review.moves.filter((turn) => turn.is_listed && turn.quiz && turn.color === color);
        const onChange = () => this.#quiz === quiz && this.show(quiz.turn.number - Number(!quiz.isSettled), true);
        const onEnd = () => (this.#player.reset(), this.#leave());
        const quiz = new Quiz(problems, { onChange, onEnd, judge: this.#hooks.judge });
        this.#quiz = quiz;
        onChange();
        this.#board.drawing.focus({ preventScroll: true });
    }

    /** @param {boolean} [reveals] */
    #draw(reveals) {
        const { positions, moves, game, comments } = this.#review;
        const [position, turn, { line }] = [positions[this.number], this.#turn, this.#player];
        this.element.dataset.quiz = this.#isAsking ? "asking" : this.#quiz ? "settled" : "";
        this.#quiz?.draw();
        if (this.#quizSlot.firstChild !== this.#quiz?.element) fill(this.#quizSlot, this.#quiz?.element);
        this.#board.draw(this.#scene());
        this.#graph.draw(this.number, this.#shows.spread);
        markCurrent(this.#mistakes, this.number);

        this.#mistakes.dataset.side = this.side ?? "";
        const shown = line ?? this.#rightAnswer;
        const captures = shown ? capturesAfter(positions[this.number - 1].captures, shown) : position.captures;
        const captured = (/** @type {number} */ side) => `${captures[side]} captured`;
        fill(this.#players, player("B", game.black, game.black_rank, captured(0)), player("W", game.white, game.white_rank, captured(1)));
        this.#where.textContent = line ? `Variation at move ${this.number}: ${line.steps} of ${line.variation.length}` : `Move ${this.number} of ${moves.length}`;
        const spread = `, spread ${position.deviation.toFixed(0)}, Black wins ${Math.round(100 * position.win_rate)}% of trial games`;
        const lead = `${leadText(position.lead)}, give or take ${position.error.toFixed(0)}${position.is_unclear ? ", unclear" : ""}`;
        this.#standing.textContent = line ? "" : `${lead}${this.#shows.spread ? spread : ""}`;
        this.#weakCount.textContent = ` (${weakGroups(position).length})`;

        const comment = comments[this.number] && html("blockquote", {}, comments[this.number]);
        const hint = moves.some((turn) => turn.is_listed) ? "Step through the game, or go from mistake to mistake." : "Step through the game, or click the graph.";
        if (turn) this.#panel.draw(turn, comment);
        else fill(this.#panel.element, this.#sides(), ...this.#story(), ...[hint, ...game.remarks].map((text) => html("p", {}, text)), comment);
        if (reveals) this.#board.reveal();
    }

    #story() {
        return (this.#review.story?.sentences ?? []).map(({ text, move }) =>
            html("p", { class: "story" }, html("span", {}, text), move !== null && button({ title: `Go to move ${move}` }, () => this.show(move, true), "Show")),
        );
    }

    /** The buttons that say who the reader was, and the quiz for that player. */
    #sides() {
        const { side } = this;
        const choose = (/** @type {Color} */ color) => {
            this.side = side === color ? undefined : color;
            this.#hooks.onSide?.(this.side);
            this.#draw();
        };
        const option = (/** @type {Color} */ color) =>
            button({ id: `side-${color}`, "data-key": color, "aria-pressed": String(side === color) }, () => choose(color), `I was ${NAMES[color]}`);
        const hasQuiz = this.#review.moves.some((turn) => turn.is_listed && turn.quiz && turn.color === side);
        const quiz = button({ class: "primary", disabled: !hasQuiz }, () => side && this.#startQuiz(side), "Quiz me");
        return html("div", { class: "actions" }, option("B"), option("W"), quiz);
    }

    /** The next player's best moves. Those of a quiz have been measured for longer than the others. */
    #candidates() {
        const { positions, moves } = this.#review;
        return moves[this.number]?.quiz?.answers ?? positions[this.number].candidates ?? [];
    }

    #scene() {
        const [board, turn, { line }, quiz] = [this.#board, this.#turn, this.#player, this.#quiz];
        const { positions } = this.#review;
        if (line) return variationScene(board, positions[this.number - 1].stones, line);
        if (quiz?.attempt && this.#rightAnswer) {
            const { move, step } = quiz.attempt;
            const { stones, notice } = variationScene(board, positions[this.number - 1].stones, this.#rightAnswer);
            const ghost = !step && move !== "pass" && disc(board.place(move), 0.46, `ghost ${quiz.turn.color}`);
            return { stones, notice, marks: [ghost, ...marksAt(board, "better", [move])] };
        }
        const position = positions[this.number];
        const stones = board.stonesOf(position.stones);
        const notice = passNotice(turn && { color: turn.color, move: turn.played.move });
        if (quiz && this.#isAsking) {
            const tried = quiz.attempt && quiz.attempt.move !== "pass" && disc(board.place(quiz.attempt.move), 0.46, `ghost tried ${quiz.turn.color}`);
            return { stones, notice, marks: [...marksAt(board, "latest", [turn?.played.move], turn?.color), tried], placing: quiz.turn.color };
        }
        const marks = [
            ...(this.#shows.ownership ? ownershipMarks(board, position.ownership, stones) : []),
            ...(turn ? moveMarks(board, turn) : []),
            ...(this.#shows.candidates ? candidateMarks(board, this.#candidates()) : []),
            ...(this.#shows.weak ? weakMarks(board, position, turn?.played.move) : []),
        ];
        return { stones, notice, marks };
    }
}
