//! Monte-Carlo search inside a [`Frame`], for what the solver cannot prove.
//!
//! A simulation is rewarded for the stones that each colour keeps and captures, and a little for the
//! empty points. A player may retake a ko at once, as if after a threat, for nearly half of what is
//! at stake. So a ko is worth less than a clean result, and more than a failure.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::frame::Frame;
use super::graph::{Graph, NodeId};
use super::playout::LocalPlayout;
use super::prover::KO_THREATS;
use super::sets::{PointSet, StoneSets, convert};
use crate::board::{Bitboard, Board, Cell, Geometry, with_geometry};
use crate::go::{Color, Move, Point, scramble};
use crate::platform::cpu::Tier;
use crate::policy::model::{Model, softmax};
use crate::policy::prior::prior_logits;
use crate::tactics::is_own_eye;

/// Playouts for each colour moving first, which measure how much is at stake.
const SURVEY_PLAYOUTS: usize = 64;
/// The least that is taken to be at stake: two stones changing hands.
const LEAST_STAKE: f32 = 4.0;
/// What a point is worth if it is empty at the start, and what the target's stones add, in stones.
const EMPTY_POINT: f32 = 0.1;
const TARGET_STONE: f32 = 3.0;
/// What it costs to need ko threats, as a share of the stake.
const THREAT_COST: f32 = 0.4;
/// The visits that a move needs before it gets a node.
const EXPAND_AFTER: f32 = 3.0;
/// The learned prior is raised to this power, and this share of it is spread evenly.
const FLATTENING: f32 = 0.6;
const EVEN_SHARE: f32 = 0.15;
/// What is left of the prior of a move far from both the unsafe stones and the last move.
const FAR_PRIOR: f32 = 0.3;
/// The visits that a move needs before it is suggested to the solver.
const HINT_VISITS: f32 = 8.0;
const RETAKE_PRIOR: f32 = 0.3;
const PASS_PRIOR: f32 = 0.02;

/// A move in some position, as the search sees it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    pub prior: f32,
    pub visits: f32,
    /// For the mover. A difference of 1 is about all that is at stake.
    pub value: f32,
    pub retakes_ko: bool,
}

/// How one game ended.
pub struct Ending {
    /// Each colour's stones and the points that they alone touch.
    pub areas: [PointSet; 2],
    /// Who needed a ko threat.
    pub threatener: Option<Color>,
}

/// The search, whichever geometry it runs on. A position is named by who starts, and the moves since.
pub trait LocalSearch: Send + Sync {
    fn run(&mut self, first: Color, moves: &[Move], simulations: u64);
    fn candidates(&mut self, first: Color, moves: &[Move]) -> Vec<Candidate>;
    /// Holds the value of a first move at or below `ceiling`.
    fn limit(&mut self, first: Color, mv: Move, ceiling: f32);
    /// The most visited stone of a position, given the hash of the stones that have changed.
    fn hint(&self, hash: u64, mover: Color) -> Option<Point>;
    /// Plays a game in which both sides mostly make the moves that the search prefers. A player who
    /// would make a ko threat has one half of the time.
    fn sample(&mut self, first: Color, moves: &[Move]) -> Ending;
}

pub fn local_search(
    frame: &Frame,
    model: Arc<Model>,
    tier: Tier,
    bytes: usize,
    seed: u64,
) -> Box<dyn LocalSearch> {
    with_geometry!(large frame.position.size(), G => Box::new(FrameSearch::<G>::new(frame, model, tier, bytes, seed)))
}

/// `state` is 0 unless there is a ko, a pass or a ko threat.
fn key(hash: u64, mover: Color, state: u64) -> u64 {
    hash ^ scramble(1 << 40 | state << 1 | mover as u64)
}

/// A position in a simulation, with what decides the rest of it.
struct State<G: Geometry> {
    board: Board<G>,
    hash: u64,
    /// Who has made ko threats, and how many. The other player then has none.
    threats: Option<(Color, u8)>,
}

