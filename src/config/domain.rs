//! The kinds of value that a setting can take, and how each is read, written and described.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use crate::go::Rules;

pub trait Domain<T> {
    fn parse(&self, text: &str) -> Option<T>;
    fn show(&self, value: &T) -> String;
    /// Completes "it must be ...".
    fn describe(&self) -> String;
}

macro_rules! ranges {
    ($($number:ty: $name:literal),*) => {$(
        impl Domain<$number> for RangeInclusive<$number> {
            fn parse(&self, text: &str) -> Option<$number> {
                number(text).filter(|value| self.contains(value))
            }

            fn show(&self, value: &$number) -> String {
                value.to_string()
            }

            fn describe(&self) -> String {
                format!("{} from {} to {}", $name, self.start(), self.end())
            }
        }
    )*};
}
ranges!(u32: "a whole number", u64: "a whole number", f32: "a number");

/// Also reads a whole number that is written as `8.0`.
fn number<T: FromStr>(text: &str) -> Option<T> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// A word that stands for no value, or a value of another domain.
pub struct Or<D>(pub &'static str, pub D);

impl<T, D: Domain<T>> Domain<Option<T>> for Or<D> {
    fn parse(&self, text: &str) -> Option<Option<T>> {
        if text.eq_ignore_ascii_case(self.0) { Some(None) } else { self.1.parse(text).map(Some) }
    }

    fn show(&self, value: &Option<T>) -> String {
        value.as_ref().map_or(self.0.into(), |value| self.1.show(value))
    }

    fn describe(&self) -> String {
        format!("{}, or {}", self.1.describe(), self.0)
    }
}

/// A word for each value.
pub struct Words<T, const N: usize>(pub [(&'static str, T); N]);

impl<T: Copy + PartialEq, const N: usize> Domain<T> for Words<T, N> {
    fn parse(&self, text: &str) -> Option<T> {
        let text = text.replace('_', "-");
        self.0.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text)).map(|entry| entry.1)
    }

    fn show(&self, value: &T) -> String {
        self.0.iter().filter(|entry| entry.1 == *value).map(|entry| entry.0).collect()
    }

    fn describe(&self) -> String {
        format!("one of {}", self.0.map(|(word, _)| word).join(", "))
    }
}

pub struct Flag;

impl Domain<bool> for Flag {
    fn parse(&self, text: &str) -> Option<bool> {
        // GoGui's dialog sends digits.
        Words([("true", true), ("false", false), ("1", true), ("0", false)]).parse(text)
    }

    fn show(&self, flag: &bool) -> String {
        flag.to_string()
    }

    fn describe(&self) -> String {
        "true or false".into()
    }
}

pub struct RuleNames;

impl Domain<Rules> for RuleNames {
    fn parse(&self, text: &str) -> Option<Rules> {
        text.parse().ok()
    }

    fn show(&self, rules: &Rules) -> String {
        rules.to_string()
    }

    fn describe(&self) -> String {
        format!("one of {}", Rules::names())
    }
}

pub struct FileName;

impl Domain<PathBuf> for FileName {
    fn parse(&self, text: &str) -> Option<PathBuf> {
        (!text.is_empty()).then(|| text.into())
    }

    fn show(&self, path: &PathBuf) -> String {
        path.display().to_string()
    }

    fn describe(&self) -> String {
        "a path".into()
    }
}

/// One line, so that it stays text in a GTP response or a record.
pub struct Text;

impl Domain<String> for Text {
    fn parse(&self, text: &str) -> Option<String> {
        (!text.is_empty() && !text.contains(char::is_control)).then(|| text.into())
    }

    fn show(&self, text: &String) -> String {
        text.clone()
    }

    fn describe(&self) -> String {
        "a line of text".into()
    }
}
