//! One student on the roster, and their code.

use super::directory::Directory;
use super::step::Step;
use super::words::Outcome;
use crate::hub::{Hub, random_code};
use crate::room::{Name, Refusal, Room, TeacherAction, TeacherError};
use crate::roster::Entry;
use crate::text::tidy;
use anyhow::{Context, bail, ensure};

/// `Ada Lovelace`, or `Ada Lovelace id=1815`.
fn read_entry(typed: &str) -> anyhow::Result<Entry> {
    let typed = tidy(typed);
    ensure!(!typed.contains(char::REPLACEMENT_CHARACTER), Refusal::NameNotText);
    let (name, id) = match typed.rsplit_once("id=") {
        Some((name, id)) => (name.trim(), Some(id.trim().to_owned())),
        None => (typed.as_str(), None),
    };
    if !name.contains(char::is_alphanumeric) || id.as_deref() == Some("") {
        bail!("Type it like this: add Ada Lovelace, or add Ada Lovelace id=1815");
    }
    Ok(Entry::new(id, name))
}

pub fn add(hub: &Hub, typed: &str) -> Outcome {
    let list = vec![read_entry(typed)?];
    // Enrolling someone who is known would change their name or id, and add nobody.
    ensure!(
        hub.read(|room| room.compare_with_roster(&list)).newcomers == 1,
        "That name or id is on the roster already, and code NAME shows their code. \
         Two students of one name each need an id of their own."
    );
    hub.enrol(list)?;
    let name = hub.read(Room::class_list).pop().context("The student has just been deleted.")?;
    Ok(format!("Added: {}", with_code(hub, name)?))
}

pub fn code(hub: &Hub, typed: &str) -> Outcome {
    with_code(hub, Directory::of(hub).find(typed)?)
}

pub fn new_code(step: &Step<'_>, typed: &str) -> Outcome {
    let name = Directory::of(step.hub).find(typed)?;
    step.check(&TeacherAction::ReplaceCode(name, random_code()))?;
    step.hub.replace_code(name)?;
    Ok(format!("Replaced: {}", with_code(step.hub, name)?))
}

pub fn delete(step: &Step<'_>, typed: &str) -> Outcome {
    let directory = Directory::of(step.hub);
    let name = directory.find(typed)?;
    step.check(&TeacherAction::DeleteStudent(name))?;
    step.hub.delete_student(name)?;
    Ok(format!("Deleted: {} is off the roster", directory.who(name)))
}

fn with_code(hub: &Hub, name: Name) -> Outcome {
    let profile = hub.read(|room| room.profile_of(name));
    let profile = profile.ok_or_else(|| TeacherError::NoSuchPlayer(name.to_string()))?;
    ensure!(profile.is_student, TeacherError::NotAStudent(name));
    // A removed student has no slip, because their code does not work.
    let slip = hub.read(Room::slips).into_iter().find(|slip| slip.name == name);
    let slip = slip.ok_or(TeacherError::StudentRemoved(name))?;
    Ok(format!("{} has the code {}", profile.who, slip.code))
}
