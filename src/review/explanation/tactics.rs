//! Reads what a single move does to the chains beside it: a capture, an atari, a cut and so on.

use crate::board::{Board, Cell, UpTo25};
use crate::go::{Color, Move, Point, Position};
use crate::platform::cpu::Tier;
use crate::review::glossary::Tactic;
use crate::tactics::atari_starts_ladder;

/// Such as `cuts at D4`, if the move on the empty `point` does anything that has a name.
pub fn action(position: &Position, color: Color, point: Point) -> Option<String> {
    Some(
        match (
            tactic(position, color, point)?,
            position.clone().place(color, point)[!color as usize],
        ) {
            (tactic, 0) => format!("{} at {point}", tactic.verb()),
            (tactic, 1) => format!("{} with {point}", tactic.on("a stone")),
            (tactic, captured) => {
                format!("{} with {point}", tactic.on(&format!("{captured} stones")))
            }
        },
    )
}

/// The most important thing that a move on the empty `point` does.
fn tactic(position: &Position, color: Color, point: Point) -> Option<Tactic> {
    let mut after = position.clone();
    if after.place(color, point)[!color as usize] > 0 {
        return Some(Tactic::Capture);
    }
    // A stone that can be taken at once is a sacrifice, whatever else it touches.
    if after.at(point).is_none() || after.is_in_atari(point) {
        return None;
    }
    let friends = chains_beside(position, point, color);
    let mut in_atari = chains_beside(&after, point, !color);
    in_atari.retain(|&stone| after.is_in_atari(stone));
    let is_laddered = |&stone: &Point| starts_ladder(position, color, point, stone);
    let cases = [
        (in_atari.len() > 1, Tactic::DoubleAtari),
        (in_atari.iter().any(is_laddered), Tactic::Ladder),
        (friends.iter().any(|&stone| position.is_in_atari(stone)), Tactic::Escape),
        (is_cutting_point(position, !color, point), Tactic::Cut),
        (!in_atari.is_empty(), Tactic::Atari),
        (is_cutting_point(position, color, point), Tactic::Connection),
    ];
    cases.into_iter().find_map(|(holds, tactic)| holds.then_some(tactic))
}

/// One stone of each chain of `color` that touches `point`.
pub fn chains_beside(position: &Position, point: Point, color: Color) -> Vec<Point> {
    let stones = position.size().neighbors(point).filter(|&near| position.at(near) == Some(color));
    let mut chains: Vec<_> = stones.filter_map(|it| position.chain(it).into_iter().min()).collect();
    chains.sort();
    chains.dedup();
    chains
}

/// Whether the chain of `stone` has two liberties and the opponent can catch it in a ladder.
pub fn can_be_laddered(position: &Position, stone: Point) -> bool {
    let (Some(prey), exits) = (position.at(stone), position.liberties(stone)) else {
        return false;
    };
    let is_ladder = |&atari: &Point| tactic(position, !prey, atari) == Some(Tactic::Ladder);
    let catches = |&atari: &Point| starts_ladder(position, !prey, atari, stone);
    exits.len() == 2 && exits.iter().any(|atari| is_ladder(atari) && catches(atari))
}

/// Whether `point` is the only liberty that two chains of `color` share, and an enemy stone
/// already stands between them or beside the gap.
fn is_cutting_point(position: &Position, color: Color, point: Point) -> bool {
    let chains = chains_beside(position, point, color);
    let is_only_link = |a: Point, b: Point| {
        let theirs = position.liberties(b);
        let [first, second] = [a, b].map(|stone| position.border(&position.chain(stone)));
        let parts_them = |near: &Point| {
            position.at(*near) == Some(!color)
                && first.contains(near)
                && second.contains(near)
                && near.column().abs_diff(point.column()).max(near.row().abs_diff(point.row())) == 1
        };
        let is_pressed = position.size().neighbors(point).any(|it| position.at(it) == Some(!color));
        position.liberties(a).iter().filter(|it| theirs.contains(it)).count() == 1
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
            && after.liberties(exit).len() == 2
    };
    let board = Board::<UpTo25>::new(position, hunter, Tier::detect());
    let [atari, prey] = [point, stone].map(|it| Cell::of_move::<UpTo25>(Move::Play(it)));
    position.liberties(stone).iter().filter(|&&exit| exit != point).all(can_run)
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
            (Color::Black, "J8", Some("captures a stone with J8")),
            (Color::White, "A7", Some("captures 2 stones with A7")),
            (Color::Black, "A7", Some("runs from atari at A7")),
            (Color::White, "J8", Some("runs from atari at J8")),
            (Color::Black, "D3", Some("gives atari at D3")),
            (Color::Black, "C2", Some("starts a ladder at C2")),
            (Color::White, "B4", Some("cuts at B4")),
            (Color::Black, "B4", Some("connects at B4")),
            (Color::Black, "G5", None),
        ];
        for (color, vertex, expected) in cases {
            let found = action(game.position(), color, vertex.parse().unwrap());
            assert_eq!(found.as_deref(), expected, "{color} {vertex}");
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
        let found = tactic(game.position(), Color::Black, "C4".parse().unwrap());
        assert_eq!(found, Some(Tactic::Atari));
    }
}
