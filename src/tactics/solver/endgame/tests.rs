use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::go::Color::{Black, White};
use crate::go::{Rules, Size};

fn solved(game: &Game, color: Color, nodes: u64) -> Option<Proof> {
    solve(game, color, Effort { open_points: 16, nodes, is_interrupted: &|| false })
}

fn answer(game: &Game, color: Color) -> String {
    solved(game, color, 1_000_000).map_or("unknown".into(), |proof| proof.to_string())
}

fn drawn(diagram: &str, rules: Rules) -> Game {
    let mut game = Game::from_diagram(diagram, Black);
    game.set_rules(rules);
    game.set_komi(0.0).unwrap();
    game
}

fn legal_moves(game: &Game) -> Vec<Move> {
    let moves = [Move::Pass].into_iter().chain(game.size().points().map(Move::Play));
    moves.filter(|&mv| game.is_legal(game.to_move(), mv)).collect()
}

fn is_eye(game: &Game, color: Color, point: Point) -> bool {
    game.size().neighbors(point).all(|near| game.stone(near) == Some(color))
}

fn open_points(game: &Game) -> usize {
    with_geometry!(game.size(), G => EndgameState::<G>::new(game, Black).open_points().len())
}

/// Random moves that fill no eye, until at most `open` points are open.
fn random_endgame(size: Size, rules: Rules, open: usize, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(size);
    game.set_rules(rules);
    game.set_komi(0.5).unwrap();
    while open_points(&game) > open {
        let (color, mut points) = (game.to_move(), Vec::from_iter(size.points()));
        points.shuffle(rng);
        points.retain(|&point| !is_eye(&game, color, point));
        if !points.into_iter().any(|point| game.play(color, Move::Play(point)).is_ok()) {
            return random_endgame(size, rules, open, rng);
        }
    }
    game
}

/// Whether `color` can get `lead` within `depth` moves and the `nodes`, by the referee's rules and
/// nothing else: no safe areas and no table.
fn can_force(game: &mut Game, color: Color, lead: f32, depth: u32, nodes: &mut u32) -> bool {
    if game.passes() >= 2 {
        return game.score(&[]).points_for(color) >= lead;
    }
    if depth == 0 || *nodes == 0 {
        return false;
    }
    *nodes -= 1;
    let mover = game.to_move();
    let stones = game.size().points().filter(|&point| game.stone(point).is_none());
    let stones = stones.filter(|&point| mover != color || !is_eye(game, color, point));
    let moves: Vec<_> = [Move::Pass].into_iter().chain(stones.map(Move::Play)).collect();
    let mut outcomes = moves.into_iter().filter_map(|mv| {
        game.play(mover, mv).ok()?;
        let outcome = can_force(game, color, lead, depth - 1, nodes);
        game.undo().map(|_| outcome)
    });
    if mover == color { outcomes.any(|forced| forced) } else { outcomes.all(|forced| forced) }
}

fn brute_force(game: &Game, color: Color, lead: f32) -> bool {
    let (mut game, mut nodes) = (game.clone(), 600);
    [8, 14, 40].into_iter().any(|depth| can_force(&mut game, color, lead, depth, &mut nodes))
}

#[test]
fn tiny_boards_have_their_known_values() {
    for (width, height, known) in [(2, 2, "B+1 "), (3, 2, "0 "), (3, 3, "B+9 B2"), (4, 2, "B+8 ")] {
        let mut game = Game::new(Size::new(width, height).unwrap());
        game.set_komi(0.0).unwrap();
        let answer = answer(&game, Black);
        assert!(answer.starts_with(known), "{width}x{height}: {answer}");
    }
}

#[test]
fn it_agrees_with_brute_force_on_a_thousand_random_endgames() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut agreed, mut tried) = (0, 0);
    while agreed < 1000 {
        tried += 1;
        assert!(tried < 10_000, "only {agreed} could be compared");
        let &(width, height) =
            [(3, 2), (3, 3), (4, 3), (5, 3), (4, 4), (5, 4)].choose(rng).unwrap();
        let rules = ["chinese", "aga", "cgos", "tt", "aga-button", "koSIMPLEscoreAREA"];
        let rules: Rules = rules[tried % rules.len()].parse().unwrap();
        let size = Size::new(width, height).unwrap();
        let mut game = random_endgame(size, rules, 1 + tried % 5, rng);
        if tried % 7 < 3 && !game.rules().removes_dead_stones() {
            game = game.then("pass");
        }
        let color = game.to_move();
        let proof = solved(&game, color, 2000).filter(|_| open_points(&game) > 0);
        let Some(proof) = proof else { continue };
        let (lead, mut after) = (proof.score.points_for(color), game.clone());
        after.play(color, proof.mv).unwrap();
        // Brute force knows no agreement on dead stones, so it would take that pass for a blunder.
        let is_agreed = proof.mv == Move::Pass && game.rules().removes_dead_stones();
        let after = if is_agreed { &game } else { &after };
        if brute_force(after, color, lead) && brute_force(&game, !color, -lead) {
            agreed += 1;
        } else {
            let is_wrong =
                brute_force(&game, color, lead + 0.5) || brute_force(after, !color, 0.5 - lead);
            assert!(!is_wrong, "{proof} for {color}, {rules}, {size}, after {:?}", game.moves());
        }
    }
    println!("{agreed} of {tried} were solved by both");
}

