//! The part of the board to which a proof is confined, and what it assumes of the rest.

use crate::board::{Bitboard, Cell, UpTo25};
use crate::go::{Color, Point, Position};
use crate::tactics::benson::PassAlive;

/// A set of points of any board, for work that is done once.
pub type PointSet = Bitboard<UpTo25>;

/// How many steps from its stones a group may play on the open side of a wall.
const MARGIN: usize = 2;
/// A space of up to so many points beyond that margin is part of the group's eye space.
const LARGEST_POCKET: usize = 12;
/// A chain of the wall with no more room than this on its far side can be captured in a race.
const LARGEST_DEAD_END: usize = 6;
/// So can one with no more liberties than this.
const FEW_LIBERTIES: usize = 2;

pub fn points_of(set: PointSet) -> Vec<Point> {
    set.cells().map(Cell::point::<UpTo25>).collect()
}

/// A position as sets of points.
#[derive(Clone, Copy)]
pub struct StoneSets {
    pub board: PointSet,
    stones: [PointSet; 2],
}

impl StoneSets {
    pub fn new(position: &Position) -> Self {
        let of = |color| position.stones().filter(move |stone| stone.0 == color);
        let stones = Color::BOTH.map(|color| PointSet::of_points(of(color).map(|stone| stone.1)));
        Self { board: PointSet::of_points(position.size().points()), stones }
    }

    pub fn of(&self, color: Color) -> PointSet {
        self.stones[color as usize]
    }

    pub fn empty(&self) -> PointSet {
        self.board - self.stones[0] - self.stones[1]
    }

    /// The whole chains that have a stone among `points`.
    pub fn chains(&self, points: PointSet) -> PointSet {
        let [black, white] = self.stones.map(|stones| (points & stones).flood(stones));
        black | white
    }

    /// `start`, and what lies up to so many steps from it by way of `through`.
    pub fn reach(start: PointSet, steps: usize, through: PointSet) -> PointSet {
        (0..steps).fold(start, |reached, _| reached | (reached.dilate() & through))
    }
}

/// A group and the points on which its fate is decided. Nobody plays outside them. The stones there
/// live, and the empty points there count as the attacker's stones.
#[derive(Clone)]
pub struct Enclosure {
    pub position: Position,
    pub defender: Color,
    /// The group survives as long as one of these stones does.
    pub target: PointSet,
    /// With the stones on it.
    pub region: PointSet,
}

impl Enclosure {
    /// The enclosure of the `defender`'s chains on `target`, within a region that the user chose.
    pub fn within(
        position: &Position,
        defender: Color,
        target: PointSet,
        region: PointSet,
    ) -> Self {
        let sets = StoneSets::new(position);
        let target = sets.chains(target);
        // A chain whose liberties are all inside can be captured, wherever its stones are.
        let beyond = sets.chains((sets.empty() - region).dilate());
        let inside = sets.chains(region.dilate()) - beyond;
        Self { position: position.clone(), defender, target, region: region | target | inside }
    }

    /// The enclosure of the `defender`'s chains on `target`, unless they have a way out. Each
    /// step of `width` above 0 assumes less: it reaches further along the edge, and doubts more of
    /// the wall.
    pub fn around(
        position: &Position,
        defender: Color,
        target: PointSet,
        width: usize,
    ) -> Option<Self> {
        let sets = StoneSets::new(position);
        let (wall, open) = (sets.of(!defender), sets.board - sets.of(!defender));
        let mut group = sets.chains(target);
        let mut near = loop {
            let near = StoneSets::reach(group, MARGIN, open);
            let joined = sets.chains(near.dilate() & sets.of(defender));
            if joined == group {
                break near;
            }
            group = joined;
        };
        let pockets = (open - near)
            .components()
            .filter(|space| space.len() <= LARGEST_POCKET && !(space.dilate() & near).is_empty());
        near = pockets.fold(near, |near, pocket| near | pocket);

        let is_guarded = |gap: Point| {
            let is_close = |stone: &Point| {
                stone.column().abs_diff(gap.column()).max(stone.row().abs_diff(gap.row())) <= 2
            };
            // The edge does half of the work on the first two lines.
            let needed = if position.size().lines(gap)[0] < 2 { 1 } else { 2 };
            wall.cells().map(Cell::point::<UpTo25>).filter(is_close).count() >= needed
        };
        let gaps = points_of(near.dilate() & (open - near));
        if !gaps.into_iter().all(is_guarded) {
            return None;
        }
        let by_edge = position.size().points().filter(|&point| position.size().lines(point)[0] < 2);
        let near = StoneSets::reach(near, width, PointSet::of_points(by_edge) & sets.empty());
        let region =
            near | weak_points_of_wall(&sets, !defender, near, FEW_LIBERTIES + width.min(1));
        Some(Self::within(position, defender, target, region))
    }

    /// The stones that border the region, which a proof takes to be alive.
    pub fn wall(&self) -> PointSet {
        StoneSets::new(&self.position).chains(self.region.dilate() - self.region) - self.region
    }

    /// Whether the defender has stones just outside. The empty points near those are hardly the
    /// attacker's, so a proof that the group dies would assume too much.
    pub fn has_friends(&self) -> bool {
        let sets = StoneSets::new(&self.position);
        let near = StoneSets::reach(self.region, 1, sets.empty()).dilate() - self.region;
        !(near & sets.of(self.defender)).is_empty()
    }

    /// The points that are not the defender's stones, which is what the cost of a proof grows with.
    pub fn open_points(&self) -> usize {
        (self.region - StoneSets::new(&self.position).of(self.defender)).len()
    }
}

/// The liberties beyond `near` of those of the attacker's chains that cannot be taken to be alive.
fn weak_points_of_wall(sets: &StoneSets, attacker: Color, near: PointSet, few: usize) -> PointSet {
    let own = sets.of(attacker);
    let safe = PassAlive::NONE.grown(own, sets.board).stones;
    let outside = sets.empty() - near;
    let weak_points = |chain: PointSet| {
        let (liberties, room) = (chain.dilate() & sets.empty(), chain.flood(own | outside) - own);
        match () {
            () if room.len() <= LARGEST_DEAD_END => room,
            () if liberties.len() <= few => liberties,
            () => PointSet::EMPTY,
        }
    };
    let chains = (sets.chains(near.dilate() & own) - safe).components();
    chains.map(weak_points).fold(PointSet::EMPTY, |all, points| all | points)
}
