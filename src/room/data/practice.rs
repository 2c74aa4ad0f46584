//! What the room keeps and tells of practice.

use crate::game::Setup;
use crate::game::practice::{Explanation, Outcome, Progress, STREAK_TO_MASTER, Skill, Standing};
use serde::{Deserialize, Serialize};

/// Which puzzles come next: those of one skill, or else of the first that is not mastered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub skill: Option<Skill>,
}

/// A puzzle whose player is still to choose who starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub skill: Skill,
    pub setup: Setup,
    pub assisted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ProgressReport {
    pub skills: [SkillReport; 4],
    /// The puzzle that has just ended, if that is why it is told.
    #[serde(flatten)]
    pub last: Option<PuzzleReport>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SkillReport {
    pub skill: Skill,
    pub title: &'static str,
    pub attempts: u32,
    pub solved: u32,
    pub streak: u32,
    /// The streak that masters it.
    pub goal: u32,
    pub mastered: bool,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PuzzleReport {
    pub skill: Skill,
    pub outcome: Outcome,
    pub newly_mastered: bool,
    /// The skill that the teacher holds everyone to.
    #[serde(skip)]
    pub locked_to: Option<Skill>,
    /// The first wrong decision, and help.
    pub explanation: Option<Explanation>,
}

impl ProgressReport {
    pub fn of(progress: &Progress) -> Self {
        let skills = Skill::ALL.map(|skill| {
            let done = progress.of(skill);
            SkillReport {
                skill,
                title: skill.title(),
                attempts: done.attempts,
                solved: done.solved,
                streak: done.streak,
                goal: STREAK_TO_MASTER,
                mastered: done.is_mastered(),
                standing: done.standing(),
            }
        });
        Self { skills, last: None }
    }
}
