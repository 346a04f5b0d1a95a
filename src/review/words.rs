//! A review's figures as sentences. None says more than its figures do.

use super::comparison::MIN_MISTAKE;
use super::groups::Stake;
use super::reasons::Reason;
use super::report::{Choice, MoveReview};
use crate::go::{Color, Move};

/// How many moves of a variation a sentence lists.
const MOVES_LISTED: usize = 6;

/// Black's lead, as `B+3.5`.
pub fn standing(lead: f32) -> String {
    format!("{}+{:.1}", if lead < 0.0 { Color::White } else { Color::Black }, lead.abs())
}

/// A loss with its standard error.
pub fn points(turn: &MoveReview) -> String {
    format!("{:.1} ± {:.1} points", turn.loss.abs(), turn.error)
}

impl MoveReview {
    /// The verdict, then what the move changes on the board.
    pub(super) fn in_words(&self) -> Vec<String> {
        let Some(other) = &self.other else { return vec!["There was no other move.".into()] };
        let (played, mv) = (subject(self.played.mv), object(other.mv));
        let verdict = match self.loss {
            _ if self.is_mistake => format!("{played} loses {} against {mv}.", points(self)),
            _ if self.is_first_choice => format!("{played} is the reviewer's first choice too."),
            _ if self.trials.is_empty() => {
                format!("A short search prefers {mv}; the two were not compared.")
            }
            loss if loss >= MIN_MISTAKE => {
                format!(
                    "{played} may lose {} against {mv}, but the search may well be wrong.",
                    points(self)
                )
            }
            loss if loss >= self.error.max(0.5) => {
                format!("{played} is {} behind {mv}: too little to call a mistake.", points(self))
            }
            loss if -loss >= self.error.max(0.5) => {
                format!("{played} is {} better than {mv}, the reviewer's own idea.", points(self))
            }
            _ => format!("{played} is as good as {mv}, as far as the search can tell."),
        };
        let groups = self.groups.iter().map(|stake| self.fate(stake, other.mv));
        let area = self.area.iter().map(|area| {
            format!("It costs {} most {}: {:.0} points.", self.color.name(), area.name, area.loss)
        });
        [verdict].into_iter().chain(groups).chain(area).collect()
    }

    fn fate(&self, stake: &Stake, other: Move) -> String {
        let (owner, at) = (stake.group.color.name(), stake.group.stones[0]);
        let group = match stake.group.stones.len() {
            1 => format!("{owner}'s stone at {at}"),
            stones => format!("{owner}'s group at {at} ({stones} stones)"),
        };
        format!(
            "{group} {} from {:.0}% alive with {} to {:.0}% with {}.",
            if stake.played < stake.other { "falls" } else { "rises" },
            100.0 * stake.other,
            object(other),
            100.0 * stake.played,
            object(self.played.mv),
        )
    }

    /// The sentences, then each move's variation and reasons. No line is blank.
    pub fn account(&self, with_diagrams: bool) -> String {
        let choices = [&self.played].into_iter().chain(&self.other);
        let details = choices.flat_map(|choice| choice.account(with_diagrams));
        self.sentences.iter().cloned().chain(details).collect::<Vec<_>>().join("\n")
    }
}

impl Choice {
    fn account(&self, with_diagrams: bool) -> Vec<String> {
        let answers = self.variation.iter().skip(1).take(MOVES_LISTED);
        let answers: String = answers.map(|step| format!(" {} {},", step.color, step.mv)).collect();
        let then = if answers.is_empty() { answers } else { format!(", then{answers}") };
        let mut lines =
            vec![format!("{}{then} leads to {}.", subject(self.mv), standing(self.lead))];
        if let Some(opinion) = &self.features {
            lines.push(format!(
                "Its features make it {} likely, from {} for an average move:",
                percent(opinion.prior),
                percent(opinion.baseline)
            ));
            for Reason { name, factor, diagram } in &opinion.reasons {
                let (sign, size) =
                    if *factor < 1.0 { ('÷', 1.0 / factor) } else { ('×', *factor) };
                lines.push(format!("  {sign}{size:<5.1} {name}"));
                let rows = diagram.iter().flatten().filter(|_| with_diagrams);
                lines.extend(rows.map(|row| format!("         {row}")));
            }
        }
        lines
    }
}

/// With two significant digits.
fn percent(chance: f32) -> String {
    let decimals = (-1.0 - chance.max(1e-9).log10().floor()).max(0.0) as usize;
    format!("{:.decimals$}%", 100.0 * chance)
}

fn subject(mv: Move) -> String {
    mv.point().map_or("The pass".into(), |point| point.to_string())
}

fn object(mv: Move) -> String {
    mv.point().map_or("a pass".into(), |point| point.to_string())
}
