use proptest::prelude::*;

use super::*;
use crate::go::{Color, Size};

fn read(bytes: &[u8]) -> Result<Game> {
    game(&decode(bytes.to_vec()), 1)?.replay(usize::MAX, &Game::new(Size::default()))
}

fn summary(game: &Game) -> String {
    let moves: Vec<_> = game.moves().iter().map(|(color, mv)| format!("{color} {mv}")).collect();
    format!("{} {} {}", game.size(), game.komi(), moves.join(" "))
}

#[test]
fn records_as_programs_write_them_give_the_same_game() {
    let clean = "(;SZ[9]KM[6.5];B[cc];W[gg];B[])";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&str, Vec<u8>); _] = [
        ("clean", clean.into()),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16", utf16),
        ("a face in a mail", format!("Enjoy (;-) (see [1])\n{clean}").into()),
        ("a remark in a mail", format!("Game from (KGS [3k] room):\n{clean}").into()),
        ("remarks that start lines", format!("(KGS [3k])\n(GM [1d] room)\n{clean}").into()),
        ("winks in a mail", format!("Mine (;) and (; yours ;) (B[3k] W[2k])\n{clean}").into()),
        ("a face in a comment", "(;SZ[9]KM[6.5];B[cc]C[good :]) yes];W[gg];B[])".into()),
        ("a face in a variation", "(;SZ[9]KM[6.5];B[cc](;W[gg]C[:]) :] )];B[])(;W[aa]))".into()),
        ("a face after the game", "(;SZ[9]KM[6.5];B[cc];W[gg];B[]C[end]) bye :]".into()),
        ("typed in lower case", "(;sz[9]km[6.5 points];b[CC];w[gg];b[pass])".into()),
        (
            "bare brackets",
            "(;SZ[9]PB[a[1d]]KM[6目半]C[a [1d]: (see [1]) ok :] bye];B[cc];W[gg];B[])".into(),
        ),
        ("Fox's line ends", r"(;GM[1]\r\nSZ[9]\r\nKM[3.25]\r\n;B[cc];W[gg];B[])".into()),
        ("an empty variation", "(;SZ[9]KM[6.5];B[cc]()(;W[gg];;B[]))".into()),
        ("a collection", format!("{clean}(;SZ[5];B[aa])").into()),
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
        ("(;SZ[9]\n;B[jj])", "line 2: B[jj] is not a point of the 9x9 board"),
        ("(;KM[much])", "line 1: KM[much] is not a number"),
        ("(;GM[2])", "line 1: GM[2] is not a game of Go"),
        ("(;SZ[9]\r;B[aa]\r\n;W[bb]", "line 3: the game is cut short: a ')' is missing"),
        ("(;SZ[9];B[aa]\n;Wbb];B[cc])", "line 2: a ']' has no '['"),
        ("(;SZ[9];B[aa]\n;[bb])", "line 2: a value has no name"),
        ("1. e4 e5", "no SGF game found (one starts with '(;'), and no GIB, NGF or UGF record"),
        ("(;SZ[9]\nC[oops", "line 2: a '[' is never closed"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text.as_bytes()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn deep_nesting_needs_no_stack_and_limits_are_named() {
    let nested = |depth| format!("{};B[aa]{}", "(;".repeat(depth), ")".repeat(depth));
    let written = game(&nested(50_000), 1).unwrap().annotated(&[], Size::default());
    assert_eq!(summary(&read(written.as_bytes()).unwrap()), "19x19 7.5 B A19");
    for (text, limit) in [
        (nested(60_000), "limit of 50000"),
        (format!("(;C{})", "[]".repeat(2_000_000)), "limit of 2000000 nodes"),
        (format!("(;SZ[2]{})", ";AE[aa];B[aa]".repeat(11_000)), "limit of 20000 moves"),
    ] {
        assert!(read(text.as_bytes()).unwrap_err().to_string().contains(limit), "{limit}");
    }
}

#[test]
fn a_broken_game_does_not_take_the_next_with_it() {
    let sound: Vec<_> = games("(;B[aa];W](;B[bb]))(;B[cc])").map(|tree| tree.is_ok()).collect();
    assert_eq!(sound, [false, true]);
}

#[test]
fn names_survive_their_encodings_whatever_the_record_declares() {
    use encoding_rs::{EUC_KR, GB18030, SHIFT_JIS, UTF_8, WINDOWS_1252};
    let cases = [
        (SHIFT_JIS, "", "これは黒の名前です、表"),
        (SHIFT_JIS, "CA[UTF-8]", "これは黒の名前です、表"),
        (GB18030, "", "这是黑方棋手的名字"),
        (EUC_KR, "CA[euc-kr]", "흑돌"),
        (WINDOWS_1252, "CA[ISO-8859-1]", "Jürgen"),
        (UTF_8, "CA[Shift_JIS]", "表"),
    ];
    for (encoding, declared, name) in cases {
        let text = decode(encoding.encode(&format!("(;{declared}PB[{name}];B[aa])")).0.into());
        assert_eq!(game(&text, 1).unwrap().info("PB"), name, "{encoding:?}");
    }
}

fn remarks(text: &str) -> String {
    game(text, 1).unwrap().remarks().join(" ")
}

#[test]
fn rules_are_known_in_longer_texts() {
    let cases = [
        ("AGA (Area)", "aga"),
        ("日本ルール", "japanese"),
        ("New Zealand", "nz"),
        ("New Zealand rules", "nz"),
        ("Tromp Taylor rules", "tromp-taylor"),
        ("Rules: Tromp-Taylor", "tromp-taylor"),
        ("Japanese1989", "japanese"),
        ("ko", "korean"),
        ("Area scoring, simple ko", "chinese"),
        ("Territory scoring, as in the US", "japanese"),
        ("simple ko", "unknown"),
        ("house", "unknown"),
    ];
    for (text, rules) in cases {
        assert_eq!(
            game(&format!("(;RU[{text}])"), 1).unwrap().rules(),
            rules.parse().ok(),
            "{text}"
        );
    }
}

#[test]
fn komi_is_read_in_points_or_refused_by_name() {
    let komi = |root: &str| game(&format!("(;{root};B[aa])"), 1).unwrap().komi();
    let cases = [
        ("KM[3¾]", 7.5),
        ("KM[3 3/4]", 7.5),
        ("KM[3又3/4子]", 7.5),
        ("KM[3.5 stones]", 7.0),
        ("KM[6 1/2]", 6.5),
        ("KM[-6½]", -6.5),
        ("KM[½]", 0.5),
        ("KM[5 and a half]", 5.5),
        ("KM[６．５]", 6.5),
        ("AP[mokumado:0.1.0]KM[3.75]", 3.75),
        ("AP[GNU Go:3.8]AP[foxwq]KM[0]HA[0]RU[Chinese]", 7.5),
        ("AP[foxwq]KM[0]RU[Japanese]", 6.5),
        ("AP[foxwq]KM[0]HA[1]RU[Chinese]", 0.0),
        ("AP[foxwq]KM[0]AB[dd][pp]", 0.0),
        ("KM[0]HA[0]RU[Chinese]", 0.0),
    ];
    for (root, expected) in cases {
        assert_eq!(komi(root).unwrap(), Some(expected), "{root}");
    }
    for root in ["KM[6⅓]", "KM[6 2/3]", "KM[6.5.5]", "KM[1e3]"] {
        assert!(komi(root).unwrap_err().to_string().contains(root), "{root}");
    }
    assert_eq!(remarks("(;KM[5 for Black])"), "KM[5 for Black] is read as a komi of 5.");
    assert!(remarks("(;AP[foxwq]KM[0])").contains("Fox"));
    assert_eq!(remarks("(;KM[6.5 points])") + &remarks("(;KM[6目半])"), "");

    let mut tree = game("(;KM[much];B[aa])", 1).unwrap();
    tree.komi = Some(5.5);
    assert_eq!(tree.replay(1, &Game::new(Size::default())).unwrap().komi(), 5.5);
}

#[test]
fn written_terms_come_back_and_have_names_that_other_programs_know() {
    let cases = [
        ("chinese", "Chinese"),
        ("japanese", "Japanese"),
        ("korean", "Korean"),
        ("aga", "AGA"),
        ("new-zealand", "NZ"),
        ("ing", "Chinese"),
        ("tromp-taylor", "NZ"),
        ("cgos", "NZ"),
        ("aga-button", "AGA"),
        ("koSIMPLEscoreAREAtaxNONEsui1", "Chinese"),
    ];
    for ((rules, name), komi) in cases.into_iter().zip([3.75, 375.0, -0.25, 650.0].repeat(3)) {
        let mut game = Game::new(Size::default());
        game.set_rules(rules.parse::<crate::go::Rules>().unwrap());
        game.set_komi(komi).unwrap();
        let written = write(&game, &GameInfo::default());
        let back = read(written.as_bytes()).unwrap();
        assert_eq!((back.rules(), back.komi()), (game.rules(), komi), "{written}");
        let edited = written.replace(&format!("]RU[{name}]"), "]RU[Korean]");
        assert_eq!(read(edited.as_bytes()).unwrap().rules().to_string(), "korean", "{written}");
    }
}

#[test]
fn the_named_player_moves_next_and_the_history_stays() {
    for (text, moves, to_move) in [
        ("(;SZ[9];B[ee];PL[B])", 1, Color::Black),
        ("(;SZ[9];B[ee]PL[B])", 1, Color::Black),
        ("(;SZ[9];B[ee];PL[W]W[cc])", 2, Color::Black),
        ("(;SZ[9]PL[W]AB[aa]AW[bb])", 0, Color::White),
        ("(;SZ[9]PL[W];AB[aa])", 0, Color::White),
        ("(;SZ[9]HA[2]AB[aa][bb]PL[B])", 0, Color::Black),
    ] {
        let game = read(text.as_bytes()).unwrap();
        let back = read(write(&game, &GameInfo::default()).as_bytes()).unwrap();
        assert_eq!(
            (game.moves().len(), game.to_move(), back.to_move()),
            (moves, to_move, to_move),
            "{text}"
        );
    }
}

#[test]
fn a_move_on_a_stone_replaces_it_with_a_remark() {
    let text = "(;SZ[9];B[aa];W[aa];B[bb])";
    let game = read(text.as_bytes()).unwrap();
    assert_eq!(game.stone("A9".parse().unwrap()), Some(Color::White));
    assert!(remarks(text).starts_with("Move 2 is at A9, which is occupied"));
    assert!(super::game(text, 1).unwrap().replay_strictly(&game).is_err());
}

#[test]
fn moves_after_the_end_of_the_game_get_a_warning() {
    for text in ["(;B[aa]\n);W[bb])", "(;B[aa]\nC[:]) see [1] ok];W[bb])(;B[cc])"] {
        assert!(remarks(text).starts_with("The game closes on line 2, but"), "{text}");
    }
    assert_eq!(remarks("(;B[aa]) regards (see [1])\n(;W[bb])"), "");
}

/// Each of these would take hours if the time grew with the square of the length.
#[test]
fn long_names_and_runs_of_punctuation_take_linear_time() {
    let text = format!("(;{}{};B[aa])", "aX".repeat(500_000), "[]".repeat(300_000));
    assert_eq!(read(text.as_bytes()).unwrap().moves().len(), 1);
    assert!(game(&text, 1).unwrap().annotated(&[], Size::default()).len() > 1_000_000);
    for junk in ["(;", "\n(A[", "( "] {
        assert!(read(format!("x{} x", junk.repeat(1_000_000)).as_bytes()).is_err());
    }
}

#[test]
fn a_handicap_without_stones_stands_on_the_usual_points_if_white_opens() {
    let stones = |text: &str| read(text.as_bytes()).unwrap().position().stones().count();
    assert_eq!([stones("(;HA[3];W[aa])"), stones("(;HA[2];B[aa];B[bb])")], [4, 2]);
}

#[test]
fn a_setup_in_mid_game_starts_another_stretch() {
    let tree = game("(;SZ[5];B[aa];W[bb];AE[aa]AB[cc];W[aa])", 1).unwrap();
    let stretches = tree.stretches(&Game::new(Size::default())).unwrap();
    let summaries: Vec<_> = stretches.iter().map(summary).collect();
    assert_eq!(summaries, ["5x5 7.5 B A5 W B4", "5x5 7.5 W A5"]);
}

#[test]
fn annotating_keeps_variations_comments_and_unknown_properties() {
    let text =
        r"(;SiZe[5]CA[GBK]ZZ[a\:b][c]PB[x[1d]];B[aa]C[mine\\]TE[1](;W[tt]SBKV[1])(;W[cc]N[n]))";
    let note = |vertex: &str, color| Note {
        comment: r"a]\".into(),
        properties: vec![("SBKV", "50".into()), ("BM", "1".into())],
        variation: Some((vec![(color, vertex.parse().unwrap())], "better".into())),
    };
    let notes = [Note::default(), note("E1", Color::Black), note("D1", Color::White)];
    let written = game(text, 1).unwrap().annotated(&notes, Size::square(5).unwrap());
    let expected = [
        r"(;GM[1]FF[4]CA[UTF-8]SZ[5]ZZ[a\:b][c]PB[x[1d\]]",
        r"(;B[aa]C[mine\\a\]\\]TE[1]SBKV[50]",
        r"(;W[]SBKV[50]BM[1]C[a\]\\])(;W[cc]N[n])(;W[de]C[better]))",
        r"(;B[ee]C[better]))",
    ];
    assert_eq!(written.replace('\n', ""), expected.concat());
    assert_eq!(game(&written, 1).unwrap().comments(), ["", "mine\\\n\na]\\", "a]\\"]);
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
            let annotated = super::game(&text, 1).unwrap().annotated(&[Note::default()], game.size());
            let back = read(annotated.as_bytes()).unwrap();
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
