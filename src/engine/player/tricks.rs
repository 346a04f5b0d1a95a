//! How a tricky player tries to win a lost game.
//!
//! An ordinary search expects the best answer to everything, so it sees no point in a trap. A tricky
//! search lets the opponent answer by shape, as people and the levels do. Its figures are wishful,
//! so it only picks the stone. What is reported, and resigned on, comes from an ordinary search.

use crate::engine::driver::SearchRequest;
use crate::engine::ending::Ending;
use crate::engine::{Analysis, Engine, MoveRequest, Watch};
use crate::error::Result;
use crate::go::Move;
use crate::search::window::PlayStyle;

/// The share of a move's time that goes into seeing how the game stands.
const SHARE_TO_JUDGE: f64 = 0.25;
/// Below this chance to win the player begins to gamble.
const BEHIND: f32 = 0.4;
/// With no chance left, the opponent is taken to answer this share of the moves by shape.
const MOST_CARELESSNESS: f32 = 0.9;

impl Engine {
    /// Whether it looks for tricks. On a finished board they would only be a nuisance.
    pub(super) fn is_tricky(&self, ending: Option<&Ending>) -> bool {
        self.config.style == PlayStyle::Tricky && ending.is_none_or(Ending::is_open)
    }

    /// Spends most of the move's time on a trick if it is behind, and otherwise searches on as usual.
    pub(super) fn decide_trickily(
        &mut self,
        turn: MoveRequest<'_>,
        request: SearchRequest<'_>,
        ending: Option<&Ending>,
        watch: &mut Watch<'_>,
    ) -> Result<(Move, Analysis)> {
        let within = |limits| SearchRequest { limits, ..request.clone() };
        let mut first = self.search(within(request.limits.share(SHARE_TO_JUDGE)), watch)?;
        let rest = within(request.limits.after(first.playouts));
        if let Some(trick) = self.trick(turn, rest.clone(), ending, &mut first, watch)? {
            return Ok((trick, first));
        }
        let mut analysis = self.search(rest, watch)?;
        analysis.playouts += first.playouts;
        Ok((self.choose(turn, &analysis, ending), analysis))
    }

    /// The move with the best chance against a careless opponent, if the `sound` analysis has the
    /// mover behind. That analysis then gets the move as its first.
    pub(super) fn trick(
        &mut self,
        turn: MoveRequest<'_>,
        mut request: SearchRequest<'_>,
        ending: Option<&Ending>,
        sound: &mut Analysis,
        watch: &Watch<'_>,
    ) -> Result<Option<Move>> {
        let Some(outlook) = sound.outlook.filter(|it| it.win_rate < BEHIND) else {
            return Ok(None);
        };
        request.options.carelessness = MOST_CARELESSNESS * (1.0 - outlook.win_rate / BEHIND);
        let wishful = self.search(request, &mut Watch::until(watch.stop.clone()))?;
        // If the time ran out, the first search is the one to go by.
        let longer = if wishful.outlook.is_some() { &wishful } else { &*sound };
        let trick = self.choose(turn, longer, ending);
        sound.playouts += wishful.playouts;
        sound.candidates.sort_by_key(|candidate| candidate.mv != trick);
        Ok(Some(trick))
    }
}
