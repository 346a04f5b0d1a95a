//! The move played against the best other move.
//!
//! The change of the lead from one position to the next is a poor measure alone, since the two
//! searches have different players to move and see different dangers. After two moves of one
//! player, both searches have the same task, and most of their bias cancels. But they cannot see a
//! punishment that only the game's next moves show. So the two measures are pooled.

use super::affected::affected_area;
use super::position_eval::{Estimate, PositionEval};
use super::smoothed_leads::SmoothedLeads;
use crate::engine::Analysis;
use crate::error::Result;
use crate::go::{Color, Game, Legality, Move, Size};

/// A smaller loss is no mistake, however sure it is.
pub const MIN_MISTAKE: f32 = 3.0;
/// By how many standard errors a mistake's loss has to clear zero.
pub const CLEARANCE: f32 = 2.0;
/// How much of a loss comes from the fall of the lead in the game, as fitted to training games. The
/// rest comes from the trials.
const HINDSIGHT_SHARE: f32 = 0.7;
/// The part of an error that grows with the loss. Another seed reads a large fight another way,
/// which the spread of one search's playouts does not show.
const RELATIVE_ERROR: f32 = 0.12;
/// The moves of each variation that mark the affected area.
const MOVES_THAT_AFFECT: usize = 6;

pub struct Comparison {
    /// The move played, the best other one, and then any rivals of that.
    pub sides: Vec<Side>,
    size: Size,
    /// If strong players often choose a move, a search that dislikes it is often wrong. So the
    /// higher its prior, the larger the loss must be before it is called a mistake.
    least_mistake: f32,
    /// How much the lead that was known beforehand counts, beside the searches made for the
    /// comparison.
    trust: f32,
}

/// One move, and the independent searches of the position after it.
pub struct Side {
    pub color: Color,
    pub mv: Move,
    /// Black's lead, as far as it was known before those searches.
    guess: Estimate,
    pub searches: Vec<PositionEval>,
}

/// What one move loses against another, on the area that the two affect.
pub struct Difference {
    pub loss: f32,
    /// That loss as each pair of searches alone found it, with their playouts.
    pub trials: Vec<(f32, u64)>,
    /// The change in ownership at each point, and zero outside the area.
    pub by_point: Vec<f32>,
}

/// What a move loses against the best other one, by the trials alone.
#[derive(Clone, Copy)]
pub struct Gap {
    pub points: f32,
    /// Its standard error.
    pub error: f32,
}

/// A move's loss, by all that is known of it.
#[derive(Clone, Copy)]
pub struct Loss {
    pub points: f32,
    /// Its standard error.
    pub error: f32,
    /// The loss from which the move is a mistake.
    pub threshold: f32,
    /// How much the move is worth another trial; below zero, it is clearly no mistake.
    pub urgency: f32,
}

impl Comparison {
    /// Returns none for a forced move, which has no alternative. `hindsight` holds the smoothed
    /// leads round the move, and the search of the next position.
    pub fn new(
        game: &Game,
        before: &PositionEval,
        mv: Move,
        hindsight: Option<(SmoothedLeads, &PositionEval)>,
    ) -> Option<Self> {
        let is_first_choice = before.first_choice() == Some(mv);
        // If the search's own choice turns out badly, it has overlooked the opponent's answer, and
        // taking that point first is the likeliest cure.
        let answer = hindsight.and_then(|(_, after)| after.first_choice()).filter(|&answer| {
            is_first_choice
                && ![mv, Move::Pass].contains(&answer)
                && game.is_legal(before.to_move, answer)
        });
        let other = answer.or_else(|| before.moves_but(&[mv]).next())?;
        let mut comparison = Self::between(game.size(), before, [mv, other]);
        if let Some((leads, _)) = hindsight {
            (comparison.sides[0].guess, comparison.sides[1].guess) = (leads.after, leads.before);
            // The lead before the move is that of the search's first choice, and of no other move.
            comparison.trust = if is_first_choice { 0.0 } else { HINDSIGHT_SHARE };
        }
        Some(comparison)
    }

    pub fn between(size: Size, before: &PositionEval, moves: [Move; 2]) -> Self {
        let (color, guess) = (before.to_move, before.estimate());
        Self {
            sides: moves.map(|mv| Side { color, mv, guess, searches: Vec::new() }).into(),
            size,
            least_mistake: MIN_MISTAKE + before.plausibility(moves[0]),
            trust: 0.0,
        }
    }

    /// Adds a move that is to be measured against the best other one.
    pub fn add_rival(&mut self, mv: Move) {
        let other = &self.sides[1];
        let guess = Estimate { lead: other.lead(), ..other.guess };
        self.sides.push(Side { color: other.color, mv, guess, searches: Vec::new() });
    }

    /// Black's lead after the best other move.
    pub fn lead_of_other(&self) -> f32 {
        let other = &self.sides[1];
        self.trust * other.guess.lead + (1.0 - self.trust) * other.lead()
    }

