// The review's page in headless Chromium, opened from a file as its users open it.
// MOKUMADO is the binary to test, or else that on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, clickPoint, isInView, launch, tapPoint } from "./browser.js";

const NAME = "</script><script>window.ran = 1</script>]\\";
const COMMENT = '<!--<script><img src=x onerror="window.ran = 1"> {data} ]\\';
const escaped = (text) => text.replace(/[\\\]]/g, "\\$&");
// The two chains in the middle are in atari. Black plays elsewhere, and White captures.
const RECORD = readFileSync(new URL("../fixtures/atari.sgf", import.meta.url), "utf8")
    .replace("PB[Ann]", `PB[${escaped(NAME)}]`)
    .replace("C[Oops]", `C[${escaped(COMMENT)}]`);

// Forty quiet moves on 19x19, the last of them a pass.
const LONG_RECORD = `(;SZ[19]KM[6.5]${Array.from({ length: 39 }, (_, index) => {
    const [x, y] = [(index * 5) % 17, Math.floor(index / 3)].map((line) => String.fromCharCode(98 + line));
    return `;${"BW"[index % 2]}[${x}${y}]${index === 6 ? "C[Hello]" : ""}`;
}).join("")};W[])`;

const folder = mkdtempSync(join(tmpdir(), "mokumado-"));
let browser, page, review, troubles, small, long;

function reviewed(name, record, playouts) {
    const [game, json, html] = ["sgf", "json", "html"].map((kind) => join(folder, `${name}.${kind}`));
    writeFileSync(game, record);
    execFileSync(process.env.MOKUMADO ?? "mokumado", ["review", game, "--playouts", playouts, "--seed", "1", "--json", json, "--html", html]);
    return { html, review: JSON.parse(readFileSync(json, "utf8")) };
}

/** Gives the long game the mistakes, the weak group and the unclear fight that the page has to lay out, whatever the search thinks. */
function plantFindings({ html, review }) {
    const mistake = small.review.moves[0];
    for (const turn of review.moves) {
        const isListed = turn.number >= 10 && turn.number < 30;
        Object.assign(turn, { is_listed: isListed, is_mistake: isListed, verdict: isListed ? "mistake" : "unknown" });
        if (isListed) Object.assign(turn, { ...mistake, number: turn.number, color: turn.color, loss: 40 - turn.number });
    }
    review.positions.forEach((position, number) => (position.is_unclear = number >= 32 && number <= 35));
    review.positions[10].weak_groups = [{ color: "B", stones: ["B18", "M18"], survival: 0.4 }];
    writeFileSync(html, readFileSync(html, "utf8").replace(/(id="review">)[^]*?(<\/script>)/, (_, start, end) => start + JSON.stringify(review) + end));
}

before(async () => {
    small = reviewed("small", RECORD, "3000");
    long = reviewed("long", LONG_RECORD, "60");
    plantFindings(long);
    browser = await launch();
});

after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
});

async function open(game, viewport = DESKTOP) {
    page = await browser.newPage({ viewport, hasTouch: true });
    [review, troubles] = [game.review, []];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    await page.goto(pathToFileURL(game.html).href);
}

afterEach(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
});

const count = (selector) => page.locator(selector).count();
const stonesAfter = (number) => review.positions[number].stones.join("").replaceAll(".", "").length;

async function assertAt(number) {
    assert.equal(await page.textContent("#where"), `Move ${number} of ${review.moves.length}`);
    assert.equal(await count("#board .stone"), stonesAfter(number));
}

/** Moves a real finger from the middle of the graph, so that the browser decides whether it scrolls. */
async function dragOnGraph(across, down) {
    await page.locator("#graph").scrollIntoViewIfNeeded();
    const box = await page.locator("#graph").boundingBox();
    const session = await page.context().newCDPSession(page);
    const at = (share) => [{ x: box.x + box.width / 2 + share * across, y: box.y + box.height / 2 + share * down }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let step = 1; step <= 20; step++) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 20) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("keys, buttons and stones step through the game, and a reload keeps the move", async () => {
    await open(small);
    const last = review.moves.length;
    for (const [key, number] of [["ArrowLeft", 0], ["ArrowRight", 1], ["ArrowRight", 2], ["End", last], ["ArrowRight", last], ["Home", 0], ["n", 1]]) {
        await page.keyboard.press(key);
        await assertAt(number);
    }
    for (const [id, number] of [["forward", 2], ["last", last], ["back", last - 1]]) {
        await page.click(`#${id}`);
        await assertAt(number);
    }
    await page.reload();
    await assertAt(last - 1);
    assert.match(await page.textContent("#players"), /0 captured.*4 captured/);
    assert.equal(await count('#board .star[cx="4"][cy="4"]'), 1);
    await clickPoint(page, "A9");
    await assertAt(1);
});

