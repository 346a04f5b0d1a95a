//! The commands. Each parses all of its arguments before it changes anything.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use super::session::Session;
use crate::clock::TimeControl;
use crate::error::Error;
use crate::game::{fixed_handicap, free_handicap};
use crate::judge::Status;
use crate::sgf;
use crate::types::{Color, Point, Size};

type Answer = Result<String, String>;

/// Every command, with the arguments that it takes.
const COMMANDS: &[(&str, &str)] = &[
    ("protocol_version", ""),
    ("name", ""),
    ("version", ""),
    ("known_command", "COMMAND"),
    ("list_commands", ""),
    ("quit", ""),
    ("boardsize", "SIZE [HEIGHT]"),
    ("clear_board", ""),
    ("komi", "POINTS"),
    ("fixed_handicap", "STONES"),
    ("place_free_handicap", "STONES"),
    ("set_free_handicap", "VERTEX..."),
    ("play", "COLOR VERTEX"),
    ("genmove", "COLOR"),
    ("undo", ""),
    ("time_settings", "MAIN_SECONDS PERIOD_SECONDS STONES"),
    ("time_left", "COLOR SECONDS STONES"),
    ("final_score", ""),
    ("final_status_list", "alive|dead|seki"),
    ("loadsgf", "FILE [MOVE_NUMBER]"),
    ("reg_genmove", "COLOR"),
    ("showboard", ""),
    ("mokumado-set", "KEY VALUE"),
    ("mokumado-get", "KEY"),
];

pub fn execute(session: &mut Session, line: &str) -> Answer {
    let words: Vec<&str> = line.split_whitespace().collect();
    let done = |()| String::new();
    match words[..] {
        ["protocol_version"] => Ok("2".into()),
        ["name"] => Ok(env!("CARGO_PKG_NAME").into()),
        ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
        ["known_command", name] => Ok(usage(name).is_some().to_string()),
        ["list_commands"] => Ok(join(COMMANDS.iter().map(|command| command.0), "\n")),
        ["quit", ..] => {
            session.has_quit = true;
            Ok(String::new())
        }
        ["boardsize", side] => boardsize(session, side, side),
        ["boardsize", width, height] => boardsize(session, width, height),
        ["clear_board"] => {
            session.start(session.game.cleared(session.game.size()));
            Ok(String::new())
        }
        ["komi", komi] => session.game.set_komi(real(komi)? as f32).map(done).map_err(syntax),
        ["fixed_handicap", count] => handicap(session, whole(count)?, fixed_handicap),
        ["place_free_handicap", count] => handicap(session, whole(count)?, |size, count| {
            (2..size.area()).contains(&count).then(|| free_handicap(size, count))
        }),
        ["set_free_handicap", ref vertices @ ..] => {
            let stones: Result<Vec<Point>, _> =
                vertices.iter().map(|vertex| vertex.parse()).collect();
            let stones = stones.map_err(|cause| format!("bad vertex list: {cause}"))?;
            session.game.place_handicap(&stones).map(done).map_err(plain)
        }
        ["play", color, vertex] => {
            let played = session.game.play(parse(color)?, parse(vertex)?);
            played.map(done).map_err(fixed("illegal move"))
        }
        ["genmove", color] => session.take_turn(parse(color)?).map(plain).map_err(plain),
        ["reg_genmove", color] => {
            let color = parse(color)?;
            session.engine.forget();
            session.propose(color).map(plain).map_err(plain)
        }
        ["undo"] => session.game.undo().map(|_| String::new()).ok_or("cannot undo".into()),
        ["time_settings", main, period, stones] => {
            let (main, period, stones) = (real(main)?, real(period)?, whole(stones)?);
            session.set_time_control(TimeControl { main, period, stones });
            Ok(String::new())
        }
        ["time_left", color, seconds, stones] => {
            session.set_time_left(parse(color)?, real(seconds)?, whole(stones)?);
            Ok(String::new())
        }
        ["final_score"] => Ok(session.engine.judge(&session.game).score().to_string()),
        ["final_status_list", status] => final_status_list(session, status),
        ["loadsgf", _, ..] => loadsgf(session, after_word(line)),
        ["showboard"] => Ok(showboard(session)),
        ["mokumado-set", key, _, ..] => {
            session.set(key, unquoted(after_word(after_word(line)))).map(done).map_err(plain)
        }
        ["mokumado-get", key] => session.engine.config().get(key).map_err(plain),
        _ => Err(match words.first().and_then(|name| usage(name)) {
            Some((name, "")) => format!("syntax error: {name} takes no arguments"),
            Some((name, arguments)) => format!("syntax error: {name} takes {arguments}"),
            None => "unknown command".into(),
        }),
    }
}

