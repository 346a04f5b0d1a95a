//! Pandanet's UGF, and its UGI for reviews: sections of `Key=value` lines, moves and comments.

use super::{Line, Record, Result, date};
use crate::go::{Color, Move, Point};

pub fn recognizes(head: &[Line<'_>]) -> bool {
    let has = |start: &str| head.iter().any(|line| line.text.starts_with(start));
    has("[Header]") && (has("[Data]") || has("Ver=") || has("Hdcp="))
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Record> {
    let (mut record, mut section, mut commented) = (Record::default(), "", None);
    let mut has_data = false;
    for line in lines.filter(|line| !line.text.is_empty()) {
        let heading = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (heading.filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic())), section)
        {
            (Some(name), _) => (section, has_data) = (name, has_data || name == "Data"),
            (_, "Header") => header(&mut record, line)?,
            (_, "Data") if line.text.contains(',') => data(&mut record, line)?,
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
    if has_data { Ok(record) } else { Err("the section [Data] is missing".into()) }
}

fn header(record: &mut Record, line: Line<'_>) -> Result<()> {
    let Some((key, value)) = line.text.split_once('=') else { return Ok(()) };
    let mut fields = value.split(',').map(str::trim);
    let [first, second] = [(); 2].map(|()| fields.next().unwrap_or_default());
    match key.trim() {
        "Crypt" if !matches!(first, "" | "0") => {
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
        _ => {}
    }
    Ok(())
}

/// A line such as `QP,B1,1,0`: the point, the colour, and the move's number, which is 0 for a
/// stone that is set up.
fn data(record: &mut Record, line: Line<'_>) -> Result<()> {
    let mut fields = line.text.split(',').map(str::trim);
    let [point, player, number] = [(); 3].map(|()| fields.next().unwrap_or_default());
    if player == "MK" {
        // A mark on a figure, and no stone.
        return Ok(());
    }
    let color = player.get(..1).and_then(|letter| letter.parse().ok());
    match color.zip(mv(record, point)) {
        Some((color, Move::Play(stone))) if number == "0" && record.moves.is_empty() => {
            record.stones.retain(|&(_, old)| old != stone);
            record.stones.push((color, stone));
            Ok(())
        }
        mv => record.play(line, mv),
    }
}

/// The column and the row count from `A` at the bottom left. A pass is in column `Y` or `Z`.
fn mv(record: &Record, letters: &str) -> Option<Move> {
    let [column, row] = *letters.to_ascii_uppercase().as_bytes() else { return None };
    let index = |letter: u8| letter.checked_sub(b'A').map(usize::from);
    let (x, y) = (index(column)?, index(row)?);
    if x < record.size.width() && y < record.size.height() {
        return Some(Move::Play(Point::at(x, y)));
    }
    matches!(column, b'Y' | b'Z').then_some(Move::Pass)
}
