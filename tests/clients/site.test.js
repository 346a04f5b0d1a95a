// The site in headless Chromium, served on loopback. web/check.sh builds it first.
//
// No test relies on the machine's speed: games and reviews are prepared by counts of playouts, and a
// test that needs the engine to be busy holds its request back.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { createEngine } from "../../web/dist/package/node.js";
import { serve } from "../../web/server.mjs";
import { STEPS } from "../../web/site/learn/steps.js";
import { DESKTOP, PHONE, clickPoint, isInView, launch, pixelsOf, tapPoint } from "./browser.js";

const SITE = fileURLToPath(new URL("../../web/dist/site", import.meta.url));
const NAME = "<img src=x onerror=window.ran=1>";
const ATARI = readFileSync(new URL("../fixtures/atari.sgf", import.meta.url), "utf8").replace("Ann", NAME).replace("Oops", NAME);
/** What the first release stored, with each record as text. Its game is at a count that the player has corrected. */
const DATABASE_1 = JSON.parse(readFileSync(new URL("database-1.json", import.meta.url), "utf8"));
const wall = (column) => [1, 2, 3, 4, 5, 6, 7].map((row) => column + row);
const FINISHED = { size: 7, komi: 0.5, rules: "japanese", black: [...wall("D"), "G7"], white: [...wall("E"), "A1"], first: "B", moves: ["pass", "pass"] };
const THREE = "SZ[19]AW[ar][br][cr][dr][ds]AB[aq][bq][cq][dq][eq][er][es]";
const SETTINGS = { terms: { size: "9", level: "0", color: "B", handicap: "0", rules: "japanese" }, isTeaching: false, hasSound: false, reviewSeconds: 0.25 };
const engine = createEngine();
let browser, server, url, context, page, troubles, atariReview;

before(async () => (browser = await launch()));
after(() => (engine.close(), browser?.close()));

/** Runs in the page. While `holding` is set, the requests to the engine that contain it wait for `release()`. */
function allowHolding() {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (message) {
        if (window.holding && message.json?.includes(window.holding)) window.held = held.push(() => post.call(this, message));
        else post.call(this, message);
    };
    window.release = () => ((window.holding = window.held = undefined), held.splice(0).forEach((send) => send()));
}

async function newBrowser(options) {
    await context?.close();
    context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => troubles.push(error.error().message));
    context.on("console", (message) => message.text().startsWith("Failed to load") || troubles.push(message.text()));
    context.on("request", (request) => (request.url().startsWith(url) && request.method() === "GET") || troubles.push(request.url()));
    // Playwright begins to catch file dialogs only a moment after it is first asked to.
    context.on("page", (tab) => tab.on("filechooser", () => {}));
    await context.addInitScript(allowHolding);
    page = await context.newPage();
}

/** Only the tests that need the offline copy wait for it to be made. */
async function open(address, options) {
    ({ server, url } = await serve(SITE, 0));
    troubles = [];
    await newBrowser({ serviceWorkers: "block", ...options });
    if (options?.serviceWorkers !== "allow") await context.addInitScript("delete Navigator.prototype.serviceWorker");
    if (address) await page.goto(url + address);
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

const waitFor = (selector, hasText, tab = page) => tab.locator(selector, { hasText }).first().waitFor();
const count = (selector) => page.locator(selector).count();
const stones = () => page.locator("#board .stone").evaluateAll((all) => all.map((stone) => `${stone.classList[1]}${stone.getAttribute("cx")},${stone.getAttribute("cy")}`));
const enabled = (selector) => page.locator(`${selector}:not([aria-disabled=true])`).first();
/** By keyboard, since two quick clicks in one place would be taken for a double tap. */
const press = (selector) => enabled(selector).press("Enter");
const hold = (text) => page.evaluate((text) => (window.holding = text), text);
const focused = () => page.evaluate("document.activeElement.id");
const rows = () => page.locator("#game-list li p").allTextContents();
const atMove = (number, tab) => waitFor("#where", `Move ${number} of ${number}`, tab);

const stored = (store) =>
    page.evaluate(async (store) => {
        const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await result(indexedDB.open("mokumado"));
        return result(database.transaction(store).objectStore(store).getAll()).finally(() => database.close());
    }, store);

/** Taps twice in one place. The second tap is dated 150 ms after the first, but lands once `settled` has shown. */
async function doubleTap(selector, settled) {
    await enabled(selector).scrollIntoViewIfNeeded();
    const [{ x, y, width, height }, session] = [await enabled(selector).boundingBox(), await context.newCDPSession(page)];
    const start = (doubleTap.last = Math.max(Date.now() / 1000, (doubleTap.last ?? 0) + 1));
    const tap = async (timestamp) => {
        for (const type of ["mousePressed", "mouseReleased"]) await session.send("Input.dispatchMouseEvent", { type, x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1, timestamp });
    };
    await tap(start);
    await waitFor(...settled);
    await tap(start + 0.15);
}

async function newGame(terms) {
    await press("#new-game");
    for (const [name, value] of Object.entries(terms)) await page[name === "komi" ? "fill" : "selectOption"](`dialog [name=${name}]`, value);
    const address = page.url();
    await press("#dialog-accept");
    await page.waitForURL((now) => now.href !== address);
}

async function chooseFile(button, name, text) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(button)]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
}

