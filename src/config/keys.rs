//! The one table from which flags, environment variables and file keys are all made.

use super::{Settings, SettingsError, Value};
use crate::text::printable;

pub struct Key {
    pub name: &'static str,
    /// What help calls the value; `None` for a switch, which needs none.
    pub placeholder: Option<&'static str>,
    pub help: &'static str,
    pub(super) set: fn(&mut Settings, &str) -> Result<(), String>,
    pub(super) get: fn(&Settings) -> Option<toml::Value>,
}

macro_rules! keys {
    ($($field:ident $($placeholder:literal)? => $help:literal,)*) => {
        &[$(Key {
            name: stringify!($field),
            placeholder: [$($placeholder,)? ""].split_last().unwrap().1.first().copied(),
            help: $help,
            set: |settings, text| Value::read(text).map(|value| settings.$field = value),
            get: |settings| settings.$field.write(),
        }),*]
    };
}

pub const KEYS: &[Key] = keys! {
    listen "ADDR" => "Address and port to serve on; port 0 picks a free one",
    game "GAME" => "The game that players start in, such as squares or chips 3 4 5",
    classic => "The assignment and nothing else: no banner, no command but quit, one game",
    assignment "FILE" => "Serve your own assignment from this TOML file, and nothing else",
    think_delay "TIME" => "How long the computer thinks before its move in chips and stones",
    chip "CHAR" => "The character that draws a chip",
    prompt_newline => "End each prompt with a line end, for scripts that read by lines",
    hints "BOOL" => "Whether players may ask for hints",
    seed "N" => "Make names, pairings, puzzles and the computer's mistakes repeatable",
    show_names => "Show real names to other players and on the board",
    classroom => "Keep records in nimd.db, and serve the pages on port 4080",
    room "NAME" => "Make the room last: each start carries on where the last one stopped",
    roster "FILE" => "Add the students of this class list to the room",
    roster_name "COLUMNS" => "The roster's columns for the name, by heading or number, such as Forename,Surname",
    roster_id "COLUMN" => "The roster's column for the id, or none",
    roster_sheet "SHEET" => "The roster's sheet, by name or number, if its workbook has several",
    roster_encoding "NAME" => "The roster's encoding, if it is not Unicode, such as windows-1250",
    roster_skip_first_row => "The roster's first row is a heading that nimd does not know",
    db "FILE" => "The SQLite file for records",
    web "ADDR" => "Serve the pages on this address and port",
    public_host "HOST" => "The host name or address that students are told to use",
    public_url "URL" => "The address of the pages behind a proxy, such as https://nim.example.org/maths/",
    teacher_token "TOKEN" => "The teacher's secret, instead of a random one",
    open => "Open the teacher's console in the browser at start",
    idle_timeout "TIME" => "Drop a player who types nothing for this long; 0 is never",
    write_timeout "TIME" => "Drop a player who reads nothing for this long; 0 is never",
    turn_timeout "TIME" => "The time limit for a turn in a match; 0 is none",
    match_wait "TIME" => "How long in all a match waits for a dropped player",
    resume_window "TIME" => "How long a dropped player can resume",
    max_connections "N" => "The most players at once",
    max_per_address "N" => "The most players from one address; loopback is exempt",
    max_dropped "N" => "The most dropped players kept for resuming",
    records_per_player "N" => "The most games recorded for one player",
    records_per_run "N" => "The most games recorded in one run for people, and as many for scripts",
    log_format "FORMAT" => "Logs as text or json",
};

impl Key {
    pub fn find(name: &str) -> Result<&'static Self, SettingsError> {
        KEYS.iter().find(|key| key.name == name).ok_or_else(|| {
            let likeness = |key: &Key| strsim::jaro_winkler(key.name, &name.to_lowercase());
            let nearest = KEYS.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let cure = match nearest.filter(|key| likeness(key) > 0.85) {
                Some(key) => format!("did you mean {}?", key.name),
                None => {
                    let names: Vec<_> = KEYS.iter().map(|key| key.name).collect();
                    format!("the settings are top-level keys: {}", names.join(", "))
                }
            };
            SettingsError(format!("unknown setting \"{}\"; {cure}", printable(name)))
        })
    }

    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn variable(&self) -> String {
        format!("NIMD_{}", self.name.to_uppercase())
    }

    /// The built-in default, as it would be typed after the flag.
    pub fn default_text(&self) -> Option<String> {
        (self.get)(&Settings::default()).as_ref().and_then(super::file::as_typed)
    }
}
