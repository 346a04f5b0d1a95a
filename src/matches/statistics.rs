//! What a set of games says about two engines.

use std::fmt;
use std::str::FromStr;

use super::results::{Ending, Entry, Seat};

/// The normal deviate of a two-sided 95% interval.
const Z: f64 = 1.96;

/// A's results in the games that ended by resignation or an agreed count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchScore {
    wins: usize,
    losses: usize,
    draws: usize,
}

impl MatchScore {
    pub fn of(games: &[Entry]) -> Self {
        let is_sound = |game: &&Entry| matches!(game.ending, Ending::Resignation | Ending::Count);
        let won_by =
            |winner| games.iter().filter(is_sound).filter(|game| game.winner == winner).count();
        Self { wins: won_by(Some(Seat::A)), losses: won_by(Some(Seat::B)), draws: won_by(None) }
    }

    /// A's points and B's, with a draw as a half.
    fn points(self) -> [f64; 2] {
        [self.wins, self.losses].map(|wins| wins as f64 + self.draws as f64 / 2.0)
    }

    /// Wilson's 95% interval for A's share, which stays sensible near 0% and 100%.
    fn interval(self) -> [f64; 2] {
        let [won, lost] = self.points();
        let games = won + lost;
        let spread = Z * (won * lost / games + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|side| ((won + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A won {}, B won {}, drawn {}", self.wins, self.losses, self.draws)?;
        let [won, lost] = self.points();
        if won + lost > 0.0 {
            let share = won / (won + lost);
            let [low, high] = self.interval().map(elo);
            write!(
                f,
                ": {:.1}%, Elo {:+.0} (95%: {low:+.0} to {high:+.0})",
                100.0 * share,
                elo(share)
            )?;
        }
        Ok(())
    }
}

fn elo(share: f64) -> f64 {
    // Rounding makes a share of 1 that is off by the last bit an honest infinity.
    let share = (share * 1e12).round() / 1e12;
    400.0 * (share / (1.0 - share)).log10()
}

/// A sequential test of "A leads by `high` Elo" against "by `low`", with 5% errors each way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05)
    const BOUND: f64 = 2.944;

    fn log_likelihood_ratio(self, standing: MatchScore) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let [won, lost] = standing.points();
        won * (high / low).ln() + lost * ((1.0 - high) / (1.0 - low)).ln()
    }

    pub fn is_decided(self, standing: MatchScore) -> bool {
        self.log_likelihood_ratio(standing).abs() >= Self::BOUND
    }

    pub fn report(self, standing: MatchScore) -> String {
        let ratio = self.log_likelihood_ratio(standing);
        let verdict = match self.is_decided(standing) {
            true if ratio > 0.0 => "passed",
            true => "failed",
            false => "undecided",
        };
        format!(
            "SPRT({}, {}): {verdict}, LLR {ratio:+.2} of ±{:.2}",
            self.low,
            self.high,
            Self::BOUND
        )
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let (low, high) = bounds
            .filter(|(low, high)| low < high)
            .ok_or("give two Elo differences within ±1000, the lower first, as in 0,30")?;
        Ok(Self { low, high })
    }
}

/// Wins and Elo, then the test if there is one.
pub fn summary(games: &[Entry], sprt: Option<Sprt>, separator: &str) -> String {
    let standing = MatchScore::of(games);
    let test = sprt.map(|sprt| format!("{separator}{}", sprt.report(standing)));
    format!("{standing}{}", test.unwrap_or_default())
}

pub fn report(games: &[Entry], sprt: Option<Sprt>) -> String {
    let (summary, margins) = (summary(games, sprt, "\n"), margins(games).unwrap_or_default());
    format!("Games: {}\n{summary}\n{margins}{}", games.len(), particulars(games))
}

/// The line on the games that were counted, if there are two or more.
fn margins(games: &[Entry]) -> Option<String> {
    let margins: Vec<f64> = games.iter().filter_map(Entry::margin).collect();
    let count = Some(margins.len() as f64).filter(|&count| count >= 2.0)?;
    let mean = margins.iter().sum::<f64>() / count;
    let variance =
        margins.iter().map(|margin| (margin - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let (deviation, error) = (variance.sqrt(), Z * (variance / count).sqrt());
    Some(format!(
        "A's margin in {count} counted games: mean {mean:+.1} (95%: ±{error:.1}), deviation {deviation:.1}\n"
    ))
}

/// The lines on CPU time and on the games that the standing leaves out.
fn particulars(games: &[Entry]) -> String {
    let [a, b] = [0, 1].map(|seat| {
        // The time of an engine that has died cannot be read.
        let timed =
            games.iter().filter(|game| !matches!(game.ending, Ending::Crash | Ending::Hang));
        let moves: u32 = timed.clone().map(|game| game.moves[seat]).sum();
        timed.fold(0.0, |seconds, game| seconds + game.cpu_seconds[seat]) / f64::from(moves.max(1))
    });
    let mut text = format!("CPU seconds a move: A {a:.3}, B {b:.3}\nCounted apart:\n");
    let ended = |ending| games.iter().filter(move |game| game.ending == ending);
    let won = |ending, seat| ended(ending).filter(|game| game.winner == Some(seat)).count();
    let faults = [
        ("crashes", Ending::Crash),
        ("hangs", Ending::Hang),
        ("illegal moves", Ending::IllegalMove),
        ("losses on time", Ending::Time),
        ("refused commands", Ending::Refusal),
    ];
    for (name, fault) in faults {
        text += &format!("  {name}: A {}, B {}\n", won(fault, Seat::B), won(fault, Seat::A));
    }
    let [a, b] = Seat::BOTH.map(|seat| won(Ending::Dispute, seat));
    let (disputed, unfinished) =
        (ended(Ending::Dispute).count(), ended(Ending::Unfinished).count());
    text + &format!(
        "  disputed counts: {disputed} (the referee gives A {a}, B {b})\n  unfinished: {unfinished}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(wins: usize, losses: usize, draws: usize) -> MatchScore {
        MatchScore { wins, losses, draws }
    }

    #[test]
    fn elo_and_its_interval_match_values_worked_out_from_the_formulas() {
        let cases = [
            (
                standing(75, 25, 0),
                "A won 75, B won 25, drawn 0: 75.0%, Elo +191 (95%: +113 to +269)",
            ),
            (standing(45, 45, 10), "A won 45, B won 45, drawn 10: 50.0%, Elo +0 (95%: -68 to +68)"),
            (
                standing(20, 0, 0),
                "A won 20, B won 0, drawn 0: 100.0%, Elo +inf (95%: +287 to +inf)",
            ),
            (standing(0, 0, 0), "A won 0, B won 0, drawn 0"),
        ];
        for (standing, text) in cases {
            assert_eq!(standing.to_string(), text);
        }
    }

    #[test]
    fn the_sequential_test_stops_at_either_bound() {
        let sprt: Sprt = "0,50".parse().unwrap();
        assert_eq!(sprt.report(standing(22, 0, 0)), "SPRT(0, 50): undecided, LLR +2.94 of ±2.94");
        assert_eq!(sprt.report(standing(23, 0, 0)), "SPRT(0, 50): passed, LLR +3.07 of ±2.94");
        assert_eq!(sprt.report(standing(150, 150, 0)), "SPRT(0, 50): failed, LLR -3.10 of ±2.94");
        assert!("30,0".parse::<Sprt>().is_err());
    }
}
