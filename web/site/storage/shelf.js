// Things of one kind that outlive the page, and that all of its tabs share.

import { messageOf, report } from "../shell/alerts.js";
import { FIRST_SETTINGS, database } from "./database.js";

/** @import { IDBPDatabase } from "idb" */
/** @import { Store } from "./database.js" */
/** @import { OpenedRecord, PlayedGame, ProblemSet, Settings, StoredDraft, StoredReview } from "./types.js" */

/** @type {Record<string, string>} */
const CAUSES = { QuotaExceededError: "it is full", VersionError: "what it holds is from a newer release", SecurityError: "it is blocked" };
/** @type {Promise<boolean> | undefined} */
let persistence;

/** Whether the browser has promised not to clear the storage by itself. */
export const isPersistent = async () => Boolean(await navigator.storage?.persisted());

/**
 * Gives nothing if the storage fails, and says so.
 * @template T
 * @param {(database: IDBPDatabase) => Promise<T>} work
 */
async function attempt(work) {
    try {
        return await work(await database);
    } catch (error) {
        const cause = CAUSES[/** @type {Error} */ (error).name] ?? messageOf(error);
        report("storage", `This browser's storage cannot be used: ${cause}. What you do now is lost when this tab closes, unless you export it under Games.`);
    }
}

/** @template {{id: string}} T */
export class Shelf {
    /**
     * What the browser would not store. It can still be used and exported.
     * @type {Map<string, T>}
     */
    #unsaved = new Map();
    #store;
    #otherTabs;

    /** @param {Store} store */
    constructor(store) {
        this.#store = store;
        this.#otherTabs = new BroadcastChannel(`mokumado-${store}`);
    }

    /** @type {(id: string) => Promise<T | undefined>} */
    get = async (id) => this.#unsaved.get(id) ?? attempt((database) => database.get(this.#store, id));

    /** @returns {Promise<T[]>} */
    async all() {
        const stored = (await attempt((database) => database.getAll(this.#store))) ?? [];
        return [...stored.filter(({ id }) => !this.#unsaved.has(id)), ...this.#unsaved.values()];
    }

    async ids() {
        return new Set([...((await attempt((database) => database.getAllKeys(this.#store))) ?? []), ...this.#unsaved.keys()]);
    }

    /**
     * Changes the latest version of a thing in one transaction, so that no other tab's change is
     * overwritten, and gives the result.
     * @param {T} known  It stands in if nothing is stored under its id.
     * @param {(latest: T) => Partial<T>} change
     */
    async update(known, change) {
        /** @type {T | undefined} */
        let next;
        const changed = (/** @type {T | undefined} */ stored) => {
            const latest = this.#unsaved.get(known.id) ?? stored ?? known;
            return { ...latest, ...change(latest) };
        };
        const isSaved = await attempt(async (database) => {
            const { store, done } = database.transaction(this.#store, "readwrite");
            return Promise.all([store.get(known.id).then((stored) => store.put((next = changed(stored)))), done]);
        });
        next ??= changed(undefined);
        if (isSaved) this.#unsaved.delete(known.id);
        else this.#unsaved.set(known.id, next);
        this.#otherTabs.postMessage(known.id);
        // Some browsers ask the reader, so this waits until there is something to keep.
        persistence ??= navigator.storage?.persist();
        return next;
    }

    /** @param {T} value */
    put(value) {
        return this.update(value, () => value);
    }

    /** @param {string} id */
    async remove(id) {
        this.#unsaved.delete(id);
        await attempt((database) => database.delete(this.#store, id));
        this.#otherTabs.postMessage(id);
    }

    /** @param {(id: string) => unknown} listener  Hears of each change in another tab. */
    follow(listener) {
        this.#otherTabs.addEventListener("message", (event) => listener(event.data));
    }
}

/** @type {Shelf<PlayedGame>} */
export const games = new Shelf("games");
/** @type {Shelf<OpenedRecord>} */
export const records = new Shelf("records");
/** @type {Shelf<StoredReview>} */
export const reviews = new Shelf("reviews");
/** @type {Shelf<StoredDraft>} */
export const drafts = new Shelf("drafts");
/** @type {Shelf<ProblemSet>} */
export const sets = new Shelf("sets");
/** @type {Shelf<import("../../ui/coach/schedule.js").Progress>} */
export const practice = new Shelf("practice");
/** @type {Shelf<Settings>} */
export const settingsShelf = new Shelf("settings");

/** The reader's settings, as they were when last loaded or changed. */
export const settings = { ...FIRST_SETTINGS };

export const loadSettings = async () => void Object.assign(settings, await settingsShelf.get(settings.id));

/** @param {Partial<Settings>} changes */
export const changeSettings = (changes) => settingsShelf.update({ ...Object.assign(settings, changes) }, () => changes);

/** @type {<T extends {changed: number}>(things: T[]) => T[]} */
export const latestFirst = (things) => things.toSorted((a, b) => b.changed - a.changed);

/** @type {(a: OpenedRecord["source"], b: OpenedRecord["source"]) => boolean} */
export const isSameGame = (a, b) => a.number === b.number && a.record.length === b.record.length && a.record.every((byte, index) => byte === b.record[index]);
