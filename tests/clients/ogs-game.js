// One game on the mock OGS server, between gtp2ogs and GNU Go.

import assert from "node:assert/strict";
import { Command, Controller } from "@sabaki/gtp";

/**
 * @typedef {"black" | "white"} Color
 * @typedef {object} Terms
 * @property {Color} bot
 * @property {keyof typeof CLOCKS} clock
 * @property {number} handicap
 * @property {"fixed" | "free"} placement
 */

export const BOT = { id: 1, username: "bot" };
const OPPONENT = { id: 2, username: "gnugo" };
const GNUGO = ["--mode", "gtp", "--level", "1", "--chinese-rules", "--positional-superko"];

const SIZE = 9;
const COLUMNS = "ABCDEFGHJ";
const LETTERS = "abcdefghi";
const STAR_POINTS = ["G7", "C3", "G3", "C7"];
const CLOCKS = {
    byoyomi: { main_time: 10, period_time: 5, periods: 3 },
    fischer: { initial_time: 20, time_increment: 3, max_time: 30 },
};

/**
 * A GTP vertex as OGS counts it, from the top left.
 * @param {string} vertex
 */
function coordinates(vertex) {
    return vertex === "PASS"
        ? [-1, -1]
        : [COLUMNS.indexOf(vertex[0]), SIZE - Number(vertex.slice(1))];
}

/** @param {string} vertex */
function toLetters(vertex) {
    return coordinates(vertex)
        .map((index) => LETTERS[index] ?? ".")
        .join("");
}

/** @param {string} letters */
function toVertex(letters) {
    const [x, y] = [...letters].map((letter) => LETTERS.indexOf(letter));
    return letters === ".." ? "PASS" : `${COLUMNS[x]}${SIZE - y}`;
}

/** One player's time, in the fields that OGS sends. */
class Clock {
    /** @param {Terms["clock"]} system */
    constructor(system) {
        const { byoyomi, fischer } = CLOCKS;
        this.system = system;
        this.thinking_time = system === "fischer" ? fischer.initial_time : byoyomi.main_time;
        this.periods = byoyomi.periods;
        this.period_time = byoyomi.period_time;
    }

    /**
     * Charges a move, and tells whether it came in time.
     * @param {number} seconds
     */
    spend(seconds) {
        const left = this.thinking_time - seconds;
        if (this.system === "fischer") {
            const { time_increment, max_time } = CLOCKS.fischer;
            this.thinking_time = Math.min(left + time_increment, max_time);
            return left > 0;
        }
        this.thinking_time = Math.max(left, 0);
        this.periods -= Math.floor(Math.max(-left, 0) / this.period_time);
        return this.periods > 0;
    }
}

export class OgsGame {
    /**
     * @param {number} id
     * @param {Terms} terms
     * @param {import("./ogs-link.js").Link} link
     */
    constructor(id, terms, link) {
        this.id = id;
        this.terms = terms;
        this.link = link;
        this.gnugo = new Controller("gnugo", GNUGO);
        this.komi = terms.handicap > 0 ? 0.5 : 7.5;
        this.fixedStones = terms.placement === "fixed" ? STAR_POINTS.slice(0, terms.handicap) : [];
        /** Free handicap stones are moves on OGS, and this many. */
        this.freeStones = terms.handicap - this.fixedStones.length;
        this.players =
            terms.bot === "black"
                ? { black: BOT, white: OPPONENT }
                : { black: OPPONENT, white: BOT };
        this.clocks = { black: new Clock(terms.clock), white: new Clock(terms.clock) };
        /** @type {string[]} */
        this.moves = [];
        this.lastMoveAt = Date.now();
        /** @type {Map<number, {name: string, moves: string}>} The analyses posted, by move. */
        this.analyses = new Map();
    }

    /** Plays the game to its end, and returns a line about it. */
    async play() {
        try {
            await this.start();
            let result;
            while (!(result = await this.takeTurn()));
            await this.finish(result);
            const { bot, clock, handicap, placement } = this.terms;
            const stones = handicap > 0 ? `${handicap} ${placement} stones` : "even";
            return (
                `Game ${this.id}, bot as ${bot}, ${stones}, ${clock}: ${result} after ` +
                `${this.moves.length} moves, ${this.checkChat()} variations in the chat`
            );
        } finally {
            await this.gnugo.kill();
        }
    }

    async start() {
        await this.ask(`boardsize ${SIZE}`);
        await this.ask(`komi ${this.komi}`);
        if (this.fixedStones.length > 0) {
            await this.ask(`set_free_handicap ${this.fixedStones.join(" ")}`);
        }
        this.link.send("active_game", { id: this.id, phase: "play" });
        await this.link.receive("game/connect");
        this.lastMoveAt = Date.now();
        this.announce("gamedata", this.gamedata());
    }

