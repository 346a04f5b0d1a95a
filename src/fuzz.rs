//! What each parser has to hold to, whatever its input. `.fuzz/` calls these, and they are no part
//! of the API. A panic is a finding.

use std::io::Cursor;

use crate::config::Config;
use crate::engine::Engine;
use crate::go::sgf::{self, GameInfo, Note};
use crate::go::{Color, Game, Size};
use crate::policy::features::{Family, FeatureId};
use crate::policy::model::Model;
use crate::policy::model::container::checksum;
use crate::protocol::gtp::serve_gtp;
use crate::review::glossary::Glossary;

const SMALL_ENGINE: &str = "playouts = 20\nthreads = 1\nseed = 1\nmemory = 1\nsolver_nodes = 50";
/// These would reach the disk, or ask for as much time or memory as they like.
const UNFIT_FOR_FUZZING: [&str; 12] = [
    "sgf",
    "maxvisits",
    "maxtime",
    "weights",
    "transcript",
    "save",
    "threads",
    "memory",
    "playouts",
    "level",
    "nodes",
    "graphics",
];

/// Any input gets whole responses, and leaves the engine answering.
pub fn gtp(input: &[u8]) {
    let letters = input.iter().filter(|byte| byte.is_ascii_alphabetic());
    let letters: String = letters.map(|&byte| char::from(byte.to_ascii_lowercase())).collect();
    if UNFIT_FOR_FUZZING.iter().any(|word| letters.contains(word)) {
        return;
    }
    let engine = Engine::new(small_engine()).expect("it is small");
    let input = [b"boardsize 4\n", input, b"\n7 protocol_version\n"].concat();
    let mut output = Vec::new();
    serve_gtp(engine, Cursor::new(input), &mut output).expect("memory does not fail");
    let output = String::from_utf8(output).expect("responses are text");
    assert!(output.split_terminator("\n\n").all(|response| response.starts_with(['=', '?'])));
    assert!(output.ends_with("\n\n=7 2\n\n") || letters.contains("quit"));
}

/// A record is refused, or else it is the same game after being written in either way.
pub fn sgf(input: &[u8]) {
    let replay = |text: &str| sgf::game(text, 1)?.replay(usize::MAX, &Game::new(Size::default()));
    let text = sgf::decode(input.to_vec());
    for tree in sgf::games(&text).flatten() {
        let Ok(game) = tree.replay(usize::MAX, &Game::new(Size::default())) else { continue };
        _ = tree.labels(game.size());
        let comments = tree.comments();
        let note = |comment: &String| Note { comment: comment.clone(), ..Note::default() };
        let annotated = tree.annotated(&comments.iter().map(note).collect::<Vec<_>>(), game.size());
        let info =
            GameInfo { black: tree.info("PB"), comment: comments.concat(), ..GameInfo::default() };
        for written in [annotated, sgf::write(&game, &info)] {
            let again = replay(&written).unwrap_or_else(|cause| panic!("{cause} in {written}"));
            assert_eq!(
                (again.position(), again.moves()),
                (game.position(), game.moves()),
                "{written}"
            );
        }
    }
}

/// Weights are refused, or else they can be played with and described. The input is the file
/// without its checksum, which no fuzzer would hit.
pub fn weights(input: &[u8]) {
    let Ok(model) = Model::decode(&[input, &checksum(input)].concat()) else { return };
    let learned = Family::TOTAL as u32..model.feature_set().features() as u32;
    let glossary = Glossary::new(model.feature_set());
    learned.for_each(|feature| _ = glossary.describe(FeatureId(feature)));
    let game = Game::new(Size::square(4).expect("it is a size"));
    let engine = Engine::with_model(model.into(), small_engine());
    engine.and_then(|mut engine| engine.analyze(&game, Color::Black)).expect("it can search");
}

fn small_engine() -> Config {
    Config::from_toml(SMALL_ENGINE).expect("the settings are sound")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ShowPath;

    #[test]
    fn every_seed_and_every_past_finding_holds() {
        for (parser, check) in [("gtp", gtp as fn(&[u8])), ("sgf", sgf), ("weights", weights)] {
            let folder = format!("{}/tests/fixtures/fuzz/{parser}", env!("CARGO_MANIFEST_DIR"));
            for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                println!("{}", file.shown());
                check(&std::fs::read(file).unwrap());
            }
        }
    }

    #[test]
    fn the_seed_of_weights_is_one_that_loads() {
        let seed = include_bytes!("../tests/fixtures/fuzz/weights/seed");
        let model = Model::decode(&[&seed[..], &checksum(seed)].concat()).unwrap();
        assert_eq!(model.feature_set().features(), Family::TOTAL + 5);
    }
}
