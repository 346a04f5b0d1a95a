// Keeps a copy of the site, so that it works offline. The build fills in the two constants.

const PREFIX = "mokumado-";
const CACHE = PREFIX + "{release}";
const FILES = ["{files}"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The page itself must be this release's, and not an earlier one from the browser's cache.
const requests = () => FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }));

/** The release before this one stays, since a tab that is still open may yet need its files. */
async function takeOver() {
    const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    for (const name of earlier.slice(0, -1)) await caches.delete(name);
    await worker.clients.claim();
}

/**
 * The stored copy comes first, so a host that is down, slow or in error changes nothing. The browser
 * looks for a new release by itself, and once that is stored whole, the next visit shows it.
 * @param {Request} request
 */
async function respond(request) {
    const address = request.mode === "navigate" ? request.url.replace(/(index\.html)?([?#].*)?$/, "") : request;
    return (await caches.match(address, { cacheName: CACHE })) ?? (await caches.match(address)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests())).then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
