//! A connection's handle on its player: how it acts in the room, and how it reads what changed.

use super::connections::{Connection, ConnectionId, Mail};
use super::news::News;
use super::{Hub, State, random_code};
use crate::room::{
    Cursors, Dismissal, Name, PlayerAction, PlayerView, Receipt, Refusal, Room, ServerAction, Time,
};
use std::sync::Arc;
use tokio::time::Instant;

/// One connection's way into the room. Dropping the handle, even in a panic, counts as a lost
/// connection, so the player can resume.
pub struct PlayerHandle {
    pub hub: Arc<Hub>,
    news: Arc<News>,
    id: ConnectionId,
}

/// All that has happened since the last update, copied under one hold of the lock.
pub struct Update {
    pub dismissal: Option<Dismissal>,
    pub mail: Vec<Mail>,
    /// `None` once the connection has no player.
    pub view: Option<PlayerView>,
    pub clock: LessonClock,
}

/// A reading of lesson time, from which a connection can go on counting by itself.
#[derive(Clone, Copy)]
pub struct LessonClock {
    /// `None` in a pause, when lesson time stands still.
    read_at: Option<Instant>,
    time: Time,
}

impl LessonClock {
    /// A running clock, to stand in until the first update.
    pub fn unread() -> Self {
        Self { read_at: Some(Instant::now()), time: Time::FIRST }
    }

    fn of(state: &State) -> Self {
        Self {
            read_at: (!state.room.is_paused()).then_some(state.acted_at),
            time: state.room.time(),
        }
    }

    pub fn is_paused(&self) -> bool {
        self.read_at.is_none()
    }

    pub fn now(&self) -> Time {
        self.read_at.map_or(self.time, |read_at| self.time + read_at.elapsed())
    }

    /// When the lesson will reach `time`; `None` during a pause.
    pub fn instant_of(&self, time: Time) -> Option<Instant> {
        Some(self.read_at? + time.since(self.time))
    }
}

impl PlayerHandle {
    pub fn enter(hub: Arc<Hub>) -> Self {
        let code = random_code();
        let news = Arc::<News>::default();
        let mut state = hub.state.lock();
        let id = state.connections.all.insert(Connection::new(news.clone()));
        if hub.is_stopped() {
            state.connections.all[id].dismiss(Dismissal::Shutdown);
        } else {
            state.serve(ServerAction::Arrive(code), Some(id));
        }
        drop(state);
        Self { hub, news, id }
    }

    /// Applies the player's action to the room. What it changed is then read with
    /// [`Self::update`], like anyone else's change.
    pub fn act(&self, action: PlayerAction<'_>) -> Result<Receipt, Refusal> {
        let mut state = self.hub.state.lock();
        let name = state.connections.all[self.id].player.ok_or(Refusal::Closing)?;
        state.apply((name, action), Some(self.id))
    }

    /// `look` runs under the room's lock, so it should only copy.
    pub fn read<T>(&self, look: impl FnOnce(&Room, Name) -> Option<T>) -> Option<T> {
        let state = self.hub.state.lock();
        look(&state.room, state.connections.all[self.id].player?)
    }

    /// Takes the connection's mail and a fresh view. `told` says which moves it has already had.
    pub fn update(&self, told: Cursors<'_>) -> Update {
        let state = &mut *self.hub.state.lock();
        self.news.mark_read();
        let connection = &mut state.connections.all[self.id];
        Update {
            dismissal: connection.dismissal,
            mail: std::mem::take(&mut connection.mail),
            view: connection.player.and_then(|name| state.room.view_of(name, told)),
            clock: LessonClock::of(state),
        }
    }

    pub fn has_news(&self) -> bool {
        self.news.is_unread()
    }

    /// Asks for another update, though nothing may have changed.
    pub fn request_update(&self) {
        self.news.post();
    }

    /// Brings lesson time up to date, for the next update to read.
    pub fn advance_clock(&self) {
        self.hub.state.lock().serve(ServerAction::Wait, None);
        self.request_update();
    }

    /// Notes that the client has sent all that it will, so that its slot can go to someone else.
    pub fn mark_half_closed(&self) {
        self.hub.state.lock().connections.half_closed.insert(self.id);
    }

    pub fn news(&self) -> impl Future<Output = ()> {
        self.news.wait_until(|| self.has_news())
    }

    pub fn is_dismissed(&self) -> bool {
        self.hub.state.lock().connections.all[self.id].dismissal.is_some()
    }

    pub async fn dismissed(&self) {
        self.news.wait_until(|| self.is_dismissed()).await;
    }
}

impl Drop for PlayerHandle {
    fn drop(&mut self) {
        let mut state = self.hub.state.lock();
        if let Some(name) = state.connections.all[self.id].player {
            // It is refused only if a stop has dropped the player already.
            let _ = state.apply((name, PlayerAction::Drop), Some(self.id));
        }
        state.connections.close(self.id);
    }
}