test("a click on the graph goes to that move, and a right click does not", async () => {
    await open(small);
    const line = await page.locator("#graph .band").boundingBox();
    const click = (number, button) => page.mouse.click(line.x + (line.width * number) / review.moves.length, line.y + line.height / 2, { button });
    for (const number of [3, review.moves.length, 0]) {
        await click(number, "left");
        await assertAt(number);
    }
    await click(3, "right");
    await assertAt(0);
});

test("a mistake is explained without its factors, and those of a good move are folded away", async () => {
    await open(small);
    await page.click('#mistakes [data-move="1"] button');
    assert.equal(await page.textContent("#panel mark"), "Mistake");
    assert.deepEqual(await page.locator("#panel .verdict, #panel .sentence span").allTextContents(), review.moves[0].sentences);
    assert.equal(await count("#panel .factors"), 0);
    await page.keyboard.press("ArrowRight");
    assert.ok(!(await page.locator("#panel .factors").first().isVisible()));
    await page.click("#panel summary");
    assert.ok(await page.locator("#panel .diagram").first().isVisible());
});

test("the story comes first, and leads to the moves that it tells of", async () => {
    await open(small);
    assert.deepEqual(await page.locator("#panel .story span").allTextContents(), review.story.sentences.map(({ text }) => text));
    await page.locator("#panel .story button").first().click();
    await assertAt(1);
});

test("an answer that the review did not measure is right only if that is clear", async () => {
    await open(small);
    const rulings = await page.evaluate(async (module) => {
        const { rulingOn } = await import(module);
        const turn = { loss: 20, other: { move: "E5" } };
        const tried = { played: { move: "C3", variation: [] }, other: turn.other, verdict: "fine", loss: 1, error: 2 };
        return [{}, { error: 30 }, { other: { move: "G7" } }, { is_futile: true }, { loss: 15 }].map((change) => rulingOn(turn, { ...tried, ...change }).is_right);
    }, "ui/quiz.js");
    assert.deepEqual(rulings, [true, undefined, undefined, false, false]);
});

test("a variation opens at its first move, steps on, and keeps Home and the focus", async () => {
    await open(small);
    await page.keyboard.press("n");
    await page.press("#panel .line.other", "Enter");
    const where = (step) => `Variation at move 1: ${step} of ${review.moves[0].other.variation.length}`;
    assert.equal(await count("#board .stone"), stonesAfter(0) + 1 - 4);
    assert.match(await page.textContent("#players"), /4 captured.*0 captured/);
    assert.equal(await page.evaluate("document.activeElement.dataset.key"), "other");
    for (const [key, step] of [["ArrowRight", 2], ["Home", 1]]) {
        await page.keyboard.press(key);
        assert.equal(await page.textContent("#where"), where(step));
    }
    await page.keyboard.press("Escape");
    await assertAt(1);
    await clickPoint(page, "E5");
    assert.equal(await page.textContent("#where"), where(1));
});

test("a sentence plays as far as it speaks of, and marks its stones", async () => {
    await open(small);
    await page.keyboard.press("n");
    const index = review.moves[0].explanation.findIndex(({ steps }) => steps > 1);
    const { steps, stones } = review.moves[0].explanation[index];
    await page.locator("#panel .sentence button").nth(index).click();
    await page.locator("#where", { hasText: `: ${steps} of` }).waitFor();
    assert.ok(stones.length > 0);
    assert.equal(await count("#board .at-stake"), stones.length);
});

