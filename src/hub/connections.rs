//! How the room reaches each connection without waiting for it.

use super::news::{ConnectionId, NewsPage};
use crate::game::Side;
use crate::room::{Dismissal, Effects, Event, FinishedGame, Name, Notice, Reply, Room};
use rustc_hash::FxHashMap;
use slab::Slab;
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::task::Waker;

/// Past this much unread mail, the oldest goes. Moves are not mail, and are never lost.
const MAX_MAIL: usize = 32;

pub enum Mail {
    Notice(Notice),
    OwnGameOver(Arc<FinishedGame>, Side),
    WatchedGameOver(Arc<FinishedGame>, Side),
}

/// Nearly every connection has no mail, and so keeps only a pointer's room for it.
#[derive(Default)]
struct Mailbox(Vec<Mail>);

#[derive(Default)]
pub struct Connection {
    /// `None` once the player has left, or was taken over.
    pub player: Option<Name>,
    /// A connection never moves to another task, so one waker lasts.
    pub waker: Option<Waker>,
    mailbox: Option<Box<Mailbox>>,
    pub dismissal: Option<Dismissal>,
}

#[derive(Default)]
pub struct Connections {
    all: Slab<Connection>,
    by_player: FxHashMap<Name, ConnectionId>,
    news: Vec<NewsPage>,
    /// To be woken once the lock is free.
    due: Vec<Waker>,
}

impl Connection {
    pub fn take_mail(&mut self) -> Vec<Mail> {
        self.mailbox.take().map(|mailbox| mailbox.0).unwrap_or_default()
    }
}

impl Index<ConnectionId> for Connections {
    type Output = Connection;

    fn index(&self, id: ConnectionId) -> &Connection {
        &self.all[id as usize]
    }
}

impl IndexMut<ConnectionId> for Connections {
    fn index_mut(&mut self, id: ConnectionId) -> &mut Connection {
        &mut self.all[id as usize]
    }
}

impl Connections {
    pub fn open(&mut self) -> ConnectionId {
        let id = self.all.insert(Connection::default()) as ConnectionId;
        if NewsPage::number_for(id) == self.news.len() {
            self.news.push(NewsPage::new());
        }
        self.news_of(id).set(id, false);
        id
    }

    pub fn news_of(&self, id: ConnectionId) -> &NewsPage {
        &self.news[NewsPage::number_for(id)]
    }

    pub fn close(&mut self, id: ConnectionId) {
        if let Some(name) = self.all.remove(id as usize).player {
            self.by_player.remove(&name);
        }
    }

    pub fn take_due(&mut self) -> Option<Vec<Waker>> {
        (!self.due.is_empty()).then(|| std::mem::take(&mut self.due))
    }

    /// Posts what a change has to tell, and marks for waking everyone whose view it touched.
    pub fn deliver(&mut self, room: &Room, effects: Effects, actor: Option<ConnectionId>) -> Reply {
        for event in effects.events {
            match event {
                Event::Arrived(name) => actor.into_iter().for_each(|id| self.hold(id, name, actor)),
                Event::Told(name, notice) => self.post(name, Mail::Notice(notice), actor),
                Event::ToldAll(notice) => {
                    room.present()
                        .for_each(|name| self.post(name, Mail::Notice(notice.clone()), actor));
                }
                Event::Finished(game) => {
                    let game = Arc::<FinishedGame>::from(game);
                    for (side, seat) in game.live.seats() {
                        self.post(seat.player, Mail::OwnGameOver(game.clone(), side), actor);
                    }
                    for &(watcher, side) in &game.watchers {
                        self.post(watcher, Mail::WatchedGameOver(game.clone(), side), actor);
                    }
                }
                Event::Released(name, dismissal) => {
                    if let Some(id) = self.by_player.remove(&name) {
                        self[id].player = None;
                        dismissal.inspect(|&why| self.dismiss(id, why));
                        self.wake(id, actor);
                    }
                }
                Event::HandedOver(from, to) => {
                    if let Some(id) = self.by_player.remove(&from) {
                        self[id].mailbox = None;
                        self.hold(id, to, actor);
                    }
                }
                Event::Merged { .. } => {}
            }
        }
        for &part in &effects.touched {
            room.audience_of(part, |name| {
                // Most changes concern only the one who made them, who needs no looking up.
                let own = actor.filter(|&id| self[id].player == Some(name));
                if let Some(id) = own.or_else(|| self.by_player.get(&name).copied()) {
                    self.wake(id, actor);
                }
            });
        }
        effects.reply
    }

    fn hold(&mut self, id: ConnectionId, name: Name, actor: Option<ConnectionId>) {
        self[id].player = Some(name);
        self.by_player.insert(name, id);
        self.wake(id, actor);
    }

    fn wake(&mut self, id: ConnectionId, actor: Option<ConnectionId>) {
        let news = self.news_of(id);
        if !news.has(id) {
            news.set(id, true);
            if actor != Some(id) {
                self.due.extend(self[id].waker.clone());
            }
        }
    }

    fn post(&mut self, name: Name, letter: Mail, actor: Option<ConnectionId>) {
        let Some(&id) = self.by_player.get(&name) else { return };
        let mail = &mut self[id].mailbox.get_or_insert_default().0;
        if mail.len() == MAX_MAIL {
            let importance = |letter: &Mail| match letter {
                Mail::Notice(Notice::Announcement { .. } | Notice::AnnouncementCleared) => 1,
                Mail::Notice(_) => 0,
                _ => 2,
            };
            mail.remove((0..MAX_MAIL).min_by_key(|&at| importance(&mail[at])).unwrap_or(0));
        }
        mail.push(letter);
        self.wake(id, actor);
    }

    /// It wakes a task with news unread too, since that may be stuck on a client that does not read.
    pub fn dismiss(&mut self, id: ConnectionId, why: Dismissal) {
        self[id].dismissal.get_or_insert(why);
        self.news_of(id).set(id, true);
        self.due.extend(self[id].waker.clone());
    }

    pub fn dismiss_all(&mut self) {
        for id in self.all.iter().map(|(id, _)| id as ConnectionId).collect::<Vec<_>>() {
            self.dismiss(id, Dismissal::Shutdown);
        }
    }
}
