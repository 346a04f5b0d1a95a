//! The search for a proof that one colour gets at least so many points.
//!
//! Only open points are played, and every doubt goes against the prover. Once there are spare
//! points, a pass may stand for a stone on one of them. So then superko does not bind the
//! opponent, and only the opponent's pass ends the game.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Effort;
use super::order::move_value;
use super::state::EndgameState;
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, Game};
use crate::tactics::solver::history::History;

/// A table with so many entries starts afresh. It is some 10 MB on 9x9, and 30 on the largest board.
const MAX_ENTRIES: usize = 100_000;
/// The prover's first choice uses up a depth of one, its second two, and so on up to this. So the
/// plain lines are read far before the odd ones are read at all.
const MAX_MOVE_COST: u32 = 4;

/// A score that the prover gets against any defence.
#[derive(Clone, Copy)]
pub struct Bound<G: Geometry> {
    pub score: i32,
    /// The prover's first move, if it is to move.
    pub cell: Cell,
    /// The stones that stand after every one of the prover's stones in the proof. Those moves are
    /// legal after any line in which no position had them all.
    kept: [Bitboard<G>; 2],
    /// The earliest position of the line that the opponent was not allowed to repeat.
    needs_line_from: usize,
}

#[derive(Clone, Copy)]
struct Entry<G: Geometry> {
    bound: Option<Bound<G>>,
    /// The last target that was missed, and the depth of that search. Unlike a bound this proves
    /// nothing, so it need not hold after every line.
    missed: (i32, u32),
    /// The move that decided the last search.
    best: Option<Cell>,
}

pub struct Prover<G: Geometry> {
    color: Color,
    allows_suicide: bool,
    line: History<G>,
    table: HashMap<u64, Entry<G>>,
    /// How often superko has cost the prover a move. A miss that it caused is not remembered.
    refusals: u64,
}

impl<G: Geometry> Prover<G> {
    pub fn new(game: &Game, root: &EndgameState<G>, color: Color) -> Self {
        Self {
            color,
            allows_suicide: game.rules().allows_suicide(),
            line: History::new(game, root.pass_alive.map(|pass_alive| pass_alive.stones)),
            table: HashMap::new(),
            refusals: 0,
        }
    }

    /// A bound of at least `target`, if a search of this `depth` proves one. `state` ends the line.
    pub fn prove(
        &mut self,
        state: &EndgameState<G>,
        target: i32,
        depth: u32,
        effort: &mut Effort<'_>,
    ) -> Option<Bound<G>> {
        if state.floor(self.color) >= target {
            return Some(Bound::plain(state, state.floor(self.color)));
        }
        if -state.floor(!self.color) < target {
            return None;
        }
        let blank = Entry { bound: None, missed: (i32::MAX, 0), best: None };
        let mut entry = self.table.get(&state.key()).copied().unwrap_or(blank);
        let serves = |bound: &Bound<G>| bound.score >= target && !self.line.has_held(bound.kept);
        if let Some(bound) = entry.bound.filter(serves) {
            return Some(bound);
        }
        if depth == 0 && state.position.mover == self.color
            || target >= entry.missed.0 && depth <= entry.missed.1
        {
            return None;
        }

        let refusals = self.refusals;
        let bound = self.search(state, &mut entry.best, target, depth, effort);
        match bound {
            None if refusals == self.refusals => entry.missed = (target, depth),
            Some(bound) if bound.needs_line_from >= self.line.length() => {
                entry.bound = Some(Bound { needs_line_from: usize::MAX, ..bound });
            }
            _ => {}
        }
        if self.table.len() >= MAX_ENTRIES {
            self.table.clear();
        }
        self.table.insert(state.key(), entry);
        bound
    }

