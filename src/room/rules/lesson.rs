//! The teacher's controls of the whole room, and its starts and stops.

use super::{lobby, presence, scoring, seating};
use crate::game::{Side, Spec};
use crate::room::change::{Change, FollowUp};
use crate::room::data::lesson::{Lesson, Opening, SwitchChange};
use crate::room::data::live_game::{GameId, Purpose, Reason};
use crate::room::data::match_clock::MatchClock;
use crate::room::data::notice::{Dismissal, Notice};
use crate::room::data::player::{Location, Pairings, Plan, Question};
use crate::room::effects::Event;
use crate::room::refusal::{Feature, TeacherError};
use crate::text::tidy;
use serde::Deserialize;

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
    let announcement = (!text.is_empty()).then(|| text.into());
    let before = std::mem::replace(&mut change.lesson_mut().announcement, announcement.clone());
    match (announcement, before) {
        (Some(announcement), _) => {
            change.emit(Event::ToldAll(Notice::Announcement { announcement }))
        }
        (None, Some(_)) => change.emit(Event::ToldAll(Notice::AnnouncementCleared)),
        (None, None) => {}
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
    let opening = change.lesson.opening;
    announce(change, "")?;
    set_game(change, opening.game, When::Now, Some(false))?;
    *change.lesson_mut() = Lesson::new(opening);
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

/// A room that lasts keeps its games open for the next start; any other ends them.
pub fn stop(change: &mut Change<'_>) {
    if change.policy.is_lasting {
        return drop_everyone(change);
    }
    for name in change.players.in_room() {
        presence::leave(change, name, Reason::Shutdown, Some(Dismissal::Shutdown));
    }
}

fn drop_everyone(change: &mut Change<'_>) {
    while let Some(&(_, name)) = change.players.at_door.first() {
        change.delete_player(name);
    }
    for name in change.present().collect::<Vec<_>>() {
        presence::keep_dropped(change, name);
    }
}

/// Carries a saved room on, with everyone in it cut off.
pub fn restart(change: &mut Change<'_>, opening: Opening) {
    // Those who were here at a crash were last seen then, and not today.
    let last_seen: Vec<_> =
        change.present().map(|name| (name, change.players[name].seen)).collect();
    drop_everyone(change);
    for (name, seen) in last_seen {
        change.edit_player(name, |player| player.seen = seen);
    }
    change.counters_mut().awaits_class = true;
    change.counters_mut().restarts += 1;
    restart_match_clocks(change);
    apply_changed_settings(change, opening);
}

/// Every match begins its waiting afresh, with both of its players away.
fn restart_match_clocks(change: &mut Change<'_>) {
    let now = change.time();
    for id in change.matches.clone() {
        let mut clock = MatchClock::started(now);
        for side in Side::BOTH {
            clock.set_away(side, true, now);
        }
        change.edit_game(id, |live| {
            // A class comes back a few at a time, and nobody may lose the teacher's match by that.
            let is_set_by_teacher = live.purpose == Purpose::Round || live.is_in_tournament();
            if is_set_by_teacher && live.seats().all(|(_, seat)| !seat.bot) {
                clock.hold();
            }
            clock.turn_limit = live.clock.as_ref().and_then(|before| before.turn_limit);
            live.clock = Some(Box::new(clock));
        });
    }
}

/// A setting that has changed since the last start overrides what the teacher chose in the lesson.
fn apply_changed_settings(change: &mut Change<'_>, opening: Opening) {
    fn changed<T: PartialEq>(before: T, now: T) -> Option<T> {
        (now != before).then_some(now)
    }
    let before = std::mem::replace(&mut change.lesson_mut().opening, opening);
    change.lesson_mut().change(SwitchChange {
        think_delay: changed(before.think_delay, opening.think_delay),
        hints: changed(before.hints, opening.hints),
        show_names: changed(before.show_names, opening.show_names),
        ..SwitchChange::default()
    });
    if let Some(game) = changed(before.game, opening.game) {
        // Only --classic refuses a game, and the settings have been checked against that.
        let _ = set_game(change, game, When::Next, None);
    }
}
