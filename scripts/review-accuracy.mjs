#!/usr/bin/env node
// Measures `mokumado review`, with KataGo's search as the referee. Needs mokumado on the PATH.
// The reviews and the referee's answers are kept in FOLDER, so a rerun resumes. After a change to
// the reviewer, delete the reviews and keep referee.json.
//
//   review-accuracy.mjs run/ valid-19.sgf.gz:12 amateurs/*.sgf --referee "katago gtp ..." -- --playouts 2100
//
// FILE:N stands for the first N games of a collection that has one game on each line, and a move
// marked BM there is a planted blunder. The referee glances at every position with --glance visits,
// two at least. It then settles with --visits each flagged move, and each that lost half of a large
// loss at a glance. With --seeds N, each game is reviewed N times, and the errors are checked.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { COLUMNS, Engine, exitWith } from "./gtp.mjs";

const USAGE =
    "review-accuracy.mjs FOLDER FILE[:GAMES]... [--referee COMMAND] [--glance N] [--visits N] [--seeds N] [-- REVIEW FLAGS]";
/** A move that loses this much should be flagged. */
const LARGE = 10;
/** A flagged move should lose this much. */
const REAL = 3;

/**
 * @typedef {{color: string, loss: number, error: number, verdict: string, is_mistake: boolean, played: {move: string}}} Turn
 * @typedef {{game: {width: number, height: number, komi: number, rules: string}, positions: {stones: string[]}[], moves: Turn[]}} Review
 * @typedef {{file: string, number: number, planted: boolean[]}} Game
 * @typedef {{turn: Turn, loss: number, isPlanted: boolean}} Judged  The loss is the referee's.
 */

const split = process.argv.includes("--") ? process.argv.indexOf("--") : process.argv.length;
const flags = process.argv.slice(split + 1);
const { values, positionals } = parseArgs({
    args: process.argv.slice(2, split),
    allowPositionals: true,
    options: {
        referee: { type: "string" },
        glance: { type: "string", default: "4" },
        visits: { type: "string", default: "50" },
        seeds: { type: "string", default: "1" },
    },
});
const [folder, ...sources] = positionals;
if (sources.length === 0) exitWith(USAGE);
mkdirSync(folder, { recursive: true });
const cacheFile = join(folder, "referee.json");
/** @type {Record<string, number>} */
const cache = existsSync(cacheFile) ? JSON.parse(readFileSync(cacheFile, "utf8")) : {};

/**
 * @param {string} source
 * @returns {Game[]}
 */
function gamesOf(source) {
    const [, file, count] = source.match(/^(.*):(\d+)$/) ?? [];
    if (!file) return [{ file: source, number: 1, planted: [] }];
    const bytes = readFileSync(file);
    const lines = String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes).trim().split("\n");
    const planted = (/** @type {string} */ line) => line.split(";").slice(2).map((node) => node.includes("BM["));
    return lines.slice(0, Number(count)).map((line, index) => ({ file, number: index + 1, planted: planted(line) }));
}

/**
 * The game is reviewed unless that has been done.
 * @param {Game} game
 * @param {number} seed
 * @returns {Review}
 */
function reviewOf({ file, number }, seed) {
    const json = join(folder, `${basename(file)}-${number}-seed-${seed}.json`);
    if (!existsSync(json)) {
        const review = ["review", file, "--game", `${number}`, "--seed", `${seed}`, "--json", json, ...flags];
        execFileSync("mokumado", review, { stdio: ["ignore", "ignore", "inherit"] });
    }
    return JSON.parse(readFileSync(json, "utf8"));
}

/**
 * Black's lead after so many moves, by the referee.
 * @param {Engine} referee
 * @param {Review} review
 * @param {number} count
 * @param {string} visits
 * @returns {Promise<number>}
 */
