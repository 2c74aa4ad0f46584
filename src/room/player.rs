//! One player, who outlives any one connection.

use super::mailbox::Mailbox;
use super::presence::DropKey;
use super::standings::Results;
use super::{Name, Notice, Refusal, ResumeCode, Table};
use crate::game::{Setup, Side, Spec};
use crate::text::tidy;
use parking_lot::{Mutex, MutexGuard};
use std::fmt;
use std::sync::Arc;

pub const MAX_REAL_NAME: usize = 40;

pub struct Player {
    pub name: Name,
    pub code: ResumeCode,
    state: Mutex<State>,
}

pub(super) struct State {
    pub presence: Presence,
    pub bot: bool,
    pub real_name: Option<Arc<str>>,
    /// The teacher chose the real name, so the player cannot change it back.
    pub name_fixed: bool,
    pub situation: Situation,
    /// What `again` plays.
    pub next_game: Spec,
    pub games_begun: u32,
    pub watchers: Vec<Arc<Mailbox>>,
    /// Boxed, so that a player who has finished no game stays small.
    pub results: Option<Box<Results>>,
}

pub(super) enum Presence {
    Connected(Arc<Mailbox>),
    Dropped(DropKey),
    Left,
}

/// Where a player is. It changes only under the hall's lock.
#[derive(Clone)]
pub struct Situation {
    pub place: Place,
    /// Counts changes of place, so that starting the same game again is a change too.
    pub epoch: u32,
    pub aside: Option<Arc<Aside>>,
}

#[derive(Clone)]
pub enum Place {
    /// Outside a closed room, or gone.
    Door,
    /// Being asked for the size of the piles.
    Sizing(Spec),
    /// At a game, or once it is over at the menu.
    Seated(Seat),
}

#[derive(Clone)]
pub struct Seat {
    pub table: Arc<Table>,
    pub side: Side,
}

/// Something done beside one's place. A game against the computer is kept meanwhile.
pub enum Aside {
    /// Being asked for the size of a match, before offering it.
    Sizing {
        game: Spec,
        rival: Option<Name>,
    },
    Offering {
        game: Setup,
        ticket: u64,
    },
    Challenging {
        game: Setup,
        rival: Arc<Player>,
    },
    Watching(Arc<Player>),
}

/// A player as they are shown.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Who {
    pub name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The generated name comes first, so that a real name cannot pass for another player.
        self.name.fmt(f)?;
        if let Some(real_name) = &self.real_name {
            write!(f, " ({real_name})")?;
        }
        if self.bot { f.write_str(" (bot)") } else { Ok(()) }
    }
}

impl Player {
    pub(super) fn new(name: Name, code: ResumeCode, mailbox: Arc<Mailbox>, game: Spec) -> Self {
        let state = State {
            presence: Presence::Connected(mailbox),
            bot: false,
            real_name: None,
            name_fixed: false,
            situation: Situation { place: Place::Door, epoch: 0, aside: None },
            next_game: game,
            games_begun: 0,
            watchers: Vec::new(),
            results: None,
        };
        Self { name, code, state: Mutex::new(state) }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// With the real name, whether or not it may be shown to others.
    pub fn in_full(&self) -> Who {
        let state = self.state();
        Who { name: self.name, real_name: state.real_name.clone(), bot: state.bot }
    }

    pub fn situation(&self) -> Situation {
        self.state().situation.clone()
    }

    pub fn seat(&self) -> Option<Seat> {
        match &self.state().situation.place {
            Place::Seated(seat) => Some(seat.clone()),
            Place::Door | Place::Sizing(_) => None,
        }
    }

    pub fn next_game(&self) -> Spec {
        self.state().next_game
    }

    pub fn has_left(&self) -> bool {
        matches!(self.state().presence, Presence::Left)
    }

    pub(super) fn is_connected(&self) -> bool {
        self.state().mailbox().is_some()
    }

    /// Their seat in a match that is still going on.
    pub(super) fn live_match(&self) -> Option<Seat> {
        self.seat().filter(|seat| seat.table.is_match() && seat.table.ending().is_none())
    }

    /// The game of the match that they are trying to arrange.
    pub fn game_on_offer(&self) -> Option<Spec> {
        match self.state().situation.aside.as_deref()? {
            Aside::Sizing { game, .. } => Some(*game),
            Aside::Offering { game, .. } | Aside::Challenging { game, .. } => Some(**game),
            Aside::Watching(_) => None,
        }
    }

    /// A port scan, a page that was opened and closed: nobody whom a teacher would miss.
    pub(super) fn was_passing_by(&self) -> bool {
        let state = self.state();
        matches!(state.presence, Presence::Dropped(key) if !key.has_moved)
            && state.real_name.is_none()
    }

    pub(super) fn tell(&self, notice: Notice) {
        if let Some(mailbox) = self.state().mailbox() {
            mailbox.post(notice);
        }
    }

    pub(super) fn tell_watchers(&self, notice: &Notice) {
        self.state().watchers.iter().for_each(|watcher| watcher.post(notice.clone()));
    }

    pub(super) fn ring(&self) {
        if let Some(mailbox) = self.state().mailbox() {
            mailbox.ring();
        }
    }

    /// Rings their own connection and their watchers'.
    pub(super) fn ring_followers(&self, except: Option<&Arc<Mailbox>>) {
        let state = self.state();
        let own =
            state.mailbox().filter(|own| except.is_none_or(|except| !Arc::ptr_eq(own, except)));
        own.into_iter().chain(&state.watchers).for_each(|mailbox| mailbox.ring());
    }
}

impl State {
    pub fn mailbox(&self) -> Option<&Arc<Mailbox>> {
        match &self.presence {
            Presence::Connected(mailbox) => Some(mailbox),
            Presence::Dropped(_) | Presence::Left => None,
        }
    }
}

/// A typed name as it is kept; `None` if nothing of it is visible.
pub(super) fn read_real_name(typed: &str) -> Result<Option<Arc<str>>, Refusal> {
    let name = tidy(typed);
    if name.chars().count() > MAX_REAL_NAME {
        return Err(Refusal::NameTooLong);
    }
    Ok(name.contains(|c| !matches!(c, ' ' | '\u{200c}' | '\u{200d}')).then(|| name.into()))
}
