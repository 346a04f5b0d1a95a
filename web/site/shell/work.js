// Two ways to do slow work for a screen: the latest request alone, or every request in turn.

import { messageOf, sentence } from "./alerts.js";

/** @typedef {(error?: string) => void} OnChange  Hears that work has started or ended, and of its failure. */

/** @type {(work: Promise<unknown>) => Promise<string | undefined>} */
const failureOf = (work) => work.then(() => undefined, (cause) => sentence(messageOf(cause)));

/** One piece of work at a time: starting the next stops the last. It suits searches. */
export class Task {
    /** What is being done, in words for the reader, or nothing. */
    label = "";
    #controller = new AbortController();
    #onChange;

    /** @param {OnChange} onChange */
    constructor(onChange) {
        this.#onChange = onChange;
    }

    stop() {
        this.#controller.abort();
        this.label = "";
    }

    /**
     * @param {string} label
     * @param {(signal: AbortSignal) => Promise<unknown>} work
     */
    async run(label, work) {
        this.stop();
        const { signal } = (this.#controller = new AbortController());
        this.label = label;
        this.#onChange();
        const error = await failureOf(work(signal));
        if (signal.aborted) return;
        this.label = "";
        this.#onChange(error);
    }
}

/** Changes that are made one after another, so that none is lost and each sees the one before. */
export class Changes {
    #waiting = 0;
    #last = Promise.resolve();
    #onDone;

    /** @param {OnChange} onDone  Called after each change. */
    constructor(onDone) {
        this.#onDone = onDone;
    }

    get isBusy() {
        return this.#waiting > 0;
    }

    /** @param {() => Promise<unknown>} change */
    add(change) {
        this.#waiting += 1;
        const run = async () => {
            const error = await failureOf(change());
            this.#waiting -= 1;
            this.#onDone(error);
        };
        this.#last = this.#last.then(run, run);
    }
}
