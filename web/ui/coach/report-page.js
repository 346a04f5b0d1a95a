// Shows the report that the page holds. The browser keeps the results of practice.

import { html, pageData } from "../elements.js";
import { Report } from "./report.js";
import { Schedule } from "./schedule.js";

/** @import { Intervals, Progress } from "./schedule.js" */

/** @type {{player: string, studies: import("./habits.js").Study[], intervals: Intervals}} */
const { player, studies, intervals } = pageData();
/** Each result has a key of its own, so that two tabs cannot overwrite each other. 1 is the format's version. */
const PREFIX = `mokumado-practice-1 ${player.toLowerCase()} `;
const warning = html("p", { class: "verdict wrong", role: "alert" });

/**
 * @template T
 * @param {() => T} work
 */
function withStorage(work) {
    try {
        return work();
    } catch {
        warning.textContent = "This browser's storage is full or blocked, so your results are lost when this page closes.";
    }
}

/** @type {Progress[]} */
const progress = withStorage(() => Object.entries(localStorage).flatMap(([key, json]) => (key.startsWith(PREFIX) ? JSON.parse(json) : []))) ?? [];
const schedule = new Schedule(intervals, progress, (result) => withStorage(() => localStorage.setItem(PREFIX + result.id, JSON.stringify(result))));

document.title = `${player}: what to practise`;
document.body.append(warning, new Report(player, studies, schedule, ({ link }, move) => `${link}#move-${move}`).element);
