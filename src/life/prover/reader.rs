//! Answers questions about one fight. A proof is sought in a small window, if the fight fits into
//! one, and on the whole board where it does not stay inside.

use std::sync::Arc;

use rand::Rng;

use super::allowance::Allowance;
use super::guide::Guide;
use super::lesson::Lesson;
use super::question::{Choice, Estimate, Proof, Question};
use super::team::{Team, Unproven};
use super::window::{Small, Window};
use crate::board::{Cell, Geometry, with_geometry};
use crate::life::fight::Fight;

/// The search, whichever geometry the board needs.
pub trait Reader {
    /// `None` if the allowance runs out first, or if a move is illegal.
    fn prove(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<Proof>;
    /// `None` if the question has not been read at all.
    fn estimate(&self, question: Question<'_>) -> Option<Estimate>;
    fn choices(&self, question: Question<'_>) -> Vec<Choice>;
    /// Reads `question` for so many `nodes`, and draws lessons from the positions on the way.
    fn practise(&mut self, question: Question<'_>, nodes: u64, rng: &mut dyn Rng) -> Vec<Lesson>;

    fn is_proven(&self, question: Question<'_>) -> bool {
        self.estimate(question).is_some_and(|it| it.chance == 0.0 || it.chance == 1.0)
    }
}

pub fn reader(fight: &Fight, guide: &Arc<Guide>, bytes: usize) -> Box<dyn Reader> {
    let size = fight.position.size();
    let window = Window::small(size, fight.home);
    // Where there is a small window, it does nearly all of the reading.
    let for_small = window.map_or(0, |_| bytes / 4 * 3);
    let small = window.map(|window| Team::new(fight, window, None, guide, for_small));
    let bytes = bytes - for_small;
    with_geometry!(large size, G => {
        let whole = Team::<G>::new(fight, Window::whole(size), small.as_ref(), guide, bytes);
        Box::new(Teams { small, whole })
    })
}

struct Teams<G: Geometry> {
    small: Option<Team<Small>>,
    /// Its table shows what either has found.
    whole: Team<G>,
}

impl<G: Geometry> Reader for Teams<G> {
    fn prove(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<Proof> {
        let is_proven = self.is_proven(question);
        let small = self.small.as_mut().filter(|_| !is_proven);
        match small.map(|team| team.prove(question, allowance)) {
            None | Some(Err(Unproven::OutOfReach)) => self.whole.prove(question, allowance).ok(),
            Some(answer) => answer.ok(),
        }
    }

    fn estimate(&self, question: Question<'_>) -> Option<Estimate> {
        let (node, terms) = self.whole.position(question)?;
        let entry = self.whole.table.known(&node, &terms)?;
        let value = if entry.is_solved() { entry.value } else { entry.value.clamp(0.01, 0.99) };
        let chance = if node.mover() == question.first { value } else { 1.0 - value };
        Some(Estimate { chance, work: entry.work })
    }

    fn choices(&self, question: Question<'_>) -> Vec<Choice> {
        let Some((node, terms)) = self.whole.position(question) else { return Vec::new() };
        let choice = |cell: Cell| {
            let next = node.play(cell, &terms).filter(|_| cell != node.position.ko)?;
            let entry = self.whole.table.known(&next, &terms);
            Some(Choice {
                point: cell.point::<G>(),
                wins: entry.and_then(|entry| entry.numbers.mover_wins()).map(|wins| !wins),
                work: entry.map_or(0, |entry| entry.work),
                takes_ko: next.position.ko != Cell::NOWHERE,
            })
        };
        node.position.empty_points().cells().filter_map(choice).collect()
    }

    fn practise(&mut self, question: Question<'_>, nodes: u64, rng: &mut dyn Rng) -> Vec<Lesson> {
        match &mut self.small {
            Some(team) => team.practise(question, nodes, rng),
            None => self.whole.practise(question, nodes, rng),
        }
    }
}
