//! One connection's hold on a player.

use super::connections::Mail;
use super::news::{ConnectionId, NewsPage};
use super::{Hub, State, random_code};
use crate::room::{
    Bookmarks, Dismissal, Name, PlayerAction, PlayerView, Refusal, Reply, Room, ServerAction, Time,
};
use std::sync::Arc;
use std::task::Waker;
use tokio::time::Instant;

/// Dropping it, by a panic too, is a lost connection: the player can resume.
pub struct PlayerHandle {
    pub hub: Arc<Hub>,
    news: NewsPage,
    id: ConnectionId,
}

/// All that has happened since the last look, copied in one step.
pub struct Update {
    pub dismissal: Option<Dismissal>,
    pub mail: Vec<Mail>,
    /// `None` once the connection holds no player.
    pub view: Option<PlayerView>,
    pub clock: LessonClock,
}

/// A reading of lesson time, from which a connection can go on counting by itself.
#[derive(Clone, Copy)]
pub struct LessonClock {
    /// `None` in a pause.
    read_at: Option<Instant>,
    time: Time,
}

impl LessonClock {
    pub const UNREAD: Self = Self { read_at: None, time: Time::FIRST };

    fn of(state: &State) -> Self {
        Self {
            read_at: (!state.room.is_paused()).then_some(state.acted_at),
            time: state.room.time(),
        }
    }

    pub fn at(&self, now: Instant) -> Time {
        self.read_at.map_or(self.time, |read_at| self.time + (now - read_at))
    }

    /// When the lesson will reach `time`; `None` during a pause.
    pub fn instant_of(&self, time: Time) -> Option<Instant> {
        Some(self.read_at? + time.since(self.time))
    }
}

impl PlayerHandle {
    pub fn enter(hub: Arc<Hub>) -> Self {
        let code = random_code();
        let (id, news) = hub.locked(|state| {
            let id = state.connections.open();
            if state.is_stopped {
                state.connections.dismiss(id, Dismissal::Shutdown);
            } else {
                state.serve(ServerAction::Arrive(code), Some(id));
            }
            (id, state.connections.news_of(id).clone())
        });
        Self { hub, news, id }
    }

    /// What comes of it is read with [`Self::update`], as any other change is.
    pub fn act(&self, action: PlayerAction<'_>) -> Result<Reply, Refusal> {
        self.hub.locked(|state| {
            let name = state.connections[self.id].player.ok_or(Refusal::Closing)?;
            state.apply((name, action), Some(self.id))
        })
    }

    /// `look` should only copy.
    pub fn read<T>(&self, look: impl FnOnce(&Room, Name) -> Option<T>) -> Option<T> {
        let state = self.hub.state.lock();
        look(&state.room, state.connections[self.id].player?)
    }

    #[inline]
    pub fn update(&self, told: Bookmarks<'_>) -> Update {
        let state = &mut *self.hub.state.lock();
        self.news.set(self.id, false);
        let connection = &mut state.connections[self.id];
        Update {
            dismissal: connection.dismissal,
            mail: connection.take_mail(),
            view: connection.player.and_then(|name| state.room.view_of(name, told)),
            clock: LessonClock::of(state),
        }
    }

    pub fn read_clock(&self) -> LessonClock {
        self.hub.locked(|state| {
            state.serve(ServerAction::Wait, None);
            LessonClock::of(state)
        })
    }

    pub fn is_dismissed(&self) -> bool {
        self.hub.state.lock().connections[self.id].dismissal.is_some()
    }

    /// Arranges for news to wake a task. Call it once, before [`Self::has_news`].
    pub fn wake_on_news(&self, waker: Waker) {
        self.hub.state.lock().connections[self.id].waker = Some(waker);
    }

    pub fn has_news(&self) -> bool {
        self.news.has(self.id)
    }

    /// Makes [`Self::has_news`] true, for a task that wants another look.
    pub fn look_again(&self) {
        self.news.set(self.id, true);
    }
}

impl Drop for PlayerHandle {
    fn drop(&mut self) {
        self.hub.locked(|state| {
            if let Some(name) = state.connections[self.id].player {
                // It is refused only if a stop has dropped the player already.
                let _ = state.apply((name, PlayerAction::Drop), Some(self.id));
            }
            state.connections.close(self.id);
        });
    }
}
