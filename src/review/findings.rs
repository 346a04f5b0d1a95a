//! All that the searches found out about a move and its best alternative.

use super::comparison::{Comparison, Difference, Loss, MIN_MISTAKE};
use super::explanation::Evidence;
use super::futility::Futility;
use super::groups::{Stake, stakes};
use super::position_eval::PositionEval;
use super::proofs::{ProvenFate, proven_fate};
use super::regions::{Swing, swings};
use crate::go::variation::{Step, steps};
use crate::go::{Color, Game};

/// Pairs hold the move played, then the other.
pub struct Findings<'a> {
    game: &'a Game,
    mover: Color,
    pub loss: Loss,
    /// The loss by each pair of searches alone, with their playouts.
    pub trials: Vec<(f32, u64)>,
    /// Black's lead after each move.
    pub leads: [f32; 2],
    pub variations: [Vec<Step>; 2],
    ownerships: [Vec<f32>; 2],
    pub stakes: Vec<Stake>,
    pub swings: Vec<Swing>,
    pub futility: Option<Futility>,
    /// Whether a proof shows that the playouts misjudge the group on which the loss rests.
    pub is_misread: bool,
}

impl<'a> Findings<'a> {
    pub fn new(game: &'a Game, before: &PositionEval, comparison: &Comparison) -> Self {
        let (mover, loss) = (before.to_move, comparison.loss());
        let sides = [&comparison.sides[0], &comparison.sides[1]];
        let Difference { trials, by_point, .. } = comparison.difference(sides[0]);
        let ownerships = sides.map(|side| side.ownership());
        let [played, other] = &ownerships;
        let lead = comparison.lead_of_other();
        let mut findings = Self {
            game,
            mover,
            loss,
            trials,
            leads: [lead - mover.sign() * loss.points, lead],
            variations: sides.map(|side| steps(game, mover, &side.line())),
            stakes: stakes(game.position(), mover, [&before.ownership, played, other]),
            ownerships,
            swings: swings(game.size(), &by_point),
            futility: Futility::of(game.position(), mover, sides[0].mv),
            is_misread: false,
        };
        if loss.points >= MIN_MISTAKE {
            findings.prove();
        }
        findings
    }

    /// Lets the solver overrule the playouts on the group that explains the loss.
    fn prove(&mut self) {
        let Some(stone) = self.evidence().subject().map(|it| it.group.stones[0]) else { return };
        let [played, other] = [0, 1].map(|line| {
            proven_fate(self.game, &self.variations[line][0], stone, &self.ownerships[line])
        });
        let stake = self.stakes.iter_mut().find(|stake| stake.group.stones[0] == stone);
        let stake = stake.expect("the subject is one of the stakes");
        stake.played = played.as_ref().map_or(stake.played, ProvenFate::chance);
        stake.other = other.as_ref().map_or(stake.other, ProvenFate::chance);
        stake.proven = [&played, &other].map(|fate| fate.as_ref().map(|fate| fate.outcome));
        let gain = stake.group.color.sign() * self.mover.sign() * (stake.other - stake.played);
        self.is_misread = gain <= 0.0;
        if let Some(refutation) = played.and_then(|fate| fate.variation) {
            self.variations[0] = refutation;
        }
    }

    pub fn evidence(&self) -> Evidence<'_> {
        // Where the loss is smaller than its error, the place of the loss is noise too.
        let is_telling = self.loss.points >= self.loss.error;
        Evidence {
            game: self.game,
            mover: self.mover,
            variations: self.variations.each_ref().map(Vec::as_slice),
            ownerships: self.ownerships.each_ref().map(Vec::as_slice),
            stakes: &self.stakes,
            swing: self.swings.first().filter(|swing| is_telling && swing.loss > 0.0),
            futility: self.futility,
        }
    }
}