async function downloaded(button) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

const hand = (type, text) =>
    page.evaluate(([type, text]) => {
        const data = new DataTransfer();
        if (type === "drop") data.items.add(new File([text], "<b>list.sgf"));
        else data.setData("text/plain", text);
        const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
        return !document.body.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
    }, [type, text]);

/** Imports games that start from these positions, as #play/game0 and so on, and the review of ATARI as #review/atari. */
async function prepare({ games = [], hasReview = false, ...settings }, address) {
    const game = async (start, index) => {
        const lesson = await engine.startLesson(start, { person: "B", level: 2, playouts: 1000, seed: 1 });
        return { id: `game${index}`, started: index, changed: index, revision: 0, terms: { ...SETTINGS.terms, level: "2" }, turn: { lesson }, undone: [] };
    };
    const source = { name: "atari.sgf", number: 1, record: Buffer.from(ATARI).toString("base64") };
    const records = hasReview ? [{ id: "atari", changed: 0, source, move: 0, variations: [] }] : [];
    const reviews = hasReview ? [{ id: "atari", reviewed: (atariReview ??= await engine.review(ATARI, { playouts: 3000, seed: 1 })) }] : [];
    const backup = { format: "mokumado site", version: 1, games: await Promise.all(games.map(game)), records, reviews, sets: [], settings: { ...SETTINGS, ...settings } };
    await page.goto(`${url}#games`);
    await chooseFile("#import", "backup.json", JSON.stringify(backup));
    await waitFor("#status", "The import has added");
    await page.goto(url + address);
    await waitFor("#where");
}

async function assertNothingIsClipped(where) {
    const clipped = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll("#tabs a, h1 bdi, #terms, .actions button, .steps button, #status")]
            .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 0)
            .map((part) => part.id || part.textContent.slice(0, 30)),
    );
    assert.deepEqual(clipped, [], where);
}

test("the download is at most 6 MB compressed", () => {
    const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
    assert.ok(bytes > 1e6 && bytes <= 6e6, `${bytes}`);
});

test("loading: the board comes before the engine, and a failed download is tried again", async () => {
    await open(null, { viewport: PHONE });
    let fail;
    const held = new Promise((resolve) => (fail = resolve));
    await page.route("**/*.wasm", async (route) => (await held, route.fulfill({ status: 503 })));
    await page.goto(url);
    await waitFor("#status", "Getting the engine ready");
    assert.ok(await isInView(page, "#board"));
    fail();
    await waitFor("#alert", /could not be loaded.*503/);
    await waitFor("#status", "503");
    await page.unroute("**/*.wasm");
    await press("#retry");
    await waitFor("#status", "Your move");
    assert.equal(await page.textContent("#alert"), "");
    assert.match(await page.textContent("#terms"), /^level 0/);
});

test("loading: the stored copy opens when the host fails, hangs or is gone", async () => {
    await open("#solve/examples", { serviceWorkers: "allow" });
    await waitFor("#readiness", "works offline");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const answer = (listener) => server.removeAllListeners("request").on("request", listener);
    for (const spoil of [() => answer((_, response) => response.writeHead(503).end()), () => answer(() => {}), stopServer]) {
        spoil();
        await page.reload();
        await waitFor("#status", "Black to live.");
    }
    await page.goto(`${url}index.html?from=home#learn`);
    await waitFor("#where", "Step 1");
});

