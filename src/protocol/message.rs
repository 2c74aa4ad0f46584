//! The messages that are about no one game.

use super::game_message::MoveFacts;
use super::problem::Problem;
use super::wording::{CommandHelp, HintView, MenuItem};
use crate::game::practice::Skill;
use crate::game::{Description, Setup, Spec};
use crate::room::{
    Award, ChallengeView, Controls, Name, Notice, PlayerList, ProgressReport, ResumeCode, Scores,
    SkillReport, Standings, Who,
};
use serde::Serialize;

pub const PROTOCOL: u8 = 1;

/// Who reads the messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Socket,
    /// `nimd play`.
    Terminal,
    /// A WebSocket. It is sent JSON, but counts as a person unless it says `bot`.
    Browser,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<'a> {
    Hello {
        protocol: u8,
        name: Name,
        resume: ResumeCode,
        resumed: bool,
        real_name: Option<&'a str>,
        /// Whether the player is on the roster, whose codes never expire.
        student: bool,
        /// Whether the room has students, so that a guest may have a code to give.
        has_roster: bool,
        /// The screen has a guest's code on it, which has just stopped working.
        #[serde(skip)]
        ends_guest_code: bool,
        #[serde(skip)]
        client: Client,
    },
    Prompt(Prompt),
    Error {
        code: &'static str,
        /// The line that was perhaps meant.
        #[serde(skip_serializing_if = "Option::is_none")]
        suggestion: Option<String>,
        #[serde(skip)]
        points_to_help: bool,
        #[serde(skip)]
        problem: &'a Problem,
    },
    Waiting {
        game: Setup,
        title: String,
        opponent: Option<Name>,
    },
    Watching {
        name: Name,
    },
    Challenge {
        #[serde(flatten)]
        challenge: &'a ChallengeView,
        title: String,
        you_start: bool,
    },
    /// For the play page alone. It has no text.
    Controls(Controls),
    /// The board, which is all in `text`.
    Class {
        #[serde(skip)]
        board: &'a str,
    },
    Who(PlayerList),
    Scores(Scores),
    Standings(Standings),
    Progress(&'a ProgressReport),
    Info(Info<'a>),
    News(&'a Notice),
    Goodbye {
        reason: Farewell,
        /// The code to come back with, when a room that lasts is stopping.
        #[serde(skip_serializing_if = "Option::is_none")]
        resume: Option<ResumeCode>,
        /// Whether the text has that code in it.
        #[serde(skip)]
        shows_code: bool,
    },
}

impl Message<'_> {
    /// A goodbye to someone who has no place to come back to.
    pub fn goodbye(reason: Farewell) -> Self {
        Self::Goodbye { reason, resume: None, shows_code: false }
    }
}

/// A question outside any game.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    Size,
    Order {
        skill: Skill,
        #[serde(flatten)]
        facts: MoveFacts,
        about: Description,
    },
    Menu {
        /// What is allowed now. It is listed once after each game, and is empty after that.
        choices: Vec<MenuItem>,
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
    Puzzle {
        skill: Skill,
        skills: [SkillReport; 4],
        #[serde(skip)]
        setup: Setup,
    },
    /// The hint at a puzzle's question.
    Order {
        go_first: bool,
        advice: &'static str,
        #[serde(skip)]
        hint: HintView,
        #[serde(skip)]
        setup: Setup,
    },
    Help {
        commands: Vec<CommandHelp>,
    },
    Word {
        word: &'a str,
        #[serde(skip)]
        meaning: &'a str,
    },
    Rules {
        game: Spec,
    },
    Name {
        #[serde(flatten)]
        who: Who,
        public: bool,
        /// They are a guest in a room with a roster.
        #[serde(skip)]
        may_have_code: bool,
    },
    Declined {
        name: Name,
    },
    Award {
        award: Award,
        #[serde(skip)]
        is_first_win: bool,
        #[serde(skip)]
        for_a_point: &'a str,
    },
    NotCounted,
    EmptyBoard {
        squares: u16,
    },
    Cancelled,
    Kept {
        #[serde(skip)]
        until_match: bool,
    },
    HalfTyped,
    StillHere,
    RoomClosed,
    Echo {
        echo: &'a str,
    },
    Discarded {
        lines: usize,
        #[serde(skip)]
        because: &'a str,
    },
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
    CodeReplaced,
    RoomClosed,
    ServerFull,
    AddressFull,
    WrongProtocol,
    LongNegotiation,
    BadMessage,
}
