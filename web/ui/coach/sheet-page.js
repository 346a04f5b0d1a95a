// Shows the problems that the page holds, ready to print.

import { pageData } from "../elements.js";
import { sheet } from "./sheet.js";

/** @type {{title: string, cards: import("../review.js").Card[]}} */
const { title, cards } = pageData();

document.title = title;
document.body.append(sheet(title, cards));
