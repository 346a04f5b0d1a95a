//! From a main line to a game on the referee.

use super::tree::{GameTree, Value};
use crate::error::Result;
use crate::go::{Color, Game, Legality, Move, Point, Size};

impl GameTree<'_> {
    /// The game with at most `moves` of its moves. Komi and rules that the record leaves out are
    /// those of `defaults`.
    pub fn replay(&self, moves: usize, defaults: &Game) -> Result<Game> {
        self.play_through(moves, defaults, |_| {})
    }

    /// The whole main line. A game forgets its moves at a setup, so each one in mid-game starts
    /// another stretch. Only the last stretch can be without moves.
    pub fn stretches(&self, defaults: &Game) -> Result<Vec<Game>> {
        let mut stretches = Vec::new();
        let last = self.play_through(usize::MAX, defaults, |game| stretches.push(game.clone()))?;
        stretches.push(last);
        Ok(stretches)
    }

    fn play_through(
        &self,
        moves: usize,
        defaults: &Game,
        mut before_forgetting: impl FnMut(&Game),
    ) -> Result<Game> {
        let mut game = self.empty_game(defaults)?;
        let (mut played, mut setups) = (0, 0);
        for node in self.main_line() {
            if let Some(Setup { changes, to_move }) = Setup::of(node, &game)? {
                if !game.moves().is_empty() {
                    before_forgetting(&game);
                }
                game.set_up(&changes, to_move);
                setups += 1;
            }
            for (color, value) in node.iter().filter_map(|value| Some((value.mover()?, value))) {
                if played == moves {
                    return Ok(game);
                }
                let mv = parse_move(value, value.word(), game.size())?;
                game.accept(color, mv, Legality::Lenient).map_err(|cause| value.fault(cause))?;
                played += 1;
            }
            if played + setups > Game::MAX_MOVES {
                let limit = Game::MAX_MOVES;
                return Err(node[0].fault(format!("the game passes the limit of {limit} moves")));
            }
        }
        Ok(game)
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
        let named = node.iter().find(|value| value.is("PL")).and_then(|value| match value.word() {
            "1" => Some(Color::Black),
            "2" => Some(Color::White),
            name => name.parse().ok(),
        });
        let is_at_start = game.moves().is_empty();
        let usual = if game.handicap() > 0 && is_at_start { Color::White } else { game.to_move() };
        // Setting up forgets the history, which naming the player alone is no reason to do.
        let is_setup = !changes.is_empty() || named.is_some() && is_at_start;
        Ok(is_setup.then(|| Self { changes, to_move: named.unwrap_or(usual) }))
    }
}

pub(super) fn parse_move(value: &Value<'_>, text: &str, size: Size) -> Result<Move> {
    let old_style_pass = text == "tt" && size.width() <= 19 && size.height() <= 19;
    if text.is_empty() || old_style_pass || text.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    parse_point(value, text, size).map(Move::Play)
}

/// The points of `aa`, or of a compressed list such as `aa:cc`.
fn parse_rectangle(value: &Value<'_>, size: Size) -> Result<impl Iterator<Item = Point>> {
    let (from, to) = value.word().split_once(':').unwrap_or((value.word(), value.word()));
    let (a, b) = (parse_point(value, from, size)?, parse_point(value, to, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Ok(span(a.row(), b.row())
        .flat_map(move |row| span(a.column(), b.column()).map(move |x| Point::at(x, row))))
}

fn parse_point(value: &Value<'_>, text: &str, size: Size) -> Result<Point> {
    let mut letters = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let mut next = |limit: usize| {
        let index = usize::from(letters.next()?.to_ascii_lowercase().checked_sub(b'a')?);
        (index < limit).then_some(index)
    };
    match (next(size.width()), next(size.height()), letters.next()) {
        (Some(column), Some(from_top), None) => Ok(Point::at(column, size.height() - 1 - from_top)),
        _ => Err(value.is_not(format!("a point of the {size} board"))),
    }
}
