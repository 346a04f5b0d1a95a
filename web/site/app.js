// The site: six sections, and the ways between them.

import { CoachSection } from "./coach/section.js";
import { GamesSection } from "./games/section.js";
import { LearnSection } from "./learn/section.js";
import { PlaySection } from "./play/section.js";
import { ReviewSection } from "./review/section.js";
import { currentRoute } from "./shell/address.js";
import { dismiss, messageOf, report } from "./shell/alerts.js";
import { referee } from "./shell/engines.js";
import { bytesOf } from "./shell/files.js";
import { ignoreDoubleTaps, keepFocus } from "./shell/guards.js";
import { SolveSection } from "./solve/section.js";
import { FIRST_SETTINGS } from "./storage/database.js";
import { loadSettings, settingsShelf } from "./storage/shelf.js";

/** @typedef {{element: HTMLElement, enter: (route: string[]) => unknown, leave?: () => void, press?: (event: KeyboardEvent) => void}} Section */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const review = new ReviewSection();
const solve = new SolveSection();
const play = new PlaySection((source, side) => review.openPlayed(source, side));
const learn = new LearnSection(() => play.start(FIRST_SETTINGS.terms));
const games = new GamesSection({ onReview: (source, side) => review.openPlayed(source, side), onDelete: (id) => (play.forget(id), review.forget(id)) });
/** @type {Map<string, Section>} */
const SECTIONS = new Map(Object.entries({ learn, play, review, solve, coach: new CoachSection(), games }));
/** @type {Section} */
let current = play;

function navigate() {
    const [name, ...route] = currentRoute();
    const next = SECTIONS.get(name) ?? play;
    if (next !== current) current.leave?.();
    current = next;
    for (const [name, section] of SECTIONS) byId(`tab-${name}`).ariaCurrent = section === current ? "page" : null;
    if (!current.element.isConnected) byId("screen").replaceChildren(current.element);
    current.enter(route);
}

/** @param {Event} event */
const isTyping = ({ target }) => target instanceof Element && Boolean(target.closest("textarea, select, dialog"));

/**
 * A dropped or pasted record is a problem while that section is open, and a game otherwise. Text
 * counts only where a record is asked for, so that a stray paste interrupts no game.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
async function receive(event, data) {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (!file && (!text || isTyping(event) || (current !== review && current !== solve))) return;
    event.preventDefault();
    if (file?.name.endsWith(".json")) return games.import(file);
    if (data && data.files.length > 1 && current !== solve) return review.openAll([...data.files]);
    const bytes = file ? await bytesOf(file) : new TextEncoder().encode(text);
    await (current === solve ? solve : review).open(file?.name ?? "pasted.sgf", bytes);
}

/**
 * @param {boolean} [isRetry]  Then the section that has failed for want of the engine is entered again.
 * @returns {Promise<void>}
 */
async function loadEngine(isRetry) {
    dismiss("engine");
    try {
        await referee.ready();
    } catch (error) {
        window.ononline = () => loadEngine(true);
        return report("engine", `The engine could not be loaded: ${messageOf(error)}`, () => loadEngine(true));
    }
    window.ononline = null;
    byId("readiness").textContent = "";
    if (isRetry) navigate();
    // The offline copy is made only now, so that it does not compete with the engine for the network.
    // A browser offers it only on HTTPS and on loopback, and the next visit makes up for a failure.
    const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => navigator.serviceWorker.controller);
    if (registration && (await navigator.serviceWorker.ready)) byId("readiness").textContent = "It works offline from now on.";
}

document.onkeydown = (event) => void (isTyping(event) || current.press?.(event));
document.onpaste = (event) => receive(event, event.clipboardData);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => receive(event, event.dataTransfer);
ignoreDoubleTaps();
keepFocus(byId("screen"));
loadEngine();
await loadSettings();
settingsShelf.follow(() => loadSettings().then(() => play.draw()));
window.onhashchange = navigate;
navigate();
