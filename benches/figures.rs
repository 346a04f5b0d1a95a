//! Measurements for docs/figures.md, most on the model-labelled games in `MOKUMADO_DATA`. Each
//! takes minutes. `cargo bench --bench figures` runs them all, and `-- NAME...` those that are
//! named.

#[expect(dead_code, reason = "it uses only a few of the tests' helpers")]
#[path = "../tests/integration/common/mod.rs"]
mod common;
#[path = "../tests/integration/races/exhaustive.rs"]
mod exhaustive;
#[expect(dead_code, reason = "it draws no diagrams")]
#[path = "../tests/integration/races/generator.rs"]
mod generator;
#[path = "../tests/integration/labelled/mod.rs"]
mod labelled;

use common::Live;
use labelled::{LabelledGame, labelled_games};
use mokumado::{Color, Config, Decision, Engine, Game};

const MEASUREMENTS: [(&str, fn()); 6] = [
    ("lead", median_error_of_the_lead),
    ("chains", calibration_of_the_chances_of_chains),
    ("window", windowed_rate_thirty_points_ahead_and_behind),
    ("styles", deviation_and_lead_after_the_move_of_each_style),
    ("races", random_races_read_rightly),
    ("long-search", speed_of_a_long_search_over_short_ones),
];

fn main() {
    // `cargo bench` passes this flag and `cargo test --all-targets` does not.
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it == "--bench");
    if flags.is_empty() {
        return;
    }
    let known = MEASUREMENTS.map(|(name, _)| name);
    assert!(names.iter().all(|name| known.contains(&name.as_str())), "choose among {known:?}");
    for (name, measure) in MEASUREMENTS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("== {name}");
            measure();
        }
    }
}

/// A position, with its labels.
struct Sample {
    game: Game,
    lead: f32,
    ownership: Vec<f32>,
}

/// From each of the first `games` games, `each` fully labelled positions, spread over one `third`
/// of the game (0, 1 or 2).
fn samples(side: usize, third: usize, games: usize, each: usize) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (index, LabelledGame { game, nodes }) in labelled_games(side).take(games).enumerate() {
        let moves = nodes.len() * third / 3..nodes.len() * (third + 1) / 3 - 2;
        let labelled: Vec<_> = moves.filter(|&number| nodes[number].contains("XO[")).collect();
        for turn in 0..each.min(labelled.len()) {
            let number = labelled[(index + turn * labelled.len() / each) % labelled.len()];
            let (mut game, node) = (game.clone(), &nodes[number]);
            while game.moves().len() > number {
                game.undo();
            }
            let lead = node.split_once("XS[").unwrap().1.split_once(']').unwrap().0;
            let ownership = labelled::ownership(node, side);
            samples.push(Sample { game, lead: lead.parse().unwrap(), ownership });
        }
    }
    samples
}

fn engine(playouts: u32, more: &str) -> Engine {
    let settings = format!("threads = 1\nseed = 1\nresign = false\nplayouts = {playouts}\n{more}");
    Engine::new(Config::from_toml(&settings).unwrap()).unwrap()
}

