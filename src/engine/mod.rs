//! The engine: threads, tree and weights, and the decisions made with them.

mod analysis;
pub mod book;
mod driver;
mod ending;
mod evaluation;
mod forecast;
mod life;
mod move_request;
mod ownership;
mod player;
mod query;
mod signature;
mod time;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

pub use analysis::{Analysis, Candidate, ScoreWindow};
pub use evaluation::Evaluation;
pub use forecast::Outlook;
pub(crate) use move_request::MoveRequest;
use parking_lot::Mutex;
pub use player::Decision;
pub(crate) use query::QuerySearch;
pub(crate) use watch::Watch;

use self::book::Book;
use self::driver::{RunningSearch, SearchRequest};
use self::player::ResignTracker;
use self::time::Limits;
use crate::config::Config;
use crate::error::Result;
use crate::go::clock::{Budget, Clock};
use crate::go::{Color, Game, Move, Position};
use crate::platform::threads::Pool;
use crate::policy::model::Model;
use crate::scoring::{ChainSurvival, Evidence, Verdict};
use crate::search::tree::Tree;
use crate::search::{AvoidMoves, Hints, PreviousSearch, Scoring, SearchOptions, kernel};

/// An opponent who takes longer than this may be gone for days.
const MAX_SECONDS_PONDERING: f64 = 300.0;

/// A player and analyst. It plays by the rules and komi of the [`Game`] that it is shown, and
/// keeps its tree for as long as each game continues the last.
pub struct Engine {
    config: Config,
    model: Arc<Model>,
    book: Arc<Book>,
    /// A running search has it.
    tree: Option<Tree>,
    pool: Pool,
    previous: Option<PreviousSearch>,
    paused: Option<RunningSearch>,
    /// The board judged last. A pass, the count and the dead stones all ask about the same one.
    judged: Mutex<Option<(Position, Evidence)>>,
    /// The game as it stood at the last try for a proof, if that succeeded.
    proven: Option<Game>,
    resign_tracker: ResignTracker,
    entropy: u64,
    /// Whether searches keep the ownership after each first move apart, which costs some speed.
    pub(crate) keeps_ownership_by_move: bool,
}

impl Engine {
    /// Loads the weights, reserves the tree and starts the threads.
    pub fn new(config: Config) -> Result<Self> {
        Self::with_model(config.load_model()?, config)
    }

    pub(crate) fn with_model(model: Arc<Model>, config: Config) -> Result<Self> {
        Ok(Self {
            model,
            book: Book::load_or_embedded(config.book_file.as_deref())?,
            tree: Some(Tree::new(config.memory)?),
            pool: Pool::new(config.thread_count())?,
            previous: None,
            paused: None,
            judged: Mutex::default(),
            proven: None,
            resign_tracker: ResignTracker::default(),
            entropy: RandomState::new().hash_one(0),
            keeps_ownership_by_move: false,
            config,
        })
    }

