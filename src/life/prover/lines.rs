//! From the search's answers of yes and no to outcomes, key moves and lines of play.

use std::cmp::Reverse;

use super::allowance::Allowance;
use super::guide::Guide;
use super::node::Test;
use super::question::{Choice, Question};
use super::reader::{Reader, reader};
use crate::go::{Color, Move};
use crate::life::answer::{Fate, Outcome};
use crate::life::fight::Fight;
use crate::life::sets::{PointSet, overlap, set_of};

const LONGEST_LINE: usize = 15;
/// How many moves are tried for each step of a line, and the nodes for each try.
const LINE_TRIES: usize = 4;
const LINE_NODES: u64 = 1000;

/// Answers questions about one fight, each with the help of all the earlier ones.
pub struct Prover {
    pub(super) reader: Box<dyn Reader>,
    pub(super) defender: Color,
    /// The zones of all the outcomes that it has proven.
    touched: PointSet,
}

impl Prover {
    pub fn new(fight: &Fight, table_bytes: usize) -> Self {
        let reader = reader(fight, &Guide::embedded(), table_bytes);
        Self { reader, defender: fight.target.color, touched: PointSet::EMPTY }
    }

    pub fn touched(&self) -> PointSet {
        self.touched
    }

    /// What becomes of the target once `first` has begun these `moves`. A good `guess` saves work.
    pub fn fate(
        &mut self,
        first: Color,
        moves: &[Move],
        guess: Outcome,
        allowance: &mut Allowance,
    ) -> Option<Fate> {
        use Test::*;
        let mut order = match guess {
            Outcome::Lives => [TwoEyes, WithThreats, AgainstThreats, NoThreats],
            Outcome::Seki => [AgainstThreats, TwoEyes, WithThreats, NoThreats],
            Outcome::Ko => [WithThreats, AgainstThreats, TwoEyes, NoThreats],
            Outcome::Dies => [WithThreats, TwoEyes, AgainstThreats, NoThreats],
        };
        order.sort_by_key(|&test| !self.reader.is_proven(Question { first, moves, test }));
        // The tests that it passes are the first so many.
        let (mut fewest, mut most) = (0, Test::ALL.len());
        for test in order {
            if (fewest..most).contains(&(test as usize)) {
                let proof = self.reader.prove(Question { first, moves, test }, allowance)?;
                self.touched = self.touched | proof.zone;
                match proof.passes {
                    true => fewest = test as usize + 1,
                    false => most = test as usize,
                }
            }
        }
        Some(Fate::ladder(self.defender)[fewest])
    }

    /// Whether the last of the `moves` gets its player `fate`, or something better.
    pub fn gets(
        &mut self,
        first: Color,
        moves: &[Move],
        fate: Fate,
        allowance: &mut Allowance,
    ) -> Option<bool> {
        let player = !mover_after(first, moves);
        let Some(test) = self.test_for(player, fate) else { return Some(true) };
        let proof = self.reader.prove(Question { first, moves, test }, allowance)?;
        Some(proof.passes == (player == self.defender))
    }

    /// The first moves that are proven to get `fate`, and whether all others are proven not to.
    /// The `likely` ones are read first, and no move gets more than `nodes_each`.
    pub fn key_moves(
        &mut self,
        first: Color,
        fate: Fate,
        likely: &[Move],
        nodes_each: u64,
        allowance: &mut Allowance,
    ) -> (Vec<Move>, bool) {
        let Some(test) = self.test_for(first, fate) else { return (Vec::new(), true) };
        let question = Question { first, moves: &[Move::Pass], test };
        let after_pass = allowance.at_most(nodes_each, |it| self.reader.prove(question, it));
        if after_pass.as_ref().is_some_and(|proof| proof.passes == (first == self.defender)) {
            return (Vec::new(), true);
        }
        let mut choices = self.choices(first, &[], fate);
        let place = |choice: &Choice| likely.iter().position(|&mv| mv == Move::Play(choice.point));
        choices.retain(|choice| match &after_pass {
            Some(proof) => overlap(proof.zone, set_of(&[choice.point])),
            None => choice.wins == Some(true) || place(choice).is_some_and(|at| at < LINE_TRIES),
        });
        choices.sort_by_key(|choice| place(choice).unwrap_or(usize::MAX));
        let (mut moves, mut are_all) = (Vec::new(), after_pass.is_some());
        for mv in choices.iter().map(|choice| Move::Play(choice.point)) {
            match allowance.at_most(nodes_each, |it| self.gets(first, &[mv], fate, it)) {
                Some(works) => moves.extend(works.then_some(mv)),
                None => are_all = false,
            }
        }
        (moves, are_all)
    }

