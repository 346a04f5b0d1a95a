// The browser's IndexedDB database, and the way up from its first version.

import { openDB } from "idb";

/** @import { IDBPTransaction } from "idb" */
/** @import { OpenedRecord, PlayedGame, ProblemSet, Settings, Source, StoredDraft, StoredReview } from "./types.js" */

/** A change to what is stored raises this, and converts the old values in `upgrade`. */
const VERSION = 2;
const STORES = /** @type {const} */ (["games", "records", "reviews", "drafts", "sets", "practice", "settings"]);
/** @typedef {typeof STORES[number]} Store */

/** @type {Settings} */
export const FIRST_SETTINGS = {
    id: "settings",
    terms: { size: "9", level: "0", color: "B", handicap: "0", rules: "japanese" },
    isTeaching: true,
    hasSound: true,
    reviewSeconds: 0.25,
};

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");

/** @type {(source: Source) => OpenedRecord} */
export const newRecord = (source) => ({ id: newId(), changed: Date.now(), source, move: 0, variations: [] });

/** @type {(name: string, problems: ProblemSet["problems"], id?: string) => ProblemSet} */
export const newSet = (name, problems, id = newId()) => ({ id, name, changed: Date.now(), problems, index: 0, solved: [], attempts: {} });

/**
 * Version 1 had one store, with a key for the one game, the one review and the one set of problems.
 * @param {IDBPTransaction<unknown, string[], "versionchange">} transaction
 */
async function leaveVersion1(transaction) {
    const keys = ["play", "review", "review-move", "review-pending", "review-seconds", "solve"];
    const [play, review, move, pending, seconds, solve] = await Promise.all(keys.map((key) => transaction.objectStore("state").get(key)));
    /** @type {(store: Store, value: PlayedGame | OpenedRecord | StoredReview | StoredDraft | ProblemSet | Settings) => unknown} */
    const put = (store, value) => transaction.objectStore(store).put(value);
    const { terms, isTeaching, lesson, before, warning } = { ...FIRST_SETTINGS, ...play };
    const reviewSeconds = seconds ?? FIRST_SETTINGS.reviewSeconds;
    put("settings", { ...FIRST_SETTINGS, terms, isTeaching, reviewSeconds });
    if (lesson) {
        // It kept the stones before the last move without their captures, for which the present ones stand in.
        const turn = { lesson, before: before && { stones: before, captures: lesson.position.captures }, warning };
        put("games", { id: newId(), started: Date.now(), changed: Date.now(), revision: 0, terms, turn, undone: [] });
    }
    if (review) {
        const record = { ...newRecord(review.source), move: move ?? 0 };
        put("records", record);
        put("reviews", { id: record.id, reviewed: review.reviewed });
    }
    if (pending) {
        const record = newRecord(pending);
        put("records", record);
        put("drafts", { id: record.id, terms: { seconds: reviewSeconds } });
    }
    if (solve) put("sets", { ...newSet("Earlier problems", solve.problems), index: solve.index });
    transaction.db.deleteObjectStore("state");
}

async function open() {
    const opened = await openDB("mokumado", VERSION, {
        upgrade(database, oldVersion, _, transaction) {
            for (const store of STORES) database.createObjectStore(store, { keyPath: "id" });
            // A conversion that fails leaves the old database as it was.
            if (oldVersion === 1) leaveVersion1(transaction).catch(() => transaction.abort());
        },
    });
    opened.onversionchange = () => opened.close();
    return opened;
}

export const database = open();
