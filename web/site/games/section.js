// Games: all that the reader has played and opened, and the file that carries it to another browser.

import { button, counted, download, html } from "../../ui/elements.js";
import { resultText, sourceOf } from "../play/ending.js";
import { levelName } from "../play/new-game.js";
import { go } from "../shell/address.js";
import { withFile } from "../shell/alerts.js";
import { chooseFile, timeStamp } from "../shell/files.js";
import { action, actions, ask, redraw } from "../shell/widgets.js";
import { exportAll, importAll } from "../storage/backup.js";
import { drafts, games, isPersistent, isSameGame, latestFirst, records, reviews, sets } from "../storage/shelf.js";

/** @import { Color } from "../../dist/package/types.js" */
/** @import { OpenedRecord, PlayedGame, ProblemSet, Source } from "../storage/types.js" */
/** @typedef {{changed: number, title: string, facts: (string | false | undefined)[], commands: Record<string, (() => unknown) | false>, remove: () => Promise<unknown>}} Row */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class GamesSection {
    element = html("main", { class: "card sheet wide" });
    #news = "";
    #hooks;

    /** @param {{onReview: (source: Source, side: Color) => unknown, onDelete: (id: string) => unknown}} hooks */
    constructor(hooks) {
        this.#hooks = hooks;
        for (const shelf of [games, records, reviews, sets]) shelf.follow(() => this.element.isConnected && this.#draw());
    }

    enter() {
        this.#news = "";
        return this.#draw();
    }

    async #draw() {
        const [played, opened, reviewed, problems, isSafe] = await Promise.all([games.all(), records.all(), reviews.ids(), sets.all(), isPersistent()]);
        const others = new Set(opened);
        const rows = played
            .filter((game) => game.turn.lesson.position.moves.length + game.undone.length > 0)
            .map((game) => {
                const source = sourceOf(game);
                const record = [...others].find((it) => isSameGame(it.source, source));
                if (record) others.delete(record);
                return this.#playedRow(game, record, reviewed.has(record?.id ?? ""));
            });
        rows.push(...[...others].map((record) => this.#openedRow(record, reviewed.has(record.id))));
        const safety = isSafe ? "The browser has promised to keep it." : "The browser may clear it when space runs low or you stay away long, so export it now and then.";
        redraw(
            this.element,
            html("h2", {}, "My games"),
            rows.length > 0 ? this.#list("game-list", rows) : html("p", { id: "no-games" }, "Every game that you play or open for review will be listed here."),
            problems.length > 0 && html("h2", {}, "My sets of problems"),
            problems.length > 0 && this.#list("set-list", problems.map((set) => this.#setRow(set))),
            html("h2", {}, "Backup"),
            html("p", { id: "safety" }, `All of this is kept in this browser alone. ${safety} An import adds to what is here, and replaces nothing.`),
            actions(
                action("export", "Export everything", async () => download(`mokumado-${timeStamp(Date.now())}.json`, await exportAll())),
                action("import", "Import a file", () => chooseFile(".json,application/json", (file) => this.import(file))),
            ),
            html("p", { id: "status", class: "verdict", role: "status" }, this.#news),
        );
    }

    /** @param {File} file */
    import(file) {
        return withFile(file.name, async () => {
            const added = await importAll(file);
            this.#news = `The import has added ${counted(added.games, "played game")}, ${counted(added.records, "record")} and ${counted(added.sets, "set")} of problems.`;
            await this.#draw();
        });
    }

    /** @type {(id: string, rows: Row[]) => HTMLElement} */
    #list = (id, rows) => {
        const item = (/** @type {Row} */ { changed, title, facts, commands, remove }) => {
            const confirm = async () => (await ask("Delete this for good?", "Delete", html("p", {}, title))) && remove().then(() => this.#draw());
            const buttons = Object.entries({ ...commands, Delete: confirm }).map(([text, command]) => command && button({}, command, text));
            return html("li", {}, html("p", {}, html("b", {}, html("bdi", {}, title)), html("small", {}, [DATES.format(changed), ...facts].filter(Boolean).join(" · "))), actions(...buttons));
        };
        return html("ul", { id, class: "rows" }, ...latestFirst(rows).map(item));
    };

    /** @param {OpenedRecord} record */
    async #removeRecord({ id }) {
        this.#hooks.onDelete(id);
        await Promise.all([records, reviews, drafts].map((shelf) => shelf.remove(id)));
    }

    /** @type {(game: PlayedGame, record: OpenedRecord | undefined, isReviewed: boolean) => Row} */
    #playedRow = (game, record, isReviewed) => {
        const [{ lesson }, source] = [game.turn, sourceOf(game)];
        const [{ width, height, moves }, isOver] = [lesson.position, lesson.phase === "over"];
        return {
            changed: game.changed,
            title: `You – mokumado, ${levelName(game.terms)}`,
            facts: [`${width}×${height}`, counted(moves.length, "move"), isOver ? resultText(lesson).slice(0, -1) : "unfinished", isReviewed && "reviewed"],
            commands: {
                [isOver ? "Open" : "Resume"]: () => go("play", game.id),
                Review: moves.length > 0 && (() => this.#hooks.onReview(source, lesson.person)),
                Download: () => download(source.name, source.record),
            },
            remove: async () => (this.#hooks.onDelete(game.id), await games.remove(game.id), record && this.#removeRecord(record)),
        };
    };

    /** @type {(record: OpenedRecord, isReviewed: boolean) => Row} */
    #openedRow = (record, isReviewed) => {
        const { id, changed, source } = record;
        const entry = record.entry && !("error" in record.entry) ? record.entry : undefined;
        return {
            changed,
            title: entry?.black || entry?.white ? `${entry.black || "Black"} – ${entry.white || "White"}` : source.name,
            facts: [entry?.size.replace("x", "×"), entry && counted(entry.moves, "move"), entry?.result, isReviewed ? "reviewed" : "its review is unfinished"],
            commands: { Review: () => go("review", id), Download: () => download(source.name, source.record) },
            remove: () => this.#removeRecord(record),
        };
    };

    /** @type {(set: ProblemSet) => Row} */
    #setRow = ({ id, name, changed, problems, solved }) => ({
        changed,
        title: name,
        facts: [`${solved.length} of ${problems.length} solved`],
        commands: { Open: () => go("solve", id) },
        remove: () => sets.remove(id),
    });
}
