//! Work that is done a little at a time, so that it can be watched and stopped.

use serde_json::Value;

use crate::error::Result;

pub trait Job {
    /// Returns whether anything is left to do.
    fn step(&mut self) -> Result<bool>;

    /// An update for the caller. The last one is the job's answer.
    fn report(&mut self) -> Value;
}
