//! How times, moves and skills are spelled in the file.

use super::SkillRow;
use crate::game::Move;
use crate::game::practice::Skill;
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use std::time::{Duration, SystemTime};

/// From 1970 to the last second of the year 9999, after which a year no longer fits in four digits.
const LATEST: Duration = Duration::from_secs(253_402_300_799);

/// The form that both SQLite's date functions and spreadsheets read as a time.
pub fn timestamp(time: SystemTime) -> String {
    let time = time.clamp(SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH + LATEST);
    humantime::format_rfc3339_millis(time).to_string().replace('T', " ").replace('Z', "")
}

pub fn read_timestamp(text: &str) -> Option<SystemTime> {
    humantime::parse_rfc3339_weak(text).ok()
}

pub fn encode_moves(moves: &[Move]) -> String {
    let mut text = String::with_capacity(moves.len() * 4);
    for Move { pile, count } in moves {
        let _ = write!(text, "{pile}:{count} ");
    }
    text.pop();
    text
}

pub fn decode_moves(text: &str) -> Option<Vec<Move>> {
    let decode = |word: &str| {
        let (pile, count) = word.split_once(':')?;
        Some(Move { pile: pile.parse().ok()?, count: count.parse().ok()? })
    };
    text.split_whitespace().map(decode).collect()
}

#[derive(Serialize, Deserialize)]
struct StoredSkill {
    skill: String,
    bot: bool,
    attempts: u32,
    solved: u32,
    mastered_at: Option<String>,
}

impl StoredSkill {
    fn of(row: &SkillRow) -> Self {
        Self {
            skill: row.skill.to_owned(),
            bot: row.bot,
            attempts: row.attempts,
            solved: row.solved,
            mastered_at: row.mastered.map(timestamp),
        }
    }

    fn into_row(self) -> Option<SkillRow> {
        Some(SkillRow {
            skill: self.skill.parse::<Skill>().ok()?.name(),
            bot: self.bot,
            attempts: self.attempts,
            solved: self.solved,
            mastered: self.mastered_at.as_deref().and_then(read_timestamp),
        })
    }
}

/// Returns `None` for a player who has not practised.
pub fn encode_skills(skills: &[SkillRow]) -> Option<String> {
    let tried = skills.iter().filter(|row| row.attempts > 0 || row.mastered.is_some());
    let stored: Vec<_> = tried.map(StoredSkill::of).collect();
    if stored.is_empty() {
        return None;
    }
    serde_json::to_string(&stored).ok()
}

/// A skill that cannot be read is left out.
pub fn decode_skills(text: &str) -> Vec<SkillRow> {
    let stored: Vec<StoredSkill> = serde_json::from_str(text).unwrap_or_default();
    stored.into_iter().filter_map(StoredSkill::into_row).collect()
}
