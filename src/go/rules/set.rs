//! Rules field by field, as KataGo's clients give them.

use std::fmt;
use std::str::FromStr;

use super::{Rules, without_separators};
use crate::error::Error;
use crate::go::Color;

/// The rules that a game is played by: one of the named [`Rules`], or any other combination.
///
/// It parses from a name, from KataGo's rules object in JSON, and from KataGo's compact form, such
/// as `koSIMPLEscoreAREAtaxNONEsui0`. What it prints parses back to the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub(super) ko: Ko,
    pub(super) counts_territory: bool,
    pub(super) tax: Tax,
    pub(super) allows_suicide: bool,
    pub(super) has_button: bool,
    pub(super) handicap_bonus: HandicapBonus,
    /// Whether a player may pass while dead stones are still on the board.
    pub(super) friendly_pass: bool,
    /// Korean rules differ from Japanese ones in their name alone.
    pub(super) is_korean: bool,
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

pub const CHINESE: RuleSet = RuleSet {
    ko: Ko::Positional,
    counts_territory: false,
    tax: Tax::None,
    allows_suicide: false,
    has_button: false,
    handicap_bonus: HandicapBonus::All,
    friendly_pass: true,
    is_korean: false,
};
pub const JAPANESE: RuleSet =
    RuleSet { ko: Ko::Simple, counts_territory: true, tax: Tax::Seki, ..CGOS };
const AGA: RuleSet =
    RuleSet { ko: Ko::Situational, handicap_bonus: HandicapBonus::AllButOne, ..CHINESE };
const NEW_ZEALAND: RuleSet =
    RuleSet { allows_suicide: true, handicap_bonus: HandicapBonus::Zero, ..AGA };
const CGOS: RuleSet =
    RuleSet { handicap_bonus: HandicapBonus::Zero, friendly_pass: false, ..CHINESE };
const STONE_SCORING: RuleSet =
    RuleSet { ko: Ko::Simple, tax: Tax::All, friendly_pass: true, ..CGOS };

/// KataGo's further rule sets, each with its names.
const FURTHER_NAMES: [(RuleSet, &[&str]); 3] = [
    (RuleSet { has_button: true, ..AGA }, &["aga-button"]),
    (STONE_SCORING, &["stone-scoring", "ancient-area"]),
    (RuleSet { tax: Tax::All, ..JAPANESE }, &["ancient-territory"]),
];

impl RuleSet {
    /// The rules that allow every move which some rule set allows.
    pub const MOST_PERMISSIVE: Self = Self { ko: Ko::Simple, allows_suicide: true, ..CHINESE };

    /// The name of every rule set, for messages.
    pub fn names() -> String {
        format!("{}, {}", Rules::names(), FURTHER_NAMES.map(|(_, names)| names[0]).join(", "))
    }

    /// The named rules that come closest: in the way of counting first, and in legal moves last.
    pub fn nearest_named(self) -> Rules {
        let differences = |&named: &Rules| {
            let other = Self::from(named);
            [
                other.counts_territory != self.counts_territory,
                other.removes_dead_stones() != self.removes_dead_stones(),
                other.handicap_bonus != self.handicap_bonus,
                other.ko != self.ko,
                other != self,
            ]
        };
        Rules::all().min_by_key(differences).unwrap_or_default()
    }

    pub fn ko(self) -> Ko {
        self.ko
    }

    pub fn counts_territory(self) -> bool {
        self.counts_territory
    }

    pub fn tax(self) -> Tax {
        self.tax
    }

    /// Whether dead stones come off by agreement, or have to be captured. Under territory rules
    /// capturing them would cost points, so there they always come off.
    pub fn removes_dead_stones(self) -> bool {
        self.friendly_pass || self.counts_territory()
    }

    pub fn allows_suicide(self) -> bool {
        self.allows_suicide
    }

    /// Whether the first pass of the game gets half a point, and does not count towards its end.
    pub fn has_button(self) -> bool {
        self.has_button
    }

    /// The points that White gets on top of komi for a handicap.
    pub fn compensation(self, handicap: usize) -> usize {
        match self.handicap_bonus {
            HandicapBonus::Zero => 0,
            HandicapBonus::AllButOne => handicap.saturating_sub(1),
            HandicapBonus::All => handicap,
        }
    }

    /// These rules with the strictest ko rule, and the payment for a `handicap` that is worst for
    /// `color`. Territory rules pay nothing anywhere.
    pub fn strictest_for(self, color: Color, handicap: usize) -> Self {
        let mut fields = RuleSet { ko: Ko::Positional, is_korean: false, ..self };
        if handicap > 0 && !fields.counts_territory {
            fields.handicap_bonus = [HandicapBonus::All, HandicapBonus::Zero][color as usize];
        }
        fields
    }
}

impl From<Rules> for RuleSet {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::Chinese => CHINESE,
            Rules::Japanese => JAPANESE,
            Rules::Korean => Self { is_korean: true, ..JAPANESE },
            Rules::Aga => AGA,
            Rules::NewZealand => NEW_ZEALAND,
            Rules::TrompTaylor => Self { allows_suicide: true, ..CGOS },
            Rules::Ing => Self { allows_suicide: true, ..CHINESE },
            Rules::Cgos => CGOS,
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match FURTHER_NAMES.iter().find(|(rules, _)| rules == self) {
            Some((_, names)) => f.pad(names[0]),
            None if Self::from(self.nearest_named()) == *self => self.nearest_named().fmt(f),
            None => f.pad(&self.to_compact()),
        }
    }
}

impl FromStr for RuleSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim_start().starts_with('{') {
            return Self::from_object(text);
        }
        let is_named = |name: &&str| without_separators(name) == without_separators(text);
        let further = FURTHER_NAMES.iter().find(|(_, names)| names.iter().any(is_named));
        let named = further.map(|it| it.0).or(text.parse::<Rules>().ok().map(Self::from));
        named.or_else(|| Self::from_compact(text)).ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not a rule set (use one of {})", Self::names()))
        })
    }
}
