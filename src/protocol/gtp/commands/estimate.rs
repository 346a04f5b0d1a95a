//! The instant estimate, in the form in which KataGo gives its network's raw output.

use super::words::*;
use super::{Answer, Session, Usage};
use crate::engine::{Analysis, Outlook};
use crate::go::{Color, Game, Move};
use crate::protocol::gtp::display::{rows, rows_of};

pub const COMMANDS: &[Usage] = &[("kata-raw-nn", "0..7 | all")];

const SYMMETRIES: u8 = 8;

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    let symmetries = match *words {
        [_, "all"] => 0..SYMMETRIES,
        [_, number] => match whole(number)? {
            symmetry @ 0..SYMMETRIES => symmetry..symmetry + 1,
            _ => return mismatch(),
        },
        _ => return mismatch(),
    };
    session.stop_pondering();
    let (game, mover) = (&session.game, session.game.to_move());
    let (analysis, priors) = session.engine.estimate(game, mover).map_err(plain)?;
    let (figures, ownership) = (figures(&analysis, mover), white_ownership(&analysis, mover));
    let policy = policy(game, &priors);
    // The features are the same in every symmetry, so all eight get one answer.
    let block = |symmetry| format!("symmetry {symmetry}\n{figures}\n{policy}\n{ownership}");
    Ok(join(symmetries.map(block), "\n"))
}

fn figures(analysis: &Analysis, mover: Color) -> String {
    let Outlook { win_rate, lead, deviation } = analysis.outlook.expect("it has enough playouts");
    let (win, lead) = ((!mover).share(win_rate), -mover.sign() * lead);
    let (loss, square) = (1.0 - win, lead * lead + deviation * deviation);
    format!(
        "whiteWin {win:.4}\nwhiteLoss {loss:.4}\nnoResult 0\nwhiteLead {lead:.2}\n\
         whiteScoreSelfplay {lead:.2}\nwhiteScoreSelfplaySq {square:.2}"
    )
}

fn policy(game: &Game, priors: &[(Move, f32)]) -> String {
    let of = |mv| match priors.iter().find(|(listed, _)| *listed == mv) {
        Some((_, prior)) => format!("{prior:.6}"),
        None => "NAN".into(),
    };
    let points: Vec<_> = game.size().points().map(|point| (point, of(Move::Play(point)))).collect();
    format!("policy\n{}\npolicyPass {}", rows_of(&points, String::clone).join("\n"), of(Move::Pass))
}

fn white_ownership(analysis: &Analysis, mover: Color) -> String {
    let for_white = |&(point, owner): &(_, f32)| (point, -mover.sign() * owner);
    let ownership: Vec<_> = analysis.ownership.iter().map(for_white).collect();
    format!("whiteOwnership\n{}", rows(&ownership).join("\n"))
}
