// Review: opening a record, waiting for its review, and the review's own viewer.

import { fill, html } from "../ui/elements.js";
import { Viewer } from "../ui/viewer.js";
import { createEngine } from "../dist/package/browser.js";
import { Explorer } from "./explore.js";
import { load, save } from "./storage.js";
import { action, actions, ask, bytesOf, choice, chooseFile, dismiss, download, messageOf, report, sentence } from "./widgets.js";

/** @import { Engine, MoveReview, RecordEntry, Reviewed, Vertex } from "../dist/package/types.js" */
/** @typedef {{name: string, record: Uint8Array, number: number}} Source  One game of a file. */

/** @type {[seconds: number, text: string][]} */
const EFFORTS = [[0.25, "Quick: ¼ s a move"], [1, "Careful: 1 s a move"], [4, "Deep: 4 s a move"]];
const SECONDS_TO_JUDGE = 0.6;
/** An answer in the quiz is right if it is within so many points, or this share of the mistake, of the best. */
const [RIGHT_POINTS, RIGHT_SHARE] = [2, 0.25];

/** @type {(entry: RecordEntry, index: number) => [number, string]} */
const gameOption = (entry, index) => [
    index + 1,
    `${index + 1}. ${"error" in entry ? entry.error : `${entry.black || "Black"} – ${entry.white || "White"}, ${entry.size}, ${entry.moves} moves`}`,
];

export class ReviewSection {
    element = html("div");
    /**
     * The last review that was finished. It stays until the next one is.
     * @type {{source: Source, reviewed: Reviewed, viewer: Viewer} | undefined}
     */
    #shown;
    /** @type {Explorer | undefined} */
    #explorer;
    /** @type {AbortController | undefined} */
    #running;
    #seconds = EFFORTS[0][0];
    #engine;

    /** @param {Engine} engine */
    constructor(engine) {
        this.#engine = engine;
    }

    async restore() {
        const [finished, move, pending, seconds] = await Promise.all(["review", "review-move", "review-pending", "review-seconds"].map(load));
        this.#seconds = seconds ?? this.#seconds;
        if (finished) this.#view(finished.source, finished.reviewed, move ?? 0);
        if (pending) this.#run(pending);
        else this.#show();
    }

