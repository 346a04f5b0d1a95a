// Files that come from the device, and go to it.

import { html } from "../../ui/elements.js";

export const RECORD_TYPES = ".sgf,.gib,.ngf,.ugf,.ugi,.gz,text/plain,application/octet-stream";
/** Enough for the engine to see that a file is too large, without reading all of it. */
const MAX_READ_BYTES = 4_000_001;

/** @param {File} file */
export const bytesOf = async (file) => new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());

/** It outlives each call, since a browser may collect an input whose dialog is still open. */
const input = html("input", { type: "file" });

/** @type {(accept: string, open: (...files: File[]) => unknown, multiple?: boolean) => void} */
export function chooseFile(accept, open, multiple = false) {
    Object.assign(input, { accept, multiple, value: "" });
    input.onchange = () => input.files?.[0] && open(...input.files);
    input.click();
}

/** @param {string} name */
export const stemOf = (name) => name.replace(/(\.\w{2,3})+$/, "");

/**
 * The local time as part of a file's name, such as 2026-03-14-0926.
 * @param {number} time
 */
export const timeStamp = (time) => new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 16).replace("T", "-").replace(":", "");
