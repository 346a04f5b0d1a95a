//! A program that uses every export of the release's library. The types are written out, so that a
//! changed signature, a lost trait or a new variant of an exhaustive enum fails to compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use mokumado::{
    Analysis, Candidate, Color, Config, Decision, Engine, Error, Game, Life, Move, Outlook, Point,
    Proof, Rules, Score, ScoreWindow, Size, Status, Strength, Verdict, serve_gtp,
};

/// Compiles only if each of the types has the traits.
macro_rules! implements {
    ($($type:ty),+: $($traits:tt)+) => {{
        fn check<T: $($traits)+ + Send + Sync + Unpin + 'static>() {}
        [$(check::<$type> as fn()),+]
    }};
}

const _: fn() = || {
    implements!(Color, Move, Point, Size: Copy + Debug + Eq + Hash + Display + FromStr<Err = Error>);
    implements!(Point: Ord);
    implements!(Size, Rules, Config: Default);
    implements!(Rules: Copy + Debug + Eq + Display + FromStr<Err = Error>);
    implements!(Decision, Life: Copy + Debug + Eq + Display);
    implements!(Status: Copy + Debug + Eq);
    implements!(Score: Copy + Debug + PartialOrd + Display);
    implements!(Proof: Copy + Debug + PartialEq + Display);
    implements!(Outlook, ScoreWindow: Copy + Debug);
    implements!(Analysis, Candidate, Game, Strength, Verdict: Clone + Debug);
    implements!(Config: Clone + Debug + PartialEq);
    implements!(Error: std::error::Error);
    implements!(Engine: Sized);
};

fn engine() -> Result<Engine, Error> {
    Engine::new(Config::from_toml("threads = 1\nplayouts = 300\nseed = 1\nmemory = 8")?)
}

/// On 7x4, Black has three columns with a dead white stone in them, and White has four.
fn finished_game() -> Result<Game, Error> {
    let mut game = Game::new(Size::new(7, 4)?);
    game.set_komi(0.5)?;
    for (color, stones) in
        [(Color::Black, "C1 C2 C3 C4 B2 A2"), (Color::White, "D1 D2 D3 D4 E2 F2 G2 A4")]
    {
        stones.split(' ').try_for_each(|stone| game.play(color, stone.parse()?))?;
    }
    Ok(game)
}

#[test]
fn colours_points_sizes_and_rules() -> Result<(), Error> {
    let point: Point = Point::new(2_usize, 3_usize).unwrap();
    assert_eq!((point.column(), point.row(), point.to_string()), (2_usize, 3_usize, "C4".into()));
    match ("c4".parse::<Move>()?, !"black".parse::<Color>()?) {
        (Move::Play(played), Color::White) => assert_eq!(played, point),
        (Move::Pass, _) | (_, Color::Black) => panic!(),
    }
    assert_eq!(Move::Pass.point(), None::<Point>);

    let size: Size = "9x13".parse()?;
    assert_eq!([size.width(), size.height(), size.area()], [9_usize, 13, 117]);
    assert!(size.contains(point) && size.points().any(|it: Point| it == point));
    assert_eq!(Size::default(), Size::square(19_usize)?);

    use Rules::*;
    let all = [Chinese, Japanese, Korean, Aga, NewZealand, TrompTaylor, Ing, Cgos];
    let names = "chinese japanese korean aga new-zealand tromp-taylor ing cgos";
    for (rules, name) in all.into_iter().zip(names.split(' ')) {
        assert_eq!((name.parse::<Rules>()?, rules.to_string()), (rules, name.into()));
    }
    assert_eq!(Rules::default(), Chinese);
    Ok(())
}

#[test]
fn enums_without_fields_cast_to_the_same_numbers() {
    assert_eq!([Color::Black as u8, Color::White as u8], [0, 1]);
    assert_eq!([Rules::Chinese as u8, Rules::Aga as u8, Rules::Cgos as u8], [0, 3, 7]);
    assert_eq!([Status::Alive as u8, Status::Seki as u8], [0, 2]);
    assert_eq!([Life::Certain as u8, Life::Dead as u8], [0, 4]);
}

#[test]
fn a_game_is_played_undone_and_scored() -> Result<(), Error> {
    let mut game = Game::new(Size::square(9)?);
    game.place_handicap(&["C3".parse()?, "G7".parse()?])?;
    game.set_rules(Rules::Aga);
    assert_eq!(
        (game.handicap(), game.rules(), game.to_move()),
        (2_usize, Rules::Aga, Color::White)
    );
    assert!(game.size().area() == 81 && !game.is_legal(Color::White, "C3".parse()?));
    game.play(Color::White, Move::Pass)?;
    let moves: &[(Color, Move)] = game.moves();
    assert_eq!(moves, [(Color::White, Move::Pass)]);
    assert_eq!(game.undo(), Some((Color::White, Move::Pass)));

    let (game, dead): (Game, Point) = (finished_game()?, "A4".parse()?);
    assert_eq!((game.stone(dead), game.captures(Color::Black)), (Some(Color::White), 0_usize));
    let score: Score = game.score(&[dead]);
    assert_eq!((score.points_for(Color::White), game.komi()), (4.5_f32, 0.5_f32));
    assert_eq!((score.winner(), score.to_string()), (Some(Color::White), "W+4.5".into()));
    let territory: Vec<(Point, Color)> = game.territory(&[dead]);
    assert!(territory.contains(&(dead, Color::Black)));
    Ok(())
}

