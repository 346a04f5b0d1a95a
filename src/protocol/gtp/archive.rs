//! Saving the games that the engine plays: one file for each, and no finished game is ever replaced.

use std::path::{Path, PathBuf};

use crate::engine::Engine;
use crate::error::Result;
use crate::go::sgf::{self, GameInfo};
use crate::go::{Color, Game, Move, Position, Rules};
use crate::platform::fs;

/// Going back further than this in a game under way starts a variation, which gets its own file.
const MAX_MOVES_TAKEN_BACK: usize = 4;
/// How many of a folder's newest games are searched for one that a client is replaying.
const MAX_GAMES_SEARCHED: usize = 1000;
const FILE_LIMIT_MB: u64 = 1;

/// How far a game has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    UnderWay,
    /// It has ended or been left. A dispute may still take back the last passes.
    Stopped,
    /// The server has declared it over.
    Closed,
}

/// What is known of the present game beside its moves.
#[derive(Default)]
pub struct Archive {
    /// The colours that the engine has moved for.
    played: [bool; 2],
    /// A result that is no count of ours, and after how many moves it came.
    result: Option<(String, usize)>,
    /// Whether the engine has moved, or a result has come, since the last save.
    has_news: bool,
    /// Whether the game came from a file, which must not be taken for its own.
    is_loaded: bool,
    /// How many moves the controller sent before the engine's first turn.
    replayed: usize,
    saved: Option<Saved>,
}

/// The game's file, and the game as it was last written.
struct Saved {
    path: PathBuf,
    text: String,
    start: Position,
    moves: Vec<(Color, Move)>,
    terms: (f32, Rules),
    stage: Stage,
    /// Only a game that begins with so many of the moves may replace the file.
    kept: usize,
}

impl Archive {
    pub fn new(game: &Game) -> Self {
        Self { is_loaded: !game.moves().is_empty(), ..Self::default() }
    }

    /// `game` is as it was before the engine's move.
    pub fn note_own_turn(&mut self, game: &Game, color: Color, resigns: bool) {
        if self.played == [false; 2] && !self.is_loaded {
            self.replayed = game.moves().len();
        }
        self.played[color as usize] = true;
        self.result = resigns.then(|| (format!("{}+R", !color), game.moves().len()));
        self.has_news = true;
    }

    /// Takes the server's word for the result.
    pub fn note_result(&mut self, game: &Game, result: &str) {
        (self.result, self.has_news) = (Some((result.into(), game.moves().len())), true);
    }

    /// The stage at which the game should be saved now, between two commands.
    pub fn due(&self, game: &Game) -> Option<Stage> {
        let is_over = game.is_over() || self.given_result(game).is_some();
        if is_over { Some(Stage::Stopped) } else { self.has_news.then_some(Stage::UnderWay) }
    }

    /// Writes the game, if the engine has played in it and its file lacks something.
    pub fn save(
        &mut self,
        folder: &Path,
        game: &Game,
        engine: &Engine,
        stage: Stage,
    ) -> Result<()> {
        let has_news = std::mem::take(&mut self.has_news);
        if self.played == [false; 2] {
            return Ok(());
        }
        let mut game = game.clone();
        let old = self.saved.as_mut().filter(|old| old.start == *game.start());
        if let Some(old) = old.filter(|old| old.moves.starts_with(game.moves())) {
            if old.moves.len() > game.moves().len() || !has_news && stage <= old.stage {
                return Ok(());
            }
            if !has_news {
                // Clients send the next game's terms before they clear the board.
                game.set_komi(old.terms.0)?;
                game.set_rules(old.terms.1);
                if !old.is_untouched() {
                    old.stage = stage;
                    return Ok(());
                }
            }
        }
        let old = self.saved.take().or_else(|| self.find_replayed(folder, &game, engine));
        let old = old.filter(|old| old.is_continued_by(&game) && old.is_untouched());
        let text = sgf::write(&game, &self.info(&game, engine, stage));
        let (moves, passes) = (game.moves().len(), trailing_passes(&game));
        let kept = match stage {
            Stage::UnderWay => moves.saturating_sub(MAX_MOVES_TAKEN_BACK),
            Stage::Stopped => moves - passes,
            Stage::Closed => moves,
        };
        let kept = old.as_ref().map_or(0, |old| old.kept).max(kept);
        let is_written = old.as_ref().is_some_and(|old| old.text == text);
        let path = old.map_or_else(|| folder.join(sgf::fresh_name()), |old| old.path);
        let written = if is_written { Ok(()) } else { fs::write(&path, text.as_bytes()) };
        self.saved = Some(Saved { stage, kept, ..Saved::of(&game, path, text) });
        written
    }

