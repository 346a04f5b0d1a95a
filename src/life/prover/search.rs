//! Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew
//! (2006). The work to refute all moves is that for the hardest, and a share of that for the others,
//! since their proofs overlap. The guide sets the first numbers, and a move that it likes or that has
//! done well so far is searched for longer than the others.
//!
//! A repetition proves nothing for either player. So no result depends on the way to a position,
//! and a fight that can only go round in circles stays unproven.

use std::sync::Arc;

use rand::RngExt;

use super::allowance::Allowance;
use super::branch::{Branch, Child};
use super::guide::Guide;
use super::lesson::Lesson;
use super::node::{Node, Terms, Test};
use super::rating::{Rater, Rating};
use super::recent::RecentProofs;
use super::table::{Entry, Numbers, Table};
use super::{eyes, zone};
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, Move, Point};
use crate::life::fight::Fight;
use crate::life::sets::{PointSet, convert};
use crate::platform::cpu::Tier;
use crate::tactics::solver::position::SolverPosition;

/// A line this long means a fight too large to solve, and it would strain a small stack.
const MAX_DEPTH: usize = 100;
/// A move is searched until it needs this many times the work of the next best: 1 + ε.
const PERSISTENCE: f32 = 1.6;
/// How far the logit of a move that the guide has not rated is taken to fall short of the best.
const UNRATED_GAP: f32 = 4.0;
/// What the search's suggestion takes off a move's gap.
const HINT: f32 = 1.5;
/// A position that is still open teaches the rater its value once it has had so much work, and again
/// whenever that has doubled.
const WORK_TO_TEACH: u32 = 8;
/// After so much work, the rater has changed enough to look at a position again before it learns.
const WORK_TO_RATE_AGAIN: u32 = 30;

/// Whether the target passes `test`, once `first` has begun these `moves`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub first: Color,
    pub moves: &'a [Move],
    pub test: Test,
}

pub struct Proof {
    pub passes: bool,
    pub zone: PointSet,
}

/// What the reading so far says of a question.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// The chance that the answer favours the player who starts. Only a proof makes it 0 or 1.
    pub chance: f32,
    pub work: u32,
}

/// A legal stone, and what the search happens to know of it.
pub struct Choice {
    pub point: Point,
    pub wins: Option<bool>,
    pub work: u32,
    pub takes_ko: bool,
}

