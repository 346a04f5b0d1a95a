//! The library's values as JSON, with figures for Black and rows from the top, as in a review.

use mokumado::{Analysis, Color, Error, Game, Outlook, Point, Record, Status, Verdict};
use serde_json::{Value, json};

use crate::error::Result;

const COLORS: [Color; 2] = [Color::Black, Color::White];

pub fn position(game: &Game) -> Value {
    let mark = |point| match game.stone(point) {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    };
    let marks: Vec<_> = game.size().points().map(mark).collect();
    let moves = game.moves().iter().map(|(color, mv)| json!({ "color": color, "move": mv }));
    json!({
        "width": game.size().width(),
        "height": game.size().height(),
        "rules": game.rules(),
        "komi": game.komi(),
        "stones": Vec::from_iter(marks.rchunks(game.size().width()).map(String::from_iter)),
        "to_move": game.to_move(),
        "moves": Vec::from_iter(moves),
        "captures": COLORS.map(|color| game.captures(color)),
        "is_over": game.is_over(),
        "sgf": Record::new(game.clone()).to_sgf(),
    })
}

pub fn count(game: &Game, verdict: &Verdict) -> Value {
    let owned = |color| verdict.territory().iter().filter(move |it| it.1 == color).map(|it| it.0);
    let [black, white] = COLORS.map(|color| Vec::from_iter(owned(color)));
    let tallies = verdict.tally(game, Color::Black).zip(verdict.tally(game, Color::White));
    json!({
        "dead": Vec::from_iter(verdict.chains(Status::Dead).flatten()),
        "territory": { "B": black, "W": white },
        "lead": verdict.score(),
        "result": verdict.score().to_string(),
        "is_estimate": verdict.is_estimate(),
        "tally": tallies.map(|(black, white)| json!({ "B": black, "W": white })),
    })
}

pub fn analysis(game: &Game, analysis: &Analysis) -> Value {
    let mover = game.to_move();
    let lead = |outlook: Option<Outlook>| outlook.map(|it| for_black(mover, it.lead));
    let win_rate =
        |outlook: Option<Outlook>| outlook.map(|it| 0.5 + for_black(mover, it.win_rate - 0.5));
    let candidates = analysis.candidates.iter().filter(|it| it.visits > 0).map(|it| {
        json!({
            "move": it.mv,
            "visits": it.visits,
            "lead": lead(it.outlook),
            "win_rate": win_rate(it.outlook),
            "variation": Vec::from_iter(it.variation.iter().map(|step| step.0)),
        })
    });
    json!({
        "playouts": analysis.playouts,
        "lead": lead(analysis.outlook),
        "win_rate": win_rate(analysis.outlook),
        "ownership": ownership(game, mover, &analysis.ownership),
        "candidates": Vec::from_iter(candidates),
    })
}

/// `shares` are as `color` sees them.
pub fn ownership(game: &Game, color: Color, shares: &[(Point, f32)]) -> Vec<Vec<i8>> {
    let size = game.size();
    let mut rows = vec![vec![0; size.width()]; size.height()];
    for &(point, share) in shares {
        let percent = (100.0 * for_black(color, share)).round() as i8;
        rows[size.height() - 1 - point.row()][point.column()] = percent;
    }
    rows
}

/// A figure of `color`'s, as Black sees it.
pub fn for_black(color: Color, figure: f32) -> f32 {
    if color == Color::Black { figure } else { -figure }
}

pub fn entry(Record { game, black, white, result, .. }: Record) -> Value {
    let (size, moves) = (game.size(), game.moves().len());
    json!({ "black": black, "white": white, "result": result, "size": size, "moves": moves })
}

/// Each item of a file, or its error. If there are only errors, the first is the whole file's.
pub fn each<T>(
    items: Vec<std::result::Result<T, Error>>,
    describe: fn(T) -> Value,
) -> Result<Value> {
    if let (Some(Err(cause)), true) = (items.first(), items.iter().all(|item| item.is_err())) {
        return Err(cause.to_string().into());
    }
    let failure = |cause: Error| json!({ "error": cause.to_string() });
    Ok(items.into_iter().map(|item| item.map_or_else(failure, describe)).collect())
}