    fn info(&self, game: &Game, engine: &Engine, stage: Stage) -> GameInfo {
        let result = match self.given_result(game) {
            Some(result) => result.into(),
            None if stage > Stage::UnderWay && game.has_no_result() => "Void".into(),
            // A server does not send the pass that answers ours.
            None if stage > Stage::UnderWay && game.passes() >= 1 => {
                engine.judge(game).score().to_string()
            }
            // GTP does not tell of the opponent's resignation, or of a loss on time.
            None => "?".into(),
        };
        let name = |is_ours| if is_ours { engine.config().name.clone() } else { String::new() };
        let [black, white] = self.played.map(name);
        GameInfo { black, white, result, ..GameInfo::default() }
    }

    fn given_result(&self, game: &Game) -> Option<&str> {
        let (result, moves) = self.result.as_ref()?;
        (*moves == game.moves().len()).then_some(result)
    }

    /// The file of the game that the controller has just replayed. gtp2ogs's pool replays a game
    /// before every move, and to any of its processes, so the file is looked for on the disk.
    fn find_replayed(&mut self, folder: &Path, game: &Game, engine: &Engine) -> Option<Saved> {
        let replayed = game.moves().get(..self.replayed).filter(|moves| !moves.is_empty())?;
        // The file ends with the last move replayed, or lacks only that one.
        let ends: Vec<_> = (replayed.iter().rev().take(2))
            .map(|&mv| sgf::move_node(mv, game.size()) + ")\n")
            .collect();
        let mut paths: Vec<_> = folder.read_dir().ok()?.flatten().map(|it| it.path()).collect();
        paths.retain(|path| sgf::is_fresh_name(path));
        paths.sort_unstable();
        paths.into_iter().rev().take(MAX_GAMES_SEARCHED).find_map(|path| {
            let text = read(&path).filter(|text| ends.iter().any(|end| text.ends_with(end)))?;
            let tree = sgf::game(&text, 1).ok()?;
            let earlier = tree.replay(usize::MAX, game).ok()?;
            let [black, white, result] = ["PB", "PW", "RE"].map(|id| tree.info(id));
            let played = [&black, &white].map(|name| !name.is_empty());
            let is_ours = [&black, &white]
                .into_iter()
                .all(|name| name.is_empty() || *name == engine.config().name);
            let is_same_game = replayed.strip_prefix(earlier.moves())?.len() <= 1
                && (earlier.komi(), earlier.rules()) == (game.komi(), game.rules())
                && earlier.start() == game.start()
                && !result.ends_with(char::is_alphabetic);
            let info = GameInfo { black, white, result, ..GameInfo::default() };
            (is_ours && is_same_game && sgf::write(&earlier, &info) == text).then(|| {
                self.played = [0, 1].map(|side| self.played[side] || played[side]);
                Saved::of(&earlier, path, text.clone())
            })
        })
    }
}

impl Saved {
    fn of(game: &Game, path: PathBuf, text: String) -> Self {
        let (start, moves) = (game.start().clone(), game.moves().to_vec());
        let terms = (game.komi(), game.rules());
        Self { path, text, start, kept: moves.len(), moves, terms, stage: Stage::UnderWay }
    }

    fn is_continued_by(&self, game: &Game) -> bool {
        self.start == *game.start() && game.moves().starts_with(&self.moves[..self.kept])
    }

    /// Whether neither the user nor another process has written to the file since.
    fn is_untouched(&self) -> bool {
        read(&self.path).is_none_or(|text| text == self.text)
    }
}

fn trailing_passes(game: &Game) -> usize {
    game.moves().iter().rev().take_while(|(_, mv)| *mv == Move::Pass).count()
}

fn read(path: &Path) -> Option<String> {
    String::from_utf8(fs::read(path, FILE_LIMIT_MB).ok()?).ok()
}
