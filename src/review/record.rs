//! The moves of a record under review, numbered through its setups.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::go::{Color, Game, Move};

/// The longest record that is reviewed, far above any real game.
const MAX_MOVES: usize = 2000;

/// For each move, its stretch and its place in that.
pub struct ReviewedMoves<'a>(Vec<(&'a Game, usize)>);

impl<'a> ReviewedMoves<'a> {
    pub fn new(stretches: &'a [Game]) -> Result<Self> {
        let places = |game: &'a Game| (0..game.moves().len()).map(move |place| (game, place));
        let record = Self(stretches.iter().flat_map(places).collect());
        match record.len() {
            0 => Err(Error::Invalid("the game has no moves to review".into())),
            1..=MAX_MOVES => Ok(record),
            moves => Err(Error::Invalid(format!("{moves} moves pass the limit of {MAX_MOVES}"))),
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn mv(&self, index: usize) -> (Color, Move) {
        let (game, place) = self.0[index];
        game.moves()[place]
    }

    /// The game before a move, or after the last.
    pub fn before(&self, index: usize) -> Game {
        let Some(&(game, place)) = self.0.get(index) else { return self.0[index - 1].0.clone() };
        let mut game = game.clone();
        (place..game.moves().len()).for_each(|_| _ = game.undo());
        game
    }

    pub fn is_set_up_after(&self, index: usize) -> bool {
        self.0.get(index + 1).is_some_and(|&(_, place)| place == 0)
    }

    /// The indices of the positions that no setup parts from the one before a move.
    pub fn stretch(&self, index: usize) -> Range<usize> {
        let (game, place) = self.0[index];
        let start = index - place;
        let end = start + game.moves().len();
        start..end + usize::from(end == self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Size;

    #[test]
    fn a_stretch_reaches_from_one_setup_to_the_next() {
        let text = "(;SZ[5];B[aa];W[bb];B[cc];AB[dd];W[ee];AE[aa];B[ab];W[ba])";
        let tree = crate::go::sgf::game(text, 1).unwrap();
        let stretches = tree.stretches(&Game::new(Size::default())).unwrap();
        let record = ReviewedMoves::new(&stretches).unwrap();
        let all: Vec<_> = (0..record.len()).map(|index| record.stretch(index)).collect();
        assert_eq!(all, [0..3, 0..3, 0..3, 3..4, 4..7, 4..7]);
    }
}
