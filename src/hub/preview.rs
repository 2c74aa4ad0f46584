//! Tells the teacher what an action would lose, without doing it.

use super::Hub;
use crate::record::{self, Format, Grouping, Rooms, Selection};
use crate::room::{Date, Losses, Name, Now, TeacherAction, TeacherError};
use serde::Deserialize;
use std::time::Duration;

/// The part of a row of the export by student that is needed here.
#[derive(Deserialize)]
struct Marks {
    name: Name,
    games: u64,
    wins: u64,
}

impl Hub {
    /// The lock is held only while the room is copied. This may block to read the records.
    pub fn losses_from(&self, action: &TeacherAction) -> Result<Losses, TeacherError> {
        let state = self.state.lock();
        let room = state.room.clone();
        let today = state.today + state.acted_at.elapsed();
        drop(state);

        let now = Now { passed: Duration::ZERO, date: Date::after_1970(today) };
        let mut losses = room.losses_from(now, action.clone())?;
        // The room counts only the games since its scores were reset, and a deletion erases the
        // earlier ones too. While the records cannot be read, the room's count is all there is.
        if let &TeacherAction::DeleteStudent(student) = action
            && let Ok(rows) = self.recorded_marks()
        {
            let own = || rows.iter().filter(|row| row.name == student);
            let results = &mut losses.results;
            results.games = results.games.max(own().map(|row| row.games).sum());
            results.wins = results.wins.max(own().map(|row| row.wins).sum());
            results.players = results.players.max(usize::from(results.games > 0));
        }
        let is_deletion = !losses.students.is_empty();
        losses.results.are_recorded =
            self.recorder.is_some() && losses.results.games > 0 && !is_deletion;
        Ok(losses)
    }

    fn recorded_marks(&self) -> anyhow::Result<Vec<Marks>> {
        let Some(recorder) = &self.recorder else { return Ok(Vec::new()) };
        self.save_and_wait();
        let rooms = recorder.room.clone().map_or(Rooms::Unnamed, Rooms::Named);
        let selection = Selection { rooms, ..Selection::default() };
        let sheet =
            record::export(&recorder.path, Grouping::Student, selection, true, Format::Json)?;
        let mut json = Vec::new();
        sheet.write(&mut json)?;
        Ok(serde_json::from_slice(&json)?)
    }
}
