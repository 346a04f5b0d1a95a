// A review in the making: the game can be browsed at once, and the graph fills in.

import { Board } from "../../ui/board.js";
import { NAMES, boardLayout, fill, html, leadText, player } from "../../ui/elements.js";
import { Graph } from "../../ui/graph.js";
import { marksAt, passNotice } from "../../ui/marks.js";
import { action, actions, details, pressStep, redraw, status, stepper } from "../shell/widgets.js";
import { Task } from "../shell/work.js";
import { runReview, usableDraft } from "./run.js";

/** @import { Draft, Outline, Reviewed } from "../../dist/package/types.js" */
/** @import { Plot } from "../../ui/graph.js" */
/** @import { OpenedRecord, StoredDraft } from "../storage/types.js" */

/** @param {number} seconds */
const durationText = (seconds) => (seconds < 90 ? `${Math.ceil(seconds / 5) * 5} seconds` : `${Math.round(seconds / 60)} minutes`);

export class RunningReview {
    element = html("div", {}, html("main", { class: "card sheet" }, status("Reading the record…", "busy")));
    #number;
    #error = "";
    #record;
    #stored;
    #hooks;
    /** @type {Draft | undefined} */
    #draft;
    /**
     * When this run began, and how much had been done by then.
     * @type {{time: number, share: number} | undefined}
     */
    #start;
    /** @type {{board: Board, graph: Graph, plot: Plot} | undefined} */
    #view;
    #task = new Task((error = "") => ((this.#error = error), this.#draw()));
    #players = html("h1", { id: "players" });
    #steps = html("div");
    #where = html("h2");
    #bar = html("progress", { "aria-label": "Progress" });
    #card = html("section", { class: "card" });

    /**
     * @param {OpenedRecord} record
     * @param {StoredDraft} stored
     * @param {{onMove: (number: number) => unknown, onDone: (reviewed: Reviewed) => unknown, onTerms: (outline?: Outline) => unknown, onCancel: () => unknown}} hooks
     */
    constructor(record, stored, hooks) {
        this.#record = record;
        this.#stored = stored;
        this.#hooks = hooks;
        this.#number = record.move;
        this.#draft = usableDraft(stored);
        this.#run();
    }

    stop() {
        this.#task.stop();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        pressStep(event, this.#number, this.#draft?.outline.moves.length ?? 0, (number) => this.#show(number));
    }

    #run() {
        this.#task.run("Reviewing", async (signal) => {
            this.#start = undefined;
            const reviewed = await runReview(this.#record, this.#stored.terms, { draft: this.#draft, signal, onDraft: (draft) => this.#advance(draft) });
            if (!signal.aborted) this.#hooks.onDone(reviewed);
        });
    }

    /** @param {Draft} draft */
    #advance(draft) {
        this.#draft = draft;
        this.#start ??= { time: performance.now(), share: draft.share };
        this.#draw();
    }

    /** @param {number} number */
    #show(number) {
        this.#number = Math.min(Math.max(number, 0), this.#draft?.outline.moves.length ?? 0);
        this.#hooks.onMove(this.#number);
        this.#draw();
    }

    /** @param {Outline} outline */
    #layOut({ game, moves, comments }) {
        const board = new Board(game, () => this.#show(this.#number + 1));
        /** @type {Plot} */
        const plot = { positions: [], comments, moves: moves.map(({ color }, index) => ({ number: index + 1, color, loss: 0, is_listed: false, is_mistake: false })) };
        const graph = new Graph(plot, (number) => this.#show(number));
        const score = html("section", { class: "card", id: "score" }, this.#where, graph.element, this.#bar);
        fill(this.element, boardLayout(board, html("header", {}, this.#players), this.#steps, score, this.#card));
        return { board, graph, plot };
    }

    #progressText() {
        const [start, share] = [this.#start, this.#draft?.share ?? 0];
        const left = start && share > start.share + 0.05 && (((performance.now() - start.time) / 1000) * (1 - share)) / (share - start.share);
        return `${Math.round(100 * share)}% is done${left ? `, and about ${durationText(left)} are left` : ""}.`;
    }

    #draw() {
        const draft = this.#draft;
        const buttons = actions(
            this.#error && action("resume", "Try again", () => this.#run(), { isPrimary: true }),
            action("terms-again", "Komi, rules and depth…", () => this.#hooks.onTerms(draft?.outline)),
            action("cancel", "Stop", this.#hooks.onCancel),
        );
        const headline = status(this.#error || "The mistakes show when the review is done.", this.#error ? "wrong" : "busy");
        if (!draft) return this.#error && redraw(this.element, html("main", { class: "card sheet" }, headline, buttons));

        const { game, positions, moves, comments } = draft.outline;
        const { board, graph, plot } = (this.#view ??= this.#layOut(draft.outline));
        const leads = draft.searches.slice(0, positions.length);
        plot.positions = leads.slice(0, [...leads, null].indexOf(null)).flatMap((it) => (it ? { ...it, deviation: 0, is_unclear: false } : []));
        const [number, last] = [this.#number, moves[this.#number - 1]];
        const { stones, captures } = positions[number];
        board.draw({ stones: board.stonesOf(stones), marks: marksAt(board, "latest", [last?.move], last?.color), notice: passNotice(last) });
        graph.draw(number, false);
        fill(this.#players, player("B", game.black, game.black_rank, `${captures[0]} captured`), player("W", game.white, game.white_rank, `${captures[1]} captured`));
        redraw(this.#steps, stepper(number, moves.length, (number) => this.#show(number)));
        const lead = leads[number]?.lead;
        const standing = [last && `${NAMES[last.color]} ${last.move}`, lead !== undefined && leadText(lead)].filter(Boolean).join(" · ");
        redraw(this.#where, html("output", { id: "where" }, `Move ${number} of ${moves.length}`), html("span", { id: "standing" }, standing));
        const remarks = [this.#progressText(), `It is counted under ${game.rules} rules, with komi ${game.komi}.`, ...game.remarks].join(" ");
        this.#bar.value = draft.share;
        redraw(this.#card, buttons, headline, details(remarks), comments[number] && html("blockquote", {}, comments[number]));
    }
}
