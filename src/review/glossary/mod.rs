//! Features as a Go player would see them: a name in Go words, and a diagram if there is a shape.

mod diagram;
mod names;
mod phrases;
mod vocabulary;

pub use diagram::{Diagram, Spot};
pub use vocabulary::Tactic;

use crate::board::Pattern3;
use crate::policy::features::{
    Conjunction, Family, FeatureId, FeatureSet, Pattern, example_responses, example_shapes,
};

pub struct Description {
    pub name: String,
    /// What sets it apart from other features of that name. A review leaves these out.
    pub conditions: Vec<String>,
    pub diagram: Option<Diagram>,
}

impl Description {
    pub fn full_name(&self) -> String {
        [std::slice::from_ref(&self.name), &self.conditions].concat().join(", ")
    }
}

/// Describes the features of one feature set.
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

    /// The conjunction that `feature` stands for, if it is one.
    pub fn conjunction(&self, feature: FeatureId) -> Option<&Conjunction> {
        let number = feature.index().checked_sub(self.feature_set.first_conjunction())?;
        self.feature_set.conjunctions().get(number)
    }

    pub fn describe(&self, feature: FeatureId) -> Description {
        let Some((family, values)) = Family::of(feature) else {
            return match self.conjunction(feature) {
                Some(conjunction) => of_conjunction(conjunction),
                None => {
                    pictured(Diagram::of_pattern(self.patterns[feature.index() - Family::TOTAL]))
                }
            };
        };
        match (family, &values[..]) {
            (Family::Shape, &[1, shape]) | (Family::ReplyShape, &[shape]) => {
                let conditions = vec!["as a reply".into()];
                Description { conditions, ..pictured(Diagram::of_shape(self.shapes[shape])) }
            }
            (Family::Shape | Family::RandomShape, &[.., shape]) => {
                pictured(Diagram::of_shape(self.shapes[shape]))
            }
            (Family::Response, &[response]) => {
                pictured(Diagram::of_response(self.responses[response]))
            }
            _ => {
                let (name, conditions) = phrases::of(family, &values);
                Description { name, conditions, diagram: None }
            }
        }
    }
}

/// Describes a discovered feature. Its tests of nearby points become a diagram, which gives the
/// name. Its tests of the move itself, such as "captures", cannot be drawn and are put in words.
fn of_conjunction(conjunction: &Conjunction) -> Description {
    let diagram = Diagram::of_conjunction(conjunction);
    let of_move = conjunction.tests().iter().filter(|test| test.step == (0, 0));
    let undrawn = of_move.map(|test| test.what.words()).collect::<Vec<_>>().join(", ");
    if diagram.spots().next().is_none() {
        return Description { name: undrawn, conditions: Vec::new(), diagram: None };
    }
    let condition = (!undrawn.is_empty()).then(|| format!("and not drawn: {undrawn}"));
    Description { conditions: condition.into_iter().collect(), ..pictured(diagram) }
}

fn pictured(diagram: Diagram) -> Description {
    let words = names::of(&diagram);
    let name = if words.is_empty() { names::roughly(&diagram).into() } else { words.join(", ") };
    Description { name, conditions: Vec::new(), diagram: Some(diagram) }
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
        let description = of_conjunction(&Conjunction::new(tests));
        assert_eq!(description.full_name(), "cut, gives atari, and not drawn: during a ko");
        assert_eq!(description.diagram.unwrap().to_string(), "?  ?  ?\nO! *  ?\nX  O2 ?");
    }
}
