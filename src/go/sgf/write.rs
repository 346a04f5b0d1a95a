//! From a game to SGF, always in UTF-8.

use super::Label;
use super::coordinates::{letters, move_letters};
use super::tree::escape;
use crate::go::{Color, Game, Move, Point, Rules, Size};

/// Our name in `AP`, by which the reader knows to take the komi as it is written.
pub(super) const APPLICATION: &str = "mokumado";
/// Our own property, for rules that `RU` gives only roughly.
pub(super) const EXACT_RULES: &str = "XRU";

/// What a record says besides the moves. Empty texts are left out.
#[derive(Clone, Debug, Default)]
pub struct GameInfo {
    pub black: String,
    pub white: String,
    /// Such as `B+3.5`, `W+R` or `Void`.
    pub result: String,
    pub comment: String,
    /// For the start, then for the position after each move.
    pub labels: Vec<Label>,
    /// The points that an agreed count gives to each colour, with those of the dead stones.
    pub territory: Option<Vec<(Point, Color)>>,
}

/// The record of `game`.
pub fn write(game: &Game, info: &GameInfo) -> String {
    let size = game.size();
    let letters = |point| letters(point, size);
    let label = |index: usize| info.labels.get(index).map(|label| label.write(size));
    let (mut sgf, rules) = (opening(size), game.rules());
    sgf += &format!("KM[{}]RU[{}]", game.komi(), rules_value(rules));
    if rules_value(rules).parse().ok() != Some(rules) {
        sgf += &format!("{EXACT_RULES}[{rules}]");
    }
    // A reader would put stones on the board for a handicap that has none.
    let has_stones = game.start().stones().any(|(color, _)| color == Color::Black)
        || game.moves().first().is_some_and(|&(color, _)| color == Color::Black);
    if game.handicap() > 0 && has_stones {
        sgf += &format!("HA[{}]", game.handicap());
    }
    let texts =
        [("PB", &info.black), ("PW", &info.white), ("RE", &info.result), ("C", &info.comment)];
    for (id, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        sgf += &format!("{id}[{}]", escape(text));
    }
    for color in Color::BOTH {
        let stones = game.start().stones().filter(|&(owner, _)| owner == color);
        let values: String = stones.map(|(_, stone)| format!("[{}]", letters(stone))).collect();
        if !values.is_empty() {
            sgf += &format!("A{color}{values}");
        }
    }
    if game.moves().is_empty() && (game.to_move() == Color::White || has_stones) {
        sgf += &format!("PL[{}]", game.to_move());
    }
    sgf.extend(label(0));
    for (index, &mv) in game.moves().iter().enumerate() {
        let line_break = if index % 12 == 0 || !info.labels.is_empty() { "\n" } else { "" };
        sgf += line_break;
        sgf += &move_node(mv, size);
        sgf.extend(label(index + 1));
    }
    for color in Color::BOTH {
        if let Some(territory) = &info.territory {
            let points = territory.iter().filter(|it| it.1 == color).map(|it| letters(it.0));
            sgf += &format!("T{color}[{}]", points.collect::<Vec<_>>().join("]["));
        }
    }
    if game.moves().last().is_some_and(|&(color, _)| color == game.to_move()) {
        sgf += &format!(";PL[{}]", game.to_move());
    }
    sgf + ")\n"
}

/// How each of our records and problems starts.
pub(super) fn opening(size: Size) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!("(;GM[1]FF[4]CA[UTF-8]AP[{APPLICATION}:{version}]SZ[{}]", size_value(size))
}

pub(super) fn size_value(size: Size) -> String {
    match (size.width(), size.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    }
}

/// The value of `RU`: the nearest of the five names that both KaTrain and OGS know. They take any
/// other, even `GOE` or `Tromp-Taylor`, for Japanese rules.
pub(super) fn rules_value(rules: Rules) -> &'static str {
    match rules {
        _ if rules == Rules::Korean => "Korean",
        _ if rules.counts_territory() => "Japanese",
        _ if rules == Rules::NewZealand || !rules.removes_dead_stones() => "NZ",
        _ if rules.compensation(2) == 1 => "AGA",
        _ => "Chinese",
    }
}

pub fn move_node((color, mv): (Color, Move), size: Size) -> String {
    format!(";{color}[{}]", move_letters(mv, size))
}
