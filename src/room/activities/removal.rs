//! The teacher sends players away: one, all who have never typed, or a flood of guests.

use super::{learner, tournament};
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Dismissal;
use crate::room::data::player::Presence;
use crate::room::data::time::Date;
use crate::room::effects::RoomEvent;
use crate::room::refusal::TeacherError;
use crate::room::rules::{lesson, people, presence, scoring, seating};
use crate::room::state::Room;
use std::collections::BTreeSet;
use std::time::Duration;

/// To an opponent this is the same as leaving. The player's code stops working, and all that they
/// have put on the board goes with them.
pub fn remove(change: &mut Change<'_>, name: Name) -> Result<(), TeacherError> {
    let leagues = &change.results.leagues;
    let mut leaders = leagues.people.leaders.iter().chain(&leagues.bots.leaders);
    let presence = change.players.get(name).map(|player| player.presence);
    let can_be_removed = match presence {
        Some(presence) => presence != Presence::Removed,
        // A name can still be on the board when the room has forgotten its player.
        None => leaders.any(|leader| leader.name == name) || change.is_entrant(name),
    };
    if !can_be_removed {
        return Err(TeacherError::NoSuchPlayer(name.to_string()));
    }
    let pair = tournament::forfeit(change, name, Reason::Quit);
    if presence.is_some() {
        let is_in_match = change.open_match_of(name).is_some();
        seating::interrupt(change, name, if is_in_match { Reason::Quit } else { Reason::Teacher });
    }
    stop_showing_games(change, |_, player| player == name);
    scoring::withdraw(change, name, None);
    tournament::withdraw(change, name);
    if presence.is_some() {
        presence::leave(change, name, Reason::Teacher, Some(Dismissal::Removed));
    }
    let opponent: Vec<_> = pair.into_iter().flatten().filter(|&other| other != name).collect();
    tournament::carry_on(change, &opponent);
    Ok(())
}

/// Removes a student, and then keeps nothing of them.
pub fn delete_student(change: &mut Change<'_>, name: Name) -> Result<(), TeacherError> {
    if people::find_student(change, name)?.presence != Presence::Removed {
        remove(change, name)?;
    }
    change.delete_player(name);
    change.emit(RoomEvent::StudentDeleted(name));
    Ok(())
}

/// Disconnects everyone who has never typed. Returns how many.
pub fn remove_silent(change: &mut Change<'_>) -> usize {
    let silent: BTreeSet<_> = change.silent_players().collect();
    expel(change, &silent);
    tournament::carry_on(change, &[]);
    silent.len()
}

/// Clears out the guests who came `within` that time, or all of them, with all that they have put
/// on show. It closes the room, or a loop would be back at once. Returns how many guests went.
pub fn clear_guests(change: &mut Change<'_>, within: Option<Duration>) -> usize {
    let since = within.map_or(Date::default(), |within| change.date - within);
    let mut gone = guests_since(change, since);
    let was_removed = |name: Name| change.players[name].presence == Presence::Removed;
    let cleared = gone.iter().filter(|&&name| !was_removed(name)).count();
    // Guests whom the room has already forgotten leave the tournament's table too.
    let entrants = change.running_tournament().into_iter().flat_map(|one| one.entrants.keys());
    gone.extend(entrants.filter(|&&name| change.players.get(name).is_none()));

    change.lesson_mut().switches.closed = true;
    expel(change, &gone);
    stop_showing_games(change, |room, player| room.players.get(player).is_none());
    scoring::recount_without(change, &gone);
    learner::forget_guests(change, since);
    tournament::carry_on(change, &[]);
    cleared
}

/// The first connection to show the class's board is taken for the projector, and is left out.
/// The others are not, because a flood could type `watch class` too.
fn guests_since(room: &Room, since: Date) -> BTreeSet<Name> {
    let onlookers = room.players.onlookers.iter().map(|&name| &room.players[name]);
    let projector = onlookers.min_by_key(|one| (one.arrived_at, one.since)).map(|one| one.name);
    let guests = room.players.iter().filter(|one| one.student.is_none() && one.arrived_at >= since);
    guests.map(|guest| guest.name).filter(|&name| Some(name) != projector).collect()
}

/// Ends these players' games with no winner, and makes the room forget them.
fn expel(change: &mut Change<'_>, names: &BTreeSet<Name>) {
    tournament::strike_out(change, names);
    for &name in names {
        if change.players.get(name).is_some() {
            presence::expel(change, name);
        }
    }
}

/// Takes the finished games of these players off the board, and off the list to replay.
fn stop_showing_games(change: &mut Change<'_>, is_gone: impl Fn(&Room, Name) -> bool) {
    let is_theirs = |live: &&LiveGame| live.seats().any(|(_, seat)| is_gone(change, seat.player));
    for id in change.games.values().filter(is_theirs).map(|live| live.id).collect::<Vec<_>>() {
        if change.lesson.replay.is_some_and(|(shown, _)| shown == id) {
            lesson::set_replay(change, None);
        }
        let recent = &mut change.results_mut().recent;
        recent.people.remove(id);
        recent.bots.remove(id);
        seating::release_game(change, id);
    }
}
