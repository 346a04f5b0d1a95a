use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::expand::{Expander, MoveFilter};
use super::superko::SuperkoHistory;
use super::*;
use crate::board::{Board, Cell, UpTo15};
use crate::engine::config::Config;
use crate::go::{Color, Game, Point};
use crate::platform::cpu::Tier;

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
    let kernel = kernel(game, Color::Black, &SearchOptions::default(), config.tier());
    let mut tree = crate::search::tree::Tree::new(1).unwrap();
    tree.reroot(None, Color::Black, &kernel.move_priors(None, &Hints::default(), 0));
    let round = Round {
        tree: Arc::new(tree),
        model: Model::embedded(),
        window: crate::search::window::Window::initial(config.window_params(), 9.0),
        params: config.search_params(),
        hints: Hints::default(),
        simulations_left: std::sync::atomic::AtomicI64::new(1000).into(),
        deadline: None,
        stop: Stop::default(),
    };
    Hints::new(&kernel.search(&round, 1), game.size(), &config.search_params())
}

#[test]
fn moves_near_an_unsettled_group_come_first_and_those_in_certain_areas_not_at_all() {
    let game = Game::from_diagram(UNSETTLED, Color::Black);
    let hints = hints(&game);
    let urgency = |vertex| hints.urgency[game.size().index(point(vertex))];
    assert!(urgency("O1") > urgency("B1") + 0.5, "{:?}", hints.urgency);

    let board = Board::<UpTo15>::of_game(&game, Color::Black, Tier::detect());
    let (filter, history) = (
        MoveFilter::new(&SearchOptions::default()),
        SuperkoHistory::of_game(&game, Color::Black, false),
    );
    let offers = |depth, vertex| {
        let mut expander = Expander::new(&filter, None, &hints, usize::MAX);
        let move_priors = expander.move_priors(
            &board,
            &history,
            depth,
            &mut Xoshiro256PlusPlus::seed_from_u64(0),
        );
        move_priors.iter().any(|move_prior| move_prior.code == Cell::of::<UpTo15>(point(vertex)).0)
    };
    assert_eq!([offers(0, "B1"), offers(1, "B1"), offers(1, "O1")], [true, false, true]);
}

#[test]
fn a_swing_is_what_playing_first_gains_nearby() {
    let size = crate::go::Size::square(15).unwrap();
    let area = |vertices: &str| {
        crate::board::Bitboard::<UpTo15>::of_points(vertices.split(' ').map(point))
    };
    let mut local_scores = stats::LocalScoreStats::new(size);
    for _ in 0..20_000 {
        // The first at A1 gets three points there. The far corner goes to either colour, and nobody plays there.
        for (first_player, areas) in [
            (Color::Black, [area("A1 A2 A3 P15"), area("H8")]),
            (Color::White, [area("H9"), area("A1 A2 A3 P15")]),
        ] {
            local_scores.record(areas, |cell| (cell == Cell(0)).then_some(first_player));
        }
    }
    let found: Vec<_> = local_scores.deviations_and_swings().collect();
    let (deviation, swing) = found[size.index(point("A1"))];
    assert!(deviation == 3.0 && (swing - 6.0).abs() < 0.02, "{deviation} {swing}");
    assert_eq!(found[size.index(point("P15"))], (1.0, 0.0));
    assert_eq!(found[size.index(point("P1"))], (0.0, 0.0));
}

#[test]
fn a_leaf_whose_score_deviates_is_expanded_sooner_and_a_settled_one_later() {
    let config = Config { expand_after: 8, ..Config::default() };
    let needed = |deviation| simulation::visits_to_expand(&config.search_params(), deviation, 9.0);
    assert_eq!(
        [None, Some(9.0), Some(15.0), Some(90.0), Some(0.0)].map(needed),
        [8.0, 8.0, 5.0, 4.0, 16.0]
    );
}

fn search_of(game: &Game) -> Search {
    let (to_move, options) = (Color::Black, SearchOptions::default());
    let position = SearchPosition { game: game.clone(), to_move, own: to_move, options };
    let params = Config::default().search_params();
    Search::new(position, params, Model::embedded(), Tree::new(8).unwrap(), None, 1)
}

#[test]
fn searches_that_take_turns_on_one_thread_end_as_each_would_alone() {
    let (game, pool) = (Game::from_diagram(UNSETTLED, Color::Black), Pool::new(1).unwrap());
    let step = |search: &mut Search| search.step(&pool, StepLimits::default()).unwrap();
    let [mut alone, mut first, mut second] = [(); 3].map(|()| search_of(&game));
    (0..5).for_each(|_| step(&mut alone));
    (0..5).for_each(|_| [&mut first, &mut second].into_iter().for_each(step));

    let root = |search: &Search| -> Vec<_> {
        search.tree().root().edges().map(|edge| EdgeStats::load(edge.stats)).collect()
    };
    assert_eq!(alone.playouts(), 5 * SHORTEST_ROUND);
    assert_eq!((root(&first), root(&second)), (root(&alone), root(&alone)));
    assert!(first.results().ownership.share(point("B1"), Some(Color::Black)) > 0.9);
}
