// The package's entry in a browser.

import { connect } from "./client.js";

/** @type {WebAssembly.Module | undefined} */
let module;

/** @type {import("./client.js").Platform} */
const platform = {
    // Compiling from bytes spares the host from having to know WebAssembly's media type.
    async compile() {
        if (module) return module;
        const response = await fetch(new URL("./engine_bg.wasm", import.meta.url));
        if (!response.ok) throw new Error(`cannot download ${response.url}: status ${response.status}`);
        return (module = await WebAssembly.compile(await response.arrayBuffer()));
    },
    spawn(onReply) {
        const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
        worker.onmessage = (event) => onReply(event.data);
        worker.onerror = (event) => onReply({ error: `the engine's worker failed: ${event.message ?? "it could not be loaded"}`, isFatal: true });
        return { post: (message) => worker.postMessage(message), keepAlive() {}, end: () => worker.terminate() };
    },
};

/** @type {typeof import("./types.js").createEngine} */
export const createEngine = () => connect(platform);