fn sign(color: Color) -> f32 {
    if color == Color::Black { 1.0 } else { -1.0 }
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

/// The mean, and its 95% interval.
fn estimate(values: &[f32]) -> String {
    let (mean, count) = (mean(values), values.len() as f32);
    let squares: f32 = values.iter().map(|value| (value - mean).powi(2)).sum();
    format!("{mean:+.2} ± {:.2}", 1.96 * (squares / (count - 1.0) / count).sqrt())
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn median_error_of_the_lead() {
    let mut engine = engine(10_000, "");
    for (side, third, games, each) in
        [(9, 1, 300, 1), (9, 2, 300, 1), (19, 1, 80, 2), (19, 2, 80, 4)]
    {
        let (mut ours, mut means, mut settled) = (Vec::new(), Vec::new(), Vec::new());
        for Sample { game, lead, .. } in samples(side, third, games, each) {
            let analysis = engine.analyze(&game, game.to_move()).unwrap();
            let outlook = analysis.outlook.unwrap();
            let error = |estimate: f32| (sign(game.to_move()) * estimate - lead).abs();
            ours.push(error(outlook.lead));
            means.push(error(analysis.distribution.iter().map(|(lead, share)| lead * share).sum()));
            // Where next to all playouts end alike, what remains is mostly the label's own error.
            if outlook.deviation < 1.0 {
                settled.push(error(outlook.lead));
            }
        }
        assert!(ours.len() > games * each * 9 / 10);
        println!("{side}x{side}, third {}", third + 1);
        for (name, errors) in [("lead", ours), ("playouts' mean", means), ("settled", settled)] {
            if !errors.is_empty() {
                println!("  {name}, {} positions: {:.2}", errors.len(), median(errors));
            }
        }
    }
}

fn calibration_of_the_chances_of_chains() {
    let engine = engine(0, "");
    for (side, count) in [(9, 50), (19, 20)] {
        let mut pairs = Vec::new();
        for Sample { game, ownership, .. } in
            (0..3).flat_map(|third| samples(side, third, count, 1))
        {
            for chain in engine.strings(&game) {
                let stones = chain.stones.iter();
                let owned = stones.map(|stone| ownership[stone.row() * side + stone.column()]);
                let label = 0.5 + 0.5 * sign(chain.color) * mean(&Vec::from_iter(owned));
                pairs.push((chain.chance, label));
            }
        }
        let tenth = |chance: f32| ((10.0 * chance) as usize).min(9);
        let mut gaps = [0.0; 10];
        pairs.iter().for_each(|&(chance, label)| gaps[tenth(chance)] += chance - label);
        let gap = gaps.into_iter().map(f32::abs).sum::<f32>() / pairs.len() as f32;
        let error =
            mean(&Vec::from_iter(pairs.iter().map(|(chance, label)| (chance - label).abs())));
        println!("{side}x{side}, {} chains: gap {gap:.3}, mean error {error:.3}", pairs.len());
        assert!(gap <= 0.05);
    }
}

/// Changes komi so that the player to move leads by `lead`, as the label has it.
fn leading_by(sample: &Sample, lead: f32) -> Game {
    let mut game = sample.game.clone();
    game.set_komi((game.komi() + sample.lead - sign(game.to_move()) * lead).floor() + 0.5).unwrap();
    game
}

fn windowed_rate_thirty_points_ahead_and_behind() {
    let mut engine = engine(1000, "");
    for (side, lead) in [(9, 30.0), (9, -30.0), (19, 30.0), (19, -30.0)] {
        let rate = |sample: &Sample| {
            let game = leading_by(sample, lead);
            engine.analyze(&game, game.to_move()).unwrap().window.unwrap().rate
        };
        let rates: Vec<_> = samples(side, 1, 30, 1).iter().map(rate).collect();
        let inside = rates.iter().filter(|rate| (0.2..=0.8).contains(*rate)).count();
        println!("{side}x{side}, {lead:+}: {inside} of 30 inside, median {:.2}", median(rates));
        assert!(inside > 15);
    }
}

/// Each style's move against the balanced one, both judged by a search of their own.
fn deviation_and_lead_after_the_move_of_each_style() {
    let (mut balanced, mut judge) = (engine(1000, ""), engine(1000, "style = 'points'"));
    for (style, lead) in [("safe", 5.0), ("points", 15.0)] {
        let mut styled = engine(1000, &format!("style = '{style}'"));
        let mut differences = Vec::new();
        let samples = [0, 1].into_iter().flat_map(|third| samples(9, third, 200, 1));
        for game in samples.map(|sample| leading_by(&sample, lead)) {
            let color = game.to_move();
            let choices =
                [&mut styled, &mut balanced].map(|it| it.best_move(&game, color).unwrap());
            if let [Decision::Move(one), Decision::Move(other)] = choices
                && one != other
            {
                let [one, other] = [one, other].map(|mv| {
                    let mut game = game.clone();
                    game.play(color, mv).unwrap();
                    judge.analyze(&game, !color).unwrap().outlook.unwrap()
                });
                differences.push((one.deviation - other.deviation, other.lead - one.lead));
            }
        }
        let (deviations, leads): (Vec<_>, Vec<_>) = differences.into_iter().unzip();
        let (count, deviation, lead) = (leads.len(), estimate(&deviations), estimate(&leads));
        println!("{style}: another move in {count} of 400; deviation {deviation}, lead {lead}");
        assert!(count > 0);
    }
}

fn speed_of_a_long_search_over_short_ones() {
    let cpu_seconds = |engine: &mut Live| engine.ask("cputime").parse::<f64>().unwrap();
    let mut engine = Live::start("--threads 1 --memory 64");
    let mut time = |playouts: u32, searches: usize| {
        engine.ask(&format!("mokumado-set playouts {playouts}"));
        let before = cpu_seconds(&mut engine);
        engine.ask(&"reg_genmove b\n".repeat(searches));
        cpu_seconds(&mut engine) - before
    };
    // The short searches come before and after, so that a drift in speed reaches both.
    let (early, long, late) = (time(10_000, 5), time(100_000, 1), time(10_000, 5));
    println!("speed at 100,000 playouts over that at 10,000: {:.2}", (early + late) / long);
    assert!((early + late) / long >= 0.75);
}

/// A race is read rightly if the mean ownership of both chains is beyond one half on the right side.
fn random_races_read_rightly() {
    const RACES: usize = 200;
    let is_right = |(number, race): &(usize, generator::LabelledRace)| {
        let first = generator::COLORS[number % 2];
        let analysis = engine(4000, "").analyze(&race.game(first), first).unwrap();
        (0..2).all(|side| {
            let chain = race.chain(side);
            let owned = analysis.ownership.iter().filter(|(point, _)| chain.contains(point));
            let for_first = owned.map(|it| it.1).sum::<f32>() / chain.len() as f32;
            let is_captured = race.losers[number % 2] == Some(side);
            let survival = for_first * sign(first) * sign(generator::COLORS[side]);
            if is_captured { survival < -0.5 } else { survival > 0.5 }
        })
    };
    let right = generator::races(2026, 9..=13).take(RACES).enumerate().filter(is_right).count();
    println!("{right} of {RACES} at 4,000 playouts");
}
