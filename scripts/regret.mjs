#!/usr/bin/env node
// Screens settings by the points that the engine's moves lose, as a KataGo network judges them.
//
// Each run answers a position with every varied setting drawn by lot, and runs are compared only
// with other runs on the same position. All settings share the same runs, so each is measured as
// well as if it had them to itself. Needs mokumado and katago on the PATH. A rerun adds to FOLDER.
//
//   GAMES        SGF collections, a game a line, plain or gzipped, with area rules and komi 7.5
//   KEY=A,B,...  are values to compare; the key `engine` compares commands
//   --batches    how many times --runs a position gets if its first answers differ much in value
//   --judge      a `katago analysis` command whose config has reportAnalysisWinratesAs = BLACK

import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { COLUMNS, Engine, exitWith } from "./gtp.mjs";

/** One misjudged fight must not outweigh a hundred positions. */
const MAX_LOSS = 10;
/** A position is left out if the judge finds either player more than this far ahead, in percent. */
const MAX_CHANCE = 92;
/** Positions whose answers differ by this many points hold most of the noise, so they get more runs. */
const WIDE_SPREAD = 2;

/** @typedef {{ key: string, size: number, moves: string[][] }} Position */
/** @typedef {{ position: string, settings: Record<string, string>, lead: number, seconds: number }} Run */

const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
        engine: { type: "string", default: "mokumado --threads 1 --playouts 1000" },
        judge: { type: "string" },
        visits: { type: "string", default: "24" },
        positions: { type: "string", default: "2000" },
        runs: { type: "string", default: "4" },
        batches: { type: "string", default: "4" },
        name: { type: "string", default: "runs" },
    },
});
const [folder, ...rest] = positionals;
const files = rest.filter((word) => !word.includes("="));
const varied = rest.filter((word) => word.includes("=")).map((word) => word.split(/=(.*)/s, 2));
const choices = new Map(varied.map(([key, list]) => [key, list.split(",")]));
if (!values.judge || files.length === 0 || choices.size === 0) {
    exitWith("regret.mjs FOLDER GAMES... KEY=A,B... --judge COMMAND [--engine COMMAND] [--visits N] [--positions N] [--runs N] [--batches N] [--name NAME]");
}

/** @param {string} text */
const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 12);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @param {number[]} numbers */
const mean = (numbers) => sum(numbers) / numbers.length;

/**
 * @param {string} file
 * @returns {Position[]} Those from the opening's end to the early endgame.
 */
