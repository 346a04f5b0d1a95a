// The JSON of a review. docs/reference/json.md describes every key.

export type Color = "B" | "W";
/** A point as GTP writes it, such as "D4", or "pass". */
export type Vertex = string;

export interface Review {
    version: 1;
    reviewer: string;
    strength: string;
    playouts: number;
    game: Header;
    /** The record's own, for the start and then for each move. */
    comments: string[];
    /** A review that an earlier release stored has none. The same holds for the other optional keys. */
    story?: Story;
    /** The position before each move, then the last one. */
    positions: PositionReport[];
    moves: MoveReview[];
    /** The clear mistakes and the missed life and death of both sides. */
    problems?: Card[];
}

/** A problem with all that a page needs in order to put it. */
export interface Card {
    title: string;
    task: string;
    to_play: Color;
    stones: string[];
    /** Two corners of the part of the board that matters. */
    view: Vertex[];
    /** The stones at stake. */
    group: Vertex[];
    /** The opponent's last move. */
    last: Vertex | null;
    /** The right ones first. */
    answers: { variation: Step[]; is_right: boolean; comment: string }[];
    /** Whether a right first move solves it, because the rest of its line is only likely. */
    is_one_move: boolean;
    /** Whether every first move that is not among the right answers is known to fail. */
    is_complete: boolean;
    sgf: string;
}

export interface Story {
    /** The moves in which the player who ends far behind lost the game, with that player's lead before and after. */
    turn: { loser: Color; first: number; last: number; leads: [number, number]; mistake: number | null } | null;
    /** What the listed mistakes of Black, and of White, lose in each phase. */
    phases: { name: string; losses: [number, number] }[];
    missed_point: { point: Vertex; moves: number[] } | null;
    lessons: { color: Color; cause: Cause; moves: number[]; loss: number }[];
    /** All of that in words, each with the move that shows it. */
    sentences: { text: string; move: number | null }[];
}

export type Cause =
    | "atari" | "liberties" | "ladder" | "net" | "race" | "life" | "kill" | "lost_stones" | "missed_capture"
    | "ko" | "cut" | "dead_stones" | "territory" | "first_line" | "gote" | "shape" | "small" | "pass";

export interface Header {
    black: string;
    white: string;
    black_rank: string;
    white_rank: string;
    date: string;
    result: string;
    width: number;
    height: number;
    komi: number;
    rules: string;
    handicap: number;
    remarks: string[];
}

export interface PositionReport {
    /** A string for each row from the top: `X` is Black, `O` White and `.` empty. */
    stones: string[];
    /** The stones that Black, and White, have captured. */
    captures: [number, number];
    /** Black's, komi included. */
    lead: number;
    /** The standard error of `lead`. */
    error: number;
    /** The standard deviation of the playouts' leads. */
    deviation: number;
    win_rate: number;
    /** Whether it lies in a fight that the engine cannot read. */
    is_unclear: boolean;
    /** For each row, from -100 if a point is always White's to 100. */
    ownership: number[][];
    weak_groups: { color: Color; stones: Vertex[]; survival: number }[];
    /** The best moves, each with the points by which it trails the first, if that was measured. */
    candidates?: { move: Vertex; loss: number | null }[];
}

export interface MoveReview {
    number: number;
    color: Color;
    verdict: "mistake" | "uncertain" | "unclear" | "fine" | "unknown";
    /** The mover's, in points. */
    loss: number;
    error: number;
    is_mistake: boolean;
    is_first_choice: boolean;
    /** Whether it belongs in the list of mistakes. */
    is_listed: boolean;
    /** Whether either player could still win. */
    is_open?: boolean;
    /** Whether it plainly does nothing, which makes it a mistake whatever its loss seems to be. */
    is_futile?: boolean;
    cause?: Cause | null;
    /** The cause in words. */
    habit?: { name: string; advice: string } | null;
    kind: "local" | "elsewhere" | null;
    played: Choice;
    other: Choice | null;
    groups: { color: Color; stones: Vertex[] }[];
    /** Where the loss lies. The parts add up to it. */
    parts: { name: string; loss: number }[];
    explanation: Statement[];
    /** The verdict, if there is one, and then the explanation's texts. */
    sentences: string[];
    quiz: { answers: Answer[] } | null;
}

/** One sentence of an explanation, and how to show it from the position before the move. */
export interface Statement {
    text: string;
    line: "played" | "other" | null;
    steps: number;
    stones: Vertex[];
    points: Vertex[];
}

export interface Answer {
    move: Vertex;
    /** Points behind the best answer. */
    loss: number;
    is_right: boolean;
    /** An answer that is neither right nor wrong is too close to call. */
    is_wrong?: boolean;
    variation?: Step[];
}

export interface Choice {
    move: Vertex;
    lead: number;
    /** The move, and what may follow. */
    variation: Step[];
    features: { prior: number; baseline: number; reasons: Reason[] } | null;
}

export interface Step {
    color: Color;
    move: Vertex;
    captures: Vertex[];
}

export interface Reason {
    name: string;
    factor: number;
    diagram: string[] | null;
}
