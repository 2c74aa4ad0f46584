//! Starts the class on a game, practice, matches or a tournament.

use super::step::Step;
use super::words::{Outcome, number_of, players_here, progress, title};
use crate::board::Scene;
use crate::game::{Level, Spec};
use crate::hub::Hub;
use crate::room::{Field, LessonView, Receipt, Room, TeacherAction, TournamentTerms, When};
use crate::text::fold;
use anyhow::Context;

/// The size that is suggested for a learner whose game has none.
const SMALL_SIZE: u16 = 4;

/// Applies an action that starts something, and adds what the teacher may not have expected.
fn start(
    step: &Step<'_>,
    action: TeacherAction,
    tell: impl FnOnce(Receipt, &LessonView) -> String,
) -> Outcome {
    let had_tournament = has_running_tournament(&step.hub.read(Room::lesson_view));
    let ends_games = !matches!(action, TeacherAction::SetGame { when: When::Next, .. });
    let open_matches = step.hub.read(Room::census).matches;
    let receipt = step.take(action)?;

    let lesson = step.hub.read(Room::lesson_view);
    let mut text = tell(receipt, &lesson);
    if had_tournament && !has_running_tournament(&lesson) {
        text += "\nThat has ended the tournament; standings shows its table";
    } else if ends_games && open_matches > 0 {
        let noun = matches_noun(open_matches);
        text += &format!("\nThat has ended {open_matches} unfinished {noun}");
    }
    if lesson.switches.paused {
        text += "\nThe room is still paused; unpause lets them play";
    }
    Ok(text)
}

fn has_running_tournament(lesson: &LessonView) -> bool {
    lesson.tournament.as_ref().is_some_and(|tournament| !tournament.finished)
}

fn matches_noun(count: usize) -> &'static str {
    if count == 1 { "match" } else { "matches" }
}

pub fn set_game(step: &Step<'_>, typed: &str, when: When) -> Outcome {
    let game: Spec = typed.parse()?;
    start(step, TeacherAction::SetGame { game, when, lock: None }, |_, lesson| {
        // A classic connection plays one game and closes.
        if lesson.classic {
            return format!("Newcomers will play {}", lesson.title);
        }
        let verb = if when == When::Now { "Started" } else { "Next is" };
        let started = format!("{verb} {}: {}", lesson.title, players_here(step.hub));
        if game.level == Level::Learner {
            format!("{started}\n{}", whether_cups_show(step.hub, game))
        } else {
            started
        }
    })
}

fn whether_cups_show(hub: &Hub, game: Spec) -> String {
    match hub.board_snapshot().scene() {
        Scene::Learner(_) => "The board shows the learner's cups".to_owned(),
        _ if game.setup().is_ok() => {
            "The board will show the learner's cups once the tournament is off it".to_owned()
        }
        _ => {
            let sized =
                game.with_size(SMALL_SIZE).map(|sized| format!("\nTry: game {}", sized.title()));
            format!(
                "The board shows no cups, because each player chooses a size{}",
                sized.unwrap_or_default()
            )
        }
    }
}

pub fn practice(step: &Step<'_>, typed: &str) -> Outcome {
    let skill = if typed.is_empty() { None } else { Some(typed.parse()?) };
    start(step, TeacherAction::SetPractice { skill, lock: None }, |_, lesson| {
        format!("Started {}: {}", title(lesson), players_here(step.hub))
    })
}

pub fn pair(step: &Step<'_>, typed: &str) -> Outcome {
    let game = if typed.is_empty() { None } else { Some(typed.parse()?) };
    start(step, TeacherAction::PairUp(game), |receipt, _| {
        let Receipt::Paired { game, matches, odd } = receipt else { return "Paired".to_owned() };
        let odd = odd.map(|name| format!("; {name} plays the computer")).unwrap_or_default();
        let noun = matches_noun(matches);
        format!("Paired: {matches} {noun} of {}{odd}", game.title_for(true))
    })
}

pub fn new_lesson(step: &Step<'_>) -> Outcome {
    start(step, TeacherAction::NewLesson, |_, lesson| {
        format!("Started a new lesson, with {}: {}", lesson.title, players_here(step.hub))
    })
}

pub fn tournament(step: &Step<'_>, terms: &str) -> Outcome {
    start(step, TeacherAction::StartTournament(read_terms(terms)?), |_, lesson| {
        let started = lesson.tournament.as_ref().map(|tournament| {
            format!("{}\n{}", number_of(tournament.entrants, "player"), progress(tournament))
        });
        format!("Started a tournament: {}", started.unwrap_or_default())
    })
}

/// Reads `3 rounds of squares 21 fresh`, in any order. The words that are no option name the game.
fn read_terms(typed: &str) -> anyhow::Result<TournamentTerms> {
    let typed = fold(typed);
    let mut terms = TournamentTerms::default();
    let mut game = Vec::new();
    let mut words = typed.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let precedes_rounds = words.next_if(|next| matches!(*next, "round" | "rounds")).is_some();
        // No game begins with a number, so there the word "rounds" may be left out.
        let is_leading_number = game.is_empty() && word.starts_with(|c: char| c.is_ascii_digit());
        match word {
            _ if precedes_rounds || is_leading_number || word.starts_with("rounds=") => {
                let rounds = word.trim_start_matches("rounds=").parse().ok();
                terms.rounds =
                    Some(rounds.context("Give the rounds in digits: tournament 3 rounds")?);
            }
            "fresh" => terms.fresh = true,
            "bots" => terms.who = Field::Bots,
            "of" => {}
            _ => game.push(word),
        }
    }
    if !game.is_empty() {
        terms.game = Some(game.join(" ").parse()?);
    }
    Ok(terms)
}

pub fn next_round(step: &Step<'_>) -> Outcome {
    step.take(TeacherAction::NextRound)?;
    Ok(state_of_tournament(step.hub))
}

pub fn end_tournament(step: &Step<'_>) -> Outcome {
    step.take(TeacherAction::EndTournament)?;
    Ok(state_of_tournament(step.hub))
}

pub fn podium(hub: &Hub) -> Outcome {
    hub.teach(TeacherAction::ShowPodium)?;
    Ok(state_of_tournament(hub))
}

fn state_of_tournament(hub: &Hub) -> String {
    match hub.read(Room::lesson_view).tournament {
        Some(tournament) if tournament.has_podium => {
            "The tournament is over, and its podium is on the board".to_owned()
        }
        Some(tournament) => progress(&tournament),
        None => "The tournament is over, and off the board".to_owned(),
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
