//! The commands of the standard, but for those of the clock.

use std::path::Path;

use super::words::*;
use super::{Answer, Session, Usage};
use crate::error::Error;
use crate::go::{Color, Move, Point, Size, fixed_handicap, free_handicap, sgf};
use crate::protocol::gtp::session::GenmoveOptions;
use crate::scoring::{Status, Verdict};

pub const COMMANDS: &[Usage] = &[
    ("protocol_version", ""),
    ("name", ""),
    ("version", ""),
    ("quit", ""),
    ("boardsize", "SIZE [HEIGHT]"),
    ("rectangular_boardsize", "WIDTH HEIGHT"),
    ("clear_board", ""),
    ("komi", "POINTS"),
    ("fixed_handicap", "STONES"),
    ("place_free_handicap", "STONES"),
    ("set_free_handicap", "VERTEX..."),
    ("play", "COLOR VERTEX"),
    ("genmove", "COLOR"),
    ("undo", ""),
    ("final_score", ""),
    ("final_status_list", "alive|dead|seki"),
    ("loadsgf", "FILE [MOVE_NUMBER]"),
    ("reg_genmove", "COLOR"),
    ("showboard", ""),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], line: &str) -> Answer {
    let config = session.engine.config();
    match *words {
        ["protocol_version"] => Ok("2".into()),
        ["name"] => Ok(config.name.clone()),
        ["version"] => Ok(config.version.as_deref().unwrap_or(env!("CARGO_PKG_VERSION")).into()),
        ["quit", ..] => {
            // A client may kill the engine as soon as it has the response, so the game is saved first.
            session.leave_game();
            session.has_quit = true;
            Ok(String::new())
        }
        ["boardsize", sides] => {
            let (width, height) = sides.split_once(':').unwrap_or((sides, sides));
            boardsize(session, width, height)
        }
        ["boardsize" | "rectangular_boardsize", width, height] => boardsize(session, width, height),
        ["clear_board"] => {
            session.start(session.game.cleared(session.game.size()));
            Ok(String::new())
        }
        ["komi", komi] => done(session.game.set_komi(real(komi)? as f32)).map_err(syntax),
        ["fixed_handicap", count] => handicap(session, whole(count)?, fixed_handicap),
        ["place_free_handicap", count] => handicap(session, whole(count)?, |size, count| {
            (2..size.area()).contains(&count).then(|| free_handicap(size, count))
        }),
        ["set_free_handicap", ref vertices @ ..] => {
            let stones: Result<Vec<Point>, _> =
                vertices.iter().map(|vertex| vertex.parse()).collect();
            let stones = stones.map_err(|cause| format!("bad vertex list: {cause}"))?;
            done(session.game.place_handicap(&stones))
        }
        ["play", color, vertex] => play(session, &[(parse(color)?, parse(vertex)?)]),
        ["genmove", color] => {
            session.take_turn(parse(color)?, GenmoveOptions::default()).map(plain).map_err(plain)
        }
        ["reg_genmove", color] => {
            let color = parse(color)?;
            session.engine.forget();
            Ok(session.propose(color, GenmoveOptions::default()).map_err(plain)?.0.to_string())
        }
        ["undo"] => undo(session, 1),
        ["final_score"] => Ok(final_verdict(session).score().to_string()),
        ["final_status_list", status] => final_status_list(session, status),
        ["loadsgf", _, ..] => loadsgf(session, after_word(line)),
        ["showboard"] => Ok(showboard(session)),
        _ => mismatch(),
    }
}

pub fn play(session: &mut Session<'_>, moves: &[(Color, Move)]) -> Answer {
    match session.play(moves) {
        Err(cause @ Error::IllegalMove(_)) => Err(fixed("illegal move")(cause)),
        other => done(other),
    }
}

pub fn undo(session: &mut Session<'_>, moves: usize) -> Answer {
    if moves > session.game.moves().len() {
        return Err("cannot undo".into());
    }
    (0..moves).for_each(|_| _ = session.game.undo());
    Ok(String::new())
}

fn boardsize(session: &mut Session<'_>, width: &str, height: &str) -> Answer {
    let size = Size::new(whole(width)?, whole(height)?).map_err(fixed("unacceptable size"))?;
    session.start(session.game.cleared(size));
    Ok(String::new())
}

fn handicap(
    session: &mut Session<'_>,
    count: usize,
    place: fn(Size, usize) -> Option<Vec<Point>>,
) -> Answer {
    let stones = place(session.game.size(), count).ok_or("invalid number of stones")?;
    session.game.place_handicap(&stones).map_err(plain)?;
    Ok(join(stones, " "))
}

/// Controllers parse the answer, which has no room for a remark. So an estimate is called one on
/// stderr, which they show or log.
fn final_verdict(session: &Session<'_>) -> Verdict {
    let verdict = session.engine.judge(&session.game);
    if verdict.is_estimate() {
        log::warn!("the game is not finished, so the score and the dead stones are an estimate");
    }
    verdict
}

fn final_status_list(session: &Session<'_>, status: &str) -> Answer {
    let status = match status.to_lowercase().as_str() {
        "alive" => Status::Alive,
        "dead" => Status::Dead,
        "seki" => Status::Seki,
        _ => return Err(syntax(format!("'{status}' is not alive, dead or seki"))),
    };
    let verdict = final_verdict(session);
    Ok(join(verdict.chains(status).map(|chain| join(chain, " ")), "\n"))
}

/// The file's name may hold spaces, so a last word is a move number only if it is a number.
fn loadsgf(session: &mut Session<'_>, arguments: &str) -> Answer {
    let numbered =
        arguments.rsplit_once(' ').filter(|(_, last)| last.bytes().all(|b| b.is_ascii_digit()));
    let (path, moves) = match numbered {
        Some((path, number)) => (path, number.parse().unwrap_or(usize::MAX).saturating_sub(1)),
        None => (arguments, usize::MAX),
    };
    let mut defaults = session.game.cleared(session.game.size());
    defaults.set_rules(session.engine.config().rules);
    let game = sgf::load(Path::new(unquoted(path.trim_end())), moves, &defaults);
    let game = game.map_err(|cause| format!("cannot load file: {cause}"))?;
    let rules = if session.has_set_rules { defaults.rules() } else { game.rules() };
    session.start(game);
    session.game.set_rules(rules);
    Ok(String::new())
}

fn showboard(session: &Session<'_>) -> String {
    let game = &session.game;
    let [black, white] = Color::BOTH.map(|color| game.captures(color));
    let (position, to_move, komi, rules) =
        (game.position(), game.to_move(), game.komi(), game.rules());
    format!(
        "\n{position}\nBlack (X) has captured {black}, White (O) {white}. \
         {to_move} to move, komi {komi}, {rules} rules."
    )
}
