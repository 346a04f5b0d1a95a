//! Rules as KataGo spells them: a JSON object, or the compact form of its game records.

use serde_json::{Map, Value};

use super::{HandicapBonus, Ko, Rules, Tax};
use crate::error::{Error, Result};

/// One field of the rules.
struct Field {
    /// Its key in the object.
    key: &'static str,
    /// Its key in the compact form.
    short_key: &'static str,
    values: &'static [&'static str],
    /// Which of the `values` it has.
    get: fn(&Rules) -> usize,
    set: fn(&mut Rules, usize),
}

/// The values of a field that is false or true, as the compact form has them.
const FLAG: &[&str] = &["0", "1"];

const FIELDS: [Field; 7] = [
    Field {
        key: "ko",
        short_key: "ko",
        values: &["SIMPLE", "POSITIONAL", "SITUATIONAL"],
        get: |rules| rules.ko as usize,
        set: |rules, value| rules.ko = [Ko::Simple, Ko::Positional, Ko::Situational][value],
    },
    Field {
        key: "scoring",
        short_key: "score",
        values: &["AREA", "TERRITORY"],
        get: |rules| rules.counts_territory.into(),
        set: |rules, value| rules.counts_territory = value == 1,
    },
    Field {
        key: "tax",
        short_key: "tax",
        values: &["NONE", "SEKI", "ALL"],
        get: |rules| rules.tax as usize,
        set: |rules, value| rules.tax = [Tax::None, Tax::Seki, Tax::All][value],
    },
    Field {
        key: "suicide",
        short_key: "sui",
        values: FLAG,
        get: |rules| rules.allows_suicide.into(),
        set: |rules, value| rules.allows_suicide = value == 1,
    },
    Field {
        key: "hasButton",
        short_key: "button",
        values: FLAG,
        get: |rules| rules.has_button.into(),
        set: |rules, value| rules.has_button = value == 1,
    },
    Field {
        key: "whiteHandicapBonus",
        short_key: "whb",
        values: &["0", "N-1", "N"],
        get: |rules| rules.handicap_bonus as usize,
        set: |rules, value| {
            rules.handicap_bonus =
                [HandicapBonus::Zero, HandicapBonus::AllButOne, HandicapBonus::All][value];
        },
    },
    Field {
        key: "friendlyPassOk",
        short_key: "fpok",
        values: FLAG,
        get: |rules| rules.friendly_pass.into(),
        set: |rules, value| rules.friendly_pass = value == 1,
    },
];

impl Rules {
    /// KataGo's rules object, with every field.
    pub(crate) fn to_json(self) -> Value {
        let entry = |field: &Field| {
            let value = (field.get)(&self);
            let is_flag = field.values == FLAG;
            (field.key, if is_flag { Value::from(value == 1) } else { field.values[value].into() })
        };
        FIELDS.iter().map(entry).collect()
    }

    /// These rules with one field of KataGo's object changed.
    pub(crate) fn with_field(self, key: &str, value: &str) -> Result<Self> {
        let field = FIELDS
            .iter()
            .find(|field| field.key == key || (field.key, key) == ("scoring", "score"))
            .ok_or_else(|| {
                let keys = FIELDS.map(|field| field.key).join(", ");
                Error::Invalid(format!("'{key}' is not a field of the rules (use {keys})"))
            })?;
        let words = if field.values == FLAG { &["false", "true"] } else { field.values };
        let index = words.iter().position(|word| word.eq_ignore_ascii_case(value));
        let index = index.ok_or_else(|| {
            Error::Invalid(format!(
                "the rules' {key} is one of {}, not '{value}'",
                words.join(", ")
            ))
        })?;
        let mut fields = Self { is_korean: false, ..self };
        (field.set)(&mut fields, index);
        Ok(fields)
    }

    /// As in KataGo, fields that the object leaves out are those of Tromp-Taylor rules, except that
    /// territory scoring counts no points in seki.
    pub(super) fn from_object(text: &str) -> Result<Self> {
        let mut object: Map<String, Value> = serde_json::from_str(text)
            .map_err(|cause| Error::Invalid(format!("the rules are not valid JSON: {cause}")))?;
        // Komi is no rule here. The analysis protocol reads it from the object itself.
        object.remove("komi");
        let apply = |base| {
            object.iter().try_fold(base, |rules: Self, (key, value)| match value {
                Value::String(word) => rules.with_field(key, word),
                other => rules.with_field(key, &other.to_string()),
            })
        };
        let tax = if apply(Self::TrompTaylor)?.counts_territory() { Tax::Seki } else { Tax::None };
        apply(Self { tax, ..Self::TrompTaylor })
    }

    /// Such as `koSIMPLEscoreAREAtaxNONEsui0button0whbNfpok1`.
    pub(super) fn to_compact(self) -> String {
        let words = |field: Field| [field.short_key, field.values[(field.get)(&self)]];
        FIELDS.map(words).as_flattened().concat()
    }

    /// KataGo's records leave out the fields that are zero. Its count removes some dead stones even
    /// without `fpok1`, so ours does too, unless the text has `fpok0`.
    pub(super) fn from_compact(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase();
        let mut fields = match text.contains("SCORETERRITORY") {
            true => Self::Japanese,
            false => Rules { handicap_bonus: HandicapBonus::Zero, ..Self::Chinese },
        };
        let mut rest = Some(&*text).filter(|text| text.contains("SCORE"))?;
        while !rest.is_empty() {
            if let Some(komi) = rest.strip_prefix("KOMI") {
                rest = komi.trim_start_matches(|c: char| c.is_ascii_digit() || "-.".contains(c));
                continue;
            }
            let (field, after_key) = FIELDS.iter().find_map(|field| {
                Some((field, rest.strip_prefix(&field.short_key.to_ascii_uppercase())?))
            })?;
            let value = field.values.iter().position(|value| after_key.starts_with(value))?;
            (field.set)(&mut fields, value);
            rest = &after_key[field.values[value].len()..];
        }
        Some(fields)
    }
}
