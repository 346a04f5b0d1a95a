// Review: opening a record, and showing its review, finished or not.

import { fill, html } from "../../ui/elements.js";
import { addressOf, currentRoute, go, remember } from "../shell/address.js";
import { messageOf, report, withFile } from "../shell/alerts.js";
import { referee } from "../shell/engines.js";
import { RECORD_TYPES, bytesOf, chooseFile } from "../shell/files.js";
import { RULE_NAMES, action, actions, ask, choice, komiField, redraw } from "../shell/widgets.js";
import { newRecord } from "../storage/database.js";
import { changeSettings, drafts, isSameGame, latestFirst, records, reviews, settings } from "../storage/shelf.js";
import { FinishedReview } from "./finished.js";
import { RunningReview } from "./running.js";

/** @import { Color, Header, RecordEntry } from "../../dist/package/types.js" */
/** @import { OpenedRecord, Source } from "../storage/types.js" */

/** @type {[seconds: number, text: string][]} */
const EFFORTS = [[0.25, "Quick: ¼ s a move"], [1, "Careful: 1 s a move"], [4, "Deep: 4 s a move"]];
const RECENT = 3;
const ALL = "all";

/** @param {RecordEntry} entry */
const entryText = (entry) => ("error" in entry ? entry.error : `${entry.black || "Black"} – ${entry.white || "White"}, ${entry.size}, ${entry.moves} moves`);

const effort = () => choice("effort", "Depth", EFFORTS, settings.reviewSeconds, (seconds) => changeSettings({ reviewSeconds: Number(seconds) }));

