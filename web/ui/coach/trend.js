// The points that a player has lost in each game, as a chart and in words.

import { counted, html, svg } from "../elements.js";
import { dayOf, mean, trendOf } from "./habits.js";

/** @import { Study } from "./habits.js" */

/** The line is the mean of so many games. */
const GAMES_IN_MEAN = 5;

/** @param {ReturnType<typeof trendOf>} trend */
function inWords({ size, games, losses, change }) {
    if (!change) return `Clear mistakes cost about ${mean(losses).toFixed(0)} points a game on ${size}. With ${counted(games.length, "game")}, it is too early to see a trend.`;
    const verdict = !change.isClear ? "Games vary too much to call that a change." : change.later < change.earlier ? "That is a clear improvement." : "That is clearly more.";
    return `On ${size}, clear mistakes cost about ${change.earlier.toFixed(0)} points a game in the earlier half of the games, and ${change.later.toFixed(0)} in the later half. ${verdict}`;
}

/** @param {Study[]} studies  In order of time. */
export function trend(studies) {
    const found = trendOf(studies);
    const { games, losses } = found;
    const top = Math.ceil(Math.max(...losses, 1) / 10) * 10;
    const bars = games.map((study, index) => {
        const title = `${dayOf(study) || `Game ${index + 1}`}: ${losses[index].toFixed(0)} points`;
        return svg("a", { href: study.link, "aria-label": title }, svg("title", {}, title), svg("rect", { x: index + 0.15, y: top - losses[index], width: 0.7, height: losses[index] }));
    });
    const means = losses.flatMap((_, index) => (index + 1 < GAMES_IN_MEAN ? [] : `${index + 0.5},${top - mean(losses.slice(index + 1 - GAMES_IN_MEAN, index + 1))}`));
    const ends = [games[0], games[games.length - 1]].map((study) => html("span", {}, dayOf(study) || "no date"));
    return html(
        "section",
        { class: "card", id: "trend" },
        html("h2", {}, "Over time"),
        html("p", {}, inWords(found)),
        html("p", { class: "faint" }, `Each bar is a game, up to ${top} points.${means.length > 1 ? ` The line is the mean of the last ${GAMES_IN_MEAN}.` : ""}`),
        svg("svg", { viewBox: `0 0 ${games.length} ${top}`, preserveAspectRatio: "none" }, ...bars, svg("polyline", { points: means.join(" "), class: "lead" })),
        html("p", { class: "faint ends" }, ...ends),
    );
}
