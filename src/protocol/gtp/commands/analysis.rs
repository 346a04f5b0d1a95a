//! Streaming analysis, as Leela Zero and KataGo defined it.

use std::time::Duration;

use super::words::*;
use super::{Answer, Session, Usage};
use crate::go::{Color, Game, Move};
use crate::protocol::gtp::display::{Dialect, Stream};
use crate::protocol::gtp::session::GenmoveOptions;
use crate::search::AvoidMoves;

const ARGUMENTS: &str = "[COLOR] [CENTISECONDS] [interval N] [minmoves N] [maxmoves N] \
    [avoid|allow COLOR VERTEX,... DEPTH]... [ownership|rootInfo|pvVisits true|false]...";

pub const COMMANDS: &[Usage] = &[
    ("lz-analyze", ARGUMENTS),
    ("kata-analyze", ARGUMENTS),
    ("lz-genmove_analyze", ARGUMENTS),
    ("kata-genmove_analyze", ARGUMENTS),
];

/// KataGo's switches for figures that playouts do not give. Refusing them would end the analysis.
const IGNORED: [&str; 5] =
    ["ownershipStdev", "movesOwnership", "movesOwnershipStdev", "pvEdgeVisits", "noResultValue"];

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    let is_move = words[0].contains("genmove");
    let stream = Stream {
        dialect: if words[0].starts_with("lz") { Dialect::LeelaZero } else { Dialect::KataGo },
        // A move always ends with a line, so it needs none before.
        interval: if is_move { Duration::MAX } else { Duration::from_secs(1) },
        fewest_moves: 1,
        most_moves: usize::MAX,
        variation_visits: false,
        root: false,
        ownership: false,
    };
    let (color, stream, bans) = read(&words[1..], &session.game, stream)?;
    if !is_move {
        return done(session.analyze(color, stream, bans));
    }
    let decision =
        session.take_turn(color, GenmoveOptions { is_cleanup: false, stream: Some(stream), bans });
    Ok(format!("play {}", decision.map_err(plain)?))
}

fn read(
    mut words: &[&str],
    game: &Game,
    mut stream: Stream,
) -> Result<(Color, Stream, Vec<AvoidMoves>), String> {
    let mut color = game.to_move();
    if let Some(Ok(named)) = words.first().map(|word| word.parse()) {
        (color, words) = (named, &words[1..]);
    }
    if let Some(Ok(interval)) = words.first().map(|word| centiseconds(word)) {
        (stream.interval, words) = (interval, &words[1..]);
    }
    let mut bans = Vec::new();
    while !words.is_empty() {
        words = match *words {
            [kind @ ("avoid" | "allow"), color, vertices, depth, ref rest @ ..] => {
                let mut moves = moves(vertices, game)?;
                if kind == "allow" {
                    let all = game.size().points().map(Move::Play).chain([Move::Pass]);
                    moves = all.filter(|mv| !moves.contains(mv)).collect();
                }
                bans.push(AvoidMoves { color: parse(color)?, moves, depth: whole(depth)? });
                rest
            }
            [key, value, ref rest @ ..] => {
                match key {
                    "interval" => stream.interval = centiseconds(value)?,
                    "minmoves" => stream.fewest_moves = whole(value)?,
                    "maxmoves" => stream.most_moves = whole(value)?,
                    "ownership" => stream.ownership = switch(value)?,
                    "rootInfo" => stream.root = switch(value)?,
                    "pvVisits" => stream.variation_visits = switch(value)?,
                    _ if IGNORED.contains(&key) => _ = switch(value)?,
                    _ => return mismatch(),
                }
                rest
            }
            _ => return mismatch(),
        };
    }
    Ok((color, stream, bans))
}

fn moves(vertices: &str, game: &Game) -> Result<Vec<Move>, String> {
    let on_board = |mv: Move| match mv.point() {
        Some(point) if !game.size().contains(point) => {
            Err(syntax(format!("{point} is off the {} board", game.size())))
        }
        _ => Ok(mv),
    };
    vertices
        .split(',')
        .filter(|vertex| !vertex.is_empty())
        .map(|vertex| on_board(parse(vertex)?))
        .collect()
}

fn centiseconds(word: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(real(word)? / 100.0)
        .map_err(|_| syntax(format!("'{word}' is not an interval")))
}

fn switch(word: &str) -> Result<bool, String> {
    word.to_lowercase().parse().map_err(|_| syntax(format!("'{word}' is not true or false")))
}
