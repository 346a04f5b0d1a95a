use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::brute_force::{Shape, bits};
use super::*;
use crate::go::{Color, Point, Position, Size};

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
fn enclosure(shape: &mut Shape, takes_all: bool) -> Option<Enclosure> {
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
    Some(Enclosure { position, defender: Color::White, target, region })
}

#[test]
fn proofs_agree_with_brute_force_on_a_thousand_random_shapes() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut shapes, mut fates_seen) = (0, [0; 5]);
    while shapes < 1000 {
        let mut shape = random_shape(&mut rng);
        let enclosure = enclosure(&mut shape, rng.random_bool(0.3)).filter(|_| shape.is_legal());
        let is_small = (shape.region & !shape.target).count_ones() <= 9;
        let Some(enclosure) = enclosure.filter(|_| is_small) else { continue };
        let Some(fates) = shape.fates(30_000) else { continue };
        // Every other table is so small that it keeps running full.
        let mut prover =
            Prover::new(&enclosure, None, &[], if shapes % 2 == 0 { 1 << 24 } else { 8000 });
        for (first, fate) in Color::BOTH.into_iter().zip(fates) {
            let guess = Fate::ALL[rng.random_range(0..5)];
            let proven = prover.fate(first, &[], guess, &mut Allowance::of(1_000_000));
            let (position, target) = (&enclosure.position, points_of(enclosure.target));
            assert_eq!(proven, Some(fate), "{first} first, {target:?} {shape:?}\n{position}");
            fates_seen[fate as usize] += 1;
        }
        shapes += 1;
    }
    assert!(fates_seen.iter().all(|&count| count >= 15), "{fates_seen:?}");
}
