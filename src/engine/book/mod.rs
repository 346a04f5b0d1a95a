//! The opening book for 9x9: the good moves of some positions, each with its chance to win.
//!
//! A position is stored once for all eight of its images, as the one with the lowest hash.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::go::{Color, Game, Move, Point, Size, Tax, transform};
use crate::platform::fs;
use crate::policy::model::container::Format;

const FORMAT: Format = Format { kind: "book", version: 1 };
const FILE_LIMIT_MB: u64 = 16;
const SIDE: usize = 9;
/// The komi for which a book is made, and the least at which its moves are still trusted.
const KOMI: f32 = 7.5;
const LEAST_KOMI: f32 = 6.0;

/// A move of the book, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BookMove {
    pub point: Point,
    pub win_rate: f32,
    /// How readily the judge would play it before any search.
    pub prior: f32,
}

/// As [`BookMove`], with the column and row in four bits each, and the other two in thousandths.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredMove(u8, u16, u16);

#[derive(Clone, Default)]
pub struct Book(BTreeMap<u64, Vec<StoredMove>>);

impl Book {
    pub fn load_or_embedded(path: Option<&Path>) -> Result<Arc<Self>> {
        static BOOK: LazyLock<Arc<Book>> = LazyLock::new(|| {
            Arc::new(Book(
                FORMAT.decode(include_bytes!("default.book")).expect("a test decodes it"),
            ))
        });
        path.map_or_else(|| Ok(Arc::clone(&BOOK)), |path| Self::load(path).map(Arc::new))
    }

    pub fn load(path: &Path) -> Result<Self> {
        let bytes = fs::read(path, FILE_LIMIT_MB)?;
        FORMAT.decode(&bytes).map(Self).map_err(|cause| Error::in_file(path, cause))
    }

    pub fn encode(&self) -> Vec<u8> {
        FORMAT.encode(&self.0)
    }

    /// The game from which all lines start.
    pub fn empty_game() -> Game {
        let mut game = Game::new(Size::square(SIDE).expect("it is a size"));
        game.set_komi(KOMI).expect("it is a komi");
        game
    }

    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// The same number for all images of the position.
    pub fn key(game: &Game) -> u64 {
        hashes(game).into_iter().fold(u64::MAX, u64::min)
    }

    /// The moves of the player whose turn it is. Where the position is its own image, `lot` picks
    /// one of the ways to turn them.
    pub fn moves(&self, game: &Game, lot: u64) -> Option<Vec<BookMove>> {
        let (stored, symmetry) = (self.0.get(&Self::key(game))?, symmetry(game, lot));
        let of_stored = |&StoredMove(place, win_rate, prior): &StoredMove| {
            let point = game.size().points().find(|&it| place_of(image(it, symmetry)) == place)?;
            let [win_rate, prior] = [win_rate, prior].map(|it| f32::from(it) / 1000.0);
            Some(BookMove { point, win_rate, prior })
        };
        let legal = |mv: &BookMove| game.is_legal(game.to_move(), Move::Play(mv.point));
        Some(stored.iter().filter_map(of_stored).filter(legal).collect())
    }

    pub fn insert(&mut self, game: &Game, moves: &[BookMove]) {
        let (symmetry, thousandths) = (symmetry(game, 0), |it: f32| (1000.0 * it).round() as u16);
        let stored = moves.iter().map(|&BookMove { point, win_rate, prior }| {
            StoredMove(place_of(image(point, symmetry)), thousandths(win_rate), thousandths(prior))
        });
        self.0.insert(Self::key(game), stored.collect());
    }

    /// Any move whose chance to win is within `margin` of the best, if the book is for this game.
    pub fn choose(&self, game: &Game, color: Color, margin: f32, lot: u64) -> Option<BookMove> {
        let is_usual = game.size() == Self::empty_game().size()
            && (LEAST_KOMI..=KOMI).contains(&game.komi())
            && (game.handicap(), game.passes(), game.to_move()) == (0, 0, color)
            && !game.is_set_up()
            // A tax on groups changes what the opening is for.
            && game.rules().tax() != Tax::All;
        let mut moves = is_usual.then(|| self.moves(game, lot >> 32))??;
        let best = moves.iter().map(|mv| mv.win_rate).fold(0.0, f32::max);
        moves.retain(|mv| mv.win_rate >= best - margin);
        moves.get(lot as u32 as usize % moves.len().max(1)).copied()
    }
}

