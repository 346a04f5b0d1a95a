//! The part of the board on which a local fight is played out, and the living stones round it.
//!
//! The idea is KaTrain's, which walls a problem in so that it decides the game. Here each point of
//! the wall takes the colour of the stones nearest to it, so that a group can also run to its friends.

use super::fight::{LARGEST_POCKET, ko_ban, safe_stones};
use super::sets::{
    PointSet, StoneSets, Target, overlap, points_of, reach, union, with_eight_neighbors,
};
use crate::go::{Color, Game, Point, Position};

/// An empty point is in the fight if both colours are at most so many steps away.
const REACH: usize = 3;
/// The fight reaches down to an edge from so many lines away.
const EDGE_LINES: usize = 3;
/// It goes so many steps further along the first two lines, or the wall would stand in for the
/// attacker's descents to the edge.
const CRAWL: usize = 2;
/// It ends so many steps from the nearest stone that is not safe.
const WEAK_REACH: usize = 6;
/// How far from a named target the stones are that take part.
const TARGET_REACH: usize = 4;
/// A chain with no more liberties than this can take part in a capturing race.
const RACE_LIBERTIES: usize = 3;

#[derive(Clone)]
pub struct Frame {
    /// With the wall.
    pub position: Position,
    /// Where stones may be played or captured.
    pub region: PointSet,
    /// A ko that a player who starts may not retake.
    pub ban: Option<(Color, Point)>,
    /// The stones that the user asks about, if any.
    pub target: PointSet,
    /// The points near unsafe stones, where the answer most likely is.
    pub focus: PointSet,
}

impl Frame {
    /// Unless a `region` is given, it is where the two colours are close, near the `named` group
    /// if any.
    pub fn new(game: &Game, named: Option<Target>, region: Option<PointSet>) -> Self {
        let (mut position, sets) = (game.position().clone(), StoneSets::new(game.position()));
        let target = named.map_or(PointSet::EMPTY, |target| target.stones);
        let weak = sets.board - sets.empty() - safe_stones(&sets, target, PointSet::EMPTY);
        let focus = reach(weak, 2, sets.empty());
        let region = target
            | region.unwrap_or_else(|| {
                let area = fighting_area(&position, target);
                let near_weak = with_pockets(&sets, area & reach(weak, WEAK_REACH, sets.empty()));
                if near_weak.is_empty() { area } else { near_weak }
            });
        let wall = (region.dilate() & sets.empty()) - region;
        for point in points_of(wall) {
            position.set(point, Some(nearest_color(game.position(), &sets, point)));
        }
        // A piece of the wall that leaves a chain without a liberty is left out.
        let framed = StoneSets::new(&position);
        let smothered = framed.board - framed.empty() - framed.chains(framed.empty().dilate());
        points_of(smothered.dilate() & wall)
            .into_iter()
            .for_each(|point| position.set(point, None));
        Self { position, region, ban: ko_ban(game), target, focus }
    }
}

/// The empty points on which a fight may turn, with the chains beside them.
fn fighting_area(position: &Position, target: PointSet) -> PointSet {
    let (sets, size) = (StoneSets::new(position), position.size());
    let (empty, [black, white]) = (sets.empty(), Color::BOTH.map(|color| sets.of(color)));
    let near = |start, steps| reach(start, steps, empty);
    let between = near(black, REACH) & near(white, REACH);
    // These lie behind a wall too, where it can be cut.
    let contested = with_eight_neighbors(black) & with_eight_neighbors(white) & empty;
    let mut area = between | near(contested, 1);
    for chain in black.components().chain(white.components()) {
        let liberties = chain.dilate() & empty;
        if liberties.len() <= RACE_LIBERTIES
            && !(chain.dilate() & (area | ((black | white) - chain))).is_empty()
        {
            area = area | near(liberties, usize::from(liberties.len() < RACE_LIBERTIES));
        }
    }
    if target.is_empty() {
        area = area | sealed_eye_spaces(&sets);
    } else {
        let friends = if (target & black).is_empty() { white } else { black };
        let group = sets.chains(reach(target, 2, friends | empty) & friends);
        area = (area & reach(group, TARGET_REACH, sets.board)) | (near(target, 2) & empty);
    }
    let to_edge = |at: usize, side: usize| {
        (0..side).filter(
            move |&other| if other < at { at < EDGE_LINES } else { side - 1 - at < EDGE_LINES },
        )
    };
    let near_stones = near(black | white, 3) & empty;
    for point in points_of(area) {
        let (x, y) = (point.column(), point.row());
        let across = to_edge(x, size.width()).map(|x| Point::at(x, y));
        let along = to_edge(y, size.height()).map(|y| Point::at(x, y));
        area = area | (PointSet::of_points(across.chain(along)) & near_stones);
    }
    let crawl = reach(area & sets.by_edge & empty, CRAWL, sets.by_edge & near_stones);
    with_pockets(&sets, area | crawl)
}

/// `area` with the small spaces and the chains beside it.
fn with_pockets(sets: &StoneSets, area: PointSet) -> PointSet {
    let is_pocket = |space: &PointSet| {
        space.len() <= LARGEST_POCKET && overlap(space.dilate(), area | sets.chains(area.dilate()))
    };
    let area = area | union((sets.empty() - area).components().filter(is_pocket));
    area | sets.chains(area.dilate())
}

/// The eye spaces of the chains that have no liberty outside. No empty point there is near both colours.
fn sealed_eye_spaces(sets: &StoneSets) -> PointSet {
    let small = sets.empty().components().filter(|space| space.len() <= LARGEST_POCKET);
    let small = small.fold(PointSet::EMPTY, |all, space| all | space);
    let sealed = sets.board - sets.empty() - sets.chains((sets.empty() - small).dilate());
    (sealed.dilate() & small).flood(small)
}

/// Whose stones are the fewest empty points away from `point`, or else the more of them at that distance.
fn nearest_color(position: &Position, sets: &StoneSets, point: Point) -> Color {
    let (mut reached, mut lead) = (PointSet::of_points([point].into_iter()), 0.0);
    for steps in 0..position.size().width().max(position.size().height()).min(8) {
        let [black, white] =
            Color::BOTH.map(|color| (reached.dilate() & sets.of(color)).len() as f32);
        lead += (black - white) / (1 << (2 * steps)) as f32;
        reached = reached | (reached.dilate() & sets.empty());
    }
    if lead >= 0.0 { Color::Black } else { Color::White }
}
