#!/usr/bin/env node
// Asks a GTP engine for its move in each problem of a suite, and counts those solved by theme.
// A problem that the engine refuses, or in which it resigns, is not solved. Each answer is added to
// ANSWERS as a line of id, verdict and move, from which a rerun resumes.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { Engine, Refusal, exitWith } from "./gtp.mjs";

/**
 * @typedef {object} Problem
 * @property {string} id
 * @property {string} theme
 * @property {number} size
 * @property {number} komi
 * @property {string} rules
 * @property {number} handicap
 * @property {string[]} black
 * @property {string[]} white
 * @property {[string, string][]} moves
 * @property {string} to_play
 * @property {string[]} [good]  The move must be one of these.
 * @property {string[]} [bad]  Or else it must be none of these.
 */

/**
 * @param {Engine} engine
 * @param {Problem} problem
 * @returns {Promise<string>}
 */
async function answer(engine, { size, komi, rules, handicap, black, white, moves, to_play }) {
    const stones =
        handicap > 1 && handicap === black.length && white.length === 0
            ? [`set_free_handicap ${black.join(" ")}`]
            : [...black.map((stone) => `play B ${stone}`), ...white.map((stone) => `play W ${stone}`)];
    await engine.ask(`boardsize ${size}`, "clear_board", `komi ${komi}`);
    if ((await engine.ask("known_command kgs-rules")) === "true") {
        await engine.ask(`kgs-rules ${rules === "japanese" ? rules : "chinese"}`);
    }
    return engine.ask(...stones, ...moves.map((move) => `play ${move.join(" ")}`), `genmove ${to_play}`);
}

/**
 * @param {Problem} problem
 * @param {string} move
 * @returns {boolean}
 */
function solves({ good, bad }, move) {
    const holds = (/** @type {string[]} */ moves) => moves.some((one) => one.toLowerCase() === move.toLowerCase());
    return good ? holds(good) : !holds([...(bad ?? []), "resign", "refused"]);
}

const linesOf = (/** @type {string} */ file) => readFileSync(file, "utf8").split("\n").filter((line) => line.trim());

const [suite, answers, command] = process.argv.slice(2);
if (!command) exitWith("moves.mjs SUITE.jsonl ANSWERS COMMAND");
/** @type {Problem[]} */
const problems = linesOf(suite).map((line) => JSON.parse(line));
const known = (existsSync(answers) ? linesOf(answers) : []).map((line) => line.split("\t"));
const moves = new Map(known.map(([id, , move]) => [id, move]));
let engine = new Engine(command);
await engine.ask("name");
for (const problem of problems.filter(({ id }) => !moves.has(id))) {
    const move = await answer(engine, problem).catch((cause) => {
        if (!(cause instanceof Refusal)) engine = new Engine(command);
        return "refused";
    });
    moves.set(problem.id, move);
    appendFileSync(answers, `${problem.id}\t${solves(problem, move) ? "solved" : "failed"}\t${move}\n`);
}
await engine.quit();

for (const theme of [...new Set(problems.map((problem) => problem.theme)), "all"]) {
    const some = problems.filter((problem) => [problem.theme, "all"].includes(theme));
    const solved = some.filter((problem) => solves(problem, moves.get(problem.id) ?? "refused"));
    console.log(`${theme.padEnd(15)} ${solved.length} of ${some.length}`);
}
for (const kind of ["resign", "refused"]) {
    console.log(`${kind.padEnd(15)} ${[...moves.values()].filter((move) => move.toLowerCase() === kind).length}`);
}
