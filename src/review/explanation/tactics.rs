//! Reads what a single move does to the chains beside it: a capture, an atari, a cut and so on.

use crate::board::{Board, Cell, UpTo25};
use crate::go::{Color, Point, Position};
use crate::platform::cpu::Tier;
use crate::review::glossary::Tactic;
use crate::review::groups::stones_at;
use crate::review::regions::distance_to;
use crate::tactics::atari_starts_ladder;

/// Such as `cuts at D4`, if the move on the empty `point` does anything that has a name.
pub fn action(position: &Position, color: Color, point: Point) -> Option<String> {
    let captured = position.clone().place(color, point)[!color as usize];
    Some(match (tactic(position, color, point)?, captured) {
        (Tactic::Escape, _) => {
            let friends = chains_beside(position, point, color);
            let stone = friends.into_iter().find(|&stone| position.is_in_atari(stone))?;
            format!("gets the {} out of atari with {point}", stones_at(&position.chain(stone)))
        }
        (tactic, 0) => format!("{} at {point}", tactic.verb()),
        (tactic, 1) => format!("{} with {point}", tactic.on("a stone")),
        (tactic, _) => format!("{} with {point}", tactic.on(&format!("{captured} stones"))),
    })
}

/// The most important thing that a move on the empty `point` does.
pub fn tactic(position: &Position, color: Color, point: Point) -> Option<Tactic> {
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
    position.at(stone).is_some_and(|prey| {
        position.liberties(stone).iter().any(|&atari| starts_ladder(position, !prey, atari, stone))
    })
}

/// The chain that a move on `point` catches in a ladder.
pub fn laddered_by(position: &Position, hunter: Color, point: Point) -> Option<Vec<Point>> {
    let mut prey = chains_beside(position, point, !hunter).into_iter();
    prey.find(|&stone| starts_ladder(position, hunter, point, stone)).map(|it| position.chain(it))
}

/// The chain of two liberties that a move on `point` catches without touching it: wherever the
/// chain then runs, it is captured.
pub fn netted_by(position: &Position, hunter: Color, point: Point) -> Option<Vec<Point>> {
    let mut after = position.clone();
    after.place(hunter, point);
    let is_netted = |chain: &Vec<Point>| {
        position.at(chain[0]) == Some(!hunter)
            && distance_to(point, chain) == 2
            && after.liberties(chain[0]).len() == 2
            && cannot_run(&after, hunter, chain[0])
            && !cannot_run(position, hunter, chain[0])
    };
    position.chains().filter(is_netted).max_by_key(Vec::len)
}

/// Whether the chain of `stone` can capture nothing, and is caught on whichever liberty it extends.
fn cannot_run(position: &Position, hunter: Color, stone: Point) -> bool {
    let can_capture = |position: &Position| {
        let border = position.border(&position.chain(stone));
        border.iter().any(|&it| position.at(it).is_some() && position.is_in_atari(it))
    };
    let is_caught = |&exit: &Point| {
        let mut after = position.clone();
        after.place(!hunter, exit);
        match after.at(stone).map(|_| after.liberties(stone)).as_deref() {
            None | Some([_]) => true,
            Some(exits @ [_, _]) => exits.iter().any(|&it| chase_works(&after, hunter, it, stone)),
            Some(_) => false,
        }
    };
    !can_capture(position) && position.liberties(stone).iter().all(is_caught)
}

/// Whether `point` is the only liberty that two chains of `color` share, and an enemy stone
/// already stands between them or beside the gap.
pub fn is_cutting_point(position: &Position, color: Color, point: Point) -> bool {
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

/// Whether the atari on `point` catches the chain of `stone` in a ladder.
fn starts_ladder(position: &Position, hunter: Color, point: Point, stone: Point) -> bool {
    looks_like_ladder(position, hunter, point, stone) && chase_works(position, hunter, point, stone)
}

/// Whether the atari on `point` starts a ladder from which the chain of `stone` escapes.
pub fn is_failed_ladder(position: &Position, hunter: Color, point: Point, stone: Point) -> bool {
    looks_like_ladder(position, hunter, point, stone)
        && !chase_works(position, hunter, point, stone)
}

/// Whether `point` is an atari from which the chain of `stone` runs to two liberties. A chase is
/// not called a ladder if it starts on the two lowest lines, or if the chain runs by connecting.
fn looks_like_ladder(position: &Position, hunter: Color, point: Point, stone: Point) -> bool {
    let can_run = |&exit: &Point| {
        let mut after = position.clone();
        after.place(hunter, point);
        after.place(!hunter, exit);
        position.size().lines(exit)[0] >= 2
            && chains_beside(position, exit, !hunter).len() == 1
            && after.at(exit).is_some()
            && after.liberties(exit).len() == 2
    };
    let exits = position.liberties(stone);
    exits.len() == 2 && exits.iter().filter(|&&exit| exit != point).all(can_run)
}

/// Whether ataris, starting on `point`, capture the chain of `stone`, which has two liberties.
fn chase_works(position: &Position, hunter: Color, point: Point, stone: Point) -> bool {
    let board = Board::<UpTo25>::new(position, hunter, Tier::detect());
    let [atari, prey] = [point, stone].map(Cell::of::<UpTo25>);
    atari_starts_ladder(&board, atari, board.head(prey))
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
            (Color::Black, "A7", Some("gets the 2 stones at B7 out of atari with A7")),
            (Color::White, "J8", Some("gets the stone at J9 out of atari with J8")),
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
