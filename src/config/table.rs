//! Every setting, declared once. Its field, default, range check, key and help all come from here.

use std::path::PathBuf;

use super::domain::{Domain, FileName, Flag, Or, RuleNames, Text, Words};
use super::levels::Levels;
use crate::go::{Legality, Rules};
use crate::platform::threads::MAX_THREADS;
use crate::policy::playout::Policy;
use crate::search::window::{PlayStyle, WindowKind};

/// One row of the table.
pub struct Setting {
    pub key: &'static str,
    pub help: &'static [&'static str],
    pub domain: fn() -> String,
    pub get: fn(&Config) -> String,
    pub set: fn(&mut Config, &str) -> Option<()>,
}

macro_rules! settings {
    ($($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr, $domain:expr;)*) => {
        /// The engine's settings. [`Config::to_toml`] lists every key with its meaning.
        ///
        /// The keys that it lists as search tunables are no part of the stable interface.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Config {
            $($(#[doc = $help])+ pub(crate) $key: $type,)*
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        pub const SETTINGS: &[Setting] = &[$(Setting {
            key: stringify!($key),
            help: &[$($help),+],
            domain: || Domain::<$type>::describe(&$domain),
            get: |config| $domain.show(&config.$key),
            set: |config, text| $domain.parse(text).map(|value| config.$key = value),
        },)*];
    };
}

settings! {
    /// Search threads; auto is one for each core.
    threads: Option<u32> = None, Or("auto", 1..=MAX_THREADS);
    /// The most seconds for a move. A search ends at the first limit that it meets: the clock, this
    /// or `playouts`. Left at none, it is 30 on a clock, and 3 if nothing else limits the search.
    seconds: Option<f32> = None, Or("none", 0.001..=604_800.0);
    /// Exactly this many new playouts a move; 0 plays the prior's first choice.
    playouts: Option<u64> = None, Or("none", 0..=1_000_000_000_000);
    /// With a seed, one thread and a number of playouts, games repeat exactly.
    seed: Option<u64> = None, Or("none", 0..=u64::MAX);
    /// The rules of play and of counting.
    rules: Rules = Rules::Chinese, RuleNames;
    /// For servers that do not tell the rules: play and pass so as to win by area and by
    /// territory alike. Use it with chinese rules, whose moves are legal everywhere.
    unknown_rules: bool = false, Flag;
    /// Which moves `play` takes. strict: those legal under `rules`. tolerant: those legal under
    /// any rule set. lenient: any on an empty point. The engine's own moves are always strict.
    legality: Legality = Legality::Tolerant, Words([
        ("strict", Legality::Strict),
        ("tolerant", Legality::Tolerant),
        ("lenient", Legality::Lenient),
    ]);
    /// How well to play, from 0, for a first game, to 10. A level does its own amount of thinking,
    /// so it plays the same on any computer.
    level: Option<u32> = None, Levels;
    /// What to play for. balanced: the win first, then points. safe: a game with few surprises.
    /// tricky: traps when behind. points: the best score, even in a lost game.
    style: PlayStyle = PlayStyle::Balanced, Words([
        ("balanced", PlayStyle::Balanced),
        ("safe", PlayStyle::Safe),
        ("tricky", PlayStyle::Tricky),
        ("points", PlayStyle::Points),
    ]);
    /// Whether to think on the opponent's time, for up to five minutes a move.
    ponder: bool = false, Flag;
    /// In the opening, draw lots among the moves whose rate is within this of the best.
    variety: f32 = 0.02, 0.0..=0.5;
    /// Whether to play the opening from the book, on 9x9 with a komi of 6 to 7.5. auto: unless
    /// `playouts` is set. Levels and analysis never do.
    book: Option<bool> = None, Or("auto", Flag);
    /// A book made by `book`. In a config file, relative to that file.
    book_file: Option<PathBuf> = None, Or("embedded", FileName);
    /// The cap on the tree, in MB. It is touched only as needed; a full tree stops growing.
    memory: u32 = 1024, 1..=32_000;
    /// Whether to resign hopeless games.
    resign: bool = true, Flag;
    /// Resign once the chance to win has been below this for three moves running, or is far below.
    resign_threshold: f32 = 0.08, 0.0..=0.5;
    /// Seconds that each move on a clock is assumed to lose on its way.
    lag: f32 = 0.1, 0.0..=60.0;
    /// Weights made by `train`, `balance` or `selfplay`. In a config file, relative to that file.
    weights: Option<PathBuf> = None, Or("embedded", FileName);
    /// Whether to use AVX2, BMI2 and POPCNT where the CPU has them. The moves are the same.
    simd: bool = true, Flag;
    /// A file to which every command and response is appended; {pid} stands for the process id.
    /// In a config file, relative to that file.
    transcript: Option<PathBuf> = None, Or("none", FileName);
    /// A folder that gets an SGF file for each game played. In a config file, relative to that file.
    save_games: Option<PathBuf> = None, Or("none", FileName);
    /// Where gtp2ogs posts each move's win rate and score: in the log that opens after the game
    /// (malkovich), or in the game's chat (main).
    chat: Option<&'static str> = None, Or("none", Words([("malkovich", "MALKOVICH"), ("main", "MAIN")]));
    /// Whether to draw the search on GoGui's board while it runs, through stderr.
    live_graphics: bool = false, Flag;
    /// The answer to GTP's `name`. Lizzie shows the score only if it starts with KataGo.
    name: String = env!("CARGO_PKG_NAME").into(), Text;
    /// The answer to GTP's `version`. KGS posts it in each game.
    version: Option<String> = None, Or("auto", Text);

    /// The most positions that the endgame solver looks at before each move; 0 turns it off.
    solver_nodes: u32 = 20_000, 0..=1_000_000_000;

    /// How a playout's margin becomes a reward. blend: a narrow window on komi, another that
    /// follows a lopsided score, and a little of a wide one. win-loss: no window. draw: Matoh's
    /// random draw from one window that holds every outcome in [0.2, 0.8].
    window: WindowKind = WindowKind::Blend, Words([
        ("blend", WindowKind::Blend),
        ("win-loss", WindowKind::WinLoss),
        ("draw", WindowKind::Draw),
    ]);
    /// Blend: half the narrow windows' width, in deviations of the score.
    window_width: f32 = 0.5, 0.0..=4.0;
    /// Blend: how many times wider the following window is while the engine is far ahead. A narrow
    /// one would pay more for a point than for safety.
    window_lead_width: f32 = 4.0, 1.0..=100.0;
    /// Blend: the share of the window that follows a lopsided score.
    window_shift_share: f32 = 0.5, 0.0..=1.0;
    /// Blend: the share of the wide window, which rewards every point.
    window_score_share: f32 = 0.04, 0.0..=1.0;

    /// How playouts choose their moves.
    playout_policy: Policy = Policy::Learned, Words([
        ("learned", Policy::Learned),
        ("uniform", Policy::Uniform),
    ]);
    /// How many times more readily than the experts a playout answers the last move. A search
    /// from 13x13 up takes half as much again.
    playout_locality: f32 = 4.0, 0.01..=1000.0;
    /// Among at most how many random points a playout chooses when it does not answer. With
    /// `playout_boost`, a search up to 9x9 takes half as many.
    playout_draws: u32 = 8, 1..=16;
    /// It draws no more of them once it has two or more whose strengths add up to this.
    playout_quota: f32 = 3.0, 0.0..=1000.0;
    /// Whether the playouts of a search follow their weights more strictly, and fight out races,
    /// escapes and captures more readily than the experts.
    playout_boost: bool = true, Flag;
    /// How many positions of a race may be read for each playout, so that playouts answer in it
    /// rightly. Small races get far fewer. With 0, races and enclosed groups are left to the weights.
    fight_nodes: u32 = 64, 0..=100_000;

    /// Whether learned features order and bias the tree's moves.
    prior: bool = true, Flag;
    /// Virtual games at even odds that every move starts with.
    prior_games: f32 = 7.0, 0.0..=1000.0;
    /// How far the odds of those games follow the position's own mean reward instead.
    prior_anchor: f32 = 1.0, 0.0..=1.0;
    /// Virtual wins that a move starts with, times the square root of its prior.
    prior_wins: f32 = 175.0, 0.0..=10_000.0;
    /// How many times as many they are at the root.
    prior_at_root: f32 = 1.35, 0.0..=10.0;
    /// What a point of deviation in the score round a move adds to the sum of its weights.
    prior_deviation: f32 = 0.08, 0.0..=10.0;
    /// What a point adds by which that score swings with who plays there first.
    prior_swing: f32 = 0.04, 0.0..=10.0;
    /// The share of `prior_wins` and `prior_deviation` that holds up to 9x9. From 13x13 on, all
    /// of them does.
    prior_on_small_boards: f32 = 1.0, 0.0..=10.0;
    /// Whether to leave out moves inside areas whose owner is certain, below the root.
    prune: bool = true, Flag;
    /// The weight of UCB1's term sqrt(ln(parent visits) / visits).
    ucb: f32 = 0.0, 0.0..=100.0;
    /// The weight of PUCT's term prior * sqrt(parent visits) / (1 + visits).
    puct: f32 = 0.0, 0.0..=100.0;
    /// Whether UCB1's term goes by the prior. With equal priors that changes nothing.
    ucb_by_prior: bool = false, Flag;
    /// The visits at which a move's own results weigh as much as its RAVE results; 0 is no RAVE.
    rave: f32 = 400.0, 0.0..=1_000_000.0;
    /// Average games that each move's RAVE results gain for each visit to its position. They damp a
    /// move that playouts make seldom, and only once it works.
    rave_doubt: f32 = 0.25, 0.0..=100.0;
    /// The most RAVE games that a move of a new node takes over from the position two moves before.
    rave_inherited: u32 = 60, 0..=1000;
    /// Visits that a leaf needs before it gets children. Fewer searches deeper but costs time.
    /// A likely move needs half as many, and an unlikely one half as many again. All need more once
    /// a quarter of the memory is used.
    expand_after: u32 = 2, 1..=1000;
    /// Visits that a node needs before it weighs all its moves, and not only the obvious ones. With
    /// 0, it weighs them all at once.
    widen_after: u32 = 24, 0..=1_000_000;
    /// The most moves kept at a node below the root, the likeliest first.
    width: u32 = 48, 1..=625;
    /// Whether a simulation is scored by the part of the board near its path, with the rest at its
    /// mean. It holds for the blend, on boards larger than 10x10.
    local_rewards: bool = true, Flag;
    /// How many points from a move of the path that part reaches.
    local_radius: u32 = 5, 3..=25;
    /// For how many simulations the static evaluation counts, in a point's mean that has fewer.
    local_start: u32 = 4, 0..=1000;
    /// Whether each move's RAVE reward counts the points round that move too.
    local_rave: bool = true, Flag;
    /// The losses that a simulation counts for on its path until its result is known, which steer
    /// other threads away.
    virtual_loss: u32 = 1, 1..=64;
}
