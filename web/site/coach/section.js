// The coach: one report on all of a player's games. Those that wait for their review get it here.

import { Report } from "../../ui/coach/report.js";
import { Schedule } from "../../ui/coach/schedule.js";
import { counted, fill, html } from "../../ui/elements.js";
import { runReview, usableDraft } from "../review/run.js";
import { addressOf } from "../shell/address.js";
import { referee } from "../shell/engines.js";
import { action, actions, choice, redraw, status } from "../shell/widgets.js";
import { Task } from "../shell/work.js";
import { changeSettings, drafts, practice, records, reviews, settings } from "../storage/shelf.js";

/** @import { Color } from "../../dist/package/types.js" */
/** @import { OpenedRecord } from "../storage/types.js" */

/** Stands for the games in which the reader has said which colour they had, whatever their name. */
const MYSELF = "";

/** @type {(record: OpenedRecord) => [Color, string][]} */
const namesOf = ({ entry }) => (entry && !("error" in entry) ? [["B", entry.black.trim()], ["W", entry.white.trim()]] : []);

/** @type {(record: OpenedRecord, player: string) => Color | undefined} */
const sideOf = (record, player) => (player === MYSELF ? record.side : namesOf(record).find(([, name]) => name.toLowerCase() === player.toLowerCase())?.[0]);

/**
 * Everybody whom a report can be about, with the one who has most games first.
 * @param {OpenedRecord[]} opened
 */
function playersOf(opened) {
    const names = new Map([MYSELF, ...opened.flatMap(namesOf).map(([, name]) => name)].map((name) => [name.toLowerCase(), name]));
    const players = [...names.values()].map((name) => ({ name, games: opened.filter((record) => sideOf(record, name)) }));
    return players.filter(({ games }) => games.length > 0).sort((a, b) => b.games.length - a.games.length);
}

export class CoachSection {
    #frame = html("section", { class: "card", id: "coach" });
    #slot = html("div");
    element = html("div", {}, this.#frame, this.#slot);
    /** @type {ReturnType<typeof playersOf>} */
    #players = [];
    /** @type {ReturnType<typeof playersOf>[0] | undefined} */
    #player;
    /** @type {Report | undefined} */
    #report;
    #waiting = 0;
    #share = 0;
    #error = "";
    #task = new Task((error = "") => ((this.#error = error), this.#draw()));

    enter() {
        this.#report = undefined;
        this.#task.run("Reading your games…", async (signal) => {
            this.#players = playersOf(await records.all());
            this.#player = this.#players.find(({ name }) => name === settings.player) ?? this.#players[0];
            for (let next; (next = await this.#renew(signal)); ) {
                const stored = (await drafts.get(next.id)) ?? { id: next.id, terms: { seconds: settings.reviewSeconds } };
                await runReview(next, stored.terms, { draft: usableDraft(stored), signal, onDraft: ({ share }) => ((this.#share = share), this.#draw()) });
            }
        });
    }

    leave() {
        this.#task.stop();
    }

    /**
     * Shows the report on the games that are reviewed, and gives the next one that is not.
     * @param {AbortSignal} signal
     */
    async #renew(signal) {
        const { name = MYSELF, games = [] } = this.#player ?? {};
        const [stored, intervals, progress] = await Promise.all([Promise.all(games.map(({ id }) => reviews.get(id))), referee.practiceIntervals(), practice.all()]);
        signal.throwIfAborted();
        const studies = games.toSorted((a, b) => a.changed - b.changed).flatMap((record) => {
            const [review, side] = [stored[games.indexOf(record)]?.reviewed.review, sideOf(record, name)];
            return review && side ? { side, review, link: addressOf("review", record.id) } : [];
        });
        if (!this.#report?.isInUse) {
            const schedule = new Schedule(intervals, progress, (result) => practice.put(result));
            this.#report = studies.length > 0 ? new Report(name || "My games", studies, schedule, ({ link }, move) => `${link}/move/${move}`) : undefined;
            fill(this.#slot, this.#report?.element);
        }
        [this.#waiting, this.#share] = [games.length - studies.length, 0];
        this.#draw();
        return games.find((_, index) => !stored[index]);
    }

    #draw() {
        const isBusy = Boolean(this.#task.label);
        const options = this.#players.map(({ name, games }) => /** @type {[string, string]} */ ([name, `${name || "Myself"}: ${counted(games.length, "game")}`]));
        const advice = "Open several of your games under Review, or review those that you have played here. This page then shows your habits, and brings your mistakes back to practise.";
        redraw(
            this.#frame,
            this.#player && choice("player", "Player", options, this.#player.name, (player) => changeSettings({ player }).then(() => this.enter())),
            !this.#player && !isBusy && html("p", { id: "no-report" }, advice),
            this.#error && html("div", {}, status(this.#error, "wrong"), actions(action("resume", "Try again", () => this.enter()))),
            isBusy && html("p", { class: "busy", id: "waiting" }, this.#waiting > 0 ? `Reviewing: ${counted(this.#waiting, "game")} to go.` : this.#task.label),
            isBusy && this.#waiting > 0 && html("progress", { value: this.#share, "aria-label": "Progress" }),
        );
    }
}