#[test]
fn a_proven_score_is_reached_whatever_the_opponent_plays() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let mut games = 0;
    for rules in [Rules::Cgos, Rules::TrompTaylor].repeat(100) {
        let mut game = random_endgame(Size::square(6).unwrap(), rules, 5, rng);
        let color = game.to_move();
        let Some(promise) = solved(&game, color, 5000) else { continue };
        // A blunder may open more of the board than a proof can cover.
        let mut is_proven = true;
        while game.passes() < 2 && is_proven {
            let mv = match game.to_move() == color {
                true => solved(&game, color, 50_000).map(|proof| proof.mv),
                false => legal_moves(&game).choose(rng).copied(),
            };
            is_proven = mv.is_some_and(|mv| game.play(game.to_move(), mv).map(|()| true).unwrap());
        }
        let (got, promised) = (game.score(&[]).points_for(color), promise.score.points_for(color));
        assert!(!is_proven || got >= promised, "{got} for {promised}: {:?}", game.moves());
        games += usize::from(is_proven);
    }
    assert!(games >= 50, "{games}");
}

#[test]
fn the_count_follows_the_rules_and_the_player_to_move() {
    // Both walls are safe. White's D4 can be saved or taken, and D1 is a dame.
    let diagram = "
        . X X O . O O .
        X X X X O O O O
        . X X X O O . O
        X X X . O O O O";
    let cases = [
        (Rules::Chinese, White, "W+2 E4"),
        (Rules::Japanese, White, "0 E4"),
        (Rules::Japanese, Black, "B+1 E4"),
    ];
    for (rules, color, expected) in cases {
        assert_eq!(answer(&drawn(diagram, rules), color), expected, "{rules}, {color}");
    }
}

#[test]
fn where_every_stone_counts_the_dead_are_captured_before_a_pass() {
    let diagram = "
        . X . O X O . O .
        X X X X X O O O O";
    assert_eq!(answer(&drawn(diagram, Rules::Chinese), Black), "B+2 pass");
    assert_eq!(answer(&drawn(diagram, Rules::Cgos), Black), "B+2 C2");
    // Black has let its chance go, and White takes the count as it stands.
    assert_eq!(answer(&drawn(diagram, Rules::Cgos).then("pass"), White), "W+1 pass");
}

#[test]
fn a_seki_is_counted_by_area_and_left_unknown_by_territory() {
    let diagram = "
        . X O . X O .
        X X O . X O O
        . X O O X O .";
    assert_eq!(answer(&drawn(diagram, Rules::Chinese), Black), "W+1 pass");
    assert_eq!(answer(&drawn(diagram, Rules::Japanese), Black), "unknown");
}

#[test]
fn only_two_real_eyes_make_a_status_certain() {
    let statuses = |diagram| {
        let statuses = certain_statuses(drawn(diagram, Rules::Chinese).position());
        [true, false].map(|lives| statuses.iter().filter(|it| it.1 == lives).count())
    };
    assert_eq!(statuses(". X . O X . . . \n X X X X X . . ."), [7, 1]);
    assert_eq!(statuses(". X . X O . . . \n X X X O O . . ."), [0, 0]);
    assert_eq!(statuses(". . . . X . . . \n X X X X X . . ."), [0, 0]);
}

#[test]
fn it_says_nothing_when_it_runs_out_of_nodes_or_is_interrupted() {
    let game = Game::new(Size::square(3).unwrap());
    assert_eq!(solved(&game, Black, 50), None);
    let effort = Effort { open_points: 9, nodes: 1 << 20, is_interrupted: &|| true };
    assert_eq!(solve(&game, Black, effort), None);
}
