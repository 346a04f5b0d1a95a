//! Life and death.

use super::super::outbox::Answer;
use super::super::session::Session;
use super::{Usage, words};

pub const COMMANDS: &[Usage] = &[];

pub fn execute(_: &mut Session<'_>, _: &[&str], _: &str) -> Answer {
    words::mismatch()
}
