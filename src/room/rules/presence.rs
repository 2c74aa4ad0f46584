//! Arriving, dropping, resuming and leaving.

use super::{lobby, play, scoring, seating};
use crate::room::change::{Change, FollowUp};
use crate::room::data::live_game::Reason;
use crate::room::data::name::Name;
use crate::room::data::notice::{Dismissal, Notice};
use crate::room::data::player::{Location, Participation, Player, Presence};
use crate::room::data::players::Absentee;
use crate::room::data::resume_code::ResumeCode;
use crate::room::effects::RoomEvent;
use std::collections::BTreeSet;

/// Guests who played and left, kept so that the teacher still sees their results.
const MAX_DEPARTED: usize = 1000;
/// An opponent hears of no more drops than this in a match, so that they cannot be a flood.
const MAX_DROPS_TOLD: u32 = 10;

pub fn new_player(change: &mut Change<'_>, code: ResumeCode, presence: Presence) -> Name {
    let name = Name::nth(change.counters.arrivals, change.counters.seed);
    change.counters_mut().arrivals += 1;
    let player = Player::new(name, code, presence, change.time(), change.lesson.game);
    change.add_player(Player { arrived_at: change.date, ..player });
    name
}

pub fn arrive(change: &mut Change<'_>, code: ResumeCode) -> Name {
    let is_open = !change.lesson.switches.closed;
    let name = new_player(change, code, if is_open { Presence::Here } else { Presence::AtDoor });
    note_seen(change, name);
    change.emit(RoomEvent::Arrived(name));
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
    let comes_or_goes =
        presence == Presence::Here || change.players[name].presence == Presence::Here;
    if comes_or_goes {
        note_seen(change, name);
    }
    let now = change.time();
    change.edit_player(name, |player| {
        player.presence = presence;
        player.since = now;
    });
}

fn note_seen(change: &mut Change<'_>, name: Name) {
    let date = change.date;
    let restarts = change.counters.restarts;
    change.edit_player(name, |player| {
        player.seen = date;
        player.restarts_when_seen = restarts;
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
        if challenge.is_open {
            lobby::show_challenge(change, name, challenge);
        }
    }
    if let Some(game) = change.players[name].history.as_ref().and_then(|past| past.lost_offer) {
        change.edit_player(name, |player| player.history_mut().lost_offer = None);
        change.tell(name, Notice::OfferLost { game });
    }
    if let Some(game) = change.players[name].history.as_ref().and_then(|past| past.expired_game) {
        change.edit_player(name, |player| player.history_mut().expired_game = None);
        change.tell(name, Notice::GameExpired { game });
    }
}

/// Puts a player into bot mode. A program has not read what was said in text, so it is told again.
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

/// Marks a player as cut off. They keep their seat, and a match waits for them.
pub fn keep_dropped(change: &mut Change<'_>, name: Name) {
    suspend_side_activity(change, name);
    // A person may only be reloading their page, so a challenge to them stays open until it lapses.
    if change.players[name].bot {
        seating::turn_challengers_away(change, name);
    }
    set_presence(change, name, Presence::Dropped);
    report_presence(change, name, true);
}

/// Ends an offer or a watch, and notes the offer so that the player is told of it on their return.
fn suspend_side_activity(change: &mut Change<'_>, name: Name) {
    if let Some(game) = change.players[name].side_activity().and_then(|activity| activity.game()) {
        change.edit_player(name, |player| player.history_mut().lost_offer = Some(game));
    }
    seating::set_side_activity(change, name, None);
}

/// Which guest to forget when too many have dropped. Those who never played go first, the oldest
/// first. Among those who played, the newest goes, apart from `latest`, who has only just dropped:
/// a flood then pushes out its own members and not the class. A student is never chosen.
fn first_to_forget(absentees: &BTreeSet<Absentee>, latest: Name) -> Option<Name> {
    let least = *absentees.first().filter(|least| !least.is_student)?;
    if least.participation < Participation::Played {
        return Some(least.name);
    }
    let newest = absentees.range(least.peers()).rfind(|one| one.name != latest);
    Some(newest.unwrap_or(&least).name)
}

/// What becomes of the player whose connection is given to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Former {
    /// They were the same person under another name, and their stay ends.
    Leaves,
    /// They are someone else, at a shared computer, and keep all that a lost connection keeps.
    IsCutOff,
}

