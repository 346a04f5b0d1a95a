//! A query: a game, the turns of it to analyse, and what to report.

use std::collections::HashSet;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Settings;
use super::fields::{Fault, Fields};
use super::settings::duration;
use crate::error::Error;
use crate::go::{Color, Game, Legality, Move, Point, Rules, Size};
use crate::protocol::katago::Restrictions;
use crate::protocol::katago_rules::nearest_rules;
use crate::search::AvoidMoves;

/// The first interim result comes by then unless the query says when, so that a board shows
/// something at once.
const FIRST_REPORT: Duration = Duration::from_millis(50);
const MAX_KOMI: f32 = 1000.0;
/// About what a waiting turn costs in the scheduler's queue.
const BYTES_A_TURN: usize = 96;
/// About what a search holds for each move of its game, beside that move's board.
const BYTES_A_MOVE: usize = 160;
/// KataGo's fields that tune its own search or ask for what only a network has.
const IGNORED: [&str; 3] = ["rootPolicyTemperature", "rootFpuReductionMax", "includeNoResultValue"];

/// It keeps moves and not a [`Game`], which has a board for every move.
pub struct Query {
    pub id: String,
    size: Size,
    rules: Rules,
    komi: f32,
    stones: Vec<(Color, Point)>,
    first_player: Color,
    moves: Vec<(Color, Move)>,
    /// Each number of moves after which to analyse, with its priority.
    pub turns: Vec<(usize, i64)>,
    pub bans: Vec<AvoidMoves>,
    pub settings: Settings,
    /// The times until the first interim result, and between later ones.
    pub first_report: Duration,
    pub report_interval: Duration,
    pub includes: Includes,
}

/// The optional parts of a result.
pub struct Includes {
    pub policy: bool,
    pub ownership: bool,
    pub ownership_deviation: bool,
    pub moves_ownership: bool,
    pub moves_ownership_deviation: bool,
    pub variation_visits: bool,
}

/// An entry of `avoidMoves` or `allowMoves`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with player, moves and untilDepth")]
struct Clause {
    player: Color,
    moves: Vec<String>,
    until_depth: usize,
}

impl Query {
    /// A query whose game can be replayed, and the warnings on it.
    pub fn parse(mut fields: Fields, defaults: Settings) -> Result<(Self, Vec<Fault>), Fault> {
        let id = fields.required("id")?;
        let size = size(&mut fields)?;
        let komi_in_rules = komi_in_rules(&fields);
        let (rules, warning) = rules(&mut fields, defaults.rules)?;
        let mut warnings = Vec::from_iter(warning.map(|warning| Fault::new("rules", warning)));
        let stones = stones(&mut fields, size)?;
        let moves = plays("moves", fields.required("moves")?, size)?;
        let usual_player = if is_handicap(&stones) { Color::White } else { Color::Black };
        let first_mover = moves.first().map(|&(color, _)| color);
        let interval = seconds(&mut fields, "reportDuringSearchEvery")?;
        let first_report = seconds(&mut fields, "firstReportDuringSearchAfter")?
            .or(interval.map(|interval| interval.min(FIRST_REPORT)));
        let query = Self {
            id,
            size,
            rules,
            komi: komi(&mut fields, komi_in_rules.unwrap_or(rules.usual_komi()))?,
            first_player: fields.optional("initialPlayer")?.or(first_mover).unwrap_or(usual_player),
            turns: turns(&mut fields, moves.len())?,
            stones,
            moves,
            bans: bans(&mut fields, size)?,
            settings: settings(&mut fields, defaults)?,
            first_report: first_report.unwrap_or(Duration::MAX),
            report_interval: interval.unwrap_or(Duration::MAX),
            includes: Includes {
                policy: fields.or_default("includePolicy")?,
                ownership: fields.or_default("includeOwnership")?,
                ownership_deviation: fields.or_default("includeOwnershipStdev")?,
                moves_ownership: fields.or_default("includeMovesOwnership")?,
                moves_ownership_deviation: fields.or_default("includeMovesOwnershipStdev")?,
                variation_visits: fields.or_default("includePVVisits")?,
            },
        };
        query.game_at(query.moves.len())?;
        fields.0.retain(|name, value| !value.is_null() && !IGNORED.contains(&&**name));
        let unknown = fields.0.keys().take(8);
        warnings.extend(unknown.map(|name| Fault::new(name, "this field is unknown and ignored")));
        Ok((query, warnings))
    }

