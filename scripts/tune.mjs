#!/usr/bin/env node
// Tunes settings by SPSA. For each pair of games every setting goes up or down by lot, one engine
// gets those values and the other the opposite ones, and the numbers move toward the winner's. All
// settings share the same games, so each is measured as well as if it had the match to itself.
// Needs mokumado on the PATH. A rerun resumes from the matches in FOLDER.
//
//   KEY=NUMBER   is tuned, by trying it times and over --factor
//   KEY=ONE,TWO  are two values to compare, which do not move

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { exitWith } from "./gtp.mjs";

/** How far a pair won 2-0 moves a number, as a share of the step by which it was tried. */
const PACE = 0.03;

/**
 * @typedef {object} Knob
 * @property {string} key
 * @property {string[]} given  One number, or two values.
 * @property {number} steps  How far the number has moved, in powers of the factor.
 * @property {number} lead  The games won with it up, less those lost.
 */

const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
        engine: { type: "string", default: "mokumado --threads 1 --playouts 1000" },
        size: { type: "string", default: "9" },
        factor: { type: "string", default: "1.6" },
    },
});
const [folder, pairs, ...settings] = positionals;
if (!(Number(pairs) > 0) || settings.length === 0 || !settings.every((setting) => setting.includes("="))) {
    exitWith("tune.mjs FOLDER PAIRS KEY=VALUE... [--engine COMMAND] [--size N] [--factor F]");
}
/** @type {Knob[]} */
const knobs = settings.map((setting) => {
    const [key, text] = setting.split("=");
    return { key, given: text.split(","), steps: 0, lead: 0 };
});

/**
 * @param {Knob} knob
 * @param {number} direction  1 for up, -1 for down, 0 for where it stands.
 * @returns {string}
 */
function valueOf({ given, steps }, direction) {
    if (given.length > 1) return given[Number(direction > 0)];
    const value = Number(given[0]) * Number(values.factor) ** (steps + direction);
    // A setting that is given without a point may take whole numbers only.
    return String(given[0].includes(".") ? Number(value.toPrecision(3)) : Math.round(value));
}

/**
 * The games that the first engine wins, less those that it loses.
 * @param {number} pair
 * @param {string[]} engines
 * @returns {number}
 */
function play(pair, engines) {
    const out = join(folder, `pair-${pair}`);
    /** @returns {{terms?: {engines: string[]}, games: {winner: string | null}[]}} */
    const read = () => {
        const file = join(out, "match.json");
        return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { games: [] };
    };
    if (read().games.length < 2 || String(read().terms?.engines) !== String(engines)) {
        const terms = ["--size", values.size, "--games", "2", "--seed", String(pair), "--out", out];
        execFileSync("mokumado", ["match", ...engines, ...terms], { stdio: "pipe" });
    }
    return read().games.reduce((lead, { winner }) => lead + Number(winner === "A") - Number(winner === "B"), 0);
}

let squares = 0;
for (let pair = 1; pair <= Number(pairs); pair++) {
    const lots = knobs.map(({ key }) => (createHash("sha256").update(`${key} ${pair}`).digest()[0] % 2 ? 1 : -1));
    const engine = (/** @type {number} */ side) =>
        [values.engine, ...knobs.map((knob, at) => `--set ${knob.key}=${valueOf(knob, side * lots[at])}`)].join(" ");
    const lead = play(pair, [engine(1), engine(-1)]);
    squares += lead ** 2;
    knobs.forEach((knob, at) => {
        knob.lead += lots[at] * lead;
        knob.steps += (PACE * lots[at] * lead) / 2;
    });
}

const games = 2 * Number(pairs);
const elo = (/** @type {number} */ lead) => Math.round(400 * Math.log10((games + lead) / (games - lead)));
console.log(`${games} games. The Elo of up over down is good to ${elo(Math.min(1.96 * Math.sqrt(squares), games))} (95%).`);
for (const knob of knobs) {
    const outcome = knob.given.length > 1 ? `${knob.given[1]} over ${knob.given[0]}` : `${knob.given[0]} to ${valueOf(knob, 0)}`;
    console.log(`${knob.key.padEnd(22)} ${String(elo(knob.lead)).padStart(5)}   ${outcome}`);
}
