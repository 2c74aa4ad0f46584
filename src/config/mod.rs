//! Settings: their defaults, how each is read from text, and the file format.

mod file;
mod keys;
mod public_url;
mod room_name;
mod value;

pub(crate) use keys::{KEYS, Key};
pub(crate) use public_url::{PublicUrl, with_brackets};
pub(crate) use room_name::RoomName;
pub(crate) use value::{LogFormat, Secret, TextEncoding, Value, read_time};

use crate::game::{Kind, Spec};
use crate::text::printable;
use std::net::{Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

/// Where `--classroom` and `--room` keep records, and where `export` and `prune` look for them.
const CLASSROOM_DB: &str = "nimd.db";

/// The settings that mean something when an assignment file is served.
const WITH_AN_ASSIGNMENT: [&str; 13] = [
    "assignment",
    "classic",
    "hints",
    "think_delay",
    "prompt_newline",
    "seed",
    "listen",
    "public_host",
    "idle_timeout",
    "write_timeout",
    "max_connections",
    "max_per_address",
    "log_format",
];

/// Everything that a server can be told. The keys and values are those of the settings file.
///
/// ```
/// let mut settings = nimd::Settings::default();
/// settings.set("think_delay", "0.5")?;
/// assert!(settings.to_toml().contains("think_delay = \"500ms\""));
/// assert!(settings.set("think_delay", "-1").is_err());
/// # Ok::<(), nimd::SettingsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) listen: SocketAddr,
    pub(crate) game: Spec,
    pub(crate) classic: bool,
    pub(crate) assignment: Option<PathBuf>,
    pub(crate) think_delay: Duration,
    pub(crate) chip: char,
    pub(crate) prompt_newline: bool,
    pub(crate) hints: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) show_names: bool,
    pub(crate) classroom: bool,
    pub(crate) room: Option<RoomName>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) roster_name: Option<String>,
    pub(crate) roster_id: Option<String>,
    pub(crate) roster_sheet: Option<String>,
    pub(crate) roster_encoding: Option<TextEncoding>,
    pub(crate) roster_skip_first_row: bool,
    pub(crate) db: Option<PathBuf>,
    pub(crate) web: Option<SocketAddr>,
    pub(crate) public_host: Option<value::Host>,
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) teacher_token: Option<Secret>,
    pub(crate) open: bool,
    pub(crate) idle_timeout: Duration,
    pub(crate) write_timeout: Duration,
    pub(crate) turn_timeout: Duration,
    pub(crate) match_wait: Duration,
    pub(crate) resume_window: Duration,
    pub(crate) max_connections: usize,
    pub(crate) max_per_address: usize,
    pub(crate) max_dropped: usize,
    pub(crate) records_per_player: usize,
    pub(crate) records_per_run: usize,
    pub(crate) log_format: LogFormat,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            listen: (Ipv6Addr::UNSPECIFIED, 4000).into(),
            game: Spec::classic(Kind::Chips),
            classic: false,
            assignment: None,
            think_delay: Duration::from_secs(3),
            chip: 'O',
            prompt_newline: false,
            hints: true,
            seed: None,
            show_names: false,
            classroom: false,
            room: None,
            roster: None,
            roster_name: None,
            roster_id: None,
            roster_sheet: None,
            roster_encoding: None,
            roster_skip_first_row: false,
            db: None,
            web: None,
            public_host: None,
            public_url: None,
            teacher_token: None,
            open: false,
            idle_timeout: Duration::from_secs(30 * 60),
            write_timeout: Duration::from_secs(30),
            turn_timeout: Duration::from_secs(2 * 60),
            match_wait: Duration::from_secs(2 * 60),
            resume_window: Duration::from_secs(10 * 60),
            max_connections: 10_000,
            max_per_address: 1_000,
            max_dropped: 10_000,
            records_per_player: 1_000,
            records_per_run: 100_000,
            log_format: LogFormat::Text,
        }
    }
}

/// A setting that cannot be used. It displays the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

impl Settings {
    /// Changes one setting, with the value written as it would be after a flag.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        self.set_from(key, Key::find(key)?, value)
    }

    /// As [`Self::set`]; an error begins with `source`, the place where the value was found.
    pub(crate) fn set_from(
        &mut self,
        source: &str,
        key: &Key,
        value: &str,
    ) -> Result<(), SettingsError> {
        (key.set)(self, value).map_err(|why| SettingsError(printable(&format!("{source}: {why}"))))
    }

    /// Refuses settings that are each valid but contradict one another.
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        let usual = Self::default();
        // The token is never written out, so it cannot be compared as the others are.
        let is_changed = |key: &&Key| match key.name {
            "teacher_token" => self.teacher_token.is_some(),
            _ => (key.get)(self) != (key.get)(&usual),
        };
        let mut changed = KEYS.iter().filter(is_changed);
        if self.assignment.is_some()
            && let Some(key) = changed.find(|key| !WITH_AN_ASSIGNMENT.contains(&key.name))
        {
            return Err(SettingsError(format!(
                "--assignment serves its file's game and nothing else, with no room, board or \
                 records; leave out --{}",
                key.flag()
            )));
        }
        if self.classic && !self.game.is_classic() {
            return Err(SettingsError(format!(
                "--classic plays only the two assignments, and \"{}\" is a variant; \
                 name chips or squares, or leave out --classic",
                self.game
            )));
        }
        if self.classic && self.room.is_some() {
            let why = "--classic shows no codes, so nobody could come back to a --room; \
                       leave out one of them (--db alone keeps records)";
            return Err(SettingsError(why.into()));
        }
        if self.roster.is_some() && self.room.is_none() {
            let why = "--roster gives students to a room that lasts; name one with --room";
            return Err(SettingsError(why.into()));
        }
        Ok(())
    }

    /// For `play` and `check`, which may read a class's settings file but must not touch the class.
    pub(crate) fn without_class(self) -> Self {
        Self { classroom: false, web: None, db: None, room: None, roster: None, ..self }
    }

    /// The file that `export` and `prune` work on.
    pub(crate) fn records_to_read(&self) -> PathBuf {
        self.db.clone().unwrap_or_else(|| CLASSROOM_DB.into())
    }

    /// The file for records, if they are on.
    pub(crate) fn records_file(&self) -> Option<PathBuf> {
        self.db
            .clone()
            .or_else(|| (self.classroom || self.room.is_some()).then(|| CLASSROOM_DB.into()))
    }
}
