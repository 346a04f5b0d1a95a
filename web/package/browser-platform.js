// How a browser loads the engine and starts its worker.

/**
 * @param {URL} address  That of the WebAssembly module.
 * @param {() => Worker} newWorker
 * @returns {import("./client.js").Platform}
 */
export function browserPlatform(address, newWorker) {
    /** @type {Promise<WebAssembly.Module> | undefined} */
    let module;

    // Compiling from bytes spares the host from having to know WebAssembly's media type.
    async function download() {
        const response = await fetch(address);
        if (!response.ok) throw new Error(`cannot download ${response.url}: status ${response.status}`);
        return WebAssembly.compile(await response.arrayBuffer());
    }

    return {
        // All engines share one download, and the next call repeats one that has failed.
        compile: () => (module ??= download().catch((error) => ((module = undefined), Promise.reject(error)))),
        spawn(onReply) {
            const worker = newWorker();
            worker.onmessage = (event) => onReply(event.data);
            worker.onerror = (event) => onReply({ error: `the engine's worker failed: ${event.message ?? "it could not be loaded"}`, isFatal: true });
            return { post: (message) => worker.postMessage(message), keepAlive() {}, end: () => worker.terminate() };
        },
    };
}
