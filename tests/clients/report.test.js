// A player's report, its deck and the sheet to print, in headless Chromium and opened from files.
// MOKUMADO is the binary to test, or else that on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { dayOf, trendOf } from "../../web/ui/coach/habits.js";
import { PHONE, clickPoint, launch } from "./browser.js";

const NAME = "</script><img src=x onerror=window.ran=1>";
const ATARI = readFileSync(new URL("../fixtures/atari.sgf", import.meta.url), "utf8").replace("PB[Ann]", `PB[${NAME}]DT[2026-03-04]`);
// White's straight three on the lower edge lives or dies by B1.
const KILL = `(;SZ[9]KM[7.5]PB[${NAME}]PW[Cy]DT[2026-01-09]AW[ah][bh][ch][dh][di][gb][gc][gd][ge][gf][gg][gh][gi][ga]
    AB[ag][bg][cg][dg][eg][eh][ei][fa][fb][fc][fd][fe][ff][fg][cc];B[bb];W[bi])`;
const DAY = 86_400_000;

const folder = mkdtempSync(join(tmpdir(), "mokumado-"));
const mokumado = (...words) => execFileSync(process.env.MOKUMADO ?? "mokumado", [...words, "--seed", "1", "--playouts", "3000"], { cwd: folder });
let browser, page, troubles;

before(async () => {
    writeFileSync(join(folder, "a #1.sgf"), ATARI);
    writeFileSync(join(folder, "b.sgf"), KILL);
    mokumado("review", ".", "--html", "report.html", "--sheet", "deck.html");
    browser = await launch();
});

after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
});

async function open(name) {
    page = await browser.newPage({ viewport: PHONE });
    troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    await page.clock.setFixedTime(1000.5 * DAY);
    await page.goto(pathToFileURL(join(folder, name)).href);
}

afterEach(async () => {
    if (!page) return;
    assert.deepEqual([troubles, await page.evaluate("window.ran")], [[], undefined]);
    await page.close();
    page = undefined;
});

const texts = (selector) => page.locator(selector).allTextContents();

test("the report has the habits with their examples and the games, and each leads to its review", async () => {
    await open("report.html");
    assert.equal(await page.textContent("h1 bdi"), NAME);
    assert.deepEqual((await texts("#habits td:first-child")).sort(), ["Ignoring an atari", "Missing a kill"]);
    assert.equal(await page.locator(".habit .figure .better").count(), 2);
    assert.deepEqual(await texts("#studies a"), ["Bo", "Cy"]);
    assert.match(await page.textContent("#trend"), /too early to see a trend.*2026-01-09.*2026-03-04$/);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    await page.click(".habit a:has-text('Bo')");
    await page.locator("#panel", { hasText: "A9 ignores the atari" }).waitFor();
});

test("a failed problem comes again at once and on the next day, and a solved one much later", async () => {
    await open("report.html");
    await page.click("#practise");
    assert.equal(await page.textContent("#status"), "Black to kill.");
    await clickPoint(page, "C1");
    assert.equal(await page.textContent("#status"), "No, that fails.");
    await page.click("#reveal");
    assert.equal(await page.textContent("#status"), "The answer is B1.");
    await page.click("#next");
    await clickPoint(page, "J1");
    assert.match(await page.textContent("#details"), /not counted against you/);
    await clickPoint(page, "E5");
    assert.deepEqual([await page.textContent("#status"), await page.textContent("#where")], ["Solved!", "2 of 3"]);
    await page.click("#next");
    await clickPoint(page, "B1");
    assert.match(await page.textContent("#tally"), /1 of 2 problems at the first try/);

    for (const [days, offer] of [[0, "Practise them all"], [1, "Practise the 1 due"], [10, "Practise the 1 due"], [20, "Practise the 2 due"]]) {
        await page.clock.setFixedTime((1000.5 + days) * DAY);
        await page.reload();
        assert.equal(await page.textContent("#practise"), offer, `after ${days} days`);
    }
});

test("a sheet has cropped diagrams with their tasks, and the answers on a later page", async () => {
    writeFileSync(join(folder, "three.txt"), "(;SZ[19]GN[The three]AW[ar][br][cr][dr][ds]AB[aq][bq][cq][dq][eq][er][es])");
    mokumado("tsumego", "three.txt", "--html", "three.html");
    await open("three.html");
    assert.deepEqual(await texts("#questions figcaption"), ["1. Black to kill.The three"]);
    assert.match(await page.textContent("#answers figcaption"), /^1\. 1 at B1.*White dies, by proof/);
    assert.ok((await page.locator("#questions .coordinates text").count()) < 20);
    assert.equal(String(await page.pdf()).match(/\/Type \/Page\b/g).length, 2);
    await page.goto(pathToFileURL(join(folder, "deck.html")).href);
    assert.equal(await page.locator("#questions figure").count(), 2);
});

test("a trend is called clear only beyond the spread of the games, and on one board", () => {
    const study = (loss, width = 9) => ({ side: "B", review: { game: { width, height: width }, moves: [{ color: "B", is_listed: true, is_mistake: true, loss }] } });
    const change = (...losses) => trendOf([study(500, 19), ...losses.map((loss) => study(loss))]).change;
    assert.deepEqual(change(30, 34, 26, 30, 10, 14, 6, 10), { earlier: 30, later: 10, isClear: true });
    assert.deepEqual(change(0, 60, 0, 60, 0, 20, 0, 20), { earlier: 30, later: 10, isClear: false });
    assert.equal(change(30, 30, 30, 10, 10, 10), undefined);
    const days = ["2026-03-04,05", "2026/3/4 10:00", "2026年3月4日", "2026", "spring"].map((date) => dayOf({ review: { game: { date } } }));
    assert.deepEqual(days, ["2026-03-04", "2026-03-04", "2026-03-04", "2026", ""]);
});
