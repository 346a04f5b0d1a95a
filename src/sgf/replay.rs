//! From a main line to a game on the referee.

use super::parse::{MainLine, Value};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::rules::Legality;
use crate::types::{Color, Move, Point, Size};

impl MainLine<'_> {
    /// The game with at most `moves` of its moves. Komi and rules that the record leaves out are
    /// those of `defaults`.
    pub fn replay(&self, moves: usize, defaults: &Game) -> Result<Game> {
        let mut game = self.empty_game(defaults)?;
        let mut played = 0;
        for node in self.nodes() {
            set_up(&mut game, node)?;
            for (color, value) in node.iter().filter_map(|value| Some((mover(value)?, value))) {
                if played == moves {
                    return Ok(game);
                }
                let mv = parse_move(value, value.text, game.size())?;
                game.accept(color, mv, Legality::Lenient).map_err(|cause| fault(value, cause))?;
                played += 1;
            }
        }
        Ok(game)
    }

    /// For each move, whether the record marks it as bad (`BM`).
    pub fn bad_moves(&self) -> impl Iterator<Item = bool> {
        self.nodes().flat_map(|node| {
            let bad = node.iter().any(|value| value.is("BM"));
            node.iter().filter_map(mover).map(move |_| bad)
        })
    }

    fn empty_game(&self, defaults: &Game) -> Result<Game> {
        if let Some(kind) = self.find("GM").filter(|kind| kind.text != "1") {
            return Err(fault(kind, format!("GM[{}] is not a game of Go", kind.text)));
        }
        let size = match self.find("SZ") {
            Some(size) => size.text.parse().map_err(|cause| fault(size, cause))?,
            None => Size::default(),
        };
        let mut game = defaults.cleared(size);
        if let Some(komi) = self.find("KM") {
            game.set_komi(parse_komi(komi)?).map_err(|cause| fault(komi, cause))?;
        }
        if let Some(rules) = self.find("RU").and_then(|rules| rules.text.parse().ok()) {
            game.set_rules(rules);
        }
        let handicap = self.find("HA").and_then(|count| count.text.parse().ok());
        game.declare_handicap(
            handicap.filter(|count| (2..size.area()).contains(count)).unwrap_or(0),
        );
        Ok(game)
    }
}

pub(super) fn fault(value: &Value<'_>, cause: impl std::fmt::Display) -> Error {
    Error::Sgf(format!("line {}: {cause}", value.line))
}

pub(super) fn mover(value: &Value<'_>) -> Option<Color> {
    [("B", Color::Black), ("W", Color::White)].into_iter().find(|(id, _)| value.is(id)).map(|x| x.1)
}

fn set_up(game: &mut Game, node: &[Value<'_>]) -> Result<()> {
    let mut changes = Vec::new();
    for (id, stone) in [("AE", None), ("AB", Some(Color::Black)), ("AW", Some(Color::White))] {
        for value in node.iter().filter(|value| value.is(id) && !value.text.is_empty()) {
            changes.extend(parse_rectangle(value, game.size())?.map(|point| (point, stone)));
            if changes.len() > 4 * game.size().area() {
                return Err(fault(value, "the setup covers the board several times over"));
            }
        }
    }
    let named = node.iter().find(|value| value.is("PL")).and_then(|value| value.text.parse().ok());
    // Setting up forgets the history, which naming the player alone is no reason to do.
    if !changes.is_empty() || named.is_some() && game.moves().is_empty() {
        let after_handicap = game.handicap() > 0 && game.moves().is_empty();
        let usual = if after_handicap { Color::White } else { game.to_move() };
        game.set_up(&changes, named.unwrap_or(usual));
    }
    Ok(())
}

fn parse_komi(value: &Value<'_>) -> Result<f32> {
    let komi: f32 = (value.text.replace(',', ".").parse())
        .map_err(|_| fault(value, format!("KM[{}] is not a number", value.text)))?;
    // The Fox server writes hundredths: of a stone (two points) or of a point.
    Ok(match komi {
        275.0 | 325.0 | 375.0 => komi / 50.0,
        550.0 | 650.0 | 750.0 => komi / 100.0,
        _ => komi,
    })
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
    let (from, to) = value.text.split_once(':').unwrap_or((value.text, value.text));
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
        _ => Err(fault(value, format!("[{text:.20}] is not a point of the {size} board"))),
    }
}
