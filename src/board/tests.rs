use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::{UpTo10, UpTo15, UpTo19, UpTo25};
use crate::go::{Point, Rules};

fn points<G: Geometry>(bits: Bitboard<G>) -> Vec<Point> {
    bits.cells().map(Cell::point::<G>).collect()
}

fn neighbor(size: Size, point: Point, direction: usize) -> Option<Point> {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
    let (dx, dy) = steps[direction];
    let near =
        Point::new(point.column().checked_add_signed(dx)?, point.row().checked_add_signed(dy)?);
    near.filter(|&near| size.contains(near))
}

fn shape_by_referee(position: &Position, point: Point, mover: Color) -> Pattern3 {
    Pattern3((0..8).fold(0, |code, direction| {
        let near = neighbor(position.size(), point, direction);
        let stone = near.and_then(|near| Some((near, u32::from(position.at(near)? != mover))));
        code | match (direction < 4, near, stone) {
            (true, None, _) => 1 << (8 + 3 * direction),
            (false, None, _) => 3 << (2 * (direction - 4)),
            (true, _, Some((near, enemy))) => {
                (position.liberties(near).len().min(3) as u32 * 2 + enemy) << (8 + 3 * direction)
            }
            (false, _, Some((_, enemy))) => (1 + enemy) << (2 * (direction - 4)),
            (_, Some(_), None) => 0,
        }
    }))
}

fn assert_agrees<G: Geometry>(board: &Board<G>, game: &Game) {
    let (position, mover) = (game.position(), game.to_move());
    for chain in position.chains() {
        let expected = position.liberties(chain[0]);
        let marked = chain.iter().filter(|&&stone| board.in_atari.contains(Cell::of::<G>(stone)));
        assert_eq!(marked.count(), usize::from(expected.len() == 1 && chain.len() > 1));
        for cell in chain.iter().map(|&stone| Cell::of::<G>(stone)) {
            assert_eq!(points(board.liberties(cell)), expected, "\n{position}");
            assert_eq!(
                (board.liberty_count(cell), board.chain_size(cell)),
                (expected.len(), chain.len())
            );
            assert!(chain.contains(&board.next_stone[cell].point::<G>()));
        }
        let (stone, color) = (Cell::of::<G>(chain[0]), position.at(chain[0]).unwrap());
        for most in 1..=5 {
            let is_weak = |&near: &Point| {
                position.at(near) == Some(!color) && position.liberties(near).len() <= most
            };
            let heads = position
                .border(&chain)
                .into_iter()
                .filter(is_weak)
                .map(|near| board.head(Cell::of::<G>(near)).point::<G>());
            assert_eq!(
                points(board.weak_neighbors(stone, color, most)),
                points(Bitboard::<G>::of_points(heads))
            );
        }
    }
    let empty: Vec<_> = game.size().points().filter(|&point| game.stone(point).is_none()).collect();
    let mut listed: Vec<_> =
        (0..board.empty_count()).map(|place| board.empties[Cell(place)].point::<G>()).collect();
    listed.sort();
    assert_eq!((&listed, &points(board.empty_points())), (&empty, &empty));
    for point in empty {
        let cell = Cell::of::<G>(point);
        assert_eq!(
            board.shape(cell),
            shape_by_referee(position, point, mover),
            "{point}\n{position}"
        );
        assert!(board.shape(cell).is_possible());
        let nearby =
            [mover, !mover].map(|color| (Bitboard::surrounding(cell) & board.stones(color)).len());
        assert_eq!(board.stones_surrounding(cell), nearby, "{point}\n{position}");
        assert_eq!(
            board.is_legal(cell),
            game.is_legal(mover, Move::Play(point)),
            "{point}\n{position}"
        );
    }
    let mut by_area = game.clone();
    by_area.set_rules(Rules::Cgos);
    let [black, white] = board.areas().map(|area| area.len() as f32);
    assert_eq!(black - white - game.komi(), by_area.score(&[]).points_for(Color::Black));
}

fn replay_random_game<G: Geometry>(size: Size, seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(size);
    game.set_rules(Rules::Japanese);
    let tier = if seed.is_multiple_of(2) { Tier::detect() } else { Tier::PORTABLE };
    let mut board = Board::<G>::of_game(&game, Color::Black, tier);
    for _ in 0..3 * size.area() {
        let (mover, hash) = (game.to_move(), game.position().hash());
        let drawn = board.draw_empty(0, rng.random());
        let cell = if board.is_legal(drawn) { drawn } else { Cell::PASS };
        let change = board.hash_change(cell);
        let foreseen = (cell == drawn).then(|| board.liberties_after(cell, board.shape(cell)));
        game.play(mover, cell.to_move::<G>()).unwrap();
        tier.run(
            #[inline(always)]
            || board.play(cell),
        );

        assert_eq!(hash ^ change, game.position().hash());
        assert_eq!(board.captured(0), game.captured_by_move(0));
        assert_eq!(board.ko().to_move::<G>().point(), game.ko_point(!mover));
        if let Some(foreseen) = foreseen {
            assert_eq!(points(foreseen), game.position().liberties(cell.point::<G>()));
        }
        for color in Color::BOTH {
            let stones = game.position().stones().filter(|stone| stone.0 == color);
            assert_eq!(
                points(board.stones(color)),
                stones.map(|stone| stone.1).collect::<Vec<_>>()
            );
        }
        if rng.random_range(0..size.area()) < 16 {
            assert_agrees(&board, &game);
            assert_agrees(&Board::<G>::of_game(&game, !mover, tier), &game);
        }
    }
}

fn replay_on_every_geometry_that_fits(width: usize, height: usize, seed: u64) {
    let size = Size::new(width, height).unwrap();
    let replays = [
        (10, replay_random_game::<UpTo10> as fn(Size, u64)),
        (15, replay_random_game::<UpTo15>),
        (19, replay_random_game::<UpTo19>),
        (25, replay_random_game::<UpTo25>),
    ];
    for (_, replay) in replays.iter().filter(|(side, _)| width.max(height) <= *side) {
        replay(size, seed);
    }
}

#[test]
fn every_square_board_agrees_with_the_referee() {
    (2..=25).for_each(|side| replay_on_every_geometry_that_fits(side, side, side as u64));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn random_games_agree_with_the_referee(width in 2..=25usize, height in 2..=25usize, seed: u64) {
        replay_on_every_geometry_that_fits(width, height, seed);
    }

    #[test]
    fn crowded_games_agree_with_the_referee(width in 2..=6usize, height in 2..=6usize, seed: u64) {
        replay_on_every_geometry_that_fits(width, height, seed);
    }
}
