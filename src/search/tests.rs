use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::expand::{Expander, MoveFilter};
use super::superko::SuperkoHistory;
use super::tree::{Edge, MovePrior};
use super::*;
use crate::board::{Bitboard, Board, Cell, UpTo15};
use crate::config::Config;
use crate::go::{Color, Game, Point};
use crate::platform::cpu::Tier;
use crate::policy::playout::FightKeeper;
use crate::tactics::fight::FightTable;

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
        tree: &tree,
        model: &Model::embedded(),
        window: crate::search::window::Window::initial(config.window_params(), 9.0),
        params: config.search_params(),
        hints: &Hints::default(),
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
            &mut FightKeeper::new(&FightTable::default(), &board, 0),
            board.points(),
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
fn a_likely_leaf_is_expanded_sooner_and_an_unlikely_one_later() {
    let needed = |expand_after, prior| {
        let params = Config { expand_after, prior, ..Config::default() }.search_params();
        [0.5, 0.1, 0.01].map(|share| simulation::visits_to_expand(&params, f32::sqrt(share)))
    };
    assert_eq!(needed(8, true), [4, 8, 12]);
    assert_eq!(needed(1, true), [1, 1, 1]);
    assert_eq!(needed(8, false), [8, 8, 8]);
}

#[test]
fn leaves_need_more_visits_in_a_tree_that_fills_up() {
    let params = Config { expand_after: 4, ..Config::default() }.search_params();
    let in_tree = |share_used| params.for_memory(share_used).expand_after;
    assert_eq!([0.0, 0.25, 0.5, 1.0].map(in_tree), [4, 4, 16, 64]);
}

#[test]
fn a_new_node_inherits_the_rave_advantages_of_its_source_on_top_of_its_own_value() {
    let tree_of = |codes: &[u16]| {
        let moves: Vec<_> = codes.iter().map(|&code| MovePrior { code, prior: 0.3 }).collect();
        let mut tree = Tree::new(1).unwrap();
        tree.reroot(None, Color::Black, &moves);
        tree
    };
    let (source, new) = (tree_of(&[20, 21, 22]), tree_of(&[22, 20, 23]));
    // The mean of the source's games is 0.5.
    for (edge, (games, mean)) in source.root().edges().zip([(90, 0.6), (80, 0.45), (10, 0.0)]) {
        EdgeStats::games(games, mean).add_to(edge.rave);
    }
    rave::inherit_rave::<UpTo15>(new.root(), source.root(), 0.3, 20);
    let raves: Vec<_> = new.root().edges().map(|edge| EdgeStats::load(edge.rave)).collect();
    assert_eq!(raves, [EdgeStats::games(5, 0.05), EdgeStats::games(20, 0.39), EdgeStats(0)]);
}

fn search_of(game: &Game) -> Search {
    search_with(game, SearchOptions::default())
}

fn search_with(game: &Game, options: SearchOptions) -> Search {
    let to_move = Color::Black;
    let position = SearchPosition { game: game.clone(), to_move, own: to_move, options };
    let params = Config::default().search_params();
    Search::new(position, params, Model::embedded(), Tree::new(8).unwrap(), None, 1)
}

