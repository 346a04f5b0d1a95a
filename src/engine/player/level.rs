//! Playing below full strength, as people do: by reading less, and then by shape alone.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::ending::Ending;
use crate::engine::run::SearchRequest;
use crate::engine::{Analysis, Candidate, Decision, Engine, MoveRequest, Watch};
use crate::error::Result;
use crate::go::Move;

/// Each level's playouts, and its temperature. At 0 it plays the move that it likes best, and at 1
/// it draws by the prior. `scripts/levels.sh` measures the steps.
const LADDER: [(u64, f32); 10] = [
    (0, 4.0),
    (0, 2.1),
    (0, 1.3),
    (0, 0.85),
    (0, 0.2),
    (64, 0.0),
    (160, 0.0),
    (420, 0.0),
    (1200, 0.0),
    (3600, 0.0),
];
/// However weak, a level plays one of its so many first choices, and so a plausible shape.
const BREADTH: usize = 16;
/// The playouts by which every level sees what is settled, and whether the game is lost.
const PLAYOUTS_TO_JUDGE: u64 = 100;
/// And those by which it decides to pass.
const PLAYOUTS_TO_END: u64 = 300;
/// A point is settled if one colour has it in this many more of the playouts than the other.
const SETTLED: f32 = 0.85;

impl Engine {
    /// The level chooses the stone. Whether to play one at all is decided on a longer search, if
    /// the level's own is too short for that.
    pub(super) fn decide_at(
        &mut self,
        level: u32,
        turn: MoveRequest<'_>,
        request: SearchRequest<'_>,
        ending: Option<&Ending>,
        watch: &mut Watch<'_>,
    ) -> Result<(Decision, Analysis)> {
        let (playouts, temperature) = LADDER[level as usize - 1];
        let needed = if ending.is_some() { PLAYOUTS_TO_END } else { PLAYOUTS_TO_JUDGE };
        // Neither a kept tree nor the number of cores may change the level's strength.
        self.forget();
        let alone = |playouts| SearchRequest {
            limits: request.limits.with_playouts(playouts),
            threads: 1,
            ..request.clone()
        };
        let sight = self.search(alone(playouts), watch)?;
        let review = match needed.saturating_sub(playouts) {
            0 => sight.clone(),
            more => self.search(alone(more), watch)?,
        };
        let mut decision = self.choose(turn, &review, ending);
        if let Decision::Move(sound @ Move::Play(_)) = decision
            && (temperature > 0.0 || playouts < needed)
            && !ending.is_some_and(Ending::must_capture)
        {
            let has_purpose = |stone: &&Candidate| {
                let is_open = |&(point, owner): &_| {
                    stone.mv == Move::Play(point) && f32::abs(owner) < SETTLED
                };
                stone.mv == sound
                    || review.ownership.iter().any(is_open)
                        && turn.game.is_legal(turn.color, stone.mv)
            };
            let stones: Vec<_> =
                sight.candidates.iter().take(BREADTH).filter(has_purpose).collect();
            let drawn = draw(&stones, temperature, self.seed_for(turn.game));
            decision = Decision::Move(drawn.unwrap_or(sound));
        }
        Ok((decision, review))
    }
}

/// One of `stones`, of which the best liked comes first.
fn draw(stones: &[&Candidate], temperature: f32, seed: u64) -> Option<Move> {
    let liking = |stone: &Candidate| stone.visits as f32 + stone.prior;
    let first = stones.first()?;
    let weight = |stone: &&Candidate| libm::powf(liking(stone) / liking(first), 1.0 / temperature);
    let drawn = stones.choose_weighted(&mut Xoshiro256PlusPlus::seed_from_u64(seed), weight);
    Some(drawn.unwrap_or(first).mv)
}