function readPositions(file) {
    const text = (file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file)).toString();
    return text.split(/(?=\(;)/).flatMap((game) => {
        const size = Number(/SZ\[(\d+)/.exec(game)?.[1] ?? 19);
        /** @param {string} spot */
        const vertex = (spot) => (spot ? `${COLUMNS[spot.charCodeAt(0) - 97]}${size + 97 - spot.charCodeAt(1)}` : "pass");
        const moves = [...game.matchAll(/;([BW])\[(\w*)\]/g)].map(([, color, spot]) => [color, vertex(spot)]);
        const lines = moves.map((_, length) => moves.slice(0, length)).slice(size >> 1, 0.5 * size * size);
        return lines.map((line) => ({ key: hash(`${size} ${line}`), size, moves: line }));
    });
}

/**
 * @param {string} name
 * @returns {any[]} The values in a file of JSON lines in the folder.
 */
function load(name) {
    const lines = existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8").split("\n") : [];
    return lines.filter(Boolean).map((line) => JSON.parse(line));
}

mkdirSync(folder, { recursive: true });
const [JUDGED, RUNS] = [`judged-${values.visits}.jsonl`, `${values.name}.jsonl`];
/** @type {Map<string, { winrate: number, scoreLead: number }>} */
const judged = new Map(load(JUDGED));
/** @type {Run[]} */
const runs = load(RUNS);
/** @type {Map<string, Engine>} */
const programs = new Map();

/** @param {string} command */
function program(command) {
    const running = programs.get(command) ?? new Engine(command);
    programs.set(command, running);
    return running;
}

/**
 * @param {number} size
 * @param {string[][]} moves
 * @param {number} maxVisits
 */
async function evaluate(size, moves, maxVisits) {
    const id = hash(`${size} ${moves} ${maxVisits}`);
    const known = judged.get(id);
    if (known) return known;
    const judge = program(String(values.judge));
    judge.send(JSON.stringify({ id, moves, rules: "chinese", komi: 7.5, boardXSize: size, boardYSize: size, maxVisits }));
    const { winrate, scoreLead } = JSON.parse(await judge.line()).rootInfo;
    appendFileSync(join(folder, JUDGED), `${JSON.stringify([id, { winrate, scoreLead }])}\n`);
    judged.set(id, { winrate, scoreLead });
    return { winrate, scoreLead };
}

/**
 * Answers the position `count` times. Each setting goes through its values in a shuffled order, so
 * that a position sees them equally often.
 * @param {Position} position
 * @param {number} count
 * @param {number} batch
 * @returns {Promise<Run[]>}
 */
async function answer({ key, size, moves }, count, batch) {
    const color = moves.at(-1)?.[0] === "B" ? "W" : "B";
    /** @type {{ settings: Record<string, string>, move: string, seconds: number }[]} */
    const answers = [];
    for (let run = 0; run < count; run++) {
        const drawn = [...choices].map(([name, list]) => {
            const lot = (/** @type {number} */ index) => hash(`${values.name} ${key} ${batch} ${name} ${index}`);
            const order = [...Array(Math.max(count, list.length)).keys()].sort((a, b) => lot(a).localeCompare(lot(b)));
            return [name, list[(order[run] + parseInt(lot(-1), 16)) % list.length]];
        });
        const settings = Object.fromEntries(drawn);
        const engine = program(settings.engine ?? values.engine);
        const changes = [...drawn.filter(([name]) => name !== "engine"), ["resign", "false"], ["variety", "0"], ["seed", String(batch * count + run)]];
        await engine.ask(...changes.map((change) => `mokumado-set ${change.join(" ")}`), `boardsize ${size}`, "clear_board", "komi 7.5");
        const before = await engine.ask(...moves.map((move) => `play ${move.join(" ")}`), "cputime");
        const move = await engine.ask(`genmove ${color}`);
        answers.push({ settings, move, seconds: Number(await engine.ask("cputime")) - Number(before) });
    }
    // Runs that all agree differ by nothing, whatever the judge would say.
    const agree = batch === 0 && answers.every(({ move }) => move === answers[0].move);
    const done = [];
    for (const { settings, move, seconds } of answers) {
        const lead = agree ? 0 : (await evaluate(size, [...moves, [color, move]], Number(values.visits))).scoreLead;
        done.push({ position: key, settings, lead: color === "B" ? lead : -lead, seconds });
    }
    return done;
}

/** Prints what each value loses against the key's first, over the positions that saw both. */
function report() {
    /** @type {Map<string, Run[]>} */
    const byPosition = new Map();
    for (const run of runs) byPosition.set(run.position, [...(byPosition.get(run.position) ?? []), run]);
    console.log(`${runs.length} runs on ${byPosition.size} positions. Points lost a move against the first value, with one standard error; CPU time over its.`);
    for (const [key, [first, ...others]] of choices) {
        for (const value of others) {
            const pairs = [...byPosition.values()].flatMap((group) => {
                const best = Math.max(...group.map((run) => run.lead));
                const sides = [value, first].map((wanted) => group.filter((run) => run.settings[key] === wanted));
                const [loss, base] = sides.map((side) => mean(side.map((run) => Math.min(MAX_LOSS, best - run.lead))));
                const seconds = sides.map((side) => mean(side.map((run) => run.seconds)));
                return Number.isNaN(loss - base) ? [] : [{ difference: loss - base, seconds }];
            });
            const difference = mean(pairs.map((pair) => pair.difference));
            const error = Math.sqrt(mean(pairs.map((pair) => (pair.difference - difference) ** 2)) / (pairs.length - 1));
            const time = sum(pairs.map((pair) => pair.seconds[0])) / sum(pairs.map((pair) => pair.seconds[1]));
            console.log(`${difference.toFixed(3).padStart(6)} ±${error.toFixed(3)}  ${time.toFixed(2)}  ${key}: ${value} against ${first}`);
        }
    }
}

// The order is fixed, so a smaller sample is the start of a larger one.
const positions = [...new Map(files.flatMap(readPositions).map((position) => [position.key, position])).values()];
positions.sort((a, b) => a.key.localeCompare(b.key));
const answered = new Set(runs.map((run) => run.position));
for (const position of positions) {
    if (answered.size >= Number(values.positions)) break;
    if (answered.has(position.key)) continue;
    const { winrate } = await evaluate(position.size, position.moves, 1);
    if (100 * Math.max(winrate, 1 - winrate) > MAX_CHANCE) continue;
    const done = await answer(position, Number(values.runs), 0);
    const leads = done.map((run) => run.lead);
    const batches = Math.max(...leads) - Math.min(...leads) >= WIDE_SPREAD ? Number(values.batches) : 1;
    for (let batch = 1; batch < batches; batch++) done.push(...(await answer(position, Number(values.runs), batch)));
    appendFileSync(join(folder, RUNS), done.map((run) => `${JSON.stringify(run)}\n`).join(""));
    runs.push(...done);
    answered.add(position.key);
}
report();
for (const running of programs.values()) running.child.stdin.end();
