//! The shell around the room. It holds the one lock, reads the clock, wakes whoever a change has
//! touched, and queues what must be saved.
//!
//! Nothing waits under the lock, for a client or a disk, and no text is written there.
//!
//! A player acts through a [`PlayerHandle`], and the teacher through [`Hub::teach`]. Both come to
//! `State::apply`, which changes the room and passes the effects on: to `unsaved`, which notes
//! what must be saved, and to `connections`, which wakes each task through its `news`.

mod board;
mod connections;
mod handle;
mod news;
mod preview;
mod saving;
mod token;
mod unsaved;

pub use connections::Mail;
pub use handle::{LessonClock, PlayerHandle, Update};

use crate::board::Projector;
use crate::config::{Secret, Settings};
use crate::game::ChipRow;
use crate::record::Recorder;
use crate::room::{
    Action, Date, Now, PlayerRow, Receipt, ResumeCode, Room, ServerAction, TeacherAction,
    TeacherError,
};
use connections::{ConnectionId, Connections};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, SystemTime};
use token::TeacherToken;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use unsaved::Unsaved;

/// How often time limits are checked and changes are handed to the records.
const TICK: Duration = Duration::from_millis(100);
/// A longer gap between two ticks means that the machine or the process was asleep.
const LONGEST_GAP: Duration = Duration::from_millis(1500);
/// With more games than this waiting for the disk, a tournament of bots begins no new round.
const MAX_GAMES_WAITING: usize = 500;
const ROWS_PER_LOCK: usize = 1000;

pub struct Hub {
    pub settings: Settings,
    pub chip_row: ChipRow,
    pub recorder: Option<Recorder>,
    /// Without one, only the server's own terminal can teach.
    pub teacher_token: Option<TeacherToken>,
    pub projector: Projector,
    state: Mutex<State>,
    /// Cancelled under the lock, so that no change comes after the last save.
    stopped: CancellationToken,
}

struct State {
    room: Room,
    connections: Connections,
    /// `None` when there are no records.
    unsaved: Option<Unsaved>,
    /// When the latest action was applied, which is when lesson time last moved on.
    acted_at: Instant,
    /// The time since 1970. Each tick reads it from the system, and each action adds to it.
    today: Duration,
    /// A change panicked, and may have left the room half changed.
    has_failed: bool,
}

pub fn random_code() -> ResumeCode {
    ResumeCode::from_random(getrandom::u64().expect("the operating system provides random numbers"))
}

/// The time since 1970.
pub fn read_calendar() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl State {
    /// The one way in for every change. `actor` is the connection that asked for it.
    ///
    /// After a panic the room can be neither trusted nor saved, so it takes no more changes and the
    /// server stops. The next start carries on from the last whole change that was saved.
    fn apply<A: Action>(
        &mut self,
        action: A,
        actor: Option<ConnectionId>,
    ) -> Result<Receipt, A::Refusal> {
        if self.has_failed {
            return Ok(Receipt::Done);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| self.change_room(action, actor)));
        outcome.unwrap_or_else(|_panic| {
            self.has_failed = true;
            self.unsaved = None;
            Ok(Receipt::Done)
        })
    }

    fn change_room<A: Action>(
        &mut self,
        action: A,
        actor: Option<ConnectionId>,
    ) -> Result<Receipt, A::Refusal> {
        let before = std::mem::replace(&mut self.acted_at, Instant::now());
        let gap = self.acted_at - before;
        self.today += gap;
        // Time that the server slept through does not count towards any player's time limit.
        let passed = if gap > LONGEST_GAP { TICK } else { gap };
        let now = Now { passed, date: Date::after_1970(self.today) };
        let effects = self.room.apply(now, action)?;
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.note(&self.room, &effects, now.date);
        }
        Ok(self.connections.deliver(&self.room, effects, actor))
    }

    /// Applies one of the server's own actions, which the room never refuses.
    fn serve(&mut self, action: ServerAction, actor: Option<ConnectionId>) -> Receipt {
        let Ok(receipt) = self.apply(action, actor);
        receipt
    }
}

