//! The threads that a search, a review or a solver runs on.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

pub const MAX_THREADS: u32 = 1024;
/// Boards live on the stack, and an unoptimised build makes several copies of the largest.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs work on several threads at once, of which the caller's is the first. So a pool of one
/// starts no thread, and works in WebAssembly too.
pub struct Pool {
    helpers: Option<ThreadPool>,
}

impl Pool {
    /// The caller's thread alone.
    pub const SINGLE: Self = Self { helpers: None };

    pub fn new(threads: usize) -> Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(threads - 1).stack_size(STACK_BYTES);
        let helpers = (threads > 1).then(|| builder.build()).transpose();
        let failure = |cause| Error::Search(format!("cannot start {threads} threads: {cause}"));
        Ok(Self { helpers: helpers.map_err(failure)? })
    }

    pub fn threads(&self) -> usize {
        self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads) + 1
    }

    /// Calls `task` for each of the `items`, side by side, and returns the results in their order.
    /// The caller's thread takes only the first, so there should be one item for each thread.
    pub fn run<I: Send, T: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        task: impl Fn(I) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut slots: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
        let fill = |(item, result): &mut (Option<I>, Option<T>)| *result = item.take().map(&task);
        let fill_all = || match (&self.helpers, &mut slots[..]) {
            (Some(helpers), [first, others @ ..]) => helpers.in_place_scope(|scope| {
                others.iter_mut().for_each(|slot| scope.spawn(|_| fill(slot)));
                fill(first);
            }),
            (_, slots) => slots.iter_mut().for_each(fill),
        };
        catch_unwind(AssertUnwindSafe(fill_all))
            .map_err(|_| Error::Search("a search thread failed; this is a bug".into()))?;
        Ok(slots.into_iter().filter_map(|(_, result)| result).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_thread_runs_at_once_and_a_panic_becomes_an_error() {
        let pool = Pool::new(4).unwrap();
        let fails = |number| if number == 2 { panic!("on purpose") } else { number };
        assert!(pool.run(0..4, fails).is_err());
        let together = std::sync::Barrier::new(4);
        assert_eq!(pool.run(0..4, |number| (together.wait(), number).1).unwrap(), [0, 1, 2, 3]);
    }
}
