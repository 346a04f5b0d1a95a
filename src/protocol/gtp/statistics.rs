//! The figures of the score and of the chains, as tables and as GoGui's graphics.

use std::fmt::Write;

use super::display::{labels, summary};
use crate::engine::{Analysis, Outlook};
use crate::go::Point;
use crate::scoring::{ChainSurvival, Status};

/// A line for the position, the window, the proof, each move and each lead that came up.
pub fn scores(analysis: &Analysis) -> String {
    let figures = |Outlook { win_rate, lead, deviation }| {
        format!("winrate {win_rate:.4} lead {lead:.2} deviation {deviation:.2}")
    };
    let mut lines = vec![format!("root playouts {}", analysis.playouts)];
    analysis.outlook.inspect(|&outlook| _ = write!(lines[0], " {}", figures(outlook)));
    lines.extend(analysis.window.map(|window| {
        format!("window low {:.2} high {:.2} rate {:.4}", window.low, window.high, window.rate)
    }));
    lines.extend(analysis.proof.map(|proof| format!("proof {proof}")));
    lines.extend(analysis.candidates.iter().filter_map(|candidate| {
        let (mv, visits) = (candidate.mv, candidate.visits);
        Some(format!("move {mv} visits {visits} {}", figures(candidate.outlook?)))
    }));
    let outcomes = analysis.distribution.iter();
    lines.extend(outcomes.map(|(lead, share)| format!("outcome {lead} share {share:.6}")));
    lines.join("\n")
}

/// GoGui graphics of the best moves, each labelled with one of its figures.
pub fn on_best_moves(analysis: &Analysis, label: impl Fn(Outlook) -> String) -> String {
    let labelled = analysis
        .candidates
        .iter()
        .filter_map(|candidate| Some((candidate.mv.point()?, label(candidate.outlook?))));
    format!("{}\n{}", labels(labelled), summary(analysis))
}

/// A line for each chain: its colour, its chance, its status and its stones.
pub fn chains(chains: &[ChainSurvival]) -> String {
    let line = |ChainSurvival { color, stones, chance, life }: &ChainSurvival| {
        format!("{color} {chance:.2} {life}{}", vertices(stones))
    };
    chains.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// GoGui graphics that label each chain with its chance, and colour those that are not alive.
pub fn on_chains(chains: &[ChainSurvival]) -> String {
    let mut graphics = String::from("LABEL");
    for ChainSurvival { stones, chance, .. } in chains {
        _ = write!(graphics, " {} {:.0}", stones[0], 100.0 * chance);
    }
    for ChainSurvival { stones, life, .. } in chains {
        let shade = match life {
            Status::Certain | Status::Alive => continue,
            Status::Unsettled => "#ffd040",
            Status::Seki => "#60c0ff",
            Status::Dead => "#ff6060",
        };
        _ = write!(graphics, "\nCOLOR {shade}{}", vertices(stones));
    }
    graphics
}

fn vertices(stones: &[Point]) -> String {
    stones.iter().map(|stone| format!(" {stone}")).collect()
}
