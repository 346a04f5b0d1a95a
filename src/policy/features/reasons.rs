//! Why a point is worth considering as a reply to the last move. A race is a capturing race
//! (semeai).

/// Each reason is a feature. Those marked "by size" take three numbers: for one stone, two, or
/// more.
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
    /// Level, a liberty ahead, or more: takes an outside liberty in a race of four or five.
    RacesFromMore = 49,
    /// Level, a liberty ahead, or more: takes a shared liberty in such a race.
    FillsSharedLiberty = 52,
}

impl Reason {
    pub const COUNT: usize = 55;

    const WITH_WORDS: [(Self, &str); 23] = [
        (Self::BesideLast, "beside the last move"),
        (Self::DiagonalToLast, "diagonal to the last move"),
        (Self::KillsEye, "takes the vital point of the enemy's eye space"),
        (Self::SavesEye, "takes the vital point of its own eye space"),
        (Self::RunsIntoLadder, "runs into a ladder"),
        (Self::Approaches, "makes an approach move in a race"),
        (Self::Escapes, "saves # from atari"),
        (Self::EscapesNarrowly, "saves # from atari, to two liberties"),
        (Self::RescuesByCapture, "saves # from atari by a capture"),
        (Self::CapturesLast, "captures the last move, taking #"),
        (Self::CapturesAbandoned, "captures # left in atari"),
        (Self::GainsFromTwo, "gains liberties for # with two"),
        (Self::GainsFromThree, "gains liberties for # with three, in a race"),
        (Self::RelievesByCapture, "relieves # by a capture"),
        (Self::Atari, "atari on # that can run"),
        (Self::Chases, "atari on # that can run to two liberties"),
        (Self::Traps, "atari on # that cannot run"),
        (Self::RacesFromTwo, "gives atari in a race, for #"),
        (Self::RacesFromThree, "takes one of three liberties in a race, for #"),
        (Self::Captures, "captures %"),
        (Self::KillsEyeAfterCapture, "takes the vital point after the enemy's capture"),
        (Self::RacesFromMore, "takes an outside liberty in a long race, @"),
        (Self::FillsSharedLiberty, "takes a shared liberty in a long race, @"),
    ];

    /// The reason that takes this number, for one of its grades.
    pub fn numbered(number: usize) -> Self {
        Self::entry(number).0
    }

    fn entry(number: usize) -> (Self, &'static str) {
        let mut entries = Self::WITH_WORDS.into_iter();
        entries.rfind(|&(reason, _)| reason as usize <= number).expect("the first is 0")
    }

    /// Go words for the reason with this number.
    pub fn words(number: usize) -> String {
        let (reason, words) = Self::entry(number);
        let grade = number - reason as usize;
        let words = words.replace('#', ["one stone", "two stones", "three stones or more"][grade]);
        let words =
            words.replace('%', ["two stones", "three stones", "four stones or more"][grade]);
        words.replace('@', ["when level", "a liberty ahead", "well ahead"][grade])
    }

    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << self as u32
    }

    #[inline(always)]
    pub fn sized(self, stones: usize) -> u64 {
        self.bit() << (stones.clamp(1, 3) - 1)
    }
}
