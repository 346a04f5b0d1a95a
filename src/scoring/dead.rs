//! Which stones are dead on a board that the players have left.
//!
//! The dead stones are those whose removal makes the count agree best with the evidence. For most
//! chains that just means that they are usually captured. But a doubtful stone inside a territory is
//! dead, since it would void all of it, and a weak stone in a border stands, since the territory
//! needs it. Playouts go on fighting at such spots, where neither player saw anything to gain.

use super::evidence::{Evidence, chains};
use crate::go::{Color, Game, Point, Position};

/// A chain's status is open to question if, with the right player moving first, this share of the
/// playouts speak against it.
const QUESTIONABLE: f32 = 0.3;

/// The stones that are dead if the game is finished.
pub fn dead_stones(position: &Position, evidence: &Evidence) -> Vec<Point> {
    let balance: Vec<_> = position.size().points().map(|point| evidence.balance(point)).collect();
    // In whole thousandths, so that the sum is the same in whatever order the points come.
    let agreement = |dead: &[Point]| -> i32 {
        let owners = position.without(dead).owners().into_iter().zip(&balance);
        owners.filter_map(|(owner, balance)| Some((1000.0 * owner?.sign() * balance) as i32)).sum()
    };
    let mut dead = stones_where(position, |color, chain| {
        evidence.survival(chain, color, color) + evidence.survival(chain, color, !color) < 1.0
    });
    loop {
        let rated =
            alternatives(position, evidence, &dead).into_iter().map(|it| (agreement(&it), it));
        match rated.max_by_key(|(agreement, _)| *agreement) {
            Some((best, alternative)) if best > agreement(&dead) => dead = alternative,
            _ => return dead,
        }
    }
}

/// The stones that are mostly captured even if their owner moves first.
pub fn lost_stones(position: &Position, evidence: &Evidence) -> Vec<Point> {
    stones_where(position, |color, chain| evidence.survival(chain, color, color) < 0.5)
}

/// The stones that their owner has no fair chance to save.
pub fn hopeless_stones(position: &Position, evidence: &Evidence) -> Vec<Point> {
    stones_where(position, |color, chain| evidence.survival(chain, color, color) < QUESTIONABLE)
}

/// The stones that the opponent has a fair chance to capture by moving first.
pub fn weak_stones(position: &Position, evidence: &Evidence) -> Vec<Point> {
    stones_where(position, |color, it| evidence.survival(it, color, !color) < 1.0 - QUESTIONABLE)
}

/// Those of the `dead` stones that come off under the rules of `game`.
///
/// Outside the opponent's territory, a stone stays if its owner could save it. Under territory
/// rules so does one in a ko or a seki, which is a prisoner only if it is captured in play.
pub fn removed_stones(game: &Game, evidence: &Evidence, dead: &[Point]) -> Vec<Point> {
    let (position, cleared) = (game.position(), game.position().without(dead));
    let (lost, seki_eyes) = (lost_stones(position, evidence), game.seki_eyes(dead));
    let in_seki = seki_stones(&cleared, evidence);
    let stays = |stone: Point| {
        let region = cleared.block(stone);
        let is_in_seki = || cleared.border(&region).iter().any(|wall| in_seki.contains(wall));
        let needs_capture = || position.ko_mouth(stone).is_some() || is_in_seki();
        match cleared.owner(&region) {
            None => !lost.contains(&stone) || game.rules().counts_territory() && needs_capture(),
            Some(_) => {
                game.rules().counts_territory() && seki_eyes.contains(&stone) && is_in_seki()
            }
        }
    };
    dead.iter()
        .copied()
        .filter(|&stone| game.rules().removes_dead_stones() && !stays(stone))
        .collect()
}

/// The stones of the `cleared` board that have a shared liberty, or an eye in common with those.
pub fn seki_stones(cleared: &Position, evidence: &Evidence) -> Vec<Point> {
    let (size, owners) = (cleared.size(), cleared.owners());
    let is_eye = |&at: &Point| cleared.at(at).is_none() && owners[size.index(at)].is_some();
    let mut liberties: Vec<_> =
        size.points().filter(|&at| cleared.at(at).is_none() && evidence.is_shared(at)).collect();
    let mut stones = Vec::new();
    while let Some(liberty) = liberties.pop() {
        for near in size.neighbors(liberty) {
            if cleared.at(near).is_some() && !stones.contains(&near) {
                let chain = cleared.chain(near);
                liberties.extend(cleared.border(&chain).into_iter().filter(is_eye));
                stones.extend(chain);
            }
        }
    }
    stones
}

/// Other lists of dead stones, which might give an owner to a region that has none without the
/// `dead` ones. Round such a region one chain changes its status, or all the questionable chains
/// of a colour do, or those of both colours. A chain that is sure to live never dies this way.
fn alternatives(position: &Position, evidence: &Evidence, dead: &[Point]) -> Vec<Vec<Point>> {
    let (size, cleared) = (position.size(), position.without(dead));
    let (weak, all_chains) = (weak_stones(position, evidence), chains(position));
    let may_die = |stone: Point| weak.contains(&stone) && !dead.contains(&stone);
    let mut changes: Vec<Vec<Point>> = Vec::new();
    for region in cleared.blocks().iter().filter(|block| cleared.owner(block).is_none()) {
        let reach: Vec<_> =
            size.flood(region[0], |at| cleared.at(at).is_none() || may_die(at)).collect();
        let (mut dying, mut reviving) = ([vec![], vec![]], [vec![], vec![]]);
        for &(color, ref chain) in all_chains.iter().filter(|it| reach.contains(&it.1[0])) {
            changes.push(chain.clone());
            if may_die(chain[0]) {
                dying[color as usize].extend(chain);
            } else if evidence.survival(chain, color, color) > QUESTIONABLE {
                reviving[color as usize].extend(chain);
            }
        }
        changes.extend([0, 1].map(|side| [&reviving[side][..], &dying[1 - side]].concat()));
        changes.extend(dying.into_iter().chain(reviving));
    }
    changes.retain(|change| !change.is_empty());
    changes.sort();
    changes.dedup();
    let changed = |change: Vec<Point>| {
        let stones = position.stones().map(|(_, stone)| stone);
        stones.filter(|stone| dead.contains(stone) != change.contains(stone)).collect()
    };
    changes.into_iter().map(changed).collect()
}

fn stones_where(position: &Position, holds: impl Fn(Color, &[Point]) -> bool) -> Vec<Point> {
    let chains = chains(position).into_iter().filter(|(color, chain)| holds(*color, chain));
    chains.flat_map(|(_, chain)| chain).collect()
}
