//! The playouts' weights. They stand apart from the prior's million patterns, so a copy is cheap.

use crate::policy::features::{Family, FeatureId, LocalTables, Reason};

/// Room for the playout features, as a power of two so that indices need no check.
const CAPACITY: usize = Family::IN_PLAYOUTS.next_power_of_two();
/// How much more readily a playout takes the vital point of a nakade than its weight says. In the
/// games that it was learned from the point can often wait, but a playout does not come back to it.
const VITAL_POINT_FACTOR: f32 = 2.5;

/// The gamma of each playout feature: the exponential of its weight, so that playouts only multiply.
#[derive(Clone)]
pub struct PlayoutWeights {
    tables: LocalTables,
    gammas: Box<[f32; CAPACITY]>,
    /// What becomes of a feature's weight before it is used.
    adjust: fn(FeatureId, f32) -> f32,
}

impl PlayoutWeights {
    /// From all of a model's weights, of which those of the playouts come first.
    pub fn new(weights: &[f32]) -> Self {
        Self::adjusted(weights, |_, weight| weight)
    }

    /// Weights that answer by shape more strictly, and settle fights more surely, than the learned
    /// ones. A search wins more games with them; the factors were chosen by those games.
    pub fn boosted(weights: &[f32]) -> Self {
        Self::adjusted(weights, boost)
    }

    fn adjusted(weights: &[f32], adjust: fn(FeatureId, f32) -> f32) -> Self {
        let gammas: Vec<_> = (0..)
            .map(FeatureId)
            .zip(&weights[..CAPACITY])
            .map(|(feature, &weight)| gamma(feature, adjust(feature, weight)))
            .collect();
        let gammas = gammas.try_into().expect("it has this length");
        Self { tables: LocalTables::get(), gammas, adjust }
    }

    /// Does nothing for a feature that playouts do not use.
    pub fn set(&mut self, feature: FeatureId, weight: f32) {
        if let Some(slot) = self.gammas.get_mut(feature.index()) {
            *slot = gamma(feature, (self.adjust)(feature, weight));
        }
    }

    #[inline(always)]
    pub fn tables(&self) -> LocalTables {
        self.tables
    }

    #[inline(always)]
    pub fn gamma(&self, feature: FeatureId) -> f32 {
        self.gammas[feature.index() % CAPACITY]
    }
}

fn boost(feature: FeatureId, weight: f32) -> f32 {
    let is_of = |family: Family| family.range().contains(&feature.index());
    if is_of(Family::ReplyReason) {
        weight + reason_bonus(Reason::numbered(feature.index() - Family::ReplyReason.range().start))
    } else if is_of(Family::ReplyShape) || is_of(Family::Response) {
        1.6 * weight
    } else if is_of(Family::Sphere) || is_of(Family::SphereBalance) {
        1.2 * weight
    } else if is_of(Family::PlayoutSelfAtari) {
        weight - 0.5
    } else {
        weight
    }
}

fn reason_bonus(reason: Reason) -> f32 {
    use Reason::*;
    match reason {
        GainsFromTwo | GainsFromThree => 1.8,
        RacesFromTwo | RacesFromThree | RacesFromMore | FillsSharedLiberty => 1.8,
        Escapes | EscapesNarrowly => 1.0,
        RescuesByCapture | RelievesByCapture | CapturesLast | CapturesAbandoned | Captures => 1.0,
        _ => 0.0,
    }
}

/// Bounded, to keep products far from overflow. libm gives the same bits on every platform, which
/// the bench signature relies on.
fn gamma(feature: FeatureId, weight: f32) -> f32 {
    let is_vital_point = [Reason::KillsEye, Reason::KillsEyeAfterCapture, Reason::SavesEye]
        .into_iter()
        .any(|reason| feature == Family::ReplyReason.exactly([reason as usize]));
    libm::expf(weight.clamp(-12.0, 12.0)) * if is_vital_point { VITAL_POINT_FACTOR } else { 1.0 }
}
