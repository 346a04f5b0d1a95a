//! The fast board: bitboards, with chains, liberties and 3x3 codes kept incrementally.
//!
//! It never allocates and is copied rather than undone. It knows simple ko and refuses suicide.

mod bitboard;
mod chain_info;
mod geometry;
mod pattern3;
mod play;
mod queries;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

pub use bitboard::{Bitboard, ones};
use chain_info::{ChainInfo, LibertyClasses};
pub use chain_info::{LibertyClass, weight_class};
pub(crate) use geometry::with_geometry;
pub use geometry::{Cell, Geometry, Grid, Layout};
#[cfg_attr(one_geometry, allow(unused_imports))]
pub use geometry::{UpTo10, UpTo15, UpTo19, UpTo25};
pub use pattern3::{Content, Neighbors8, Pattern3, Side};

use crate::go::{Color, Game, Move, Position, Size};
use crate::platform::cpu::{Tier, portably};

/// A position and the player to move.
///
/// A chain's data is stored at its head, one of its stones. To spare branches, an empty point is
/// the head of a chain whose only liberty is itself, and the edge is a chain with none.
#[derive(Clone, Copy)]
pub struct Board<G: Geometry> {
    liberties: Grid<G, Bitboard<G>>,
    liberty_counts: Grid<G, u16>,
    sizes: Grid<G, u16>,
    /// The two parts of each chain's [`ChainInfo`].
    liberty_classes: Grid<G, LibertyClasses>,
    sides: [Grid<G, Side>; 2],
    heads: Grid<G, Cell>,
    /// Links the stones of each chain in a circle.
    next_stone: Grid<G, Cell>,
    contents: Grid<G, Content>,
    /// The contents of each cell's eight neighbours.
    rings: Grid<G, Neighbors8>,
    /// Each point's distance to the nearest edge, 0 on the first line.
    lines: Grid<G, u8>,
    /// A list of the empty points in no order, to draw from at random.
    empties: Grid<G, Cell>,
    /// Each empty point's index in `empties`.
    places: Grid<G, Cell>,
    empty_count: u16,
    stones: [Bitboard<G>; 2],
    points: Bitboard<G>,
    /// The heads of the chains of two stones or more that are in atari.
    in_atari: Bitboard<G>,
    to_move: Color,
    ko: Cell,
    /// The last moves, the latest first.
    recent: [Cell; 4],
    /// How many stones each of the last two moves captured.
    captured: [u16; 2],
    passes: u8,
    size: Size,
    tier: Tier,
}

impl<G: Geometry> Board<G> {
    /// A board with these stones, no ko and no earlier moves.
    pub fn new(position: &Position, to_move: Color, tier: Tier) -> Self {
        let mut board = Self {
            liberties: Grid::filled(Bitboard::EMPTY),
            liberty_counts: Grid::filled(0),
            sizes: Grid::filled(0),
            liberty_classes: Grid::filled(ChainInfo::EDGE.liberty_classes),
            sides: ChainInfo::EDGE.sides.map(Grid::filled),
            heads: Grid::filled(Cell::NOWHERE),
            next_stone: Grid::filled(Cell::NOWHERE),
            contents: Grid::filled(Content::Edge),
            rings: Grid::filled(Neighbors8(u16::MAX)),
            lines: Grid::filled(0),
            empties: Grid::filled(Cell::NOWHERE),
            places: Grid::filled(Cell::NOWHERE),
            empty_count: 0,
            stones: [Bitboard::EMPTY; 2],
            points: Bitboard::EMPTY,
            in_atari: Bitboard::EMPTY,
            to_move,
            ko: Cell::NOWHERE,
            recent: [Cell::NOWHERE; 4],
            captured: [0; 2],
            passes: 0,
            size: position.size(),
            tier,
        };
        for cell in position.size().points().map(Cell::of::<G>) {
            board.points.insert(cell);
            board.lines[cell] = board.size.lines(cell.point::<G>())[0] as u8;
            board.vacate(cell);
        }
        // Every chain has a liberty, so no order of placing the stones captures any.
        for (color, stone) in position.stones() {
            board.put_stone(Cell::of::<G>(stone), color);
        }
        board
    }

