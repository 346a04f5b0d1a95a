//! The exact endgame. Nothing here rests on playouts: docs/internals/solvers.md says what a proof
//! assumes.

mod order;
mod prover;
mod state;
#[cfg(test)]
mod tests;

use std::fmt;

use self::prover::Prover;
use self::state::{EndgameState, pass_alive_of};
use super::position::SolverPosition;
use crate::board::{Cell, Geometry, with_geometry};
use crate::go::{Color, Game, Move, Point, Position, Score, Tax};

/// The last depth tried. It is reached only where a cycle stands in the way of a proof.
const MAX_DEPTH: u32 = 80;
/// The interrupt is looked at once in so many positions, which is under a millisecond.
const NODES_PER_INTERRUPT_CHECK: u64 = 256;

/// The result of perfect play by both sides. It prints as `B+3 D4`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// The final count, komi included.
    pub score: Score,
    /// A move that gets it.
    pub mv: Move,
    /// Whether the score would stand even if the opponent had the move.
    #[serde(skip)]
    pub(crate) is_settled: bool,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.score, self.mv)
    }
}

/// How hard to try.
pub struct Effort<'a> {
    /// With more open points than this, not at all.
    pub open_points: usize,
    /// The positions that may still be looked at.
    pub nodes: u64,
    pub is_interrupted: &'a dyn Fn() -> bool,
}

impl Effort<'_> {
    fn spend(&mut self, nodes: usize) -> Option<()> {
        if self.nodes % NODES_PER_INTERRUPT_CHECK < nodes as u64 && (self.is_interrupted)() {
            self.nodes = 0;
        }
        self.nodes = self.nodes.saturating_sub(nodes as u64);
        (self.nodes > 0).then_some(())
    }
}

/// The result with `color` to move, if `effort` is enough to prove it.
pub fn solve(game: &Game, color: Color, effort: Effort<'_>) -> Option<Proof> {
    with_geometry!(game.size(), G => solve_on::<G>(game, color, effort))
}

/// The stones whose status no play can change, each with whether it lives.
pub fn certain_statuses(position: &Position) -> Vec<(Point, bool)> {
    with_geometry!(position.size(), G => {
        let pass_alive = pass_alive_of(&SolverPosition::<G>::new(position, Color::Black));
        let status = |(color, stone): (Color, Point)| {
            let lives = pass_alive[color as usize].stones.contains(Cell::of::<G>(stone));
            let dies = pass_alive[!color as usize].area.contains(Cell::of::<G>(stone));
            (lives || dies).then_some((stone, lives))
        };
        position.stones().filter_map(status).collect()
    })
}

fn solve_on<G: Geometry>(game: &Game, color: Color, mut effort: Effort<'_>) -> Option<Proof> {
    let root = EndgameState::<G>::new(game, color);
    // The bounds know nothing of a tax on groups.
    if root.open_points().len() > effort.open_points || game.rules().tax() == Tax::All {
        return None;
    }
    let is_final = !game.rules().removes_dead_stones();
    let mut provers = [color, !color].map(|color| Prover::new(game, &root, color));
    let (points, cell, depth) = deepen(&root, &mut provers, &mut effort)?;
    let score =
        game.score_of_area(color.sign() * points as f32 - if root.has_button { 0.5 } else { 0.0 });
    let mut mv = cell.to_move::<G>();
    if root.passed && game.score(&[]).points_for(color) >= score.points_for(color) {
        return Some(Proof { score: game.score(&[]), mv: Move::Pass, is_settled: false });
    }
    if is_final && mv == Move::Pass {
        mv = capturing_move(game, &root)?;
    }
    let mut waited = root;
    waited.position = root.position.after_pass();
    let is_settled =
        !is_final && provers[0].prove_next(&waited, points, depth, &mut effort).is_some();
    Some(Proof { score, mv, is_settled })
}

/// Reads ever deeper, raising each colour's bound until the two meet. Returns the mover's score,
/// the move, and the depth that it took.
fn deepen<G: Geometry>(
    root: &EndgameState<G>,
    provers: &mut [Prover<G>; 2],
    effort: &mut Effort<'_>,
) -> Option<(i32, Cell, u32)> {
    let mut bounds =
        [root.position.mover, !root.position.mover].map(|color| (root.floor(color), Cell::NOWHERE));
    let have_met = |bounds: &[(i32, Cell); 2]| bounds[0].0 + bounds[1].0 >= 0;
    for depth in 1..=MAX_DEPTH {
        for (side, prover) in provers.iter_mut().enumerate() {
            while !have_met(&bounds)
                && let Some(bound) = prover.prove(root, bounds[side].0 + 1, depth, effort)
            {
                bounds[side] = (bound.score, bound.cell);
            }
        }
        if have_met(&bounds) {
            debug_assert_eq!(bounds[0].0, -bounds[1].0, "the two proofs contradict each other");
            return Some((bounds[0].0, bounds[0].1, depth));
        }
    }
    None
}

/// What a pass stands for where every stone counts: a stone against the dead ones in the mover's
/// safe area, until none is left.
fn capturing_move<G: Geometry>(game: &Game, root: &EndgameState<G>) -> Option<Move> {
    let (color, pass_alive) = (root.position.mover, root.pass_alive[root.position.mover as usize]);
    let dead = root.position.stones[!color as usize] & pass_alive.area;
    if dead.is_empty() {
        return Some(Move::Pass);
    }
    let liberties = dead.dilate() & root.position.empty_points();
    // A stone that joins the safe ones cannot be captured.
    let joining = (liberties & pass_alive.stones.dilate()).cells();
    joining.chain(liberties.cells()).map(Cell::to_move::<G>).find(|&mv| game.is_legal(color, mv))
}
