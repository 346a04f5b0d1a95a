// Runs a review so that it can be stopped at any time, and stores its result.

import { createEngine } from "../../dist/package/browser.js";
import { drafts, reviews } from "../storage/shelf.js";

/** @import { Draft, Reviewed } from "../../dist/package/types.js" */
/** @import { OpenedRecord, StoredDraft } from "../storage/types.js" */

/** Each release has an address of its own. */
const RELEASE = import.meta.url;
/** A worker for each core, but at most one for each gigabyte. A browser that hides its memory is taken to have two. */
const WORKERS = Math.max(1, Math.floor(Math.min(navigator.hardwareConcurrency, Reflect.get(navigator, "deviceMemory") ?? 2)));
const SAVE_MILLISECONDS = 1500;

/**
 * The work that a stored draft holds, if this release can go on from it.
 * @param {StoredDraft} stored
 */
export const usableDraft = (stored) => (stored.release === RELEASE ? stored.draft : undefined);

/**
 * A review has workers of its own, so that a game can go on meanwhile.
 * @param {OpenedRecord} record
 * @param {StoredDraft["terms"]} terms
 * @param {{draft?: Draft, signal: AbortSignal, onDraft: (draft: Draft) => unknown}} run
 * @returns {Promise<Reviewed>}
 */
export async function runReview({ id, source }, terms, { draft, signal, onDraft }) {
    let savedAt = -Infinity;
    const keep = (/** @type {Draft} */ draft) => {
        if (signal.aborted) return;
        if (performance.now() > savedAt + SAVE_MILLISECONDS) {
            savedAt = performance.now();
            drafts.put({ id, terms, release: RELEASE, draft });
        }
        onDraft(draft);
    };
    const engine = createEngine();
    const reviewed = await engine.review(source.record, { ...terms, number: source.number, workers: WORKERS, draft, signal, onDraft: keep }).finally(() => engine.close());
    await reviews.put({ id, reviewed });
    await drafts.remove(id);
    return reviewed;
}
