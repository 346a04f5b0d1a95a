//! The record under review, with its moves numbered through its setups.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::go::sgf::{GameTree, Header, LoadedGame, RecordOptions};
use crate::go::{Color, Game, Move, Size};

/// The longest record that is reviewed, far above any real game.
const MAX_MOVES: usize = 2000;

pub struct ReviewedGame {
    /// The whole file, and how the game was read from it.
    source: (String, RecordOptions),
    pub header: Header,
    /// For the start, and then for each move.
    pub comments: Vec<String>,
    stretches: Vec<Game>,
    /// For each move, the index of its stretch and its place in that.
    places: Vec<(usize, usize)>,
}

impl ReviewedGame {
    /// `game` is the one that `options` read from `text`.
    pub fn new(text: &str, options: RecordOptions, game: LoadedGame<'_>) -> Result<Self> {
        let LoadedGame { tree, stretches, header, .. } = game;
        let places = |(stretch, game): (usize, &Game)| {
            (0..game.moves().len()).map(move |place| (stretch, place))
        };
        let places: Vec<_> = stretches.iter().enumerate().flat_map(places).collect();
        let source = (text.into(), options);
        match places.len() {
            0 => Err(Error::Invalid("the game has no moves to review".into())),
            1..=MAX_MOVES => {
                Ok(Self { source, header, comments: tree.comments(), stretches, places })
            }
            moves => Err(Error::Invalid(format!("{moves} moves pass the limit of {MAX_MOVES}"))),
        }
    }

    pub fn tree(&self) -> GameTree<'_> {
        LoadedGame::read(&self.source.0, &self.source.1).expect("it has been read before").tree
    }

    pub fn size(&self) -> Size {
        self.stretches[0].size()
    }

    /// The game in parts, of which each but the first starts with a setup.
    pub fn stretches(&self) -> &[Game] {
        &self.stretches
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn mv(&self, index: usize) -> (Color, Move) {
        let (stretch, place) = self.places[index];
        self.stretches[stretch].moves()[place]
    }

    /// The game before a move, or after the last.
    pub fn before(&self, index: usize) -> Game {
        let Some(&(stretch, place)) = self.places.get(index) else {
            return self.stretches[self.places[index - 1].0].clone();
        };
        let mut game = self.stretches[stretch].clone();
        (place..game.moves().len()).for_each(|_| _ = game.undo());
        game
    }

    /// Whether the move only places a handicap stone, or is White's pass between two of those.
    pub fn places_handicap(&self, index: usize) -> bool {
        let game = &self.stretches[0];
        let missing = game.handicap().saturating_sub(game.start().stones().count());
        let is_stone = |&(color, mv): &(Color, Move)| color == Color::Black && mv != Move::Pass;
        game.moves().get(..=index).is_some_and(|moves| {
            moves.iter().all(|mv| is_stone(mv) || *mv == (Color::White, Move::Pass))
                && moves[..index].iter().filter(|mv| is_stone(mv)).count() < missing
        })
    }

    pub fn is_set_up_after(&self, index: usize) -> bool {
        self.places.get(index + 1).is_some_and(|&(_, place)| place == 0)
    }

    /// The indices of the positions that no setup parts from the one before a move.
    pub fn stretch(&self, index: usize) -> Range<usize> {
        let (stretch, place) = self.places[index];
        let start = index - place;
        let end = start + self.stretches[stretch].moves().len();
        start..end + usize::from(end == self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_reaches_from_one_setup_to_the_next() {
        let text = "(;SZ[5];B[aa];W[bb];B[cc];AB[dd];W[ee];AE[aa];B[ab];W[ba])";
        let game = LoadedGame::read(text, &RecordOptions::default()).unwrap();
        let record = ReviewedGame::new(text, RecordOptions::default(), game).unwrap();
        let all: Vec<_> = (0..record.len()).map(|index| record.stretch(index)).collect();
        assert_eq!(all, [0..3, 0..3, 0..3, 3..4, 4..7, 4..7]);
    }
}
