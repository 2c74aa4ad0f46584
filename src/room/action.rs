//! Everything that can be done to a room.

use super::data::lesson::{Opening, SwitchChange};
use super::data::live_game::GameId;
use super::data::name::Name;
use super::data::resume_code::ResumeCode;
use super::data::tournament::Terms;
use super::rules::lesson::When;
use crate::game::practice::Skill;
use crate::game::{Move, Setup, Spec};
use crate::roster::Entry;

#[derive(Clone, Copy, Debug)]
pub enum PlayerAction<'a> {
    /// Their first line, whatever it is.
    Typed,
    Start(Spec),
    /// The game that answers the question asked at this `place_id`. The reply counts 1 if it
    /// began, and 0 if the teacher came first.
    Answer(Setup, u32),
    /// The last game again: against the computer, or as a rematch.
    Again,
    /// Plays the computer at the game on offer, or else at their next one.
    Computer,
    Practise(Option<Skill>),
    Move(GameId, Move),
    /// A move against a computer that has no think delay, and so answers in the same step.
    MoveAndAnswer(GameId, Move),
    /// A bot's line was refused when its move was due.
    IllegalMove,
    /// The think delay is over.
    LetComputerMove(GameId),
    Hint,
    Undo,
    Resign,
    SeekMatch(Option<Spec>),
    Challenge(Name, Option<Spec>),
    /// With no name, the newest challenge.
    Accept(Option<Name>),
    Decline(Option<Name>),
    Watch(Name),
    /// Stops waiting or watching.
    Cancel,
    GiveName(&'a str),
    BecomeBot,
    Resume(ResumeCode),
    Quit,
    /// The connection is gone.
    Drop,
}

#[derive(Clone, Debug)]
pub enum TeacherAction {
    Switch(SwitchChange),
    SetGame {
        game: Spec,
        when: When,
        lock: Option<bool>,
    },
    SetPractice {
        skill: Option<Skill>,
        lock: Option<bool>,
    },
    PairUp(Option<Spec>),
    StartTournament(Terms),
    NextRound,
    EndTournament,
    ForgetLearning,
    Announce(String),
    ResetScores,
    NewLesson,
    ShowReplay(GameId, usize),
    EndReplay,
    Rename(Name, String),
    Remove(Name),
    RemoveSilent,
    /// A class list, with a fresh code for each entry in case it is new.
    Enrol(Vec<(Entry, ResumeCode)>),
    ReplaceCode(Name, ResumeCode),
    Merge {
        guest: Name,
        student: Name,
    },
}

/// None of these is ever refused.
#[derive(Clone, Copy, Debug)]
pub enum ServerAction {
    Arrive(ResumeCode),
    /// Sends away whoever has waited longest outside a closed room.
    TurnAway,
    /// Only lets time pass.
    Wait,
    /// Enforces the time limits.
    Tick,
    Stop,
    Restart(Opening),
}

impl PlayerAction<'_> {
    /// Whether it leaves every game as it is.
    pub fn is_allowed_in_pause(self) -> bool {
        use PlayerAction::{BecomeBot, Cancel, Drop, GiveName, Quit, Resume, Typed};
        matches!(self, Typed | Cancel | GiveName(_) | BecomeBot | Resume(_) | Quit | Drop)
    }

    pub fn is_allowed_at_door(self) -> bool {
        use PlayerAction::{BecomeBot, Drop, Quit, Resume, Typed};
        matches!(self, Typed | BecomeBot | Resume(_) | Quit | Drop)
    }

    pub fn is_allowed_in_match(self) -> bool {
        use PlayerAction::{Answer, Decline, LetComputerMove, Move, Resign, Resume};
        self.is_allowed_in_pause() && !matches!(self, Resume(_))
            || matches!(self, Move(..) | LetComputerMove(_) | Answer(..) | Resign | Decline(_))
            || matches!(self, Self::MoveAndAnswer(..) | Self::IllegalMove)
    }
}

impl TeacherAction {
    /// Whether it starts the whole class on something other than a tournament.
    pub fn moves_class_on(&self) -> bool {
        matches!(
            self,
            Self::SetGame { when: When::Now, .. }
                | Self::SetPractice { .. }
                | Self::PairUp(_)
                | Self::NewLesson
        )
    }
}
