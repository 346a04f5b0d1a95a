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

/// Runs one task on several threads at once, of which the caller's is the first. So a pool of one
/// starts no thread, and works in WebAssembly too.
pub struct Pool<T> {
    queue: Arc<Queue<T>>,
    outcomes: Receiver<thread::Result<T>>,
    workers: Vec<JoinHandle<()>>,
}

/// The tasks that idle threads wait for. A thread locks it to pick one up, and never during one.
struct Queue<T> {
    /// The tasks not yet picked up, each with its thread number; `None` once the pool closes.
    tasks: Mutex<Option<Vec<Numbered<T>>>>,
    wakeup: Condvar,
}

impl<T: Send + 'static> Pool<T> {
    pub fn new(threads: usize) -> Result<Self> {
        let queue = Arc::new(Queue { tasks: Mutex::new(Some(Vec::new())), wakeup: Condvar::new() });
        let (report, outcomes) = unbounded();
        let mut pool = Self { queue, outcomes, workers: Vec::new() };
        for _ in 1..threads {
            let (queue, report) = (Arc::clone(&pool.queue), report.clone());
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn(move || queue.serve(&report));
            pool.workers.push(worker.map_err(|cause| {
                Error::Search(format!("cannot start {threads} threads: {cause}"))
            })?);
        }
        Ok(pool)
    }

    pub fn threads(&self) -> usize {
        self.workers.len() + 1
    }

    /// Calls `task` on so many of the threads, with each one's number. By the time this returns,
    /// `task` has been dropped.
    pub fn run(
        &self,
        threads: usize,
        task: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> Result<Vec<T>> {
        let task: Task<T> = Arc::new(task);
        *self.queue.tasks.lock() = Some((1..threads).map(|n| (n, Arc::clone(&task))).collect());
        self.queue.wakeup.notify_all();
        let mut outcomes = vec![catch_unwind(AssertUnwindSafe(|| task(0)))];
        outcomes.extend(self.outcomes.iter().take(threads - 1));
        let results = outcomes.into_iter().collect::<thread::Result<_>>();
        results.map_err(|_| Error::Search("a search thread failed; this is a bug".into()))
    }
}

impl<T> Queue<T> {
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
        self.wakeup.wait_while(&mut tasks, |tasks| tasks.as_ref().is_some_and(Vec::is_empty));
        tasks.as_mut()?.pop()
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        *self.queue.tasks.lock() = None;
        self.queue.wakeup.notify_all();
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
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