test("storage: three finished games, a review and problems outlive a restart, and travel by export", async () => {
    await open(null);
    await prepare({ games: [FINISHED, { ...FINISHED, komi: 20.5 }], hasReview: true }, "#play/game0");
    await press("#accept");
    await waitFor("#status", "You win by 6.5 points");
    assert.match(await page.innerText("#count"), /Territory\s+21\s+14\s+Prisoners\s+1\s+1\s+Komi\s+–\s+0.5\s+Total\s+22\s+15.5/);
    assert.equal(await page.textContent("#next-level"), "Try level 3");
    await page.goto(`${url}#play/game1`);
    await waitFor("#status", "White is ahead");
    await press("#accept");
    await waitFor("#status", "mokumado wins by 13.5 points");
    await newGame({ size: "7", level: "1", komi: "3.5" });
    await waitFor("#terms", "level 1 · Japanese rules · komi 3.5");
    await clickPoint(page, "D4");
    await atMove(2);
    await press("#resign");
    await press("#dialog-accept");
    await waitFor("#status", "You resigned");
    const { name, text } = await downloaded("#download");
    assert.match(`${name} ${text}`, /^mokumado-\d{4}-\d\d-\d\d-\d{4}-level-1.sgf [^]*RE\[W\+R\]/);
    await press("#tab-solve");
    await chooseFile("#open-problem", "corner.sgf", `(;${THREE})`);
    await waitFor("h1", "corner");

    await page.close();
    page = await context.newPage();
    await page.goto(`${url}#games`);
    await waitFor("#game-list");
    const listed = await rows();
    [/You resigned/, /mokumado wins by 13.5/, /You win by 6.5/, /atari.sgf.*reviewed/].forEach((facts, index) => assert.match(listed[index], facts));
    const backup = (await downloaded("#export")).text;

    await newBrowser();
    await page.goto(`${url}#games`);
    for (const [bad, cause] of [[backup.slice(0, -9), /not a whole file/], [backup.replace('"version":1', '"version":2'), /version 2/], [backup.replace('"source"', '"sauce"'), /damaged at records.0/]]) {
        await chooseFile("#import", "bad.json", bad);
        await waitFor("#alert", cause);
    }
    assert.deepEqual(await stored("games"), []);
    for (const added of ["3 played games, 1 record and 1 set", "0 played games, 0 records and 0 sets"]) {
        await chooseFile("#import", "backup.json", backup);
        await waitFor("#status", added);
    }
    assert.deepEqual(await rows(), listed);
    await press("#game-list li button:text('Delete')");
    await press("#dialog-accept");
    await page.locator("#game-list", { hasNotText: "You resigned" }).waitFor();
    await press("#game-list li:last-child button:text('Review')");
    await waitFor("#mistakes", "1 clear mistake");
});

test("storage: version 1 is migrated, and its corrected count is the one that is accepted", async () => {
    await open("icon.svg");
    await page.evaluate(async (state) => {
        for (const source of [state.review.source, state["review-pending"]]) source.record = new TextEncoder().encode(source.record);
        const request = indexedDB.open("mokumado", 1);
        request.onupgradeneeded = () => Object.entries(state).reduce((store, [key, value]) => (store.put(value, key), store), request.result.createObjectStore("state"));
        await new Promise((done) => (request.onsuccess = () => done(request.result.close())));
    }, DATABASE_1);
    await page.goto(url);
    await waitFor("#status", "White is ahead by 51.5");
    assert.ok(!(await page.isChecked("#teach")));
    await press("#accept");
    await waitFor("#status", "mokumado wins by 51.5 points");
    await page.reload();
    assert.match((await downloaded("#download")).text, /RE\[W\+51.5\]/);
    await press("#tab-solve");
    await waitFor("#status", "White to live.");
    await press("#previous-problem");
    await waitFor("#status", "B[zz]");
    await press("#tab-games");
    await press("li:has-text('ann.sgf') button:text('Review')");
    await waitFor("#where", "Move 2 of 2");
    assert.deepEqual((await stored("reviews"))[0].reviewed, DATABASE_1.review.reviewed);
    await page.goBack();
    await press("li:has-text('pending.sgf') button:text('Review')");
    await waitFor("#mistakes");
    assert.equal(await page.textContent("#where"), "Move 0 of 3");
});

