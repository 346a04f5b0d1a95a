//! What the life-and-death solver says of a group at stake, which overrules the playouts.

use crate::go::variation::{Step, steps};
use crate::go::{Game, Legality, Point};
use crate::life::{Outcome, prove_group};

/// The most nodes for one proof, which take some hundredths of a second.
const NODES: u64 = 10_000;

/// A group's fate after a move.
pub struct ProvenFate {
    pub outcome: Outcome,
    /// The move and the answers that bring this about, if the opponent needs to answer at all.
    pub variation: Option<Vec<Step>>,
}

/// The fate of the chain of `stone` once `step` is played in `game`. `ownership` is Black's after that.
pub fn proven_fate(
    game: &Game,
    step: &Step,
    stone: Point,
    ownership: &[f32],
) -> Option<ProvenFate> {
    let mut after = game.clone();
    after.accept(step.color, step.mv, Legality::Lenient).ok()?;
    let status = prove_group(&after, stone, &[], NODES)?;
    let reading = status.reading(!step.color);
    // A proof takes the roomy chains round the group to be alive, so the playouts must agree.
    let stands = |&wall: &Point| {
        after
            .stone(wall)
            .is_some_and(|color| color.sign() * ownership[game.size().index(wall)] > 0.0)
    };
    let line = [&[step.mv][..], &reading.line].concat();
    status.wall.iter().all(stands).then(|| ProvenFate {
        outcome: reading.result,
        variation: (!reading.moves.is_empty()).then(|| steps(game, step.color, &line)),
    })
}

impl ProvenFate {
    /// The group's chance to live.
    pub fn chance(&self) -> f32 {
        match self.outcome {
            Outcome::Dies => 0.0,
            Outcome::Ko => 0.5,
            Outcome::Seki | Outcome::Lives => 1.0,
        }
    }
}
