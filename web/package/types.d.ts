// The whole interface of the package. Results are plain data, with keys as in a review's JSON.

import type { Color, Header, MoveReview, Review, Step, Vertex } from "./review.js";

export type * from "./review.js";

/**
 * Starts an engine in a worker of its own. It returns at once, and calls wait until it has loaded.
 * An engine does one thing at a time, in the order asked; for two at once, make two.
 */
export function createEngine(): Engine;

export interface Engine {
    /** Settles once the engine has loaded. If that failed, the next call tries again. */
    ready(): Promise<void>;
    /** The stones after the moves. It fails with the reason if one of them is illegal. */
    position(game: Game): Promise<Position>;
    /** A move for the side to move, or "resign". */
    move(game: Game, options?: Search & { level?: Level }): Promise<Vertex>;
    /** Searches to the limits, calling `onUpdate` about ten times a second. */
    analyze(game: Game, options?: Search & { onUpdate?: (analysis: Analysis) => void }): Promise<Analysis>;
    /** Counts the game as if it ended now, with the dead stones given or else those that it finds. */
    count(game: Game, options?: { dead?: Vertex[] }): Promise<Count>;
    /** Judges a move of the side to move as a review would. The limits are for each of its searches. */
    explain(game: Game, move: Vertex, options?: Search): Promise<MoveReview>;
    /** What each game of a record file is, or why it cannot be read. It fails if none can be. */
    games(record: RecordFile): Promise<RecordEntry[]>;
    /** Reviews a game of a record file. The limits are for a move, on average. */
    review(record: RecordFile, options?: ReviewOptions): Promise<Reviewed>;
    /** The life-and-death problems of a record file, or why one cannot be read. It fails if none can be. */
    problems(record: RecordFile): Promise<(Problem | { error: string })[]>;
    /** Solves a problem by proof if it can within the limits, and else by an estimate. */
    solve(problem: Problem, options?: Search): Promise<Solution>;
    /** Begins a teaching game from any position. The limits are for a move, and for a piece of advice. */
    startLesson(game: Game, terms: { person: Color; level?: Level } & Limits): Promise<Lesson>;
    /** Takes one step in a teaching game. `lesson` is left as it was. */
    continueLesson(lesson: Lesson, action: LessonAction, options?: { signal?: AbortSignal }): Promise<LessonStep>;
    /** The days until a problem should be practised again, for each history of up to six results, such as "011". */
    practiceIntervals(): Promise<Record<string, number>>;
    /** What `mokumado bench --signature` prints if the program is of the same release. */
    signature(): Promise<string>;
    /** The bytes of WebAssembly memory that the engine has needed so far. They never exceed 256 MiB. */
    memory(): Promise<number>;
    /** Ends the worker. Calls that wait, and later ones, fail. */
    close(): void;
}

/** SGF, GIB, NGF or UGF, as text or as bytes in any encoding, of at most 4 MB. */
export type RecordFile = string | Uint8Array;

/** From 0 for a beginner to 10. Null, the default, is full strength. */
export type Level = number | null;

/** A start, which is an empty board or a record, and the moves since. */
export interface Game {
    /** Such as 9 or "9x13". The default is 19. */
    size?: number | string;
    record?: RecordFile;
    /** Which of the record's games, from 1. */
    number?: number;
    /** How many of the record's moves to play. The default is all. */
    record_moves?: number;
    /** Such as "chinese", the default, or "japanese". */
    rules?: string;
    /** The default is the record's, or 7.5, or 0.5 with a handicap. */
    komi?: number;
    handicap?: number;
    /** Stones that are set up before the moves. */
    black?: Vertex[];
    white?: Vertex[];
    /** Who moves first after the stones that are set up. */
    first?: Color;
    /** A vertex alone is a move of the side to move. */
    moves?: (Vertex | { color: Color; move: Vertex })[];
}

export interface Limits {
    /** With neither limit, a search takes one second. */
    seconds?: number;
    playouts?: number;
    /** With `playouts` and without `seconds`, it makes a result repeat exactly. */
    seed?: number;
}

export interface Search extends Limits {
    /** Stops the search. The call then fails with the signal's reason. */
    signal?: AbortSignal;
}

export interface Position {
    width: number;
    height: number;
    rules: string;
    komi: number;
    /** A string for each row from the top: `X` is Black, `O` White and `.` empty. */
    stones: string[];
    to_move: Color;
    moves: { color: Color; move: Vertex }[];
    /** The stones that Black, and White, have captured. */
    captures: [number, number];
    /** Whether the last two moves were passes. */
    is_over: boolean;
    sgf: string;
}

/** Leads and win rates are Black's, komi included, and null before there are playouts enough. */
export interface Analysis {
    playouts: number;
    lead: number | null;
    win_rate: number | null;
    /** For each row from the top, from -100 if a point is always White's to 100. */
    ownership: number[][];
    /** The most visited first. */
    candidates: { move: Vertex; visits: number; lead: number | null; win_rate: number | null; variation: Vertex[] }[];
}

