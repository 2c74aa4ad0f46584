//! Opens the records, and makes the room or carries it on.

use super::StartError;
use crate::config::Settings;
use crate::hub::Hub;
use crate::record::Recorder;
use crate::room::Carried;
use crate::roster::{self, Entry};
use crate::text::counted;

/// What can be found out before anything is taken or written.
pub struct Preview {
    /// A named room's pages go back to this port, which its links name.
    pub web_port: Option<u16>,
    list: Option<Vec<Entry>>,
}

/// What the start found, for the start-up lines.
#[derive(Default)]
pub struct Opened {
    /// `None` for a new room.
    carried: Option<Carried>,
    enrolled: Option<Enrolled>,
}

struct Enrolled {
    listed: usize,
    added: usize,
}

impl Opened {
    /// No lines, unless the room has a name.
    pub fn describe(&self, settings: &Settings) -> Vec<String> {
        let room = settings.room.as_ref().map(|room| match &self.carried {
            Some(carried) => format!("The room {room} carries on: {}", describe(carried)),
            None => format!("The room {room} is new"),
        });
        let roster = settings.roster.as_ref().zip(self.enrolled.as_ref());
        let roster = roster.map(|(file, &Enrolled { listed, added })| {
            format!(
                "{} lists {}, of whom {added} {} new; nimd codes prints their codes",
                file.display(),
                counted(listed as u64, "student"),
                if added == 1 { "is" } else { "are" },
            )
        });
        room.into_iter().chain(roster).collect()
    }
}

/// The switches named are those that would puzzle a teacher who had forgotten them.
fn describe(carried: &Carried) -> String {
    let mut text = carried.activity.clone();
    for (is_on, word) in
        [(carried.paused, "paused"), (carried.locked, "locked"), (carried.closed, "closed")]
    {
        text.extend(is_on.then_some([", ", word]).into_iter().flatten());
    }
    let [players, games, students] = [
        (carried.can_resume, "player"),
        (carried.open_games, "open game"),
        (carried.students, "student"),
    ]
    .map(|(count, noun)| counted(count as u64, noun));
    format!("{text}; {players} can resume; {games}; {students} on the roster")
}

/// This blocks.
pub fn preview(settings: &Settings) -> Result<Preview, StartError> {
    let web_port = Recorder::last_web_port(settings).map_err(StartError::of)?;
    let list = settings.roster.as_deref().map(roster::read_file).transpose();
    Ok(Preview { web_port, list: list.map_err(StartError::of)? })
}

/// This blocks.
pub fn open(settings: Settings, preview: Preview) -> Result<(Hub, Opened), StartError> {
    let Some(file) = settings.records_file() else {
        return Ok((Hub::new(settings, None), Opened::default()));
    };
    let (recorder, parts) = Recorder::start(&settings, &file).map_err(StartError::of)?;
    let hub = Hub::new(settings, Some(recorder));
    let carried = hub.carry_on(&parts).map_err(|why| {
        let cure = "restore the file from a copy, or name another room";
        StartError(format!("{}: {why}; {cure}", file.display()))
    })?;
    let enrol = |list: Vec<Entry>| {
        let listed = list.len();
        hub.enrol(list).map(|added| Enrolled { listed, added })
    };
    let enrolled = preview.list.map(enrol).transpose().map_err(StartError::of)?;
    if enrolled.is_some() || carried.is_none() {
        hub.save_and_wait();
    }
    Ok((hub, Opened { carried, enrolled }))
}
