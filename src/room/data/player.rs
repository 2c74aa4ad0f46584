//! One player, who outlives any one connection.

use super::is_default;
use super::live_game::GameId;
use super::name::Name;
use super::practice::{Course, Puzzle};
use super::resume_code::ResumeCode;
use super::scores::{ByLeague, Score, ScoreLine};
use super::time::{Date, Time};
use crate::game::practice::Progress;
use crate::game::{Setup, Side, Spec};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

pub const MAX_REAL_NAME: usize = 40;
const HINTS_REMEMBERED: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: Name,
    pub code: ResumeCode,
    pub presence: Presence,
    /// When the presence last changed.
    pub since: Time,
    /// When they last came or went. It is zero for a student who has never come.
    pub seen: Date,
    /// The room's count of restarts at that time. Unlike a date, it holds when the clock is set back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restarts_when_seen: u32,
    /// When they first came. It is zero for a player whom an older release saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrived_at: Date,
    #[serde(rename = "keenness")]
    pub participation: Participation,
    /// They let a match's time limit run out, and have not typed since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timed_out: bool,
    /// The number of the tournament in which they want no part.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sits_out: Option<u32>,
    /// They are showing the class's board, and meanwhile take no part. It lasts through a drop,
    /// so that no round waits for a projector that was switched off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_watching_class: bool,
    /// When their allowance of games is full again. See `rules/pace.rs`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rested_at: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub real_name: Option<Arc<str>>,
    /// The teacher chose the real name, so the player cannot change it back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name_fixed: bool,
    /// The records hold facts about them besides their games, which must be kept up to date.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_on_record: bool,
    #[serde(rename = "place")]
    pub location: Location,
    /// Counts changes of location, so that a connection notices the same game starting again.
    #[serde(rename = "place_id")]
    pub location_id: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side_activity: Option<Box<SideActivity>>,
    /// Counts changes of side activity.
    #[serde(rename = "side_id")]
    pub side_activity_id: u32,
    /// When the location or the side activity last changed.
    pub waiting_since: Time,
    pub plan: Plan,
    pub games_begun: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub student: Option<Box<Student>>,
    /// Boxed, so that a player who has only begun a game stays small.
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: Option<Box<History>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Outside a closed room.
    AtDoor,
    Here,
    /// Their connection is lost. Their game is kept, and they can resume.
    Dropped,
    /// They quit, or stayed away too long. Only a student can come back.
    Left,
    /// The teacher removed them, and they no longer appear in any public view.
    Removed,
}

/// The most that a player has done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Participation {
    /// A port scan, or a page that was only opened.
    Silent,
    Typed,
    /// Has moved, or given a name.
    #[serde(alias = "stayed")]
    Played,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Location {
    /// Outside a closed room, or gone.
    Nowhere,
    /// At the question that comes before a game.
    Asked(Question),
    /// At a game, or once it is over at the menu.
    Seated(GameId, Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Size(Spec),
    Order(Puzzle),
}

/// What the player plays next, when they type `again`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plan {
    Game(Spec),
    Practice(Course),
}

/// Arranging a match or watching one. The player's game against the computer waits meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SideActivity {
    /// Being asked for the size of a match, before offering it.
    Sizing {
        game: Spec,
        rival: Option<Name>,
    },
    Offering {
        game: Setup,
        ticket: u64,
    },
    Challenging {
        game: Setup,
        rival: Name,
    },
    Watching(Name),
}

/// Someone on the roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// The school's id for them.
    pub id: Option<String>,
    /// The name on the list, by which they are known again after a rename.
    pub listed_as: Arc<str>,
}

/// A player's results, and what the room remembers of their hints, challenges and opponents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    #[serde(skip_serializing_if = "is_default")]
    pub scores: ByLeague<Score>,
    /// Fingerprints of the positions that a hint has given away to them, the oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub hinted: VecDeque<u64>,
    /// The challenges that they have received: open ones, and closed ones still in their cooldown.
    #[serde(skip_serializing_if = "is_default")]
    pub challenges: Vec<Challenge>,
    /// The match that they were arranging when their connection was lost.
    #[serde(skip_serializing_if = "is_default")]
    pub lost_offer: Option<Spec>,
    /// The game that was ended because they stayed away. Only a student comes back to hear of it.
    #[serde(skip_serializing_if = "is_default")]
    pub expired_game: Option<Spec>,
    #[serde(skip_serializing_if = "is_default")]
    pub pairings: Pairings,
    #[serde(skip_serializing_if = "is_default")]
    pub practice: ByLeague<Progress>,
    /// Their byes in all tournaments. Each is a point that no game in the records shows.
    #[serde(skip_serializing_if = "is_default")]
    pub byes: u32,
}

