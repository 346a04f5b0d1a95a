//! When a problem comes back for practice, by the FSRS model of memory.
//!
//! A page that works offline cannot call the library. So the intervals are worked out here for every
//! short history of results, for a reader who practises on the day that a problem is due.

use std::collections::BTreeMap;

use rs_fsrs::{Parameters, Rating};

/// How many of a problem's latest results count.
const REMEMBERED: usize = 6;
/// A player changes too much in a year for a longer interval to mean anything.
const MOST_DAYS: i32 = 365;

/// The days until a problem comes back, for each history of up to six results. A history has `1`
/// for a problem that was solved at the first try and `0` for a failure, with the latest last.
pub fn practice_intervals() -> BTreeMap<String, u32> {
    let model = Parameters { maximum_interval: MOST_DAYS, ..Parameters::default() };
    let first = |history: &str, rating| {
        (history.to_string(), model.init_difficulty(rating), model.init_stability(rating))
    };
    // Who solves a problem at first sight has little to learn from it.
    let mut open = vec![first("0", Rating::Again), first("1", Rating::Easy)];
    let mut intervals = BTreeMap::new();
    while let Some((history, difficulty, stability)) = open.pop() {
        let days = model.next_interval(stability, 0);
        let recall = Parameters::forgetting_curve(days, stability);
        let after_failure = model.next_forget_stability(difficulty, stability, recall);
        let after_success =
            model.next_recall_stability(difficulty, stability, recall, Rating::Good);
        if history.len() < REMEMBERED {
            for (result, rating, stability) in
                [('0', Rating::Again, after_failure), ('1', Rating::Good, after_success)]
            {
                let difficulty = model.next_difficulty(difficulty, rating);
                open.push((format!("{history}{result}"), difficulty, stability));
            }
        }
        intervals.insert(history, days as u32);
    }
    intervals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_problem_comes_back_soon_and_then_ever_later() {
        let days = practice_intervals();
        assert_eq!((days.len(), days["0"]), (126, 1));
        let growing = ["0", "01", "011", "0111", "01111"].map(|history| days[history]);
        assert!(growing.is_sorted_by(|a, b| a < b), "{growing:?}");
        assert!(days["0110"] < days["011"] && days["1"] > days["01"]);
    }
}
