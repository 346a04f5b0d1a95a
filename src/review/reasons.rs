//! Why the learned features like or dislike a move. The model is linear, so the account is exact:
//! a move's probability is a baseline times the factors of its reasons.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::board::{Board, Cell, Content, UpTo25};
use crate::go::{Color, Game, Move, Point};
use crate::platform::cpu::Tier;
use crate::policy::features::{Family, FeatureId};
use crate::policy::model::Model;
use crate::policy::prior::{prior_features, sensible_moves};
use crate::review::glossary::{Description, Diagram, Glossary, Spot};
use crate::search::Ownership;

/// The weaker reasons are given as one.
const MAX_REASONS: usize = 5;

/// The features' opinion of one move.
#[derive(Serialize)]
pub struct Opinion {
    /// The probability that they give it.
    pub prior: f32,
    /// That of a move with no reason for or against it.
    pub baseline: f32,
    /// The strongest first.
    pub reasons: Vec<Reason>,
}

#[derive(Serialize)]
pub struct Reason {
    pub name: String,
    /// What it multiplies the probability by.
    pub factor: f32,
    /// Its rows, turned as on the board.
    pub diagram: Option<Vec<String>>,
}

/// Features that are one thing to a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Shape,
    Answer,
    Distance,
    Place,
    Ownership,
    Pass,
    Liberties,
    Race,
    Fate,
    Discovered,
    Single(FeatureId),
}

/// Every stone has features on these topics, so only their differences mean anything.
const COMMON: [Topic; 4] = [Topic::Shape, Topic::Distance, Topic::Place, Topic::Ownership];

pub struct Explainer<'a> {
    model: &'a Model,
    glossary: Glossary<'a>,
}

impl<'a> Explainer<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, glossary: Glossary::new(model.feature_set()) }
    }

    /// `ownership` is Black's, from -1 to 1. A suicide, or a ko retaken at once, has no features.
    pub fn opinion(
        &self,
        game: &Game,
        color: Color,
        mv: Move,
        ownership: &[f32],
    ) -> Option<Opinion> {
        let (own, rivals) = self.features(game, color, mv, ownership)?;
        let weigh = |features: &[(Topic, FeatureId)], topic: Option<Topic>| -> f32 {
            let on_topic = features.iter().filter(|it| topic.is_none_or(|topic| it.0 == topic));
            on_topic.map(|it| self.model.weight(it.1)).sum()
        };
        let all = || rivals.iter().chain([&own]);
        let stones = || all().filter(|features| features.iter().all(|it| it.0 != Topic::Pass));
        let mean = |topic| {
            stones().map(|it| weigh(it, Some(topic))).sum::<f32>() / stones().count().max(1) as f32
        };
        let of_average_stone: f32 = COMMON.into_iter().map(mean).sum();
        let usual = |topic| match topic {
            Topic::Pass => of_average_stone,
            _ if COMMON.contains(&topic) => mean(topic),
            _ => 0.0,
        };

        let mut reasons: Vec<Reason> = Vec::new();
        for (index, &(topic, _)) in own.iter().enumerate() {
            if own[..index].iter().any(|earlier| earlier.0 == topic) {
                continue;
            }
            let factor = (weigh(&own, Some(topic)) - usual(topic)).exp();
            let Description { name, diagram } = self.describe(topic, &own);
            let turned =
                diagram.zip(mv.point()).map(|(it, point)| as_on_board(&it, game, color, point));
            match reasons.iter_mut().find(|reason| reason.name == name) {
                Some(namesake) => namesake.factor *= factor,
                None => reasons.push(Reason { name, factor, diagram: turned }),
            }
        }
        reasons.retain(|reason| (reason.factor - 1.0).abs() > 1e-4);
        reasons.sort_by(|a, b| b.factor.ln().abs().total_cmp(&a.factor.ln().abs()));
        if reasons.len() > MAX_REASONS + 1 {
            let name = format!("{} lesser features", reasons.len() - MAX_REASONS);
            let factor = reasons.drain(MAX_REASONS..).map(|reason| reason.factor).product();
            reasons.push(Reason { name, factor, diagram: None });
        }
        let total: f64 = all().map(|features| f64::from(weigh(features, None)).exp()).sum();
        let chance = |sum: f32| (f64::from(sum).exp() / total) as f32;
        Some(Opinion {
            prior: chance(weigh(&own, None)),
            baseline: chance(of_average_stone),
            reasons,
        })
    }

    /// The features of `mv`, and those of each other move.
    fn features(
        &self,
        game: &Game,
        color: Color,
        mv: Move,
        ownership: &[f32],
    ) -> Option<(Features, Vec<Features>)> {
        // Speed is no concern here, and every board fits the largest geometry.
        let board = Board::<UpTo25>::of_game(game, color, Tier::detect());
        let (own, mut moves) = (Cell::of_move::<UpTo25>(mv), sensible_moves(&board));
        if mv != Move::Pass {
            board.is_legal(own).then(|| moves.insert(own))?;
        }
        let grades: Vec<_> = ownership.iter().copied().map(Ownership::grade).collect();
        let mut features = BTreeMap::<u16, Features>::new();
        prior_features(&board, self.model.feature_set(), moves, &grades, |cell, feature| {
            features.entry(cell.0).or_default().push((self.topic(feature), feature));
        });
        moves.cells().for_each(|cell| _ = features.entry(cell.0).or_default());
        Some((features.remove(&own.0)?, features.into_values().collect()))
    }

    fn topic(&self, feature: FeatureId) -> Topic {
        use Family::*;
        match (Family::of(feature).map(|it| it.0), self.glossary.pattern(feature)) {
            (_, Some(pattern)) => pattern.mark().map_or(Topic::Shape, |_| Topic::Answer),
            (Some(Shape | Familiarity), _) => Topic::Shape,
            (Some(ResponseFamiliarity), _) => Topic::Answer,
            (Some(Distance | Distances | ChainDistance), _) => Topic::Distance,
            (Some(Place | Nearness), _) => Topic::Place,
            (Some(Ownership), _) => Topic::Ownership,
            (Some(Pass), _) => Topic::Pass,
            (Some(Contact | Support | Pressure | TwoLiberties), _) => Topic::Liberties,
            (Some(RaceDefence | RaceAttack), _) => Topic::Race,
            (Some(Fate), _) => Topic::Fate,
            (Some(_), _) => Topic::Single(feature),
            (None, None) => Topic::Discovered,
        }
    }

    /// A topic goes by its largest pattern, or else by its first feature if every stone has it,
    /// or else by the feature that pulls hardest in its direction.
    fn describe(&self, topic: Topic, features: &Features) -> Description {
        let members = || features.iter().filter(|it| it.0 == topic).map(|it| it.1);
        let largest = members().rfind(|&feature| self.glossary.pattern(feature).is_some());
        let total: f32 = members().map(|feature| self.model.weight(feature)).sum();
        let pull = |feature: &FeatureId| total * self.model.weight(*feature);
        let hardest = || members().max_by(|a, b| pull(a).total_cmp(&pull(b)));
        let first = members().next().filter(|_| COMMON.contains(&topic));
        let chief = largest.or(first).or_else(hardest).expect("a topic has a feature");
        let Description { name, diagram } = self.glossary.describe(chief);
        // Patterns know no liberties, so a capture looks like any other contact to them.
        let is_tactical = |name: &String| name.contains("captures") || name.contains("atari");
        let tactic = || members().map(|it| self.glossary.describe(it).name).find(is_tactical);
        let name = match topic {
            Topic::Shape => format!("shape: {}", tactic().unwrap_or(name)),
            Topic::Answer if largest.is_none() => "an unknown answer to the last move".into(),
            Topic::Answer => format!("as an answer: {name}"),
            // What follows the comma is the board's size or the game's phase.
            Topic::Distance | Topic::Place | Topic::Ownership | Topic::Pass => {
                name.split(',').next().unwrap_or_default().into()
            }
            _ => match members().count() - 1 {
                0 => name,
                more => format!("{name} (+{more} related)"),
            },
        };
        Description { name, diagram }
    }
}

