//! Analyses a position on 9x9: `cargo run --release --example analyze -- E5 C4 G4`.

use mokumado::{Config, Engine, Error, Game, Size};

fn main() -> Result<(), Error> {
    let mut game = Game::new(Size::square(9)?);
    for vertex in std::env::args().skip(1) {
        game.play(game.to_move(), vertex.parse()?)?;
    }

    let mut config = Config::default();
    config.set("playouts", "5000")?;
    let analysis = Engine::new(config)?.analyze(&game, game.to_move())?;
    for candidate in analysis.candidates.iter().take(3) {
        if let Some(outlook) = candidate.outlook {
            let (mv, percent) = (candidate.mv, 100.0 * outlook.win_rate);
            println!("{mv:4} wins {percent:.0}% and leads by {:.1}", outlook.lead);
        }
    }
    Ok(())
}
