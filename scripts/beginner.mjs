#!/usr/bin/env node
// A GTP engine that stands in for a beginner, as an opponent for `mokumado match`. It plays as the
// engine COMMAND does, but a SHARE of its stones (0.45 unless given) go on a random legal point
// within two lines of the last move.

import { createInterface } from "node:readline";
import { COLUMNS, Engine, Refusal, exitWith } from "./gtp.mjs";

const REACH = 2;

const [command, share = "0.45"] = process.argv.slice(2);
if (!command) exitWith("beginner.mjs COMMAND [SHARE]");
const engine = new Engine(command);
let last = "PASS";

/**
 * @param {string} vertex
 * @returns {boolean}
 */
function isNearLast(vertex) {
    const across = COLUMNS.indexOf(vertex[0]) - COLUMNS.indexOf(last[0]);
    const up = Number(vertex.slice(1)) - Number(last.slice(1));
    return last !== "PASS" && Math.max(Math.abs(across), Math.abs(up)) <= REACH;
}

/**
 * @param {string} line
 * @returns {Promise<string>}
 */
async function execute(line) {
    const [name, color, vertex] = line.split(" ");
    if (name === "clear_board") last = "PASS";
    if (name === "play") last = vertex.toUpperCase();
    if (name !== "genmove") return engine.ask(line);

    let move = await engine.ask(`reg_genmove ${color}`);
    if (/^resign$/i.test(move)) return move;
    if (!/^pass$/i.test(move) && Math.random() < Number(share)) {
        const nearby = (await engine.ask(`all_legal ${color}`)).split(/\s+/).filter(isNearLast);
        move = nearby[Math.floor(Math.random() * nearby.length)] ?? move;
    }
    await engine.ask(`play ${color} ${move}`);
    return move;
}

for await (const line of createInterface({ input: process.stdin })) {
    try {
        console.log(`= ${await execute(line.trim())}\n`);
    } catch (cause) {
        if (!(cause instanceof Refusal)) throw cause;
        console.log(`? ${cause.message}\n`);
    }
    if (line.trim() === "quit") process.exit(0);
}
await engine.quit();
