// The package's entry in a browser.

import { browserPlatform } from "./browser-platform.js";
import { connect } from "./client.js";

const newWorker = () => new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
const platform = browserPlatform(new URL("./engine_bg.wasm", import.meta.url), newWorker);

/** @type {typeof import("./types.js").createEngine} */
export const createEngine = () => connect(platform);
