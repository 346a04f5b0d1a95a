//! The moves of a new node, and their priors.

use rand::Rng;
use rand::seq::SliceRandom;

use super::history::History;
use crate::bits::{Cell, Geometry};
use crate::board::Board;
use crate::features::PriorFeatures;
use crate::model::{Model, softmax};
use crate::tree::Sprout;

/// One thread's room for listing moves.
#[derive(Default)]
pub struct Nursery {
    sprouts: Vec<Sprout>,
    priors: Vec<f32>,
}

impl Nursery {
    /// The `width` likeliest moves on `board`, in order, and always the pass. Without a model all
    /// moves are as likely, and come in random order.
    #[inline(always)]
    pub fn sprouts<G: Geometry>(
        &mut self,
        board: &Board<G>,
        history: &History<G>,
        model: Option<&Model>,
        width: usize,
        rng: &mut impl Rng,
    ) -> &[Sprout] {
        board.tier().run(
            #[inline(always)]
            || self.weigh(board, history, model),
        );
        let sprouts = &mut self.sprouts;
        let likeliest_first =
            |a: &Sprout, b: &Sprout| b.prior.total_cmp(&a.prior).then(a.code.cmp(&b.code));
        let pass = sprouts.pop();
        if model.is_none() {
            sprouts.shuffle(rng);
        } else if sprouts.len() > width {
            sprouts.select_nth_unstable_by(width, likeliest_first);
        }
        sprouts.truncate(width);
        sprouts.extend(pass);
        if model.is_some() {
            sprouts.sort_unstable_by(likeliest_first);
        }
        sprouts
    }

    #[inline(always)]
    fn weigh<G: Geometry>(
        &mut self,
        board: &Board<G>,
        history: &History<G>,
        model: Option<&Model>,
    ) {
        self.sprouts.clear();
        self.priors.clear();
        let knowledge = model.map(
            #[inline(always)]
            |model| (model, PriorFeatures::new(board, model.vocabulary())),
        );
        for cell in PriorFeatures::moves(board) {
            if history.forbids(board, cell) {
                continue;
            }
            let mut sum = 0.0;
            if let Some((model, features)) = &knowledge {
                features.of(cell, |feature| sum += model.weight(feature));
            }
            self.sprouts.push(Sprout { code: cell.0, prior: 0.0 });
            self.priors.push(sum);
        }
        debug_assert_eq!(self.sprouts.last().map(|pass| pass.code), Some(Cell::NOWHERE.0));
        softmax(&mut self.priors);
        self.sprouts.iter_mut().zip(&self.priors).for_each(|(sprout, &prior)| sprout.prior = prior);
    }
}
