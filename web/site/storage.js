// What IndexedDB keeps across a reload. docs/internals/architecture.md lists the keys.

import { report } from "./widgets.js";

/** A change to what is stored raises this, and converts the old values in `onupgradeneeded`. */
const VERSION = 1;
const STORE = "state";
const otherTabs = new BroadcastChannel("mokumado");

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
    const request = indexedDB.open("mokumado", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(Object.assign(request.result, { onversionchange: () => request.result.close() }));
    request.onerror = () => reject(request.error?.name === "VersionError" ? new Error("what it holds is from a newer release") : request.error);
});

/**
 * A browser that stores nothing is reported, and the page goes on without it.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} action
 */
async function transact(mode, action) {
    try {
        const transaction = (await database).transaction(STORE, mode);
        const request = action(transaction.objectStore(STORE));
        return await new Promise((resolve, reject) => {
            transaction.oncomplete = () => resolve(request.result);
            transaction.onabort = () => reject(transaction.error);
        });
    } catch (error) {
        report(error, "This browser's storage cannot be used, so a reload would lose your game");
    }
}

/** @param {string} key */
export const load = (key) => transact("readonly", (store) => store.get(key));

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function save(key, value) {
    await transact("readwrite", (store) => store.put(value, key));
    otherTabs.postMessage(key);
}

/**
 * A tab that did not follow the others would overwrite their newer moves with its own older ones.
 * @param {string} key
 * @param {() => unknown} listener
 */
export const onSavedElsewhere = (key, listener) => otherTabs.addEventListener("message", (event) => event.data === key && listener());
