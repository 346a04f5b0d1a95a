//! What Go players call a move, going by the stones round it.

use super::Diagram;
use super::vocabulary::{Tactic, on_corner_point, on_line};
use crate::board::Content;
use crate::go::transform;
use crate::policy::features::COMPASS;

/// The first that fits, in any orientation, names the move. Rows run from the top; `X` is an own
/// stone, `O` an enemy's, `x` and `o` may be the edge too, and `?` is anything.
const SHAPES: &[(&str, &str)] = &[
    ("fills its own eye or connects", "?x? x*x ?x?"),
    ("inside the opponent's eye", "?o? o*o ?o?"),
    ("throw-in", "?.? o*o ?o?"),
    ("cut", "XO O*"),
    ("solid connection", "OX X*"),
    ("pushes through", "?X? O*O"),
    ("wedge", "O*O"),
    ("clump of four", "XX X*"),
    ("empty triangle", "XX .*"),
    ("empty triangle", ".X X*"),
    ("bamboo joint", "XX .. X*"),
    ("solid connection", "X*X"),
    ("turn", "XO X*"),
    ("hane", "XO .*"),
    ("pushes along", "OO X*"),
    ("block", ".O X*"),
    ("bump", "X*O"),
    ("extends from contact", "O. X*"),
    ("tiger's mouth", "?X? X.*"),
    ("tiger's mouth", "X.X ?*?"),
    ("solid extension", "X*"),
    ("clamp", "XO*"),
    ("attachment", "O*"),
    ("peep", "O.O ?*?"),
    ("diagonal move", "X. .*"),
    ("shoulder hit", "O. .*"),
    ("one-point jump", "X.*"),
    ("knight's move", "X.. ..*"),
    ("one-point approach or cap", "O.*"),
    ("knight's approach", "O.. ..*"),
    ("two-point jump", "X..*"),
    ("large knight's move", "X... ...*"),
];

/// The move's shape, what it does to the chains beside it, and its place on the board, as far as
/// the diagram shows them.
pub fn of(diagram: &Diagram) -> Vec<String> {
    let shape =
        SHAPES.iter().find(|(_, rows)| (0..8).any(|symmetry| fits(diagram, rows, symmetry)));
    let touches = |content, liberties| {
        let mut sides = COMPASS[..4].iter().filter_map(|&step| diagram.at(step));
        sides.any(|spot| (spot.content, spot.liberties) == (content, Some(liberties)))
    };
    let tactics = [
        (Tactic::Capture, touches(Content::White, 1)),
        (Tactic::Escape, touches(Content::Black, 1)),
        (Tactic::Atari, touches(Content::White, 2)),
    ];
    let tactics = tactics.into_iter().filter(|tactic| tactic.1).map(|tactic| tactic.0.verb());
    shape
        .map(|shape| shape.0)
        .into_iter()
        .chain(tactics)
        .map(String::from)
        .chain(place(diagram))
        .collect()
}

/// A rough name for a diagram in which [`of`] finds nothing.
pub fn roughly(diagram: &Diagram) -> &'static str {
    let has = |content| diagram.spots().any(|(_, spot)| spot.content == content);
    match (has(Content::Black), has(Content::White)) {
        _ if diagram.spots().any(|(_, spot)| spot.content == Content::White && spot.is_recent) => {
            "answers the last move"
        }
        (true, true) => "between its own stones and the opponent's",
        (true, false) => "near its own stones",
        (false, true) => "near the opponent's stones",
        (false, false) if has(Content::Edge) => "near the edge",
        (false, false) => "in open space",
    }
}

fn fits(diagram: &Diagram, rows: &str, symmetry: usize) -> bool {
    let symbols = || {
        (0i8..)
            .zip(rows.split(' '))
            .flat_map(|(y, row)| (0i8..).zip(row.chars()).map(move |(x, symbol)| (x, y, symbol)))
    };
    let (move_x, move_y, _) =
        symbols().find(|&(.., symbol)| symbol == '*').expect("a shape has a move");
    symbols().all(|(x, y, symbol)| {
        let content =
            diagram.at(transform((x - move_x, y - move_y), symmetry)).map(|spot| spot.content);
        matches!(
            (symbol, content),
            ('*' | '?', _)
                | ('.', Some(Content::Empty))
                | ('X' | 'x', Some(Content::Black))
                | ('O' | 'o', Some(Content::White))
                | ('x' | 'o', Some(Content::Edge))
        )
    })
}

fn place(diagram: &Diagram) -> Option<String> {
    let is_edge = |step| diagram.at(step).map(|spot| spot.content == Content::Edge);
    let line_toward = |&(x, y): &(i8, i8)| {
        let ends_at = |&far: &i8| {
            is_edge((far * x, far * y)) == Some(true)
                && (far == 1 || is_edge(((far - 1) * x, (far - 1) * y)) == Some(false))
        };
        (1..=4).find(ends_at).map(|line| line as usize)
    };
    let mut lines: Vec<_> = COMPASS[..4].iter().filter_map(line_toward).collect();
    lines.sort_unstable();
    match lines[..] {
        [] => None,
        [line] => Some(on_line(line)),
        [near, far, ..] => Some(on_corner_point(near, far)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn familiar_shapes_get_their_names() {
        let cases = [
            (".X. .*X ...", "empty triangle"),
            ("... .*O ..X", "hane"),
            ("OX. X*. ...", "solid connection"),
            (".O. .*O ###", "throw-in, on the first line"),
            ("#.... #.... #..*. #.... #####", "on the 2-3 point"),
            ("..X ... .*.", "knight's move"),
        ];
        for (rows, name) in cases {
            let (width, middle) =
                (rows.find(' ').unwrap() as i8 + 1, rows.find('*').unwrap() as i8);
            let mut diagram = Diagram::default();
            for (index, symbol) in (0..).zip(rows.chars()) {
                if let Some(bits) = ".XO#".find(symbol) {
                    let step = (index % width - middle % width, middle / width - index / width);
                    diagram.put(step, Content::from_bits(bits as u16));
                }
            }
            assert_eq!(of(&diagram).join(", "), name);
        }
    }
}