async function leadAfter(referee, { game, positions, moves }, count, visits) {
    const setup = positions[0].stones.flatMap((row, y) =>
        [...row].flatMap((mark, x) => (mark === "." ? [] : [mark === "X" ? "B" : "W", COLUMNS[x] + (game.height - y)])),
    );
    const color = moves[count]?.color ?? (moves[count - 1].color === "B" ? "W" : "B");
    const commands = [
        `rectangular_boardsize ${game.width} ${game.height}`,
        `kata-set-rules ${game.rules.toLowerCase().replace(" ", "-")}`,
        `komi ${game.komi}`,
        `kata-set-param maxVisits ${visits}`,
        `set_position ${setup.join(" ")}`,
        ...moves.slice(0, count).map((turn) => `play ${turn.color} ${turn.played.move}`),
        `kata-search_analyze ${color} 100000 rootInfo true`,
    ];
    const key = createHash("sha256").update(commands.join("\n")).digest("base64");
    if (!(key in cache)) {
        const lead = (await referee.ask(...commands)).match(/rootInfo .*?scoreLead (\S+)/)?.[1];
        if (!lead) throw new Error("the referee's answer has no lead");
        cache[key] = color === "B" ? Number(lead) : -Number(lead);
    }
    return cache[key];
}

/**
 * @param {Engine} referee
 * @param {Game} game
 * @returns {Promise<Judged[]>}
 */
async function judge(referee, game) {
    const review = reviewOf(game, 1);
    const judged = [];
    for (const [index, turn] of review.moves.entries()) {
        const lossAt = async (/** @type {string} */ visits) => {
            const before = await leadAfter(referee, review, index, visits);
            return (turn.color === "B" ? 1 : -1) * (before - (await leadAfter(referee, review, index + 1, visits)));
        };
        const glance = await lossAt(values.glance);
        const loss = turn.is_mistake || glance >= LARGE / 2 ? await lossAt(values.visits) : glance;
        judged.push({ turn, loss, isPlanted: game.planted[index] ?? false });
    }
    writeFileSync(cacheFile, JSON.stringify(cache));
    return judged;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} holds
 * @returns {string}
 */
function share(items, holds) {
    const count = items.filter(holds).length;
    return `${count} of ${items.length}${items.length ? ` (${Math.round((100 * count) / items.length)}%)` : ""}`;
}

/**
 * @param {string} title
 * @param {Judged[]} moves
 * @param {(move: Judged) => boolean} holds
 * @returns {void}
 */
function report(title, moves, holds) {
    const [planted, rest] = [true, false].map((kind) => moves.filter((move) => move.isPlanted === kind));
    console.log(`${title}: ${share(moves, holds)}; planted ${share(planted, holds)}; the rest ${share(rest, holds)}`);
}

/**
 * @param {Game[]} games
 * @param {string} command
 * @returns {Promise<void>}
 */
async function checkVerdicts(games, command) {
    const referee = new Engine(command);
    /** @type {Judged[]} */
    const moves = [];
    for (const game of games) moves.push(...(await judge(referee, game)));
    await referee.quit();
    const [flagged, large] = [moves.filter((it) => it.turn.is_mistake), moves.filter((it) => it.loss >= LARGE)];
    console.log(`${games.length} games, ${moves.length} moves`);
    report(`Losing ${REAL} or more, of the flagged moves`, flagged, (it) => it.loss >= REAL);
    report(`Flagged, of the moves that lose ${LARGE} or more`, large, (it) => it.turn.is_mistake);
    report("Called uncertain or unclear, of those", large, (it) => ["uncertain", "unclear"].includes(it.turn.verdict));
}

/**
 * @param {Game[]} games
 * @param {number} seeds
 * @returns {void}
 */
function checkErrors(games, seeds) {
    const losses = games.flatMap((game) => {
        const reviews = Array.from({ length: seeds }, (_, index) => reviewOf(game, index + 1).moves);
        const mean = (/** @type {number} */ index) => reviews.reduce((sum, it) => sum + it[index].loss, 0) / seeds;
        return reviews.flatMap((moves) => moves.map((turn, index) => ({ ...turn, mean: mean(index) })));
    });
    const isCovered = (/** @type {Turn & {mean: number}} */ it) => Math.abs(it.loss - it.mean) <= 2 * it.error;
    const ofMistakes = share(losses.filter((it) => it.is_mistake), isCovered);
    console.log(`Within two errors of the mean of ${seeds} seeds: ${share(losses, isCovered)}; mistakes ${ofMistakes}`);
}

const games = sources.flatMap(gamesOf);
if (values.referee) await checkVerdicts(games, values.referee);
if (Number(values.seeds) > 1) checkErrors(games, Number(values.seeds));
