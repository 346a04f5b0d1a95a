//! Life-and-death problems and their solutions.

use mokumado::{Color, Engine, Exercise, Game, Point, Problem};
use serde_json::{Value, json};

use crate::error::Result;
use crate::results;

pub fn all(record: &[u8]) -> Result<Value> {
    results::each(Exercise::all_from_bytes(record)?, |exercise| {
        let (problem, game) = (&exercise.problem, exercise.problem.game());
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
            "author": {
                "title": exercise.title,
                "question": exercise.question,
                "marks": exercise.marks,
                "view": exercise.view,
                "group": exercise.marked_group(),
                "answers": exercise.answers,
            },
        })
    })
}

/// The library's JSON of the solution, with its words and the captures of its lines.
pub fn solve(engine: &Engine, game: &Game, target: &[Point], region: &[Point]) -> Result<Value> {
    let problem = Problem::new(game, game.to_move()).with_target(target).with_region(region);
    let solution = engine.solve_problem(&problem)?;
    let mut answer = json!(solution);
    answer["text"] = json!(solution.to_string());
    answer["task"] = json!(solution.task());
    answer["sgf"] = json!(solution.to_sgf(game));
    answer["moves"] = json!(solution.reading().moves);
    answer["variation"] = json!(game.variation(&solution.reading().line));
    for (index, wrong) in solution.refutations.iter().enumerate() {
        answer["refutations"][index]["variation"] = json!(game.variation(&wrong.line));
    }
    Ok(answer)
}
