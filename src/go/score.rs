use std::fmt;

use super::Color;

/// The count of a game, komi included. It prints as `B+3.5`, `W+12` or `0`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Score(f32);

impl Score {
    pub(crate) fn black_by(points: f32) -> Self {
        Self(points)
    }

    /// The lead in points as `color` sees it.
    pub fn points_for(self, color: Color) -> f32 {
        self.0 * color.sign()
    }

    /// Who leads, or `None` in a draw.
    pub fn winner(self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.points_for(color) > 0.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding hides the binary noise of a komi such as 6.3.
        let lead = (f64::from(self.0.abs()) * 1000.0).round() / 1000.0;
        match self.winner() {
            Some(winner) => write!(f, "{winner}+{lead}"),
            None => f.write_str("0"),
        }
    }
}

/// Black's lead as the search counts it: in half points, so that sums are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead(pub i32);

impl Lead {
    /// The lead that picks the same winner as `points` when any whole count is added to either.
    pub fn near(points: f32) -> Self {
        let points = points.clamp(-100_000.0, 100_000.0);
        Self((points.floor() + points.ceil()) as i32)
    }

    #[inline(always)]
    pub fn points(self) -> f32 {
        self.0 as f32 / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_print_as_gtp_wants_them() {
        for (lead, text) in [(3.5, "B+3.5"), (-12.0, "W+12"), (-0.0, "0"), (9.0 - 6.3, "B+2.7")] {
            assert_eq!(Score::black_by(lead).to_string(), text);
        }
    }
}
