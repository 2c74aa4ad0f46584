//! The words of a player's progress. What a puzzle teaches is worded beside the puzzles.

use crate::game::practice::Outcome;
use crate::room::{ProgressReport, PuzzleReport, SkillReport};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

impl Display for ProgressReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(last) = &self.last else { return self.write_table(f) };
        let Some(done) = self.skills.iter().find(|done| done.skill == last.skill) else {
            return Ok(());
        };
        let PuzzleReport { skill, .. } = last;
        let SkillReport { streak, goal, .. } = done;
        match (&last.explanation, last.outcome) {
            (Some(explanation), _) => write!(f, "\n{explanation}"),
            _ if last.newly_mastered => {
                write!(f, "That is {goal} in a row: you have mastered {skill}, and get a point.")?;
                match self.skills.iter().find(|next| !next.mastered) {
                    Some(_) if last.locked_to.is_some() => {
                        write!(f, "\nThe class stays on {skill} for now. Type practice for more.")
                    }
                    Some(next) => write!(f, "\nNext comes {}. Type practice to go on.", next.skill),
                    None => f.write_str(
                        "\nThat is all four. You can now win any game of Nim that can be won.",
                    ),
                }
            }
            (_, Outcome::Solved) if done.mastered => write!(f, "Solved: {streak} in a row."),
            (_, Outcome::Solved) => {
                write!(f, "Solved: {streak} of the {goal} in a row that master {skill}.")
            }
            (_, Outcome::Assisted) => f.write_str("You had help, so that puzzle does not count."),
            _ => write!(f, "You left that puzzle, so your streak in {skill} starts again."),
        }
    }
}

impl ProgressReport {
    fn write_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Your progress. Type practice for a puzzle, or practice SKILL.")?;
        self.skills.iter().try_for_each(
            |&SkillReport { skill, attempts, solved, streak, goal, mastered, .. }| {
                write!(f, "\n  {:<10} ", skill.name())?;
                match attempts {
                    0 => return f.write_str("not begun"),
                    _ if mastered => f.write_str("mastered"),
                    _ => write!(f, "{streak} of {goal} in a row"),
                }?;
                write!(f, "; solved {solved} of {}", counted(attempts, "puzzle"))
            },
        )
    }
}