/// The search, whichever geometry it runs on.
pub trait Reader {
    /// `None` if the allowance runs out first, or if a move is illegal.
    fn prove(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<Proof>;
    fn choices(&self, question: Question<'_>) -> Vec<Choice>;
    /// `None` if the question has not been read at all.
    fn estimate(&self, question: Question<'_>) -> Option<Estimate>;
}

pub struct ProofSearch<G: Geometry> {
    fight: Fight,
    table: Table<G>,
    recent: RecentProofs<G>,
    /// Those of the first position, with each colour to move.
    start_keys: [u64; 2],
    rater: Rater<G>,
    tier: Tier,
    path: Vec<u64>,
    /// In practice, each position that has been searched, with the move that led to it.
    searched: Option<Vec<(Node<G>, Cell)>>,
    is_stopped: bool,
}

impl<G: Geometry> ProofSearch<G> {
    pub fn new(fight: Fight, guide: Arc<Guide>, bytes: usize) -> Self {
        let rater = Rater::new(guide, fight.position.size(), bytes / 8);
        let table = Table::new(bytes - bytes / 8);
        let start_keys =
            Color::BOTH.map(|mover| SolverPosition::<G>::new(&fight.position, mover).key());
        Self {
            fight,
            table,
            recent: RecentProofs::new(),
            start_keys,
            rater,
            tier: Tier::detect(),
            path: Vec::new(),
            searched: None,
            is_stopped: false,
        }
    }

    /// Reads `question` for so many `nodes`, and draws lessons from the positions on the way. Those
    /// that took the most work are the likeliest to be drawn.
    pub fn practise(
        mut self,
        question: Question<'_>,
        nodes: u64,
        rng: &mut impl RngExt,
    ) -> Vec<Lesson> {
        self.searched = Some(Vec::new());
        self.prove(question, &mut Allowance::of(nodes));
        let (Some((_, terms)), Some(searched)) = (self.position(question), &self.searched) else {
            return Vec::new();
        };
        let scale = 0.3 * (searched.len() as f32).sqrt();
        let is_drawn = |(node, _): &&(Node<G>, Cell)| {
            self.table
                .get(node.key())
                .is_some_and(|entry| entry.worth() > scale * rng.random::<f32>())
        };
        let lesson = |(node, last): &(Node<G>, Cell)| {
            Lesson::new((node, *last), &terms, &self.table, &self.rater)
        };
        searched.iter().filter(is_drawn).filter_map(lesson).collect()
    }

    fn position(&self, question: Question<'_>) -> Option<(Node<G>, Terms<G>)> {
        let (mut node, terms) = Node::root(&self.fight, question.first, question.test);
        for cell in question.moves.iter().map(|&mv| Cell::of_move::<G>(mv)) {
            let is_free = cell == Cell::PASS || node.position.empty_points().contains(cell);
            node = self.after(&node, is_free.then_some(cell)?, &terms)?;
        }
        Some((node, terms))
    }

    /// Searches until the work to win, or that to lose, has reached its limit.
    fn search(
        &mut self,
        node: &Node<G>,
        last: Cell,
        terms: &Terms<G>,
        [win_limit, lose_limit]: [f32; 2],
        allowance: &mut Allowance,
    ) -> Entry<G> {
        let (key, nodes_before) = (node.key(), allowance.nodes);
        self.is_stopped = !allowance.spend();
        let known = self.tier.run(
            #[inline(always)]
            || self.recent.find(node),
        );
        if let Some(entry) = known {
            self.table.insert(key, entry);
            return entry;
        }
        self.path.push(key);
        let hint = (allowance.hint)(
            node.position.key() ^ self.start_keys[node.mover() as usize],
            node.mover(),
        );
        let hint = hint.map_or(Cell::NOWHERE, Cell::of::<G>);
        let earlier = self.table.get(key).map_or(0, |entry| entry.work);
        if let (0, Some(searched)) = (earlier, &mut self.searched) {
            searched.push((*node, last));
        }
        let (rating, mut branch) = (self.rater.rate(node, last, terms), Branch::new());
        let mut win = self.widen(node, terms, (&rating, hint), &mut branch, true);
        let mut entry = loop {
            if let Some((winner, zone)) = win {
                let zone = self.zone_of_win(node, winner, terms, zone);
                break Entry { winner, ..Entry::solved(true, zone) };
            } else if branch.open.is_empty() {
                break Entry::solved(false, branch.zone_of_loss());
            }
            let (numbers, lead) = branch.combine();
            if numbers.to_win >= win_limit || numbers.to_lose >= lose_limit || self.is_stopped {
                break Entry::open(numbers, branch.value());
            }
            let child = &mut branch.open[lead.index];
            if child.repeats {
                let work = 2.0 * child.numbers.to_win;
                child.numbers = Numbers { to_win: work, to_lose: work };
                continue;
            }
            // Rounding must not leave a limit at or below the number that it is for.
            let limits = [
                lose_limit - numbers.to_lose + child.numbers.to_win,
                win_limit.min(lead.runner_up * PERSISTENCE) / lead.doubt,
            ]
            .map(|limit| 1.001 * limit);
            let cell = child.cell;
            let next = self.after(node, cell, terms).expect("an open move is legal");
            let result = self.search(&next, cell, terms, limits, allowance);
            child.update(&result);
            match result.numbers.mover_wins() {
                Some(false) => win = Some((cell, result.zone)),
                Some(true) => {
                    branch.refute(node, cell, &next, &result);
                    win = self.widen(node, terms, (&rating, hint), &mut branch, false);
                }
                None => {}
            }
        };
        self.path.pop();
        entry.work =
            earlier.saturating_add((nodes_before - allowance.nodes).try_into().unwrap_or(u32::MAX));
        if entry.numbers.mover_wins().is_some()
            || entry.work >= WORK_TO_TEACH.max(earlier.saturating_mul(2))
        {
            let anew =
                (entry.work > WORK_TO_RATE_AGAIN).then(|| self.rater.rate_anew(node, last, terms));
            let winner = win.map(|(cell, _)| cell);
            self.rater.learn(anew.as_ref().unwrap_or(&rating), entry.value, winner, entry.work);
        }
        self.table.insert(key, entry);
        if let Some(mover_wins) = entry.numbers.mover_wins().filter(|_| entry.work >= 2) {
            self.recent.add(
                node,
                if mover_wins { node.mover() } else { !node.mover() },
                entry.zone,
            );
        }
        entry
    }

    #[inline(never)]
    fn after(&self, node: &Node<G>, cell: Cell, terms: &Terms<G>) -> Option<Node<G>> {
        self.tier.run(
            #[inline(always)]
            || node.after(cell, terms),
        )
    }

    #[inline(never)]
    fn known(&self, node: &Node<G>, terms: &Terms<G>) -> Option<Entry<G>> {
        self.table.get(node.key()).copied().or_else(|| {
            let (winner, zone) = self.tier.run(
                #[inline(always)]
                || eyes::winner(node, terms),
            )?;
            Some(Entry::solved(winner == node.mover(), zone))
        })
    }

    fn zone_of_win(
        &self,
        node: &Node<G>,
        cell: Cell,
        terms: &Terms<G>,
        zone: Bitboard<G>,
    ) -> Bitboard<G> {
        let next = self.after(node, cell, terms).expect("a winning move is legal");
        self.tier.run(
            #[inline(always)]
            || zone::of_win(node, cell, &next, zone),
        )
    }

    /// Looks at the moves that matter and are new to `branch`. If one is known to win, it returns
    /// that with the zone of the position after it.
    #[inline(never)]
    fn widen(
        &self,
        node: &Node<G>,
        terms: &Terms<G>,
        (rating, hint): (&Rating<G>, Cell),
        branch: &mut Branch<G>,
        mut is_first: bool,
    ) -> Option<(Cell, Bitboard<G>)> {
        let guesses = if node.is_standoff() {
            Bitboard::EMPTY
        } else {
            rating.candidates | Bitboard::single(hint)
        };
        loop {
            let unseen = (branch.must_play().unwrap_or(guesses) & node.position.empty_points())
                - branch.seen;
            // The pass comes first, since its refutation rules out most other moves.
            let cell = match std::mem::take(&mut is_first) {
                true => Cell::PASS,
                false if unseen.is_empty() => break,
                false => unseen.first(),
            };
            branch.seen = branch.seen | Bitboard::single(cell);
            // A move whose rating shows it to be open need not be played, which saves much time.
            let rated = rating.moves.iter().find(|mv| mv.cell == cell);
            let open =
                rated.filter(|mv| !mv.decides).map(|mv| (mv.key, self.table.get(mv.key).copied()));
            let (key, known) = match open {
                Some((key, known)) if known.is_none_or(|it| it.numbers.mover_wins().is_none()) => {
                    (key, known)
                }
                _ => {
                    let Some(next) = self.after(node, cell, terms) else {
                        branch.add_refutation(cell, zone::of_illegal_move(node, cell));
                        continue;
                    };
                    match self.known(&next, terms) {
                        Some(proof) if proof.numbers.to_lose == 0.0 => {
                            return Some((cell, proof.zone));
                        }
                        Some(proof) if proof.numbers.to_win == 0.0 => {
                            branch.refute(node, cell, &next, &proof);
                            continue;
                        }
                        known => (next.key(), known),
                    }
                }
            };
            let gap = rated.map_or(UNRATED_GAP, |mv| mv.gap);
            let gap = if cell == hint && cell != Cell::PASS { (gap - HINT).max(0.0) } else { gap };
            let mut child = Child::new(cell, gap, rating.odds);
            known.inspect(|entry| child.update(entry));
            let repeats = self.path.len() >= MAX_DEPTH || self.path.contains(&key);
            branch.open.push(if repeats { child.repeating() } else { child });
        }
        None
    }
}

impl<G: Geometry> Reader for ProofSearch<G> {
    fn prove(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<Proof> {
        let (node, terms) = self.position(question)?;
        let solved = self.known(&node, &terms).filter(|entry| entry.numbers.mover_wins().is_some());
        let entry = solved.unwrap_or_else(|| {
            self.search(&node, Cell::PASS, &terms, [Numbers::HOPELESS; 2], allowance)
        });
        let passes = entry.numbers.mover_wins()? == (node.mover() == terms.defender);
        Some(Proof { passes, zone: convert(entry.zone) })
    }

    fn estimate(&self, question: Question<'_>) -> Option<Estimate> {
        let (node, terms) = self.position(question)?;
        let Entry { value, work, numbers, .. } = self.known(&node, &terms)?;
        let value = if numbers.mover_wins().is_some() { value } else { value.clamp(0.01, 0.99) };
        Some(Estimate {
            chance: if node.mover() == question.first { value } else { 1.0 - value },
            work,
        })
    }

    fn choices(&self, question: Question<'_>) -> Vec<Choice> {
        let Some((node, terms)) = self.position(question) else { return Vec::new() };
        let choice = |cell: Cell| {
            let next = self.after(&node, cell, &terms).filter(|_| cell != node.position.ko)?;
            let entry = self.known(&next, &terms);
            Some(Choice {
                point: cell.point::<G>(),
                wins: entry.and_then(|entry| entry.numbers.mover_wins()).map(|wins| !wins),
                work: entry.map_or(0, |entry| entry.work),
                takes_ko: next.position.ko != Cell::NOWHERE,
            })
        };
        node.position.empty_points().cells().filter_map(choice).collect()
    }
}
