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
    assert!(
        verdict.certainty() > 0.9 && verdict.is_credible() && verdict.neutral_points().is_empty()
    );

    let diagram = "
        . X . O .
        X X X O O
        . X O O .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!(listed(&verdict, Status::Seki), "");
    assert_eq!(verdict.neutral_points(), ["C3".parse().unwrap()]);
    assert_eq!(verdict.open_regions().concat(), []);

    let diagram = "
        . X . X O . .
        X X . X O O O
        . X X . O . .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!((verdict.neutral_points().len(), verdict.open_regions().concat().len()), (1, 0));

    let diagram = "
        . X . X O . .
        X X . X O O O
        . X . . O . .";
    let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
    assert_eq!(verdict.open_regions().concat().len(), 4);
}
