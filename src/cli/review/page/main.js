// What the page shows, and the keys and clicks that change it.

/** @type {View} */
let view = { number: 0 };

/** @type {Show} */
function show({ number, line }) {
    view = { number: Math.min(Math.max(number, 0), review.moves.length), line };
    const isOn = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id)).checked;
    drawBoard(view, { ownership: isOn("show-ownership"), weak: isOn("show-weak") });
    drawGraph(view.number);
    drawPanel(view, show);
    byId("where").textContent = line
        ? `Variation at move ${view.number}: ${line.steps} of ${line.choice.variation.length}`
        : `Move ${view.number} of ${review.moves.length}`;
    for (const row of byId("mistakes").querySelectorAll("li")) {
        row.classList.toggle("current", row.dataset.move === String(view.number));
    }
}

/**
 * Steps through the game, or through the variation until its start is passed.
 * @param {number} moves
 */
function step(moves) {
    const { number, line } = view;
    if (!line) return show({ number: number + moves });
    const steps = Math.min(line.steps + moves, line.choice.variation.length);
    show(steps > 0 ? { number, line: { ...line, steps } } : { number });
}

/** @param {1 | -1} direction */
function toMistake(direction) {
    const ahead = review.moves.filter((turn) => turn.is_mistake && (turn.number - view.number) * direction > 0);
    show({ number: ahead.at(direction > 0 ? 0 : -1)?.number ?? view.number });
}

function toggleBetterMove() {
    const other = review.moves[view.number - 1]?.other;
    show(other && !view.line ? wholeLine(view.number, other) : { number: view.number });
}

/**
 * A stone leads to its move, the green ring to its variation, and any other point onwards.
 * @param {MouseEvent} event
 */
function clickBoard(event) {
    const toBoard = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const vertex = vertexAt({ x: Math.round(x), y: Math.round(y) });
    const played = review.moves.slice(0, view.number);
    const latest = played.at(-1);
    if (view.line || (latest?.is_mistake && latest.other?.move === vertex)) return toggleBetterMove();
    const origin = played.reverse().find((turn) => turn.played.move === vertex);
    const isThere = stonesOf(review.positions[view.number]).has(vertex);
    show({ number: origin && isThere ? origin.number : view.number + 1 });
}

function introduce() {
    const { black, white, width, height, rules, komi, handicap, date, result } = review.game;
    document.title = `${black || "Black"} – ${white || "White"}: game review`;
    fill(byId("players"), {}, [player("B"), player("W")]);
    const terms = [`${width}×${height}`, `${rules} rules`, `komi ${komi}`, handicap && `handicap ${handicap}`, date, result];
    const caveat = html("a", { href: "#about" }, "reviewed without a neural network");
    fill(byId("terms"), {}, [`${terms.filter(Boolean).join(" · ")} · `, caveat]);
    const playouts = Math.round(review.playouts / review.moves.length).toLocaleString("en");
    byId("strength").textContent = `${review.strength} This review is by ${review.reviewer}, at ${playouts} playouts a move.`;
}

function listen() {
    /** @type {[id: string | null, key: string, action: (stride: number) => void][]} */
    const controls = [
        ["first", "home", () => show({ number: 0 })],
        ["last", "end", () => show({ number: review.moves.length })],
        ["back", "arrowleft", (stride) => step(-stride)],
        ["forward", "arrowright", step],
        ["earlier-mistake", "p", () => toMistake(-1)],
        ["later-mistake", "n", () => toMistake(1)],
        [null, "v", toggleBetterMove],
        [null, "escape", () => show({ number: view.number })],
    ];
    for (const [id, , action] of controls) if (id) byId(id).onclick = () => action(1);
    document.onkeydown = (event) => {
        const control = controls.find(([, key]) => key === event.key.toLowerCase());
        if (!control || event.ctrlKey || event.altKey || event.metaKey) return;
        event.preventDefault();
        control[2](event.shiftKey ? 10 : 1);
    };
    byId("board").onclick = clickBoard;
    // A finger that scrolls the page past the graph never lifts on it, and so changes nothing.
    byId("graph").onpointerup = (event) => show({ number: moveUnder(event) });
    byId("graph").onpointermove = (event) => event.buttons && event.movementX && show({ number: moveUnder(event) });
    byId("switches").onchange = () => show(view);
    window.onresize = () => drawGraph(view.number);
}

introduce();
listen();
drawMistakes((picked) => {
    show(picked);
    // On a phone the list lies far below the board.
    byId(matchMedia("(min-width: 860px)").matches ? "players" : "table").scrollIntoView();
});
show(view);
