//! How far one player has come.

use super::Skill;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Solving this many puzzles in a row masters a skill.
pub const STREAK_TO_MASTER: u32 = 3;
/// By this many misses the player has been told the rule, so a teacher should come by.
const MISSES_WHEN_STUCK: u32 = 4;

/// How a puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Solved,
    Missed,
    /// With a hint or an undo: an attempt that neither adds to the streak nor ends it.
    Assisted,
    /// Unfinished by the player's own choice, which ends the streak.
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    NotBegun,
    Trying,
    Stuck,
    Mastered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SkillProgress {
    pub attempts: u32,
    pub solved: u32,
    pub streak: u32,
    /// Never reset, so help that has been given is not taken back after a lucky win.
    pub misses: u32,
    /// In milliseconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mastered_at: Option<u64>,
}

impl SkillProgress {
    pub fn is_mastered(&self) -> bool {
        self.mastered_at.is_some()
    }

    pub fn standing(&self) -> Standing {
        match self {
            _ if self.is_mastered() => Standing::Mastered,
            Self { attempts: 0, .. } => Standing::NotBegun,
            Self { streak: 0, misses: MISSES_WHEN_STUCK.., .. } => Standing::Stuck,
            _ => Standing::Trying,
        }
    }
}

/// Holds only the skills that were begun, so it costs nothing for those who never practise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Progress(BTreeMap<Skill, SkillProgress>);

impl Progress {
    pub fn of(&self, skill: Skill) -> SkillProgress {
        self.0.get(&skill).copied().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Merges the progress that the same person made under another name.
    pub fn absorb(&mut self, other: &Self) {
        for (&skill, more) in &other.0 {
            let own = self.0.entry(skill).or_default();
            own.attempts = own.attempts.saturating_add(more.attempts);
            own.solved = own.solved.saturating_add(more.solved);
            own.misses = own.misses.saturating_add(more.misses);
            own.streak = own.streak.max(more.streak);
            own.mastered_at = own.mastered_at.into_iter().chain(more.mastered_at).min();
        }
    }

    /// Puts back the totals that the records keep, when the rest has been lost.
    pub fn restore(&mut self, skill: Skill, attempts: u32, solved: u32, mastered_at: Option<u64>) {
        self.0.insert(skill, SkillProgress { attempts, solved, mastered_at, ..<_>::default() });
    }

    /// The first skill that is not mastered yet.
    pub fn next_skill(&self) -> Option<Skill> {
        Skill::ALL.into_iter().find(|&skill| !self.of(skill).is_mastered())
    }

    /// Counts a puzzle. True if it is the one that masters the skill.
    pub fn record(&mut self, skill: Skill, outcome: Outcome, when_unix_ms: u64) -> bool {
        let add_one = |count: &mut u32| *count = count.saturating_add(1);
        let progress = self.0.entry(skill).or_default();
        add_one(&mut progress.attempts);
        match outcome {
            Outcome::Solved => {
                add_one(&mut progress.solved);
                add_one(&mut progress.streak);
            }
            Outcome::Missed => {
                add_one(&mut progress.misses);
                progress.streak = 0;
            }
            Outcome::Left => progress.streak = 0,
            Outcome::Assisted => {}
        }
        let masters = progress.streak >= STREAK_TO_MASTER && !progress.is_mastered();
        if masters {
            progress.mastered_at = Some(when_unix_ms);
        }
        masters
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Assisted, Left, Missed, Solved};
    use super::*;
    use serde_json::json;

    /// Each puzzle ends at the time of its number.
    fn after(outcomes: &[Outcome]) -> Progress {
        let mut progress = Progress::default();
        for (when, &outcome) in (1..).zip(outcomes) {
            let masters = progress.record(Skill::Mirror, outcome, when);
            assert_eq!(masters, progress.of(Skill::Mirror).mastered_at == Some(when));
        }
        progress
    }

    #[test]
    fn three_in_a_row_master_a_skill_once_and_for_good() {
        for (outcomes, mastered_at, standing) in [
            (&[][..], None, Standing::NotBegun),
            (&[Solved, Solved, Solved, Solved, Missed], Some(3), Standing::Mastered),
            (&[Solved, Solved, Missed, Solved], None, Standing::Trying),
            (&[Solved, Solved, Left, Solved], None, Standing::Trying),
            (&[Solved, Solved, Assisted, Solved], Some(4), Standing::Mastered),
            (&[Assisted; 5], None, Standing::Trying),
            (&[Missed; 3], None, Standing::Trying),
            (&[Missed; 4], None, Standing::Stuck),
            (&[Missed, Missed, Missed, Missed, Solved], None, Standing::Trying),
        ] {
            let mirror = after(outcomes).of(Skill::Mirror);
            assert_eq!((mirror.mastered_at, mirror.standing()), (mastered_at, standing));
        }
    }

    #[test]
    fn the_next_skill_is_the_first_not_mastered() {
        let mut progress = Progress::default();
        for (skill, next) in [
            (Skill::Multiples, Some(Skill::Mirror)),
            (Skill::Mirror, Some(Skill::Nimsum)),
            (Skill::Nimsum, Some(Skill::Misere)),
            (Skill::Misere, None),
        ] {
            assert_eq!(
                [0; 3].map(|when| progress.record(skill, Solved, when)),
                [false, false, true]
            );
            assert_eq!(progress.next_skill(), next);
        }
    }

    #[test]
    fn the_saved_form_names_only_what_was_begun() {
        let progress = after(&[Missed, Solved, Solved, Solved]);
        let saved = json!({
            "mirror": {"attempts": 4, "solved": 3, "streak": 3, "misses": 1, "mastered_at": 4}
        });
        assert_eq!(serde_json::to_value(&progress).unwrap(), saved);
        assert_eq!(serde_json::from_value::<Progress>(saved).unwrap(), progress);
        let sparse: Progress = serde_json::from_value(json!({"nimsum": {"attempts": 2}})).unwrap();
        assert_eq!(sparse.of(Skill::Nimsum).standing(), Standing::Trying);
    }
}
