//! Problems as their authors pose them, for a program that lets a person practise.

use super::Problem;
use crate::error::Result;
use crate::go::Point;
use crate::go::sgf::{self, AnswerMove, GameTree, Mark};

/// A problem of a file, with the file's own words and answers. Texts that it lacks are empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// The position, and who is to play.
    pub problem: Problem,
    /// The problem's name.
    pub title: String,
    /// The comment on the position.
    pub question: String,
    /// The symbols on the position.
    pub marks: Vec<Mark>,
    /// The part of the board that the file asks to have shown. It is empty if the file does not say.
    pub view: Vec<Point>,
    /// The tree of the file's moves. Each comes after its parent.
    pub answers: Vec<AnswerMove>,
}

impl Exercise {
    /// Every problem in the bytes of a file, or an error if there is none. One that cannot be read
    /// does not spoil the others.
    pub fn all_from_bytes(bytes: &[u8]) -> Result<Vec<Result<Self>>> {
        let text = sgf::from_bytes(bytes)?;
        let mut exercises = Vec::new();
        for tree in sgf::games(&text) {
            match tree {
                Ok(tree) => exercises.extend(tree.problems().map(|line| Self::of(&tree, &line))),
                Err(cause) => exercises.push(Err(cause)),
            }
        }
        if exercises.is_empty() {
            // The reader of games says what is wrong with the file.
            sgf::game(&text, 1)?;
        }
        Ok(exercises)
    }

    /// The stones in triangles if they are of one colour, which is how a file names the group at
    /// stake. They suit [`Problem::with_target`].
    pub fn marked_group(&self) -> Vec<Point> {
        let game = self.problem.game();
        let triangles = self.marks.iter().filter(|mark| mark.symbol == sgf::TRIANGLE);
        let stones: Vec<_> =
            triangles.map(|mark| mark.point).filter(|&at| game.stone(at).is_some()).collect();
        let is_one_group = stones.iter().all(|&at| game.stone(at) == game.stone(stones[0]));
        if is_one_group { stones } else { Vec::new() }
    }

    fn of(tree: &GameTree<'_>, line: &GameTree<'_>) -> Result<Self> {
        let problem = Problem::of_record(line, 0)?;
        let size = problem.game().size();
        Ok(Self {
            title: line.title(),
            question: line.comments().swap_remove(0),
            marks: line.marks(size),
            view: line.view(size),
            answers: tree.answers(line, size, problem.to_play())?,
            problem,
        })
    }
}
