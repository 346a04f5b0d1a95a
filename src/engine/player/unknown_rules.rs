//! Playing on a server that does not tell the rules.

use std::borrow::Cow;

use crate::engine::Engine;
use crate::go::{Color, Game};

impl Engine {
    /// The game as `own` plays it. Under `unknown_rules` that is with positional superko, which
    /// makes every move legal anywhere, and with the less favourable payment for a handicap.
    pub(in crate::engine) fn with_assumed_rules<'a>(
        &self,
        game: &'a Game,
        own: Color,
    ) -> Cow<'a, Game> {
        let mut game = Cow::Borrowed(game);
        if self.config.unknown_rules {
            let rules = game.rules().strictest_for(own, game.handicap());
            game.to_mut().set_rules(rules);
        }
        game
    }
}
