use super::*;
use crate::go::Rules;

fn listed(verdict: &Verdict, status: Status) -> String {
    let mut stones: Vec<_> = verdict.chains(status).flatten().map(Point::to_string).collect();
    stones.sort();
    stones.join(" ")
}

#[test]
fn stones_inside_a_territory_are_dead_unless_the_rules_count_them() {
    let diagram = "
        . . X O . .
        . X X O O .
        O . X O . X
        . X X O O .
        . . X O . .";
    let mut game = Game::from_diagram(diagram, Color::Black);
    let verdict = Verdict::of(&game, &Model::embedded());
    assert_eq!(listed(&verdict, Status::Dead), "A3 F3");
    assert_eq!(verdict.score().to_string(), "W+7.5");
    game.set_rules(Rules::TrompTaylor);
    let verdict = Verdict::of(&game, &Model::embedded());
    assert_eq!(listed(&verdict, Status::Dead), "");
}

#[test]
fn a_seki_and_a_dame_and_an_open_border_are_told_apart() {
    let diagram = "
        . X O . X O .
        X X O . X O O
        . X O O X O .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!(listed(&verdict, Status::Seki), "C1 C2 C3 D1 E1 E2 E3");
    assert!(verdict.is_clear() && verdict.neutral_points().is_empty());

    let diagram = "
        . X . O .
        X X X O O
        . X O O .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!(listed(&verdict, Status::Seki), "");
    assert_eq!(verdict.neutral_points(), ["C3".parse().unwrap()]);
    assert_eq!(verdict.open_points(), []);

    let diagram = "
        . X . X O . .
        X X . X O O O
        . X X . O . .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!((verdict.neutral_points().len(), verdict.open_points().len()), (1, 0));

    let diagram = "
        . X . X O . .
        X X . X O O O
        . X . . O . .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!(verdict.open_points().len(), 4);
}

fn judged(diagram: &str, rules: Rules, komi: f32) -> (Game, Verdict) {
    let mut game = Game::from_diagram(diagram, Color::Black);
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    let verdict = Verdict::of(&game, &Model::embedded());
    (game, verdict)
}

#[test]
fn a_ko_that_cannot_be_won_goes_to_its_taker_by_area_and_stands_by_territory() {
    let diagram = "
        . O . O .
        O X O . O
        X X O O O
        . X X X X
        X X . X .";
    let (_, verdict) = judged(diagram, Rules::Chinese, 4.5);
    assert_eq!(verdict.score().to_string(), "B+0.5");
    let (_, verdict) = judged(diagram, Rules::Japanese, 0.5);
    assert_eq!(listed(&verdict, Status::Dead), "");
    assert!(verdict.weak_points().contains(&"A5".parse().unwrap()));
}

#[test]
fn stones_that_superko_shields_are_alive() {
    let mut game = Game::new(crate::go::Size::square(3).unwrap());
    game.set_komi(5.5).unwrap();
    let game = game.then("A2 B1 C1 A1 B2 A3 B3 B1 C3 C2");
    assert_eq!(Verdict::of(&game, &Model::embedded()).score().to_string(), "W+3.5");
}

#[test]
fn a_click_turns_a_whole_group_over_and_recounts() {
    let diagram = "
        O . X O . .
        . X X O O .
        O . X O . X
        . X X O O .
        . . X O . .";
    let (game, verdict) = judged(diagram, Rules::Japanese, 0.5);
    let click =
        |verdict: &Verdict, vertex: &str| verdict.with_toggled(&game, vertex.parse().unwrap());
    assert_eq!((listed(&verdict, Status::Dead), verdict.unfinished()), ("A3 A5 F3".into(), vec![]));
    assert_eq!(verdict.score().to_string(), "B+0.5");
    let revived = click(&verdict, "A3");
    assert_eq!(listed(&revived, Status::Dead), "F3");
    assert_eq!(revived.score().to_string(), "W+9.5");
    assert_eq!(click(&click(&revived, "A5"), "A3").score(), verdict.score());
    assert_eq!(click(&verdict, "B1").score(), verdict.score());
}

/// The rules for the end of a game cost time and the kept tree, so an opening must not meet them.
#[test]
fn an_ordinary_opening_is_not_nearly_over_but_a_hopeless_handicap_is() {
    let is_over = |game: &Game| is_nearly_over(game.position(), &Model::embedded());
    for (side, moves) in [
        (9, "E5 E3 C4 G4 F6 C3 B3 D4 C5 C2 G5 H5 H6 H4 D5 B2"),
        (13, "K10 D4 D10 K4 C6 F3 L6 H3 G10 L5 K6 C5 D6 J5"),
        (19, "Q16 D4 Q4 D16 C6 F3 C14 F17 C10 R6 O3 R14 O17 R10"),
    ] {
        let mut game = Game::new(crate::go::Size::square(side).unwrap());
        for mv in moves.split(' ') {
            game = game.then(mv);
            assert!(!is_over(&game), "{side}x{side} after {mv}");
        }
    }
    assert!(is_over(&Game::with_handicap(crate::go::Size::square(9).unwrap(), 9, None).unwrap()));
}
