//! Who people are: real names, the roster, and the teacher's removals.

use super::{lesson, presence, scoring, seating};
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::{Dismissal, Notice};
use crate::room::data::player::{Keenness, MAX_REAL_NAME, Player, Presence, Student};
use crate::room::data::resume_code::ResumeCode;
use crate::room::effects::Event;
use crate::room::refusal::{Refusal, TeacherError};
use crate::room::state::Room;
use crate::roster::Entry;
use crate::text::tidy;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub const MAX_STUDENTS: usize = 10_000;

/// A typed name as it is kept; `None` if nothing of it is visible.
fn read_real_name(typed: &str) -> Result<Option<Arc<str>>, Refusal> {
    let name = tidy(typed);
    if name.chars().count() > MAX_REAL_NAME {
        return Err(Refusal::NameTooLong);
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Refusal::NameNotText);
    }
    Ok(name.contains(|c| !matches!(c, ' ' | '\u{200c}' | '\u{200d}')).then(|| name.into()))
}

/// Text with nothing visible in it changes nothing.
pub fn give_name(change: &mut Change<'_>, name: Name, typed: &str) -> Result<(), Refusal> {
    let Some(real_name) = read_real_name(typed)? else { return Ok(()) };
    if change.players[name].name_fixed {
        return Err(Refusal::NameFixed);
    }
    change.edit_player(name, |player| {
        (player.real_name, player.is_on_record) = (Some(real_name), true);
        player.grow_keen(Keenness::Played);
    });
    Ok(())
}

fn find(room: &Room, name: Name) -> Result<&Player, TeacherError> {
    room.players.get(name).ok_or_else(|| TeacherError::NoSuchPlayer(name.to_string()))
}

fn find_student(room: &Room, name: Name) -> Result<&Player, TeacherError> {
    let student = Some(find(room, name)?).filter(|player| player.student.is_some());
    student.ok_or(TeacherError::NotAStudent(name))
}

/// The player cannot change the name back. An empty one clears it, and lets them choose again.
pub fn rename(change: &mut Change<'_>, name: Name, typed: &str) -> Result<(), TeacherError> {
    let real_name = read_real_name(typed).map_err(TeacherError::BadName)?;
    // A student goes back to the name on the list.
    let listed = find(change, name)?.student.as_ref().map(|student| student.listed_as.clone());
    fix_name(change, name, real_name.or(listed));
    Ok(())
}

fn fix_name(change: &mut Change<'_>, name: Name, real_name: Option<Arc<str>>) {
    change.tell(name, Notice::Renamed { real_name: real_name.clone() });
    change.edit_player(name, |player| {
        (player.name_fixed, player.is_on_record) = (real_name.is_some(), true);
        player.real_name = real_name;
    });
}

/// Their code stops working, and all that they have put on the board goes with them.
pub fn remove(change: &mut Change<'_>, name: Name) -> Result<(), TeacherError> {
    let leagues = &change.results.leagues;
    let leads =
        leagues.people.leaders.iter().chain(&leagues.bots.leaders).any(|one| one.name == name);
    let is_ranked =
        leads || change.tournament.as_ref().is_some_and(|one| one.entrants.contains_key(&name));
    match change.players.get(name).map(|player| player.presence) {
        None if is_ranked => {}
        None | Some(Presence::Removed) => {
            return Err(TeacherError::NoSuchPlayer(name.to_string()));
        }
        Some(_) => seating::interrupt(change, name, Reason::Teacher),
    }
    let is_theirs = |live: &&LiveGame| live.seats().any(|(_, seat)| seat.player == name);
    for id in change.games.values().filter(is_theirs).map(|live| live.id).collect::<Vec<_>>() {
        if change.lesson.replay.is_some_and(|(shown, _)| shown == id) {
            lesson::set_replay(change, None);
        }
        let recent = &mut change.results_mut().recent;
        [&mut recent.people, &mut recent.bots].into_iter().for_each(|list| list.remove(id));
        seating::release_game(change, id);
    }
    scoring::withdraw(change, name, None);
    if change.players.get(name).is_some() {
        presence::leave(change, name, Reason::Teacher, Some(Dismissal::Removed));
    }
    Ok(())
}

/// Closes every guest's connection that has never typed. Returns how many.
pub fn remove_silent(change: &mut Change<'_>) -> usize {
    let silent: Vec<_> = change.silent_players().collect();
    for &name in &silent {
        presence::leave(change, name, Reason::Teacher, Some(Dismissal::Removed));
    }
    silent.len()
}

