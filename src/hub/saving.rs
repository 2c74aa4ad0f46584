//! Loads the room from the records, and hands its changes to them.

use super::unsaved::Unsaved;
use super::{Hub, random_code};
use crate::record::Recorder;
use crate::room::{
    Carried, Damage, LoadError, Name, Receipt, Repair, ResumeCode, SavedRoom, ServerAction,
    TeacherAction, TeacherError,
};
use crate::roster::Entry;
use std::time::Duration;

/// How long a reader of the records waits for the latest changes to reach them.
const WRITING_TIME: Duration = Duration::from_secs(2);
/// How long a change to the roster waits for the disk.
const CONFIRMING_TIME: Duration = Duration::from_secs(5);

impl Hub {
    /// Carries on a named room, and mends what is damaged. `None` if the room is new.
    pub fn carry_on(&self, saved: &SavedRoom) -> Result<Option<(Carried, Damage)>, LoadError> {
        if saved.parts.is_empty() && saved.students.is_empty() {
            return Ok(None);
        }
        let mut state = self.state.lock();
        let mut damage = state.room.load(&saved.parts)?;
        let Ok(_) = state.apply(Repair { saved, damage: &mut damage }, None);
        if let Some(unsaved) = &mut state.unsaved {
            unsaved.set_aside(&damage.set_aside);
        }
        state.serve(ServerAction::Restart((&self.settings).into()), None);
        Ok(Some((state.room.carried(), damage)))
    }

    /// Returns how many of the list were new. This blocks until they are saved.
    pub fn enrol(&self, list: Vec<Entry>) -> Result<usize, TeacherError> {
        let list = list.into_iter().map(|entry| (entry, random_code())).collect();
        Ok(self.change_roster(TeacherAction::Enrol(list))?.count())
    }

    /// Returns the new code. This blocks until it is saved.
    pub fn replace_code(&self, student: Name) -> Result<ResumeCode, TeacherError> {
        let code = random_code();
        self.change_roster(TeacherAction::ReplaceCode(student, code))?;
        Ok(code)
    }

    /// This blocks until the student is gone from the file.
    pub fn delete_student(&self, student: Name) -> Result<(), TeacherError> {
        self.change_roster(TeacherAction::DeleteStudent(student)).map(drop)
    }

    /// A code goes onto paper, so it must outlast a crash. The file is tried first, so that a change
    /// which cannot be saved is not made.
    fn change_roster(&self, action: TeacherAction) -> Result<Receipt, TeacherError> {
        self.save_to_disk().map_err(TeacherError::CannotSave)?;
        let receipt = self.teach(action)?;
        self.save_to_disk().map_err(TeacherError::NotSavedYet)?;
        Ok(receipt)
    }

    /// Blocks until every change so far is on the disk, or says why it is not.
    pub fn save_to_disk(&self) -> Result<(), &'static str> {
        self.save();
        let Some(recorder) = &self.recorder else { return Ok(()) };
        recorder.ask_for_sync();
        recorder.wait_until_written(CONFIRMING_TIME)
    }

    /// Blocks until every change so far can be read from the records, or the disk has had its chance.
    pub fn save_and_wait(&self) {
        self.save();
        if let Some(recorder) = &self.recorder {
            // The records' health tells the reader of any failure.
            let _ = recorder.wait_until_written(WRITING_TIME);
        }
    }

    /// Hands what has changed to the records. The lock is held throughout, so that a batch has whole
    /// changes and batches keep their order.
    pub fn save(&self) {
        let state = &mut *self.state.lock();
        let batch = state.unsaved.as_mut().and_then(|unsaved| unsaved.take(&state.room));
        if let Some((recorder, batch)) = self.recorder.as_ref().zip(batch) {
            recorder.submit(batch);
        }
    }

    /// Finished games that are not in the file yet.
    pub fn games_waiting(&self) -> usize {
        let state = self.state.lock();
        state.unsaved.as_ref().map_or(0, Unsaved::games)
            + self.recorder.as_ref().map_or(0, Recorder::waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Settings;
    use crate::hub::read_calendar;
    use crate::room::FaultyAction;

    #[tokio::test]
    async fn after_a_panic_in_the_room_nothing_more_is_saved_and_the_server_stops() {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings::default();
        settings.set("room", "7b").unwrap();
        let start = || Recorder::start(&settings, &folder.path().join("nimd.db")).unwrap();
        let hub = Hub::new(settings.clone(), Some(start().0));
        hub.teach(TeacherAction::Announce("whole".into())).unwrap();
        hub.save();
        hub.teach(TeacherAction::Announce("touched".into())).unwrap();

        let Ok(_) = hub.state.lock().apply(FaultyAction, None);
        assert!(matches!(hub.teach(TeacherAction::NewLesson), Err(TeacherError::Stopping)));
        hub.keep_time(read_calendar).await;
        hub.stop();
        drop(hub);
        let parts: String = start().1.parts.into_iter().map(|(_, json)| json).collect();
        assert!(parts.contains("whole") && !parts.contains("half made"), "{parts}");
    }
}
