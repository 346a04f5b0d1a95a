//! Which moves of a fight are read, and in what order.

use super::count::Liberties;
use super::node::{Node, SPARE};
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Color;

/// A position with more irregular points than this is not read.
pub const MAX_IRREGULAR: usize = 12;
/// Room for the irregular points, the points of two eyes, two plain liberties and the pass.
const MAX_MOVES: usize = MAX_IRREGULAR + 12;

/// The moves worth reading in one position, the most promising first.
pub struct Moves {
    cells: [Cell; MAX_MOVES],
    length: usize,
}

impl Moves {
    #[inline(always)]
    pub fn new<G: Geometry>(node: &Node<G>, liberties: &Liberties<G>, killer: Color) -> Self {
        let (own, enemy) = (node.mover() as usize, !node.mover() as usize);
        let Liberties { outside, shared, eyes, irregular, .. } = *liberties;
        let (empty, is_race) =
            (node.position.empty_points(), !node.chains[killer as usize].is_empty());
        let of_chain = |side: usize| node.chains[side].dilate() & empty;
        let last_liberty = |side: usize| match node.is_in_atari(side) {
            true => of_chain(side),
            false => Bitboard::EMPTY,
        };
        // Filling one's own eye helps only if that captures the stones in it.
        let own_eye =
            if (eyes[own] & empty).len() == 1 { eyes[own] & empty } else { Bitboard::EMPTY };
        let inside = (irregular | (eyes[0] | eyes[1])) - (node.walls[0] | node.walls[1]).dilate();
        let vital = irregular & inside.seen_twice(0);
        let plain = Bitboard::single(outside[enemy].first());

        let mut moves = Self { cells: [Cell::PASS; MAX_MOVES], length: 0 };
        let mut listed = Bitboard::single(node.position.ko);
        // Ataris come first, then the points that make or take eyes. Shared liberties come late,
        // since filling one costs the mover a liberty too.
        for class in [
            last_liberty(enemy),
            last_liberty(own) & irregular,
            vital & beside_three(inside),
            vital,
            if is_race { plain } else { Bitboard::EMPTY },
            irregular & of_chain(enemy) & node.walls[own].dilate(),
            irregular & inside.dilate(),
            irregular,
            plain,
            eyes[enemy] & empty,
            Bitboard::single(shared.first()),
            own_eye,
        ] {
            (class - listed).cells().for_each(|cell| moves.push(cell));
            listed = listed | class;
        }
        if node.spare[enemy] > 0 {
            moves.push(SPARE);
        }
        // The killer gains nothing by waiting.
        if node.mover() != killer {
            moves.push(Cell::PASS);
        }
        moves
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell) {
        self.cells[self.length] = cell;
        self.length = (self.length + 1).min(MAX_MOVES - 1);
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.cells[..self.length].iter().copied()
    }
}

/// The cells that have three neighbours or more in `set`.
#[inline(always)]
fn beside_three<G: Geometry>(set: Bitboard<G>) -> Bitboard<G> {
    let (a, b) = (set.seen_toward(0), set.seen_toward(1));
    let (c, d) = (set.seen_toward(2), set.seen_toward(3));
    (a & b & (c | d)) | (c & d & (a | b))
}
