//! A review in the making: one short search at a time, in the order that [`Stage`] lists.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::comparison::{Comparison, MIN_MISTAKE};
use super::course::Course;
use super::findings::Findings;
use super::futility::Futility;
use super::plan::{Budget, MIN_PLAYOUTS, Stage, for_points};
use super::position_eval::PositionEval;
use super::quiz::Quiz;
use super::reasons::Explainer;
use super::record::ReviewedGame;
use super::report::{Context, Diagram, MoveReview, PositionReport, Review};
use super::smoothed_leads::SmoothedLeads;
use super::unclear::unclear_positions;
use crate::config::Config;
use crate::engine::{Analysis, Engine};
use crate::error::{Error, Result};
use crate::go::sgf::{self, LoadedGame, RecordOptions};
use crate::go::{Color, Game, Move};
use crate::life::{Finding, find_problems};
use crate::policy::model::Model;
use crate::search::Stop;

/// A side with fewer mistakes than this has its list filled up with uncertain ones.
const MIN_LISTED: usize = 3;
/// Players often miss one point for many moves running. Within so many moves, only the costliest
/// miss is listed.
const SAME_LESSON: usize = 30;
/// How many further answers are measured for each question of the quiz.
const RIVALS: usize = 3;

/// Reviews a game record.
///
/// [`Self::finish`] does all the work, on the configured threads. A program that has to stay
/// responsive first calls [`Self::step`] until that returns `false`, and cancels by dropping this.
/// One that shares the work among processes, or saves it, uses [`Self::search_ahead`] instead.
///
/// ```
/// use mokumado::Reviewer;
///
/// let mut config = Reviewer::default_config();
/// config.set("playouts", "200")?;
/// let mut reviewer = Reviewer::new(b"(;SZ[9]KM[7.5];B[ee];W[aa];B[cc])", None, &config)?;
/// while reviewer.step()? {
///     println!("{:.0}%", 100.0 * reviewer.progress());
/// }
/// let review = reviewer.finish()?;
/// assert_eq!(review.moves().len(), 3);
/// # Ok::<(), mokumado::Error>(())
/// ```
pub struct Reviewer {
    record: ReviewedGame,
    model: Arc<Model>,
    budget: Budget,
    stage: Stage,
    /// The searches of this stage, which do not depend on each other, and the results so far.
    tasks: Vec<Task>,
    results: Vec<PositionEval>,
    /// The position before each move, and after the last.
    evals: Vec<PositionEval>,
    is_unclear: Vec<bool>,
    suspects: Vec<Suspect>,
}

/// What one search of a review found. It serializes, so that another process can use it, but only
/// a [`Reviewer`] of the same release, record and settings can.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReviewSearch(PositionEval);

impl ReviewSearch {
    /// Black's lead in the position that was searched, and the standard error of that.
    pub fn lead(&self) -> (f32, f32) {
        (self.0.lead, self.0.variance().sqrt())
    }
}

#[derive(Clone, Copy)]
enum Task {
    /// The position before the move of this index.
    Position(usize),
    /// The position after one side of a suspect's comparison.
    Side { suspect: usize, side: usize },
}

/// A move that is compared with the best other one.
struct Suspect {
    index: usize,
    comparison: Comparison,
    is_listed: bool,
}

impl Reviewer {
    /// The settings that suit a review. Their `seconds` or `playouts` are the budget for a move on
    /// average, and with neither that is 0.23 seconds.
    pub fn default_config() -> Config {
        for_points(Config::default())
    }

    /// Prepares the review of a record, given as the bytes of its file. `game` picks one of a
    /// collection, counted from 1, and otherwise it is the first.
    pub fn new(record: &[u8], game: Option<NonZeroUsize>, config: &Config) -> Result<Self> {
        Self::with_options(record, &RecordOptions { game, ..RecordOptions::default() }, config)
    }

    /// The same for the game that `options` ask for, on their terms.
    pub fn with_options(record: &[u8], options: &RecordOptions, config: &Config) -> Result<Self> {
        let text = sgf::from_bytes(record)?;
        Self::of_game(
            ReviewedGame::new(&text, *options, LoadedGame::read(&text, options)?)?,
            config,
        )
    }

    pub(crate) fn of_game(record: ReviewedGame, config: &Config) -> Result<Self> {
        Ok(Self {
            model: config.load_model()?,
            budget: Budget::new(config, record.len()),
            stage: Stage::Survey,
            tasks: (0..=record.len()).map(Task::Position).collect(),
            record,
            results: Vec::new(),
            evals: Vec::new(),
            is_unclear: Vec::new(),
            suspects: Vec::new(),
        })
    }

