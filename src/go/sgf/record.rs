//! Game records, read from bytes and written as SGF.

use std::num::NonZeroUsize;

use super::loaded::remarks;
use crate::error::Result;
use crate::go::sgf::{self, Assumption, GameInfo, GameTree, RecordOptions};
use crate::go::{Game, Size};

/// The main line of a game record, and what it says about the game. Texts that it lacks are empty.
///
/// Variations and comments on moves are not kept, so do not save a record over its source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The game after its last move. [`Game::undo`] goes back as far as the last setup stones.
    pub game: Game,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// Such as `B+3.5` or `W+R`.
    pub result: String,
    /// The comment on the starting position.
    pub comment: String,
    /// What was doubtful in reading it, for the user to see.
    pub remarks: Vec<String>,
    /// The last of the remarks as data, for a program that offers to change them.
    pub assumptions: Vec<Assumption>,
}

impl Record {
    /// A record of `game` without names, result or comment.
    pub fn new(game: Game) -> Self {
        let [black, white, result, comment] = Default::default();
        Self { game, black, white, result, comment, remarks: Vec::new(), assumptions: Vec::new() }
    }

    /// The first game in the bytes of an SGF, GIB, NGF or UGF file, in any encoding and also gzipped.
    ///
    /// Komi is 0 if the record gives none. If it names no known rules, they are Chinese with a
    /// komi from 7 to 7.5, and Japanese otherwise.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_at(bytes, None, usize::MAX)
    }

    /// One `game` of a collection, counted from 1, or else the first, after at most so many `moves`.
    pub fn from_bytes_at(bytes: &[u8], game: Option<NonZeroUsize>, moves: usize) -> Result<Self> {
        Self::from_bytes_with(bytes, &RecordOptions { game, ..RecordOptions::default() }, moves)
    }

    /// The game that `options` ask for, after at most so many `moves`.
    pub fn from_bytes_with(bytes: &[u8], options: &RecordOptions, moves: usize) -> Result<Self> {
        let text = sgf::from_bytes(bytes)?;
        let (tree, assumptions) = options.choose(&text)?;
        Self::of(&tree, assumptions, moves)
    }

    /// Every game of a collection, or an error if there is none. A game that cannot be read does not
    /// spoil the others.
    pub fn all_from_bytes(bytes: &[u8]) -> Vec<Result<Self>> {
        let text = sgf::from_bytes(bytes).unwrap_or_default();
        let read = |mut tree| {
            let assumptions = RecordOptions::default().settle(&mut tree)?;
            Self::of(&tree, assumptions, usize::MAX)
        };
        let records: Vec<_> = sgf::games(&text).map(|tree| read(tree?)).collect();
        if records.is_empty() { vec![Self::from_bytes(bytes)] } else { records }
    }

    /// The record as SGF, to be saved in UTF-8.
    pub fn to_sgf(&self) -> String {
        let Self { ref game, black, white, result, comment, .. } = self.clone();
        sgf::write(game, &GameInfo { black, white, result, comment, ..GameInfo::default() })
    }

    fn of(tree: &GameTree<'_>, assumptions: Vec<Assumption>, moves: usize) -> Result<Self> {
        let [black, white, result] = ["PB", "PW", "RE"].map(|id| tree.info(id));
        let comment = tree.comments().swap_remove(0);
        let game = tree.replay(moves, &Game::new(Size::default()))?;
        let remarks = remarks(tree, &assumptions);
        Ok(Self { game, black, white, result, comment, remarks, assumptions })
    }
}
