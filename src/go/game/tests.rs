use Color::{Black, White};

use super::*;

fn points(vertices: &str) -> Vec<Point> {
    vertices.split_whitespace().map(|vertex| vertex.parse().unwrap()).collect()
}

fn refusal(game: &Game, color: Color, vertex: &str) -> Option<String> {
    game.clone().play(color, vertex.parse().unwrap()).err().map(|error| error.to_string())
}

fn ko() -> Game {
    let diagram = "
        . X O .
        X O . O
        . X O .
        . . . .";
    Game::from_diagram(diagram, Black)
}

#[test]
fn a_ko_may_be_retaken_only_after_a_threat() {
    let game = ko().then("C3");
    assert_eq!(game.captures(Black), 1);
    assert_eq!(game.ko_point(White), Some(points("B3")[0]));
    assert_eq!(game.ko_point(Black), None);
    assert_eq!(refusal(&game, White, "B3").unwrap(), "illegal move: B3 retakes the ko");
    assert_eq!(refusal(&game.then("D1 A1"), White, "B3"), None);
}

#[test]
fn passes_lift_a_simple_ko_but_not_a_superko() {
    let mut game = ko().then("C3 pass pass");
    for (rules, legal) in [(Rules::Japanese, true), (Rules::Chinese, false), (Rules::Aga, false)] {
        game.set_rules(rules);
        assert_eq!(refusal(&game, White, "B3").is_none(), legal, "{rules}");
    }
}

#[test]
fn situational_superko_allows_the_same_board_with_the_other_player_to_move() {
    // Black sends two stones and gets one back, which restores the board but not the turn.
    let diagram = "
        . X . X .
        O O X X .
        . . . . .";
    let mut game = Game::from_diagram(diagram, Black).then("A3 C3");
    assert!(refusal(&game, Black, "B3").unwrap().contains("superko"));
    game.set_rules(Rules::Aga);
    assert_eq!(refusal(&game, Black, "B3"), None);
}

#[test]
fn suicide_depends_on_the_rules_and_one_stone_never_may() {
    let diagram = "
        X . O .
        O O O O";
    let mut game = Game::from_diagram(diagram, Black);
    assert_eq!(refusal(&game, Black, "B2").unwrap(), "illegal move: B2 is suicide");
    game.set_rules(Rules::NewZealand);
    assert_eq!(refusal(&game, Black, "D2").unwrap(), "illegal move: D2 is suicide");
    assert_eq!(game.then("B2").captures(White), 2);
}

#[test]
fn undo_restores_stones_captures_and_turn() {
    let mut game = ko().then("C3");
    assert_eq!(game.undo(), Some((Black, "C3".parse().unwrap())));
    assert_eq!((game.position(), game.captures(Black)), (ko().position(), 0));
    assert_eq!((game.to_move(), game.undo()), (Black, None));
}

#[test]
fn area_and_territory_counts_remove_dead_stones() {
    let diagram = "
        . . X O .
        O . X O .
        . X X O .";
    let mut game = Game::from_diagram(diagram, Black);
    game.set_komi(0.5).unwrap();
    assert_eq!(game.score(&[]).to_string(), "W+3.5");
    assert_eq!(game.score(&points("A2")).to_string(), "B+2.5");
    game.set_rules(Rules::Japanese);
    assert_eq!(game.score(&points("A2")).to_string(), "B+2.5");
}

#[test]
fn eyes_in_seki_count_by_area_but_are_no_territory() {
    let diagram = "
        . X . O . O X .
        X X X O O O X X
        O O O X X X X .
        O O O O X . . .
        . O . O X . . .";
    let mut game = Game::from_diagram(diagram, Black);
    let enclosed =
        |game: &Game| game.territory(&[]).into_iter().map(|(point, _)| point).collect::<Vec<_>>();
    assert!(points("A5 E5 H5 A1").iter().all(|eye| enclosed(&game).contains(eye)));
    game.set_rules(Rules::Japanese);
    assert!(points("A5 E5").iter().all(|eye| !enclosed(&game).contains(eye)));
    assert!(points("H5 A1").iter().all(|eye| enclosed(&game).contains(eye)));
}

