//! Points and moves as SGF spells them.

use super::tree::Value;
use crate::error::Result;
use crate::go::{Move, Point, Size};

pub(super) fn parse_move(value: &Value<'_>, text: &str, size: Size) -> Result<Move> {
    let old_style_pass = text == "tt" && size.width() <= 19 && size.height() <= 19;
    if text.is_empty() || old_style_pass || text.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    parse_point(value, text, size).map(Move::Play)
}

/// The points of `aa`, or of a compressed list such as `aa:cc`.
pub(super) fn parse_rectangle(
    value: &Value<'_>,
    size: Size,
) -> Result<impl Iterator<Item = Point>> {
    let (from, to) = value.word().split_once(':').unwrap_or((value.word(), value.word()));
    let (a, b) = (parse_point(value, from, size)?, parse_point(value, to, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Ok(span(a.row(), b.row())
        .flat_map(move |row| span(a.column(), b.column()).map(move |x| Point::at(x, row))))
}

pub(super) fn parse_point(value: &Value<'_>, text: &str, size: Size) -> Result<Point> {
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

pub(super) fn move_letters(mv: Move, size: Size) -> String {
    mv.point().map(|point| letters(point, size)).unwrap_or_default()
}

pub(super) fn letters(point: Point, size: Size) -> String {
    let from_top = size.height() - 1 - point.row();
    [point.column(), from_top].map(|index| char::from(b'a' + index as u8)).iter().collect()
}
