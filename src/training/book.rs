//! Growing the opening book: the positions likeliest to come up are judged first, and their values
//! are backed up by minimax, as in Fuego's book builder.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashMap, HashSet};

use anyhow::{Result, ensure};

use crate::engine::book::{Book, BookMove};
use crate::go::{Color, Game, Move};
use crate::matches::{GtpClient, commands_for};

const MOST_MOVES: usize = 6;
const LONGEST_LINE: usize = 24;
/// A line ends once either player has less than this chance to win.
const DECIDED: f32 = 0.07;
/// The error of the judge's win rate after one visit.
const NOISE: f32 = 0.15;
/// A move is e times less likely for each so much win rate that it loses: if the book's side makes
/// it, and if the opponent does.
const TOLERANCES: [f32; 2] = [0.015, 0.15];
/// Each step adds one position for every so many that the book has.
const POSITIONS_PER_NEW_ONE: usize = 50;

/// A move as the judge's search saw it, with its visits.
pub type JudgedMove = (BookMove, u32);

/// Adds at most so many positions, and returns how many. `judge` gives a position's moves, the best
/// first.
pub fn grow(
    book: &mut Book,
    most: usize,
    mut judge: impl FnMut(&Game) -> Result<Vec<JudgedMove>>,
) -> Result<usize> {
    let games = likeliest_missing(book, most.min(1 + book.positions() / POSITIONS_PER_NEW_ONE));
    for game in &games {
        book.insert(game, &cautiously(game, &judge(game)?));
    }
    back_up(book, &Book::empty_game(), &mut HashMap::new());
    Ok(games.len())
}

/// The moves of a position as a GTP engine with KataGo's commands sees them.
pub fn ask_judge(judge: &mut GtpClient, game: &Game) -> Result<Vec<JudgedMove>> {
    for command in commands_for(game) {
        judge.ask(&command)?;
    }
    // The interval is so long that only the last report comes.
    let answer = judge.ask(&format!("kata-genmove_analyze {} 100000", game.to_move()))?;
    let report = answer.lines().rfind(|line| line.starts_with("info")).unwrap_or_default();
    let judged: Vec<_> = report.split("info ").filter_map(judged_move).collect();
    ensure!(!judged.is_empty(), "its analysis has no move");
    for (BookMove { point, win_rate, prior }, _) in &judged {
        ensure!(
            [win_rate, prior].iter().all(|share| (0.0..=1.0).contains(*share)),
            "it gives {point} a win rate of {win_rate} and a prior of {prior}, which must be from 0 to 1"
        );
    }
    Ok(judged)
}

fn judged_move(info: &str) -> Option<JudgedMove> {
    let field = |name| info.split(' ').skip_while(|&word| word != name).nth(1);
    let mv = BookMove {
        point: field("move")?.parse().ok()?,
        win_rate: field("winrate")?.parse().ok()?,
        prior: field("prior")?.parse().ok()?,
    };
    Some((mv, field("visits")?.parse().ok()?))
}

/// The first few moves that lead to different positions. None counts as better than the judge's
/// choice, and one with fewer visits loses its further error.
fn cautiously(game: &Game, judged: &[JudgedMove]) -> Vec<BookMove> {
    let (mut seen, error) = (HashSet::new(), |visits: u32| NOISE / (visits.max(1) as f32).sqrt());
    let distinct = judged
        .iter()
        .filter(|(mv, _)| after(game, mv).is_some_and(|it| seen.insert(Book::key(&it))));
    let doubted = distinct.take(MOST_MOVES).map(|&(mv, visits)| {
        let (best, most_visits) = judged[0];
        let win_rate =
            mv.win_rate.min(best.win_rate) - (error(visits) - error(most_visits)).max(0.0);
        BookMove { win_rate: win_rate.max(0.0), ..mv }
    });
    doubted.collect()
}

