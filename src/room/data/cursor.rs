//! How a player or a watcher follows a game, each at their own pace.

use super::live_game::{Ending, GameId, LiveGame};
use crate::game::{Move, Piles, Setup, Side};

/// A follower who is further behind than this skips to the present.
const MAX_BACKLOG: usize = 256;

/// How far one follower of a game has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub game: GameId,
    pub piles: Piles,
    pub moves: u16,
    pub ended: bool,
    undos: u32,
}

#[derive(Debug, PartialEq)]
pub enum GameEvent {
    Moved(Side, Move),
    TakenBack,
    Skipped,
    Ended(Ending),
}

/// A copy of as much of a game as one follower has not been told.
#[derive(Debug, PartialEq)]
pub struct GameDelta {
    pub setup: Setup,
    present: Cursor,
    /// The last moves, which lead to the present.
    latest: Vec<Move>,
    ending: Option<Ending>,
    /// For a line: the squares that are filled, with the follower's side as X.
    marks: Option<String>,
}

impl GameDelta {
    /// Copies what a follower at `cursor` has not been told. If the cursor is in another game, that
    /// is all of this one.
    pub fn of(live: &LiveGame, side: Side, cursor: Option<&Cursor>) -> Self {
        let setup = *live.setup();
        let moves = live.game.moves();
        let told = cursor.filter(|cursor| cursor.game == live.id).map_or(0, |cursor| cursor.moves);
        let untold = moves.len().saturating_sub(told.into());
        let copied = if untold > MAX_BACKLOG { 1 } else { untold };
        Self {
            setup,
            present: Cursor {
                game: live.id,
                piles: *live.game.piles(),
                // The longest game, of nine piles of 1,000, has 9,000 moves.
                moves: moves.len() as u16,
                ended: false,
                undos: live.undos,
            },
            latest: moves[moves.len() - copied..].to_vec(),
            ending: live.ending,
            marks: live.game.marks(side),
        }
    }

    /// A cursor before the first move.
    pub fn beginning(&self) -> Cursor {
        Cursor { piles: self.setup.start(), moves: 0, undos: 0, ..self.present }
    }

    /// A cursor after the last move so far. An ending is still to be told.
    pub fn present(&self) -> Cursor {
        self.present
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn has_undos(&self) -> bool {
        self.present.undos > 0
    }

    /// The last move so far, for a follower who is new to the game.
    pub fn last_move(&self) -> Option<(Side, Move)> {
        let played = *self.latest.last()?;
        Some((self.setup.mover(usize::from(self.present.moves) - 1), played))
    }

    /// The squares that are filled at `cursor`.
    pub fn marks_at(&self, cursor: &Cursor) -> Option<&str> {
        let marks = self.marks.as_deref()?;
        marks.get(..usize::from(self.setup.start().largest() - cursor.piles.largest()))
    }

    /// Returns the next thing that the follower has not been told, and moves their cursor past it.
    pub fn next(&self, cursor: &mut Cursor) -> Option<GameEvent> {
        let untold = usize::from(self.present.moves.saturating_sub(cursor.moves));
        let taken_back = cursor.undos != self.present.undos;
        if taken_back || untold > self.latest.len() {
            *cursor = self.present;
            return Some(if taken_back { GameEvent::TakenBack } else { GameEvent::Skipped });
        }
        if let Some(&played) = self.latest.get(self.latest.len() - untold) {
            let side = self.setup.mover(cursor.moves.into());
            cursor.piles = cursor.piles.after(played);
            cursor.moves += 1;
            return Some(GameEvent::Moved(side, played));
        }
        if cursor.ended {
            return None;
        }
        let ending = self.ending?;
        cursor.ended = true;
        Some(GameEvent::Ended(ending))
    }
}
