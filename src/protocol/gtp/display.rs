//! An analysis in the forms that clients read.

use std::fmt::Write;
use std::time::Duration;

use crate::engine::{Analysis, Candidate, Evaluation, Outlook};
use crate::go::{Color, Move, Point};
use crate::protocol::katago::{listed, lower_bound};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Whole numbers up to 10000.
    LeelaZero,
    /// Fractions, and the score.
    #[default]
    KataGo,
}

/// What an analysis command asked to be sent.
#[derive(Clone, Copy, Default)]
pub struct Stream {
    pub dialect: Dialect,
    pub interval: Duration,
    pub min_moves: usize,
    pub max_moves: usize,
    pub variation_visits: bool,
    pub edge_visits: bool,
    pub root: bool,
    pub ownership: bool,
    pub ownership_deviation: bool,
    pub moves_ownership: bool,
    pub moves_ownership_deviation: bool,
}

impl Stream {
    /// With the moves alone.
    pub fn new(dialect: Dialect, interval: Duration) -> Self {
        Self { dialect, interval, max_moves: usize::MAX, ..Self::default() }
    }

    /// One line with all the candidates, unless nothing is known yet.
    pub fn line(&self, analysis: &Analysis) -> Option<String> {
        let analysis = &analysis.clone().into_forecast();
        let root = analysis.outlook?;
        let best = analysis.outlook_of(analysis.candidates.first()?)?;
        let shown = listed(analysis, self.min_moves).take(self.max_moves.max(1));
        let info = |(order, candidate): (usize, &Candidate)| {
            // Sabaki graphs the highest figure of any move. One above the best move's is mostly
            // noise, and would lift the graph for whoever is to move.
            let own = candidate.outlook.unwrap_or(root);
            let outlook = Outlook {
                win_rate: own.win_rate.min(best.win_rate),
                lead: own.lead.min(best.lead),
                ..own
            };
            self.info(order, candidate, outlook) + &self.move_ownership(analysis, candidate)
        };
        let mut line = shown.enumerate().map(info).collect::<Vec<_>>().join(" ");
        if self.root {
            let visits: u32 = analysis.candidates.iter().map(|candidate| candidate.visits).sum();
            line += &format!(" rootInfo visits {visits} {}", self.outlook_fields(root));
        }
        if self.ownership {
            line += &board_field("ownership", &analysis.ownership);
        }
        if self.ownership_deviation {
            line += &board_field("ownershipStdev", &analysis.ownership_deviation(None));
        }
        Some(line)
    }

    /// Whether the search has to keep the ownership apart for each move.
    pub fn needs_ownership_by_move(&self) -> bool {
        self.moves_ownership || self.moves_ownership_deviation
    }

    fn info(&self, order: usize, candidate: &Candidate, outlook: Outlook) -> String {
        let Candidate { mv, visits, prior, ref variation, .. } = *candidate;
        let bound = self.fraction(lower_bound(outlook.win_rate, visits));
        let (figures, prior) = (self.outlook_fields(outlook), self.fraction(prior));
        let mut info = format!(
            "info move {mv} visits {visits} {figures} prior {prior} lcb {bound} order {order} pv {}",
            moves(candidate)
        );
        // The tree has no transpositions, so an edge has the visits of its node.
        for (is_wanted, key) in
            [(self.variation_visits, " pvVisits"), (self.edge_visits, " pvEdgeVisits")]
        {
            if is_wanted {
                info += key;
                variation.iter().for_each(|(_, visits)| _ = write!(info, " {visits}"));
            }
        }
        info
    }

    fn move_ownership(&self, analysis: &Analysis, candidate: &Candidate) -> String {
        let mut fields = String::new();
        if self.moves_ownership {
            fields += &board_field("movesOwnership", &analysis.ownership_after(candidate));
        }
        if self.moves_ownership_deviation {
            fields +=
                &board_field("movesOwnershipStdev", &analysis.ownership_deviation(Some(candidate)));
        }
        fields
    }

    fn outlook_fields(&self, Outlook { win_rate, lead, deviation }: Outlook) -> String {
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

fn board_field(key: &str, values: &[(Point, f32)]) -> String {
    format!(" {key} {}", rows(values).join(" "))
}

/// A value for each point, row by row from the top.
pub fn rows(values: &[(Point, f32)]) -> Vec<String> {
    rows_of(values, |value| format!("{value:.2}"))
}

pub fn rows_of<T>(values: &[(Point, T)], show: impl Fn(&T) -> String) -> Vec<String> {
    let row =
        |row: &[(Point, T)]| row.iter().map(|(_, value)| show(value)).collect::<Vec<_>>().join(" ");
    values.chunk_by(|a, b| a.0.row() == b.0.row()).rev().map(row).collect()
}

/// gtp2ogs draws a variation only after a line that names its format, sent during the same move.
pub const CHAT_PREAMBLE: &str = "Chat follows in KataGo's format\n";

/// The line that gtp2ogs posts in `channel`.
pub fn chat(channel: &str, analysis: &Analysis, mv: Move) -> Option<String> {
    let analysis = analysis.clone().into_forecast();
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
    format!("{}\n{}", influence(&analysis.ownership, color), main_line(analysis, color))
}

/// GoGui graphics of the static evaluation with `color` to move: the ownership and Black's lead.
pub fn evaluation(Evaluation { lead, ownership }: &Evaluation, color: Color) -> String {
    format!("{}\nTEXT Black's lead {:.1}", influence(ownership, color), color.sign() * lead)
}

fn influence(ownership: &[(Point, f32)], color: Color) -> String {
    let for_black = |(point, value): &(Point, f32)| format!(" {point} {:.2}", value * color.sign());
    format!("INFLUENCE{}", ownership.iter().map(for_black).collect::<String>())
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
    let outlook = analysis.outlook_of(best).map(|Outlook { win_rate, lead, deviation }| {
        format!(", wins {:.1}%, lead {lead:.1}, deviation {deviation:.1}", 100.0 * win_rate)
    });
    let window = analysis.window.map(|it| format!(", window {:.1} to {:.1}", it.low, it.high));
    let proof = analysis.proof.map(|proof| format!("; proven: {proof}"));
    let figures: String = [outlook, window, proof].into_iter().flatten().collect();
    format!("TEXT {}: {} visits{figures}", best.mv, best.visits)
}

fn moves(candidate: &Candidate) -> String {
    candidate.variation.iter().map(|(mv, _)| mv.to_string()).collect::<Vec<_>>().join(" ")
}