export interface Count {
    dead: Vertex[];
    territory: Record<Color, Vertex[]>;
    /** Black's, komi included. */
    lead: number;
    /** Such as "B+3.5". */
    result: string;
    /** Whether the game is not finished, so that the result is an estimate. A lesson of the first release lacks this and `tally`. */
    is_estimate?: boolean;
    /** What each side's points are made of, such as ["territory", 21]. An estimate has none. */
    tally?: Record<Color, { parts: [kind: string, points: number][]; total: number }> | null;
}

export type RecordEntry = { black: string; white: string; result: string; size: string; moves: number } | { error: string };

export interface ReviewOptions extends Search {
    /** Which of the record's games, from 1. */
    number?: number;
    /** These two overrule the record's. */
    komi?: number;
    rules?: string;
    /** How many workers share the searches. The default is 1. Each takes an engine's memory until the review ends. */
    workers?: number;
    /** A draft to go on from. It must come from the same release, record and terms. */
    draft?: Draft;
    onDraft?: (draft: Draft) => void;
    onProgress?: (share: number) => void;
}

/** A review that is not yet finished. */
export interface Draft {
    outline: Outline;
    /** How much is done, from 0 to 1. */
    share: number;
    /** Null stands for one that has yet to run. The first ones are those of the outline's positions. */
    searches: (ReviewSearch | null)[];
}

/** What is known of a review before any search. */
export interface Outline {
    game: Header;
    comments: string[];
    positions: { stones: string[]; captures: [number, number] }[];
    moves: { color: Color; move: Vertex }[];
}

export interface ReviewSearch {
    /** Black's, with its standard error. */
    lead: number;
    error: number;
    /** All that the search found, in a form that only the engine reads. */
    text: string;
}

export interface Reviewed {
    review: Review;
    /** The record with the review's comments and variations. */
    sgf: string;
    /** The mistakes as problems, in SGF. */
    problems: string;
}

/** The side to move is to play. The group at stake and the region are worked out unless given. */
export interface Problem extends Game {
    target?: Vertex[];
    region?: Vertex[];
    /** What the problem's file says of it. `solve` takes no notice of this. */
    author?: Author;
}

/** Texts that the file lacks are empty. */
export interface Author {
    title: string;
    question: string;
    /** A symbol is one of △, □, ○ and ×, or the text of a label. */
    marks: { point: Vertex; symbol: string }[];
    /** The stones in triangles if they are of one colour, which suit `target`. */
    group: Vertex[];
    /** The part of the board that the file asks to have shown, if any. */
    view?: Vertex[];
    /** The tree of the file's moves. */
    answers: AnswerMove[];
}

export interface AnswerMove {
    /** The index of the move before it. */
    parent: number | null;
    color: Color;
    move: Vertex;
    comment: string;
    /** Whether a right line goes through it, or null if the file does not say. */
    is_right: boolean | null;
    /** Whether the problem is solved here, even if the line goes on. */
    solves?: boolean;
}

/** Always the fate of the group at stake. */
export type Outcome = "dies" | "ko" | "seki" | "lives";

/** It also has the other keys of `mokumado tsumego --json`. */
export interface Solution {
    to_play: Color;
    /** The best first move, or the best try if none changes the result. */
    move: Vertex;
    /** The first moves that get the result. Empty if a pass gets it too. */
    moves: Vertex[];
    result: Outcome;
    /** Otherwise it is an estimate. */
    proven: boolean;
    group: { color: Color; stones: Vertex[]; region: Vertex[] };
    variation: Step[];
    /** Tempting first moves that fail. */
    refutations: { move: Vertex; result: Outcome; proven: boolean; variation: Step[] }[];
    /** Such as "Black to kill." */
    task: string;
    /** All of it in sentences, one to a line. */
    text: string;
    sgf: string;
}

/** The whole state of a teaching game, which may be stored and continued by any later release. */
export interface Lesson {
    version: 1;
    person: Color;
    settings: Limits & { level?: Level };
    sgf: string;
    phase: "playing" | "counting" | "over";
    position: Position;
    /** After two passes, the dead stones as they are marked now. */
    count: Count | null;
    /** Whether the person chose to play on after a count. */
    disputed?: boolean;
    /** Such as "B+R", once it is over. */
    result: string | null;
}

export type LessonAction =
    | { play: Vertex }
    /** The engine's move. */
    | "reply"
    /** Gives a `review` if the person's last move is a clear blunder. */
    | "warning"
    /** Gives a `review` of the person's last move, good or bad. */
    | "why"
    | "hint"
    | "estimate"
    /** Takes back the person's resignation or loss on time, or else goes back to before their last move. */
    | "undo"
    | "resign"
    /** The person's time has run out. The caller keeps the clock. */
    | "lose_on_time"
    /** While counting: marks a chain dead, or alive again. */
    | { toggle_dead: Vertex }
    /** If this release counts the board otherwise than the lesson says, it only gives the new count. */
    | "accept_count"
    | "play_on";

export interface LessonStep {
    lesson: Lesson;
    review?: MoveReview | null;
    hint?: { move: Vertex; reason: string };
    /** Black's lead with its standard error, and the ownership as in an analysis. */
    estimate?: { lead: number; error: number; ownership: number[][] };
}
