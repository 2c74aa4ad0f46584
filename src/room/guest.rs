//! One connection's hold on a player, and everything that a player can do.

use super::hall::Desk;
use super::mailbox::Mailbox;
use super::player::read_real_name;
use super::table::Play;
use super::{Aside, Name, Player, Reason, Refusal, ResumeCode, Room, Seat, Situation, Table};
use crate::game::{Game, IllegalMove, Move, Setup, Side, Spec};
use std::sync::Arc;

const MAX_WATCHERS: usize = 1000;

/// Dropping it, by a panic too, is a lost connection: the player can resume.
pub struct Guest {
    pub room: Arc<Room>,
    pub player: Arc<Player>,
    pub mailbox: Arc<Mailbox>,
}

impl Guest {
    pub fn enter(room: Arc<Room>) -> Self {
        let (mailbox, code) = (Arc::default(), ResumeCode::random());
        let player = room.desk().arrive(&mailbox, code);
        Self { room, player, mailbox }
    }

    /// The desk, unless the player has left or another connection has taken them over.
    fn desk(&self) -> Result<Desk<'_>, Refusal> {
        let desk = self.room.desk();
        let is_ours =
            self.player.state().mailbox().is_some_and(|held| Arc::ptr_eq(held, &self.mailbox));
        if is_ours { Ok(desk) } else { Err(Refusal::Closing) }
    }

    /// The desk, for something that cannot be done during a match.
    fn free_desk(&self) -> Result<Desk<'_>, Refusal> {
        let desk = self.desk()?;
        if self.player.live_match().is_some() { Err(Refusal::InMatch) } else { Ok(desk) }
    }

    /// Where the player is, once any change that is under way is complete.
    pub fn settled_situation(&self) -> Situation {
        let _desk = self.room.desk();
        self.player.situation()
    }

    pub fn start(&self, game: Spec) -> Result<(), Refusal> {
        let mut desk = self.free_desk()?;
        desk.check_lock(&game)?;
        desk.start(&self.player, game);
        Ok(())
    }

    /// Plays the computer at a game that was meant for a match, or at the locked one.
    pub fn start_instead(&self, game: Spec) -> Result<(), Refusal> {
        let mut desk = self.free_desk()?;
        let game = if desk.check_lock(&game).is_ok() { game } else { desk.hall.lesson.game };
        desk.start(&self.player, game);
        Ok(())
    }

    /// Answers the size question that was asked in `epoch`; false if the teacher came first.
    pub fn start_sized(&self, setup: Setup, epoch: u32) -> Result<bool, Refusal> {
        let mut desk = self.desk()?;
        let is_still_asked = self.player.situation().epoch == epoch;
        if is_still_asked {
            desk.open_table(Game::new(setup), &self.player, None);
        }
        Ok(is_still_asked)
    }

    /// Plays the last game again: against the computer, or as a rematch with the other starter.
    pub fn again(&self) -> Result<(), Refusal> {
        let mut game = self.player.next_game();
        let rematch = self.player.seat().and_then(|Seat { table, side }| {
            Some((table.players[side.other()].clone()?, table.setup.first == side))
        });
        let Some((rival, i_started)) = rematch else { return self.start_instead(game) };
        let mut desk = self.free_desk()?;
        game = desk.match_game(Some(game)).unwrap_or(desk.hall.lesson.game);
        game.first = if i_started { Side::Rival } else { Side::Host };
        desk.challenge(&self.player, rival, Some(game), true)
    }

    /// A move that comes after the game has ended is ignored: the follower learns of the end next.
    pub fn play(&self, seat: &Seat, attempt: Move) -> Result<(), IllegalMove> {
        self.make_move(seat, seat.side, |_| Some(attempt))
    }

    pub fn let_computer_move(&self, seat: &Seat) {
        let moved =
            self.make_move(seat, Side::Rival, |play| play.game.computer_move(seat.table.seed));
        debug_assert_eq!(moved, Ok(()));
    }

    fn make_move(
        &self,
        Seat { table, .. }: &Seat,
        mover: Side,
        choose: impl FnOnce(&Play) -> Option<Move>,
    ) -> Result<(), IllegalMove> {
        let mut play = table.play();
        let Some(attempt) = play.awaits(mover).then(|| choose(&play)).flatten() else {
            return Ok(());
        };
        let ended = play.make(attempt, &self.room.clock)?;
        drop(play);
        if ended {
            self.room.desk().settle(table)
        } else {
            table.ring(Some(&self.mailbox))
        }
        Ok(())
    }

    pub fn mark_assisted(&self, table: &Table) {
        table.play().assisted = true;
    }

    /// A finished game stays as it was recorded, so going back into it begins a new one.
    pub fn undo(&self) -> Result<(), Refusal> {
        let mut desk = self.free_desk()?;
        let mut table = self.player.seat().ok_or(Refusal::NothingToUndo)?.table;
        let mut game = table.game();
        if table.is_match() || !game.undo() {
            return Err(Refusal::NothingToUndo);
        }
        if table.ending().is_some() {
            desk.check_lock(&table.setup)?;
            desk.open_table(game.clone(), &self.player, None);
            table = self.player.seat().ok_or(Refusal::Closing)?.table;
        }
        desk.set_aside(&self.player, None);
        let mut play = table.play();
        (play.game, play.assisted, play.undos) = (game, true, play.undos.wrapping_add(1));
        play.moved_at = self.room.clock.now();
        drop(play);
        table.ring(None);
        Ok(())
    }

    pub fn resign(&self) -> Result<(), Refusal> {
        self.desk()?.end_game_of(&self.player, Reason::Resigned);
        Ok(())
    }

    pub fn quit(&self) {
        if let Ok(mut desk) = self.desk() {
            desk.forget(&self.player, Reason::Quit);
        }
    }

    pub fn seek_match(&self, game: Option<Spec>) -> Result<(), Refusal> {
        self.free_desk()?.seek_match(&self.player, game)
    }

    pub fn challenge(&self, rival: &str, game: Option<Spec>) -> Result<(), Refusal> {
        let mut desk = self.free_desk()?;
        let rival = desk.hall.register.find(rival)?;
        desk.challenge(&self.player, rival, game, false)
    }

    /// With no name, the newest challenge.
    pub fn accept(&self, from: &str) -> Result<(), Refusal> {
        self.free_desk()?.accept(&self.player, challenger(from)?)
    }

    pub fn decline(&self, from: &str) -> Result<Name, Refusal> {
        self.desk()?.decline(&self.player, challenger(from)?)
    }

    /// Stops waiting or watching; false if that `aside` is over already.
    pub fn cancel(&self, aside: &Arc<Aside>) -> bool {
        let Ok(mut desk) = self.desk() else { return false };
        let is_current =
            self.player.situation().aside.is_some_and(|current| Arc::ptr_eq(&current, aside));
        if is_current {
            desk.set_aside(&self.player, None);
        }
        is_current
    }

    pub fn watch(&self, name: &str) -> Result<(), Refusal> {
        let mut desk = self.free_desk()?;
        let watched = desk.hall.register.find(name)?;
        if watched.name == self.player.name {
            return Err(Refusal::Yourself);
        }
        if matches!(watched.situation().aside.as_deref(), Some(Aside::Watching(_))) {
            return Err(Refusal::PlayerWatching(watched.name));
        }
        if watched.state().watchers.len() >= MAX_WATCHERS {
            return Err(Refusal::TooManyWatchers(watched.name));
        }
        desk.set_aside(&self.player, Some(Aside::Watching(watched.clone())));
        watched.state().watchers.push(self.mailbox.clone());
        Ok(())
    }

    /// Text with nothing visible in it changes nothing.
    pub fn set_real_name(&self, typed: &str) -> Result<(), Refusal> {
        let Some(real_name) = read_real_name(typed)? else { return Ok(()) };
        let desk = self.desk()?;
        if self.player.state().name_fixed {
            return Err(Refusal::NameFixed);
        }
        desk.rename(&self.player, Some(real_name));
        Ok(())
    }

    pub fn set_bot(&self, bot: bool) {
        let _desk = self.room.desk();
        self.player.state().bot = bot;
        if let Some(Seat { table, side }) = self.player.seat() {
            let mut play = table.play();
            play.bots[side] |= bot && play.ending.is_none();
        }
    }

    /// The player takes on this connection's mode, bot or person.
    pub fn resume(&mut self, code: &str) -> Result<(), Refusal> {
        let bot = self.player.state().bot;
        let resumed = self.free_desk()?.resume(&self.player, &self.mailbox, code)?;
        self.player = resumed;
        self.set_bot(bot);
        Ok(())
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        let Ok(mut desk) = self.desk() else { return };
        // The classic dialogue shows no code, so there is nothing to wait for.
        if self.room.settings.classic {
            desk.forget(&self.player, Reason::Abandoned);
        } else {
            desk.keep_dropped(&self.player);
        }
    }
}

fn challenger(typed: &str) -> Result<Option<Name>, Refusal> {
    if typed.is_empty() {
        Ok(None)
    } else {
        Name::read(typed).map(Some).ok_or(Refusal::NoChallenge)
    }
}
