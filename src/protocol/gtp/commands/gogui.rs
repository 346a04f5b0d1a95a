//! GoGui's extensions, and the commands of its analyze menu.

use super::words::*;
use super::{Answer, Session, Usage, standard};
use crate::engine::Outlook;
use crate::go::{Color, Game, Move, Point};
use crate::platform::process::own_cpu_seconds;
use crate::protocol::gtp::{display, statistics};

pub const COMMANDS: &[Usage] = &[
    ("gogui-analyze_commands", ""),
    ("gogui-interrupt", ""),
    ("gogui-play_sequence", "[COLOR VERTEX]..."),
    ("gogui-setup", "[COLOR VERTEX]..."),
    ("gogui-setup_player", "COLOR"),
    ("gg-undo", "[MOVES]"),
    ("cputime", ""),
    ("mokumado-ownership", ""),
    ("mokumado-evaluate", "[COLOR]"),
    ("mokumado-priors", "[COLOR]"),
    ("mokumado-best_moves", "[COLOR]"),
    ("mokumado-leads", "[COLOR]"),
    ("mokumado-deviations", "[COLOR]"),
    ("mokumado-variation", "[COLOR]"),
    ("mokumado-strengths", ""),
];

const MENU: &str = "\
    dboard/Ownership/mokumado-ownership
    gfx/Static Evaluation/mokumado-evaluate %m
    gfx/Priors/mokumado-priors %m
    gfx/Best Moves/mokumado-best_moves %m
    gfx/Expected Leads/mokumado-leads %m
    gfx/Deviations/mokumado-deviations %m
    gfx/Variation/mokumado-variation %m
    hstring/Score Statistics/mokumado-scores %m
    hstring/Explain Move/mokumado-explain %m %p
    gfx/String Strengths/mokumado-strengths
    hpstring/Chains/mokumado-strings
    hpstring/Life and Death/mokumado-life %p
    string/Solve/mokumado-solve %m
    plist/Dead Stones/final_status_list dead
    plist/Stones in Seki/final_status_list seki
    string/Score/final_score
    param/Parameters/mokumado-parameters";

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    match *words {
        ["gogui-analyze_commands"] => Ok(join(MENU.lines().map(str::trim), "\n")),
        // It does nothing. By listing it, an engine tells GoGui that `# interrupt` works.
        ["gogui-interrupt"] => Ok(String::new()),
        ["gogui-play_sequence", ref moves @ ..] => standard::play(session, &pairs(moves)?),
        ["gogui-setup", ref stones @ ..] => set_up(&mut session.game, &pairs(stones)?),
        ["gogui-setup_player", color] if session.game.moves().is_empty() => {
            session.game.set_up(&[], parse(color)?);
            Ok(String::new())
        }
        ["gogui-setup_player", _] => Err("moves have been played".into()),
        ["gg-undo"] => standard::undo(session, 1),
        ["gg-undo", moves] => standard::undo(session, whole(moves)?),
        ["cputime"] => own_cpu_seconds().map(|seconds| format!("{seconds:.3}")).map_err(plain),
        ["mokumado-ownership"] => {
            let verdict = session.engine.judge(&session.game);
            let balance = |point| (point, verdict.evidence().balance(point));
            let ownership: Vec<_> = session.game.size().points().map(balance).collect();
            Ok(format!("\n{}", display::rows(&ownership).join("\n")))
        }
        ["mokumado-strengths"] => Ok(statistics::on_chains(&session.engine.strings(&session.game))),
        ["mokumado-evaluate", ref color @ ..] => {
            let color = mover(color, &session.game)?;
            Ok(display::evaluation(&session.engine.evaluate(&session.game, color), color))
        }
        ["mokumado-priors", ref color @ ..] => {
            let priors = session.engine.priors(&session.game, mover(color, &session.game)?);
            let label = |(mv, prior): (Move, f32)| Some((mv.point()?, percent(prior)));
            Ok(display::labels(priors.into_iter().filter_map(label)))
        }
        ["mokumado-variation", ref color @ ..] => {
            let color = mover(color, &session.game)?;
            Ok(display::main_line(&session.examine(color).map_err(plain)?, color))
        }
        ["mokumado-best_moves", ref color @ ..] => label(session, color, |it| percent(it.win_rate)),
        ["mokumado-leads", ref color @ ..] => label(session, color, |it| format!("{:.1}", it.lead)),
        ["mokumado-deviations", ref color @ ..] => {
            label(session, color, |it| format!("{:.1}", it.deviation))
        }
        _ => mismatch(),
    }
}

fn label(session: &mut Session<'_>, color: &[&str], figure: fn(Outlook) -> String) -> Answer {
    let analysis = session.examine(mover(color, &session.game)?).map_err(plain)?;
    Ok(statistics::on_best_moves(&analysis, figure))
}

fn percent(share: f32) -> String {
    format!("{:.0}", 100.0 * share)
}

pub fn set_up(game: &mut Game, stones: &[(Color, Point)]) -> Answer {
    if game.position().stones().next().is_some() {
        return Err("board not empty".into());
    }
    let mut seen = std::collections::HashSet::new();
    if let Some((_, point)) =
        stones.iter().find(|(_, point)| !game.size().contains(*point) || !seen.insert(*point))
    {
        return Err(format!(
            "bad vertex list: {point} is given twice or off the {} board",
            game.size()
        ));
    }
    let changes: Vec<_> = stones.iter().map(|&(color, point)| (point, Some(color))).collect();
    game.set_up(&changes, Color::Black);
    Ok(String::new())
}