fn usage(name: &str) -> Option<(&'static str, &'static str)> {
    COMMANDS.iter().copied().find(|command| command.0 == name)
}

fn boardsize(session: &mut Session, width: &str, height: &str) -> Answer {
    let size = Size::new(whole(width)?, whole(height)?).map_err(fixed("unacceptable size"))?;
    session.start(session.game.cleared(size));
    Ok(String::new())
}

fn handicap(
    session: &mut Session,
    count: usize,
    place: fn(Size, usize) -> Option<Vec<Point>>,
) -> Answer {
    let stones = place(session.game.size(), count).ok_or("invalid number of stones")?;
    session.game.place_handicap(&stones).map_err(plain)?;
    Ok(join(stones, " "))
}

fn final_status_list(session: &Session, status: &str) -> Answer {
    let status = match status.to_lowercase().as_str() {
        "alive" => Status::Alive,
        "dead" => Status::Dead,
        "seki" => Status::Seki,
        _ => return Err(syntax(format!("'{status}' is not alive, dead or seki"))),
    };
    let verdict = session.engine.judge(&session.game);
    Ok(join(verdict.chains(status).map(|chain| join(chain, " ")), "\n"))
}

/// The file's name may hold spaces, so a last word is a move number only if it is a number.
fn loadsgf(session: &mut Session, arguments: &str) -> Answer {
    let numbered =
        arguments.rsplit_once(' ').filter(|(_, last)| last.bytes().all(|b| b.is_ascii_digit()));
    let (path, moves) = match numbered {
        Some((path, number)) => (path, number.parse().unwrap_or(usize::MAX).saturating_sub(1)),
        None => (arguments, usize::MAX),
    };
    let game = sgf::load(Path::new(unquoted(path.trim_end())), moves, &session.game);
    session.start(game.map_err(|cause| format!("cannot load file: {cause}"))?);
    Ok(String::new())
}

fn showboard(session: &Session) -> String {
    let game = &session.game;
    let [black, white] = Color::BOTH.map(|color| game.captures(color));
    let (position, to_move, komi, rules) =
        (game.position(), game.to_move(), game.komi(), game.rules());
    format!(
        "\n{position}\nBlack (X) has captured {black}, White (O) {white}. \
         {to_move} to move, komi {komi}, {rules} rules."
    )
}

fn parse<T: FromStr<Err = Error>>(word: &str) -> Result<T, String> {
    word.parse().map_err(syntax)
}

fn whole<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| syntax(format!("'{word}' is not a whole number in range")))
}

fn real(word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| syntax(format!("'{word}' is not a finite number")))
}

fn after_word(text: &str) -> &str {
    text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start())
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

fn join(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(plain).collect::<Vec<_>>().join(separator)
}

fn plain(value: impl Display) -> String {
    value.to_string()
}

fn syntax(cause: impl Display) -> String {
    format!("syntax error: {cause}")
}

/// For the errors whose text the protocol fixes. The particulars go to the log.
fn fixed(text: &'static str) -> impl Fn(Error) -> String {
    move |cause| {
        log::info!("{cause}");
        text.into()
    }
}
