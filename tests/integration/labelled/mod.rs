//! The model-labelled validation games.

use mokumado::{Game, Move, Point, Size};

pub struct LabelledGame {
    pub game: Game,
    /// The SGF of the start, and of each move.
    pub nodes: Vec<String>,
}

pub fn labelled_games(side: usize) -> impl Iterator<Item = LabelledGame> {
    let file =
        std::fs::File::open(crate::common::data(&format!("labelled/valid-{side}.sgf.gz"))).unwrap();
    let lines =
        std::io::BufRead::lines(std::io::BufReader::new(flate2::read::MultiGzDecoder::new(file)));
    lines.map(move |line| {
        let nodes: Vec<_> = line.unwrap().split(';').skip(1).map(String::from).collect();
        let mut game = Game::new(Size::square(side).unwrap());
        for node in nodes[1..].iter().map(String::as_bytes) {
            let point = (node[2] != b']').then(|| {
                Point::new((node[2] - b'a').into(), side - 1 - usize::from(node[3] - b'a'))
            });
            game.play(game.to_move(), point.flatten().map_or(Move::Pass, Move::Play)).unwrap();
        }
        LabelledGame { game, nodes }
    })
}

/// A node's ownership, from -1 for White to 1 for Black, in rows from the lower left.
pub fn ownership(node: &str, side: usize) -> Vec<f32> {
    let digits = &node.split_once("XO[").unwrap().1.as_bytes()[..side * side];
    digits.rchunks(side).flatten().map(|digit| f32::from(digit - b'0') / 4.0 - 1.0).collect()
}
