//! How times, moves and skills are spelled in the file.

use super::SkillRow;
use crate::game::Move;
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use std::time::SystemTime;

/// The form that both SQLite's date functions and spreadsheets read as a time.
pub fn timestamp(time: SystemTime) -> String {
    let time = time.max(SystemTime::UNIX_EPOCH);
    humantime::format_rfc3339_millis(time).to_string().replace('T', " ").replace('Z', "")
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
pub struct StoredSkill {
    pub skill: String,
    pub bot: bool,
    pub attempts: u32,
    pub solved: u32,
    pub mastered_at: Option<String>,
}

/// `None` for a player who has not practised.
pub fn encode_skills(skills: &[SkillRow]) -> Option<String> {
    let tried = skills.iter().filter(|row| row.attempts > 0 || row.mastered.is_some());
    let stored: Vec<_> = tried
        .map(|&SkillRow { skill, bot, attempts, solved, mastered }| StoredSkill {
            skill: skill.to_owned(),
            bot,
            attempts,
            solved,
            mastered_at: mastered.map(timestamp),
        })
        .collect();
    serde_json::to_string(&stored).ok().filter(|_| !stored.is_empty())
}
