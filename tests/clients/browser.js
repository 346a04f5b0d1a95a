// What the tests in headless Chromium share. CHROMIUM is the browser, or else that on the PATH.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 720 };

export function launch() {
    const executablePath = process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim();
    return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Where a point of the board is on the screen.
 * @param {Page} page
 * @param {string} vertex
 * @returns {Promise<[number, number]>}
 */
export async function pixelsOf(page, vertex) {
    await page.locator("#board").scrollIntoViewIfNeeded();
    const grid = await page.locator("#board").evaluate((/** @type {SVGGraphicsElement} */ board) => {
        const { a, e, f } = /** @type {DOMMatrix} */ (board.getScreenCTM());
        return { unit: a, left: e, top: f, rows: Number(board.dataset.height) };
    });
    const column = "ABCDEFGHJKLMNOPQRSTUVWXYZ".indexOf(vertex[0]);
    return [grid.left + grid.unit * column, grid.top + grid.unit * (grid.rows - Number(vertex.slice(1)))];
}

/** @type {(page: Page, vertex: string) => Promise<void>} */
export const clickPoint = async (page, vertex) => page.mouse.click(...(await pixelsOf(page, vertex)));

/** @type {(page: Page, vertex: string) => Promise<void>} */
export const tapPoint = async (page, vertex) => page.touchscreen.tap(...(await pixelsOf(page, vertex)));

/** @type {(page: Page, selector: string) => Promise<boolean>} */
export const isInView = (page, selector) =>
    page.locator(selector).first().evaluate((element) => {
        const { top, bottom, left, right, height } = element.getBoundingClientRect();
        return height > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    });