    /** Plays a move, and returns the result if that ends the game. */
    async takeTurn() {
        const color = this.colorOf(this.moves.length);
        const isBot = color === this.terms.bot;
        const vertex = isBot ? await this.botMove() : await this.opponentMove(color);
        if (vertex === "RESIGN") return color === "black" ? "W+R" : "B+R";

        const isInTime = this.clocks[color].spend((Date.now() - this.lastMoveAt) / 1000);
        assert.ok(isInTime, `${color} has lost on time`);
        await this.ask(`play ${color} ${vertex}`);
        this.moves.push(vertex);
        this.lastMoveAt = Date.now();

        // The last pass goes unannounced, or the bot would think about a reply to it.
        if (vertex === "PASS" && this.moves.at(-2) === "PASS") return this.ask("final_score");
        this.announce("clock", this.clock());
        this.announce("move", { move_number: this.moves.length, move: coordinates(vertex) });
        return undefined;
    }

    async botMove() {
        const { name, data } = await this.receive("game/move", "game/resign");
        return name === "game/move" ? toVertex(data.move) : "RESIGN";
    }

    /** @param {Color} color */
    async opponentMove(color) {
        if (this.moves.length < this.freeStones) return STAR_POINTS[this.moves.length];
        return (await this.ask(`reg_genmove ${color}`)).toUpperCase();
    }

    /** @param {string} result */
    async finish(result) {
        const [winner, margin] = result.split("+");
        this.announce("gamedata", {
            ...this.gamedata(),
            phase: "finished",
            winner: this.players[winner === "B" ? "black" : "white"].id,
            outcome: margin === "R" ? "Resignation" : `${margin} points`,
        });
        await this.receive("game/disconnect");
    }

    /** Checks that each stone that the bot searched for has its variation, and counts them all. */
    checkChat() {
        for (const [index, vertex] of this.moves.entries()) {
            const isSearched = this.colorOf(index) === this.terms.bot && index >= this.freeStones;
            if (!isSearched || vertex === "PASS") continue;
            const analysis = this.analyses.get(index + 1);
            assert.ok(analysis, `move ${index + 1} has no variation in the chat`);
            assert.match(analysis.name, /Win rate: [\d.]+%, Score: -?[\d.]+/);
            assert.equal(analysis.moves.slice(0, 2), toLetters(vertex));
        }
        return this.analyses.size;
    }

    /**
     * Awaits one of these requests, and notes the chat that comes before it.
     * @param {string[]} names
     */
    async receive(...names) {
        for (;;) {
            const request = await this.link.receive("game/chat", "game/disconnect", ...names);
            if (names.includes(request.name)) return request;
            // That is how gtp2ogs starts afresh after an error from the engine.
            assert.notEqual(request.name, "game/disconnect", "gtp2ogs has left the game");
            const { type, move_number, body } = request.data;
            if (type === "malkovich" && body.type === "analysis")
                this.analyses.set(move_number, body);
        }
    }

    /**
     * @param {number} index
     * @returns {Color}
     */
    colorOf(index) {
        if (index < this.freeStones) return "black";
        const turns = this.terms.handicap > 0 ? index - this.freeStones + 1 : index;
        return turns % 2 === 0 ? "black" : "white";
    }

    gamedata() {
        const { clock, handicap, placement } = this.terms;
        return {
            game_id: this.id,
            phase: "play",
            width: SIZE,
            height: SIZE,
            komi: this.komi,
            handicap,
            free_handicap_placement: placement === "free",
            initial_player: this.colorOf(0),
            initial_state: { black: this.fixedStones.map(toLetters).join(""), white: "" },
            moves: this.moves.map(coordinates),
            players: this.players,
            time_control: { system: clock, speed: "rapid", ...CLOCKS[clock] },
            clock: this.clock(),
        };
    }

    clock() {
        return {
            current_player: this.players[this.colorOf(this.moves.length)].id,
            black_player_id: this.players.black.id,
            last_move: this.lastMoveAt,
            black_time: this.clocks.black,
            white_time: this.clocks.white,
        };
    }

    /**
     * @param {string} event
     * @param {unknown} data
     */
    announce(event, data) {
        this.link.send(`game/${this.id}/${event}`, data);
    }

    /**
     * GNU Go's answer to a command that it must accept.
     * @param {string} line
     */
    async ask(line) {
        const { error, content } = await this.gnugo.sendCommand(Command.fromString(line));
        assert.ok(!error, `GNU Go refuses '${line}': ${content}`);
        return content;
    }
}
