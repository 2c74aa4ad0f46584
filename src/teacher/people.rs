//! What can be done to one player, or to all who do not belong.

use super::directory::Directory;
use super::step::Step;
use super::time::{read_time, spell};
use super::words::{Outcome, number_of};
use crate::hub::Hub;
use crate::room::TeacherAction;
use crate::text::tidy;

pub fn rename(hub: &Hub, words: &str) -> Outcome {
    let directory = Directory::of(hub);
    let (name, real_name) = directory.find_first(words)?;
    hub.teach(TeacherAction::Rename(name, real_name.to_owned()))?;
    // The old name is shown, so that a rename of the wrong player can be undone.
    let before = directory.who(name).real_name.map(|before| format!(", and was {before}"));
    Ok(format!("Renamed: {name} is {}{}", tidy(real_name), before.unwrap_or_default()))
}

pub fn remove(step: &Step<'_>, typed: &str) -> Outcome {
    let name = Directory::of(step.hub).find(typed)?;
    step.take(TeacherAction::Remove(name))?;
    Ok(format!("Removed: {name}"))
}

pub fn merge(step: &Step<'_>, words: &str) -> Outcome {
    let directory = Directory::of(step.hub);
    let (guest, rest) = directory.find_first(words)?;
    let student = directory.find(rest.strip_prefix("into ").unwrap_or(rest))?;
    step.take(TeacherAction::Merge { guest, student })?;
    Ok(format!("Merged: all that {guest} did is now {student}'s"))
}

pub fn remove_silent(step: &Step<'_>) -> Outcome {
    let removed = step.take(TeacherAction::RemoveSilent)?.count();
    Ok(format!("Removed: {}", number_of(removed, "silent connection")))
}

pub fn clear_guests(step: &Step<'_>, typed: &str) -> Outcome {
    let within = if typed.is_empty() { None } else { Some(read_time(typed)?) };
    let cleared = number_of(step.take(TeacherAction::ClearGuests(within))?.count(), "guest");
    let since = within.map(|time| format!(" who came in the last {}", spell(time)));
    Ok(format!(
        "Cleared: {cleared}{}\nThe room is now closed; open lets newcomers in",
        since.unwrap_or_default()
    ))
}
