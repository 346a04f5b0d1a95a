// Keeps a copy of the site, so that it works offline. The build fills in the two constants.

const PREFIX = "mokumado-";
const CACHE = PREFIX + "{release}";
const FILES = ["{files}"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The page itself must be this release's, and not an earlier one from the browser's cache.
const requests = () => FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }));

async function takeOver() {
    for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
    await worker.clients.claim();
}

/**
 * The page comes from the network if it can, so that a new release shows at once. The other files
 * have the release in their address, and so never change.
 * @param {Request} request
 */
async function respond(request) {
    const cache = await caches.open(CACHE);
    if (request.mode === "navigate") return fetch(request).catch(async () => (await cache.match("./")) ?? Response.error());
    return (await cache.match(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests()))));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
