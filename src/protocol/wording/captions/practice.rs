//! The captions of a puzzle, and of a player's progress.

use super::Status;
use super::game::{puzzle_matchup, rules};
use crate::game::Description;
use crate::game::practice::Skill;
use crate::protocol::wording::practice::{after_mastery, solved_so_far, streak_so_far};
use crate::room::{ProgressReport, SkillReport};
use serde::Serialize;

/// A puzzle's question.
#[derive(Serialize)]
pub struct Puzzle {
    #[serde(flatten)]
    status: Status,
    matchup: String,
}

#[derive(Serialize)]
pub struct Progress {
    /// These are in the order of the message's `skills`.
    skills: Vec<SkillCaptions>,
    /// Only the puzzle that has just mastered a skill has this.
    mastery: Option<Mastery>,
}

#[derive(Serialize)]
struct SkillCaptions {
    /// What the skill's row of dots shows.
    streak: String,
    note: String,
}

#[derive(Serialize)]
struct Mastery {
    #[serde(flatten)]
    status: Status,
    next: String,
}

impl Puzzle {
    pub fn of(skill: Skill, game: &Description) -> Self {
        let detail = format!("{} Choose well, and you can win.", rules(game));
        Self { status: Status::new("Go first or second?", detail), matchup: puzzle_matchup(skill) }
    }
}

impl Progress {
    pub fn of(report: &ProgressReport) -> Self {
        Self { mastery: Mastery::of(report), ..Self::of_skills(&report.skills) }
    }

    pub fn of_skills(skills: &[SkillReport]) -> Self {
        Self { skills: skills.iter().map(SkillCaptions::of).collect(), mastery: None }
    }
}

impl SkillCaptions {
    fn of(skill: &SkillReport) -> Self {
        let note = match skill.attempts {
            0 => skill.title.to_owned(),
            _ => format!("{} · {}", skill.title, solved_so_far(skill)),
        };
        Self { streak: streak_so_far(skill), note }
    }
}

impl Mastery {
    fn of(report: &ProgressReport) -> Option<Self> {
        let puzzle = report.last.as_ref().filter(|puzzle| puzzle.newly_mastered)?;
        let done = report.skills.iter().find(|done| done.skill == puzzle.skill)?;
        let status = Status::new(
            format!("You have mastered {}!", done.skill),
            format!("That is {} in a row, and you get a point.", done.goal),
        );
        Some(Self { status, next: after_mastery(report, puzzle).news })
    }
}
