//! Brings the player's screen up to date with the room, and asks the question that is then due.

use super::command::MENU;
use super::follower::{Follower, Watch};
use super::message::{Farewell, Info, Message, News, Opening, PROTOCOL, Prompt};
use super::{Client, Dialogue, FULL_REPLY, Stage, Wait};
use crate::game::Kind;
use crate::room::{Aside, Dismissal, Notice, Place, Situation};
use std::sync::Arc;

impl Dialogue {
    pub(super) fn catch_up(&mut self) {
        while self.wait != Wait::Closed {
            let has_rung = self.guest.mailbox.take_ring();
            if has_rung {
                self.read_mail();
            }
            if self.wait != Wait::Closed && self.follow_room(has_rung) {
                return self.prompt();
            }
        }
    }

    fn read_mail(&mut self) {
        if let Some(dismissal) = self.guest.mailbox.dismissal() {
            return self.close(match dismissal {
                Dismissal::Shutdown => Farewell::Shutdown,
                Dismissal::Removed => Farewell::Removed,
                Dismissal::TakenOver => Farewell::TakenOver,
            });
        }
        for notice in self.guest.mailbox.take_notices() {
            self.pass_on(&notice);
        }
    }

    fn pass_on(&mut self, notice: &Notice) {
        let news = match notice {
            &Notice::Challenged { ref by, game, rematch } => {
                return self.mention(&Message::Challenge { by, game, rematch });
            }
            Notice::Announcement(announcement) => News::Announcement { announcement },
            Notice::ChallengeOver { rival, end } => News::ChallengeOver { name: *rival, why: *end },
            Notice::TurnEndsIn(left) => {
                News::TurnWarning { seconds: left.as_secs_f64().ceil() as u64 }
            }
            Notice::Dropped { name, wait } => {
                News::Dropped { name: *name, seconds: wait.as_secs() }
            }
            Notice::Returned(name) => News::Returned { name: *name },
            Notice::GameSetNow(game) => News::GameSet { game: *game, now: true },
            Notice::GameSetNext(game) => News::GameSet { game: *game, now: false },
            Notice::GameLocked(game) => News::GameLocked { game: *game },
            Notice::Paired => News::Paired,
            Notice::Renamed(real_name) => News::Renamed { real_name: real_name.as_deref() },
        };
        self.mention(&Message::News(news));
        if matches!(notice, Notice::GameSetNow(_) | Notice::Paired) {
            self.drop_typed_ahead();
        }
    }

    /// Returns false if that changed the room in turn, so that there is more to catch up with.
    fn follow_room(&mut self, has_rung: bool) -> bool {
        let has_ended = self.follow_own_game();
        if (has_ended || has_rung && self.is_out_of_date()) && !self.follow_situation() {
            return false;
        }
        if self.paused != self.guest.room.clock.is_paused() {
            self.paused = !self.paused;
            self.mention(&Message::News(if self.paused { News::Paused } else { News::Unpaused }));
        }
        let wait = self.wait_due();
        if std::mem::replace(&mut self.wait, wait) != wait {
            self.begin_wait();
        }
        match wait {
            Wait::Watch => self.follow_watched(),
            Wait::Closed => {
                self.guest.quit();
                true
            }
            _ => self.follow_turn(),
        }
    }

    /// Every change of situation rings, so this is asked only then.
    fn is_out_of_date(&self) -> bool {
        let situation = self.guest.player.situation();
        self.has_moved_on(&situation) || self.has_other_aside(&situation)
    }

    /// Returns false if there is news to tell first.
    fn follow_situation(&mut self) -> bool {
        // One change to the room may end a game, withdraw an offer and begin a match. Looking
        // halfway through would ask a question that is never due.
        let situation = self.guest.settled_situation();
        if self.guest.mailbox.has_rung() {
            return false;
        }
        self.follow_own_game();
        let has_moved_on = self.has_moved_on(&situation);
        let has_other_aside = self.has_other_aside(&situation);
        if has_moved_on {
            self.epoch = situation.epoch;
            self.enter(situation.place);
        }
        if has_other_aside {
            self.change_aside(situation.aside, has_moved_on);
        }
        true
    }

    fn has_moved_on(&self, situation: &Situation) -> bool {
        situation.epoch != self.epoch || matches!(self.stage, Stage::Arriving | Stage::Returning)
    }

    fn has_other_aside(&self, situation: &Situation) -> bool {
        situation.aside.as_ref().map(Arc::as_ptr) != self.aside.as_ref().map(Arc::as_ptr)
    }

    /// Returns whether the game has just ended.
    fn follow_own_game(&mut self) -> bool {
        let Stage::Seated(follower) = &mut self.stage else { return false };
        if !follower.narrate(&self.guest.room, &mut self.screen) {
            return false;
        }
        let (has_ended, is_match) = (follower.cursor.ended, follower.seat.table.is_match());
        self.begin_wait();
        if has_ended && is_match {
            self.drop_match_moves();
        }
        has_ended
    }

    fn begin_wait(&mut self) {
        (self.pile, self.prompted) = (None, false);
        self.beats = self.beats.wrapping_add(1);
    }

    pub(super) fn greet(&mut self, resumed: bool) {
        let (player, client) = (&self.guest.player, self.screen.client);
        self.mention(&Message::Hello {
            protocol: PROTOCOL,
            name: player.name,
            resume: player.code,
            resumed,
            client,
        });
    }

