//! Lists the mistakes in each SGF file of a folder:
//! `cargo run --release --example review_folder -- games/ 1000`. The number is the playouts a move.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use mokumado::{Config, Record, Reviewer};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("name a folder of SGF files")?;
    let playouts = env::args().nth(2).map_or(Ok(1000), |number| number.parse())?;
    let config = Reviewer::default_config().with_playouts(playouts)?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"))
            && let Err(cause) = review(&path, &config)
        {
            eprintln!("{path:?}: {}", cause.to_string().escape_debug());
        }
    }
    Ok(())
}

fn review(path: &Path, config: &Config) -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(path)?;
    let record = Record::from_bytes(&bytes)?;
    println!("{path:?}: {:?} against {:?}", record.black, record.white);
    let review = Reviewer::new(&bytes, None, config)?.finish()?;
    for mistake in review.moves().iter().filter(|judged| judged.is_mistake) {
        println!("  Move {}: {}", mistake.number, mistake.sentences.join(" "));
    }
    Ok(())
}
