//! From a file and the flags to problems.

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow, bail, ensure};

use crate::go::sgf::{self, GameTree};
use crate::go::{Color, Point};
use crate::life::Problem;

/// A problem with the name that its file gives it, which may be empty.
pub type Titled = (Problem, String);

#[derive(clap::Args)]
pub struct ProblemFlags {
    /// black or white [default: the file's PL, else the colour of its first move, else black]
    #[arg(long, value_name = "COLOR")]
    to_play: Option<Color>,
    /// The position after so many moves of a game [default: the stones that the file sets up]
    #[arg(long = "move", value_name = "N")]
    after: Option<usize>,
    /// A stone of the group at stake, or one of each of its chains, such as B2,D1
    #[arg(long, value_name = "VERTEX", value_delimiter = ',')]
    target: Vec<Point>,
    /// Where play is allowed: points and rectangles, such as A1:F4,G1
    #[arg(long, value_name = "POINTS", value_delimiter = ',', value_parser = rectangle)]
    region: Vec<[Point; 2]>,
    /// List the positions of a game in which one move provably decides a group; the time is then for the whole game
    #[arg(long, conflicts_with_all = ["to_play", "after", "target", "region"])]
    pub find: bool,
    /// Only this problem of each collection [default: all]
    #[arg(long, value_name = "N", alias = "game")]
    problem: Option<NonZeroUsize>,
}

fn rectangle(text: &str) -> crate::error::Result<[Point; 2]> {
    let (from, to) = text.split_once([':', '-']).unwrap_or((text, text));
    Ok([from.trim().parse()?, to.trim().parse()?])
}

impl ProblemFlags {
    /// A text that differs whenever the flags ask for other problems.
    pub fn describe(&self) -> String {
        let Self { to_play, after, target, region, find, problem } = self;
        serde_json::json!([to_play, after, target, region, problem]).to_string()
            + if *find { " find" } else { "" }
    }

    /// Hands over each problem that is asked for with its number, for as long as `take` says yes.
    pub fn visit(&self, text: &str, mut take: impl FnMut(usize, Result<Titled>) -> bool) {
        let (wanted, mut count) = (self.problem.map(usize::from), 0);
        sgf::visit_problems(text, |tree| {
            count += 1;
            match wanted {
                Some(wanted) if wanted > count => true,
                _ => {
                    let titled = |tree: GameTree<'_>| Ok((self.pose(&tree)?, tree.title()));
                    take(count, tree.map_err(Into::into).and_then(titled)) && wanted.is_none()
                }
            }
        });
        if count == 0 {
            take(1, Err(anyhow!("no SGF game found (one starts with '(;')")));
        } else if let Some(wanted) = wanted.filter(|&wanted| wanted > count) {
            take(wanted, Err(anyhow!("the last problem is number {count}")));
        }
    }

    fn pose(&self, tree: &GameTree<'_>) -> Result<Problem> {
        if self.find {
            let length = tree.movers().count();
            ensure!(length > 0, "the record has no moves, so --find has nothing to look through");
            return Ok(Problem::of_record(tree, length)?);
        }
        let written = Problem::of_record(tree, self.after.unwrap_or(0))?;
        let (game, length) = (written.game(), tree.movers().count());
        if length > 0 && self.after.is_none() && game.position().stones().next().is_none() {
            bail!(
                "no stones are set up; for a position of this game give --move N, up to {length}, or try --find"
            );
        }
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        let points = |&[a, b]: &[Point; 2]| {
            span(a.row(), b.row())
                .flat_map(move |row| span(a.column(), b.column()).map(move |x| Point::at(x, row)))
        };
        let region: Vec<_> = self.region.iter().flat_map(points).collect();
        let problem = Problem::new(game, self.to_play.unwrap_or(written.to_play()));
        Ok(problem.with_target(&self.target).with_region(&region))
    }
}
