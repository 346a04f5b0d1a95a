// Sabaki's own GTP library drives the engine, with the commands that Sabaki sends.
// MOKUMADO is the binary to test; without it, the one on the PATH.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Command, Controller, ControllerStateTracker } from "@sabaki/gtp";

const CONFIG = fileURLToPath(new URL("../../configs/clients/sabaki.toml", import.meta.url));
const FLAGS = ["--config", CONFIG, "--threads", "1", "--playouts", "300", "--seed", "1"];
// Only so that a hung engine fails the test.
const PATIENCE = { timeout: 120_000 };
const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/** An engine, attached as Sabaki attaches one. */
class Engine {
    sent = [];
    failures = [];
    stderr = [];

    constructor() {
        this.controller = new Controller(process.env.MOKUMADO ?? "mokumado", FLAGS);
        this.tracker = new ControllerStateTracker(this.controller);
        this.controller.on("stderr", ({ content }) => this.stderr.push(content));
        this.controller.on("response-received", ({ command, response }) => {
            this.sent.push(Command.toString(command));
            if (response.error) this.failures.push(`${command.name}: ${response.content}`);
        });
    }

    async send(line, onLine = () => {}) {
        const command = Command.fromString(line);
        return (await this.controller.sendCommand(command, ({ line }) => onLine(line))).content;
    }

    /** Brings the engine to a position, and returns the commands that the library chose for it. */
    async sync(boardsize, history, komi = 7.5) {
        const start = this.sent.length;
        await this.tracker.sync({ komi, boardsize, history: history.map(Command.fromString) });
        return this.sent.slice(start).filter((line) => line !== "list_commands");
    }

    /** The size and the stones, as the engine's own diagram has them. */
    async board() {
        const rows = [...(await this.send("showboard")).matchAll(/^ *(\d+)((?:[ ()]+[XO.+])+)/gm)];
        const points = rows.flatMap(([, row, marks]) =>
            marks.match(/[XO.+]/g).map((mark, x) => [mark, COLUMNS[x] + row]),
        );
        const stones = (wanted) =>
            points.flatMap(([mark, vertex]) => (mark === wanted ? [vertex] : [])).sort();
        const size = [points.length / rows.length, rows.length];
        return { size, black: stones("X"), white: stones("O") };
    }

    /** Analyses until three reports have come, interrupts as Sabaki does, and returns them all. */
    async analyze(line) {
        const reports = [];
        let interruption;
        await this.send(line, (report) => {
            if (report.startsWith("info ") && reports.push(candidates(report)) === 3) {
                interruption = this.send("protocol_version");
            }
        });
        assert.equal(await interruption, "2", "the stream runs until it is interrupted");
        return reports;
    }
}

/** A report's candidates, each with its fields as text and its variation as a list. */
function candidates(report) {
    const candidate = (text) => {
        const [fields, variation = ""] = text.trim().split(" pv ");
        const pairs = [...fields.matchAll(/(\S+) (\S+)/g)].map(([, key, value]) => [key, value]);
        return { ...Object.fromEntries(pairs), pv: variation.split(" ") };
    };
    return report.split("info ").slice(1).map(candidate);
}

function assertOnBoard(vertex, [width, height]) {
    const [, column, row] = /^([A-Z])([1-9]\d?)$/.exec(vertex) ?? [];
    const isOnBoard = COLUMNS.slice(0, width).includes(column) && Number(row) <= height;
    assert.ok(vertex === "pass" || isOnBoard, `'${vertex}' on ${width}x${height}`);
}

/** Checks what Sabaki needs of a report. `command` decides the scale, as it does in Sabaki. */
function assertReadable(report, command, size) {
    assert.ok(report.length > 0);
    assert.equal(new Set(report.map(({ move }) => move)).size, report.length);
    for (const { move, visits, winrate, scoreLead, pv } of report) {
        assert.equal(pv[0], move);
        pv.forEach((vertex) => assertOnBoard(vertex, size));
        assert.match(visits, /^\d+$/);
        if (command.startsWith("kata")) {
            assert.match(winrate, /^(0\.\d+|1\.0+)$/);
            assert.match(scoreLead, /^-?\d+\.\d+$/);
        } else {
            assert.match(winrate, /^(\d{1,4}|10000)$/);
        }
    }
}

/** A test with an engine of its own, which must refuse nothing and keep stderr quiet. */
function scenario(name, body) {
    test(name, PATIENCE, async (context) => {
        const engine = new Engine();
        context.after(() => engine.controller.kill());
        await body(engine);
        assert.deepEqual(engine.failures, []);
        assert.deepEqual(engine.stderr, []);
    });
}

const plays = (moves) => moves.split(", ").map((move) => `play ${move}`);

scenario("the greeting, sent in one burst, leads Sabaki to the kata commands", async (engine) => {
    const greeting = ["name", "version", "protocol_version", "list_commands"];
    const [name, version, protocol, list] = await Promise.all(greeting.map((c) => engine.send(c)));
    assert.equal(name, "mokumado");
    assert.match(version, /^\d+\.\d+\.\d+$/);
    assert.equal(protocol, "2");

    const listed = (names) => names.find((name) => list.split("\n").includes(name));
    assert.equal(listed(["analyze", "kata-analyze"]), "kata-analyze");
    assert.equal(listed(["genmove_analyze", "kata-genmove_analyze"]), "kata-genmove_analyze");
});

