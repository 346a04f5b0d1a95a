// The verdict on the reader's move in a problem, and the answer to it. They come from the problem's
// file if that has answers, and otherwise from the engine.

import { placeOf } from "../../ui/board.js";
import { NAMES, opponent } from "../../ui/elements.js";
import { referee, thinker } from "../shell/engines.js";

/** @import { AnswerMove, Color, Game, Position, Solution, Vertex } from "../../dist/package/types.js" */
/** @import { Exchange, Setup } from "../storage/types.js" */
/** @typedef {Exchange["moves"]} Moves */

/**
 * @typedef {object} Judge
 * @property {() => Promise<{text: string, group: Vertex[]}>} task  The question, and the stones that it is about.
 * @property {(moves: Moves) => Promise<Vertex | undefined>} hint  A right move after these.
 * @property {(moves: Moves) => Promise<Omit<Exchange, "moves"> & {reply?: Vertex}>} judge  The last move is the reader's.
 */

/** From the worst for the group's owner to the best. */
const OUTCOMES = ["dies", "ko", "seki", "lives"];
const [SECONDS_TO_SOLVE, SECONDS_TO_ANSWER] = [6, 2];

/** @type {(problem: Setup, moves: Moves) => Game} */
export const gameOf = ({ size, black, white, first }, moves) => ({ size, black, white, first, moves });

/** @param {Setup} problem */
export const targetOf = ({ target, author }) => (target.length > 0 ? target : (author?.group ?? []));

/** @type {(...texts: (string | false | undefined)[]) => string} */
const joined = (...texts) => texts.filter(Boolean).join(" ");

/** @implements {Judge} */
export class FileJudge {
    #problem;
    #answers;

    /**
     * @param {Setup} problem
     * @param {AnswerMove[]} answers
     */
    constructor(problem, answers) {
        this.#problem = problem;
        this.#answers = answers;
    }

    async task() {
        // A file's first sentence is often the task, such as "Black to kill."
        const { author, first } = this.#problem;
        return { text: author?.question.match(/^(Black|White) to [^.\n]{1,40}\./)?.[0] ?? `${NAMES[first]} to play.`, group: /** @type {Vertex[]} */ ([]) };
    }

    /** @param {Moves} moves */
    async hint(moves) {
        return this.#after(moves).find((it) => it.is_right)?.move;
    }

