//! The referee: history, undo, superko and counting on a slow board that is plainly right.
//!
//! It states the rules a second time on purpose, as the oracle that the fast board is tested on.

mod handicap;
mod scoring;
mod territory;
#[cfg(test)]
mod tests;

pub(crate) use handicap::{fixed_handicap, free_handicap};

use super::Position;
use crate::error::{Error, Result};
use crate::go::{Color, Ko, Legality, Move, Point, Rules, Size};

/// A game in progress or finished: the board, its history, komi and the rules.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    komi: f32,
    /// The handicap that a command or a record has declared.
    handicap: usize,
    moves: Vec<(Color, Move)>,
    /// The state at the start and after each move.
    states: Vec<State>,
}

#[derive(Clone, Debug)]
struct State {
    position: Position,
    to_move: Color,
    /// How many stones of each colour have been captured.
    lost: [usize; 2],
}

impl Game {
    /// The most moves that a game may have, far above any real one.
    pub(crate) const MAX_MOVES: usize = 20_000;

    /// An empty board, with Chinese rules and a komi of 7.5.
    pub fn new(size: Size) -> Self {
        let start = State { position: Position::empty(size), to_move: Color::Black, lost: [0; 2] };
        Self { rules: Rules::default(), komi: 7.5, handicap: 0, moves: vec![], states: vec![start] }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.position().size()
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes the rules for the moves to come and for the count.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// The points that White is given.
    pub fn komi(&self) -> f32 {
        self.komi
    }

    /// Sets komi to any finite number.
    pub fn set_komi(&mut self, komi: f32) -> Result<()> {
        if !komi.is_finite() {
            return Err(Error::Invalid(format!("komi must be a finite number, not {komi}")));
        }
        self.komi = komi;
        Ok(())
    }

    /// The stone on `point`, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.size().contains(point).then(|| self.position().at(point))?
    }

    /// Whose turn it is if the players alternate. Either may play.
    pub fn to_move(&self) -> Color {
        self.state().to_move
    }

    /// The moves so far. Handicap and setup stones are not moves.
    pub fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    /// How many enemy stones `color` has captured.
    pub fn captures(&self, color: Color) -> usize {
        self.state().lost[!color as usize]
    }

    /// Whether [`Self::play`] would accept the move.
    pub fn is_legal(&self, color: Color, mv: Move) -> bool {
        self.after(color, mv)
            .is_ok_and(|next| self.objection(self.rules, color, mv, &next).is_none())
    }

