//! The prior's features of a move that touches a stone: captures, ataris, ladders, semeai and ko.

use crate::board::{Bitboard, Board, Cell, Content, Geometry, Grid, Pattern3, Side, weight_class};
use crate::go::Color;
use crate::policy::features::{Conditions, Family, FeatureId, Predicate};
use crate::tactics::{SelfAtari, atari_starts_ladder, is_laddered_after};

/// A chain with more liberties than this is in no capturing race yet.
const RACE_LIBERTIES: usize = 5;
/// One with no more than this can be caught by a move that does not touch it, such as a net.
const NET_LIBERTIES: usize = 4;

/// What is known of the chains of one position.
pub struct Contacts<'a, G: Geometry> {
    board: &'a Board<G>,
    ownership: &'a [u8],
    /// For the head of each chain, the fewest liberties of a hostile chain that it touches.
    weakest_rival: Grid<G, u8>,
}

impl<'a, G: Geometry> Contacts<'a, G> {
    #[inline(always)]
    pub fn new(board: &'a Board<G>, ownership: &'a [u8]) -> Self {
        let mut weakest_rival = Grid::<G, u8>::filled(u8::MAX);
        for black in board.stones(Color::Black).cells() {
            for side in board.ring(black).find(Content::White).sides().iter() {
                let white = black.step::<G>(side);
                for (stone, rival) in [(black, white), (white, black)] {
                    let weakest = &mut weakest_rival[board.head(stone)];
                    *weakest = board.liberty_count(rival).min(usize::from(*weakest)) as u8;
                }
            }
        }
        Self { board, ownership, weakest_rival }
    }

    /// From 0 if playouts always give `cell` to the enemy, to 8.
    #[inline(always)]
    pub fn ownership(&self, cell: Cell) -> Option<usize> {
        let for_black = *self.ownership.get(self.board.size().index(cell.point::<G>()))?;
        Some(usize::from(if self.board.to_move() == Color::Black {
            for_black
        } else {
            8 - for_black
        }))
    }

    #[inline(always)]
    pub fn describe(
        &self,
        cell: Cell,
        shape: Pattern3,
        line: usize,
        conditions: &mut Conditions<G>,
        emit: &mut impl FnMut(FeatureId),
    ) {
        let (board, mover) = (self.board, self.board.to_move());
        let (friends, enemies) =
            (board.chains_beside(cell, mover), board.chains_beside(cell, !mover));
        let liberties = board.liberties_after(cell, shape).len();
        emit(Family::Contact.at([friends.count(), enemies.count(), line]));
        for (family, chains) in [(Family::Support, friends), (Family::Pressure, enemies)] {
            // Of equally weak chains the largest counts, so that no direction is favoured.
            let strength =
                |head| (board.liberty_count(head), 3 - weight_class(board.chain_size(head)));
            if let Some((fewest, lightness)) = chains.iter().map(strength).min() {
                emit(family.at([fewest - 1, 3 - lightness, liberties - 1]));
            }
        }

        let stones = 1 + friends.iter().map(|head| board.chain_size(head)).sum::<usize>();
        let laddered = liberties == 2 && is_laddered_after(board, cell, shape);
        if liberties == 2 {
            emit(Family::TwoLiberties.at([weight_class(stones), laddered.into()]));
        }
        let self_atari = SelfAtari::of(board, cell, shape);
        if let Some(kind) = self_atari {
            let gives_atari = shape.has(Side::EnemyWithTwo).into();
            emit(Family::SelfAtari.at([kind as usize, weight_class(stones), gives_atari]));
        }
        for (what, holds) in [
            (Predicate::Captures, shape.has(Side::EnemyInAtari)),
            (Predicate::Escapes, shape.has(Side::OwnInAtari)),
            (Predicate::Ataris, shape.has(Side::EnemyWithTwo)),
            (Predicate::SelfAtari, liberties == 1),
            (Predicate::LeavesTwo, liberties == 2),
            (Predicate::LeavesThree, liberties == 3),
            (Predicate::Laddered, laddered),
            (Predicate::Connects, friends.count() > 1),
            (Predicate::Separates, enemies.count() > 1),
            (Predicate::TakesKo, self_atari == Some(SelfAtari::Ko)),
        ] {
            conditions.note(what, cell, holds);
        }

        for friend in friends.iter() {
            let (had, class) =
                (board.liberty_count(friend), weight_class(board.chain_size(friend)));
            if had == 1 {
                emit(Family::Escape.at([class, liberties - 1, laddered.into()]));
                let is_walled_in = !shape.has(Side::Empty) && enemies.count() == 0;
                if class == 0 && is_walled_in {
                    emit(self.ko(1, friend));
                }
            }
            if let Some(rival) = self.rival_in_race(friend) {
                let gain = (liberties + 1).saturating_sub(had);
                emit(Family::RaceDefence.at([had - 1, class, rival - 1, gain]));
            }
            self.fate(0, cell, friend, emit);
        }

        let ataris = enemies.iter().filter(|&head| board.liberty_count(head) == 2).count();
        for enemy in enemies.iter() {
            let (has, class) = (board.liberty_count(enemy), weight_class(board.chain_size(enemy)));
            if has == 1 {
                let prisoners = board.weak_neighbors(enemy, !mover, 1).cells();
                let saved = prisoners.map(|head| board.chain_size(head)).sum();
                let saved = if saved == 0 { 0 } else { 1 + weight_class(saved) };
                let if_it_ran = board.liberties_of_stone(cell, !mover).len();
                emit(Family::Capture.at([class, saved, if_it_ran, self.in_ko_fight()]));
                if self_atari == Some(SelfAtari::Ko) {
                    emit(self.ko(0, enemy));
                }
            } else if has == 2 {
                let works = atari_starts_ladder(board, cell, enemy);
                emit(Family::Atari.at([class, works.into(), ataris - 1, self.in_ko_fight()]));
                conditions.note(Predicate::StartsLadder, cell, works);
            }
            if let Some(rival) = self.rival_in_race(enemy) {
                let is_shared = friends.iter().any(|head| board.liberty_count(head) == rival);
                emit(Family::RaceAttack.at([has - 1, class, rival - 1, is_shared.into()]));
                conditions.note(
                    Predicate::LeadsRace,
                    cell,
                    has > 1 && (has..=has + 1).contains(&rival),
                );
            }
            self.fate(1, cell, enemy, emit);
        }
    }