/// Gives the connection that holds `from` the player `to`, in the same mode, bot or person.
pub fn hand_over(change: &mut Change<'_>, from: Name, to: Name, former: Former) {
    let bot = change.players[from].bot;
    let before = change.players[to].presence;
    // This comes first, so that no limit on absentees can evict `to` while `from` leaves.
    set_presence(change, to, Presence::Here);
    let is_kept = former == Former::IsCutOff;
    if !is_kept {
        end_stay(change, from, Reason::Abandoned);
    }
    change.emit(RoomEvent::Released(to, Some(Dismissal::TakenOver)));
    change.emit(RoomEvent::HandedOver(from, to));
    if is_kept {
        drop_player(change, from);
    } else {
        forget(change, from, Presence::Left);
    }
    suspend_side_activity(change, to);
    change.edit_player(to, |player| {
        player.take_part(Participation::Typed);
        player.timed_out = false;
        player.is_watching_class = false;
    });
    change.counters_mut().awaits_class = false;
    play::set_bot(change, to, bot);
    if before == Presence::Dropped {
        report_presence(change, to, false);
    }
    welcome(change, to);
}

/// Seats a student where a guest was, whether or not the student is connected.
pub fn take_location(change: &mut Change<'_>, name: Name, location: Location) {
    if !change.players[name].is_in_room() {
        set_presence(change, name, Presence::Dropped);
    }
    seating::set_location(change, name, location);
    let Some((live, side)) = change.open_match_of(name) else { return };
    let is_away = change.players[name].presence == Presence::Dropped;
    if change.wait_for(live, side).is_some() != is_away {
        report_presence(change, name, is_away);
    }
    seating::turn_challengers_away(change, name);
    seating::tell_of_absent_opponent(change, name);
}

/// Tells the watchers and the opponent, and starts or stops the match's wait.
fn report_presence(change: &mut Change<'_>, name: Name, is_away: bool) {
    let mut hearers: Vec<_> = change.players.watchers_of(name).collect();
    let mut wait = Some(change.policy.resume_window);
    let now = change.time();
    if let Some((live, side)) = change.open_match_of(name) {
        let id = live.id;
        let drops = change.edit_game(id, |live| {
            let clock = live.clock.as_mut()?;
            clock.set_away(side, is_away, now);
            Some(clock.absences[side].drops)
        });
        let live = &change.games[&id];
        wait = if live.is_held() { None } else { change.wait_for(live, side) };
        if drops.is_none_or(|drops| drops <= MAX_DROPS_TOLD) {
            hearers.extend(change.opponent_of(name));
        }
    }
    let notice = if is_away {
        Notice::Dropped { name, seconds: wait.map(|wait| wait.as_secs()) }
    } else {
        Notice::Returned { name }
    };
    for hearer in hearers {
        change.tell(hearer, notice.clone());
    }
}

/// Ends a player's stay and their game. Only a student can come back, with their code.
pub fn leave(change: &mut Change<'_>, name: Name, reason: Reason, dismissal: Option<Dismissal>) {
    end_stay(change, name, reason);
    change.emit(RoomEvent::Released(name, dismissal));
    let was_removed = dismissal == Some(Dismissal::Removed);
    forget(change, name, if was_removed { Presence::Removed } else { Presence::Left });
}

/// Sends a guest away, and keeps nothing of them.
pub fn expel(change: &mut Change<'_>, name: Name) {
    end_stay(change, name, Reason::Teacher);
    change.emit(RoomEvent::Released(name, Some(Dismissal::Removed)));
    change.delete_player(name);
}

fn end_stay(change: &mut Change<'_>, name: Name, reason: Reason) {
    seating::interrupt(change, name, reason);
    seating::turn_challengers_away(change, name);
    for watcher in change.players.watchers_of(name).collect::<Vec<_>>() {
        change.tell(watcher, Notice::Left { name });
        seating::set_side_activity(change, watcher, None);
    }
    seating::set_location(change, name, Location::Nowhere);
}

/// Deletes a player who has gone, unless the teacher may want to look them up.
fn forget(change: &mut Change<'_>, name: Name, presence: Presence) {
    let player = &change.players[name];
    let has_played = player.participation == Participation::Played
        || player.score(false).is_some_and(|score| score.line.games > 0)
        || change.is_entrant(name)
        // Their row in the records may have changed in this very step, as when a bye is taken back.
        || player.is_on_record;
    let is_of_interest = player.real_name.is_some() || has_played && !player.bot;
    if !is_of_interest && player.student.is_none() {
        return scoring::delete_player_but_keep_results(change, name);
    }
    set_presence(change, name, presence);
    change.edit_player(name, |player| {
        if let Some(history) = &mut player.history {
            history.challenges.clear();
            history.lost_offer = None;
        }
    });
    if change.players.departed.len() > MAX_DEPARTED
        && let Some(least) = change.players.departed.first()
    {
        scoring::delete_player_but_keep_results(change, least.name);
    }
}
