//! A review's figures as sentences. None says more than its figures do.

use super::groups::Stake;
use super::reasons::Reason;
use super::regions::Part;
use super::report::{Choice, MoveReview, Verdict};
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

/// Such as `a, b and c`, unless there are no items.
pub fn listing(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<_> = items.collect();
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}

impl MoveReview {
    /// The review with its sentences: the verdict, then the explanation.
    pub(super) fn in_words(mut self) -> Self {
        let reasons = self.explanation.iter().map(|remark| remark.text.clone());
        self.sentences = self.verdict_in_words().into_iter().chain(reasons).collect();
        self
    }

    fn verdict_in_words(&self) -> Option<String> {
        let (played, points) = (subject(self.played.mv), points(self));
        let mv = self.other.as_ref().map(|other| object(other.mv)).unwrap_or_default();
        let is_telling = !self.trials.is_empty() && self.loss.abs() >= self.error.max(0.5);
        Some(match self.verdict {
            Verdict::Unknown if self.trials.is_empty() => return None,
            Verdict::Unknown => {
                format!("{played} may be better or worse than {mv}: the reviewer cannot tell.")
            }
            Verdict::Mistake if !self.has_figure() => format!("{played} is a wasted move."),
            Verdict::Mistake => format!("{played} loses {points} compared with {mv}."),
            Verdict::Uncertain => {
                format!(
                    "{played} may lose {points} compared with {mv}, but the reviewer is not sure."
                )
            }
            Verdict::Unclear => {
                "The reviewer cannot read this fight, so it does not judge the move.".into()
            }
            Verdict::Fine if self.is_first_choice => {
                format!("{played} is the reviewer's first choice too.")
            }
            Verdict::Fine if is_telling && self.loss > 0.0 => {
                format!("{played} is {points} behind {mv}: too little to call a mistake.")
            }
            Verdict::Fine if is_telling => {
                format!("{played} is {points} better than {mv}, the reviewer's own idea.")
            }
            Verdict::Fine => {
                format!("{played} is about as good as {mv}, as far as the reviewer can tell.")
            }
        })
    }

    /// A group's chances with either move.
    fn fate(&self, stake: &Stake, other: Move) -> String {
        format!(
            "{} {} from {:.0}% alive with {} to {:.0}% with {}.",
            stake.group.name(),
            if stake.played < stake.other { "falls" } else { "rises" },
            100.0 * stake.other,
            object(other),
            100.0 * stake.played,
            object(self.played.mv),
        )
    }

    /// Where the loss lies. The figures add up to it.
    fn parts_in_words(&self) -> Option<String> {
        let part = |part: &Part| {
            let verb = if part.loss < 0.0 { "gains" } else { "loses" };
            format!("{verb} {:.1} {}", part.loss.abs(), part.name)
        };
        Some(format!("In points, it {}.", listing(self.parts.iter().map(part))?))
    }

    /// The sentences, the figures behind them, then each move's variation, and its factors if those
    /// are wanted. No line is blank.
    pub(crate) fn account(&self, with_factors: bool) -> String {
        let fates = self
            .other
            .iter()
            .flat_map(|other| self.groups.iter().map(|it| self.fate(it, other.mv)));
        let figures = fates.chain(self.parts_in_words());
        let choices = [&self.played].into_iter().chain(&self.other);
        let details = choices.flat_map(|choice| choice.account(with_factors));
        self.sentences.iter().cloned().chain(figures).chain(details).collect::<Vec<_>>().join("\n")
    }
}

impl Choice {
    fn account(&self, with_factors: bool) -> Vec<String> {
        let answers = self.variation.iter().skip(1).take(MOVES_LISTED);
        let answers: String = answers.map(|step| format!(" {} {},", step.color, step.mv)).collect();
        let then = if answers.is_empty() { answers } else { format!(", then{answers}") };
        let mut lines =
            vec![format!("{}{then} leads to {}.", subject(self.mv), standing(self.lead))];
        if let Some(opinion) = self.features.as_ref().filter(|_| with_factors) {
            lines.push(format!(
                "Why it looks natural or odd, at {} likely against {} for an average move:",
                percent(opinion.prior),
                percent(opinion.baseline)
            ));
            for Reason { name, factor, diagram } in &opinion.reasons {
                let (sign, size) =
                    if *factor < 1.0 { ('÷', 1.0 / factor) } else { ('×', *factor) };
                lines.push(format!("  {sign}{size:<5.1} {name}"));
                let rows = diagram.iter().flatten();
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