impl<G: Geometry> State<G> {
    fn key(&self) -> u64 {
        let threats = self.threats.map_or(0, |(color, count)| u64::from(count) << 1 | color as u64);
        let ko = u64::from(self.board.ko().0.wrapping_add(1));
        key(
            self.hash,
            self.board.to_move(),
            threats << 24 | u64::from(self.board.passes()) << 16 | ko,
        )
    }

    fn may_retake(&self) -> bool {
        let has_threat = |(color, made)| color == self.board.to_move() && made < KO_THREATS;
        self.board.ko() != Cell::NOWHERE && self.threats.is_none_or(has_threat)
    }

    fn is_retake(&self, cell: Cell) -> bool {
        cell != Cell::PASS && cell == self.board.ko()
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell) {
        let is_retake = self.is_retake(cell);
        if is_retake {
            self.threats =
                Some((self.board.to_move(), self.threats.map_or(1, |(_, made)| made + 1)));
        }
        // Two passes stand for a threat and its answer.
        for &cell in &[Cell::PASS, Cell::PASS, cell][if is_retake { 0 } else { 2 }..] {
            self.hash ^= self.board.hash_change(cell);
            self.board.play(cell);
        }
    }
}

struct FrameSearch<G: Geometry> {
    /// With each colour to move.
    starts: Vec<Board<G>>,
    region: Bitboard<G>,
    /// Sets of points, with what each of their points is worth to its owner.
    worths: [(Bitboard<G>, f32); 3],
    focus: Bitboard<G>,
    /// The mean score of playouts, and how much of it is at stake.
    middle: f32,
    stake: f32,
    model: Arc<Model>,
    graph: Graph,
    playout: LocalPlayout<G>,
    rng: Xoshiro256PlusPlus,
    state: Box<State<G>>,
    path: Vec<(NodeId, usize)>,
    moves: Vec<Cell>,
}

impl<G: Geometry> FrameSearch<G> {
    fn new(frame: &Frame, model: Arc<Model>, tier: Tier, bytes: usize, seed: u64) -> Self {
        let region = convert(frame.region);
        let stones = region - convert(StoneSets::new(&frame.position).empty());
        let starts: Vec<_> =
            Color::BOTH.into_iter().map(|first| start(frame, first, tier)).collect();
        let mut search = Self {
            state: Box::new(State { board: starts[0], hash: 0, threats: None }),
            starts,
            region,
            worths: [
                (region, EMPTY_POINT),
                (stones, 1.0 - EMPTY_POINT),
                (convert(frame.target), TARGET_STONE),
            ],
            focus: convert(frame.focus),
            middle: 0.0,
            stake: 1.0,
            model,
            graph: Graph::new(bytes),
            playout: LocalPlayout::new(region),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            path: Vec::new(),
            moves: Vec::new(),
        };
        let scores: Vec<_> = (0..2 * SURVEY_PLAYOUTS)
            .map(|index| {
                search.go_to(Color::BOTH[index % 2], &[]);
                let areas = search.play_out();
                search.reward(areas)
            })
            .collect();
        let middle = scores.iter().sum::<f32>() / scores.len() as f32;
        let variance =
            scores.iter().map(|score| (score - middle).powi(2)).sum::<f32>() / scores.len() as f32;
        (search.middle, search.stake) = (middle, (2.0 * variance.sqrt()).max(LEAST_STAKE));
        search
    }

    fn go_to(&mut self, first: Color, moves: &[Move]) {
        self.state.board = self.starts[first as usize];
        (self.state.hash, self.state.threats) = (0, None);
        self.path.clear();
        self.moves.clear();
        moves.iter().for_each(|&mv| self.play(Cell::of_move::<G>(mv)));
    }

    #[inline(never)]
    fn play(&mut self, cell: Cell) {
        self.state.board.tier().run(
            #[inline(always)]
            || self.state.play(cell),
        );
    }

    /// The node of the present position, which is made if need be.
    fn node(&mut self, value: f32) -> NodeId {
        self.graph.find(self.state.key()).unwrap_or_else(|| {
            let priors = self.priors();
            self.graph.add(self.state.key(), value, &priors)
        })
    }