    /// The present position of `game`, with its ko and its last moves.
    pub fn of_game(game: &Game, to_move: Color, tier: Tier) -> Self {
        let mut board = Self::new(game.position(), to_move, tier);
        board.ko = game.ko_point(to_move).map_or(Cell::NOWHERE, Cell::of::<G>);
        for (age, &(color, mv)) in game.moves().iter().rev().take(4).enumerate() {
            // Features assume that the recent moves alternate and that the last stone is still
            // there.
            if (color == to_move) != (age % 2 == 1) || age == 0 && board.is_vacated(mv) {
                break;
            }
            board.recent[age] = Cell::of_move::<G>(mv);
        }
        board.captured = [0, 1].map(|age| game.captured_by_move(age) as u16);
        board.passes = u8::from(game.moves().last() == Some(&(!to_move, Move::Pass)));
        board
    }

    fn is_vacated(&self, mv: Move) -> bool {
        mv.point().is_some_and(|point| self.content(Cell::of::<G>(point)) == Content::Empty)
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    pub fn tier(&self) -> BoardTier<G> {
        BoardTier(self.tier, PhantomData)
    }

    #[inline(always)]
    #[expect(clippy::wrong_self_convention, reason = "it names the player, and converts nothing")]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Where the mover may not retake a ko, or [`Cell::NOWHERE`].
    #[inline(always)]
    pub fn ko(&self) -> Cell {
        self.ko
    }

    /// The move made `age` turns before the last, up to 3.
    #[inline(always)]
    pub fn recent(&self, age: usize) -> Cell {
        self.recent[age]
    }

    /// How many stones the last move (0) or the one before it (1) captured.
    #[inline(always)]
    pub fn captured(&self, age: usize) -> usize {
        self.captured[age].into()
    }

    /// How many passes in a row were made last.
    #[inline(always)]
    pub fn passes(&self) -> u8 {
        self.passes
    }

    #[inline(always)]
    pub fn content(&self, cell: Cell) -> Content {
        self.contents[cell]
    }

    /// The contents of the eight neighbours of `cell`.
    #[inline(always)]
    pub fn ring(&self, cell: Cell) -> Neighbors8 {
        self.rings[cell]
    }

    /// The distance to the nearest edge, 0 on the first line.
    #[inline(always)]
    pub fn line(&self, cell: Cell) -> usize {
        self.lines[cell].into()
    }

    #[inline(always)]
    pub fn stones(&self, color: Color) -> Bitboard<G> {
        self.stones[color as usize]
    }

    #[inline(always)]
    pub fn points(&self) -> Bitboard<G> {
        self.points
    }

    /// The stone that represents the chain of `stone`. All stones of a chain have the same head.
    #[inline(always)]
    pub fn head(&self, stone: Cell) -> Cell {
        self.heads[stone]
    }

    #[inline(always)]
    pub fn empty_points(&self) -> Bitboard<G> {
        self.points - (self.stones[0] | self.stones[1])
    }

    /// A stone of each of `color`'s chains of two or more that is in atari.
    #[inline(always)]
    pub fn in_atari(&self, color: Color) -> Bitboard<G> {
        self.in_atari & self.stones(color)
    }

    #[inline(always)]
    pub fn empty_count(&self) -> u16 {
        self.empty_count
    }

    #[inline(always)]
    pub fn liberties(&self, stone: Cell) -> Bitboard<G> {
        self.liberties[self.heads[stone]]
    }

    #[inline(always)]
    pub fn liberty_count(&self, stone: Cell) -> usize {
        self.liberty_counts[self.heads[stone]].into()
    }

    #[inline(always)]
    pub fn chain_size(&self, stone: Cell) -> usize {
        self.sizes[self.heads[stone]].into()
    }
}

/// The instructions for the code of one geometry.
#[derive(Clone, Copy)]
pub struct BoardTier<G>(Tier, PhantomData<G>);

impl<G: Geometry> BoardTier<G> {
    /// As [`Tier::run`]. Boards beyond 19x19 are rare and their code is the largest, so it is
    /// compiled only portably.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        if const { G::STRIDE > UpTo19::STRIDE } { portably(work) } else { self.0.run(work) }
    }
}