    /// The game after so many moves. It takes any move that some rules or some server might allow.
    pub fn game_at(&self, turn: usize) -> Result<Game, Fault> {
        let mut game = Game::new(self.size);
        game.set_rules(self.rules);
        game.set_komi(self.komi).map_err(|cause| Fault::new("komi", cause))?;
        let stones: Vec<_> = self.stones.iter().map(|&(color, at)| (at, Some(color))).collect();
        game.set_up(&stones, self.first_player);
        if is_handicap(&self.stones) {
            game.declare_handicap(game.position().stones().count());
        }
        for (index, &(color, mv)) in self.moves[..turn].iter().enumerate() {
            // KaTrain looks for these two words.
            let illegal = |cause| Fault::new("moves", format!("Illegal move {index}: {cause}"));
            let before = game.position().hash();
            game.accept(color, mv, Legality::Lenient).map_err(|error| match error {
                Error::IllegalMove(cause) => illegal(cause),
                other => Fault::new("moves", other),
            })?;
            if mv != Move::Pass && game.position().hash() == before {
                return Err(illegal(format!("{mv} is suicide")));
            }
        }
        Ok(game)
    }

    /// About how many megabytes the game takes while a turn is searched, rounded down.
    pub fn game_megabytes(&self, turn: usize) -> u32 {
        ((turn * (self.size.area() + BYTES_A_MOVE)) >> 20) as u32
    }

    /// About how much memory it takes while it waits.
    pub fn bytes(&self) -> usize {
        let bans = self.bans.iter().map(|ban| size_of_val(ban) + size_of_val(&*ban.moves));
        let lists = size_of_val(&*self.stones) + size_of_val(&*self.moves) + bans.sum::<usize>();
        size_of::<Self>() + self.id.len() + lists + BYTES_A_TURN * self.turns.len()
    }
}

fn is_handicap(stones: &[(Color, Point)]) -> bool {
    stones.len() >= 2 && stones.iter().all(|&(color, _)| color == Color::Black)
}

fn size(fields: &mut Fields) -> Result<Size, Fault> {
    let mut side = |name| {
        let side = fields.required(name)?;
        Size::square(side).map(|_| side).map_err(|cause| Fault::new(name, cause))
    };
    Ok(Size::new(side("boardXSize")?, side("boardYSize")?).expect("both sides were checked"))
}

/// The rules, and a warning if they are only the nearest to those asked for.
fn rules(fields: &mut Fields, default: Rules) -> Result<(Rules, Option<String>), Fault> {
    let (mut rules, warning) =
        fields.optional("rules")?.map_or((default, None), |rules| nearest_rules(&rules, default));
    let name = "whiteHandicapBonus";
    if let Some(bonus) = fields.optional(name)? {
        rules = rules.with_field(name, &text(&bonus)).map_err(|cause| Fault::new(name, cause))?;
    }
    Ok((rules, warning))
}

/// A string without its quotes, or any other value as it is written.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The komi of a rules object, which may also come as a string of JSON.
fn komi_in_rules(fields: &Fields) -> Option<f32> {
    let rules: Value = serde_json::from_str(&text(fields.0.get("rules")?)).ok()?;
    Some(rules["komi"].as_f64()? as f32)
}

fn komi(fields: &mut Fields, default: f32) -> Result<f32, Fault> {
    let komi = fields.optional("komi")?.unwrap_or(default);
    let refusal = || Fault::new("komi", format!("komi must be from -{MAX_KOMI} to {MAX_KOMI}"));
    (komi.abs() <= MAX_KOMI).then_some(komi).ok_or_else(refusal)
}

fn seconds(fields: &mut Fields, name: &str) -> Result<Option<Duration>, Fault> {
    match fields.optional::<f64>(name)? {
        Some(..0.0) => Err(Fault::new(name, format!("{name} must not be negative"))),
        seconds => Ok(seconds.map(duration)),
    }
}

