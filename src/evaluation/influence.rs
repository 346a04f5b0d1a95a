//! How the stones' ownership spreads over the empty points. It is kept in whole numbers, whose
//! sums do not depend on their order, so that it is the same in every symmetry.

use super::AnyBoard;
use crate::board::{Board, Cell, Grid};

/// The ownership of a point that is sure to be the mover's.
pub const SURE: i32 = 1 << 12;
/// How often each empty point takes the mean of its neighbours.
const ROUNDS: usize = 14;

/// For each cell, from `-SURE` to `SURE`.
pub type Values = Grid<AnyBoard, i32>;

/// The mean of each point's neighbours, once the stones' values have diffused.
pub fn influence(board: &Board<AnyBoard>, of_stone: impl Fn(Cell) -> i32) -> Values {
    let (mut values, mut on_board) = (Values::filled(0), Values::filled(0));
    board.points().cells().for_each(|cell| on_board[cell] = 1);
    (board.points() - board.empty_points()).cells().for_each(|cell| values[cell] = of_stone(cell));
    for round in 0..=ROUNDS {
        let (old, changing) =
            (values, if round < ROUNDS { board.empty_points() } else { board.points() });
        for cell in changing.cells() {
            let [total, neighbors] =
                [&old, &on_board].map(|it| it.beside(cell).iter().sum::<i32>());
            values[cell] = total / neighbors.max(1);
        }
    }
    values
}

/// The nearest of so many even `grades`, from 0 for `-SURE`.
pub fn grade(value: i32, grades: usize) -> usize {
    ((value + SURE) as usize * (grades - 1) + SURE as usize) / (2 * SURE as usize)
}

/// The mean value of some cells, if there are any.
pub fn mean(values: &Values, cells: impl Iterator<Item = Cell>) -> Option<i32> {
    let (total, count) =
        cells.fold((0i32, 0), |(total, count), cell| (total + values[cell], count + 1));
    total.checked_div(count)
}
