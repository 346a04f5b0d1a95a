//! What a proof is about, and the one thing that it takes for granted: which stones are safe.

use super::sets::{PointSet, StoneSets, Target, overlap, points_of, reach, union};
use crate::go::{Color, Game, Point, Position};
use crate::tactics::benson::PassAlive;

/// A chain is safe if it has so many liberties that lie clear of the fight, and they lead to so many
/// points of [`room`]. A group with less room than that is shut in.
const SAFE_LIBERTIES: usize = 3;
pub const OPEN_ROOM: usize = 18;
/// A group's home reaches so many steps from its stones.
const HOME_STEPS: usize = 2;
/// It also takes in any closed space of up to so many points beyond them.
pub const LARGEST_POCKET: usize = 12;

#[derive(Clone)]
pub struct Fight {
    pub position: Position,
    /// The stones as the user gave them.
    pub sets: StoneSets,
    pub target: Target,
    /// Stones of both colours that cannot be captured. All the others are part of the fight.
    pub safe: PointSet,
    /// Where the group might make eyes. This guides the search, and does not limit the play.
    pub home: PointSet,
    /// Whether the user has confined the play to `home`.
    pub is_confined: bool,
    /// A ko that a player who starts may not retake.
    pub ban: Option<(Color, Point)>,
}

impl Fight {
    /// The fight on the whole board. The `doubtful` stones are not taken to be safe.
    pub fn open(game: &Game, target: Target, doubtful: PointSet) -> Self {
        let sets = StoneSets::new(game.position());
        let safe = safe_stones(&sets, target.stones, doubtful);
        let (position, home) = (game.position().clone(), home(&sets, target, safe));
        Self { position, sets, target, safe, home, is_confined: false, ban: ko_ban(game) }
    }

    /// The same fight, in which the chains of the `trusted` stones are safe too if they have
    /// liberties clear of it. A stone inside the group may own its point and still be a sacrifice.
    pub fn trusting(self, trusted: PointSet) -> Self {
        let (sets, target) = (&self.sets, self.target);
        let near = reach(target.stones, HOME_STEPS, sets.empty());
        let chains = sets.each_chain(trusted - target.stones).map(|chain| chain.stones);
        let is_clear = |&chain: &PointSet| (sets.liberties(chain) - near).len() >= SAFE_LIBERTIES;
        let safe = self.safe | union(chains.filter(is_clear));
        Self { safe, home: home(sets, target, safe), ..self }
    }

    /// The fight within a region that the user chose. Any other chain with a liberty outside is
    /// safe, and the empty points outside are filled with the attacker's stones.
    pub fn within(game: &Game, target: Target, region: PointSet) -> Self {
        let (sets, mut position) = (StoneSets::new(game.position()), game.position().clone());
        let outside = sets.empty() - region;
        let inside = sets.chains(region.dilate()) - sets.chains(outside.dilate());
        let home = (region & sets.empty()) | inside | target.stones;
        points_of(outside).into_iter().for_each(|point| position.set(point, Some(!target.color)));
        Self {
            position,
            sets,
            target,
            safe: sets.board - home,
            home,
            is_confined: true,
            ban: ko_ban(game),
        }
    }
}

pub fn ko_ban(game: &Game) -> Option<(Color, Point)> {
    Some((game.to_move(), game.ko_point(game.to_move())?))
}

/// The chains that are pass-alive, those that stand in the open or round a large territory, and
/// those with two ways to connect to one of them.
///
/// A liberty counts only if the fight will not take it: it is not beside an enemy stone or a friend
/// that may have to be connected, nor near the `target`.
pub fn safe_stones(sets: &StoneSets, target: PointSet, doubtful: PointSet) -> PointSet {
    let pass_alive = pass_alive(sets);
    let of_color = |color| {
        let (own, chains) = (sets.of(color), || (sets.of(color) - doubtful - target).components());
        let sheltered = sheltered(sets, color) - reach(target, HOME_STEPS, sets.empty());
        let weak = own.components().filter(|&chain| sets.liberties(chain).len() < SAFE_LIBERTIES);
        let clear = sheltered - union(weak).dilate();
        let has_room = |&chain: &PointSet| {
            let exits = chain.dilate() & clear;
            exits.len() >= SAFE_LIBERTIES
                && (exits.flood(sheltered | (own - target)) - own).len() >= OPEN_ROOM
        };
        let standing = union(chains().filter(has_room)) | (pass_alive & own);
        let can_connect =
            |chain: &PointSet| (chain.dilate() & clear & standing.dilate()).len() >= 2;
        standing | union(chains().filter(can_connect))
    };
    union(Color::BOTH.into_iter().map(of_color)) - target
}

pub fn pass_alive(sets: &StoneSets) -> PointSet {
    union(
        Color::BOTH
            .into_iter()
            .map(|color| PassAlive::NONE.grown(sets.of(color), sets.board).stones),
    )
}

/// How many empty points the `target` can reach without coming close to an enemy stone.
pub fn room(sets: &StoneSets, target: Target) -> usize {
    let own = sets.of(target.color);
    (target.stones.flood(own | sheltered(sets, target.color)) - own).len()
}

/// The empty points that are three steps from the enemy, or two and beside a stone of `color`'s.
fn sheltered(sets: &StoneSets, color: Color) -> PointSet {
    let touched = sets.liberties(sets.of(!color));
    sets.empty() - touched - (touched.dilate() - sets.of(color).dilate())
}

/// The target with its unsafe friends, the points near them, and the enemy stones shut in there.
pub fn home(sets: &StoneSets, target: Target, safe: PointSet) -> PointSet {
    let friends = sets.of(target.color) - safe;
    let open = friends | sets.empty();
    let mut group = target.stones;
    let near = loop {
        let near = reach(group, HOME_STEPS, open);
        let joined = sets.chains(near & friends);
        if joined == group {
            break near;
        }
        group = joined;
    };
    let is_pocket =
        |space: &PointSet| space.len() <= LARGEST_POCKET && overlap(space.dilate(), near);
    let near = near | union((open - near).components().filter(is_pocket));
    let shut_in = sets.chains(near.dilate()) - sets.chains((sets.empty() - near).dilate());
    near | (shut_in - safe)
}
