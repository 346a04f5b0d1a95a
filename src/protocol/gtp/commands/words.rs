//! From a command's words to values, and from values and errors to text.

use std::fmt::Display;
use std::str::FromStr;

use super::Answer;
use crate::error::Error;
use crate::go::{Color, Game};

/// The error for arguments that do not fit, which the caller replaces with the command's usage.
pub const MISMATCH: &str = "syntax error";

pub fn mismatch<T>() -> Result<T, String> {
    Err(MISMATCH.into())
}

pub fn parse<T: FromStr<Err = Error>>(word: &str) -> Result<T, String> {
    word.parse().map_err(syntax)
}

pub fn whole<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| syntax(format!("'{word}' is not a whole number in range")))
}

pub fn real(word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| syntax(format!("'{word}' is not a finite number")))
}

/// The colour that is named, or else the one to move.
pub fn mover(words: &[&str], game: &Game) -> Result<Color, String> {
    match *words {
        [] => Ok(game.to_move()),
        [color] => parse(color),
        _ => mismatch(),
    }
}

/// Words in pairs, such as colours and vertices.
pub fn pairs<A, B>(words: &[&str]) -> Result<Vec<(A, B)>, String>
where
    A: FromStr<Err = Error>,
    B: FromStr<Err = Error>,
{
    let (pairs, []) = words.as_chunks() else { return mismatch() };
    pairs.iter().map(|[a, b]| Ok((parse(a)?, parse(b)?))).collect()
}

pub fn after_word(text: &str) -> &str {
    text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start())
}

pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

pub fn join(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(plain).collect::<Vec<_>>().join(separator)
}

pub fn plain(value: impl Display) -> String {
    value.to_string()
}

pub fn syntax(cause: impl Display) -> String {
    format!("syntax error: {cause}")
}

/// The empty success, or the error in its own words.
pub fn done(outcome: Result<(), Error>) -> Answer {
    outcome.map(|()| String::new()).map_err(plain)
}

/// For the errors whose text the protocol fixes. The particulars go to the log.
pub fn fixed(text: &'static str) -> impl Fn(Error) -> String {
    move |cause| {
        log::info!("{cause}");
        text.into()
    }
}
