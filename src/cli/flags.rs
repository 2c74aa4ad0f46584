//! Settings from flags, the environment and a file, resolved once.

use crate::config::{KEYS, Key, Settings, SettingsError, Use};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use std::ffi::OsString;
use std::marker::PhantomData;
use std::path::PathBuf;

/// Which settings a subcommand offers.
pub trait KeySet {
    fn offers(key: &Key) -> bool;

    /// Whether the subcommand reads this setting from the environment.
    fn heeds(key: &Key) -> bool {
        Self::offers(key)
    }
}

pub struct ServerKeys;

impl KeySet for ServerKeys {
    fn offers(_: &Key) -> bool {
        true
    }
}

/// For the subcommands that only need to find the records.
pub struct RecordKeys;

impl KeySet for RecordKeys {
    fn offers(key: &Key) -> bool {
        key.name == "db"
    }

    /// Each of them has a `--room` of its own, with its own help.
    fn heeds(key: &Key) -> bool {
        matches!(key.name, "db" | "room")
    }
}

pub struct Flags<K> {
    config: Option<PathBuf>,
    given: Vec<(&'static Key, String)>,
    keys: PhantomData<K>,
}

impl<K> Default for Flags<K> {
    fn default() -> Self {
        Self { config: None, given: Vec::new(), keys: PhantomData }
    }
}

impl<K: KeySet> Flags<K> {
    fn keys() -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(|key| K::offers(key))
    }

    /// `outer` holds the flags that came before the subcommand.
    pub fn settings(&self, outer: &Flags<ServerKeys>) -> Result<Settings, SettingsError> {
        let settings = self.unchecked_settings(outer)?;
        settings.check()?;
        Ok(settings)
    }

    /// For a subcommand that starts no server, and so need not refuse settings that would clash in one.
    pub fn unchecked_settings(&self, outer: &Flags<ServerKeys>) -> Result<Settings, SettingsError> {
        let mut settings = Settings::default();
        if let Some(file) = self.settings_file(outer) {
            settings.load(&file)?;
        }
        for key in KEYS.iter().filter(|key| K::heeds(key)) {
            if let Some(value) = variable(&key.variable()) {
                settings.set_from(&key.variable(), key, &value.to_string_lossy())?;
            }
        }
        for (key, value) in outer.given.iter().chain(&self.given) {
            settings.set_from(&format!("--{}", key.flag_name()), key, value)?;
        }
        Ok(settings)
    }

    fn settings_file(&self, outer: &Flags<ServerKeys>) -> Option<PathBuf> {
        let given = self.config.clone().or_else(|| outer.config.clone());
        given.or_else(|| variable("NIMD_CONFIG").map(PathBuf::from))
    }

    /// The settings' own file and those that they name. No command's output may replace one.
    pub fn files_named(&self, outer: &Flags<ServerKeys>, settings: &Settings) -> Vec<PathBuf> {
        let mut files = vec![settings.records_to_read()];
        files.extend(self.settings_file(outer));
        files.extend(settings.roster.clone());
        files.extend(settings.assignment.clone());
        files
    }
}

/// An empty variable is how a shell or a container says that it is not set.
fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

impl<K: KeySet> Args for Flags<K> {
    fn augment_args(command: Command) -> Command {
        let config = Arg::new("config")
            .long("config")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("A TOML file of settings");
        let is_long_list = Self::keys().count() == KEYS.len();
        if !is_long_list {
            return command.arg(config).args(Self::keys().map(flag));
        }
        // `-h` has what a first lesson needs, and `--help` has everything.
        let grouped = Self::keys().map(|key| {
            flag(key).help_heading(key.group).hide_short_help(!key.is_used_in(Use::FirstLesson))
        });
        command.arg(config.hide_short_help(true)).args(grouped)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn flag(key: &Key) -> Arg {
    let flag = Arg::new(key.name).long(key.flag_name());
    let Some(value_name) = key.flag.value_name else {
        // `--classic=false` undoes what a file or the environment has set.
        return flag
            .help(key.help())
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true");
    };
    let default = key.default_text().map(|text| format!(" [default: {text}]")).unwrap_or_default();
    // With this, `-1s` gets the message about negative times, and not one about unknown flags.
    let may_look_negative = matches!(value_name, "TIME" | "N");
    flag.help(format!("{}{default}", key.help()))
        .value_name(value_name)
        .allow_hyphen_values(may_look_negative)
        .value_hint(if value_name == "FILE" { ValueHint::FilePath } else { ValueHint::Other })
}

impl<K: KeySet> FromArgMatches for Flags<K> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::keys()
            .filter_map(|key| Some((key, matches.get_one::<String>(key.name)?.clone())));
        Ok(Self {
            config: matches.get_one("config").cloned(),
            given: given.collect(),
            keys: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
