//! What the better move does, and what the opponent does after the move played.
//!
//! A sentence names only what is on the board, such as a capture or a cut, and the fate of a group
//! that the choice decides. Where there is neither, there is no sentence.

use super::{Evidence, Line, Remark, SURE, tactics};
use crate::go::variation::position_after;
use crate::go::{Color, Point};
use crate::life::Outcome;
use crate::review::groups::{FEW_STONES, Stake};
use crate::review::regions::distance_to;

/// A move bears on stones that are at most this far away.
const REACH: usize = 2;
/// From this chance a sentence says "probably kills", and below it "attacks".
const PROBABLE: f32 = 0.55;

impl Evidence<'_> {
    /// Names the better move, and says no more.
    pub(super) fn better_move(&self) -> Remark {
        let text = match self.point(Line::Other) {
            Some(point) => format!("The reviewer would play {point}."),
            None => "The reviewer would pass.".into(),
        };
        Remark { text, line: Line::Other, steps: 1, stones: Vec::new(), points: self.area() }
    }

    /// What the better move does. An earlier sentence has spoken of the `named` stones.
    pub(super) fn cure(&self, named: &[Point]) -> Option<Remark> {
        self.outcome(Line::Other, 0, named)
    }

    /// What the opponent's reply to the move played does, if it is played where the loss lies. A
    /// reply that comes after either move is no refutation.
    pub(super) fn refutation(&self, named: &[Point]) -> Option<Remark> {
        let reply = self.reply(Line::Played).filter(|&it| Some(it) != self.reply(Line::Other))?;
        let is_related = [named, &self.area()].iter().any(|it| distance_to(reply, it) <= REACH);
        self.outcome(Line::Played, 1, named).filter(|_| is_related)
    }

    /// What the move of this `index` in a line does.
    fn outcome(&self, line: Line, index: usize, named: &[Point]) -> Option<Remark> {
        let steps = self.variations[line as usize];
        let (step, position) = (&steps[index], position_after(self.position(), &steps[..index]));
        let (player, point) = (step.color, step.mv.point()?);
        let action = tactics::action(&position, player, point);
        let is_told = |stake: &&Stake| {
            let stones = &stake.group.stones;
            let bears_on_it = |&it: &Point| distance_to(it, stones) <= REACH;
            // Beside a named tactic, a few stones would be taken for the ones that it acts on.
            (action.is_none() || stones.len() > FEW_STONES)
                && !stones.iter().any(|stone| step.captures.contains(stone))
                && step.captures.iter().chain([&point]).any(bears_on_it)
        };
        // A capture of one side's stones in a fight says all about the other side's.
        let stake =
            self.decided_stake().filter(is_told).filter(|_| step.captures.len() <= FEW_STONES);
        let (text, stones) = match (stake, action) {
            (Some(stake), action) => {
                let action = action.unwrap_or_else(|| format!("plays {point}"));
                let fate = fate(stake, line, player, named);
                (format!("{} {action} and {fate}.", player.name()), stake.group.stones.clone())
            }
            (None, action) => (format!("{} {}.", player.name(), action?), step.captures.clone()),
        };
        Some(Remark { text, line, steps: index + 1, stones, points: self.area() })
    }

    /// The points that change hands.
    fn area(&self) -> Vec<Point> {
        self.swing.map(|swing| swing.points.clone()).unwrap_or_default()
    }
}

/// Such as `probably kills that group`, for what `player` achieves in a line.
fn fate(stake: &Stake, line: Line, player: Color, named: &[Point]) -> String {
    let stones = &stake.group.stones;
    let name = match stones.len() {
        _ if stones != named => stake.group.name(),
        1 => "that stone".into(),
        ..=FEW_STONES => "those stones".into(),
        _ => "that group".into(),
    };
    let chance = if line == Line::Played { stake.played } else { stake.other };
    let is_own = stake.group.color == player;
    let (chance, verb, weakest) = match stake.proven[line as usize] {
        Some(Outcome::Ko) => return format!("makes a ko for the life of {name}"),
        Some(Outcome::Seki) if is_own => return format!("saves {name} in a seki"),
        _ if is_own => (chance, "saves", "helps"),
        _ if stones.len() <= FEW_STONES => (1.0 - chance, "wins", "threatens"),
        _ => (1.0 - chance, "kills", "attacks"),
    };
    match chance {
        SURE.. => format!("{verb} {name}"),
        PROBABLE.. => format!("probably {verb} {name}"),
        _ => format!("{weakest} {name}"),
    }
}
