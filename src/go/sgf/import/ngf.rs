//! WBaduk's NGF: a header whose lines are known by their places, then a line for each move.

use super::{ImportedGame, Line, Result, date};
use crate::go::{Color, Move};

/// The words of a result in English, Korean, Chinese and Japanese, in lower case.
const COLORS: [(Color, &[&str]); 2] =
    [(Color::Black, &["black", "흑", "黑", "黒"]), (Color::White, &["white", "백", "白"])];
const WINS: &[&str] = &["win", "won", "승", "胜", "勝"];
const LOSES: &[&str] = &["lose", "lost", "패", "负", "負"];
const RESIGNATION: &[&str] = &["resign", "불계", "기권", "中盘", "中盤", "中押"];
const TIME: &[&str] = &["time", "시간", "时", "時"];
const HALF: &[&str] = &["half", "반", "半"];

pub fn recognizes(head: &[Line<'_>]) -> bool {
    head.iter().any(|line| is_move(line.text)) || header(head).is_some()
}

pub fn read<'a>(head: &[Line<'a>], lines: impl Iterator<Item = Line<'a>>) -> Result<ImportedGame> {
    let mut record = ImportedGame::default();
    let old: Vec<_> = (head.iter())
        .map_while(|line| Some(Line { text: line.text.strip_prefix("GI")?, ..*line }))
        .collect();
    let count = match (&old[..], header(head).or(head.get(1..)).unwrap_or_default()) {
        // Older files start each line of the header with `GI`, and have another order.
        (&[_, _, _, _, _, day, size, handicap, _, komi, count, ..], _) => {
            terms(&mut record, [size, handicap, komi, day])?;
            count
        }
        (_, &[size, white, black, _, handicap, _, komi, day, _, outcome, count, ..]) => {
            terms(&mut record, [size, handicap, komi, day])?;
            player(&mut record, Color::White, white.text);
            player(&mut record, Color::Black, black.text);
            record.set_result(outcome.text, result(outcome.text));
            count
        }
        _ => return Err("the header has fewer than its 12 lines".into()),
    };
    for line in lines.filter(|line| line.text.starts_with("PM")) {
        // A player's name may start like a move.
        if line.number > count.number || is_move(line.text) && line.number == count.number {
            record.play(line, mv(&record, line.text))?;
        }
    }
    record.expect_moves("NGF", count.text);
    Ok(record)
}

/// The header from the board's size on. That is the second line, unless lines were added above it.
fn header<'a, 'b>(head: &'b [Line<'a>]) -> Option<&'b [Line<'a>]> {
    let is_header = |lines: &&[Line<'_>]| {
        let is_number = |place: usize| lines[place].text.parse::<f32>().is_ok();
        lines.len() > 10 && [0, 4, 6].into_iter().all(is_number) && date(lines[7].text).is_some()
    };
    (0..head.len()).map(|start| &head[start..]).find(is_header)
}

fn terms(record: &mut ImportedGame, [size, handicap, komi, day]: [Line<'_>; 4]) -> Result<()> {
    record.size = size.size(size.text)?;
    record.set_handicap(handicap, handicap.text)?;
    let komi = komi.number(komi.text, "a komi")?;
    // An even game's komi is written without its half point.
    let half = if handicap.text == "0" && komi.fract() == 0.0 { 0.5 } else { 0.0 };
    record.set("KM", komi + half);
    record.set("DT", date(day.text).unwrap_or_default());
    Ok(())
}

/// From `name    rank`, where a professional's rank ends in `DP`.
fn player(record: &mut ImportedGame, color: Color, text: &str) {
    let (name, rank) = text.rsplit_once(char::is_whitespace).unwrap_or((text, ""));
    record.set_player(color, name, &rank.replace("DP", "p").to_lowercase());
}

/// From a sentence about one player, such as `Black loses on time` or `백 3집반 승`.
fn result(text: &str) -> Option<String> {
    let text = text.to_lowercase().replace(',', ".");
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let named: Vec<_> = COLORS.into_iter().filter(|(_, words)| has(words)).collect();
    let winner = match (&named[..], has(WINS), has(LOSES)) {
        (&[(color, _)], true, false) => color,
        (&[(color, _)], false, true) => !color,
        _ => return None,
    };
    let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let whole = numbers.find_map(|part| part.trim_matches('.').parse::<f32>().ok());
    let points = whole.unwrap_or(0.0) + if has(HALF) { 0.5 } else { 0.0 };
    Some(match points {
        _ if has(RESIGNATION) => format!("{winner}+R"),
        _ if has(TIME) => format!("{winner}+T"),
        0.0 => format!("{winner}+"),
        _ => format!("{winner}+{points}"),
    })
}

fn is_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'P', b'M', _, _, b'B' | b'W', _, _, _, _])
        && text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// After `PM` come two letters of number, the colour, and the column and row from `B` at the top left.
fn mv(record: &ImportedGame, text: &str) -> Option<(Color, Move)> {
    let [_, _, _, _, color, column, row, ..] = *text.as_bytes() else { return None };
    let color = char::from(color).to_string().parse().ok()?;
    let index = |letter: u8| letter.to_ascii_uppercase().checked_sub(b'B').map(usize::from);
    if [column, row] == *b"AA" {
        return Some((color, Move::Pass));
    }
    Some((color, Move::Play(record.point(index(column)?, index(row)?)?)))
}
