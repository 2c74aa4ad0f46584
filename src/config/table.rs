//! Every setting, defined once.
//!
//! An entry here makes the field of [`Settings`], its default, its flag, its environment variable
//! and its key in the file. The first line of its comment is the flag's help. The whole comment
//! goes into `config/default.toml` and the table in `docs/settings.md`, which a test rewrites:
//! run `UPDATE_DOCS=1 cargo test --lib config`.

use super::flag::Flag;
use super::flag::Use::{self, Assignment, Check, FirstLesson, Play};
use super::value::Host;
use super::{LogFormat, PublicUrl, RoomName, Secret, TextEncoding, Value};
use crate::game::{Kind, Spec};
use std::net::{Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

/// One setting, as the flags, the environment and the file know it.
pub struct Key {
    pub name: &'static str,
    /// The heading that it stands under in `--help`.
    pub group: &'static str,
    pub flag: Flag,
    /// The lines of its comment in the table. The first is a summary, with no full stop.
    pub(super) comment: &'static [&'static str],
    pub(super) set: fn(&mut Settings, &str) -> Result<(), String>,
    pub(super) get: fn(&Settings) -> Option<toml::Value>,
    pub(super) differs: fn(&Settings, &Settings) -> bool,
}

impl Key {
    pub fn help(&self) -> &'static str {
        self.comment[0].trim()
    }

    pub fn is_used_in(&self, place: Use) -> bool {
        self.flag.uses.contains(&place)
    }

    pub fn flag_name(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn variable(&self) -> String {
        format!("NIMD_{}", self.name.to_uppercase())
    }
}

macro_rules! settings {
    ($($group:literal {
        $($(#[doc = $comment:literal])+ $field:ident: $type:ty = $default:expr, $flag:expr;)+
    })+) => {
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
            $($(pub(crate) $field: $type,)+)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($field: $default,)+)+ }
            }
        }

        pub const KEYS: &[Key] = &[$($(Key {
            name: stringify!($field),
            group: $group,
            comment: &[$($comment),+],
            flag: $flag,
            set: |settings, text| Value::read(text).map(|value| settings.$field = value),
            get: |settings| settings.$field.write(),
            differs: |one, other| one.$field != other.$field,
        },)+)+];
    };
}

const fn minutes(count: u64) -> Duration {
    Duration::from_secs(60 * count)
}

