//! From game records to the examples that the model learns from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::corpus::TrainingGame;
use super::example::Example;
use super::position::TrainingPosition;
use crate::board::{Bitboard, Board, Cell, Geometry, Grid, with_geometry};
use crate::go::{Move, scramble};
use crate::policy::features::{Condition, Conditions, FeatureSet, LocalTables};
use crate::policy::model::Model;
use crate::policy::playout::{LastMove, Origin, Replies, playout_features};
use crate::policy::prior::{prior_features, sensible_moves};

/// How many random points compete with a recorded move that is no reply to the last one.
const RANDOM_OPTIONS: usize = 11;
/// Playouts for the ownership features: as many as a search has when it first gives them to the
/// prior.
pub const OWNERSHIP_PLAYOUTS: usize = 32;
/// One ownership map serves this many positions in a row, as the root's serves the nodes below it.
const POSITIONS_PER_OWNERSHIP_MAP: usize = 6;

/// Learning from a recorded move on an open board needs only one in this many of the moves that
/// lie far from the last one, if each stands for as many. That makes it three times faster.
const FAR_MOVES_PER_SAMPLE: u64 = 5;
const MIN_MOVES_TO_SAMPLE: usize = 100;

/// Which positions of a game to take.
#[derive(Clone, Default)]
pub struct Selection {
    first: usize,
    stride: usize,
    count: usize,
    ownership: Vec<u8>,
    /// If far moves are only sampled, the seed for that.
    sampling: Option<u64>,
}

impl Selection {
    pub fn every(stride: usize, first: usize) -> Self {
        Self { first, stride, count: usize::MAX, ..Self::default() }
    }

    /// A few positions in a row, with the ownership that playouts give the first of them.
    pub fn with_ownership(
        record: &TrainingGame,
        model: &Model,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let first = rng.random_range(0..record.turns.len());
        let ownership = TrainingPosition { record, index: first }.ownership_grades(
            model,
            OWNERSHIP_PLAYOUTS,
            rng,
        );
        Self { first, stride: 1, count: POSITIONS_PER_OWNERSHIP_MAP, ownership, sampling: None }
    }

    /// The same positions, with only a sample of the moves far from the last one.
    pub fn sampling_moves(self, rng: &mut impl Rng) -> Self {
        Self { sampling: Some(rng.next_u64()), ..self }
    }

    pub fn without_ownership(&self) -> Self {
        Self { ownership: Vec::new(), ..*self }
    }

    /// Visits the selected positions that have a target.
    fn replay<G: Geometry>(
        &self,
        record: &TrainingGame,
        mut visit: impl FnMut(&mut Board<G>, &[(Move, f32)]),
    ) {
        let last = self.first.saturating_add(self.stride.saturating_mul(self.count - 1));
        record.replay::<G>(last, &mut |index, board| {
            if index >= self.first && (index - self.first).is_multiple_of(self.stride) {
                let target = record.target(index);
                if !target.is_empty() && board.passes() < 2 {
                    visit(board, &target);
                }
            }
        });
    }
}

/// Lists the numbers of the [`Condition`]s that hold for an option.
type ConditionsOf<'a> = &'a dyn Fn(usize) -> Vec<u16>;

