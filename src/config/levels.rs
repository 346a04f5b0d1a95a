//! A level, given by its number or by the rank that it is nearest to.

use super::domain::{Domain, Or};

/// The strongest level below full strength.
pub const TOP_LEVEL: u32 = 10;
/// Each level's rough rank in kyu, where 1 dan is 0 and 2 dan is -1.
const RANKS: [i32; TOP_LEVEL as usize + 1] = [22, 14, 12, 10, 9, 7, 5, 3, 2, 0, -1];

pub struct Levels;

impl Levels {
    fn numbers() -> impl Domain<Option<u32>> {
        Or("full", 0..=TOP_LEVEL)
    }
}

impl Domain<Option<u32>> for Levels {
    fn parse(&self, text: &str) -> Option<Option<u32>> {
        Self::numbers().parse(text).or_else(|| {
            let kyu = kyu(text)?;
            let nearest = (0..=TOP_LEVEL).min_by_key(|&level| RANKS[level as usize].abs_diff(kyu));
            Some(nearest.filter(|_| kyu >= RANKS[TOP_LEVEL as usize]))
        })
    }

    fn show(&self, level: &Option<u32>) -> String {
        Self::numbers().show(level)
    }

    fn describe(&self) -> String {
        format!("a rank such as 12k, {}", Self::numbers().describe())
    }
}

/// Reads a rank such as `12k`, `12 kyu` or `1d`.
fn kyu(rank: &str) -> Option<i32> {
    let (number, grade) = rank.split_at(rank.find(|it: char| !it.is_ascii_digit())?);
    match (number.parse().ok()?, grade.trim().to_lowercase().as_str()) {
        (kyu @ 1..=30, "k" | "kyu") => Some(kyu),
        (dan @ 1..=9, "d" | "dan") => Some(1 - dan),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_gives_the_nearest_level() {
        let levels = ["30k", "12k", "8 Kyu", "1d", "2dan", "7"].map(|it| Levels.parse(it));
        assert_eq!(levels, [0, 2, 4, 9, 10, 7].map(|level| Some(Some(level))));
        assert_eq!(Levels.parse("5d"), Some(None));
        assert_eq!(["0k", "31k", "k", "12x", "-1d"].map(|it| Levels.parse(it)), [None; 5]);
    }
}
