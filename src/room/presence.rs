//! Arriving, dropping, resuming and leaving.

use super::hall::Desk;
use super::mailbox::Mailbox;
use super::player::Presence;
use super::{Dismissal, Name, Notice, Place, Player, Reason, Refusal, ResumeCode, Seat};
use crate::text::printable;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// People who played and left, kept so that the teacher still sees their results.
const MAX_DEPARTED: usize = 1000;
/// An opponent hears of no more drops than this in a match, so that they cannot be a flood.
const MAX_DROPS_TOLD: u32 = 10;

#[derive(Default)]
pub struct Register {
    arrivals: u64,
    pub present: BTreeMap<Name, Arc<Player>>,
    /// Those who may resume. Apart, so that listing who is here never wades through them.
    away: BTreeMap<Name, Arc<Player>>,
    /// Newcomers to a closed room.
    pub at_door: BTreeMap<Name, Arc<Player>>,
    pub departed: VecDeque<Arc<Player>>,
    by_code: HashMap<ResumeCode, Name>,
    dropped: BTreeSet<DropKey>,
    stopping: bool,
}

/// The order in which dropped players are forgotten when there are too many.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DropKey {
    pub has_moved: bool,
    at: Duration,
    name: Name,
}

impl Register {
    /// Everyone who is connected or may resume.
    pub fn everyone(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.present.values().chain(self.away.values())
    }

    fn get(&self, name: Name) -> Option<Arc<Player>> {
        self.present.get(&name).or_else(|| self.away.get(&name)).cloned()
    }

    pub fn dropped(&self) -> usize {
        self.dropped.len()
    }

    pub fn find(&self, typed: &str) -> Result<Arc<Player>, Refusal> {
        let player = Name::read(typed).and_then(|name| self.get(name));
        player.ok_or_else(|| Refusal::NoSuchPlayer(printable(typed)))
    }

    /// Those in the room, and those who have left it but are still listed.
    pub fn with_departed(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.everyone().chain(&self.departed)
    }
}

