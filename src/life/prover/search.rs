//! Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew
//! (2006). The work to refute all moves is that for the hardest, and a share of that for the others,
//! since their proofs overlap. The guide sets the first numbers, and a move that it likes or that has
//! done well so far is searched for longer than the others.
//!
//! A repetition proves nothing for either player. So no result depends on the way to a position,
//! and a fight that can only go round in circles stays unproven.

use std::sync::atomic::Ordering::Relaxed;

use super::allowance::{Allowance, Hint};
use super::branch::{Branch, Child};
use super::node::{Node, Terms};
use super::rating::{Rater, Rating};
use super::recent::RecentProofs;
use super::table::{Entry, Numbers, Table};
use super::zone;
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Move;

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
/// After so many nodes a thread starts from the top again, and sees what the others have found.
const STINT: u64 = 1000;
/// Threads keep out of each other's way in the positions that have had so much work.
const WORK_TO_MARK: u32 = 8;

/// What the threads of one search have in common.
pub struct Course<'a, G: Geometry> {
    pub table: &'a Table<G>,
    pub terms: &'a Terms<G>,
    pub hint: Hint<'a>,
    pub is_shared: bool,
}

/// A winning move, with the zone of the position after it.
type Win<G> = (Cell, Bitboard<G>);

/// One thread of the search.
pub struct Searcher<G: Geometry> {
    recent: RecentProofs<G>,
    rater: Rater<G>,
    path: Vec<u64>,
    /// The nodes that are left of the present stint.
    nodes: u64,
    /// In practice, each position that has been searched, with the move that led to it.
    pub searched: Option<Vec<(Node<G>, Cell)>>,
}

impl<G: Geometry> Searcher<G> {
    pub fn new(rater: Rater<G>) -> Self {
        Self { recent: RecentProofs::new(), rater, path: Vec::new(), nodes: 0, searched: None }
    }

    /// Searches until `root` is solved or the `allowance` is used up.
    pub fn solve(
        &mut self,
        root: &Node<G>,
        course: &Course<G>,
        allowance: &mut Allowance,
    ) -> Entry<G> {
        loop {
            let stint = if (allowance.must_stop)() { 0 } else { allowance.nodes.min(STINT) };
            self.nodes = stint;
            let entry = self.search(root, Cell::PASS, course, [Numbers::HOPELESS; 2]);
            allowance.nodes -= stint - self.nodes;
            // A stint that ends early has found a proof, or that there can be none.
            if entry.is_solved() || stint == 0 || self.nodes > 0 {
                return entry;
            }
        }
    }

    /// Searches until the work to win, or that to lose, has reached its limit.
    fn search(
        &mut self,
        node: &Node<G>,
        last: Cell,
        course: &Course<G>,
        limits: [f32; 2],
    ) -> Entry<G> {
        let (key, nodes_before, Course { table, terms, .. }) = (node.key(), self.nodes, course);
        self.nodes = self.nodes.saturating_sub(1);
        let stored = table.get(key);
        let proof = stored.filter(Entry::is_solved).or_else(|| {
            terms.tier.run(
                #[inline(always)]
                || self.recent.find(node),
            )
        });
        if let Some(proof) = proof {
            return table.add(key, Entry { work: 0, ..proof });
        }
        let earlier = stored.map_or(0, |entry| entry.work);
        if let (0, Some(searched)) = (earlier, &mut self.searched) {
            searched.push((*node, last));
        }
        let rating = self.rater.rate(node, last, terms);
        let visitors = (course.is_shared && earlier >= WORK_TO_MARK).then(|| table.visitors(key));
        visitors.map(|count| count.fetch_add(1, Relaxed));
        self.path.push(key);
        let entry = self.search_moves(node, &rating, course, limits);
        self.path.pop();
        visitors.map(|count| count.fetch_sub(1, Relaxed));
        let winner = (entry.numbers.to_win == 0.0).then_some(entry.winner);
        let entry = table.add(key, Entry { work: (nodes_before - self.nodes) as u32, ..entry });
        if entry.is_solved() || entry.work >= WORK_TO_TEACH.max(earlier.saturating_mul(2)) {
            let anew =
                (entry.work > WORK_TO_RATE_AGAIN).then(|| self.rater.rate_anew(node, last, terms));
            self.rater.learn(anew.as_ref().unwrap_or(&rating), entry.value, winner, entry.work);
        }
        if let Some(mover_wins) = entry.numbers.mover_wins().filter(|_| entry.work >= 2) {
            let winner = if mover_wins { node.mover() } else { !node.mover() };
            self.recent.add(node, winner, entry.zone);
        }
        entry
    }

