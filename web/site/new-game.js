// The terms of a game against the engine, and the dialog that asks for them.

import { html } from "../ui/elements.js";
import { ask, choice } from "./widgets.js";

/** @import { Engine } from "../dist/package/types.js" */
/** @typedef {{size: string, level: string, color: string, handicap: string, rules: string}} Terms  As the dialog gives them. */

/** @type {Terms} */
export const FIRST_TERMS = { size: "9", level: "3", color: "B", handicap: "0", rules: "japanese" };
/** Each rule set's name, by the word that the engine takes for it. */
export const RULE_NAMES = new Map([["japanese", "Japanese"], ["chinese", "Chinese"], ["aga", "AGA"], ["korean", "Korean"], ["new-zealand", "New Zealand"]]);
/** The most that the engine thinks at full strength. A level stops sooner, by its playouts. */
const SECONDS = 3;
const LEVEL_NOTES = new Map([[0, "for your first games"], [3, "casual"], [6, "starts to read"], [10, "strong"]]);

/** @type {(count: number, text: (index: number) => string) => [number, string][]} */
const numbered = (count, text) => Array.from({ length: count }, (_, index) => [index, text(index)]);

/**
 * @param {Terms} terms  Those that are chosen at first.
 * @param {boolean} isUnfinished  Whether a game would be given up for it.
 */
export async function askForTerms(terms, isUnfinished) {
    const levels = numbered(11, (level) => [level, LEVEL_NOTES.get(level)].filter((it) => it !== undefined).join(": "));
    const handicaps = numbered(10, (stones) => ["None", "Black starts, without komi"][stones] ?? `${stones} stones for Black`);
    const answers = await ask(
        "New game",
        "Start",
        choice("size", "Board", [7, 9, 13, 19].map((side) => [side, `${side}×${side}`]), terms.size),
        choice("level", "Level", [...levels, ["full", "Full strength"]], terms.level),
        choice("color", "You play", [["B", "Black"], ["W", "White"]], terms.color),
        choice("handicap", "Handicap", handicaps, terms.handicap),
        choice("rules", "Rules", [...RULE_NAMES], terms.rules),
        isUnfinished && html("p", { class: "faint" }, "This replaces the game that you are playing."),
    );
    return /** @type {Terms | undefined} */ (answers);
}

/**
 * @param {Engine} engine
 * @param {Terms} terms
 */
export function startLesson(engine, { size, level, color, handicap, rules }) {
    const komi = handicap !== "0" ? 0.5 : ({ japanese: 6.5, korean: 6.5, "new-zealand": 7 }[rules] ?? 7.5);
    const game = { size, handicap: Number(handicap), rules, komi };
    return engine.startLesson(game, { person: color === "W" ? "W" : "B", level: level === "full" ? null : Number(level), seconds: SECONDS });
}
