//! Why a point is worth considering as a reply to the last move.

/// Each reason is a feature. Those marked "by size" take three numbers: for one stone, two, or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    BesideLast = 0,
    DiagonalToLast = 1,
    /// The vital point of an eye space that the enemy has just closed.
    KillsEye = 2,
    /// The vital point of an own eye space that the enemy has just left alone.
    SavesEye = 3,
    /// Extends out of atari into a ladder.
    RunsIntoLadder = 4,
    /// Connects so that a point in a race can be filled without self-atari.
    Approaches = 5,
    /// By size: extends out of atari to three liberties or more.
    Escapes = 6,
    /// By size: extends out of atari to two liberties, and no ladder works.
    EscapesNarrowly = 9,
    /// By size of the chain saved: captures a neighbour of a chain in atari.
    RescuesByCapture = 12,
    /// By size: captures the last move.
    CapturesLast = 15,
    /// By size: captures a chain that the enemy left in atari.
    CapturesAbandoned = 18,
    /// By size: gives a chain of two liberties more.
    GainsFromTwo = 21,
    /// By size: gives a chain of three liberties more, in a race.
    GainsFromThree = 24,
    /// By size of the chain helped: captures a neighbour of a chain short of liberties.
    RelievesByCapture = 27,
    /// By size: an atari from which the chain can run.
    Atari = 30,
    /// By size: an atari from which the chain runs to two liberties only.
    Chases = 33,
    /// By size: an atari from which the chain cannot run.
    Traps = 36,
    /// By size of the chain helped: an atari on a neighbour of a chain short of liberties.
    RacesFromTwo = 39,
    /// By size of the chain helped: takes one of a neighbour's three liberties.
    RacesFromThree = 42,
    /// For two stones, three, or more: captures a chain anywhere on the board.
    Captures = 45,
    /// The vital point of an eye space that the enemy has just made by capturing.
    KillsEyeAfterCapture = 48,
}

impl Reason {
    pub const COUNT: usize = 49;

    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << self as u32
    }

    #[inline(always)]
    pub fn sized(self, stones: usize) -> u64 {
        self.bit() << (stones.clamp(1, 3) - 1)
    }
}
