//! Opens the records, and makes the room or carries it on.

use super::StartError;
use crate::config::Settings;
use crate::hub::Hub;
use crate::record::Recorder;
use crate::room::{Carried, Damage, Part};
use crate::roster::{self, Choice, ClassList};
use crate::text::counted;
use tracing::warn;

/// The most parts of a damaged room that a message names.
const MAX_PARTS_NAMED: usize = 8;

/// What is read before any port is taken or any file is written, so that a refusal changes nothing.
pub struct Preview {
    /// A named room's pages go back to this port, which its slips and links contain.
    pub web_port: Option<u16>,
    list: Option<ClassList>,
}

/// What the start found, as lines to print. There are none unless the room has a name.
#[derive(Default)]
pub struct Opened(pub Vec<String>);

/// Says what a room carries on with. It names the switches that would puzzle a teacher who had
/// forgotten them.
fn describe(carried: &Carried) -> String {
    let mut text = carried.activity.clone();
    if carried.paused {
        text += ", paused";
    }
    if carried.locked {
        text += ", locked";
    }
    if carried.closed {
        text += ", closed";
    }
    let players = counted(carried.can_resume as u64, "player");
    let games = counted(carried.open_games as u64, "open game");
    let students = counted(carried.students as u64, "student");
    format!("{text}; {players} can resume; {games}; {students} on the roster")
}

fn describe_damage(damage: &Damage) -> String {
    let mut text = String::from("The saved room was damaged, and the rest of it carries on.");
    if !damage.set_aside.is_empty() {
        let parts = list_parts(damage.set_aside.iter().filter_map(|key| key.part()).collect());
        text += &format!(" Set aside, in the records' table set_aside: {parts}.");
    }
    if !damage.missing.is_empty() {
        text += &format!(" Missing: {}.", list_parts(damage.missing.clone()));
    }
    if damage.restored_students > 0 {
        let students = counted(damage.restored_students as u64, "student");
        text += &format!(" Restored from a second copy, with the same code: {students}.");
    }
    if damage.has_loose_ends {
        text += " Seats, challenges and pairings that led nowhere were ended or begun again.";
    }
    text
}

fn list_parts(parts: Vec<Part>) -> String {
    let names = parts.iter().take(MAX_PARTS_NAMED).map(|part| match part {
        Part::Counters => "the counters".to_owned(),
        Part::Lesson => "the lesson".to_owned(),
        Part::Results => "the scores on show".to_owned(),
        Part::Player(name) => format!("the player {name}"),
        Part::Game(id) => format!("game {}", id.0),
        Part::Tournament => "the tournament".to_owned(),
        Part::Learner(_) => "a learner".to_owned(),
    });
    let names = names.collect::<Vec<_>>().join(", ");
    match parts.len().saturating_sub(MAX_PARTS_NAMED) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// Reads the class list and the room's last port. This blocks.
pub fn preview(settings: &Settings) -> Result<Preview, StartError> {
    let web_port = Recorder::last_web_port(settings).map_err(StartError::of)?;
    let list = match &settings.roster {
        Some(file) => Some(roster::read_file(file, &Choice::from(settings)).map_err(StartError)?),
        None => None,
    };
    Ok(Preview { web_port, list })
}

/// Begins a run, carries on the room if it was saved, and enrols the class list. This blocks.
pub fn open(settings: Settings, preview: Preview) -> Result<(Hub, Opened), StartError> {
    let Some(file) = settings.records_file() else {
        return Ok((Hub::new(settings, None), Opened::default()));
    };
    let (recorder, saved) = Recorder::start(&settings, &file).map_err(StartError::of)?;
    let hub = Hub::new(settings, Some(recorder));
    let Some(room) = &hub.settings.room else { return Ok((hub, Opened::default())) };
    let refusal = |why: &str| StartError(format!("{}: {why}", file.display()));
    let carried = hub.carry_on(&saved);
    let carried =
        carried.map_err(|why| refusal(&format!("{why}; upgrade nimd, or name another room")))?;
    if hub.has_failed() {
        return Err(refusal("the saved room cannot be carried on; restore the file from a copy"));
    }
    let mut lines = Vec::new();
    if let Some((carried, damage)) = carried {
        lines.push(format!("The room {room} carries on: {}", describe(&carried)));
        warn_of_damage(&hub, &damage);
    } else {
        lines.push(format!("The room {room} is new"));
    }
    if let Some(file) = &hub.settings.roster
        && let Some(list) = preview.list
    {
        lines.extend(enrol(&hub, &file.display().to_string(), list)?);
    } else {
        // A failure to save is reported as it would be in mid-lesson.
        let _ = hub.save_to_disk();
    }
    Ok((hub, Opened(lines)))
}

fn warn_of_damage(hub: &Hub, damage: &Damage) {
    if damage.is_empty() {
        return;
    }
    let sentences = describe_damage(damage);
    warn!("{sentences}");
    if let Some(recorder) = &hub.recorder {
        recorder.warn_of_damage(sentences);
    }
}

/// Returns lines that say what was added, and how the list was read.
fn enrol(hub: &Hub, file: &str, list: ClassList) -> Result<Vec<String>, StartError> {
    let removed = hub.read(|room| room.compare_with_roster(&list.entries)).removed;
    let listed = list.entries.len();
    let sentences = list.describe(&removed);
    let added = hub.enrol(list.entries).map_err(|why| StartError(format!("{file}: {why}")))?;
    let summary = format!(
        "{file} lists {}, of whom {added} {} new; nimd codes prints their codes",
        counted(listed as u64, "student"),
        if added == 1 { "is" } else { "are" },
    );
    let mut lines = vec![summary];
    lines.extend(sentences.iter().map(|sentence| format!("  {sentence}")));
    Ok(lines)
}
