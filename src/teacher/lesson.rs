//! The switches that act on the whole room, and what is set now.

use super::step::Step;
use super::time::{read_time, spell};
use super::words::{Outcome, WIDTH, number_of, players_here, progress, title};
use crate::board::Scene;
use crate::hub::Hub;
use crate::room::{Room, SwitchChange, TeacherAction};
use crate::text::fill;
use anyhow::Context;
use std::time::Duration;

/// Applies one change to the switches, and leaves the rest as they are.
fn switch(hub: &Hub, set: impl FnOnce(&mut SwitchChange)) -> anyhow::Result<()> {
    let mut change = SwitchChange::default();
    set(&mut change);
    hub.teach(TeacherAction::Switch(change))?;
    Ok(())
}

pub fn pause(hub: &Hub, is_on: bool) -> Outcome {
    switch(hub, |change| change.paused = Some(is_on))?;
    Ok(format!("{}: {}", if is_on { "Paused" } else { "Unpaused" }, players_here(hub)))
}

pub fn lock(hub: &Hub, is_on: bool) -> Outcome {
    switch(hub, |change| change.locked = Some(is_on))?;
    if is_on {
        Ok(format!("Locked: only {} is allowed", title(&hub.read(Room::lesson_view))))
    } else {
        Ok("Unlocked: players may choose their game".to_owned())
    }
}

pub fn close(hub: &Hub, is_on: bool) -> Outcome {
    switch(hub, |change| change.closed = Some(is_on))?;
    let state =
        if is_on { "Closed: only those with a code get in" } else { "Open: anyone gets in" };
    Ok(format!("{state}; {} inside", players_here(hub)))
}

pub fn hints(hub: &Hub, is_on: bool) -> Outcome {
    switch(hub, |change| change.hints = Some(is_on))?;
    Ok(format!("Hints are {}", on_or_off(is_on)))
}

pub fn names(hub: &Hub, is_on: bool) -> Outcome {
    switch(hub, |change| change.show_names = Some(is_on))?;
    Ok(if is_on { "Real names are shown to everyone" } else { "Real names are hidden" }.to_owned())
}

pub fn reveal(hub: &Hub) -> Outcome {
    switch(hub, |change| change.reveal = Some(true))?;
    let lesson = hub.read(Room::lesson_view);
    let game = lesson.title;
    if !lesson.has_tree {
        return Ok(format!("Revealed, but {game} has no tree. Try: game squares"));
    }
    let shown_instead = match hub.board_snapshot().scene() {
        Scene::Tree(_) => {
            return Ok(format!("Revealed: the tree of {game} shows its winning lines"));
        }
        Scene::Practice(_) => "practice, which you have set",
        Scene::Tournament(_) | Scene::Podium(_) => "the tournament",
        Scene::Replay(_) => "a replay",
        Scene::Learner(_) => "the learner",
        Scene::Round(_) | Scene::Games => "the games",
    };
    Ok(format!(
        "Revealed, but the board shows {shown_instead}\nTo show the tree instead, type: game {game}"
    ))
}

pub fn hide(hub: &Hub) -> Outcome {
    switch(hub, |change| change.reveal = Some(false))?;
    Ok("Hidden: the tree shows only the lost lines".to_owned())
}

pub fn delay(hub: &Hub, time: &str) -> Outcome {
    let delay = read_time(time)?;
    switch(hub, |change| change.think_delay = Some(delay))?;
    Ok(format!("The computer thinks for {}", spell(delay)))
}

pub fn say(hub: &Hub, text: &str) -> Outcome {
    hub.teach(TeacherAction::Announce(text.to_owned()))?;
    Ok(match text {
        "" => "The announcement is cleared".to_owned(),
        _ => format!("Announced to {}", players_here(hub)),
    })
}

pub fn reset_scores(step: &Step<'_>) -> Outcome {
    step.take(TeacherAction::ResetScores)?;
    Ok("Reset: the tally, the leaders and the tree".to_owned())
}

pub fn reset_learner(step: &Step<'_>) -> Outcome {
    step.take(TeacherAction::ForgetLearning)?;
    Ok("Reset: the learner knows nothing again".to_owned())
}

pub fn dismiss_warning(hub: &Hub) -> Outcome {
    let recorder =
        hub.recorder.as_ref().context("No games are recorded, so there is no warning.")?;
    recorder.dismiss_warning();
    Ok(format!("Dismissed. {}", records(hub)))
}

pub fn status(hub: &Hub) -> Outcome {
    let lesson = hub.read(Room::lesson_view);
    let switches = lesson.switches;
    let door = if switches.closed {
        format!("closed, with {} at the door", lesson.at_door)
    } else {
        "open".to_owned()
    };
    let lines = [
        format!(
            "Playing: {}; {}, {}",
            title(&lesson),
            if switches.locked { "locked" } else { "unlocked" },
            if switches.paused { "paused" } else { "not paused" },
        ),
        format!(
            "Here: {} ({}, {} silent); the room is {}",
            players_here(hub),
            number_of(lesson.guests, "guest"),
            lesson.silent,
            door,
        ),
        format!(
            "Hints {}, names {}, tree {}, delay {}",
            on_or_off(switches.hints),
            on_or_off(switches.show_names),
            if switches.reveal { "revealed" } else { "hidden" },
            humantime::format_duration(Duration::from_secs_f64(lesson.think_delay)),
        ),
        records(hub),
    ];
    let round = lesson.tournament.as_ref().map(progress);
    let announcement = lesson.announcement.map(|text| format!("Announced: {text}"));
    let lines = lines.into_iter().chain(round).chain(announcement);
    Ok(lines.map(|line| fill(&line, WIDTH, 2)).collect::<Vec<_>>().join("\n"))
}

fn records(hub: &Hub) -> String {
    let Some(recorder) = &hub.recorder else { return "No games are recorded".to_owned() };
    match recorder.health().why {
        Some(why) => format!("Warning: {why}"),
        None => "Games are being saved".to_owned(),
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
