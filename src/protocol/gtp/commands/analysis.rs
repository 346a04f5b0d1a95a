//! Streaming analysis, as Leela Zero and KataGo defined it.

use std::time::Duration;

use super::words::*;
use super::{Answer, Session, Usage};
use crate::go::{Color, Game, Move};
use crate::protocol::gtp::display::{Dialect, Stream};
use crate::protocol::gtp::session::GenmoveOptions;
use crate::protocol::katago::Restrictions;
use crate::search::AvoidMoves;

const ARGUMENTS: &str = "[COLOR] [CENTISECONDS] [interval N] [minmoves N] [maxmoves N] \
    [avoid|allow COLOR VERTEX,... DEPTH]... [ownership|movesOwnership|rootInfo|pvVisits|... true|false]...";

pub const COMMANDS: &[Usage] = &[
    ("lz-analyze", ARGUMENTS),
    ("kata-analyze", ARGUMENTS),
    ("lz-genmove_analyze", ARGUMENTS),
    ("kata-genmove_analyze", ARGUMENTS),
    ("kata-search_analyze", ARGUMENTS),
    ("kata-search_analyze_cancellable", ARGUMENTS),
    ("kata-search", "COLOR"),
    ("kata-search_cancellable", "COLOR"),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    let name = words[0];
    let is_cancellable = name.ends_with("cancellable");
    let options = GenmoveOptions { is_cancellable, ..GenmoveOptions::default() };
    if !name.contains("analyze") {
        let [_, color] = *words else { return mismatch() };
        return session.search(parse(color)?, options).map_err(plain);
    }
    let is_endless = name.ends_with("-analyze");
    let dialect = if name.starts_with("lz") { Dialect::LeelaZero } else { Dialect::KataGo };
    // A search for a move always ends with a report, so it needs none before.
    let interval = if is_endless { Duration::from_secs(1) } else { Duration::MAX };
    let (color, stream, bans) = read(&words[1..], &session.game, Stream::new(dialect, interval))?;
    if is_endless {
        return done(session.analyze(color, stream, bans));
    }
    let options = GenmoveOptions { stream: Some(stream), bans, ..options };
    let decision = match name.contains("genmove") {
        true => session.take_turn(color, options).map(plain),
        false => session.search(color, options),
    };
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
    let mut restrictions = Restrictions::new(game.size());
    while !words.is_empty() {
        words = match *words {
            [kind @ ("avoid" | "allow"), color, vertices, depth, ref rest @ ..] => {
                let restrict =
                    if kind == "allow" { Restrictions::allow } else { Restrictions::avoid };
                restrict(&mut restrictions, parse(color)?, &moves(vertices, game)?, whole(depth)?);
                rest
            }
            [key, value, ref rest @ ..] => {
                match key {
                    "interval" => stream.interval = centiseconds(value)?,
                    "minmoves" => stream.min_moves = whole(value)?,
                    "maxmoves" => stream.max_moves = whole(value)?,
                    "ownership" => stream.ownership = switch(value)?,
                    "ownershipStdev" => stream.ownership_deviation = switch(value)?,
                    "movesOwnership" => stream.moves_ownership = switch(value)?,
                    "movesOwnershipStdev" => stream.moves_ownership_deviation = switch(value)?,
                    "rootInfo" => stream.root = switch(value)?,
                    "pvVisits" => stream.variation_visits = switch(value)?,
                    "pvEdgeVisits" => stream.edge_visits = switch(value)?,
                    // The search does not count these, but a refusal would end the analysis.
                    "noResultValue" => _ = switch(value)?,
                    _ => return mismatch(),
                }
                rest
            }
            _ => return mismatch(),
        };
    }
    Ok((color, stream, restrictions.bans()))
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
