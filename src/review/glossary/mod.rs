//! Features as a Go player would see them: a name in Go words, and a diagram if there is a shape.

mod diagram;
mod names;
mod tactics;

pub use diagram::{Diagram, Spot};

use crate::board::Pattern3;
use crate::policy::features::{
    Conjunction, Family, FeatureId, FeatureSet, Pattern, example_responses, example_shapes,
};

pub struct Description {
    pub name: String,
    pub diagram: Option<Diagram>,
}

/// Describes the features of one vocabulary.
pub struct Glossary<'a> {
    feature_set: &'a FeatureSet,
    shapes: Vec<Pattern3>,
    responses: Vec<(u16, usize)>,
    patterns: Vec<Pattern>,
}

impl<'a> Glossary<'a> {
    pub fn new(feature_set: &'a FeatureSet) -> Self {
        Self {
            feature_set,
            shapes: example_shapes(),
            responses: example_responses().collect(),
            patterns: feature_set.patterns().collect(),
        }
    }

    /// The pattern that `feature` stands for, if it is one.
    pub fn pattern(&self, feature: FeatureId) -> Option<Pattern> {
        self.patterns.get(feature.index().checked_sub(Family::TOTAL)?).copied()
    }

    pub fn describe(&self, feature: FeatureId) -> Description {
        let Some((family, values)) = Family::of(feature) else {
            return match feature.index().checked_sub(self.feature_set.first_conjunction()) {
                Some(number) => of_conjunction(&self.feature_set.conjunctions()[number]),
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
    use crate::policy::features::{Condition, Predicate};
    use crate::policy::model::Model;

    #[test]
    fn every_feature_of_a_family_and_every_conjunction_has_a_name() {
        let model = Model::embedded();
        let (feature_set, glossary) = (model.feature_set(), Glossary::new(model.feature_set()));
        let patterns = (Family::TOTAL..feature_set.first_conjunction()).step_by(1000);
        let conjunctions = feature_set.first_conjunction()..feature_set.features();
        let families = Family::ALL
            .iter()
            .flat_map(|family| family.range().step_by(1 + family.range().len() / 3000));
        for feature in families.chain(patterns).chain(conjunctions) {
            assert!(!glossary.describe(FeatureId(feature as u32)).name.is_empty(), "{feature}");
        }
    }

    #[test]
    fn a_conjunction_shows_its_tests_and_leaves_the_other_points_open() {
        let test = |what, x, y| Condition { what, step: (x, y) };
        let tests = [
            test(Predicate::Own, -1, 1),
            test(Predicate::LastMove, 0, 1),
            test(Predicate::EnemyWithTwo, -1, 0),
            test(Predicate::KoFight, 0, 0),
        ];
        let Description { name, diagram } = of_conjunction(&Conjunction::new(tests));
        assert_eq!(name, "cut, gives atari, during a ko");
        assert_eq!(diagram.unwrap().to_string(), "?  ?  ?\nO! *  ?\nX  O2 ?");
    }
}
