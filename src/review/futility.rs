//! Moves that plainly do nothing, which takes no search to see.
//!
//! On a large open board a wasted move hides in the noise of the playouts, so a search would often
//! let it pass. These rules are narrow enough to overrule the search.

use super::regions::distance;
use crate::go::{Color, Move, Point, Position};

/// A stone on the first line bears on no stone that is farther away than this.
const EDGE_REACH: usize = 3;
/// The same for a stone on the 1-1 point.
const CORNER_REACH: usize = 2;
/// A point is wide open if no stone is this near.
const OPEN_ROOM: usize = 2;
/// A smaller chain may fill its eye to make a killing shape.
const TOO_LARGE_TO_SACRIFICE: usize = 6;

/// Why a move does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Futility {
    /// It is on the first line, far from any stone that matters.
    LoneEdge,
    /// It fills an eye of a single chain.
    OwnEye,
}

impl Futility {
    /// A move is futile only while there are wide open points to take instead.
    pub fn of(position: &Position, color: Color, mv: Move) -> Option<Self> {
        let point = mv.point()?;
        let futility = if is_lone_edge(position, color, point) {
            Self::LoneEdge
        } else if fills_eye(position, color, point) {
            Self::OwnEye
        } else {
            return None;
        };
        let mut after = position.clone();
        after.place(color, point);
        has_open_point(&after).then_some(futility)
    }
}

fn is_lone_edge(position: &Position, color: Color, point: Point) -> bool {
    let size = position.size();
    let reach = match size.lines(point) {
        [0, 0] => CORNER_REACH,
        [0, _] => EDGE_REACH,
        _ => return false,
    };
    // The player's earlier stones on the first line give this one no purpose.
    let is_idle = |owner, stone| owner == color && size.lines(stone)[0] == 0;
    position.stones().all(|(owner, stone)| distance(point, stone) > reach || is_idle(owner, stone))
}

fn fills_eye(position: &Position, color: Color, point: Point) -> bool {
    let sides: Vec<_> = position.size().neighbors(point).collect();
    !sides.is_empty() && sides.iter().all(|&side| position.at(side) == Some(color)) && {
        let chain = position.chain(sides[0]);
        chain.len() >= TOO_LARGE_TO_SACRIFICE && sides.iter().all(|side| chain.contains(side))
    }
}

/// Whether a point on the third line or higher is wide open, in an area that nobody has enclosed.
fn has_open_point(position: &Position) -> bool {
    let size = position.size();
    let stones: Vec<_> = position.stones().collect();
    // A game that has hardly begun may have stones of only one colour.
    let has_both = Color::BOTH.iter().all(|color| stones.iter().any(|it| it.0 == *color));
    let is_early = 3 * stones.len() < size.area();
    let owners = position.owners();
    is_early
        && size.points().zip(owners).any(|(point, owner)| {
            size.lines(point)[0] >= 2
                && (owner.is_none() || !has_both)
                && stones.iter().all(|&(_, stone)| distance(point, stone) > OPEN_ROOM)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Game, Size};

    #[test]
    fn only_a_move_that_bears_on_nothing_is_futile() {
        let eye = "A2 Q16 B2 Q4 B1 D16 C2 K16 C1 Q10 D2 K10";
        let cases = [
            ("the first move", 19, "", "A1", Some(Futility::LoneEdge)),
            ("beside another idle stone", 19, "A1 Q16", "A2", Some(Futility::LoneEdge)),
            ("the corner under a 3-3 stone", 9, "C3 G7", "A1", Some(Futility::LoneEdge)),
            ("an own eye", 19, eye, "A1", Some(Futility::OwnEye)),
            ("the second line", 19, "", "B2", None),
            ("a monkey jump", 19, "C2 E3", "F1", None),
            ("a board without open points", 5, "C3 C4", "A1", None),
        ];
        for (case, side, moves, vertex, expected) in cases {
            let game = Game::new(Size::square(side).unwrap()).then(moves);
            let found = Futility::of(game.position(), Color::Black, vertex.parse().unwrap());
            assert_eq!(found, expected, "{case}");
        }
    }
}