/// Adds those of a list who are new, each with the code beside them. Returns how many.
pub fn enrol(
    change: &mut Change<'_>,
    list: Vec<(Entry, ResumeCode)>,
) -> Result<usize, TeacherError> {
    if !change.policy.is_lasting {
        return Err(TeacherError::NeedsNamedRoom);
    }
    let known = recognise(change, &list);
    let newcomers = known.iter().filter(|known| known.is_none()).count();
    if change.students().count() + newcomers > MAX_STUDENTS {
        return Err(TeacherError::TooManyStudents);
    }
    for ((Entry { id, name: listed_as }, code), known) in list.into_iter().zip(known) {
        let name = known.unwrap_or_else(|| presence::new_player(change, code, Presence::Left));
        let before = change.players[name].student.as_deref().cloned();
        let id = id.or_else(|| before.as_ref()?.id.clone());
        let student = Student { id, listed_as: listed_as.into() };
        if before.as_ref().is_none_or(|before| before.listed_as != student.listed_as) {
            fix_name(change, name, Some(student.listed_as.clone()));
        }
        if before.as_ref() != Some(&student) {
            change.edit_player(name, |player| player.student = Some(Box::new(student)));
        }
    }
    Ok(newcomers)
}

/// The student whom each entry means: by id, or else by name, where two of a name are two students.
fn recognise(room: &Room, list: &[(Entry, ResumeCode)]) -> Vec<Option<Name>> {
    let mut students: Vec<_> = room.students().collect();
    students.sort_unstable_by_key(|(player, _)| player.name);
    let by_id: HashMap<_, _> = students
        .iter()
        .filter_map(|(player, student)| Some((student.id.as_deref()?, player.name)))
        .collect();
    let mut known: Vec<_> =
        list.iter().map(|(entry, _)| by_id.get(entry.id.as_deref()?).copied()).collect();
    let taken: HashSet<_> = known.iter().flatten().copied().collect();
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (player, student) in students.iter().filter(|(player, _)| !taken.contains(&player.name)) {
        let namesakes = by_name.entry(student.listed_as.to_lowercase()).or_default();
        namesakes.push((player.name, student.id.is_some()));
    }
    for ((entry, _), known) in list.iter().zip(&mut known).filter(|(_, known)| known.is_none()) {
        // Two different ids are two people, whatever their names.
        *known = by_name.get_mut(&entry.name.to_lowercase()).and_then(|namesakes| {
            let at = namesakes.iter().position(|&(_, has_id)| !has_id || entry.id.is_none())?;
            Some(namesakes.remove(at).0)
        });
    }
    known
}

/// Whoever is connected with the old code is sent away. A removed student is let back in.
pub fn replace_code(
    change: &mut Change<'_>,
    name: Name,
    code: ResumeCode,
) -> Result<(), TeacherError> {
    match find_student(change, name)?.presence {
        Presence::Here => {
            change.emit(Event::Released(name, Some(Dismissal::CodeReplaced)));
            presence::keep_dropped(change, name);
        }
        Presence::Removed => change.edit_player(name, |player| player.presence = Presence::Left),
        _ => {}
    }
    change.edit_player(name, |player| player.code = code);
    Ok(())
}

/// The guest's results become the student's. A guest who is connected carries on as the student.
pub fn merge(change: &mut Change<'_>, guest: Name, student: Name) -> Result<(), TeacherError> {
    if find_student(change, student)?.presence == Presence::Removed {
        return Err(TeacherError::StudentRemoved(student));
    }
    let player = find(change, guest)?;
    if player.student.is_some() || player.presence == Presence::AtDoor {
        return Err(TeacherError::NotAGuest(guest));
    }
    if change.running_tournament().is_some_and(|one| one.entrants.contains_key(&guest)) {
        return Err(TeacherError::GuestInTournament(guest));
    }
    let (presence, seen) = (player.presence, player.seen);
    seating::interrupt(change, guest, Reason::Teacher);
    scoring::withdraw(change, guest, Some(student));
    let history = change.edit_player(guest, |player| {
        (player.real_name, player.is_on_record) = (None, false);
        player.history.clone()
    });
    change.edit_player(student, |player| {
        player.seen = player.seen.max(seen);
        history.inspect(|history| player.history_mut().absorb(history));
    });
    change.emit(Event::Merged { guest, student });
    match presence {
        Presence::Here => presence::hand_over(change, guest, student, Reason::Teacher),
        _ => presence::leave(change, guest, Reason::Teacher, None),
    }
    Ok(())
}
