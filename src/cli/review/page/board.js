// The board and the small diagrams. A unit is one point, and the origin is the top left one.

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/** A group with a smaller chance than this is shown as dead, not as weak. */
const DEAD = 0.15;

/** @typedef {{x: number, y: number}} Place */

/** @type {(vertex: string) => Place} */
const placeOf = (vertex) => ({ x: COLUMNS.indexOf(vertex[0]), y: review.game.height - Number(vertex.slice(1)) });

/** @type {(place: Place) => string} */
const vertexAt = ({ x, y }) => `${COLUMNS[x]}${review.game.height - y}`;

/** @type {(place: Place, r: number, kind: string) => SVGElement} */
const disc = ({ x, y }, r, kind) => svg("circle", { cx: x, cy: y, r, class: kind });

/** @type {(place: Place, side: number, kind: string, opacity?: number) => SVGElement} */
const square = ({ x, y }, side, kind, opacity = 1) =>
    svg("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, class: kind, opacity });

/** @type {(place: Place, text: string, kind: string) => SVGElement} */
const label = ({ x, y }, text, kind) => svg("text", { x, y, dy: "0.35em", class: kind }, text);

/** The lines, the star points and the coordinates. */
function emptyBoard() {
    const { width, height } = review.game;
    const [columns, rows] = [width, height].map((length) => [...Array(length).keys()]);
    const lines = [...columns.map((x) => `M${x} 0V${height - 1}`), ...rows.map((y) => `M0 ${y}H${width - 1}`)];
    const [starsAcross, starsDown] = [width, height].map((length) => {
        const line = length >= 13 ? 3 : 2;
        return length < 7 ? [] : [line, length - 1 - line, ...(length % 2 && length >= 15 ? [(length - 1) / 2] : [])];
    });
    const coordinates = [
        ...columns.map((x) => label({ x, y: height - 0.15 }, COLUMNS[x], "")),
        ...rows.map((y) => label({ x: -0.88, y }, String(height - y), "")),
    ];
    return [
        svg("path", { d: lines.join(""), class: "grid" }),
        ...starsAcross.flatMap((x) => starsDown.map((y) => disc({ x, y }, 0.1, "star"))),
        svg("g", { class: "coordinates", "font-size": Math.min(0.46, 0.16 + width / 60) }, ...coordinates),
    ];
}

/**
 * @param {Standing} standing
 * @returns {Map<string, Color>}
 */
function stonesOf(standing) {
    const stones = new Map();
    standing.stones.forEach((row, y) =>
        [...row].forEach((mark, x) => mark !== "." && stones.set(vertexAt({ x, y }), mark === "X" ? "B" : "W")),
    );
    return stones;
}

/**
 * The likely owner of each point that does not hold a stone of that owner.
 * @param {Standing} standing
 * @param {Map<string, Color>} stones
 */
function ownershipMarks(standing, stones) {
    return standing.ownership.flatMap((row, y) =>
        row.map((percent, x) => {
            const [owner, share] = [percent > 0 ? "B" : "W", Math.abs(percent) / 100];
            const stone = stones.get(vertexAt({ x, y }));
            const isShown = stone ? stone !== owner && share > 1 - 2 * DEAD : share > 0.25;
            return isShown && square({ x, y }, 0.14 + 0.28 * share, `owned ${owner}`, 0.25 + 0.6 * share);
        }),
    );
}

/**
 * @param {Standing} standing
 * @param {Map<string, Color>} stones
 */
function weakMarks(standing, stones) {
    // A lone stone is often left to its fate on purpose.
    const weak = standing.weak_groups.filter((group) => group.survival >= DEAD && group.stones.length > 1);
    return weak.flatMap(({ stones: members, survival }) => [
        ...members.map((vertex) => disc(placeOf(vertex), 0.45, "weak")),
        label(placeOf(members[0]), `${Math.round(100 * survival)}%`, `chance on-${stones.get(members[0])}`),
    ]);
}

/**
 * The move, and for a mistake the better one and the groups at stake.
 * @param {Turn} turn
 */
function moveMarks({ played, other, is_mistake, groups, color }) {
    const atStake = groups.flatMap((group) => group.stones);
    return [
        ...atStake.map((vertex) => disc(placeOf(vertex), 0.46, "at-stake")),
        played.move !== "pass" && disc(placeOf(played.move), is_mistake ? 0.27 : 0.3, is_mistake ? "mistake" : `latest on-${color}`),
        is_mistake && other && other.move !== "pass" && disc(placeOf(other.move), 0.38, "better"),
    ];
}

/**
 * @param {View} view
 * @param {{ownership: boolean, weak: boolean}} shows
 */
function drawBoard({ number, line }, shows) {
    const standing = review.positions[line ? number - 1 : number];
    const stones = stonesOf(standing);
    /** @type {Child[]} */
    const marks = [];
    if (line) {
        /** @type {Map<string, number>} */
        const numbers = new Map();
        line.choice.variation.slice(0, line.steps).forEach(({ color, move, captures }, index) => {
            if (move !== "pass") stones.set(move, color);
            numbers.set(move, index + 1);
            captures.forEach((vertex) => stones.delete(vertex));
        });
        for (const [vertex, step] of numbers) {
            marks.push(stones.has(vertex) && label(placeOf(vertex), String(step), `step on-${stones.get(vertex)}`));
        }
    } else {
        if (shows.ownership) marks.push(...ownershipMarks(standing, stones));
        const turn = review.moves[number - 1];
        // The text gives the chances of groups at stake, and a second figure would only confuse.
        if (shows.weak && !turn?.groups.length) marks.push(...weakMarks(standing, stones));
        if (turn) marks.push(...moveMarks(turn));
    }
    const { width, height } = review.game;
    const discs = [...stones].map(([vertex, color]) => disc(placeOf(vertex), 0.475, `stone ${color}`));
    const attributes = { viewBox: `-1.3 -0.75 ${width + 1.05} ${height + 1.05}`, class: line ? "variation" : "" };
    fill(byId("board"), attributes, [...emptyBoard(), ...discs, ...marks]);
}

/**
 * A feature's diagram, in the colours of the game.
 * @param {string[]} rows
 * @param {Color} mover
 */
function diagram(rows, mover) {
    const symbols = rows.map((row) => row.split(/ +/));
    const isOff = (/** @type {number} */ x, /** @type {number} */ y) => symbols[y]?.[x] === "#";
    const colors = /** @type {Record<string, Color>} */ ({ "*": mover, X: mover, O: mover === "B" ? "W" : "B" });
    const point = (/** @type {string} */ symbol, /** @type {Place} */ { x, y }) => {
        const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]].filter(([dx, dy]) => !isOff(x + dx, y + dy));
        const color = colors[symbol[0]];
        return [
            square({ x, y }, 1.03, "wood"),
            svg("path", { d: arms.map(([dx, dy]) => `M${x} ${y}l${dx / 2} ${dy / 2}`).join(""), class: "grid" }),
            color && disc({ x, y }, 0.45, `stone ${color}`),
            symbol === "*" && disc({ x, y }, 0.22, "chosen"),
            symbol.includes("!") ? disc({ x, y }, 0.22, `latest on-${color}`) : symbol[1] && label({ x, y }, symbol[1], `step on-${color}`),
        ];
    };
    const points = symbols.flatMap((row, y) => row.flatMap((symbol, x) => ("?#".includes(symbol) ? [] : point(symbol, { x, y }))));
    const side = Math.max(symbols.length, symbols[0].length, 4);
    const viewBox = `${(symbols[0].length - side - 1) / 2} ${(symbols.length - side - 1) / 2} ${side} ${side}`;
    return svg("svg", { viewBox, class: "diagram", "aria-hidden": "true" }, ...points);
}
