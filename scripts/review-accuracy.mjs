#!/usr/bin/env node
// Measures `mokumado review` against model-labelled games, whose XS properties give each move's
// loss. Needs mokumado on the PATH. A rerun resumes from the reviews in FOLDER.
//
// With --referee, the command of a KataGo GTP engine, a random sample of the labelled blunders and
// another of the flagged moves are also settled by its search.

import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { exitWith } from "./gtp.mjs";

const USAGE = "review-accuracy.mjs FOLDER LABELLED.sgf.gz GAMES [--referee COMMAND] [--sample N] [-- REVIEW FLAGS]";
/** A move that loses this much should be flagged. */
const LARGE = 10;
/** A flagged move should lose this much. */
const REAL = 3;

/**
 * @typedef {object} Move
 * @property {string} name
 * @property {number} loss  By the labels.
 * @property {boolean} isPlanted
 * @property {boolean} isFlagged
 * @property {string} color
 * @property {string[]} commands  GTP that plays the game up to this move, and then the move.
 */

/**
 * The moves of one game, which is reviewed unless that has been done.
 * @param {string} record
 * @param {string} json
 * @param {string[]} review  The arguments that select the game and the budget.
 * @returns {Move[]}
 */
function movesOf(record, json, review) {
    if (!existsSync(json)) {
        execFileSync("mokumado", ["review", "--json", json, ...review], { stdio: ["ignore", "ignore", "inherit"] });
    }
    /** @type {{game: {width: number, komi: number}, moves: {color: string, is_mistake: boolean, played: {move: string}}[]}} */
    const { game, moves } = JSON.parse(readFileSync(json, "utf8"));
    const nodes = record.split(";").slice(1);
    const leads = nodes.map((node) => Number(node.match(/XS\[(.*?)\]/)?.[1]));
    const plays = moves.map(({ color, played }) => `play ${color} ${played.move}`);
    return moves.map(({ color, is_mistake }, index) => ({
        name: `${review[2]}:${index + 1}`,
        // The labels have one decimal.
        loss: Math.round((color === "B" ? 10 : -10) * (leads[index] - leads[index + 1])) / 10,
        isPlanted: nodes[index + 1].includes("BM["),
        isFlagged: is_mistake,
        color,
        commands: [`boardsize ${game.width}`, "clear_board", `komi ${game.komi}`, ...plays.slice(0, index + 1)],
    }));
}

/**
 * The moves, with the losses that the referee's search finds.
 * @param {Move[]} moves
 * @param {string} referee
 * @returns {Move[]}
 */
function settled(moves, referee) {
    const search = (/** @type {string} */ color) => `kata-search_analyze ${color} 100000 rootInfo true`;
    const input = moves.flatMap(({ commands, color }) => [
        ...commands.slice(0, -1),
        search(color),
        ...commands.slice(-1),
        search(color === "B" ? "W" : "B"),
    ]);
    const output = execSync(referee, { input: `${input.join("\n")}\nquit\n`, maxBuffer: Infinity, stdio: "pipe" });
    const leads = [...String(output).matchAll(/rootInfo .*?scoreLead (\S+)/g)].map((match) => Number(match[1]));
    if (leads.length !== 2 * moves.length) throw new Error("the referee did not answer every search");
    // Each lead is that of the player to move.
    return moves.map((move, index) => ({ ...move, loss: leads[2 * index] + leads[2 * index + 1] }));
}

/**
 * The same random choice on every run.
 * @param {Move[]} moves
 * @param {number} count
 * @returns {Move[]}
 */
function sample(moves, count) {
    const lot = (/** @type {Move} */ move) => createHash("sha256").update(move.name).digest().readUInt32LE();
    return [...moves].sort((a, b) => lot(a) - lot(b)).slice(0, count);
}

/**
 * @param {string} title
 * @param {Move[]} moves
 * @param {(move: Move) => boolean} holds
 * @returns {void}
 */
function report(title, moves, holds) {
    const share = (/** @type {Move[]} */ some) => {
        const count = some.filter(holds).length;
        return `${count} of ${some.length}${some.length ? ` (${Math.round((100 * count) / some.length)}%)` : ""}`;
    };
    const [planted, rest] = [true, false].map((kind) => moves.filter((move) => move.isPlanted === kind));
    console.log(`${title}: ${share(moves)}; planted ${share(planted)}; the rest ${share(rest)}`);
}

const isLarge = (/** @type {Move} */ move) => move.loss >= LARGE;
const isReal = (/** @type {Move} */ move) => move.loss >= REAL;
const isFlagged = (/** @type {Move} */ move) => move.isFlagged;

const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { referee: { type: "string" }, sample: { type: "string", default: "40" } },
});
const [folder, file, games, ...flags] = positionals;
if (!(Number(games) > 0)) exitWith(USAGE);
mkdirSync(folder, { recursive: true });
const records = String(gunzipSync(readFileSync(file))).trim().split("\n").slice(0, Number(games));
const moves = records.flatMap((record, index) =>
    movesOf(record, join(folder, `game-${index + 1}.json`), [file, "--game", `${index + 1}`, ...flags]),
);

console.log(`${records.length} games, ${moves.length} moves`);
report(`Flagged, of the moves that lose ${LARGE} or more`, moves.filter(isLarge), isFlagged);
report(`Losing ${REAL} or more, of the flagged moves`, moves.filter(isFlagged), isReal);
const gains = moves.filter((move) => move.loss <= -LARGE).length;
console.log(`Moves that gain ${LARGE} or more by the labels, which no move can: ${gains}`);
if (values.referee) {
    const large = settled(sample(moves.filter(isLarge), Number(values.sample)), values.referee);
    report(`Upheld by the referee, of a sample that loses ${LARGE} or more`, large, isLarge);
    report("Flagged, of those upheld", large.filter(isLarge), isFlagged);
    const flagged = settled(sample(moves.filter(isFlagged), Number(values.sample)), values.referee);
    report(`Losing ${REAL} or more by the referee, of a sample of the flagged moves`, flagged, isReal);
}
