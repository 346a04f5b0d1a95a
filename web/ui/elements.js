// The means of building a page. Texts only ever become text nodes.

/** @import { Color } from "./review.js" */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes  False and undefined leave one out. */
/** @typedef {Node | string | false | null | undefined} Child */

export const NAMES = { B: "Black", W: "White" };

/** @type {(color: Color) => Color} */
export const opponent = (color) => (color === "B" ? "W" : "B");

/**
 * Replaces the children of `parent`, leaving out those that are absent. If one had the focus, the
 * new element with the same `data-key` gets it, so that a redraw does not send the keyboard back
 * to the top of the page.
 * @template {Element} T
 * @param {T} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
    const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
    parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
    if (key) /** @type {HTMLElement | null} */ (parent.querySelector(`[data-key="${key}"]`))?.focus({ preventScroll: true });
    return parent;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value !== undefined) element.setAttribute(name, String(value));
    }
    return fill(element, ...children);
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[Tag]} */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @type {<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Child[]) => SVGElementTagNameMap[Tag]} */
export const svg = (tag, attributes = {}, ...children) =>
    build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, action: () => unknown, ...children: Child[]) => HTMLButtonElement} */
export const button = (attributes, action, ...children) =>
    Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick: () => void action() });

/** @type {(attributes: Attributes, action: (isOn: boolean) => void, ...label: Child[]) => HTMLLabelElement} */
export function checkbox(attributes, action, ...label) {
    const input = html("input", { type: "checkbox", ...attributes });
    input.onchange = (event) => action(/** @type {HTMLInputElement} */ (event.target).checked);
    return html("label", { class: "switch" }, input, ...label);
}

/** @type {(name: string, content: string | Uint8Array) => void} */
export function download(name, content) {
    const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The JSON that the program has written into this page. */
export const pageData = () => JSON.parse(document.getElementById("review")?.textContent ?? "");

/** @param {number} lead  Black's. */
export const leadText = (lead) => `${lead < 0 ? "W" : "B"}+${Math.abs(lead).toFixed(1)}`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(color: Color, name: string, ...notes: (string | false)[]) => HTMLElement} */
export const player = (color, name, ...notes) =>
    html("span", { class: `player ${color}` }, html("bdi", {}, name || NAMES[color]), html("small", {}, notes.filter(Boolean).join(" · ")));

/**
 * A board with a heading and a column of cards, which lies beside the board or below it.
 * @type {(board: {element: HTMLElement, ratio: number}, heading: HTMLElement, ...cards: Child[]) => HTMLElement}
 */
export function boardLayout(board, heading, ...cards) {
    const layout = html("main", { class: "board-layout" }, heading, board.element, html("div", { class: "cards" }, ...cards));
    layout.style.setProperty("--ratio", String(board.ratio));
    return layout;
}
