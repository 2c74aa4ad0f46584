//! A code is typed, or the teacher merges a guest into a student. Either way one person who had
//! two names carries on under one.

use super::tournament;
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Location, Participation, Presence};
use crate::room::data::resume_code::ResumeCode;
use crate::room::effects::RoomEvent;
use crate::room::refusal::{Refusal, TeacherError};
use crate::room::rules::presence::Former;
use crate::room::rules::{pace, people, presence, scoring, seating};
use crate::room::state::Room;

/// A guest may give a code in a match, since they may have been paired before they could type it.
/// Once they have played, it must be a student's, so that the match can go with them.
/// A student may always make way for someone else, because their match then waits for them.
pub fn is_allowed_in_match(room: &Room, name: Name, code: ResumeCode) -> bool {
    let Some(owner) = room.players.by_code(code) else { return false };
    room.is_student(name)
        || room.is_student(owner)
        || room.players[name].participation < Participation::Played
}

pub fn resume(change: &mut Change<'_>, newcomer: Name, code: ResumeCode) -> Result<(), Refusal> {
    let owner = change.players.by_code(code).ok_or(Refusal::BadCode)?;
    if owner == newcomer {
        return Err(Refusal::Yourself);
    }
    if change.is_student(newcomer) {
        presence::hand_over(change, newcomer, owner, Former::IsCutOff);
        return Ok(());
    }
    let brings_work = change.is_student(owner) && has_begun(change, newcomer);
    // The pace stops a loop from filling a student's records by way of new guests.
    let may_bring_work = brings_work && pace::take(change, owner);
    if may_bring_work && people::is_named_as_another(change, newcomer, owner) {
        presence::hand_over(change, newcomer, owner, Former::IsCutOff);
        change.tell(owner, Notice::PlayedAsGuest { name: newcomer, is_someone_else: true });
        return Ok(());
    }
    // Even when the tournament is over, a code must not collect the points of two seats.
    let are_two_players = change.tables().any(|table| table.are_two_players(newcomer, owner));
    if may_bring_work && !are_two_players {
        let games = change.players[newcomer].total_of(|line| line.games);
        become_student(change, newcomer, owner);
        if games > 0 {
            change.tell(owner, Notice::GamesBrought { name: newcomer, games });
        }
        return Ok(());
    }
    let opponent = tournament::vacate(change, newcomer);
    tournament::withdraw_unless_scored(change, newcomer);
    presence::hand_over(change, newcomer, owner, Former::Leaves);
    if brings_work && change.players.get(newcomer).is_some() {
        change.tell(owner, Notice::PlayedAsGuest { name: newcomer, is_someone_else: false });
    }
    tournament::reseat(change, opponent);
    Ok(())
}

pub fn merge(change: &mut Change<'_>, guest: Name, student: Name) -> Result<(), TeacherError> {
    let students_presence = people::find_student(change, student)?.presence;
    if students_presence == Presence::Removed {
        return Err(TeacherError::StudentRemoved(student));
    }
    let player = people::find(change, guest)?;
    if player.student.is_some() || player.presence == Presence::AtDoor {
        return Err(TeacherError::NotAGuest(guest));
    }
    if player.presence == Presence::Here && students_presence == Presence::Here {
        return Err(TeacherError::BothConnected { guest, student });
    }
    if change.running_tournament().is_some_and(|running| running.are_two_players(guest, student)) {
        return Err(TeacherError::BothInTournament { guest, student });
    }
    become_student(change, guest, student);
    Ok(())
}

fn has_begun(room: &Room, guest: Name) -> bool {
    let player = &room.players[guest];
    player.participation == Participation::Played
        || player.history.is_some()
        || room.open_match_of(guest).is_some()
        || room.is_entrant(guest)
}

/// All that the guest has becomes the student's: the seat, the scores, the progress, the row in
/// the tournament, the games on show and in the records, and the connection.
fn become_student(change: &mut Change<'_>, guest: Name, student: Name) {
    let opponent = tournament::keep_one_seat(change, guest, student);
    let keeps_guests_seat = has_better_seat(change, guest, student);
    give_up_seat(change, if keeps_guests_seat { student } else { guest });
    let before = change.players[guest].clone();
    if keeps_guests_seat {
        change.edit_player(guest, |player| player.location = Location::Nowhere);
    }

    rename_in_games(change, guest, student);
    scoring::withdraw(change, guest, Some(student));
    change.edit_player(student, |player| player.absorb(&before));
    tournament::merge(change, guest, student);
    change.edit_player(guest, |player| {
        player.real_name = None;
        player.is_on_record = false;
    });
    change.emit(RoomEvent::Merged { guest, student });

    if before.presence == Presence::Here {
        presence::hand_over(change, guest, student, Former::Leaves);
        change.edit_player(student, |player| player.timed_out = before.timed_out);
    } else {
        presence::leave(change, guest, Reason::Teacher, None);
    }
    change.delete_player(guest);
    if keeps_guests_seat {
        change.edit_player(student, |player| player.plan = before.plan);
        presence::take_location(change, student, before.location);
        if let Some(opponent) = change.opponent_of(student) {
            change.tell(opponent, Notice::SignedIn { guest, name: student });
        }
    }
    // The two may have been paired with each other.
    let opponent = if opponent == Some(guest) { Some(student) } else { opponent };
    tournament::reseat(change, opponent);
}

/// One person has one seat. The one that is kept is in the tournament, or else in a match, or else
/// has been played in. Between equals it is the student's.
fn has_better_seat(room: &Room, guest: Name, student: Name) -> bool {
    let worth = |name| {
        let is_in_tournament = room.open_tournament_game_of(name).is_some();
        let is_in_match = room.open_match_of(name).is_some();
        let has_moved = room.open_game_of(name).is_some_and(|(live, side)| live.is_begun_by(side));
        (is_in_tournament, is_in_match, has_moved)
    };
    let is_in_play =
        room.players[guest].presence == Presence::Here || room.open_match_of(guest).is_some();
    is_in_play && worth(guest) > worth(student) && room.opponent_of(guest) != Some(student)
}

/// A match is forfeited, and any other game ends as if its player had been cut off.
fn give_up_seat(change: &mut Change<'_>, name: Name) {
    let reason = if change.open_match_of(name).is_some() { Reason::Quit } else { Reason::Dropped };
    seating::interrupt(change, name, reason);
    // A puzzle must be judged while its player still has their own progress.
    super::settle(change);
}

/// A game between the two stays as it is, as it does in the records.
fn rename_in_games(change: &mut Change<'_>, guest: Name, student: Name) {
    let is_guests = |live: &&LiveGame| live.has_player(guest) && !live.has_player(student);
    for id in change.games.values().filter(is_guests).map(|live| live.id).collect::<Vec<_>>() {
        change.edit_game(id, |live| {
            for seat in live.seats_mut().filter(|seat| seat.player == guest) {
                seat.player = student;
            }
        });
    }
}
