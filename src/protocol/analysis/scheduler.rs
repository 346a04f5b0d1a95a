//! Which turn of which query gets the next round of search.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::fields::Fault;
use super::queue::Queued;
use super::request::Request;
use super::{PLAYOUTS_PER_VISIT, reply};
use crate::engine::{Engine, QuerySearch};
use crate::platform::time::Instant;

/// One round in so many goes to the runners-up by turns, so that an endless search at the front
/// does not starve them.
const SHARED_ONE_IN: usize = 4;
const RUNNERS_UP: usize = 7;
/// The most searches that hold a tree. Beyond that, the last of them has to start again later.
const MAX_SEARCHES: usize = 32;
/// A tree never grows faster than by a megabyte in so many playouts.
const PLAYOUTS_A_MEGABYTE: u64 = 1500;

/// A job's place in the queue: the higher priority first, then the older job.
type Rank = (Reverse<i64>, u64);

/// One turn of a query.
struct Job {
    queued: Arc<Queued>,
    turn: usize,
}

/// A job's search.
struct Running {
    search: QuerySearch,
    /// The size of its tree and its game, beyond the one megabyte that is set aside for every search.
    extra_megabytes: u32,
    /// The time of its own rounds. Waiting for others does not count towards `maxTime`.
    time_spent: Duration,
    /// When the wait for the next interim result began, and how long it is.
    next_report: (Instant, Duration),
}

pub struct Scheduler<W> {
    engine: Engine,
    output: W,
    /// Every job that still owes its final result.
    jobs: BTreeMap<Rank, Job>,
    running: BTreeMap<Rank, Running>,
    max_searches: usize,
    extra_megabytes: u32,
    jobs_taken: u64,
    rounds: usize,
}

