// The player's clock. It runs only while it is their turn and the board is in front of them.

import { html } from "../../ui/elements.js";

/** @import { PlayedGame } from "../storage/types.js" */

/** Each move adds so many seconds, so that a long endgame can always be finished. */
export const SECONDS_A_MOVE = 10;
const TICK_MILLISECONDS = 250;

/** @param {PlayedGame} game */
function secondsLeft({ terms, turn: { lesson }, spent = 0 }) {
    const moves = lesson.position.moves.filter(({ color }) => color === lesson.person).length;
    return 60 * Number(terms.minutes) + SECONDS_A_MOVE * moves - spent;
}

export class Clock {
    element = html("span", { id: "clock", role: "timer" });
    /** The seconds that have run since the game was last stored. */
    #running = 0;
    #timer = 0;

    /**
     * @param {() => {game: PlayedGame, isRunning: boolean}} state
     * @param {() => unknown} onTimeUp
     */
    constructor(state, onTimeUp) {
        let last = performance.now();
        const tick = () => {
            const [{ game, isRunning }, now] = [state(), performance.now()];
            // A hidden tab or a sleeping device may miss many ticks, and that time does not count.
            if (isRunning && this.element.isConnected && !document.hidden) this.#running += Math.min(now - last, 4 * TICK_MILLISECONDS) / 1000;
            last = now;
            const left = Math.max(Math.ceil(secondsLeft(game) - this.#running), 0);
            this.element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
            this.element.classList.toggle("short", left <= SECONDS_A_MOVE);
            if (isRunning && left === 0) onTimeUp();
        };
        this.#timer = window.setInterval(tick, TICK_MILLISECONDS);
    }

    /** Gives the seconds that have run since the last call. */
    take() {
        const seconds = this.#running;
        this.#running = 0;
        return seconds;
    }

    stop() {
        clearInterval(this.#timer);
    }
}
