// A GTP client for the scripts beside it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/** An engine's `?` response. */
export class Refusal extends Error {}

export class Engine {
    /** @param {string} command  A shell runs it. */
    constructor(command) {
        this.command = command;
        this.child = spawn(`exec ${command}`, { shell: true, stdio: ["pipe", "pipe", "ignore"] });
        // An engine that has ended shows when its output does.
        this.child.stdin.on("error", () => {});
        this.ended = once(this.child, "close");
        this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    }

    /** @param {string} line */
    send(line) {
        this.child.stdin.write(`${line}\n`);
    }

    /** @returns {Promise<string>} The next line of output. */
    async line() {
        const { done, value } = await this.lines.next();
        if (done) throw new Error(`'${this.command}' has ended`);
        return value.trim();
    }

    /** @returns {Promise<string>} The text of the next response, which must be a success. */
    async response() {
        let text = await this.line();
        while (!/^[=?]/.test(text)) text = await this.line();
        for (let line; (line = await this.line()); ) text += `\n${line}`;
        if (text[0] === "?") throw new Refusal(text.slice(1).trim());
        return text.slice(1).trim();
    }

    /**
     * @param {string[]} lines
     * @returns {Promise<string>} The response to the last.
     */
    async ask(...lines) {
        let text = "";
        for (const line of lines) {
            this.send(line);
            text = await this.response();
        }
        return text;
    }

    /** @returns {Promise<void>} */
    async quit() {
        this.child.stdin.end("quit\n");
        await this.ended;
    }
}

/**
 * @param {string} usage
 * @returns {never}
 */
export function exitWith(usage) {
    console.error(`usage: ${usage}`);
    process.exit(2);
}