    fn search_moves(
        &mut self,
        node: &Node<G>,
        rating: &Rating<G>,
        course: &Course<G>,
        [win_limit, lose_limit]: [f32; 2],
    ) -> Entry<G> {
        let hint = (course.hint)(node.changes, node.mover()).map_or(Move::Pass, Move::Play);
        let hint = course.terms.window.cell::<G>(hint).unwrap_or(Cell::NOWHERE);
        let (advice, mut branch) = ((rating, hint), Branch::new());
        // The pass comes first, since its refutation rules out most other moves.
        let mut win = self.look_at(Cell::PASS, node, advice, course, &mut branch);
        win = win.or_else(|| self.widen(node, advice, course, &mut branch));
        loop {
            if let Some((winner, zone)) = win {
                let zone = zone_of_win(node, winner, course.terms, zone);
                return Entry { winner, ..Entry::solved(true, zone) };
            } else if branch.open.is_empty() {
                return Entry::solved(false, branch.zone_of_loss());
            }
            let (numbers, lead) = branch.combine(|child| {
                let is_marked = course.is_shared && child.work >= WORK_TO_MARK;
                if is_marked { course.table.visitors(child.key).load(Relaxed) } else { 0 }
            });
            if numbers.to_win >= win_limit || numbers.to_lose >= lose_limit || self.nodes == 0 {
                return Entry::open(numbers, branch.value());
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
            let next = node.play(cell, course.terms).expect("an open move is legal");
            let result = self.search(&next, cell, course, limits);
            child.update(&result);
            match result.numbers.mover_wins() {
                Some(false) => win = Some((cell, result.zone)),
                Some(true) => {
                    branch.refute(node, cell, &next, &result);
                    win = self.widen(node, advice, course, &mut branch);
                }
                None => {}
            }
        }
    }

    /// Looks at the stones that matter and are new to `branch`, until one is known to win.
    #[inline(never)]
    fn widen(
        &self,
        node: &Node<G>,
        advice @ (rating, hint): (&Rating<G>, Cell),
        course: &Course<G>,
        branch: &mut Branch<G>,
    ) -> Option<Win<G>> {
        let guesses = match node.is_standoff() {
            true => Bitboard::EMPTY,
            false => rating.candidates | Bitboard::single(hint),
        };
        let empty = node.position.empty_points();
        loop {
            let unseen = (branch.must_play().unwrap_or(guesses) & empty) - branch.seen;
            let cell = unseen.cells().next()?;
            branch.seen.insert(cell);
            if let Some(win) = self.look_at(cell, node, advice, course, branch) {
                return Some(win);
            }
        }
    }

    /// Adds a move to `branch`, as open or as refuted, unless it is known to win.
    #[inline(always)]
    fn look_at(
        &self,
        cell: Cell,
        node: &Node<G>,
        (rating, hint): (&Rating<G>, Cell),
        Course { table, terms, .. }: &Course<G>,
        branch: &mut Branch<G>,
    ) -> Option<Win<G>> {
        // A move whose rating shows it to be open need not be played, which saves much time.
        let rated = rating.moves.iter().find(|mv| mv.cell == cell);
        let open = rated.filter(|mv| !mv.decides).map(|mv| (mv.key, table.get(mv.key)));
        let (key, known) = match open.filter(|(_, known)| known.is_none_or(|it| !it.is_solved())) {
            Some(open) => open,
            None => {
                let Some(next) = node.play(cell, terms) else {
                    branch.add_refutation(cell, zone::of_illegal_move(node, cell));
                    return None;
                };
                match table.known(&next, terms) {
                    Some(proof) if proof.numbers.to_lose == 0.0 => return Some((cell, proof.zone)),
                    Some(proof) if proof.numbers.to_win == 0.0 => {
                        branch.refute(node, cell, &next, &proof);
                        return None;
                    }
                    known => (next.key(), known),
                }
            }
        };
        let gap = rated.map_or(UNRATED_GAP, |mv| mv.gap);
        let gap = if cell == hint && cell != Cell::PASS { (gap - HINT).max(0.0) } else { gap };
        let mut child = Child::new(cell, key, gap, rating.odds);
        known.inspect(|entry| child.update(entry));
        let repeats = self.path.len() >= MAX_DEPTH || self.path.contains(&key);
        branch.open.push(if repeats { child.repeating() } else { child });
        None
    }
}

fn zone_of_win<G: Geometry>(
    node: &Node<G>,
    cell: Cell,
    terms: &Terms<G>,
    zone: Bitboard<G>,
) -> Bitboard<G> {
    let next = node.play(cell, terms).expect("a winning move is legal");
    terms.tier.run(
        #[inline(always)]
        || zone::of_win(node, cell, &next, zone),
    )
}
