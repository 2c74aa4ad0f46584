//! How the room reaches each connection without waiting for it.

use super::news::News;
use crate::game::Side;
use crate::room::{Dismissal, Effects, FinishedGame, Name, Notice, Receipt, Room, RoomEvent};
use rustc_hash::FxHashMap;
use slab::Slab;
use std::collections::BTreeSet;
use std::sync::Arc;

/// With this much mail unread, the least important letter is dropped. Moves are not mail: they
/// are read from the game, and are never lost.
const MAX_MAIL: usize = 32;

pub type ConnectionId = usize;

pub enum Mail {
    Notice(Notice),
    OwnGameOver(Arc<FinishedGame>, Side),
    WatchedGameOver(Arc<FinishedGame>, Side),
}

pub struct Connection {
    /// `None` once the player has left, or has resumed on another connection.
    pub player: Option<Name>,
    news: Arc<News>,
    pub mail: Vec<Mail>,
    /// Why the server wants the connection closed, if it does.
    pub dismissal: Option<Dismissal>,
}

#[derive(Default)]
pub struct Connections {
    pub all: Slab<Connection>,
    by_player: FxHashMap<Name, ConnectionId>,
    /// Those whose input has ended, and which stay only to play out what was typed.
    pub half_closed: BTreeSet<ConnectionId>,
    /// Those whom the change that is being delivered must wake, some more than once.
    to_wake: Vec<ConnectionId>,
}

impl Mail {
    fn importance(&self) -> u8 {
        match self {
            Self::Notice(Notice::Announcement { .. } | Notice::AnnouncementCleared) => 1,
            Self::Notice(_) => 0,
            Self::OwnGameOver(..) | Self::WatchedGameOver(..) => 2,
        }
    }
}

impl Connection {
    pub fn new(news: Arc<News>) -> Self {
        Self { player: None, news, mail: Vec::new(), dismissal: None }
    }

    pub fn dismiss(&mut self, why: Dismissal) {
        self.dismissal.get_or_insert(why);
        self.news.post();
    }
}

impl Connections {
    pub fn close(&mut self, id: ConnectionId) {
        self.half_closed.remove(&id);
        if let Some(name) = self.all.remove(id).player {
            self.by_player.remove(&name);
        }
    }

    /// Posts what a change has to tell, and wakes everyone whose view it touched. A player who
    /// has just arrived is given to the connection `actor`.
    pub fn deliver(
        &mut self,
        room: &Room,
        effects: Effects,
        actor: Option<ConnectionId>,
    ) -> Receipt {
        for event in effects.events {
            match event {
                RoomEvent::Arrived(name) => {
                    if let Some(id) = actor {
                        self.attach(id, name);
                    }
                }
                RoomEvent::Told(name, notice) => self.post(name, Mail::Notice(notice)),
                RoomEvent::ToldAll(notice) => {
                    room.connected().for_each(|name| self.post(name, Mail::Notice(notice.clone())));
                }
                RoomEvent::Finished(game) => {
                    let game = Arc::<FinishedGame>::from(game);
                    for (side, seat) in game.live.seats() {
                        self.post(seat.player, Mail::OwnGameOver(game.clone(), side));
                    }
                    for &(watcher, side) in &game.watchers {
                        self.post(watcher, Mail::WatchedGameOver(game.clone(), side));
                    }
                }
                RoomEvent::Released(name, dismissal) => {
                    if let Some(id) = self.by_player.remove(&name) {
                        let connection = &mut self.all[id];
                        connection.player = None;
                        connection.dismissal = connection.dismissal.or(dismissal);
                        self.to_wake.push(id);
                    }
                }
                RoomEvent::HandedOver(from, to) => {
                    if let Some(id) = self.by_player.remove(&from) {
                        self.all[id].mail.clear();
                        self.attach(id, to);
                    }
                }
                RoomEvent::Merged { .. } | RoomEvent::StudentDeleted(_) => {}
            }
        }
        for &part in &effects.touched {
            room.audience_of(part, |name| self.to_wake.extend(self.by_player.get(&name)));
        }
        self.to_wake.sort_unstable();
        self.to_wake.dedup();
        // The actor's task is running already, and looks for news before it next waits.
        if let Some(actor) = actor
            && let Ok(place) = self.to_wake.binary_search(&actor)
        {
            self.to_wake.remove(place);
            self.all[actor].news.mark_unread();
        }
        News::post_all(self.to_wake.drain(..).map(|id| &self.all[id].news));
        effects.receipt
    }

    fn attach(&mut self, id: ConnectionId, name: Name) {
        self.by_player.insert(name, id);
        self.all[id].player = Some(name);
        self.to_wake.push(id);
    }

    fn post(&mut self, name: Name, letter: Mail) {
        let Some(&id) = self.by_player.get(&name) else { return };
        let mail = &mut self.all[id].mail;
        if mail.len() == MAX_MAIL {
            let least_important = (0..MAX_MAIL).min_by_key(|&at| mail[at].importance());
            mail.remove(least_important.unwrap_or(0));
        }
        mail.push(letter);
        self.to_wake.push(id);
    }

    /// Sends away one connection whose input has ended. False if there is none.
    pub fn dismiss_half_closed(&mut self) -> bool {
        let Some(id) = self.half_closed.pop_first() else { return false };
        self.all[id].dismiss(Dismissal::TurnedAway);
        true
    }

    pub fn dismiss_all(&mut self) {
        for (_, connection) in &mut self.all {
            connection.dismiss(Dismissal::Shutdown);
        }
    }
}
