// The quiz: the position before each of one side's mistakes, and a verdict on the reader's move.

import { NAMES, button, fill, html } from "./elements.js";

/** @import { Answer, MoveReview, Step, Vertex } from "./review.js" */
/** @typedef {{is_right?: boolean, text: string, step?: Step}} Ruling  `is_right` is absent if the answer is too close to call. */
/** @typedef {(turn: MoveReview, vertex: Vertex) => Promise<Ruling>} Judge  For an answer that the review did not measure. */

/** An answer may lose this many points, or this share of what the move of the game lost. */
const [TOLERANCE, TOLERATED_SHARE] = [2, 0.3];

/** @type {Judge} */
const unmeasured = async (_, vertex) => ({ is_right: false, text: `${nameOf(vertex)} is not one of the reviewer's choices.` });

const nameOf = (/** @type {Vertex} */ move) => (move === "pass" ? "A pass" : move);

/** @type {(turn: MoveReview, answer: Answer) => Ruling} */
function ruling({ other }, { move, loss, is_right, is_wrong = !is_right }) {
    if (is_right) return { is_right, text: `Right! ${nameOf(move)} is about as good as the reviewer's ${other?.move}.` };
    if (is_wrong) return { is_right, text: `${nameOf(move)} is about ${loss.toFixed(0)} points worse than the best move.` };
    return { text: `${nameOf(move)} may be as good as the reviewer's move, but that is too close to call. Try another, or see the answer.` };
}

/**
 * The ruling on an answer to the problem of `turn`, from a review of that answer by itself. It can
 * be right only if it was compared with the problem's own best move, since a search that prefers
 * another has not seen the point.
 * @type {(turn: MoveReview, tried: MoveReview) => Ruling}
 */
export function rulingOn(turn, { played, other, loss, error, verdict, is_futile }) {
    if (is_futile) return { is_right: false, text: `${played.move} does nothing.` };
    const tolerance = Math.max(TOLERANCE, TOLERATED_SHARE * turn.loss);
    const is_right = verdict !== "unclear" && other?.move === turn.other?.move && loss <= tolerance && loss + error <= turn.loss / 2;
    return { ...ruling(turn, { move: played.move, loss, is_right, is_wrong: loss - error > tolerance }), step: played.variation[0] };
}

export class Quiz {
    element = html("section", { class: "card", id: "quiz" });
    /** Whether the answer has been found or given away. */
    isSettled = false;
    /**
     * The reader's latest answer to this problem. `is_right` is absent unless it has been found right or wrong,
     * and `step` if the review does not know what the move captures.
     * @type {{move: Vertex, text: string, is_right?: boolean, step?: Step} | undefined}
     */
    attempt;
    #index = 0;
    #tries = 0;
    #rightAtOnce = 0;
    #problems;
    #hooks;

    /**
     * @param {MoveReview[]} problems
     * @param {{onChange: () => void, onEnd: () => void, judge?: Judge}} hooks
     */
    constructor(problems, hooks) {
        this.#problems = problems;
        this.#hooks = hooks;
    }

    get turn() {
        return this.#problems[this.#index];
    }

    /** @param {Vertex} move */
    async answer(move) {
        const { turn } = this;
        /** @type {NonNullable<Quiz["attempt"]>} */
        const attempt = (this.attempt = { move, text: `Thinking about ${move}…` });
        this.#tries += 1;
        this.#hooks.onChange();
        Object.assign(attempt, this.#measured(move) ?? (await (this.#hooks.judge ?? unmeasured)(turn, move)));
        // The reader may have gone on in the meantime.
        if (this.attempt !== attempt) return;
        this.isSettled = Boolean(attempt.is_right);
        this.#rightAtOnce += Number(this.isSettled && this.#tries === 1);
        this.#hooks.onChange();
    }

    draw() {
        const { turn, attempt, isSettled } = this;
        const count = this.#problems.length;
        const isLast = this.#index + 1 === count;
        const cost = `${turn.is_mistake ? "lost" : "may have lost"} about ${turn.loss.toFixed(0)} points`;
        const prompt = isSettled ? `The reviewer's move is ${turn.other?.move}.` : `The move in the game ${cost}. Find a better one on the board.`;
        const tone = attempt?.is_right === undefined ? "" : attempt.is_right ? "right" : "wrong";
        fill(
            this.element,
            html("h2", {}, `${NAMES[turn.color]} to play`, html("span", {}, `problem ${this.#index + 1} of ${count}, at move ${turn.number}`)),
            html(
                "div",
                { class: "actions" },
                !isSettled && button({ id: "quiz-reveal", "data-key": "on" }, () => this.#change(0, true), "Show the answer"),
                !isSettled && button({ "data-key": "pass" }, () => this.answer("pass"), "Pass"),
                isSettled && !isLast && button({ id: "quiz-next", class: "primary", "data-key": "on" }, () => this.#change(1, false), "Next problem"),
                button({ id: "quiz-end", "data-key": isSettled && isLast ? "on" : "end" }, this.#hooks.onEnd, "Back to the review"),
            ),
            html("p", { class: `verdict ${tone}`, role: "status" }, attempt ? `${attempt.text}${tone === "wrong" ? " Try again." : ""}` : prompt),
            isSettled && isLast && html("p", { id: "tally" }, `That was the last. You found ${this.#rightAtOnce} of ${count} at the first try.`),
        );
    }

    /** @type {(ahead: number, isSettled: boolean) => void} */
    #change = (ahead, isSettled) => {
        this.#index += ahead;
        [this.isSettled, this.attempt, this.#tries] = [isSettled, undefined, 0];
        this.#hooks.onChange();
    };

    /** @param {Vertex} move */
    #measured(move) {
        const { quiz, played, other } = this.turn;
        const answer = quiz?.answers.find((answer) => answer.move === move);
        if (!answer) return undefined;
        const [name, is_right] = [nameOf(move), answer.is_right];
        if (move === played.move) return { is_right, text: `${name} is the move from the game.` };
        if (move === other?.move) return { is_right, text: `Right! ${name} is the reviewer's move too.`, step: other.variation[0] };
        return { ...ruling(this.turn, answer), step: answer.variation?.[0] };
    }
}
