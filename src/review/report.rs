//! What a review found. These types are the JSON, whose shape docs/reference/json.md promises.

use serde::Serialize;

use super::comparison::MIN_MISTAKE;
use super::course::Course;
use super::explanation::{Cause, Habit, Kind, Remark};
use super::findings::Findings;
use super::groups::{self, Stake, WeakGroup};
use super::plan::Effort;
use super::position_eval::{Alternative, PositionEval};
use super::quiz::Quiz;
use super::reasons::{Explainer, Opinion};
use super::record::ReviewedGame;
use super::regions::{Part, parts};
use crate::go::variation::{Step, steps};
use crate::go::{Color, Game, Move};
use crate::life::Finding;

/// The review of a whole game, as a [`Reviewer`](super::Reviewer) makes it.
pub struct Review {
    pub(super) record: ReviewedGame,
    pub(super) playouts: u64,
    /// Before each move, and after the last.
    pub(super) positions: Vec<PositionReport>,
    pub(super) moves: Vec<MoveReview>,
    pub(super) course: Course,
    pub(super) effort: Effort,
    /// The groups whose life a player left to the opponent, by proof.
    pub(super) missed_problems: Vec<Finding>,
}

/// One position. Figures are Black's, and rows run from the top.
#[derive(Serialize)]
pub struct PositionReport {
    #[serde(flatten)]
    diagram: Diagram,
    pub lead: f32,
    pub error: f32,
    deviation: f32,
    pub win_rate: f32,
    pub is_unclear: bool,
    /// In percent.
    ownership: Vec<Vec<i8>>,
    weak_groups: Vec<WeakGroup>,
    candidates: Vec<Alternative>,
}

/// What is known of a position without a search.
#[derive(Serialize)]
pub struct Diagram {
    stones: Vec<String>,
    /// By Black, and by White.
    captures: [usize; 2],
}

/// One move, judged. It serializes as a move of `docs/reference/json.md`, which has more than
/// the fields here.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// Counted from 1.
    pub number: usize,
    /// Who played it.
    pub color: Color,
    /// The points that it loses against the best other move. It is negative if it seems to gain.
    pub loss: f32,
    /// The standard error of the loss.
    pub error: f32,
    /// The loss from which it is a mistake. Only a move that was compared has one.
    pub(super) threshold: Option<f32>,
    /// Whether the loss is large and sure, or the move plainly does nothing.
    pub is_mistake: bool,
    pub(crate) verdict: Verdict,
    /// Whether it belongs in the list of mistakes.
    pub(super) is_listed: bool,
    /// Whether either player could still win. A move that is judged by itself counts as open.
    pub(super) is_open: bool,
    /// Whether it plainly does nothing, which makes it a mistake whatever the searches say.
    pub(crate) is_futile: bool,
    pub(super) is_first_choice: bool,
    pub(super) trials: Vec<Trial>,
    pub(super) played: Choice,
    /// The best move but the one played, if one was measured.
    pub(super) other: Option<Choice>,
    pub(super) groups: Vec<Stake>,
    pub(super) area: Option<Part>,
    pub(super) parts: Vec<Part>,
    pub(super) kind: Option<Kind>,
    pub(crate) cause: Option<Cause>,
    pub(super) habit: Option<Habit>,
    pub(super) explanation: Vec<Remark>,
    pub(super) quiz: Option<Quiz>,
    /// The verdict in words, then its reasons. There are none if nothing is known of the move.
    pub sentences: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Mistake,
    /// It may well lose points.
    Uncertain,
    /// It belongs to a fight that the engine cannot read.
    Unclear,
    Fine,
    /// It was not measured, or its loss is smaller than the error.
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    loss: f32,
    playouts: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    #[serde(rename = "move")]
    pub mv: Move,
    /// Black's lead after it.
    pub lead: f32,
    /// It starts with the move.
    pub variation: Vec<Step>,
    pub features: Option<Opinion>,
}

/// The position in which a move is judged.
pub struct Context<'a> {
    pub game: &'a Game,
    pub before: &'a PositionEval,
    pub explainer: &'a Explainer<'a>,
    /// Whether it lies in a fight that the engine cannot read.
    pub is_unclear: bool,
}

impl Review {
    /// Each move of the record's main line.
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }
}

impl Diagram {
    pub fn new(game: &Game) -> Self {
        Self {
            stones: game.position().rows(),
            captures: Color::BOTH.map(|color| game.captures(color)),
        }
    }
}

impl PositionReport {
    pub fn new(game: &Game, eval: &PositionEval, is_unclear: bool) -> Self {
        let (size, position) = (game.size(), game.position());
        let percent = |row: &[f32]| row.iter().map(|own| (100.0 * own).round() as i8).collect();
        Self {
            diagram: Diagram::new(game),
            lead: eval.lead,
            error: eval.variance().sqrt(),
            deviation: eval.deviation,
            win_rate: eval.win_rate,
            is_unclear,
            ownership: eval.ownership.rchunks(size.width()).map(percent).collect(),
            weak_groups: groups::weak_groups(position, &eval.ownership),
            candidates: eval.alternatives(),
        }
    }
}

impl MoveReview {
    /// The move.
    pub fn played(&self) -> Move {
        self.played.mv
    }

