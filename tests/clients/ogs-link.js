import assert from "node:assert/strict";
import { on } from "node:events";

/** Longer than any move that the clocks allow. */
const SILENCE_MS = 120_000;

/** The connection to gtp2ogs. It sends `[name, data, id?]`, and gets `[name or id, data]`. */
export class Link {
    /** @param {import("ws").WebSocket} socket */
    constructor(socket) {
        this.socket = socket;
        socket.on("message", (text) => {
            const [name, data, id] = JSON.parse(String(text));
            if (name === "net/ping") this.send("net/pong", { ...data, server: Date.now() });
            else socket.emit("request", { name, data, id });
        });
        this.requests = on(socket, "request", { close: ["close"] });
    }

    /**
     * @param {string | number} name
     * @param {unknown} data
     */
    send(name, data) {
        this.socket.send(JSON.stringify([name, data]));
    }

    /**
     * The next request with one of these names. Others are dropped.
     * @param {string[]} names
     * @returns {Promise<{name: string, data: any, id: number}>}
     */
    async receive(...names) {
        const watchdog = setTimeout(() => this.socket.terminate(), SILENCE_MS).unref();
        for (;;) {
            const { value, done } = await this.requests.next();
            assert.ok(!done, `gtp2ogs did not send ${names.join(" or ")}`);
            if (names.includes(value[0].name)) {
                clearTimeout(watchdog);
                return value[0];
            }
        }
    }
}
