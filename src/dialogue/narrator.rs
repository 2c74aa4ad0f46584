//! Tells the story of one game, to one of its players or to a watcher.

use crate::game::{Side, Spec};
use crate::hub::Hub;
use crate::protocol::{
    About, By, Content, GameMessage, LastMove, MessageWriter, MoveFacts, MoveKind, Opening,
    Perspective, summary_of,
};
use crate::room::{Cursor, Ending, GameDelta, GameEvent, GameHeading, GameView};

/// A watcher who is far behind is told about this many bytes in each write.
pub const FULL_REPLY: usize = 8 * 1024;

pub struct Narrator {
    pub game: GameHeading,
    pub cursor: Cursor,
    watching: bool,
    /// They know whose turn it is or, once the game is over, what the menu offers.
    pub knows_turn: bool,
    /// Someone else ended the game while a move was due, so the next line may be that move.
    pub ended_at_prompt: bool,
}

impl Narrator {
    pub fn begin(
        view: &GameView,
        opening: Opening,
        watching: bool,
        hub: &Hub,
        out: &mut MessageWriter,
    ) -> Self {
        let GameView { heading: game, delta } = view;
        let is_joined = opening == Opening::Joined;
        let cursor = if is_joined { delta.present() } else { delta.beginning() };
        let narrator = Self {
            game: game.clone(),
            cursor,
            watching,
            knows_turn: false,
            ended_at_prompt: false,
        };
        let by = |side| narrator.perspective(hub).by(side);
        let last = if is_joined { delta.last_move() } else { None };
        let start = Content::Start {
            first: by(game.setup.first),
            facts: MoveFacts::new(&game.setup, game.setup.start()),
            about: About(game),
            skill: game.purpose.skill(),
            last: last.map(|(side, last)| LastMove {
                by: by(side),
                pile: last.pile,
                count: last.count,
            }),
            opening,
        };
        narrator.tell(hub, out, start);
        narrator.show_position(delta, hub, out);
        narrator
    }

    pub fn perspective<'a>(&'a self, hub: &'a Hub) -> Perspective<'a> {
        Perspective {
            game: &self.game,
            watching: self.watching,
            chip_row: &hub.chip_row,
            classic: hub.settings.classic,
        }
    }

    /// The game as `rules` describes it. In a match, that leaves out the computer's options.
    pub fn rules(&self) -> Spec {
        if self.game.is_match() { self.game.setup.between_equals() } else { *self.game.setup }
    }

    pub fn mover(&self) -> Side {
        self.game.setup.mover(self.cursor.moves.into())
    }

    pub fn tell(&self, hub: &Hub, out: &mut MessageWriter, content: Content<'_>) {
        out.say(&GameMessage { content, view: self.perspective(hub) });
    }

    pub fn show_position(&self, delta: &GameDelta, hub: &Hub, out: &mut MessageWriter) {
        let board = delta.marks_at(&self.cursor);
        self.tell(hub, out, Content::Position { piles: self.cursor.piles, board });
    }

    /// Tells what has happened since the last call. Returns whether there was anything.
    ///
    /// Only a watcher can be many moves behind, and is told a full reply at a time.
    pub fn narrate(&mut self, view: &GameView, hub: &Hub, out: &mut MessageWriter) -> bool {
        self.game.clone_from(&view.heading);
        let mut has_changed = false;
        while !(self.watching && out.len() >= FULL_REPLY)
            && let Some(event) = view.delta.next(&mut self.cursor)
        {
            // The computer may have answered in the same step as the move before.
            if matches!(event, GameEvent::Moved(Side::Rival, _))
                && !self.watching
                && !self.game.is_match()
                && !self.knows_turn
            {
                self.tell(hub, out, Content::Thinking);
            }
            has_changed = true;
            self.knows_turn = false;
            let content = match event {
                GameEvent::Moved(side, played) => Content::Move {
                    by: self.perspective(hub).by(side),
                    pile: played.pile,
                    count: played.count,
                    piles: self.cursor.piles,
                },
                GameEvent::TakenBack => Content::Undo,
                GameEvent::Skipped => Content::Skipped,
                GameEvent::Ended(ending) => {
                    self.tell_ending(ending, hub, out);
                    break;
                }
            };
            self.tell(hub, out, content);
            self.show_position(&view.delta, hub, out);
        }
        has_changed
    }

    fn tell_ending(
        &self,
        Ending { winner, reason, award }: Ending,
        hub: &Hub,
        out: &mut MessageWriter,
    ) {
        // Choosing another game before the first move is no event.
        if winner.is_none() && self.cursor.moves == 0 && !self.watching && !self.game.is_match() {
            return;
        }
        let view = self.perspective(hub);
        let winner = winner.map(|side| view.by(side));
        let assisted = self.game.assisted;
        let award = if winner == Some(By::You) { award } else { None };
        let summary = if out.is_json() { summary_of(&view, winner, reason) } else { String::new() };
        self.tell(hub, out, Content::Result { winner, reason, assisted, award, summary: &summary });
    }

    /// Says whose turn it is, once for each turn.
    pub fn announce_turn(&mut self, hub: &Hub, out: &mut MessageWriter) {
        if !std::mem::replace(&mut self.knows_turn, true) {
            let content = match self.perspective(hub).by(self.mover()) {
                By::Opponent if !self.game.is_match() => Content::Thinking,
                by => Content::Turn { by },
            };
            self.tell(hub, out, content);
        }
    }

    pub fn ask_for_move(&self, pile: Option<u8>, hub: &Hub, out: &mut MessageWriter) {
        let facts = MoveFacts::new(&self.game.setup, self.cursor.piles);
        let has_moved = self.cursor.moves >= 2;
        let content = Content::Prompt { kind: MoveKind::Move, facts, pile, has_moved };
        out.ask(&GameMessage { content, view: self.perspective(hub) });
    }
}
