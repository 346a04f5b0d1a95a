// The package's entry under a bundler's development server. Vite's moves this file away from the
// other two, so they are named by the package, which a bundler resolves from anywhere.

import { browserPlatform } from "./browser-platform.js";
import { connect } from "./client.js";

const newWorker = () => new Worker(new URL("mokumado/browser-worker.js", import.meta.url), { type: "module" });
const platform = browserPlatform(new URL("mokumado/engine_bg.wasm", import.meta.url), newWorker);

/** @type {typeof import("./types.js").createEngine} */
export const createEngine = () => connect(platform);
