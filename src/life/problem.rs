//! A question of life and death, as a program or a file puts it.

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
}
