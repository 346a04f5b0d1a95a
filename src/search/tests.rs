use super::expand::{Nursery, Steering};
use super::history::History;
use super::*;
use crate::bits::UpTo15;
use crate::config::Config;
use crate::types::Point;

/// Black is safe on the left and White in the middle. Whether Black lives on the right depends on who
/// takes O1.
const UNSETTLED: &str = "
    . X . X X O . O . O . O . O .
    X X X X X O O O O O O O O O O
    . X . X X O . O . O O O O O O
    X X X X X O O O O O O X X X X
    . . . . X O . O . O O X . . .";

fn point(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

/// The hints of a search that has only a root, whose moves are all tried alike.
fn hints(game: &Game) -> Hints {
    let config = Config { expand_after: 1000, prior_wins: 0.0, ucb: 10.0, ..Config::default() };
    let kernel = kernel(game, Color::Black, &Brief::default(), config.tier());
    let mut tree = crate::tree::Tree::new(1).unwrap();
    tree.replant(None, Color::Black, &kernel.sprouts(None, &Hints::default(), 0));
    let job = Job {
        tree: Arc::new(tree),
        model: Model::embedded(),
        window: crate::window::Window::initial(config.window_design(), 9.0),
        config: config.clone(),
        hints: Hints::default(),
        simulations_left: std::sync::atomic::AtomicI64::new(1000).into(),
        deadline: None,
        stop: Stop::default(),
    };
    Hints::new(&kernel.search(&job, 1), game.size(), &config)
}

#[test]
fn moves_near_an_unsettled_group_come_first_and_those_in_certain_areas_not_at_all() {
    let game = Game::from_diagram(UNSETTLED, Color::Black);
    let hints = hints(&game);
    let urgency = |vertex| hints.urgency[game.size().index(point(vertex))];
    assert!(urgency("O1") > urgency("B1") + 0.5, "{:?}", hints.urgency);

    let board = Board::<UpTo15>::of_game(&game, Color::Black, Tier::detect());
    let (steering, history) =
        (Steering::new(&Brief::default()), History::of_game(&game, Color::Black));
    let offers = |depth, vertex| {
        let mut nursery = Nursery::new(&steering, None, &hints, usize::MAX);
        let sprouts =
            nursery.sprouts(&board, &history, depth, &mut Xoshiro256PlusPlus::seed_from_u64(0));
        sprouts.iter().any(|sprout| sprout.code == Cell::of::<UpTo15>(point(vertex)).0)
    };
    assert_eq!([offers(0, "B1"), offers(1, "B1"), offers(1, "O1")], [true, false, true]);
}

#[test]
fn a_swing_is_what_playing_first_gains_nearby() {
    let size = crate::types::Size::square(15).unwrap();
    let area =
        |vertices: &str| crate::bits::Bits::<UpTo15>::of_points(vertices.split(' ').map(point));
    let mut stakes = stakes::Stakes::new(size);
    for _ in 0..20_000 {
        // The first at A1 gets three points there. The far corner goes to either colour, and nobody plays there.
        for (taker, areas) in [
            (Color::Black, [area("A1 A2 A3 P15"), area("H8")]),
            (Color::White, [area("H9"), area("A1 A2 A3 P15")]),
        ] {
            stakes.record(areas, |cell| (cell == Cell(0)).then_some(taker));
        }
    }
    let found: Vec<_> = stakes.deviations_and_swings().collect();
    let (deviation, swing) = found[size.index(point("A1"))];
    assert!(deviation == 3.0 && (swing - 6.0).abs() < 0.02, "{deviation} {swing}");
    assert_eq!(found[size.index(point("P15"))], (1.0, 0.0));
    assert_eq!(found[size.index(point("P1"))], (0.0, 0.0));
}

#[test]
fn a_leaf_whose_score_deviates_is_expanded_sooner_and_a_settled_one_later() {
    let config = Config { expand_after: 8, ..Config::default() };
    let needed = |deviation| simulation::visits_to_expand(&config, deviation, 9.0);
    assert_eq!(
        [None, Some(9.0), Some(15.0), Some(90.0), Some(0.0)].map(needed),
        [8.0, 8.0, 5.0, 4.0, 16.0]
    );
}