test("storage: a newer release's is left alone, a full one is reported, and the game can still be exported", async () => {
    await open("icon.svg");
    await page.evaluate(() => new Promise((done) => (indexedDB.open("mokumado", 3).onsuccess = (event) => done(event.target.result.close()))));
    await page.goto(url);
    await waitFor("#alert", "from a newer release");
    await waitFor("#status", "Your move");
    assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [{ name: "mokumado", version: 3 }]);

    await newBrowser();
    await prepare({ games: [{ size: 7 }] }, "#play/game0");
    await page.evaluate(() => void (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }));
    await clickPoint(page, "D4");
    await atMove(2);
    await waitFor("#alert", "it is full");
    await press("#tab-games");
    assert.match((await downloaded("#export")).text, /;B\[dd\]/);
});

test("play: a second tab follows, takes over the engine's turn, and keeps its own game apart", async () => {
    await open(null);
    await prepare({ games: [{ size: 7 }] }, "#play/game0");
    const [first, second] = [page, await context.newPage()];
    await second.goto(first.url());
    await atMove(0, second);
    await hold('"reply"');
    await clickPoint(first, "D4");
    await atMove(2, second);
    await atMove(2, first);
    await first.evaluate("release()");

    page = second;
    await newGame({ size: "9" });
    await atMove(0);
    await clickPoint(second, "E5");
    await atMove(2);
    page = first;
    await press("#undo");
    await atMove(0);
    assert.deepEqual((await stored("games")).map(({ turn }) => `${turn.lesson.position.width} ${turn.lesson.position.moves.length}`).sort(), ["7 0", "9 2"]);
});

test("play: a stone shows at once, a tap waits its turn, and the move list, redo and Back work", async () => {
    await open(null);
    // The corner is Black's for good, so the engine's reply cannot take the point that waits.
    await prepare({ games: [{ size: 9, black: "A2 B2 C2 D2 E2 F2 F1 B1 D1".split(" "), first: "B" }] }, "#play/game0");
    await hold('"play"');
    await clickPoint(page, "E5");
    assert.ok((await stones()).includes("B4,4"));
    await clickPoint(page, "E5");
    await clickPoint(page, "A1");
    await waitFor("#details", "You play A1 next");
    await page.evaluate("release()");
    await atMove(4);
    assert.match(await page.textContent("#move-list"), /^1 E52 \w\d3 A14 /);
    const present = await stones();
    await page.click("#move-list li button");
    await waitFor("#where", "Move 1 of 4");
    await page.waitForFunction(() => document.querySelectorAll('#board .stone').length === 10);
    await clickPoint(page, "J9");
    await atMove(4);
    assert.ok(!(await hand("paste", "(;SZ[9];B[ee])")));

    await press("#undo");
    await press("#undo");
    await atMove(0);
    await page.reload();
    await press("#redo");
    await press("#redo");
    await atMove(4);
    assert.deepEqual(await stones(), present);
    await press("#hint");
    await waitFor("#board .better");
    assert.equal(await focused(), "hint");
    await newGame({ size: "7" });
    await atMove(0);
    await page.goBack();
    await atMove(4);
});

test("play: the teacher's check outlives a reload, and a double tap on its buttons counts once", async () => {
    await open(null);
    await prepare({ games: [{ record: ATARI, record_moves: 0 }], isTeaching: true }, "#play/game0");
    const start = await stones();
    await hold('"warning"');
    await press("#pass");
    await page.waitForFunction(() => window.held);
    await page.reload();
    await waitFor("#panel .sentence", /captur/);
    await doubleTap("#take-back", ["#pass"]);
    assert.deepEqual([await stones(), await page.textContent("#status")], [start, "Your move, as Black."]);
    await press("#pass");
    await waitFor("#status", "blunder");
    assert.equal(await focused(), "take-back");
    await press("#panel .line.other");
    assert.match(await page.textContent("h1"), /You4 captured/);
    await page.keyboard.press("Escape");
    await doubleTap("#keep", ["#status", "Your move"]);
    await page.reload();
    await atMove(2);
});