    /// The loss of the move played. Both sides have been searched.
    pub fn loss(&self) -> Loss {
        let (played, other) = (&self.sides[0], &self.sides[1]);
        let Difference { loss: of_trials, trials, .. } = self.difference(played);
        let fall = played.color.sign() * (other.guess.lead - played.guess.lead);
        let points = self.trust * fall + (1.0 - self.trust) * of_trials;

        // The trials' variance is what the playouts' spread predicts, or more if they disagree.
        let playouts: u64 = trials.iter().map(|it| it.1).sum();
        let square = |&(loss, weight): &(f32, u64)| (loss - of_trials).powi(2) * weight as f32;
        let scatter = trials.iter().map(square).sum::<f32>() / playouts as f32;
        let scatter = scatter / trials.len().saturating_sub(1).max(1) as f32;
        let of_searches = (played.variance() + other.variance()).max(scatter);
        let of_guesses = played.guess.variance + other.guess.variance;
        let noise = self.trust.powi(2) * of_guesses + (1.0 - self.trust).powi(2) * of_searches;
        let error = noise.sqrt().hypot(RELATIVE_ERROR * points);
        Loss {
            points,
            error,
            threshold: self.least_mistake.max(CLEARANCE * error),
            urgency: points - self.least_mistake + CLEARANCE * error,
        }
    }

    /// The [difference](Self::difference) as one figure with its error.
    pub fn gap(&self, side: &Side) -> Gap {
        let points = self.difference(side).loss;
        let noise = (side.variance() + self.sides[1].variance()).sqrt();
        Gap { points, error: noise.hypot(RELATIVE_ERROR * points) }
    }

    /// What `side` loses against the best other move, by the searches alone.
    pub fn difference(&self, side: &Side) -> Difference {
        let (other, sign) = (&self.sides[1], side.color.sign());
        let change = |from: &[f32], to: &[f32]| -> Vec<f32> {
            from.iter().zip(to).map(|(from, to)| sign * (from - to)).collect()
        };
        let pairs = || other.searches.iter().zip(&side.searches);
        let changes: Vec<_> = pairs().map(|(a, b)| change(&a.ownership, &b.ownership)).collect();
        let mean = change(&other.ownership(), &side.ownership());
        let lines = [side, other].map(|it| it.line().into_iter().take(MOVES_THAT_AFFECT));
        let moves: Vec<_> = lines.into_iter().flatten().filter_map(Move::point).collect();
        let area = affected_area(self.size, &moves, &mean, &changes);

        let outside = |change: &[f32]| -> f32 {
            change.iter().zip(&area).filter(|it| !it.1).map(|it| it.0).sum()
        };
        let trial = |((a, b), change): ((&PositionEval, &PositionEval), &Vec<f32>)| {
            (sign * (a.lead - b.lead) - outside(change), a.playouts + b.playouts)
        };
        Difference {
            loss: sign * (other.lead() - side.lead()) - outside(&mean),
            trials: pairs().zip(&changes).map(trial).collect(),
            by_point: mean
                .iter()
                .zip(&area)
                .map(|(&it, &is_in)| if is_in { it } else { 0.0 })
                .collect(),
        }
    }
}

impl Side {
    /// Another search of the position that the move leads to from `game`.
    pub fn search(
        &self,
        game: &Game,
        search: impl FnOnce(&Game, Color) -> Result<Analysis>,
    ) -> Result<PositionEval> {
        let mut game = game.clone();
        game.accept(self.color, self.mv, Legality::Lenient)?;
        // With a komi that evens the game, both sides fight for every point.
        let shift = if self.searches.is_empty() { self.guess.lead } else { self.lead() }.round();
        game.set_komi(game.komi() + shift)?;
        let mut eval = PositionEval::new(&game, !self.color, &search(&game, !self.color)?)?;
        eval.lead += shift;
        Ok(eval)
    }

    /// For each point after the move, from -1 if it is White's to 1.
    pub fn ownership(&self) -> Vec<f32> {
        let of_point = |index: usize| self.weighted().map(|(w, it)| w * it.ownership[index]).sum();
        (0..self.searches[0].ownership.len()).map(of_point).collect()
    }

    /// The move, and what the longest search expects to follow.
    pub fn line(&self) -> Vec<Move> {
        let longest = self.searches.iter().max_by_key(|eval| eval.playouts);
        let answers = longest.into_iter().flat_map(|eval| &eval.line);
        [self.mv].into_iter().chain(answers.copied()).collect()
    }

    /// Black's lead after the move, by its searches.
    fn lead(&self) -> f32 {
        self.weighted().map(|(weight, eval)| weight * eval.lead).sum()
    }

    fn variance(&self) -> f32 {
        self.weighted().map(|(weight, eval)| weight * weight * eval.variance()).sum()
    }

    /// Each search with its share of the playouts.
    fn weighted(&self) -> impl Iterator<Item = (f32, &PositionEval)> {
        let total: u64 = self.searches.iter().map(|eval| eval.playouts).sum();
        self.searches.iter().map(move |eval| (eval.playouts as f32 / total as f32, eval))
    }
}
