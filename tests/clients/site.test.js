// The site in headless Chromium, served on loopback. web/check.sh builds it first.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { serve } from "../../web/server.mjs";
import { DESKTOP, PHONE, clickPoint, isInView, launch, tapPoint } from "./browser.js";

const SITE = fileURLToPath(new URL("../../web/dist/site", import.meta.url));
const NAME = "<img src=x onerror=window.ran=1>";
const ATARI = readFileSync(new URL("../fixtures/atari.sgf", import.meta.url), "utf8").replace("Ann", NAME).replace("Oops", NAME);
let browser, server, url, context, page, troubles;

before(async () => (browser = await launch()));
after(() => browser?.close());

async function open(hash, options = { viewport: DESKTOP }) {
    ({ server, url } = await serve(SITE, 0));
    context = await browser.newContext({ hasTouch: true, ...options });
    context.setDefaultTimeout(60_000);
    troubles = [];
    context.on("weberror", (error) => troubles.push(error.error().message));
    context.on("console", (message) => troubles.push(message.text()));
    context.on("request", (request) => (request.url().startsWith(url) && request.method() === "GET") || troubles.push(request.url()));
    page = await context.newPage();
    if (hash) await page.goto(url + hash);
}

function stopServer() {
    server.close();
    server.closeAllConnections();
}

afterEach(async () => {
    await context?.close();
    if (server) stopServer();
    assert.deepEqual(troubles ?? [], []);
});

const waitFor = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const stones = () => page.locator("#board .stone").evaluateAll((all) => all.map((stone) => `${stone.classList[1]}${stone.getAttribute("cx")},${stone.getAttribute("cy")}`));

async function newGame(terms) {
    await page.click("#new-game");
    for (const [name, value] of Object.entries(terms)) await page.selectOption(`dialog [name=${name}]`, value);
    await page.click("#dialog-accept");
    await waitFor("#terms", `level ${terms.level}`);
}

async function chooseFile(button, name, text) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(button)]);
    await chooser.setFiles({ name, mimeType: "application/x-go-sgf", buffer: Buffer.from(text) });
}

async function downloaded() {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    return readFileSync(await download.path(), "utf8");
}

/** Plays by `act`, and waits for the engine's answer or the count. */
async function turn(act) {
    const moves = Number((await page.textContent("#terms")).match(/move (\d+)/)[1]);
    await act();
    await page.locator("#terms", { hasText: `move ${moves + 2}` }).or(page.locator("#accept")).first().waitFor();
}

test("the download is at most 6 MB compressed", () => {
    const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
    assert.ok(bytes > 1e6 && bytes <= 6e6, `${bytes}`);
});

test("the board appears before the engine has arrived", async () => {
    await open(null, { viewport: PHONE });
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", async (route) => (await held, route.continue()));
    await page.goto(url);
    await waitFor("#status", "Getting the engine ready");
    assert.ok(await isInView(page, "#board"));
    release();
    await waitFor("#status", "Your move");
});

test("a 9x9 game goes through a reload and offline to the count, and on to its review", async () => {
    await open("#play");
    await page.uncheck("#teach");
    await newGame({ level: "5", rules: "chinese" });
    await turn(() => clickPoint(page, "E5"));
    const before = await stones();
    await waitFor("#readiness", "works offline");
    stopServer();
    await page.reload();
    await waitFor("#terms", "move 2");
    assert.deepEqual(await stones(), before);

    // The engine fills the board by itself while the player passes, until it passes too.
    for (let passes = 0; !(await page.isVisible("#accept")); passes++) {
        assert.ok(passes < 81);
        await turn(() => page.click("#pass"));
    }
    const count = await page.textContent("#status");
    assert.match(count, /^White is ahead by/);
    await page.locator("#board .stone.W").first().click({ force: true });
    await page.locator("#status", { hasNotText: count }).waitFor();
    const changed = await page.textContent("#status");
    await page.reload();
    await waitFor("#status", changed);
    await page.click("#accept");
    const margin = changed.match(/[\d.]+\d/)[0];
    await waitFor("#status", `by ${margin} points`);
    assert.match(await downloaded(), new RegExp(`RE\\[[BW]\\+${margin}\\][^]*;B\\[ee\\]`));
    await page.click("#to-review");
    await waitFor("#where", "Move 0 of");
});

