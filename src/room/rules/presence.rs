//! Arriving, dropping, resuming and leaving.

use super::{lobby, play, seating};
use crate::room::change::{Change, FollowUp};
use crate::room::data::live_game::Reason;
use crate::room::data::match_clock::Due;
use crate::room::data::name::Name;
use crate::room::data::notice::{Dismissal, Notice};
use crate::room::data::player::{Keenness, Place, Player, Presence};
use crate::room::data::players::Absentee;
use crate::room::data::resume_code::ResumeCode;
use crate::room::effects::Event;
use crate::room::refusal::Refusal;
use crate::room::state::Room;
use std::collections::BTreeSet;
use std::time::Duration;

/// Guests who played and left, kept so that the teacher still sees their results.
const MAX_DEPARTED: usize = 1000;
/// An opponent hears of no more drops than this in a match, so that they cannot be a flood.
const MAX_DROPS_TOLD: u32 = 10;
/// No loop that reconnects stays this long.
const A_PROPER_STAY: Duration = Duration::from_secs(5);

pub fn new_player(change: &mut Change<'_>, code: ResumeCode, presence: Presence) -> Name {
    let name = Name::nth(change.counters.arrivals, change.counters.seed);
    change.counters_mut().arrivals += 1;
    change.add_player(Player::new(name, code, presence, change.time(), change.lesson.game));
    name
}

pub fn arrive(change: &mut Change<'_>, code: ResumeCode) -> Name {
    let is_open = !change.lesson.switches.closed;
    let name = new_player(change, code, if is_open { Presence::Here } else { Presence::AtDoor });
    let date = change.date;
    change.edit_player(name, |player| player.seen = date);
    change.emit(Event::Arrived(name));
    if is_open {
        welcome(change, name);
    }
    name
}

pub fn open_door(change: &mut Change<'_>) {
    while let Some(&(_, name)) = change.players.at_door.first() {
        set_presence(change, name, Presence::Here);
        welcome(change, name);
    }
}

fn set_presence(change: &mut Change<'_>, name: Name, presence: Presence) {
    let (now, date) = (change.time(), change.date);
    change.edit_player(name, |player| {
        let was_here = player.presence == Presence::Here;
        if was_here
            && player.keenness == Keenness::Played
            && now.since(player.since) >= A_PROPER_STAY
        {
            player.keenness = Keenness::Stayed;
        }
        if was_here || presence == Presence::Here {
            player.seen = date;
        }
        (player.presence, player.since) = (presence, now);
    });
}

fn welcome(change: &mut Change<'_>, name: Name) {
    brief(change, name);
    change.follow_ups.push_back(FollowUp::Welcomed(name));
}

/// Tells a player all that they would have been told, had they been listening.
fn brief(change: &mut Change<'_>, name: Name) {
    if let Some(announcement) = change.lesson.announcement.clone() {
        change.tell(name, Notice::Announcement { announcement });
    }
    seating::tell_of_absent_opponent(change, name);
    for challenge in change.players[name].challenges().to_vec() {
        if challenge.is_open && challenge.is_shown {
            lobby::show_challenge(change, name, challenge);
        }
    }
    if let Some(game) = change.players[name].history.as_ref().and_then(|past| past.lost_offer) {
        change.edit_player(name, |player| player.history_mut().lost_offer = None);
        change.tell(name, Notice::OfferLost { game });
    }
}

/// What was said in text is lost on a program, so it is told again.
pub fn become_bot(change: &mut Change<'_>, name: Name) {
    let player = &change.players[name];
    let needs_telling = !player.bot && player.presence == Presence::Here;
    play::set_bot(change, name, true);
    if needs_telling {
        welcome(change, name);
    }
}

/// The connection is gone. The player is kept, so that they can resume.
pub fn drop_player(change: &mut Change<'_>, name: Name) {
    // The classic dialogue shows no code, so there is nothing to wait for.
    if change.policy.classic || change.players[name].presence == Presence::AtDoor {
        return leave(change, name, Reason::Abandoned, None);
    }
    keep_dropped(change, name);
    if change.players.dropped.len() > change.policy.max_dropped
        && let Some(least) = first_to_forget(&change.players.dropped, name)
    {
        leave(change, least, Reason::Dropped, None);
    }
}

pub fn keep_dropped(change: &mut Change<'_>, name: Name) {
    put_side_activity_away(change, name);
    seating::turn_challengers_away(change, name);
    set_presence(change, name, Presence::Dropped);
    report_presence(change, name, true);
}

fn put_side_activity_away(change: &mut Change<'_>, name: Name) {
    if let Some(game) = change.players[name].side_activity().and_then(|side| side.game()) {
        change.edit_player(name, |player| player.history_mut().lost_offer = Some(game));
    }
    seating::set_side_activity(change, name, None);
}

/// The least keen. Of those who never played, the oldest goes; of the rest, the newest but for
/// `latest`, so that a flood pushes out only itself. No student does.
fn first_to_forget(absentees: &BTreeSet<Absentee>, latest: Name) -> Option<Name> {
    let least = *absentees.first().filter(|least| !least.is_student)?;
    if least.keenness < Keenness::Played {
        return Some(least.name);
    }
    let newest = absentees.range(least.peers()).rfind(|one| one.name != latest);
    Some(newest.unwrap_or(&least).name)
}