test("play: a double tap on any other button that changes a game counts once", async () => {
    await open(null);
    await prepare({ games: [{ size: 9, moves: ["C3", "G7", "C7", "G3"] }, FINISHED, { ...FINISHED, komi: 1.5 }] }, "#play/game0");
    /** A tap that had got through would show at once as a change that is under way, and a moment later in the game. */
    const once = async (selector, ...settled) => {
        await doubleTap(selector, settled);
        const revisions = async () => (await stored("games")).map((game) => game.revision);
        const before = await revisions();
        assert.ok(!(await page.isVisible("dialog")), selector);
        await page.reload();
        await waitFor(...settled);
        assert.deepEqual(await revisions(), before, selector);
    };
    await once("#undo", "#where", "Move 2 of 2");
    await press("#undo");
    await atMove(0);
    await once("#redo", "#where", "Move 2 of 2");
    await once("#pass", "#where", "Move 4 of 4");
    await press("#resign");
    await once("#dialog-accept", "#status", "You resigned");
    await once("#undo", "#status", "Your move");
    await atMove(4);

    await page.goto(`${url}#play/game1`);
    await waitFor("#status", "Black is ahead by 6.5");
    await hold("toggle_dead");
    for (const vertex of ["A1", "G7"]) await clickPoint(page, vertex);
    await page.evaluate("release()");
    await page.waitForFunction(() => !document.querySelector('#board .faded'));
    await once("#play-on", "#status", "Your move");
    await page.goto(`${url}#play/game2`);
    await once("#accept", "#status", "You win by 5.5");
    await once("#rematch", "#status", "Your move, as Black");
    await page.goto(`${url}#play/game2`);
    await once("#next-level", "#terms", "level 3");
    assert.equal((await stored("games")).length, 5);
});

test("review: it is browsed while it runs, and outlives a bad file, a reload and a stop", async () => {
    await open("#review");
    const record = `(;SZ[9]${[..."abcdefghi"].map((x) => `;B[${x}b];W[${x}d];B[${x}f];W[${x}h]`).join("")})`;
    await page.selectOption("[name=effort]", "4");
    await page.fill("#record-text", record);
    await press("#review-text");
    await press("#forward");
    await waitFor("#standing", /Black A8 · [BW]\+/);
    assert.match(await page.textContent("#details"), /komi 0\. .*no komi/);
    assert.doesNotMatch(await page.textContent("#details"), /--/);
    await hand("drop", "milk, eggs");
    await waitFor("#alert", /^<b>list.sgf: no SGF game found/);
    await hand("paste", "(;SZ[9])");
    await waitFor("#alert", "no moves to review");

    const searches = async (least) => {
        for (;; await page.waitForTimeout(200)) {
            const found = (await stored("drafts"))[0]?.draft.searches.flatMap((search) => search?.text ?? []) ?? [];
            if (found.length >= least) return found;
        }
    };
    const early = await searches(1);
    await press("#cancel");
    assert.equal(await page.inputValue("#record-text"), record);
    await page.goBack();
    await page.reload();
    await waitFor("#where", "Move 1 of 36");
    const later = await searches(early.length + 1);
    assert.ok(early.every((search) => later.includes(search)));
});

test("review: a played game is reviewed once, and again with another komi and rules", async () => {
    await open(null);
    await prepare({ games: [{ size: 7, moves: ["D4", "C3"] }] }, "#play/game0");
    await press("#resign");
    await press("#dialog-accept");
    await press("#to-review");
    await waitFor("#side-B[aria-pressed=true]");
    await page.goBack();
    await page.reload();
    await hold("review_searches");
    await press("#to-review");
    await press("#again");
    await page.evaluate("release()");
    await page.fill("dialog [name=komi]", "30");
    await page.selectOption("dialog [name=rules]", "chinese");
    await press("#dialog-accept");
    await waitFor("#terms", /chinese rules · komi 30/i);
    assert.match(await page.textContent("#standing"), /^W\+/);
    await press("#tab-games");
    await waitFor("#game-list", "reviewed");
    assert.equal((await rows()).length, 1);
});

