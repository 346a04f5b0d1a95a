use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::board::UpTo10;
use crate::config::Config;
use crate::go::Color::{self, Black, White};
use crate::go::Game;
use crate::platform::cpu::Tier;
use crate::policy::features::{Family, Reason};
use crate::policy::model::Model;
use crate::search::Ownership;
use crate::tactics::fight::FightTable;

fn run_playouts(game: &Game, policy: Policy) -> Ownership {
    let model = Model::embedded();
    let playout = Playout {
        weights: model.playout_weights(),
        params: PlayoutParams { policy, ..Config::default().playout_params() },
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut ownership = Ownership::new(game.size());
    let (start, table) =
        (Board::<UpTo10>::of_game(game, game.to_move(), Tier::detect()), FightTable::default());
    // These tests are of the weights and the replies, so no fight is kept.
    let mut fights = FightKeeper::new(&table, &start, 0);
    for _ in 0..1000 {
        let mut board = start;
        playout.finish(&mut board, &mut fights, &mut rng, &mut Vec::new());
        ownership.record(board.areas());
    }
    ownership
}

fn share(game: &Game, policy: Policy, vertex: &str, owner: Color) -> f32 {
    run_playouts(game, policy).share(vertex.parse().unwrap(), Some(owner))
}

#[test]
fn two_eyes_live_under_either_policy() {
    let diagram = "
        . X . X O . .
        X X X X O . .
        O O O O O . .
        . . . . . . .";
    for policy in [Policy::Learned, Policy::Uniform] {
        assert_eq!(share(&Game::from_diagram(diagram, White), policy, "B4", Black), 1.0);
    }
}

#[test]
fn learned_playouts_keep_a_seki_that_uniform_ones_break() {
    let diagram = "
        . X O . X X O .
        X X O . X X O O
        . X O O X X O .
        X X O O X X O O";
    let game = Game::from_diagram(diagram, Black);
    assert_eq!(share(&game, Policy::Learned, "C4", White), 1.0);
    assert_eq!(share(&game, Policy::Learned, "E4", Black), 1.0);
    assert!(share(&game, Policy::Uniform, "C4", White) < 0.9);
}

#[test]
fn the_vital_point_of_a_nakade_is_found() {
    let diagram = "
        . . . . X . X
        O O O O X X X
        X X X X X . X";
    let game = Game::from_diagram(diagram, White).then("D3");
    let [learned, uniform] =
        [Policy::Learned, Policy::Uniform].map(|policy| share(&game, policy, "A2", Black));
    assert!(learned > 0.9 && uniform < 0.75, "{learned}, {uniform}");
}

#[test]
fn a_false_eye_that_holds_a_seki_stays_open() {
    let diagram = "
        . O . O X . X .
        O O O O X X O O
        . O . O X X X .
        O O O O O X X X
        . . . . O O O O";
    let game = Game::from_diagram(diagram, Black);
    assert!(share(&game, Policy::Learned, "E3", Black) > 0.9);
}

#[test]
fn a_false_eye_is_filled_to_kill_by_a_bent_four_in_the_corner() {
    let diagram = "
        . X . O X . X
        X O O O X X X
        . O X X X . X
        O O X . X X X";
    // The kill takes a ko, which some playouts lose.
    let killed = [Black, White]
        .map(|first| share(&Game::from_diagram(diagram, first), Policy::Learned, "B3", Black));
    assert!(killed.iter().all(|&share| share > 0.8), "{killed:?}");
}

#[test]
fn a_race_goes_to_the_player_who_moves_first() {
    let diagram = "
        . X . O X . O .
        X X . O X . O O
        . X . O X O O .
        X X X O X O O O";
    let game = Game::from_diagram(diagram, Black).then("C2");
    assert!(share(&game, Policy::Learned, "D4", White) > 0.8);
}

#[test]
fn the_sampler_draws_in_proportion_to_gamma() {
    let mut sampler = WeightedSampler::new();
    (0..12).for_each(|cell| sampler.push(Cell(cell), f32::from(cell % 4)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut drawn = [0; 12];
    (0..180_000).for_each(|_| drawn[usize::from(sampler.sample(&mut rng).0)] += 1);
    for (cell, count) in drawn.into_iter().enumerate() {
        let expected = 10_000 * (cell % 4);
        assert!(expected.abs_diff(count) <= expected / 25, "{drawn:?}");
    }
}

#[test]
fn a_sampler_whose_gammas_overflow_or_vanish_draws_no_stale_option() {
    let (mut sampler, mut rng) = (WeightedSampler::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    for (tickets, gamma) in [(2, f32::MAX), (9, f32::MAX / 8.5), (3, 0.0)] {
        sampler.clear();
        (100..112).for_each(|cell| sampler.push(Cell(cell), 1.0));
        sampler.clear();
        (0..tickets).for_each(|cell| sampler.push(Cell(cell), gamma));
        assert!((0..100).all(|_| sampler.sample(&mut rng).0 < tickets));
    }
}

#[test]
fn playouts_do_not_allocate() {
    let model = Model::embedded();
    let playout =
        Playout { weights: model.playout_weights(), params: Config::default().playout_params() };
    let race = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        X X X X X O O O O
        O O O O O X X X O
        . O . . O X . X O
        O O . X O . X . O";
    let game = Game::from_diagram(race, Black);
    let start = Board::<UpTo10>::of_game(&game, Black, Tier::detect());
    let mut moves = Vec::with_capacity(Playout::longest(&start));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let table = FightTable::default();
    let mut fights = FightKeeper::new(&table, &start, playout.params.fight_nodes);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..200 {
            moves.clear();
            playout.finish(&mut { start }, &mut fights, &mut rng, &mut moves);
            assert!(moves.len() > 20);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_ko_is_a_reply_again_after_a_threat_and_its_answer() {
    let diagram = "
        . X O . . . . .
        X O . O . . . .
        . X O . . . . .
        . . . . . . . .";
    let game = Game::from_diagram(diagram, Black).then("C3 G2 G1");
    let board = Board::<UpTo10>::of_game(&game, White, Tier::detect());
    let (mut replies, ko) = (Replies::new(), Cell::of::<UpTo10>("B3".parse().unwrap()));
    replies.find(&board);
    assert_eq!(replies.reasons(ko), 0);
    replies.add_ko_recapture(&board);
    assert_ne!(replies.reasons(ko), 0);
}

#[test]
fn a_race_is_fought_from_the_outside_while_the_rival_has_liberties_there() {
    // The chains on the C and E lines share the D line, and F1 is White's outside liberty.
    let lists_d1_and_f1 = |d3: char, f1: char, outside_first| {
        let diagram = format!(
            ". . O O X X X .
             . O X X O O X .
             . O X {d3} O X X .
             . . X . O X X .
             . . X . O {f1} X ."
        );
        let game = Game::from_diagram(&diagram, White).then("B2");
        let mut replies = Replies::new();
        replies.outside_first = outside_first;
        replies.find(&Board::<UpTo10>::of_game(&game, Black, Tier::detect()));
        ["D1", "F1"].map(|vertex| replies.reasons(Cell::of::<UpTo10>(vertex.parse().unwrap())) != 0)
    };
    // Each side has three liberties, or four.
    for d3 in ['X', '.'] {
        assert_eq!(lists_d1_and_f1(d3, '.', false), [true, true]);
        assert_eq!(lists_d1_and_f1(d3, '.', true), [false, true]);
    }
    assert_eq!(lists_d1_and_f1('.', 'X', true), [true, false]);
}

#[test]
fn boosted_weights_favour_races_and_follow_a_weight_that_is_learned_later() {
    let mut model = Model::clone(&Model::embedded());
    let mut boost = |number| {
        let feature = Family::ReplyReason.exactly([number]);
        model.set_weight(feature, 0.5);
        model.boosted_playout_weights().gamma(feature).ln() - 0.5
    };
    let numbers =
        [Reason::RacesFromThree as usize + 2, Reason::Captures as usize, Reason::Atari as usize];
    for (number, expected) in numbers.into_iter().zip([1.8, 1.0, 0.0]) {
        assert!((boost(number) - expected).abs() < 1e-5, "{}", Reason::words(number));
    }
}
