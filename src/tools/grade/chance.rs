//! Judges what an assignment leaves to chance: the size, and who starts.

use super::cases::Plan;
use super::causes::PlayedCase;
use super::check::Check;
use super::game;
use super::habits::Habits;
use super::played::{Fault, Played};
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
    let draws_size =
        rulebook.sizing != Sizing::Fixed && rulebook.sizes.len() > 1 && !habits.asks_size();
    for extra in 0.. {
        let all = cases.iter().flat_map(|case| &case.games);
        let games: Vec<_> = all.filter(|game| !game.rounds.is_empty()).collect();
        let sizes: BTreeSet<_> = games.iter().map(|game| game.rounds[0].before.left()).collect();
        let Some(finding) = finding(rulebook, draws_size, &games, &sizes) else { break };
        let Some(last) = cases.last_mut().filter(|last| !last.games.is_empty()) else { break };
        // Games of different sizes cannot have had the same seed.
        if extra == ENOUGH_DRAWS || draws_size && sizes.len() >= ENOUGH_DRAWS {
            let game = &mut last.games[0];
            let place = game.start_place;
            let mut fault = Fault::new(Check::Starts, finding, place);
            // A silent computer may have moved before the first pile was shown.
            if draws_size && sizes.len() > 1 && !habits.reading.tells_moves() {
                fault.question = Some("Does the program leave it to chance who starts?".into());
            }
            game.faults.push(fault);
            break;
        }
        tokio::time::sleep(CLOCK_TICK).await;
        let seed = FIRST_SEED + extra;
        let outcome =
            game::play(rulebook, habits, &Plan::default(), subject.link(seed), seed).await?;
        last.games.push(outcome.played);
    }
    Ok(())
}

fn finding(
    rulebook: &Rulebook,
    draws_size: bool,
    games: &[&Played],
    sizes: &BTreeSet<i64>,
) -> Option<String> {
    let count = games.len();
    if count < ENOUGH_DRAWS {
        return None;
    }
    if draws_size && sizes.len() == 1 {
        let size = sizes.first()?;
        return Some(format!(
            "The size must be left to chance, but it was {size} in all {count} games."
        ));
    }
    let opened = games.iter().filter(|game| game.has_computer_opened()).count();
    let who = match opened {
        _ if rulebook.starters.len() == 1 => return None,
        0 => "none",
        _ if opened == count => "all",
        _ => return None,
    };
    Some(format!(
        "Who starts must be left to chance, but {who} of {count} games showed a first move by \
         the computer."
    ))
}
