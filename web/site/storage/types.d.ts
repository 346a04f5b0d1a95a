// What the site stores. database.js names the stores, and backup.js writes them as one file.

import type { Color, Draft, Lesson, MoveReview, Position, Problem, RecordEntry, Reviewed, Vertex } from "../../dist/package/types.js";

/** The terms of a game, as its dialog gives them. An empty komi is the usual one. */
export interface Terms {
    size: string;
    level: string;
    color: string;
    handicap: string;
    rules: string;
    komi?: string;
    /** The player's minutes. Without them there is no clock. */
    minutes?: string;
}

/** Where a game against the engine stands. */
export interface Turn {
    lesson: Lesson;
    /** The position before the player's last move, unless that was taken back. */
    before?: Pick<Position, "stones" | "captures">;
    /** Whether the teacher has still to look at that move. */
    isUnchecked?: boolean;
    /** The game waits until the player has answered it. */
    warning?: MoveReview;
}

/** Times are in milliseconds since 1970. */
export interface PlayedGame {
    id: string;
    started: number;
    changed: number;
    /** It grows with each change, so that a tab can tell when another has been quicker. */
    revision: number;
    terms: Terms;
    turn: Turn;
    /** What Redo brings back, the next one last. */
    undone: Turn[];
    /** The seconds that the player's clock has run. */
    spent?: number;
    /** The number of the move at which the teacher last warned. */
    warnedAt?: number;
}

/** One game of a file. */
export interface Source {
    name: string;
    record: Uint8Array;
    number: number;
}

/** The reader's own moves, after so many of the game's. */
export interface Variation {
    after: number;
    moves: Vertex[];
}

/** A game that was opened for review. Its review and its draft have the same id. */
export interface OpenedRecord {
    id: string;
    changed: number;
    source: Source;
    entry?: RecordEntry;
    /** The move that is shown. */
    move: number;
    side?: Color;
    variations: Variation[];
}

export interface StoredReview {
    id: string;
    reviewed: Reviewed;
}

export interface ReviewTerms {
    seconds: number;
    komi?: number;
    rules?: string;
}

/** A review that has been asked for and is not finished. */
export interface StoredDraft {
    id: string;
    terms: ReviewTerms;
    /** Only the release that made the searches can go on from them. */
    release?: string;
    draft?: Draft;
}

export type Setup = Required<Pick<Problem, "black" | "white" | "first" | "target" | "region">> & Pick<Problem, "author"> & { size: string };

/** A move of the reader's in a problem with its answer, and the verdict. */
export interface Exchange {
    moves: { color: Color; move: Vertex }[];
    verdict: "right" | "solved" | "wrong" | "unknown";
    text: string;
}

export interface ProblemSet {
    id: string;
    name: string;
    changed: number;
    problems: (Setup | { error: string })[];
    /** The problem that is shown. */
    index: number;
    /** The indices of those that have been solved. */
    solved: number[];
    attempts: Record<number, Exchange[]>;
}

export interface Settings {
    id: "settings";
    terms: Terms;
    isTeaching: boolean;
    hasSound: boolean;
    reviewSeconds: number;
    /** Whom the coach's report is about. */
    player?: string;
}
