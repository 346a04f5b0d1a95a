//! An analysis in the forms that clients read.

use std::fmt::Write;
use std::time::Duration;

use crate::engine::{Analysis, Candidate, Outlook};
use crate::go::{Color, Move, Point};

/// A move with less than one in so many of the best move's visits is left out of a stream: its
/// figures are noise, and Sabaki takes the highest of all as the position's.
const VISITS_ONE_IN: u32 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Whole numbers up to 10000.
    LeelaZero,
    /// Fractions, and the score.
    KataGo,
}

/// What an analysis command asked to be sent.
#[derive(Clone, Copy)]
pub struct Stream {
    pub dialect: Dialect,
    pub interval: Duration,
    pub fewest_moves: usize,
    pub most_moves: usize,
    pub variation_visits: bool,
    pub root: bool,
    pub ownership: bool,
}

impl Stream {
    /// One line with all the candidates, unless nothing is known yet.
    pub fn line(&self, analysis: &Analysis) -> Option<String> {
        let root = analysis.outlook?;
        let best = analysis.candidates.first()?;
        let is_shown = |&(order, candidate): &(usize, &Candidate)| {
            order < self.fewest_moves.max(1)
                || candidate.outlook.is_some() && candidate.visits >= best.visits / VISITS_ONE_IN
        };
        let shown = analysis
            .candidates
            .iter()
            .enumerate()
            .take_while(is_shown)
            .take(self.most_moves.max(1));
        let mut parts: Vec<_> = shown
            .map(|(order, candidate)| {
                self.info(order, candidate, candidate.outlook.unwrap_or(root))
            })
            .collect();
        if self.root {
            let visits: u32 = analysis.candidates.iter().map(|candidate| candidate.visits).sum();
            parts.push(format!("rootInfo visits {visits} {}", self.prospects(root)));
        }
        if self.ownership {
            parts.push(format!("ownership {}", rows(&analysis.ownership).join(" ")));
        }
        Some(parts.join(" "))
    }

    fn info(&self, order: usize, candidate: &Candidate, outlook: Outlook) -> String {
        let Candidate { mv, visits, prior, ref variation, .. } = *candidate;
        // The usual normal bound, kept from closing up at a win rate of 0 or 1.
        let variance = outlook.win_rate * (1.0 - outlook.win_rate) + 1.0 / (visits + 1) as f32;
        let bound = (outlook.win_rate - 1.96 * (variance / (visits + 1) as f32).sqrt()).max(0.0);
        let (prospects, prior, bound) =
            (self.prospects(outlook), self.fraction(prior), self.fraction(bound));
        let mut info = format!(
            "info move {mv} visits {visits} {prospects} prior {prior} lcb {bound} order {order} pv {}",
            moves(candidate)
        );
        if self.variation_visits {
            info += " pvVisits";
            variation.iter().for_each(|(_, visits)| _ = write!(info, " {visits}"));
        }
        info
    }

    fn prospects(&self, Outlook { win_rate, lead, deviation }: Outlook) -> String {
        let win_rate = self.fraction(win_rate);
        match self.dialect {
            Dialect::LeelaZero => format!("winrate {win_rate}"),
            Dialect::KataGo => {
                format!(
                    "winrate {win_rate} scoreMean {lead:.2} scoreStdev {deviation:.2} scoreLead {lead:.2}"
                )
            }
        }
    }

    fn fraction(&self, value: f32) -> String {
        match self.dialect {
            Dialect::LeelaZero => format!("{:.0}", 10_000.0 * value),
            Dialect::KataGo => format!("{value:.4}"),
        }
    }
}

/// A value for each point, row by row from the top.
pub fn rows(values: &[(Point, f32)]) -> Vec<String> {
    let row = |row: &[(Point, f32)]| {
        row.iter().map(|(_, value)| format!("{value:.2}")).collect::<Vec<_>>().join(" ")
    };
    values.chunk_by(|a, b| a.0.row() == b.0.row()).rev().map(row).collect()
}

/// gtp2ogs draws a variation only after a line that names its format, sent during the same move.
pub const CHAT_PREAMBLE: &str = "Chat follows in KataGo's format\n";

/// The line that gtp2ogs posts in `channel`.
pub fn chat(channel: &str, analysis: &Analysis, mv: Move) -> Option<String> {
    let chosen = analysis.candidate(mv)?;
    let Outlook { win_rate, lead, deviation } = analysis.outlook_of(chosen)?;
    Some(format!(
        "{channel}:Visits {} Winrate {:.2}% ScoreLead {lead:.1} ScoreStdev {deviation:.1} PV {}\n",
        chosen.visits,
        100.0 * win_rate,
        moves(chosen),
    ))
}

/// GoGui graphics of a search under way: the ownership and the main line.
pub fn progress(analysis: &Analysis, color: Color) -> String {
    let influence = analysis
        .ownership
        .iter()
        .map(|(point, value)| format!(" {point} {:.2}", value * color.sign()));
    format!("INFLUENCE{}\n{}", influence.collect::<String>(), main_line(analysis, color))
}

/// GoGui graphics of the best move's variation.
pub fn main_line(analysis: &Analysis, color: Color) -> String {
    let turns = [color, !color].into_iter().cycle().zip(&analysis.candidates[0].variation);
    let turns: String = turns.map(|(color, (mv, _))| format!(" {color} {mv}")).collect();
    format!("VAR{turns}\n{}", summary(analysis))
}

/// GoGui graphics that label the first few points, and colour the very first.
pub fn labels(texts: impl Iterator<Item = (Point, String)>) -> String {
    let texts: Vec<_> = texts.take(12).collect();
    let labels = texts.iter().map(|(point, text)| format!(" {point} {text}"));
    let first = texts.first().map(|(point, _)| format!("\nCOLOR #60c0ff {point}"));
    format!("LABEL{}{}", labels.collect::<String>(), first.unwrap_or_default())
}

/// GoGui's status line for a search.
pub fn summary(analysis: &Analysis) -> String {
    let best = &analysis.candidates[0];
    let prospects = analysis.outlook_of(best).map(|Outlook { win_rate, lead, deviation }| {
        format!(", wins {:.1}%, lead {lead:.1}, deviation {deviation:.1}", 100.0 * win_rate)
    });
    let window = analysis.window.map(|it| format!(", window {:.1} to {:.1}", it.low, it.high));
    let proof = analysis.proof.map(|proof| format!("; proven: {proof}"));
    let figures: String = [prospects, window, proof].into_iter().flatten().collect();
    format!("TEXT {}: {} visits{figures}", best.mv, best.visits)
}

fn moves(candidate: &Candidate) -> String {
    candidate.variation.iter().map(|(mv, _)| mv.to_string()).collect::<Vec<_>>().join(" ")
}