    /// The learned prior is flattened, because the move that solves a problem is often a surprise.
    #[inline(never)]
    fn priors(&self) -> Vec<(Cell, f32)> {
        let board = &self.state.board;
        let (moves, sums) = board.tier().run(
            #[inline(always)]
            || {
                let mut moves = board.empty_points() & self.region;
                for cell in moves.cells() {
                    if !board.is_legal(cell) || is_own_eye(board, cell, board.shape(cell)) {
                        moves.remove(cell);
                    }
                }
                (moves, prior_logits(board, &self.model, moves, &[]))
            },
        );
        let mut priors: Vec<_> = moves.cells().map(|cell| FLATTENING * sums[cell]).collect();
        softmax(&mut priors);
        let even = EVEN_SHARE / priors.len() as f32;
        let focus = match board.recent(0) {
            Cell::PASS => self.focus,
            last => self.focus | Bitboard::surrounding(last),
        };
        let stones = moves.cells().zip(priors).map(|(cell, prior)| {
            let share = if focus.contains(cell) { 1.0 } else { FAR_PRIOR };
            (cell, share * (even + (1.0 - EVEN_SHARE) * prior))
        });
        let retake = self.state.may_retake().then_some((board.ko(), RETAKE_PRIOR));
        stones.chain(retake).chain([(Cell::PASS, PASS_PRIOR)]).collect()
    }

    fn simulate(&mut self, root: NodeId) {
        let mut node = root;
        let expected = loop {
            let index = self.graph.select(node, node == root);
            let edge = self.graph.edges(node)[index];
            let value = self.graph.value(node);
            let value = if edge.visits > 0.0 { value.midpoint(edge.value) } else { value };
            let expected = self.state.board.to_move().sign() * value;
            self.path.push((node, index));
            self.moves.push(edge.cell);
            self.play(edge.cell);
            let is_ripe = edge.visits >= EXPAND_AFTER && !self.graph.is_full();
            let child = match edge.child {
                _ if self.state.board.passes() >= 2 => None,
                None if is_ripe => Some(self.node(-edge.value)),
                None => self.graph.find(self.state.key()),
                child => child,
            };
            // A line that repeats a position ends there.
            let child = child.filter(|&child| self.path.iter().all(|&(node, _)| node != child));
            self.graph.edges_mut(node)[index].child = child;
            let Some(child) = child else { break expected };
            node = child;
        };
        let leaf_mover = self.state.board.to_move();
        let areas = self.play_out();
        let reward = self.reward(areas);
        self.state.board.tier().run(
            #[inline(always)]
            || {
                self.playout.learn(reward - expected);
                self.back_up(leaf_mover, reward);
            },
        );
    }

    #[inline(always)]
    fn back_up(&mut self, leaf_mover: Color, reward: f32) {
        // The points that each colour was the first to take, looking on from some turn.
        let mut taken = [Bitboard::<G>::EMPTY; 2];
        for (turn, &cell) in self.moves.iter().enumerate().rev() {
            let mover =
                if (turn + self.path.len()).is_multiple_of(2) { leaf_mover } else { !leaf_mover };
            if cell != Cell::PASS {
                taken[mover as usize].insert(cell);
                taken[!mover as usize].remove(cell);
            }
            if let Some(&(node, index)) = self.path.get(turn) {
                let own = &taken[mover as usize];
                self.graph.update(node, index, mover.sign() * reward, |cell| own.contains(cell));
            }
        }
    }

    #[inline(never)]
    fn play_out(&mut self) -> [Bitboard<G>; 2] {
        let board = &mut self.state.board;
        board.tier().run(
            #[inline(always)]
            || {
                self.playout.finish(
                    board,
                    self.model.boosted_playout_weights(),
                    &mut self.rng,
                    &mut self.moves,
                );
                let (black, white) = (board.stones(Color::Black), board.stones(Color::White));
                let empty = board.empty_points() & self.region;
                let (of_black, of_white) = (black.flood(empty), white.flood(empty));
                [of_black - of_white, of_white - of_black]
            },
        )
    }

