// A finished review: the viewer, with what an engine at hand adds to it.

import { button, download, fill, html } from "../../ui/elements.js";
import { rulingOn } from "../../ui/quiz.js";
import { Viewer } from "../../ui/viewer.js";
import { addressOf, go, remember } from "../shell/address.js";
import { messageOf, sentence, withFile } from "../shell/alerts.js";
import { referee, thinker } from "../shell/engines.js";
import { stemOf } from "../shell/files.js";
import { action, actions, redraw } from "../shell/widgets.js";
import { records } from "../storage/shelf.js";
import { Explorer } from "./explorer.js";
import { startsWith } from "./tree.js";

/** @import { Header, MoveReview, Reviewed, Vertex } from "../../dist/package/types.js" */
/** @import { OpenedRecord, Variation } from "../storage/types.js" */

/** An answer in the quiz that is too close to call gets the longer time too. */
const SECONDS_TO_JUDGE = [0.6, 2];

/** @type {(a: Variation, b: Variation) => boolean} */
const continues = (a, b) => a.after === b.after && startsWith(a.moves, b.moves);

/**
 * The tree of variations is kept as its longest lines, the one that was visited last at the end.
 * @type {(kept: Variation[], visited: Variation) => Variation[]}
 */
function withVariation(kept, visited) {
    const line = kept.findLast((it) => continues(it, visited)) ?? visited;
    return line.moves.length === 0 ? kept : [...kept.filter((it) => !continues(line, it)), line];
}

export class FinishedReview {
    element = html("div");
    /** @type {Explorer | undefined} */
    #explorer;
    /** It grows whenever something else is to be shown, so that a slow answer is not. */
    #visit = 0;
    #record;
    #reviewed;
    #viewer;
    #variations = html("div");

    /**
     * @param {OpenedRecord} record
     * @param {Reviewed} reviewed
     * @param {(game: Header) => unknown} onAgain
     */
    constructor(record, reviewed, onAgain) {
        this.#record = record;
        this.#reviewed = reviewed;
        const stem = stemOf(record.source.name);
        const buttons = actions(
            action("explore", "Try your own moves", () => go(...this.#route({ after: this.#viewer.number, moves: [] }))),
            action("download", "Download SGF", () => download(`${stem}-review.sgf`, reviewed.sgf)),
            reviewed.review.moves.some((turn) => turn.quiz) && action("download-problems", "Download the quiz", () => download(`${stem}-problems.sgf`, reviewed.problems)),
            action("again", "Review again…", () => onAgain(reviewed.review.game)),
            action("another", "Another game", () => go("review")),
        );
        /** @type {Viewer} */
        this.#viewer = new Viewer(reviewed.review, {
            onMove: (move) => move !== this.#record.move && this.#keep(() => ({ move })),
            onSide: (side) => this.#keep(() => ({ side })),
            // A finger meets the board by accident too often for that to leave the review.
            onEmptyPoint: matchMedia("(pointer: coarse)").matches ? undefined : (after, vertex) => go(...this.#route({ after, moves: [vertex] })),
            judge: (turn, vertex) => this.#judge(turn, vertex),
            tools: html("section", { class: "tools" }, buttons, this.#variations),
        });
        this.#viewer.side = record.side;
        this.#viewer.show(record.move);
    }

    /** @param {string[]} route  The number of a move and the reader's own moves from there, or "move" and a number, or nothing. */
    enter([after, moves]) {
        this.stop();
        if (after === "move") this.#viewer.show(Number(moves) || 0);
        else if (after) return withFile(this.#record.source.name, () => this.#explore(Number(after), moves ? moves.split(",") : []));
        this.#drawVariations();
        fill(this.element, this.#viewer.element);
    }

    stop() {
        this.#visit += 1;
        this.#explorer?.stop();
        this.#explorer = undefined;
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        (this.#explorer ?? this.#viewer).press(event);
    }

    /** @param {Variation} variation */
    #route({ after, moves }) {
        return ["review", this.#record.id, after, moves.join()];
    }

    /** @param {(record: OpenedRecord) => Partial<OpenedRecord>} change */
    async #keep(change) {
        this.#record = { ...this.#record, ...change(this.#record) };
        const { variations } = await records.update(this.#record, change);
        this.#record.variations = variations;
    }

    #drawVariations() {
        const remove = (/** @type {Variation} */ line) => this.#keep(({ variations }) => ({ variations: variations.filter((it) => !continues(line, it)) })).then(() => this.#drawVariations());
        const row = (/** @type {Variation} */ line) =>
            html("li", {}, html("a", { href: addressOf(...this.#route(line)) }, `After move ${line.after}: ${line.moves.join(" ")}`), actions(button({}, () => remove(line), "Delete")));
        const rows = this.#record.variations.toSorted((a, b) => a.after - b.after).map(row);
        redraw(this.#variations, rows.length > 0 && html("section", { class: "card", id: "variations" }, html("h2", {}, "Your variations"), html("ul", { class: "rows" }, ...rows)));
    }

    /** @param {number} moves */
    #gameAfter(moves) {
        const [{ record, number }, { komi, rules }] = [this.#record.source, this.#reviewed.review.game];
        return { record, number, record_moves: moves, komi, rules };
    }

    /** @type {(after: number, moves: Vertex[]) => Promise<void>} */
    #explore = async (after, moves) => {
        const [game, visit] = [this.#gameAfter(after), this.#visit];
        const start = await referee.position(game);
        if (visit !== this.#visit) return;
        this.#explorer = new Explorer(game, start, moves, {
            lines: () => this.#record.variations.filter((it) => it.after === after).map((it) => it.moves),
            onLine: (moves) => {
                if (visit === this.#visit) remember(...this.#route({ after, moves }));
                return this.#keep(({ variations }) => ({ variations: withVariation(variations, { after, moves }) }));
            },
            onClose: () => go("review", this.#record.id),
        });
        fill(this.element, this.#explorer.element);
        this.#explorer.focus();
    };

    /**
     * @param {MoveReview} turn
     * @param {Vertex} vertex
     */
    async #judge(turn, vertex) {
        try {
            const judge = async (/** @type {number} */ seconds) => rulingOn(turn, await thinker.explain(this.#gameAfter(turn.number - 1), vertex, { seconds }));
            const ruling = await judge(SECONDS_TO_JUDGE[0]);
            return ruling.is_right === undefined ? await judge(SECONDS_TO_JUDGE[1]) : ruling;
        } catch (error) {
            return { is_right: false, text: sentence(messageOf(error)) };
        }
    }
}