    /// Runs one search on the caller's thread. Returns whether any are left.
    pub fn step(&mut self) -> Result<bool> {
        if let Some(&task) = self.tasks.get(self.results.len()) {
            let result = self.run(task, 1)?;
            self.accept(vec![result]);
        }
        Ok(self.stage != Stage::Done)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress_after(0)
    }

    /// What [`Self::progress`] will be after so many of the [open searches](Self::open_searches).
    pub fn progress_after(&self, searches: usize) -> f32 {
        self.stage.progress(self.results.len() + searches, self.tasks.len())
    }

    /// How many of the next searches depend on no other that is still to run. At first these are
    /// the searches of each position in turn, and at the end there are none.
    pub fn open_searches(&self) -> usize {
        self.tasks.len() - self.results.len()
    }

    /// Runs one of the [open searches](Self::open_searches), counted from 0, and changes nothing.
    pub fn search_ahead(&self, index: usize) -> Result<ReviewSearch> {
        let task = self.tasks[self.results.len()..].get(index);
        let task = task.ok_or_else(|| Error::Invalid(format!("search {index} is not open")))?;
        self.run(*task, 1).map(ReviewSearch)
    }

    /// Takes the result of the first open search, in place of a [`Self::step`].
    pub fn supply(&mut self, ReviewSearch(result): ReviewSearch) -> Result<()> {
        if self.open_searches() == 0 || result.ownership.len() != self.record.size().area() {
            return Err(Error::Invalid("the search belongs to another review".into()));
        }
        self.accept(vec![result]);
        Ok(())
    }

    /// What is known before any search, as JSON: a review's `game` and `comments`, the `stones` and
    /// `captures` of its `positions`, and the `color` and `move` of its `moves`.
    pub fn outline(&self) -> String {
        let record = &self.record;
        let positions = (0..=record.len()).map(|index| Diagram::new(&record.before(index)));
        let moves = (0..record.len()).map(|index| record.mv(index));
        let moves = moves.map(|(color, mv)| json!({ "color": color, "move": mv }));
        let outline = json!({
            "game": record.header,
            "comments": record.comments,
            "positions": Vec::from_iter(positions),
            "moves": Vec::from_iter(moves),
        });
        outline.to_string()
    }

    /// Runs the searches that are left, and gives the verdicts.
    pub fn finish(self) -> Result<Review> {
        self.finish_watched(&|_| {})
    }

    /// The same, and tells `watch` the progress after each search.
    pub(crate) fn finish_watched(mut self, watch: &(dyn Fn(f32) + Sync)) -> Result<Review> {
        #[cfg(not(target_family = "wasm"))]
        self.run_side_by_side(watch)?;
        while self.step()? {
            watch(self.progress());
        }
        let (explainer, course) = (Explainer::new(&self.model), self.course());
        let judge =
            |index| MoveReview { is_open: course.is_open(index), ..self.judge(index, &explainer) };
        let moves: Vec<_> = (0..self.record.len()).map(judge).collect();
        let position = |(index, eval)| {
            PositionReport::new(&self.record.before(index), eval, self.is_unclear[index])
        };
        let sides = self.suspects.iter().flat_map(|it| &it.comparison.sides);
        let searches = sides.flat_map(|side| &side.searches).chain(&self.evals);
        Ok(Review {
            playouts: searches.map(|eval| eval.playouts).sum(),
            positions: self.evals.iter().enumerate().map(position).collect(),
            course,
            moves,
            effort: self.budget.effort(),
            missed_problems: self.missed_problems(),
            record: self.record,
        })
    }

    /// Runs all that is left if there are several threads, each search on one of them. That is
    /// faster than sharing a tree, and with a seed it gives the same review on any number.
    #[cfg(not(target_family = "wasm"))]
    fn run_side_by_side(&mut self, watch: &(dyn Fn(f32) + Sync)) -> Result<()> {
        use std::sync::atomic::{AtomicUsize, Ordering};

        use crate::platform::threads::Pool;

        let threads = self.budget.threads();
        if threads == 1 {
            return Ok(());
        }
        let pool = Pool::new(threads)?;
        while self.stage != Stage::Done {
            let [next, done] = [self.results.len(); 2].map(AtomicUsize::new);
            let take_task = || {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let result = self.run(*self.tasks.get(number)?, threads);
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                watch(self.stage.progress(done, self.tasks.len()));
                Some((number, result))
            };
            let by_thread =
                pool.run(0..threads, |_| Vec::from_iter(std::iter::from_fn(take_task)))?;
            let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
            results.sort_by_key(|&(number, _)| number);
            self.accept(results.into_iter().map(|(_, result)| result).collect::<Result<_>>()?);
        }
        Ok(())
    }

