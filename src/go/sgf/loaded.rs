//! One game of a file with its terms settled, and what had to be assumed for that.

use std::fmt;
use std::num::NonZeroUsize;

use serde::Serialize;

use super::GameTree;
use crate::error::Result;
use crate::go::rules;
use crate::go::{Color, Game, Rules, Size};

/// Which game of a file is read, and under which terms. The default is the first, on its own terms.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RecordOptions {
    /// Which game of a collection, counted from 1.
    pub game: Option<NonZeroUsize>,
    /// Which branch of the game, counted from 1 in the file's order. The first is the main line.
    pub branch: Option<NonZeroUsize>,
    /// Instead of the record's komi.
    pub komi: Option<f32>,
    /// Instead of the record's rules.
    pub rules: Option<Rules>,
    /// The rules for a record that names none. Otherwise they go by its komi.
    pub default_rules: Option<Rules>,
}

/// A choice that the reader made, and that [`RecordOptions`] can change. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Assumption {
    /// The file has more games.
    FirstGame,
    /// The main line was read, although another branch is longer.
    MainLine {
        /// How many moves the main line has.
        moves: usize,
        /// The number of the longest branch.
        branch: usize,
        /// How many moves that has.
        branch_moves: usize,
    },
    /// The record has no komi, so it is 0.
    Komi,
    /// The record names no known rules.
    Rules {
        /// The rules that were taken.
        rules: Rules,
    },
}

/// One game of a file.
pub struct LoadedGame<'a> {
    pub tree: GameTree<'a>,
    /// At least one.
    pub stretches: Vec<Game>,
    pub header: Header,
}

/// Texts that the record lacks are empty.
#[derive(Serialize)]
pub struct Header {
    pub black: String,
    pub white: String,
    pub black_rank: String,
    pub white_rank: String,
    pub date: String,
    pub result: String,
    pub width: usize,
    pub height: usize,
    pub komi: f32,
    pub rules: String,
    pub handicap: usize,
    /// What was assumed or left out in reading it.
    pub remarks: Vec<String>,
    /// The last of the remarks, as data.
    pub assumptions: Vec<Assumption>,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstGame => write!(f, "This is the first of the file's games."),
            Self::MainLine { moves, branch, branch_moves } => write!(
                f,
                "The main line ends at move {moves}, and branch {branch}, which goes on to move \
                 {branch_moves}, is left out."
            ),
            Self::Komi => write!(f, "The record gives no komi, so it is 0."),
            Self::Rules { rules } => {
                write!(
                    f,
                    "The record names no known rules, so they are {}.",
                    rules::title(&rules.to_string())
                )
            }
        }
    }
}

impl RecordOptions {
    /// The game of `text` that these options ask for, with its komi and rules settled.
    pub(super) fn choose<'a>(&self, text: &'a str) -> Result<(GameTree<'a>, Vec<Assumption>)> {
        let mut tree = super::game(text, self.game.map_or(1, usize::from))?;
        let has_more = self.game.is_none() && super::games(text).nth(1).is_some();
        let mut assumptions = Vec::from_iter(has_more.then_some(Assumption::FirstGame));
        assumptions.extend(self.settle(&mut tree)?);
        Ok((tree, assumptions))
    }

    /// Gives `tree` its branch, the terms that overrule its own, and those that it lacks.
    pub(super) fn settle(&self, tree: &mut GameTree<'_>) -> Result<Vec<Assumption>> {
        let mut assumptions = Vec::new();
        match self.branch {
            Some(number) => tree.follow(number.get())?,
            None => assumptions.extend(longer_branch(&tree.branch_lengths())),
        }
        (tree.komi, tree.rules) = (self.komi, self.rules.or(tree.rules()));
        let komi = tree.komi()?.unwrap_or_else(|| {
            assumptions.push(Assumption::Komi);
            *tree.komi.insert(0.0)
        });
        if tree.rules.is_none() {
            // A komi of 7 or 7.5 goes with counting by area.
            let usual = if (7.0..=7.5).contains(&komi) { Rules::Chinese } else { Rules::Japanese };
            let rules = self.default_rules.unwrap_or(usual);
            assumptions.push(Assumption::Rules { rules });
            tree.rules = Some(rules);
        }
        Ok(assumptions)
    }
}

fn longer_branch(lengths: &[usize]) -> Option<Assumption> {
    let (moves, branch_moves) = (*lengths.first()?, *lengths.iter().max()?);
    let branch = 1 + lengths.iter().position(|&length| length == branch_moves)?;
    (branch > 1).then_some(Assumption::MainLine { moves, branch, branch_moves })
}

/// A sentence for each thing that was doubtful in `tree`, and then for each assumption.
pub(super) fn remarks(tree: &GameTree<'_>, assumptions: &[Assumption]) -> Vec<String> {
    tree.remarks().into_iter().chain(assumptions.iter().map(Assumption::to_string)).collect()
}

impl<'a> LoadedGame<'a> {
    pub fn read(text: &'a str, options: &RecordOptions) -> Result<Self> {
        let (tree, assumptions) = options.choose(text)?;
        let stretches = tree.stretches(&Game::new(Size::default()))?;
        let header = Header {
            black: tree.info("PB"),
            white: tree.info("PW"),
            black_rank: tree.info("BR"),
            white_rank: tree.info("WR"),
            date: tree.info("DT"),
            result: tree.info("RE"),
            width: stretches[0].size().width(),
            height: stretches[0].size().height(),
            komi: stretches[0].komi(),
            rules: stretches[0].rules().to_string(),
            handicap: stretches[0].handicap(),
            remarks: remarks(&tree, &assumptions),
            assumptions,
        };
        Ok(Self { tree, stretches, header })
    }
}

impl Header {
    /// Such as `Ann 3k (Black)`.
    pub fn player(&self, color: Color) -> String {
        let (name, rank) = match color {
            Color::Black => (&self.black, &self.black_rank),
            Color::White => (&self.white, &self.white_rank),
        };
        match format!("{name} {rank}").trim() {
            "" => color.name().into(),
            known => format!("{known} ({})", color.name()),
        }
    }

    /// Such as `Ann - Bo, 2026-03-14`.
    pub fn title(&self) -> String {
        let [black, white] = [(&self.black, Color::Black), (&self.white, Color::White)]
            .map(|(name, color)| if name.is_empty() { color.name() } else { name });
        let date = if self.date.is_empty() { String::new() } else { format!(", {}", self.date) };
        format!("{black} - {white}{date}")
    }

    /// The players and the terms, then the remarks.
    pub fn introduction(&self) -> String {
        let Self { width, height, komi, handicap, .. } = self;
        let rules = rules::title(&self.rules);
        let [black, white] = Color::BOTH.map(|color| self.player(color));
        let handicap = if *handicap > 0 { format!(", handicap {handicap}") } else { String::new() };
        let terms = format!(
            "{black} against {white}: {width}x{height}, {rules} rules, komi {komi}{handicap}"
        );
        [&[terms][..], &self.remarks].concat().join("\n")
    }
}