scenario("stepping back undoes a capture without a replay", async (engine) => {
    const opening = plays("B E5, W A1, B A2, W G7");
    await engine.sync([9, 9], [...opening, "play B B1"]);
    assert.deepEqual((await engine.board()).white, ["G7"]);

    assert.deepEqual(await engine.sync([9, 9], [...opening, "play B C3"]), ["undo", "play B C3"]);
    assert.deepEqual(await engine.board(), {
        size: [9, 9],
        black: ["A2", "C3", "E5"],
        white: ["A1", "G7"],
    });
});

scenario("a generated move is played, and can be taken back", async (engine) => {
    const opening = ["set_free_handicap C3 G7", ...plays("W G3, B C7")];
    await engine.sync([9, 9], opening, 0.5);
    const move = await engine.send("genmove W");
    assert.deepEqual((await engine.board()).white, ["G3", move].sort());

    assert.deepEqual(await engine.sync([9, 9], opening, 0.5), ["undo"]);
    assert.deepEqual((await engine.board()).white, ["G3"]);
});

scenario("the size changes, to rectangles too, and the komi survives it", async (engine) => {
    await engine.sync([19, 19], plays("B Q16, W D4"));
    for (const [size, corner] of [[[13, 13], "N13"], [[7, 11], "G11"], [[11, 5], "L5"]]) {
        await engine.sync(size, [`play B ${corner}`]);
        assert.deepEqual(await engine.board(), { size, black: [corner], white: [] });
        assertOnBoard(await engine.send("genmove W"), size);
    }
    assert.ok(engine.sent.includes("rectangular_boardsize 7 11"));

    const commands = await engine.sync([5, 5], [], 3.5);
    assert.deepEqual(commands, ["komi 3.5", "boardsize 5", "clear_board"]);
    assert.equal(await engine.send("get_komi"), "3.5");
});

scenario("a record that retakes a ko at once can be replayed", async (engine) => {
    await engine.sync([9, 9], plays("B A2, W B2, B B1, W C1, B E5, W A1, B B1"));
    assert.deepEqual(await engine.board(), {
        size: [9, 9],
        black: ["A2", "B1", "E5"],
        white: ["B2", "C1"],
    });
});

for (const [command, even] of [["kata-analyze", 0.5], ["lz-analyze", 5000]]) {
    scenario(`${command} streams until interrupted, and follows the position`, async (engine) => {
        for (const [size, black] of [[[9, 9], "E5"], [[7, 11], "D8"]]) {
            await engine.sync(size, [`play B ${black}`]);
            const reports = await engine.analyze(`${command} W 5`);
            reports.forEach((report) => assertReadable(report, command, size));
            assert.ok(reports.flat().every(({ move }) => move !== black));
            assert.deepEqual(await engine.board(), { size, black: [black], white: [] });
        }
    });

    scenario(`${command} gives the win rate of the side that is asked for`, async (engine) => {
        await engine.sync([9, 9], ["set_free_handicap C3 G7 C7 G3 E5 E3 E7 C5 G5"], 0.5);
        const [black] = (await engine.analyze(`${command} B 5`)).at(-1);
        const [white] = (await engine.analyze(`${command} W 5`)).at(-1);
        assert.ok(Number(black.winrate) > even, `Black has ${black.winrate}`);
        assert.ok(Number(white.winrate) < even, `White has ${white.winrate}`);
        if (command === "kata-analyze") {
            assert.ok(Number(black.scoreLead) > 0 && Number(white.scoreLead) < 0);
        }
    });
}

for (const command of ["kata-genmove_analyze", "lz-genmove_analyze"]) {
    scenario(`${command} ends with its move, even if interrupted`, async (engine) => {
        await engine.sync([9, 9], ["play B E5"]);
        const lines = [];
        const [, protocol] = await Promise.all([
            engine.send(`${command} W 50`, (line) => lines.push(line)),
            engine.send("protocol_version"),
        ]);
        assert.equal(protocol, "2");

        const [header, ...reports] = lines.slice(0, -2);
        assert.equal(header.trim(), "=");
        assert.ok(reports.length > 0);
        reports.forEach((report) => assertReadable(candidates(report), command, [9, 9]));

        const move = lines.at(-2).replace(/^play /, "");
        assert.deepEqual((await engine.board()).white, [move]);
        assert.deepEqual(await engine.sync([9, 9], plays(`B E5, W ${move}`)), []);
    });
}

scenario("detaching during analysis ends the engine without a kill", async (engine) => {
    await engine.sync([9, 9], []);
    await new Promise((resolve, reject) => {
        const onLine = (line) => line.startsWith("info ") && resolve();
        engine.send("kata-analyze B 5", onLine).catch(reject);
    });
    const child = engine.controller.process;
    await engine.controller.stop(PATIENCE.timeout);
    assert.equal(child.exitCode, 0);
});