test("a game is played by keyboard, with a hint and an undo, and a second tab follows it", async () => {
    await open("#play");
    await waitFor("#status", "Your move");
    const second = await context.newPage();
    await second.goto(url);
    await second.uncheck("#teach");
    await page.bringToFront();
    await page.locator("#teach:not(:checked)").waitFor();
    await page.focus("#board");
    await turn(async () => {
        for (const key of ["ArrowUp", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    });
    assert.ok((await stones()).includes("B5,3"));
    await second.locator("#terms", { hasText: "move 2" }).waitFor();
    await page.press("#hint", "Enter");
    await waitFor("#board .better");
    assert.equal(await page.evaluate("document.activeElement.id"), "hint");
    await page.press("#undo", "Enter");
    await waitFor("#terms", "move 0");
});

test("the teacher stops a blunder, says why, and takes it back", async () => {
    await open("#play");
    await waitFor("#status", "Your move");
    await page.evaluate(async (record) => {
        const site = document.querySelector("script").src;
        const [{ createEngine }, { load, save }] = await Promise.all(["../dist/package/browser.js", "storage.js"].map((name) => import(new URL(name, site))));
        const lesson = await createEngine().startLesson({ record, record_moves: 0 }, { person: "B", level: 1, playouts: 2000, seed: 1 });
        await save("play", { ...(await load("play")), lesson });
    }, ATARI);
    await page.reload();
    await waitFor("#board .stone");
    const before = await stones();
    await clickPoint(page, "A9");
    await waitFor("#status", "blunder");
    await page.reload();
    await waitFor("#panel .sentence", /captur/);
    await page.click("#undo");
    await waitFor("#terms", "move 0");
    assert.deepEqual(await stones(), before);
});

test("on a phone, a stone on 19x19 needs a second tap", async () => {
    await open("#play", { viewport: PHONE });
    await page.uncheck("#teach");
    await newGame({ size: "19", level: "0", handicap: "4" });
    await waitFor("#status", "Your move");
    assert.equal((await stones()).length, 5);
    const vertex = (await stones()).includes("W0,18") ? "T1" : "A1";
    await tapPoint(page, vertex);
    await waitFor(".notice", `Tap ${vertex} again`);
    assert.equal((await stones()).length, 5);
    await turn(() => tapPoint(page, vertex));
    for (const part of ["#board", "#status", "#undo"]) assert.ok(await isInView(page, part), part);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.width);
});

test("a record is reviewed, explored, quizzed and downloaded, and outlives a reload, a bad file and a cancel", async () => {
    await open("#review");
    await chooseFile("#open-record", "atari.sgf", ATARI);
    await waitFor("#where", "Move 0 of 4");
    await page.keyboard.press("n");
    await waitFor("#panel mark", "Mistake");
    assert.deepEqual([await page.textContent("#players bdi"), await page.textContent("blockquote"), await page.evaluate("window.ran")], [NAME, NAME, undefined]);
    assert.match(await downloaded(), /BM\[/);

    await clickPoint(page, "J1");
    await waitFor("#panel .verdict", /J1 .*E5/);
    await waitFor("#details", "A: E5");
    await page.keyboard.press("Escape");
    await page.click("#quiz-B");
    await clickPoint(page, "J1");
    await waitFor("#quiz .verdict", /J1 loses about \d+ points/);
    await clickPoint(page, "E5");
    await waitFor("#quiz .verdict", "Right!");
    await page.click("#quiz-end");

    const hand = (type, text) =>
        page.evaluate(([type, text]) => {
            const data = new DataTransfer();
            if (type === "drop") data.items.add(new File([text], "<b>list.sgf"));
            else data.setData("text/plain", text);
            document.body.dispatchEvent(type === "drop" ? new DragEvent(type, { dataTransfer: data, bubbles: true }) : new ClipboardEvent(type, { clipboardData: data, bubbles: true }));
        }, [type, text]);
    await hand("drop", "milk, eggs");
    await waitFor("#alert", /^<b>list.sgf: no SGF game found/);
    await hand("paste", `(;SZ[19]${[..."abcdefghijklmnopqrs"].map((x) => `;B[${x}c];W[${x}e];B[${x}o];W[${x}q]`).join("")})`);
    await waitFor("progress[value]");
    await page.click("#cancel");
    await waitFor("#where", "Move 1 of 4");
    await page.reload();
    await waitFor("#where", "Move 1 of 4");
});

test("a problem is set up, tried and answered offline, and another is opened", async () => {
    await open("#solve");
    await waitFor("#readiness", "works offline");
    stopServer();
    await page.reload();
    await page.click("#clear");
    for (const [tool, vertices] of [["W", "A2 B2 C2 D2 D1"], ["B", "A3 B3 C3 D3 E3 E2 E1"]]) {
        await page.click(`#tool-${tool}`);
        for (const vertex of vertices.split(" ")) await clickPoint(page, vertex);
    }
    await page.click("#try");
    await waitFor("#status", "Black to play and kill.");
    await clickPoint(page, "A1");
    await waitFor("#status", /^No: after White's B1 White lives/);
    await page.click("#try");
    await waitFor("#status", "Black to play and kill.");
    await clickPoint(page, "B1");
    await waitFor("#status", /^Right: White dies/);
    await page.click("#solve");
    await waitFor("#status", /White dies.*B1/);
    await page.click("#edit");
    await chooseFile("#open-problem", "problem.sgf", "(;SZ[13]PL[W]AW[al][bl][cl][dl][dm]AB[ak][bk][ck][dk][ek][el][em])");
    await waitFor("#status", "White to play.");
    await page.reload();
    await page.click("#solve");
    await waitFor("#status", /White lives.*B1/);
});

test("what a newer release has stored is left alone", async () => {
    await open("icon.svg");
    await page.evaluate(() => new Promise((done) => (indexedDB.open("mokumado", 2).onsuccess = (event) => done(event.target.result.close()))));
    troubles.length = 0;
    await page.goto(url);
    await waitFor("#alert", "from a newer release");
    await waitFor("#status", "Your move");
    assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [{ name: "mokumado", version: 2 }]);
});
