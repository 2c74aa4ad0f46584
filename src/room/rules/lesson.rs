//! The teacher's controls of the whole room.

use super::{lobby, presence, scoring, seating};
use crate::game::Spec;
use crate::room::change::{Change, FollowUp};
use crate::room::data::lesson::{Lesson, SwitchChange};
use crate::room::data::live_game::GameId;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Location, Pairings, Plan, Question};
use crate::room::effects::RoomEvent;
use crate::room::refusal::{Feature, TeacherError};
use crate::text::tidy;
use serde::Deserialize;
use std::sync::Arc;

pub const MAX_ANNOUNCEMENT: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    #[default]
    Now,
    Next,
}

pub fn change_switches(change: &mut Change<'_>, switches: SwitchChange) {
    let before = change.lesson.switches;
    change.lesson_mut().change(switches);
    let after = change.lesson.switches;
    if after.reveal && !before.reveal {
        // The class is to look at the tree, so nothing may cover it.
        set_replay(change, None);
        change.lesson_mut().round = None;
    }
    if !after.closed {
        presence::open_door(change);
    }
    if after.locked && !before.locked {
        enforce_lock(change);
    }
}

pub fn set_game(
    change: &mut Change<'_>,
    game: Spec,
    when: When,
    lock: Option<bool>,
) -> Result<(), TeacherError> {
    if change.policy.classic && !game.is_classic() {
        return Err(TeacherError::NotInClassic(Feature::Variants));
    }
    choose_game(change, game, lock);
    // A classic connection plays one game, so there only newcomers get the new one.
    if change.policy.classic {
        return Ok(());
    }
    let everyone = change.players.in_room();
    if when == When::Now {
        seating::call_off(change, &everyone, &Notice::GameSet { game, now: true });
    }
    for name in everyone {
        if when == When::Now {
            seating::start(change, name, game);
            continue;
        }
        match change.players[name].location {
            // They are still being asked for a size, so the game that they are about to begin is
            // their next one.
            Location::Asked(Question::Size(asked)) if asked != game => {
                change.tell(name, Notice::GameSet { game, now: true });
                seating::start(change, name, game);
            }
            _ => {
                change.edit_player(name, |player| player.plan = Plan::Game(game));
                change.tell(name, Notice::GameSet { game, now: false });
            }
        }
    }
    enforce_lock(change);
    Ok(())
}

fn choose_game(change: &mut Change<'_>, game: Spec, lock: Option<bool>) {
    set_replay(change, None);
    let lesson = change.lesson_mut();
    lesson.switches.locked = lock.unwrap_or(lesson.switches.locked);
    if lesson.game != game {
        lesson.switches.reveal = false;
    }
    lesson.game = game;
    lesson.practice = None;
    lesson.round = None;
    scoring::plant_tree(change, game);
}

/// Calls off what a lock forbids and has not yet begun: offers, and the questions before a game.
fn enforce_lock(change: &mut Change<'_>) {
    if !change.lesson.switches.locked || change.policy.classic {
        return;
    }
    let game = change.lesson.game;
    let practice = change.lesson.practice;
    let (started, called_off) = match practice {
        Some(course) => (Notice::PracticeSet { skill: course.skill }, Notice::PracticeLocked),
        None => (Notice::GameSet { game, now: true }, Notice::GameLocked { game }),
    };
    for name in change.players.in_room() {
        let player = &change.players[name];
        let offered = player.side_activity().and_then(|activity| activity.game());
        let is_forbidden = match player.location {
            Location::Asked(Question::Size(asked)) => change.check_lock(&asked).is_err(),
            Location::Asked(Question::Order(puzzle)) => {
                practice.is_none_or(|course| course.skill.is_some_and(|set| set != puzzle.skill))
            }
            _ => false,
        };
        if is_forbidden {
            seating::call_off(change, &[name], &started);
            change.follow_ups.push_back(FollowUp::Idle(name));
        } else if offered.is_some() && lobby::match_game(change, offered).is_err() {
            change.tell(name, called_off.clone());
            seating::set_side_activity(change, name, None);
        }
    }
}

/// Shows a line to everyone. Empty text clears the announcement.
pub fn announce(change: &mut Change<'_>, typed: &str) -> Result<(), TeacherError> {
    let text = tidy(typed);
    if text.chars().count() > MAX_ANNOUNCEMENT {
        return Err(TeacherError::AnnouncementTooLong);
    }
    if change.has_code_in(&text) {
        return Err(TeacherError::AnnouncementHasCode);
    }
    if text.is_empty() && !typed.is_empty() {
        return Err(TeacherError::AnnouncementBlank);
    }
    if !text.is_empty() {
        let announcement = Arc::<str>::from(text);
        change.lesson_mut().announcement = Some(announcement.clone());
        change.emit(RoomEvent::ToldAll(Notice::Announcement { announcement }));
    } else if change.lesson_mut().announcement.take().is_some() {
        change.emit(RoomEvent::ToldAll(Notice::AnnouncementCleared));
    }
    Ok(())
}

/// Shows a finished game on the board after `step` of its moves.
pub fn show_replay(change: &mut Change<'_>, id: GameId, step: usize) -> Result<(), TeacherError> {
    if !change.games.get(&id).is_some_and(|live| live.is_over()) {
        return Err(TeacherError::NoSuchGame(id));
    }
    set_replay(change, Some((id, step)));
    Ok(())
}

pub fn set_replay(change: &mut Change<'_>, replay: Option<(GameId, usize)>) {
    if let Some((before, _)) = std::mem::replace(&mut change.lesson_mut().replay, replay) {
        seating::release_game(change, before);
    }
}

/// Resets what is on show. The records keep every game.
pub fn reset_scores(change: &mut Change<'_>) {
    set_replay(change, None);
    scoring::reset(change);
}

/// Games, switches and the scores on show start again. Students and records stay.
pub fn begin_new_lesson(change: &mut Change<'_>) -> Result<(), TeacherError> {
    let defaults = change.lesson.defaults;
    announce(change, "")?;
    set_game(change, defaults.game, When::Now, Some(false))?;
    *change.lesson_mut() = Lesson::new(defaults);
    presence::open_door(change);
    scoring::reset(change);
    let recent = std::mem::take(&mut change.results_mut().recent);
    for id in recent.every_game() {
        seating::release_game(change, id);
    }
    // Where there is a roster, a guest who has left may still have to be merged into a student.
    if !change.has_roster() {
        while let Some(departed) = change.players.departed.first() {
            change.delete_player(departed.name);
        }
    }
    // Whoever is cut off belongs to the last lesson, and no round waits for them until they resume.
    for name in change.players.dropped.iter().map(|absentee| absentee.name).collect::<Vec<_>>() {
        change.edit_player(name, |player| player.timed_out = true);
    }
    change.edit_histories(|history| history.pairings = Pairings::default());
    Ok(())
}