#[test]
fn searches_that_take_turns_on_one_thread_end_as_each_would_alone() {
    let (game, pool) = (Game::from_diagram(UNSETTLED, Color::Black), Pool::SINGLE);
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

#[test]
fn a_node_has_only_obvious_moves_until_it_has_earned_the_rest() {
    let game = Game::new(crate::go::Size::square(15).unwrap()).then("D4 M12 D12 M4");
    let mut search = search_of(&game);
    (0..4).for_each(|_| search.step(&Pool::SINGLE, StepLimits::default()).unwrap());
    let SearchParams { widen_after, width, .. } = search.params;
    let tree = search.tree();
    let children = tree.root().edges().filter_map(|edge| Some((edge, tree.child(edge)?)));
    let (narrow, wide): (Vec<_>, Vec<_>) = children.partition(|(_, child)| child.is_narrow());
    assert!(!narrow.is_empty() && !wide.is_empty());
    for (_, child) in wide {
        assert!(child.scores.count() > widen_after && child.edges().len() == width as usize + 1);
    }
    for (edge, child) in narrow {
        let offers = |cell: Cell| child.edges().any(|answer| answer.code() == cell.0);
        let attachments = Cell(edge.code()).sides::<UpTo15>();
        assert!(child.scores.count() <= widen_after && attachments.into_iter().any(offers));
        assert!(offers(Cell::PASS) && !offers(Cell::of::<UpTo15>(point("A15"))));
    }
}

#[test]
fn a_careless_opponent_is_taken_to_answer_as_the_prior_would() {
    let game = Game::new(crate::go::Size::square(9).unwrap()).then("E5 E3 D3 D4");
    let distance_from_prior = |carelessness| {
        let mut search = search_with(&game, SearchOptions { carelessness, ..Default::default() });
        (0..20).for_each(|_| search.step(&Pool::SINGLE, StepLimits::default()).unwrap());
        let (tree, visits) = (search.tree(), |it: &Edge<'_>| EdgeStats::load(it.stats).count());
        let reply = tree.child(tree.root().edges().max_by_key(visits).unwrap()).unwrap();
        let share = |edge| visits(&edge) as f32 / reply.scores.count() as f32;
        reply.edges().map(|it| (share(it) - it.sqrt_prior().powi(2)).abs()).sum::<f32>()
    };
    let [careful, careless] = [0.0, 1.0].map(distance_from_prior);
    assert!(careless < 0.2 && careless < careful, "{careless}, {careful}");
}

#[test]
fn threads_leave_no_virtual_loss_behind() {
    let game = Game::from_diagram(UNSETTLED, Color::Black);
    let mut search = search_of(&game);
    search.params.virtual_loss = 8;
    // Only one round, since a window that moves halves the counts.
    let limits = StepLimits { threads: 4, ..StepLimits::default() };
    search.step(&Pool::new(4).unwrap(), limits).unwrap();
    let visits = search.tree().root().edges().map(|edge| EdgeStats::load(edge.stats).count());
    assert_eq!(u64::from(visits.sum::<u32>()), search.playouts());
}

#[test]
fn a_local_reward_keeps_the_near_score_and_drops_the_noise_of_a_far_fight() {
    let game = Game::new(crate::go::Size::square(15).unwrap());
    let search = search_of(&game);
    let round = search.round(0, None, Stop::default());
    let board = Board::<UpTo15>::of_game(&game, Color::Black, Tier::detect());
    let mut local = local_reward::LocalRewards::new(&board, &round).unwrap();
    let cell = |vertex| Cell::of::<UpTo15>(point(vertex));
    let far = local.far(&board, &[cell("C3")]);
    assert!(!far.contains(cell("F5")) && far.contains(cell("N13")));

    // The 25 points of the far corner go to each colour in turn, and the near ones give `near`.
    let corner = game.size().points().filter(|point| point.row().min(point.column()) >= 10);
    let (corner, nobody) = (Bitboard::of_points(corner), Bitboard::EMPTY);
    let mut both_ways = |near: f32| {
        [(25.0, [corner, nobody]), (-25.0, [nobody, corner])].map(|(of_corner, areas)| {
            let (lead, reward) = local.score(near + of_corner, areas, far);
            (lead, reward, local.reward_with(cell("N13")).unwrap())
        })
    };
    (0..500).for_each(|_| _ = both_ways(0.0));
    let [won, lost] = both_ways(4.0);
    assert!((won.0 - 4.0).abs() < 0.3 && (lost.0 - 4.0).abs() < 0.3, "{won:?} {lost:?}");
    assert!((won.1 - lost.1).abs() < 0.03 && won.1.min(lost.1) > both_ways(-4.0)[0].1 + 0.05);
    // A move in that corner is credited with its outcome.
    assert!(won.2 > lost.2 + 0.5, "{won:?} {lost:?}");
}

#[test]
fn the_next_search_starts_from_the_far_ownership_away_from_the_moves_since() {
    let mut game = Game::new(crate::go::Size::square(15).unwrap());
    let mut search = search_of(&game);
    (0..3).for_each(|_| search.step(&Pool::SINGLE, StepLimits::default()).unwrap());
    let (mut position, params) = (search.position.clone(), search.params);
    game.play(Color::Black, "C3".parse().unwrap()).unwrap();
    (position.game, position.to_move) = (game, Color::White);
    let (tree, previous) = search.finish();
    let next = Search::new(position, params, Model::embedded(), tree, Some(previous), 1);
    let samples = next.hints.far_ownership.unwrap().samples;
    assert_eq!([samples[3][3], samples[14][0].round()], [params.local_start as f32, 32.0]);
}

#[test]
fn the_far_ownership_starts_from_the_static_evaluation_and_the_search_refines_it() {
    let mut game = Game::new(crate::go::Size::square(13).unwrap());
    game = game.then("C3 L11 D2 K12 B4 M10");
    let mut search = search_of(&game);
    let far = |search: &Search, vertex| {
        let (table, at) = (search.results().far_ownership.as_ref().unwrap(), point(vertex));
        let samples = table.samples[at.row()][at.column()];
        (samples, table.sums[at.row()][at.column()] / samples)
    };
    let ((samples, blacks), (_, whites)) = (far(&search, "B2"), far(&search, "M12"));
    assert_eq!(samples, Config::default().local_start as f32);
    assert!(blacks > 0.5 && whites < -0.5, "{blacks}, {whites}");

    search.step(&Pool::SINGLE, StepLimits::default()).unwrap();
    let (more, refined) = far(&search, "B2");
    assert!(more > samples && refined != blacks && refined > 0.5, "{more}, {refined}");
}