/// Visits the prior's example for each selected position. Its last option is the pass.
pub fn visit_priors(
    record: &TrainingGame,
    feature_set: &FeatureSet,
    selection: &Selection,
    visit: &mut dyn FnMut(Example, ConditionsOf<'_>),
) {
    with_geometry!(large record.start.size(), G => selection.replay::<G>(record, |board, target| {
        let (example, moves, conditions) = prior_example(board, feature_set, selection, target);
        visit(example, &|option| {
            let cell = moves.cells().nth(option).unwrap_or(Cell::NOWHERE);
            (0..Condition::COUNT as u16).filter(|&condition| conditions.passing(condition.into()).contains(cell)).collect()
        });
    }));
}

pub fn prior_examples(
    record: &TrainingGame,
    feature_set: &FeatureSet,
    selection: &Selection,
) -> Vec<Example> {
    let mut examples = Vec::new();
    visit_priors(record, feature_set, selection, &mut |example, _| examples.push(example));
    examples
}

fn prior_example<G: Geometry>(
    board: &Board<G>,
    feature_set: &FeatureSet,
    selection: &Selection,
    target: &[(Move, f32)],
) -> (Example, Bitboard<G>, Conditions<G>) {
    board.tier().run(
        #[inline(always)]
        || {
            let mut moves = sensible_moves(board, board.points());
            let mut far = Bitboard::EMPTY;
            if let (Some(seed), &[(played, 1.0)]) = (selection.sampling, target)
                && moves.len() > MIN_MOVES_TO_SAMPLE
            {
                far = moves - Bitboard::single(board.recent(0)).dilate().dilate().dilate();
                let seed = seed ^ u64::from(board.empty_count()) << 16;
                for cell in (far - Bitboard::single(Cell::of_move::<G>(played))).cells() {
                    moves.set(
                        cell,
                        scramble(seed ^ u64::from(cell.0)).is_multiple_of(FAR_MOVES_PER_SAMPLE),
                    );
                }
            }
            let mut example = Example::with_capacity(32 * moves.len());
            let mut options = Grid::<G, u16>::filled(u16::MAX);
            for cell in moves.cells().chain([Cell::PASS]) {
                let offset =
                    if far.contains(cell) { (FAR_MOVES_PER_SAMPLE as f32).ln() } else { 0.0 };
                options[cell] = example.add_option(offset) as u16;
            }
            for &(mv, share) in target {
                let option = options[Cell::of_move::<G>(mv)];
                example.add_target((option != u16::MAX).then_some(option.into()), share);
            }
            let conditions = prior_features(
                board,
                feature_set,
                moves,
                &selection.ownership,
                #[inline(always)]
                |cell, feature| example.add_feature(options[cell].into(), feature),
            );
            (example, moves, conditions)
        },
    )
}

/// The playout policy's examples for each selected position, for one move that is drawn from the
/// target.
pub fn playout_examples(
    record: &TrainingGame,
    selection: &Selection,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Example> {
    let mut examples = Vec::new();
    with_geometry!(large record.start.size(), G => selection.replay::<G>(record, |board, target| {
        let drawn = target.choose_weighted(rng, |&(_, share)| share).ok();
        let played = drawn.and_then(|(mv, _)| mv.point()).map(Cell::of::<G>);
        if let Some(played) = played.filter(|&cell| board.is_legal(cell)) {
            examples.extend(playout_steps(board, played, rng));
        }
    }));
    examples
}

/// The same two steps that a playout takes: a reply or none, and if none, one of some random
/// points.
fn playout_steps<G: Geometry>(
    board: &mut Board<G>,
    played: Cell,
    rng: &mut impl Rng,
) -> Vec<Example> {
    let tables = LocalTables::get();
    let offer = |example: &mut Example, board: &Board<G>, cell, origin: Origin<'_>| {
        let option = example.options();
        if playout_features(board, tables, cell, origin, |id| example.add_feature(option, id)) {
            example.add_option(0.0);
            if cell == played {
                example.add_target(Some(option), 1.0);
            }
        }
    };
    let mut replies = Replies::new();
    replies.find(board);
    let (mut reply, last) = (Example::default(), LastMove::of(board, tables));
    for candidate in replies.list() {
        offer(&mut reply, board, candidate.cell, Origin::Reply(candidate, &last));
    }
    let no_reply = reply.add_option(0.0);
    last.ignored(board).into_iter().for_each(|feature| reply.add_feature(no_reply, feature));
    if replies.reasons(played) != 0 {
        return vec![reply];
    }
    reply.add_target(Some(no_reply), 1.0);

    let mut random = Example::default();
    offer(&mut random, board, played, Origin::Random);
    for nth in 0..board.empty_count() {
        let cell = board.draw_empty(nth, rng.next_u32());
        if cell != played && replies.reasons(cell) == 0 {
            offer(&mut random, board, cell, Origin::Random);
        }
        if random.options() > RANDOM_OPTIONS {
            break;
        }
    }
    vec![reply, random]
}
