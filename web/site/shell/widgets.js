// Small parts that the sections share.

import morphdom from "morphdom";
import { button, html } from "../../ui/elements.js";

/** @import { Child } from "../../ui/elements.js" */
/** @import { VariationPlayer } from "../../ui/variation.js" */

/**
 * Gives `parent` these new children, and keeps the elements that stay the same. A button that was
 * replaced while it is pressed would give no click.
 * @type {(parent: HTMLElement, ...children: Child[]) => void}
 */
export function redraw(parent, ...children) {
    /** @type {(kept: HTMLElement, fresh: HTMLElement) => boolean} */
    const onBeforeElUpdated = (kept, { onclick, onchange }) => Boolean(Object.assign(kept, { onclick, onchange }));
    morphdom(parent, html("div", {}, ...children), { childrenOnly: true, onBeforeElUpdated });
}

/**
 * A button that keeps the focus even while it is switched off.
 * @type {(id: string, text: string, action: () => unknown, options?: {isOff?: boolean, isPrimary?: boolean, isOn?: boolean}) => HTMLElement}
 */
export const action = (id, text, action, { isOff = false, isPrimary = false, isOn } = {}) =>
    button({ id, class: isPrimary && "primary", "aria-disabled": isOff, "aria-pressed": isOn?.toString() }, () => isOff || action(), text);

/** @type {(...children: Child[]) => HTMLElement} */
export const actions = (...children) => html("div", { class: "actions" }, ...children);

/** @type {(text: string, tone?: string | false) => HTMLElement} */
export const status = (text, tone) => html("p", { id: "status", class: `verdict ${tone || ""}`, role: "status" }, text);

/** @type {(...children: Child[]) => HTMLElement} */
export const details = (...children) => html("p", { id: "details" }, ...children);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** @type {(name: string, label: string, options: [value: string | number, text: string][], chosen: string | number, onChange?: (value: string) => unknown) => HTMLElement} */
export function choice(name, label, options, chosen, onChange) {
    const select = html("select", { name }, ...options.map(([value, text]) => html("option", { value, selected: String(value) === String(chosen) }, text)));
    select.onchange = (event) => onChange?.(/** @type {HTMLSelectElement} */ (event.target).value);
    return field(label, select);
}

/** @type {(id: string, title: string, symbol: string, action: () => unknown, isOff: boolean) => HTMLElement} */
const step = (id, title, symbol, action, isOff) => button({ id, title, "aria-label": title, "aria-disabled": isOff }, () => isOff || action(), symbol);

/**
 * The buttons that step through moves. Unlike an action, each may be tapped as fast as one likes.
 * @type {(number: number, last: number, show: (number: number) => unknown) => HTMLElement}
 */
export const stepper = (number, last, show) =>
    html(
        "nav",
        { class: "steps", "aria-label": "Moves" },
        step("first", "Start (Home)", "«", () => show(0), number === 0),
        step("back", "Back (←)", "‹", () => show(number - 1), number === 0),
        step("forward", "Forward (→)", "›", () => show(number + 1), number === last),
        step("last", "End (End)", "»", () => show(last), number === last),
    );

/** @type {(event: KeyboardEvent, number: number, last: number, show: (number: number) => unknown) => void} */
export function pressStep(event, number, last, show) {
    const target = { Home: 0, ArrowLeft: number - 1, ArrowRight: number + 1, End: last }[event.key];
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (target >= 0 && target <= last && target !== number) show(target);
}

/** @param {VariationPlayer} player */
export function variationControls(player) {
    const { line } = player;
    return (
        line &&
        html(
            "nav",
            { class: "steps", "aria-label": "The variation" },
            step("line-back", "Back (←)", "‹", () => player.step(-1), line.steps <= 1),
            step("line-on", "Forward (→)", `${line.steps}/${line.variation.length} ›`, () => player.step(1), line.steps >= line.variation.length),
            actions(action("line-close", "Close", () => player.toggle(line.variation, line.statement))),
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

/**
 * Asks in a dialog, and gives the answers, or nothing if it is cancelled.
 * @type {(title: string, verb: string, ...content: Child[]) => Promise<Record<string, string> | undefined>}
 */
export function ask(title, verb, ...content) {
    const accept = html("button", { class: "primary", id: "dialog-accept" }, verb);
    const cancel = button({ id: "dialog-cancel" }, () => dialog.close(), "Cancel");
    const form = html("form", {}, html("h2", { id: "dialog-title" }, title), html("div", { class: "questions" }, ...content), actions(cancel, accept));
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

/** Each rule set's name, by the word that the engine takes for it. */
export const RULE_NAMES = new Map([["japanese", "Japanese"], ["chinese", "Chinese"], ["aga", "AGA"], ["korean", "Korean"], ["new-zealand", "New Zealand"]]);

/** @type {(value: string | number | undefined, placeholder: string) => HTMLElement} */
export const komiField = (value, placeholder) => field("Komi", html("input", { name: "komi", type: "number", step: 0.5, min: -150, max: 150, value, placeholder }));
