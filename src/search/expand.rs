//! The moves of a new node, and their priors.

use rand::Rng;
use rand::seq::SliceRandom;

use super::superko::SuperkoHistory;
use super::{Hints, SearchOptions};
use crate::board::{Bitboard, Board, Cell, Geometry, Grid};
use crate::policy::model::{Model, softmax};
use crate::policy::playout::FightKeeper;
use crate::policy::prior::{prior_logits, sensible_moves};
use crate::search::tree::MovePrior;
use crate::tactics::fight::{Fight, Reader};
use crate::tactics::lost_ladders;

/// The least prior of a favoured move.
const FAVOURED_PRIOR: f32 = 0.25;
/// A fight multiplies or divides the prior of a move by its number of stones to this power.
const POWER_OF_STAKE: f32 = 1.5;
/// Each time that the root's priors are renewed, each of its fights is read this much further.
const NODES_AT_ROOT: u32 = 96;

/// Moves to avoid and to favour, indexed by cell.
pub struct MoveFilter<G: Geometry> {
    /// For each colour, the depth from which a move is allowed.
    allowed_from: [Grid<G, u16>; 2],
    /// The depth from which no move is banned.
    free_from: usize,
    favoured: Vec<u16>,
    pub is_ending: bool,
}

impl<G: Geometry> MoveFilter<G> {
    pub fn new(options: &SearchOptions) -> Self {
        let mut allowed_from = [Grid::<G, u16>::filled(0); 2];
        for ban in &options.bans {
            for &mv in &ban.moves {
                let depth = &mut allowed_from[ban.color as usize][Cell::of_move::<G>(mv)];
                *depth = ban.depth.try_into().unwrap_or(u16::MAX).max(*depth);
            }
        }
        let favoured = options.favoured.iter().map(|&mv| Cell::of_move::<G>(mv).0).collect();
        let free_from = options.bans.iter().map(|ban| ban.depth).max().unwrap_or(0);
        Self { allowed_from, free_from, favoured, is_ending: options.is_ending }
    }

    /// Whether a node at this `depth` must weigh every move at once. Near the end of a game any of
    /// the few moves may be the one that matters, and a ban may leave none that is obvious.
    #[inline(always)]
    pub fn needs_every_move(&self, depth: usize) -> bool {
        self.is_ending || depth < self.free_from
    }

    #[inline(always)]
    fn bans(&self, board: &Board<G>, cell: Cell, depth: usize) -> bool {
        depth < self.allowed_from[board.to_move() as usize][cell].into()
    }
}

/// Lists the moves of new nodes for one thread, in buffers that it reuses.
pub struct Expander<'a, G: Geometry> {
    filter: &'a MoveFilter<G>,
    model: Option<&'a Model>,
    hints: &'a Hints,
    /// The inside of the areas whose owner is certain.
    settled: Bitboard<G>,
    width: usize,
    move_priors: Vec<MovePrior>,
    priors: Vec<f32>,
    /// The moves that cannot wait in the fights of the position that was weighed last.
    urgent: Vec<u16>,
}

impl<'a, G: Geometry> Expander<'a, G> {
    pub fn new(
        filter: &'a MoveFilter<G>,
        model: Option<&'a Model>,
        hints: &'a Hints,
        width: usize,
    ) -> Self {
        let settled = Bitboard::of_points(hints.settled.iter().copied());
        Self {
            filter,
            model,
            hints,
            settled,
            width,
            move_priors: Vec::new(),
            priors: Vec::new(),
            urgent: Vec::new(),
        }
    }

