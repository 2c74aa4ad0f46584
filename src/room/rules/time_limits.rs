//! The limits that each tick enforces: the time to resume, and a match's clock.

use super::{presence, seating};
use crate::room::change::Change;
use crate::room::data::live_game::Reason;
use crate::room::data::match_clock::Due;
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;

/// Forgets those whose time to resume is over.
pub fn expire_dropped(change: &mut Change<'_>) {
    let now = change.time();
    let window = change.policy.resume_window;
    let dropped = &change.players.dropped;
    let mut expired = Vec::new();
    // Each group of absentees is sorted by age, so only its oldest few need to be looked at.
    let mut oldest = dropped.first();
    while let Some(peers) = oldest.map(|oldest| oldest.peers()) {
        let late = dropped.range(peers.clone()).take_while(|one| now.since(one.since) >= window);
        let names = late.map(|one| one.name);
        expired.extend(names.filter(|&name| !change.is_awaited(&change.players[name])));
        oldest = dropped.range(peers.end()..).next();
    }
    for name in expired {
        let begun = change.open_game_of(name).filter(|&(live, side)| live.is_begun_by(side));
        if let Some(game) = begun.map(|(live, _)| **live.setup()) {
            change.edit_player(name, |player| player.history_mut().expired_game = Some(game));
        }
        presence::leave(change, name, Reason::Dropped, None);
    }
}

/// Warns those whose turn is running out, and ends the matches of those who are too late.
pub fn check_match_clocks(change: &mut Change<'_>) {
    let now = change.time();
    let policy = change.policy;
    let due = change.matches.iter().filter_map(|&id| {
        let live = &change.games[&id];
        let clock = live.clock.as_ref()?.at(now);
        Some((id, clock.due(live.game.to_move(), policy.turn_timeout, policy.match_wait)?))
    });
    for (id, due) in due.collect::<Vec<_>>() {
        let (Due::Warning { mover: side, .. } | Due::OutOfTime(side) | Due::NotBack(side)) = due;
        let Some(seat) = change.games[&id].seat(side) else { continue };
        match due {
            Due::Warning { left, .. } => {
                change.edit_game(id, |live| {
                    if let Some(clock) = &mut live.clock {
                        clock.warned = true;
                    }
                });
                let seconds = left.as_secs_f64().ceil() as u64;
                change.tell(seat.player, Notice::TurnWarning { seconds });
            }
            Due::OutOfTime(_) => time_out(change, seat.player, Reason::Timeout),
            Due::NotBack(_) => time_out(change, seat.player, Reason::Dropped),
        }
    }
}

/// Silence and a lost connection end alike: the match is lost, and no later round waits for that
/// person until they are heard from. A bot speaks only when it is asked, so it stays in.
fn time_out(change: &mut Change<'_>, name: Name, reason: Reason) {
    change.edit_player(name, |player| player.timed_out = !player.bot);
    seating::interrupt(change, name, reason);
}
