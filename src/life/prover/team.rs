//! The threads that search one window of a fight. They share a table, and each keeps away from the
//! moves that another is searching, as in the solvers of Kaneko (2010) and of Pawlewicz and Hayward
//! (2013).

use std::sync::Arc;

use super::allowance::Allowance;
use super::guide::{Guide, Picture};
use super::lesson::{Lesson, draw_lessons};
use super::node::{Node, Terms};
use super::question::{Proof, Question};
use super::rating::Rater;
use super::search::{Course, Searcher};
use super::table::{Entry, Table};
use super::window::{Small, Window};
use crate::board::{Cell, Geometry};
use crate::life::fight::Fight;

/// Why a search has no proof.
pub enum Unproven {
    /// The allowance ran out.
    Unfinished,
    /// A move is illegal, or the question or its answer reaches beyond the window.
    OutOfReach,
}

pub struct Team<G: Geometry> {
    window: Window,
    /// For each colour that starts, and each test.
    roots: [[(Node<G>, Terms<G>); 4]; 2],
    pub table: Arc<Table<G>>,
    guide: Arc<Guide>,
    /// One for each thread that has taken part, and the memory that they have between them.
    searchers: Vec<Searcher<G>>,
    searchers_bytes: usize,
}

impl<G: Geometry> Team<G> {
    /// It builds on what the team of an `inner` window finds.
    pub fn new(
        fight: &Fight,
        window: Window,
        inner: Option<&Team<Small>>,
        guide: &Arc<Guide>,
        bytes: usize,
    ) -> Self {
        let inner = inner.map(|team| (Arc::clone(&team.table), team.roots[0][0].1));
        Self {
            window,
            roots: Node::roots(fight, &window),
            table: Arc::new(Table::new(bytes - bytes / 8, inner)),
            guide: Arc::clone(guide),
            searchers: Vec::new(),
            searchers_bytes: bytes / 8,
        }
    }

    /// `None` if a move is illegal or outside the window.
    pub fn position(&self, question: Question<'_>) -> Option<(Node<G>, Terms<G>)> {
        let (mut node, terms) = self.roots[question.first as usize][question.test as usize];
        for &mv in question.moves {
            let cell = self.window.cell::<G>(mv)?;
            let is_free = cell == Cell::PASS || node.position.empty_points().contains(cell);
            node = node.play(is_free.then_some(cell)?, &terms)?;
        }
        Some((node, terms))
    }

    pub fn prove(
        &mut self,
        question: Question<'_>,
        allowance: &mut Allowance,
    ) -> Result<Proof, Unproven> {
        let (node, terms) = self.position(question).ok_or(Unproven::OutOfReach)?;
        let solved = self.table.known(&node, &terms).filter(Entry::is_solved);
        let entry = solved.unwrap_or_else(|| self.search(&node, &terms, allowance));
        let mover_wins = entry.numbers.mover_wins().ok_or(Unproven::Unfinished)?;
        if !(entry.zone & terms.rim).is_empty() {
            return Err(Unproven::OutOfReach);
        }
        let passes = mover_wins == (node.mover() == terms.defender);
        Ok(Proof { passes, zone: self.window.points(entry.zone) })
    }

    /// Reads `question` for so many `nodes`, and draws lessons from the positions on the way.
    pub fn practise(
        &mut self,
        question: Question<'_>,
        nodes: u64,
        rng: &mut dyn rand::Rng,
    ) -> Vec<Lesson> {
        self.hire(1);
        self.searchers[0].searched = Some(Vec::new());
        // An unfinished search has lessons too.
        self.prove(question, &mut Allowance::of(nodes)).ok();
        let searched = self.searchers[0].searched.take().unwrap_or_default();
        let (_, terms) = &self.roots[question.first as usize][question.test as usize];
        draw_lessons(&searched, terms, &self.table, &Picture::empty(self.window.size()), rng)
    }

    fn hire(&mut self, threads: usize) {
        while self.searchers.len() < threads {
            let (guide, bytes) = (Arc::clone(&self.guide), self.searchers_bytes / threads);
            self.searchers.push(Searcher::new(Rater::new(guide, self.window.size(), bytes)));
        }
    }

    /// Searches until `root` is solved, or the `allowance` is used up.
    fn search(&mut self, root: &Node<G>, terms: &Terms<G>, allowance: &mut Allowance) -> Entry<G> {
        let threads = allowance.pool.threads();
        self.hire(threads);
        let course =
            Course { table: &self.table, terms, hint: allowance.hint, is_shared: threads > 1 };
        let results = allowance.pool.run(&mut self.searchers[..threads], |searcher| {
            let mut own = *allowance;
            (searcher.solve(root, &course, &mut own), own.nodes)
        });
        let results = results.expect("no thread panics");
        allowance.nodes = results.iter().map(|it| it.1).sum::<u64>() / threads as u64;
        results.into_iter().map(|it| it.0).max_by_key(Entry::is_solved).expect("there is a thread")
    }
}
