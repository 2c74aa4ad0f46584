//! The one limit on how fast a player can act on the rest of the room.
//!
//! A finished game, a challenge that is not accepted and a late sign-in each take one step of the
//! player's pace. Nothing here guesses who is a script: a loop simply runs out.

use crate::game::Side;
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Purpose};
use crate::room::data::name::Name;
use std::time::Duration;

/// A player may take this many steps at once, and then one in each `STEP`.
const BURST: u32 = 20;
const STEP: Duration = Duration::from_secs(5);

/// Takes one step of a player's pace. Returns false, and changes nothing, if they have none left.
pub fn take(change: &mut Change<'_>, name: Name) -> bool {
    let Some(player) = change.players.get(name) else { return false };
    let now = change.time();
    let rested_at = player.rested_at.max(now) + STEP;
    let is_allowed = rested_at <= now + STEP * BURST;
    if is_allowed {
        change.edit_player(name, |player| player.rested_at = rested_at);
    }
    is_allowed
}

pub fn give_back(change: &mut Change<'_>, name: Name) {
    change.edit_player(name, |player| player.rested_at = player.rested_at - STEP);
}

/// Takes a step for a finished game, from the winner of a match. Returns whether the game counts
/// for what the class shares.
pub fn take_for_game(change: &mut Change<'_>, live: &LiveGame, winner: Option<Side>) -> bool {
    // The teacher sets the pace of a round, and bots have a league of their own.
    let is_exempt = matches!(live.purpose, Purpose::Round | Purpose::Tournament { .. });
    let payer = winner.and_then(|side| live.seat(side)).unwrap_or(live.host);
    is_exempt || live.has_only_bots() || take(change, payer.player)
}