#[test]
fn settings_are_read_written_and_changed() -> Result<(), Error> {
    let mut config = Config::load(Path::new("tests/fixtures/released/config.toml"))?;
    config.set("playouts", "50")?;
    let text: String = config.to_toml();
    assert_eq!(Config::from_toml(&text)?, config);
    let mut engine = Engine::new(config)?;
    engine.set("level", "3")?;
    let config: &Config = engine.config();
    assert_eq!([config.get("playouts")?, config.get("level")?], ["50", "3"].map(String::from));
    Ok(())
}

#[test]
fn the_engine_moves_and_analyses() -> Result<(), Error> {
    let (mut engine, game) = (engine()?, Game::new(Size::square(9)?));
    match engine.best_move(&game, Color::Black)? {
        Decision::Move(mv) => assert!(game.is_legal(Color::Black, mv)),
        Decision::Resign => panic!(),
    }
    engine.forget();
    let Analysis { playouts, outlook, candidates, ownership, distribution, window, proof, .. } =
        engine.analyze(&game, Color::Black)?;
    let ownership: Vec<(Point, f32)> = ownership;
    let distribution: Vec<(f32, f32)> = distribution;
    assert_eq!((playouts, ownership.len(), proof), (300_u64, 81, None::<Proof>));
    assert!((distribution.iter().map(|it| it.1).sum::<f32>() - 1.0).abs() < 0.01);
    let Outlook { win_rate, lead, deviation, .. } = outlook.unwrap();
    let ScoreWindow { low, high, rate, .. } = window.unwrap();
    assert!(low < high && [low, high, lead].map(f32::is_finite) == [true; 3] && deviation > 0_f32);

    let Candidate { mv, visits, prior, rate: own_rate, outlook, variation, .. } =
        Vec::<Candidate>::into_iter(candidates).next().unwrap();
    let (variation, outlook): (Vec<(Move, u32)>, Option<Outlook>) = (variation, outlook);
    assert_eq!(variation[0], (mv, visits));
    let shares: [f32; 5] = [win_rate, rate, prior, own_rate.unwrap(), outlook.unwrap().win_rate];
    assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "{shares:?}");
    Ok(())
}

#[test]
fn the_engine_judges_and_solves() -> Result<(), Error> {
    let (mut engine, game, dead): (Engine, Game, Point) =
        (engine()?, finished_game()?, "A4".parse()?);
    let verdict: Verdict = Engine::judge(&engine, &game);
    let chains = |status| verdict.chains(status).collect::<Vec<&[Point]>>();
    assert_eq!([Status::Alive, Status::Seki].map(|status| chains(status).len()), [2, 0]);
    assert!(chains(Status::Dead) == [[dead]] && verdict.score() == game.score(&[dead]));

    let strings: Vec<Strength> = Engine::strings(&engine, &game);
    assert_eq!(strings.len(), 3);
    for Strength { color, stones, chance, life, .. } in strings {
        let is_dead = (color, stones) == (Color::White, vec![dead]);
        assert_eq!(chance < 0.5_f32, is_dead);
        match life {
            Life::Certain | Life::Alive => assert!(!is_dead),
            Life::Dead => assert!(is_dead),
            other => panic!("{other}, of {:?}", [Life::Unsettled, Life::Seki]),
        }
    }

    let mut game = Game::new(Size::square(3)?);
    game.set_rules(Rules::Cgos);
    game.set_komi(0.5)?;
    "B1 B2 B3 A2 C2".split(' ').try_for_each(|stone| game.play(Color::Black, stone.parse()?))?;
    let Proof { score, mv, .. } = engine.solve(&game, Color::White).unwrap();
    assert_eq!((score.points_for(Color::Black), mv), (8.5, Move::Pass));
    Ok(())
}

#[test]
fn gtp_is_served_on_any_streams() -> Result<(), Error> {
    let mut output = Vec::new();
    let served: io::Result<()> = serve_gtp(engine()?, Cursor::new("1 name\n"), &mut output);
    assert!(served.is_ok() && output == b"=1 mokumado\n\n");
    Ok(())
}

#[test]
fn errors_keep_their_kinds() -> Result<(), Error> {
    assert!(matches!(Size::square(99), Err(Error::Invalid(_))));
    let occupied = finished_game()?.play(Color::Black, "A4".parse()?);
    assert!(matches!(occupied, Err(Error::IllegalMove(_))));
    assert!(matches!(Config::default().set("threads", "many"), Err(Error::Setting(_))));
    let Err(Error::File { path, cause }) = Config::load(Path::new("missing.toml")) else {
        panic!()
    };
    assert!(PathBuf::as_path(&path).ends_with("missing.toml") && !String::is_empty(&cause));
    let kinds: [fn(String) -> Error; 6] = [
        Error::Invalid,
        Error::IllegalMove,
        Error::Setting,
        Error::Sgf,
        Error::Weights,
        Error::Search,
    ];
    assert!(kinds.iter().all(|kind| kind("why".into()).to_string().ends_with("why")));
    Ok(())
}
