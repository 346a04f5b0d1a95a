//! Why the learned features like or dislike a move. The model has no hidden layer, so the account is
//! exact: a move's probability is a baseline times the factors of its reasons. The term of a pair of
//! features is shared equally between the two.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::board::{Board, Cell, Content, UpTo25};
use crate::go::{Color, Game, Move, Point};
use crate::platform::cpu::Tier;
use crate::policy::features::{Family, FeatureId, Predicate, Reason as ReplyKind};
use crate::policy::model::Model;
use crate::policy::prior::{prior_features, sensible_moves};
use crate::review::glossary::{Description, Diagram, Glossary, Spot};
use crate::search::Ownership;

/// A factor nearer to 1 than this would be shown as 1.0, so it goes into the baseline instead.
const MIN_FACTOR: f32 = 1.06;

/// The features' opinion of one move.
#[derive(Clone, Debug, Serialize)]
pub struct Opinion {
    /// The probability that they give it.
    pub prior: f32,
    /// That of an average move, with no reason for or against it that is worth naming.
    pub baseline: f32,
    /// The strongest first.
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, Serialize)]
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
    /// Captures, ataris, liberties and ko.
    Tactics,
    /// How alive the chains beside the move are.
    Status,
    /// How much room the groups near it have.
    Groups,
}

/// Every stone has features on these topics, so only their differences mean anything.
const COMMON: [Topic; 5] =
    [Topic::Shape, Topic::Distance, Topic::Place, Topic::Ownership, Topic::Groups];

/// The families that name a topic, the most telling first.
#[rustfmt::skip]
const SALIENT: [Family; 16] = {
    use Family::*;
    [
        Ko, Capture, Escape, Atari, SelfAtari, Reason, TwoLiberties, RaceAttack, RaceDefence,
        Contact, Distance, Place, Shape, Familiarity, Fate, GroupFight,
    ]
};

/// A discovered feature with one of these tests is about tactics, and any other about shape.
const TACTICAL_TESTS: RangeInclusive<Predicate> = Predicate::Captures..=Predicate::TakesKo;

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
        let weigh = |features: &Features, topic: Option<Topic>| -> f32 {
            let on_topic = features.iter().filter(|it| topic.is_none_or(|topic| it.0 == topic));
            on_topic.map(|it| it.2).sum()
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
        for (index, &(topic, ..)) in own.iter().enumerate() {
            if own[..index].iter().any(|earlier| earlier.0 == topic) {
                continue;
            }
            let factor = (weigh(&own, Some(topic)) - usual(topic)).exp();
            let Description { name, diagram, .. } = self.describe(topic, &own);
            let diagram =
                diagram.zip(mv.point()).map(|(it, point)| as_on_board(&it, game, color, point));
            reasons.push(Reason { name, factor, diagram });
        }
        let size = |reason: &Reason| reason.factor.max(1.0 / reason.factor);
        let negligible = reasons.extract_if(.., |reason| size(reason) < MIN_FACTOR);
        let negligible: f32 = negligible.map(|reason| reason.factor).product();
        reasons.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let total: f64 = all().map(|features| f64::from(weigh(features, None)).exp()).sum();
        let chance = |sum: f32| (f64::from(sum).exp() / total) as f32;
        Some(Opinion {
            prior: chance(weigh(&own, None)),
            baseline: chance(of_average_stone) * negligible,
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
        let (own, mut moves) =
            (Cell::of_move::<UpTo25>(mv), sensible_moves(&board, board.points()));
        if mv != Move::Pass {
            board.is_legal(own).then(|| moves.insert(own))?;
        }
        let grades: Vec<_> = ownership.iter().copied().map(Ownership::grade).collect();
        let mut features = BTreeMap::<u16, Vec<FeatureId>>::new();
        prior_features(&board, self.model.feature_set(), moves, &grades, |cell, feature| {
            features.entry(cell.0).or_default().push(feature);
        });
        moves.cells().for_each(|cell| _ = features.entry(cell.0).or_default());
        let own = self.weigh(&features.remove(&own.0)?);
        Some((own, features.values().map(|of_move| self.weigh(of_move)).collect()))
    }

    fn weigh(&self, features: &[FeatureId]) -> Features {
        let weighed = features.iter().zip(self.model.shares(features));
        weighed.map(|(&feature, share)| (self.topic(feature), feature, share)).collect()
    }

    fn topic(&self, feature: FeatureId) -> Topic {
        use Family::*;
        if let Some(pattern) = self.glossary.pattern(feature) {
            return pattern.mark().map_or(Topic::Shape, |_| Topic::Answer);
        }
        let Some((family, values)) = Family::of(feature) else {
            let mut tests =
                self.glossary.conjunction(feature).into_iter().flat_map(|it| it.tests());
            let is_tactical = tests.any(|test| TACTICAL_TESTS.contains(&test.what));
            return if is_tactical { Topic::Tactics } else { Topic::Shape };
        };
        match family {
            Shape | Familiarity => Topic::Shape,
            ResponseFamiliarity => Topic::Answer,
            Distance | Distances | ChainDistance | LastFight => Topic::Distance,
            Reason if values[0] <= ReplyKind::DiagonalToLast as usize => Topic::Distance,
            Place | Nearness | Influence => Topic::Place,
            Ownership => Topic::Ownership,
            Pass => Topic::Pass,
            Fate | GroupFate => Topic::Status,
            GroupRoom | GroupEyes | TwoGroups | GroupFight | SmallRoom => Topic::Groups,
            _ => Topic::Tactics,
        }
    }

    /// A topic is named after what a player would notice first, whatever that feature's own
    /// weight: the others mostly say the same thing again, or correct it.
    fn describe(&self, topic: Topic, features: &Features) -> Description {
        let members = || features.iter().filter(|it| it.0 == topic).map(|it| it.1);
        let largest = members().rfind(|&feature| self.glossary.pattern(feature).is_some());
        let salience = |&feature: &FeatureId| {
            let family = Family::of(feature).map(|it| it.0);
            SALIENT.iter().position(|&it| Some(it) == family).unwrap_or(SALIENT.len())
        };
        let chief = largest.or_else(|| members().min_by_key(salience));
        let description = self.glossary.describe(chief.expect("a topic has a feature"));
        let name = match topic {
            Topic::Shape => format!("its shape: {}", description.name),
            Topic::Answer if largest.is_some() => "how it answers the last move".into(),
            _ => description.name,
        };
        Description { name, ..description }
    }
}

/// Each with its share of the move's logit.
type Features = Vec<(Topic, FeatureId, f32)>;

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
    use crate::config::Config;
    use crate::engine::Engine;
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

    #[test]
    fn a_capture_is_one_reason_and_is_called_a_capture() {
        let game = Game::new(Size::square(9).unwrap()).then("E4 E5 D5 C3 F5 G7");
        let model = Model::embedded();
        let capture = "E6".parse().unwrap();
        let opinion = Explainer::new(&model).opinion(&game, Color::Black, capture, &[]).unwrap();
        let names: Vec<_> = opinion.reasons.iter().map(|reason| reason.name.as_str()).collect();
        let tactics = names.iter().filter(|name| !name.starts_with("its shape"));
        let tactics = tactics.filter(|name| name.contains("capture") || name.contains("libert"));
        assert_eq!(tactics.collect::<Vec<_>>(), [&"captures one stone"], "{names:?}");
        assert!(opinion.reasons.iter().all(|reason| (reason.factor - 1.0).abs() > 0.05));
    }
}
