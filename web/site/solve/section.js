// Solve: the sets of problems, and the way through one.

import { fill, html } from "../../ui/elements.js";
import { addressOf, go, remember } from "../shell/address.js";
import { sentence, withFile } from "../shell/alerts.js";
import { referee } from "../shell/engines.js";
import { RECORD_TYPES, bytesOf, chooseFile, stemOf } from "../shell/files.js";
import { action, actions, ask, choice, redraw, status } from "../shell/widgets.js";
import { newSet } from "../storage/database.js";
import { latestFirst, sets } from "../storage/shelf.js";
import { gradedSets, isGraded } from "./built-in.js";
import { Editor } from "./editor.js";
import { targetOf } from "./judge.js";
import { Practice } from "./practice.js";
import { EXAMPLES, OWN_PROBLEMS, setup } from "./setups.js";

/** @import { Exchange, ProblemSet, Setup } from "../storage/types.js" */

/** @type {[string, string][]} */
const SIZES = [7, 9, 13, 19].map((side) => [`${side}x${side}`, `${side}×${side}`]);

export class SolveSection {
    element = html("div");
    /** @type {Practice | undefined} */
    #practice;
    /** @type {string[] | undefined} */
    #route;
    #heading = html("header");
    #tools = html("section", { class: "card", id: "problems" });

    /** @param {string[]} route  A set's id, a problem's number and perhaps "edit". The default is where the reader was last. */
    async enter(route) {
        this.#practice?.stop();
        const [id, number, mode] = (this.#route = route);
        const [stored, graded] = await Promise.all([sets.all().then(latestFirst), gradedSets().catch(() => [])]);
        if (route !== this.#route) return;
        const all = [...stored, ...[...graded, EXAMPLES].filter((set) => !stored.some((it) => it.id === set.id))];
        const set = all.find((it) => it.id === id) ?? all[0];
        const index = [Number(number) - 1, set.index, 0].find((index) => set.problems[index]) ?? 0;
        const problem = set.problems[index];
        const isEditing = set.id === OWN_PROBLEMS.id && !("error" in problem) && (mode === "edit" || problem.black.length + problem.white.length === 0);
        remember("solve", set.id, index + 1, ...(isEditing ? ["edit"] : []));
        if (index !== set.index || set !== all[0]) sets.update(set, () => ({ index, changed: Date.now() }));
        this.#drawFrame(all, set, index);
        if ("error" in problem) fill(this.element, html("main", { class: "card sheet" }, this.#heading, status(sentence(problem.error), "wrong"), this.#tools));
        else fill(this.element, (isEditing ? this.#editor(set, index, problem) : this.#pose(all, set, index, problem)).element);
    }

    leave() {
        this.#practice?.stop();
        this.#practice = this.#route = undefined;
        // On the way back, the stopped problem would show for a moment and swallow a tap.
        fill(this.element);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        this.#practice?.press(event);
    }

    /**
     * A file that has been opened before keeps its ticks.
     * @param {string} name
     * @param {Uint8Array} record
     */
    open(name, record) {
        return withFile(name, async () => {
            const problems = /** @type {ProblemSet["problems"]} */ (await referee.problems(record));
            if (problems.every((it) => "error" in it || it.black.length + it.white.length === 0)) throw new Error("it sets up no stones, so it holds no problem; a game belongs under Review");
            const known = (await sets.all()).find((set) => JSON.stringify(set.problems) === JSON.stringify(problems));
            go("solve", (known ?? (await sets.put(newSet(stemOf(name), problems)))).id);
        });
    }

    /** @type {(all: ProblemSet[], set: ProblemSet, index: number, problem: Setup) => Practice} */
    #pose = (all, set, index, problem) => {
        const route = this.#route;
        /** @type {(exchanges: Exchange[], isSolved: boolean) => Promise<void>} */
        const onAttempt = async (exchanges, isSolved) => {
            const changed = await sets.update(set, ({ attempts, solved }) => ({
                // A problem that has been played to its end opens afresh the next time.
                attempts: { ...attempts, [index]: exchanges.at(-1)?.verdict === "solved" ? [] : exchanges },
                solved: isSolved ? [...new Set([...solved, index])] : solved,
                changed: Date.now(),
            }));
            if (route === this.#route) this.#drawFrame(all, changed, index);
        };
        const onNext = set.problems[index + 1] && (() => go("solve", set.id, index + 2));
        return (this.#practice = new Practice(problem, set.attempts[index] ?? [], { heading: this.#heading, tools: this.#tools }, { onAttempt, onNext }, isGraded(set)));
    };

    /** @type {(set: ProblemSet, index: number, problem: Setup) => Editor} */
    #editor = (set, index, problem) =>
        new Editor(problem, this.#heading, {
            onChange: (changed) =>
                sets.update(set, ({ problems, attempts, solved }) => ({ problems: problems.with(index, changed), attempts: { ...attempts, [index]: [] }, solved: solved.filter((it) => it !== index) })),
            onDone: () => go("solve", set.id, index + 1),
        });

    /** @param {Setup} problem  It becomes one of the reader's own, so that no other set is ever changed. */
    async #editCopy(problem) {
        const { id, problems } = await sets.update(OWN_PROBLEMS, ({ problems }) => ({ problems: [...problems, { ...problem, target: targetOf(problem), author: undefined }] }));
        go("solve", id, problems.length, "edit");
    }

    /** @type {(all: ProblemSet[], set: ProblemSet, index: number) => void} */
    #drawFrame = (all, { id, name, problems, solved }, index) => {
        const problem = problems[index];
        const title = (!("error" in problem) && problem.author?.title) || name;
        const ticked = new Set(solved);
        /** @type {(id: string, title: string, symbol: string, index: number) => HTMLElement} */
        const turn = (key, title, symbol, index) =>
            html("a", { id: key, class: "button", "aria-label": title, "aria-disabled": !problems[index], href: Boolean(problems[index]) && addressOf("solve", id, index + 1) }, symbol);
        const caption = html("span", {}, html("bdi", {}, title), html("small", { id: "where" }, `${index + 1} of ${problems.length}${ticked.has(index) ? " ✓" : ""}`));
        redraw(this.#heading, html("h1", { class: "pager" }, caption, turn("previous-problem", "Previous problem", "‹", index - 1), turn("next-problem", "Next problem", "›", index + 1)));

        const link = (/** @type {unknown} */ _, /** @type {number} */ other) =>
            html("li", {}, html("a", { class: `button${ticked.has(other) ? " solved" : ""}`, href: addressOf("solve", id, other + 1), "aria-current": other === index }, `${other + 1}${ticked.has(other) ? " ✓" : ""}`));
        const edit = () => "error" in problem || (id === OWN_PROBLEMS.id ? go("solve", id, index + 1, "edit") : this.#editCopy(problem));
        const create = async () => {
            const answers = await ask("New problem", "Set it up", choice("size", "Board", SIZES, "9x9"));
            if (answers) await this.#editCopy(setup(answers.size));
        };
        redraw(
            this.#tools,
            choice("set", "Problems", all.map((set) => [set.id, set.name]), id, (id) => go("solve", id)),
            html("p", { class: "faint" }, `You have solved ${solved.length} of ${problems.length}.`),
            html("ol", { id: "problem-list" }, ...problems.map(link)),
            actions(
                action("open-problem", "Open a file", () => chooseFile(RECORD_TYPES, async (file) => this.open(file.name, await bytesOf(file)))),
                action("new-problem", "New problem", create),
                action("edit", id === OWN_PROBLEMS.id ? "Edit" : "Edit a copy", edit, { isOff: "error" in problem }),
            ),
        );
    };
}
