//! Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew
//! (2006). The work to refute all moves is that for the hardest, and a share of that for the others,
//! since their proofs overlap.
//!
//! A repetition proves nothing for either player. So no result depends on the way to a position,
//! and a fight that can only go round in circles stays unproven.

use super::allowance::Allowance;
use super::branch::{Branch, Child};
use super::node::{Node, Terms, Test};
use super::order::{MoveOrder, Outlook};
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
/// How much more work a new move is expected to need for each place in the order, and for each
/// point by which its rating falls short of the best. A pass needs at most so much more.
const WORK_PER_RANK: f32 = 2.0;
const WORK_PER_GAP: f32 = 4.0;
const PASS_WORK: f32 = 20.0;
/// The work that a repetition counts as at first. It doubles whenever nothing else is cheaper.
const REPETITION_WORK: u16 = 100;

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
}

pub struct ProofSearch<G: Geometry> {
    fight: Fight,
    table: Table<G>,
    recent: RecentProofs<G>,
    /// Those of the first position, with each colour to move.
    start_keys: [u64; 2],
    order: MoveOrder,
    tier: Tier,
    path: Vec<u64>,
    /// The move that last won at each depth.
    killers: [Cell; MAX_DEPTH + 1],
    is_stopped: bool,
}

impl<G: Geometry> ProofSearch<G> {
    pub fn new(fight: Fight, table_bytes: usize) -> Self {
        let (table, order) = (Table::new(table_bytes), MoveOrder::new());
        let start_keys =
            Color::BOTH.map(|mover| SolverPosition::<G>::new(&fight.position, mover).key());
        Self {
            fight,
            table,
            recent: RecentProofs::new(),
            start_keys,
            order,
            tier: Tier::detect(),
            path: Vec::new(),
            killers: [Cell::NOWHERE; MAX_DEPTH + 1],
            is_stopped: false,
        }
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
        [win_limit, lose_limit]: [u32; 2],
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
        let outlook = self.tier.run(
            #[inline(always)]
            || Outlook::new(node, terms, [last, hint, self.killers[self.path.len()]]),
        );
        let mut branch = Branch::new();
        let mut win = self.widen(node, terms, &outlook, &mut branch, true);
        let mut entry = loop {
            if let Some((cell, zone)) = win {
                self.killers[self.path.len()] = cell;
                break Entry::solved(true, self.zone_of_win(node, cell, terms, zone));
            } else if branch.open.is_empty() {
                break Entry::solved(false, branch.zone_of_loss());
            }
            let (numbers, best, runner_up) = branch.combine();
            let is_hopeless = numbers.to_win.min(numbers.to_lose) >= Numbers::HOPELESS;
            let is_over_limit =
                u32::from(numbers.to_win) >= win_limit || u32::from(numbers.to_lose) >= lose_limit;
            if is_over_limit || is_hopeless || self.is_stopped {
                break Entry::open(numbers);
            }
            let limits = [
                (lose_limit - u32::from(numbers.to_lose))
                    .saturating_add(branch.open[best].numbers.to_win.into()),
                win_limit.min((f32::from(runner_up) * PERSISTENCE) as u32 + 1),
            ];
            let child = &mut branch.open[best];
            if child.repeats {
                let work = (2 * child.numbers.to_win).min(Numbers::HOPELESS);
                child.numbers = Numbers { to_win: work, to_lose: work };
                continue;
            }
            let (cell, rating) = (child.cell, child.rating);
            let next = self.after(node, cell, terms).expect("an open move is legal");
            let result = self.search(&next, cell, terms, limits, allowance);
            (child.numbers, child.is_searched) = (result.numbers, true);
            match result.numbers.mover_wins() {
                Some(false) => {
                    let ratings = branch.open.iter().map(|child| child.rating);
                    self.order.learn(ratings, rating);
                    win = Some((cell, result.zone));
                }
                Some(true) => {
                    branch.refute(node, cell, &next, result.zone);
                    win = self.widen(node, terms, &outlook, &mut branch, false);
                }
                None => {}
            }
        };
        self.path.pop();
        let earlier = self.table.get(key).map_or(0, |entry| entry.work);
        entry.work =
            earlier.saturating_add((nodes_before - allowance.nodes).try_into().unwrap_or(u32::MAX));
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
        outlook: &Outlook<G>,
        branch: &mut Branch<G>,
        mut is_first: bool,
    ) -> Option<(Cell, Bitboard<G>)> {
        let guesses = if node.is_standoff() { Bitboard::EMPTY } else { outlook.candidates };
        let mut has_new_moves = false;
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
            let Some(next) = self.after(node, cell, terms) else {
                branch.add_refutation(cell, zone::of_illegal_move(node, cell));
                continue;
            };
            let known = self.known(&next, terms);
            match known.and_then(|entry| Some((entry.numbers.mover_wins()?, entry.zone))) {
                Some((false, zone)) => return Some((cell, zone)),
                Some((true, zone)) => branch.refute(node, cell, &next, zone),
                None => {
                    let repeats = self.path.len() >= MAX_DEPTH || self.path.contains(&next.key());
                    let numbers = match known {
                        Some(entry) if !repeats => entry.numbers,
                        _ => Numbers { to_win: REPETITION_WORK, to_lose: REPETITION_WORK },
                    };
                    let rating = self.tier.run(
                        #[inline(always)]
                        || self.order.rate([node, &next], cell, terms, outlook),
                    );
                    let is_searched = repeats || known.is_some();
                    branch.open.push(Child { cell, numbers, is_searched, repeats, rating });
                    has_new_moves = true;
                }
            }
        }
        if has_new_moves {
            guess_numbers(&mut branch.open, node.mover() == terms.defender);
        }
        None
    }
}

/// A move that has not been searched is expected to take the more work, the worse it looks.
fn guess_numbers(children: &mut [Child], is_defender: bool) {
    let promise = |child: &Child| child.rating.promise;
    children.sort_unstable_by(|a, b| promise(b).total_cmp(&promise(a)));
    let best = children.first().map_or(0.0, promise);
    for (rank, child) in children.iter_mut().enumerate().filter(|(_, child)| !child.is_searched) {
        let to_kill = child.rating.to_kill;
        let mut doubt = WORK_PER_RANK * rank as f32 + WORK_PER_GAP * (best - promise(child));
        if child.cell == Cell::PASS {
            doubt = doubt.min(PASS_WORK);
        }
        let (own, other) = if is_defender { (0, to_kill) } else { (to_kill, 0) };
        let to_lose = (doubt as u16).saturating_add(1 + own).min(Numbers::HOPELESS);
        child.numbers = Numbers { to_win: (1 + other).min(Numbers::HOPELESS), to_lose };
    }
}

impl<G: Geometry> Reader for ProofSearch<G> {
    fn prove(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<Proof> {
        let (node, terms) = self.position(question)?;
        let solved = self.known(&node, &terms).filter(|entry| entry.numbers.mover_wins().is_some());
        let entry = solved
            .unwrap_or_else(|| self.search(&node, Cell::PASS, &terms, [u32::MAX; 2], allowance));
        let passes = entry.numbers.mover_wins()? == (node.mover() == terms.defender);
        Some(Proof { passes, zone: convert(entry.zone) })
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
