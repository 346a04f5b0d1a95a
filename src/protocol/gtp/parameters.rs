//! The parameters of `kata-set-param` that no setting of ours holds.

/// Both limit `playouts`, and the lower holds.
pub const PLAYOUT_LIMITS: [&str; 2] = ["maxVisits", "maxPlayouts"];
/// These steer a neural network. They are only remembered, with KataGo's defaults, since LizzieYzy
/// sets and reads them as it starts.
pub const WITHOUT_EFFECT: [(&str, f64); 3] = [
    ("playoutDoublingAdvantage", 0.0),
    ("analysisWideRootNoise", 0.04),
    ("rootPolicyTemperature", 1.0),
];

/// The values that the client has given them.
#[derive(Default)]
pub struct Parameters {
    pub playout_limits: [Option<u64>; PLAYOUT_LIMITS.len()],
    pub without_effect: [Option<f64>; WITHOUT_EFFECT.len()],
}
