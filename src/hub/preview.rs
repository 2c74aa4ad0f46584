//! Tells the teacher what an action would lose, without doing it.

use super::Hub;
use crate::record::Results;
use crate::room::{Date, Losses, Name, Now, TeacherAction, TeacherError};
use std::time::Duration;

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
            && let Some(recorded) = self.recorded_results(student)
        {
            let results = &mut losses.results;
            results.games = results.games.max(recorded.games);
            results.wins = results.wins.max(recorded.wins);
            results.players = results.players.max(usize::from(results.games > 0));
        }
        let is_deletion = !losses.students.is_empty();
        losses.results.are_recorded =
            self.recorder.is_some() && losses.results.games > 0 && !is_deletion;
        Ok(losses)
    }

    fn recorded_results(&self, student: Name) -> Option<Results> {
        self.save_and_wait();
        self.recorder.as_ref()?.results_of(&student.to_string())
    }
}