    fn enter(&mut self, place: Place) {
        let is_newcomer = matches!(self.stage, Stage::Arriving | Stage::Door);
        if is_newcomer && !matches!(place, Place::Door) {
            self.greet(false);
        }
        self.begin_wait();
        self.stage = match place {
            Place::Door if self.is_classic() => return self.close(Farewell::RoomClosed),
            Place::Door => {
                self.say(&Message::Info(Info::RoomClosed));
                Stage::Door
            }
            Place::Sizing(game) => {
                self.say(&Message::Info(Info::Welcome { game }));
                Stage::Sizing(game)
            }
            Place::Seated(seat) => {
                let opening = match &self.stage {
                    Stage::Returning => Opening::Joined,
                    Stage::Sized if !seat.table.is_match() => Opening::AfterSize,
                    // A game that begins with an undo is the old one, reopened.
                    _ if seat.table.is_assisted() => Opening::Joined,
                    _ => Opening::Full,
                };
                Stage::Seated(Follower::begin(
                    seat,
                    opening,
                    false,
                    &self.guest.room,
                    &mut self.screen,
                ))
            }
        };
        self.follow_own_game();
    }

    fn change_aside(&mut self, aside: Option<Arc<Aside>>, has_moved_on: bool) {
        let was_waiting = self.wait == Wait::Taker;
        (self.aside, self.watch) = (aside.clone(), None);
        self.begin_wait();
        self.restate_aside();
        match (aside.as_deref(), &mut self.stage) {
            (Some(Aside::Watching(watched)), _) => {
                self.watch =
                    Some(Box::new(Watch::begin(watched, &self.guest.room, &mut self.screen)));
            }
            (None, Stage::Seated(follower)) if !has_moved_on && !follower.cursor.ended => {
                follower.knows_turn = false;
                follower.show_position(&self.guest.room, &mut self.screen);
            }
            _ => {}
        }
        if was_waiting && aside.is_none() && !has_moved_on {
            self.drop_match_moves();
        }
    }

    /// Says what a player with no prompt is waiting for.
    pub(super) fn restate_aside(&mut self) {
        let message = match self.aside.as_deref() {
            Some(Aside::Offering { game, .. }) => Message::Waiting { game: *game, opponent: None },
            Some(Aside::Challenging { game, rival }) => {
                Message::Waiting { game: *game, opponent: Some(rival.name) }
            }
            Some(Aside::Watching(watched)) => Message::Watching { name: watched.name },
            Some(Aside::Sizing { .. }) | None => return,
        };
        self.say(&message);
    }

    fn wait_due(&self) -> Wait {
        match (self.aside.as_deref(), &self.stage) {
            _ if self.wait == Wait::Closed => Wait::Closed,
            (Some(Aside::Offering { .. } | Aside::Challenging { .. }), _) => Wait::Taker,
            (Some(Aside::Watching(_)), _) => Wait::Watch,
            (None, Stage::Door) => Wait::Door,
            (None, Stage::Seated(follower)) => match follower.cursor.ended {
                true if self.is_classic() => Wait::Closed,
                false if follower.mover() != follower.seat.side => {
                    if follower.seat.table.is_match() { Wait::Opponent } else { Wait::Think }
                }
                _ => Wait::Answer,
            },
            _ => Wait::Answer,
        }
    }

    fn follow_watched(&mut self) -> bool {
        let (Some(aside), Some(watch)) = (self.aside.clone(), &mut self.watch) else { return true };
        let Aside::Watching(watched) = &*aside else { return true };
        let has_left = watched.has_left();
        let is_over = watch.narrate(watched, &self.guest.room, &mut self.screen);
        if !is_over && self.screen.len() >= FULL_REPLY {
            // To come back for the rest, once this much has been written.
            self.guest.mailbox.ring();
            return true;
        }
        if has_left && watch.game().is_none() {
            self.say(&Message::News(News::Left { name: watched.name }));
        }
        !((is_over || has_left) && self.guest.cancel(&aside))
    }

    fn follow_turn(&mut self) -> bool {
        let (None, Stage::Seated(follower)) = (&self.aside, &mut self.stage) else { return true };
        let room = &self.guest.room;
        if follower.cursor.ended || self.paused {
            return true;
        }
        follower.announce_turn(room, &mut self.screen);
        let has_no_delay = self.screen.bot
            || follower.seat.table.setup.kind == Kind::Squares
            || room.think_delay().is_zero();
        let answers_now = self.wait == Wait::Think && has_no_delay;
        if answers_now {
            self.guest.let_computer_move(&follower.seat);
        }
        !answers_now
    }

    /// A person is asked again whenever the question has scrolled up; a program only once.
    fn prompt(&mut self) {
        let is_due = self.wait == Wait::Door || self.wait == Wait::Answer && !self.paused;
        if !is_due || self.prompted && !self.screen.has_buried_prompt() {
            return;
        }
        self.prompted = true;
        let prompt = match (&self.aside, &mut self.stage) {
            (None, Stage::Door) => Prompt::Resume,
            (None, Stage::Seated(follower)) if !follower.cursor.ended => {
                return follower.ask_for_move(self.pile, &self.guest.room, &mut self.screen);
            }
            (None, Stage::Seated(follower)) => {
                let all = MENU.len() - usize::from(self.screen.client == Client::Terminal);
                Prompt::Menu {
                    choices: if std::mem::replace(&mut follower.knows_turn, true) {
                        0
                    } else {
                        all
                    },
                }
            }
            _ => Prompt::Size,
        };
        self.screen.ask(&Message::Prompt(prompt));
    }
}
