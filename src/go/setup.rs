//! Stones that are put on the board outside of play.

use crate::error::{Error, Result};
use crate::go::{Color, Game, Point};

impl Game {
    /// Puts stones on these points, or clears those given `None`, and lets `to_move` play next.
    /// The result is the game's new start, so earlier moves are forgotten.
    ///
    /// It is an error if a point is off the board or a chain is left without a liberty. Nothing
    /// has changed then.
    pub fn place_stones(
        &mut self,
        stones: &[(Point, Option<Color>)],
        to_move: Color,
    ) -> Result<()> {
        let mut position = self.position().clone();
        for &(point, stone) in stones {
            if !self.size().contains(point) {
                return Err(Error::Invalid(format!("{point} is off the {} board", self.size())));
            }
            position.set(point, stone);
        }
        if let Some(stone) = position.smothered_stone() {
            return Err(Error::Invalid(format!("the chain at {stone} would have no liberty")));
        }
        self.set_up(stones, to_move);
        Ok(())
    }

    /// Gives Black `count` handicap stones on an empty board: on the star points, and beyond those
    /// in the widest spaces. A count of 0 or 1 places none. Komi stays as it is.
    pub fn place_standard_handicap(&mut self, count: usize) -> Result<()> {
        let placed = Self::with_handicap(self.size(), count, None)?;
        let stones: Vec<_> = placed.position().stones().map(|(_, point)| point).collect();
        if stones.is_empty() { Ok(()) } else { self.place_handicap(&stones) }
    }

    /// Whether the last two moves were passes. Play may still resume.
    pub fn is_over(&self) -> bool {
        self.passes() >= 2
    }
}
