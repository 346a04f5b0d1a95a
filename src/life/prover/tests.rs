use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::brute_force::{Shape, bits};
use super::*;
use crate::go::{Color, Game, Point, Position, Size};
use crate::life::answer::{Fate, Outcome};
use crate::life::fight::Fight;
use crate::life::sets::{PointSet, StoneSets, Target, points_of, set_of};
use crate::platform::threads::Pool;

fn point(bit: u64) -> Point {
    Point::at(bit.trailing_zeros() as usize % 8, bit.trailing_zeros() as usize / 8)
}

/// A box in the corner or on the side of a 7x5 board, whose rim is mostly the defender's.
fn random_shape(rng: &mut impl RngExt) -> Shape {
    let (left, width, height) =
        [(0, 4, 3), (0, 5, 3), (0, 4, 4), (0, 6, 2), (1, 5, 3), (1, 5, 2)][rng.random_range(0..6)];
    let mut shape = Shape { region: 0, stones: [0; 2], target: 0 };
    let has_friend = rng.random_bool(0.1);
    for (x, y) in (0..7).flat_map(|x| (0..5).map(move |y| (x, y))) {
        let bit = 1 << (8 * y + x);
        if !(left..left + width).contains(&x) || y >= height {
            shape.stones[usize::from(has_friend && (x, y) == (left + width, 0))] |= bit;
            continue;
        }
        shape.region |= bit;
        let is_rim = y == height - 1 || x == left + width - 1 || x == left && left > 0;
        let [attacker, defender] = if is_rim { [0.1, 0.8] } else { [0.25, 0.2] };
        match rng.random::<f32>() {
            draw if draw < attacker => shape.stones[0] |= bit,
            draw if draw < attacker + defender => shape.stones[1] |= bit,
            _ => {}
        }
    }
    shape
}

/// White defends. The target is the largest chain inside the region, or all of them.
fn fight(shape: &mut Shape, takes_all: bool) -> Option<Fight> {
    let mut position = Position::empty(Size::new(7, 5).unwrap());
    for (color, stones) in Color::BOTH.into_iter().zip(shape.stones) {
        bits(stones).for_each(|bit| position.set(point(bit), Some(color)));
    }
    let region = PointSet::of_points(bits(shape.region).map(point));
    let chains = StoneSets::new(&position).of(Color::White).components();
    let chains = chains.filter(|&chain| (chain - region).is_empty());
    let target = match takes_all {
        true => chains.reduce(|all, chain| all | chain)?,
        false => chains.max_by_key(PointSet::len)?,
    };
    shape.target =
        points_of(target).iter().map(|stone| 1 << (8 * stone.row() + stone.column())).sum();
    let (sets, target) =
        (StoneSets::new(&position), Target { color: Color::White, stones: target });
    let safe = sets.board - region;
    Some(Fight { position, sets, target, safe, home: region, is_confined: true, ban: None })
}

/// Every move outside a zone is refuted without being tried, so this checks the zones too.
#[test]
fn proofs_agree_with_brute_force_on_a_thousand_random_shapes() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (ladder, mut shapes, mut proofs) = (Fate::ladder(Color::White), 0, [0; 5]);
    let pools = [Pool::SINGLE, Pool::new(3).unwrap()];
    while shapes < 1000 {
        let mut shape = random_shape(&mut rng);
        let fight = fight(&mut shape, rng.random_bool(0.3)).filter(|_| shape.is_legal());
        let is_small = (shape.region & !shape.target).count_ones() <= 9;
        let Some(fight) = fight.filter(|_| is_small) else { continue };
        let Some(rungs) = shape.tests_passed(30_000) else { continue };
        // Every other table is so small that it keeps running full.
        let mut prover = Prover::new(&fight, if shapes % 2 == 0 { 1 << 24 } else { 32_000 });
        for (first, rung) in Color::BOTH.into_iter().zip(rungs) {
            let guess = ladder[rng.random_range(0..5)].outcome;
            let pool = &pools[usize::from(shapes % 3 == 0)];
            let allowance = &mut Allowance { pool, ..Allowance::of(20_000) };
            let Some(fate) = prover.fate(first, &[], guess, allowance) else { continue };
            let (position, target) = (&fight.position, points_of(fight.target.stones));
            assert_eq!(fate, ladder[rung], "{first} first, {target:?} {shape:?}\n{position}");
            proofs[rung] += 1;
        }
        shapes += 1;
    }
    // A fight that rests on a repetition is left unproven.
    assert!(proofs.iter().sum::<usize>() >= 1950, "{proofs:?}");
    assert!(proofs.iter().all(|&count| count >= 15), "{proofs:?}");
}

/// A small window would end the ladder at its rim, and so miss the stone that breaks it.
#[test]
fn a_ladder_that_leaves_the_window_is_read_to_its_end_however_the_board_is_turned() {
    for (turn, is_broken) in (0..8).flat_map(|turn| [(turn, false), (turn, true)]) {
        let at = |(x, y): (usize, usize)| {
            let [x, y] = if turn & 4 == 0 { [x, y] } else { [y, x] };
            let flip = |line, bit| if turn & bit == 0 { line } else { 18 - line };
            Point::at(flip(x, 1), flip(y, 2))
        };
        let [wall, runner, breaker] =
            [&[(2, 3), (3, 2), (4, 2), (3, 4)][..], &[(3, 3)], &[(15, 14)]];
        let mut position = Position::empty(Size::square(19).unwrap());
        wall.iter().for_each(|&stone| position.set(at(stone), Some(Color::Black)));
        position.set(at(runner[0]), Some(Color::White));
        position.set(at(breaker[0]), is_broken.then_some(Color::White));
        let target = Target { color: Color::White, stones: set_of(&[at(runner[0])]) };
        let mut fight = Fight::open(&Game::starting_from(&position), target, PointSet::EMPTY);
        fight.safe = set_of(&wall.iter().chain(breaker).copied().map(at).collect::<Vec<_>>());
        assert!(window::Window::small(position.size(), fight.home).is_some());
        let mut prover = Prover::new(&fight, 1 << 24);
        let fate = prover.fate(Color::White, &[], Outcome::Dies, &mut Allowance::of(30_000));
        assert_eq!(fate.is_some_and(|it| it.outcome == Outcome::Dies), !is_broken, "turn {turn}");
    }
}
