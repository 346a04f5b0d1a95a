//! Handicap stones.

use super::Game;
use crate::error::{Error, Result};
use crate::go::{Color, Move, Point, Size};

/// Stones that are sent one by one do not alternate in colour for so long, but moves do.
const MOVES_THAT_SHOW_A_GAME: usize = 20;

/// GTP's placement of `count` stones, or `None` if it has none for this board.
pub fn fixed_handicap(size: Size, count: usize) -> Option<Vec<Point>> {
    let sides = [size.width(), size.height()];
    let most = match sides {
        _ if sides.iter().any(|&side| side < 7) => 0,
        _ if sides.iter().any(|&side| side == 7 || side % 2 == 0) => 4,
        _ => 9,
    };
    if !(2..=most).contains(&count) {
        return None;
    }
    let [columns, rows] = sides.map(|side| {
        let line = if side >= 13 { 3 } else { 2 };
        [line, side / 2, side - 1 - line]
    });
    let mut places = vec![(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
    if count >= 5 && count % 2 == 1 {
        places.insert(count - 1, (1, 1));
    }
    Some(places[..count].iter().map(|&(x, y)| Point::at(columns[x], rows[y])).collect())
}

/// A placement of `count` stones, fewer than the board has points: the fixed ones as far as they
/// go, then each in the widest open space.
pub fn free_handicap(size: Size, count: usize) -> Vec<Point> {
    let mut stones =
        (2..=count.min(9)).rev().find_map(|n| fixed_handicap(size, n)).unwrap_or_default();
    let room = |point: Point, stones: &[Point]| {
        let (x, y) = (point.column(), point.row());
        let line = 1 + x.min(y).min(size.width() - 1 - x).min(size.height() - 1 - y);
        let to_stones =
            stones.iter().map(|s| s.column().abs_diff(x).pow(2) + s.row().abs_diff(y).pow(2));
        (to_stones.fold(line.pow(3), usize::min), line)
    };
    while stones.len() < count {
        stones.extend(size.points().max_by_key(|&point| room(point, &stones)));
    }
    stones
}

impl Game {
    /// A new game in which Black has `count` stones, of which one alone is just the first move.
    /// Komi is 0.5 with a handicap, unless it is given.
    pub(crate) fn with_handicap(size: Size, count: usize, komi: Option<f32>) -> Result<Self> {
        let (mut game, most) = (Self::new(size), size.area() / 2);
        game.set_komi(komi.unwrap_or(if count > 0 { 0.5 } else { game.komi }))?;
        if count > most {
            let why = format!("a {size} board takes a handicap of at most {most}, not {count}");
            return Err(Error::Invalid(why));
        }
        if count >= 2 {
            game.place_handicap(&free_handicap(size, count))?;
        }
        Ok(game)
    }

    /// Gives Black these handicap stones on an empty board. White moves next.
    pub fn place_handicap(&mut self, stones: &[Point]) -> Result<()> {
        let refuse = |why: String| Err(Error::Invalid(why));
        let size = self.size();
        if self.position().stones().next().is_some() {
            return refuse("board not empty".into());
        }
        if !(2..size.area()).contains(&stones.len()) {
            return refuse(format!("bad vertex list: give 2 to {} stones", size.area() - 1));
        }
        for (index, stone) in stones.iter().enumerate() {
            if !size.contains(*stone) {
                return refuse(format!("bad vertex list: {stone} is off the {size} board"));
            }
            if stones[..index].contains(stone) {
                return refuse(format!("bad vertex list: {stone} is given twice"));
            }
        }
        let changes: Vec<_> = stones.iter().map(|&stone| (stone, Some(Color::Black))).collect();
        self.set_up(&changes, Color::White);
        self.handicap = stones.len();
        Ok(())
    }

    /// The number of handicap stones: as declared, or else a run of Black's moves that opens the
    /// game, which is how some servers send them. White may pass between them. If the colours do
    /// not then take turns, the stones are a position that was sent one by one, and no handicap.
    pub fn handicap(&self) -> usize {
        let (blacks, end) = self.opening_run();
        let is_game = || self.start().stones().next().is_none() && self.alternates_from(end);
        match self.handicap {
            _ if self.run_of(Color::White, end) >= 2 => 0,
            0 if blacks >= 2 && is_game() => blacks,
            declared => declared,
        }
    }

    /// Whether stones other than a handicap were put on the board outside of play.
    pub(crate) fn is_set_up(&self) -> bool {
        let (placed, handicap) = (self.start().stones().count(), self.handicap());
        placed > handicap || !self.alternates_from(handicap - placed)
    }

    /// How many stones Black plays before White plays one or Black passes, and the number of moves
    /// up to the last of them.
    fn opening_run(&self) -> (usize, usize) {
        let is_in_run =
            |&&(color, mv): &&(Color, Move)| (color == Color::White) == (mv == Move::Pass);
        let run = (1..).zip(self.moves.iter().take_while(is_in_run));
        let stones = run.filter(|(_, (color, _))| *color == Color::Black);
        stones.fold((0, 0), |(count, _), (number, _)| (count + 1, number))
    }

    /// How many stones `color` plays in a row from this move on.
    fn run_of(&self, color: Color, from: usize) -> usize {
        let moves = self.moves[from..].iter();
        moves.take_while(|&&(mover, mv)| mover == color && mv.point().is_some()).count()
    }

    fn alternates_from(&self, first: usize) -> bool {
        let pairs = self.moves.windows(2).skip(first);
        pairs.take(MOVES_THAT_SHOW_A_GAME).all(|pair| pair[0].0 != pair[1].0)
    }

    /// Declares a handicap whose stones a record places by itself.
    pub(crate) fn declare_handicap(&mut self, count: usize) {
        self.handicap = count;
    }
}
