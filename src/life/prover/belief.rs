//! What the solver believes before it has a proof, and which question it reads next.

use std::collections::HashMap;

use super::allowance::Allowance;
use super::lines::Prover;
use super::node::Test;
use super::question::{Estimate, Question};
use crate::go::{Color, Move};
use crate::life::answer::Fate;

/// After so much work, the first player is believed to succeed or to fail at these chances. Success
/// needs more, since a move looks good until its refutation is found.
const LIKELY: f32 = 0.85;
const UNLIKELY: f32 = 0.28;
const WORK_TO_BELIEVE: u32 = 5000;
/// Success also needs this share of all the work, so that it has not just been found.
const SHARE_TO_BELIEVE: f32 = 0.2;
/// A fate that has this chance is read for, although it is not yet believed.
const HOPEFUL: f32 = 0.6;
/// The work at which a move's chance counts half in the choice of a move.
const WORK_TO_TRUST: f32 = 10_000.0;

/// Whether the target is believed to pass a test.
struct Belief {
    test: Test,
    passes: bool,
    /// The chance that this is wrong.
    doubt: f32,
}

impl Belief {
    /// The nearest rung to this one on the ladder of fates that agrees with the belief.
    fn bound(&self, rung: usize) -> usize {
        if self.passes { rung.max(self.test as usize + 1) } else { rung.min(self.test as usize) }
    }
}

impl Prover {
    /// Reads on with `first` starting, to show that `first` gets the `likely` fate and no better one.
    /// A problem has a solution, so it also tries for the best fate for as long as that seems possible.
    pub fn deepen(&mut self, first: Color, likely: Fate, allowance: &mut Allowance) {
        let (likely, best) = (self.aim(first, likely), Fate::best_for(first, self.defender));
        let has_hope = self.nearest_likely(first, &[], best) == best;
        let hope = self.test_for(first, best).filter(|_| has_hope);
        let mut tests: Vec<_> = [self.test_for(first, likely), self.test_for(!first, likely), hope]
            .into_iter()
            .flatten()
            .collect();
        tests.retain(|&test| !self.reader.is_proven(Question { first, moves: &[], test }));
        for (done, &test) in tests.iter().enumerate() {
            let nodes = allowance.nodes / (tests.len() - done) as u64;
            allowance
                .at_most(nodes, |it| self.reader.prove(Question { first, moves: &[], test }, it));
        }
    }

    /// The fate that is worth reading for: `guess`, or a better one that the reading leans towards.
    /// To confirm a lesser fate would tell nothing new.
    pub fn aim(&self, first: Color, guess: Fate) -> Fate {
        let is_hopeful = |fate: Fate| {
            let reading = self.reading(first, &[], fate);
            reading.is_some_and(|it| it.chance > HOPEFUL && it.work >= WORK_TO_BELIEVE)
        };
        let mut fates = Fate::best_first(first, self.defender).into_iter();
        fates.find(|&fate| fate == guess || is_hopeful(fate)).unwrap_or(guess)
    }

    /// The fate nearest to `guess` that agrees with what has been read of these `moves`: with every
    /// proof, and with the value of a question that has been read for long.
    pub fn nearest_likely(&self, first: Color, moves: &[Move], guess: Fate) -> Fate {
        let belief = |test| self.belief(Question { first, moves, test });
        let mut beliefs: Vec<_> = Test::ALL.into_iter().filter_map(belief).collect();
        // The surest has the last word.
        beliefs.sort_by(|a, b| b.doubt.total_cmp(&a.doubt));
        let agreed = |fate: Fate| {
            let rung = beliefs.iter().fold(fate.rung(self.defender), |rung, it| it.bound(rung));
            Fate::ladder(self.defender)[rung]
        };
        if !guess.is_better_than(agreed(guess), first, self.defender) {
            return agreed(guess);
        }
        // A guess that has proved too hopeful is no evidence for the next best fate, so there even a
        // short reading counts.
        let is_open = |&fate: &Fate| {
            agreed(fate) == fate
                && self.reading(first, moves, fate).is_none_or(|it| it.chance > 0.5)
        };
        Fate::best_first(first, self.defender).into_iter().find(is_open).unwrap_or(agreed(guess))
    }

    /// The answer to `question`, if it is proven or has been read for long enough.
    fn belief(&self, question: Question<'_>) -> Option<Belief> {
        let Question { first, moves, test } = question;
        let Estimate { chance, work } = self.reader.estimate(question)?;
        let (doubt, defends) = (chance.min(1.0 - chance), first == self.defender);
        let estimate = |moves, test| self.reader.estimate(Question { first, moves, test });
        let total: f32 =
            Test::ALL.iter().filter_map(|&test| estimate(&[], test)).map(|it| it.work as f32).sum();
        // Reading that favours a better fate speaks for this one too.
        let is_as_good = |other: &Test| *other == test || (*other > test) == defends;
        let readings =
            Test::ALL.into_iter().filter(is_as_good).filter_map(|it| estimate(moves, it));
        let support: f32 = readings.filter(|it| it.chance > HOPEFUL).map(|it| it.work as f32).sum();
        let is_firm = match chance >= LIKELY {
            true => support >= (SHARE_TO_BELIEVE * total).max(WORK_TO_BELIEVE as f32),
            false => chance < UNLIKELY && work >= WORK_TO_BELIEVE,
        };
        (is_firm || doubt == 0.0).then_some(Belief {
            test,
            passes: (chance > 0.5) == defends,
            doubt,
        })
    }

    /// What has been read of whether `first` gets `fate` by these `moves`.
    fn reading(&self, first: Color, moves: &[Move], fate: Fate) -> Option<Estimate> {
        self.reader.estimate(Question { first, moves, test: self.test_for(first, fate)? })
    }

    /// For each first move that has been read, how much of the group it is expected to gain over a
    /// pass. A chance counts the less, the shorter the reading behind it.
    pub fn gains(&self, first: Color) -> HashMap<Move, f32> {
        let trust = |Estimate { chance, work }: Estimate| match chance {
            1.0 => 1.0,
            _ => chance * work as f32 / (work as f32 + WORK_TO_TRUST),
        };
        let (mut chances, mut gains, mut by_passing) = (HashMap::new(), HashMap::new(), 0.0);
        // From the best fate down, since a move that gets one fate gets the lesser ones too.
        for &[fate, lesser] in Fate::best_first(first, self.defender).array_windows() {
            let test = self.test_for(first, fate).expect("only the worst fate has no test");
            let estimate =
                |first, moves: &[Move]| self.reader.estimate(Question { first, moves, test });
            let after_pass =
                estimate(!first, &[]).map(|it| Estimate { chance: 1.0 - it.chance, ..it });
            by_passing = after_pass.map_or(0.0, trust).max(by_passing);
            let choices = self.reader.choices(Question { first, moves: &[], test });
            for choice in choices.iter().filter(|it| it.work > 0 || it.wins == Some(true)) {
                let mv = Move::Play(choice.point);
                let chance = chances.entry(mv).or_insert(0.0);
                *chance = estimate(first, &[mv]).map_or(0.0, trust).max(*chance);
            }
            let step = fate.worth(first, self.defender) - lesser.worth(first, self.defender);
            for (&mv, chance) in &chances {
                *gains.entry(mv).or_insert(0.0) += step * (chance - by_passing).max(0.0);
            }
        }
        gains
    }
}