    /// The same for the state after a further move.
    pub fn prove_next(
        &mut self,
        next: &EndgameState<G>,
        target: i32,
        depth: u32,
        effort: &mut Effort<'_>,
    ) -> Option<Bound<G>> {
        self.line.push(&next.position);
        let bound = self.prove(next, target, depth, effort);
        self.line.pop();
        bound
    }

    /// Minimax: the prover needs one move that reaches the target, and an answer to every move.
    fn search(
        &mut self,
        state: &EndgameState<G>,
        best: &mut Option<Cell>,
        target: i32,
        depth: u32,
        effort: &mut Effort<'_>,
    ) -> Option<Bound<G>> {
        let is_own_turn = state.position.mover == self.color;
        let mut worst = Bound::plain(state, i32::MAX);
        let mut moves = self.moves(state, &mut worst.needs_line_from);
        effort.spend(moves.len())?;
        let can_end = state.passed && (!is_own_turn || state.spare_points().is_empty());
        let ends_game = |cell| can_end && cell == Cell::NOWHERE;
        moves.sort_by_cached_key(|(cell, next)| {
            Reverse((ends_game(*cell), Some(*cell) == *best, move_value(next)))
        });
        for (rank, &(cell, ref next)) in (1..).zip(&moves) {
            let cost = if is_own_turn { MAX_MOVE_COST.min(rank) } else { 0 };
            let depth = depth.checked_sub(cost)?;
            let bound = if ends_game(cell) {
                let count = state.count(self.color);
                (count >= target).then(|| Bound::plain(state, count))
            } else {
                self.prove_next(next, target, depth, effort)
            };
            if bound.is_some() == is_own_turn {
                *best = Some(cell);
                let standing = next.position.stones.map(|stones| stones - state.spare_points());
                let bound = Bound { cell, ..bound? };
                return Some(if cell == Cell::NOWHERE { bound } else { bound.keeping(standing) });
            }
            worst = bound.map_or(worst, |bound| worst.and(bound));
        }
        (!is_own_turn).then_some(worst)
    }

    /// The pass and the stones on open points, each with the state that it leads to.
    fn moves(
        &mut self,
        state: &EndgameState<G>,
        needs_line_from: &mut usize,
    ) -> Vec<(Cell, EndgameState<G>)> {
        let is_own_turn = state.position.mover == self.color;
        let spare = state.spare_points();
        let mut moves = Vec::with_capacity(state.open_points().len() + 1);
        for cell in state.open_points().cells().filter(|&cell| cell != state.position.ko) {
            let mut next = state.after_stone(cell);
            let is_suicide = !next.position.stones[state.position.mover as usize].contains(cell);
            if is_suicide
                && (is_own_turn
                    || !self.allows_suicide
                    || next.position.stones == state.position.stones)
            {
                continue;
            }
            if is_own_turn && self.line.repeats(&next.position, spare) {
                self.refusals += u64::from(spare.is_empty());
            } else if !is_own_turn
                && spare.is_empty()
                && let Some(from) = self.line.superko_ban(&next.position)
            {
                *needs_line_from = from.min(*needs_line_from);
            } else {
                next.update_pass_alive(state);
                moves.push((cell, next));
            }
        }
        moves.push((Cell::NOWHERE, state.after_pass()));
        moves
    }
}

impl<G: Geometry> Bound<G> {
    /// One that needs no further stone.
    fn plain(state: &EndgameState<G>, score: i32) -> Self {
        Self {
            score,
            cell: Cell::NOWHERE,
            kept: [state.position.points(); 2],
            needs_line_from: usize::MAX,
        }
    }

    fn keeping(self, [black, white]: [Bitboard<G>; 2]) -> Self {
        Self { kept: [self.kept[0] & black, self.kept[1] & white], ..self }
    }

    /// What holds if the opponent may choose between the two.
    fn and(self, other: Self) -> Self {
        let needs_line_from = self.needs_line_from.min(other.needs_line_from);
        Self { score: self.score.min(other.score), needs_line_from, ..self.keeping(other.kept) }
    }
}