settings! {
    "The game" {
        /// The game that players start in, such as squares or chips 3 4 5
        game: Spec = Spec::classic(Kind::Chips),
            Flag::takes("GAME").used_in(&[FirstLesson, Play, Check]);

        /// The assignment and nothing else: no banner, no command but quit, one game
        /// It refuses variants.
        classic: bool = false,
            Flag::SWITCH.used_in(&[FirstLesson, Assignment, Play, Check]);

        /// Serve your own assignment from this TOML file, and nothing else
        /// There is then no room, board or records.
        assignment: Option<PathBuf> = None,
            Flag::takes("FILE").such_as("pebbles.toml").used_in(&[Assignment, Play]);

        /// How long the computer thinks before its move in chips and stones
        /// Bots never wait.
        think_delay: Duration = Duration::from_secs(3),
            Flag::takes("TIME").used_in(&[FirstLesson, Assignment, Play]);

        /// Whether players may ask for hints
        hints: bool = true,
            Flag::takes("BOOL").used_in(&[Assignment, Play, Check]);
    }

    "A class" {
        /// Keep records in nimd.db, and serve the pages
        /// They are on the game's host: at a named room's last port, else 4080, else a free one.
        /// A game on port 0 skips 4080.
        classroom: bool = false,
            Flag::SWITCH.used_in(&[FirstLesson]);

        /// Make the room last: each start carries on from the last
        /// It keeps records, and cannot go with `classic`.
        room: Option<RoomName> = None,
            Flag::takes("NAME").such_as("7b").used_in(&[FirstLesson]);

        /// Add the students of this class list to the room
        /// Each is given a lasting code. It needs `room`.
        roster: Option<PathBuf> = None,
            Flag::takes("FILE").such_as("7b.csv").used_in(&[FirstLesson]);

        /// Open the teacher's console in the browser at start
        open: bool = false,
            Flag::SWITCH;

        /// Show real names to other players and on the board
        show_names: bool = false,
            Flag::SWITCH;

        /// The SQLite file for records
        /// Unset, nothing is recorded unless `classroom` or `room` is set.
        db: Option<PathBuf> = None,
            Flag::takes("FILE").such_as("nimd.db");
    }

    "Reading a class list" {
        /// The roster's columns for the name, by heading or number, such as Forename,Surname
        /// Unset, they are found by their headings.
        roster_name: Option<String> = None,
            Flag::takes("COLUMNS").such_as("Forename,Surname");

        /// The roster's column for the id, or none
        roster_id: Option<String> = None,
            Flag::takes("COLUMN").such_as("none");

        /// The roster's sheet, by name or number, if its workbook has several
        roster_sheet: Option<String> = None,
            Flag::takes("SHEET").such_as("7b");

        /// The roster's encoding, if it is not Unicode, such as windows-1250
        roster_encoding: Option<TextEncoding> = None,
            Flag::takes("NAME").such_as("windows-1250");

        /// Whether the roster's first row is a heading that nimd does not know, or else a student
        roster_skip_first_row: Option<bool> = None,
            Flag::SWITCH.such_as("true");
    }

    "The network" {
        /// Address and port to serve on; port 0 picks a free one
        /// `[::]` is every interface, IPv4 and IPv6.
        listen: SocketAddr = (Ipv6Addr::UNSPECIFIED, 4000).into(),
            Flag::takes("ADDR").used_in(&[Assignment]);

        /// Serve the pages on this address and port
        /// Port 0 picks a new port at each start, in a named room too.
        web: Option<SocketAddr> = None,
            Flag::takes("ADDR").such_as("[::]:4080");

        /// The host name or address that students are told to use
        /// Unset, it is this machine's network address.
        public_host: Option<Host> = None,
            Flag::takes("HOST").such_as("nim.example.org").used_in(&[Assignment]);

        /// The address of the pages behind a proxy, such as https://nim.example.org/maths/
        /// The board, the QR codes, the slips and the teacher's link then give it.
        public_url: Option<PublicUrl> = None,
            Flag::takes("URL").such_as("https://nim.example.org/maths/");

        /// The teacher's secret, instead of a random one
        /// A named room keeps its random one. Under 12 characters, nimd warns. Other users of the
        /// machine can see a flag, so prefer the environment or the file.
        teacher_token: Option<Secret> = None,
            Flag::takes("TOKEN").such_as("a-long-random-text").used_in(&[Check]);
    }

    "Scripts and tests" {
        /// End each prompt with a line end, for scripts that read by lines
        prompt_newline: bool = false,
            Flag::SWITCH.used_in(&[Assignment, Play]);

        /// Make names, pairings, puzzles and the computer's mistakes repeatable
        /// A named room keeps its first. No secret comes from it.
        seed: Option<u64> = None,
            Flag::takes("N").such_as("1").used_in(&[Assignment, Play, Check]);

        /// The character that draws a chip
        chip: char = 'O',
            Flag::takes("CHAR").used_in(&[Play, Check]);
    }

    "Limits and logs" {
        /// Drop a player who types nothing for this long; 0 is never
        idle_timeout: Duration = minutes(30),
            Flag::takes("TIME").used_in(&[Assignment]);

        /// Drop a player who reads nothing for this long; 0 is never
        write_timeout: Duration = Duration::from_secs(30),
            Flag::takes("TIME").used_in(&[Assignment]);

        /// The time limit for a turn in a match; 0 is none
        turn_timeout: Duration = minutes(2),
            Flag::takes("TIME");

        /// How long in all a match waits for a dropped player
        match_wait: Duration = minutes(2),
            Flag::takes("TIME");

        /// How long a dropped player can resume
        resume_window: Duration = minutes(10),
            Flag::takes("TIME");

        /// The most players at once
        /// Browsers count too. nimd raises its limit on open files to fit, or lowers this and warns.
        max_connections: usize = 10_000,
            Flag::takes("N").used_in(&[Assignment]);

        /// The most players from one address; loopback is exempt
        /// A whole class often shares one. An IPv6 /64 counts as one address.
        max_per_address: usize = 1_000,
            Flag::takes("N").used_in(&[Assignment]);

        /// The most dropped players kept for resuming
        /// Those who never moved are forgotten first.
        max_dropped: usize = 10_000,
            Flag::takes("N");

        /// The most games recorded for one player
        /// A game counts once for each 100 moves begun.
        records_per_player: usize = 1_000,
            Flag::takes("N");

        /// The most games recorded in one run for guests, and as many for bots
        records_per_run: usize = 100_000,
            Flag::takes("N");

        /// Logs as text or json
        log_format: LogFormat = LogFormat::Text,
            Flag::takes("FORMAT").used_in(&[Assignment]);
    }
}
