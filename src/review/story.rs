//! The story of a game: where it turned, where each side lost its points, and what to learn.

use std::collections::BTreeMap;

use serde::Serialize;

use super::course::Course;
use super::explanation::Cause;
use super::report::{MoveReview, Review, Verdict};
use super::words::listing;
use crate::go::{Color, Move, Point, Position};

/// Each phase, with the share of the board's points that have been played on when it ends.
const PHASES: [(&str, f32); 3] =
    [("opening", 0.14), ("middle game", 0.45), ("endgame", f32::INFINITY)];
/// Leads this many points apart are as good as the same.
const SAME_LEAD: f32 = 3.0;
/// A point is told of if so many moves missed it, each within so many moves of the last.
const MIN_MISSES: usize = 3;
const MAX_PAUSE: usize = 12;
const MAX_LESSONS: usize = 3;

#[derive(Serialize)]
pub struct Story {
    turn: Option<Turn>,
    phases: Vec<Phase>,
    missed_point: Option<MissedPoint>,
    lessons: Vec<Lesson>,
    /// All of the above in words.
    pub sentences: Vec<Sentence>,
}

/// The moves in which the player who ends far behind lost the game.
#[derive(Serialize)]
struct Turn {
    loser: Color,
    first: usize,
    last: usize,
    /// The loser's lead before and after them.
    leads: [f32; 2],
    /// The loser's costliest clear mistake among them.
    mistake: Option<usize>,
}

#[derive(Serialize)]
struct Phase {
    name: &'static str,
    /// What the listed mistakes of Black, and of White, lose in it.
    losses: [f32; 2],
}

/// A point that the reviewer wanted for both players, move after move.
#[derive(Serialize)]
struct MissedPoint {
    point: Point,
    moves: Vec<usize>,
}

/// The listed mistakes of one player that have one cause.
#[derive(Serialize)]
struct Lesson {
    color: Color,
    cause: Cause,
    moves: Vec<usize>,
    loss: f32,
}

#[derive(Serialize)]
pub struct Sentence {
    pub text: String,
    /// The move that shows it best.
    #[serde(rename = "move")]
    number: Option<usize>,
}

impl Story {
    pub fn new(Review { record, course, moves, .. }: &Review) -> Self {
        // A point that is missed again and again is lost only once, so only listed mistakes count.
        let mistakes: Vec<_> = moves.iter().filter(|it| it.is_listed && it.is_mistake).collect();
        let turn = Turn::new(course, &mistakes);
        let phases = phases(record.before(0).position(), moves.len(), &mistakes);
        let (missed_point, lessons) = (missed_point(moves), lessons(&mistakes));

        let mut sentences = vec![turn.as_ref().map_or_else(|| outcome(course), Turn::in_words)];
        sentences.extend(Color::BOTH.into_iter().filter_map(|color| losses(color, &phases)));
        sentences.extend(missed_point.iter().map(MissedPoint::in_words));
        sentences.extend(lessons.iter().map(Lesson::in_words));
        Self { turn, phases, missed_point, lessons, sentences }
    }
}

impl Turn {
    fn new(course: &Course, mistakes: &[&MoveReview]) -> Option<Self> {
        let (decided, loser) = (course.decided_from.filter(|&it| it > 0)?, !course.leader);
        let lead = |index: usize| loser.sign() * course.leads[index];
        let best = (0..decided).map(lead).fold(f32::MIN, f32::max);
        let start = (0..decided).rfind(|&index| lead(index) >= best - SAME_LEAD)?;
        let own = mistakes.iter().filter(|it| it.color == loser && it.has_figure());
        let within = own.filter(|it| (start + 1..=decided).contains(&it.number));
        let mistake = within.max_by(|a, b| a.loss.total_cmp(&b.loss)).map(|it| it.number);
        Some(Self {
            loser,
            first: start + 1,
            last: decided,
            leads: [start, decided].map(lead),
            mistake,
        })
    }

    fn in_words(&self) -> Sentence {
        let Self { loser, first, last, leads, mistake } = *self;
        let [from, to] = leads.map(|lead| match lead.abs() {
            ..1.0 => "even".into(),
            points => format!("{points:.0} {}", if lead > 0.0 { "ahead" } else { "behind" }),
        });
        let (when, blame) = match mistake {
            _ if first == last => (format!("at move {last}"), String::new()),
            Some(number) => (
                format!("in moves {first} to {last}"),
                format!(" The costliest mistake there is move {number}."),
            ),
            None => (
                format!("in moves {first} to {last}"),
                " No single move is clearly to blame.".into(),
            ),
        };
        let text = format!(
            "The game turned {when}, where {} went from about {from} to {to}.{blame}",
            loser.name()
        );
        Sentence { text, number: mistake.or(Some(first)) }
    }
}

/// The first sentence for a game that never turned.
fn outcome(course: &Course) -> Sentence {
    let text = match course.decided_from {
        Some(_) => format!("{} was far ahead from the start to the end.", course.leader.name()),
        None => "At the last move, neither side was clearly far ahead.".into(),
    };
    Sentence { text, number: None }
}

