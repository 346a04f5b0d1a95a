// The first lesson, as data. The engine's referee makes the moves, and its count counts.

/** @import { Vertex } from "../../dist/package/types.js" */

/**
 * The reader is Black.
 * @typedef {object} LessonStep
 * @property {string} title
 * @property {string} task
 * @property {string[]} rows  The board from the top: `X` is Black, `O` White, `*` an empty point that is marked, and `%` a marked stone of Black's.
 * @property {Vertex} [opening]  White's move, which is played first.
 * @property {Vertex[]} [answers]  Without them, any move is right.
 * @property {Vertex} [reply]  White's answer to the right move.
 * @property {boolean} [isForbidden]  Whether the answer is a move that the rules refuse.
 * @property {string} [miss]  What is said after another move.
 * @property {string} success
 */

/** @param {string} diagram */
const rows = (diagram) => diagram.split(" ");

/** @type {LessonStep[]} */
export const STEPS = [
    {
        title: "Stones",
        task: "Black and White take turns to put a stone where two lines cross. You are Black. Tap any crossing.",
        rows: rows("..... ..... ..... ..... ....."),
        success: "Stones never move. Whoever surrounds more of the board with them wins.",
    },
    {
        title: "Capture",
        task: "The empty points next to a stone are its liberties. The white stone has one left. Take it.",
        rows: rows("..... ..X.. .XOX. ..*.. ....."),
        answers: ["C2"],
        miss: "Only the points along the lines count, and the marked one is the last that is free.",
        success: "A stone without a liberty is captured, and leaves the board.",
    },
    {
        title: "Chains",
        task: "Stones that touch along a line form a chain, and share their liberties. Capture the white chain.",
        rows: rows("..... .XX.. XOOX. .XOX. ....."),
        answers: ["C1"],
        miss: "Look for the one empty point that touches the white stones.",
        success: "A chain is captured as a whole.",
    },
    {
        title: "Escape",
        task: "Your stone has one liberty left, which is called atari. Save it by making its chain longer.",
        rows: rows("..... ..O.. .OXO. ..... ....."),
        answers: ["C2"],
        miss: "White would capture next. Play on your stone's last liberty.",
        success: "Your two stones now have three liberties.",
    },
    {
        title: "One eye",
        task: "An empty point that a chain encloses is an eye. You may play there if that captures. Try it.",
        rows: rows("..... ..... XXX.. OOX.. .OX.."),
        answers: ["A1"],
        miss: "White's last liberty is the eye in the corner.",
        success: "One eye is not enough to live.",
    },
    {
        title: "Two eyes",
        task: "You may not play a stone that has no liberty and captures nothing. So a chain with two eyes is safe. Make two.",
        rows: rows("..... ..... OOOOO XXXXO ...XO"),
        answers: ["B1"],
        miss: "That leaves one eye at most. Divide the three empty points in the corner.",
        success: "White can fill neither eye, so your stones can never be captured.",
    },
    {
        title: "Ko",
        task: "White has just captured your stone on the marked point. Try to capture back at once.",
        rows: rows("..... .XO.. X.%O. .XO.. ....."),
        opening: "B3",
        answers: ["C3"],
        isForbidden: true,
        miss: "Tap the marked point.",
        success: "The rules forbid it, or the two of you could capture for ever. This is a ko: play elsewhere first, and then you may capture back.",
    },
    {
        title: "Territory",
        task: "The empty points that your stones enclose are your territory. Close the gap in your border.",
        rows: rows("..XO... ..XO... ..XO... ...O... ..XO... ..XO... ..XO..."),
        answers: ["C4"],
        miss: "White could walk in through the gap in your wall.",
        success: "The 14 points to the left of your wall are now yours.",
    },
    {
        title: "Passing and counting",
        task: "All borders are closed, and the lone white stone cannot make two eyes. Another stone would gain nothing, so pass.",
        rows: rows("...XO.. .O.XO.. ...XO.. ...XO.. ...XO.. ...XO.. ...XO.."),
        answers: ["pass"],
        reply: "pass",
        miss: "A stone in your own territory costs a point, and one in White's would be captured. Press Pass.",
        success: "Two passes end the game. Dead stones become prisoners, each worth a point, and White gets komi for moving second. The higher total wins.",
    },
];
