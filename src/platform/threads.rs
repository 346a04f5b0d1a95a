//! Search threads that park between jobs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{Receiver, Sender, unbounded};
use parking_lot::{Condvar, Mutex};

use crate::error::{Error, Result};

pub const MAX_THREADS: u32 = 1024;
/// Boards live on the stack, and an unoptimised build makes several copies of the largest.
pub const STACK_BYTES: usize = 8 << 20;

type Task<T> = Arc<dyn Fn(usize) -> T + Send + Sync>;
type Numbered<T> = (usize, Task<T>);

/// Runs one task on several threads at once, of which the caller's is the first.
pub struct Pool<T> {
    desk: Arc<Desk<T>>,
    outcomes: Receiver<thread::Result<T>>,
    helpers: Vec<JoinHandle<()>>,
}

/// Where idle threads wait. Its lock is taken once a task, never during one.
struct Desk<T> {
    /// The tasks not yet picked up, each with its thread number; `None` once the pool closes.
    tasks: Mutex<Option<Vec<Numbered<T>>>>,
    bell: Condvar,
}

impl<T: Send + 'static> Pool<T> {
    pub fn new(threads: usize) -> Result<Self> {
        let desk = Arc::new(Desk { tasks: Mutex::new(Some(Vec::new())), bell: Condvar::new() });
        let (report, outcomes) = unbounded();
        let mut pool = Self { desk, outcomes, helpers: Vec::new() };
        for _ in 1..threads {
            let (desk, report) = (Arc::clone(&pool.desk), report.clone());
            let helper =
                thread::Builder::new().stack_size(STACK_BYTES).spawn(move || desk.serve(&report));
            pool.helpers.push(helper.map_err(|cause| {
                Error::Search(format!("cannot start {threads} threads: {cause}"))
            })?);
        }
        Ok(pool)
    }

    pub fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `task` on so many of the threads, with each one's number. By the time this returns, `task` has been dropped.
    pub fn run(
        &self,
        threads: usize,
        task: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> Result<Vec<T>> {
        let task: Task<T> = Arc::new(task);
        *self.desk.tasks.lock() = Some((1..threads).map(|n| (n, Arc::clone(&task))).collect());
        self.desk.bell.notify_all();
        let mut outcomes = vec![catch_unwind(AssertUnwindSafe(|| task(0)))];
        outcomes.extend(self.outcomes.iter().take(threads - 1));
        let results = outcomes.into_iter().collect::<thread::Result<_>>();
        results.map_err(|_| Error::Search("a search thread failed; this is a bug".into()))
    }
}

impl<T> Desk<T> {
    fn serve(&self, report: &Sender<thread::Result<T>>) {
        while let Some((number, task)) = self.next_task() {
            let outcome = catch_unwind(AssertUnwindSafe(move || task(number)));
            if report.send(outcome).is_err() {
                return;
            }
        }
    }

    fn next_task(&self) -> Option<Numbered<T>> {
        let mut tasks = self.tasks.lock();
        self.bell.wait_while(&mut tasks, |tasks| tasks.as_ref().is_some_and(Vec::is_empty));
        tasks.as_mut()?.pop()
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        *self.desk.tasks.lock() = None;
        self.desk.bell.notify_all();
        self.helpers.drain(..).for_each(|helper| drop(helper.join()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_thread_runs_at_once_and_a_panic_becomes_an_error() {
        let pool = Pool::new(4).unwrap();
        assert!(
            pool.run(4, |number| if number == 2 { panic!("on purpose") } else { number }).is_err()
        );
        let together = std::sync::Barrier::new(4);
        let mut numbers = pool.run(4, move |number| (together.wait(), number).1).unwrap();
        numbers.sort();
        assert_eq!(numbers, [0, 1, 2, 3]);
    }
}
