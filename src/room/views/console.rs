//! What only the teacher sees, and the counts for the metrics.

use super::card::{Card, Replay};
use super::lists::{Doing, Entry};
use super::tournament::{SuggestedRounds, Summary};
use crate::game::Spec;
use crate::game::practice::{Skill, Standing};
use crate::room::activities::practice;
use crate::room::data::lesson::Switches;
use crate::room::data::live_game::LiveGame;
use crate::room::data::name::Name;
use crate::room::data::player::{Participation, Plan, Player, Presence};
use crate::room::data::practice::Course;
use crate::room::data::resume_code::ResumeCode;
use crate::room::data::scores::ScoreLine;
use crate::room::state::Room;
use serde::Serialize;
use std::sync::Arc;

const LONG_WAIT_SECONDS: u64 = 45;
/// A player is stuck after this many mistakes. Losses are no measure, since classic chips cannot be won.
const MANY_SLIPS: u32 = 3;

#[derive(Serialize)]
pub struct LessonView {
    pub game: Spec,
    pub title: String,
    /// The think delay is given in seconds.
    pub think_delay: f64,
    #[serde(flatten)]
    pub switches: Switches,
    pub announcement: Option<Arc<str>>,
    pub replay: Option<Replay>,
    pub practice: Option<Course>,
    /// The skills, in the order of each row's `skills`.
    pub skills: [Skill; 4],
    /// The title of a Pair up that is going on.
    pub round: Option<String>,
    pub tournament: Option<Summary>,
    /// There has been a tournament, so its table can be read even if it is no longer on show.
    pub has_standings: bool,
    pub suggested_rounds: SuggestedRounds,
    /// How many learners have been trained.
    pub learners: usize,
    pub has_tree: bool,
    pub classic: bool,
    /// How many wait outside a closed room.
    pub at_door: usize,
    /// How many connections have never typed.
    pub silent: usize,
    /// How many of those who are here are not on the roster.
    pub guests: usize,
}

/// A row of the teacher's list.
#[derive(Serialize)]
pub struct PlayerRow {
    #[serde(flatten)]
    pub entry: Entry,
    #[serde(flatten)]
    pub score: ScoreLine,
    /// How long their move has been due.
    pub turn_seconds: Option<u64>,
    pub stuck: Option<Stuck>,
    /// Whether they are on the roster.
    pub student: bool,
    /// The id that the class list gives them.
    pub id: Option<String>,
    pub skills: Option<[Standing; 4]>,
}

#[derive(Serialize)]
#[serde(tag = "why", rename_all = "snake_case")]
pub enum Stuck {
    NoMove {
        seconds: u64,
    },
    NotStarted {
        seconds: u64,
    },
    NoOpponent {
        seconds: u64,
    },
    /// They have thrown away this many wins since they last won.
    Slips {
        slips: u32,
    },
    Practice {
        skill: Skill,
    },
}

#[derive(Serialize)]
pub struct RecentGame {
    #[serde(flatten)]
    pub card: Card,
    /// Replaying it would give away what the hidden tree keeps back.
    pub secret: bool,
}

/// A student with their secret code.
#[derive(Serialize)]
pub struct Slip {
    id: Option<String>,
    pub real_name: Option<Arc<str>>,
    pub name: Name,
    pub code: ResumeCode,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub dropped: usize,
    pub matches: usize,
    pub games_ended: u64,
}

impl PlayerRow {
    /// Those who are here, then the dropped, then the rest; each by name.
    pub fn order(&self) -> (u8, Name) {
        let rank = match self.entry.doing {
            Doing::Dropped => 1,
            Doing::Left | Doing::Absent | Doing::Removed => 2,
            _ => 0,
        };
        (rank, self.entry.who.name)
    }
}

impl Room {
    pub fn lesson_view(&self) -> LessonView {
        let lesson = &self.lesson;
        LessonView {
            game: lesson.game,
            title: lesson.game.title(),
            think_delay: lesson.think_delay.as_secs_f64(),
            switches: lesson.switches,
            announcement: lesson.announcement.clone(),
            replay: self.replay(false),
            practice: lesson.practice,
            skills: Skill::ALL,
            tournament: self.tournament_summary(),
            round: self.round_going_on().map(|game| game.title_for(true)),
            has_standings: self
                .tournament
                .as_ref()
                .is_some_and(|one| !one.is_over() || one.has_podium()),
            suggested_rounds: self.suggested_rounds(),
            learners: self.learners.len(),
            has_tree: self.tree().is_some(),
            classic: self.policy.classic,
            at_door: self.players.at_door.len(),
            silent: self.silent_players().count(),
            guests: self.taking_part().filter(|player| player.student.is_none()).count(),
        }
    }