    /// The settings in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Changes one setting, and forgets the tree if that is a change. After an error nothing has changed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut config = self.config.clone();
        config.set(key, value)?;
        self.set_config(config)
    }

    /// Replaces all settings, and forgets the tree if that is a change. After an error nothing has
    /// changed.
    pub fn set_config(&mut self, config: Config) -> Result<()> {
        let old = &self.config;
        if config == *old {
            return Ok(());
        }
        let model = (config.weights != old.weights).then(|| config.load_model()).transpose()?;
        let book = Book::load_or_embedded(config.book_file.as_deref())?;
        let tree = (config.memory != old.memory).then(|| Tree::new(config.memory)).transpose()?;
        if config.threads != old.threads {
            self.pool = Pool::new(config.thread_count())?;
        }
        self.forget();
        if let Some(model) = model {
            (self.model, self.judged) = (model, Mutex::default());
        }
        self.tree = tree.or(self.tree.take());
        (self.config, self.book) = (config, book);
        Ok(())
    }

    /// Searches within the configured limits and decides what `color` does next. Unless `playouts`
    /// is set, a clear choice takes only part of the time.
    pub fn best_move(&mut self, game: &Game, color: Color) -> Result<Decision> {
        self.best_move_within(game, color, None)
    }

    /// Like [`Self::best_move`], within a share of the time on the `clock` of `color`.
    pub fn best_move_on_clock(
        &mut self,
        game: &Game,
        color: Color,
        clock: &Clock,
    ) -> Result<Decision> {
        let empty_points = game.size().area() - game.position().stones().count();
        self.best_move_within(game, color, Some(clock.budget(empty_points, self.config.lag.into())))
    }

    /// Searches within the configured limits, with `color` to move. A level does not weaken this.
    pub fn analyze(&mut self, game: &Game, color: Color) -> Result<Analysis> {
        self.analyze_watched(game, color, &mut Watch::default())
    }

    /// Finds the dead stones and counts the game, or estimates its result if it is not finished.
    pub fn judge(&self, game: &Game) -> Verdict {
        let mut judged = self.judged.lock();
        judged.take_if(|(position, _)| position != game.position());
        let judge = || (game.position().clone(), Evidence::full(game.position(), &self.model, 0));
        Verdict::checked(game, judged.get_or_insert_with(judge).1.clone())
    }

    /// The verdict by other random playouts, for tests that show that chance does not decide it.
    #[doc(hidden)]
    pub fn judge_with_seed(&self, game: &Game, seed: u64) -> Verdict {
        Verdict::checked(game, Evidence::full(game.position(), &self.model, seed))
    }

    /// Every chain with its chance to survive, by the playouts of [`Self::judge`].
    pub fn strings(&self, game: &Game) -> Vec<ChainSurvival> {
        self.judge(game).survival()
    }

    /// Forgets the tree of the earlier searches.
    pub fn forget(&mut self) {
        self.finish_paused();
        self.previous = None;
    }

    pub(crate) fn model(&self) -> Arc<Model> {
        Arc::clone(&self.model)
    }

    pub(crate) fn best_move_within(
        &mut self,
        game: &Game,
        color: Color,
        clock: Option<Budget>,
    ) -> Result<Decision> {
        self.finish_paused();
        let request = MoveRequest { clock, ..MoveRequest::plain(game, color) };
        Ok(self.decide(request, &mut Watch::default())?.0)
    }

    pub(crate) fn analyze_watched(
        &mut self,
        game: &Game,
        color: Color,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        self.prove_and_search(self.request(game, color, Limits::of_analysis(&self.config)), watch)
    }

    /// Searches until `watch` stops it.
    pub(crate) fn analyze_until_stopped(
        &mut self,
        game: &Game,
        color: Color,
        bans: Vec<AvoidMoves>,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        let mut request = self.request(game, color, Limits::seconds(None));
        request.options.bans = bans;
        self.prove_and_search(request, watch)
    }

    /// How likely a good player is to choose each move, by the learned features and without a
    /// search. The likeliest comes first. Senseless moves, such as filling an eye, are left out.
    pub fn priors(&self, game: &Game, color: Color) -> Vec<(Move, f32)> {
        let kernel = kernel(game, color, &SearchOptions::default(), self.config.tier());
        let move_priors = kernel.move_priors(Some(&self.model), &Hints::default(), 0).into_iter();
        move_priors.map(|move_prior| (kernel.decode(move_prior.code), move_prior.prior)).collect()
    }

    /// Grows the tree while the player to move thinks.
    pub(crate) fn ponder(&mut self, game: &Game, watch: &mut Watch<'_>) -> Result<()> {
        let game = &*self.with_assumed_rules(game, !game.to_move());
        let request =
            self.request(game, game.to_move(), Limits::seconds(Some(MAX_SECONDS_PONDERING)));
        self.search(SearchRequest { own: !request.to_move, ..request }, watch).map(drop)
    }

    fn prove_and_search(
        &mut self,
        request: SearchRequest<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        self.finish_paused();
        let request = self.prepare_analysis(request, &watch.stop);
        self.search(request, watch)
    }

    fn request<'a>(&self, game: &'a Game, to_move: Color, limits: Limits) -> SearchRequest<'a> {
        let options = SearchOptions {
            scoring: self.scoring(game),
            ownership_by_move: self.keeps_ownership_by_move,
            ..SearchOptions::default()
        };
        SearchRequest {
            game,
            to_move,
            own: to_move,
            options,
            limits,
            threads: self.pool.threads(),
            proof: None,
            ending: None,
        }
    }

    fn scoring(&self, game: &Game) -> Scoring {
        match (game.rules().counts_territory(), self.config.unknown_rules) {
            (true, _) => Scoring::Territory,
            (false, true) => Scoring::Either,
            (false, false) => Scoring::Area,
        }
    }
}