/// A GTP vertex, or KataGo's `(x,y)` counted from zero at the top left.
fn vertex(text: &str, size: Size) -> Result<Move, String> {
    let text = text.trim();
    let by_numbers = || {
        let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let row = (size.height() - 1).checked_sub(y.trim().parse().ok()?)?;
        Point::new(x.trim().parse().ok()?, row).map(Move::Play)
    };
    match by_numbers().map_or_else(|| text.parse(), Ok) {
        Ok(Move::Play(at)) if !size.contains(at) => Err(format!("{at} is off the {size} board")),
        parsed => parsed.map_err(|cause| cause.to_string()),
    }
}

fn plays(name: &str, list: Vec<(Color, String)>, size: Size) -> Result<Vec<(Color, Move)>, Fault> {
    let mut plays = Vec::with_capacity(list.len());
    for (index, (color, text)) in list.into_iter().enumerate() {
        let fault = |cause| Fault::new(name, format!("Illegal move {index}: {cause}"));
        plays.push((color, vertex(&text, size).map_err(fault)?));
    }
    Ok(plays)
}

fn stones(fields: &mut Fields, size: Size) -> Result<Vec<(Color, Point)>, Fault> {
    let name = "initialStones";
    let stone = |(color, mv): (Color, Move)| {
        Ok((color, mv.point().ok_or_else(|| Fault::new(name, "a pass is no stone"))?))
    };
    plays(name, fields.or_default(name)?, size)?.into_iter().map(stone).collect()
}

fn turns(fields: &mut Fields, moves: usize) -> Result<Vec<(usize, i64)>, Fault> {
    let turns = fields.optional::<Vec<usize>>("analyzeTurns")?.unwrap_or(vec![moves]);
    if turns.is_empty() || turns.iter().any(|&turn| turn > moves) {
        let message = format!("analyzeTurns must list turns from 0 to {moves}");
        return Err(Fault::new("analyzeTurns", message));
    }
    if turns.contains(&Game::MAX_MOVES) {
        let message = format!("no move can follow at the limit of {} moves", Game::MAX_MOVES);
        return Err(Fault::new("moves", message));
    }
    let priority: i64 = fields.or_default("priority")?;
    let priorities = fields.optional("priorities")?.unwrap_or(vec![priority; turns.len()]);
    if priorities.len() != turns.len() {
        return Err(Fault::new("priorities", "priorities must have one entry for each turn"));
    }
    let mut seen = HashSet::new();
    Ok(turns.into_iter().zip(priorities).filter(|&(turn, _)| seen.insert(turn)).collect())
}

fn bans(fields: &mut Fields, size: Size) -> Result<Vec<AvoidMoves>, Fault> {
    let mut restrictions = Restrictions::new(size);
    for name in ["avoidMoves", "allowMoves"] {
        for Clause { player, moves, until_depth } in fields.or_default::<Vec<_>>(name)? {
            let moves: Result<Vec<_>, _> = moves.iter().map(|text| vertex(text, size)).collect();
            let moves = moves.map_err(|cause| Fault::new(name, cause))?;
            match name {
                "avoidMoves" => restrictions.avoid(player, &moves, until_depth),
                _ => restrictions.allow(player, &moves, until_depth),
            }
        }
    }
    Ok(restrictions.bans())
}

/// The defaults, changed by `overrideSettings` and then by the settings that have a field.
fn settings(fields: &mut Fields, mut settings: Settings) -> Result<Settings, Fault> {
    let mut set = |field: &str, key: &str, value: Value| {
        let fault = |wanted| Fault::new(field, format!("{key} must be {wanted}, not {value}"));
        if value.is_null() { Ok(()) } else { settings.set(key, &text(&value)).map_err(fault) }
    };
    for (key, value) in fields.or_default::<Map<_, _>>("overrideSettings")? {
        set("overrideSettings", &key, value)?;
    }
    for name in ["maxVisits", "analysisPVLen"] {
        set(name, name, fields.or_default(name)?)?;
    }
    Ok(settings)
}
