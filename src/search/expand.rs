//! The moves of a new node, and their priors.

use rand::Rng;
use rand::seq::SliceRandom;

use super::history::History;
use super::{Brief, Hints};
use crate::bits::{Bits, Cell, Geometry, Grid};
use crate::board::Board;
use crate::features::{prior_features, sensible_moves};
use crate::model::{Model, softmax};
use crate::tactics::lost_ladders;
use crate::tree::Sprout;

/// The least prior of a favoured move.
const FAVOURED_PRIOR: f32 = 0.25;

/// A [`Brief`]'s wishes, cell by cell.
pub struct Steering<G: Geometry> {
    /// For each colour, the depth from which a move is allowed.
    allowed_from: [Grid<G, u16>; 2],
    favoured: Vec<u16>,
    pub is_ending: bool,
}

impl<G: Geometry> Steering<G> {
    pub fn new(brief: &Brief) -> Self {
        let mut allowed_from = [Grid::<G, u16>::filled(0); 2];
        for ban in &brief.bans {
            for &mv in &ban.moves {
                let depth = &mut allowed_from[ban.color as usize][Cell::of_move::<G>(mv)];
                *depth = ban.depth.try_into().unwrap_or(u16::MAX).max(*depth);
            }
        }
        let favoured = brief.favoured.iter().map(|&mv| Cell::of_move::<G>(mv).0).collect();
        Self { allowed_from, favoured, is_ending: brief.is_ending }
    }

    #[inline(always)]
    fn bans(&self, board: &Board<G>, cell: Cell, depth: usize) -> bool {
        depth < self.allowed_from[board.to_move() as usize][cell].into()
    }
}

/// One thread's room for listing moves.
pub struct Nursery<'a, G: Geometry> {
    steering: &'a Steering<G>,
    model: Option<&'a Model>,
    hints: &'a Hints,
    /// The inside of the areas whose owner is certain.
    settled: Bits<G>,
    width: usize,
    sprouts: Vec<Sprout>,
    priors: Vec<f32>,
}

impl<'a, G: Geometry> Nursery<'a, G> {
    pub fn new(
        steering: &'a Steering<G>,
        model: Option<&'a Model>,
        hints: &'a Hints,
        width: usize,
    ) -> Self {
        let settled = Bits::of_points(hints.settled.iter().copied());
        Self { steering, model, hints, settled, width, sprouts: Vec::new(), priors: Vec::new() }
    }

    /// The `width` likeliest moves on `board`, in order, and the pass. Without a model all moves
    /// are as likely, and come in random order.
    #[inline(always)]
    pub fn sprouts(
        &mut self,
        board: &Board<G>,
        history: &History<G>,
        depth: usize,
        rng: &mut impl Rng,
    ) -> &[Sprout] {
        board.tier().run(
            #[inline(always)]
            || self.weigh(board, history, depth),
        );
        let Self { steering, model, width, ref mut sprouts, .. } = *self;
        if steering.is_ending || depth == 0 {
            for sprout in sprouts.iter_mut() {
                if steering.is_ending && sprout.code == Cell::NOWHERE.0
                    || depth == 0 && steering.favoured.contains(&sprout.code)
                {
                    sprout.prior = sprout.prior.max(FAVOURED_PRIOR);
                }
            }
        }
        let likeliest_first =
            |a: &Sprout, b: &Sprout| b.prior.total_cmp(&a.prior).then(a.code.cmp(&b.code));
        let pass = sprouts.pop();
        if model.is_none() {
            sprouts.shuffle(rng);
        } else if sprouts.len() > width {
            sprouts.select_nth_unstable_by(width, likeliest_first);
        }
        sprouts.truncate(width);
        if sprouts.is_empty() || !steering.bans(board, Cell::NOWHERE, depth) {
            sprouts.extend(pass);
        }
        if model.is_some() {
            sprouts.sort_unstable_by(likeliest_first);
        }
        sprouts
    }

    /// What is settled, but for where the last moves may have changed that and for the ko threats of
    /// a ko fight.
    #[inline(always)]
    fn pointless(&self, board: &Board<G>) -> Bits<G> {
        if board.ko() != Cell::NOWHERE {
            return Bits::EMPTY;
        }
        (0..4).fold(self.settled, |inside, age| inside - Bits::surrounding(board.recent(age)))
    }

    /// Lists the moves, with the pass last.
    #[inline(always)]
    fn weigh(&mut self, board: &Board<G>, history: &History<G>, depth: usize) {
        self.sprouts.clear();
        self.priors.clear();
        let mut moves = sensible_moves(board);
        if depth > 0 && !self.steering.is_ending {
            moves = moves - self.pointless(board);
        }
        for cell in moves.cells() {
            if history.forbids(board, cell) || self.steering.bans(board, cell, depth) {
                moves.remove(cell);
            }
        }
        if self.model.is_some_and(|model| !model.vocabulary().is_plain()) {
            moves = moves - lost_ladders(board);
        }
        let mut sums = Grid::<G, f32>::filled(0.0);
        if let Some(model) = self.model {
            let add = |cell, feature| sums[cell] += model.weight(feature);
            prior_features(board, model.vocabulary(), moves, &self.hints.ownership, add);
            for cell in moves.cells() {
                sums[cell] +=
                    self.hints.urgency.get(board.size().index(cell.point::<G>())).unwrap_or(&0.0);
            }
        }
        for cell in moves.cells().chain([Cell::NOWHERE]) {
            self.sprouts.push(Sprout { code: cell.0, prior: 0.0 });
            self.priors.push(sums[cell]);
        }
        softmax(&mut self.priors);
        self.sprouts.iter_mut().zip(&self.priors).for_each(|(sprout, &prior)| sprout.prior = prior);
    }
}
