//! GoGui's extensions, and the commands of its analyze menu.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::words::*;
use super::{Answer, Session, Usage, standard};
use crate::gtp::display;
use crate::types::{Color, Point};

pub const COMMANDS: &[Usage] = &[
    ("gogui-analyze_commands", ""),
    ("gogui-interrupt", ""),
    ("gogui-play_sequence", "[COLOR VERTEX]..."),
    ("gogui-setup", "[COLOR VERTEX]..."),
    ("gogui-setup_player", "COLOR"),
    ("gg-undo", "[MOVES]"),
    ("cputime", ""),
    ("mokumado-ownership", ""),
    ("mokumado-priors", "[COLOR]"),
    ("mokumado-best_moves", "[COLOR]"),
    ("mokumado-variation", "[COLOR]"),
];

const MENU: &str = "\
    dboard/Ownership/mokumado-ownership
    gfx/Priors/mokumado-priors %m
    gfx/Best Moves/mokumado-best_moves %m
    gfx/Variation/mokumado-variation %m
    plist/Dead Stones/final_status_list dead
    plist/Stones in Seki/final_status_list seki
    string/Score/final_score
    param/Parameters/mokumado-parameters";

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    match *words {
        ["gogui-analyze_commands"] => Ok(join(MENU.lines().map(str::trim), "\n")),
        // Being listed is its whole job: it promises that `# interrupt` works.
        ["gogui-interrupt"] => Ok(String::new()),
        ["gogui-play_sequence", ref moves @ ..] => standard::play(session, &pairs(moves)?),
        ["gogui-setup", ref stones @ ..] => set_up(session, &pairs(stones)?),
        ["gogui-setup_player", color] if session.game.moves().is_empty() => {
            session.game.set_up(&[], parse(color)?);
            Ok(String::new())
        }
        ["gogui-setup_player", _] => Err("moves have been played".into()),
        ["gg-undo"] => standard::undo(session, 1),
        ["gg-undo", moves] => standard::undo(session, whole(moves)?),
        ["cputime"] => cpu_seconds()
            .map(|seconds| format!("{seconds:.3}"))
            .ok_or("this system does not tell".into()),
        ["mokumado-ownership"] => {
            let ownership =
                session.engine.judge(&session.game).fates().ownership.balance(Color::Black);
            Ok(format!("\n{}", display::rows(&ownership).join("\n")))
        }
        [
            name @ ("mokumado-priors" | "mokumado-best_moves" | "mokumado-variation"),
            ref color @ ..,
        ] if color.len() <= 1 => {
            let color = color.first().map_or(Ok(session.game.to_move()), |color| parse(color))?;
            if name == "mokumado-priors" {
                let priors = session.engine.priors(&session.game, color).into_iter();
                return Ok(display::percentages(
                    priors.filter_map(|(mv, prior)| Some((mv.point()?, prior))),
                ));
            }
            let analysis = session.examine(color).map_err(plain)?;
            Ok(match name {
                "mokumado-variation" => display::main_line(&analysis, color),
                _ => display::best_moves(&analysis),
            })
        }
        _ => mismatch(),
    }
}

fn set_up(session: &mut Session<'_>, stones: &[(Color, Point)]) -> Answer {
    let game = &mut session.game;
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

fn cpu_seconds() -> Option<f64> {
    let (own, mut system) = (sysinfo::get_current_pid().ok()?, System::new().ok()?);
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, wanted);
    Some(system.process(own)?.accumulated_cpu_time() as f64 / 1000.0)
}
