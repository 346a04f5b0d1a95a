//! The search, through the library.

use std::path::Path;

use mokumado::Color::{Black, White};
use mokumado::{Analysis, Color, Config, Engine, Game, Move, Rules, Size};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

fn engine(config: &str, settings: &str) -> Engine {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("configs").join(config);
    let mut engine = Engine::new(Config::load(&path).unwrap()).unwrap();
    for setting in format!("threads=1 seed=1 {settings}").split_whitespace() {
        let (key, value) = setting.split_once('=').unwrap();
        engine.set(key, value).unwrap();
    }
    engine
}

fn game(width: usize, height: usize, komi: f32, moves: &str) -> Game {
    let mut game = Game::new(Size::new(width, height).unwrap());
    game.set_komi(komi).unwrap();
    for vertex in moves.split_whitespace() {
        game.play(game.to_move(), vertex.parse().unwrap()).unwrap();
    }
    game
}

fn visits(analysis: &Analysis) -> u32 {
    analysis.candidates.iter().map(|candidate| candidate.visits).sum()
}

fn legal_moves(game: &Game) -> Vec<Move> {
    let moves = [Move::Pass].into_iter().chain(game.size().points().map(Move::Play));
    moves.filter(|&mv| game.is_legal(game.to_move(), mv)).collect()
}

/// Who wins after `mv` with perfect play, if minimax proves that within `depth` more moves.
fn winner_after(game: &mut Game, mv: Move, depth: usize) -> Option<Color> {
    game.play(game.to_move(), mv).unwrap();
    let mover = game.to_move();
    let mut winner = None;
    if matches!(game.moves(), [.., (_, Move::Pass), (_, Move::Pass)]) {
        winner = game.score(&[]).winner();
    } else if depth > 0 {
        winner = Some(!mover);
        for reply in legal_moves(game) {
            match winner_after(game, reply, depth - 1) {
                Some(color) if color != mover => {}
                other => winner = other,
            }
            if winner == Some(mover) {
                break;
            }
        }
    }
    game.undo();
    winner
}

#[test]
fn plain_uct_finds_the_minimax_move_on_tiny_boards() {
    // The known values without komi: Black wins 3x3 by 9 and 3x4 by 4, from these points.
    let cases = [(3, 3, 8.5, &["B2"][..]), (3, 4, 3.5, &["B2", "B3"])];
    for (width, height, komi, best) in cases {
        let mut game = game(width, height, komi, "");
        game.set_rules(Rules::Cgos);
        let choice = engine("plain-uct.toml", "playouts=300000")
            .analyze(&game, Black)
            .unwrap()
            .candidates
            .remove(0);
        assert!(best.contains(&&*choice.mv.to_string()), "{width}x{height}: {choice:?}");
        assert!(choice.rate.unwrap() > 0.7, "{width}x{height}: {choice:?}");
    }
}

#[test]
fn plain_uct_agrees_with_minimax_on_short_endgames() {
    let mut engine = engine("plain-uct.toml", "playouts=20000");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut checked = 0;
    while checked < 25 {
        let mut game = game(4, 4, 0.5, "");
        game.set_rules(Rules::Cgos);
        while let [_, stones @ ..] = &legal_moves(&game)[..]
            && stones.len() > 3
        {
            game.play(game.to_move(), *stones.choose(&mut rng).unwrap()).unwrap();
        }
        let (mover, moves) = (game.to_move(), legal_moves(&game));
        let winners: Vec<_> = moves.iter().map(|&mv| winner_after(&mut game, mv, 7)).collect();
        if winners.contains(&Some(Black))
            && winners.contains(&Some(White))
            && !winners.contains(&None)
        {
            let choice = engine.analyze(&game, mover).unwrap().candidates[0].mv;
            let winner = winners[moves.iter().position(|&mv| mv == choice).unwrap()];
            assert_eq!(winner, Some(mover), "{choice} after {:?}", game.moves());
            checked += 1;
        }
    }
}

#[test]
fn the_window_keeps_rates_informative_while_the_win_rate_tells_the_truth() {
    for config in ["default.toml", "pure-matoh.toml"] {
        for (komi, win_rate) in [(-80.5, 1.0), (80.5, 0.0)] {
            let analysis =
                engine(config, "playouts=3000").analyze(&game(13, 13, komi, ""), Black).unwrap();
            let (rate, outlook) = (analysis.candidates[0].rate.unwrap(), analysis.outlook.unwrap());
            assert!((0.18..0.82).contains(&rate), "{config}, komi {komi}: {rate}");
            assert!((outlook.win_rate - win_rate).abs() < 0.1, "{config}: {outlook:?}");
            assert!(
                (outlook.lead + komi).abs() < 15.0 && outlook.deviation > 5.0,
                "{config}: {outlook:?}"
            );
        }
    }
    let mut plain = engine("default.toml", "playouts=3000 window=win-loss");
    assert!(
        plain.analyze(&game(13, 13, -80.5, ""), Black).unwrap().candidates[0].rate.unwrap() > 0.95
    );
}

