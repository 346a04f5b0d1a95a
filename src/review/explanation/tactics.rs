//! What a single move does on the spot, in the words that a player has for it.

use crate::board::{Board, Cell, UpTo25};
use crate::go::{Color, Move, Point, Position};
use crate::platform::cpu::Tier;
use crate::tactics::atari_starts_ladder;

/// The most telling thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Capture(usize),
    DoubleAtari,
    Ladder,
    Escape,
    Cut,
    Atari,
    Connection,
}

impl Tactic {
    /// `point` is empty.
    pub fn of(position: &Position, color: Color, point: Point) -> Option<Self> {
        let mut after = position.clone();
        let captured = after.place(color, point)[!color as usize];
        if captured > 0 {
            return Some(Self::Capture(captured));
        }
        // A stone that can be taken at once is a sacrifice, whatever else it touches.
        if after.at(point).is_none() || liberties(&after, point).len() < 2 {
            return None;
        }
        let friends = chains_beside(position, point, color);
        let mut in_atari = chains_beside(&after, point, !color);
        in_atari.retain(|&stone| liberties(&after, stone).len() == 1);
        let is_laddered = |&stone: &Point| starts_ladder(position, color, point, stone);
        let cases = [
            (in_atari.len() > 1, Self::DoubleAtari),
            (in_atari.iter().any(is_laddered), Self::Ladder),
            (friends.iter().any(|&stone| liberties(position, stone).len() == 1), Self::Escape),
            (is_cutting_point(position, !color, point), Self::Cut),
            (!in_atari.is_empty(), Self::Atari),
            (is_cutting_point(position, color, point), Self::Connection),
        ];
        cases.into_iter().find_map(|(holds, tactic)| holds.then_some(tactic))
    }

    /// Such as `cuts at D4`.
    pub fn at(self, point: Point) -> String {
        match self {
            Self::Capture(1) => format!("captures a stone with {point}"),
            Self::Capture(stones) => format!("captures {stones} stones with {point}"),
            Self::DoubleAtari => format!("gives double atari at {point}"),
            Self::Ladder => format!("starts a ladder at {point}"),
            Self::Escape => format!("gets out of atari at {point}"),
            Self::Cut => format!("cuts at {point}"),
            Self::Atari => format!("gives atari at {point}"),
            Self::Connection => format!("connects at {point}"),
        }
    }
}

pub fn liberties(position: &Position, stone: Point) -> Vec<Point> {
    let mut border = position.border(&position.block(stone));
    border.retain(|&point| position.at(point).is_none());
    border
}

/// One stone of each chain of `color` that touches `point`.
pub fn chains_beside(position: &Position, point: Point, color: Color) -> Vec<Point> {
    let stones = position.size().neighbors(point).filter(|&near| position.at(near) == Some(color));
    let mut chains: Vec<_> = stones.filter_map(|it| position.block(it).into_iter().min()).collect();
    chains.sort();
    chains.dedup();
    chains
}

/// Whether the chain of `stone` has two liberties and the opponent can catch it in a ladder.
pub fn can_be_laddered(position: &Position, stone: Point) -> bool {
    let (Some(prey), exits) = (position.at(stone), liberties(position, stone)) else {
        return false;
    };
    let is_ladder = |&atari: &Point| Tactic::of(position, !prey, atari) == Some(Tactic::Ladder);
    let catches = |&atari: &Point| starts_ladder(position, !prey, atari, stone);
    exits.len() == 2 && exits.iter().any(|atari| is_ladder(atari) && catches(atari))
}

/// Whether `point` is the only liberty that two chains of `color` share, and an enemy stone
/// already stands between them or beside the gap.
fn is_cutting_point(position: &Position, color: Color, point: Point) -> bool {
    let chains = chains_beside(position, point, color);
    let is_only_link = |a: Point, b: Point| {
        let theirs = liberties(position, b);
        let [first, second] = [a, b].map(|stone| position.border(&position.block(stone)));
        let parts_them = |near: &Point| {
            position.at(*near) == Some(!color)
                && first.contains(near)
                && second.contains(near)
                && near.column().abs_diff(point.column()).max(near.row().abs_diff(point.row())) == 1
        };
        let is_pressed = position.size().neighbors(point).any(|it| position.at(it) == Some(!color));
        liberties(position, a).iter().filter(|it| theirs.contains(it)).count() == 1
            && (is_pressed || first.iter().any(parts_them))
    };
    (0..chains.len()).any(|index| chains[..index].iter().any(|&it| is_only_link(it, chains[index])))
}

/// Whether the atari on `point` catches the chain of `stone` in a ladder. A chase does not go by
/// that name if it starts on the two lowest lines, if the chain cannot run at all, or if it runs by
/// connecting.
fn starts_ladder(position: &Position, hunter: Color, point: Point, stone: Point) -> bool {
    let can_run = |&exit: &Point| {
        let mut after = position.clone();
        after.place(hunter, point);
        after.place(!hunter, exit);
        position.size().lines(exit)[0] >= 2
            && chains_beside(position, exit, !hunter).len() == 1
            && after.at(exit).is_some()
            && liberties(&after, exit).len() == 2
    };
    let board = Board::<UpTo25>::new(position, hunter, Tier::detect());
    let [atari, prey] = [point, stone].map(|it| Cell::of_move::<UpTo25>(Move::Play(it)));
    liberties(position, stone).iter().filter(|&&exit| exit != point).all(can_run)
        && atari_starts_ladder(&board, atari, board.head(prey))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Game;

    #[test]
    fn a_move_is_named_for_what_it_does() {
        let game = Game::from_diagram(
            ". . . . . . . X O
             . O O . . . . . .
             . X X O . . . . .
             . O O . . . . . .
             . . . . . . . . .
             . . X . . . . . .
             . X O . . . . . .
             . . . X . . . O X
             . . . . . . . . .",
            Color::Black,
        );
        let cases = [
            (Color::Black, "J8", Some(Tactic::Capture(1))),
            (Color::White, "A7", Some(Tactic::Capture(2))),
            (Color::Black, "A7", Some(Tactic::Escape)),
            (Color::White, "J8", Some(Tactic::Escape)),
            (Color::Black, "D3", Some(Tactic::Atari)),
            (Color::Black, "C2", Some(Tactic::Ladder)),
            (Color::White, "B4", Some(Tactic::Cut)),
            (Color::Black, "B4", Some(Tactic::Connection)),
            (Color::Black, "G5", None),
        ];
        for (color, vertex, expected) in cases {
            let found = Tactic::of(game.position(), color, vertex.parse().unwrap());
            assert_eq!(found, expected, "{color} {vertex}");
        }
    }

    #[test]
    fn an_atari_on_a_stone_that_cannot_run_is_no_ladder() {
        let game = Game::from_diagram(
            ". . . . . . .
             . . . . . . .
             . . . X X . .
             . . . O . X .
             . . . X . . .
             . . . . . . .
             . . . . . . .",
            Color::Black,
        );
        let found = Tactic::of(game.position(), Color::Black, "C4".parse().unwrap());
        assert_eq!(found, Some(Tactic::Atari));
    }
}
