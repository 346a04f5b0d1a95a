//! Analyses a position on 9x9, and reports while it searches:
//! `cargo run --release --example analyze -- E5 C4 G4`.

use mokumado::{Config, Engine, Error, Game, Size};

fn main() -> Result<(), Error> {
    let mut game = Game::new(Size::square(9)?);
    for vertex in std::env::args().skip(1) {
        game.play(game.to_move(), vertex.parse()?)?;
    }

    let mut engine = Engine::new(Config::default())?;
    let mut next_report = 1000;
    // An app would draw between the steps, and leave the loop when its user moves on.
    while next_report <= 16_000 {
        let analysis = engine.analyze_step(&game, game.to_move())?.into_forecast();
        if analysis.playouts < next_report {
            continue;
        }
        next_report *= 4;
        println!("After {} playouts:", analysis.playouts);
        for candidate in analysis.candidates.iter().take(3) {
            if let Some(outlook) = candidate.outlook {
                let (mv, percent) = (candidate.mv, 100.0 * outlook.win_rate);
                println!("  {mv:4} wins {percent:.0}% and leads by {:.1}", outlook.lead);
            }
        }
    }
    Ok(())
}
