//! Words for the features that have no shape.

use super::vocabulary::{Tactic, on_corner_point, on_line};
use crate::board::LibertyClass;
use crate::policy::features::{Family, Reason};
use crate::policy::prior::groups::GROUP_SIZES;
use crate::tactics::groups::{EYE_SPACES, ROOMS, WAYS_OUT};

const STONES: [&str; 4] = ["one stone", "two stones", "three to five stones", "six stones or more"];
const BOARDS: [&str; 3] = ["on a small board", "on a medium board", "on a large board"];
const AGES: [&str; 4] =
    ["the last move", "its own last move", "the third-last move", "the fourth-last move"];
const GROUPS: [&str; 2] = ["a group of its own", "a group of the opponent's"];
const ORIGINS: [&str; 2] = ["as a reply", "away from the last move"];
const TENUKIS: [&str; 2] = ["does not answer a move", "plays away from the last move"];
const SURROUNDINGS: [&str; 7] = [
    "deep in the opponent's area",
    "in the opponent's area",
    "on the opponent's side",
    "on even ground",
    "on its own side",
    "in its own area",
    "deep in its own area",
];
const SELF_ATARIS: [&str; 6] = [
    "takes a ko",
    "captures, but can be taken back",
    "throws in a stone",
    "gives up two stones",
    "sacrifices stones in a killing shape",
    "puts its own stones in atari",
];
/// By the grade of a point's ownership.
const OWNERS: [&str; 9] = [
    "inside the opponent's territory",
    "where the opponent is almost sure of the territory",
    "where the opponent is likely to get the territory",
    "in an open area that leans to the opponent",
    "in an area that is still open",
    "in an open area that leans its own way",
    "where it is likely to get the territory anyway",
    "where it is almost sure of the territory anyway",
    "inside its own territory",
];
/// By the grade of a chain's ownership, as its owner sees it.
const STATUSES: [&str; 9] = [
    "dead",
    "nearly dead",
    "very weak",
    "weak",
    "unsettled",
    "fairly strong",
    "strong",
    "nearly safe",
    "safe",
];

