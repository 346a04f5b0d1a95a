#!/usr/bin/env node
// A GTP engine that plays mirror Go, as an opponent for `mokumado match --opening-moves 0`. It
// answers each stone with the one opposite, takes the centre if it moves first, and leaves the
// rest to the engine COMMAND: any move that cannot be mirrored, and all after the first such move
// unless --stubborn is given.

import { createInterface } from "node:readline";
import { COLUMNS, Engine, Refusal, exitWith } from "./gtp.mjs";

const [command, manner] = process.argv.slice(2);
if (!command) exitWith("mirror.mjs COMMAND [--stubborn]");
const engine = new Engine(command);
let [side, last, isMirroring] = [19, "", true];

/** @returns {string} */
function opposite() {
    if (!last) return `${COLUMNS[side >> 1]}${(side >> 1) + 1}`;
    if (last === "PASS") return "pass";
    return `${COLUMNS[side - 1 - COLUMNS.indexOf(last[0])]}${side + 1 - Number(last.slice(1))}`;
}

/**
 * @param {string} line
 * @returns {Promise<string>}
 */
async function execute(line) {
    const [name, first, second] = line.split(" ");
    if (name === "boardsize") side = Number(first);
    if (name === "clear_board") [last, isMirroring] = ["", true];
    if (name === "play") last = second.toUpperCase();
    if (name === "genmove" && isMirroring) {
        try {
            await engine.ask(`play ${first} ${opposite()}`);
            return opposite();
        } catch {
            isMirroring = manner === "--stubborn";
        }
    }
    return engine.ask(line);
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
