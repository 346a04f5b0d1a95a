// What one player's reviews add up to: the habits behind the mistakes, and the trend over time.

import { hasFigure } from "../mistakes.js";

/** @import { Card, Color, MoveReview, Review } from "../review.js" */

/**
 * A reviewed game of the player's. Of its moves only the player's listed ones need be whole, and of
 * its positions only the stones before those.
 * @typedef {{side: Color, link: string, review: Pick<Review, "game" | "moves" | "positions" | "problems">}} Study
 */
/** @typedef {{study: Study, turn: MoveReview}} Mistake */
/** @typedef {{name: string, advice: string, mistakes: Mistake[], games: number, loss: number}} Habit */

/** Each half of the games needs so many before the two are compared. */
const FEWEST_IN_HALF = 4;
/** By how many standard errors the two halves must differ for a change to be called clear. */
const CLEARANCE = 2;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} numbers */
export const mean = (numbers) => sum(numbers) / numbers.length;

/**
 * A point that is missed again and again is lost only once, so only listed mistakes count.
 * @type {(study: Study) => Mistake[]}
 */
export const mistakesOf = (study) => study.review.moves.filter((turn) => turn.color === study.side && turn.is_listed && turn.is_mistake).map((turn) => ({ study, turn }));

/** @param {Mistake[]} mistakes */
export const lossOf = (mistakes) => sum(mistakes.map(({ turn }) => (hasFigure(turn) ? turn.loss : 0)));

/** @type {(studies: Study[]) => Card[]} */
export const cardsOf = (studies) => studies.flatMap(({ side, review }) => review.problems?.filter((card) => card.to_play === side) ?? []);

/**
 * The day on which a game began, such as 2026-03-04, or nothing if its record does not say.
 * @param {Study} study
 */
export function dayOf({ review }) {
    const parts = review.game.date.match(/(\d{4})(?:\D{1,2}(\d\d?)(?:\D{1,2}(\d\d?))?)?/) ?? [];
    return parts.slice(1).filter(Boolean).map((part) => part.padStart(2, "0")).join("-");
}

/**
 * Games of one day keep their order, and those without a date come first.
 * @param {Study[]} studies
 */
export const byDate = (studies) => studies.toSorted((a, b) => dayOf(a).localeCompare(dayOf(b)));

/**
 * The costliest first. Within a habit, the mistakes of the open game come first, and among them the largest.
 * @type {(studies: Study[]) => Habit[]}
 */
export function habitsOf(studies) {
    const all = studies.flatMap(mistakesOf).sort((a, b) => Number(b.turn.is_open) - Number(a.turn.is_open) || b.turn.loss - a.turn.loss);
    const habits = new Map(all.flatMap(({ turn }) => (turn.habit ? [[turn.cause, turn.habit]] : [])));
    const tally = [...habits].map(([cause, habit]) => {
        const mistakes = all.filter(({ turn }) => turn.cause === cause);
        return { ...habit, mistakes, games: new Set(mistakes.map(({ study }) => study)).size, loss: lossOf(mistakes) };
    });
    return tally.sort((a, b) => b.loss - a.loss);
}

/**
 * The points lost in each game on the player's usual board, since other boards cannot be compared
 * with it. With games enough, it has the means of the earlier and the later half.
 * @param {Study[]} studies  In order of time.
 */
export function trendOf(studies) {
    const sizeOf = (/** @type {Study} */ { review: { game } }) => `${game.width}×${game.height}`;
    const bySize = [...new Set(studies.map(sizeOf))].map((size) => ({ size, games: studies.filter((study) => sizeOf(study) === size) }));
    const { size, games } = bySize.sort((a, b) => b.games.length - a.games.length)[0];
    const losses = games.map((study) => lossOf(mistakesOf(study)));
    const halves = [losses.slice(0, losses.length / 2), losses.slice(losses.length / 2)];
    if (halves[0].length < FEWEST_IN_HALF) return { size, games, losses };
    const [earlier, later] = halves.map(mean);
    const variance = sum(halves.map((half) => sum(half.map((loss) => (loss - mean(half)) ** 2)) / (half.length - 1) / half.length));
    return { size, games, losses, change: { earlier, later, isClear: Math.abs(later - earlier) > CLEARANCE * Math.sqrt(variance) } };
}