/// What a move does, as one player would tell another, and the conditions that set the feature
/// apart from others of that name. `values` are the feature's places on the family's axes.
pub fn of(family: Family, values: &[usize]) -> (String, Vec<String>) {
    let [a, b, c, d] = std::array::from_fn(|axis| values.get(axis).copied().unwrap_or(0));
    // The last place on an axis stands for all larger values too.
    let or_more = |axis: usize| when(values[axis] + 1 == family.axes()[axis], " or more");
    let count = |axis: usize, least: usize, one: &str, several: &str| {
        let number = values[axis] + least;
        format!("{number} {}{}", if number == 1 { one } else { several }, or_more(axis))
    };
    let liberties = |axis, least| count(axis, least, "liberty", "liberties");
    let steps = |axis| count(axis, 1, "point", "points");
    let line = |axis: usize| {
        let higher = when(!or_more(axis).is_empty(), " or higher");
        on_line(values[axis] + 1) + higher
    };
    let filled = |tenths: usize| match tenths {
        0 => "on a nearly empty board".into(),
        _ => format!("with {}% of the board filled", 10 * tenths),
    };
    let in_ko = |axis: usize| when(values[axis] > 0, "during a ko");

    macro_rules! phrase {
        ($name:expr $(, $condition:expr)*) => {
            (String::from($name), vec![$(String::from($condition)),*])
        };
    }
    let (name, mut conditions) = match family {
        Family::Reason | Family::ReplyReason => phrase!(Reason::words(a)),
        Family::Elsewhere => phrase!("does not answer", filled(a)),
        Family::PlayoutCapture => phrase!(Tactic::Capture.on(STONES[b]), ORIGINS[a]),
        Family::PlayoutSelfAtari => {
            phrase!(SELF_ATARIS[b], ORIGINS[a], when(c > 0, "giving atari"))
        }
        Family::Fight => {
            phrase!(
                touches(b, c),
                format!("beside {}", count(3, 0, "empty point", "empty points")),
                ORIGINS[a]
            )
        }
        Family::Neighbour => {
            let name = match (b, chain(c)) {
                (0, Some(own)) => format!("adds to {own}"),
                (0, None) => "touches none of its own stones".into(),
                _ => attack_on(c).unwrap_or("touches none of the opponent's stones".into()),
            };
            phrase!(name, SURROUNDINGS[d], ORIGINS[a])
        }
        Family::Sphere => {
            let [own, enemy] = [b, c].map(|class| (3 * class).div_ceil(2));
            phrase!(TENUKIS[a], format!("among about {own} own and {enemy} enemy stones"))
        }
        Family::SphereBalance => phrase!(TENUKIS[a], SURROUNDINGS[b], line(3), filled(c)),
        Family::Pass => phrase!(["passes", "passes after a pass"][a], filled(b)),
        Family::Place => phrase!(place(a, c + 1, d + 1), BOARDS[a], filled(b)),
        Family::Distance => phrase!(distance(c, b), BOARDS[a]),
        Family::Distances => phrase!(distance(a, 0), distance(b, 1)),
        Family::Familiarity => phrase!(format!("{} shape", familiarity(a)), distance(b, 0)),
        Family::ResponseFamiliarity => {
            phrase!(format!("{} answer to the last move", familiarity(a)), distance(b, 0))
        }
        Family::ChainDistance => {
            let name = match b {
                0 => format!("touches the chain of {}", AGES[a]),
                _ => format!("in the same fight as {}", AGES[a]),
            };
            phrase!(name, format!("{} away along chains", steps(1)), distance(c, a))
        }
        Family::Nearness => {
            let name =
                format!("{} from its own stones and {} from the opponent's", steps(0), steps(1));
            phrase!(name, line(2))
        }
        Family::Capture => {
            let saved = b.checked_sub(1).map(|class| format!(" and saves {}", STONES[class]));
            let escape = match c {
                0 | 1 => "that could not run".into(),
                _ => format!("that could run to {}", liberties(2, 0)),
            };
            phrase!(Tactic::Capture.on(STONES[a]) + &saved.unwrap_or_default(), escape, in_ko(3))
        }
        Family::Escape => {
            let outcome = match (b, c) {
                (0, _) => ", but stays in atari",
                (_, 0) => "",
                _ => ", but into a ladder",
            };
            let name = Tactic::Escape.on(STONES[a]) + outcome;
            phrase!(name, format!("to {}", liberties(1, 1)))
        }
        Family::Atari => {
            let name = match (b, c) {
                (_, 1) => format!("{} and others", Tactic::DoubleAtari.on(STONES[a])),
                (1, _) => Tactic::Ladder.on(STONES[a]),
                _ => Tactic::Atari.on(STONES[a]),
            };
            phrase!(name, when(b + c == 2, "and the ladder works"), in_ko(3))
        }
        Family::SelfAtari => phrase!(
            SELF_ATARIS[a],
            format!("leaving {} in atari", STONES[b]),
            when(c > 0, "giving atari")
        ),
        Family::TwoLiberties => {
            let outcome = ["with two liberties", "to be caught in a ladder"][b];
            phrase!(format!("leaves {} of its own {outcome}", STONES[a]))
        }
        Family::Support => phrase!(
            format!("adds to {} of its own", STONES[b]),
            format!("going from {} to {}", liberties(0, 1), liberties(2, 1))
        ),
        Family::Pressure => {
            phrase!(
                attack(a + 1, b),
                format!("which had {}", liberties(0, 1)),
                format!("keeping {}", liberties(2, 1))
            )
        }
        Family::Contact => {
            let name = match (a, b) {
                (2.., _) => &Tactic::Connection.on("its stones"),
                (_, 2..) => "separates the opponent's stones",
                (_, 1) => "touches the opponent's stones",
                (1, _) => "extends from its own stones",
                _ => "touches stones only diagonally",
            };
            phrase!(name, format!("beside {a} own and {b} enemy chains"), line(2))
        }
        Family::RaceDefence => {
            let change =
                ["loses a liberty", "gains no liberty", "gains a liberty", "gains liberties"];
            phrase!(
                format!("{} for {} in a fight", change[d], STONES[b]),
                format!("with {} against {}", liberties(0, 1), liberties(2, 1))
            )
        }
        Family::RaceAttack => phrase!(
            attack(a + 1, b),
            format!("in a race of {} against {}", liberties(2, 1), a + 1),
            when(d > 0, "touching its own chain")
        ),
        Family::Ko => phrase!(
            ["takes a ko", "connects a ko"][a],
            AGES.get(c).map_or("an old one".into(), |age| format!("whose stone is {age}")),
            when(b > 0, "during another ko")
        ),
        Family::Ownership => phrase!(
            OWNERS[c],
            when(b > 0, "near the last move"),
            ["in the opening", "in the middle game", "in the endgame"][a]
        ),
        Family::Fate => {
            let name = match a {
                0 => format!("adds to its own stones that are {}", STATUSES[d]),
                _ => format!("leans on stones that are {}", STATUSES[8 - d]),
            };
            phrase!(name, format!("{} with {}", STONES[c], liberties(1, 1)))
        }
        Family::SecondLiberties => {
            let chain = format!("{} {}", STONES[c], ["of its own", "of the opponent's"][a]);
            let name = match values[4] {
                0 => format!("on a liberty of {chain}"),
                1 => format!("beside a liberty of {chain}"),
                _ => format!("beside two liberties of {chain}"),
            };
            let further = count(3, 0, "empty point", "empty points");
            phrase!(name, format!("with {} and {further} beside those", liberties(1, 1)))
        }
        Family::GroupRoom => phrase!(
            format!("near {}", group(a, c)),
            format!("of {}", span(&GROUP_SIZES, d, "stones")),
            format!("{} away", steps_to_group(b)),
            when(values[4] > 0, "which the last move is near")
        ),
        Family::GroupEyes => phrase!(
            format!("near {} with {}", GROUPS[a], span(&EYE_SPACES, c, "points of eye space")),
            format!("and {}", span(&WAYS_OUT, d, "points to run to")),
            format!("{} away", steps_to_group(b))
        ),
        Family::GroupFate => phrase!(
            format!("near {} that is {}", GROUPS[a], STATUSES[if a == 0 { d } else { 8 - d }]),
            format!("of {}", span(&GROUP_SIZES, c, "stones")),
            format!("{} away", steps_to_group(b))
        ),
        Family::TwoGroups => phrase!(
            ["between two groups of its own", "between two of the opponent's groups"][a],
            format!("with {} and {}", room(b), room(c)),
            format!("{} points from both together", d + 2)
        ),
        Family::GroupFight => phrase!(format!("near {}", groups(a, b)), line(2)),
        Family::LastFight => phrase!(
            format!("about {} from a last move", count(2, 0, "point", "points")),
            format!("that is near {}", groups(a, b))
        ),
        Family::Influence => phrase!(
            SURROUNDINGS[[0, 2, 3, 4, 6][a]],
            format!("near about {} points on its own side and {} on the opponent's", 3 * b, 3 * c)
        ),
        Family::SmallRoom => phrase!(
            [
                "in its own group's small room",
                "at the rim of a small eye space",
                "inside a small eye space"
            ][a],
            format!("of {}", count(1, 1, "point", "points")),
            format!("touching {} of them", values[2])
        ),
        Family::Shape | Family::ReplyShape | Family::RandomShape | Family::Response => {
            unreachable!("these have diagrams")
        }
    };
    conditions.retain(|condition| !condition.is_empty());
    (name, conditions)
}

