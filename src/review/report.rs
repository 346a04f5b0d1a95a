//! What a review found. These types are the JSON, whose shape docs/review-json.md promises.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::comparison::Comparison;
use super::groups::{self, Area, Stake, WeakGroup};
use super::position_eval::PositionEval;
use super::reasons::{Explainer, Opinion};
use crate::go::{Color, Game, Legality, Move, Point, Position};

#[derive(Serialize)]
pub struct Review {
    pub playouts: u64,
    /// Before each move, and after the last.
    pub positions: Vec<PositionReport>,
    pub moves: Vec<MoveReview>,
}

/// One position. Figures are Black's, and rows run from the top.
#[derive(Serialize)]
pub struct PositionReport {
    stones: Vec<String>,
    pub lead: f32,
    pub deviation: f32,
    pub win_rate: f32,
    /// In percent.
    ownership: Vec<Vec<i8>>,
    weak_groups: Vec<WeakGroup>,
}

/// One move, judged.
#[derive(Serialize)]
pub struct MoveReview {
    pub number: usize,
    #[serde(serialize_with = "shown")]
    pub color: Color,
    pub loss: f32,
    pub error: f32,
    /// The loss from which it is a mistake. Only a suspect has one.
    pub threshold: Option<f32>,
    pub is_mistake: bool,
    pub is_first_choice: bool,
    /// None unless the move was a suspect.
    pub trials: Vec<Trial>,
    pub played: Choice,
    /// The best move but the one played.
    pub other: Option<Choice>,
    pub groups: Vec<Stake>,
    pub area: Option<Area>,
    /// The figures above in words.
    pub sentences: Vec<String>,
}

#[derive(Serialize)]
pub struct Trial {
    loss: f32,
    playouts: u64,
}

#[derive(Serialize)]
pub struct Choice {
    #[serde(rename = "move", serialize_with = "shown")]
    pub mv: Move,
    /// Black's lead after it.
    pub lead: f32,
    /// It starts with the move.
    pub variation: Vec<Step>,
    pub features: Option<Opinion>,
}

#[derive(Serialize)]
pub struct Step {
    #[serde(serialize_with = "shown")]
    pub color: Color,
    #[serde(rename = "move", serialize_with = "shown")]
    pub mv: Move,
    #[serde(serialize_with = "all_shown")]
    captures: Vec<Point>,
}

impl Review {
    /// The mistakes of `color`, the biggest first.
    pub fn mistakes(&self, color: Color) -> Vec<&MoveReview> {
        let mut mistakes: Vec<_> =
            self.moves.iter().filter(|turn| turn.is_mistake && turn.color == color).collect();
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        mistakes
    }
}

impl PositionReport {
    pub(super) fn new(position: &Position, eval: &PositionEval) -> Self {
        let size = position.size();
        let mark = |point| position.at(point).map_or('.', Color::mark);
        let marks: Vec<_> = size.points().map(mark).collect();
        let percent = |row: &[f32]| row.iter().map(|own| (100.0 * own).round() as i8).collect();
        Self {
            stones: marks.rchunks(size.width()).map(String::from_iter).collect(),
            lead: eval.lead,
            deviation: eval.deviation,
            win_rate: eval.win_rate,
            ownership: eval.ownership.rchunks(size.width()).map(percent).collect(),
            weak_groups: groups::weak_groups(position, &eval.ownership),
        }
    }
}

impl MoveReview {
    /// Judges `mv` in `game` by the comparison, or else by the glances before and after it.
    pub(super) fn new(
        game: &Game,
        mv: Move,
        [before, after]: [&PositionEval; 2],
        comparison: Option<&Comparison>,
        explainer: &Explainer<'_>,
    ) -> Self {
        let color = before.to_move;
        let choice = |line: &[Move], lead| Choice {
            mv: line[0],
            lead,
            variation: steps(game, color, line),
            features: explainer.opinion(game, color, line[0], &before.ownership),
        };
        let (played, other) = match comparison.map(|it| (&it.sides, it.leads())) {
            Some(([played, other], leads)) => {
                (choice(&played.line(), leads[0]), Some(choice(&other.line(), leads[1])))
            }
            None => (
                choice(&[mv], after.lead),
                before.line_without(mv).map(|it| choice(it, before.lead)),
            ),
        };
        let mut turn = Self {
            number: game.moves().len() + 1,
            color,
            loss: before.fall_to(after),
            error: (before.variance() + after.variance()).sqrt(),
            threshold: None,
            is_mistake: false,
            is_first_choice: before.lines.first().is_some_and(|line| line[0] == mv),
            trials: Vec::new(),
            played,
            other,
            groups: Vec::new(),
            area: None,
            sentences: Vec::new(),
        };
        if let Some(comparison) = comparison {
            turn.adopt(comparison, game.position(), before);
        }
        turn.sentences = turn.in_words();
        turn
    }

    fn adopt(&mut self, comparison: &Comparison, position: &Position, before: &PositionEval) {
        (self.loss, self.error) = (comparison.loss(), comparison.error());
        self.threshold = Some(comparison.threshold());
        self.is_mistake = self.loss >= comparison.threshold();
        self.trials =
            comparison.trials().map(|(loss, playouts)| Trial { loss, playouts }).collect();
        if self.is_mistake {
            let [played, other] = comparison.sides.each_ref().map(|side| side.ownership());
            self.is_first_choice = false;
            self.groups =
                groups::stakes(position, self.color, [&before.ownership, &played, &other]);
            self.area = groups::costliest_area(position.size(), self.color, &played, &other);
        }
    }
}

/// The players' alternate moves, as far as they can be played and without passes at the end.
fn steps(game: &Game, first: Color, line: &[Move]) -> Vec<Step> {
    let mut game = game.clone();
    let step = |(color, &mv): (Color, &Move)| {
        let stones = game.position().stones().map(|(_, stone)| stone);
        let mut captures: Vec<_> = stones.chain(mv.point()).collect();
        game.accept(color, mv, Legality::Lenient).ok()?;
        captures.retain(|&stone| game.stone(stone).is_none());
        Some(Step { color, mv, captures })
    };
    let length = line.iter().rposition(|&mv| mv != Move::Pass).map_or(1, |last| last + 1);
    [first, !first].into_iter().cycle().zip(&line[..length]).map_while(step).collect()
}

pub(super) fn shown<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub(super) fn all_shown<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(points.iter().map(Point::to_string))
}