#[test]
fn the_subtree_is_kept_only_while_the_game_continues() {
    let mut engine = engine("default.toml", "playouts=2000");
    let mut game = game(9, 9, 7.5, "E5 E3");
    let best = engine.analyze(&game, Black).unwrap().candidates.remove(0);
    game.play(Black, best.mv).unwrap();
    let next = engine.analyze(&game, White).unwrap();
    assert_eq!(next.playouts, 2000);
    assert!(visits(&next) > 2000 + best.visits * 9 / 10);

    game.play(White, next.candidates[0].mv).unwrap();
    game.set_komi(6.5).unwrap();
    assert_eq!(visits(&engine.analyze(&game, Black).unwrap()), 2000);
}

#[test]
fn many_threads_count_every_playout_and_a_full_tree_goes_on() {
    let mut engine =
        engine("default.toml", "threads=16 memory=1 expand_after=1 playouts=20000 window=win-loss");
    let mut game = game(9, 9, 7.5, "");
    let analysis = engine.analyze(&game, Black).unwrap();
    assert_eq!((analysis.playouts, visits(&analysis)), (20_000, 20_000));
    let grown = analysis.candidates.iter().find(|candidate| candidate.variation.len() > 1);
    game.play(Black, grown.unwrap().mv).unwrap();
    assert!(visits(&engine.analyze(&game, White).unwrap()) > 20_000);
}

#[test]
fn no_playouts_plays_the_first_choice_of_the_prior() {
    let mut engine = engine("default.toml", "playouts=0");
    let game = game(19, 19, 7.5, "Q16 D4 R4 D16 F17");
    let analysis = engine.analyze(&game, White).unwrap();
    let first = analysis.candidates.iter().max_by(|a, b| a.prior.total_cmp(&b.prior)).unwrap();
    assert!(analysis.playouts == 0 && first.prior > 0.1);
    assert_eq!(engine.best_move(&game, White).unwrap().to_string(), first.mv.to_string());
}

#[test]
fn the_tree_offers_no_move_that_superko_forbids() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = engine("default.toml", "playouts=0");
    let mut repetitions = 0;
    for rules in [Rules::Chinese, Rules::Aga].repeat(100) {
        let mut game = game(2, 3, 0.5, "");
        game.set_rules(rules);
        for _ in 0..40 {
            let (mover, legal) = (game.to_move(), legal_moves(&game));
            let offered = engine.analyze(&game, mover).unwrap().candidates;
            assert!(
                offered.iter().all(|candidate| legal.contains(&candidate.mv)),
                "{:?}",
                game.moves()
            );
            let mut lenient = game.clone();
            lenient.set_rules(Rules::Japanese);
            repetitions += legal_moves(&lenient).len() - legal.len();
            game.play(mover, *legal.choose(&mut rng).unwrap()).unwrap();
        }
    }
    assert!(repetitions > 100, "the games met superko only {repetitions} times");
}

#[test]
fn the_prior_at_the_root_takes_in_ownership_once_there_are_playouts() {
    let mut game = Game::new(Size::square(9).unwrap());
    game.play(Color::Black, "C3".parse().unwrap()).unwrap();
    let priors = |settings| {
        let mut candidates =
            engine("default.toml", settings).analyze(&game, Color::White).unwrap().candidates;
        candidates.sort_by_key(|candidate| candidate.mv.to_string());
        candidates.iter().map(|candidate| candidate.prior).collect::<Vec<_>>()
    };
    assert_eq!(priors("playouts=0"), priors("playouts=100"));
    assert_ne!(priors("playouts=0"), priors("playouts=300"));
}

#[test]
fn it_runs_from_a_ladder_only_if_a_stone_breaks_it() {
    let runs = |white_corner: &str| {
        // Black has chased the stone on D4 for two steps, towards the upper right.
        let moves = format!("C4 D4 D3 {white_corner} E3 Q4 D5 E4 F4 E5 E6");
        let choice =
            engine("default.toml", "playouts=1000").best_move(&game(19, 19, 7.5, &moves), White);
        choice.unwrap().to_string() == "F5"
    };
    assert_eq!((runs("D16"), runs("Q16")), (false, true));
}

#[test]
fn it_fights_at_the_centre_against_a_player_who_copies_and_only_then() {
    let copied = "D4 Q16 D16 Q4 C10 R10 K3 K17 F3 O17 F17 O3 C6 R14 C14 R6 H3 M17 H17 M3";
    let is_central = |moves: &str| {
        let choice =
            engine("default.toml", "playouts=1000").best_move(&game(19, 19, 7.5, moves), Black);
        let point: mokumado::Point = choice.unwrap().to_string().parse().unwrap();
        point.column().abs_diff(9).max(point.row().abs_diff(9)) <= 2
    };
    assert!(is_central(copied) && !is_central(&copied.replace("M3", "M4")));
}
