//! A search's findings as a result.

use serde_json::{Value, json};

use super::PLAYOUTS_PER_VISIT;
use super::query::Query;
use crate::engine::{Analysis, Candidate, Engine, Outlook, QuerySearch};
use crate::go::{Color, Move, Point, Size};
use crate::protocol::katago::{listed, lower_bound};
use crate::search::SearchPosition;

/// The last word on a turn that was ended before it had figures.
pub fn no_results(query: &Query, turn: usize) -> Value {
    json!({"id": query.id, "turnNumber": turn, "isDuringSearch": false, "noResults": true})
}

/// The result for `turn`, unless the search has no figures yet.
pub fn result(
    engine: &Engine,
    search: &QuerySearch,
    (query, turn): (&Query, usize),
    is_during_search: bool,
) -> Option<Value> {
    let SearchPosition { ref game, to_move, .. } = *search.position();
    let analysis = search.analysis();
    let report = Report {
        query,
        size: game.size(),
        is_reversed: query.settings.perspective.is_some_and(|color| color != to_move),
        root: analysis.outlook?,
        policy: engine.policy(search, &analysis),
        analysis: &analysis,
    };
    let mut result = report.body(search.playouts(), to_move);
    if game.is_over() {
        result["rootInfo"]["isEstimate"] = json!(!analysis.is_exact);
    }
    result["id"] = json!(query.id);
    result["turnNumber"] = json!(turn);
    result["isDuringSearch"] = json!(is_during_search);
    Some(result)
}

struct Report<'a> {
    query: &'a Query,
    size: Size,
    /// Whether figures are reported for the opponent of the player to move.
    is_reversed: bool,
    root: Outlook,
    policy: Vec<(Move, f32)>,
    analysis: &'a Analysis,
}

impl Report<'_> {
    fn body(&self, playouts: u64, to_move: Color) -> Value {
        let mut root = self.figures(self.root, playouts);
        root["currentPlayer"] = json!(to_move);
        let moves = listed(self.analysis, 1).enumerate();
        let moves: Value = moves.map(|(order, it)| self.move_info(order, it)).collect();
        let mut body = json!({"rootInfo": root, "moveInfos": moves});
        let includes = &self.query.includes;
        if includes.ownership {
            body["ownership"] = self.ownership(&self.analysis.ownership);
        }
        if includes.ownership_deviation {
            body["ownershipStdev"] = self.ownership_deviation(None);
        }
        if includes.policy {
            let moves = self.points().map(Move::Play).chain([Move::Pass]);
            body["policy"] = moves.map(|mv| self.probability(mv)).collect();
        }
        body
    }

    fn move_info(&self, order: usize, candidate: &Candidate) -> Value {
        let outlook = candidate.outlook.unwrap_or(self.root);
        let mut info = self.figures(outlook, candidate.visits.into());
        let length = self.query.settings.variation_length.saturating_add(1);
        let variation = candidate.variation.iter().take(length);
        info["move"] = json!(candidate.mv);
        info["order"] = json!(order);
        info["edgeVisits"] = info["visits"].clone();
        info["prior"] = self.probability(candidate.mv);
        info["edgeWeight"] = info["weight"].clone();
        // Clients may sort by this, so it falls with the order.
        info["playSelectionValue"] = json!(self.selection_value(order));
        let bound = lower_bound(outlook.win_rate, candidate.visits);
        info["lcb"] = self.chance(bound);
        info["utilityLcb"] = self.signed(2.0 * bound - 1.0);
        info["pv"] = variation.clone().map(|(mv, _)| json!(mv)).collect();
        let includes = &self.query.includes;
        if includes.variation_visits {
            info["pvVisits"] = variation.map(|&(_, playouts)| visits(playouts.into())).collect();
            info["pvEdgeVisits"] = info["pvVisits"].clone();
        }
        if includes.moves_ownership {
            info["ownership"] = self.ownership(&self.analysis.ownership_after(candidate));
        }
        if includes.moves_ownership_deviation {
            info["ownershipStdev"] = self.ownership_deviation(Some(candidate));
        }
        info
    }

    /// The most visits of the move of this order and those after it.
    fn selection_value(&self, order: usize) -> u64 {
        visits(
            self.analysis.candidates[order..].iter().map(|it| it.visits).max().unwrap_or(0).into(),
        )
    }

    /// What the root and a move both have. KaTrain copies the root's into a list of moves.
    fn figures(&self, outlook: Outlook, playouts: u64) -> Value {
        let lead = self.signed(outlook.lead);
        json!({
            "visits": visits(playouts),
            "weight": visits(playouts),
            "winrate": self.chance(outlook.win_rate),
            "utility": self.signed(2.0 * outlook.win_rate - 1.0),
            "scoreLead": lead,
            "scoreMean": lead,
            "scoreSelfplay": lead,
            "scoreStdev": rounded(outlook.deviation, 3),
        })
    }

    fn ownership(&self, ownership: &[(Point, f32)]) -> Value {
        self.points().map(|point| self.signed(ownership[self.size.index(point)].1)).collect()
    }

    fn ownership_deviation(&self, candidate: Option<&Candidate>) -> Value {
        let deviations = self.analysis.ownership_deviation(candidate);
        self.points().map(|point| rounded(deviations[self.size.index(point)].1, 3)).collect()
    }

    /// It is -1 for an illegal move.
    fn probability(&self, mv: Move) -> Value {
        rounded(self.policy.iter().find(|entry| entry.0 == mv).map_or(-1.0, |entry| entry.1), 8)
    }

    fn chance(&self, for_mover: f32) -> Value {
        rounded(if self.is_reversed { 1.0 - for_mover } else { for_mover }, 5)
    }

    fn signed(&self, for_mover: f32) -> Value {
        rounded(if self.is_reversed { -for_mover } else { for_mover }, 3)
    }

    /// In rows from the top left.
    fn points(&self) -> impl Iterator<Item = Point> {
        let columns = 0..self.size.width();
        let rows = (0..self.size.height()).rev();
        rows.flat_map(move |row| columns.clone().map(move |column| Point::at(column, row)))
    }
}

/// Clients divide by visits, so there is always one.
fn visits(playouts: u64) -> u64 {
    (playouts / PLAYOUTS_PER_VISIT).max(1)
}

fn rounded(value: f32, decimals: i32) -> Value {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    json!((f64::from(value) * scale).round() / scale + 0.0)
}
