//! One game with its players: against the computer, or a match.

use super::Player;
use super::clock::Clock;
use super::mailbox::Mailbox;
use super::match_clock::MatchClock;
use crate::game::{Game, IllegalMove, Move, Piles, Setup, Side};
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// A follower who is further behind than this skips to the present.
const MAX_BACKLOG: usize = 256;

pub struct Table {
    pub id: u64,
    pub setup: Setup,
    /// By side; `None` is the computer.
    pub players: [Option<Arc<Player>>; 2],
    /// It was the room's game when it began, so a win counts toward the leaders.
    pub(super) ranked: bool,
    /// Whether each side was in bot mode when the game began.
    pub(super) began_as_bot: [bool; 2],
    pub(super) seed: u64,
    pub(super) started: SystemTime,
    pub(super) play: Mutex<Play>,
}

pub(super) struct Play {
    pub game: Game,
    pub ending: Option<Ending>,
    pub assisted: bool,
    pub undos: u32,
    /// Whether each side was in bot mode at any time in this game.
    pub bots: [bool; 2],
    pub moved_at: Duration,
    pub clock: Option<Box<MatchClock>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Side>,
    pub reason: Reason,
}

/// The names, in snake case, are part of the bot protocol and of the records.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    LastMove,
    Resigned,
    Quit,
    Timeout,
    Dropped,
    Abandoned,
    Teacher,
    Shutdown,
}

/// How far one follower of a game, a player or a watcher, has been told.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub piles: Piles,
    pub moves: usize,
    pub ended: bool,
    undos: u32,
}

pub enum Happening {
    Moved(Side, Move),
    TakenBack,
    Skipped,
    Ended(Ending),
}

impl Table {
    pub fn is_match(&self) -> bool {
        self.players[Side::Rival].is_some()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.play().ending
    }

    pub fn is_assisted(&self) -> bool {
        self.play().assisted
    }

    pub fn game(&self) -> Game {
        self.play().game.clone()
    }

    /// The squares after the first `moves` moves, with side `x` as X.
    pub fn marks(&self, moves: usize, x: Side) -> String {
        let play = self.play();
        let all = play.game.moves();
        self.setup.marks(&all[..moves.min(all.len())], x)
    }

    /// A cursor before the first move.
    pub fn beginning(&self) -> Cursor {
        Cursor { piles: self.setup.start(), moves: 0, ended: false, undos: 0 }
    }

    /// A cursor after the last move so far. An ending is still to be told.
    pub fn present(&self) -> Cursor {
        self.play().present()
    }

    /// The next thing that a follower has not been told.
    pub fn next(&self, cursor: &mut Cursor) -> Option<Happening> {
        let play = self.play();
        let taken_back = cursor.undos != play.undos;
        if taken_back || play.game.moves().len() > cursor.moves + MAX_BACKLOG {
            *cursor = play.present();
            return Some(if taken_back { Happening::TakenBack } else { Happening::Skipped });
        }
        if let Some(&played) = play.game.moves().get(cursor.moves) {
            let side = self.setup.mover(cursor.moves);
            (cursor.piles, cursor.moves) = (cursor.piles.after(played), cursor.moves + 1);
            return Some(Happening::Moved(side, played));
        }
        let ending = play.ending.filter(|_| !cursor.ended)?;
        cursor.ended = true;
        Some(Happening::Ended(ending))
    }

    pub(super) fn play(&self) -> MutexGuard<'_, Play> {
        self.play.lock()
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = (Side, &Arc<Player>)> {
        Side::BOTH.into_iter().filter_map(|side| Some((side, self.players[side].as_ref()?)))
    }

    /// Rings everyone who follows this game, but for the connection that caused the change.
    pub(super) fn ring(&self, except: Option<&Arc<Mailbox>>) {
        self.seated().for_each(|(_, player)| player.ring_followers(except));
    }
}

impl Play {
    fn present(&self) -> Cursor {
        let (piles, moves) = (*self.game.piles(), self.game.moves().len());
        Cursor { piles, moves, ended: false, undos: self.undos }
    }

    pub fn awaits(&self, side: Side) -> bool {
        self.ending.is_none() && self.game.to_move() == side
    }

    /// Makes a move. True if that ended the game.
    pub fn make(&mut self, attempt: Move, time: &Clock) -> Result<bool, IllegalMove> {
        self.game.play(attempt)?;
        self.moved_at = time.roughly();
        if let Some(clock) = &mut self.clock {
            clock.advance(time.now());
            clock.next_turn();
        }
        let winner = self.game.winner();
        Ok(winner.is_some() && self.end(Ending { winner, reason: Reason::LastMove }))
    }

    /// The one place where a game ends. Whoever gets `true` must settle it.
    #[must_use]
    pub fn end(&mut self, ending: Ending) -> bool {
        let was_open = self.ending.is_none();
        self.ending.get_or_insert(ending);
        was_open
    }
}
