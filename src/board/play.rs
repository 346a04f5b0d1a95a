//! Everything that changes the board.

use std::hint::select_unpredictable;

use super::{Board, ChainInfo, Content, Side};
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Color;

impl<G: Geometry> Board<G> {
    /// Makes a legal move for the player whose turn it is. [`Cell::PASS`] passes.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        let color = self.to_move;
        let mut captured = 0;
        let mut ko = Cell::NOWHERE;
        if cell == Cell::PASS {
            self.passes = self.passes.saturating_add(1);
        } else {
            debug_assert!(self.is_legal(cell));
            self.passes = 0;
            let captured_sides = self.shape(cell).find(Side::EnemyInAtari);
            for victim in captured_sides.iter().map(|side| cell.step::<G>(side)) {
                if self.contents[victim] != Content::Empty {
                    captured += self.capture(victim, color);
                    ko = victim;
                }
            }
            let is_lone_in_atari = self.put_stone(cell, color);
            let is_ko = (captured == 1) & is_lone_in_atari;
            ko = select_unpredictable(is_ko, ko, Cell::NOWHERE);
        }
        self.ko = ko;
        self.to_move = !color;
        self.recent = [cell, self.recent[0], self.recent[1], self.recent[2]];
        self.captured = [captured, self.captured[0]];
    }

    /// Forgets the last pass, so that a pass now does not end the game.
    pub fn resume(&mut self) {
        self.passes = 0;
    }

    /// One step of a Fisher-Yates shuffle of the empty points: calls with `nth` = 0, 1, 2... draw
    /// distinct points, each uniformly by `random`.
    #[inline(always)]
    pub fn draw_empty(&mut self, nth: u16, random: u32) -> Cell {
        let offset = (u64::from(random) * u64::from(self.empty_count - nth)) >> 32;
        let (front, chosen) = (Cell(nth), Cell(nth + offset as u16));
        let (displaced, drawn) = (self.empties[front], self.empties[chosen]);
        (self.empties[chosen], self.places[displaced]) = (displaced, chosen);
        (self.empties[front], self.places[drawn]) = (drawn, front);
        drawn
    }

    /// Puts down a stone that captures nothing, and says whether it stands alone and in atari.
    #[inline(always)]
    pub(super) fn put_stone(&mut self, cell: Cell, color: Color) -> bool {
        let liberties = self.liberties_of_stone(cell, color);
        let (ring, count) = (self.rings[cell], liberties.len() as u16);
        self.set_content(cell, Content::of(color));
        self.stones[color as usize].insert(cell);
        self.empty_count -= 1;
        let (last, place) = (self.empties[Cell(self.empty_count)], self.places[cell]);
        (self.empties[place], self.places[last]) = (last, place);

        for side in ring.find(Content::of(!color)).sides().iter() {
            let head = self.heads[cell.step::<G>(side)];
            let count = self.liberty_counts[head] - u16::from(self.liberties[head].remove(cell));
            self.set_liberty_count(head, !color, count);
        }

        let mut head = cell;
        self.next_stone[cell] = cell;
        self.sizes[cell] = 1;
        for side in ring.find(Content::of(color)).sides().iter() {
            head = self.merge(self.heads[cell.step::<G>(side)], head);
        }
        self.liberties[head] = liberties;
        self.set_liberty_count(head, color, count);
        (count == 1) & !ring.find(Content::of(color)).sides().any()
    }

    /// Joins two chains by relabelling the smaller, and returns the head of both.
    #[inline(always)]
    fn merge(&mut self, a: Cell, b: Cell) -> Cell {
        if a == b {
            return a;
        }
        let a_is_larger = self.sizes[a] >= self.sizes[b];
        let (kept, joined) = select_unpredictable(a_is_larger, (a, b), (b, a));
        let mut stone = joined;
        loop {
            self.heads[stone] = kept;
            stone = self.next_stone[stone];
            if stone == joined {
                break;
            }
        }
        (self.next_stone[a], self.next_stone[b]) = (self.next_stone[b], self.next_stone[a]);
        self.sizes[kept] += self.sizes[joined];
        self.in_atari.remove(joined);
        kept
    }

    /// Takes the chain of `victim` off the board, and returns its size.
    #[inline(always)]
    fn capture(&mut self, victim: Cell, captor: Color) -> u16 {
        let size = self.sizes[self.heads[victim]];
        self.in_atari.remove(self.heads[victim]);
        let mut stone = victim;
        for _ in 0..size {
            self.stones[!captor as usize].remove(stone);
            self.vacate(stone);
            for side in self.rings[stone].find(Content::of(captor)).sides().iter() {
                let head = self.heads[stone.step::<G>(side)];
                let gained = u16::from(self.liberties[head].insert(stone));
                self.set_liberty_count(head, captor, self.liberty_counts[head] + gained);
            }
            stone = self.next_stone[stone];
        }
        size
    }

    /// Makes `cell` an empty point. The chains beside it are left to the caller.
    #[inline(always)]
    pub(super) fn vacate(&mut self, cell: Cell) {
        self.set_content(cell, Content::Empty);
        self.heads[cell] = cell;
        (self.sizes[cell], self.liberty_counts[cell]) = (0, 0);
        self.set_info(cell, ChainInfo::EMPTY);
        self.liberties[cell] = Bitboard::single(cell);
        let place = Cell(self.empty_count);
        (self.empties[place], self.places[cell]) = (cell, place);
        self.empty_count += 1;
    }

    #[inline(always)]
    fn set_content(&mut self, cell: Cell, content: Content) {
        let change = std::mem::replace(&mut self.contents[cell], content) as u16 ^ content as u16;
        for direction in 0..8 {
            let opposite = direction ^ 2;
            self.rings.toward_mut(cell, direction).0 ^= change << (2 * opposite);
        }
    }

    #[inline(always)]
    fn set_info(&mut self, head: Cell, info: ChainInfo) {
        self.liberty_classes[head] = info.liberty_classes;
        [self.sides[0][head], self.sides[1][head]] = info.sides;
    }

    #[inline(always)]
    fn set_liberty_count(&mut self, head: Cell, color: Color, count: u16) {
        self.liberty_counts[head] = count;
        self.set_info(head, ChainInfo::of_chain(color, count, self.sizes[head]));
        self.in_atari.set(head, (count == 1) & (self.sizes[head] > 1));
    }
}
