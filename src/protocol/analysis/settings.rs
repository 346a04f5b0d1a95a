//! The few of KataGo's settings that mean something here.

use std::time::Duration;

use crate::go::{Color, Rules};

/// What holds for a query that does not say otherwise.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Whose win rate, lead and ownership are reported, or `None` for the player to move.
    pub perspective: Option<Color>,
    pub max_visits: u64,
    pub max_time: Duration,
    /// The most moves of a variation after its first.
    pub variation_length: usize,
    pub rules: Rules,
    /// Whether the end of input ends the searches too.
    pub quits_without_waiting: bool,
}

impl Settings {
    pub fn new(rules: Rules, quits_without_waiting: bool) -> Self {
        Self {
            perspective: Some(Color::Black),
            max_visits: 500,
            max_time: Duration::MAX,
            variation_length: 15,
            rules,
            quits_without_waiting,
        }
    }

    /// Takes one of KataGo's settings, or ignores it if it is about networks or KataGo's own search.
    /// The error completes "it must be ...".
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), &'static str> {
        let number = value.parse::<f64>().ok().filter(|&number| number >= 0.0);
        let whole = number.filter(|number| number.fract() == 0.0);
        match key {
            "reportAnalysisWinratesAs" if value.eq_ignore_ascii_case("SIDETOMOVE") => {
                self.perspective = None;
            }
            "reportAnalysisWinratesAs" => {
                self.perspective = Some(value.parse().or(Err("BLACK, WHITE or SIDETOMOVE"))?);
            }
            "maxVisits" => {
                let visits = whole.filter(|&visits| visits >= 1.0);
                self.max_visits = visits.ok_or("a whole number from 1")? as u64;
            }
            "maxTime" => self.max_time = duration(number.ok_or("a number of seconds")?),
            "analysisPVLen" => self.variation_length = whole.ok_or("a whole number")? as usize,
            _ => {}
        }
        Ok(())
    }
}

/// So many seconds, which must not be negative. KataGo writes "no limit" as 1e20.
pub(super) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
