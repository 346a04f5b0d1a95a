use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::go::Lead;

const MOVES: [MovePrior; 3] = [
    MovePrior { code: 0, prior: 0.64 },
    MovePrior { code: 1, prior: 0.2 },
    MovePrior { code: 2, prior: 0.16 },
];

fn planted() -> Tree {
    let mut tree = Tree::new(1).unwrap();
    tree.reroot(None, Color::Black, &MOVES);
    tree
}

/// Random descents, each of which adds a node and backs up a reward of one half.
fn grow(tree: &Tree, seed: u64, descents: usize) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..descents {
        let mut next = Some(tree.root());
        while let Some(node) = next {
            let edge = node.edge(rng.random_range(0..MOVES.len()));
            EdgeStats::VISIT.add_to(edge.stats);
            EdgeStats::reward(0.5).add_to(edge.stats);
            let lead = Lead(rng.random_range(0..2) * 8 - 1);
            node.scores.record(lead, lead.points(), Lead(-15));
            next = tree.child(edge);
            // The spare room is never used, but has to be skipped by whatever walks the arena.
            tree.expand(edge, !node.mover(), rng.random_range(0..6), || &MOVES);
        }
    }
}

fn describe(tree: &Tree, node: Node<'_>) -> String {
    let edge = |edge: Edge<'_>| {
        let child = tree.child(edge).map(|child| describe(tree, child)).unwrap_or_default();
        format!("{} {:?}({child})", edge.code(), EdgeStats::load(edge.stats))
    };
    format!(
        "{} {:?} {}",
        node.mover(),
        node.scores.summary(Lead(-15)),
        node.edges().map(edge).collect::<String>()
    )
}

#[test]
fn many_threads_lose_no_visit_and_stop_growing_at_the_cap() {
    let tree = planted();
    std::thread::scope(|scope| {
        for seed in 0..8 {
            let tree = &tree;
            scope.spawn(move || grow(tree, seed, 5000));
        }
    });
    assert_eq!(tree.root().scores.count(), 40_000);
    assert!((1 << 20) - tree.bytes_used() < 8 * LARGEST_NODE);
    for node in tree.nodes() {
        let visits: u32 = node.edges().map(|edge| EdgeStats::load(edge.stats).count()).sum();
        assert_eq!(visits, node.scores.count());
    }
    let children = tree.nodes().flat_map(Node::edges).filter_map(|edge| tree.child(edge));
    assert_eq!(children.count() + 1, tree.nodes().count(), "no node was built twice");
}

#[test]
fn a_narrow_node_is_widened_once_and_keeps_what_it_had_learned() {
    let tree = planted();
    let edge = tree.root().edge(0);
    let narrow =
        tree.expand(edge, Color::White, 3, || &[MovePrior { code: 1, prior: 1.0 }]).unwrap();
    EdgeStats::games(5, 0.5).add_to(narrow.edge(0).stats);
    tree.expand(narrow.edge(0), Color::Black, 0, || &MOVES).unwrap();
    assert!(narrow.is_narrow() && !tree.child(narrow.edge(0)).unwrap().is_narrow());

    let too_many = [&MOVES[..], &[MovePrior { code: 3, prior: 0.01 }]].concat();
    let widenings = std::thread::scope(|scope| {
        let threads = [(); 8].map(|()| scope.spawn(|| tree.widen(edge, || &too_many).is_some()));
        threads.map(|thread| u32::from(thread.join().unwrap()))
    });
    assert_eq!(widenings.iter().sum::<u32>(), 1);

    let wide = tree.child(edge).unwrap();
    let summary = |edge: Edge<'_>| {
        let percent = (100.0 * edge.sqrt_prior().powi(2)).round();
        (edge.code(), percent, EdgeStats::load(edge.stats).count(), tree.child(edge).is_some())
    };
    let expected = [(1, 20.0, 5, true), (0, 64.0, 0, false), (2, 16.0, 0, false)];
    assert_eq!(Vec::from_iter(wide.edges().map(summary)), expected);
    assert!(!wide.is_narrow() && wide.mover() == Color::White);
}

#[test]
fn an_early_move_that_is_not_among_the_likeliest_loses_its_prior_when_the_node_is_widened() {
    let tree = planted();
    let edge = tree.root().edge(0);
    tree.expand(edge, Color::White, 3, || &[MovePrior { code: 7, prior: 1.0 }]).unwrap();
    let early = tree.widen(edge, || &MOVES).unwrap().edge(0);
    assert_eq!((early.code(), (100.0 * early.sqrt_prior().powi(2)).round()), (7, 16.0));
}

#[test]
fn replanting_keeps_the_subtree_whole_and_frees_the_rest() {
    let mut tree = planted();
    for (seed, path) in [&[1, 2][..], &[0], &[2, 2, 0]].into_iter().enumerate() {
        grow(&tree, seed as u64, 2000);
        let step = |node: Node<'_>, &code: &u16| tree.child(node.edge(code.into())).unwrap();
        let kept = path.iter().fold(tree.root(), step);
        let (expected, mover) = (describe(&tree, kept), kept.mover());
        tree.reroot(Some(path), mover, &MOVES);
        assert_eq!(describe(&tree, tree.root()), expected);
        assert_eq!(tree.nodes().count(), expected.matches(['B', 'W']).count());
    }
    tree.reroot(Some(&[9]), Color::Black, &MOVES);
    assert_eq!((tree.nodes().count(), tree.root().scores.count()), (1, 0));
}

#[test]
fn moments_give_the_win_rate_mean_and_deviation() {
    let tree = planted();
    let scores = tree.root().scores;
    [-6, 0, 6, 16].into_iter().for_each(|halves| scores.record(Lead(halves), 1.5, Lead(-15)));
    let expected =
        ScoreSummary { win_rate: 0.625, mean: 2.0, local_mean: 1.5, deviation: 16.5f32.sqrt() };
    assert_eq!(scores.summary(Lead(-15)), Some(expected));
}

#[test]
fn revising_shifts_each_side_its_own_way_and_divides_counts() {
    let mut tree = planted();
    grow(&tree, 0, 1000);
    let before = tree.root().scores.summary(Lead(-15)).unwrap();
    tree.revise(Lead(-15), |_| 0.25, 2);
    let (root, first) = (tree.root(), tree.root().edge(0));
    let reply = tree.child(first).unwrap().edge(0);
    assert_eq!(
        [first, reply].map(|edge| EdgeStats::load(edge.stats).mean()),
        [Some(0.75), Some(0.25)]
    );
    assert_eq!(root.scores.count(), 500);
    assert!((root.scores.summary(Lead(-15)).unwrap().mean - before.mean).abs() < 0.01);
}
