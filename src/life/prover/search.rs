//! Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew
//! (2006) and the weak proof numbers of Ueda and others (2008), which do not count a transposition
//! twice.
//!
//! A position that repeats one on the path is a loss for the achiever, unless the achiever wins that
//! position some other way. So such a result is provisional, and the position is noted. When every
//! noted position has been lost in its turn, none offers a way out, and the results all stand. If one
//! is won, they are all dropped and the search goes on with that knowledge.

use super::node::{Node, Terms};
use super::table::{Entry, KeyMap, Table};
use super::{Allowance, Enclosure, Fate, eyes};
use crate::board::{Bitboard, Cell, Geometry, Grid};
use crate::go::{Color, Move, Point};

/// A line this long means a region too large to solve, and it would strain a small stack.
const MAX_DEPTH: usize = 200;
/// A move is searched until it needs this many times the work of the next best: 1 + ε.
const PERSISTENCE: f32 = 2.0;
/// How much more work a new move is expected to need than the one before it in the order.
const WORK_PER_RANK: u16 = 6;
/// How much more it is expected to take to kill, for each point of room for eyes.
const WORK_PER_POINT: u16 = 2;
/// What these count for in the order of the moves, in points of room for eyes.
const PRIOR: f32 = 0.5;
const KILLER: f32 = 4.0;
const HISTORY: f32 = 20.0;
const CAPTURE: f32 = 2.0;
const SELF_ATARI: f32 = -4.0;
const LIBERTY: f32 = 0.3;
const EMPTY_SIDE: f32 = 1.5;
const PASSING: f32 = -8.0;
/// The weight of the latest win in the history.
const RECENCY: f32 = 0.02;

/// Whether the target's fate is `at_least` that or better, once `first` has begun these `moves`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub first: Color,
    pub moves: &'a [Move],
    pub at_least: Fate,
}

/// A legal stone, and what the search happens to know of it.
pub struct Choice {
    pub point: Point,
    pub wins: Option<bool>,
    pub work: u32,
    pub promise: f32,
    pub takes_ko: bool,
}

