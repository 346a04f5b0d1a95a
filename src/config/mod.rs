//! Settings by name: the one way in for flags, config files and GTP.

mod domain;
mod levels;
mod purpose;
mod table;
mod typed;

use std::path::Path;
use std::sync::Arc;

pub use purpose::{Choices, Purpose, Source};
pub use table::Config;
use table::{SETTINGS, Setting};

pub(crate) use self::levels::TOP_LEVEL;
use crate::error::{Error, Result};
use crate::platform::cpu::Tier;
use crate::platform::fs;
use crate::platform::threads::MAX_THREADS;
use crate::policy::model::Model;
use crate::policy::playout::PlayoutParams;
use crate::search::SearchParams;
use crate::search::window::WindowParams;

/// The time for a move when nothing else limits it.
const DEFAULT_SECONDS: f64 = 3.0;
const FILE_LIMIT_MB: u64 = 1;
/// The version of config files, which one may state as `format`.
const FORMAT: &str = "1";
/// Keys that stored files may still hold, although they no longer mean anything.
pub const RETIRED_KEYS: [&str; 2] = ["expand_by_deviation", "in_flight"];
const FIRST_TUNABLE: &str = "solver_nodes";
const TUNABLES: &str = "\
# ---- Search tunables ----
# A later release may change what the keys below mean, or ignore them. Those above are promised.

";

impl Config {
    /// The defaults, changed by a TOML file.
    pub fn load(path: &Path) -> Result<Self> {
        let mut config = Self::default();
        config.apply_file(path).map(|_| config)
    }

    /// The defaults, changed by lines of `key = value`.
    pub fn from_toml(text: &str) -> Result<Self> {
        let mut config = Self::default();
        config.apply_toml(text).map(|_| config)
    }

