//! Causes that make a move worth too little: its place, its timing and its shape.

use super::{Cause, Diagnosis};
use crate::go::{Color, Point, Position};
use crate::review::explanation::tactics::{chains_beside, tactic};
use crate::review::explanation::{Evidence, Line, SAME_EXCHANGE};
use crate::review::futility::Futility;
use crate::review::groups::stones_name;
use crate::review::regions::distance;

/// A move this near to another answers it, or takes its place.
const BESIDE: usize = 2;
/// Points with this ownership, from -1 to 1, are as good as settled.
const SETTLED: f32 = 0.7;
/// The endgame has not begun while stones cover less than this share of the board.
const BEFORE_ENDGAME: f32 = 0.4;

pub fn futile(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (cause, place) = match it.futility? {
        Futility::OwnEye => (Cause::Territory, format!("fills {}'s own eye", it.mover.name())),
        Futility::LoneEdge if it.position().size().lines(point) == [0, 0] => {
            (Cause::FirstLine, "is the 1-1 point, where a stone makes no territory".into())
        }
        Futility::LoneEdge => {
            (Cause::FirstLine, "is on the first line, where a lone stone makes no territory".into())
        }
    };
    cause.says(format!("{point} {place}."), &[point])
}

pub fn dead_stones(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let position = it.position();
    let dead_chain = |color: Color| {
        let chains = chains_beside(position, point, color).into_iter();
        let mut chains: Vec<_> = chains.map(|stone| position.chain(stone)).collect();
        chains.sort_by_key(Vec::len);
        chains.iter().all(|chain| is_settled(it, !color, chain)).then(|| chains.pop())?
    };
    if let Some(chain) =
        dead_chain(it.mover).filter(|_| it.is_lost(Line::Played, it.mover, &[point]))
    {
        let name = stones_name(it.mover, &chain);
        let text =
            format!("{point} adds to {name}, which {} cannot expect to save.", it.mover.name());
        return Cause::DeadStones.says(text, &chain);
    }
    let prey = dead_chain(!it.mover).filter(|_| it.is_elsewhere())?;
    let name = stones_name(!it.mover, &prey);
    let text =
        format!("{point} spends a move on {name}, which {} has caught already.", it.mover.name());
    Cause::DeadStones.says(text, &prey)
}

pub fn territory(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let around = || it.position().size().neighbors(point).chain([point]);
    let holds = |&color: &Color| around().all(|near| is_settled(it, color, &[near]));
    let owner = Color::BOTH.into_iter().find(holds).filter(|_| it.is_elsewhere())?;
    let text = match owner == it.mover {
        true => format!("{point} is inside an area that {} keeps anyway.", owner.name()),
        false => {
            format!("{point} is inside {}'s area, where it is unlikely to live.", owner.name())
        }
    };
    Cause::Territory.says(text, &[point])
}

/// Whether `color` gets the points after either move.
fn is_settled(it: &Evidence<'_>, color: Color, points: &[Point]) -> bool {
    [Line::Played, Line::Other].iter().all(|&line| it.share(line, color, points) >= SETTLED)
}

pub fn first_line(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (position, size) = (it.position(), it.position().size());
    let is_too_early = size.lines(point)[0] == 0
        && size.lines(it.point(Line::Other)?)[0] > 0
        && it.is_elsewhere()
        && (position.stones().count() as f32) < BEFORE_ENDGAME * size.area() as f32;
    let text = format!("{point} is on the first line, which is too small this early in the game.");
    Cause::FirstLine.says(text, &[point]).filter(|_| is_too_early)
}

/// The opponent ignores the move played, but answers the better one, after which the mover still
/// gets to play the first.
pub fn gote(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (better, answer) = (it.point(Line::Other)?, it.reply(Line::Other)?);
    let next = it.variations[Line::Other as usize].get(2)?.mv.point()?;
    let is_gote = it.is_elsewhere()
        && distance(it.reply(Line::Played)?, better) <= BESIDE
        && distance(answer, better) <= BESIDE
        && next == point;
    let text = format!(
        "{point} is gote. {better} is sente: {} answers at {answer}, and {point} can still follow.",
        (!it.mover).name()
    );
    Cause::Gote.says(text, &[]).filter(|_| is_gote)
}

pub fn empty_triangle(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (position, better) = (it.position(), it.point(Line::Other)?);
    // A move that captures, cuts or connects has a reason for its shape.
    if it.is_elsewhere()
        || tactic(position, it.mover, point).is_some()
        || triangle(&it.after(Line::Other), better).is_some()
    {
        return None;
    }
    let stones = triangle(&it.after(Line::Played), point)?;
    Cause::Shape.says(format!("{point} makes an empty triangle, which is bad shape."), &stones)
}

/// Three stones of one colour, `stone` among them, in a square whose fourth point is empty.
fn triangle(position: &Position, stone: Point) -> Option<Vec<Point>> {
    let color = position.at(stone)?;
    position.size().diagonals(stone).find_map(|far| {
        let sides = [(stone, far), (far, stone)].map(|(a, b)| Point::at(a.column(), b.row()));
        let mut square = vec![stone, far, sides[0], sides[1]];
        square.retain(|&corner| position.at(corner).is_some());
        let is_own = |&corner: &Point| position.at(corner) == Some(color);
        (square.len() == 3 && square.iter().all(is_own)).then_some(square)
    })
}

/// The opponent ignores the move, and turns to the place where the better one would have played.
pub fn small(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (better, reply) = (it.point(Line::Other)?, it.reply(Line::Played)?);
    let is_small = it.is_elsewhere()
        && distance(reply, better) <= SAME_EXCHANGE
        && distance(reply, point) > distance(reply, better).max(BESIDE);
    let text = format!("{point} is small, and there is an urgent point elsewhere.");
    Cause::Small.says(text, &[]).filter(|_| is_small)
}
