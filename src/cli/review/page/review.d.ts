// The parts of the JSON that the page reads. docs/review-json.md describes all of it.

type Color = "B" | "W";

interface Review {
    reviewer: string;
    strength: string;
    playouts: number;
    game: Header;
    comments: string[];
    positions: Standing[];
    moves: Turn[];
}

interface Header {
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

interface Standing {
    stones: string[];
    lead: number;
    deviation: number;
    win_rate: number;
    ownership: number[][];
    weak_groups: { stones: string[]; survival: number }[];
}

interface Turn {
    number: number;
    color: Color;
    loss: number;
    error: number;
    is_mistake: boolean;
    played: Choice;
    other: Choice | null;
    groups: { stones: string[] }[];
    sentences: string[];
}

interface Choice {
    move: string;
    lead: number;
    variation: { color: Color; move: string; captures: string[] }[];
    features: { prior: number; baseline: number; reasons: Reason[] } | null;
}

interface Reason {
    name: string;
    factor: number;
    diagram: string[] | null;
}

/** What the page shows: the position after so many moves, or some steps of a line in the last one's place. */
interface View {
    number: number;
    line?: { choice: Choice; steps: number };
}
