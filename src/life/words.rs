//! Answers in a player's words, as text and as SGF.

use std::fmt;

use super::answer::{GroupStatus, Outcome, Reading, Refutation, Solution};
use super::find::{Difficulty, Finding};
use crate::go::sgf::{Answer, write_problem};
use crate::go::{Color, Game, Move};

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dies => "dies",
            Self::Ko => "ko",
            Self::Seki => "seki",
            Self::Lives => "lives",
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (group, own) = (&self.group, self.reading());
        writeln!(f, "{}", self.summary())?;
        if !own.line.is_empty() {
            let title = if own.moves.is_empty() { "Best try" } else { "Main line" };
            writeln!(f, "{title}: {}", line_in_words(self.to_play, &own.line))?;
        }
        for wrong in &self.refutations {
            let line = line_in_words(self.to_play, &wrong.line);
            writeln!(f, "Not {}: {} ({line})", wrong.mv, group.refutation_in_words(wrong))?;
        }
        write!(f, "{}", group.assumption())
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let difficulty = match self.difficulty {
            Difficulty::Easy => "An easy",
            Difficulty::Intermediate => "An intermediate",
            Difficulty::Hard => "A hard",
        };
        let (player, played) = (self.solution.to_play.name(), self.played);
        match self.found {
            true => writeln!(f, "{difficulty} problem, which {player} solved with {played}.")?,
            false => {
                writeln!(f, "{difficulty} problem, which {player} missed by playing {played}.")?
            }
        }
        self.solution.fmt(f)
    }
}

impl Solution {
    /// The problem as SGF, with a variation for each right move and each refutation. `game` is the
    /// one that the problem was made from.
    pub fn to_sgf(&self, game: &Game) -> String {
        let (group, own) = (&self.group, self.reading());
        let comment = group.result_in_words(own.result, own.ko_taker, own.proven) + ".";
        let right = own.moves.iter().map(|&mv| Answer {
            moves: if own.line.first() == Some(&mv) { own.line.clone() } else { vec![mv] },
            is_right: true,
            comment: comment.clone(),
        });
        let wrong = self.refutations.iter().map(|wrong| Answer {
            moves: wrong.line.clone(),
            is_right: false,
            comment: group.refutation_in_words(wrong) + ".",
        });
        let answers: Vec<_> = right.chain(wrong).collect();
        // A problem program shows the first comment at once, so it gives no move away.
        let task = match own.moves.is_empty() {
            true => self.summary(),
            false => format!("{} to play.", self.to_play.name()),
        };
        write_problem(game.position(), self.to_play, &group.stones, &task, &answers)
    }

    fn summary(&self) -> String {
        let group = &self.group;
        let stones = match group.stones[..] {
            [stone] => format!("stone at {stone}"),
            ref stones => format!("{} stones at {}", stones.len(), stones[0]),
        };
        let [own, other] =
            [self.to_play, !self.to_play].map(|first| group.reading_in_words(group.reading(first)));
        format!("At stake: {}'s {stones}.\n{own}\n{other}", group.color.name())
    }
}

impl GroupStatus {
    /// Such as `Black first: White dies, proven. Play B2.`
    pub(crate) fn reading_in_words(&self, reading: &Reading) -> String {
        let Reading { first, result, ko_taker, proven, ref moves, has_all_moves, .. } = *reading;
        let moves: Vec<_> = moves.iter().map(Move::to_string).collect();
        let advice = match &moves[..] {
            [] => "No move changes that".into(),
            [only] if has_all_moves => format!("Only {only} works"),
            _ if has_all_moves || !proven => format!("Play {}", moves.join(" or ")),
            _ => format!(
                "Play {}; there was no time to read all the other moves",
                moves.join(" or ")
            ),
        };
        format!(
            "{} first: {}. {advice}.",
            first.name(),
            self.result_in_words(result, ko_taker, proven)
        )
    }

    fn refutation_in_words(&self, wrong: &Refutation) -> String {
        self.result_in_words(wrong.result, wrong.ko_taker, wrong.proven)
    }

    fn result_in_words(&self, result: Outcome, ko_taker: Option<Color>, proven: bool) -> String {
        let owner = self.color.name();
        let result = match (result, ko_taker) {
            (_, Some(taker)) => format!("it is a ko, which {} takes first", taker.name()),
            (Outcome::Seki, _) => format!("{owner} lives in seki"),
            _ => format!("{owner} {result}"),
        };
        result + if proven { ", by proof" } else { ", by estimate" }
    }

    /// What a proof takes for granted, or what an estimate is worth.
    pub(crate) fn assumption(&self) -> String {
        if !self.attack.proven && !self.defense.proven {
            return "An estimate comes from a search that may have missed a move.".into();
        }
        match self.is_confined {
            true => format!(
                "The proof assumes that play stays on the {} points of your region, that the stones round it live, \
                and that the empty points outside it are {}'s.",
                self.region.len(),
                (!self.color).name()
            ),
            false => "The proof assumes only that chains with ample room and liberties live. It allows every move on the board.".into(),
        }
    }
}

/// Such as `B B2, W A2`.
fn line_in_words(first: Color, moves: &[Move]) -> String {
    let colors = [first, !first].into_iter().cycle();
    let moves: Vec<_> = colors.zip(moves).map(|(color, mv)| format!("{color} {mv}")).collect();
    moves.join(", ")
}
