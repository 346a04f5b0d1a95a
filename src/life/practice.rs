//! Fights for the solver to practise on, so that its guide can be trained. Some come from games, and
//! the others are made up, since games have few groups that are enclosed as tightly as a problem's.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::fight::{Fight, room};
use super::prover::guide::Guide;
use super::prover::{Lesson, Question, Test, reader};
use super::sets::{PointSet, StoneSets, Target, points_of, reach, set_of, with_eight_neighbors};
use crate::go::{Color, Game, Point, Position, Size};

/// The nodes for most fights, and those for one in six.
const NODES: [u64; 2] = [700, 10_000];
const TABLE_BYTES: usize = 64 << 20;
/// The tests, each about as often as problems need it.
const TESTS: [(Test, u32); 4] =
    [(Test::WithThreats, 3), (Test::NoThreats, 1), (Test::AgainstThreats, 2), (Test::TwoEyes, 3)];

/// What the solver learns with this `guide` from one fight in `position`, or else from a made-up one.
pub fn practise(
    position: Option<Position>,
    guide: &Arc<Guide>,
    rng: &mut impl RngExt,
) -> Vec<Lesson> {
    let drawn = match position {
        Some(position) => unsettled_group(position, rng),
        None => made_up_group(rng),
    };
    let Some((position, target)) = drawn else { return Vec::new() };
    let game = Game::starting_from(&position);
    let mut fight = Fight::open(&game, target, PointSet::EMPTY);
    if !(5..=32).contains(&(fight.home & fight.sets.empty()).len()) {
        return Vec::new();
    } else if rng.random_bool(0.08) {
        fight = Fight::within(&game, target, fight.home);
    }
    let test = TESTS.choose_weighted(rng, |it| it.1).expect("the weights are positive").0;
    let question = Question { first: any_color(rng), moves: &[], test };
    let nodes = NODES[usize::from(rng.random_ratio(1, 6))];
    reader(&fight, guide, TABLE_BYTES).practise(question, nodes, rng)
}

/// An enclosed chain near the edge. Players settle their groups, so a few stones round it are taken
/// off, and the attacker gets a few.
fn unsettled_group(mut position: Position, rng: &mut impl RngExt) -> Option<(Position, Target)> {
    let sets = StoneSets::new(&position);
    let is_enclosed = |&chain: &Target| {
        chain.stones.len() > 1 && sets.liberties(chain.stones).len() > 1 && room(&sets, chain) <= 10
    };
    let chains: Vec<_> = sets.each_chain(sets.by_edge.dilate()).filter(is_enclosed).collect();
    let target = *chains.choose_weighted(rng, |chain| chain.stones.len().min(6)).ok()?;
    let near = points_of(reach(target.stones, 2, sets.board) - target.stones);
    for (stone, most) in [(None, 3), (Some(!target.color), 2)] {
        for _ in 0..rng.random_range(0..=most) {
            position.set(*near.choose(rng)?, stone);
        }
    }
    position.smothered_stone().is_none().then_some((position, target))
}

/// A random eye space in the corner or on the side, with a rim of White's stones and a wall of
/// Black's. Both have gaps, and mostly end on the second line.
fn made_up_group(rng: &mut impl RngExt) -> Option<(Position, Target)> {
    let mut position = Position::empty(Size::square(19).ok()?);
    let (size, board) = (position.size(), StoneSets::new(&position).board);
    let inside = eye_space(rng);
    let grown = |set: PointSet| with_eight_neighbors(set) & board;
    let [rim, wall, beyond] = [grown(inside), grown(grown(inside)), grown(grown(grown(inside)))];
    let on_edge = |point: Point| size.lines(point)[0] == 0;
    let closed = *[0.0, 0.1, 0.6].choose(rng)?;
    let [solid, tight, crowded] =
        [0.6..1.0, 0.6..1.0, 0.0..0.2].map(|range| rng.random_range(range));
    for point in points_of(rim - inside) {
        let [own, enemy] = if on_edge(point) { [closed, 0.03] } else { [solid, 0.35] };
        let color = if rng.random_bool(own) { Color::White } else { Color::Black };
        position.set(point, (color == Color::White || rng.random_bool(enemy)).then_some(color));
    }
    for point in points_of(wall - rim) {
        let is_kept = rng.random_bool(if on_edge(point) { 0.7 * closed } else { tight });
        position.set(point, is_kept.then_some(Color::Black));
        // A gap is mostly covered from behind, and so is an outside liberty.
        for behind in points_of((set_of(&[point]).dilate() & beyond) - wall) {
            if !on_edge(behind) && rng.random_bool(if is_kept { 0.12 } else { 0.85 }) {
                position.set(behind, Some(Color::Black));
            }
        }
    }
    for point in points_of(inside) {
        position.set(point, rng.random_bool(crowded).then(|| any_color(rng)));
    }
    let sets = StoneSets::new(&position);
    let target = sets.each_chain(sets.of(Color::White)).max_by_key(|chain| chain.stones.len())?;
    ((4..=13).contains(&inside.len()) && position.smothered_stone().is_none())
        .then_some((position, target))
}

/// Columns that rise from the lower edge, each about as high as the last.
fn eye_space(rng: &mut impl RngExt) -> PointSet {
    let (left, widths, heights) =
        if rng.random_bool(0.65) { (0, 2..7, 1..5) } else { (6, 3..8, 1..3) };
    let (mut height, mut space): (usize, _) = (rng.random_range(heights), PointSet::EMPTY);
    for column in left..left + rng.random_range(widths) {
        space = space | PointSet::of_points((0..height).map(|row| Point::at(column, row)));
        height = (height + [0, 0, 1, 1, 1, 1, 2][rng.random_range(0..7)] - 1).clamp(1, 4);
    }
    space
}

fn any_color(rng: &mut impl RngExt) -> Color {
    Color::BOTH[rng.random_range(0..2)]
}
