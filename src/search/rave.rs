//! Rapid action value estimates (Gelly and Silver, "Combining Online and Offline Knowledge in UCT",
//! 2007): a move is also credited with the games in which its player took that point later on,
//! which is called all-moves-as-first (AMAF).

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::board::{Cell, Geometry, Grid};
use crate::go::Color;
use crate::search::tree::{EdgeStats, Node};

/// A move counts this many times if it came at once, and once if it came last.
pub const MAX_RAVE_WEIGHT: u32 = 3;
const NEVER: u16 = u16::MAX;
/// An inherited advantage is damped by so many games without one.
const NEUTRAL_GAMES: f32 = 10.0;

/// Starts the RAVE statistics of the new moves of `node` from those of `source`, a similar position
/// with the same player to move. A move keeps its advantage over the mean there, on top of this
/// node's `value`, for half of its games and at most `most_games`.
#[inline(always)]
pub fn inherit_rave<G: Geometry>(node: Node<'_>, source: Node<'_>, value: f32, most_games: u32) {
    let mut known = Grid::<G, EdgeStats>::filled(EdgeStats::default());
    let (mut games, mut sum) = (0.0, 0.0);
    for edge in source.edges() {
        let rave = EdgeStats::load(edge.rave);
        known[Cell(edge.code())] = rave;
        (games, sum) = (games + rave.count() as f32, sum + rave.sum());
    }
    let mean = sum / f32::max(games, 1.0);
    for edge in node.edges().filter(|edge| EdgeStats::load(edge.rave).count() == 0) {
        let rave = known[Cell(edge.code())];
        let games = rave.count() as f32;
        let advantage = (rave.sum() - mean * games) / (games + NEUTRAL_GAMES);
        let inherited = EdgeStats::games((rave.count() / 2).min(most_games), value + advantage);
        edge.rave.store(inherited.0, Relaxed);
    }
}

/// The turn on which each point was first played, looking on from some turn of a simulation.
pub struct AmafMap<'a, G: Geometry> {
    moves: &'a [Cell],
    turns: Grid<G, u16>,
    /// The moves from this turn on have been entered.
    from: usize,
    /// Whether the pass counts as the last move of every game, and not as the first. At full weight
    /// those games would dilute its prior so much that a likelier stone, however bad, stayed ahead.
    passes_last: bool,
}

impl<'a, G: Geometry> AmafMap<'a, G> {
    /// `moves` alternate from the root on, passes included.
    #[inline(always)]
    pub fn new(moves: &'a [Cell], passes_last: bool) -> Self {
        Self { moves, turns: Grid::filled(NEVER), from: moves.len(), passes_last }
    }

    /// Looks on from `depth`, which must not lie after an earlier one.
    #[inline(always)]
    pub fn rewind(&mut self, depth: usize) {
        for (turn, &cell) in self.moves[..self.from].iter().enumerate().skip(depth).rev() {
            self.turns[cell] = turn as u16;
        }
        // The pass shares in every game, as a move that changes nothing.
        let is_played = self.moves[depth] == Cell::PASS;
        let last_own_turn = depth + (self.moves.len() - 1 - depth) / 2 * 2;
        self.turns[Cell::PASS] =
            if self.passes_last && !is_played { last_own_turn } else { depth } as u16;
        self.from = depth;
    }

    /// Who took `cell` first, if `starter` made the first move of all.
    #[inline(always)]
    pub fn first_player(&self, cell: Cell, starter: Color) -> Option<Color> {
        let turn = self.turns[cell];
        (turn != NEVER).then_some(Color::BOTH[usize::from(turn & 1) ^ starter as usize])
    }

    /// Credits the edges of the node at `depth`. Nodes must come deepest first.
    #[inline(always)]
    pub fn update_rave(
        &mut self,
        node: Node<'_>,
        depth: usize,
        reward_of: impl Fn(Cell) -> EdgeStats,
    ) {
        self.rewind(depth);
        let length = self.moves.len() as u32;
        let weight_per_turn = ((MAX_RAVE_WEIGHT << 16) - 1) / (length - depth as u32);
        // An edge without credit is not written to, since that could undo another thread's update.
        let discarded = AtomicU64::new(0);
        for edge in node.edges() {
            let cell = Cell(edge.code());
            let turn = u32::from(self.turns[cell]);
            let is_own = (turn < length) & ((turn ^ depth as u32) & 1 == 0);
            let weight = 1 + (length.wrapping_sub(turn).wrapping_mul(weight_per_turn) >> 16);
            let credit =
                u64::from(weight * u32::from(is_own)) * (EdgeStats::VISIT.0 + reward_of(cell).0);
            let target = select_unpredictable(is_own, edge.rave, &discarded);
            // An atomic add on so many edges would cost more than the rare update lost here.
            target.store(edge.rave.load(Relaxed) + credit, Relaxed);
        }
    }
}
