//! The exact life-and-death solver, for a group inside an [`Enclosure`].
//!
//! It reads a local game whose value does not depend on the way to a position, so that a table can
//! hold it. Ko is simple ko, and one side may have a few threats that each buy an immediate retake.
//! A [`Fate`] follows from which of them the group survives. `node.rs` has the rules in full.

#[cfg(test)]
mod brute_force;
mod enclosure;
mod eyes;
mod lines;
mod node;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use enclosure::{Enclosure, PointSet, StoneSets, points_of};
pub use lines::Prover;
pub use table::KeyMap;

/// How many ko threats the side that has them is given. An approach ko takes two or more.
pub const KO_THREATS: u8 = 3;

/// What becomes of a group, from the worst for its owner to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// It is captured even if its owner has the ko threats.
    Dies,
    /// It survives only if its owner has them.
    KoAttackerFirst,
    /// It survives unless the attacker has them.
    KoDefenderFirst,
    /// It survives anyway, but cannot make two eyes.
    Seki,
    /// It makes two eyes or connects out, even if the attacker has the threats.
    Lives,
}

impl Fate {
    const ALL: [Self; 5] =
        [Self::Dies, Self::KoAttackerFirst, Self::KoDefenderFirst, Self::Seki, Self::Lives];

    pub fn is_ko(self) -> bool {
        matches!(self, Self::KoAttackerFirst | Self::KoDefenderFirst)
    }

    fn next_better(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// How much more the solver may read.
pub struct Allowance<'a> {
    /// The positions whose moves it may still list.
    pub nodes: u64,
    /// Asked now and then, for a deadline or an interrupt.
    pub must_stop: &'a dyn Fn() -> bool,
}

impl Allowance<'_> {
    pub fn of(nodes: u64) -> Self {
        Self { nodes, must_stop: &|| false }
    }

    /// Takes one node, if there is one left.
    fn spend(&mut self) -> Option<()> {
        if self.nodes.is_multiple_of(256) && (self.must_stop)() {
            return None;
        }
        self.nodes = self.nodes.checked_sub(1)?;
        Some(())
    }
}
