//! Everything that can be done to a room.

use super::data::lesson::{LessonDefaults, SwitchChange};
use super::data::live_game::GameId;
use super::data::name::Name;
use super::data::resume_code::ResumeCode;
use super::data::tournament::TournamentTerms;
use super::rules::lesson::When;
use crate::game::practice::Skill;
use crate::game::{Move, Setup, Spec};
use crate::roster::Entry;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub enum PlayerAction<'a> {
    /// The player has typed a line. It is sent only while their view `awaits_typing`.
    Typed,
    Start(Spec),
    /// Answers the question that was asked at this `location_id`, with the game that was chosen. The
    /// receipt counts 1 if that game began, and 0 if the player had been moved on meanwhile.
    Answer(Setup, u32),
    /// Plays the last game again, against the computer or as a rematch.
    Again,
    /// Plays the computer, at the game that the player was offering or else at their next one.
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
    /// With no name, this accepts the newest challenge.
    Accept(Option<Name>),
    Decline(Option<Name>),
    Watch(Name),
    /// Begins or ends showing the class's board, during which the player takes no part.
    WatchClass(bool),
    /// Stops waiting or watching.
    Cancel,
    /// Takes no more part in the tournament, or with `false` joins it again.
    SitOut(bool),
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
    StartTournament(TournamentTerms),
    NextRound,
    EndTournament,
    /// Puts the last tournament's podium back on the board.
    ShowPodium,
    ForgetLearning,
    Announce(String),
    ResetScores,
    NewLesson,
    ShowReplay(GameId, usize),
    EndReplay,
    Rename(Name, String),
    Remove(Name),
    RemoveSilent,
    /// Clears out the guests who came within that time, or all of them, and closes the room.
    ClearGuests(Option<Duration>),
    /// Adds a class list. Each entry has a fresh code, which is used if the student is new.
    Enrol(Vec<(Entry, ResumeCode)>),
    ReplaceCode(Name, ResumeCode),
    /// Takes a student off the roster and out of the records.
    DeleteStudent(Name),
    Merge {
        guest: Name,
        student: Name,
    },
}

/// What the server does to the room by itself. None of these is ever refused.
#[derive(Clone, Copy, Debug)]
pub enum ServerAction {
    Arrive(ResumeCode),
    /// Sends away whoever has waited longest outside a closed room.
    TurnAway,
    /// Only lets time pass.
    Wait,
    /// Enforces the time limits.
    Tick,
    /// While the records are behind, a tournament of bots begins no new round.
    RecordsBehind(bool),
    Stop,
    Restart(LessonDefaults),
}

impl PlayerAction<'_> {
    /// In a pause, only the actions that leave every game as it is are allowed.
    pub fn is_allowed_in_pause(self) -> bool {
        use PlayerAction::*;
        matches!(
            self,
            Typed | Cancel | GiveName(_) | BecomeBot | Resume(_) | Quit | Drop | WatchClass(_)
        )
    }

    /// Whether someone who waits outside a closed room may do this.
    pub fn is_allowed_at_door(self) -> bool {
        use PlayerAction::*;
        matches!(self, Typed | BecomeBot | Resume(_) | Quit | Drop | WatchClass(_))
    }

    /// Whether a player may do this in a match. For `Resume` that depends on whose code it is, which
    /// `sign_in` decides.
    pub fn is_allowed_in_match(self) -> bool {
        use PlayerAction::*;
        let is_play =
            matches!(self, Move(..) | MoveAndAnswer(..) | IllegalMove | LetComputerMove(_));
        let ends_it = matches!(self, Resign | SitOut(_) | Quit | Drop);
        let leaves_it_alone = matches!(
            self,
            Typed | Answer(..) | Cancel | Decline(_) | GiveName(_) | BecomeBot | WatchClass(false)
        );
        is_play || ends_it || leaves_it_alone
    }
}

impl TeacherAction {
    /// Whether the action starts the whole class on something other than a tournament.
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