    /// Everyone whom the teacher's list shows, in no order. Connections that dropped before a
    /// move or a name are left out, and so are the removed unless they are asked for.
    pub fn listed_players(&self, with_removed: bool) -> Vec<Name> {
        let listed = self.players.iter().filter(|player| match player.presence {
            Presence::AtDoor => false,
            Presence::Removed => with_removed,
            Presence::Dropped => {
                player.participation >= Participation::Played
                    || player.student.is_some()
                    || self.open_match_of(player.name).is_some()
            }
            // A bot that has left is kept only for its real name.
            Presence::Left => !player.bot || player.student.is_some(),
            Presence::Here => !player.is_watching_class,
        });
        listed.map(|player| player.name).collect()
    }

    pub fn player_row(&self, name: Name) -> Option<PlayerRow> {
        let player = self.players.get(name)?;
        let entry = self.entry(player, player.in_full());
        let turn_seconds = self.turn_seconds(player, &entry.doing);
        let can_be_helped = !player.bot && player.presence == Presence::Here;
        let stuck = if can_be_helped {
            self.stall_of(player, &entry.doing, turn_seconds).or_else(|| struggle_of(player))
        } else {
            None
        };
        Some(PlayerRow {
            entry,
            score: player.score(player.bot).map(|score| score.line).unwrap_or_default(),
            turn_seconds,
            stuck,
            student: player.student.is_some(),
            id: player.student.as_ref().and_then(|student| student.id.clone()),
            skills: practice::standings_of(player),
        })
    }

    /// How long a player's move has been due, if it is.
    fn turn_seconds(&self, player: &Player, doing: &Doing) -> Option<u64> {
        let (live, side) = self.game_of(player.name)?;
        let is_due = matches!(doing, Doing::Playing { .. }) && live.awaits(side);
        is_due.then(|| self.time().since(player.waiting_since.max(live.moved_at)).as_secs())
    }

    /// What a player has been held up at for too long, if anything.
    fn stall_of(&self, player: &Player, doing: &Doing, turn_seconds: Option<u64>) -> Option<Stuck> {
        let seconds = match doing {
            Doing::Playing { .. } => turn_seconds?,
            _ => self.time().since(player.waiting_since).as_secs(),
        };
        if seconds < LONG_WAIT_SECONDS {
            return None;
        }
        match doing {
            Doing::Playing { .. } => Some(Stuck::NoMove { seconds }),
            Doing::Starting { .. } => Some(Stuck::NotStarted { seconds }),
            Doing::Waiting { .. } => Some(Stuck::NoOpponent { seconds }),
            _ => None,
        }
    }

    /// People's games and then bots', the newest first.
    pub fn recent_games(&self) -> Vec<RecentGame> {
        let games = self.results.recent.every_game();
        games.map(|id| self.recent_game(&self.games[&id])).collect()
    }

    fn recent_game(&self, live: &LiveGame) -> RecentGame {
        let mut card = self.card(live);
        // The teacher sees real names even while the class does not.
        for who in card.players.iter_mut().flatten() {
            who.real_name = self.real_name_of(who.name);
        }
        let secret = self.hidden_tree().is_some_and(|tree| tree.is_spoiled_by_replay_of(live));
        RecentGame { card, secret }
    }

    /// The students' slips, in the order of the class list.
    pub fn slips(&self) -> Vec<Slip> {
        let students = self.class_list().into_iter().map(|name| &self.players[name]);
        let slips =
            students.filter(|player| player.presence != Presence::Removed).map(|player| Slip {
                id: player.student.as_ref().and_then(|student| student.id.clone()),
                real_name: player.real_name.clone(),
                name: player.name,
                code: player.code,
            });
        slips.collect()
    }

    /// How many players are connected and inside.
    pub fn attendance(&self) -> usize {
        self.players.here.len()
    }

    pub fn census(&self) -> Census {
        Census {
            dropped: self.players.dropped.len(),
            matches: self.matches.len(),
            games_ended: self.counters.games_ended,
        }
    }
}

/// Whether a player who does move keeps going wrong.
fn struggle_of(player: &Player) -> Option<Stuck> {
    // Puzzles are there to be slipped in, so practice has a measure of its own.
    if let Plan::Practice(course) = player.plan {
        let progress = player.progress()?;
        let skill = course.skill.or_else(|| progress.next_skill())?;
        return (progress.of(skill).standing() == Standing::Stuck)
            .then_some(Stuck::Practice { skill });
    }
    let slips = player.score(false)?.slips_since_win;
    (slips >= MANY_SLIPS).then_some(Stuck::Slips { slips })
}
