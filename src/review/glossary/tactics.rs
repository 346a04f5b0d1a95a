//! Words for the features that have no shape.

use crate::board::LibertyClass;
use crate::policy::features::{Family, Reason};

const STONES: [&str; 4] = ["one stone", "two stones", "three to five stones", "six stones or more"];
const BOARDS: [&str; 3] = ["small", "medium", "large"];
const AGES: [&str; 4] =
    ["the last move", "its own last move", "the third-last move", "the fourth-last move"];
const PLAYS_IN: [&str; 2] = ["does not answer a move", "plays away from the last move"];
const SPHERES: [&str; 7] = [
    "deep in the enemy's area",
    "in the enemy's area",
    "on the enemy's side",
    "on even ground",
    "on its own side",
    "in its own area",
    "deep in its own area",
];
const SELF_ATARIS: [&str; 6] = [
    "takes a ko",
    "captures but can be taken back",
    "throws in a stone",
    "gives up two stones",
    "sacrifices a killing shape",
    "puts its own stones in atari",
];

/// `values` are the feature's places on the family's axes.
pub fn words(family: Family, values: &[usize]) -> String {
    let [a, b, c, d] = std::array::from_fn(|axis| values.get(axis).copied().unwrap_or(0));
    // The last place on an axis stands for all larger values too.
    let count = |axis: usize, least: usize| {
        let more = if values[axis] + 1 == family.axes()[axis] { "+" } else { "" };
        format!("{}{more}", values[axis] + least)
    };
    let liberties = |axis, least| match count(axis, least) {
        one if one == "1" => "1 liberty".into(),
        several => format!("{several} liberties"),
    };
    let when = |holds: usize, words| if holds > 0 { words } else { "" };
    let filled = |tenths: usize| format!("with {}% of the board filled", 10 * tenths);
    let origin = || ["as a reply", "away from the last move"][a];
    let percent = |grade: usize| grade * 100 / 8;
    match family {
        Family::Reason | Family::ReplyReason => Reason::words(a),
        Family::Elsewhere => format!("does not answer, {}", filled(a)),
        Family::PlayoutCapture => format!("captures {} {}", STONES[b], origin()),
        Family::PlayoutSelfAtari => {
            format!("{} {}{}", SELF_ATARIS[b], origin(), when(c, ", giving atari"))
        }
        Family::Fight => format!(
            "adds to {} and presses {}, with {} empty sides, {}",
            chain(b),
            chain(c),
            count(3, 0),
            origin()
        ),
        Family::Neighbour => {
            format!("{} {} {}, {}", ["adds to", "presses"][b], chain(c), SPHERES[d], origin())
        }
        Family::Sphere => format!(
            "{} among about {} own and {} enemy stones",
            PLAYS_IN[a],
            (3 * b).div_ceil(2),
            (3 * c).div_ceil(2)
        ),
        Family::SphereBalance => {
            format!("{} {}, on line {}, {}", PLAYS_IN[a], SPHERES[b], count(3, 1), filled(c))
        }
        Family::Pass => format!("passes{}, {}", when(a, " after a pass"), filled(b)),
        Family::Place => format!(
            "on the {}-{} point of a {} board, {}",
            count(2, 1),
            count(3, 1),
            BOARDS[a],
            filled(b)
        ),
        Family::Distance => format!("{} {}, on a {} board", distance(c), AGES[b], BOARDS[a]),
        Family::Distances => {
            format!("{} {}, and {} {}", distance(a), AGES[0], distance(b), AGES[1])
        }
        Family::Familiarity => {
            format!("a shape known in {a} of 8 sizes, {} {}", distance(b), AGES[0])
        }
        Family::ResponseFamiliarity => {
            format!("an answer known in {a} of 8 sizes, {} {}", distance(b), AGES[0])
        }
        Family::ChainDistance => {
            format!("{} {}, but {} steps along chains", distance(c), AGES[a], b + 1)
        }
        Family::Nearness => format!(
            "{} steps from an own stone and {} from an enemy's, on line {}",
            count(0, 1),
            count(1, 1),
            count(2, 1)
        ),
        Family::Capture => {
            let saved = b
                .checked_sub(1)
                .map(|class| format!(", saving {}", STONES[class]))
                .unwrap_or_default();
            format!(
                "captures {} that could run to {}{saved}{}",
                STONES[a],
                liberties(2, 0),
                when(d, ", during a ko")
            )
        }
        Family::Escape => format!(
            "runs from atari with {} to {}{}",
            STONES[a],
            liberties(1, 1),
            when(c, ", into a ladder")
        ),
        Family::Atari => format!(
            "{}atari on {}{}{}",
            when(c, "double "),
            STONES[a],
            when(b, ", and the ladder works"),
            when(d, ", during a ko")
        ),
        Family::SelfAtari => format!(
            "{}, leaving {} in atari{}",
            SELF_ATARIS[a],
            STONES[b],
            when(c, ", giving atari")
        ),
        Family::TwoLiberties => {
            format!("leaves {} on two liberties{}", STONES[a], when(b, ", in a ladder"))
        }
        Family::Support => {
            format!("brings a chain of {} from {} to {}", STONES[b], liberties(0, 1), count(2, 1))
        }
        Family::Pressure => format!(
            "presses {} with {}, and itself has {}",
            STONES[b],
            liberties(0, 1),
            count(2, 1)
        ),
        Family::Contact => format!("touches {a} own and {b} enemy chains, on line {}", count(2, 1)),
        Family::RaceDefence => {
            let change =
                ["loses a liberty", "gains no liberty", "gains a liberty", "gains liberties"][d];
            format!("{change} for {} in a race of {} against {}", STONES[b], a + 1, count(2, 1))
        }
        Family::RaceAttack => format!(
            "takes a liberty from {} in a race of {} against {}{}",
            STONES[b],
            count(2, 1),
            a + 1,
            when(d, ", touching its own chain")
        ),
        Family::Ko => format!(
            "{} a ko whose stone is {}{}",
            ["takes", "connects"][a],
            AGES.get(c).unwrap_or(&"old"),
            when(b, ", during another ko")
        ),
        Family::Ownership => format!(
            "on a point that is {}% the mover's{}, in the {}",
            percent(c),
            when(b, ", near the last move"),
            ["opening", "middle game", "endgame"][a]
        ),
        Family::Fate => format!(
            "{} {} with {}, {}% alive",
            ["adds to", "presses"][a],
            STONES[c],
            liberties(1, 1),
            percent([d, 8 - d][a])
        ),
        Family::Shape | Family::ReplyShape | Family::RandomShape | Family::Response => {
            unreachable!("these have diagrams")
        }
    }
}

fn distance(distance: usize) -> String {
    match distance {
        0 => "on the point of".into(),
        1 => "with a pass or nothing as".into(),
        2 => "beside".into(),
        3 => "diagonal to".into(),
        4 => "a jump from".into(),
        5 => "a knight's move from".into(),
        21 => "far from".into(),
        _ => format!("about {} points from", distance as f32 / 2.0),
    }
}

fn chain(health: usize) -> String {
    let stones = STONES[3 - health % 4];
    match 1 + health as u16 / 4 {
        1 => format!("{stones} in atari"),
        LibertyClass::MAX_LIBERTIES => format!("{stones} with many liberties"),
        liberties @ ..LibertyClass::MAX_LIBERTIES => format!("{stones} with {liberties} liberties"),
        _ => "no chain".into(),
    }
}