fn when(holds: bool, words: &str) -> &str {
    if holds { words } else { "" }
}

/// The range of counts in class `index`, such as `3 to 5 stones`. `fewest` holds the smallest count
/// of each class.
fn span(fewest: &[usize], index: usize, things: &str) -> String {
    match (fewest[index], fewest.get(index + 1)) {
        (from, None) => format!("{from} or more {things}"),
        (1, Some(2)) => {
            format!("one {}", things.replacen("points", "point", 1).replace("stones", "stone"))
        }
        (0, Some(1)) => format!("no {things}"),
        (from, Some(next)) => format!("{from} to {} {things}", next - 1),
    }
}

fn room(class: usize) -> String {
    span(&ROOMS, class, "points of room")
}

fn group(side: usize, room_class: usize) -> String {
    format!("{} with {}", GROUPS[side], room(room_class))
}

/// Describes the nearest own and enemy groups by how much room they have. A class beyond the last
/// means that there is no such group.
fn groups(own: usize, enemy: usize) -> String {
    let present = [own, enemy].into_iter().enumerate().filter(|&(_, class)| class < ROOMS.len());
    let groups: Vec<_> = present.map(|(side, class)| group(side, class)).collect();
    if groups.is_empty() { "no group".into() } else { groups.join(" and ") }
}