pub fn resume(change: &mut Change<'_>, newcomer: Name, code: ResumeCode) -> Result<(), Refusal> {
    let name = change.players.by_code(code).ok_or(Refusal::BadCode)?;
    if name == newcomer {
        return Err(Refusal::Yourself);
    }
    hand_over(change, newcomer, name, Reason::Abandoned);
    let is_kept_guest = |guest: &Player| {
        guest.student.is_none() && guest.keenness >= Keenness::Played && has_results(guest)
    };
    if change.players[name].student.is_some()
        && change.players.get(newcomer).is_some_and(is_kept_guest)
    {
        change.tell(name, Notice::PlayedAsGuest { name: newcomer });
    }
    Ok(())
}

/// Whether a guest who has yet to move is giving a student's code. That is allowed in a match,
/// because the teacher may have paired them before they could type it.
pub fn is_signing_in(room: &Room, name: Name, code: ResumeCode) -> bool {
    let is_student = |name| room.players.students.contains(&name);
    room.players.by_code(code).is_some_and(is_student)
        && !is_student(name)
        && room.players[name].keenness < Keenness::Played
}

fn has_results(player: &Player) -> bool {
    player.score(false).is_some_and(|score| score.line.games > 0)
}

/// Gives the connection that holds `from` the player `to`, in the same mode, bot or person.
pub fn hand_over(change: &mut Change<'_>, from: Name, to: Name, reason: Reason) {
    let (bot, before) = (change.players[from].bot, change.players[to].presence);
    // First, so that no bound on absentees can forget them while the other leaves.
    set_presence(change, to, Presence::Here);
    end_stay(change, from, reason);
    change.emit(Event::Released(to, Some(Dismissal::TakenOver)));
    change.emit(Event::HandedOver(from, to));
    forget(change, from, Presence::Left);
    put_side_activity_away(change, to);
    change.edit_player(to, |player| player.grow_keen(Keenness::Typed));
    play::set_bot(change, to, bot);
    if before == Presence::Dropped {
        report_presence(change, to, false);
    }
    welcome(change, to);
}

/// Tells the watchers and the opponent, and starts or stops the match's wait.
fn report_presence(change: &mut Change<'_>, name: Name, is_away: bool) {
    let mut hearers: Vec<_> = change.players.watchers_of(name).collect();
    let (mut wait, now) = (change.policy.resume_window, change.time());
    if let Some((live, side)) = change.open_match_of(name) {
        let (id, opponent) = (live.id, live.seat(side.other()));
        let drops = change.edit_game(id, |live| {
            let clock = live.clock.as_mut()?;
            clock.set_away(side, is_away, now);
            Some(clock.absences[side].drops)
        });
        wait = change.wait_for(&change.games[&id], side).unwrap_or(wait);
        hearers.extend(opponent.filter(|_| drops <= Some(MAX_DROPS_TOLD)).map(|seat| seat.player));
    }
    let seconds = wait.as_secs();
    let notice =
        if is_away { Notice::Dropped { name, seconds } } else { Notice::Returned { name } };
    hearers.into_iter().for_each(|hearer| change.tell(hearer, notice.clone()));
}

/// For good, though a student can come back another day.
pub fn leave(change: &mut Change<'_>, name: Name, reason: Reason, dismissal: Option<Dismissal>) {
    end_stay(change, name, reason);
    change.emit(Event::Released(name, dismissal));
    let was_removed = dismissal == Some(Dismissal::Removed);
    forget(change, name, if was_removed { Presence::Removed } else { Presence::Left });
}

fn end_stay(change: &mut Change<'_>, name: Name, reason: Reason) {
    seating::interrupt(change, name, reason);
    seating::turn_challengers_away(change, name);
    for watcher in change.players.watchers_of(name).collect::<Vec<_>>() {
        change.tell(watcher, Notice::Left { name });
        seating::set_side_activity(change, watcher, None);
    }
    seating::set_place(change, name, Place::Nowhere);
}

/// Keeps of a player who has gone only what the teacher may want.
fn forget(change: &mut Change<'_>, name: Name, presence: Presence) {
    let player = &change.players[name];
    let is_of_interest = !player.bot && (has_results(player) || player.real_name.is_some());
    if !is_of_interest && player.student.is_none() {
        return change.delete_player(name);
    }
    set_presence(change, name, presence);
    change.edit_player(name, |player| {
        if let Some(history) = &mut player.history {
            (history.challenges, history.lost_offer) = Default::default();
        }
    });
    if change.players.departed.len() > MAX_DEPARTED
        && let Some(least) = change.players.departed.first()
    {
        change.delete_player(least.name);
    }
}

/// Forgets those whose time to resume is over.
pub fn expire_dropped(change: &mut Change<'_>) {
    let (now, window) = (change.time(), change.policy.resume_window);
    let (dropped, mut expired) = (&change.players.dropped, Vec::new());
    let mut oldest = dropped.first();
    while let Some(peers) = oldest.map(|oldest| oldest.peers()) {
        let late = dropped.range(peers.clone()).take_while(|one| now.since(one.since) >= window);
        expired.extend(late.map(|one| one.name));
        oldest = dropped.range(peers.end()..).next();
    }
    expired.into_iter().for_each(|name| leave(change, name, Reason::Dropped, None));
}

/// Warns those whose turn is running out, and ends the matches of those who are too late.
pub fn check_match_clocks(change: &mut Change<'_>) {
    let (now, policy) = (change.time(), change.policy);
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
                change.edit_game(id, |live| live.clock.as_mut().map(|clock| clock.warned = true));
                let seconds = left.as_secs_f64().ceil() as u64;
                change.tell(seat.player, Notice::TurnWarning { seconds });
            }
            Due::OutOfTime(_) => seating::interrupt(change, seat.player, Reason::Timeout),
            Due::NotBack(_) => seating::interrupt(change, seat.player, Reason::Dropped),
        }
    }
}