type Features = Vec<(Topic, FeatureId)>;

/// The rows of `diagram` in the orientation that agrees best with the board round `point`.
fn as_on_board(diagram: &Diagram, game: &Game, mover: Color, point: Point) -> Vec<String> {
    let last = game.moves().iter().rev().take(2).filter_map(|&(_, mv)| mv.point());
    let misfits = |image: &Diagram| {
        let misfit = |&((x, y), spot): &((i8, i8), Spot)| {
            let column = point.column().wrapping_add_signed(x.into());
            let there = Point::new(column, point.row().wrapping_add_signed(y.into()));
            let there = there.filter(|&there| game.size().contains(there));
            let content = match there.map(|there| game.stone(there)) {
                None => Content::Edge,
                Some(None) => Content::Empty,
                Some(Some(color)) if color == mover => Content::Black,
                Some(Some(_)) => Content::White,
            };
            content != spot.content || spot.is_recent && !last.clone().any(|it| Some(it) == there)
        };
        image.spots().filter(misfit).count()
    };
    let image = (0..8).map(|symmetry| diagram.turned(symmetry)).min_by_key(misfits);
    image.expect("there are eight").to_string().lines().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::engine::config::Config;
    use crate::go::Size;

    #[test]
    fn the_factors_multiply_to_the_prior_that_the_search_uses() {
        let game = Game::new(Size::square(9).unwrap()).then("C3 C4 D3 D4 G7 E3 G6 D2 F7 C2");
        let (model, engine) = (Model::embedded(), Engine::new(Config::default()).unwrap());
        let explainer = Explainer::new(&model);
        for (mv, prior) in engine.priors(&game, Color::Black) {
            let opinion = explainer.opinion(&game, Color::Black, mv, &[]).unwrap();
            let product: f32 = opinion.reasons.iter().map(|reason| reason.factor).product();
            for found in [opinion.prior, opinion.baseline * product] {
                assert!((found / prior - 1.0).abs() < 1e-3, "{mv}: {found} for {prior}");
            }
        }
    }
}
