//! Pandanet's UGF, and its UGI for reviews: sections of `Key=value` lines, moves and comments.

use super::{ImportedGame, Line, Result, date};
use crate::go::{Color, Move, Point};

/// A move's line has at least its point, its colour and its number.
const FIELDS: usize = 3;
/// Only so many of the lines without a move get a remark, and then the last.
const MAX_REMARKS: usize = 3;

pub fn recognizes(head: &[Line<'_>]) -> bool {
    let has = |start: &str| head.iter().any(|line| line.text.starts_with(start));
    has("[Header]") && (has("[Data]") || has("Ver=") || has("Hdcp="))
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<ImportedGame> {
    let (mut record, mut section, mut commented) = (ImportedGame::default(), "", None);
    let (mut has_data, mut counts_from_bottom, mut announced) = (false, false, "");
    let mut lines = lines.filter(|line| !line.text.is_empty()).peekable();
    while let Some(line) = lines.next() {
        let heading = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (heading.filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic())), section)
        {
            (Some(name), _) => (section, has_data) = (name, has_data || name == "Data"),
            (_, "Header") => match line.text.split_once('=').map(|it| (it.0.trim(), it.1.trim())) {
                Some(("CoordinateType", kind)) => counts_from_bottom = kind == "IGS",
                Some(("Moves", count)) => announced = count,
                Some((key, value)) => header(&mut record, line, key, value)?,
                None => {}
            },
            // Lines that start with a dot belong to figures.
            (_, "Data") if line.text.starts_with('.') => {}
            (_, "Data") if line.text.split(',').count() < FIELDS => {
                let fault =
                    if lines.peek().is_none() { "is cut short at" } else { "has no move in" };
                let Line { number, text } = line;
                record.remarks.truncate(MAX_REMARKS);
                record.remarks.push(format!(
                    "The UGF record {fault} line {number}, '{text:.40}', which is left out."
                ));
            }
            (_, "Data") => data(&mut record, line, counts_from_bottom)?,
            (_, "ReviewComment") => match line.text.strip_prefix(".Comment,") {
                // Nodes count from 1, which is the empty board.
                Some(node) => {
                    commented =
                        node.parse().ok().filter(|node| (1..=record.moves.len() + 1).contains(node))
                }
                None if line.text.starts_with(".End") => commented = None,
                None => {
                    let comment =
                        commented.map(|node| record.comments.entry(node - 1).or_default());
                    comment.into_iter().for_each(|text| text.extend([line.text, "\n"]));
                }
            },
            _ => {}
        }
    }
    record.expect_moves("UGF", announced);
    if has_data { Ok(record) } else { Err("the section [Data] is missing".into()) }
}

fn header(record: &mut ImportedGame, line: Line<'_>, key: &str, value: &str) -> Result<()> {
    let mut fields = value.split(',').map(str::trim);
    let [first, second] = [(); 2].map(|()| fields.next().unwrap_or_default());
    match key {
        "Crypt" if second != "PLAIN_UGF_FILE" && !matches!(first, "" | "0") => {
            return Err(line.is_not("that of a plain file (save the game as SGF)"));
        }
        "Size" => record.size = line.size(first)?,
        "Hdcp" if !value.trim().is_empty() => {
            let stones = line.number(first, "a handicap and a komi")?;
            if stones >= 2.0 {
                record.set("HA", stones);
            }
            if let Some((_, komi)) = value.split_once(',').filter(|_| !second.is_empty()) {
                record.set("KM", line.number(komi.trim_end_matches(','), "a handicap and a komi")?);
            }
        }
        "Rule" | "Rules" => record.set(
            "RU",
            match first {
                "JPN" => "Japanese",
                "CHN" => "Chinese",
                other => other,
            },
        ),
        "PlayerB" => record.set_player(Color::Black, first, second),
        "PlayerW" => record.set_player(Color::White, first, second),
        "Date" => record.set("DT", date(first).unwrap_or_default()),
        "Place" => record.set("PC", value),
        "Copyright" => record.set("CP", value),
        "Winner" if matches!(first, "B" | "W") => {
            let margin = match second {
                // For chuoshi, a win by resignation.
                "C" => "R".into(),
                _ => second.parse::<f32>().map_or(second.into(), |points| points.to_string()),
            };
            record.set("RE", format!("{first}+{margin}"));
        }
        "Winner" => record.set_result(value, (first == "D").then(|| "0".into())),
        _ => {}
    }
    Ok(())
}

/// A line such as `QP,B1,1,0`: the point, the colour, and the move's number, which is 0 for a
/// stone that is set up.
fn data(record: &mut ImportedGame, line: Line<'_>, counts_from_bottom: bool) -> Result<()> {
    let mut fields = line.text.split(',').map(str::trim);
    let [point, player, number] = [(); FIELDS].map(|()| fields.next().unwrap_or_default());
    let mv = mv(record, point, counts_from_bottom);
    let color = match player {
        "MK" if mv == Some(Move::Pass) => Some(record.to_move()),
        // A mark on a figure, and no stone.
        "MK" => return Ok(()),
        _ => player.get(..1).and_then(|letter| letter.parse().ok()),
    };
    match color.zip(mv) {
        Some((color, Move::Play(stone))) if number == "0" && record.moves.is_empty() => {
            record.stones.retain(|&(_, old)| old != stone);
            record.stones.push((color, stone));
            Ok(())
        }
        mv => record.play(line, mv),
    }
}

/// The column and the row count from `A`. A pass is in column `Y` or `Z`.
fn mv(record: &ImportedGame, letters: &str, counts_from_bottom: bool) -> Option<Move> {
    let [column, row] = *letters.to_ascii_uppercase().as_bytes() else { return None };
    let index = |letter: u8| letter.checked_sub(b'A').map(usize::from);
    let (x, y) = (index(column)?, index(row)?);
    match record.point(x, y) {
        Some(_) if counts_from_bottom => Some(Move::Play(Point::at(x, y))),
        Some(point) => Some(Move::Play(point)),
        None => matches!(column, b'Y' | b'Z').then_some(Move::Pass),
    }
}
