// Builds the site and serves it on loopback: node web/start.mjs [PORT]

import { fileURLToPath } from "node:url";
import { serve } from "./server.mjs";

const port = process.argv[2] ?? "8019";
try {
    if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`'${port}' is no port (usage: node web/start.mjs [PORT])`);
    const { server, url } = await serve(fileURLToPath(new URL("dist/site", import.meta.url)), Number(port));
    // A port that is taken is known by now, and not only after minutes of building.
    server.unref();
    await import("./build.mjs");
    server.ref();
    console.log(`mokumado is at ${url} (Ctrl-C ends it)`);
} catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
}
