// Serves a folder on loopback, with no header that a plain static host would not send.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".svg": "image/svg+xml" };

/**
 * @param {string} folder
 * @param {number} port  With 0, any that is free.
 */
export async function serve(folder, port) {
    const server = createServer(async (request, response) => {
        try {
            // Parsing the address resolves every "..", and no file of the site has a name to unescape.
            const path = new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
            const body = await readFile(join(folder, path));
            response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
        } catch {
            response.writeHead(404).end("Not found\n");
        }
    });
    await once(server.listen(port, "127.0.0.1"), "listening");
    return { server, url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/` };
}