/// The phases that a game of so many `moves` reaches.
fn phases(start: &Position, moves: usize, mistakes: &[&MoveReview]) -> Vec<Phase> {
    let (stones, area) = (start.stones().count(), start.size().area());
    let phase_of = |number: usize| {
        PHASES.partition_point(|it| it.1 * (area as f32) < (stones + number) as f32)
    };
    let phase = |index: usize| {
        let mut losses = [0.0; 2];
        for turn in mistakes.iter().filter(|it| phase_of(it.number) == index && it.has_figure()) {
            losses[turn.color as usize] += turn.loss;
        }
        Phase { name: PHASES[index].0, losses }
    };
    (phase_of(1)..=phase_of(moves)).map(phase).collect()
}

fn losses(color: Color, phases: &[Phase]) -> Option<Sentence> {
    let costly = phases.iter().filter(|phase| phase.losses[color as usize] > 0.0);
    let parts = costly.enumerate().map(|(index, Phase { name, losses })| {
        format!(
            "{:.0}{} in the {name}",
            losses[color as usize],
            if index == 0 { " points" } else { "" }
        )
    });
    let text = format!("{}'s clear mistakes cost about {}.", color.name(), listing(parts)?);
    Some(Sentence { text, number: None })
}

/// The point that was missed longest. At least one of the misses is a sure mistake.
fn missed_point(moves: &[MoveReview]) -> Option<MissedPoint> {
    let mut misses = BTreeMap::<Point, Vec<&MoveReview>>::new();
    for turn in moves.iter().filter(|it| it.verdict != Verdict::Fine && !it.is_first_choice) {
        if let Some(Move::Play(point)) = turn.other.as_ref().map(|other| other.mv) {
            misses.entry(point).or_default().push(turn);
        }
    }
    let runs = misses.iter().flat_map(|(&point, turns)| {
        turns.chunk_by(|a, b| b.number - a.number <= MAX_PAUSE).map(move |run| (point, run))
    });
    let is_telling = |(_, run): &(Point, &[&MoveReview])| {
        run.len() >= MIN_MISSES
            && run.iter().any(|turn| turn.color != run[0].color)
            && run.iter().any(|turn| turn.is_mistake && turn.has_figure())
    };
    let (point, run) = runs.filter(is_telling).max_by_key(|(_, run)| run.len())?;
    Some(MissedPoint { point, moves: run.iter().map(|turn| turn.number).collect() })
}

impl MissedPoint {
    fn in_words(&self) -> Sentence {
        let Self { point, moves } = self;
        let (times, first, last) = (moves.len(), moves[0], moves[moves.len() - 1]);
        let text = format!(
            "Both players missed {point}, {times} times in all from move {first} to move {last}."
        );
        Sentence { text, number: Some(first) }
    }
}

/// The costliest causes, with those of the open game first.
fn lessons(mistakes: &[&MoveReview]) -> Vec<Lesson> {
    let mut lessons: Vec<(bool, Lesson)> = Vec::new();
    for (turn, cause) in mistakes.iter().filter_map(|turn| Some((turn, turn.cause?))) {
        let known = lessons.iter().position(|(_, it)| (it.color, it.cause) == (turn.color, cause));
        let index = known.unwrap_or_else(|| {
            let lesson = Lesson { color: turn.color, cause, moves: Vec::new(), loss: 0.0 };
            lessons.push((turn.is_open, lesson));
            lessons.len() - 1
        });
        lessons[index].1.moves.push(turn.number);
        lessons[index].1.loss += if turn.has_figure() { turn.loss } else { 0.0 };
    }
    lessons.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.loss.total_cmp(&a.1.loss)));
    lessons.into_iter().take(MAX_LESSONS).map(|(_, lesson)| lesson).collect()
}

impl Lesson {
    fn in_words(&self) -> Sentence {
        let noun = if self.moves.len() == 1 { "move" } else { "moves" };
        let moves = listing(self.moves.iter().map(usize::to_string)).unwrap_or_default();
        let text = format!(
            "A lesson for {}: {} ({noun} {moves}).",
            self.color.name(),
            self.cause.habit().advice
        );
        Sentence { text, number: self.moves.first().copied() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_slips_away_has_a_turn_though_no_move_is_to_blame() {
        let leads = vec![0.0, 9.0, 17.0, 16.0, 8.0, 0.0, -8.0, -22.0, -25.0];
        let course = Course { leads, leader: Color::White, decided_from: Some(7) };
        assert_eq!(
            Turn::new(&course, &[]).unwrap().in_words().text,
            "The game turned in moves 4 to 7, where Black went from about 16 ahead to 22 behind. \
             No single move is clearly to blame."
        );
        assert!(Turn::new(&Course { decided_from: Some(0), ..course }, &[]).is_none());
    }
}