    /// The features of those of `moves` that are on or beside a liberty of a chain with few.
    #[inline(always)]
    pub fn describe_second_liberties(
        &self,
        moves: Bitboard<G>,
        emit: &mut impl FnMut(Cell, FeatureId),
    ) {
        let board = self.board;
        for (side, color) in [board.to_move(), !board.to_move()].into_iter().enumerate() {
            for head in board.stones(color).cells() {
                let count = board.liberty_count(head);
                if board.head(head) != head || count > NET_LIBERTIES {
                    continue;
                }
                let (liberties, class) =
                    (board.liberties(head), weight_class(board.chain_size(head)));
                let near = liberties.dilate() & board.empty_points();
                let further = near.len() - count;
                for cell in (near & moves).cells() {
                    let beside = Bitboard::single(cell).dilate() & liberties;
                    let touched = if liberties.contains(cell) { 0 } else { beside.len() };
                    emit(
                        cell,
                        Family::SecondLiberties.at([side, count - 1, class, further, touched]),
                    );
                }
            }
        }
    }

    /// The liberties of the weakest rival of a chain that is short of liberties and has a rival.
    #[inline(always)]
    fn rival_in_race(&self, head: Cell) -> Option<usize> {
        let rival = self.weakest_rival[head];
        (rival < u8::MAX && self.board.liberty_count(head) <= RACE_LIBERTIES)
            .then_some(rival.into())
    }

    /// How the playouts treat a chain beside `cell`, going by its stones there.
    #[inline(always)]
    fn fate(&self, side: usize, cell: Cell, head: Cell, emit: &mut impl FnMut(FeatureId)) {
        let board = self.board;
        if !self.ownership.is_empty() {
            let stones = cell.sides::<G>().into_iter().filter(|&near| board.head(near) == head);
            let grade = stones.filter_map(|stone| self.ownership(stone)).min().unwrap_or(4);
            let class = weight_class(board.chain_size(head));
            emit(Family::Fate.at([side, board.liberty_count(head) - 1, class, grade]));
        }
    }

    #[inline(always)]
    fn ko(&self, role: usize, stone: Cell) -> FeatureId {
        let age = (0..4).find(|&age| self.board.recent(age) == stone).unwrap_or(4);
        Family::Ko.at([role, self.in_ko_fight(), age])
    }

    #[inline(always)]
    fn in_ko_fight(&self) -> usize {
        (self.board.ko() != Cell::NOWHERE).into()
    }
}
