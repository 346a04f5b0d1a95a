//! Dead stones, seki and the count, from the ownership that playouts give.

use crate::config::Config;
use crate::game::{Game, Position};
use crate::model::Model;
use crate::playout::Ownership;
use crate::search::kernel;
use crate::types::{Color, Point, Score};

const PLAYOUTS: usize = 600;
/// Enough to see that a game is far from over.
const GLANCE_PLAYOUTS: usize = 12;
/// The share of playouts that must agree with the count for a point to be clear.
const CLEAR: f32 = 0.85;

/// Whether a chain stays on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It stays.
    Alive,
    /// It comes off before the count.
    Dead,
    /// It stays because neither side can fill the liberties that they share.
    Seki,
}

/// How a game stands if it ends now. The same board always gets the same verdict.
#[derive(Clone, Debug)]
pub struct Verdict {
    chains: Vec<(Status, Vec<Point>)>,
    score: Score,
    /// For each point on which the playouts doubt the count, who the count gives it to.
    unclear: Vec<Option<Color>>,
}

impl Verdict {
    pub(crate) fn of(game: &Game, model: &Model) -> Self {
        let ownership = survey(game, model, PLAYOUTS);
        let position = game.position();
        let mut chains = Vec::new();
        for chain in position.blocks() {
            if let Some(color) = position.at(chain[0]) {
                let held_by = |owner| {
                    chain.iter().map(|&stone| ownership.share(stone, Some(owner))).sum::<f32>()
                };
                let is_dead =
                    game.rules().removes_dead_stones() && held_by(!color) > held_by(color);
                chains.push((if is_dead { Status::Dead } else { Status::Alive }, chain));
            }
        }
        let dead = stones(&chains, Status::Dead);
        let cleared = position.without(&dead);
        mark_seki(&mut chains, &cleared, &ownership);

        let mut unclear = Vec::new();
        for block in cleared.blocks() {
            let owner = cleared.owner(&block);
            let doubted = block.iter().filter(|&&point| ownership.share(point, owner) < CLEAR);
            unclear.extend(doubted.map(|_| owner));
        }
        Self { score: game.score(&dead, &stones(&chains, Status::Seki)), chains, unclear }
    }

    /// The verdict, unless a glance shows that much of the board is still open.
    pub(crate) fn near_the_end(game: &Game, model: &Model) -> Option<Self> {
        let area = game.size().area();
        let is_open = || survey(game, model, GLANCE_PLAYOUTS).unsettled() > 2 + area / 32;
        (game.passes() > 0 || !is_open()).then(|| Self::of(game, model))
    }

    /// The count under the game's rules.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The stones of each chain that has this status.
    pub fn chains(&self, status: Status) -> impl Iterator<Item = &[Point]> {
        self.chains.iter().filter(move |chain| chain.0 == status).map(|chain| &chain.1[..])
    }

    /// Whether every border is closed and every chain's fate is clear.
    pub(crate) fn is_settled(&self) -> bool {
        self.unclear.is_empty()
    }

    /// The lead of `color` if every unclear point goes to the opponent.
    pub(crate) fn safe_lead(&self, color: Color) -> f32 {
        let swing = |owner: &Option<Color>| 1.0 + owner.map_or(0.0, Color::sign) * color.sign();
        self.score.points_for(color) - self.unclear.iter().map(swing).sum::<f32>()
    }
}

/// Playouts of the bare board, each colour starting half of them. History, settings and chance
/// are kept out, so that asking twice cannot give two answers.
fn survey(game: &Game, model: &Model, playouts: usize) -> Ownership {
    let config = Config::default();
    let mut bare = game.clone();
    bare.set_up(&[], Color::Black);
    let [mut ownership, more] = Color::BOTH.map(|first| {
        let kernel = kernel(&bare, first, config.tier());
        kernel.survey(model, config.playout_style(), playouts / 2, first as u64).ownership
    });
    ownership.merge(&more);
    ownership
}

fn stones(chains: &[(Status, Vec<Point>)], status: Status) -> Vec<Point> {
    chains.iter().filter(|chain| chain.0 == status).flat_map(|chain| chain.1.clone()).collect()
}

/// A living chain is in seki if playouts leave one of its liberties to nobody, or if it shares an
/// eye with such a chain.
fn mark_seki(chains: &mut [(Status, Vec<Point>)], cleared: &Position, ownership: &Ownership) {
    let mut shared: Vec<Point> = (cleared.size().points())
        .filter(|&point| cleared.at(point).is_none() && ownership.share(point, None) > 0.5)
        .collect();
    while let Some(liberty) = shared.pop() {
        for (status, chain) in chains.iter_mut().filter(|chain| chain.0 == Status::Alive) {
            if cleared.size().neighbors(liberty).any(|near| chain.contains(&near)) {
                *status = Status::Seki;
                let is_eye = |&point: &Point| {
                    cleared.at(point).is_none() && cleared.owner(&cleared.block(point)).is_some()
                };
                shared.extend(cleared.border(chain).into_iter().filter(is_eye));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    fn listed(verdict: &Verdict, status: Status) -> String {
        let mut stones: Vec<_> = verdict.chains(status).flatten().map(Point::to_string).collect();
        stones.sort();
        stones.join(" ")
    }

    #[test]
    fn stones_inside_a_territory_are_dead_unless_the_rules_count_them() {
        let diagram = "
            . . X O . .
            . X X O O .
            O . X O . X
            . X X O O .
            . . X O . .";
        let mut game = Game::from_diagram(diagram, Color::Black);
        let verdict = Verdict::of(&game, &Model::embedded());
        assert_eq!(listed(&verdict, Status::Dead), "A3 F3");
        assert_eq!(verdict.score().to_string(), "W+7.5");
        game.set_rules(Rules::TrompTaylor);
        let verdict = Verdict::of(&game, &Model::embedded());
        assert_eq!((listed(&verdict, Status::Dead), verdict.is_settled()), (String::new(), false));
    }

    #[test]
    fn a_seki_is_settled_and_an_open_border_is_not() {
        let diagram = "
            . X O . X O .
            X X O . X O O
            . X O O X O .";
        let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
        assert_eq!(listed(&verdict, Status::Seki), "C1 C2 C3 D1 E1 E2 E3");
        assert!(verdict.is_settled());

        let diagram = "
            . X . O .
            X X X O O
            . X O O .";
        let verdict = Verdict::of(&Game::from_diagram(diagram, Color::Black), &Model::embedded());
        assert_eq!(listed(&verdict, Status::Seki), "");
        assert!(!verdict.is_settled());
        assert_eq!([Color::Black, Color::White].map(|color| verdict.safe_lead(color)), [-8.5, 6.5]);
    }
}
