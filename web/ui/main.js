// Shows the review that the page holds. The address keeps the move, so that a reload finds it.

import { pageData } from "./elements.js";
import { Viewer } from "./viewer.js";

/** @type {import("./review.js").Review} */
const review = pageData();
const viewer = new Viewer(review, { onMove: (number) => location.replace(`#move-${number}`) });
const moveInAddress = () => Number(location.hash.match(/^#move-(\d+)$/)?.[1] ?? 0);

document.title = `${review.game.black || "Black"} – ${review.game.white || "White"}: game review`;
document.body.append(viewer.element);
document.onkeydown = (event) => viewer.press(event);
window.onhashchange = () => moveInAddress() !== viewer.number && viewer.show(moveInAddress());
viewer.show(moveInAddress());
