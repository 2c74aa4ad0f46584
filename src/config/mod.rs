//! Settings: their defaults, how each is read from text, and the file format.

#[cfg(test)]
mod docs;
mod file;
mod flag;
mod public_url;
mod room_name;
mod table;
mod value;

pub(crate) use flag::Use;
pub(crate) use public_url::{PublicUrl, with_brackets};
pub(crate) use room_name::RoomName;
pub use table::Settings;
pub(crate) use table::{KEYS, Key};
pub(crate) use value::{LogFormat, Secret, TextEncoding, Value, read_time};

use crate::text::printable;
use std::path::PathBuf;

/// Where `--classroom` and `--room` keep records, and where `export` and `prune` look for them.
const CLASSROOM_DB: &str = "nimd.db";

/// A setting that cannot be used. It displays the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

/// The setting with this name. The error suggests the nearest one.
fn find_key(name: &str) -> Result<&'static Key, SettingsError> {
    if let Some(key) = KEYS.iter().find(|key| key.name == name) {
        return Ok(key);
    }
    let likeness = |key: &Key| strsim::jaro_winkler(key.name, &name.to_lowercase());
    let nearest = KEYS.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let cure = match nearest.filter(|key| likeness(key) > 0.85) {
        Some(key) => format!("did you mean {}?", key.name),
        None => {
            let names: Vec<_> = KEYS.iter().map(|key| key.name).collect();
            format!("the settings are top-level keys: {}", names.join(", "))
        }
    };
    Err(SettingsError(format!("unknown setting \"{}\"; {cure}", printable(name))))
}

impl Key {
    /// The built-in default, as it would be typed after the flag.
    pub fn default_text(&self) -> Option<String> {
        (self.get)(&Settings::default()).as_ref().and_then(file::as_typed)
    }
}

impl Settings {
    /// Changes one setting, with the value written as it would be after a flag.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        self.set_from(key, find_key(key)?, value)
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
        let is_out_of_place =
            |key: &&Key| (key.differs)(self, &usual) && !key.is_used_in(Use::Assignment);
        if self.assignment.is_some()
            && let Some(key) = KEYS.iter().find(is_out_of_place)
        {
            return Err(SettingsError(format!(
                "--assignment serves its file's game and nothing else, with no room, board or \
                 records; leave out --{}",
                key.flag_name()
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
        let are_on = self.db.is_some() || self.classroom || self.room.is_some();
        are_on.then(|| self.records_to_read())
    }
}
