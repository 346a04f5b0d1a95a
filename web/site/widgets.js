// Small parts that the three sections share.

import { button, fill, html } from "../ui/elements.js";

/** @import { Child } from "../ui/elements.js" */
/** @import { VariationPlayer } from "../ui/variation.js" */

const RECORD_TYPES = ".sgf,.gib,.ngf,.ugf,.ugi,.gz,text/plain,application/octet-stream";
/** Enough for the engine to see that a file is too large, without reading all of it. */
const MAX_READ_BYTES = 4_000_001;

/** @param {string} text */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Shows an error at the top of the page, until it is dismissed.
 * @param {unknown} error
 * @param {string} context
 */
export function report(error, context) {
    const alert = /** @type {HTMLElement} */ (document.getElementById("alert"));
    fill(alert, html("p", {}, `${context}: ${messageOf(error)}`), button({ "aria-label": "Dismiss" }, dismiss, "×"));
}

export const dismiss = () => document.getElementById("alert")?.replaceChildren();

/** One piece of work at a time: starting the next stops the last. */
export class Task {
    /** What is being done, in words for the reader, or nothing. */
    label = "";
    #controller = new AbortController();
    #onChange;

    /** @param {(error?: string) => void} onChange  Called as work starts and ends. */
    constructor(onChange) {
        this.#onChange = onChange;
    }

    stop() {
        this.#controller.abort();
        this.label = "";
    }

    /**
     * @param {string} label
     * @param {(signal: AbortSignal) => Promise<unknown>} work
     */
    async run(label, work) {
        this.stop();
        const { signal } = (this.#controller = new AbortController());
        this.label = label;
        this.#onChange();
        const error = await work(signal).then(() => undefined, (cause) => sentence(messageOf(cause)));
        if (signal.aborted) return;
        this.label = "";
        this.#onChange(error);
    }
}

/**
 * A button that keeps the focus through a redraw, even while it is switched off.
 * @type {(id: string, text: string, action: () => unknown, options?: {isOff?: boolean, isPrimary?: boolean, isOn?: boolean}) => HTMLElement}
 */
export const action = (id, text, action, { isOff = false, isPrimary = false, isOn } = {}) =>
    button({ id, "data-key": id, class: isPrimary && "primary", "aria-disabled": isOff, "aria-pressed": isOn?.toString() }, () => isOff || action(), text);

/** @type {(...children: Child[]) => HTMLElement} */
export const actions = (...children) => html("div", { class: "actions" }, ...children);

/** @type {(name: string, label: string, options: [value: string | number, text: string][], chosen: string | number, onChange?: (value: string) => unknown) => HTMLElement} */
export function choice(name, label, options, chosen, onChange) {
    const select = html("select", { name, "data-key": name }, ...options.map(([value, text]) => html("option", { value, selected: String(value) === String(chosen) }, text)));
    select.onchange = () => onChange?.(select.value);
    return html("label", { class: "field" }, html("span", {}, label), select);
}

/** @param {VariationPlayer} player */
export function variationControls(player) {
    const { line } = player;
    return (
        line &&
        actions(
            action("line-back", "‹ Back", () => player.step(-1), { isOff: line.steps <= 1 }),
            action("line-on", `On › ${line.steps}/${line.variation.length}`, () => player.step(1), { isOff: line.steps >= line.variation.length }),
            action("line-close", "Close", () => player.toggle(line.variation, line.statement)),
        )
    );
}

/**
 * Arrow keys step through an open variation, and Escape closes it.
 * @param {VariationPlayer} player
 * @param {KeyboardEvent} event
 */
export function pressInVariation(player, { key }) {
    if (key === "ArrowLeft" || key === "ArrowRight") player.step(key === "ArrowLeft" ? -1 : 1);
    if (key === "Escape" && player.line) player.toggle(player.line.variation, player.line.statement);
}

/** @param {File} file */
export const bytesOf = async (file) => new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());

/** @param {(file: File) => unknown} open */
export function chooseFile(open) {
    const input = html("input", { type: "file", accept: RECORD_TYPES });
    input.onchange = () => input.files?.[0] && open(input.files[0]);
    input.click();
}

/**
 * @param {string} name
 * @param {string} sgf
 */
export function download(name, sgf) {
    const href = URL.createObjectURL(new Blob([sgf], { type: "application/x-go-sgf" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Asks in a dialog, and gives the answers, or nothing if it is cancelled.
 * @type {(title: string, verb: string, ...content: Child[]) => Promise<Record<string, string> | undefined>}
 */
export function ask(title, verb, ...content) {
    const accept = html("button", { class: "primary", id: "dialog-accept" }, verb);
    const form = html("form", {}, html("h2", { id: "dialog-title" }, title), ...content, actions(button({}, () => dialog.close(), "Cancel"), accept));
    /** @type {HTMLDialogElement} */
    const dialog = html("dialog", { "aria-labelledby": "dialog-title" }, form);
    document.body.append(dialog);
    dialog.showModal();
    return new Promise((resolve) => {
        form.onsubmit = (event) => {
            event.preventDefault();
            resolve(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
            dialog.close();
        };
        dialog.onclose = () => resolve(void dialog.remove());
    });
}
