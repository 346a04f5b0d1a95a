//! How a review spends its budget: some on every position, most on ever fewer suspects.

use std::sync::Arc;

use rayon::prelude::*;

use super::comparison::Comparison;
use super::glance::Glance;
use super::hindsight::Hindsight;
use super::reasons::Explainer;
use super::record::Record;
use super::report::{Review, Standing, Turn};
use crate::config::Config;
use crate::engine::{Analysis, Engine, STACK_BYTES};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::model::Model;
use crate::types::Color;

/// The share of the budget that goes to the first look at every position.
const SURVEY: f64 = 0.5;
/// For each round of comparisons, the largest share of the moves that it takes, and its share of
/// the budget.
const ROUNDS: [(f64, f64); 2] = [(0.26, 0.25), (0.16, 0.25)];
/// No search is shorter than this, however small the budget.
const FEWEST_PLAYOUTS: u64 = 16;

/// What a review may spend on a move, on average.
#[derive(Clone, Copy)]
pub enum Budget {
    Seconds(f64),
    Playouts(u64),
}

/// Reviews the moves of a record's [stretches](crate::sgf::GameTree::stretches). `progress` is told
/// each share of the work as it is done.
pub fn review(
    stretches: &[Game],
    config: &Config,
    budget: Budget,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Review> {
    let record = Record::new(stretches)?;
    let crew = Crew { config, model: config.load_model()?, budget, moves: record.len(), progress };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(config.thread_count());
    let pool = pool.stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::Search(format!("cannot start threads: {cause}")))?.install(|| {
        let glances = crew.survey(&record)?;
        let comparisons = crew.compare(&record, &glances)?;
        let explainer = Explainer::new(&crew.model);
        let turn = |index| {
            let comparison = comparisons.iter().find(|it| it.0 == index).map(|it| &it.1);
            // What follows a setup says nothing of the move before it.
            let next = if record.is_set_up_after(index) { index } else { index + 1 };
            let (game, glances) = (record.before(index), [&glances[index], &glances[next]]);
            Turn {
                number: index + 1,
                ..Turn::new(&game, record.mv(index).1, glances, comparison, &explainer)
            }
        };
        let standing = |(index, glance)| Standing::new(record.before(index).position(), glance);
        let searches = comparisons.iter().flat_map(|it| &it.1.sides).flat_map(|it| &it.searches);
        Ok(Review {
            playouts: searches.chain(&glances).map(|glance| glance.playouts).sum(),
            positions: glances.iter().enumerate().map(standing).collect(),
            moves: (0..record.len()).into_par_iter().map(turn).collect(),
        })
    })
}

/// Runs searches side by side, each on one thread and a tree of its own. That is faster than
/// sharing a tree, and with a seed it gives the same review on any number of threads.
struct Crew<'a> {
    config: &'a Config,
    model: Arc<Model>,
    budget: Budget,
    moves: usize,
    progress: &'a (dyn Fn(f64) + Sync),
}

/// Searches that have equal parts of one share of the budget.
struct Shift {
    config: Config,
    share_of_each: f64,
}

impl Crew<'_> {
    /// A glance before each move, and one after the last.
    fn survey(&self, record: &Record<'_>) -> Result<Vec<Glance>> {
        let shift = self.shift(0, SURVEY, record.len() + 1);
        let glance = |index| {
            let game = record.before(index);
            let color = if index < record.len() { record.mv(index).0 } else { game.to_move() };
            Glance::new(&game, color, &self.search(&shift, &game, color)?)
        };
        (0..record.len() + 1).into_par_iter().with_max_len(1).map(glance).collect()
    }

    /// The comparisons of the suspects, each with the index of its move.
    fn compare(&self, record: &Record<'_>, glances: &[Glance]) -> Result<Vec<(usize, Comparison)>> {
        let hindsight = |index| {
            let stretch = record.stretch(index);
            let place = index - stretch.start;
            (!record.is_set_up_after(index)).then(|| Hindsight::new(&glances[stretch], place))
        };
        let suspicion = |index: usize| {
            let (color, mv) = record.mv(index);
            let fall = hindsight(index).map_or(0.0, |it| -color.sign() * it.rise());
            fall - glances[index].plausibility(mv)
        };
        let mut suspects: Vec<_> = (0..record.len()).collect();
        suspects.sort_by(|&a, &b| suspicion(b).total_cmp(&suspicion(a)));
        let comparison = |index: usize| {
            Some((index, Comparison::new(&glances[index], record.mv(index).1, hindsight(index))?))
        };
        let most = |share: f64| ((share * record.len() as f64).ceil() as usize).max(4);
        let mut comparisons: Vec<_> =
            suspects.into_iter().filter_map(comparison).take(most(ROUNDS[0].0)).collect();

        let mut open = comparisons.len();
        for (round, (of_moves, of_budget)) in (1..).zip(ROUNDS) {
            open = open.min(most(of_moves));
            let shift = self.shift(round, of_budget, 2 * open);
            let sides = comparisons[..open].iter_mut().flat_map(|(index, comparison)| {
                comparison.sides.iter_mut().map(|side| (*index, side))
            });
            sides.collect::<Vec<_>>().into_par_iter().with_max_len(1).try_for_each(
                |(index, side)| {
                    side.examine(&record.before(index), |game, color| {
                        self.search(&shift, game, color)
                    })
                },
            )?;
            comparisons[..open].sort_by(|a, b| b.1.urgency().total_cmp(&a.1.urgency()));
            open = comparisons[..open].partition_point(|it| it.1.urgency() >= 0.0);
        }
        Ok(comparisons)
    }

    fn shift(&self, number: u64, share: f64, searches: usize) -> Shift {
        let (mut config, threads) = (self.config.clone(), self.config.thread_count());
        let (moves, searches) = (share * self.moves as f64, searches.max(1));
        (config.seconds, config.playouts) = match self.budget {
            Budget::Seconds(each) => {
                (Some((each * moves / searches.div_ceil(threads) as f64) as f32), None)
            }
            Budget::Playouts(each) => {
                (None, Some(((each as f64 * moves / searches as f64) as u64).max(FEWEST_PLAYOUTS)))
            }
        };
        config.threads = Some(1);
        config.memory = (config.memory / threads as u32).max(1);
        // Another search of the same position has to be independent of the last.
        config.seed = config.seed.map(|seed| seed.wrapping_add(number));
        Shift { config, share_of_each: share / searches as f64 }
    }

    fn search(&self, shift: &Shift, game: &Game, color: Color) -> Result<Analysis> {
        let search =
            |config| Engine::with_model(Arc::clone(&self.model), config)?.analyze(game, color);
        let mut analysis = search(shift.config.clone())?;
        if analysis.playouts < FEWEST_PLAYOUTS {
            let mut config = shift.config.clone();
            (config.seconds, config.playouts) = (None, Some(FEWEST_PLAYOUTS));
            analysis = search(config)?;
        }
        (self.progress)(shift.share_of_each);
        Ok(analysis)
    }
}
