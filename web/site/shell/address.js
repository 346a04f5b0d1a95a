// The address names what is on the screen, so that Back, a reload and a second tab all find it.

/** @typedef {(string | number)[]} Route  The section's name, and what it shows. */

/** @type {(...route: Route) => string} */
export const addressOf = (...route) => `#${route.join("/")}`;

export const currentRoute = () => location.hash.slice(1).split("/");

/** @type {(...route: Route) => void} */
export const go = (...route) => void (location.hash = addressOf(...route));

/**
 * Notes what a section shows now, without a step in the history. Its tab leads back there.
 * @type {(...route: Route) => void}
 */
export function remember(...route) {
    const tab = /** @type {HTMLAnchorElement} */ (document.getElementById(`tab-${route[0]}`));
    tab.href = addressOf(...route);
    // The reader may have gone to another section, whose tab is marked only a moment later.
    if (tab.ariaCurrent && [route[0], ""].includes(currentRoute()[0])) history.replaceState(null, "", tab.href);
}
