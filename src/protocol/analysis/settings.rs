//! The few of KataGo's settings that mean something here.

use std::time::Duration;

use super::PLAYOUTS_PER_VISIT;
use crate::config::Config;
use crate::go::{Color, Rules};

const DEFAULT_VISITS: u64 = 500;

/// What holds for a query that does not say otherwise.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Whose win rate, lead and ownership are reported, or `None` for the player to move.
    pub perspective: Option<Color>,
    /// The limits of `maxVisits` and of `maxPlayouts`, in our playouts. The lower holds.
    playout_limits: [Option<u64>; 2],
    /// The playouts if neither is set.
    default_playouts: u64,
    pub max_time: Duration,
    /// The most moves of a variation after its first.
    pub variation_length: usize,
    pub rules: Rules,
    /// Whether the end of input ends the searches too.
    pub quits_without_waiting: bool,
}

impl Settings {
    /// The configured `seconds` and `playouts` take the place of the default number of visits.
    pub fn new(config: &Config, quits_without_waiting: bool) -> Self {
        Self {
            perspective: Some(Color::Black),
            playout_limits: [None, config.playouts],
            default_playouts: config
                .seconds
                .map_or(DEFAULT_VISITS * PLAYOUTS_PER_VISIT, |_| u64::MAX),
            max_time: config.seconds.map_or(Duration::MAX, Duration::from_secs_f32),
            variation_length: 15,
            rules: config.rules,
            quits_without_waiting,
        }
    }

    /// The most playouts for a turn. A result needs those of one visit.
    pub fn playouts(&self) -> u64 {
        let limit = self.playout_limits.into_iter().flatten().min();
        limit.unwrap_or(self.default_playouts).max(PLAYOUTS_PER_VISIT)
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
            "maxVisits" | "maxPlayouts" => {
                let visits = whole.filter(|&visits| visits >= 1.0);
                let visits = visits.ok_or("a whole number from 1")? as u64;
                self.playout_limits[usize::from(key == "maxPlayouts")] =
                    Some(visits.saturating_mul(PLAYOUTS_PER_VISIT));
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