/// A player's part in the rounds of Pair up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pairings {
    pub met: Vec<Name>,
    pub byes: u32,
    pub starts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub from: Name,
    /// The game as the challenger typed it, so `first=me` is the challenger.
    pub game: Setup,
    pub rematch: bool,
    pub made_at: Time,
    pub is_open: bool,
}

/// A player as they are shown.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Who {
    pub name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The generated name comes first, so that a real name cannot pass for another player.
        self.name.fmt(f)?;
        if let Some(real_name) = &self.real_name {
            write!(f, " ({real_name})")?;
        }
        if self.bot { f.write_str(" (bot)") } else { Ok(()) }
    }
}

impl History {
    pub fn remember_hint(&mut self, position: u64) {
        self.hinted.retain(|&known| known != position);
        self.hinted.push_back(position);
        if self.hinted.len() > HINTS_REMEMBERED {
            self.hinted.pop_front();
        }
    }
}

impl SideActivity {
    /// The game of the match that is being arranged.
    pub fn game(&self) -> Option<Spec> {
        match *self {
            Self::Sizing { game, .. } => Some(game),
            Self::Offering { game, .. } | Self::Challenging { game, .. } => Some(*game),
            Self::Watching(_) => None,
        }
    }
}

impl Player {
    pub fn new(name: Name, code: ResumeCode, presence: Presence, now: Time, game: Spec) -> Self {
        Self {
            name,
            code,
            presence,
            since: now,
            seen: Date::default(),
            restarts_when_seen: 0,
            arrived_at: Date::default(),
            participation: Participation::Silent,
            timed_out: false,
            sits_out: None,
            is_watching_class: false,
            rested_at: Time::FIRST,
            bot: false,
            real_name: None,
            name_fixed: false,
            is_on_record: false,
            location: Location::Nowhere,
            location_id: 0,
            side_activity: None,
            side_activity_id: 0,
            waiting_since: now,
            plan: Plan::Game(game),
            games_begun: 0,
            student: None,
            history: None,
        }
    }

    /// The player with their real name, whether or not it may be shown to others.
    pub fn in_full(&self) -> Who {
        Who { name: self.name, real_name: self.real_name.clone(), bot: self.bot }
    }

    /// Whether they are connected, or able to resume where they were.
    pub fn is_in_room(&self) -> bool {
        matches!(self.presence, Presence::Here | Presence::Dropped)
    }

    /// Whether they are connected, inside, and not merely watching the class.
    pub fn is_taking_part(&self) -> bool {
        self.presence == Presence::Here && !self.is_watching_class
    }

    pub fn seen(&self) -> Option<Date> {
        if is_default(&self.seen) { None } else { Some(self.seen) }
    }

    pub fn side_activity(&self) -> Option<SideActivity> {
        self.side_activity.as_deref().copied()
    }

    pub fn seat(&self) -> Option<(GameId, Side)> {
        match self.location {
            Location::Seated(game, side) => Some((game, side)),
            Location::Nowhere | Location::Asked(_) => None,
        }
    }

    pub fn history_mut(&mut self) -> &mut History {
        self.history.get_or_insert_default()
    }

    pub fn score(&self, as_bot: bool) -> Option<&Score> {
        Some(self.history.as_ref()?.scores.of(as_bot))
    }

    /// One of their counts, as a person and as a bot together.
    pub fn total_of(&self, count: fn(&ScoreLine) -> u32) -> u64 {
        let scores = [false, true].into_iter().filter_map(|as_bot| self.score(as_bot));
        scores.map(|score| u64::from(count(&score.line))).sum()
    }

    /// Their practice in their present mode, bot or person. It is `None` before the first puzzle.
    pub fn progress(&self) -> Option<&Progress> {
        Some(self.history.as_ref()?.practice.of(self.bot)).filter(|progress| !progress.is_empty())
    }

    pub fn byes(&self) -> u32 {
        self.history.as_ref().map_or(0, |history| history.byes)
    }

    pub fn challenges(&self) -> &[Challenge] {
        self.history.as_ref().map_or(&[], |history| &history.challenges)
    }

    /// Adds what the same person did under another name. `scoring::withdraw` moves the scores.
    pub fn absorb(&mut self, other: &Self) {
        self.seen = self.seen.max(other.seen);
        self.restarts_when_seen = self.restarts_when_seen.max(other.restarts_when_seen);
        self.sits_out = self.sits_out.max(other.sits_out);
        self.take_part(other.participation);
        let Some(more) = &other.history else { return };
        let history = self.history_mut();
        history.byes += more.byes;
        history.practice.people.absorb(&more.practice.people);
        history.practice.bots.absorb(&more.practice.bots);
        for &position in &more.hinted {
            history.remember_hint(position);
        }
    }

    pub fn take_part(&mut self, participation: Participation) {
        self.participation = self.participation.max(participation);
    }
}