impl<W: Write> Scheduler<W> {
    /// `megabytes`, at least one, caps all trees together.
    pub fn new(engine: Engine, megabytes: u32, output: W) -> Self {
        let max_searches = MAX_SEARCHES.min(megabytes.div_ceil(2) as usize);
        Self {
            engine,
            output,
            jobs: BTreeMap::new(),
            running: BTreeMap::new(),
            max_searches,
            extra_megabytes: megabytes - max_searches as u32,
            jobs_taken: 0,
            rounds: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.jobs.is_empty()
    }

    pub fn take(&mut self, request: Request) -> io::Result<()> {
        match request {
            Request::Reply(reply) => self.send(&reply),
            Request::Analyze(queued) => {
                for &(turn, priority) in &queued.query.turns {
                    let job = Job { queued: Arc::clone(&queued), turn };
                    self.jobs.insert((Reverse(priority), self.jobs_taken), job);
                    self.jobs_taken += 1;
                }
                Ok(())
            }
            Request::Terminate { echo, id, turns } => {
                self.send(&echo)?;
                let is_named = |job: &Job| {
                    id.as_ref().is_none_or(|id| *id == job.queued.query.id)
                        && turns.as_ref().is_none_or(|turns| turns.contains(&job.turn))
                };
                let named = self.jobs.iter().filter(|(_, job)| is_named(job));
                let ranks: Vec<_> = named.map(|(&rank, _)| rank).collect();
                ranks.into_iter().try_for_each(|rank| self.finish(rank))
            }
        }
    }

    /// Searches for one round, if there is a job, and sends the result that is then due.
    pub fn run_round(&mut self) -> io::Result<()> {
        let Some(rank) = self.next_rank() else { return Ok(()) };
        match self.search(rank) {
            Ok(true) => self.finish(rank),
            Ok(false) => self.report(rank),
            Err(fault) => {
                let (job, _) = self.remove(rank);
                let mut error = fault.error(&json!(job.queued.query.id));
                error["turnNumber"] = json!(job.turn);
                self.send(&error)
            }
        }
    }

    fn next_rank(&mut self) -> Option<Rank> {
        self.rounds += 1;
        let runners_up = self.jobs.len().checked_sub(1)?.min(RUNNERS_UP).min(self.max_searches - 1);
        let is_shared = self.rounds.is_multiple_of(SHARED_ONE_IN) && runners_up > 0;
        let place = if is_shared { 1 + self.rounds / SHARED_ONE_IN % runners_up } else { 0 };
        let (&first, &chosen) = (self.jobs.keys().next()?, self.jobs.keys().nth(place)?);
        // Only the first job may make room by ending other searches, or none would ever finish.
        Some(if self.running.contains_key(&chosen) || self.has_room_for(chosen) {
            chosen
        } else {
            first
        })
    }

    fn free_megabytes(&self) -> u32 {
        let taken = self.running.values().map(|running| running.extra_megabytes).sum();
        self.extra_megabytes.saturating_sub(taken)
    }

    /// Whether the job's game fits beside the running searches.
    fn has_room_for(&self, rank: Rank) -> bool {
        let Job { queued, turn } = &self.jobs[&rank];
        queued.query.game_megabytes(*turn) <= self.free_megabytes()
    }

    /// Runs a round of a job, and says whether it has reached its limits.
    fn search(&mut self, rank: Rank) -> Result<bool, Fault> {
        let start = Instant::now();
        let settings = self.jobs[&rank].queued.query.settings;
        let playouts = settings.playouts();
        let running = match self.running.remove(&rank) {
            Some(running) => running,
            None => self.start(rank, playouts)?,
        };
        let Running { search, time_spent, .. } = self.running.entry(rank).or_insert(running);
        let playouts_left = playouts - search.playouts();
        self.engine.step_query(search, playouts_left).map_err(|it| Fault::new("request", it))?;
        *time_spent += start.elapsed();
        let is_out_of_time =
            *time_spent >= settings.max_time && search.playouts() >= PLAYOUTS_PER_VISIT;
        Ok(search.playouts() >= playouts || is_out_of_time)
    }

    fn start(&mut self, rank: Rank, playouts: u64) -> Result<Running, Fault> {
        if self.running.len() >= self.max_searches {
            self.running.pop_last();
        }
        while !self.has_room_for(rank) && self.running.pop_last().is_some() {}
        let Job { queued, turn } = &self.jobs[&rank];
        let (query, now) = (&queued.query, Instant::now());
        // An endless search takes half of what is free, so that there is some for the next.
        let for_game = query.game_megabytes(*turn);
        let available = self.free_megabytes().saturating_sub(for_game) / 2;
        let extra_megabytes = (playouts / PLAYOUTS_A_MEGABYTE).min(available.into()) as u32;
        self.engine.keeps_ownership_by_move =
            query.includes.moves_ownership || query.includes.moves_ownership_deviation;
        let (game, bans) = (query.game_at(*turn)?, query.bans.clone());
        let search =
            self.engine.start_query(&game, game.to_move(), bans, playouts, 1 + extra_megabytes);
        Ok(Running {
            search: search.map_err(|cause| Fault::new("request", cause))?,
            extra_megabytes: extra_megabytes + for_game,
            time_spent: Duration::ZERO,
            next_report: (now, query.first_report),
        })
    }

    /// Sends an interim result, if one is due.
    fn report(&mut self, rank: Rank) -> io::Result<()> {
        let Job { queued, turn } = &self.jobs[&rank];
        let running = self.running.get_mut(&rank).expect("the job has just had a round");
        let (since, wait) = running.next_report;
        if since.elapsed() >= wait
            && let Some(result) =
                reply::result(&self.engine, &running.search, (&queued.query, *turn), true)
        {
            running.next_report = (Instant::now(), queued.query.report_interval);
            self.send(&result)?;
        }
        Ok(())
    }

    /// Ends a job with its one final result.
    fn finish(&mut self, rank: Rank) -> io::Result<()> {
        let (Job { queued, turn }, running) = self.remove(rank);
        let query = &queued.query;
        let result =
            running.and_then(|it| reply::result(&self.engine, &it.search, (query, turn), false));
        self.send(&result.unwrap_or_else(|| reply::no_results(query, turn)))
    }

    fn remove(&mut self, rank: Rank) -> (Job, Option<Running>) {
        (self.jobs.remove(&rank).expect("the rank is a job's"), self.running.remove(&rank))
    }

    fn send(&mut self, reply: &Value) -> io::Result<()> {
        self.output.write_all(format!("{reply}\n").as_bytes())?;
        self.output.flush()
    }
}
