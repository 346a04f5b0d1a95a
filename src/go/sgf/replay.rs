//! From a main line to a game on the referee.

use super::coordinates::{parse_move, parse_rectangle};
use super::import;
use super::tree::{GameTree, Value};
use crate::error::Result;
use crate::go::{Color, Game, Legality, Move, Point, Size};

/// What the replay of a main line tells its caller.
enum Event<'a> {
    /// A setup is about to make the game forget its moves.
    EndOfStretch(&'a Game),
    /// The move of this number is about to be played on an empty point, or is a pass.
    Move(usize, &'a Game, Color, Move),
    /// The move of this number is on an occupied point. FF\[4\] lets it replace the stone.
    Overwrite(usize, Point, &'a Value<'a>),
}

impl GameTree<'_> {
    /// The game with at most `moves` of its moves. Komi and rules that the record leaves out are
    /// those of `defaults`.
    pub fn replay(&self, moves: usize, defaults: &Game) -> Result<Game> {
        self.play_through(moves, defaults, |_| Ok(()))
    }

    /// The whole game, unless a move is on an occupied point, which makes it no example to learn from.
    pub fn replay_strictly(&self, defaults: &Game) -> Result<Game> {
        self.play_through(usize::MAX, defaults, |event| match event {
            Event::Overwrite(_, point, value) => {
                Err(value.fault(format!("illegal move: {point} is occupied")))
            }
            Event::EndOfStretch(_) | Event::Move(..) => Ok(()),
        })
    }

    /// The whole main line. A game forgets its moves at a setup, so each one in mid-game starts
    /// another stretch. Only the last stretch can be without moves.
    pub fn stretches(&self, defaults: &Game) -> Result<Vec<Game>> {
        let mut stretches = Vec::new();
        let last = self.play_through(usize::MAX, defaults, |event| {
            if let Event::EndOfStretch(game) = event {
                stretches.push(game.clone());
            }
            Ok(())
        })?;
        stretches.push(last);
        Ok(stretches)
    }

    /// A sentence for each thing that was guessed or left out in reading the record.
    pub fn remarks(&self) -> Vec<String> {
        let imported = self.main_line().flatten().filter(|value| value.is(import::REMARK));
        let mut remarks: Vec<_> = imported.map(Value::text).collect();
        remarks.extend(self.komi_with_remark().ok().flatten().and_then(|(_, remark)| remark));
        let (mut overwrites, mut illegal) = (Vec::new(), None);
        // A record that cannot be replayed has its error instead.
        _ = self.play_through(usize::MAX, &Game::new(Size::default()), |event| {
            match event {
                Event::Overwrite(number, point, _) => overwrites.push((number, point)),
                Event::Move(number, game, color, mv)
                    if illegal.is_none() && !game.is_legal(color, mv) =>
                {
                    illegal = game.clone().play(color, mv).err().map(|cause| (number, cause));
                }
                Event::Move(..) | Event::EndOfStretch(_) => {}
            }
            Ok(())
        });
        remarks.extend(overwrites.first().map(|(number, point)| {
            let count = overwrites.len();
            let others = if count > 1 { format!(" In all, {count} moves do so.") } else { String::new() };
            format!("Move {number} is at {point}, which is occupied, and replaces the stone there.{others}")
        }));
        remarks.extend(illegal.map(|(number, cause)| {
            format!("Move {number} is the first {cause}. It is played as the record has it.")
        }));
        remarks.extend(self.warning());
        remarks
    }

    /// The remark that moves may have been lost, if that is so.
    pub fn warning(&self) -> Option<String> {
        let closes_early = self.closes_early.map(|line| {
            format!("The game closes on line {line}, but text with moves follows it, and is left out. Look there for a stray ')' or ']'.")
        });
        // In the wrong encoding, the last byte of a text can swallow or escape its bracket.
        let ends_in_move = |value: &&Value<'_>| {
            let (before, point) = value.raw.rsplit_once('[').unwrap_or_default();
            let is_point = point.len() == 2 && point.bytes().all(|byte| byte.is_ascii_lowercase());
            is_point && [";B", ";W"].iter().any(|start| before.ends_with(start))
        };
        closes_early.or_else(|| {
            let line = self.main_line().flatten().find(ends_in_move)?.line;
            Some(format!("A text on line {line} ends in what looks like a move, which is left out. Look there for a missing ']', or save the file in UTF-8."))
        })
    }

    fn play_through(
        &self,
        moves: usize,
        defaults: &Game,
        mut report: impl FnMut(Event<'_>) -> Result<()>,
    ) -> Result<Game> {
        let mut game = self.empty_game(defaults)?;
        let (mut played, mut setups) = (0, 0);
        for node in self.main_line() {
            if let Some(setup) = Setup::of(node, &game)? {
                setup.apply(&mut game, &mut report)?;
                setups += 1;
            }
            for value in node {
                if let Some(color) = named_player(value) {
                    game.set_to_move(color);
                }
                let Some(color) = value.mover() else { continue };
                if played == moves {
                    return Ok(game);
                }
                played += 1;
                let mv = parse_move(value, value.word(), game.size())?;
                if let Some(point) = mv.point().filter(|&point| game.stone(point).is_some()) {
                    report(Event::Overwrite(played, point, value))?;
                    Setup { changes: vec![(point, None)], to_move: color }
                        .apply(&mut game, &mut report)?;
                }
                report(Event::Move(played, &game, color, mv))?;
                game.accept(color, mv, Legality::Lenient).map_err(|cause| value.fault(cause))?;
            }
            if played + setups > Game::MAX_MOVES {
                let limit = Game::MAX_MOVES;
                return Err(node[0].fault(format!("the game passes the limit of {limit} moves")));
            }
        }
        Ok(game)
    }
}

/// The player to move, if `value` is a `PL` that names one.
fn named_player(value: &Value<'_>) -> Option<Color> {
    match value.is("PL").then(|| value.word())? {
        "1" => Some(Color::Black),
        "2" => Some(Color::White),
        name => name.parse().ok(),
    }
}

struct Setup {
    changes: Vec<(Point, Option<Color>)>,
    to_move: Color,
}

impl Setup {
    fn of(node: &[Value<'_>], game: &Game) -> Result<Option<Self>> {
        let mut changes = Vec::new();
        for (id, stone) in [("AE", None), ("AB", Some(Color::Black)), ("AW", Some(Color::White))] {
            for value in node.iter().filter(|value| value.is(id) && !value.word().is_empty()) {
                changes.extend(parse_rectangle(value, game.size())?.map(|point| (point, stone)));
                if changes.len() > 4 * game.size().area() {
                    return Err(value.fault("the setup covers the board several times over"));
                }
            }
        }
        let follows_handicap = game.handicap() > 0 && game.moves().is_empty();
        let to_move = if follows_handicap { Color::White } else { game.to_move() };
        Ok((!changes.is_empty()).then_some(Self { changes, to_move }))
    }

    fn apply(
        self,
        game: &mut Game,
        report: &mut impl FnMut(Event<'_>) -> Result<()>,
    ) -> Result<()> {
        if !game.moves().is_empty() {
            report(Event::EndOfStretch(game))?;
        }
        game.set_up(&self.changes, self.to_move);
        Ok(())
    }
}