    /// The `width` likeliest moves on `board`, in order, and the pass. They are chosen `among` these
    /// points and those of the fights. Without a model all moves are as likely, and come in random
    /// order.
    #[inline(always)]
    pub fn move_priors(
        &mut self,
        board: &Board<G>,
        history: &SuperkoHistory<G>,
        fights: &mut FightKeeper<'_, G>,
        among: Bitboard<G>,
        depth: usize,
        rng: &mut impl Rng,
    ) -> &[MovePrior] {
        board.tier().run(
            #[inline(always)]
            || self.weigh(board, history, fights, among, depth),
        );
        let Self { filter, model, width, ref mut move_priors, .. } = *self;
        let favours_pass = filter.is_ending && self.urgent.is_empty();
        if favours_pass || depth == 0 {
            for move_prior in move_priors.iter_mut() {
                let code = move_prior.code;
                if favours_pass && code == Cell::PASS.0
                    || depth == 0
                        && (filter.favoured.contains(&code) || self.urgent.contains(&code))
                {
                    move_prior.prior = move_prior.prior.max(FAVOURED_PRIOR);
                }
            }
        }
        let likeliest_first =
            |a: &MovePrior, b: &MovePrior| b.prior.total_cmp(&a.prior).then(a.code.cmp(&b.code));
        let pass = move_priors.pop();
        if model.is_none() {
            move_priors.shuffle(rng);
        } else if move_priors.len() > width {
            move_priors.select_nth_unstable_by(width, likeliest_first);
        }
        move_priors.truncate(width);
        if move_priors.is_empty() || !filter.bans(board, Cell::PASS, depth) {
            move_priors.extend(pass);
        }
        if model.is_some() {
            move_priors.sort_unstable_by(likeliest_first);
        }
        move_priors
    }

    /// What is settled, but for where the last moves may have changed that and for the ko threats of
    /// a ko fight.
    #[inline(always)]
    fn prunable(&self, board: &Board<G>) -> Bitboard<G> {
        if board.ko() != Cell::NOWHERE {
            return Bitboard::EMPTY;
        }
        (0..4).fold(self.settled, |inside, age| inside - Bitboard::surrounding(board.recent(age)))
    }

    /// Makes the urgent move of each fight likelier, and the moves that would lose a race less likely,
    /// both by a power of the stones at stake. At the root an urgent move is only favoured, since
    /// there is time to find out whether something else is larger.
    #[inline(never)]
    fn weigh_fights(
        &mut self,
        board: &Board<G>,
        (fights, reader): (&[Fight<G>], &mut Reader<'_, G>),
        moves: Bitboard<G>,
        sums: &mut Grid<G, f32>,
        depth: usize,
    ) {
        for fight in fights {
            if depth == 0 {
                reader.nodes = NODES_AT_ROOT;
            }
            let bias = POWER_OF_STAKE * libm::logf(fight.stones_at_stake(board) as f32);
            if let Some(cell) = reader.urgent_move(board, fight) {
                sums[cell] += if depth > 0 { bias } else { 0.0 };
                self.urgent.push(cell.0);
            }
            if fight.is_race() {
                let harmful = reader.harmful_moves(board, fight, moves & fight.zone);
                harmful.cells().for_each(|cell| sums[cell] -= bias);
            }
        }
    }

    /// Lists the moves, with the pass last.
    #[inline(always)]
    fn weigh(
        &mut self,
        board: &Board<G>,
        history: &SuperkoHistory<G>,
        keeper: &mut FightKeeper<'_, G>,
        among: Bitboard<G>,
        depth: usize,
    ) {
        self.move_priors.clear();
        self.priors.clear();
        let (fights, reader) = keeper.find(board);
        let mut moves = sensible_moves(board, fights.iter().fold(among, |all, it| all | it.zone));
        if depth > 0 && !self.filter.is_ending {
            moves = moves - self.prunable(board);
        }
        for cell in moves.cells() {
            if history.forbids(board, cell) || self.filter.bans(board, cell, depth) {
                moves.remove(cell);
            }
        }
        let reads_tactics = self.model.is_some_and(|model| !model.feature_set().is_plain());
        if reads_tactics {
            moves = moves - lost_ladders(board);
        }
        let mut sums = Grid::<G, f32>::filled(0.0);
        if let Some(model) = self.model {
            sums = prior_logits(board, model, moves, &self.hints.ownership);
            for cell in moves.cells() {
                sums[cell] +=
                    self.hints.urgency.get(board.size().index(cell.point::<G>())).unwrap_or(&0.0);
            }
        }
        self.urgent.clear();
        if reads_tactics {
            self.weigh_fights(board, (fights, reader), moves, &mut sums, depth);
        }
        for cell in moves.cells().chain([Cell::PASS]) {
            self.move_priors.push(MovePrior { code: cell.0, prior: 0.0 });
            self.priors.push(sums[cell]);
        }
        softmax(&mut self.priors);
        self.move_priors
            .iter_mut()
            .zip(&self.priors)
            .for_each(|(move_prior, &prior)| move_prior.prior = prior);
    }
}
