//! Which game of a file is meant, and under which terms.

use std::num::NonZeroUsize;

use anyhow::Result;
use serde::Serialize;

use crate::go::sgf::{self, GameTree};
use crate::go::{Color, Game, Rules, Size};

#[derive(clap::Args)]
pub struct RecordFlags {
    /// Which game of a collection [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Instead of the record's komi [default: the record's, or 0]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f32>,
    /// Instead of the record's rules [default: the record's, or else by the komi]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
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
    black: String,
    white: String,
    black_rank: String,
    white_rank: String,
    date: String,
    pub result: String,
    width: usize,
    height: usize,
    komi: f32,
    rules: String,
    handicap: usize,
    /// What was assumed or left out in reading it.
    remarks: Vec<String>,
}

impl RecordFlags {
    pub fn read<'a>(&self, text: &'a str) -> Result<LoadedGame<'a>> {
        let tree = sgf::game(text, self.game.map_or(1, usize::from))?;
        let mut remarks = Vec::new();
        if self.game.is_none() && sgf::games(text).nth(1).is_some() {
            remarks.push("This is the first of the file's games; --game picks another.".into());
        }
        let komi = self.komi.or(tree.komi()?).unwrap_or_else(|| {
            remarks.push("The record gives no komi, so it is 0; --komi sets another.".into());
            0.0
        });
        let rules = self.rules.or(tree.rules()).unwrap_or_else(|| {
            // A komi of 7 or 7.5 goes with counting by area.
            let rules = if (7.0..=7.5).contains(&komi) { Rules::Chinese } else { Rules::Japanese };
            remarks.push(format!(
                "The record names no known rules, so they are {rules}; --rules sets others."
            ));
            rules
        });
        let mut stretches = tree.stretches(&Game::new(Size::default()))?;
        for game in &mut stretches {
            game.set_komi(komi)?;
            game.set_rules(rules);
        }
        let header = Header {
            black: tree.info("PB"),
            white: tree.info("PW"),
            black_rank: tree.info("BR"),
            white_rank: tree.info("WR"),
            date: tree.info("DT"),
            result: tree.info("RE"),
            width: stretches[0].size().width(),
            height: stretches[0].size().height(),
            komi,
            rules: rules.to_string(),
            handicap: stretches[0].handicap(),
            remarks,
        };
        Ok(LoadedGame { tree, stretches, header })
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

    /// The players and the terms, then the remarks.
    pub fn introduction(&self) -> String {
        let Self { width, height, komi, rules, handicap, .. } = self;
        let [black, white] = Color::BOTH.map(|color| self.player(color));
        let handicap = if *handicap > 0 { format!(", handicap {handicap}") } else { String::new() };
        let terms = format!(
            "{black} against {white}: {width}x{height}, {rules} rules, komi {komi}{handicap}"
        );
        [&[terms][..], &self.remarks].concat().join("\n")
    }
}
