//! Readings by the exact solver.

use super::frame::ko_ban;
use super::{GroupStatus, Outcome, Reading, Refutation};
use crate::board::{Bitboard, Board, Geometry, with_geometry};
use crate::go::{Color, Game, Move, Point};
use crate::life::prover::{Allowance, Enclosure, Fate, PointSet, Prover, points_of};
use crate::platform::cpu::Tier;
use crate::policy::model::{Model, softmax};
use crate::policy::prior::{prior_logits, sensible_moves};

/// An enclosure with more [`Enclosure::open_points`] than this is beyond the solver.
const MOST_OPEN_POINTS: usize = 26;
/// The width for [`Enclosure::around`] from which a death or a ko counts as proven. In less room the
/// border does the work of the attacker's descents, and kills even the tripod group.
pub const WIDE: usize = 2;
/// The table of a quick proof, which its nodes seldom fill.
const QUICK_TABLE_BYTES: usize = 64 << 20;

/// The status of the chain of `stone`, if it is enclosed and so many `nodes` prove it.
pub fn prove_group(game: &Game, stone: Point, model: &Model, nodes: u64) -> Option<GroupStatus> {
    let (color, target) = (game.stone(stone)?, PointSet::of_points([stone].into_iter()));
    let around = |width| Enclosure::around(game.position(), color, target, width);
    let (narrow, wide) = (around(1)?, around(WIDE)?);
    let allowance = &mut Allowance::of(nodes);
    let is_closed = narrow.region == wide.region;
    let status = prove_enclosure(game, narrow, model, allowance)?;
    match is_closed || status.attack.result >= Outcome::Seki {
        true => Some(status),
        false => prove_enclosure(game, wide, model, allowance),
    }
}

fn prove_enclosure(
    game: &Game,
    enclosure: Enclosure,
    model: &Model,
    allowance: &mut Allowance,
) -> Option<GroupStatus> {
    let color = enclosure.defender;
    let mut proof = Proof::new(game, enclosure, model, QUICK_TABLE_BYTES)?;
    let attacked = proof.fate(!color, Fate::Lives, allowance)?;
    if attacked < Fate::Seki && proof.has_friends() {
        return None;
    }
    proof.fate(color, attacked, allowance)?;
    let attack = proof.reading(!color, &[], allowance)?;
    let defense = proof.reading(color, &[], allowance)?;
    Some(proof.status(attack, defense))
}

/// What has been proven of one group so far.
pub struct Proof {
    enclosure: Enclosure,
    prover: Prover,
    /// With each colour moving first.
    fates: [Option<Fate>; 2],
}

impl Proof {
    /// `None` if the enclosure is too large to try.
    pub fn new(game: &Game, enclosure: Enclosure, model: &Model, bytes: usize) -> Option<Self> {
        (enclosure.open_points() <= MOST_OPEN_POINTS).then(|| {
            let priors = Color::BOTH.map(|color| {
                with_geometry!(large game.size(), G => priors::<G>(game, color, enclosure.region, model))
            });
            let prover = Prover::new(&enclosure, ko_ban(game), &priors.concat(), bytes);
            Self { enclosure, prover, fates: [None; 2] }
        })
    }

    /// The group's fate if `first` starts. A good `guess` saves work.
    pub fn fate(&mut self, first: Color, guess: Fate, allowance: &mut Allowance) -> Option<Fate> {
        let known = &mut self.fates[first as usize];
        *known = known.or_else(|| self.prover.fate(first, &[], guess, allowance));
        *known
    }

    pub fn known_fate(&self, first: Color) -> Option<Fate> {
        self.fates[first as usize]
    }

    /// Forgets the fate with `first` starting, so that an estimate takes its place.
    pub fn withdraw(&mut self, first: Color) {
        self.fates[first as usize] = None;
    }

