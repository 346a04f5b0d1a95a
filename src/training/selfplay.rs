//! Expert iteration: the search plays itself, the prior learns the search's visits, and
//! features are discovered where the prior errs. After Soemers, Piette and Browne (2019).

use std::sync::Arc;

use anyhow::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::corpus::TrainingGame;
use super::extraction::{Selection, prior_examples};
use super::seeded_rng;
use super::trainer::Trainer;
use crate::config::Config;
use crate::engine::{Analysis, Decision, Engine, MoveRequest, Watch};
use crate::go::sgf::{self, GameInfo, Label};
use crate::go::{Color, Game, Move};
use crate::policy::model::Model;
use crate::search::Ownership;

/// The replay buffer holds this many of the latest games. Older ones come from a weaker search.
pub const REPLAY_BUFFER_GAMES: usize = 100;
/// For each new game, this many from the replay buffer are learned from again.
const REPLAYS: usize = 15;
const CASES_PER_POSITION: usize = 4;
/// So that games differ, the first moves are drawn by their visits: one move for every so many
/// points.
const POINTS_PER_DRAWN_MOVE: usize = 10;
const MAX_MOVES_PER_POINT: usize = 3;
/// Ownership is the bulk of a label, so only one position in this many keeps it.
const OWNERSHIP_INTERVAL: usize = 5;

/// One game from `empty`, as SGF with the search's label on each position.
pub fn play(empty: &Game, model: &Arc<Model>, config: &Config, seed: u64) -> Result<String> {
    let config = Config { threads: Some(1), seed: Some(seed), seconds: None, ..config.clone() };
    let mut engine = Engine::with_model(Arc::clone(model), config)?;
    let (mut game, mut rng, area) = (empty.clone(), seeded_rng(&[seed]), empty.size().area());
    let (mut labels, mut resigned) = (Vec::new(), None);
    while game.passes() < 2 && game.moves().len() < MAX_MOVES_PER_POINT * area {
        let color = game.to_move();
        let request = MoveRequest { needs_analysis: true, ..MoveRequest::plain(&game, color) };
        let (decision, analysis) = engine.decide(request, &mut Watch::default())?;
        let Decision::Move(mut mv) = decision else {
            resigned = Some(format!("{}+R", !color));
            break;
        };
        let mut label = analysis.map_or_else(Label::default, |analysis| label(&analysis, color));
        if !game.moves().len().is_multiple_of(OWNERSHIP_INTERVAL) {
            label.ownership.clear();
        }
        if game.moves().len() < area / POINTS_PER_DRAWN_MOVE {
            let drawn = label.moves.choose_weighted(&mut rng, |&(_, share)| share).ok();
            mv = drawn.map(|drawn| drawn.0).filter(|&drawn| drawn != Move::Pass).unwrap_or(mv);
        }
        labels.push(label);
        game.play(color, mv)?;
    }
    let result = resigned.unwrap_or_else(|| engine.judge(&game).score().to_string());
    let [black, white] = [0; 2].map(|_| env!("CARGO_PKG_NAME").to_string());
    Ok(sgf::write(&game, &GameInfo { black, white, result, labels, ..GameInfo::default() }))
}

fn label(analysis: &Analysis, color: Color) -> Label {
    let visited = || analysis.candidates.iter().filter(|candidate| candidate.visits > 0);
    let total: u32 = visited().map(|candidate| candidate.visits).sum();
    let grade = |&(_, balance): &(_, f32)| Ownership::grade(color.sign() * balance);
    Label {
        moves: visited().map(|it| (it.mv, it.visits as f32 / total as f32)).collect(),
        win: analysis.outlook.map(|outlook| color.share(outlook.win_rate)),
        lead: analysis.outlook.map(|outlook| color.sign() * outlook.lead),
        ownership: analysis.ownership.iter().map(grade).collect(),
    }
}

/// Learns from the games in `replay_buffer`, of which the last `fresh` are new, and then adds up to
/// `conjunctions` features.
pub fn learn(
    trainer: &mut Trainer,
    replay_buffer: &[TrainingGame],
    fresh: usize,
    conjunctions: usize,
    rate: f32,
    seed: u64,
) {
    let mut rng = seeded_rng(&[seed]);
    let all: Vec<_> = (0..replay_buffer.len()).collect();
    let mut games = all[all.len().saturating_sub(fresh)..].to_vec();
    games.extend(all.sample(&mut rng, REPLAYS * fresh));
    trainer.train(&games, rate, rng.next_u64(), |game, feature_set, _| {
        prior_examples(&replay_buffer[game], feature_set, &Selection::every(1, 0))
    });
    if conjunctions > 0 {
        let games: Vec<_> = replay_buffer.iter().collect();
        trainer.discover_features(&games, 1, CASES_PER_POSITION, conjunctions, rng.next_u64());
    }
}
