// The engine as its user sees it: a queue of calls in front of one worker.

import { runReview } from "./reviewing.js";

/** @import { Call } from "./reviewing.js" */
/** @import { Engine, Game, Level, RecordFile, Search } from "./types.js" */
/** @import { Reply, Request } from "./jobs.js" */
/** @typedef {{post: (message: Request | "stop" | WebAssembly.Module) => void, keepAlive: (isBusy: boolean) => void, end: () => void}} Worker */
/** @typedef {{compile: () => Promise<WebAssembly.Module>, spawn: (onReply: (reply: Reply) => void) => Worker}} Platform */

const MAX_RECORD_BYTES = 4_000_000;
const MAX_WORKERS = 64;
/** A search that cannot pause is stopped by ending its worker, once it has had this long to finish. */
const STOP_MILLISECONDS = 300;

/** @param {RecordFile | undefined} record */
function bytesOf(record) {
    const bytes = typeof record === "string" ? new TextEncoder().encode(record) : record;
    if (bytes !== undefined && !(bytes instanceof Uint8Array)) throw new TypeError("a record must be a string or a Uint8Array");
    if (bytes && bytes.length > MAX_RECORD_BYTES) throw new RangeError("the record is larger than the limit of 4 MB");
    return bytes;
}

/** No call relies on what an earlier one left in the worker, so a new worker can always take over. */
class Queue {
    /** @type {Worker | undefined} */
    #worker;
    /** @type {(reply: Reply) => void} */
    #onReply = () => {};
    /** @type {Promise<unknown>} */
    #last = Promise.resolve();
    #closed = new AbortController();
    #platform;

    /** @param {Platform} platform */
    constructor(platform) {
        this.#platform = platform;
    }

    /**
     * @param {Request} request
     * @param {AbortSignal} [userSignal]
     * @param {(update: any) => void} [onUpdate]
     * @returns {Promise<any>}
     */
    call(request, userSignal, onUpdate) {
        const signals = [this.#closed.signal, ...(userSignal ? [userSignal] : [])];
        const stop = new AbortController();
        const onAbort = () => stop.abort(signals.find((signal) => signal.aborted)?.reason);
        const result = new Promise((resolve, reject) => {
            stop.signal.onabort = () => reject(stop.signal.reason);
            for (const signal of signals) signal.addEventListener("abort", onAbort);
            if (signals.some((signal) => signal.aborted)) onAbort();
            this.#last = this.#last.then(() => this.#run(request, stop.signal, onUpdate)).then(resolve, reject);
        });
        return result.finally(() => signals.forEach((signal) => signal.removeEventListener("abort", onAbort)));
    }

    close() {
        this.#closed.abort(new Error("the engine is closed"));
        this.#onReply({ error: "closed", isFatal: true });
    }

    /**
     * @param {Request} request
     * @param {AbortSignal} signal
     * @param {(update: unknown) => void} [onUpdate]
     */
    async #run(request, signal, onUpdate) {
        const module = signal.aborted || this.#worker ? undefined : await this.#platform.compile();
        signal.throwIfAborted();
        const worker = (this.#worker ??= this.#platform.spawn((reply) => this.#worker === worker && this.#onReply(reply)));
        if (module) worker.post(module);
        worker.keepAlive(true);
        worker.post(request);
        return new Promise((resolve, reject) => {
            /** @type {ReturnType<typeof setTimeout> | undefined} */
            let timer;
            const stop = () => {
                worker.post("stop");
                timer = setTimeout(() => this.#onReply({ error: "stopped", isFatal: true }), STOP_MILLISECONDS);
            };
            signal.addEventListener("abort", stop);
            this.#onReply = (reply) => {
                if ("update" in reply) return signal.aborted || onUpdate?.(reply.update);
                signal.removeEventListener("abort", stop);
                clearTimeout(timer);
                worker.keepAlive(false);
                if ("result" in reply) return resolve(reply.result);
                if (reply.isFatal) {
                    worker.end();
                    this.#worker = undefined;
                }
                reject(new Error(reply.error));
            };
        });
    }
}

/** @type {(queue: Queue) => (method: string, fields?: {game?: Game, record?: RecordFile, [name: string]: unknown}, search?: Search & {level?: Level}, onUpdate?: (update: any) => void) => Promise<any>} */
const callerOf = (queue) => async (method, { game: { record: ofGame, ...game } = {}, record = ofGame, ...fields } = {}, { level, seconds, playouts, seed, signal } = {}, onUpdate) => {
    // WebAssembly has no randomness of its own.
    const settings = { level, seconds, playouts, seed: seed ?? Math.floor(Math.random() * 2 ** 32) };
    // JSON would turn these into null, which means no limit at all.
    const finite = (/** @type {string} */ key, /** @type {unknown} */ value) => {
        if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${key} must be a finite number, not ${value}`);
        return value;
    };
    const json = JSON.stringify({ settings, game, call: { method, ...fields } }, finite);
    return queue.call({ method, json, record: bytesOf(record) }, signal, onUpdate);
};

/** @type {(platform: Platform) => Engine} */
export function connect(platform) {
    const queue = new Queue(platform);
    const call = callerOf(queue);

    /** @type {Engine["review"]} */
    async function review(record, { number, komi, rules, workers = 1, draft, onDraft, onProgress, ...search } = {}) {
        if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) throw new RangeError(`workers must be from 1 to ${MAX_WORKERS}, not ${workers}`);
        const helpers = Array.from({ length: workers - 1 }, () => new Queue(platform));
        /** @type {(queue: Queue) => Call} */
        const worker = (queue) => (method, fields, onUpdate) => callerOf(queue)(method, { record, ...fields }, search, onUpdate);
        try {
            return await runReview([queue, ...helpers].map(worker), { number, komi, rules }, draft, (draft) => (onDraft?.(draft), onProgress?.(draft.share)));
        } finally {
            for (const helper of helpers) helper.close();
        }
    }

    return {
        ready: async () => void (await call("position")),
        position: (game) => call("position", { game }),
        move: (game, options) => call("move", { game }, options),
        analyze: (game, options) => call("analyze", { game }, options, options?.onUpdate),
        count: (game, options) => call("count", { game, dead: options?.dead }),
        explain: (game, move, options) => call("explain", { game, move }, options),
        games: (record) => call("games", { record }),
        review,
        problems: (record) => call("problems", { record }),
        solve: async (problem, options) => {
            // The engine has no use for what a problem's file says of it.
            const { target, region, ...game } = { ...problem, author: undefined };
            return call("solve", { game, target, region }, options);
        },
        startLesson: (game, terms) => call("start_lesson", { game, person: terms?.person }, terms),
        continueLesson: (lesson, action, options) => call("continue_lesson", { lesson, action }, options),
        practiceIntervals: () => call("practice_intervals"),
        signature: () => call("signature"),
        memory: () => call("memory"),
        close: () => queue.close(),
    };
}
