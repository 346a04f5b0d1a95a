// The npm package in Node, installed from its packed tarball. web/check.sh builds it first.
// MOKUMADO is the native program of the same commit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, createServer, preview } from "vite";
import { launch } from "./browser.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const ATARI = readFileSync(path("../fixtures/atari.sgf"));
const STRAIGHT_THREE = { size: 9, white: "A2 B2 C2 D2 D1".split(" "), black: "A3 B3 C3 D3 E3 E2 E1".split(" "), first: "B" };
// Black has the three columns on the left, with a dead stone in them, and White the four on the right.
const wall = (column) => [1, 2, 3, 4, 5, 6, 7].map((row) => column + row);
const FINISHED = { size: 7, komi: 0.5, black: wall("C"), white: [...wall("D"), "A1"], first: "B" };

const folder = mkdtempSync(join(tmpdir(), "mokumado-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
let createEngine, engine;

before(async () => {
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const tarball = run("npm", "pack", "--silent", path("../../web/dist/package")).trim();
    run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
    writeFileSync(join(folder, "user.js"), 'export * from "mokumado";');
    ({ createEngine } = await import(pathToFileURL(join(folder, "user.js"))));
    engine = createEngine();
});

after(() => {
    engine?.close();
    rmSync(folder, { recursive: true });
});

test("the example of its README has the right types, runs, and ends by itself", () => {
    const readme = readFileSync(join(folder, "node_modules/mokumado/README.md"), "utf8");
    const example = readme.match(/```js\n([^]*?)```/)[1];
    writeFileSync(join(folder, "example.js"), example);
    writeFileSync(join(folder, "typed.ts"), `${example}\n// @ts-expect-error\nengine.move({ size: 9 }, { level: "high" });`);
    run(process.execPath, path("node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022", "typed.ts");
    assert.match(run(process.execPath, "example.js"), /^[A-J][1-9]\n[^]*\nB1 dies\n$/);
});

test("it works under Vite's development server and in Vite's build, without any setting", async (context) => {
    writeFileSync(join(folder, "index.html"), '<script type="module" src="main.js"></script>');
    const count = 'createEngine().position({ size: 9, moves: ["A2", "A1", "B1"] }).then((it) => it.captures, String)';
    writeFileSync(join(folder, "main.js"), `import { createEngine } from "mokumado";\n${count}.then((text) => (document.title = text));`);
    const browser = await launch();
    context.after(() => browser.close());
    const config = { root: folder, logLevel: "error", server: { host: "127.0.0.1", port: 0 }, preview: { host: "127.0.0.1", port: 0 } };
    const develop = async () => (await createServer(config)).listen();
    // Vite's first run sets NODE_ENV for the whole process, by which a later one would choose the entry.
    const publish = async () => ((process.env.NODE_ENV = "production"), await build(config), preview(config));
    for (const start of [develop, publish]) {
        const [server, page] = [await start(), await browser.newPage()];
        context.after(() => server.close());
        await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/`);
        await page.waitForFunction("document.title", undefined, { timeout: 60_000 });
        assert.equal(await page.title(), "1,0", start.name);
    }
});

test("it searches exactly as the native program does", async () => {
    assert.equal(`signature: ${await engine.signature()}\n`, run(process.env.MOKUMADO ?? "mokumado", "bench", "--signature"));
});

test("it captures, and with a seed and playouts it repeats itself", async () => {
    assert.equal(await engine.move({ record: ATARI, record_moves: 0 }, { playouts: 500 }), "E5");
    const weak = (seed) => engine.move({ size: 13, moves: ["D4"] }, { level: 0, playouts: 100, seed });
    const moves = await Promise.all([1, 1, 2, 3, 4, 5].map(weak));
    assert.ok(moves[0] === moves[1] && new Set(moves).size > 1, moves.join());
});

test("an analysis is Black's whoever moves, and streams until it is stopped", async () => {
    const [controller, updates] = [new AbortController(), []];
    const onUpdate = (analysis) => updates.push(analysis) === 3 && controller.abort();
    await assert.rejects(engine.analyze({ record: ATARI, record_moves: 1 }, { seconds: 600, signal: controller.signal, onUpdate }), { name: "AbortError" });
    const { playouts, lead, win_rate, candidates, ownership } = updates[2];
    assert.ok(updates.length === 3 && playouts > updates[0].playouts);
    assert.ok(candidates[0].move === "E5" && lead < -5 && win_rate < 0.5 && ownership[4][0] < -50);
    assert.ok((await engine.analyze({ size: 9 }, { playouts: 300 })).playouts >= 300);
});

test("a search that cannot pause is stopped too, and the engine goes on", async () => {
    const search = engine.move({ size: 19 }, { seconds: 600, signal: AbortSignal.timeout(200) });
    const next = engine.position({ size: 9, moves: ["A2", "A1", "B1"] });
    await assert.rejects(search, { name: "TimeoutError" });
    assert.deepEqual((await next).captures, [1, 0]);
});

test("it finds the dead stones and counts, or takes the caller's", async () => {
    const { dead, result, territory } = await engine.count(FINISHED);
    assert.deepEqual([dead, result, territory.B.length, territory.W.length], [["A1"], "W+7.5", 14, 21]);
    assert.equal((await engine.count(FINISHED, { dead: [] })).result, "W+22.5");
});

test("it reviews a record as the native program does", async () => {
    const progress = [];
    const { review, sgf, problems } = await engine.review(ATARI, { playouts: 3000, seed: 1, onProgress: (share) => progress.push(share) });
    run(process.env.MOKUMADO ?? "mokumado", "review", path("../fixtures/atari.sgf"), "--playouts", "3000", "--seed", "1", "--json", "native.json");
    const verdicts = ({ moves }) => moves.map((turn) => [turn.verdict, turn.other?.move, turn.sentences]);
    assert.deepEqual(verdicts(review), verdicts(JSON.parse(readFileSync(join(folder, "native.json"), "utf8"))));
    assert.ok(review.moves[0].is_mistake && sgf.includes("BM[") && problems.includes("B[ee]"));
    assert.ok(progress.length > 0 && progress.every((share, index) => share >= (progress[index - 1] ?? 0) && share <= 1));
    assert.ok((await engine.explain({ record: ATARI, record_moves: 0 }, "A9", { playouts: 1000 })).loss > 10);
});

test("a review is the same on two workers, and when it goes on from a draft", async () => {
    const [options, drafts] = [{ playouts: 200, seed: 1, komi: 0.5, rules: "japanese" }, []];
    const alone = await engine.review(ATARI, { ...options, onDraft: (draft) => drafts.push(draft) });
    assert.deepEqual([alone.review.game.komi, alone.review.game.rules], [0.5, "japanese"]);
    assert.deepEqual(await engine.review(ATARI, { ...options, workers: 2 }), alone);
    // With another seed, only the searches that are taken from the draft can agree.
    const draft = { ...drafts.at(-1), searches: drafts.at(-1).searches.slice(0, 5).with(1, null) };
    const { review } = await engine.review(ATARI, { ...options, seed: 2, draft });
    assert.deepEqual(review.positions.map(({ lead }, index) => lead === alone.review.positions[index].lead), [true, false, true, true, true]);
    assert.deepEqual(draft.outline.positions, review.positions.map(({ stones, captures }) => ({ stones, captures })));
});

test("it reads which of a problem's answers are right, however the file marks them", async () => {
    const cases = [
        ["the word RIGHT at the end of a line", "(;B[aa];W[bb])(;B[bb];W[aa](;B[cc])(;B[dd]C[RIGHT]))", "-- ++-+"],
        ["a comment that opens with Correct", "(;B[aa]C[Incorrect])(;B[bb]C[Also correct])(;B[cc]C[The right side dies])", "- + -"],
        ["a good first move, and a second choice after it", "(;B[aa]TE[1];W[bb](;B[cc])(;B[dd]))", "+++-"],
        ["a bad move of the opponent's", "(;B[aa];W[bb]BM[1];B[cc]N[正解])", "+++"],
        ["only the wrong lines", "(;B[aa]WV[];W[bb])(;B[bb])", "-- +"],
        ["no mark at all", "(;B[aa];W[bb])(;B[bb])", "++ ?"],
        ["a diagram among the answers", "(;C[Try this];B[aa]C[Correct])(;AB[bb];W[cc])", "+"],
    ];
    for (const [name, answers, expected] of cases) {
        const [{ author }] = await engine.problems(`(;SZ[9]AW[ee]${answers})`);
        const verdicts = author.answers.map(({ parent, is_right }) => `${parent === null ? " " : ""}${{ true: "+", false: "-", null: "?" }[is_right]}`);
        assert.equal(verdicts.join("").trim(), expected, name);
    }
    const collection = await engine.problems("(;SZ[9](;N[One]C[Kill]AW[aa]TR[aa];B[ab])(;N[Two]AW[ii]AB[ee]TR[ii][ee];B[hi]))");
    const facts = collection.map(({ author }) => [author.title, author.question, author.group.join(), author.answers.map((it) => it.move).join()]);
    assert.deepEqual(facts, [["One", "Kill", "A9", "A8"], ["Two", "", "", "H1"]]);
});

test("it solves a problem, and reads its own answer back as one", async () => {
    const { move, result, proven, sgf } = await engine.solve(STRAIGHT_THREE, { seconds: 30 });
    assert.deepEqual([move, result, proven], ["B1", "dies", true]);
    const [problem] = await engine.problems(sgf);
    assert.deepEqual([problem.first, problem.white.toSorted()], ["B", STRAIGHT_THREE.white.toSorted()]);
    assert.deepEqual(problem.author.group.toSorted(), STRAIGHT_THREE.white.toSorted());
    assert.equal((await engine.solve(problem, { seconds: 30 })).move, "B1");
});

test("a lesson goes on in another engine, with the stones that the person marked", async () => {
    const other = createEngine();
    let lesson = await engine.startLesson({ ...FINISHED, moves: ["pass", "pass"] }, { person: "B", level: 1, playouts: 300 });
    assert.deepEqual([lesson.phase, lesson.count.dead], ["counting", ["A1"]]);
    const playedOn = (await engine.continueLesson(lesson, "play_on")).lesson;
    assert.equal((await other.continueLesson(playedOn, { play: "pass" })).lesson.disputed, true);
    ({ lesson } = await engine.continueLesson(lesson, { toggle_dead: "A1" }));
    const recounted = (await other.continueLesson({ ...lesson, count: { ...lesson.count, result: "B+1.5" } }, "accept_count")).lesson;
    assert.deepEqual([recounted.phase, recounted.count.result], ["counting", "W+22.5"]);
    ({ lesson } = await other.continueLesson(JSON.parse(JSON.stringify(lesson)), "accept_count"));
    assert.deepEqual([lesson.phase, lesson.result], ["over", "W+22.5"]);
    await assert.rejects(engine.continueLesson(lesson, { play: "B2" }), /the game is over/);
    await assert.rejects(engine.continueLesson({ ...lesson, version: 2 }, "undo"), /version 2 is unknown/);
    other.close();
    await assert.rejects(other.ready(), /closed/);
});

test("a lesson that is passed out early keeps its estimate in another engine", async () => {
    const other = createEngine();
    const lesson = await engine.startLesson({ size: 9, moves: ["E5", "C3", "pass", "pass"] }, { person: "B", level: 1, playouts: 300, seed: 1 });
    const { count, result } = (await other.continueLesson(lesson, "accept_count")).lesson;
    other.close();
    assert.deepEqual([count.is_estimate, count.tally, result], [true, null, lesson.count.result]);
});

test("bad input is refused with its cause", async () => {
    const cases = [
        [() => engine.position({ size: 31 }), /31/],
        [() => engine.position({ size: 9, moves: ["E5", "E5"] }), /E5.*occupied/],
        [() => engine.position({ size: 9, moves: ["T19"] }), /T19/],
        [() => engine.position({ rules: "chess" }), /chess/],
        [() => engine.position({ kommi: 7 }), /unknown field `kommi`/],
        [() => engine.position({ komi: NaN }), /komi must be a finite number/],
        [() => engine.move({}, { level: 11 }), /level/],
        [() => engine.move({}, { seconds: -1 }), /seconds/],
        [() => engine.count({}, { dead: ["A1"] }), /no stone at A1/],
        [() => engine.review("a shopping list"), /no SGF game/],
        [() => engine.review(new Uint8Array(4_000_001)), /limit of 4 MB/],
        [() => engine.review({}), /string or a Uint8Array/],
        [() => engine.review(ATARI, { workers: 0 }), /workers must be from 1/],
        [() => engine.solve({ size: 9 }), /stone/],
    ];
    for (const [call, cause] of cases) await assert.rejects(call, cause);
});
