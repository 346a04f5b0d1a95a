//! KataGo's JSON analysis protocol, which KaTrain, Ogatak and many scripts speak.
//!
//! One thread reads and checks requests. The caller's thread runs the queries' searches by turns, a
//! round at a time on all search threads, and writes every reply. docs/reference/analysis.md has
//! the fields.

mod fields;
mod query;
mod queue;
mod reply;
mod request;
mod scheduler;
mod settings;

use std::io::{self, BufRead, Write};
use std::thread;

use crossbeam::channel::{TryRecvError, bounded};
pub use settings::Settings;

use self::queue::QueueSpace;
use self::request::Request;
use self::scheduler::Scheduler;
use crate::engine::Engine;

/// KataGo's visits each ask a network, so clients ask for few. One stands for so many playouts.
const PLAYOUTS_PER_VISIT: u64 = 20;
/// Requests that are read ahead while replies cannot be written. A script may write all of its
/// queries before it reads anything.
const REQUESTS_READ_AHEAD: usize = 1 << 16;
/// Requests that are taken between two rounds, so that a flood of them does not stop the searches.
const REQUESTS_A_ROUND: usize = 1000;
/// The queue may take one part in so many of the memory cap. The trees have the rest.
const QUEUE_ONE_IN: usize = 4;

/// Answers requests until the input has ended and every query has its results. `megabytes` caps the
/// queue and the trees together.
pub fn serve(
    engine: Engine,
    settings: Settings,
    megabytes: u32,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let space = QueueSpace::new(((megabytes as usize) << 20) / QUEUE_ONE_IN);
    let for_trees = megabytes - megabytes / QUEUE_ONE_IN as u32;
    let (sender, requests) = bounded::<io::Result<Request>>(REQUESTS_READ_AHEAD);
    thread::Builder::new().spawn(move || {
        request::read_all(input, &settings, &space).try_for_each(|it| sender.send(it).ok())
    })?;

    let mut scheduler = Scheduler::new(engine, for_trees, output);
    loop {
        if scheduler.is_idle() {
            let Ok(request) = requests.recv() else { return Ok(()) };
            scheduler.take(request?)?;
        }
        for _ in 0..REQUESTS_A_ROUND {
            match requests.try_recv() {
                Ok(request) => scheduler.take(request?)?,
                Err(TryRecvError::Disconnected) if settings.quits_without_waiting => return Ok(()),
                Err(_) => break,
            }
        }
        scheduler.run_round()?;
    }
}
