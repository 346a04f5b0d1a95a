//! How a review spends its budget: some on every position, most on ever fewer suspects.

use std::sync::Arc;

use rayon::prelude::*;

use super::comparison::Comparison;
use super::position_eval::PositionEval;
use super::reasons::Explainer;
use super::record::ReviewedMoves;
use super::report::{MoveReview, PositionReport, Review};
use super::smoothed_leads::SmoothedLeads;
use crate::engine::config::Config;
use crate::engine::{Analysis, Engine};
use crate::error::{Error, Result};
use crate::go::{Color, Game};
use crate::platform::threads::STACK_BYTES;
use crate::policy::model::Model;

/// The share of the budget that goes to the first look at every position.
const SURVEY: f64 = 0.5;
/// For each round of comparisons, the largest share of the moves that it takes, and its share of
/// the budget.
const ROUNDS: [(f64, f64); 2] = [(0.26, 0.25), (0.16, 0.25)];
/// No search is shorter than this, however small the budget.
const MIN_PLAYOUTS: u64 = 16;

/// What a review may spend on a move, on average.
#[derive(Clone, Copy)]
pub enum Budget {
    Seconds(f64),
    Playouts(u64),
}

/// Reviews the moves of a record's [stretches](crate::go::sgf::GameTree::stretches). `progress` is told
/// each share of the work as it is done.
pub fn review(
    stretches: &[Game],
    config: &Config,
    budget: Budget,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Review> {
    let record = ReviewedMoves::new(stretches)?;
    let analyzer = BatchAnalyzer {
        config,
        model: config.load_model()?,
        budget,
        moves: record.len(),
        progress,
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(config.thread_count());
    let pool = pool.stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::Search(format!("cannot start threads: {cause}")))?.install(|| {
        let evals = analyzer.survey(&record)?;
        let comparisons = analyzer.compare(&record, &evals)?;
        let explainer = Explainer::new(&analyzer.model);
        let turn = |index| {
            let comparison = comparisons.iter().find(|it| it.0 == index).map(|it| &it.1);
            // What follows a setup says nothing of the move before it.
            let next = if record.is_set_up_after(index) { index } else { index + 1 };
            let (game, evals) = (record.before(index), [&evals[index], &evals[next]]);
            MoveReview {
                number: index + 1,
                ..MoveReview::new(&game, record.mv(index).1, evals, comparison, &explainer)
            }
        };
        let standing = |(index, eval)| PositionReport::new(record.before(index).position(), eval);
        let searches = comparisons.iter().flat_map(|it| &it.1.sides).flat_map(|it| &it.searches);
        Ok(Review {
            playouts: searches.chain(&evals).map(|eval| eval.playouts).sum(),
            positions: evals.iter().enumerate().map(standing).collect(),
            moves: (0..record.len()).into_par_iter().map(turn).collect(),
        })
    })
}

/// Runs searches side by side, each on one thread and a tree of its own. That is faster than
/// sharing a tree, and with a seed it gives the same review on any number of threads.
struct BatchAnalyzer<'a> {
    config: &'a Config,
    model: Arc<Model>,
    budget: Budget,
    moves: usize,
    progress: &'a (dyn Fn(f64) + Sync),
}

/// Searches that have equal parts of one share of the budget.
struct Batch {
    config: Config,
    share_of_each: f64,
}

impl BatchAnalyzer<'_> {
    /// A glance before each move, and one after the last.
    fn survey(&self, record: &ReviewedMoves<'_>) -> Result<Vec<PositionEval>> {
        let batch = self.batch(0, SURVEY, record.len() + 1);
        let eval = |index| {
            let game = record.before(index);
            let color = if index < record.len() { record.mv(index).0 } else { game.to_move() };
            PositionEval::new(&game, color, &self.search(&batch, &game, color)?)
        };
        (0..record.len() + 1).into_par_iter().with_max_len(1).map(eval).collect()
    }

    /// The comparisons of the suspects, each with the index of its move.
    fn compare(
        &self,
        record: &ReviewedMoves<'_>,
        evals: &[PositionEval],
    ) -> Result<Vec<(usize, Comparison)>> {
        let smoothed_leads = |index| {
            let stretch = record.stretch(index);
            let place = index - stretch.start;
            (!record.is_set_up_after(index)).then(|| SmoothedLeads::new(&evals[stretch], place))
        };
        let suspicion = |index: usize| {
            let (color, mv) = record.mv(index);
            let fall = smoothed_leads(index).map_or(0.0, |it| -color.sign() * it.rise());
            fall - evals[index].plausibility(mv)
        };
        let mut suspects: Vec<_> = (0..record.len()).collect();
        suspects.sort_by(|&a, &b| suspicion(b).total_cmp(&suspicion(a)));
        let comparison = |index: usize| {
            Some((
                index,
                Comparison::new(&evals[index], record.mv(index).1, smoothed_leads(index))?,
            ))
        };
        let most = |share: f64| ((share * record.len() as f64).ceil() as usize).max(4);
        let mut comparisons: Vec<_> =
            suspects.into_iter().filter_map(comparison).take(most(ROUNDS[0].0)).collect();

        let mut open = comparisons.len();
        for (round, (of_moves, of_budget)) in (1..).zip(ROUNDS) {
            open = open.min(most(of_moves));
            let batch = self.batch(round, of_budget, 2 * open);
            let sides = comparisons[..open].iter_mut().flat_map(|(index, comparison)| {
                comparison.sides.iter_mut().map(|side| (*index, side))
            });
            sides.collect::<Vec<_>>().into_par_iter().with_max_len(1).try_for_each(
                |(index, side)| {
                    side.examine(&record.before(index), |game, color| {
                        self.search(&batch, game, color)
                    })
                },
            )?;
            comparisons[..open].sort_by(|a, b| b.1.urgency().total_cmp(&a.1.urgency()));
            open = comparisons[..open].partition_point(|it| it.1.urgency() >= 0.0);
        }
        Ok(comparisons)
    }

    fn batch(&self, number: u64, share: f64, searches: usize) -> Batch {
        let (mut config, threads) = (self.config.clone(), self.config.thread_count());
        let (moves, searches) = (share * self.moves as f64, searches.max(1));
        (config.seconds, config.playouts) = match self.budget {
            Budget::Seconds(each) => {
                (Some((each * moves / searches.div_ceil(threads) as f64) as f32), None)
            }
            Budget::Playouts(each) => {
                (None, Some(((each as f64 * moves / searches as f64) as u64).max(MIN_PLAYOUTS)))
            }
        };
        config.threads = Some(1);
        config.memory = (config.memory / threads as u32).max(1);
        // Another search of the same position has to be independent of the last.
        config.seed = config.seed.map(|seed| seed.wrapping_add(number));
        Batch { config, share_of_each: share / searches as f64 }
    }

    fn search(&self, batch: &Batch, game: &Game, color: Color) -> Result<Analysis> {
        let search =
            |config| Engine::with_model(Arc::clone(&self.model), config)?.analyze(game, color);
        let mut analysis = search(batch.config.clone())?;
        if analysis.playouts < MIN_PLAYOUTS {
            let mut config = batch.config.clone();
            (config.seconds, config.playouts) = (None, Some(MIN_PLAYOUTS));
            analysis = search(config)?;
        }
        (self.progress)(batch.share_of_each);
        Ok(analysis)
    }
}
