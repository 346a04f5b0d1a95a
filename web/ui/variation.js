// Which variation is on the board, and how far it has been played.

/** @import { Statement, Step } from "./review.js" */

/** How long each move of an explanation stays on the board before the next. */
const STEP_MILLISECONDS = 550;

export class VariationPlayer {
    /**
     * The open variation, the number of its steps that are shown, and the sentence that it illustrates.
     * @type {{variation: Step[], steps: number, statement?: Statement} | undefined}
     */
    line;
    #onChange;
    #timer = 0;

    /** @param {(isToggled: boolean) => void} onChange  Called when the variation opens, closes or steps. */
    constructor(onChange) {
        this.#onChange = onChange;
    }

    /** Closes the variation, and tells nobody. */
    reset() {
        clearTimeout(this.#timer);
        this.line = undefined;
    }

    /**
     * @param {Step[]} variation
     * @param {Statement} [statement]
     */
    isOpen(variation, statement) {
        return this.line?.statement === statement && (Boolean(statement) || this.line?.variation === variation);
    }

    /**
     * Opens a variation at its first move, or closes it if it is open. That of a sentence then
     * plays on by itself, as far as the sentence speaks of.
     * @param {Step[]} variation
     * @param {Statement} [statement]
     */
    toggle(variation, statement) {
        const wasOpen = this.isOpen(variation, statement);
        this.reset();
        if (!wasOpen) this.line = { variation, steps: Math.min(1, statement?.steps ?? 1, variation.length), statement };
        this.#onChange(true);
        this.#playOn();
    }

    /** @param {number} steps  Forwards, or backwards if negative. The variation's ends stop it. */
    step(steps) {
        clearTimeout(this.#timer);
        if (!this.line) return;
        this.line.steps = Math.min(Math.max(this.line.steps + steps, 1), this.line.variation.length);
        this.#onChange(false);
    }

    /** Steps on, or closes the variation at its end. */
    advance() {
        if (!this.line) return;
        if (this.line.steps < this.line.variation.length) this.step(1);
        else this.toggle(this.line.variation, this.line.statement);
    }

    #playOn() {
        if (!this.line?.statement || this.line.steps >= Math.min(this.line.statement.steps, this.line.variation.length)) return;
        this.#timer = window.setTimeout(() => {
            this.step(1);
            this.#playOn();
        }, STEP_MILLISECONDS);
    }
}
