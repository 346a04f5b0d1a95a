//! The end of a game. After a change to the search or the weights, run the slow tests too:
//! `cargo test --test integration endings:: -- --include-ignored`.

mod counting;
mod playing;
mod properties;
mod records;

use mokumado::{Color, Config, Engine, Game, Move, Point, Size, Status, Verdict};

fn engine(playouts: u32) -> Engine {
    let settings = format!("threads = 1\nseed = 1\nmemory = 64\nplayouts = {playouts}");
    Engine::new(Config::from_toml(&settings).unwrap()).unwrap()
}

fn dead_stones(verdict: &Verdict) -> Vec<Point> {
    let mut stones: Vec<_> = verdict.chains(Status::Dead).flatten().copied().collect();
    stones.sort();
    stones
}

/// One of the eight symmetries, and from 8 to 15 the same with the colours swapped.
#[derive(Clone, Copy, Debug)]
struct Turn(usize);

impl Turn {
    fn point(self, point: Point, size: Size) -> Point {
        let flip = |bit, at, side: usize| if self.0 & bit == 0 { at } else { side - 1 - at };
        let (x, y) = (flip(1, point.column(), size.width()), flip(2, point.row(), size.height()));
        if self.0 & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }.unwrap()
    }

    fn points(self, points: &[Point], size: Size) -> Vec<Point> {
        let mut turned: Vec<_> = points.iter().map(|&point| self.point(point, size)).collect();
        turned.sort();
        turned
    }

    fn color(self, color: Color) -> Color {
        if self.0 & 8 == 0 { color } else { !color }
    }

    /// The last position of `game`, without its history.
    fn board(self, game: &Game) -> Game {
        let size = game.size();
        let transposed = Size::new(size.height(), size.width()).unwrap();
        let mut turned = Game::new(if self.0 & 4 == 0 { size } else { transposed });
        let stone = |at| (self.point(at, size), game.stone(at).map(|color| self.color(color)));
        let stones: Vec<_> = size.points().map(stone).collect();
        turned.place_stones(&stones, self.color(game.to_move())).unwrap();
        turned.set_rules(game.rules());
        turned.set_komi(if self.0 & 8 == 0 { game.komi() } else { -game.komi() }).unwrap();
        turned
    }
}

fn after_passes(game: &Game, passers: &[Color]) -> Game {
    let mut game = game.clone();
    passers.iter().for_each(|&color| game.play(color, Move::Pass).unwrap());
    game
}

/// Sets the komi with which `winner` leads by half a point, if these stones are `dead`.
fn set_half_point_komi(game: &mut Game, dead: &[Point], winner: Color) {
    let surplus = game.score(dead).points_for(winner) - 0.5;
    game.set_komi(game.komi() + if winner == Color::Black { surplus } else { -surplus }).unwrap();
}
