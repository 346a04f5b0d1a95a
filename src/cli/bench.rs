//! `mokumado bench`: speed, and a signature that changes only when the search does.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;

use super::flags::Settings;
use crate::config::{Config, Purpose};
use crate::engine::Engine;
use crate::go::{Color, Game, Size};
use crate::platform::threads::MAX_THREADS;
use crate::policy::playout::{PlayoutParams, Policy};
use crate::search::{SearchOptions, kernel};

#[derive(clap::Args)]
pub struct Options {
    /// The board sizes to time
    #[arg(long, visible_alias = "sizes", value_delimiter = ',', default_value = "9,13,19")]
    size: Vec<Size>,
    /// The thread counts to time the search with [default: 1 and all cores]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    threads: Vec<u32>,
    /// How long each figure is timed for [default: 1]
    #[arg(long)]
    seconds: Option<String>,
    /// Print the signature and time nothing
    #[arg(long, conflicts_with_all = ["size", "threads", "seconds"])]
    signature: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let named = [("seconds", options.seconds.as_deref())];
    let mut config = options.settings.choices(Config::default(), &named)?.finish(Purpose::Bench)?;
    config.seconds.get_or_insert(1.0);
    if !options.signature {
        let mut thread_counts = options.threads.clone();
        if thread_counts.is_empty() {
            thread_counts = vec![1, config.thread_count() as u32];
            thread_counts.dedup();
        }
        writeln!(output, "instructions: {}", config.tier().name())?;
        for &size in &options.size {
            let game = Game::new(size);
            for (policy, name) in [(Policy::Uniform, "uniform"), (Policy::Learned, "learned")] {
                let speed = playout_speed(&game, &config, policy)?;
                writeln!(output, "{size:>5} {speed:>9.0} playouts/s, {name}")?;
            }
            for &threads in &thread_counts {
                let (speed, on_priors) =
                    search_speed(&game, Config { threads: Some(threads), ..config.clone() })?;
                let percent = 100.0 * on_priors / f64::from(threads);
                writeln!(
                    output,
                    "{size:>5} {speed:>9.0} simulations/s, threads: {threads} ({percent:.1}% on priors)"
                )?;
            }
        }
    }
    writeln!(output, "signature: {:016x}", config.signature()?)?;
    Ok(())
}

fn playout_speed(game: &Game, config: &Config, policy: Policy) -> Result<f64> {
    const BATCH: usize = 100;
    let (model, kernel) = (
        config.load_model()?,
        kernel(game, Color::Black, &SearchOptions::default(), config.tier()),
    );
    let style = PlayoutParams { policy, ..config.playout_params() };
    let (start, mut playouts) = (Instant::now(), 0);
    while playouts == 0 || Some(start.elapsed().as_secs_f32()) < config.seconds {
        playouts += kernel.run_playouts(&model, style, BATCH, playouts).leads.total();
    }
    Ok(playouts as f64 / start.elapsed().as_secs_f64())
}

/// Simulations, and the seconds that all threads spend on priors, in each second.
fn search_speed(game: &Game, config: Config) -> Result<(f64, f64)> {
    let mut engine = Engine::new(config)?;
    let start = Instant::now();
    let analysis = engine.analyze(game, Color::Black)?;
    let seconds = start.elapsed().as_secs_f64();
    Ok((analysis.playouts as f64 / seconds, analysis.time_on_priors.as_secs_f64() / seconds))
}
