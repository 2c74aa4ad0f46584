//! Judges what an assignment leaves to chance: the size, and who starts.

use super::cases::Plan;
use super::check::Check;
use super::fault::Fault;
use super::finding::Finding;
use super::game;
use super::habits::Habits;
use super::played::{PlayedCase, games_of};
use super::rulebook::{Rulebook, Sizing};
use super::terminal::Subject;
use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

/// A fair coin falls the same way this many times in one run of 2,048.
const ENOUGH_DRAWS: usize = 12;
/// A program in C usually seeds its random numbers with the time, in whole seconds.
const CLOCK_TICK: Duration = Duration::from_millis(1010);
const FIRST_SEED: usize = 300_000;

/// What must be drawn at random may not be the same in every game. Where it seems to be, more games
/// are added to the last case, each in a second of its own.
pub async fn judge_chance(
    rulebook: &Rulebook,
    habits: &Habits,
    subject: &dyn Subject,
    cases: &mut [PlayedCase],
) -> io::Result<()> {
    for extra_games in 0..=ENOUGH_DRAWS {
        let starts = Starts::of(rulebook, habits, cases);
        let Some(finding) = starts.finding(rulebook, habits) else { break };
        // The last case has no games if a dead end has stopped the grading.
        let Some(last) = cases.last_mut().filter(|last| !last.games.is_empty()) else { break };
        // So many different sizes show that the games had different seeds, and waiting for the
        // clock would show nothing new.
        if extra_games == ENOUGH_DRAWS || starts.drawn_sizes.len() >= ENOUGH_DRAWS {
            let game = &mut last.games[0];
            game.faults.push(Fault::new(Check::Starts, finding, game.start_place));
            break;
        }
        tokio::time::sleep(CLOCK_TICK).await;
        let seed = FIRST_SEED + extra_games;
        let plan = Plan::default();
        let attempt = game::play(rulebook, habits, &plan, subject.link(seed), seed).await?;
        last.games.push(attempt.played);
    }
    Ok(())
}

/// How a program's games have begun.
#[derive(Default)]
struct Starts {
    games: usize,
    opened_by_computer: usize,
    /// This is empty if the size is not the program's to draw.
    drawn_sizes: BTreeSet<i64>,
}

impl Starts {
    fn of(rulebook: &Rulebook, habits: &Habits, cases: &[PlayedCase]) -> Self {
        let draws_size =
            rulebook.sizing != Sizing::Fixed && rulebook.sizes.len() > 1 && !habits.asks_size();
        let mut starts = Self::default();
        for start in games_of(cases).filter_map(|game| game.rounds.first()) {
            starts.games += 1;
            if start.reply.is_some() {
                starts.opened_by_computer += 1;
            }
            if draws_size {
                starts.drawn_sizes.insert(start.before.left());
            }
        }
        starts
    }

    /// What has been the same in every game, though it must vary.
    fn finding(&self, rulebook: &Rulebook, habits: &Habits) -> Option<Finding> {
        let games = self.games;
        if games < ENOUGH_DRAWS {
            return None;
        }
        if self.drawn_sizes.len() == 1 {
            return Some(Finding::SizeNeverVaries { size: *self.drawn_sizes.first()?, games });
        }
        let has_varied = (1..games).contains(&self.opened_by_computer);
        if has_varied || rulebook.starters.len() == 1 {
            return None;
        }
        Some(Finding::StarterNeverVaries {
            is_computer: self.opened_by_computer > 0,
            games,
            may_be_hidden: !self.drawn_sizes.is_empty() && !habits.reading.tells_moves(),
        })
    }
}
