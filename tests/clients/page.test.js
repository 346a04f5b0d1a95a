// The review's page in headless Chromium, opened from a file as its users open it.
// MOKUMADO is the binary to test, and CHROMIUM the browser; without them, those on the PATH.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAME = "</script><script>window.ran = 1</script>]\\";
const COMMENT = '<!--<script><img src=x onerror="window.ran = 1"> {data} ]\\';
const escaped = (text) => text.replace(/[\\\]]/g, "\\$&");
// The two chains in the middle are in atari. Black plays elsewhere, and White captures.
const RECORD = readFileSync(new URL("../fixtures/atari.sgf", import.meta.url), "utf8")
    .replace("PB[Ann]", `PB[${escaped(NAME)}]`)
    .replace("C[Oops]", `C[${escaped(COMMENT)}]`);

const folder = mkdtempSync(join(tmpdir(), "mokumado-"));
const [game, json, html] = ["game.sgf", "game.json", "game.html"].map((name) => join(folder, name));
let browser, page, review, troubles;

before(async () => {
    writeFileSync(game, RECORD);
    const flags = ["--playouts", "3000", "--seed", "1", "--json", json, "--html", html];
    execFileSync(process.env.MOKUMADO ?? "mokumado", ["review", game, ...flags]);
    review = JSON.parse(readFileSync(json, "utf8"));
    const executablePath = process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim();
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
});

beforeEach(async () => {
    page = await browser.newPage({ viewport: { width: 1280, height: 800 }, hasTouch: true });
    troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    await page.goto(pathToFileURL(html).href);
});

afterEach(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
});

const stonesShown = () => page.locator("#board .stone").count();
const stonesAfter = (number) => review.positions[number].stones.join("").replaceAll(".", "").length;

async function assertAt(number) {
    assert.equal(await page.textContent("#where"), `Move ${number} of ${review.moves.length}`);
    assert.equal(await stonesShown(), stonesAfter(number));
}

test("keys, buttons and stones step through the game", async () => {
    const last = review.moves.length;
    for (const [key, number] of [["ArrowLeft", 0], ["ArrowRight", 1], ["ArrowRight", 2], ["End", last], ["ArrowRight", last], ["Home", 0], ["n", 1]]) {
        await page.keyboard.press(key);
        await assertAt(number);
    }
    for (const [id, number] of [["forward", 2], ["last", last], ["back", last - 1]]) {
        await page.click(`#${id}`);
        await assertAt(number);
    }
    // The first move is the stone in the top left corner.
    await page.click('#board .stone[cx="0"][cy="0"]', { force: true });
    await assertAt(1);
});

test("a click on the graph goes to that move", async () => {
    const line = await page.locator("#graph .band").boundingBox();
    for (const number of [3, review.moves.length, 0]) {
        await page.mouse.click(line.x + (line.width * number) / review.moves.length, line.y + line.height / 2);
        await assertAt(number);
    }
});

test("a mistake shows its reasons, and its better move with the captures", async () => {
    await page.click('#mistakes [data-move="1"] button');
    assert.match(await page.textContent("#panel"), /Mistake.*A9 loses .* against E5.*captures/s);
    assert.ok((await page.locator("#panel .diagram").count()) > 0);
    await page.click("#board .better");
    await page.keyboard.press("Shift+ArrowLeft");
    await assertAt(1);
    await page.keyboard.press("v");
    const { variation } = review.moves[0].other;
    for (let steps = variation.length; steps > 1; steps--) await page.keyboard.press("ArrowLeft");
    assert.equal(await stonesShown(), stonesAfter(0) + 1 - 4);
});

test("ownership can be switched off", async () => {
    assert.ok((await page.locator("#board .owned").count()) > 0);
    await page.uncheck("#show-ownership");
    assert.equal(await page.locator("#board .owned").count(), 0);
});

test("names and comments stay text", async () => {
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#players bdi"), NAME);
    assert.equal(await page.textContent("#panel blockquote"), COMMENT);
    assert.equal(await page.evaluate("window.ran"), undefined);
});

test("it fits a phone and answers to taps", async () => {
    await page.setViewportSize({ width: 340, height: 700 });
    await page.tap("#later-mistake");
    await assertAt(1);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 340);
});
