//! Everything that the server says. `Serialize` gives the fields of the bot protocol, and
//! `Wording` gives the text, so the two cannot drift apart.
//!
//! Types, fields and their values are only ever added to.

use super::problem::Problem;
use crate::game::{Game, Hint, Piles, Setup, Side, Spec};
use crate::room::{ChallengeEnd, Name, Reason, ResumeCode, Roll, Room, Scores, Seat, Who};
use serde::Serialize;
use serde::ser::SerializeMap;

pub const PROTOCOL: u8 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<'a> {
    Hello {
        protocol: u8,
        name: Name,
        resume: ResumeCode,
        resumed: bool,
        #[serde(skip)]
        client: super::Client,
    },
    Prompt(Prompt),
    Error {
        code: &'static str,
        #[serde(skip)]
        problem: &'a Problem,
    },
    Waiting {
        game: Setup,
        opponent: Option<Name>,
    },
    Watching {
        name: Name,
    },
    Challenge {
        #[serde(flatten)]
        by: &'a Who,
        game: Setup,
        rematch: bool,
    },
    Who(Roll),
    Scores(Scores),
    Info(Info<'a>),
    News(News<'a>),
    Goodbye {
        reason: Farewell,
    },
}

/// A question outside any game.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    Size,
    Menu {
        /// How many of the choices to list first.
        #[serde(skip)]
        choices: usize,
    },
    Resume,
}

/// An answer to something that the player did.
#[derive(Serialize)]
#[serde(tag = "topic", rename_all = "snake_case")]
pub enum Info<'a> {
    Welcome {
        game: Spec,
    },
    Help {
        #[serde(skip)]
        has_room: bool,
    },
    Rules {
        game: Spec,
    },
    Name {
        #[serde(flatten)]
        who: Who,
        public: bool,
    },
    Declined {
        name: Name,
    },
    Cancelled,
    Kept,
    StillHere,
    RoomClosed,
    Discarded {
        lines: usize,
        #[serde(skip)]
        because: &'a str,
    },
}

/// Something that the player did not ask for.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum News<'a> {
    Announcement { announcement: &'a str },
    Paused,
    Unpaused,
    GameSet { game: Spec, now: bool },
    GameLocked { game: Spec },
    Paired,
    Renamed { real_name: Option<&'a str> },
    ChallengeOver { name: Name, why: ChallengeEnd },
    TurnWarning { seconds: u64 },
    Dropped { name: Name, seconds: u64 },
    Returned { name: Name },
    Left { name: Name },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Farewell {
    Quit,
    Idle,
    Shutdown,
    Removed,
    TakenOver,
    RoomClosed,
    ServerFull,
    AddressFull,
    WrongProtocol,
    LongNegotiation,
    BadMessage,
}

#[derive(Serialize)]
pub struct GameMessage<'a> {
    #[serde(flatten)]
    pub event: Event<'a>,
    #[serde(flatten)]
    pub view: View<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event<'a> {
    Start {
        first: By,
        #[serde(flatten)]
        terms: Terms,
        #[serde(skip)]
        opening: Opening,
    },
    Position {
        piles: Piles,
        #[serde(skip_serializing_if = "Option::is_none")]
        board: Option<String>,
    },
    Turn {
        by: By,
    },
    Thinking,
    Prompt {
        kind: MoveKind,
        #[serde(flatten)]
        terms: Terms,
        /// The pile already chosen, when only its count is asked. Bots are never asked that.
        #[serde(skip_serializing_if = "Option::is_none")]
        pile: Option<u8>,
        #[serde(skip)]
        has_moved: bool,
    },
    Move {
        by: By,
        pile: u8,
        count: u16,
        piles: Piles,
    },
    Undo,
    Skipped,
    Result {
        winner: Option<By>,
        reason: Reason,
        assisted: bool,
    },
    Hint(#[serde(serialize_with = "super::wording::hint_fields")] Hint),
    Review(Review<'a>),
}

/// How much of an introduction a game needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Full,
    /// The welcome came before the size question.
    AfterSize,
    /// The game was already going on.
    Joined,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveKind {
    Move,
}

/// All that a bot needs to choose a move.
#[derive(Serialize)]
pub struct Terms {
    pub piles: Piles,
    max_take: Option<u16>,
    misere: bool,
}

impl Terms {
    pub fn new(setup: &Setup, piles: Piles) -> Self {
        Self { piles, max_take: setup.rules().max_take(), misere: setup.rules().misere() }
    }
}

/// To a watcher, "you" is the player being watched.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    You,
    Opponent,
}

#[derive(Serialize)]
pub struct Review<'a> {
    pub moves: Vec<ReviewedMove>,
    pub lost_from_start: bool,
    #[serde(skip)]
    pub game: &'a Game,
}

#[derive(Serialize)]
pub struct ReviewedMove {
    pub number: usize,
    pub by: By,
    pub pile: u8,
    pub count: u16,
    pub piles: Piles,
    /// Set where a win was thrown away: the pile and count that would have kept it.
    pub better: Option<(u8, u16)>,
}

/// A game from one side of its table.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub room: &'a Room,
    pub seat: &'a Seat,
    pub watching: bool,
}

impl View<'_> {
    pub fn setup(&self) -> &Setup {
        &self.seat.table.setup
    }

    pub fn by(&self, side: Side) -> By {
        if side == self.seat.side { By::You } else { By::Opponent }
    }

    /// `None` is the computer.
    pub fn who(&self, by: By) -> Option<Who> {
        let side = if by == By::You { self.seat.side } else { self.seat.side.other() };
        self.seat.table.players[side].as_ref().map(|player| self.room.who(player))
    }
}

impl Serialize for View<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let players = [By::You, By::Opponent].map(|by| self.who(by));
        let name =
            |who: &Option<Who>| who.as_ref().map_or("computer".into(), |who| who.name.to_string());
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("id", &self.seat.table.id)?;
        fields.serialize_entry("game", &self.setup().as_seen_by(self.seat.side))?;
        fields.serialize_entry("players", &players.each_ref().map(name))?;
        fields.serialize_entry("bots", &players.map(|who| who.is_some_and(|who| who.bot)))?;
        fields.serialize_entry("watching", &self.watching)?;
        fields.end()
    }
}
