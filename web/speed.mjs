// Simulations a second on one thread, in WebAssembly and natively, the memory that they take,
// and how long a review lasts on one worker and on two.
// Build the package first: node web/build.mjs && node web/speed.mjs [NATIVE PROGRAM]
//
// Both are timed by CPU time, so other work on the machine hardly shows. A short search is
// subtracted from a long one, which leaves out starting up.

import { spawnSync } from "node:child_process";
import { createEngine } from "./dist/package/node.js";

const [SHORT, LONG] = [1000, 21000];
const program = process.argv[2] ?? "mokumado";
const engine = createEngine();

/** @type {(size: number, playouts: number) => Promise<number>} */
async function wasmSeconds(size, playouts) {
    const start = process.cpuUsage();
    await engine.move({ size }, { playouts, seed: 1 });
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
}

/** @type {(size: number, playouts: number) => Promise<number>} */
async function nativeSeconds(size, playouts) {
    const input = `boardsize ${size}\ngenmove b\ncputime\n`;
    const { stdout, stderr, error } = spawnSync(program, ["gtp", "--threads", "1", "--seed", "1", "--playouts", String(playouts)], { input, encoding: "utf8" });
    const seconds = Number(stdout?.match(/= ([\d.]+)\s*$/)?.[1]);
    if (!seconds) throw new Error(`${program} gave no CPU time: ${error ?? stderr}`);
    return seconds;
}

for (const size of [9, 13, 19]) {
    // The first search runs on code that the browser's compiler has yet to optimise.
    await wasmSeconds(size, 5000);
    const speeds = [];
    for (const seconds of [wasmSeconds, nativeSeconds]) speeds.push((LONG - SHORT) / ((await seconds(size, LONG)) - (await seconds(size, SHORT))));
    const [wasm, native] = speeds.map(Math.round);
    console.log(`${size}x${size}: ${wasm} simulations/s in WebAssembly, ${native} natively: ${Math.round((100 * wasm) / native)}%`);
}

// The trees have a fixed size, so a few moves with every kind of advice take as much as a whole game.
let lesson = await engine.startLesson({ size: 19 }, { person: "W", playouts: SHORT });
for (const action of /** @type {const} */ (["reply", "hint", { play: "A1" }, "warning", "reply"])) ({ lesson } = await engine.continueLesson(lesson, action));
const [wasm, all] = [await engine.memory(), 1024 * process.resourceUsage().maxRSS].map((bytes) => Math.round(bytes / 1e6));
console.log(`memory in a 19x19 game: ${wasm} MB of WebAssembly, ${all} MB for the whole process`);

// This alone is timed by the clock. A review's budget is in seconds, so the playouts show whether both workers had a core.
let game = await engine.position({ size: 9 });
while (game.moves.length < 50) game = await engine.position({ record: game.sgf, moves: [(await engine.move({ record: game.sgf }, { level: 5 })).replace("resign", "pass")] });
for (const workers of [1, 2]) {
    const start = performance.now();
    const { review } = await engine.review(game.sgf, { seconds: 0.5, workers });
    console.log(`a review of 50 moves with workers: ${workers} takes ${((performance.now() - start) / 1000).toFixed(1)} s, for ${review.playouts} playouts`);
}