    /// One search, of which so many run at a time.
    fn run(&self, task: Task, at_a_time: usize) -> Result<PositionEval> {
        let search = |game: &Game, color| self.search(game, color, at_a_time);
        match task {
            Task::Position(index) => {
                let game = self.record.before(index);
                let is_last = index == self.record.len();
                let color = if is_last { game.to_move() } else { self.record.mv(index).0 };
                PositionEval::new(&game, color, &search(&game, color)?)
            }
            Task::Side { suspect, side } => {
                let Suspect { index, comparison, .. } = &self.suspects[suspect];
                comparison.sides[side].search(&self.record.before(*index), search)
            }
        }
    }

    fn search(&self, game: &Game, color: Color, at_a_time: usize) -> Result<Analysis> {
        let config = self.budget.config(self.stage, self.tasks.len(), at_a_time);
        let search =
            |config| Engine::with_model(Arc::clone(&self.model), config)?.analyze(game, color);
        match search(config.clone())? {
            analysis if analysis.playouts >= MIN_PLAYOUTS => Ok(analysis),
            _ => search(Config { seconds: None, playouts: Some(MIN_PLAYOUTS), ..config }),
        }
    }

    /// Takes the results of the next tasks, and after a stage's last plans the next stage.
    fn accept(&mut self, results: Vec<PositionEval>) {
        self.results.extend(results);
        while self.stage != Stage::Done && self.results.len() == self.tasks.len() {
            for (task, result) in self.tasks.drain(..).zip(self.results.drain(..)) {
                match task {
                    Task::Position(_) => self.evals.push(result),
                    Task::Side { suspect, side } => {
                        self.suspects[suspect].comparison.sides[side].searches.push(result);
                    }
                }
            }
            self.stage = self.stage.next();
            match self.stage {
                Stage::FirstTrial => self.pick_suspects(),
                Stage::SecondTrial => self.pick_open_cases(),
                Stage::Quiz => self.pick_rivals(),
                Stage::SecondQuiz => self.pick_doubts(),
                Stage::Survey | Stage::Done => {}
            }
        }
    }

    /// A move is the more suspect the more the lead falls after it, and the odder it is. One that
    /// plainly does nothing is always compared, so that there is a better move to show.
    fn pick_suspects(&mut self) {
        let (record, evals) = (&self.record, &self.evals);
        self.is_unclear = unclear_positions(evals, |index| record.is_set_up_after(index));
        let hindsight = |index: usize| {
            let stretch = record.stretch(index);
            let place = index - stretch.start;
            let is_telling = !record.is_set_up_after(index);
            is_telling.then(|| (SmoothedLeads::new(&evals[stretch], place), &evals[index + 1]))
        };
        let suspicion = |index: usize| {
            let (color, mv) = record.mv(index);
            let fall = hindsight(index).map_or(0.0, |(leads, _)| -color.sign() * leads.rise());
            fall - evals[index].plausibility(mv)
        };
        let judged = (0..record.len()).filter(|&index| !record.places_handicap(index));
        let (futile, mut indices): (Vec<_>, Vec<_>) = judged.partition(|&it| self.is_futile(it));
        indices.retain(|&index| !self.is_move_unclear(index));
        indices.sort_by(|&a, &b| suspicion(b).total_cmp(&suspicion(a)));
        let suspect = |index: usize| {
            let (game, mv) = (record.before(index), record.mv(index).1);
            let comparison = Comparison::new(&game, &evals[index], mv, hindsight(index))?;
            Some(Suspect { index, comparison, is_listed: false })
        };
        let most = self.stage.max_suspects(record.len());
        let doubtful = indices.into_iter().filter_map(suspect).take(most);
        self.suspects = futile.into_iter().filter_map(suspect).chain(doubtful).collect();
        self.tasks = (0..self.suspects.len()).flat_map(both_sides).collect();
    }

    fn pick_open_cases(&mut self) {
        let mut open: Vec<_> =
            self.suspects.iter().map(|it| it.comparison.loss().urgency).enumerate().collect();
        open.retain(|&(_, urgency)| urgency >= 0.0);
        open.sort_by(|a, b| b.1.total_cmp(&a.1));
        open.truncate(self.stage.max_suspects(self.record.len()));
        self.tasks = open.into_iter().flat_map(|(suspect, _)| both_sides(suspect)).collect();
    }

