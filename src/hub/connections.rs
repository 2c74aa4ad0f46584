//! How the room reaches each connection without waiting for it.

use crate::game::Side;
use crate::room::{Dismissal, Effects, Event, FinishedGame, Name, Notice, Reply, Room};
use rustc_hash::FxHashMap;
use slab::Slab;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicBool, Ordering, fence};
use std::sync::{Arc, OnceLock};
use std::task::Waker;

/// Past this much unread mail, the oldest goes. Moves are not mail, and are never lost.
const MAX_MAIL: usize = 32;

pub type ConnectionId = u32;

pub enum Mail {
    Notice(Notice),
    OwnGameOver(Arc<FinishedGame>, Side),
    WatchedGameOver(Arc<FinishedGame>, Side),
}

/// Nearly every connection has no mail, and so keeps only a pointer's room for it.
#[derive(Default)]
struct Mailbox(Vec<Mail>);

/// The part of a connection that its task reads without the lock.
#[derive(Default)]
pub struct Signal {
    /// A connection never moves to another task, so one waker lasts.
    waker: OnceLock<Waker>,
    has_news: AtomicBool,
}

#[derive(Default)]
pub struct Connection {
    /// `None` once the player has left, or was taken over.
    pub player: Option<Name>,
    pub signal: Arc<Signal>,
    mailbox: Option<Box<Mailbox>>,
    pub dismissal: Option<Dismissal>,
}

#[derive(Default)]
pub struct Connections {
    all: Slab<Connection>,
    by_player: FxHashMap<Name, ConnectionId>,
    /// To be woken once the lock is free.
    due: Vec<Arc<Signal>>,
}

impl Connection {
    pub fn take_mail(&mut self) -> Vec<Mail> {
        self.mailbox.take().map(|mailbox| mailbox.0).unwrap_or_default()
    }
}

impl Signal {
    /// Call it before [`Self::has_news`]. By the two fences, news that comes meanwhile is either
    /// seen there or finds the waker.
    pub fn register(&self, waker: &Waker) {
        if self.waker.get().is_none() {
            let _ = self.waker.set(waker.clone());
            fence(Ordering::SeqCst);
        }
    }

    pub fn wake(&self) {
        fence(Ordering::SeqCst);
        self.waker.get().into_iter().for_each(Waker::wake_by_ref);
    }

    pub fn has_news(&self) -> bool {
        self.has_news.load(Ordering::Acquire)
    }

    pub fn set_news(&self, has_news: bool) {
        self.has_news.store(has_news, Ordering::Release);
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
        self.all.insert(Connection::default()) as ConnectionId
    }

    pub fn close(&mut self, id: ConnectionId) {
        if let Some(name) = self.all.remove(id as usize).player {
            self.by_player.remove(&name);
        }
    }

    pub fn take_due(&mut self) -> Vec<Arc<Signal>> {
        std::mem::take(&mut self.due)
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
                if let Some(&id) = self.by_player.get(&name) {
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
        let signal = &self.all[id as usize].signal;
        if !signal.has_news() {
            signal.set_news(true);
            self.due.extend((actor != Some(id)).then(|| signal.clone()));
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
        let connection = &mut self.all[id as usize];
        connection.dismissal.get_or_insert(why);
        connection.signal.set_news(true);
        self.due.push(connection.signal.clone());
    }

    pub fn dismiss_all(&mut self) {
        for id in self.all.iter().map(|(id, _)| id as ConnectionId).collect::<Vec<_>>() {
            self.dismiss(id, Dismissal::Shutdown);
        }
    }
}
