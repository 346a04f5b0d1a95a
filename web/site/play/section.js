// Play: a game against the engine, with a teacher at the player's side.

import { Board, disc } from "../../ui/board.js";
import { NAMES, boardLayout, button, checkbox, download, fill, html, opponent, player } from "../../ui/elements.js";
import { capturesAfter, marksAt, moveMarks, ownershipMarks, passNotice, variationScene } from "../../ui/marks.js";
import { Panel } from "../../ui/panel.js";
import { VariationPlayer } from "../../ui/variation.js";
import { addressOf, go, remember } from "../shell/address.js";
import { referee } from "../shell/engines.js";
import { click } from "../shell/sound.js";
import { RULE_NAMES, action, actions, ask, details, pressInVariation, pressStep, redraw, status, stepper, variationControls } from "../shell/widgets.js";
import { Task } from "../shell/work.js";
import { changeSettings, games, latestFirst, settings } from "../storage/shelf.js";
import { countTable, resultText, sourceOf, suggestedLevel } from "./ending.js";
import { Match } from "./match.js";
import { askForTerms, levelName, newGame } from "./new-game.js";

/** @import { Color, Position, Vertex } from "../../dist/package/types.js" */
/** @import { Scene } from "../../ui/board.js" */
/** @import { Child } from "../../ui/elements.js" */
/** @import { PlayedGame, Source, Terms } from "../storage/types.js" */

/** @param {number} lead  Black's. */
const aheadText = (lead) => (lead === 0 ? "It is even" : `${NAMES[lead > 0 ? "B" : "W"]} is ahead by ${Math.abs(lead)}`);

export class PlaySection {
    element = html("div");
    /** @type {Match | undefined} */
    #match;
    /**
     * The earlier move that is looked at, and the latest position that has been worked out for one.
     * @type {{number: number, position: Position} | undefined}
     */
    #past;
    /** The game as it was last drawn, by which a new stone is heard. */
    #heard = { moves: 0, captures: 0 };
    #error = "";
    /** @type {Board | undefined} */
    #board;
    #onReview;
    #opening = new Task((error = "") => ((this.#error = error), this.draw()));
    #player = new VariationPlayer((isToggled) => (this.draw(), isToggled && this.#board?.reveal()));
    #panel = new Panel(this.#player);
    #heading = html("header");
    #card = html("section", { class: "card", id: "turn" });
    #moves = html("section", { class: "card", id: "moves" });
    #tools = html("div", { class: "tools" });

    /** @param {(source: Source, side: Color) => unknown} onReview */
    constructor(onReview) {
        this.#onReview = onReview;
        games.follow((id) => id === this.#match?.game.id && this.#match.follow());
    }

    /** @param {string[]} route  Without a game's id it shows the latest, or else starts the first. */
    enter([id]) {
        const match = this.#match;
        if (match && match.game.id === (id ?? match.game.id)) return (remember("play", match.game.id), match.resume(), this.draw());
        this.#open(async () => (id && (await games.get(id))) || (latestFirst(await games.all())[0] ?? newGame(settings.terms)), remember);
    }

    /** @param {string} id  That of a game which has been deleted. */
    forget(id) {
        if (id !== this.#match?.game.id) return;
        this.#match.close();
        this.#match = undefined;
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const last = this.#match?.game.turn.lesson.position.moves.length ?? 0;
        if (this.#player.line) pressInVariation(this.#player, event);
        else if (event.key === "Escape") this.#match?.withdraw();
        else pressStep(event, this.#past?.number ?? last, last, (number) => this.#lookAt(number));
    }

    /** @param {Terms} terms */
    start(terms) {
        changeSettings({ terms });
        this.#open(async () => games.put(await newGame(terms)), go);
    }

    /**
     * @param {() => Promise<PlayedGame>} find
     * @param {typeof go} navigate
     */
    #open(find, navigate) {
        this.#match?.close();
        this.#player.reset();
        this.#match = this.#past = undefined;
        this.#opening.run("Getting the engine ready…", async (signal) => {
            const game = await find();
            signal.throwIfAborted();
            this.#heard.moves = Infinity;
            this.#match = new Match(game, () => this.draw());
            navigate("play", game.id);
            this.#match.resume();
        });
    }

    /** @param {number} number  The last move is the present. */
    async #lookAt(number) {
        const lesson = this.#match?.game.turn.lesson;
        this.#player.reset();
        const past = (this.#past = lesson && number < lesson.position.moves.length ? { number, position: this.#past?.position ?? lesson.position } : undefined);
        if (past) past.position = await referee.position({ record: lesson?.sgf, record_moves: number });
        this.draw();
    }

    /**
     * Goes back to the present, where the player's command is to act.
     * @type {(command: (match: Match) => unknown) => () => unknown}
     */
    #command = (command) => () => {
        this.#player.reset();
        this.#past = undefined;
        return this.#match && command(this.#match);
    };

