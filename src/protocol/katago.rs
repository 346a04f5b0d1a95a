//! What KataGo's two protocols share: its GTP analysis commands, and its JSON analysis engine.

use std::collections::BTreeMap;

use crate::engine::{Analysis, Candidate};
use crate::go::{Color, Move, Size};
use crate::search::AvoidMoves;

/// A move with less than one in so many of the first move's visits is not listed: its figures are
/// noise, and Sabaki takes the highest of all as the position's.
const VISITS_ONE_IN: u32 = 50;

/// The candidates that have figures worth showing, and the first `fewest` in any case.
pub fn listed(analysis: &Analysis, fewest: usize) -> impl Iterator<Item = &Candidate> {
    let enough = analysis.candidates.first().map_or(0, |first| first.visits / VISITS_ONE_IN);
    let is_listed = move |&(order, candidate): &(usize, &Candidate)| {
        order < fewest.max(1) || candidate.outlook.is_some() && candidate.visits >= enough
    };
    analysis.candidates.iter().enumerate().take_while(is_listed).map(|(_, candidate)| candidate)
}

/// The lower confidence bound (LCB) of a win rate that rests on so many playouts.
pub fn lower_bound(win_rate: f32, playouts: u32) -> f32 {
    // The usual normal bound, kept from closing up at a win rate of 0 or 1.
    let samples = playouts as f32 + 1.0;
    let variance = win_rate * (1.0 - win_rate) + 1.0 / samples;
    (win_rate - 1.96 * (variance / samples).sqrt()).max(0.0)
}

/// Any number of `avoid` and `allow` clauses, merged so that they take little room.
pub struct Restrictions {
    size: Size,
    /// For each colour, the turns for which each point is forbidden, and last the pass.
    depths: [Vec<usize>; 2],
}

impl Restrictions {
    pub fn new(size: Size) -> Self {
        Self { size, depths: Color::BOTH.map(|_| vec![0; size.area() + 1]) }
    }

    /// Forbids `color` these moves, which must be on the board, in the first `depth` turns.
    pub fn avoid(&mut self, color: Color, moves: &[Move], depth: usize) {
        for mv in moves {
            let index = mv.point().map_or(self.size.area(), |point| self.size.index(point));
            let forbidden = &mut self.depths[color as usize][index];
            *forbidden = depth.max(*forbidden);
        }
    }

    /// Forbids `color` all other moves in the first `depth` turns.
    pub fn allow(&mut self, color: Color, moves: &[Move], depth: usize) {
        let others: Vec<_> = self.all_moves().filter(|mv| !moves.contains(mv)).collect();
        self.avoid(color, &others, depth);
    }

    /// The same for the search, with each move at most once for a colour.
    pub fn bans(&self) -> Vec<AvoidMoves> {
        let mut bans = Vec::new();
        for color in Color::BOTH {
            let mut by_depth = BTreeMap::<usize, Vec<Move>>::new();
            for (mv, &depth) in self.all_moves().zip(&self.depths[color as usize]) {
                by_depth.entry(depth).or_default().push(mv);
            }
            by_depth.remove(&0);
            bans.extend(by_depth.into_iter().map(|(depth, moves)| AvoidMoves {
                color,
                moves,
                depth,
            }));
        }
        bans
    }

    fn all_moves(&self) -> impl Iterator<Item = Move> {
        self.size.points().map(Move::Play).chain([Move::Pass])
    }
}
