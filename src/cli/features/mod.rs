//! `mokumado features`: the strongest and weakest features of each kind.

mod html;

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::common::Force;
use crate::platform::output::Syntax;
use crate::policy::features::{Family, FeatureId, Pattern};
use crate::policy::model::Model;
use crate::review::glossary::{Description, Diagram, Glossary};
use crate::training::describe_weights;

const INTRODUCTION: &str = "A move's strength is the product of its features' factors, and a factor is e to the power of the \
    weight. The frequency is the number of moves that had the feature in 1,000 training positions.";

#[derive(clap::Args)]
pub struct Options {
    /// Weights made by `train`, `balance` or `selfplay` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// How many of the strongest, and of the weakest, to show of each kind
    #[arg(long, visible_alias = "top", value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=1000))]
    count: u32,
    /// Leave out features that are rarer than this, in moves for 1,000 positions
    #[arg(long, value_name = "FREQUENCY", default_value_t = 0.2)]
    rarest: f32,
    /// Write one self-contained page instead of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// The kinds of feature, in the order shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Pattern,
    Answer,
    Discovered,
    Shape,
    Tactic,
    Place,
    PlayoutShape,
    PlayoutTactic,
}

const KINDS: [(Kind, &str); 8] = [
    (Kind::Pattern, "Patterns, each with the smaller ones inside it"),
    (Kind::Answer, "Answers to the last move, each with the smaller ones inside it"),
    (Kind::Discovered, "Discovered features"),
    (Kind::Shape, "Shapes with liberties"),
    (Kind::Tactic, "Tactics"),
    (Kind::Place, "Places, distances and ownership"),
    (Kind::PlayoutShape, "Shapes in playouts"),
    (Kind::PlayoutTactic, "Tactics in playouts"),
];

/// The strongest or the weakest features of one kind.
struct Section {
    title: &'static str,
    end: &'static str,
    entries: Vec<Entry>,
}

struct Entry {
    description: Description,
    /// Its weight, factor and frequency.
    figures: String,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let model = Model::load_or_embedded(options.weights.as_deref())?;
    let sections = sections(&model, options);
    if let Some(path) = &options.html {
        let job = format!("features of {}", describe_weights(options.weights.as_deref())?);
        let page = options.force.output(path, Syntax::Html, &job)?;
        return Ok(page.write(html::page(&sections).as_bytes())?);
    }
    writeln!(output, "{INTRODUCTION}\n\n{}", Diagram::LEGEND)?;
    for Section { title, end, entries } in sections {
        writeln!(output, "\n== {title}: the {end} ==\n")?;
        for Entry { description, figures } in entries {
            writeln!(output, "{}: {figures}", description.full_name())?;
            if let Some(diagram) = description.diagram {
                writeln!(output, "    {}\n", diagram.to_string().replace('\n', "\n    "))?;
            }
        }
    }
    Ok(())
}

fn sections(model: &Model, options: &Options) -> Vec<Section> {
    let glossary = Glossary::new(model.feature_set());
    let frequency = |it: &Weighed| 1000.0 * model.frequency(it.feature);
    let mut features = weighed(model);
    features.retain(|it| frequency(it) >= options.rarest);
    features.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let entry = |it: &Weighed| {
        let (weight, factor, frequency) = (it.weight, short(it.weight.exp()), short(frequency(it)));
        let figures = format!("weight {weight:+.2}, factor {factor}, frequency {frequency}");
        Entry { description: glossary.describe(it.feature), figures }
    };
    let mut sections = Vec::new();
    for (kind, title) in KINDS {
        for (end, sign) in [("strongest", 1.0), ("weakest", -1.0)] {
            let mut ranked: Vec<_> =
                features.iter().filter(|it| it.kind == kind && it.weight * sign > 0.0).collect();
            if sign < 0.0 {
                ranked.reverse();
            }
            let mut shown = HashSet::new();
            let distinct = ranked.into_iter().filter(|it| shown.insert(it.core.0));
            let entries = distinct.take(options.count as usize).map(entry).collect();
            sections.push(Section { title, end, entries });
        }
    }
    sections.retain(|section| !section.entries.is_empty());
    sections
}

struct Weighed {
    feature: FeatureId,
    kind: Kind,
    /// For a pattern this includes the smaller patterns inside it, which always match with it.
    weight: f32,
    /// The feature itself, or a large pattern's core: patterns that share it are one shape to a
    /// player, so only one of them is shown.
    core: FeatureId,
}

fn weighed(model: &Model) -> Vec<Weighed> {
    let of_families =
        Family::ALL.iter().flat_map(|&family| family.range().map(move |_| (kind_of(family), 0)));
    let of_pattern = |pattern: Pattern| {
        (pattern.mark().map_or(Kind::Pattern, |_| Kind::Answer), pattern.levels() - 1)
    };
    let of_conjunctions = model.feature_set().conjunctions().iter().map(|_| (Kind::Discovered, 0));
    let kinds =
        of_families.chain(model.feature_set().patterns().map(of_pattern)).chain(of_conjunctions);
    let (mut sums, mut core) = ([0.0; Pattern::LEVELS + 1], FeatureId(0));
    let weigh = |(feature, (kind, cores)): (FeatureId, (Kind, usize))| {
        sums[cores + 1] = sums[cores] + model.weight(feature);
        core = if cores < 3 { feature } else { core };
        Weighed { feature, kind, weight: sums[cores + 1], core }
    };
    (0..).map(FeatureId).zip(kinds).map(weigh).collect()
}

fn kind_of(family: Family) -> Kind {
    use Family::*;
    match family {
        ReplyShape | RandomShape | Response => Kind::PlayoutShape,
        _ if family.range().start < Family::IN_PLAYOUTS => Kind::PlayoutTactic,
        Shape => Kind::Shape,
        Pass | Place | Distance | Distances | Familiarity | ResponseFamiliarity | ChainDistance
        | Nearness | Ownership | LastFight | Influence => Kind::Place,
        _ => Kind::Tactic,
    }
}

/// With two significant digits, or all those before the point.
fn short(number: f32) -> String {
    let decimals = (1.0 - number.max(1e-9).log10().floor()).clamp(0.0, 9.0) as usize;
    if number == 0.0 { "0".into() } else { format!("{number:.decimals$}") }
}
