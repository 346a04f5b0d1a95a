//! Which of the stones that playouts would capture come off when both players have passed.
//!
//! Playouts go on fighting, and so use weak spots that neither player saw. A count takes the board
//! as the players left it: stones come off from inside the other colour's area, and from its edge
//! only if nothing could save them and no territory depends on them.

use std::collections::BTreeSet;

use super::{ChainStatuses, Status};
use crate::go::{Color, Game, Point, Position};

/// A border is worth keeping if it encloses so many points.
const MIN_POINTS_BEHIND_BORDER: usize = 2;

/// The stones that come off under the rules of `game`.
pub fn dead_stones(game: &Game, statuses: &ChainStatuses) -> Vec<Point> {
    let (position, rules) = (game.position(), game.rules());
    let mut dead = statuses.stones(Status::Dead);
    for color in Color::BOTH {
        keep_borders(position, statuses, color, &mut dead);
    }
    let cleared = position.without(&dead);
    let is_kept = |stone: Point| {
        let region = cleared.block(stone);
        let is_shared = |&point: &Point| statuses.is_shared(point);
        let is_unplayed = rules.counts_territory()
            && (position.ko_mouth(stone).is_some() || region.iter().any(is_shared));
        cleared.owner(&region).is_none() && (is_unplayed || statuses.can_be_saved(position, stone))
    };
    dead.retain(|&stone| !is_kept(stone));
    // Prisoners come off only from territory, and a seki has none.
    if rules.counts_territory() {
        let seki_eyes = game.seki_eyes(&dead);
        let mut in_seki = statuses.stones(Status::Seki);
        in_seki.retain(|&stone| cleared.at(stone).is_some());
        dead.retain(|&stone| {
            let walls = || cleared.border(&cleared.block(stone));
            !(seki_eyes.contains(&stone) && walls().iter().any(|wall| in_seki.contains(wall)))
        });
    }
    dead
}

/// Takes the stones of `color` that close a territory out of the `dead`. Enemy stones inside that
/// territory lived only by capturing them, and are dead in their place.
fn keep_borders(
    position: &Position,
    statuses: &ChainStatuses,
    color: Color,
    dead: &mut Vec<Point>,
) {
    let (size, cleared) = (position.size(), position.without(dead));
    let mut weak = dead.clone();
    weak.retain(|&stone| position.at(stone) == Some(color));
    for region in cleared.blocks() {
        let border: Vec<_> = weak.iter().copied().filter(|stone| region.contains(stone)).collect();
        if border.is_empty() {
            continue;
        }
        let mut closed = cleared.clone();
        border.iter().for_each(|&stone| closed.set(stone, Some(color)));
        let (owners_before, owners) = (cleared.owners(), closed.owners());
        let rest = size.points().filter(|&point| closed.at(point) != Some(color)).collect();
        for area in size.components(&rest) {
            let (empty, intruders): (Vec<_>, Vec<_>) =
                area.iter().partition(|&&point| closed.at(point).is_none());
            let is_at_stake = |&&point: &&Point| {
                owners_before[size.index(point)] != Some(color)
                    && statuses.share_moving_first(&[point], color) > 0.5
            };
            let at_stake = empty.iter().filter(is_at_stake).count();
            let walls: BTreeSet<_> = area.iter().flat_map(|&point| size.neighbors(point)).collect();
            if at_stake >= MIN_POINTS_BEHIND_BORDER
                && 2 * at_stake > area.len()
                && border.iter().any(|stone| walls.contains(stone))
                && empty.iter().all(|&point| owners[size.index(point)] != Some(!color))
            {
                let closes = |stone| position.block(stone).iter().any(|at| walls.contains(at));
                dead.retain(|&stone| !(border.contains(&stone) && closes(stone)));
                dead.extend(intruders.iter().filter(|at| !dead.contains(at)).collect::<Vec<_>>());
            }
        }
    }
}