fn image(point: Point, symmetry: usize) -> Point {
    let middle = (SIDE / 2) as i8;
    let (x, y) = transform((point.column() as i8 - middle, point.row() as i8 - middle), symmetry);
    Point::at((x + middle) as usize, (y + middle) as usize)
}

fn place_of(point: Point) -> u8 {
    (point.column() << 4 | point.row()) as u8
}

/// The hash of each image of the position, with the player to move.
fn hashes(game: &Game) -> [u64; 8] {
    std::array::from_fn(|symmetry| {
        let keys = game.position().stones().map(|(color, stone)| image(stone, symmetry).key(color));
        keys.fold(game.to_move() as u64, |hash, key| hash ^ key)
    })
}

/// One of the symmetries that turn the position into the stored image.
fn symmetry(game: &Game, lot: u64) -> usize {
    let (hashes, key) = (hashes(game), Book::key(game));
    let fitting: Vec<_> = (0..8).filter(|&symmetry| hashes[symmetry] == key).collect();
    fitting[lot as usize % fitting.len()]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::go::scramble;

    fn choices(book: &Book, game: &Game, margin: f32) -> BTreeSet<String> {
        let chosen =
            (0..200).filter_map(|lot| book.choose(game, game.to_move(), margin, scramble(lot)));
        chosen.map(|mv| mv.point.to_string()).collect()
    }

    fn small_book() -> Book {
        let mv = |vertex: &str, win_rate| BookMove {
            point: vertex.parse().unwrap(),
            win_rate,
            prior: 0.3,
        };
        let mut book = Book::default();
        book.insert(&Book::empty_game(), &[mv("E4", 0.5)]);
        book.insert(
            &Book::empty_game().then("C4"),
            &[mv("G6", 0.6), mv("F5", 0.59), mv("B2", 0.3)],
        );
        book
    }

    #[test]
    fn a_move_is_turned_with_its_position_and_drawn_among_the_best() {
        let (book, game) = (small_book(), Book::empty_game);
        assert!(choices(&book, &game(), 0.0).iter().eq(["D5", "E4", "E6", "F5"]));
        assert!(choices(&book, &game().then("C4"), 0.02).iter().eq(["F5", "G6"]));
        assert!(choices(&book, &game().then("F7"), 0.0).iter().eq(["D3"]));
        assert!(choices(&book, &game().then("C5"), 0.02).is_empty());
    }

    #[test]
    fn only_an_even_game_on_9x9_with_a_usual_komi_is_in_the_book() {
        let book = small_book();
        for (side, komi, is_in) in
            [(9, 7.5, true), (9, 6.5, true), (9, 0.5, false), (13, 7.5, false)]
        {
            let mut game = Game::new(Size::square(side).unwrap());
            game.set_komi(komi).unwrap();
            assert_eq!(book.choose(&game, Color::Black, 0.0, 0).is_some(), is_in, "{side} {komi}");
        }
        assert_eq!(book.choose(&Book::empty_game(), Color::White, 0.0, 0), None);
    }

    #[test]
    fn the_embedded_book_is_small_and_varies_its_lines() {
        let book = Book::load_or_embedded(None).unwrap();
        assert!(book.encode().len() <= 300_000);
        let line = |seed: u64| {
            let mut game = Book::empty_game();
            let lot = |game: &Game| scramble(seed << 8 | game.moves().len() as u64);
            while let Some(mv) = book.choose(&game, game.to_move(), 0.02, lot(&game)) {
                game.play(game.to_move(), Move::Play(mv.point)).unwrap();
            }
            assert!(game.moves().len() >= 4, "{:?}", game.moves());
            Book::key(&game)
        };
        assert!((0..40).map(line).collect::<BTreeSet<_>>().len() >= 10);
    }
}
