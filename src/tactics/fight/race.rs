//! The capturing races of a game, as the library reports them.

use serde::Serialize;

use super::{Fight, FightTable, Reader, Standing};
use crate::board::{Board, Cell, UpTo25};
use crate::go::{Color, Game, Point};
use crate::platform::cpu::Tier;

/// The most positions that are read for one race, which take a few hundredths of a second.
const NODES: u32 = 50_000;

/// Two chains that are shut in together, each of which needs to capture the other or to live in
/// seki. The stones round them are assumed to be safe.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Race {
    /// Black's chain. If Black's group has several, this is the largest.
    pub black: Vec<Point>,
    /// White's chain, likewise.
    pub white: Vec<Point>,
    /// How the race goes if Black moves first.
    pub black_first: RaceReading,
    /// How it goes if White moves first.
    pub white_first: RaceReading,
}

/// How a race goes with one of the players moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RaceReading {
    /// The result of best play.
    pub result: RaceResult,
    /// Where the first player has to play for that result. It is `None` if no move is needed yet,
    /// or if none helps.
    pub next: Option<Point>,
}

/// The result of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RaceResult {
    /// One chain captures the other.
    Won {
        /// Whose chain it is.
        winner: Color,
        /// The winner would still win if the loser had this many more outside liberties. It is
        /// `None` if no number of them would help, as when the winner can make two eyes.
        lead: Option<u8>,
    },
    /// Neither chain can be captured: it is a seki, or both make two eyes.
    BothLive,
    /// It depends on a ko, a chain can break out, or there is too much to read.
    Unknown,
}

impl Race {
    /// The races on the board of `game`, the largest first.
    pub fn all(game: &Game) -> Vec<Self> {
        let boards = Color::BOTH.map(|first| Board::of_game(game, first, Tier::detect()));
        let (table, mut fights) = (FightTable::default(), Vec::new());
        Fight::all(&boards[0], &mut fights);
        fights.retain(Fight::is_race);
        let race = |fight: &Fight<UpTo25>| {
            let [black, white] = fight.anchors.map(|anchor| {
                let mut stones: Vec<_> =
                    boards[0].chain(anchor).map(Cell::point::<UpTo25>).collect();
                stones.sort();
                stones
            });
            let [black_first, white_first] =
                boards.each_ref().map(|board| read(board, fight, &table));
            Self { black, white, black_first, white_first }
        };
        fights.iter().map(race).collect()
    }
}

fn read(board: &Board<UpTo25>, fight: &Fight<UpTo25>, table: &FightTable) -> RaceReading {
    let mut reader = Reader::new(table, board, NODES);
    let standings = Color::BOTH.map(|color| reader.standing(board, fight, color));
    let next = reader.urgent_move(board, fight).map(Cell::point::<UpTo25>);
    let kills = |&color: &Color| standings[color as usize] == Some(Standing::Kills);
    let result = match Color::BOTH.into_iter().find(kills) {
        Some(winner) => match reader.lead(board, fight, winner) {
            Some(lead) => RaceResult::Won { winner, lead },
            None => RaceResult::Unknown,
        },
        None if standings == [Some(Standing::Lives); 2] => RaceResult::BothLive,
        None => RaceResult::Unknown,
    };
    RaceReading { result, next }
}