test("review: quick moves of one's own all count and are kept, and the quiz shows the reader's stone", async () => {
    await open(null);
    await prepare({ hasReview: true }, "#review/atari");
    await page.keyboard.press("n");
    await waitFor("#panel mark", "Mistake");
    assert.deepEqual([await page.textContent("#players bdi"), await page.textContent("blockquote"), await page.evaluate("window.ran")], [NAME, NAME, undefined]);
    assert.match((await downloaded("#download")).text, /BM\[/);

    await clickPoint(page, "J1");
    await waitFor("#status", "Black to play");
    await hold('"position"');
    for (const vertex of ["E5", "H1", "G1"]) await clickPoint(page, vertex);
    await page.evaluate("release()");
    await page.waitForURL(/J1,E5,H1,G1$/);
    const line = await stones();
    assert.ok(["W8,8", "B4,4", "W7,8", "B6,8"].every((stone) => line.includes(stone)));
    assert.match(await page.textContent("h1"), /Black4 captured/);
    await press("#tab-solve");
    await press("#tab-review");
    await waitFor("#panel h2", "Black G1");
    await press("#undo");
    await page.waitForURL(/H1$/);
    await clickPoint(page, "F1");
    await page.waitForURL(/F1$/);
    await press("#close");
    await waitFor("#variations", "H1 F1");
    await page.reload();
    await press("#variations a");
    await page.waitForURL(/G1$/);
    await waitFor("#panel h2", "Black G1");
    assert.deepEqual(await stones(), line);
    assert.deepEqual(await page.locator("#tree button").allTextContents(), ["J1", "E5", "H1", "F1", "G1"]);
    await press("#tree button:text('F1')");
    await page.waitForURL(/J1,E5,H1,F1$/);
    await page.goBack();

    await press("#quiz-B");
    await clickPoint(page, "E5");
    await waitFor("#quiz .verdict", "Right!");
    assert.deepEqual([(await stones()).includes("B4,4"), (await stones()).includes("B0,0")], [true, false]);
    await press("#quiz-end");

    const quiz = await downloaded("#download-problems");
    await press("#tab-solve");
    await chooseFile("#open-problem", quiz.name, quiz.text);
    await waitFor("#details", `Improve on move 1 of ${NAME}`);
    await clickPoint(page, "E5");
    await waitFor("#status", "Solved!");
});

test("solve: a problem opens ready to answer and cropped, with undo, a hint and a tick, and editing takes a copy", async () => {
    await open("#solve", { viewport: PHONE, hasTouch: true });
    await chooseFile("#open-problem", "three.sgf", `(;${THREE})(;${THREE}PL[W])`);
    await waitFor("h1", "three");
    await waitFor("#status", "Black to kill.");
    assert.ok((await page.locator("#board .stone").first().boundingBox()).width > 40);
    await tapPoint(page, "A1");
    await waitFor("#details", "After White's B1 White lives.");
    await press("#tab-learn");
    await press("#tab-solve");
    await waitFor("#status", "No, that fails");
    await tapPoint(page, "F1");
    await waitFor("#board .latest:not([cx='1'])");
    await press("#restart");
    await press("#hint");
    await waitFor("#status", "Try B1");
    await tapPoint(page, "B1");
    await waitFor("#status", "Solved!");
    await waitFor("#where", "1 of 2 ✓");
    await press("#next");
    await waitFor("#status", "White to live.");
    await tapPoint(page, "B1");
    await waitFor("#status", "Solved!");
    await press("#solve");
    const own = await downloaded("#download");

    await press("#edit");
    await waitFor("#tool-B");
    await tapPoint(page, "K10");
    await tapPoint(page, "K10");
    await doubleTap("#done", ["#hint"]);
    await waitFor("#status", "White to live.");
    await chooseFile("#open-problem", "own.sgf", own.text);
    await waitFor("#board .symbol");
    await press("#edit");
    await waitFor("#tool-B");
    assert.equal(await count("#board .at-stake"), 5);
    const sizes = (await stored("sets")).map(({ name, problems, solved }) => `${name} ${problems.map((it) => it.black.length)} ${solved}`);
    assert.deepEqual(sizes.sort(), ["My problems 8,7 ", "own 7 ", "three 7,7 0,1"]);
    await page.goto(`${url}#solve/examples`);
    await waitFor("h1", "Examples");
});

test("solve: a file's own title, question, marks and answers are used", async () => {
    await open("#solve");
    const answers = "(;B[as];W[bs]C[Two eyes.])(;B[fs]C[Good];W[bs](;B[gs]C[Done RIGHT])(;B[gr]))";
    await chooseFile("#open-problem", "book.sgf", `(;${THREE}GN[${NAME}]C[Play from outside.]LB[cs:a]${answers})`);
    await waitFor("#details", "Play from outside.");
    assert.deepEqual([await page.textContent("h1 bdi"), await page.textContent("#board .symbol"), await page.evaluate("window.ran")], [NAME, "a", undefined]);
    for (const [vertex, verdict, words] of [["A1", "No, that fails", "White answers at B1. Two eyes."], ["B1", "may not work", "not among"]]) {
        await clickPoint(page, vertex);
        await waitFor("#status", verdict);
        await waitFor("#details", words);
        await press("#undo");
    }
    await press("#solve");
    await waitFor("#status", "That is the answer");
    await press("#restart");
    await waitFor("#details", "Play from outside.");
    assert.equal(await page.textContent("#where"), "1 of 1");
    await clickPoint(page, "F1");
    await waitFor("#status", "Right so far");
    await clickPoint(page, "G1");
    await waitFor("#where", "✓");
    assert.equal(await page.textContent("#details"), "Done");
});

test("solve: each grade has a hundred problems, which open cropped, refute a wrong move and are played to their end", async () => {
    await open(null, { viewport: PHONE });
    for (const grade of ["easy", "intermediate", "hard"]) {
        const problems = await engine.problems(readFileSync(new URL(`../../web/site/solve/problems/${grade}.sgf`, import.meta.url)));
        assert.ok(problems.length >= 100, grade);
        for (const { author } of problems) {
            assert.equal(author.answers.filter((it) => it.parent === null && it.is_right).length, 1);
            assert.ok(author.group.length > 0 && /^(Black|White) to /.test(author.question), author.question);
        }
    }
    const [{ author, black, white }] = await engine.problems(readFileSync(new URL("../../web/site/solve/problems/easy.sgf", import.meta.url)));
    await page.goto(`${url}#solve`);
    await waitFor("#status", author.question);
    assert.ok((await stones()).length < black.length + white.length);
    const taken = [...black, ...white, ...author.answers.map((it) => it.move)];
    const isLegal = (move) => engine.position({ size: 19, black, white, first: author.answers[0].color, moves: [move] }).then(Boolean, () => false);
    for (const vertex of author.view.filter((it) => !taken.includes(it))) {
        if (!(await isLegal(vertex))) continue;
        await clickPoint(page, vertex);
        break;
    }
    await waitFor("#status", "No, that fails");
    await press("#restart");
    const line = author.answers.filter((it) => it.is_right);
    for (const [index, { move }] of line.entries()) {
        if (index % 2 === 1) continue;
        await (index === 0 ? waitFor("#status", author.question) : waitFor("#details", line[index - 1].move));
        await clickPoint(page, move);
    }
    await waitFor("#where", "1 of 100 ✓");
});

test("coach: several files give one report, whose deck remembers a failure and travels by export", async () => {
    await open(null);
    await prepare({ hasReview: true }, "#review/atari");
    await press("#side-B");
    await press("#tab-coach");
    await waitFor("#habits", "The commonest and the costliest is ignoring an atari");
    await press("#practise");
    await clickPoint(page, "A9");
    await waitFor("#deck #status", "No, that fails");
    await press("#deck-end");
    await waitFor("#practice", "The next one is due in 1 day.");
    await press(".habit a");
    await waitFor("#where", "Move 1 of 4");
    await press("#tab-games");
    assert.deepEqual(JSON.parse((await downloaded("#export")).text).practice.map((it) => it.history), ["0"]);

    await page.goto(`${url}#review`);
    const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("#open-record")]);
    await chooser.setFiles([file("a.sgf", "(;SZ[7]PB[Eve]PW[Al];B[dd];W[cc])"), file("list.txt", "milk"), file("b.sgf", "(;SZ[7]PB[Bo]PW[eve];B[cc];W[dd])")]);
    await waitFor("#alert", "list.txt: no SGF game found");
    await waitFor("#report h1", /^eve2 games/i);
    assert.deepEqual((await page.locator("#studies a").allTextContents()).sort(), ["Al", "Bo"]);
});