#[test]
fn white_is_paid_for_a_handicap_as_the_rules_say() {
    let mut game = Game::new(Size::square(9).unwrap());
    game.set_komi(0.0).unwrap();
    game.place_handicap(&points("C3 G7 C7")).unwrap();
    for (rules, score) in [(Rules::Chinese, "B+78"), (Rules::Aga, "B+79"), (Rules::Cgos, "B+81")] {
        game.set_rules(rules);
        assert_eq!(game.score(&[]).to_string(), score, "{rules}");
    }
}

#[test]
fn fixed_handicaps_follow_the_gtp_table() {
    let cases = [
        (19, 3, Some("D4 Q16 D16")),
        (19, 5, Some("D4 Q16 D16 Q4 K10")),
        (19, 6, Some("D4 Q16 D16 Q4 D10 Q10")),
        (19, 9, Some("D4 Q16 D16 Q4 D10 Q10 K4 K16 K10")),
        (9, 2, Some("C3 G7")),
        (19, 1, None),
        (19, 10, None),
        (10, 5, None),
        (7, 5, None),
        (6, 2, None),
    ];
    for (side, count, expected) in cases {
        let placed = fixed_handicap(Size::square(side).unwrap(), count);
        assert_eq!(placed, expected.map(points), "{count} stones on {side}");
    }
}

#[test]
fn a_position_that_is_sent_stone_by_stone_is_no_handicap() {
    for (colors, handicap) in [("bbbbbwbwbw", 5), ("bbbbbwbww", 0), ("bbbbbwbb", 0), ("bbww", 0)] {
        let mut game = Game::new(Size::square(19).unwrap());
        for (color, point) in colors.chars().zip(game.size().points().step_by(2)) {
            game.play(color.to_string().parse().unwrap(), Move::Play(point)).unwrap();
        }
        assert_eq!((game.handicap(), game.is_set_up()), (handicap, handicap == 0), "{colors}");
    }
}

#[test]
fn the_button_and_the_taxes_are_counted() {
    let diagram = "
        . X . O . O X .
        X X X O O O X X
        O O O X X X X .
        . O . O X . . .";
    let score = |rules: &str, moves: &str| {
        let mut game = Game::from_diagram(diagram, Black).then(moves);
        game.set_rules(rules.parse::<Rules>().unwrap());
        (game.score(&[]).points_for(Black), game.passes())
    };
    let (plain, _) = score("aga", "");
    assert_eq!(score("aga-button", "pass pass"), (plain + 0.5, 1));
    assert_eq!(score("aga-button", "G1 pass pass pass"), (plain - 0.5, 2));

    let mut game =
        Game::from_diagram(". X . X O . O . O X . X .\nX X X X O O O O O X X X X", Black);
    game.set_komi(0.0).unwrap();
    assert_eq!(game.score(&[]).to_string(), "B+6");
    game.set_rules("stone-scoring".parse::<Rules>().unwrap());
    assert_eq!(game.score(&[]).to_string(), "B+4");
}

#[test]
fn a_cycle_has_no_result_on_its_second_round_unless_it_costs_prisoners() {
    let sending_two = ". X . X .\nO O X X .\n. . . . .";
    for (rules, rounds, expected) in
        [("koSIMPLEscoreAREA", 2, false), ("koSIMPLEscoreAREA", 3, true), ("japanese", 5, false)]
    {
        let mut game = Game::from_diagram(sending_two, Black);
        game.set_rules(rules.parse::<Rules>().unwrap());
        let game = game.then(&"A3 C3 B3 pass ".repeat(rounds - 1)).then("A3");
        assert_eq!(game.has_no_result(), expected, "{rules}, {rounds}");
    }
    let mut game = ko();
    game.set_rules(Rules::Japanese);
    assert!(!game.then("pass pass pass pass pass pass").has_no_result());
}

#[test]
fn a_suicide_that_undoes_ones_own_move_is_no_ko() {
    let mut game = Game::from_diagram(". X .\n. X .\nX . .", Color::White).then("A3");
    game.set_rules(Rules::NewZealand);
    assert!(game.is_legal(Color::White, "A2".parse().unwrap()));
}
