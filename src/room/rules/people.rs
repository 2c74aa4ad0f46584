//! Who people are: real names and the roster.

use super::presence;
use crate::room::change::Change;
use crate::room::data::name::Name;
use crate::room::data::notice::{Dismissal, Notice};
use crate::room::data::player::{MAX_REAL_NAME, Participation, Player, Presence, Student};
use crate::room::data::resume_code::ResumeCode;
use crate::room::effects::RoomEvent;
use crate::room::refusal::{Refusal, TeacherError};
use crate::room::state::Room;
use crate::roster::Entry;
use crate::text::{plain_words, tidy};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub const MAX_STUDENTS: usize = 10_000;

/// A typed name as it is kept; `None` if nothing of it is visible.
fn read_real_name(room: &Room, typed: &str) -> Result<Option<Arc<str>>, Refusal> {
    let name = tidy(typed);
    if room.has_code_in(&name) {
        return Err(Refusal::NameIsCode);
    }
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
    let Some(real_name) = read_real_name(change, typed)? else { return Ok(()) };
    if change.players[name].name_fixed {
        return Err(Refusal::NameFixed);
    }
    change.edit_player(name, |player| {
        player.real_name = Some(real_name);
        player.is_on_record = true;
        player.take_part(Participation::Played);
    });
    Ok(())
}

/// How well a name that a guest gave fits a student's, from the worst fit to the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// One has every word of the other, as `Zoë Müller` has of `Zoë`.
    Part,
    Whole,
}

/// Case, accents and the order of the words do not matter.
fn fit_of(given: &[String], real_name: &str) -> Fit {
    let words = plain_words(real_name);
    let has_all = |all: &[String], some: &[String]| {
        !some.is_empty() && some.iter().all(|word| all.contains(word))
    };
    match (has_all(&words, given), has_all(given, &words)) {
        (true, true) => Fit::Whole,
        (false, false) => Fit::None,
        _ => Fit::Part,
    }
}

/// Whether the name that a guest gave fits someone on the roster better than it fits `student`.
pub fn is_named_as_another(room: &Room, guest: Name, student: Name) -> bool {
    let Some(given) = room.players[guest].real_name.as_deref().map(plain_words) else {
        return false;
    };
    let best_fit = |player: &Player| {
        let listed_as = player.student.as_ref().map(|student| &student.listed_as);
        player.real_name.iter().chain(listed_as).map(|name| fit_of(&given, name)).max()
    };
    let own_fit = best_fit(&room.players[student]);
    own_fit < Some(Fit::Whole) && room.students().any(|(other, _)| best_fit(other) > own_fit)
}

pub fn find(room: &Room, name: Name) -> Result<&Player, TeacherError> {
    room.players.get(name).ok_or_else(|| TeacherError::NoSuchPlayer(name.to_string()))
}

pub fn find_student(room: &Room, name: Name) -> Result<&Player, TeacherError> {
    let student = Some(find(room, name)?).filter(|player| player.student.is_some());
    student.ok_or(TeacherError::NotAStudent(name))
}

/// The player cannot change the name back. An empty one clears it, and lets them choose again.
pub fn rename(change: &mut Change<'_>, name: Name, typed: &str) -> Result<(), TeacherError> {
    let real_name = read_real_name(change, typed).map_err(TeacherError::BadName)?;
    // A student goes back to the name on the list.
    let listed = find(change, name)?.student.as_ref().map(|student| student.listed_as.clone());
    fix_name(change, name, real_name.or(listed));
    Ok(())
}

fn fix_name(change: &mut Change<'_>, name: Name, real_name: Option<Arc<str>>) {
    change.tell(name, Notice::Renamed { real_name: real_name.clone() });
    change.edit_player(name, |player| {
        player.name_fixed = real_name.is_some();
        player.is_on_record = true;
        player.real_name = real_name;
    });
}

/// Adds those of a list who are new, each with the code beside them. Returns how many.
pub fn enrol(
    change: &mut Change<'_>,
    list: Vec<(Entry, ResumeCode)>,
) -> Result<usize, TeacherError> {
    if !change.policy.is_lasting {
        return Err(TeacherError::NeedsNamedRoom);
    }
    if list.iter().any(|(entry, _)| change.has_code_in(&entry.name)) {
        return Err(TeacherError::BadName(Refusal::NameIsCode));
    }
    let known = recognise(change, list.iter().map(|(entry, _)| entry));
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

/// How a class list compares with the roster.
pub struct Comparison {
    pub newcomers: usize,
    /// How many students it would give another name or id.
    pub corrected: usize,
    /// The names on it of students whom the teacher has removed. A list does not let them back.
    pub removed: Vec<String>,
}

impl Room {
    pub fn compare_with_roster(&self, list: &[Entry]) -> Comparison {
        let known = recognise(self, list.iter());
        let is_removed = |name| self.players[name].presence == Presence::Removed;
        let removed = list.iter().zip(&known).filter(|(_, known)| known.is_some_and(is_removed));
        let is_corrected = |&(entry, known): &(&Entry, &Option<Name>)| {
            let student = known.and_then(|name| self.players[name].student.as_deref());
            student.is_some_and(|student| {
                *student.listed_as != entry.name || entry.id.is_some() && entry.id != student.id
            })
        };
        Comparison {
            corrected: list.iter().zip(&known).filter(is_corrected).count(),
            newcomers: known.iter().filter(|known| known.is_none()).count(),
            removed: removed.map(|(entry, _)| entry.name.clone()).collect(),
        }
    }
}

/// The student whom each entry means: by id, or else by name, where two of a name are two students.
fn recognise<'a>(room: &Room, list: impl Iterator<Item = &'a Entry> + Clone) -> Vec<Option<Name>> {
    let mut students: Vec<_> = room.students().collect();
    students.sort_unstable_by_key(|(player, _)| player.name);
    let by_id: HashMap<_, _> = students
        .iter()
        .filter_map(|(player, student)| Some((student.id.as_deref()?, player.name)))
        .collect();
    let mut known: Vec<_> =
        list.clone().map(|entry| by_id.get(entry.id.as_deref()?).copied()).collect();
    let taken: HashSet<_> = known.iter().flatten().copied().collect();
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (player, student) in students.iter().filter(|(player, _)| !taken.contains(&player.name)) {
        let namesakes = by_name.entry(student.listed_as.to_lowercase()).or_default();
        namesakes.push((player.name, student.id.is_some()));
    }
    for (entry, known) in list.zip(&mut known).filter(|(_, known)| known.is_none()) {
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
            change.emit(RoomEvent::Released(name, Some(Dismissal::CodeReplaced)));
            presence::keep_dropped(change, name);
        }
        Presence::Removed => change.edit_player(name, |player| player.presence = Presence::Left),
        _ => {}
    }
    change.edit_player(name, |player| player.code = code);
    Ok(())
}
