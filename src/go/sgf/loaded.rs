//! One game of a file with its terms settled, and what had to be assumed for that.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::GameTree;
use crate::error::{Error, Result};
use crate::go::{Color, Game, Rules, Size};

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
}

impl<'a> LoadedGame<'a> {
    /// The game of this number, or else the first. A `komi` and `rules` overrule the record's.
    pub fn read(
        text: &'a str,
        number: Option<NonZeroUsize>,
        komi: Option<f32>,
        rules: Option<Rules>,
    ) -> Result<Self> {
        let mut tree = super::game(text, number.map_or(1, usize::from))?;
        if let Some(komi) = komi {
            tree.overrule_komi(komi);
        }
        let mut remarks = tree.remarks();
        if number.is_none() && super::games(text).nth(1).is_some() {
            remarks.push("This is the first of the file's games; --game picks another.".into());
        }
        let komi = tree
            .komi()
            .map_err(|cause| Error::Sgf(format!("{cause}; --komi sets one")))?
            .unwrap_or_else(|| {
                remarks.push("The record gives no komi, so it is 0; --komi sets another.".into());
                0.0
            });
        let rules = rules.or(tree.rules()).unwrap_or_else(|| {
            // A komi of 7 or 7.5 goes with counting by area.
            let rules = if (7.0..=7.5).contains(&komi) { Rules::Chinese } else { Rules::Japanese };
            remarks.push(format!(
                "The record names no known rules, so they are {rules}; --rules sets others."
            ));
            rules.into()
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
