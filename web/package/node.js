// The package's entry in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { connect } from "./client.js";

/** @type {WebAssembly.Module | undefined} */
let module;

/** @type {import("./client.js").Platform} */
const platform = {
    compile: async () => (module ??= await WebAssembly.compile(await readFile(new URL("./engine_bg.wasm", import.meta.url)))),
    spawn(onReply) {
        // A worker refuses some flags that it would inherit, such as --input-type.
        const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
        worker.on("message", onReply);
        worker.on("error", (error) => onReply({ error: `the engine's worker failed: ${error.message}`, isFatal: true }));
        return {
            post: (message) => worker.postMessage(message),
            // An idle engine does not keep the program from ending.
            keepAlive: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
            end: () => void worker.terminate(),
        };
    },
};

/** @type {typeof import("./types.js").createEngine} */
export const createEngine = () => connect(platform);
