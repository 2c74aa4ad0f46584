//! Tells the story of one game, to one of its players or to a watcher.

use super::FULL_REPLY;
use super::message::{By, Event, GameMessage, MoveKind, Opening, Terms, View};
use super::screen::Screen;
use crate::game::{Kind, Side, Spec};
use crate::room::{Cursor, Happening, Player, Room, Seat};

pub struct Follower {
    pub seat: Seat,
    pub cursor: Cursor,
    watching: bool,
    /// They know whose turn it is or, once the game is over, what the menu offers.
    pub knows_turn: bool,
}

impl Follower {
    pub fn begin(
        seat: Seat,
        opening: Opening,
        watching: bool,
        room: &Room,
        screen: &mut Screen,
    ) -> Self {
        let cursor =
            if opening == Opening::Joined { seat.table.present() } else { seat.table.beginning() };
        let follower = Self { seat, cursor, watching, knows_turn: false };
        let (view, setup) = (follower.view(room), &follower.seat.table.setup);
        let (first, terms) = (view.by(setup.first), Terms::new(setup, setup.start()));
        follower.tell(room, screen, Event::Start { first, terms, opening });
        follower.show_position(room, screen);
        follower
    }

    pub fn view<'a>(&'a self, room: &'a Room) -> View<'a> {
        View { room, seat: &self.seat, watching: self.watching }
    }

    pub fn mover(&self) -> Side {
        self.seat.table.setup.mover(self.cursor.moves)
    }

    pub fn tell(&self, room: &Room, screen: &mut Screen, event: Event<'_>) {
        screen.say(&GameMessage { event, view: self.view(room) });
    }

    pub fn show_position(&self, room: &Room, screen: &mut Screen) {
        let Seat { table, side } = &self.seat;
        let board =
            (table.setup.kind == Kind::Squares).then(|| table.marks(self.cursor.moves, *side));
        self.tell(room, screen, Event::Position { piles: self.cursor.piles, board });
    }

    /// Tells what has happened since the last call. Returns whether there was anything.
    ///
    /// Only a watcher can be many moves behind, and is told a full reply at a time.
    pub fn narrate(&mut self, room: &Room, screen: &mut Screen) -> bool {
        let mut has_changed = false;
        while !(self.watching && screen.len() >= FULL_REPLY)
            && let Some(happening) = self.seat.table.next(&mut self.cursor)
        {
            has_changed = true;
            let view = self.view(room);
            let event = match happening {
                Happening::Moved(side, played) => Event::Move {
                    by: view.by(side),
                    pile: played.pile,
                    count: played.count,
                    piles: self.cursor.piles,
                },
                Happening::TakenBack => Event::Undo,
                Happening::Skipped => Event::Skipped,
                // Choosing another game before the first move is no event.
                Happening::Ended(ending)
                    if ending.winner.is_none()
                        && self.cursor.moves == 0
                        && !self.watching
                        && !self.seat.table.is_match() =>
                {
                    continue;
                }
                Happening::Ended(ending) => Event::Result {
                    winner: ending.winner.map(|side| view.by(side)),
                    reason: ending.reason,
                    assisted: self.seat.table.is_assisted(),
                },
            };
            self.tell(room, screen, event);
            if !self.cursor.ended {
                self.show_position(room, screen);
            }
        }
        self.knows_turn &= !has_changed;
        has_changed
    }

    /// Says whose turn it is, once for each turn.
    pub fn announce_turn(&mut self, room: &Room, screen: &mut Screen) {
        if !std::mem::replace(&mut self.knows_turn, true) {
            let event = match self.view(room).by(self.mover()) {
                By::Opponent if !self.seat.table.is_match() => Event::Thinking,
                by => Event::Turn { by },
            };
            self.tell(room, screen, event);
        }
    }

    pub fn ask_for_move(&self, pile: Option<u8>, room: &Room, screen: &mut Screen) {
        let terms = Terms::new(&self.seat.table.setup, self.cursor.piles);
        let event =
            Event::Prompt { kind: MoveKind::Move, terms, pile, has_moved: self.cursor.moves >= 2 };
        screen.ask(&GameMessage { event, view: self.view(room) });
    }
}

/// Follows a player through one game: the one they are in, or else their next.
pub struct Watch {
    follower: Option<Follower>,
    /// The game that was already over when the watching began.
    stale: Option<u64>,
}

impl Watch {
    pub fn begin(watched: &Player, room: &Room, screen: &mut Screen) -> Self {
        match watched.seat() {
            Some(seat) if seat.table.ending().is_none() => Self {
                follower: Some(Follower::begin(seat, Opening::Joined, true, room, screen)),
                stale: None,
            },
            over => Self { follower: None, stale: over.map(|seat| seat.table.id) },
        }
    }

    pub fn game(&self) -> Option<Spec> {
        self.follower.as_ref().map(|follower| *follower.seat.table.setup)
    }

    /// Returns whether the game is over.
    pub fn narrate(&mut self, watched: &Player, room: &Room, screen: &mut Screen) -> bool {
        if self.follower.is_none() {
            let next = watched.seat().filter(|seat| Some(seat.table.id) != self.stale);
            self.follower =
                next.map(|seat| Follower::begin(seat, Opening::Full, true, room, screen));
        }
        self.follower.as_mut().is_some_and(|follower| {
            follower.narrate(room, screen);
            follower.cursor.ended
        })
    }
}