test("play: the clock runs on the player's turn, outlives a reload and ends the game", async () => {
    await open(null);
    await page.clock.install();
    await prepare({ games: [{ size: 7 }] }, "#play/game0");
    await newGame({ minutes: "1" });
    await waitFor("#clock", /^(1:00|0:5)/);
    await page.clock.runFor(30_000);
    await clickPoint(page, "D4");
    await atMove(2);
    await page.reload();
    await waitFor("#clock", /^0:[0-4]/);
    await page.clock.runFor(41_000);
    await waitFor("#status", "Your time has run out.");
    assert.match((await downloaded("#download")).text, /RE\[W\+T\]/);
    await press("#undo");
    await waitFor("#status", "Your move");
    assert.equal(await count("#clock"), 0);
});

test("learn: the lesson goes through the rules to a first game at level 0, with sound", async () => {
    await open("#learn", { viewport: PHONE, hasTouch: true });
    for (const [index, { answers = ["C3"], isForbidden, success, rows, opening }] of STEPS.entries()) {
        await waitFor("#where", `Step ${index + 1} of`);
        if (opening) await waitFor("#board .latest");
        if (index > 0) {
            await tapPoint(page, `A${rows.length}`);
            await waitFor("#details", "Not there");
        }
        await (answers[0] === "pass" ? press("#pass") : tapPoint(page, answers[0]));
        await waitFor("#status.right");
        await waitFor(".card", success);
        assert.ok(await isInView(page, "#status"), success);
        if (isForbidden) {
            const points = (symbols) => rows.flatMap((row, y) => [...row].flatMap((it, x) => (symbols.includes(it) ? "ABCDE"[x] + (rows.length - y) : [])));
            await assert.rejects(engine.position({ size: rows.length, black: points("X%"), white: points("O"), first: "W", moves: [opening, answers[0]] }), /ko/);
        }
        if (index + 1 < STEPS.length) await press("#next");
    }
    assert.equal(await page.textContent("#status"), "You win by 1.5 points.");
    await press("#first-game");
    await waitFor("#terms", "level 0");
    await page.evaluate("window.tones = 0; OscillatorNode.prototype.start = () => tones++; OscillatorNode.prototype.stop = () => {}");
    await page.uncheck("#teach");
    await tapPoint(page, "E5");
    await atMove(2);
    await page.uncheck("#sound");
    await press("#pass");
    await atMove(4);
    assert.equal(await page.evaluate("tones"), 2);
});

