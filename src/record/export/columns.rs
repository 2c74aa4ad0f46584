//! The columns of each sheet, in the order in which its query gives them.

use crate::game::practice::Skill;

/// A column's heading, and what kind of value its cells have.
#[derive(Clone, Copy)]
pub struct Column(pub &'static str, pub Kind);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A number, or text that nimd made.
    Plain,
    Boolean,
    /// Text that a person typed.
    RealName,
    /// An id from a class list.
    Id,
    Moves,
    /// One stored value, which becomes three columns for each skill. It must come last.
    Skills,
}

use Kind::{Boolean, Id, Moves, Plain, RealName, Skills};

pub const BY_PLAYER: &[Column] = &[
    Column("run", Plain),
    Column("name", Plain),
    Column("real_name", RealName),
    Column("games", Plain),
    Column("wins", Plain),
    Column("assisted_games", Plain),
    Column("thrown_away", Plain),
    Column("bot", Boolean),
    Column("tournament_points", Plain),
    Column("skills", Skills),
];

pub const BY_STUDENT: &[Column] = &[
    Column("id", Id),
    Column("real_name", RealName),
    Column("name", Plain),
    Column("games", Plain),
    Column("wins", Plain),
    Column("assisted_games", Plain),
    Column("thrown_away", Plain),
    Column("last_seen_utc", Plain),
    Column("bot", Boolean),
    Column("tournament_points", Plain),
    Column("skills", Skills),
];

pub const BY_GAME: &[Column] = &[
    Column("run", Plain),
    Column("number", Plain),
    Column("started_utc", Plain),
    Column("ended_utc", Plain),
    Column("game", Plain),
    Column("player", Plain),
    Column("player_real_name", RealName),
    Column("opponent", Plain),
    Column("opponent_real_name", RealName),
    Column("winner", Plain),
    Column("reason", Plain),
    Column("assisted", Boolean),
    Column("player_thrown_away", Plain),
    Column("opponent_thrown_away", Plain),
    Column("player_is_bot", Boolean),
    Column("opponent_is_bot", Boolean),
    Column("moves", Moves),
    Column("purpose", Plain),
    Column("tournament", Plain),
    Column("round", Plain),
];

pub const CODES: &[Column] = &[
    Column("id", Id),
    Column("real_name", RealName),
    Column("name", Plain),
    Column("code", Plain),
];

const SKILL_FIGURES: [&str; 3] = ["attempts", "solved", "mastered_utc"];

/// The headings as they are written, with those of each skill spelled out.
pub fn headings(columns: &[Column]) -> Vec<String> {
    let mut headings = Vec::new();
    for &Column(heading, kind) in columns {
        if kind == Skills {
            for skill in Skill::ALL.map(Skill::name) {
                headings.extend(SKILL_FIGURES.map(|figure| format!("{skill}_{figure}")));
            }
        } else {
            headings.push(heading.to_owned());
        }
    }
    headings
}
