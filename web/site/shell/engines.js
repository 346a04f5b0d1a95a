// The page's two engines. The referee only checks and makes moves, so it answers at once even while
// the thinker searches, and takes little memory because it never loads the weights.

import { createEngine } from "../../dist/package/browser.js";

export const referee = createEngine();
export const thinker = createEngine();
