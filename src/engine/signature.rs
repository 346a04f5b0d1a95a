//! One number that changes only when the search does.

use crate::config::Config;
use crate::engine::Engine;
use crate::error::Result;
use crate::go::{Game, Size, scramble};

impl Config {
    /// A hash of the roots of some seeded one-thread searches: a few moves on each geometry, so that
    /// keeping the tree and moving the window are part of it.
    /// It is no part of the API.
    #[doc(hidden)]
    pub fn signature(&self) -> Result<u64> {
        let fixed = Config {
            threads: Some(1),
            seed: Some(1),
            playouts: Some(500),
            seconds: None,
            ..self.clone()
        };
        let mut engine = Engine::new(fixed)?;
        let mut signature = 0;
        for (side, komi, moves) in [(9, 7.5, 24), (13, 40.5, 4), (19, 7.5, 2), (21, 7.5, 1)] {
            let mut game = Game::new(Size::square(side)?);
            game.set_komi(komi)?;
            for _ in 0..moves {
                let candidates = engine.analyze(&game, game.to_move())?.candidates;
                for candidate in &candidates {
                    let rate = candidate.rate.map_or(0, f32::to_bits);
                    signature =
                        scramble(signature ^ u64::from(candidate.visits) << 32 ^ u64::from(rate));
                }
                game.play(game.to_move(), candidates[0].mv)?;
            }
        }
        Ok(signature)
    }
}
