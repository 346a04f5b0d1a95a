// The site: three sections in front of one engine.

import { createEngine } from "../dist/package/browser.js";
import { PlaySection } from "./play.js";
import { ReviewSection } from "./review.js";
import { SolveSection } from "./solve.js";
import { bytesOf, dismiss, report } from "./widgets.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const engine = createEngine();
const review = new ReviewSection(engine);
const solve = new SolveSection(engine);
const play = new PlaySection(engine, (sgf) => open(review, "game.sgf", new TextEncoder().encode(sgf)));
/** @type {Record<string, PlaySection | ReviewSection | SolveSection>} */
const SECTIONS = { "#play": play, "#review": review, "#solve": solve };
let current = SECTIONS[location.hash] ?? play;

function navigate() {
    current.leave();
    current = SECTIONS[location.hash] ?? play;
    for (const tab of byId("tabs").querySelectorAll("a")) tab.ariaCurrent = SECTIONS[tab.hash] === current ? "page" : null;
    byId("screen").replaceChildren(current.element);
}

/**
 * @param {ReviewSection | SolveSection} section
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function open(section, name, bytes) {
    dismiss();
    location.hash = section === solve ? "#solve" : "#review";
    return section.open(name, bytes);
}

/**
 * A dropped or pasted record is a problem while that section is open, and a game otherwise.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
async function receive(event, data) {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (!file && (!text || isTyping(event))) return;
    event.preventDefault();
    const bytes = file ? await bytesOf(file) : new TextEncoder().encode(text);
    await open(current === solve ? solve : review, file?.name ?? "pasted.sgf", bytes);
}

/** @param {Event} event */
const isTyping = ({ target }) => target instanceof Element && Boolean(target.closest("textarea, select, dialog"));

/** The offline copy is made once the engine has arrived, so that the two do not compete for the network. */
async function prepare() {
    await engine.ready();
    byId("readiness").textContent = "";
    // A browser offers this only on HTTPS and on loopback.
    await navigator.serviceWorker?.register("service-worker.js");
    if (await navigator.serviceWorker?.ready) byId("readiness").textContent = "It works offline from now on.";
}

window.onhashchange = navigate;
document.onkeydown = (event) => void (isTyping(event) || current.press(event));
document.onpaste = (event) => receive(event, event.clipboardData);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => receive(event, event.dataTransfer);
navigate();
for (const section of Object.values(SECTIONS)) section.restore();
prepare().catch((error) => report(error, "The page could not be loaded in full"));
