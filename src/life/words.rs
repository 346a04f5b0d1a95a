//! Answers in a player's words, as text and as SGF.

use std::fmt;

use super::answer::{GroupStatus, Outcome, Reading, Refutation, Solution};
use super::find::{Difficulty, Finding};
use crate::go::sgf::{Answer, Card};
use crate::go::variation::steps;
use crate::go::{Color, Crop, Game, Move};

/// So few stones are captured or saved, where a group is killed or lives.
const FEW_STONES: usize = 3;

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
    /// What the problem asks, such as `Black to kill.`
    pub fn task(&self) -> String {
        let (group, own) = (&self.group, self.reading());
        let goal = match (self.result, self.to_play == group.color) {
            _ if own.moves.is_empty() => {
                let result = group.result_in_words(own.result, own.ko_taker, own.proven);
                let player = own.first.name();
                return format!("No move of {player}'s decides the stones at stake: {result}.");
            }
            (Outcome::Ko, _) => "make a ko",
            (Outcome::Seki, _) => "make a seki",
            (_, true) if group.stones.len() <= FEW_STONES => "save the marked stones",
            (_, false) if group.stones.len() <= FEW_STONES => "capture the marked stones",
            (_, true) => "live",
            (_, false) => "kill",
        };
        let doubt = if self.proven { "" } else { " The answer is an estimate." };
        format!("{} to {goal}.{doubt}", self.to_play.name())
    }

    /// The problem as SGF, with a variation for each right move and each refutation. `game` is the
    /// one that the problem was made from.
    pub fn to_sgf(&self, game: &Game) -> String {
        self.card(game, "").to_sgf()
    }

    pub(crate) fn card(&self, game: &Game, title: &str) -> Card {
        let (group, own) = (&self.group, self.reading());
        let answer = |line: &[Move], is_right, mut comment: String| {
            comment[..1].make_ascii_uppercase();
            Answer { variation: steps(game, self.to_play, line), is_right, comment: comment + "." }
        };
        let right = own.moves.iter().map(|mv| {
            let line = if own.line.first() == Some(mv) { &own.line[..] } else { &[*mv] };
            answer(line, true, group.result_in_words(own.result, own.ko_taker, own.proven))
        });
        let wrong = self.refutations.iter();
        let wrong = wrong.map(|it| answer(&it.line, false, group.refutation_in_words(it)));
        let answers: Vec<_> = right.chain(wrong).filter(|it| !it.variation.is_empty()).collect();
        // A wrong move may be far away, and the problem need not show that part of the board.
        let mut shown = [&group.stones[..], &group.region].concat();
        shown.extend(own.line.iter().chain(&own.moves).filter_map(|mv| mv.point()));
        Card {
            title: title.into(),
            crop: Crop::round(game.size(), &shown),
            group: group.stones.clone(),
            answers,
            is_complete: own.has_all_moves,
            ..Card::new(game.position(), self.to_play, self.task() + &game.ko_ban(self.to_play))
        }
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
