// What runs in the worker: one call at a time, in slices, so that it hears a request to stop.

import init, { Session } from "./engine.js";

/** @typedef {{method: string, json: string, record?: Uint8Array}} Request */
/** @typedef {{update: unknown} | {result: unknown} | {error: string, isFatal: boolean}} Reply  After a fatal error the worker is of no more use. */

/** How long a search runs between two updates. */
const SLICE_MILLISECONDS = 100;

/**
 * @param {(reply: Reply) => void} post
 * @returns {(message: Request | "stop" | WebAssembly.Module) => void} The listener. The module comes first.
 */
export function serve(post) {
    /** @type {Promise<{session: Session, memory: WebAssembly.Memory}>} */
    let loaded;
    let isStopped = false;

    /** @param {Request} request */
    async function run({ method, json, record }) {
        const { session, memory } = await loaded;
        if (method === "memory") return memory.buffer.byteLength;
        let result = session.call(json, record);
        while (result === undefined) {
            const end = performance.now() + SLICE_MILLISECONDS;
            while (result === undefined && performance.now() < end) result = session.step();
            if (result !== undefined) break;
            post({ update: JSON.parse(session.progress()) });
            await new Promise((resume) => setTimeout(resume));
            if (isStopped) return undefined;
        }
        return JSON.parse(result);
    }

    /** @param {unknown} error  The library's are strings. Anything else is a trap, which may have left it in any state. */
    const fail = (error) =>
        post(typeof error === "string" ? { error, isFatal: false } : { error: `the engine failed or ran out of memory (${error})`, isFatal: true });

    return (message) => {
        isStopped = message === "stop";
        if (message instanceof WebAssembly.Module) loaded = init({ module_or_path: message }).then(({ memory }) => ({ session: new Session(), memory }));
        else if (message !== "stop") run(message).then((result) => post({ result }), fail);
    };
}
