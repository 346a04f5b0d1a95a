// The score graph, drawn in pixels so that its text keeps its size.

const MARGIN = { left: 46, right: 10, top: 8, bottom: 20 };

/** The pixels that the plot takes up. */
function plotArea() {
    const { width, height } = byId("graph").getBoundingClientRect();
    return { width: width - MARGIN.left - MARGIN.right, height: height - MARGIN.top - MARGIN.bottom };
}

/**
 * The move under the pointer. A mistake's dot draws in a pointer that is near it.
 * @param {PointerEvent} event
 */
function moveUnder(event) {
    const moves = review.moves.length;
    const pixels = event.clientX - byId("graph").getBoundingClientRect().left - MARGIN.left;
    const exact = (moves * pixels) / plotArea().width;
    const gap = (/** @type {Turn} */ turn) => (Math.abs(turn.number - exact) * plotArea().width) / moves;
    const near = review.moves.filter((turn) => turn.is_mistake && gap(turn) < 4).sort((a, b) => gap(a) - gap(b));
    return near[0]?.number ?? Math.round(exact);
}

/**
 * Round numbers from `low` to `high`, at most about `most` of them.
 * @type {(low: number, high: number, most: number) => number[]}
 */
function ticks(low, high, most) {
    const step = [1, 2, 5, 10, 20, 25, 50, 100, 200].find((step) => (high - low) / step <= most) ?? Math.ceil((high - low) / most);
    const first = Math.ceil(low / step);
    return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {number} current  The number of the move on the board. */
function drawGraph(current) {
    const { positions, moves } = review;
    const { width, height } = plotArea();
    const edges = (/** @type {number} */ sign) => positions.map(({ lead, deviation }) => lead + sign * deviation);
    // The band of a big fight would flatten the line, so its peaks are cut off.
    const [low, high] = [Math.min(-5, ...edges(-0.8)), Math.max(5, ...edges(0.8))];
    const x = (/** @type {number} */ number) => MARGIN.left + (width * number) / moves.length;
    const y = (/** @type {number} */ lead) => MARGIN.top + height * Math.min(Math.max((high - lead) / (high - low), 0), 1);
    const path = (/** @type {number[]} */ leads) => leads.map((lead, number) => `${x(number)},${y(lead)}`);
    const dot = (/** @type {number} */ number, /** @type {number} */ radius, /** @type {string} */ kind) =>
        disc({ x: x(number), y: y(positions[number].lead) }, radius, kind);

    const rules = ticks(low, high, 6).flatMap((lead) => [
        svg("path", { d: `M${MARGIN.left} ${y(lead)}h${width}`, class: lead ? "rule" : "rule even" }),
        label({ x: MARGIN.left - 5, y: y(lead) }, lead ? leadText(lead).slice(0, -2) : "even", "side"),
    ]);
    const numbers = ticks(0, moves.length, width / 50).map((number) =>
        label({ x: x(number), y: MARGIN.top + height + 12 }, String(number), ""),
    );
    const mistakes = moves.filter((turn) => turn.is_mistake);
    fill(byId("graph"), {}, [
        svg("polygon", { points: [...path(edges(1)), ...path(edges(-1)).reverse()].join(" "), class: "band" }),
        ...rules,
        ...numbers,
        svg("polyline", { points: path(edges(0)).join(" "), class: "lead" }),
        svg("path", { d: `M${x(current)} ${MARGIN.top}v${height}`, class: "cursor" }),
        ...mistakes.map((turn) => dot(turn.number, Math.min(5, 2 + turn.loss / 8), `slip ${turn.color}`)),
        dot(current, 2.5, "now"),
    ]);
    const { lead, deviation, win_rate } = positions[current];
    byId("standing").textContent = `${leadText(lead)} ± ${deviation.toFixed(0)} · Black wins ${Math.round(100 * win_rate)}% of playouts`;
}
