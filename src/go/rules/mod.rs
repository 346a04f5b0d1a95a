//! The rule sets: those that have a name, and any other combination of their fields.

mod katago;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A rule set. It parses from its usual names, in any case and with any separator, from KataGo's
/// rules object in JSON, and from KataGo's compact form, such as `koSIMPLEscoreAREAtaxNONEsui0`.
/// What it prints parses back to the same rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Area counting and positional superko; White gets a point for each handicap stone.
    #[default]
    Chinese,
    /// Territory counting and simple ko.
    Japanese,
    /// The same as Japanese.
    Korean,
    /// Area counting and situational superko; White gets a point for each handicap stone but one.
    Aga,
    /// Area counting, situational superko and suicide.
    NewZealand,
    /// Area counting with every stone alive, positional superko and suicide.
    TrompTaylor,
    /// Chinese rules with suicide.
    Ing,
    /// Tromp-Taylor without suicide.
    Cgos,
    /// A combination that is none of the above. It comes from parsing.
    #[non_exhaustive]
    Custom(RuleFields),
}

/// Everything in which rule sets differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleFields {
    ko: Ko,
    counts_territory: bool,
    tax: Tax,
    allows_suicide: bool,
    has_button: bool,
    handicap_bonus: HandicapBonus,
    /// Whether a player may pass while dead stones are still on the board.
    friendly_pass: bool,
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
enum HandicapBonus {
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

const CHINESE: RuleFields = RuleFields {
    ko: Ko::Positional,
    counts_territory: false,
    tax: Tax::None,
    allows_suicide: false,
    has_button: false,
    handicap_bonus: HandicapBonus::All,
    friendly_pass: true,
};
const JAPANESE: RuleFields =
    RuleFields { ko: Ko::Simple, counts_territory: true, tax: Tax::Seki, ..CGOS };
const AGA: RuleFields =
    RuleFields { ko: Ko::Situational, handicap_bonus: HandicapBonus::AllButOne, ..CHINESE };
const NEW_ZEALAND: RuleFields =
    RuleFields { allows_suicide: true, handicap_bonus: HandicapBonus::Zero, ..AGA };
const CGOS: RuleFields =
    RuleFields { handicap_bonus: HandicapBonus::Zero, friendly_pass: false, ..CHINESE };
const STONE_SCORING: RuleFields =
    RuleFields { ko: Ko::Simple, tax: Tax::All, friendly_pass: true, ..CGOS };

/// Each rule set's own name, then its other spellings without separators.
const NAMES: [(Rules, &str, &[&str]); 11] = [
    (Rules::Chinese, "chinese", &["cn", "zh", "china", "chineseogs", "chinesekgs"]),
    (Rules::Japanese, "japanese", &["jp", "jpn", "japan"]),
    (Rules::Korean, "korean", &["ko", "kr", "korea"]),
    (Rules::Aga, "aga", &["us", "bga", "french"]),
    (Rules::NewZealand, "new-zealand", &["newzealand", "nz"]),
    (Rules::TrompTaylor, "tromp-taylor", &["tromptaylor", "tt"]),
    (Rules::Ing, "ing", &["goe"]),
    (Rules::Cgos, "cgos", &[]),
    (Rules::Custom(RuleFields { has_button: true, ..AGA }), "aga-button", &["agabutton"]),
    (Rules::Custom(STONE_SCORING), "stone-scoring", &["stonescoring", "ancientarea"]),
    (
        Rules::Custom(RuleFields { tax: Tax::All, ..JAPANESE }),
        "ancient-territory",
        &["ancientterritory"],
    ),
];

impl Rules {
    /// The rules that allow every move which some rule set allows.
    pub(crate) const MOST_PERMISSIVE: Self =
        Self::Custom(RuleFields { ko: Ko::Simple, allows_suicide: true, ..CHINESE });

    /// Every rule set that has a name.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(rules, ..)| rules)
    }

    /// Every rule set's name, for messages.
    pub(crate) fn names() -> String {
        NAMES.map(|(_, name, _)| name).join(", ")
    }

    pub(crate) fn ko(self) -> Ko {
        self.fields().ko
    }

    pub(crate) fn counts_territory(self) -> bool {
        self.fields().counts_territory
    }

    pub(crate) fn tax(self) -> Tax {
        self.fields().tax
    }

    /// Whether dead stones come off by agreement, or have to be captured. Under territory rules
    /// capturing them would cost points, so there they always come off.
    pub(crate) fn removes_dead_stones(self) -> bool {
        self.fields().friendly_pass || self.counts_territory()
    }

    pub(crate) fn allows_suicide(self) -> bool {
        self.fields().allows_suicide
    }

    /// Whether the first pass of the game gets half a point, and does not count towards its end.
    pub(crate) fn has_button(self) -> bool {
        self.fields().has_button
    }

    /// The points that White gets on top of komi for a handicap.
    pub(crate) fn compensation(self, handicap: usize) -> usize {
        match self.fields().handicap_bonus {
            HandicapBonus::Zero => 0,
            HandicapBonus::AllButOne => handicap.saturating_sub(1),
            HandicapBonus::All => handicap,
        }
    }

    fn fields(self) -> RuleFields {
        match self {
            Self::Chinese => CHINESE,
            Self::Japanese | Self::Korean => JAPANESE,
            Self::Aga => AGA,
            Self::NewZealand => NEW_ZEALAND,
            Self::TrompTaylor => RuleFields { allows_suicide: true, ..CGOS },
            Self::Ing => RuleFields { allows_suicide: true, ..CHINESE },
            Self::Cgos => CGOS,
            Self::Custom(fields) => fields,
        }
    }

    /// The rule set with these fields, under its name if it has one.
    fn of_fields(fields: RuleFields) -> Self {
        Self::all().find(|rules| rules.fields() == fields).unwrap_or(Self::Custom(fields))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(rules, ..)| rules == self) {
            Some((_, name, _)) => f.pad(name),
            None => f.pad(&self.to_compact()),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim_start().starts_with('{') {
            return Self::from_object(text);
        }
        let bare = text.to_lowercase().replace(['-', '_', ' '], "");
        let named =
            NAMES.iter().find(|(_, name, others)| *name == bare || others.contains(&&*bare));
        named.map(|&(rules, ..)| rules).or_else(|| Self::from_compact(text)).ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not a rule set (use one of {})", Self::names()))
        })
    }
}
