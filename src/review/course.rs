//! How the lead went through a game, and from when the game was decided.

use super::position_eval::PositionEval;
use crate::go::{Color, Size};

/// A decisive lead is at least so many of its standard errors.
const CLEARANCE: f32 = 2.0;

pub struct Course {
    /// Black's lead in each position: the median of it and its neighbours, since one search alone
    /// often errs.
    pub leads: Vec<f32>,
    /// Who is ahead at the end.
    pub leader: Color,
    /// The position from which the leader stays far ahead, if there is one.
    pub decided_from: Option<usize>,
}

impl Course {
    pub fn new(size: Size, evals: &[PositionEval]) -> Self {
        let median = |index: usize| {
            let around = [index.saturating_sub(1), index, (index + 1).min(evals.len() - 1)];
            let mut leads = around.map(|it| evals[it].lead);
            leads.sort_by(f32::total_cmp);
            leads[1]
        };
        let leads: Vec<_> = (0..evals.len()).map(median).collect();
        let leader = if leads[leads.len() - 1] < 0.0 { Color::White } else { Color::Black };
        // Far ahead is as many points as the board is wide.
        let far = (size.area() as f32).sqrt();
        let is_decisive = |&index: &usize| {
            leader.sign() * leads[index] > far.max(CLEARANCE * evals[index].variance().sqrt())
        };
        let decided_from = (0..leads.len()).rev().take_while(is_decisive).last();
        Self { leads, leader, decided_from }
    }

    /// Whether either player could still win before the move of this index.
    pub fn is_open(&self, index: usize) -> bool {
        self.decided_from.is_none_or(|decided| index < decided)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decided_from(leads: &[f32]) -> Option<usize> {
        let evals: Vec<_> =
            leads.iter().map(|&it| PositionEval::of_lead(Color::Black, it)).collect();
        Course::new(Size::square(9).unwrap(), &evals).decided_from
    }

    #[test]
    fn a_game_is_decided_once_a_large_lead_lasts() {
        assert_eq!(decided_from(&[0.0, 20.0, 20.0, -3.0, -15.0, -20.0, -20.0]), Some(4));
        assert_eq!(decided_from(&[0.0, 20.0, 20.0, 2.0, 20.0, 20.0]), Some(1));
        assert_eq!(decided_from(&[0.0, 20.0, 20.0, 4.0, 3.0]), None);
    }
}
