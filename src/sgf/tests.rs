use proptest::prelude::*;

use super::*;
use crate::types::{Color, Size};

fn read(bytes: &[u8]) -> Result<Game> {
    let text = decode(bytes.to_vec());
    let first = games(&text).next().unwrap_or(Err(Error::Sgf("none".into())));
    first?.replay(usize::MAX, &Game::new(Size::default()))
}

fn summary(game: &Game) -> String {
    let moves: Vec<_> = game.moves().iter().map(|(color, mv)| format!("{color} {mv}")).collect();
    format!("{} {} {}", game.size(), game.komi(), moves.join(" "))
}

#[test]
fn records_as_programs_write_them_give_the_same_game() {
    let clean = "(;SZ[9]KM[6.5];B[cc];W[gg];B[])";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&str, Vec<u8>); 10] = [
        ("clean", clean.into()),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16", utf16),
        ("mail header", format!("From: me (at home)\r\n\r\n{clean}\r\n-- \r\nbye").into()),
        ("spaces", "( ;SZ [ 9 ] KM[6,5]\r\n;B [cc]\t; W[gg] ;B[tt] )".into()),
        ("long names", "(;SiZe[9]KoMi[6.5];Black[cc];White[gg];Black[])".into()),
        ("variations", "(;SZ[9]KM[6.5](;B[cc](;W[gg];B[])(;W[aa]))(;B[bb]))".into()),
        ("escapes", r"(;SZ[9]KM[650]C[a\];B[aa\\];B[cc];W[gg];B[])".into()),
        ("no first semicolon", "(SZ[9]KM[325];B[cc];W[gg];B[])".into()),
        ("Shift-JIS", b"(;CA[Shift_JIS]SZ[9]KM[6.5]C[\x95\x5c];B[cc];W[gg];B[])".into()),
    ];
    for (case, bytes) in cases {
        assert_eq!(summary(&read(&bytes).unwrap()), "9x9 6.5 B C7 W G3 B pass", "{case}");
    }
}

#[test]
fn a_broken_record_is_refused_with_its_line_and_cause() {
    let cases = [
        ("(;SZ[31])", "line 1: board size 31 is not supported (use 2 to 25)"),
        ("(;SZ[9]\n;B[aa]\n;W[aa])", "line 3: illegal move: A9 is occupied"),
        ("(;SZ[9]\n;B[jj])", "line 2: [jj] is not a point of the 9x9 board"),
        ("(;KM[much])", "line 1: KM[much] is not a number"),
        ("(;GM[2])", "line 1: GM[2] is not a game of Go"),
        ("(;SZ[9];B[aa]", "line 1: the game is cut short"),
        ("(;SZ[9]\nC[oops", "line 2: a '[' is never closed"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text.as_bytes()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn deep_nesting_needs_no_stack() {
    let text = format!("{};B[aa]{}", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(summary(&read(text.as_bytes()).unwrap()), "19x19 7.5 B A19");
}

#[test]
fn setup_places_rectangles_and_white_follows_a_handicap() {
    let game = read(b"(;SZ[5:3]HA[4]AB[aa:bb])").unwrap();
    let expected = Game::from_diagram("X X . . .\nX X . . .\n. . . . .", Color::White);
    assert_eq!((game.position(), game.to_move()), (expected.position(), Color::White));
}

#[test]
fn a_written_game_reads_back_whatever_its_texts_hold() {
    let mut game = Game::new(Size::new(7, 21).unwrap());
    game.place_handicap(&["C3".parse().unwrap(), "E20".parse().unwrap()]).unwrap();
    let game = game.then("A1 pass G21");
    let info = GameInfo { black: r"];B[bb]\".into(), ..Default::default() };
    let back = read(write(&game, &info).as_bytes()).unwrap();
    assert_eq!((summary(&back), back.position()), (summary(&game), game.position()));
    assert_eq!(back.handicap(), 2);
}

proptest! {
    #[test]
    fn any_text_is_refused_or_gives_a_game_that_round_trips(
        text in r"\(;(;|\(|\)|(B|W|AB|AE|SZ|KM|HA|PL|é)\[([a-e]{2}|[0-9]|aa:cc|\\|é|)\]){0,20}\)",
    ) {
        if let Ok(game) = read(text.as_bytes()) {
            let back = read(write(&game, &GameInfo::default()).as_bytes()).unwrap();
            prop_assert_eq!(back.position(), game.position());
        }
    }
}

#[test]
fn labels_describe_the_position_after_their_move_and_survive_writing() {
    let text = "(;SZ[3:2]XP[ab:60][:5]XW[49]XS[-0.5];B[ab]XP[ca:100]XO[012 345];W[ca])";
    let read = |text: &str| {
        let line = games(text).next().unwrap().unwrap();
        let game = line.replay(usize::MAX, &Game::new(Size::default())).unwrap();
        (line.labels(game.size()), game)
    };
    let (labels, game) = read(text);
    let (labels, at) = (labels.unwrap(), |vertex: &str| vertex.parse().unwrap());
    let start = Label {
        moves: vec![(at("A1"), 0.6), (at("pass"), 0.05)],
        win: Some(0.49),
        lead: Some(-0.5),
        ownership: Vec::new(),
    };
    let next = Label {
        moves: vec![(at("C2"), 1.0)],
        ownership: vec![3, 4, 5, 0, 1, 2],
        ..Label::default()
    };
    assert_eq!(labels, [start, next, Label::default()]);
    assert_eq!(
        read(&write(&game, &GameInfo { labels: labels.clone(), ..Default::default() })).0.unwrap(),
        labels
    );

    for (good, bad) in
        [("XW[49]", "XW[149]"), ("XS[-0.5]", "XS[NaN]"), ("345", "34"), ("ab:60", "zz:60")]
    {
        assert!(read(&text.replace(good, bad)).0.is_err(), "{bad}");
    }
    assert_eq!(read("(;SZ[9]XS[another program's];B[aa])").0.unwrap(), []);
}