impl Desk<'_> {
    pub fn arrive(&mut self, mailbox: &Arc<Mailbox>, code: ResumeCode) -> Arc<Player> {
        let name = Name::nth(self.hall.register.arrivals, self.room.seed);
        self.hall.register.arrivals += 1;
        let player = Arc::new(Player::new(name, code, mailbox.clone(), self.hall.lesson.game));
        if self.hall.register.stopping {
            player.state().presence = Presence::Left;
            mailbox.dismiss(Dismissal::Shutdown);
        } else if self.hall.lesson.closed {
            self.hall.register.at_door.insert(name, player.clone());
            mailbox.ring();
        } else {
            self.admit(&player);
        }
        player
    }

    pub fn admit(&mut self, player: &Arc<Player>) {
        self.hall.register.present.insert(player.name, player.clone());
        self.hall.register.by_code.insert(player.code, player.name);
        self.start(player, self.hall.lesson.game);
    }

    /// Keeps a player whose connection is gone, so that they can resume.
    pub fn keep_dropped(&mut self, player: &Arc<Player>) {
        if self.hall.register.present.remove(&player.name).is_none() {
            return self.forget(player, Reason::Dropped);
        }
        self.set_aside(player, None);
        self.turn_challengers_away(player);
        let in_play = player.seat().is_some_and(|Seat { table, side }| {
            table.is_match() || table.play().game.has_moved(side)
        });
        let has_moved = in_play || player.state().results.is_some();
        let key = DropKey { has_moved, at: self.room.clock.now(), name: player.name };
        player.state().presence = Presence::Dropped(key);
        self.hall.register.dropped.insert(key);
        self.hall.register.away.insert(player.name, player.clone());
        self.report_presence(player, false);
        if self.hall.register.dropped.len() > self.room.settings.max_dropped {
            self.forget_dropped(self.hall.register.dropped.first().copied());
        }
    }

    /// Gives `mailbox` the player whom `code` names, and forgets the one it had.
    pub fn resume(
        &mut self,
        newcomer: &Arc<Player>,
        mailbox: &Arc<Mailbox>,
        code: &str,
    ) -> Result<Arc<Player>, Refusal> {
        let register = &self.hall.register;
        let name = ResumeCode::read(code).and_then(|code| register.by_code.get(&code));
        let player = name.and_then(|&name| register.get(name)).ok_or(Refusal::BadCode)?;
        if player.name == newcomer.name {
            return Err(Refusal::Yourself);
        }
        self.forget(newcomer, Reason::Abandoned);
        self.set_aside(&player, None);
        let before =
            std::mem::replace(&mut player.state().presence, Presence::Connected(mailbox.clone()));
        match before {
            Presence::Connected(old) => old.dismiss(Dismissal::TakenOver),
            Presence::Dropped(key) => {
                let register = &mut self.hall.register;
                register.dropped.remove(&key);
                register.present.extend(register.away.remove_entry(&player.name));
                self.report_presence(&player, true);
            }
            Presence::Left => {}
        }
        mailbox.ring();
        Ok(player)
    }

    /// Tells the watchers and the opponent, and starts or stops the match's wait.
    fn report_presence(&mut self, player: &Player, here: bool) {
        let settings = &self.room.settings;
        let notice = |wait| {
            if here {
                Notice::Returned(player.name)
            } else {
                Notice::Dropped { name: player.name, wait }
            }
        };
        let Some(Seat { table, side }) = player.live_match() else {
            return player.tell_watchers(&notice(settings.resume_window));
        };
        let mut play = table.play();
        let (Some(clock), Some(opponent)) = (&mut play.clock, &table.players[side.other()]) else {
            return;
        };
        clock.advance(self.room.clock.now());
        clock.away[side] = !here;
        clock.drops[side] = clock.drops[side].saturating_add((!here).into());
        // Its clock must be looked at again, since a different limit may now come first.
        self.hall.matches.insert(table.id, (Duration::ZERO, table.clone()));

        let waits = clock
            .waited
            .map(|waited| settings.resume_window.min(settings.match_wait.saturating_sub(waited)));
        if clock.away[side.other()] {
            player.tell(Notice::Dropped { name: opponent.name, wait: waits[side.other()] });
        }
        player.tell_watchers(&notice(waits[side]));
        if clock.drops[side] <= MAX_DROPS_TOLD {
            opponent.tell(notice(waits[side]));
        }
    }

    /// The one place where a player leaves for good.
    pub fn forget(&mut self, player: &Arc<Player>, reason: Reason) {
        self.end_game_of(player, reason);
        self.turn_challengers_away(player);
        self.set_aside(player, None);
        let mut state = player.state();
        let before = std::mem::replace(&mut state.presence, Presence::Left);
        // A seat holds its table, which holds this player: leaving it breaks the cycle.
        state.situation.place = Place::Door;
        std::mem::take(&mut state.watchers).iter().for_each(|watcher| watcher.ring());
        let is_of_interest = state.results.is_some() && !state.bot;
        drop(state);

        let register = &mut self.hall.register;
        register.at_door.remove(&player.name);
        register.by_code.remove(&player.code);
        if let Presence::Dropped(key) = before {
            register.dropped.remove(&key);
        }
        let listed = register.present.remove(&player.name).or(register.away.remove(&player.name));
        if listed.is_some() && is_of_interest {
            register.departed.truncate(MAX_DEPARTED - 1);
            register.departed.push_front(player.clone());
        }
    }

    /// Closes a player's connection, if they have one, and forgets them.
    pub fn send_away(&mut self, player: &Arc<Player>, why: Dismissal, reason: Reason) {
        player.state().mailbox().inspect(|mailbox| mailbox.dismiss(why));
        self.forget(player, reason);
    }

    pub fn expire_dropped(&mut self) {
        let Some(cutoff) = self.room.clock.now().checked_sub(self.room.settings.resume_window)
        else {
            return;
        };
        for has_moved in [false, true] {
            let oldest = DropKey { has_moved, at: Duration::ZERO, name: Name::FIRST };
            let newest = DropKey { has_moved, at: cutoff, name: Name::LAST };
            while self
                .forget_dropped(self.hall.register.dropped.range(oldest..=newest).next().copied())
            {
            }
        }
    }

    fn forget_dropped(&mut self, key: Option<DropKey>) -> bool {
        let player = key.and_then(|key| self.hall.register.get(key.name));
        player.inspect(|player| self.forget(player, Reason::Dropped)).is_some()
    }

    pub fn shut_down(&mut self) {
        let register = &mut self.hall.register;
        register.stopping = true;
        let everyone: Vec<_> =
            register.everyone().chain(register.at_door.values()).cloned().collect();
        // First, so that no player sees their game end and a menu before they see why.
        for player in &everyone {
            player.state().mailbox().inspect(|mailbox| mailbox.dismiss(Dismissal::Shutdown));
        }
        everyone.iter().for_each(|player| self.forget(player, Reason::Shutdown));
    }
}
