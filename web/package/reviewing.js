// A review as rounds of searches. The searches of a round are independent, so workers share them.

/** @import { Draft, Outline, Reviewed, ReviewSearch } from "./types.js" */
/** @typedef {(method: string, fields: {review: object, numbers?: number[]}, onUpdate?: (update: any) => void) => Promise<any>} Call  A call to one worker. */

/**
 * @param {Call[]} workers
 * @param {{number?: number, komi?: number, rules?: string}} terms
 * @param {Draft | undefined} resumed
 * @param {(draft: Draft) => void} onDraft
 * @returns {Promise<Reviewed>}
 */
export async function runReview(workers, terms, resumed, onDraft) {
    /** @type {Outline} */
    const outline = await workers[0]("outline", { review: terms });
    const searches = [...(resumed?.searches ?? [])];
    for (;;) {
        const gap = [...searches, null].findIndex((search) => !search);
        const review = { ...terms, searches: searches.slice(0, gap).map((search) => search?.text) };
        /** @type {Reviewed | {shares: number[]}} */
        const step = await workers[0]("review", { review });
        if ("review" in step) return step;

        const round = step.shares.slice(1).map((_, index) => gap + index);
        const take = (/** @type {[number, ReviewSearch][]} */ found) => {
            for (const [number, search] of found) searches[number] = search;
            const share = step.shares[round.filter((number) => searches[number]).length];
            onDraft({ outline, share, searches: Array.from(searches, (search) => search ?? null) });
        };
        take([]);
        const missing = round.filter((number) => !searches[number]);
        const work = async (/** @type {Call} */ call, /** @type {number} */ worker) => {
            const numbers = missing.filter((_, index) => index % workers.length === worker);
            if (numbers.length > 0) take(await call("review_searches", { review, numbers }, take));
        };
        await Promise.all(workers.map(work));
    }
}
