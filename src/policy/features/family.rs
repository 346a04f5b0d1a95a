//! The families of a move's features.

use super::numbering::{FeatureId, families};
use super::reasons::Reason;
use super::responses::RESPONSES;
use super::shapes::SHAPES;
use crate::board::LibertyClass;
use crate::tactics::{SelfAtari, groups};

/// Small, medium and large boards.
pub const SIZES: usize = 3;
/// Tenths of the board that are filled.
const PHASES: usize = 9;
/// Distances of `dx + dy + max(dx, dy)`, where 1 stands for no such move.
const DISTANCES: usize = 22;
/// Ownership, from always the enemy's to always the mover's.
const GRADES: usize = 9;
/// The classes of a group's room.
const ROOMS: usize = groups::ROOMS.len();

families! {
    /// A table of features, of which a move usually has one. Those of the playouts come first.
    Family;

    /// Playouts: the 3x3 shape of a reply to the last move.
    ReplyShape: [SHAPES],
    /// Playouts: the 3x3 stones round the last move, with the place of the reply among them.
    Response: [RESPONSES],
    /// Playouts: why the reply is a candidate.
    ReplyReason: [Reason::COUNT],
    /// Playouts: not replying, by phase.
    Elsewhere: [PHASES],
    /// Playouts: the 3x3 shape of a point drawn at random.
    RandomShape: [SHAPES],
    /// Playouts: reply or random point; the [`LibertyClass`] of the weakest own neighbour; that of
    /// the weakest enemy neighbour; the empty sides.
    Fight: [2, LibertyClass::COUNT, LibertyClass::COUNT, 3],
    /// Playouts: reply or random point; own or enemy; the [`LibertyClass`] of the weakest such
    /// neighbour; own less enemy stones within a large knight's move.
    Neighbour: [2, 2, LibertyClass::COUNT, 7],
    /// Playouts: not replying, or a random point; the own stones within a large knight's move; the
    /// enemy stones there.
    Sphere: [2, 14, 14],
    /// Playouts: not replying, or a random point; own less enemy stones within a large knight's
    /// move; the phase; the line.
    SphereBalance: [2, 7, PHASES, 4],
    /// Playouts: reply or random point; the stones captured.
    PlayoutCapture: [2, 4],
    /// Playouts: reply or random point; the kind of self-atari; whether it gives atari.
    PlayoutSelfAtari: [2, SelfAtari::KINDS, 2],

    /// Whether the last move was a pass; the phase.
    Pass: [2, PHASES],
    /// Whether it touches the last move; the 3x3 shape.
    Shape: [2, SHAPES],
    /// Why playouts would consider it.
    Reason: [Reason::COUNT],
    /// Board size; phase; the nearer line; the farther line.
    Place: [SIZES, PHASES, 7, 10],
    /// Board size; how many moves ago; the distance to that move.
    Distance: [SIZES, 4, DISTANCES],
    /// The distances to the last move and to the one before.
    Distances: [DISTANCES, DISTANCES],
    /// The size of the largest pattern that matches; the distance to the last move.
    Familiarity: [9, DISTANCES],
    /// Stones captured; own stones that it saves; liberties they would gain by extending; in a ko
    /// fight.
    Capture: [4, 5, 4, 2],
    /// Stones in atari that it extends; the liberties after; whether a ladder catches them.
    Escape: [4, 6, 2],
    /// Stones put in atari; whether the ladder works; second atari; in a ko fight.
    Atari: [4, 2, 2, 2],
    /// The kind; the stones given up; whether it gives atari.
    SelfAtari: [SelfAtari::KINDS, 4, 2],
    /// The stones that it leaves on two liberties; whether a ladder catches them.
    TwoLiberties: [4, 2],
    /// The weakest own neighbour's liberties and stones; the liberties after.
    Support: [7, 4, 9],
    /// The weakest enemy neighbour's liberties and stones; the liberties after.
    Pressure: [7, 4, 9],
    /// The own chains that it joins; the enemy chains that it touches; the line.
    Contact: [5, 5, 3],
    /// The size of the largest pattern that matches with the last move marked; the distance to it.
    ResponseFamiliarity: [9, DISTANCES],
    /// How many moves ago; the steps to that move if a chain is one point; the distance to it.
    ChainDistance: [2, 4, DISTANCES],
    /// The steps to the nearest own stone; to the nearest enemy stone; the line.
    Nearness: [7, 7, 5],
    /// An own neighbour's liberties and stones; the liberties of the weakest enemy chain beside it;
    /// liberties gained.
    RaceDefence: [5, 4, 6, 4],
    /// An enemy neighbour's liberties and stones; the liberties of the weakest own chain beside it;
    /// whether the liberty is shared.
    RaceAttack: [5, 4, 6, 2],
    /// Takes or connects a ko; in a ko fight; how many moves ago the ko's stone was played.
    Ko: [2, 2, 5],
    /// The phase in thirds; whether it is near the last move; the point's ownership.
    Ownership: [3, 2, GRADES],
    /// An own or an enemy neighbour; its liberties; its stones; its ownership.
    Fate: [2, 4, 4, GRADES],
    /// An own or an enemy chain; its liberties; its stones; the empty points beside its liberties;
    /// how many of its liberties the move touches, or 0 if it is one.
    SecondLiberties: [2, 4, 4, 7, 3],
    /// The weakest own or enemy group near it; the steps to that; its room; its stones; whether the
    /// last move is near it.
    GroupRoom: [2, 3, ROOMS, 4, 2],
    /// That group; the steps to it; its eye space; its ways out.
    GroupEyes: [2, 3, 6, 5],
    /// That group; the steps to it; its stones; their ownership.
    GroupFate: [2, 3, 4, GRADES],
    /// The two weakest own or enemy groups near it; the room of each; the steps to both together.
    TwoGroups: [2, ROOMS, ROOMS, 5],
    /// The room of the weakest own group near it, if any; that of the enemy's; the line.
    GroupFight: [ROOMS + 1, ROOMS + 1, 4],
    /// The room of the weakest own group near the last move, if any; that of the enemy's; half the
    /// distance to that move.
    LastFight: [ROOMS + 1, ROOMS + 1, DISTANCES / 2],
    /// From inside the enemy's sphere to inside its own; a third of the points of its own sphere
    /// within a large knight's move; the same of the enemy's.
    Influence: [5, 10, 10],
    /// In an own group's small room, at the rim of an enemy's, or inside that; the room's points;
    /// how many of them it touches.
    SmallRoom: [3, 8, 4],
}

impl Family {
    /// The number of features that playouts use. They come first.
    pub const IN_PLAYOUTS: usize = Self::STARTS[Self::Pass as usize];

    /// The family of `feature` and its values on the axes, unless it is a pattern or a conjunction.
    pub fn of(feature: FeatureId) -> Option<(Self, Vec<usize>)> {
        let family = *Self::ALL.iter().find(|family| family.range().contains(&feature.index()))?;
        let mut rest = feature.index() - family.range().start;
        let mut values = vec![0; family.axes().len()];
        for (value, length) in values.iter_mut().zip(family.axes()).rev() {
            (*value, rest) = (rest % length, rest / length);
        }
        Some((family, values))
    }
}
