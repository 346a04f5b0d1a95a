//! Playouts from a position of a recorded game.

use rand::rngs::Xoshiro256PlusPlus;

use super::corpus::TrainingGame;
use crate::board::{Board, Cell, Geometry, with_geometry};
use crate::config::Config;
use crate::go::sgf::Label;
use crate::go::{Color, Move, Position};
use crate::policy::model::Model;
use crate::policy::playout::{FightKeeper, Playout, PlayoutParams, Trace};
use crate::search::Ownership;
use crate::tactics::fight::FightTable;

/// The position before move `index` of a recorded game.
#[derive(Clone, Copy)]
pub struct TrainingPosition<'a> {
    pub record: &'a TrainingGame,
    pub index: usize,
}

/// How one playout ended, for Black.
pub struct Outcome {
    pub win: f32,
    pub lead: f32,
    /// From -1 to 1 for each point.
    pub ownership: Vec<f32>,
    /// The gradient of its log-probability, if that was asked for. Its places are indices of
    /// points, or [`Cell::NOWHERE`].
    pub trace: Option<Trace>,
}

impl<'a> TrainingPosition<'a> {
    /// The positions that are labelled with a chance to win, a lead or ownership. Of a game with
    /// any ownership labels only those positions are taken, since ownership says far more.
    pub fn labelled(records: &'a [TrainingGame]) -> Vec<Self> {
        let of_game = |record: &'a TrainingGame| {
            let has_ownership = record.labels.iter().any(|label| !label.ownership.is_empty());
            let is_useful = move |position: &Self| match (has_ownership, position.label()) {
                (true, label) => !label.ownership.is_empty(),
                (false, label) => label.win.or(label.lead).is_some(),
            };
            (0..record.labels.len()).map(move |index| Self { record, index }).filter(is_useful)
        };
        records.iter().flat_map(of_game).collect()
    }

    pub fn label(self) -> &'a Label {
        &self.record.labels[self.index]
    }

    /// The label's ownership, from -1 to 1.
    pub fn labelled_ownership(self) -> impl Iterator<Item = f32> {
        self.label().ownership.iter().map(|&grade| f32::from(grade) / 4.0 - 1.0)
    }

    /// Its stones, and the move that led to them.
    pub fn stones(self) -> (Position, Option<(Color, Move)>) {
        let (mut position, turns) = (self.record.start.clone(), &self.record.turns[..self.index]);
        for turn in turns {
            turn.mv.point().map(|point| position.place(turn.color, point));
        }
        (position, turns.last().map(|turn| (turn.color, turn.mv)))
    }

    /// The mean ownership of some playouts, in the grades that the prior takes.
    pub fn ownership_grades(
        self,
        model: &Model,
        playouts: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Vec<u8> {
        let outcomes = self.play(model, Config::default().playout_params(), playouts, false, rng);
        mean_ownership(&outcomes).into_iter().map(Ownership::grade).collect()
    }

    /// The outcomes of so many playouts, or none if the fast board cannot reach the position.
    pub fn play(
        self,
        model: &Model,
        params: PlayoutParams,
        playouts: usize,
        is_traced: bool,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        with_geometry!(large self.record.start.size(), G => self.on_board::<G>(|board| {
            let playout = Playout { weights: model.playout_weights(), params };
            let table = FightTable::default();
            let mut fights = FightKeeper::new(&table, board, params.fight_nodes);
            let trace = || is_traced.then(Trace::default);
            let mut outcome = || self.outcome(*board, playout, &mut fights, trace(), rng);
            outcomes = (0..playouts).map(|_| outcome()).collect();
        }));
        outcomes
    }

    /// Calls `visit` with the position, unless the fast board cannot reach it.
    pub fn on_board<G: Geometry>(self, mut visit: impl FnMut(&Board<G>)) {
        self.record.replay::<G>(self.index, &mut |index, board| {
            if index == self.index {
                visit(board);
            }
        });
    }

    fn outcome<G: Geometry>(
        self,
        mut board: Board<G>,
        playout: Playout<'_>,
        fights: &mut FightKeeper<'_, G>,
        mut trace: Option<Trace>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Outcome {
        // Two passes have not yet shown which stones are dead.
        board.resume();
        playout.finish(&mut board, fights, rng, &mut trace);
        let areas = board.areas();
        let index = |cell: Cell| board.size().index(cell.point::<G>());
        let mut ownership = vec![0.0; board.size().area()];
        for (area, sign) in areas.into_iter().zip([1.0, -1.0]) {
            area.cells().for_each(|cell| ownership[index(cell)] = sign);
        }
        let terms = trace.iter_mut().flat_map(|trace| &mut trace.terms);
        for term in terms.filter(|term| term.place != Cell::NOWHERE) {
            term.place = Cell(index(term.place) as u16);
        }
        let lead = areas[0].len() as f32 - areas[1].len() as f32 - self.record.komi;
        let win = 0.5 * (f32::from(lead > 0.0) + f32::from(lead >= 0.0));
        Outcome { win, lead, ownership, trace }
    }
}

pub fn mean_ownership(outcomes: &[Outcome]) -> Vec<f32> {
    let mut means = vec![0.0; outcomes.first().map_or(0, |outcome| outcome.ownership.len())];
    for outcome in outcomes {
        means.iter_mut().zip(&outcome.ownership).for_each(|(sum, owner)| *sum += owner);
    }
    means.into_iter().map(|sum| sum / outcomes.len() as f32).collect()
}