test("the quiz hides the answer, judges each try, and counts those that were right at once", async () => {
    await open(small);
    await page.click("#quiz-B");
    assert.equal(await count("#board .stone"), stonesAfter(0));
    assert.equal(await count("#board .better, #board .owned"), 0);
    assert.doesNotMatch(await page.innerText("body"), /E5/);
    for (const [vertex, verdict] of [["A9", /the move from the game/], ["J1", /^J1 is not one of the reviewer's choices/], ["E5", /^Right!/]]) {
        await clickPoint(page, vertex);
        assert.match(await page.textContent("#quiz .verdict"), verdict);
    }
    assert.ok(await page.isVisible("#panel .sentence"));
    await page.click("#quiz-end");
    await assertAt(1);

    // The keyboard's cursor starts in the centre, which is the answer.
    await page.press("#quiz-B", "Enter");
    for (const key of ["Enter", "ArrowLeft", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.match(await page.textContent("#quiz .verdict"), /^Right!/);
    while (await page.isVisible("#quiz-next")) {
        await page.click("#quiz-next");
        await page.click("#quiz-reveal");
    }
    assert.match(await page.textContent("#tally"), /You found 1 of \d at the first try/);
});

test("on a large board, a finger has to confirm its answer", async () => {
    await open(long, PHONE);
    await page.tap("#quiz-B");
    await tapPoint(page, "E5");
    assert.equal(await page.textContent(".notice"), "Tap E5 again");
    assert.doesNotMatch(await page.textContent("#quiz .verdict"), /Right/);
    await tapPoint(page, "E5");
    assert.match(await page.textContent("#quiz .verdict"), /^Right!/);
    await page.tap("#quiz-next");
    assert.match(await page.textContent("#quiz h2"), /problem 2 of 10, at move 13/);
});

test("a slanted scroll that starts on the graph keeps the move, and a sideways drag changes it", async () => {
    await open(long, PHONE);
    await page.tap("#later-mistake");
    await page.locator("#graph").scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate("scrollY");
    await dragOnGraph(10, -120);
    await page.waitForFunction(`scrollY > ${scrolled + 50}`);
    await assertAt(10);
    await page.reload();
    await dragOnGraph(190, 10);
    await assertAt(40);
});

test("on a phone the board, the verdict and the next mistake share a screen, and Show brings the board back", async () => {
    await open(long, PHONE);
    await page.tap("#later-mistake");
    for (const part of ["#board", "#panel .verdict", "#later-mistake"]) assert.ok(await isInView(page, part), part);
    for (const show of ["#panel .sentence button", "#panel .line.other", "#mistakes li button + button"]) {
        await page.locator(show).first().evaluate((button) => button.scrollIntoView());
        assert.ok(!(await isInView(page, "#board")), show);
        await page.locator(show).first().tap();
        assert.ok((await isInView(page, "#board")) && (await page.isVisible(".board.variation")), show);
    }
});

test("it fits small screens, with figures that can be read", async () => {
    await open(long);
    await page.keyboard.press("n");
    await page.check("#show-weak");
    await page.evaluate("scrollTo(0, 0)");
    for (const [width, height, least] of [[320, 568, 280], [390, 720, 370], [720, 390, 360]]) {
        await page.setViewportSize({ width, height });
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
        assert.ok((await page.locator("#board").boundingBox()).width >= least && (await isInView(page, "#board")), `${width}`);
        const pixels = await page.locator("#board .chance").evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
        assert.ok(pixels > 10.5, `${pixels} at ${width}`);
    }
});

test("a reader who was one of the players visits only that one's mistakes", async () => {
    await open(long);
    await page.click("#side-B");
    for (const number of [11, 13]) {
        await page.keyboard.press("n");
        await assertAt(number);
    }
    assert.deepEqual([await page.isVisible("#quiz-B"), await page.isVisible("#quiz-W")], [true, false]);
});

test("the current row of the list is whole and in view", async () => {
    await open(long);
    for (let number = 10; number < 30; number++) {
        await page.keyboard.press("n");
        const [row, list] = await Promise.all(["#mistakes .current", "#mistakes ol:has(.current)"].map((part) => page.locator(part).boundingBox()));
        assert.ok(row.y >= list.y - 1 && row.y + row.height <= list.y + list.height + 1, `${number}`);
    }
});

test("the board starts calm, and the switches work at a mistake too", async () => {
    await open(long);
    await page.keyboard.press("n");
    for (const [id, marks] of [["weak", ".weak"], ["ownership", ".owned"]]) {
        assert.equal(await count(`#board ${marks}`), 0);
        await page.check(`#show-${id}`);
        assert.ok((await count(`#board ${marks}`)) > 0, id);
    }
    const { error, deviation } = review.positions[10];
    assert.ok((await page.textContent("#standing")).endsWith(`give or take ${error.toFixed(0)}`));
    await page.check("#show-spread");
    assert.ok((await page.textContent("#standing")).includes(`spread ${deviation.toFixed(0)}`));
});

test("an unclear fight, a comment and a pass are marked", async () => {
    await open(long);
    const [band, hatching, comment] = await Promise.all([".band", ".unclear", ".comment"].map((part) => page.locator(`#graph ${part}`).boundingBox()));
    const moveAt = (x) => Math.round((2 * 40 * (x - band.x)) / band.width) / 2;
    assert.deepEqual([hatching.x, hatching.x + hatching.width, comment.x + comment.width / 2].map(moveAt), [31.5, 35.5, 7]);
    await page.keyboard.press("End");
    assert.equal(await page.textContent(".notice"), "White passes");
});

test("names and comments stay text", async () => {
    await open(small);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#players bdi"), NAME);
    assert.equal(await page.textContent("#panel blockquote"), COMMENT);
    assert.equal(await page.evaluate("window.ran"), undefined);
});
