//! What a stop of the server does to the room, and how the next start carries it on.

use super::lesson::{When, set_game};
use super::presence;
use crate::game::Side;
use crate::room::change::Change;
use crate::room::data::lesson::{LessonDefaults, SwitchChange};
use crate::room::data::live_game::{Purpose, Reason};
use crate::room::data::match_clock::MatchClock;
use crate::room::data::notice::Dismissal;

/// A room that lasts keeps its games open for the next start; any other ends them.
pub fn stop(change: &mut Change<'_>) {
    if change.policy.is_lasting {
        return drop_everyone(change);
    }
    for name in change.players.in_room() {
        presence::leave(change, name, Reason::Shutdown, Some(Dismissal::Shutdown));
    }
}

fn drop_everyone(change: &mut Change<'_>) {
    while let Some(&(_, name)) = change.players.at_door.first() {
        change.delete_player(name);
    }
    for name in change.connected().collect::<Vec<_>>() {
        presence::keep_dropped(change, name);
    }
}

/// Carries a saved room on, with everyone in it cut off.
pub fn start_again(change: &mut Change<'_>, defaults: LessonDefaults) {
    // Those who were here at a crash were last seen then, and not today.
    let last_seen: Vec<_> =
        change.connected().map(|name| (name, change.players[name].seen)).collect();
    drop_everyone(change);
    for (name, seen) in last_seen {
        change.edit_player(name, |player| player.seen = seen);
    }
    change.counters_mut().awaits_class = true;
    change.counters_mut().restarts += 1;
    restart_match_clocks(change);
    apply_changed_settings(change, defaults);
}

/// Every match begins its waiting afresh, with both of its players away.
fn restart_match_clocks(change: &mut Change<'_>) {
    let now = change.time();
    for id in change.matches.clone() {
        let mut clock = MatchClock::started(now);
        for side in Side::BOTH {
            clock.set_away(side, true, now);
        }
        change.edit_game(id, |live| {
            // A class comes back a few at a time, and nobody may lose the teacher's match by that.
            let is_set_by_teacher = live.purpose == Purpose::Round || live.is_in_tournament();
            if is_set_by_teacher && live.seats().all(|(_, seat)| !seat.bot) {
                clock.hold();
            }
            clock.turn_limit = live.clock.as_ref().and_then(|before| before.turn_limit);
            live.clock = Some(Box::new(clock));
        });
    }
}

/// A setting that has changed since the last start overrides what the teacher chose in the lesson.
fn apply_changed_settings(change: &mut Change<'_>, defaults: LessonDefaults) {
    fn changed<T: PartialEq>(before: T, now: T) -> Option<T> {
        (now != before).then_some(now)
    }
    let before = std::mem::replace(&mut change.lesson_mut().defaults, defaults);
    change.lesson_mut().change(SwitchChange {
        think_delay: changed(before.think_delay, defaults.think_delay),
        hints: changed(before.hints, defaults.hints),
        show_names: changed(before.show_names, defaults.show_names),
        ..SwitchChange::default()
    });
    if let Some(game) = changed(before.game, defaults.game) {
        // Only --classic refuses a game, and the settings have been checked against that.
        let _ = set_game(change, game, When::Next, None);
    }
}
