//! The commands, a file for each family. Each parses all of its arguments before it changes anything.

mod analysis;
mod clocks;
mod estimate;
mod explain;
mod gogui;
mod katago;
mod life;
mod own;
mod servers;
mod standard;
mod words;

use self::words::join;
use super::outbox::Answer;
use super::session::Session;

/// A command's name, and the arguments that it takes.
type Usage = (&'static str, &'static str);
/// Takes the words of a line and the line itself. Fails with [`words::MISMATCH`] if the arguments
/// do not fit.
type Execute = fn(&mut Session<'_>, &[&str], &str) -> Answer;

const FAMILIES: [(&[Usage], Execute); 11] = [
    (&[("known_command", "COMMAND"), ("list_commands", "")], list),
    (standard::COMMANDS, standard::execute),
    (clocks::COMMANDS, clocks::execute),
    (servers::COMMANDS, servers::execute),
    (katago::COMMANDS, katago::execute),
    (analysis::COMMANDS, analysis::execute),
    (estimate::COMMANDS, estimate::execute),
    (gogui::COMMANDS, gogui::execute),
    (own::COMMANDS, own::execute),
    (explain::COMMANDS, explain::execute),
    (life::COMMANDS, life::execute),
];

pub fn execute(session: &mut Session<'_>, line: &str) -> Answer {
    let words: Vec<&str> = line.split_whitespace().collect();
    let ((name, arguments), execute) =
        words.first().and_then(|name| find(name)).ok_or("unknown command")?;
    execute(session, &words, line).map_err(|cause| match (&*cause, arguments) {
        (words::MISMATCH, "") => format!("syntax error: {name} takes no arguments"),
        (words::MISMATCH, _) => format!("syntax error: {name} takes {arguments}"),
        _ => cause,
    })
}

fn all() -> impl Iterator<Item = (Usage, Execute)> {
    FAMILIES
        .into_iter()
        .flat_map(|(usages, execute)| usages.iter().map(move |&usage| (usage, execute)))
}

fn find(name: &str) -> Option<(Usage, Execute)> {
    all().find(|&((known, _), _)| known == name)
}

fn list(_: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    match *words {
        ["known_command", name] => Ok(find(name).is_some().to_string()),
        ["list_commands"] => Ok(join(all().map(|((name, _), _)| name), "\n")),
        _ => words::mismatch(),
    }
}