    /// The move that the reviewer prefers, if this one is or may be a mistake.
    pub fn better(&self) -> Option<Move> {
        let is_worse = matches!(self.verdict, Verdict::Mistake | Verdict::Uncertain);
        self.other.as_ref().filter(|_| is_worse).map(|other| other.mv)
    }

    /// Whether the loss is sure enough to be told as a figure. That of a futile move may not be.
    pub(super) fn has_figure(&self) -> bool {
        self.loss >= MIN_MISTAKE.max(self.error)
    }
}

impl Context<'_> {
    /// Judges a move that was not compared, by the searches before and `after` it.
    pub fn uncompared(&self, mv: Move, after: &PositionEval) -> MoveReview {
        let (before, color) = (self.before, self.before.to_move);
        let line =
            |mv| if before.first_choice() == Some(mv) { before.line.clone() } else { vec![mv] };
        let choice = |mv, lead| self.choice(steps(self.game, color, &line(mv)), lead);
        // The two leads stand side by side, so they have to come from the same search.
        let measured = before
            .moves_but(&[mv])
            .next()
            .and_then(|other| Some((before.lead_after(mv)?, other, before.lead_after(other)?)));
        let is_first_choice = before.first_choice() == Some(mv);
        let behind = |&(own, _, other): &(f32, Move, f32)| color.sign() * (other - own);
        let measured =
            measured.filter(|it| behind(it) < if is_first_choice { 0.0 } else { MIN_MISTAKE });
        let (played, other) = match measured {
            Some((own, other, lead)) => (choice(mv, own), Some(choice(other, lead))),
            None if is_first_choice => (choice(mv, after.lead), None),
            None => {
                (choice(mv, after.lead), before.first_choice().map(|it| choice(it, before.lead)))
            }
        };
        let verdict = match is_first_choice || measured.is_some() {
            _ if self.is_unclear => Verdict::Unclear,
            true => Verdict::Fine,
            false => Verdict::Unknown,
        };
        let error = (before.variance() + after.variance()).sqrt();
        self.review(verdict, (before.fall_to(after), error), played, other).in_words()
    }

    /// Judges a move by its comparison with the best other one.
    pub fn compared(&self, findings: &Findings<'_>) -> MoveReview {
        let loss = findings.loss;
        let verdict = match loss.points {
            _ if findings.futility.is_some() => Verdict::Mistake,
            _ if self.is_unclear || findings.is_misread => Verdict::Unclear,
            points if points >= loss.threshold => Verdict::Mistake,
            points @ MIN_MISTAKE.. if points < loss.error => Verdict::Unknown,
            MIN_MISTAKE.. => Verdict::Uncertain,
            _ => Verdict::Fine,
        };
        let [played, other] =
            [0, 1].map(|side| self.choice(findings.variations[side].clone(), findings.leads[side]));
        let mut review = self.review(verdict, (loss.points, loss.error), played, Some(other));
        review.threshold = Some(loss.threshold);
        review.trials =
            findings.trials.iter().map(|&(loss, playouts)| Trial { loss, playouts }).collect();
        // The comparison is the longer search, so it overrules the first.
        review.is_first_choice &= loss.points <= 0.0;
        review.is_futile = findings.futility.is_some();
        if review.better().is_some() {
            if review.has_figure() {
                review.groups.clone_from(&findings.stakes);
                review.parts = parts(&findings.swings, loss.points);
                review.area = review.parts.first().copied();
            }
            let evidence = findings.evidence();
            review.kind = Some(evidence.kind());
            (review.cause, review.explanation) = evidence.explanation();
            review.habit = review.cause.map(Cause::habit);
        }
        review.in_words()
    }

    /// A move that belongs to the handicap, which is not judged.
    pub fn handicap(&self, mv: Move) -> MoveReview {
        let played = self.choice(steps(self.game, self.before.to_move, &[mv]), self.before.lead);
        let sentences = vec!["This move places the handicap.".into()];
        MoveReview { sentences, ..self.review(Verdict::Unknown, (0.0, 0.0), played, None) }
    }

    fn review(
        &self,
        verdict: Verdict,
        (loss, error): (f32, f32),
        played: Choice,
        other: Option<Choice>,
    ) -> MoveReview {
        MoveReview {
            number: self.game.moves().len() + 1,
            color: self.before.to_move,
            loss,
            error,
            threshold: None,
            is_mistake: verdict == Verdict::Mistake,
            verdict,
            is_listed: false,
            is_open: true,
            is_futile: false,
            is_first_choice: self.before.first_choice() == Some(played.mv),
            trials: Vec::new(),
            played,
            other,
            groups: Vec::new(),
            area: None,
            parts: Vec::new(),
            kind: None,
            cause: None,
            habit: None,
            explanation: Vec::new(),
            quiz: None,
            sentences: Vec::new(),
        }
    }

    fn choice(&self, variation: Vec<Step>, lead: f32) -> Choice {
        let (Step { color, mv, .. }, ownership) = (&variation[0], &self.before.ownership);
        let features = self.explainer.opinion(self.game, *color, *mv, ownership);
        Choice { mv: *mv, lead, variation, features }
    }
}
