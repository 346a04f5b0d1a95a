// Messages that stay on the screen until they are dismissed or their cause has gone.

import { button, html } from "../../ui/elements.js";

/** @param {string} text */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message || error.name : String(error));

/** @typedef {"file" | "storage" | "engine"} Topic  Each has at most one message. */

/** @param {Topic} topic */
export const dismiss = (topic) => document.querySelector(`#alert [data-topic=${topic}]`)?.remove();

/**
 * @param {Topic} topic
 * @param {string} text
 * @param {() => unknown} [retry]
 */
export function report(topic, text, retry) {
    dismiss(topic);
    const answer = retry ? button({ id: "retry" }, retry, "Try again") : button({ "aria-label": "Dismiss" }, () => dismiss(topic), "×");
    document.getElementById("alert")?.append(html("div", { "data-topic": topic }, html("p", {}, text), answer));
}

/**
 * Reports a failure of `work` as a fault of the file of this name.
 * @param {string} name
 * @param {() => Promise<unknown>} work
 */
export async function withFile(name, work) {
    dismiss("file");
    await work().catch((error) => report("file", `${name}: ${messageOf(error)}`));
}
