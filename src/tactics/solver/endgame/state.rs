//! A position of the endgame solver, with the bounds on its score.

use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, Game, Tax, scramble};
use crate::tactics::benson::PassAlive;
use crate::tactics::solver::position::SolverPosition;

/// Scores here are whole points for one colour, before komi. While the button is still to be
/// taken, it is one point that Black either gets or does not.
#[derive(Clone, Copy)]
pub struct EndgameState<G: Geometry> {
    pub position: SolverPosition<G>,
    pub pass_alive: [PassAlive<G>; 2],
    /// Whether the last move was a pass that a second one would end the game on.
    pub passed: bool,
    /// Whether the next pass takes the button.
    pub has_button: bool,
    /// What each stone costs its player: a point under territory rules.
    stone_cost: i32,
    /// Whether points outside the pass-alive areas count as they stand at the end.
    counts_open_points: bool,
    /// What Black has gained since the root by the cost of stones and by the button.
    bonus: i32,
}

pub fn pass_alive_of<G: Geometry>(position: &SolverPosition<G>) -> [PassAlive<G>; 2] {
    position.stones.map(|own| PassAlive::NONE.grown(own, position.points()))
}

impl<G: Geometry> EndgameState<G> {
    pub fn new(game: &Game, mover: Color) -> Self {
        let (position, rules) = (SolverPosition::of_game(game, mover), game.rules());
        Self {
            position,
            pass_alive: pass_alive_of(&position),
            // Where dead stones come off by agreement, either player can have play resumed.
            passed: game.opponent_has_passed(mover) && !rules.removes_dead_stones(),
            has_button: game.has_button_left(),
            stone_cost: rules.counts_territory().into(),
            counts_open_points: !rules.counts_territory() && rules.tax() == Tax::None,
            bonus: 0,
        }
    }

    /// A hash of all that decides the rest of the game, but for the positions before.
    pub fn key(&self) -> u64 {
        let flags = u64::from(self.has_button) << 1 | u64::from(self.passed);
        self.position.key() ^ scramble(1 << 25 | (self.bonus as u64) << 32 | flags)
    }

    /// The empty points outside the pass-alive areas.
    pub fn open_points(&self) -> Bitboard<G> {
        self.position.empty_points() - self.pass_alive[0].area - self.pass_alive[1].area
    }

    /// The points inside pass-alive areas. A stone there changes nothing, but it can lift a ko ban.
    pub fn spare_points(&self) -> Bitboard<G> {
        let [black, white] = self.pass_alive.map(|pass_alive| pass_alive.area - pass_alive.stones);
        black | white
    }

    /// The least that `color` gets, even by passing.
    pub fn floor(&self, color: Color) -> i32 {
        let safe = self.pass_alive[color as usize].area.len() as i32;
        let button = i32::from(self.has_button && color == Color::White);
        2 * safe - self.position.points().len() as i32 + color.sign() as i32 * self.bonus - button
    }

    /// What `color` gets if the game ends now. By plain area, the stones outside the pass-alive
    /// areas live, since nobody cared to capture them. Other counts depend on which of them are
    /// dead or in seki, so there only the floor is sure.
    pub fn count(&self, color: Color) -> i32 {
        if !self.counts_open_points {
            return self.floor(color);
        }
        let [own, enemy] = [color, !color].map(|color| {
            let stones = self.position.stones[color as usize];
            let standing = stones - self.pass_alive[!color as usize].area;
            standing.flood(self.open_points()) | self.pass_alive[color as usize].area
        });
        own.len() as i32 - enemy.len() as i32 + color.sign() as i32 * self.bonus
    }

    pub fn after_pass(&self) -> Self {
        let bonus = self.bonus + i32::from(self.has_button && self.position.mover == Color::Black);
        let position = self.position.after_pass();
        Self { position, passed: !self.has_button, has_button: false, bonus, ..*self }
    }

    /// The state after a stone on the empty `cell`, which may be suicide. Its pass-alive areas are
    /// stale until [`Self::update_pass_alive`], which costs more than the move.
    pub fn after_stone(&self, cell: Cell) -> Self {
        let bonus = self.bonus - self.position.mover.sign() as i32 * self.stone_cost;
        Self { position: self.position.after_stone(cell), passed: false, bonus, ..*self }
    }

    /// Brings the pass-alive areas up to date after a move from `before`.
    pub fn update_pass_alive(&mut self, before: &Self) {
        let (stones, points) = (self.position.stones, self.position.points());
        for side in (0..2).filter(|&side| stones[side] != before.position.stones[side]) {
            self.pass_alive[side] = self.pass_alive[side].grown(stones[side], points);
        }
    }
}