impl Hub {
    pub fn new(settings: Settings, recorder: Option<Recorder>) -> Self {
        let state = State {
            room: Room::new(&settings, fastrand::u64(..)),
            connections: Connections::default(),
            unsaved: recorder.as_ref().map(|_| Unsaved::new(settings.room.is_some())),
            acted_at: Instant::now(),
            today: read_calendar(),
            has_failed: false,
        };
        let has_pages = settings.classroom || settings.web.is_some();
        let kept = recorder.as_ref().and_then(|recorder| recorder.teacher_token.clone());
        let token = kept.or(settings.teacher_token.clone()).or(has_pages.then(Secret::random));
        Self {
            teacher_token: token.map(TeacherToken::new),
            chip_row: ChipRow::new(settings.chip),
            recorder,
            projector: Projector::default(),
            settings,
            state: Mutex::new(state),
            stopped: CancellationToken::new(),
        }
    }

    /// `look` should only copy. What it returns is rendered after the lock is free.
    pub fn read<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(&self.state.lock().room)
    }

    /// Checks the token that a connection has offered with `teach TOKEN`.
    pub async fn accepts_token(&self, offered: &Secret, peer: SocketAddr) -> bool {
        let Some(token) = &self.teacher_token else { return false };
        token.check(&offered.0, peer, false).await
    }

    pub fn teach(&self, action: TeacherAction) -> Result<Receipt, TeacherError> {
        let mut state = self.state.lock();
        if self.is_stopped() {
            return Err(TeacherError::Stopping);
        }
        let is_clearing = matches!(action, TeacherAction::ClearGuests(_));
        let is_fresh_start = is_clearing || matches!(action, TeacherAction::NewLesson);
        let receipt = state.apply(action, None)?;
        if state.has_failed {
            return Err(TeacherError::Stopping);
        }
        drop(state);
        // What the teacher changes, and above all what they hide, does not wait for the next copy.
        self.projector.invalidate();
        if let Some(recorder) = &self.recorder
            && is_fresh_start
        {
            // The games that this has ended belong to what went before.
            self.save();
            recorder.dismiss_warning();
            if is_clearing {
                recorder.renew_budgets();
            }
        }
        Ok(receipt)
    }

    /// The teacher's list, copied a part at a time so that play goes on between the parts.
    /// Students come first, in the order of the class list.
    pub fn player_rows(&self, with_removed: bool) -> Vec<PlayerRow> {
        let names = self.read(|room| room.listed_players(with_removed));
        let mut rows = Vec::with_capacity(names.len());
        for part in names.chunks(ROWS_PER_LOCK) {
            let state = self.state.lock();
            rows.extend(part.iter().filter_map(|&name| state.room.player_row(name)));
            parking_lot::MutexGuard::unlock_fair(state);
        }
        let places: HashMap<_, _> = self.read(Room::class_list).into_iter().zip(0..).collect();
        rows.sort_by_cached_key(|row| {
            let place = places.get(&row.entry.who.name).copied();
            (place.unwrap_or(usize::MAX), row.order())
        });
        rows
    }

    /// Frees the slot of someone who cannot play: they wait outside a closed room, or their input
    /// has ended and the room is paused. False if there is nobody like that.
    pub fn turn_one_away(&self) -> bool {
        let mut state = self.state.lock();
        if let Receipt::Player(_) = state.serve(ServerAction::TurnAway, None) {
            return true;
        }
        state.room.is_paused() && state.connections.dismiss_half_closed()
    }

    /// Enforces the room's time limits, and hands its changes to the records. It returns only if
    /// the room has failed. `calendar` gives the time since 1970.
    pub async fn keep_time(&self, calendar: impl Fn() -> Duration) {
        while !self.has_failed() {
            tokio::time::sleep(TICK).await;
            self.tick(&calendar);
            self.save();
        }
    }

    /// Whether a panic has left the room unfit to go on.
    pub fn has_failed(&self) -> bool {
        self.state.lock().has_failed
    }

    fn tick(&self, calendar: impl Fn() -> Duration) {
        let is_behind = self.games_waiting() > MAX_GAMES_WAITING;
        let mut state = self.state.lock();
        if is_behind != state.room.are_records_behind() {
            state.serve(ServerAction::RecordsBehind(is_behind), None);
        }
        state.serve(ServerAction::Tick, None);
        state.today = calendar();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.is_cancelled()
    }

    /// Completes when the server stops. A player is dismissed, and needs no such wait.
    pub async fn stopped(&self) {
        self.stopped.cancelled().await;
    }

    /// Sends everyone away, those who come later too, and hands the last changes to the records.
    pub fn stop(&self) {
        let mut state = self.state.lock();
        if !self.is_stopped() {
            self.stopped.cancel();
            state.connections.dismiss_all();
            state.serve(ServerAction::Stop, None);
            if let Some(unsaved) = &mut state.unsaved {
                unsaved.note_time();
            }
        }
        drop(state);
        self.save();
    }
}