/// The search, whichever geometry it runs on.
pub trait Reader {
    /// `None` if the allowance runs out first, or if a move is illegal.
    fn holds(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<bool>;
    fn choices(&mut self, question: Question<'_>) -> Vec<Choice>;
}

pub struct ProofSearch<G: Geometry> {
    enclosure: Enclosure,
    /// Who may not play where at the start, for a ko.
    ban: Option<(Color, Point)>,
    /// For each colour, the logarithm of the learned prior of each move at the start.
    priors: [Grid<G, f32>; 2],
    table: Table,
    path: Vec<u64>,
    /// The positions that provisional results count on, and that have not been checked.
    repeated: Vec<(Node<G>, Terms<G>)>,
    noted: KeyMap<()>,
    /// Whether the table has positions in which the attacker has the threats.
    has_asked_seki: bool,
    /// The move that last won at each depth.
    killers: [Cell; MAX_DEPTH + 1],
    /// For each colour, how often each move has won of late.
    history: [Grid<G, f32>; 2],
}

struct Child<G: Geometry> {
    cell: Cell,
    node: Node<G>,
    entry: Entry,
    promise: f32,
}

impl<G: Geometry> ProofSearch<G> {
    pub fn new(
        enclosure: Enclosure,
        ban: Option<(Color, Point)>,
        priors: &[(Color, Point, f32)],
        table_bytes: usize,
    ) -> Self {
        let mut logarithms = [Grid::filled(UNLIKELY); 2];
        for &(color, point, prior) in priors {
            logarithms[color as usize][Cell::of::<G>(point)] = libm::logf(prior).max(UNLIKELY);
        }
        Self {
            enclosure,
            ban,
            priors: logarithms,
            table: Table::new(table_bytes),
            path: Vec::new(),
            repeated: Vec::new(),
            noted: KeyMap::default(),
            has_asked_seki: false,
            killers: [Cell::NOWHERE; MAX_DEPTH + 1],
            history: [Grid::filled(0.0); 2],
        }
    }

    fn position(&self, question: Question<'_>) -> Option<(Node<G>, Terms<G>)> {
        let (mut node, terms) = Node::root(&self.enclosure, question.first, question.at_least);
        if let Some((_, point)) = self.ban.filter(|&(color, _)| color == question.first) {
            node.position.ko = Cell::of::<G>(point);
        }
        for cell in question.moves.iter().map(|&mv| Cell::of_move::<G>(mv)) {
            // A move that has been walled off from the target is as good as a pass.
            node = node.after(if node.space.contains(cell) { cell } else { Cell::PASS }, &terms)?;
        }
        Some((node, terms))
    }

    /// Whether the mover wins, with every repetition that this counts on checked.
    fn solve(
        &mut self,
        node: &Node<G>,
        terms: &Terms<G>,
        allowance: &mut Allowance,
    ) -> Option<bool> {
        'anew: loop {
            let entry = self.solve_provisionally(node, terms, allowance)?;
            while let Some((repeated, terms)) = self.repeated.pop_if(|_| entry.is_provisional) {
                let Some(entry) = self.solve_provisionally(&repeated, &terms, allowance) else {
                    self.repeated.push((repeated, terms));
                    return None;
                };
                if entry.mover_wins() == Some(repeated.mover() == terms.achiever) {
                    self.table.drop_provisional();
                    self.repeated.clear();
                    self.noted.clear();
                    continue 'anew;
                }
            }
            return entry.mover_wins();
        }
    }

    fn solve_provisionally(
        &mut self,
        node: &Node<G>,
        terms: &Terms<G>,
        allowance: &mut Allowance,
    ) -> Option<Entry> {
        self.path.clear();
        let known = self.known(node, terms).filter(|entry| entry.mover_wins().is_some());
        known.or_else(|| self.search(node, terms, [u32::from(Entry::NEVER); 2], allowance))
    }

    /// Searches until the work to win, or that to lose, has reached its limit.
    fn search(
        &mut self,
        node: &Node<G>,
        terms: &Terms<G>,
        [win_limit, lose_limit]: [u32; 2],
        allowance: &mut Allowance,
    ) -> Option<Entry> {
        let (key, nodes_before, depth) = (node.key(terms), allowance.nodes, self.path.len());
        allowance.spend().filter(|()| depth < MAX_DEPTH)?;
        self.path.push(key);
        let mut children = self.children(node, terms);
        let mut entry = loop {
            let (entry, best, runner_up) = combine(&children);
            let (to_win, to_lose) = (u32::from(entry.to_win), u32::from(entry.to_lose));
            if to_win >= win_limit || to_lose >= lose_limit {
                if to_win == 0 {
                    self.note_win(node, children[best].cell, depth);
                }
                break entry;
            }
            let open = children.iter().filter(|child| child.entry.to_win > 0).count() as u32;
            let of_others = if lose_limit == u32::from(Entry::NEVER) { 0 } else { open - 1 };
            let limits = [
                lose_limit - of_others,
                win_limit.min((f32::from(runner_up) * PERSISTENCE) as u32 + 1),
            ];
            let child = &mut children[best];
            child.entry = self.search(&child.node, terms, limits, allowance)?;
        };
        self.path.pop();
        let earlier = self.table.get(key).map_or(0, |entry| entry.work);
        entry.work =
            earlier.saturating_add((nodes_before - allowance.nodes).try_into().unwrap_or(u32::MAX));
        self.table.insert(key, entry);
        Some(entry)
    }

    fn known(&mut self, node: &Node<G>, terms: &Terms<G>) -> Option<Entry> {
        let key = node.key(terms);
        let entry = self.table.get(key);
        if entry.is_some_and(|entry| entry.mover_wins().is_some()) {
            return entry;
        }
        if let Some(implied) = self.implied(node, terms, key) {
            return Some(implied);
        }
        if self.path.contains(&key) {
            if self.noted.insert(key, ()).is_none() {
                self.repeated.push((*node, *terms));
            }
            return Some(Entry {
                is_provisional: true,
                ..Entry::solved(node.mover() != terms.achiever)
            });
        }
        entry.or_else(|| {
            eyes::winner(node, terms).map(|winner| Entry::solved(winner == node.mover()))
        })
    }

    /// What the other local games tell of this position: a group that dies with the threats dies without
    /// them, and one that survives the attacker's threats survives any fewer.
    fn implied(&self, node: &Node<G>, terms: &Terms<G>, key: u64) -> Option<Entry> {
        let loses_at_best = |color: Color| {
            let other = Some(node.key_at_best(color, terms)).filter(|&other| other != key)?;
            let entry = self.table.get(other).filter(|entry| !entry.is_provisional)?;
            (entry.mover_wins()? != (node.mover() == color)).then_some(entry)
        };
        let may_ask_attacker = terms.achiever != terms.defender && self.has_asked_seki;
        loses_at_best(terms.defender)
            .or_else(|| may_ask_attacker.then(|| loses_at_best(!terms.defender))?)
    }

    /// The moves, the most promising first, or only one that is known to win. A move that has not
    /// been searched is expected to take the more work to prove, the later it comes.
    fn children(&mut self, node: &Node<G>, terms: &Terms<G>) -> Vec<Child<G>> {
        let mut children = Vec::with_capacity(node.position.empty_points().len() + 1);
        for (cell, next) in node.children(terms) {
            let entry = self.known(&next, terms).unwrap_or(UNSEARCHED);
            let child = Child { cell, node: next, entry, promise: 0.0 };
            if entry.to_lose == 0 && !entry.is_provisional {
                return vec![child];
            }
            children.push(child);
        }
        for child in children.iter_mut().filter(|child| child.entry.mover_wins().is_none()) {
            child.promise = self.promise(node, child, terms);
        }
        let mut order: Vec<_> = (0..children.len())
            .filter(|&index| children[index].entry.mover_wins().is_none())
            .collect();
        order.sort_unstable_by(|&a, &b| children[b].promise.total_cmp(&children[a].promise));
        for (rank, index) in order.into_iter().enumerate() {
            if children[index].entry.work == 0 {
                let Child { node: next, entry, .. } = &mut children[index];
                let to_kill = WORK_PER_POINT * eyes::potential(next, terms).max(0) as u16;
                match next.mover() == terms.defender {
                    true => entry.to_lose += to_kill,
                    false => entry.to_win += to_kill,
                }
                entry.to_lose += WORK_PER_RANK * rank as u16;
            }
        }
        children
    }

    /// How good a move looks. This decides how soon a proof is found, never what it proves.
    fn promise(&self, node: &Node<G>, child: &Child<G>, terms: &Terms<G>) -> f32 {
        let (mover, next) = (node.mover(), &child.node);
        let group = next.survivors.flood(next.stones(terms.defender));
        let liberties_of =
            |stones: Bitboard<G>| (stones.dilate() & next.position.empty_points()).len();
        let health = eyes::potential(next, terms) as f32 + LIBERTY * liberties_of(group) as f32;
        let mut promise = if mover == terms.defender { health } else { -health };
        promise += PRIOR * self.priors[mover as usize][child.cell];
        if child.cell == Cell::PASS {
            promise += PASSING;
        } else {
            promise += EMPTY_SIDE * liberties_of(Bitboard::single(child.cell)) as f32;
            let chain = (Bitboard::single(child.cell) & next.space).flood(next.stones(mover));
            promise += HISTORY * self.history[mover as usize][child.cell];
            promise +=
                KILLER * f32::from(self.killers[self.path.len().saturating_sub(1)] == child.cell);
            promise += CAPTURE * f32::from(node.stones(!mover) != next.stones(!mover));
            promise += SELF_ATARI * f32::from(liberties_of(chain) == 1);
        }
        promise
    }

    fn note_win(&mut self, node: &Node<G>, cell: Cell, depth: usize) {
        self.killers[depth] = cell;
        let history = &mut self.history[node.mover() as usize];
        for other in node.position.empty_points().cells() {
            history[other] += RECENCY * (f32::from(other == cell) - history[other]);
        }
    }
}

/// The logarithm of the least prior that a move is given.
const UNLIKELY: f32 = -6.0;
const UNSEARCHED: Entry = Entry { to_win: 1, to_lose: 1, work: 0, is_provisional: false };

/// A position's numbers from those of its children, with the index of the child that is the nearest
/// to losing, and the work for that of the second nearest.
fn combine<G: Geometry>(children: &[Child<G>]) -> (Entry, usize, u16) {
    let (mut best, mut to_win, mut runner_up) = (0, Entry::NEVER, Entry::NEVER);
    let (mut hardest, mut open) = (0, 0);
    for (index, Child { entry, .. }) in children.iter().enumerate() {
        if entry.to_lose < to_win {
            (best, runner_up, to_win) = (index, to_win, entry.to_lose);
        } else {
            runner_up = runner_up.min(entry.to_lose);
        }
        hardest = hardest.max(entry.to_win);
        open += u16::from(entry.to_win > 0);
    }
    let entry = if to_win == 0 {
        Entry { is_provisional: children[best].entry.is_provisional, ..Entry::solved(true) }
    } else if open == 0 {
        let is_provisional = children.iter().any(|child| child.entry.is_provisional);
        Entry { is_provisional, ..Entry::solved(false) }
    } else {
        Entry {
            to_win,
            to_lose: hardest.saturating_add(open - 1).min(Entry::NEVER - 1),
            ..UNSEARCHED
        }
    };
    (entry, best, runner_up)
}

impl<G: Geometry> Reader for ProofSearch<G> {
    fn holds(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<bool> {
        let (node, terms) = self.position(question)?;
        self.has_asked_seki |= question.at_least == Fate::Seki;
        Some(self.solve(&node, &terms, allowance)? == (node.mover() == terms.defender))
    }

    fn choices(&mut self, question: Question<'_>) -> Vec<Choice> {
        let Some((node, terms)) = self.position(question) else { return Vec::new() };
        self.path.clear();
        let mut choices = Vec::new();
        let is_playable = |&(cell, _): &(Cell, _)| cell != Cell::PASS && cell != node.position.ko;
        for (cell, next) in node.children(&terms).filter(is_playable) {
            let entry = self.known(&next, &terms).unwrap_or(UNSEARCHED);
            let promise =
                self.promise(&node, &Child { cell, node: next, entry, promise: 0.0 }, &terms);
            choices.push(Choice {
                point: cell.point::<G>(),
                wins: entry.mover_wins().map(|wins| !wins),
                work: entry.work,
                promise,
                takes_ko: next.position.ko != Cell::NOWHERE,
            });
        }
        choices
    }
}
