//! What one player's connection reads, and who must read it again after a change.

use crate::game::{Setup, Side, Spec};
use crate::room::data::cursor::{Cursor, GameDelta};
use crate::room::data::live_game::{GameId, LiveGame, Purpose};
use crate::room::data::name::Name;
use crate::room::data::player::{Location, Participation, SideActivity, Who};
use crate::room::data::practice::ProgressReport;
use crate::room::data::resume_code::ResumeCode;
use crate::room::effects::{FinishedGame, Part};
use crate::room::state::Room;
use std::time::Duration;

const LONGEST_PUZZLE_THINK: Duration = Duration::from_millis(300);

/// How much a connection has been told of its own game, and of the one that it watches.
#[derive(Clone, Copy, Default)]
pub struct Cursors<'a> {
    pub own: Option<&'a Cursor>,
    pub watched: Option<&'a Cursor>,
}

#[derive(Debug, PartialEq)]
pub struct PlayerView {
    pub name: Name,
    pub location: Location,
    pub location_id: u32,
    pub side_activity: Option<SideActivity>,
    pub side_activity_id: u32,
    pub paused: bool,
    /// The room wants to hear of their next line, whatever it is.
    pub awaits_typing: bool,
    pub think_delay: Duration,
    pub game: Option<GameView>,
    pub watched: Option<Box<GameView>>,
}

#[derive(Debug, PartialEq)]
pub struct GameView {
    pub heading: GameHeading,
    pub delta: GameDelta,
}

/// A game from one side, without its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct GameHeading {
    pub id: GameId,
    pub setup: Setup,
    pub side: Side,
    /// By side; `None` is the computer.
    pub players: [Option<Who>; 2],
    pub purpose: Purpose,
    pub assisted: bool,
}

/// What only the player is shown, and the lesson's rules for them.
pub struct Profile {
    pub who: Who,
    pub code: ResumeCode,
    pub is_student: bool,
    pub has_roster: bool,
    pub name_is_public: bool,
    pub room_game: Spec,
    pub has_set_practice: bool,
    pub locked: bool,
    pub hints: bool,
    /// A tournament is going on, and they have not chosen to sit it out.
    pub awaits_round: bool,
}

impl GameView {
    fn new(live: &LiveGame, players: [Option<Who>; 2], side: Side, told: Option<&Cursor>) -> Self {
        let LiveGame { id, purpose, assisted, .. } = *live;
        Self {
            heading: GameHeading { id, setup: *live.setup(), side, players, purpose, assisted },
            delta: GameDelta::of(live, side, told),
        }
    }

    pub fn of_finished(game: &FinishedGame, side: Side, told: Option<&Cursor>) -> Self {
        Self::new(&game.live, game.players.clone(), side, told)
    }
}

impl GameHeading {
    pub fn is_match(&self) -> bool {
        self.players[Side::Rival].is_some()
    }

    /// `None` is the computer.
    pub fn who(&self, side: Side) -> Option<Who> {
        self.players[side].clone()
    }
}

impl Room {
    pub fn view_of(&self, name: Name, told: Cursors<'_>) -> Option<PlayerView> {
        let player = self.players.get(name)?;
        let view = |(live, side), told| GameView::new(live, self.players_of(live), side, told);
        let seat = player.seat().map(|(id, side)| (&self.games[&id], side));
        let watched = match player.side_activity() {
            Some(SideActivity::Watching(watched)) => self.open_game_of(watched),
            _ => None,
        };
        let think_delay = match seat.map(|(live, _)| live.purpose) {
            Some(Purpose::Puzzle(_)) => self.lesson.think_delay.min(LONGEST_PUZZLE_THINK),
            _ => self.lesson.think_delay,
        };
        Some(PlayerView {
            name,
            location: player.location,
            location_id: player.location_id,
            side_activity: player.side_activity(),
            side_activity_id: player.side_activity_id,
            paused: self.is_paused(),
            awaits_typing: player.participation == Participation::Silent || player.timed_out,
            think_delay,
            watched: watched.map(|seat| Box::new(view(seat, told.watched))),
            game: seat.map(|seat| view(seat, told.own)),
        })
    }

    pub fn profile_of(&self, name: Name) -> Option<Profile> {
        let player = self.players.get(name)?;
        let switches = self.lesson.switches;
        Some(Profile {
            who: player.in_full(),
            code: player.code,
            is_student: player.student.is_some(),
            has_roster: self.has_roster(),
            name_is_public: switches.show_names,
            has_set_practice: self.lesson.practice.is_some(),
            room_game: self.lesson.game,
            locked: switches.locked,
            hints: switches.hints,
            awaits_round: !self.sits_out(player)
                && self.running_tournament().is_some_and(|one| one.is_for(player.bot)),
        })
    }

    pub fn progress_of(&self, name: Name) -> Option<ProgressReport> {
        let progress = self.players.get(name)?.progress();
        Some(ProgressReport::of(progress.unwrap_or(&Default::default())))
    }

    /// The game that a player has finished and is still at.
    pub fn finished_game_of(&self, name: Name) -> Option<LiveGame> {
        self.game_of(name).map(|(live, _)| live).filter(|live| live.is_over()).cloned()
    }

    /// Calls `wake` for everyone whose view may have changed with `part`, for some more than once.
    pub fn audience_of(&self, part: Part, mut wake: impl FnMut(Name)) {
        let mut follow = |name| {
            wake(name);
            self.players.watchers_of(name).for_each(&mut wake);
        };
        let shown_in = match part {
            Part::Lesson => {
                let at_door = self.players.at_door.iter().map(|&(_, name)| name);
                return self.connected().chain(at_door).for_each(wake);
            }
            Part::Game(id) => self.games.get(&id),
            Part::Player(name) => {
                follow(name);
                self.game_of(name).map(|(live, _)| live).filter(|live| live.is_match())
            }
            _ => None,
        };
        for (_, seat) in shown_in.into_iter().flat_map(LiveGame::seats) {
            follow(seat.player);
        }
    }
}
