//! The words of a player's progress. What a puzzle teaches is worded beside the puzzles.

use crate::game::practice::{Outcome, Standing};
use crate::room::{ProgressReport, PuzzleReport, SkillReport};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

/// What follows a skill that has just been mastered.
pub(super) struct AfterMastery {
    pub news: String,
    /// What to type in order to go on. A page has a button for it instead.
    advice: Option<&'static str>,
}

impl Display for ProgressReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.last {
            Some(puzzle) => write_puzzle(f, self, puzzle),
            None => write_table(f, &self.skills),
        }
    }
}

impl Standing {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::NotBegun => "not begun",
            Self::Trying => "trying",
            Self::Stuck => "stuck",
            Self::Mastered => "mastered",
        }
    }
}

/// Says how a puzzle went.
fn write_puzzle(
    f: &mut Formatter<'_>,
    report: &ProgressReport,
    puzzle: &PuzzleReport,
) -> fmt::Result {
    if let Some(explanation) = &puzzle.explanation {
        return write!(f, "\n{explanation}");
    }
    let Some(done) = report.skills.iter().find(|done| done.skill == puzzle.skill) else {
        return Ok(());
    };
    let SkillReport { skill, streak, goal, .. } = done;
    if puzzle.newly_mastered {
        writeln!(f, "That is {goal} in a row: you have mastered {skill}, and get a point.")?;
        return match after_mastery(report, puzzle) {
            AfterMastery { news, advice: Some(advice) } => write!(f, "{news} {advice}"),
            AfterMastery { news, advice: None } => f.write_str(&news),
        };
    }
    match puzzle.outcome {
        Outcome::Solved if done.mastered => write!(f, "Solved: {streak} in a row."),
        Outcome::Solved => {
            write!(f, "Solved: {streak} of the {goal} in a row that master {skill}.")
        }
        Outcome::Assisted => f.write_str("You had help, so that puzzle does not count."),
        _ => write!(f, "You left that puzzle, so your streak in {skill} starts again."),
    }
}

pub(super) fn after_mastery(report: &ProgressReport, puzzle: &PuzzleReport) -> AfterMastery {
    match report.skills.iter().find(|next| !next.mastered) {
        Some(_) if puzzle.locked_to.is_some() => AfterMastery {
            news: format!("The class stays on {} for now.", puzzle.skill),
            advice: Some("Type practice for more."),
        },
        Some(next) => AfterMastery {
            news: format!("Next comes {}.", next.skill),
            advice: Some("Type practice to go on."),
        },
        None => AfterMastery {
            news: "That is all four. You can now win any game of Nim that can be won.".to_owned(),
            advice: None,
        },
    }
}

fn write_table(f: &mut Formatter<'_>, skills: &[SkillReport]) -> fmt::Result {
    f.write_str("Your progress. Type practice for a puzzle, or practice SKILL.")?;
    for skill in skills {
        write!(f, "\n  {:<10} ", skill.skill.name())?;
        match skill.attempts {
            0 => f.write_str(Standing::NotBegun.word())?,
            _ => write!(f, "{}; {}", streak_so_far(skill), solved_so_far(skill))?,
        }
    }
    Ok(())
}

pub(super) fn streak_so_far(skill: &SkillReport) -> String {
    if skill.mastered {
        Standing::Mastered.word().to_owned()
    } else {
        format!("{} of {} in a row", skill.streak, skill.goal)
    }
}

pub(super) fn solved_so_far(skill: &SkillReport) -> String {
    format!("solved {} of {}", skill.solved, counted(skill.attempts, "puzzle"))
}
