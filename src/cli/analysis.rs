//! `mokumado analysis`, which takes the arguments of `katago analysis`.

use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::flags::SearchFlags;
use crate::config::{Config, Purpose};
use crate::engine::Engine;
use crate::error::Error;
use crate::platform::fs;
use crate::protocol::analysis::{Settings, serve};

/// KataGo's options, each with the long option that stands for it here.
const KATAGO_OPTIONS: [(&str, &str); 7] = [
    ("-config", "--katago-config"),
    ("-override-config", "--override-config"),
    ("-quit-without-waiting", "--quit-without-waiting"),
    ("-model", "--ignored"),
    ("-human-model", "--ignored"),
    ("-analysis-threads", "--ignored"),
    ("-help", "--help"),
];
/// Marks one of our own settings among KataGo's, for a GUI that passes on nothing but a config file.
const OWN_PREFIX: &str = "mokumado.";
const CONFIG_LIMIT_MB: u64 = 1;

#[derive(clap::Args)]
#[command(mut_arg("seconds", |it| it.help("The most seconds for a turn, unless a query has a maxTime")))]
#[command(mut_arg("playouts", |it| it.help("The most playouts for a turn, of which 20 are one visit")))]
pub struct Options {
    #[command(flatten)]
    search: SearchFlags,
    /// KataGo's config file, also given as -config; what does not apply is ignored
    #[arg(long, value_name = "FILE")]
    katago_config: Vec<PathBuf>,
    /// KataGo's settings, also given as -override-config
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
    /// End with the input, and leave the queue unanswered
    #[arg(long)]
    quit_without_waiting: bool,
    #[arg(long, hide = true)]
    ignored: Vec<OsString>,
}

/// The program's arguments, with KataGo's single-dash options respelled if they follow `analysis`.
pub fn respell(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(|command| command == "analysis") {
        for argument in &mut arguments {
            if let Some((_, own)) = KATAGO_OPTIONS.iter().find(|(katago, _)| argument == katago) {
                *argument = own.into();
            }
        }
    }
    arguments
}

pub fn run(options: &Options) -> Result<()> {
    let (config, settings) = options.settings()?;
    // Each query brings its own tree, so the engine's stays unused.
    let (megabytes, engine) = (config.memory, Engine::new(config.with_memory(1)?)?);
    #[cfg(unix)]
    crate::platform::process::exit_with_reader()?;
    // KaTrain's status bar waits for this word.
    _ = writeln!(io::stderr(), "mokumado {} is ready for queries", env!("CARGO_PKG_VERSION"));
    Ok(serve(engine, settings, megabytes, BufReader::new(io::stdin()), io::stdout())?)
}

impl Options {
    fn settings(&self) -> Result<(Config, Settings)> {
        let mut choices = self.search.choices(Config::default(), &[])?;
        // A GUI insists on naming a config file, so one that is missing or holds anything will do.
        let files = self.katago_config.iter().filter_map(|it| fs::read(it, CONFIG_LIMIT_MB).ok());
        let texts: Vec<_> = files.map(|it| encoding_rs::UTF_8.decode(&it).0.into_owned()).collect();
        let lines = texts.iter().flat_map(|text| text.split(['\n', '\r']));
        let overrides = self.override_config.iter().flat_map(|list| list.split(','));
        // In a file this counts the threads of one search among many, so only an override is meant for us.
        for threads in
            overrides.clone().filter_map(|it| it.trim().strip_prefix("numSearchThreads="))
        {
            choices.set("threads", threads)?;
        }
        let entries = lines.filter_map(|line| line.split('#').next()).chain(overrides);
        let entries = entries.filter_map(|entry| entry.split_once('='));
        let entries = entries.map(|(key, value)| (key.trim(), value.trim().trim_matches('"')));
        let (own, katagos): (Vec<_>, Vec<_>) = entries.partition(|it| it.0.starts_with(OWN_PREFIX));
        for (key, value) in own {
            choices.set(&key[OWN_PREFIX.len()..], value)?;
        }
        let config = choices.finish(Purpose::Analysis)?;
        let mut settings = Settings::new(&config, self.quit_without_waiting);
        for (key, value) in katagos {
            let refusal = |wanted| Error::Setting(format!("{key} must be {wanted}, not '{value}'"));
            settings.set(key, value).map_err(refusal)?;
        }
        Ok((config, settings))
    }
}
