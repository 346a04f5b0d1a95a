// The terms of a game against the engine, and the dialog that asks for them.

import { html } from "../../ui/elements.js";
import { thinker } from "../shell/engines.js";
import { RULE_NAMES, ask, choice, komiField } from "../shell/widgets.js";
import { newId } from "../storage/database.js";
import { SECONDS_A_MOVE } from "./clock.js";

/** @import { PlayedGame, Terms } from "../storage/types.js" */

/** The most that the engine thinks at full strength. A level stops sooner, by its playouts. */
const SECONDS = 3;
/** Levels 1, 5 and 10 are estimated from games against GNU Go, and the others lie evenly between. */
const RANKS = ["your first games", "14 kyu or weaker", ...["12 kyu", "10 kyu", "9 kyu", "7 kyu", "5 kyu", "3 kyu", "2 kyu", "1 dan", "2 dan"].map((rank) => `about ${rank}`)];
export const TOP_LEVEL = RANKS.length - 1;

/** @param {Terms} terms */
export const levelName = ({ level }) => (level === "full" ? "full strength" : `level ${level}`);

/** @param {Terms} terms  Those that are chosen at first. */
export async function askForTerms(terms) {
    /** @type {[number, string][]} */
    const levels = RANKS.map((rank, level) => [level, `${level}: ${rank}`]);
    /** @type {[number, string][]} */
    const handicaps = Array.from({ length: 10 }, (_, stones) => [stones, ["None", "Black starts"][stones] ?? `${stones} stones for Black`]);
    /** @type {[number, string][]} */
    const clocks = [1, 5, 10, 30].map((minutes) => [minutes, `${minutes} min, and ${SECONDS_A_MOVE} s a move`]);
    const answers = await ask(
        "New game",
        "Start",
        choice("size", "Board", [7, 9, 13, 19].map((side) => [side, `${side}×${side}`]), terms.size),
        choice("level", "Level", [...levels, ["full", "Full strength"]], terms.level),
        choice("color", "You play", [["B", "Black"], ["W", "White"]], terms.color),
        choice("handicap", "Handicap", handicaps, terms.handicap),
        choice("rules", "Rules", [...RULE_NAMES], terms.rules),
        komiField(terms.komi, "The usual"),
        choice("minutes", "Your clock", [["", "None"], ...clocks], terms.minutes ?? ""),
        html("p", { class: "faint" }, "Komi is the points that White gets for moving second. The ranks are rough estimates. Your earlier games stay under Games."),
    );
    return /** @type {Terms | undefined} */ (answers);
}

/** @type {(terms: Terms) => Promise<PlayedGame>} */
export async function newGame(terms) {
    const { size, level, color, handicap, rules, komi } = terms;
    const usual = handicap !== "0" ? 0.5 : ({ japanese: 6.5, korean: 6.5, "new-zealand": 7 }[rules] ?? 7.5);
    const game = { size, handicap: Number(handicap), rules, komi: komi ? Number(komi) : usual };
    const lesson = await thinker.startLesson(game, { person: color === "W" ? "W" : "B", level: level === "full" ? null : Number(level), seconds: SECONDS });
    return { id: newId(), started: Date.now(), changed: Date.now(), revision: 0, terms, turn: { lesson }, undone: [] };
}