    /** @param {Vertex} vertex */
    #pick(vertex) {
        const match = this.#match;
        if (!match) return;
        const { lesson, warning } = match.game.turn;
        const isStone = this.#board?.stones.has(vertex);
        if (this.#player.line) this.#player.advance();
        else if (this.#past) this.#lookAt(Infinity);
        else if (lesson.phase === "counting" && isStone) match.act({ toggle_dead: vertex });
        else if (isStone) match.withdraw();
        else if (lesson.phase === "playing" && !warning) match.play(vertex);
    }

    draw() {
        const match = this.#match;
        const side = Number(settings.terms.size);
        const { width, height } = match?.game.turn.lesson.position ?? this.#board ?? { width: side, height: side };
        if (this.#board?.width !== width || this.#board.height !== height) {
            this.#board = new Board({ width, height }, (vertex) => this.#pick(vertex));
            fill(this.element, boardLayout(this.#board, this.#heading, this.#card, this.#panel.element, this.#moves, this.#tools));
        }
        const turn = match && (match.game.turn.warning ?? match.advice.review);
        if (!turn) this.#player.reset();
        if (this.#past && this.#past.number >= (match?.game.turn.lesson.position.moves.length ?? 0)) this.#past = undefined;
        this.#board.draw(match ? this.#scene(this.#board, match) : { stones: new Map() });
        this.#drawHeading(match);
        this.#panel.element.hidden = !turn;
        if (turn) this.#panel.draw(turn);
        this.#drawTools(match);
        this.#moves.hidden = !match;
        if (!match) return redraw(this.#card, status(this.#error || this.#opening.label, this.#error ? "wrong" : "busy"));

        const { lesson, warning } = match.game.turn;
        const [headline, ...more] = this.#messages(match);
        const tone = match.error || warning ? "wrong" : match.activity && "busy";
        // The buttons come first, so that no text that changes can move them.
        redraw(this.#card, variationControls(this.#player) ?? this.#actions(match), status(headline, tone), lesson.count && countTable(lesson.count), details(...more));
        this.#drawMoves(lesson.position);
        this.#sound(lesson.position);
    }

    /** @param {Position} position */
    #sound({ moves, captures: [black, white] }) {
        const isNewStone = moves.length > this.#heard.moves && moves.at(-1)?.move !== "pass";
        if (isNewStone && settings.hasSound && this.element.isConnected && !document.hidden) click(black + white > this.#heard.captures);
        this.#heard = { moves: moves.length, captures: black + white };
    }

    /** @param {Match | undefined} match */
    #drawHeading(match) {
        const { line } = this.#player;
        const { before, lesson } = match?.game.turn ?? {};
        const captures = line && before ? capturesAfter(before.captures, line) : ((this.#past ?? lesson)?.position.captures ?? [0, 0]);
        const terms = match?.game.terms ?? settings.terms;
        const side = (/** @type {Color} */ color, /** @type {number} */ index) =>
            player(color, color === terms.color ? "You" : "mokumado", color !== terms.color && levelName(terms), `${captures[index]} captured`);
        fill(this.#heading, html("h1", {}, side("B", 0), match?.clock?.element, side("W", 1)));
    }

    /** @param {Position} position */
    #drawMoves({ moves }) {
        const number = this.#past?.number ?? moves.length;
        const show = (/** @type {number} */ number) => this.#lookAt(number);
        const items = moves.map(({ color, move }, index) =>
            html("li", {}, button({ class: color, tabindex: -1, "aria-pressed": String(index + 1 === number) }, () => show(index + 1), html("small", {}, `${index + 1} `), move)),
        );
        const heading = html("h2", {}, html("output", { id: "where" }, `Move ${number} of ${moves.length}`), this.#past && html("span", {}, "Tap the board to return."));
        redraw(this.#moves, heading, stepper(number, moves.length, show), html("ol", { id: "move-list" }, ...items));
        const current = /** @type {HTMLElement | null} */ (this.#moves.querySelector("li [aria-pressed=true]"));
        if (current) current.closest("ol")?.scrollTo({ left: current.offsetLeft - this.#moves.offsetWidth / 2 });
    }

    /** @param {Match | undefined} match */
    #drawTools(match) {
        const game = match?.game;
        const isOff = !game?.turn.lesson.position.moves.length;
        const resign = async () => (await ask("Resign this game?", "Resign")) && this.#command((match) => match.act("resign"))();
        const save = () => game && download(sourceOf(game).name, game.turn.lesson.sgf);
        const start = async () => {
            const terms = await askForTerms(game?.terms ?? settings.terms);
            if (terms) this.start(terms);
        };
        const facts = game && [levelName(game.terms), `${RULE_NAMES.get(game.terms.rules)} rules`, `komi ${game.turn.lesson.position.komi}`].join(" · ");
        redraw(
            this.#tools,
            actions(action("new-game", "New game", start), action("resign", "Resign", resign, { isOff: isOff || game.turn.lesson.phase === "over" }), action("download", "Download", save, { isOff })),
            checkbox({ id: "teach", checked: settings.isTeaching }, (isTeaching) => changeSettings({ isTeaching }), "Warn me when I blunder"),
            checkbox({ id: "sound", checked: settings.hasSound }, (hasSound) => changeSettings({ hasSound }), "Sound"),
            html("p", { id: "terms" }, facts),
        );
    }

    /** @type {(match: Match) => [status: string, ...details: Child[]]} */
    #messages = ({ game, advice: { hint, estimate }, error, activity, waiting, placed, isEnginesTurn }) => {
        const { lesson, warning } = game.turn;
        const last = lesson.position.moves.at(-1);
        if (error || activity || placed) return [error || activity || "mokumado is thinking…", waiting && `You play ${waiting} next. Tap any stone if you would rather wait.`];
        const isEstimate = lesson.count?.is_estimate;
        if (lesson.phase === "over") return [resultText(lesson), isEstimate && "That is an estimate, since the game was not played to its end."];
        if (lesson.phase === "counting" && isEstimate) return [`${aheadText(lesson.count?.lead ?? 0)}, by an estimate.`, "The game is not finished. Play on, and close the borders."];
        if (lesson.phase === "counting") return [`${aheadText(lesson.count?.lead ?? 0)}.`, "Faded stones count as dead. Tap a group to change that."];
        if (warning) return ["Wait: that looks like a blunder.", warning.other && warning.other.move !== "pass" && `The green ring at ${warning.other.move} is a better move.`];
        if (hint) return [hint.move === "pass" ? "You could pass." : `Try ${hint.move}.`, hint.reason];
        if (estimate) return [`${aheadText(Math.round(estimate.lead))}, roughly.`, "The squares show who is likely to get each point."];
        if (isEnginesTurn) return ["It is mokumado's turn."];
        if (!last) return [`Your move, as ${NAMES[lesson.person]}.`, "New to Go? ", html("a", { href: addressOf("learn") }, "Learn the rules on the board"), " first."];
        if (last.move === "pass") return ["mokumado passes. Your move.", "If your borders are closed and nothing is left to gain, pass too, and the game is counted."];
        return [`mokumado played ${last.move}. Your move.`];
    };

    /** @param {Match} match */
    #actions({ game, advice, isPlayersTurn }) {
        const { lesson, warning, before } = game.turn;
        /** @type {(id: string, text: string, command: (match: Match) => unknown, options?: Parameters<typeof action>[3]) => HTMLElement} */
        const command = (id, text, command, options) => action(id, text, this.#command(command), options);
        const undo = command("undo", "Undo", (match) => match.undo(), { isOff: lesson.phase !== "over" && !lesson.position.moves.some((move) => move.color === lesson.person) });
        if (lesson.phase === "over") {
            const level = suggestedLevel(game);
            return actions(
                action("to-review", "Review", () => this.#onReview(sourceOf(game), lesson.person), { isPrimary: true }),
                action("rematch", "Rematch", () => this.start(game.terms)),
                level && action("next-level", `Try ${levelName({ ...game.terms, level })}`, () => this.start({ ...game.terms, level })),
                undo,
            );
        }
        if (lesson.phase === "counting") {
            return actions(command("accept", "Accept the count", (match) => match.act("accept_count"), { isPrimary: true }), command("play-on", "Play on", (match) => match.act("play_on")));
        }
        if (warning) return actions(command("take-back", "Take it back", (match) => match.undo(), { isPrimary: true }), command("keep", "Keep my move", (match) => match.ignoreWarning()));
        const isOff = !isPlayersTurn;
        return actions(
            command("pass", "Pass", (match) => match.play("pass"), { isOff }),
            undo,
            command("redo", "Redo", (match) => match.redo(), { isOff: game.undone.length === 0 }),
            command("hint", "Hint", (match) => match.advise("hint"), { isOff, isOn: Boolean(advice.hint) }),
            command("estimate", "Score", (match) => match.advise("estimate"), { isOff, isOn: Boolean(advice.estimate) }),
            command("why", "Why?", (match) => match.advise("why"), { isOff: isOff || !before, isOn: Boolean(advice.review) }),
        );
    }

    /** @type {(board: Board, match: Match) => Scene} */
    #scene = (board, { game, advice: { hint, estimate, review }, placed, waiting }) => {
        const { lesson, warning, before } = game.turn;
        const { phase, count, person } = lesson;
        if (this.#player.line && before) return variationScene(board, before.stones, this.#player.line);
        const { position } = this.#past ?? lesson;
        const stones = board.stonesOf(position.stones);
        const last = placed ? { color: person, move: placed } : position.moves.at(-1);
        if (placed && placed !== "pass") stones.set(placed, person);
        if (count && !this.#past) {
            const marks = [person, opponent(person)].flatMap((color) => marksAt(board, "owned", count.territory[color], color));
            return { stones, marks, faded: count.dead, placing: phase === "counting" ? "mark" : undefined };
        }
        const latest = marksAt(board, "latest", [last?.move], last?.color);
        if (this.#past) return { stones, marks: latest, notice: passNotice(last), isVariation: true };
        const marks = [
            ...(estimate ? ownershipMarks(board, estimate.ownership, stones) : []),
            ...(warning ? moveMarks(board, warning) : latest),
            ...marksAt(board, "better", [hint?.move, review?.is_mistake ? review.other?.move : undefined]),
            waiting && disc(board.place(waiting), 0.46, `ghost waiting ${person}`),
        ];
        return { stones, marks, notice: passNotice(last), placing: phase === "playing" && !warning ? person : undefined };
    };
}
