//! Playing below full strength, as people do: by reading less, and then by shape alone.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::engine::driver::SearchRequest;
use crate::engine::ending::Ending;
use crate::engine::{Analysis, Candidate, Engine, MoveRequest, Watch};
use crate::error::Result;
use crate::go::{Color, Game, Move, Point};
use crate::scoring::Evidence;
use crate::tactics::fight::FightAdvice;

/// Each level's playouts, its temperature, and how many of its first choices it overlooks. At a
/// temperature of 0 it plays the move that it likes best, and at 1 it draws by the prior.
/// `scripts/matches.py` measures the steps.
const LEVELS: [(u64, f32, usize); 11] = [
    (0, 2.5, 2),
    (0, 4.0, 0),
    (0, 2.1, 0),
    (0, 1.5, 0),
    (0, 0.85, 0),
    (0, 0.2, 0),
    (35, 0.0, 0),
    (80, 0.0, 0),
    (190, 0.0, 0),
    (500, 0.0, 0),
    (1400, 0.0, 0),
];
/// From this level up, a level answers in a simple race or in the eye space of a group, and does not
/// fill a seki. It reads so many positions of each fight.
const FIRST_LEVEL_TO_READ: u32 = 3;
const NODES_TO_READ: u32 = 100;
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
    ) -> Result<(Move, Analysis)> {
        let (playouts, temperature, overlooked) = LEVELS[level as usize];
        let needed = if ending.is_some() { PLAYOUTS_TO_END } else { PLAYOUTS_TO_JUDGE };
        // Neither a kept tree nor the number of cores may change the level's strength.
        self.forget();
        let alone = |playouts| SearchRequest {
            limits: request.limits.with_playouts(playouts),
            threads: 1,
            ..request.clone()
        };
        let own_search = self.search(alone(playouts), watch)?;
        let mut longer_search = match needed.saturating_sub(playouts) {
            0 => own_search.clone(),
            more => self.search(alone(more), watch)?,
        };
        if playouts > 0
            && self.is_tricky(ending)
            && let Some(trick) =
                self.trick(turn, alone(playouts), ending, &mut longer_search, watch)?
        {
            return Ok((trick, longer_search));
        }
        let sound = self.choose(turn, &longer_search, ending);
        let plays_by_itself = temperature > 0.0 || playouts < needed;
        if sound == Move::Pass || !plays_by_itself || ending.is_some_and(Ending::must_capture) {
            return Ok((sound, longer_search));
        }
        let MoveRequest { game, color, .. } = turn;
        let fights = match level >= FIRST_LEVEL_TO_READ {
            true => FightAdvice::new(game, color, NODES_TO_READ),
            false => FightAdvice::default(),
        };
        // The search has left out the moves that are banned or illegal.
        let is_offered =
            |&mv: &Move| longer_search.candidate(mv).is_some() && game.is_legal(color, mv);
        if let Some(urgent) = fights.urgent.map(Move::Play).filter(is_offered) {
            return Ok((urgent, longer_search));
        }
        let evidence = Evidence::rough(game.position(), &self.model, 0.0);
        let balance = |point| longer_search.ownership[game.size().index(point)].1;
        let has_purpose = |point| {
            balance(point).abs() < SETTLED
                && !evidence.is_shared(point)
                && !fights.harmful.contains(&point)
                && game.is_legal(color, Move::Play(point))
                && !self_atari(game, color, point).into_iter().any(|own| balance(own) >= SETTLED)
        };
        let mut stones: Vec<_> = own_search.candidates.iter().take(BREADTH).collect();
        stones.retain(|stone| stone.mv == sound || stone.mv.point().is_some_and(has_purpose));
        stones.drain(..overlooked.min(stones.len().saturating_sub(1)));
        let drawn = draw(&stones, temperature, self.seed_for(game));
        Ok((drawn.unwrap_or(sound), longer_search))
    }
}

/// The stones of `color` that a further one on `point` would leave in atari.
fn self_atari(game: &Game, color: Color, point: Point) -> Vec<Point> {
    let mut after = game.position().clone();
    after.place(color, point);
    let is_in_atari = after.is_in_atari(point);
    after.chain(point).into_iter().filter(|&stone| is_in_atari && stone != point).collect()
}

/// One of `stones`, of which the best liked comes first.
fn draw(stones: &[&Candidate], temperature: f32, seed: u64) -> Option<Move> {
    let liking = |stone: &Candidate| stone.visits as f32 + stone.prior;
    let first = stones.first()?;
    let weight = |stone: &&Candidate| libm::powf(liking(stone) / liking(first), 1.0 / temperature);
    let drawn = stones.choose_weighted(&mut Xoshiro256PlusPlus::seed_from_u64(seed), weight);
    Some(drawn.unwrap_or(first).mv)
}
