//! The points round a move, as far as a feature says anything of them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::board::{Content, Pattern3, Side};
use crate::go::transform;
use crate::policy::features::{COMPASS, Conjunction, Pattern, Predicate};

/// One point. Black stands for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub content: Content,
    /// Those of its chain.
    pub liberties: Option<u8>,
    /// Whether it is its player's latest stone.
    pub is_recent: bool,
}

/// Spots by their steps from the move, to the right and upwards. Any other point may hold anything.
#[derive(Clone, Debug, Default)]
pub struct Diagram(BTreeMap<(i8, i8), Spot>);

impl Diagram {
    pub(super) fn of_pattern(pattern: Pattern) -> Self {
        let mut diagram = Self::default();
        pattern.points().for_each(|(step, content)| _ = diagram.put(step, content));
        if let Some(step) = pattern.mark() {
            diagram.put(step, Content::White).is_recent = true;
        }
        diagram
    }

    pub(super) fn of_shape(shape: Pattern3) -> Self {
        let mut diagram = Self::default();
        for (side, content, liberties) in [
            (Side::Empty, Content::Empty, None),
            (Side::Edge, Content::Edge, None),
            (Side::OwnInAtari, Content::Black, Some(1)),
            (Side::EnemyInAtari, Content::White, Some(1)),
            (Side::OwnWithTwo, Content::Black, Some(2)),
            (Side::EnemyWithTwo, Content::White, Some(2)),
            (Side::OwnWithMore, Content::Black, None),
            (Side::EnemyWithMore, Content::White, None),
        ] {
            shape
                .find(side)
                .iter()
                .for_each(|to| diagram.put(COMPASS[to], content).liberties = liberties);
        }
        for (turn, &step) in COMPASS[4..].iter().enumerate() {
            diagram.put(step, Content::from_bits((shape.0 >> (2 * turn)) as u16));
        }
        diagram
    }

    pub(super) fn of_response((ring, reply): (u16, usize)) -> Self {
        let (mut diagram, (dx, dy)) = (Self::default(), COMPASS[reply]);
        diagram.put((-dx, -dy), Content::White).is_recent = true;
        for (to, (x, y)) in COMPASS.into_iter().enumerate().filter(|&(to, _)| to != reply) {
            diagram.put((x - dx, y - dy), Content::from_bits(ring >> (2 * to)));
        }
        diagram
    }

    pub(super) fn of_conjunction(conjunction: &Conjunction) -> Self {
        let mut diagram = Self::default();
        for test in conjunction.tests() {
            let (content, liberties, is_recent) = match test.what {
                Predicate::Empty => (Content::Empty, None, false),
                Predicate::Own => (Content::Black, None, false),
                Predicate::Enemy => (Content::White, None, false),
                Predicate::Edge => (Content::Edge, None, false),
                Predicate::LastMove => (Content::White, None, true),
                Predicate::OwnLastMove => (Content::Black, None, true),
                Predicate::OwnInAtari => (Content::Black, Some(1), false),
                Predicate::EnemyInAtari => (Content::White, Some(1), false),
                Predicate::OwnWithTwo => (Content::Black, Some(2), false),
                Predicate::EnemyWithTwo => (Content::White, Some(2), false),
                Predicate::OwnWithThree => (Content::Black, Some(3), false),
                Predicate::EnemyWithThree => (Content::White, Some(3), false),
                _ => continue,
            };
            let spot = diagram.put(test.step, content);
            spot.liberties = spot.liberties.or(liberties);
            spot.is_recent |= is_recent;
        }
        diagram
    }

    pub(super) fn put(&mut self, step: (i8, i8), content: Content) -> &mut Spot {
        self.0.entry(step).or_insert(Spot { content, liberties: None, is_recent: false })
    }

    /// Its image under one of the eight symmetries.
    pub fn turned(&self, symmetry: usize) -> Self {
        Self(self.spots().map(|(step, spot)| (transform(step, symmetry), spot)).collect())
    }

    pub fn at(&self, step: (i8, i8)) -> Option<Spot> {
        self.0.get(&step).copied()
    }

    pub fn spots(&self) -> impl Iterator<Item = ((i8, i8), Spot)> {
        self.0.iter().map(|(&step, &spot)| (step, spot))
    }

    /// The columns and rows worth drawing: the move's neighbours, and every spot but those that
    /// only repeat where the edge is.
    pub fn extent(&self) -> [RangeInclusive<i8>; 2] {
        let is_edge = |step| self.at(step).is_some_and(|spot| spot.content == Content::Edge);
        let is_deep =
            |&(x, y): &(i8, i8)| is_edge((x, y)) && is_edge((x - x.signum(), y - y.signum()));
        let steps: Vec<_> = self.0.keys().copied().filter(|step| !is_deep(step)).collect();
        let span = |of: fn(&(i8, i8)) -> i8| {
            steps.iter().map(of).fold(-1, i8::min)..=steps.iter().map(of).fold(1, i8::max)
        };
        [span(|step| step.0), span(|step| step.1)]
    }

    pub const LEGEND: &str = "* the move   X own stone   O enemy stone   . empty   # off the board   ? anything\n\
        O! the last move   X! the move before it   O2 a chain with two liberties";
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [columns, rows] = self.extent();
        let symbol = |step| match self.at(step) {
            Some(Spot { content, liberties, is_recent }) => {
                let liberties = liberties.map(|count| count.to_string()).unwrap_or_default();
                let stone = [".", "X", "O", "#"][content as usize];
                format!("{:3}", format!("{stone}{liberties}{}", if is_recent { "!" } else { "" }))
            }
            None if step == (0, 0) => "*  ".into(),
            None => "?  ".into(),
        };
        let line =
            |y| columns.clone().map(|x| symbol((x, y))).collect::<String>().trim_end().to_string();
        f.write_str(&rows.rev().map(line).collect::<Vec<_>>().join("\n"))
    }
}
