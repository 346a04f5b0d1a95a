//! Life-and-death problems and their solutions.

use mokumado::{Color, Engine, Game, Move, Point, Problem, Record};
use serde_json::{Value, json};

use crate::{Result, results};

pub fn all(record: &[u8]) -> Result<Value> {
    let problems = Problem::all_from_bytes(record);
    if problems.is_empty() {
        // The reader of games says what is wrong with the file.
        Record::from_bytes(record)?;
    }
    results::each(problems, |problem| {
        let game = problem.game();
        let stones = |color| {
            Vec::from_iter(game.size().points().filter(|&point| game.stone(point) == Some(color)))
        };
        json!({
            "size": game.size(),
            "black": stones(Color::Black),
            "white": stones(Color::White),
            "first": problem.to_play(),
            "target": problem.target(),
            "region": problem.region(),
        })
    })
}

pub fn solve(engine: &Engine, game: &Game, target: &[Point], region: &[Point]) -> Result<Value> {
    let problem = Problem::new(game, game.to_move()).with_target(target).with_region(region);
    let solution = engine.solve_problem(&problem)?;
    let (reading, group) = (solution.reading(), &solution.group);
    let refutations = solution.refutations.iter().map(|wrong| {
        json!({ "move": wrong.mv, "result": wrong.result, "variation": steps(game, &wrong.line) })
    });
    Ok(json!({
        "to_play": solution.to_play,
        "move": solution.best,
        "moves": reading.moves,
        "result": solution.result,
        "proven": solution.proven,
        "group": { "color": group.color, "stones": group.stones, "region": group.region },
        "variation": steps(game, &reading.line),
        "refutations": Vec::from_iter(refutations),
        "text": solution.to_string(),
        "sgf": solution.to_sgf(game),
    }))
}

/// The moves of a line with what each captures, as far as the rules allow them.
fn steps(game: &Game, line: &[Move]) -> Vec<Value> {
    let mut game = game.clone();
    let step = |&mv: &Move| {
        let (color, before) = (game.to_move(), game.clone());
        game.play(color, mv).ok()?;
        let is_captured =
            |&point: &Point| before.stone(point).is_some() && game.stone(point).is_none();
        let captures = Vec::from_iter(game.size().points().filter(is_captured));
        Some(json!({ "color": color, "move": mv, "captures": captures }))
    };
    line.iter().map_while(step).collect()
}