    leave() {
        if (this.#explorer) this.#show();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (this.#explorer) this.#explorer.press(event);
        else if (this.#shown?.viewer.element.isConnected) this.#shown.viewer.press(event);
    }

    /**
     * @param {string} name
     * @param {Uint8Array} record
     */
    async open(name, record) {
        dismiss();
        try {
            const games = await this.#engine.games(record);
            const answer = games.length > 1 ? await ask("Which game?", "Review", choice("number", "Game", games.map(gameOption), 1)) : { number: 1 };
            if (answer) await this.#run({ name, record, number: Number(answer.number) });
        } catch (error) {
            report(error, name);
        }
    }

    /**
     * A review has an engine of its own, so that a game can go on meanwhile.
     * @param {Source} source
     */
    async #run(source) {
        this.#running?.abort();
        const controller = (this.#running = new AbortController());
        const [engine, { signal }] = [createEngine(), controller];
        const onProgress = this.#showProgress(source.name, controller);
        try {
            await save("review-pending", source);
            const reviewed = await engine.review(source.record, { number: source.number, seconds: this.#seconds, signal, onProgress });
            await save("review", { source, reviewed });
            this.#view(source, reviewed, 0);
        } catch (error) {
            if (!signal.aborted) report(error, source.name);
        }
        engine.close();
        if (this.#running !== controller) return;
        await save("review-pending", undefined);
        this.#running = undefined;
        this.#show();
    }

    /**
     * @param {string} name
     * @param {AbortController} controller
     * @returns {(share: number) => void}
     */
    #showProgress(name, controller) {
        const [bar, text, start] = [html("progress", { "aria-label": "Progress" }), html("p", { class: "faint" }, "Starting…"), performance.now()];
        const cancel = actions(action("cancel", "Cancel", () => controller.abort()));
        this.#put(html("main", { class: "card sheet" }, html("h2", {}, "Reviewing ", html("bdi", {}, name)), bar, text, cancel));
        return (share) => {
            const seconds = (((performance.now() - start) / 1000) * (1 - share)) / share;
            const left = seconds < 90 ? `${Math.ceil(seconds / 5) * 5} seconds` : `${Math.round(seconds / 60)} minutes`;
            bar.value = share;
            text.textContent = `${Math.round(100 * share)}%${share > 0.05 ? `, about ${left} left` : ""}`;
        };
    }

    /** @param {HTMLElement} screen */
    #put(screen) {
        this.#explorer?.stop();
        this.#explorer = undefined;
        fill(this.element, screen);
    }

    #show() {
        if (this.#shown) this.#put(this.#shown.viewer.element);
        else this.#showOpening();
    }

    #effort() {
        return choice("effort", "Depth", EFFORTS, this.#seconds, (seconds) => save("review-seconds", (this.#seconds = Number(seconds))));
    }

    #showOpening() {
        const text = html("textarea", { id: "record-text", rows: 4, placeholder: "(;SZ[19];B[pd];W[dp] …)", spellcheck: "false" });
        const openFile = () => chooseFile(async (file) => this.open(file.name, await bytesOf(file)));
        this.#put(
            html(
                "main",
                { class: "card sheet" },
                html("h2", {}, "Review a game"),
                html("p", {}, "See which moves cost the most and why, then try them again. Open a record from any server or program, or drop it on this page."),
                this.#effort(),
                actions(action("open-record", "Open a file", openFile, { isPrimary: true })),
                html("label", { class: "pasting" }, html("span", { class: "faint" }, "Or paste its text (SGF, GIB, NGF or UGF)"), text),
                actions(
                    action("review-text", "Review the text", () => this.open("pasted.sgf", new TextEncoder().encode(text.value))),
                    this.#shown && action("last-review", "Back to the last review", () => this.#show()),
                ),
            ),
        );
    }

    /** @type {(source: Source, reviewed: Reviewed, move: number) => void} */
    #view = (source, reviewed, move) => {
        const stem = source.name.replace(/(\.\w{2,3})+$/, "");
        const tools = html(
            "section",
            { class: "tools" },
            actions(
                action("explore", "Try your own moves", () => this.#explore(viewer.number)),
                action("download", "Download SGF", () => download(`${stem}-review.sgf`, reviewed.sgf)),
                reviewed.review.moves.some((turn) => turn.quiz) && action("download-problems", "Download the quiz", () => download(`${stem}-problems.sgf`, reviewed.problems)),
                action("again", "Review again…", async () => (await ask("Review this game again", "Review", this.#effort())) && this.#run(source)),
                action("another", "Another game", () => this.#showOpening()),
            ),
        );
        /** @type {Viewer} */
        const viewer = new Viewer(reviewed.review, {
            onMove: (number) => save("review-move", number),
            onEmptyPoint: (number, vertex) => this.#explore(number, vertex),
            judge: (turn, vertex) => this.#judge(turn, vertex),
            tools,
        });
        this.#shown = { source, reviewed, viewer };
        viewer.show(move);
    };

    /** @param {number} moves  Of the game that is shown. */
    #gameAfter(moves) {
        const { source, reviewed } = /** @type {{source: Source, reviewed: Reviewed}} */ (this.#shown);
        return { record: source.record, number: source.number, record_moves: moves, komi: reviewed.review.game.komi, rules: reviewed.review.game.rules };
    }

    /**
     * @param {number} moves
     * @param {Vertex} [vertex]
     */
    async #explore(moves, vertex) {
        const game = this.#gameAfter(moves);
        const start = await this.#engine.position(game).catch((error) => report(error, "This position cannot be opened"));
        if (!start) return;
        const explorer = new Explorer(this.#engine, game, start, () => this.#show());
        this.#put(explorer.element);
        this.#explorer = explorer;
        explorer.play(vertex);
        explorer.focus();
    }

    /**
     * @param {MoveReview} turn
     * @param {Vertex} vertex
     */
    async #judge(turn, vertex) {
        try {
            const { loss, verdict } = await this.#engine.explain(this.#gameAfter(turn.number - 1), vertex, { seconds: SECONDS_TO_JUDGE });
            if (verdict === "unknown") return { is_right: false, text: `${vertex} could not be judged.` };
            const is_right = loss <= Math.max(RIGHT_POINTS, RIGHT_SHARE * turn.loss);
            return { is_right, text: is_right ? `Right! ${vertex} is about as good as the reviewer's ${turn.other?.move}.` : `${vertex} loses about ${loss.toFixed(0)} points.` };
        } catch (error) {
            return { is_right: false, text: sentence(messageOf(error)) };
        }
    }
}
