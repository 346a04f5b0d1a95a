// Everything that is stored, as one file. Importing adds to what is there, and replaces nothing.

import * as v from "valibot";
import { newId } from "./database.js";
import { changeSettings, games, isSameGame, practice, records, reviews, sets, settings, settingsShelf } from "./shelf.js";

/** @import { Progress } from "../../ui/coach/schedule.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { OpenedRecord, PlayedGame, ProblemSet, Settings, StoredReview } from "./types.js" */
/** @typedef {{games: PlayedGame[], records: OpenedRecord[], reviews: StoredReview[], sets: ProblemSet[], practice: Progress[], settings: Settings}} Backup */

const FORMAT = "mokumado site";
const VERSION = 1;
/** A browser cannot hold a much longer text. */
const MAX_MEGABYTES = 500;

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** What the lists and boards of the site rely on. A file that lacks any of it is refused whole. */
function backupSchema() {
    const [object, text, texts] = [v.looseObject, v.string(), v.array(v.string())];
    const [id, count] = [v.pipe(text, v.regex(/^\w+$/)), v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(8e15))];
    const side = v.pipe(count, v.maxValue(25));
    const moves = v.array(object({ color: v.picklist(["B", "W"]), move: text }));
    const terms = object({ size: text, level: text, color: text, handicap: text, rules: text });
    const position = object({ width: side, height: side, stones: texts, moves, captures: v.array(count) });
    const turn = object({ lesson: object({ sgf: text, phase: text, position }) });
    const source = object({ name: text, number: count, record: v.pipe(text, v.base64(), v.transform(fromBase64)) });
    const review = object({ game: object({ width: side, height: side }), comments: texts, positions: v.array(object({ stones: texts })), moves: v.array(object({ played: object({}) })) });
    const problem = v.union([object({ error: text }), object({ size: v.pipe(text, v.regex(/^\d\d?x\d\d?$/)), black: texts, white: texts, target: texts })]);
    return v.object({
        games: v.array(object({ id, started: count, changed: count, revision: count, terms, turn, undone: v.array(turn) })),
        records: v.array(object({ id, changed: count, source, move: count, variations: v.array(object({ after: count, moves: texts })) })),
        reviews: v.array(object({ id, reviewed: object({ review, sgf: text, problems: text }) })),
        sets: v.array(object({ id, name: text, changed: count, problems: v.pipe(v.array(problem), v.nonEmpty()), index: count, solved: v.array(count), attempts: v.record(text, v.array(object({ moves, text }))) })),
        practice: v.optional(v.array(object({ id: text, history: v.pipe(text, v.regex(/^[01]+$/)), day: count })), []),
        settings: v.object({ terms, isTeaching: v.boolean(), hasSound: v.boolean(), reviewSeconds: v.number() }),
    });
}

export async function exportAll() {
    /** @type {Backup} */
    const backup = { games: await games.all(), records: await records.all(), reviews: await reviews.all(), sets: await sets.all(), practice: await practice.all(), settings };
    return JSON.stringify({ format: FORMAT, version: VERSION, ...backup }, (_, value) => (value instanceof Uint8Array ? toBase64(value) : value));
}

/** @param {File} file */
async function read(file) {
    if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
    const json = await new Response(file).json().catch(() => undefined);
    if (json?.format !== FORMAT) throw new Error("it is not a whole file that this site has exported");
    if (json.version !== VERSION) throw new Error(`it is of version ${json.version}, and this release reads version ${VERSION}`);
    const result = v.safeParse(backupSchema(), json, { abortEarly: true });
    if (!result.success) throw new Error(`it is damaged at ${v.getDotPath(result.issues[0])}, and nothing was imported`);
    return /** @type {Backup} */ (/** @type {unknown} */ (result.output));
}

/** @type {(a: unknown, b: unknown) => boolean} */
const isEqual = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {<T>(own: T[], others: T[]) => T[]} */
const union = (own, others) => [...own, ...others.filter((other) => !own.some((it) => isEqual(it, other)))];

/**
 * Adds each thing that the shelf lacks, under a new id if its own is taken, and gives the ids that they all have now.
 * @template {{id: string}} T
 * @param {Shelf<T>} shelf
 * @param {T[]} things
 * @param {(stored: T, thing: T) => boolean} isSame
 * @param {(stored: T, thing: T) => Partial<T>} merge
 */
async function add(shelf, things, isSame, merge) {
    const stored = await shelf.all();
    /** @type {Map<string, string>} */
    const ids = new Map();
    let added = 0;
    for (const thing of things) {
        const same = stored.find((it) => isSame(it, thing));
        const id = same?.id ?? (stored.some((it) => it.id === thing.id) ? newId() : thing.id);
        if (same) await shelf.update(same, (latest) => merge(latest, thing));
        else stored.push(await shelf.put({ ...thing, id }));
        added += Number(!same);
        ids.set(thing.id, id);
    }
    return { ids, added };
}

/**
 * Gives how many games, records and sets of problems were new.
 * @param {File} file
 */
export async function importAll(file) {
    const backup = await read(file);
    const played = await add(games, backup.games, (a, b) => a.started === b.started && a.turn.lesson.sgf === b.turn.lesson.sgf, () => ({}));
    const opened = await add(records, backup.records, (a, b) => isSameGame(a.source, b.source), (a, b) => ({ variations: union(a.variations, b.variations) }));
    const problems = await add(sets, backup.sets, (a, b) => isEqual(a.problems, b.problems), (a, b) => ({ solved: union(a.solved, b.solved), attempts: { ...b.attempts, ...a.attempts } }));
    for (const { id, reviewed } of backup.reviews) {
        const ownId = opened.ids.get(id);
        if (ownId) await reviews.update({ id: ownId, reviewed }, () => ({}));
    }
    for (const progress of backup.practice) await practice.update(progress, (own) => (progress.day > own.day ? progress : {}));
    if (!(await settingsShelf.get(settings.id))) await changeSettings(backup.settings);
    return { games: played.added, records: opened.added, sets: problems.added };
}
