//! Life and death.

use super::words::*;
use super::{Answer, Session, Usage};
use crate::life::{GroupStatus, Outcome, Problem, Reading};

pub const COMMANDS: &[Usage] = &[("mokumado-life", "VERTEX...")];

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    let [_, _, ..] = *words else { return mismatch() };
    let stones = words[1..].iter().map(|word| parse(word)).collect::<Result<Vec<_>, _>>()?;
    let problem = Problem::new(&session.game, session.game.to_move()).with_target(&stones);
    let solution = session.engine.solve_problem_until(&problem, session.interrupt());
    let group = solution.map_err(plain)?.group;
    let [attack, defense] = [("attack", &group.attack), ("defend", &group.defense)].map(line);
    Ok(format!("{}\n{attack}\n{defense}\n{}", status(&group), group.assumption()))
}

fn status(group: &GroupStatus) -> &'static str {
    match (group.attack.result, group.defense.result) {
        (Outcome::Lives, _) => "alive",
        (Outcome::Seki, _) => "seki",
        (_, Outcome::Dies) => "dead",
        (Outcome::Ko, Outcome::Ko) => "ko",
        _ => "unsettled",
    }
}

/// Such as `attack dies proven B2`, or `defend ko-W estimate A2 B1`.
fn line((side, reading): (&str, &Reading)) -> String {
    let taker = reading.ko_taker.map(|taker| format!("-{taker}")).unwrap_or_default();
    let certainty = if reading.proven { "proven" } else { "estimate" };
    let start = format!("{side} {}{taker} {certainty}", reading.result);
    join([start].into_iter().chain(reading.moves.iter().map(plain)), " ")
}
