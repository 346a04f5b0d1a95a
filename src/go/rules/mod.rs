//! The rules that a game is played by, field by field.

mod katago;
mod names;
#[cfg(test)]
mod tests;

pub(crate) use self::names::title;
use crate::go::Color;

/// A rule set: one of the named constants, or any other combination of KataGo's fields.
///
/// It parses from its usual names, in any case and with any separator. It also parses from KataGo's
/// rules object in JSON, and from KataGo's compact form, such as `koSIMPLEscoreAREAtaxNONEsui0`.
/// What it prints parses back to the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    ko: Ko,
    counts_territory: bool,
    tax: Tax,
    allows_suicide: bool,
    has_button: bool,
    handicap_bonus: HandicapBonus,
    /// Whether a player may pass while dead stones are still on the board.
    friendly_pass: bool,
    /// Korean rules differ from Japanese ones in their name alone.
    is_korean: bool,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board with the same player to move.
    Situational,
}

/// Which enclosed points are left out of the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tax {
    None,
    /// The eyes of groups in seki.
    Seki,
    /// Those, and two points of every other group.
    All,
}

/// The points that White gets for a handicap of N stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandicapBonus {
    Zero,
    AllButOne,
    All,
}

/// Which of a controller's moves are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// Those that the rules in force allow.
    Strict,
    /// Those that some rule set allows, since the controller's may not be ours.
    Tolerant,
    /// Any on an empty point.
    Lenient,
}

#[expect(non_upper_case_globals, reason = "they are used like the variants of an enum")]
impl Rules {
    /// Area counting and positional superko; White gets a point for each handicap stone.
    pub const Chinese: Self = Self {
        ko: Ko::Positional,
        counts_territory: false,
        tax: Tax::None,
        allows_suicide: false,
        has_button: false,
        handicap_bonus: HandicapBonus::All,
        friendly_pass: true,
        is_korean: false,
    };
    /// Territory counting and simple ko.
    pub const Japanese: Self =
        Self { ko: Ko::Simple, counts_territory: true, tax: Tax::Seki, ..Self::Cgos };
    /// The same as Japanese.
    pub const Korean: Self = Self { is_korean: true, ..Self::Japanese };
    /// Area counting and situational superko; White gets a point for each handicap stone but one.
    pub const Aga: Self =
        Self { ko: Ko::Situational, handicap_bonus: HandicapBonus::AllButOne, ..Self::Chinese };
    /// Area counting, situational superko and suicide.
    pub const NewZealand: Self =
        Self { allows_suicide: true, handicap_bonus: HandicapBonus::Zero, ..Self::Aga };
    /// Area counting with every stone alive, positional superko and suicide.
    pub const TrompTaylor: Self = Self { allows_suicide: true, ..Self::Cgos };
    /// Chinese rules with suicide.
    pub const Ing: Self = Self { allows_suicide: true, ..Self::Chinese };
    /// Tromp-Taylor without suicide.
    pub const Cgos: Self =
        Self { handicap_bonus: HandicapBonus::Zero, friendly_pass: false, ..Self::Chinese };
}

impl Default for Rules {
    fn default() -> Self {
        Self::Chinese
    }
}

impl Rules {
    /// The rules that allow every move which some rule set allows.
    pub(crate) const MOST_PERMISSIVE: Self = Self { ko: Ko::Simple, ..Self::Ing };

    pub(crate) fn ko(self) -> Ko {
        self.ko
    }

    pub(crate) fn counts_territory(self) -> bool {
        self.counts_territory
    }

    pub(crate) fn tax(self) -> Tax {
        self.tax
    }

    /// Whether dead stones come off by agreement, or have to be captured. Under territory rules
    /// capturing them would cost points, so there they always come off.
    pub(crate) fn removes_dead_stones(self) -> bool {
        self.friendly_pass || self.counts_territory()
    }

    pub(crate) fn allows_suicide(self) -> bool {
        self.allows_suicide
    }

    /// Whether the first pass of the game gets half a point, and does not count towards its end.
    pub(crate) fn has_button(self) -> bool {
        self.has_button
    }

    /// The komi that KataGo takes if none is given.
    pub(crate) fn usual_komi(self) -> f32 {
        match self.counts_territory {
            true => 6.5,
            false if self.has_button || self == Self::NewZealand => 7.0,
            false => 7.5,
        }
    }

    /// The points that White gets on top of komi for a handicap.
    pub(crate) fn compensation(self, handicap: usize) -> usize {
        match self.handicap_bonus {
            HandicapBonus::Zero => 0,
            HandicapBonus::AllButOne => handicap.saturating_sub(1),
            HandicapBonus::All => handicap,
        }
    }

    /// These rules with the strictest ko rule, and the payment for a `handicap` that is worst for
    /// `color`. Territory rules pay nothing anywhere.
    pub(crate) fn strictest_for(self, color: Color, handicap: usize) -> Self {
        let mut fields = Self { ko: Ko::Positional, is_korean: false, ..self };
        if handicap > 0 && !fields.counts_territory {
            fields.handicap_bonus = [HandicapBonus::All, HandicapBonus::Zero][color as usize];
        }
        fields
    }
}