    /// Whether it is proven that `first` gets more by playing than by passing.
    pub fn needs_move(&mut self, first: Color, allowance: &mut Allowance) -> Option<bool> {
        let fate = self.known_fate(first)?;
        // A pass gives up the defender's ko threats, which moving second does not.
        match self.known_fate(!first) {
            Some(other) => Some(other != fate),
            None => self.prover.gets(first, &[Move::Pass], fate, allowance).map(|gets| !gets),
        }
    }

    /// The fight if `first` starts it, once its fate is known. The moves that work are put in the
    /// order of `preferred`.
    pub fn reading(
        &mut self,
        first: Color,
        preferred: &[Move],
        allowance: &mut Allowance,
    ) -> Option<Reading> {
        let fate = self.known_fate(first)?;
        let (mut moves, mut has_all_moves) = (Vec::new(), true);
        if self.needs_move(first, allowance) != Some(false) {
            (moves, has_all_moves) = self.prover.key_moves(first, fate, allowance);
            moves.sort_by_key(|mv| {
                preferred.iter().position(|other| other == mv).unwrap_or(usize::MAX)
            });
            if moves.is_empty() && !has_all_moves {
                return None;
            }
        }
        let line = self.prover.line(first, &moves[..moves.len().min(1)], fate, allowance);
        let (result, ko_taker) = Outcome::of(fate, self.enclosure.defender);
        Some(Reading { first, result, ko_taker, proven: true, moves, has_all_moves, line })
    }

    /// What comes of a first move that is known not to work.
    pub fn refutation(
        &mut self,
        first: Color,
        mv: Move,
        allowance: &mut Allowance,
    ) -> Option<Refutation> {
        let defender = self.enclosure.defender;
        let guess = if first == defender { Fate::Dies } else { Fate::Lives };
        let fate = self.prover.fate(first, &[mv], guess, allowance)?;
        let (result, ko_taker) = Outcome::of(fate, defender);
        let line = self.prover.line(first, &[mv], fate, allowance);
        (Some(fate) != self.known_fate(first)).then_some(Refutation {
            mv,
            result,
            ko_taker,
            proven: true,
            line,
        })
    }

    /// The first moves that may still be the best, by what has been read so far.
    pub fn open_moves(&mut self, first: Color) -> Vec<Move> {
        self.prover.open_moves(first)
    }

    pub fn open_points(&self) -> usize {
        self.enclosure.open_points()
    }

    pub fn has_friends(&self) -> bool {
        self.enclosure.has_friends()
    }

    /// The first moves that get the fate that is known for `first`, as far as the allowance goes.
    pub fn key_moves(&mut self, first: Color, allowance: &mut Allowance) -> Vec<Move> {
        let fate = self.known_fate(first);
        fate.map(|fate| self.prover.key_moves(first, fate, allowance).0).unwrap_or_default()
    }

    /// The first moves that are known so far not to get `fate`.
    pub fn failing_moves(&mut self, first: Color, fate: Fate) -> Vec<Move> {
        self.prover.failing_moves(first, fate)
    }

    pub fn covers(&self, mv: Move) -> bool {
        !(self.enclosure.region & PointSet::of_points(mv.point().into_iter())).is_empty()
    }

    pub fn status(&self, attack: Reading, defense: Reading) -> GroupStatus {
        let Enclosure { defender: color, target, region, .. } = self.enclosure;
        let [stones, region, wall] = [target, region, self.enclosure.wall()].map(points_of);
        GroupStatus { color, stones, attack, defense, region, wall }
    }
}

fn priors<G: Geometry>(
    game: &Game,
    color: Color,
    region: PointSet,
    model: &Model,
) -> Vec<(Color, Point, f32)> {
    let board = Board::<G>::new(game.position(), color, Tier::PORTABLE);
    let moves = sensible_moves(&board) & Bitboard::of_points(points_of(region).into_iter());
    let sums = prior_logits(&board, model, moves, &[]);
    let mut priors: Vec<_> = moves.cells().map(|cell| sums[cell]).collect();
    softmax(&mut priors);
    moves.cells().zip(priors).map(|(cell, prior)| (color, cell.point::<G>(), prior)).collect()
}
