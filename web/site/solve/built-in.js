// The graded problems that the site comes with. scripts/site_problems.py makes their files.

import { referee } from "../shell/engines.js";
import { newSet } from "../storage/database.js";
import easy from "./problems/easy.sgf";
import hard from "./problems/hard.sgf";
import intermediate from "./problems/intermediate.sgf";

/** @import { ProblemSet } from "../storage/types.js" */

/**
 * A reader's ticks are stored with the problems that they belong to. So when the files are made
 * again, this is raised, and the earlier sets stay with those who have begun them.
 */
const EDITION = 1;
const GRADES = Object.entries({ Easy: easy, Intermediate: intermediate, Hard: hard });

/** @type {Promise<ProblemSet[]> | undefined} */
let read;

/** @type {(name: string, sgf: string) => Promise<ProblemSet>} */
const setOf = async (name, sgf) => newSet(name, /** @type {ProblemSet["problems"]} */ (await referee.problems(sgf)), `${name.toLowerCase()}_${EDITION}`);

export function gradedSets() {
    read ??= Promise.all(GRADES.map(([name, sgf]) => setOf(name, sgf)));
    // The engine may have failed to load, and then the next call tries again.
    read.catch(() => (read = undefined));
    return read;
}

/**
 * Whether each of a set's problems has a proof that only one first move works.
 * @param {ProblemSet} set
 */
export const isGraded = ({ id }) => GRADES.some(([name]) => id.startsWith(`${name.toLowerCase()}_`));