    /** @type {Judge["judge"]} */
    judge = async (moves) => {
        const [{ move, color }, other] = [moves[moves.length - 1], NAMES[opponent(this.#problem.first)]];
        const options = this.#after(moves.slice(0, -1)).filter((it) => it.move === move && it.color === color);
        const own = options.find((it) => it.is_right) ?? options[0];
        if (!own) return { verdict: "unknown", text: `${move} is not among this problem's answers.` };
        if (own.is_right && own.solves) return { verdict: "solved", text: own.comment };
        const reply = this.#after(moves).find((it) => it.color !== color && it.is_right === own.is_right);
        const words = joined(own.comment, reply && `${other} ${reply.move === "pass" ? "passes" : `answers at ${reply.move}`}.`, reply?.comment);
        const goesOn = reply && this.#after([...moves, reply]).some((it) => it.is_right);
        if (own.is_right) return { verdict: goesOn ? "right" : "solved", text: words, reply: reply?.move };
        return { verdict: own.is_right === null ? "unknown" : "wrong", text: joined(own.is_right === null && "The file has this move, but does not say whether it is right.", words), reply: reply?.move };
    };

    /** @param {Moves} moves */
    has(moves) {
        const last = moves[moves.length - 1];
        return this.#after(moves.slice(0, -1)).some(({ move, color }) => move === last.move && color === last.color);
    }

    /**
     * The file's moves after these. Two of its variations may begin alike.
     * @param {Moves} moves
     */
    #after(moves) {
        let options = this.#answers.filter((it) => it.parent === null);
        for (const { color, move } of moves) {
            const parents = new Set(options.filter((it) => it.move === move && it.color === color));
            options = this.#answers.filter((it) => it.parent !== null && parents.has(this.#answers[it.parent]));
        }
        return options;
    }
}

/** @param {Solution} solution */
function outcomeText({ result, proven, group }) {
    const fate = result === "ko" ? "it is a ko" : `${NAMES[group.color]} ${result === "seki" ? "lives in seki" : result}`;
    return `${fate}${proven ? "" : ", by the engine's estimate"}`;
}

/** @implements {Judge} */
export class EngineJudge {
    #problem;
    #signal;
    /** @type {Promise<Solution> | undefined} */
    #solution;

    /**
     * @param {Setup} problem
     * @param {AbortSignal} signal  It ends the searches when the reader leaves the problem.
     */
    constructor(problem, signal) {
        this.#problem = problem;
        this.#signal = signal;
    }

    solution() {
        return (this.#solution ??= thinker.solve({ ...this.#problem, target: targetOf(this.#problem) }, { seconds: SECONDS_TO_SOLVE, signal: this.#signal }));
    }

    async task() {
        const { task, group } = await this.solution();
        return { text: task, group: group.stones };
    }

    /** @param {Moves} moves */
    async hint(moves) {
        return (moves.length === 0 ? await this.solution() : await this.#solveAfter(moves))?.moves[0];
    }

    /** @type {Judge["judge"]} */
    judge = async (moves) => {
        const [goal, found] = [await this.solution(), await this.#solveAfter(moves)];
        const [solver, other] = [goal.to_play, opponent(goal.to_play)];
        const isOwner = solver === goal.group.color;
        if (!found) return { verdict: isOwner ? "wrong" : "solved", text: "The group is captured." };
        const gain = OUTCOMES.indexOf(found.result) - OUTCOMES.indexOf(goal.result);
        // A first move that is known to be right stays so, whatever a shorter search makes of it.
        const isKnown = moves.length === 1 && goal.moves.includes(moves[0].move);
        const reply = found.move === "pass" ? undefined : found.move;
        if (!isKnown && (isOwner ? gain < 0 : gain > 0)) {
            return { verdict: found.proven && goal.proven ? "wrong" : "unknown", text: `${reply ? `After ${NAMES[other]}'s ${reply}` : "Now"} ${outcomeText(found)}.`, reply };
        }
        const outcome = `Now ${outcomeText(found.result === goal.result || !isKnown ? found : goal)}.`;
        // The line ends when the best that the other side can do needs no answer.
        const next = reply && (await this.#solveAfter([...moves, { color: other, move: reply }]));
        if (!next || next.moves.length === 0) return { verdict: "solved", text: outcome };
        return { verdict: "right", text: `${NAMES[other]} tries ${reply}.`, reply };
    };

    /**
     * There is no solution once the group has been captured.
     * @param {Moves} moves
     */
    async #solveAfter(moves) {
        const [{ group }, game] = [await this.solution(), gameOf(this.#problem, moves)];
        const position = await referee.position(game);
        const target = group.stones.filter((stone) => colorAt(position, stone) === group.color);
        return target.length > 0 ? thinker.solve({ ...game, target, region: this.#problem.region }, { seconds: SECONDS_TO_ANSWER, signal: this.#signal }) : undefined;
    }
}

/**
 * For a problem with a proof. Its file has the main line, and the engine answers any other move.
 * @implements {Judge}
 */
export class GradedJudge {
    #file;
    #engine;

    /**
     * @param {FileJudge} file
     * @param {EngineJudge} engine
     */
    constructor(file, engine) {
        this.#file = file;
        this.#engine = engine;
    }

    task() {
        return this.#file.task();
    }

    /** @param {Moves} moves */
    async hint(moves) {
        return (await this.#file.hint(moves)) ?? this.#engine.hint(moves);
    }

    /** @type {Judge["judge"]} */
    judge = async (moves) => {
        if (this.#file.has(moves)) return this.#file.judge(moves);
        const ruling = await this.#engine.judge(moves);
        if (moves.length > 1 || ruling.verdict === "wrong") return ruling;
        // The proof has refuted every other first move, whatever a short search makes of this one.
        return ruling.verdict === "unknown" ? { ...ruling, verdict: "wrong" } : { verdict: "wrong", text: "" };
    };
}

/** @type {(position: Position, vertex: Vertex) => Color | undefined} */
function colorAt({ stones, height }, vertex) {
    const { x, y } = placeOf(vertex, height);
    return /** @type {Record<string, Color>} */ ({ X: "B", O: "W" })[stones[y][x]];
}