    /// Plays a move, or says why the rules forbid it and changes nothing.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<()> {
        self.accept(color, mv, Legality::Strict)
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let last = self.moves.pop()?;
        self.states.pop();
        Some(last)
    }

    /// Plays a move that another referee may have allowed.
    pub(crate) fn accept(&mut self, color: Color, mv: Move, legality: Legality) -> Result<()> {
        let next = self.after(color, mv)?;
        let objection = |rules| self.objection(rules, color, mv, &next);
        let refusal = match legality {
            Legality::Lenient => None,
            Legality::Tolerant if objection(Rules::MOST_PERMISSIVE).is_none() => None,
            Legality::Tolerant | Legality::Strict => objection(self.rules),
        };
        if let Some(objection) = refusal {
            return Err(Error::IllegalMove(format!("{mv} {objection}")));
        }
        self.record(color, mv, next);
        Ok(())
    }

    /// Adds and removes stones outside of play. History starts anew, and a chain that is left
    /// without a liberty comes off the board.
    pub(crate) fn set_up(&mut self, changes: &[(Point, Option<Color>)], to_move: Color) {
        let mut start = State { to_move, ..self.state().clone() };
        let position = &mut start.position;
        changes.iter().for_each(|&(point, stone)| position.set(point, stone));
        let mut smothered = position.blocks();
        smothered
            .retain(|block| position.at(block[0]).is_some() && !position.has_liberty(block[0]));
        smothered.concat().into_iter().for_each(|stone| position.set(stone, None));
        self.moves.clear();
        self.states = vec![start];
    }

    /// Names the player to move, and keeps the history.
    pub(crate) fn set_to_move(&mut self, color: Color) {
        self.states[self.moves.len()].to_move = color;
    }

    /// A game with these stones and no past.
    pub(crate) fn starting_from(position: &Position) -> Self {
        let mut game = Self::new(position.size());
        game.states[0].position = position.clone();
        game
    }

    /// An empty board with the same komi and rules.
    pub(crate) fn cleared(&self, size: Size) -> Self {
        Self { rules: self.rules, komi: self.komi, ..Self::new(size) }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.state().position
    }

    /// The board before the first move.
    pub(crate) fn start(&self) -> &Position {
        &self.states[0].position
    }

    /// Every board so far, the present one last, each with the player who was to move on it.
    pub(crate) fn history(&self) -> impl DoubleEndedIterator<Item = (&Position, Color)> {
        self.states.iter().map(|state| (&state.position, state.to_move))
    }

    /// How many passes in a row end the moves. A pass that takes the button is not counted.
    pub(crate) fn passes(&self) -> usize {
        let since_button = &self.moves[self.button_move().map_or(0, |index| index + 1)..];
        since_button.iter().rev().take_while(|(_, mv)| *mv == Move::Pass).count()
    }

    /// Whether a pass by `color` would be the second in a row.
    pub(crate) fn opponent_has_passed(&self, color: Color) -> bool {
        self.passes() > 0 && self.moves.ends_with(&[(!color, Move::Pass)])
    }

    /// Whether a stone would bring back an earlier board with the same player to move.
    pub(crate) fn repeats(&self, color: Color, mv: Move) -> bool {
        self.after(color, mv)
            .is_ok_and(|next| self.history().any(|old| old == (&next.position, !color)))
    }

    /// Whether the game has gone twice round a cycle that its rules allow, such as a triple ko
    /// under Japanese rules. A referee then ends it with no result.
    ///
    /// Where prisoners count, a cycle that costs one player more of them is no such cycle, since
    /// that player only loses points by it.
    pub fn has_no_result(&self) -> bool {
        let lead = |state: &State| state.lost[0] as isize - state.lost[1] as isize;
        let now = self.state();
        let is_same = |old: &&State| {
            (&old.position, old.to_move) == (&now.position, now.to_move)
                && (!self.rules.counts_territory() || lead(old) == lead(now))
        };
        // A position that only passes lead back to is no new visit.
        let after_stones =
            self.states[1..].iter().zip(&self.moves).filter(|it| it.1.1 != Move::Pass);
        let visits = after_stones.map(|(state, _)| state).chain(&self.states[..1]).filter(is_same);
        self.rules.ko() == Ko::Simple && visits.count() >= 3
    }

    /// Whether the rules have a button that nobody has taken yet.
    pub(crate) fn has_button_left(&self) -> bool {
        self.rules.has_button() && self.button_move().is_none()
    }

    /// Where the pass that took the button comes in the moves.
    fn button_move(&self) -> Option<usize> {
        self.rules.has_button().then(|| self.moves.iter().position(|it| it.1 == Move::Pass))?
    }

    /// How many stones left the board with the move made `age` turns before the last.
    pub(crate) fn captured_by_move(&self, age: usize) -> usize {
        let lost = |state: &State| state.lost[0] + state.lost[1];
        self.states.windows(2).nth_back(age).map_or(0, |pair| lost(&pair[1]) - lost(&pair[0]))
    }

    /// The point where `color` may not retake a ko just now.
    pub(crate) fn ko_point(&self, color: Color) -> Option<Point> {
        let last = self.moves.last()?.1.point()?;
        self.size().neighbors(last).find(|&point| {
            self.after(color, Move::Play(point)).is_ok_and(|next| self.retakes_ko(&next))
        })
    }

    fn state(&self) -> &State {
        &self.states[self.moves.len()]
    }

    fn record(&mut self, color: Color, mv: Move, next: State) {
        self.moves.push((color, mv));
        self.states.push(next);
    }

    /// The state that a move leads to, if the move is possible under any rules.
    fn after(&self, color: Color, mv: Move) -> Result<State> {
        let refuse = |why: String| Err(Error::IllegalMove(why));
        if self.moves.len() >= Self::MAX_MOVES {
            let why = format!("the game has reached the limit of {} moves", Self::MAX_MOVES);
            return Err(Error::Invalid(why));
        }
        let mut next = State { to_move: !color, ..self.state().clone() };
        if let Move::Play(point) = mv {
            if !self.size().contains(point) {
                return refuse(format!("{point} is off the {} board", self.size()));
            }
            if self.stone(point).is_some() {
                return refuse(format!("{point} is occupied"));
            }
            let removed = next.position.place(color, point);
            next.lost = [0, 1].map(|side| next.lost[side] + removed[side]);
        }
        Ok(next)
    }

    /// What `rules` have against a move that leads to `next`.
    fn objection(
        &self,
        rules: Rules,
        color: Color,
        mv: Move,
        next: &State,
    ) -> Option<&'static str> {
        mv.point()?;
        let sacrificed = next.lost[color as usize] - self.state().lost[color as usize];
        if sacrificed == 1 || sacrificed > 1 && !rules.allows_suicide() {
            return Some("is suicide");
        }
        if self.retakes_ko(next) {
            return Some("retakes the ko");
        }
        let mut same_boards = self.states.iter().filter(|old| old.position == next.position);
        let repeats = match rules.ko() {
            Ko::Simple => false,
            Ko::Positional => same_boards.next().is_some(),
            Ko::Situational => same_boards.any(|old| old.to_move == next.to_move),
        };
        repeats.then_some("repeats an earlier position (superko)")
    }

    fn retakes_ko(&self, next: &State) -> bool {
        // A player who moves twice may undo their own stone by a suicide, which is no ko.
        self.moves.last().is_some_and(|&(mover, _)| mover == next.to_move)
            && matches!(&self.states[..], [.., before, _] if before.position == next.position)
    }
}

#[cfg(test)]
impl Game {
    /// A game set up from rows of `X`, `O` and `.`, the top row first.
    pub(crate) fn from_diagram(diagram: &str, to_move: Color) -> Self {
        let rows: Vec<Vec<char>> = diagram
            .lines()
            .map(|line| line.chars().filter(|mark| !mark.is_whitespace()).collect::<Vec<_>>())
            .filter(|row| !row.is_empty())
            .rev()
            .collect();
        let size = Size::new(rows[0].len(), rows.len()).unwrap();
        let stone = |point: Point| match rows[point.row()][point.column()] {
            'X' => Some(Color::Black),
            'O' => Some(Color::White),
            _ => None,
        };
        let stones: Vec<_> = size.points().map(|point| (point, stone(point))).collect();
        let mut game = Self::new(size);
        game.set_up(&stones, to_move);
        assert!(stones.iter().all(|&(point, stone)| game.stone(point) == stone), "no liberty");
        game
    }

    /// The game after these vertices, played in turn.
    pub(crate) fn then(mut self, moves: &str) -> Self {
        for vertex in moves.split_whitespace() {
            self.play(self.to_move(), vertex.parse().unwrap()).unwrap();
        }
        self
    }
}
