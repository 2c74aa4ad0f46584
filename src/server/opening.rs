//! Opens the records, and makes the room or carries it on.

use super::StartError;
use crate::config::Settings;
use crate::hub::Hub;
use crate::record::Recorder;
use crate::room::Carried;
use crate::roster::{self, Entry};

/// What can be found out before anything is taken or written.
pub struct Preview {
    /// A named room's pages go back to this port, which its links name.
    pub web_port: Option<u16>,
    list: Option<Vec<Entry>>,
}

/// What the start found, for the start-up lines.
#[derive(Default)]
#[allow(dead_code)]
pub struct Opened {
    /// `None` for a new room.
    pub carried: Option<Carried>,
    pub enrolled: Option<Enrolled>,
}

#[allow(dead_code)]
pub struct Enrolled {
    pub listed: usize,
    pub added: usize,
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
