//! What must hold on any finished board, tried on random ones that are won by half a point.

use mokumado::{Color, Decision, Game, Move, Point, Record, Reviewer, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Turn, after_passes, dead_stones, engine, set_half_point_komi};

const PLAYOUTS: u32 = 600;

/// A board whose answer is known by construction.
struct Finished {
    game: Game,
    dead: Vec<Point>,
    winner: Color,
}

impl Finished {
    /// The colours hold bands of the board in turn, behind solid and crooked walls. Under rules
    /// that take off dead stones, half of the boards have one in each band, which a bar then
    /// divides so that there is no room to live.
    fn random(size: Size, rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Self {
        let bands = size.width().div_ceil(5);
        let border = |band: usize, step: usize| band * size.width() / bands + step;
        let steps: Vec<_> = (0..size.height()).map(|_| rng.random_range(0..2)).collect();
        let band = |at: Point| {
            (1..bands).filter(|&it| at.column() >= border(it, steps[at.row() / 2])).count()
        };
        let owner = |at: Point| [Color::Black, Color::White][band(at) % 2];
        let touch = |a: Point, b: Point| {
            a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row())) == 1
        };
        let has_dead = rules != Rules::TrompTaylor && rng.random_bool(0.5);
        let is_stone = |at: Point| {
            has_dead && at.row() % 4 == 3
                || size.points().any(|it| touch(at, it) && band(it) != band(at))
        };
        let mut stones: Vec<_> =
            size.points().map(|at| (at, is_stone(at).then(|| owner(at)))).collect();
        let mut dead = Vec::new();
        for number in (0..bands).filter(|_| has_dead) {
            let has_room = |at: Point| {
                let is_beside = |it: Point| {
                    touch(at, it) && (at.row() == it.row() || at.column() == it.column())
                };
                size.points().any(|it| is_beside(it) && !is_stone(it))
            };
            let free =
                size.points().filter(|&at| band(at) == number && !is_stone(at) && has_room(at));
            dead.extend(free.collect::<Vec<_>>().choose(rng).copied());
        }
        stones.extend(dead.iter().map(|&stone| (stone, Some(!owner(stone)))));
        let (mut game, winner) =
            (Game::new(size), *[Color::Black, Color::White].choose(rng).unwrap());
        game.place_stones(&stones, winner).unwrap();
        game.set_rules(rules);
        set_half_point_komi(&mut game, &dead, winner);
        Self { game, dead, winner }
    }

    fn turned(&self, turn: Turn) -> Self {
        let dead = turn.points(&self.dead, self.game.size());
        Self { game: turn.board(&self.game), dead, winner: turn.color(self.winner) }
    }

    fn story(&self) -> String {
        Record::new(self.game.clone()).to_sgf()
    }
}

/// Twelve boards: each size under Japanese rules, and under two others.
fn boards() -> Vec<Finished> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let others = [Rules::Chinese, Rules::Korean, Rules::Aga, Rules::TrompTaylor, Rules::NewZealand];
    let mut others = others.into_iter().cycle();
    let mut boards = Vec::new();
    for (width, height) in [(7, 7), (8, 6), (9, 9), (13, 13)] {
        for rules in [Rules::Japanese, others.next().unwrap(), others.next().unwrap()] {
            boards.push(Finished::random(Size::new(width, height).unwrap(), rules, rng));
        }
    }
    boards
}

/// Each board in the eight symmetries, half of them with the colours swapped.
fn turned_boards() -> impl Iterator<Item = Finished> {
    let turns = |(index, board): (usize, Finished)| {
        (0..8).map(move |turn| board.turned(Turn(turn + 8 * ((index + turn) % 2))))
    };
    boards().into_iter().enumerate().flat_map(turns)
}

#[test]
fn a_finished_board_is_counted_right_however_it_is_turned_and_whatever_the_seed() {
    let engine = engine(0);
    for (seed, board) in (0..8).cycle().zip(turned_boards()) {
        let verdict = engine.judge_with_seed(&board.game, seed);
        let found = (dead_stones(&verdict), verdict.score().points_for(board.winner));
        assert_eq!(found, (board.dead.clone(), 0.5), "{}", board.story());
        assert!(!verdict.is_estimate() && verdict.unfinished().is_empty(), "{}", board.story());
    }
}

#[test]
fn without_a_row_of_its_walls_it_gets_one_estimate_however_it_is_turned() {
    let engine = engine(0);
    for Finished { mut game, winner, .. } in boards() {
        let gap: Vec<_> =
            game.size().points().filter(|at| at.row() < 2).map(|at| (at, None)).collect();
        game.place_stones(&gap, winner).unwrap();
        let estimate = |turn: Turn| {
            let verdict = engine.judge(&turn.board(&game));
            (verdict.is_estimate(), verdict.score().points_for(turn.color(winner)))
        };
        let (estimates, story) =
            ([0, 5, 10, 15].map(Turn).map(estimate), Record::new(game.clone()).to_sgf());
        assert_eq!(estimates, [(true, estimates[0].1); 4], "{story}");
    }
}

#[test]
fn the_winner_keeps_the_count_whoever_passes_first() {
    let mut engine = engine(PLAYOUTS);
    for board in turned_boards() {
        for passers in [&[][..], &[!board.winner]] {
            let mut game = after_passes(&board.game, passers);
            let Decision::Move(mv) = engine.best_move(&game, board.winner).unwrap() else {
                panic!("resigned {}", board.story());
            };
            game.play(board.winner, mv).unwrap();
            if mv != Move::Pass {
                let lead = engine.judge(&game).score().points_for(board.winner);
                assert!(lead >= 0.5, "{mv} after {passers:?} in {}", board.story());
            }
        }
    }
}

#[test]
fn the_analysis_gives_the_count_before_between_and_after_the_passes() {
    let mut engine = engine(PLAYOUTS);
    for (index, board) in turned_boards().enumerate() {
        let first = [board.winner, !board.winner][index % 2];
        let passers = &[first, !first][..index % 3];
        let (game, mover) =
            (after_passes(&board.game, passers), [first, !first][passers.len() % 2]);
        let outlook = engine.analyze(&game, mover).unwrap().into_forecast().outlook.unwrap();
        let expected = if mover == board.winner { (0.5, 1.0) } else { (-0.5, 0.0) };
        let found = (outlook.lead, outlook.win_rate);
        assert_eq!(found, expected, "{mover} after {passers:?} in {}", board.story());
    }
}

#[test]
fn a_review_blames_neither_pass() {
    let mut config = Reviewer::default_config();
    [("playouts", "600"), ("threads", "1"), ("seed", "1"), ("memory", "16")]
        .into_iter()
        .for_each(|(key, value)| config.set(key, value).unwrap());
    for (index, board) in boards().into_iter().enumerate() {
        let first = [board.winner, !board.winner][index % 2];
        let record = Record::new(after_passes(&board.game, &[first, !first])).to_sgf();
        let review = Reviewer::new(record.as_bytes(), None, &config).unwrap().finish().unwrap();
        for pass in review.moves() {
            assert!(!pass.is_mistake && pass.loss < 0.5, "{:?} in {record}", pass.sentences);
        }
    }
}
