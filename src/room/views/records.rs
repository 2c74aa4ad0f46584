//! What the records keep of a game and of a player.

use crate::game::practice::Skill;
use crate::game::{Game, Side};
use crate::room::data::live_game::Purpose;
use crate::room::data::name::Name;
use crate::room::data::player::{History, Presence};
use crate::room::data::time::Date;
use crate::room::effects::FinishedGame;
pub use crate::room::effects::Participant;
use crate::room::state::Room;
use std::sync::Arc;
use std::time::SystemTime;

/// A game that is over, as the records keep it. A forfeit may have no moves.
pub struct Finished {
    pub number: u64,
    pub started: SystemTime,
    pub ended: SystemTime,
    pub game: Game,
    /// By side; `None` is the computer.
    pub players: [Option<Participant>; 2],
    pub winner: Option<Side>,
    pub reason: &'static str,
    pub assisted: bool,
    /// It came faster than its player's pace allows.
    pub beyond_pace: bool,
    /// `free`, `round`, `practice` or `tournament`.
    pub purpose: &'static str,
    pub tournament: Option<u32>,
    pub round: Option<u32>,
}

/// The latest facts about a player.
#[derive(Default)]
pub struct PlayerRecord {
    pub name: String,
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
    pub student: Option<StudentRow>,
    /// When they were last here.
    pub seen: Option<SystemTime>,
    /// That was since the server started, so they belong to this run.
    pub is_in_this_run: bool,
    pub skills: Vec<SkillRow>,
    /// A running total, which falls when a bye is taken back. After a merge it includes the guest's.
    pub byes: u32,
}

#[derive(Debug, PartialEq)]
pub struct StudentRow {
    pub id: Option<String>,
    /// It is empty while they are removed.
    pub code: String,
}

/// Running totals of practice.
pub struct SkillRow {
    pub skill: &'static str,
    pub bot: bool,
    pub attempts: u32,
    pub solved: u32,
    pub mastered: Option<SystemTime>,
}

impl FinishedGame {
    /// The game as the records keep it. Returns `None` for a game that does not count.
    pub fn record(&self, ended: Date) -> Option<Finished> {
        let live = &self.live;
        if !live.counts() {
            return None;
        }
        let ending = live.ending?;
        let purpose = match live.purpose {
            Purpose::Free | Purpose::Reopened => "free",
            Purpose::Puzzle(_) => "practice",
            Purpose::Tournament { .. } => "tournament",
            Purpose::Round => "round",
        };
        let (tournament, round) = match live.purpose {
            Purpose::Tournament { number, round } => (Some(number), Some(round.into())),
            _ => (None, None),
        };
        Some(Finished {
            number: live.id.0,
            started: live.started.into(),
            ended: ended.into(),
            game: live.game.clone(),
            players: self.participants.clone(),
            winner: ending.winner,
            reason: ending.reason.into(),
            assisted: live.assisted,
            beyond_pace: live.beyond_pace,
            purpose,
            tournament,
            round,
        })
    }
}

impl Room {
    /// A player's row in the records. Returns `None` if the records need only their games.
    pub fn record_of(&self, name: Name, today: Date) -> Option<PlayerRecord> {
        let player = self.players.get(name).filter(|player| player.is_on_record)?;
        let seen = if player.presence == Presence::Here { Some(today) } else { player.seen() };
        let has_code = player.presence != Presence::Removed;
        Some(PlayerRecord {
            name: name.to_string(),
            real_name: player.real_name.clone(),
            bot: player.bot,
            student: player.student.as_ref().map(|student| StudentRow {
                id: student.id.clone(),
                code: if has_code { player.code.to_string() } else { String::new() },
            }),
            seen: seen.map(Into::into),
            is_in_this_run: seen.is_some() && player.restarts_when_seen == self.counters.restarts,
            skills: player.history.as_deref().map(skill_rows).unwrap_or_default(),
            byes: player.byes(),
        })
    }
}

fn skill_rows(history: &History) -> Vec<SkillRow> {
    let mut rows = Vec::new();
    for bot in [false, true] {
        for skill in Skill::ALL {
            let done = history.practice.of(bot).of(skill);
            if done.attempts > 0 {
                rows.push(SkillRow {
                    skill: skill.name(),
                    bot,
                    attempts: done.attempts,
                    solved: done.solved,
                    mastered: done.mastered_at.map(|date| Date(date).into()),
                });
            }
        }
    }
    rows
}
