//! How a front end follows a search and cuts it short.

use std::time::Duration;

use super::Analysis;
use crate::platform::time::Instant;
use crate::search::Stop;

type Report<'a> = Box<dyn FnMut(&Analysis) + 'a>;

#[derive(Default)]
pub struct Watch<'a> {
    pub stop: Stop,
    /// Each with its interval and the time of its last report.
    watchers: Vec<(Duration, Instant, Report<'a>)>,
}

impl<'a> Watch<'a> {
    pub fn until(stop: Stop) -> Self {
        Self { stop, watchers: Vec::new() }
    }

    /// Has `report` called at this interval, or as near to it as the rounds of a search allow.
    pub fn every(&mut self, interval: Duration, report: impl FnMut(&Analysis) + 'a) {
        self.watchers.push((interval, Instant::now(), Box::new(report)));
    }

    pub(super) fn update(&mut self, analysis: impl Fn() -> Analysis) {
        for (interval, last, report) in &mut self.watchers {
            if last.elapsed() >= *interval {
                // Counting from when it was due keeps the pace, though rounds end when they will.
                *last = (*last + *interval).max(Instant::now() - *interval / 2);
                report(&analysis());
            }
        }
    }
}