fn steps_to_group(steps: usize) -> &'static str {
    ["one point", "two points", "three points"][steps]
}

/// Players name a point by both its lines only in the corner, whose reach depends on the board.
fn place(board: usize, near: usize, far: usize) -> String {
    let corner = [4, 5, 6][board];
    match near {
        5.. => "in the centre".into(),
        _ if far <= corner => on_corner_point(near, far),
        _ => on_line(near) + ", along the side",
    }
}

/// Describes how far the move is from an earlier one. `distance` is roughly twice the number of
/// points between them, and is 1 if there is no earlier stone.
fn distance(distance: usize, age: usize) -> String {
    let earlier = AGES[age];
    match distance {
        0 => format!("on the point of {earlier}"),
        1 if age == 0 => "follows a pass, or opens the game".into(),
        1 => "comes soon after a pass or the start".into(),
        2 => format!("right beside {earlier}"),
        3 => format!("diagonal to {earlier}"),
        4 => format!("a one-point jump from {earlier}"),
        5 => format!("a knight's move from {earlier}"),
        21 => format!("far from {earlier}"),
        _ => format!("about {} points from {earlier}", distance / 2),
    }
}

/// How usual a shape is, judged by how many of the eight nested patterns round it the model knows.
fn familiarity(sizes: usize) -> &'static str {
    match sizes {
        0..=2 => "a rare",
        3..=4 => "a known",
        5..=7 => "a common",
        _ => "a standard",
    }
}

fn attack(liberties: usize, weight_class: usize) -> String {
    let stones = STONES[weight_class];
    match liberties {
        1 => Tactic::Capture.on(stones),
        2 => Tactic::Atari.on(stones),
        _ => format!("takes a liberty from {stones}"),
    }
}

/// The move's weakest own and enemy neighbours, each as a [`LibertyClass`].
fn touches(own: usize, enemy: usize) -> String {
    match (chain(own), attack_on(enemy)) {
        (Some(own), Some(attack)) => format!("adds to {own}, and {attack}"),
        (Some(own), None) => format!("adds to {own}"),
        (None, Some(attack)) => attack,
        (None, None) => "touches no stone".into(),
    }
}

fn attack_on(liberty_class: usize) -> Option<String> {
    let enemy = chain(liberty_class)?;
    let is_in_atari = liberty_class < STONES.len();
    Some(if is_in_atari {
        Tactic::Capture.on(&enemy)
    } else {
        format!("takes a liberty from {enemy}")
    })
}

fn chain(liberty_class: usize) -> Option<String> {
    let stones = STONES[3 - liberty_class % 4];
    Some(match 1 + liberty_class as u16 / 4 {
        1 => format!("{stones} in atari"),
        LibertyClass::MAX_LIBERTIES => format!("{stones} with many liberties"),
        liberties @ ..LibertyClass::MAX_LIBERTIES => format!("{stones} with {liberties} liberties"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_are_named_as_a_player_would() {
        let cases: [(Family, &[usize], &str); 8] = [
            (Family::Place, &[2, 3, 6, 8], "in the centre"),
            (Family::Place, &[2, 3, 3, 7], "on the fourth line, along the side"),
            (Family::Place, &[2, 0, 2, 3], "on the 3-4 point"),
            (Family::Pressure, &[0, 0, 0], "captures one stone"),
            (Family::RaceAttack, &[1, 1, 2, 0], "gives atari to two stones"),
            (Family::Ownership, &[1, 0, 0], "inside the opponent's territory"),
            (Family::Fate, &[1, 2, 2, 8], "leans on stones that are dead"),
            (
                Family::Fight,
                &[0, 0, LibertyClass::COUNT - 1, 1],
                "adds to six stones or more in atari",
            ),
        ];
        for (family, values, name) in cases {
            assert_eq!(of(family, values).0, name);
        }
        assert_eq!(of(Family::Fight, &[0, 0, 0, 1]).1, ["beside 1 empty point", "as a reply"]);
    }
}