    /// Settles which moves are listed, and picks the further answers to measure for each question
    /// of the quiz. The moves of the open game come first, and among them the sure mistakes.
    fn pick_rivals(&mut self) {
        let course = self.course();
        let rank = |(number, Suspect { index, comparison, .. }): (usize, &Suspect)| {
            let loss = comparison.loss();
            let is_sure = loss.points >= loss.threshold || self.is_futile(*index);
            let is_telling = is_sure || loss.points >= MIN_MISTAKE.max(loss.error);
            is_telling.then_some((number, (course.is_open(*index), is_sure), loss.points))
        };
        let mut ranked: Vec<_> = self.suspects.iter().enumerate().filter_map(rank).collect();
        ranked.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
        let mut listed: Vec<(usize, Color, Move, bool)> = Vec::new();
        for (suspect, (_, is_sure), _) in ranked {
            let Suspect { index, comparison, is_listed } = &mut self.suspects[suspect];
            let (color, better) = (self.record.mv(*index).0, comparison.sides[1].mv);
            let of_player = || listed.iter().filter(|it| it.1 == color);
            // A doubtful miss of a point does not hide a sure one.
            let is_repeat = of_player().any(|it| {
                it.2 == better && it.0.abs_diff(*index) <= SAME_LESSON && (it.3 || !is_sure)
            });
            *is_listed = !is_repeat && (is_sure || of_player().count() < MIN_LISTED);
            if *is_listed {
                listed.push((*index, color, better, is_sure));
            }
            if *is_listed && Quiz::new(comparison).is_some() {
                let compared = [comparison.sides[0].mv, better, Move::Pass];
                for rival in self.evals[*index].moves_but(&compared).take(RIVALS) {
                    self.tasks.push(Task::Side { suspect, side: comparison.sides.len() });
                    comparison.add_rival(rival);
                }
            }
        }
    }

    fn pick_doubts(&mut self) {
        for (suspect, Suspect { comparison, .. }) in self.suspects.iter().enumerate() {
            let Some(quiz) = Quiz::new(comparison) else { continue };
            let sides =
                quiz.doubts().filter_map(|mv| comparison.sides.iter().position(|it| it.mv == mv));
            self.tasks.extend(sides.map(|side| Task::Side { suspect, side }));
        }
    }

    fn judge(&self, index: usize, explainer: &Explainer<'_>) -> MoveReview {
        let (game, before) = (&self.record.before(index), &self.evals[index]);
        let context = Context { game, before, explainer, is_unclear: self.is_move_unclear(index) };
        let mut review = match self.suspects.iter().find(|suspect| suspect.index == index) {
            Some(Suspect { comparison, is_listed, .. }) => {
                let findings = Findings::new(game, before, comparison);
                let mut review = context.compared(&findings);
                review.is_listed = *is_listed && review.better().is_some();
                let quiz = Quiz::new(comparison).filter(|_| review.is_listed);
                review.quiz = quiz.map(|quiz| quiz.with_variations(game, comparison));
                review
            }
            None if self.record.places_handicap(index) => context.handicap(self.record.mv(index).1),
            // What follows a setup says nothing of the move before it.
            None if self.record.is_set_up_after(index) => {
                context.uncompared(self.record.mv(index).1, before)
            }
            None => context.uncompared(self.record.mv(index).1, &self.evals[index + 1]),
        };
        review.number = index + 1;
        review
    }

    fn missed_problems(&self) -> Vec<Finding> {
        let (mut missed, mut start) = (Vec::new(), 0);
        for game in self.record.stretches() {
            let config = self.budget.for_problems(game.moves().len());
            for mut finding in find_problems(game, &config, Stop::default()) {
                finding.after += start;
                missed.extend((!finding.found).then_some(finding));
            }
            start += game.moves().len();
        }
        missed
    }

    fn course(&self) -> Course {
        Course::new(self.record.size(), &self.evals)
    }

    fn is_futile(&self, index: usize) -> bool {
        let (color, mv) = self.record.mv(index);
        Futility::of(self.record.before(index).position(), color, mv).is_some()
    }

    fn is_move_unclear(&self, index: usize) -> bool {
        self.is_unclear[index] && self.is_unclear[index + 1]
    }
}

fn both_sides(suspect: usize) -> [Task; 2] {
    [0, 1].map(|side| Task::Side { suspect, side })
}
