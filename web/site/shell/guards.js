// Two rules for the whole page, since any redraw can put a new button under a finger or remove the
// one that has the focus.

/** A second tap this soon, and this near, is the other half of a double tap. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

/** A double tap on a button that does something counts once, whatever has taken its place. */
export function ignoreDoubleTaps() {
    /** @type {MouseEvent | undefined} */
    let first;
    /** @param {MouseEvent} event */
    function judge(event) {
        // A click that a key or a script has made has no count.
        if (event.detail === 0) return;
        const distance = first ? Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) : Infinity;
        if (first && event.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels) {
            event.preventDefault();
            event.stopPropagation();
        } else {
            first = event.target instanceof Element && event.target.closest(".actions > *") ? event : undefined;
        }
    }
    document.addEventListener("click", judge, { capture: true });
}

/**
 * When the element with the focus goes, the main button gets it, or else the board.
 * @param {HTMLElement} screen
 */
export function keepFocus(screen) {
    /** @type {Element | undefined} */
    let focused;
    const isShown = (/** @type {Element} */ element) => element.getClientRects().length > 0;
    function restore() {
        if (!focused || isShown(focused) || ![focused, document.body].includes(document.activeElement ?? focused)) return;
        const candidates = [".actions .primary:not(:disabled)", '#board[tabindex="0"]', ":is(button, a):not([aria-disabled=true])"].flatMap((selector) => [...screen.querySelectorAll(selector)]);
        /** @type {HTMLElement | undefined} */ (candidates.find(isShown))?.focus({ preventScroll: true });
    }
    document.addEventListener("focusin", (event) => (focused = /** @type {Element} */ (event.target)));
    new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
