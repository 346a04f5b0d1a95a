//! From a search to a move, a pass or a resignation.

use std::fmt;

use super::Engine;
use super::analysis::{Analysis, Candidate};
use super::limits::Limits;
use crate::clock::Budget;
use crate::error::Result;
use crate::game::Game;
use crate::judge::Verdict;
use crate::types::{Color, Move};

/// How many of its own moves in a row the engine must find hopeless before it resigns.
const HOPELESS_MOVES: u32 = 3;
/// With fewer visits than this, a win rate is too rough to resign on.
const VISITS_TO_RESIGN: u32 = 100;
/// With less time than this for a move, the game is judged only after a pass.
const SECONDS_TO_JUDGE: f64 = 0.1;

/// What the engine does on its turn. It prints as GTP's `genmove` answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A stone or a pass.
    Move(Move),
    /// Giving up.
    Resign,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Resign => f.pad("resign"),
        }
    }
}

impl Engine {
    pub(crate) fn decide(
        &mut self,
        game: &Game,
        color: Color,
        clock: Option<Budget>,
    ) -> Result<Decision> {
        let limits = Limits::new(&self.config, clock);
        let is_hurried = clock.is_some_and(|budget| budget.most < SECONDS_TO_JUDGE);
        let may_judge = self.config.playouts != Some(0) && (!is_hurried || game.passes() > 0);
        let verdict = may_judge.then(|| Verdict::near_the_end(game, &self.model)).flatten();
        if verdict.as_ref().is_some_and(|verdict| pass_ends_a_won_game(game, color, verdict)) {
            return Ok(Decision::Move(Move::Pass));
        }

        let analysis = self.think(game, color, &limits)?;
        let mut legal = analysis.candidates.iter().filter(|move_| game.is_legal(color, move_.mv));
        let Some(best) = legal.next() else { return Ok(Decision::Move(Move::Pass)) };
        report(color, &analysis, best);
        let win_rate = best.outlook.or(analysis.outlook).map(|outlook| outlook.win_rate);
        if self.gives_up(game, color, win_rate.filter(|_| best.visits >= VISITS_TO_RESIGN)) {
            return Ok(Decision::Resign);
        }
        let is_over =
            |verdict: &Verdict| verdict.is_settled() && search_agrees(verdict, color, win_rate);
        Ok(Decision::Move(match legal.next() {
            _ if verdict.as_ref().is_some_and(is_over) => Move::Pass,
            // While the game is not over, a pass has to be clearly better than a move.
            Some(second) if best.mv == Move::Pass && is_as_good(second, best) => second.mv,
            _ => best.mv,
        }))
    }

    fn gives_up(&mut self, game: &Game, color: Color, win_rate: Option<f32>) -> bool {
        let is_hopeless = win_rate.is_some_and(|rate| rate < self.config.resign_threshold);
        let streak = &mut self.hopeless_moves[color as usize];
        *streak = if is_hopeless { *streak + 1 } else { 0 };
        // Playouts take the opponent to be an equal, which one who takes a handicap is not.
        let has_handicap = game.handicap() > 0 || game.stone_surplus() * color.sign() <= -2.0;
        let filled = game.position().stones().count() as f32 / game.size().area() as f32;
        let is_late = filled >= if has_handicap { 0.55 } else { 0.25 };
        self.config.resign && is_late && *streak >= HOPELESS_MOVES
    }
}

/// Whether the opponent has passed and the count is a win, whatever happens to unclear points.
fn pass_ends_a_won_game(game: &Game, color: Color, verdict: &Verdict) -> bool {
    let lead = if game.rules().removes_dead_stones() {
        verdict.safe_lead(color)
    } else {
        verdict.score().points_for(color)
    };
    game.moves().last() == Some(&(!color, Move::Pass)) && lead > 0.0
}

/// The search may know of a weakness that playouts alone miss.
fn search_agrees(verdict: &Verdict, color: Color, win_rate: Option<f32>) -> bool {
    let by_count = verdict.score().winner().map_or(0.5, |winner| u8::from(winner == color).into());
    win_rate.is_none_or(|rate| (rate - by_count).abs() < 0.1)
}

fn is_as_good(rival: &Candidate, best: &Candidate) -> bool {
    let rates = rival.rate.zip(best.rate);
    rival.visits >= best.visits / 20 && rates.is_some_and(|(rival, best)| rival > best - 0.02)
}

fn report(color: Color, analysis: &Analysis, best: &Candidate) {
    if let Some(outlook) = best.outlook.or(analysis.outlook) {
        log::info!(
            "{color} {}: {} visits, {} new playouts, rate {:.2}, wins {:.1}%, lead {:.1} ± {:.1}",
            best.mv,
            best.visits,
            analysis.playouts,
            best.rate.unwrap_or(0.5),
            100.0 * outlook.win_rate,
            outlook.lead,
            outlook.deviation,
        );
    }
}