test("phone: a stone on 19x19 needs a second tap, and nothing is clipped, with large text or sideways", async () => {
    await open(null, { viewport: PHONE, hasTouch: true });
    await prepare({ games: [{ size: 19, moves: ["pass", "A19", "D4", "pass"] }], hasReview: true }, "#play/game0");
    const [[, first], [, second]] = [await pixelsOf(page, "K1"), await pixelsOf(page, "K2")];
    assert.ok((await page.locator(".notice").boundingBox()).y >= first + 0.48 * (first - second), "the notice of a pass hides no stone");
    const place = await page.locator("#pass").boundingBox();
    await tapPoint(page, "T1");
    await waitFor(".notice", "Tap T1 again");
    assert.equal((await stones()).length, 2);
    await tapPoint(page, "T1");
    await atMove(6);
    assert.deepEqual(await page.locator("#pass").boundingBox(), place);
    for (const part of ["#board", "#status", "#undo"]) assert.ok(await isInView(page, part), part);

    await page.goto(`${url}#review/atari`);
    await page.tap("#later-mistake");
    for (const part of ["#board", "#panel .verdict", "#panel .sentence"]) assert.ok(await isInView(page, part), part);
    await tapPoint(page, "J1");
    assert.equal(await page.textContent("#where"), "Move 2 of 4");

    await page.setViewportSize({ width: 360, height: 640 });
    for (const size of ["100%", "200%"]) {
        await page.evaluate((size) => (document.documentElement.style.fontSize = size), size);
        for (const [section, part] of [["learn", "#next"], ["play", "#pass"], ["review", "#mistakes"], ["solve", "#hint"], ["coach", "#no-report"], ["games", "#game-list"]]) {
            await press(`#tab-${section}`);
            await waitFor(part);
            await assertNothingIsClipped(`${section} at ${size}`);
        }
    }
    await page.evaluate("document.documentElement.style.fontSize = ''");
    await page.setViewportSize({ width: 640, height: 320 });
    await press("#tab-play");
    await press("#new-game");
    assert.ok(await isInView(page, "#dialog-accept"));
});
