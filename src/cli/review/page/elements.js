// The review, and the means of building the page. Texts only ever become text nodes.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Review} */
const review = JSON.parse(byId("review").textContent);
const NAMES = { B: "Black", W: "White" };

/**
 * Replaces the children of `parent`, leaving out those that are absent.
 * @template {Element} T
 * @param {T} parent
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(parent, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) parent.setAttribute(name, String(value));
    parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
    return parent;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, action: () => void, ...children: Child[]) => HTMLElement} */
const button = (attributes, action, ...children) => Object.assign(html("button", attributes, ...children), { onclick: action });

/** @param {number} lead  Black's. */
const leadText = (lead) => `${lead < 0 ? "W" : "B"}+${Math.abs(lead).toFixed(1)}`;

/** @param {Color} color */
function player(color) {
    const { black, white, black_rank, white_rank } = review.game;
    const [name, rank] = color === "B" ? [black, black_rank] : [white, white_rank];
    return html("span", { class: `player ${color}` }, html("bdi", {}, name || NAMES[color]), rank && html("small", {}, rank));
}
