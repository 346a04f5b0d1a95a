//! A question of life and death, as a program or a file puts it.

use super::fight::{home, safe_stones};
use super::sets::{PointSet, StoneSets, Target, overlap, points_of, set_of, union};
use crate::error::{Error, Result};
use crate::go::sgf::{self, GameTree};
use crate::go::{Color, Game, Point, Size};

/// A position with a fight in it, and the player whose move is asked for.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) game: Game,
    pub(super) to_play: Color,
    pub(super) target: Vec<Point>,
    pub(super) region: Vec<Point>,
}

impl Problem {
    /// The present position of `game`. The group at stake and the region are worked out.
    pub fn new(game: &Game, to_play: Color) -> Self {
        Self { game: game.clone(), to_play, target: Vec::new(), region: Vec::new() }
    }

    /// Every problem in the bytes of an SGF file. One that cannot be read does not spoil the others.
    ///
    /// The player is the one that `PL` names, else that of the first move, else Black. Nothing else
    /// of the file's own solution or marks is used.
    pub fn all_from_bytes(bytes: &[u8]) -> Vec<Result<Self>> {
        let mut problems = Vec::new();
        sgf::visit_problems(&sgf::decode(bytes.to_vec()), |tree| {
            problems.push(tree.and_then(|tree| Self::of_record(&tree, 0)));
            true
        });
        problems
    }

    /// The position of a record after so many `moves`.
    pub(crate) fn of_record(tree: &GameTree<'_>, moves: usize) -> Result<Self> {
        let length = tree.movers().count();
        if moves > length {
            return Err(Error::Invalid(format!("there is no move {moves}: the game has {length}")));
        }
        let game = tree.replay(moves, &Game::new(Size::default()))?;
        let to_play = match tree.movers().nth(moves) {
            _ if moves == 0 && tree.names_player() => game.to_move(),
            Some(next) => next,
            None if moves > 0 => game.to_move(),
            None => Color::Black,
        };
        Ok(Self::new(&game, to_play))
    }

    /// Names the group by a stone of each of its chains. It lives if any of those chains does.
    #[must_use]
    pub fn with_target(self, stones: &[Point]) -> Self {
        Self { target: stones.to_vec(), ..self }
    }

    /// Confines play to these points. A chain with a liberty outside them is taken to be alive.
    #[must_use]
    pub fn with_region(self, points: &[Point]) -> Self {
        Self { region: points.to_vec(), ..self }
    }

    /// The game whose present position this is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whose move is asked for.
    pub fn to_play(&self) -> Color {
        self.to_play
    }

    /// The stones given to [`Self::with_target`], if any.
    pub fn target(&self) -> &[Point] {
        &self.target
    }

    /// The points given to [`Self::with_region`], if any.
    pub fn region(&self) -> &[Point] {
        &self.region
    }

    pub(super) fn named_region(&self) -> Result<Option<PointSet>> {
        let region = self.on_board("region's point", &self.region)?;
        Ok((!region.is_empty()).then_some(region))
    }

    pub(super) fn named_group(&self) -> Result<Option<Target>> {
        let (game, refuse) = (&self.game, |why: String| Err(Error::Invalid(why)));
        if game.position().stones().next().is_none() {
            return refuse("there are no stones on the board".into());
        }
        let sets = StoneSets::new(game.position());
        let stones = sets.chains(self.on_board("target", &self.target)?);
        if let Some(empty) = self.target.iter().find(|&&point| game.stone(point).is_none()) {
            return refuse(format!("there is no stone at the target {empty}"));
        }
        let Some(color) = self.target.first().and_then(|&stone| game.stone(stone)) else {
            return Ok(None);
        };
        if overlap(stones, sets.of(!color)) {
            return refuse("the target's stones are not all of one colour".into());
        }
        let target = Target { color, stones };
        if let [one, other, ..] = separate_groups(&sets, target)[..] {
            return refuse(format!(
                "the targets {one} and {other} are separate groups; ask about one at a time"
            ));
        }
        Ok(Some(target))
    }

    fn on_board(&self, what: &str, points: &[Point]) -> Result<PointSet> {
        let size = self.game.size();
        match points.iter().find(|&&point| !size.contains(point)) {
            Some(point) => {
                Err(Error::Invalid(format!("the {what} {point} is off the {size} board")))
            }
            None => Ok(set_of(points)),
        }
    }
}

/// A stone of each part of `target` that has a home of its own. A few stones that are cut off, and
/// have no room for two eyes, still belong to the group beside them.
fn separate_groups(sets: &StoneSets, target: Target) -> Vec<Point> {
    let safe = safe_stones(sets, target.stones, PointSet::EMPTY);
    let has_room = |home: &PointSet| {
        let eye_space = *home - sets.of(target.color) - (sets.of(!target.color) - *home).dilate();
        eye_space.len() >= 3
            || !overlap((*home & target.stones).dilate(), (target.stones - *home).dilate().dilate())
    };
    let homes = union(sets.each_chain(target.stones).map(|chain| home(sets, chain, safe)));
    let stones = homes.components().filter(has_room).map(|home| points_of(home & target.stones));
    stones.filter_map(|stones| stones.first().copied()).collect()
}
