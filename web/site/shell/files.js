// Files that come from the device, and go to it.

import { html } from "../../ui/elements.js";

export const RECORD_TYPES = ".sgf,.gib,.ngf,.ugf,.ugi,.gz,text/plain,application/octet-stream";
/** Enough for the engine to see that a file is too large, without reading all of it. */
const MAX_READ_BYTES = 4_000_001;

/** @param {File} file */
export const bytesOf = async (file) => new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());

/** @type {(accept: string, open: (file: File) => unknown) => void} */
export function chooseFile(accept, open) {
    const input = html("input", { type: "file", accept });
    input.onchange = () => input.files?.[0] && open(input.files[0]);
    input.click();
}

/** @type {(name: string, content: string | Uint8Array) => void} */
export function download(name, content) {
    const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name */
export const stemOf = (name) => name.replace(/(\.\w{2,3})+$/, "");

/**
 * The local time as part of a file's name, such as 2026-03-14-0926.
 * @param {number} time
 */
export const timeStamp = (time) => new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 16).replace("T", "-").replace(":", "");