fn after(game: &Game, mv: &BookMove) -> Option<Game> {
    let mut next = game.clone();
    next.play(game.to_move(), Move::Play(mv.point)).ok().map(|()| next)
}

/// The mover's chance to win by minimax, if the book has the position.
fn back_up(book: &mut Book, game: &Game, done: &mut HashMap<u64, Option<f32>>) -> Option<f32> {
    let key = Book::key(game);
    if let Some(&value) = done.get(&key) {
        return value;
    }
    let mut moves = book.moves(game, 0)?;
    // Entered first, so that a line which comes back here ends.
    done.insert(key, None);
    for mv in &mut moves {
        let of_opponent = after(game, mv).and_then(|next| back_up(book, &next, done));
        mv.win_rate = of_opponent.map_or(mv.win_rate, |value| 1.0 - value);
    }
    book.insert(game, &moves);
    let value = moves.iter().map(|mv| mv.win_rate).reduce(f32::max);
    done.insert(key, value);
    value
}

/// A line, and the chance that it is played when the book has this side.
struct Line {
    chance: f32,
    side: Color,
    game: Game,
}

fn likeliest_missing(book: &Book, count: usize) -> Vec<Game> {
    let start = |side| Line { chance: 1.0, side, game: Book::empty_game() };
    let mut lines = BinaryHeap::from(Color::BOTH.map(start));
    let (mut seen, mut missing) = (HashSet::new(), Vec::<Game>::new());
    while let Some(Line { chance, side, game }) = lines.pop().filter(|_| missing.len() < count) {
        let key = Book::key(&game);
        if !seen.insert((key, side as u8)) {
            continue;
        }
        let Some(moves) = book.moves(&game, 0) else {
            missing.extend((!seen.contains(&(key, !side as u8))).then_some(game));
            continue;
        };
        let (is_opponent, best) =
            (game.to_move() != side, moves.iter().map(|mv| mv.win_rate).fold(0.0, f32::max));
        let gamma = |mv: &BookMove| {
            let liking = if is_opponent { mv.prior.max(0.001).sqrt() } else { 1.0 };
            liking * ((mv.win_rate - best) / TOLERANCES[usize::from(is_opponent)]).exp()
        };
        let total: f32 = moves.iter().map(gamma).sum();
        let is_open = |mv: &&BookMove| {
            (DECIDED..1.0 - DECIDED).contains(&mv.win_rate) && game.moves().len() < LONGEST_LINE
        };
        lines.extend(moves.iter().filter(is_open).filter_map(|mv| {
            Some(Line { chance: chance * gamma(mv) / total, side, game: after(&game, mv)? })
        }));
    }
    missing
}

impl Ord for Line {
    fn cmp(&self, other: &Self) -> Ordering {
        self.chance.total_cmp(&other.chance)
    }
}

impl PartialOrd for Line {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Line {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refutation_found_deeper_changes_the_first_move() {
        let judge = |game: &Game| {
            let line: Vec<_> = game.moves().iter().map(|(_, mv)| mv.to_string()).collect();
            let moves: &[(&str, f32)] = match line.join(" ").as_str() {
                "" => &[("E5", 0.55), ("D4", 0.5), ("F6", 0.5)],
                "E5" => &[("C5", 0.45)],
                "E5 C5" => &[("G5", 0.2)],
                _ => &[],
            };
            let judged = moves.iter().map(|&(vertex, win_rate)| {
                (BookMove { point: vertex.parse().unwrap(), win_rate, prior: 0.3 }, 50)
            });
            Ok(judged.collect())
        };
        let mut book = Book::default();
        while grow(&mut book, 10, judge).unwrap() > 0 {}
        let first = book.moves(&Book::empty_game(), 0).unwrap();
        let first: Vec<_> = first.iter().map(|mv| (mv.point.to_string(), mv.win_rate)).collect();
        assert_eq!(first, [("E5".into(), 0.2), ("D4".into(), 0.5)]);
        assert_eq!(book.positions(), 5);
    }
}
