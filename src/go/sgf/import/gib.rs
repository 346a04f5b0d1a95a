//! Tygem's GIB: headers such as `\[KEY=VALUE\]`, then a line for each move, always on 19x19.

use super::{ImportedGame, Line, Result, date};
use crate::go::{Color, Move};

pub fn recognizes(head: &[Line<'_>]) -> bool {
    head.iter().any(|line| matches!(line.text, r"\HS" | r"\GS") || line.text.starts_with(r"\[GAME"))
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<ImportedGame> {
    let (mut record, mut is_whole) = (ImportedGame::default(), false);
    for line in lines {
        match line.text.split_whitespace().take(6).collect::<Vec<_>>()[..] {
            ["INI", _, _, handicap, ..] => record.set_handicap(line, handicap)?,
            ["STO", ref words @ ..] => record.play(line, stone(&record, words))?,
            ["SKI", ..] => record.play(line, Some((record.to_move(), Move::Pass)))?,
            [r"\GE", ..] => {
                is_whole = true;
                break;
            }
            _ => header(&mut record, line)?,
        }
    }
    if !is_whole {
        record
            .remarks
            .push(r"The GIB record has no last line (\GE), so it may be cut short.".into());
    }
    Ok(record)
}

/// After `STO` come a zero, a count, the colour (1 is Black), the column and the row.
fn stone(record: &ImportedGame, words: &[&str]) -> Option<(Color, Move)> {
    let [_, _, color @ ("1" | "2"), column, row] = *words else { return None };
    let color = if color == "1" { Color::Black } else { Color::White };
    Some((color, Move::Play(record.point(column.parse().ok()?, row.parse().ok()?)?)))
}

fn header(record: &mut ImportedGame, line: Line<'_>) -> Result<()> {
    let pair = line.text.strip_prefix(r"\[").and_then(|rest| rest.split_once('='));
    let Some((key, value)) = pair else { return Ok(()) };
    let value = value.trim_end_matches(r"\]");
    let field = |name: &str| value.split(',').find_map(|field| field.trim().strip_prefix(name));
    // GAMETAG repeats the terms of GAMEINFOMAIN under single letters.
    let [komi, reverse_komi, outcome, margin] = match key {
        "GAMEINFOMAIN" => ["GONGJE:", "DUM:", "GRLT:", "ZIPSU:"],
        "GAMETAG" => ["G", "D", "W", "Z"],
        _ => {
            match key {
                "GAMEBLACKNAME" => player(record, Color::Black, value),
                "GAMEWHITENAME" => player(record, Color::White, value),
                "GAMEPLACE" => record.set("PC", value),
                "GAMEINFOSUB" => {
                    record.set("DT", field("GDATE:").and_then(date).unwrap_or_default())
                }
                _ => {}
            }
            return Ok(());
        }
    };
    let tenths = |name| field(name).map(|text| line.number(text, "a list of terms")).transpose();
    if !record.properties.contains_key("KM") {
        tenths(komi)?.inspect(|komi| record.set("KM", komi / 10.0));
        if let Some(points) = tenths(reverse_komi)?.filter(|&points| points != 0.0) {
            record
                .remarks
                .push(format!("The GIB record's DUM of {points} is not counted as komi."));
        }
    }
    let margin = tenths(margin)?.map_or(String::new(), |margin| (margin / 10.0).to_string());
    let code = field(outcome).unwrap_or_default();
    let result = match code {
        "0" => Some(format!("B+{margin}")),
        "1" => Some(format!("W+{margin}")),
        "3" => Some("B+R".into()),
        "4" => Some("W+R".into()),
        "7" => Some("B+T".into()),
        "8" => Some("W+T".into()),
        _ => None,
    };
    if key == "GAMEINFOMAIN" || result.is_some() {
        record.set_result(code, result);
    }
    record.set("DT", field("C").and_then(date).unwrap_or_default());
    Ok(())
}

/// From `name (rank)`.
fn player(record: &mut ImportedGame, color: Color, text: &str) {
    let parts = text.trim().strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let (name, rank) = parts.unwrap_or((text, ""));
    record.set_player(color, name, rank);
}
