//! From a search to a move, a pass or a resignation.

use std::fmt;

use super::ending::Ending;
use super::limits::Limits;
use super::thinking::Task;
use super::{Analysis, Candidate, Engine, Watch};
use crate::clock::Budget;
use crate::error::Result;
use crate::game::Game;
use crate::judge::{Fates, Verdict, is_nearly_over};
use crate::search::{Ban, Counting};
use crate::types::{Color, Move, scramble};

/// With fewer visits than this, a win rate is too rough to resign on.
const VISITS_TO_RESIGN: u32 = 100;
/// With less time than this for a move, the game is judged only after a pass.
const SECONDS_TO_JUDGE: f64 = 0.01;
/// With less than this, it is judged by playouts alone.
const SECONDS_TO_JUDGE_FULLY: f64 = 2.0;
/// The opening lasts until there is a stone for so many points.
const POINTS_PER_OPENING_STONE: usize = 25;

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

/// A request for a move.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub game: &'a Game,
    pub color: Color,
    pub clock: Option<Budget>,
    /// Whether the dead stones are disputed, and so have to be captured.
    pub is_cleanup: bool,
    pub bans: &'a [Ban],
}

impl Engine {
    /// The decision, and the search behind it if it took one.
    pub(crate) fn decide(
        &mut self,
        turn: Turn<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(Decision, Option<Analysis>)> {
        let mut task = self.task(turn.game, turn.color, Limits::new(&self.config, turn.clock));
        task.brief.bans = turn.bans.to_vec();
        if turn.is_cleanup {
            task.brief.counting = Counting::Area;
        }
        let ending = self.ending(turn, &task);
        if let Some(ending) = &ending {
            if ending.is_won_by_passing() && turn.bans.is_empty() {
                return Ok((Decision::Move(Move::Pass), None));
            }
            task.brief.is_ending = self.config.playouts != Some(0);
            task.brief.favoured.clone_from(&ending.chores);
        }
        let analysis = self.think(task, watch)?;
        let decision = self.choose(turn, &analysis, ending.as_ref());
        report(turn.color, &analysis, decision);
        Ok((decision, Some(analysis)))
    }

    fn ending(&self, turn: Turn<'_>, task: &Task<'_>) -> Option<Ending> {
        let (game, follows_pass) = (turn.game, turn.game.passes() > 0);
        let seconds = task.limits.most().unwrap_or(f64::INFINITY);
        let may_judge =
            self.config.playouts != Some(0) && (follows_pass || seconds >= SECONDS_TO_JUDGE);
        // Rough fates differ from the full ones only where they are not clear, and that matters
        // only if this move may end the game.
        let verdict =
            || match (follows_pass || turn.is_cleanup) && seconds >= SECONDS_TO_JUDGE_FULLY {
                true => self.judge(game),
                false => Verdict::new(game, Fates::roughly(game.position(), &self.model, seconds)),
            };
        let is_ending = turn.is_cleanup || may_judge && is_nearly_over(game, &self.model);
        is_ending.then(|| Ending::new(turn, &verdict(), task.brief.counting))
    }

    fn choose(&mut self, turn: Turn<'_>, analysis: &Analysis, ending: Option<&Ending>) -> Decision {
        let Turn { game, color, .. } = turn;
        let is_playable =
            |stone: &&Candidate| stone.mv != Move::Pass && game.is_legal(color, stone.mv);
        let stones = analysis.candidates.iter().filter(is_playable);
        let Some(best) = stones.clone().next() else { return Decision::Move(Move::Pass) };
        let first = &analysis.candidates[0];
        let mv = match ending {
            Some(ending) => ending.choose(analysis, best),
            // While the game is not over, a pass has to be clearly better than a move.
            None if first.mv == Move::Pass && !is_close(best, first, 0.02, 20) => Move::Pass,
            None => self.vary(game, best, stones),
        };

        let chosen = analysis.candidate(mv).filter(|_| first.visits >= VISITS_TO_RESIGN);
        let may_resign =
            self.config.resign && !turn.is_cleanup && !ending.is_some_and(Ending::is_not_lost);
        let threshold = self.config.resign_threshold;
        let outlook = chosen.and_then(|chosen| analysis.outlook_of(chosen)).filter(|_| may_resign);
        if outlook.is_some_and(|outlook| self.despair.overcomes(game, color, outlook, threshold)) {
            return Decision::Resign;
        }
        Decision::Move(mv)
    }

    /// In the opening, any of the stones that are about as good as `best`.
    fn vary<'a>(
        &mut self,
        game: &Game,
        best: &Candidate,
        stones: impl Iterator<Item = &'a Candidate>,
    ) -> Move {
        let margin = self.config.variety;
        let stones_so_far = game.moves().len() + game.start().stones().count();
        if margin == 0.0 || stones_so_far * POINTS_PER_OPENING_STONE > game.size().area() {
            return best.mv;
        }
        let lots: Vec<_> =
            stones.take(8).filter(|stone| is_close(stone, best, margin, 8)).collect();
        let lot = scramble(self.seed_for(game)) as usize % lots.len().max(1);
        lots.get(lot).map_or(best.mv, |stone| stone.mv)
    }
}

/// Whether `rival` has nearly the rate of `best`, and at least one of every `one_in` of its visits.
fn is_close(rival: &Candidate, best: &Candidate, margin: f32, one_in: u32) -> bool {
    let rates = rival.rate.zip(best.rate);
    rival.visits >= best.visits / one_in && rates.is_some_and(|(rival, best)| rival > best - margin)
}

fn report(color: Color, analysis: &Analysis, decision: Decision) {
    let chosen = match decision {
        Decision::Move(mv) => analysis.candidate(mv),
        Decision::Resign => analysis.candidates.first(),
    };
    if let Some((chosen, outlook)) =
        chosen.and_then(|chosen| Some((chosen, analysis.outlook_of(chosen)?)))
    {
        log::info!(
            "{color} {decision}: {} visits, {} new playouts, rate {:.2}, wins {:.1}%, lead {:.1} ± {:.1}",
            chosen.visits,
            analysis.playouts,
            chosen.rate.unwrap_or(0.5),
            100.0 * outlook.win_rate,
            outlook.lead,
            outlook.deviation,
        );
    }
}
