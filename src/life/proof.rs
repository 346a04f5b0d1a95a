//! Readings by the exact solver.

use super::answer::{Fate, GroupStatus, Outcome, Reading, Refutation, Solution};
use super::fight::{Fight, OPEN_ROOM, pass_alive, room};
use super::prover::{Allowance, Prover};
use super::sets::{PointSet, StoneSets, points_of, set_of};
use crate::go::{Color, Game, Move, Point};

/// The table of a quick proof, which its nodes seldom fill.
const QUICK_TABLE_BYTES: usize = 64 << 20;

/// The status of the chain of `stone`, if it is enclosed and so many `nodes` prove it. The caller
/// has reason to think that the `trusted` stones live.
pub fn prove_group(
    game: &Game,
    stone: Point,
    trusted: &[Point],
    nodes: u64,
) -> Option<GroupStatus> {
    let sets = StoneSets::new(game.position());
    let target = sets.each_chain(set_of(&[stone])).next()?;
    if room(&sets, target) >= OPEN_ROOM {
        return None;
    }
    let fight = Fight::open(game, target, PointSet::EMPTY).trusting(set_of(trusted));
    let mut proof = Proof::new(fight, QUICK_TABLE_BYTES);
    let allowance = &mut Allowance::of(nodes);
    proof.both_fates(allowance)?;
    let mut reading = |first| proof.reading(first, &[], nodes / 8, allowance);
    let (attack, defense) = (reading(!target.color)?, reading(target.color)?);
    Some(proof.status(attack, defense))
}

/// What has been proven of one group so far.
pub struct Proof {
    pub fight: Fight,
    pub prover: Prover,
    /// With each colour moving first.
    fates: [Option<Fate>; 2],
}

impl Proof {
    pub fn new(fight: Fight, table_bytes: usize) -> Self {
        Self { prover: Prover::new(&fight, table_bytes), fight, fates: [None; 2] }
    }

    /// What becomes of the group if `first` starts. A good `guess` saves work.
    pub fn fate(
        &mut self,
        first: Color,
        guess: Outcome,
        allowance: &mut Allowance,
    ) -> Option<Fate> {
        let known = &mut self.fates[first as usize];
        *known = known.or_else(|| self.prover.fate(first, &[], guess, allowance));
        // A result that holds although the opponent starts cannot be bettered by starting.
        if *known == Some(Fate::best_for(!first, self.fight.target.color)) {
            self.fates = [*known; 2];
        }
        self.known(first)
    }

    /// With the attacker first, and with the owner first.
    pub fn both_fates(&mut self, allowance: &mut Allowance) -> Option<[Fate; 2]> {
        let owner = self.fight.target.color;
        let attacked = self.fate(!owner, Outcome::Dies, allowance)?;
        Some([attacked, self.fate(owner, attacked.outcome, allowance)?])
    }

    pub fn known(&self, first: Color) -> Option<Fate> {
        self.fates[first as usize]
    }

    /// The fight if `first` starts it, once its fate is known. The moves that work are put in
    /// the order of `likely`, and none is read for more than `nodes_each`.
    pub fn reading(
        &mut self,
        first: Color,
        likely: &[Move],
        nodes_each: u64,
        allowance: &mut Allowance,
    ) -> Option<Reading> {
        let fate = self.known(first)?;
        let (moves, has_all_moves) = match self.known(!first) == Some(fate) {
            true => (Vec::new(), true),
            false => self.prover.key_moves(first, fate, likely, nodes_each, allowance),
        };
        let line = self.prover.line(first, &moves[..moves.len().min(1)], fate, allowance);
        let Fate { outcome: result, ko_taker } = fate;
        let reading = Reading { first, result, ko_taker, proven: true, moves, has_all_moves, line };
        (has_all_moves || !reading.moves.is_empty()).then_some(reading)
    }

    /// What comes of a first move that is expected to fail.
    pub fn refutation(
        &mut self,
        first: Color,
        mv: Move,
        allowance: &mut Allowance,
    ) -> Option<Refutation> {
        let guess = Fate::best_for(!first, self.fight.target.color).outcome;
        let fate = self.prover.fate(first, &[mv], guess, allowance)?;
        let line = self.prover.line(first, &[mv], fate, allowance);
        Some(Refutation { mv, result: fate.outcome, ko_taker: fate.ko_taker, proven: true, line })
    }

    /// `own` is the reading for the player whose move is asked for.
    pub fn solution(
        &self,
        best: Move,
        own: Reading,
        other: Reading,
        refutations: Vec<Refutation>,
    ) -> Solution {
        let Reading { first: to_play, result, ko_taker, proven, .. } = own;
        let (attack, defense) =
            if to_play == self.fight.target.color { (other, own) } else { (own, other) };
        Solution {
            to_play,
            best,
            result,
            ko_taker,
            proven,
            group: self.status(attack, defense),
            refutations,
        }
    }

    /// The safe stones beside the fight. Those that are pass-alive need no trust, and are left out.
    pub fn wall(&self) -> PointSet {
        let Fight { ref sets, safe, home, .. } = self.fight;
        (sets.chains((self.prover.touched() | home).dilate()) & safe) - pass_alive(sets)
    }

    fn status(&self, attack: Reading, defense: Reading) -> GroupStatus {
        let Fight { target, safe, home, is_confined, .. } = self.fight;
        let region = (self.prover.touched() | home) - safe;
        let [stones, region, wall] = [target.stones, region, self.wall()].map(points_of);
        GroupStatus { color: target.color, stones, attack, defense, region, wall, is_confined }
    }
}
