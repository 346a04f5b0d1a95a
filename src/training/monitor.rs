//! How a long run tells its caller of its progress, and learns that it should stop.

use anyhow::Result;

/// The caller's side of a training run.
pub trait Monitor {
    /// The run enters a new stage, such as "collecting patterns".
    fn stage(&mut self, name: &'static str);

    /// So many of the run's steps are done, with those before it was resumed.
    fn progress(&mut self, done: usize, total: usize);

    /// Asked before each step. On `true` the run saves its checkpoint, and fails with
    /// [`crate::error::Interrupted`].
    fn should_stop(&mut self) -> Result<bool>;
}
