// Which problems of a deck are due. The intervals come from the library, by the FSRS model of memory.

/** @import { Card } from "../review.js" */
/** @typedef {Record<string, number>} Intervals  The days until a problem comes back, by the history of its results. */

/**
 * What is known of the reader's practice of one problem.
 * @typedef {object} Progress
 * @property {string} id
 * @property {string} history  A 1 for each success at the first try and a 0 for each failure, the latest last.
 * @property {number} day  That of the latest result, counted from 1970.
 */

/** The reader's own day, which starts at their midnight. */
export const today = () => Math.floor((Date.now() - 60_000 * new Date().getTimezoneOffset()) / 86_400_000);

/**
 * A problem is known by its position, so that its history outlives another review of its game.
 * @param {Card} card
 */
export const idOf = ({ to_play, stones }) => `${to_play}:${stones.join("/")}`;

export class Schedule {
    #intervals;
    #longest;
    #progress;
    #onChange;

    /**
     * @param {Intervals} intervals
     * @param {Progress[]} progress
     * @param {(progress: Progress) => unknown} onChange  It stores each result.
     */
    constructor(intervals, progress, onChange) {
        this.#intervals = intervals;
        this.#longest = Math.max(...Object.keys(intervals).map((history) => history.length));
        this.#progress = new Map(progress.map((it) => [it.id, it]));
        this.#onChange = onChange;
    }

    /**
     * The days until a problem is due, which are 0 or fewer if it is. A new one has none.
     * @param {Card} card
     */
    daysLeft(card) {
        const known = this.#progress.get(idOf(card));
        return known && known.day + this.#intervals[known.history.slice(-this.#longest)] - today();
    }

    /**
     * Those that have come back, the longest overdue first, and then the new ones.
     * @param {Card[]} cards
     */
    due(cards) {
        const distinct = [...new Map(cards.map((card) => [idOf(card), card])).values()];
        const rank = (/** @type {Card} */ card) => this.daysLeft(card) ?? 0.5;
        return distinct.filter((card) => rank(card) < 1).sort((a, b) => rank(a) - rank(b));
    }

    /**
     * Only the first try of a day counts, since the answer is fresh in mind after it.
     * @type {(card: Card, isRight: boolean) => void}
     */
    record = (card, isRight) => {
        const known = this.#progress.get(idOf(card));
        if (known?.day === today()) return;
        const progress = { id: idOf(card), history: `${known?.history ?? ""}${Number(isRight)}`, day: today() };
        this.#progress.set(progress.id, progress);
        this.#onChange(progress);
    };
}
