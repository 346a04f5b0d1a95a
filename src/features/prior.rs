//! The rich features that give the tree its prior.

use super::{Canvas, Family, FeatureId, Replies, Vocabulary, phase, weight_class};
use crate::bits::{Bits, Cell, Geometry, ones};
use crate::board::{Board, Shape, Side};
use crate::tactics::{SelfAtari, atari_starts_ladder, is_laddered_after, is_own_eye};
use crate::types::Point;

/// What all the moves of one position share.
pub struct PriorFeatures<'a, G: Geometry> {
    board: &'a Board<G>,
    vocabulary: &'a Vocabulary,
    canvas: Canvas,
    replies: Replies<G>,
    recent: [Option<Point>; 4],
    size_class: usize,
    phase: usize,
}

impl<'a, G: Geometry> PriorFeatures<'a, G> {
    #[inline(always)]
    pub fn new(board: &'a Board<G>, vocabulary: &'a Vocabulary) -> Self {
        let mut replies = Replies::new();
        replies.find(board);
        let area = board.size().area();
        Self {
            board,
            vocabulary,
            canvas: Canvas::new(board),
            replies,
            recent: [0, 1, 2, 3].map(|age| board.recent(age).to_move::<G>().point()),
            size_class: usize::from(area > 11 * 11) + usize::from(area > 15 * 15),
            phase: phase(board),
        }
    }

    /// The moves that the tree considers: every legal one that fills no own eye, then the pass.
    #[inline(always)]
    pub fn moves(board: &'a Board<G>) -> impl Iterator<Item = Cell> {
        let sensible =
            |&cell: &Cell| board.is_legal(cell) && !is_own_eye(board, cell, board.shape(cell));
        board.empty_points().cells().filter(sensible).chain([Cell::NOWHERE])
    }

    /// Hands over the features of one of the [`Self::moves`].
    #[inline(always)]
    pub fn of(&self, cell: Cell, mut emit: impl FnMut(FeatureId)) {
        let board = self.board;
        if cell == Cell::NOWHERE {
            return emit(Family::Pass.at([board.passes().into(), self.phase]));
        }
        let (point, shape) = (cell.point::<G>(), board.shape(cell));
        let distances = self.recent.map(|earlier| earlier.map_or(1, |to| distance(point, to)));
        for (age, distance) in distances.into_iter().enumerate() {
            emit(Family::Distance.at([self.size_class, age, distance]));
        }
        emit(Family::Distances.at([distances[0], distances[1]]));

        let size = board.size();
        let across = point.column().min(size.width() - 1 - point.column());
        let up = point.row().min(size.height() - 1 - point.row());
        emit(Family::Place.at([self.size_class, self.phase, across.min(up), across.max(up)]));

        let touches_last = matches!(distances[0], 2 | 3);
        emit(Family::Shape.at([touches_last.into(), self.vocabulary.shape(shape)]));
        ones(self.replies.reasons(cell)).for_each(|reason| emit(Family::Reason.at([reason])));

        let mut levels = 0;
        for hash in self.canvas.hashes(point) {
            let Some(pattern) = self.vocabulary.pattern(hash) else { break };
            emit(pattern);
            levels += 1;
        }
        emit(Family::Familiarity.at([levels, distances[0]]));

        if shape.find(Side::Empty).count() + shape.find(Side::Edge).count() < 4 {
            self.of_contact(cell, shape, across.min(up), &mut emit);
        }
    }

    /// The features of a move that touches a stone.
    #[inline(always)]
    fn of_contact(&self, cell: Cell, shape: Shape, line: usize, emit: &mut impl FnMut(FeatureId)) {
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
        let laddered = usize::from(liberties == 2 && is_laddered_after(board, cell, shape));
        if liberties == 2 {
            emit(Family::TwoLiberties.at([weight_class(stones), laddered]));
        }
        if let Some(kind) = SelfAtari::of(board, cell, shape) {
            let gives_atari = shape.has(Side::EnemyWithTwo).into();
            emit(Family::SelfAtari.at([kind as usize, weight_class(stones), gives_atari]));
        }
        for friend in friends.iter().filter(|&head| board.liberty_count(head) == 1) {
            emit(Family::Escape.at([
                weight_class(board.chain_size(friend)),
                liberties - 1,
                laddered,
            ]));
        }

        let in_ko_fight = usize::from(board.ko() != Cell::NOWHERE);
        let ataris = enemies.iter().filter(|&head| board.liberty_count(head) == 2).count();
        for enemy in enemies.iter() {
            let class = weight_class(board.chain_size(enemy));
            match board.liberty_count(enemy) {
                1 => {
                    let saved = self.stones_in_atari(board.weak_neighbors(enemy, !mover, 1));
                    let saved = if saved == 0 { 0 } else { 1 + weight_class(saved) };
                    let if_it_ran = board.liberties_of_stone(cell, !mover).len();
                    emit(Family::Capture.at([class, saved, if_it_ran, in_ko_fight]));
                }
                2 => {
                    let works = atari_starts_ladder(board, cell, enemy).into();
                    emit(Family::Atari.at([class, works, ataris - 1, in_ko_fight]));
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn stones_in_atari(&self, heads: Bits<G>) -> usize {
        heads.cells().map(|head| self.board.chain_size(head)).sum()
    }
}

/// Grows like the radius of a circle: 2 beside, 3 diagonal, 4 a jump, 5 a knight's move.
#[inline(always)]
fn distance(a: Point, b: Point) -> usize {
    let (dx, dy) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    dx + dy + dx.max(dy)
}