    /// Returns the keys that the file sets.
    fn apply_file(&mut self, path: &Path) -> Result<Vec<&'static str>> {
        let bytes = fs::read(path, FILE_LIMIT_MB)?;
        // A byte-order mark may announce UTF-16, which Windows tools like to write.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let keys = self.apply_toml(&text).map_err(|cause| Error::in_file(path, cause))?;
        for relative in
            [&mut self.weights, &mut self.book_file, &mut self.transcript, &mut self.save_games]
        {
            *relative = relative.take().map(|relative| fs::folder_of(path).join(relative));
        }
        Ok(keys)
    }

    fn apply_toml(&mut self, text: &str) -> Result<Vec<&'static str>> {
        // Old line ends, and the no-break spaces of text copied from a page, are not TOML.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let table: toml::Table = text.parse().map_err(|cause| not_toml(&text, &cause))?;
        for (key, value) in &table {
            match value {
                _ if key == "format" => check_format(value)?,
                _ if RETIRED_KEYS.contains(&key.as_str()) => {
                    log::warn!("the setting {key} is retired and has no effect, so delete it");
                }
                toml::Value::String(text) if key == "window" && text == "ramp" => {
                    log::warn!(
                        "the window ramp is retired; draw, which has the same mean, is used"
                    );
                    self.set(key, "draw")?;
                }
                toml::Value::String(text) => self.set(key, text)?,
                toml::Value::Table(_) => {
                    let cause =
                        format!("[{key}]: settings stand at the top level, not in sections");
                    return Err(Error::Setting(cause));
                }
                other => self.set(key, &other.to_string())?,
            }
        }
        Ok(table.keys().filter_map(|key| Some(find(key).ok()?.key)).collect())
    }

    /// Every setting as TOML, each under a comment with its meaning and range.
    pub fn to_toml(&self) -> String {
        let entry = |setting: &Setting| {
            let help: String = setting.help.iter().map(|line| format!("#{line}\n")).collect();
            let value = (setting.get)(self);
            let is_bare = value.parse::<toml::Value>().is_ok_and(|parsed| {
                (parsed.is_integer() || parsed.is_float() || parsed.is_bool())
                    && parsed.to_string() == value
            });
            let value = if is_bare { value } else { toml::Value::String(value).to_string() };
            let heading = if setting.key == FIRST_TUNABLE { TUNABLES } else { "" };
            format!("{heading}{help}# Takes {}.\n{} = {value}\n", (setting.domain)(), setting.key)
        };
        let entries = SETTINGS.iter().map(entry).collect::<Vec<_>>().join("\n");
        format!(
            "# Format {FORMAT}, which a file has unless its key `format` names another.\n\n{entries}"
        )
    }

    /// Changes one setting. After an error nothing has changed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let setting = find(key)?;
        (setting.set)(self, value.trim()).ok_or_else(|| {
            Error::Setting(format!("{} must be {}, not '{value}'", setting.key, (setting.domain)()))
        })
    }

    /// One setting's value, in the form that [`Self::set`] takes.
    pub fn get(&self, key: &str) -> Result<String> {
        Ok((find(key)?.get)(self))
    }

    /// Every setting's key and value.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        SETTINGS.iter().map(|setting| (setting.key, (setting.get)(self)))
    }

    /// The most seconds for a move that is not on a clock.
    pub(crate) fn seconds_without_clock(&self) -> Option<f64> {
        self.seconds.map(f64::from).or(self.playouts.is_none().then_some(DEFAULT_SECONDS))
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, |threads| threads as usize).min(MAX_THREADS as usize)
    }

    pub(crate) fn load_model(&self) -> Result<Arc<Model>> {
        Model::load_or_embedded(self.weights.as_deref())
    }

    pub(crate) fn playout_params(&self) -> PlayoutParams {
        PlayoutParams {
            policy: self.playout_policy,
            locality: self.playout_locality,
            draws: self.playout_draws as usize,
            quota: self.playout_quota,
            outside_first: false,
            fight_nodes: self.fight_nodes,
        }
    }

    pub(crate) fn search_params(&self) -> SearchParams {
        SearchParams {
            tier: self.tier(),
            playout: self.playout_params(),
            playout_boost: self.playout_boost,
            window: self.window_params(),
            style: self.style,
            prior: self.prior,
            prior_games: self.prior_games,
            prior_anchor: self.prior_anchor,
            prior_wins: self.prior_wins,
            prior_at_root: self.prior_at_root,
            prior_deviation: self.prior_deviation,
            prior_swing: self.prior_swing,
            prior_on_small_boards: self.prior_on_small_boards,
            prune: self.prune,
            ucb: self.ucb,
            puct: self.puct,
            ucb_by_prior: self.ucb_by_prior,
            rave: self.rave,
            rave_doubt: self.rave_doubt,
            rave_inherited: self.rave_inherited,
            expand_after: self.expand_after,
            widen_after: self.widen_after,
            width: self.width,
            local_rewards: self.local_rewards,
            local_radius: self.local_radius,
            local_start: self.local_start,
            local_rave: self.local_rave,
            virtual_loss: self.virtual_loss,
        }
    }

    pub(crate) fn window_params(&self) -> WindowParams {
        WindowParams {
            kind: self.window,
            width: self.window_width,
            lead_width: self.window_lead_width,
            shift_share: self.window_shift_share,
            score_share: self.window_score_share,
        }
    }

    pub(crate) fn tier(&self) -> Tier {
        if self.simd { Tier::detect() } else { Tier::PORTABLE }
    }
}

/// The parser's own message would quote the whole line, however long.
fn not_toml(text: &str, cause: &toml::de::Error) -> Error {
    let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let number = before.matches('\n').count();
    let line = text.lines().nth(number).unwrap_or_default().trim();
    Error::Setting(format!("line {}, '{line:.60}': {}", number + 1, cause.message()))
}

fn check_format(value: &toml::Value) -> Result<()> {
    let version = value.as_str().map_or_else(|| value.to_string(), String::from);
    let cause = || format!("format {version} is unknown (this program reads {FORMAT})");
    (version == FORMAT).then_some(()).ok_or_else(|| Error::Setting(cause()))
}