    /// Black's, with 0 for the mean playout.
    fn reward(&self, [black, white]: [Bitboard<G>; 2]) -> f32 {
        let score = |&(points, worth): &(Bitboard<G>, f32)| {
            worth * ((black & points).len() as f32 - (white & points).len() as f32)
        };
        let score = (self.worths.iter().map(score).sum::<f32>() - self.middle) / self.stake;
        score - self.state.threats.map_or(0.0, |(color, _)| THREAT_COST * color.sign())
    }
}

/// The frame's position with `first` to move. A ko ban is set by playing the capture again.
fn start<G: Geometry>(frame: &Frame, first: Color, tier: Tier) -> Board<G> {
    let Some((_, ko)) = frame.ban.filter(|&(color, _)| color == first) else {
        return Board::new(&frame.position, first, tier);
    };
    let mut before = frame.position.clone();
    let is_in_atari = |&stone: &Point| {
        before
            .border(&before.block(stone))
            .iter()
            .filter(|&&point| before.at(point).is_none())
            .count()
            == 1
    };
    let capture = before
        .size()
        .neighbors(ko)
        .filter(|&stone| before.block(stone).len() == 1)
        .find(is_in_atari);
    let Some(capture) = capture else { return Board::new(&before, first, tier) };
    before.set(capture, None);
    before.set(ko, Some(first));
    let mut board = Board::new(&before, !first, tier);
    board.play(Cell::of::<G>(capture));
    board
}

impl<G: Geometry> LocalSearch for FrameSearch<G> {
    fn run(&mut self, first: Color, moves: &[Move], simulations: u64) {
        self.go_to(first, moves);
        let root = self.node(0.0);
        for _ in 0..simulations {
            self.go_to(first, moves);
            self.simulate(root);
        }
    }

    fn candidates(&mut self, first: Color, moves: &[Move]) -> Vec<Candidate> {
        self.go_to(first, moves);
        let node = self.node(0.0);
        let edges = self.graph.edges(node).iter();
        edges
            .map(|edge| Candidate {
                mv: edge.cell.to_move::<G>(),
                prior: edge.prior,
                visits: edge.visits,
                value: edge.value,
                retakes_ko: self.state.is_retake(edge.cell),
            })
            .collect()
    }

    fn limit(&mut self, first: Color, mv: Move, ceiling: f32) {
        self.go_to(first, &[]);
        let root = self.node(0.0);
        for edge in
            self.graph.edges_mut(root).iter_mut().filter(|it| it.cell == Cell::of_move::<G>(mv))
        {
            (edge.ceiling, edge.value) = (ceiling, edge.value.min(ceiling));
        }
    }

    fn hint(&self, hash: u64, mover: Color) -> Option<Point> {
        let edges = self.graph.edges(self.graph.find(key(hash, mover, 0))?).iter();
        let best = edges.max_by(|a, b| a.visits.total_cmp(&b.visits))?;
        best.cell.to_move::<G>().point().filter(|_| best.visits >= HINT_VISITS)
    }

    fn sample(&mut self, first: Color, moves: &[Move]) -> Ending {
        self.go_to(first, moves);
        let (mut next, mut threatener) = (self.graph.find(self.state.key()), None);
        let has_threats = self.rng.random_bool(0.5);
        while let Some(node) = next.filter(|&node| self.path.iter().all(|step| step.0 != node)) {
            let mut draw = |may_retake: bool| {
                let edges = self.graph.edges(node).iter();
                let edges = edges.filter(|edge| {
                    edge.visits > 0.0 && (may_retake || !self.state.is_retake(edge.cell))
                });
                // The largest of these is drawn with a chance in proportion to the cube of its visits.
                let keyed =
                    edges.map(|edge| (libm::logf(self.rng.random()) / edge.visits.powi(3), *edge));
                keyed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, edge)| edge)
            };
            let mut edge = draw(true);
            if edge.is_some_and(|edge| self.state.is_retake(edge.cell)) {
                threatener = threatener.or(Some(self.state.board.to_move()));
                edge = if has_threats { edge } else { draw(false) };
            }
            let Some(edge) = edge else { break };
            self.path.push((node, 0));
            self.play(edge.cell);
            next = edge.child;
        }
        Ending { areas: self.play_out().map(convert), threatener }
    }
}