    /// `start`, and the best play after it, which leads to `fate`. It ends when a ko is taken,
    /// or when no move needs an answer.
    pub fn line(
        &mut self,
        first: Color,
        start: &[Move],
        fate: Fate,
        allowance: &mut Allowance,
    ) -> Vec<Move> {
        let mut line = start.to_vec();
        while line.len() < LONGEST_LINE
            && !(fate.outcome == Outcome::Ko && self.ends_by_taking_ko(first, &line, fate))
            && let Some(mv) = self.next_move(first, &line, fate, allowance)
        {
            line.push(mv);
        }
        // The last word is the winner's.
        if line.len() > start.len() && self.test_for(!mover_after(first, &line), fate).is_none() {
            line.pop();
        }
        line
    }

    fn next_move(
        &mut self,
        first: Color,
        line: &[Move],
        fate: Fate,
        allowance: &mut Allowance,
    ) -> Option<Move> {
        let choices = self.choices(first, line, fate);
        let is_loser = self.test_for(mover_after(first, line), fate).is_none();
        let mut gets = |more: &[Move]| {
            let moves = [line, more].concat();
            allowance.at_most(LINE_NODES, |it| self.gets(first, &moves, fate, it))
        };
        let read = choices.iter().filter(|choice| choice.wins.is_some() || choice.work > 0);
        let mut moves = read.take(LINE_TRIES).map(|choice| Move::Play(choice.point));
        if is_loser {
            return moves.find(|&mv| gets(&[mv, Move::Pass]) != Some(true));
        }
        if fate.outcome != Outcome::Ko && gets(&[Move::Pass]) == Some(true) {
            return None;
        }
        moves.find(|&mv| gets(&[mv]) == Some(true))
    }

    fn ends_by_taking_ko(&self, first: Color, line: &[Move], fate: Fate) -> bool {
        line.split_last().is_some_and(|(&last, before)| {
            let choices = self.choices(first, before, fate);
            choices.iter().any(|choice| choice.takes_ko && Move::Play(choice.point) == last)
        })
    }

    /// The stones that can follow `moves` on the way to `fate`: the quickest wins, and then the
    /// others by how long they have held out.
    fn choices(&self, first: Color, moves: &[Move], fate: Fate) -> Vec<Choice> {
        let mover = mover_after(first, moves);
        let test = self.test_for(mover, fate).or(self.test_for(!mover, fate));
        let test = test.expect("no fate is the worst for both players");
        let mut choices = self.reader.choices(Question { first, moves, test });
        choices.sort_by_key(|choice| match choice.wins {
            Some(true) => (0, Reverse(u32::MAX - choice.work)),
            _ => (1, Reverse(choice.work)),
        });
        choices
    }

    /// The test that the defender must pass, or the attacker make it fail, in order to get
    /// `fate`. There is none for a player who has nothing to lose.
    pub(super) fn test_for(&self, player: Color, fate: Fate) -> Option<Test> {
        let passed = fate.rung(self.defender);
        Test::ALL
            .get(if player == self.defender { passed.checked_sub(1)? } else { passed })
            .copied()
    }
}

fn mover_after(first: Color, moves: &[Move]) -> Color {
    if moves.len().is_multiple_of(2) { first } else { !first }
}