export class ReviewSection {
    element = html("div");
    /**
     * The record that was shown last. Its review goes on while another section is open.
     * @type {{record: OpenedRecord, screen: RunningReview | FinishedReview} | undefined}
     */
    #open;
    /** @type {string[]} */
    #route = [];
    #text = html("textarea", { id: "record-text", rows: 4, placeholder: "(;SZ[19];B[pd];W[dp] …)", spellcheck: "false" });
    #effort = html("div");
    #recent = html("div");
    #opening = html(
        "main",
        { class: "card sheet" },
        html("h2", {}, "Review a game"),
        html("p", {}, "See which moves cost the most and why, then try them again. Open a record from any server or program, or drop it on this page. Several games at once give the coach's report on your habits."),
        this.#effort,
        actions(action("open-record", "Open files", () => chooseFile(RECORD_TYPES, async (...files) => (files.length > 1 ? this.openAll(files) : this.open(files[0].name, await bytesOf(files[0]))), true), { isPrimary: true })),
        html("label", { class: "pasting" }, html("span", { class: "faint" }, "Or paste its text (SGF, GIB, NGF or UGF)"), this.#text),
        actions(action("review-text", "Review the text", () => this.open("pasted.sgf", new TextEncoder().encode(this.#text.value)))),
        this.#recent,
    );

    /** @param {string[]} route  A record's id and what to show of it, or nothing for the choice of a record. */
    async enter(route) {
        const [id, ...rest] = (this.#route = route);
        remember("review", ...route);
        if (id && id !== this.#open?.record.id) await this.#load(id);
        if (route !== this.#route) return;
        if (!id || id !== this.#open?.record.id) return this.#showOpening();
        const { screen } = this.#open;
        fill(this.element, screen.element);
        if (screen instanceof FinishedReview) screen.enter(rest);
    }

    leave() {
        if (this.#open?.screen instanceof FinishedReview) this.#open.screen.stop();
    }

    /** @param {string} id  That of a record which has been deleted. */
    forget(id) {
        if (id === this.#open?.record.id) this.#close();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (this.#open?.screen.element.isConnected) this.#open.screen.press(event);
    }

    /**
     * A file that cannot be reviewed changes nothing.
     * @param {string} name
     * @param {Uint8Array} record
     */
    open(name, record) {
        return withFile(name, async () => {
            const entries = await referee.games(record);
            const options = entries.map((entry, index) => /** @type {[number, string]} */ ([index + 1, `${index + 1}. ${entryText(entry)}`]));
            const answer = entries.length > 1 ? await ask("Which game?", "Review", choice("number", "Game", [...options, [ALL, "All, for the coach's report"]], 1)) : { number: 1 };
            if (answer?.number === ALL) await this.openAll([new File([/** @type {BlobPart} */ (record)], name)]);
            else if (answer) go("review", await this.#add({ name, record, number: Number(answer.number) }, entries));
        });
    }

    /**
     * The coach reviews them one by one. A file that cannot be read holds up no other.
     * @param {File[]} files
     */
    async openAll(files) {
        /** @type {string[]} */
        const failures = [];
        const noteAs = (/** @type {string} */ name) => (/** @type {unknown} */ error) => void failures.push(`${name}: ${messageOf(error)}`);
        for (const file of files) {
            const [{ name }, record] = [file, await bytesOf(file)];
            const entries = (await referee.games(record).catch(noteAs(name))) ?? [];
            for (const index of entries.keys()) await this.#add({ name, record, number: index + 1 }, entries).catch(noteAs(`${name}, game ${index + 1}`));
        }
        if (failures.length > 0) report("file", `${failures[0]}${failures.length > 1 ? `, and ${failures.length - 1} more could not be opened` : ""}`);
        go("coach");
    }

    /**
     * @param {Source} source
     * @param {Color} side  The player's.
     */
    openPlayed(source, side) {
        return withFile(source.name, async () => go("review", await this.#add(source, await referee.games(source.record), side)));
    }

    /**
     * Gives the record's id. A game that has been opened before keeps the review that it has.
     * @type {(source: Source, entries: RecordEntry[], side?: Color) => Promise<string>}
     */
    #add = async (source, entries, side) => {
        const entry = entries[source.number - 1];
        if ("error" in entry) throw new Error(entry.error);
        if (entry.moves === 0) throw new Error("the game has no moves to review");
        const known = (await records.all()).find((it) => isSameGame(it.source, source));
        return (await records.update(known ?? { ...newRecord(source), side }, () => ({ entry, changed: Date.now() }))).id;
    };

    #close() {
        this.#open?.screen.stop();
        this.#open = undefined;
    }

    /** Draws the screen anew, if that is where the reader is. */
    #refresh() {
        if (currentRoute()[0] === "review") this.enter(currentRoute().slice(1));
    }

    /** @param {string} id */
    async #load(id) {
        const [record, review, draft] = await Promise.all([records.get(id), reviews.get(id), drafts.get(id)]);
        if (!record || id !== this.#route[0]) return;
        this.#close();
        const onAgain = (/** @type {Header | undefined} */ game) => this.#askForTerms(id, game);
        if (review && !draft) return void (this.#open = { record, screen: new FinishedReview(record, review.reviewed, onAgain) });
        const screen = new RunningReview(record, draft ?? { id, terms: { seconds: settings.reviewSeconds } }, {
            onMove: (move) => records.update(record, () => ({ move })),
            onDone: () => (this.#close(), this.#refresh()),
            onTerms: (outline) => onAgain(outline?.game),
            onCancel: async () => {
                this.#close();
                // A first review waits under Games to be resumed, and a second one gives way to the first.
                if (review) await drafts.remove(id).then(() => this.#refresh());
                else go("review");
            },
        });
        this.#open = { record, screen };
    }

    /**
     * @param {string} id
     * @param {Header | undefined} game
     */
    async #askForTerms(id, game) {
        const own = /** @type {[string, string]} */ ([game?.rules ?? "", RULE_NAMES.get(game?.rules ?? "") ?? game?.rules ?? "The record's"]);
        const rules = choice("rules", "Rules", [...new Map([own, ...RULE_NAMES])], own[0]);
        const answers = await ask("Review this game again", "Review", komiField(game?.komi, "The record's"), rules, choice("effort", "Depth", EFFORTS, settings.reviewSeconds));
        if (!answers) return;
        this.#close();
        const terms = { seconds: Number(answers.effort), komi: answers.komi ? Number(answers.komi) : undefined, rules: answers.rules || undefined };
        await drafts.put({ id, terms, draft: undefined });
        this.#refresh();
    }

    async #showOpening() {
        this.leave();
        redraw(this.#effort, effort());
        fill(this.element, this.#opening);
        const link = (/** @type {OpenedRecord} */ { id, source, entry }) => html("li", {}, html("a", { href: addressOf("review", id) }, entry ? entryText(entry) : source.name));
        const links = latestFirst(await records.all()).slice(0, RECENT).map(link);
        const all = html("li", {}, html("a", { href: addressOf("games") }, "All my games"));
        redraw(this.#recent, links.length > 0 && html("ul", { class: "rows", id: "recent" }, ...links, all));
    }
}
