// The reader's own try at a life-and-death problem, with the engine answering each move.

import { NAMES, opponent } from "../ui/elements.js";

/** @import { Color, Engine, Game, Outcome, Problem, Solution, Vertex } from "../dist/package/types.js" */
/** @typedef {{moves: Vertex[], text: string, tone: "" | "right" | "wrong", isOver: boolean}} Attempt */

/** From the worst for the group's owner to the best. */
const OUTCOMES = ["dies", "ko", "seki", "lives"];
const SECONDS_TO_ANSWER = 2;

/** @type {(owner: Color, result: Outcome) => string} */
const outcomeText = (owner, result) => (result === "ko" ? "it is a ko" : `${NAMES[owner]} ${result === "seki" ? "lives in seki" : result}`);

/** @type {(problem: Problem, moves: Vertex[]) => Game} */
export const gameOf = ({ size, black, white, first }, moves) => ({ size, black, white, first, moves });

/** @type {(solution: Solution) => Attempt} */
export function begin({ to_play, result, group, moves }) {
    const goal = { dies: "kill", ko: "get a ko", seki: "make seki", lives: "live" }[result];
    if (moves.length > 0) return { moves: [], text: `${NAMES[to_play]} to play and ${goal}.`, tone: "", isOver: false };
    return { moves: [], text: `No move of ${NAMES[to_play]}'s makes a difference: ${outcomeText(group.color, result)}.`, tone: "", isOver: true };
}

/**
 * The attempt after the last of `moves`, which is the reader's, and the opponent's best answer.
 * @param {Engine} engine
 * @param {{problem: Problem, solution: Solution, moves: Vertex[], standing: Vertex[]}} state  `standing` is what is left of the group.
 * @param {AbortSignal} signal
 * @returns {Promise<Attempt>}
 */
export async function answer(engine, { problem, solution, moves, standing }, signal) {
    const { to_play, group } = solution;
    const isOwner = to_play === group.color;
    if (standing.length === 0) return { moves, text: "Solved: the group is captured.", tone: "right", isOver: true };
    const reply = await engine.solve({ ...gameOf(problem, moves), target: standing, region: problem.region }, { seconds: SECONDS_TO_ANSWER, signal });
    const gain = OUTCOMES.indexOf(reply.result) - OUTCOMES.indexOf(solution.result);
    // A first move that is known to be right stays so, whatever a shorter search makes of it.
    const isRight = (isOwner ? gain >= 0 : gain <= 0) || (moves.length === 1 && solution.moves.includes(moves[0]));
    const [other, hedge] = [NAMES[opponent(to_play)], reply.proven ? "" : ", it seems"];
    const after = reply.move === "pass" ? moves : [...moves, reply.move];
    if (!isRight) {
        const refutation = reply.move === "pass" ? "" : `after ${other}'s ${reply.move} `;
        return { moves: after, text: `No: ${refutation}${outcomeText(group.color, reply.result)}${hedge}.`, tone: "wrong", isOver: true };
    }
    const isOver = reply.move === "pass";
    const next = isOver ? "" : ` Play on if you like: ${other} tries ${reply.move}.`;
    return { moves: after, text: `Right: ${outcomeText(group.color, solution.result)}${hedge}.${next}`, tone: "right", isOver };
}
