//! Starts the class on a game, practice, matches or a tournament.

use super::lesson::players_here;
use super::{Outcome, number_of};
use crate::hub::Hub;
use crate::room::{Field, LessonView, Reply, Room, Summary, TeacherAction, TournamentTerms, When};
use crate::text::fold;
use anyhow::Context;

/// What the class has been set, as a player would type it.
pub fn title(lesson: &LessonView) -> String {
    match lesson.practice.map(|course| course.skill) {
        Some(Some(skill)) => format!("practice {skill}"),
        Some(None) => "practice".to_owned(),
        None => lesson.title.clone(),
    }
}

/// Applies an action that starts something, and adds what the teacher may not have expected.
fn start(
    hub: &Hub,
    action: TeacherAction,
    tell: impl FnOnce(Reply, &LessonView) -> String,
) -> Outcome {
    let is_running =
        |lesson: &LessonView| lesson.tournament.as_ref().is_some_and(|it| !it.finished);
    let was_running = is_running(&hub.read(Room::lesson_view));
    let ends_games = !matches!(action, TeacherAction::SetGame { when: When::Next, .. });
    let open_matches = hub.read(Room::census).matches;
    let reply = hub.teach(action)?;
    let lesson = hub.read(Room::lesson_view);
    let mut text = tell(reply, &lesson);
    if was_running && !is_running(&lesson) {
        text += "\nThat has ended the tournament; standings shows its table";
    } else if ends_games && open_matches > 0 {
        text +=
            &format!("\nThat has ended {open_matches} unfinished {}", matches_noun(open_matches));
    }
    if lesson.switches.paused {
        text += "\nThe room is still paused; unpause lets them play";
    }
    Ok(text)
}

fn matches_noun(count: usize) -> &'static str {
    if count == 1 { "match" } else { "matches" }
}

pub fn set_game(hub: &Hub, game: &str, when: When) -> Outcome {
    let action = TeacherAction::SetGame { game: game.parse()?, when, lock: None };
    start(hub, action, |_, lesson| match when {
        // A classic connection plays one game and closes.
        _ if lesson.classic => format!("Newcomers will play {}", lesson.title),
        When::Now => format!("Started {}: {}", lesson.title, players_here(hub)),
        When::Next => format!("Next is {}: {}", lesson.title, players_here(hub)),
    })
}

pub fn practice(hub: &Hub, skill: &str) -> Outcome {
    let skill = (!skill.is_empty()).then(|| skill.parse()).transpose()?;
    start(hub, TeacherAction::SetPractice { skill, lock: None }, |_, lesson| {
        format!("Started {}: {}", title(lesson), players_here(hub))
    })
}

pub fn pair(hub: &Hub, game: &str) -> Outcome {
    let game = (!game.is_empty()).then(|| game.parse()).transpose()?;
    start(hub, TeacherAction::PairUp(game), |reply, _| {
        let Reply::Paired { game, matches, odd } = reply else { return "Paired".to_owned() };
        let odd = odd.map(|name| format!("; {name} plays the computer")).unwrap_or_default();
        let noun = matches_noun(matches);
        format!("Paired: {matches} {noun} of {}{odd}", game.title_for(true))
    })
}

pub fn new_lesson(hub: &Hub) -> Outcome {
    start(hub, TeacherAction::NewLesson, |_, lesson| {
        format!("Started a new lesson, with {}: {}", lesson.title, players_here(hub))
    })
}

pub fn tournament(hub: &Hub, terms: &str) -> Outcome {
    start(hub, TeacherAction::StartTournament(read_terms(terms)?), |_, lesson| {
        let started = lesson.tournament.as_ref().map(|tournament| {
            format!("{}\n{}", number_of(tournament.entrants, "player"), progress(tournament))
        });
        format!("Started a tournament: {}", started.unwrap_or_default())
    })
}

/// `3 rounds of squares 21 fresh`, in any order. What is no option is the game.
fn read_terms(typed: &str) -> anyhow::Result<TournamentTerms> {
    let (typed, mut terms, mut game) = (fold(typed), TournamentTerms::default(), Vec::new());
    let mut words = typed.split_whitespace().peekable();
    while let Some(word) = words.next() {
        // No game begins with a number, so there the word "rounds" may be left out.
        let is_rounds = words.next_if(|next| matches!(*next, "round" | "rounds")).is_some()
            || game.is_empty() && word.starts_with(|c: char| c.is_ascii_digit());
        match word.strip_prefix("rounds=").or(is_rounds.then_some(word)) {
            Some(rounds) => {
                terms.rounds = Some(
                    rounds
                        .parse()
                        .ok()
                        .context("Give the rounds in digits: tournament 3 rounds")?,
                )
            }
            None if word == "fresh" => terms.fresh = true,
            None if word == "bots" => terms.who = Field::Bots,
            None if word == "of" => {}
            None => game.push(word),
        }
    }
    terms.game = (!game.is_empty()).then(|| game.join(" ").parse()).transpose()?;
    Ok(terms)
}

pub fn next_round(hub: &Hub) -> Outcome {
    steer_tournament(hub, TeacherAction::NextRound)
}

pub fn end_tournament(hub: &Hub) -> Outcome {
    steer_tournament(hub, TeacherAction::EndTournament)
}

pub fn podium(hub: &Hub) -> Outcome {
    steer_tournament(hub, TeacherAction::ShowPodium)
}

fn steer_tournament(hub: &Hub, action: TeacherAction) -> Outcome {
    hub.teach(action)?;
    Ok(match hub.read(Room::lesson_view).tournament {
        Some(tournament) if tournament.has_podium => {
            "The tournament is over, and its podium is on the board".to_owned()
        }
        Some(tournament) => progress(&tournament),
        None => "The tournament is over, and off the board".to_owned(),
    })
}

/// How far a tournament is.
pub fn progress(tournament: &Summary) -> String {
    let Summary { round, rounds, playing, pairs, game, .. } = tournament;
    match (tournament.ends_in, tournament.break_seconds) {
        _ if tournament.finished => {
            format!("The tournament is over, after round {round} of {rounds}")
        }
        (Some(seconds), _) => {
            format!("The tournament ends in {seconds} s, unless a second player comes")
        }
        (_, Some(seconds)) => {
            format!("Round {round} of {rounds} is over; the next is in {seconds} s")
        }
        _ => {
            let (game, pairs) = (game.title_for(true), number_of(*pairs, "pair"));
            format!("Round {round} of {rounds}, {game}: {playing} of {pairs} playing")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tournaments_terms_come_in_any_order() {
        for typed in [
            "3 rounds of squares 21 fresh",
            "Fresh squares 21 3 rounds",
            "3 squares 21 fresh",
            "squares 21 rounds=3 fresh",
        ] {
            let terms = read_terms(typed).unwrap();
            assert_eq!(terms.game, "squares 21".parse().ok(), "{typed}");
            assert_eq!((terms.rounds, terms.fresh, terms.who), (Some(3), true, Field::People));
        }
        assert_eq!(read_terms("chips 3 4 5").unwrap().rounds, None);
        assert!(read_terms("many rounds").is_err());
    }
}
