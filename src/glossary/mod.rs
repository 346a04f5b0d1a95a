//! Features as a Go player would see them: a name in Go words, and a diagram if there is a shape.

mod diagram;
mod names;
mod tactics;

pub use diagram::{Diagram, Spot};

use crate::board::Shape;
use crate::features::{
    Conjunction, Family, FeatureId, Pattern, Vocabulary, example_responses, example_shapes,
};

pub struct Description {
    pub name: String,
    pub diagram: Option<Diagram>,
}

/// Describes the features of one vocabulary.
pub struct Glossary<'a> {
    vocabulary: &'a Vocabulary,
    shapes: Vec<Shape>,
    responses: Vec<(u16, usize)>,
    patterns: Vec<Pattern>,
}

impl<'a> Glossary<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self {
            vocabulary,
            shapes: example_shapes(),
            responses: example_responses().collect(),
            patterns: vocabulary.patterns().collect(),
        }
    }

    /// The pattern that `feature` stands for, if it is one.
    pub fn pattern(&self, feature: FeatureId) -> Option<Pattern> {
        self.patterns.get(feature.index().checked_sub(Family::TOTAL)?).copied()
    }

    pub fn describe(&self, feature: FeatureId) -> Description {
        let Some((family, values)) = Family::of(feature) else {
            return match feature.index().checked_sub(self.vocabulary.first_conjunction()) {
                Some(number) => of_conjunction(&self.vocabulary.conjunctions()[number]),
                None => pictured(
                    Diagram::of_pattern(self.patterns[feature.index() - Family::TOTAL]),
                    [],
                ),
            };
        };
        match (family, &values[..]) {
            (Family::Shape, &[1, shape]) | (Family::ReplyShape, &[shape]) => {
                pictured(Diagram::of_shape(self.shapes[shape]), ["as a reply"])
            }
            (Family::Shape | Family::RandomShape, &[.., shape]) => {
                pictured(Diagram::of_shape(self.shapes[shape]), [])
            }
            (Family::Response, &[response]) => {
                pictured(Diagram::of_response(self.responses[response]), [])
            }
            _ => Description { name: tactics::words(family, &values), diagram: None },
        }
    }
}

fn of_conjunction(conjunction: &Conjunction) -> Description {
    let of_move = conjunction.tests().iter().filter(|test| test.step == (0, 0));
    pictured(Diagram::of_conjunction(conjunction), of_move.map(|test| test.what.words()))
}

fn pictured(diagram: Diagram, remarks: impl IntoIterator<Item = &'static str>) -> Description {
    let mut words = names::of(&diagram);
    for remark in remarks {
        if !words.iter().any(|word| word == remark) {
            words.push(remark.into());
        }
    }
    if words.is_empty() {
        words.push(names::roughly(&diagram).into());
    }
    Description {
        name: words.join(", "),
        diagram: Some(diagram).filter(|it| it.spots().count() > 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::{Test, Trait};
    use crate::model::Model;

    #[test]
    fn every_feature_of_a_family_and_every_conjunction_has_a_name() {
        let model = Model::embedded();
        let (vocabulary, glossary) = (model.vocabulary(), Glossary::new(model.vocabulary()));
        let patterns = (Family::TOTAL..vocabulary.first_conjunction()).step_by(1000);
        let conjunctions = vocabulary.first_conjunction()..vocabulary.features();
        let families = Family::ALL
            .iter()
            .flat_map(|family| family.range().step_by(1 + family.range().len() / 3000));
        for feature in families.chain(patterns).chain(conjunctions) {
            assert!(!glossary.describe(FeatureId(feature as u32)).name.is_empty(), "{feature}");
        }
    }

    #[test]
    fn a_conjunction_shows_its_tests_and_leaves_the_other_points_open() {
        let test = |what, x, y| Test { what, step: (x, y) };
        let tests = [
            test(Trait::Own, -1, 1),
            test(Trait::LastMove, 0, 1),
            test(Trait::EnemyWithTwo, -1, 0),
            test(Trait::KoFight, 0, 0),
        ];
        let Description { name, diagram } = of_conjunction(&Conjunction::new(tests));
        assert_eq!(name, "cut, gives atari, during a ko");
        assert_eq!(diagram.unwrap().to_string(), "?  ?  ?\nO! *  ?\nX  O2 ?");
    }
}
