// A stand-in for OGS on loopback. It starts gtp2ogs with the set-up in configs/clients, plays it a
// few games, and fails on an illegal move, a loss on time or a move without its chat line.
// GNU Go is the opponent and the referee.
// Usage: node tests/clients/mock-ogs.js      with gtp2ogs, mokumado and gnugo on the PATH

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, openSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WebSocketServer } from "ws";
import { BOT, OgsGame } from "./ogs-game.js";
import { Link } from "./ogs-link.js";

/** @type {import("./ogs-game.js").Terms[]} */
const GAMES = [
    { bot: "black", clock: "byoyomi", handicap: 0, placement: "fixed" },
    { bot: "white", clock: "fischer", handicap: 0, placement: "fixed" },
    { bot: "white", clock: "byoyomi", handicap: 2, placement: "fixed" },
    { bot: "black", clock: "fischer", handicap: 3, placement: "free" },
    { bot: "white", clock: "byoyomi", handicap: 2, placement: "free" },
];

/** @param {WebSocketServer} server */
async function playAll(server) {
    const [socket] = await once(server, "connection");
    const link = new Link(socket);
    link.send((await link.receive("authenticate")).id, BOT);
    await link.receive("bot/config");
    for (const [index, terms] of GAMES.entries()) {
        console.log(await new OgsGame(index + 1, terms, link).play());
    }
}

// A copy, because the engine saves its games beside its config file.
const folder = mkdtempSync(join(tmpdir(), "mock-ogs-"));
cpSync(new URL("../../configs/clients", import.meta.url), folder, { recursive: true });
console.log(`The log and the games go to ${folder}`);

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

// Without --server, gtp2ogs would connect to the live site.
const flags = ["-c", "gtp2ogs.json5", "--server", `http://127.0.0.1:${port}`, "--apikey", "mock"];
const log = openSync(join(folder, "gtp2ogs.log"), "w");
const bridge = spawn("gtp2ogs", [...flags, "-vv"], { cwd: folder, stdio: ["ignore", log, log] });
try {
    const exit = once(bridge, "exit").then(() => assert.fail("gtp2ogs has stopped; see its log"));
    await Promise.race([playAll(server), exit]);
} finally {
    bridge.kill();
    server.close();
}
