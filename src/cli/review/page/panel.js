// The account of the present move, and the list of mistakes.

/** @typedef {(view: View) => void} Show */

/** @param {number} chance */
const percent = (chance) => `${Number((100 * chance).toPrecision(2))}%`;

/** @type {(number: number, choice: Choice) => View} */
const wholeLine = (number, choice) => ({ number, line: { choice, steps: choice.variation.length } });

/**
 * @param {Reason} reason
 * @param {Color} mover
 */
function reasonRow({ name, factor, diagram: rows }, mover) {
    const size = Math.max(factor, 1 / factor);
    const text = `${factor < 1 ? "÷" : "×"}${size.toFixed(size < 10 ? 1 : 0)}`;
    return html("li", {}, html("b", { class: factor < 1 ? "against" : "for" }, text), html("span", {}, name), rows && diagram(rows, mover));
}

/**
 * One move, with its variation and its reasons.
 * @param {Turn} turn
 * @param {Choice} choice
 * @param {View} view
 * @param {Show} show
 */
function choiceColumn(turn, choice, view, show) {
    const { number, color, is_mistake } = turn;
    const isPlayed = choice === turn.played;
    const title = isPlayed ? "Played" : is_mistake ? "Better" : "Alternative";
    const isShown = view.line?.choice === choice;
    const toggle = () => show(isShown ? { number } : wholeLine(number, choice));
    const { features, variation } = choice;
    return html(
        "div",
        { class: `choice ${is_mistake ? (isPlayed ? "bad" : "good") : ""}` },
        html("h3", {}, `${title} `, html("b", {}, choice.move), html("small", {}, leadText(choice.lead))),
        button(
            { class: "line", "aria-pressed": String(isShown) },
            toggle,
            isShown ? "Back to the game" : `Show ${variation.map((step) => step.move).join(" ")}`,
        ),
        features && html("ul", {}, ...features.reasons.map((reason) => reasonRow(reason, color))),
        features && html("p", { class: "sum" }, `Together: ${percent(features.prior)} likely, from ${percent(features.baseline)} for an average move`),
    );
}

/**
 * @param {View} view
 * @param {Show} show
 */
function drawPanel(view, show) {
    const comment = review.comments[view.number];
    const quotation = comment && html("blockquote", {}, comment);
    const turn = review.moves[view.number - 1];
    if (!turn) {
        const hint = "Step through the game, click the graph, or pick a mistake from the list.";
        const remarks = [hint, ...review.game.remarks].map((text) => html("p", {}, text));
        fill(byId("panel"), {}, [html("h2", {}, "Start"), ...remarks, quotation]);
        return;
    }
    const choices = turn.other ? [turn.played, turn.other] : [turn.played];
    fill(byId("panel"), {}, [
        html("h2", {}, `Move ${turn.number}: ${NAMES[turn.color]} ${turn.played.move}`, turn.is_mistake && html("mark", {}, "Mistake")),
        ...turn.sentences.map((sentence, index) => html("p", { class: index ? "" : "verdict" }, sentence)),
        quotation,
        html("div", { class: "columns" }, ...choices.map((choice) => choiceColumn(turn, choice, view, show))),
    ]);
}

/**
 * Each side's mistakes, the biggest first.
 * @param {Show} show
 */
function drawMistakes(show) {
    const row = (/** @type {Turn} */ { number, played, other, loss }) =>
        html(
            "li",
            { "data-move": number },
            button({}, () => show({ number }), html("small", {}, String(number)), played.move, html("b", { class: "against" }, `−${loss.toFixed(0)}`)),
            other && button({ class: "for", title: "Show the better move" }, () => show(wholeLine(number, other)), other.move),
        );
    const column = (/** @type {Color} */ color) => {
        const mistakes = review.moves.filter((turn) => turn.is_mistake && turn.color === color);
        const rows = mistakes.sort((a, b) => b.loss - a.loss).map(row);
        return html(
            "div",
            {},
            html("h3", {}, player(color), rows.length > 0 && html("small", {}, `(${rows.length})`)),
            rows.length ? html("ol", {}, ...rows) : html("p", { class: "sum" }, "No clear mistake"),
        );
    };
    const heading = html("h2", {}, "Mistakes ", html("span", {}, "move, points lost, better move"));
    fill(byId("mistakes"), {}, [heading, html("div", { class: "columns" }, column("B"), column("W"))]);
}
