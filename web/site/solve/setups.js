// Positions of problems: those that the site comes with, and the set that takes the reader's own.

import { newSet } from "../storage/database.js";

/** @import { Stones } from "../../ui/board.js" */
/** @import { Setup } from "../storage/types.js" */

/** @type {(size: string, black?: string, white?: string) => Setup} */
export const setup = (size, black, white) => ({ size, black: black?.split(" ") ?? [], white: white?.split(" ") ?? [], first: "B", target: [], region: [] });

/** @type {(problem: Setup) => Stones} */
export const stonesOf = ({ black, white }) => new Map([...black.map((at) => /** @type {const} */ ([at, "B"])), ...white.map((at) => /** @type {const} */ ([at, "W"]))]);

/** The straight three, the bulky five, and the rectangular six in the corner. */
export const EXAMPLES = newSet(
    "Examples",
    [
        setup("9x9", "A2 B2 C2 D2 D1", "A3 B3 C3 D3 E3 E2 E1"),
        setup("9x9", "A4 B4 C4 D4 D3 E3 E2 E1", "A3 B3 C3 C2 D2 D1"),
        setup("9x9", "A4 B4 C4 D4 E4 E3 E2 E1", "A3 B3 C3 D3 D2 D1"),
    ],
    "examples",
);

export const OWN_PROBLEMS = newSet("My problems", [], "own");