fn is_tunable(key: &str) -> bool {
    SETTINGS
        .iter()
        .map(|setting| setting.key)
        .skip_while(|&it| it != FIRST_TUNABLE)
        .any(|it| it == key)
}

fn find(key: &str) -> Result<&'static Setting> {
    let wanted: String = key.trim().chars().take(64).collect();
    let spelling = wanted.to_lowercase().replace('-', "_");
    SETTINGS.iter().find(|setting| setting.key == spelling).ok_or_else(|| {
        let likeness = |key: &&str| strsim::jaro_winkler(key, &spelling);
        let keys = SETTINGS.iter().map(|setting| setting.key);
        let nearest = keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        Error::Setting(format!("unknown setting '{wanted}' (the nearest is '{nearest}')"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_toml_holds_every_default_with_its_help() {
        let shipped = include_str!("../../configs/default.toml").replace("\r\n", "\n");
        assert!(
            shipped.ends_with(&Config::default().to_toml()),
            "remake it with `mokumado config`"
        );
        assert_eq!(Config::from_toml(&shipped).unwrap(), Config::default());
    }

    #[test]
    fn changed_settings_survive_toml() {
        let mut config = Config::default();
        let changes =
            [("seed", "18446744073709551615"), ("weights", r#"C:\go\"x".w"#), ("seconds", "0.25")];
        for (key, value) in changes {
            config.set(key, value).unwrap();
            assert_eq!(config.get(key).unwrap(), value);
        }
        assert_eq!(Config::from_toml(&config.to_toml()).unwrap(), config);
    }

    #[test]
    fn old_line_ends_and_no_break_spaces_read_like_plain_ones() {
        let config = Config::from_toml("threads =\u{a0}2\rmemory = 64\r").unwrap();
        assert_eq!((config.threads, config.memory), (Some(2), 64));
        let cause = Config::from_toml("threads = 2\rmemory 64").unwrap_err().to_string();
        assert!(cause.starts_with("line 2, 'memory 64': "), "{cause}");
    }

    #[test]
    fn a_retired_setting_loads_from_a_file_but_cannot_be_set() {
        let mut config = Config::from_toml("in_flight = 4\nwindow = 'ramp'\nmemory = 64").unwrap();
        assert_eq!((config.get("window").unwrap(), config.memory), ("draw".into(), 64));
        assert!(config.set("in_flight", "4").is_err() && config.set("window", "ramp").is_err());
    }

    #[test]
    fn a_file_of_another_format_is_refused() {
        assert_eq!(Config::from_toml("format = 1").unwrap(), Config::default());
        assert!(Config::from_toml("format = 2").unwrap_err().to_string().contains("reads 1"));
    }

    #[test]
    fn a_mistake_is_named_and_changes_nothing() {
        let cases = [
            ("thraeds", "2", "unknown setting 'thraeds' (the nearest is 'threads')"),
            ("threads", "0", "threads must be a whole number from 1 to 1024, or auto, not '0'"),
            ("lag", "nan", "lag must be a number from 0 to 60, not 'nan'"),
            ("Playout-Policy", "x", "playout_policy must be one of learned, uniform, not 'x'"),
        ];
        for (key, value, message) in cases {
            let mut config = Config::default();
            assert_eq!(config.set(key, value).unwrap_err().to_string(), message);
            assert_eq!(config, Config::default());
        }
    }

    #[test]
    fn files_as_windows_saves_them_read_like_clean_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        let text = "\u{feff}threads = \"2\"\r\nmemory = 64.0\r\nweights = 'mine'\r\n";
        for bytes in
            [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()]
        {
            std::fs::write(&path, bytes).unwrap();
            let config = Config::load(&path).unwrap();
            assert_eq!((config.threads, config.memory), (Some(2), 64));
            assert_eq!(config.weights, Some(folder.path().join("mine")));
        }
    }
}
