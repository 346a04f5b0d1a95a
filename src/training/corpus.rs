//! Reading game records into a form small enough to keep them all in memory.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use crate::board::{Board, Cell, Geometry};
use crate::error::ShowPath;
use crate::go::sgf::{self, GameTree, Label};
use crate::go::{Color, Game, Move, Position, Size, scramble};
use crate::platform::cpu::Tier;
use crate::platform::fs;

const FILE_LIMIT_MB: u64 = 1024;
/// How many games are parsed before they are replayed in parallel.
const GAMES_PER_CHUNK: usize = 1024;

/// One game to learn from.
pub struct TrainingGame {
    pub start: Position,
    /// Komi, with the compensation that the rules give White for a handicap.
    pub komi: f32,
    pub turns: Vec<RecordedMove>,
    /// Empty, or one label for the position before each turn and one for the last position.
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub struct RecordedMove {
    pub color: Color,
    pub mv: Move,
    /// False if the record marks the move as bad.
    pub is_target: bool,
}

impl TrainingGame {
    /// The moves to imitate at position `index`, with their probabilities: those of its label, or
    /// else the move played.
    pub fn target(&self, index: usize) -> Vec<(Move, f32)> {
        let labelled = self.labels.get(index).filter(|label| !label.moves.is_empty());
        let played = self.turns.get(index).filter(|turn| turn.is_target);
        let played = || played.map(|turn| (turn.mv, 1.0)).into_iter().collect();
        labelled.map_or_else(played, |label| label.moves.clone())
    }

    /// Visits the positions up to number `last`, or up to a move that the fast board refuses, such
    /// as a suicide.
    pub fn replay<G: Geometry>(&self, last: usize, visit: &mut dyn FnMut(usize, &mut Board<G>)) {
        let mut board = Board::<G>::new(&self.start, self.turns[0].color, Tier::detect());
        for (index, turn) in self.turns.iter().enumerate() {
            if turn.color != board.to_move() {
                board.play(Cell::PASS);
            }
            visit(index, &mut board);
            let cell = Cell::of_move::<G>(turn.mv);
            if index == last || cell != Cell::PASS && !board.is_legal(cell) {
                return;
            }
            board.play(cell);
        }
        visit(self.turns.len(), &mut board);
    }
}

/// A hash of the games, by which a checkpoint tells whether it was made from them. It must not
/// change.
pub fn fingerprint(records: &[TrainingGame]) -> u64 {
    let of_turn = |turn: &RecordedMove| turn.mv.point().map_or(0, |point| point.key(turn.color));
    let of_label = |label: &Label| {
        let figures = label.moves.iter().map(|listed| listed.1).chain(label.win).chain(label.lead);
        let parts =
            figures.map(f32::to_bits).chain(label.ownership.iter().map(|&grade| grade.into()));
        parts.fold(0, |hash, part| scramble(hash ^ u64::from(part)))
    };
    let parts = records.iter().flat_map(|record| {
        let (turns, labels) =
            (record.turns.iter().map(of_turn), record.labels.iter().map(of_label));
        turns.chain(labels).chain([record.start.hash(), record.komi.to_bits().into()])
    });
    parts.fold(0, |hash, part| scramble(hash ^ part))
}

/// Every usable game in these files and folders. The others are skipped with a warning.
pub fn load(paths: &[PathBuf]) -> Result<Vec<TrainingGame>> {
    let mut records = Vec::new();
    for path in paths {
        if path.is_dir() {
            for file in sgf::files_in(path)? {
                load_file(&file, &mut records)
                    .unwrap_or_else(|cause| log::warn!("skipped {cause}"));
            }
        } else {
            load_file(path, &mut records)?;
        }
    }
    let names: Vec<_> = paths.iter().map(|path| path.shown()).collect();
    ensure!(!records.is_empty(), "no usable game in {}", names.join(", "));
    Ok(records)
}

fn load_file(path: &Path, records: &mut Vec<TrainingGame>) -> Result<()> {
    let text = sgf::decode(fs::read(path, FILE_LIMIT_MB)?);
    let mut games = sgf::games(&text).zip(1..).peekable();
    if games.peek().is_none() {
        bail!("{}: no SGF game found", path.shown());
    }
    while games.peek().is_some() {
        let chunk: Vec<_> = games.by_ref().take(GAMES_PER_CHUNK).collect();
        records.par_extend(chunk.into_par_iter().filter_map(|(tree, number): (_, usize)| {
            let skip = |cause: &_| log::warn!("skipped game {number} of {}: {cause}", path.shown());
            tree.map_err(anyhow::Error::from).and_then(|tree| record(&tree)).inspect_err(skip).ok()
        }));
    }
    Ok(())
}

fn record(tree: &GameTree<'_>) -> Result<TrainingGame> {
    let game = tree.replay_strictly(&Game::new(Size::default()))?;
    ensure!(!game.moves().is_empty(), "it has no moves");
    // Setup in mid-game drops the moves before it, so marks and labels are matched from the end.
    let marks: Vec<bool> = tree.bad_moves().collect();
    let marks = &marks[marks.len() - game.moves().len()..];
    let turn = |(&(color, mv), &bad): (_, &bool)| RecordedMove { color, mv, is_target: !bad };
    let mut labels = tree.labels(game.size())?;
    labels.drain(..labels.len().saturating_sub(game.moves().len() + 1));
    Ok(TrainingGame {
        start: game.start().clone(),
        komi: game.komi_with_compensation(),
        turns: game.moves().iter().zip(marks).map(turn).collect(),
        labels,
    })
}
