//! What can be done to one player, or to all who do not belong.

use super::lesson::read_time;
use super::{Outcome, number_of};
use crate::dialogue::split_name;
use crate::hub::Hub;
use crate::room::{Name, TeacherAction, TeacherError};
use crate::text::tidy;
use anyhow::{Context, bail};

/// Someone's generated name, their whole real name or their id on the roster.
fn find(hub: &Hub, typed: &str) -> anyhow::Result<Name> {
    if let Some((name, "")) = split_name(typed) {
        return Ok(name);
    }
    let wanted = tidy(typed).to_lowercase();
    let mut rows = hub.player_rows(true);
    rows.retain(|row| {
        let known = [row.entry.who.real_name.as_deref(), row.id.as_deref()];
        known.into_iter().flatten().any(|known| known.to_lowercase() == wanted)
    });
    match &rows[..] {
        [row] => Ok(row.entry.who.name),
        [] => bail!("{} Type students to see the names.", TeacherError::NoSuchPlayer(typed.into())),
        several => {
            let example = several[0].entry.who.name;
            bail!("{} are called that. Use a generated name, such as {example}.", several.len())
        }
    }
}

fn split_first(words: &str) -> anyhow::Result<(Name, &str)> {
    split_name(words)
        .context("Begin with a generated name, such as brisk-otter. students lists them.")
}

pub fn rename(hub: &Hub, words: &str) -> Outcome {
    let (name, real_name) = split_first(words)?;
    hub.teach(TeacherAction::Rename(name, real_name.to_owned()))?;
    Ok(format!("Renamed: {name} is {}", tidy(real_name)))
}

pub fn remove(hub: &Hub, typed: &str) -> Outcome {
    let name = find(hub, typed)?;
    hub.teach(TeacherAction::Remove(name))?;
    Ok(format!("Removed: {name}"))
}

pub fn merge(hub: &Hub, words: &str) -> Outcome {
    let (guest, student) = split_first(words)?;
    let student = find(hub, student.strip_prefix("into ").unwrap_or(student))?;
    hub.teach(TeacherAction::Merge { guest, student })?;
    Ok(format!("Merged: all that {guest} did is now {student}'s"))
}

/// The code is not shown, because this terminal may be on the projector.
pub fn new_code(hub: &Hub, typed: &str) -> Outcome {
    let name = find(hub, typed)?;
    hub.replace_code(name)?;
    Ok(format!("Replaced the code of {name}; nimd codes prints the new one"))
}

pub fn delete(hub: &Hub, typed: &str) -> Outcome {
    let name = find(hub, typed)?;
    hub.delete_student(name)?;
    Ok(format!("Deleted: {name} is off the roster"))
}

pub fn remove_silent(hub: &Hub) -> Outcome {
    let removed = hub.teach(TeacherAction::RemoveSilent)?.count();
    Ok(format!("Removed: {}", number_of(removed, "silent connection")))
}

pub fn clear_guests(hub: &Hub, within: &str) -> Outcome {
    let within = (!within.is_empty()).then(|| read_time(within)).transpose()?;
    let cleared = number_of(hub.teach(TeacherAction::ClearGuests(within))?.count(), "guest");
    let since =
        within.map(|time| format!(" who came in the last {}", humantime::format_duration(time)));
    Ok(format!(
        "Cleared: {cleared}{}\nThe room is now closed; open lets newcomers in",
        since.unwrap_or_default()
    ))
}
