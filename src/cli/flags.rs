//! Settings from flags, the environment and a file, resolved once.

use crate::config::{KEYS, Key, Settings, SettingsError};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use std::ffi::OsString;
use std::marker::PhantomData;
use std::path::PathBuf;

/// How help groups the settings. Those that are not named here are rare, and come last.
const GROUPS: [(&str, &[&str]); 5] = [
    ("The game", &["game", "classic", "assignment", "think_delay", "hints"]),
    ("A class", &["classroom", "room", "open", "show_names", "db"]),
    (
        "A class list",
        &[
            "roster",
            "roster_name",
            "roster_id",
            "roster_sheet",
            "roster_encoding",
            "roster_skip_first_row",
        ],
    ),
    ("The network", &["listen", "web", "public_host", "public_url", "teacher_token"]),
    ("Scripts and tests", &["prompt_newline", "seed", "chip"]),
];
const RARE: &str = "Limits and logs";

/// Which settings a subcommand offers.
pub trait KeySet {
    fn offers(name: &str) -> bool;

    /// Whether the subcommand reads this setting from the environment.
    fn heeds(name: &str) -> bool {
        Self::offers(name)
    }
}

pub struct ServerKeys;

impl KeySet for ServerKeys {
    fn offers(_: &str) -> bool {
        true
    }
}

/// For the subcommands that only need to find the records.
pub struct RecordKeys;

impl KeySet for RecordKeys {
    fn offers(name: &str) -> bool {
        name == "db"
    }

    /// Each of them has a `--room` of its own, with its own help.
    fn heeds(name: &str) -> bool {
        matches!(name, "db" | "room")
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
        KEYS.iter().filter(|key| K::offers(key.name))
    }

    /// `outer` holds the flags that came before the subcommand.
    pub fn settings(&self, outer: &Flags<ServerKeys>) -> Result<Settings, SettingsError> {
        let settings = self.unchecked_settings(outer)?;
        settings.check().map(|()| settings)
    }

    pub fn unchecked_settings(&self, outer: &Flags<ServerKeys>) -> Result<Settings, SettingsError> {
        let mut settings = Settings::default();
        if let Some(file) = self.settings_file(outer) {
            settings.load(&file)?;
        }
        for key in KEYS.iter().filter(|key| K::heeds(key.name)) {
            if let Some(value) = variable(&key.variable()) {
                settings.set_from(&key.variable(), key, &value.to_string_lossy())?;
            }
        }
        for (key, value) in outer.given.iter().chain(&self.given) {
            settings.set_from(&format!("--{}", key.flag()), key, value)?;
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
        let mut flags: Vec<_> = Self::keys().map(|key| (place_in_help(key), flag(key))).collect();
        flags.sort_by_key(|&(place, _)| place);
        let is_long_list = flags.len() == KEYS.len();
        let headed = flags.into_iter().map(|((group, _), flag)| {
            let heading = GROUPS.get(group).map_or(RARE, |&(heading, _)| heading);
            flag.help_heading(is_long_list.then_some(heading))
        });
        command.arg(config).args(headed)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// The index of a setting's group, and its index in that group.
fn place_in_help(key: &Key) -> (usize, usize) {
    let mut groups = GROUPS.iter().enumerate();
    let place = groups.find_map(|(group, (_, names))| {
        Some((group, names.iter().position(|&name| name == key.name)?))
    });
    place.unwrap_or((GROUPS.len(), 0))
}

fn flag(key: &Key) -> Arg {
    let flag = Arg::new(key.name).long(key.flag());
    let Some(placeholder) = key.placeholder else {
        // `--classic=false` undoes what a file or the environment has set.
        return flag
            .help(key.help)
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true");
    };
    let default = key.default_text().map(|text| format!(" [default: {text}]")).unwrap_or_default();
    // So that `-1s` gets the message about negative times, and not one about unknown flags.
    flag.help(format!("{}{default}", key.help))
        .value_name(placeholder)
        .allow_hyphen_values(matches!(placeholder, "TIME" | "N"))
        .value_hint(if placeholder == "FILE" { ValueHint::FilePath } else { ValueHint::Other })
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
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
