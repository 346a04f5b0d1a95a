use crate::go::sgf::{decode, game};
use crate::go::{Game, Size};

const GIB: &str = r"\HS
\[GAMEWHITENAME=pine (9K)\]
\[GAMEBLACKNAME=reed (11K)\]
\[GAMEINFOMAIN=GBKIND:3,GTYPE:0,GCDT:2,GRLT:4,ZIPSU:0,DUM:0,GONGJE:5\]
\[GAMETAG=S1,R3,D0,G5,W4,Z0,C2021:03:04:12:00,I:pine\]
\HE
\GS
2 1 0
3 0 &4
INI 0 1 2 &4
STO 0 2 2 15 15
STO 0 3 1 2 3
SKI 0 4
\GE
";
const NGF: &str = "Even game\n9\npine        9K\nreed        2DP\nexample.org\n0\n0\n6\n\
    20210304 [12:00]\n5\nBlack wins by 2.5!\n3\nPMABBFFFF\nPMACWDHHD\nPMADBAAAA\n";
const UGF: &str = "[Header]\nVer=UGF3,200\nRule=JPN\nSize=9\nHdcp=2,-5.50\nWinner=W,C\n\
    Date=2021/03/04,12:00:00\nCoordinateType=IGS\nPlayerB=reed,9k,,\nPlayerW=pine,9k,,\n[Data]\n\
    GG,B1,0,0\nCG,B1,0,0\nCC,W1,1,0\nEB,B1,2,0\nYA,W1,3,0\n[ReviewComment]\n.Comment,2\nann [3k]: hi\n";

/// The terms, the stones that were set up, the moves, the texts and the remarks.
fn read(bytes: impl Into<Vec<u8>>) -> Result<String, String> {
    let text = decode(bytes.into());
    let tree = game(&text, 1).map_err(|cause| cause.to_string())?;
    let game = tree.replay(usize::MAX, &Game::new(Size::default())).map_err(|it| it.to_string())?;
    let mut words = vec![game.size().to_string(), game.komi().to_string()];
    words.extend(game.start().stones().map(|(color, stone)| format!("+{color}{stone}")));
    words.extend(game.moves().iter().map(|(color, mv)| format!("{color}:{mv}")));
    words.extend(["PB", "BR", "PW", "WR", "RE", "DT", "RU"].map(|id| tree.info(id)));
    words.extend(tree.comments().into_iter().chain(tree.remarks()));
    words.retain(|word| !word.is_empty());
    Ok(words.join(" "))
}

#[test]
fn each_format_gives_its_game_however_it_was_saved() {
    let cases = [
        (GIB, "19x19 0.5 +BD4 +BQ16 W:Q4 B:C16 W:pass reed 11K pine 9K W+R 2021-03-04"),
        (NGF, "9x9 6.5 B:E5 W:C3 B:pass reed 2p pine 9k B+2.5 2021-03-04"),
        (
            UGF,
            "9x9 -5.5 +BC7 +BG7 W:C3 B:E2 W:pass reed 9k pine 9k W+R 2021-03-04 Japanese ann [3k]: hi",
        ),
    ];
    for (text, expected) in cases {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms: [Vec<u8>; _] = [
            text.into(),
            text.trim_end().into(),
            text.replace('\n', " \r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            format!("\nMy game (2021)\n\n{text}\n\n").into(),
            utf16,
        ];
        for bytes in forms {
            let shown = String::from_utf8_lossy(&bytes).into_owned();
            assert_eq!(read(bytes).unwrap(), expected, "{shown}");
        }
    }
}

#[test]
fn names_are_decoded_and_stay_text() {
    use encoding_rs::{EUC_KR, GB18030, SHIFT_JIS};
    for (text, encoding, name) in [
        (GIB, EUC_KR, "바둑을사랑하는사람"),
        (NGF, GB18030, "这是黑方棋手的名字"),
        (UGF, SHIFT_JIS, "これは黒の表"),
    ] {
        assert!(read(encoding.encode(&text.replace("reed", name)).0).unwrap().contains(name));
        let hostile = read(text.replace("reed", r"a];B[aa]\")).unwrap();
        assert_eq!(hostile, read(text).unwrap().replace("reed", r"a];B[aa]\"));
    }
}

#[test]
fn a_handicap_has_its_stones_and_no_added_half_point() {
    assert!(read(GIB.replace("INI 0 1 2", "INI 0 1 3")).unwrap().contains("+BD4 +BD16 +BQ16 W:Q4"));
    let ngf = NGF.replace("org\n0\n0\n6", "org\n2\n0\n0").replace("WDHHD", "WBBBB");
    assert!(read(ngf).unwrap().starts_with("9x9 0 +BC3 +BG7 B:E5 W:A9"));
}

#[test]
fn the_older_ngf_header_gives_the_terms() {
    let text = "GIcup\nGIa\nGIb\nGI\nGI\nGI2006-9-5\nGI13\nGI0\nGI0\nGI5\nGI1\nPMABBCDDC\nGI1\n";
    assert_eq!(read(text).unwrap(), "13x13 5.5 B:B11 2006-09-05");
}

#[test]
fn a_fault_names_the_format_the_line_and_the_cause() {
    let cases = [
        (
            GIB.replace("15 15", "15 19"),
            "GIB record, line 11: 'STO 0 2 2 15 19' is not a move on the 19x19",
        ),
        (GIB.replace("INI 0 1 2", "INI 0 1 12"), "line 10: 'INI 0 1 12 &4' is not a handicap"),
        (GIB.replace("GONGJE:5", "GONGJE:x"), "GIB record, line 4: "),
        (NGF.replace("\n9\n", "\n31\n"), "NGF record, line 2: board size 31 is not supported"),
        (NGF.replace("\n6\n", "\nsix\n"), "line 8: 'six' is not a komi"),
        (NGF.replace("WDHHD", "WD"), "line 14: 'PMACWD' is not a move"),
        (UGF.replace("EB,", "EK,"), "UGF record, line 15: 'EK,B1,2,0' is not a move on the 9x9"),
        (UGF.replace("Rule=JPN", "Crypt=1"), "is not that of a plain file"),
        (UGF.replace("[Data]", ""), "[Data] is missing"),
        (GIB.replace("SKI 0 4\n", &"SKI 0 4\n".repeat(20_000)), "limit of 20000 moves"),
    ];
    for (text, expected) in cases {
        let cause = read(text).unwrap_err();
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn a_record_that_is_cut_short_says_so() {
    assert!(read(GIB.replace(r"\GE", "")).unwrap().ends_with("may be cut short."));
    assert!(read(NGF.replace("PMADBAAAA\n", "")).unwrap().ends_with("3 moves, and has 2."));
}

#[test]
fn an_sgf_that_quotes_another_format_stays_sgf() {
    for quoted in [GIB, NGF, UGF] {
        let text = format!("(\n;SZ[5]C[\n{}];B[aa])", super::escape(quoted));
        assert!(read(text).unwrap().starts_with("5x5 7.5 B:A5 "));
    }
}
