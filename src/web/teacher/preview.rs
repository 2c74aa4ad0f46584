//! What a step would lose for good. The other routes act at once, so the console asks here first.

use super::{Answer, Body, Shared, read_game, run_blocking};
use crate::game::practice::Skill;
use crate::hub::random_code;
use crate::protocol::MOST_NAMED;
use crate::room::{Losses, Name, TeacherAction, TeacherError, TournamentTerms, When, Who};
use crate::web::Site;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

pub fn routes() -> Router<Arc<Site>> {
    Router::new().route("/preview", post(preview))
}

/// A step with no fields still has braces, or serde would let unknown fields through.
#[derive(Deserialize)]
#[serde(tag = "step", rename_all = "kebab-case", deny_unknown_fields)]
enum Step {
    ClearGuests {
        #[serde(default, deserialize_with = "super::players::read_within")]
        within: Option<Duration>,
    },
    RemoveSilent {},
    Remove {
        name: String,
    },
    Delete {
        name: String,
    },
    NewCode {
        name: String,
    },
    Merge {
        name: String,
        into: String,
    },
    ResetScores {},
    ResetLearner {},
    NewLesson {},
    Game {
        game: String,
    },
    Practice {
        skill: Option<Skill>,
    },
    Pair {
        game: Option<String>,
    },
    Tournament(TournamentTerms),
    NextRound {},
    EndTournament {},
}

impl Step {
    fn into_action(self) -> Result<TeacherAction, TeacherError> {
        Ok(match self {
            Self::ClearGuests { within } => TeacherAction::ClearGuests(within),
            Self::RemoveSilent {} => TeacherAction::RemoveSilent,
            Self::Remove { name } => TeacherAction::Remove(Name::from_teacher(&name)?),
            Self::Delete { name } => TeacherAction::DeleteStudent(Name::from_teacher(&name)?),
            Self::NewCode { name } => {
                TeacherAction::ReplaceCode(Name::from_teacher(&name)?, random_code())
            }
            Self::Merge { name, into } => TeacherAction::Merge {
                guest: Name::from_teacher(&name)?,
                student: Name::from_teacher(&into)?,
            },
            Self::ResetScores {} => TeacherAction::ResetScores,
            Self::ResetLearner {} => TeacherAction::ForgetLearning,
            Self::NewLesson {} => TeacherAction::NewLesson,
            Self::Game { game } => {
                TeacherAction::SetGame { game: read_game(&game)?, when: When::Now, lock: None }
            }
            Self::Practice { skill } => TeacherAction::SetPractice { skill, lock: None },
            Self::Pair { game } => {
                TeacherAction::PairUp(game.as_deref().map(read_game).transpose()?)
            }
            Self::Tournament(terms) => TeacherAction::StartTournament(terms),
            Self::NextRound {} => TeacherAction::NextRound,
            Self::EndTournament {} => TeacherAction::EndTournament,
        })
    }
}

#[derive(Serialize)]
struct Preview<'a> {
    loses: bool,
    sentence: Option<String>,
    students: usize,
    guests: usize,
    /// The first few of those students and guests.
    names: Vec<&'a Who>,
    codes: usize,
    games: u64,
    wins: u64,
    points: u64,
}

impl<'a> From<&'a Losses> for Preview<'a> {
    fn from(losses: &'a Losses) -> Self {
        let loses = !losses.is_empty();
        Self {
            loses,
            sentence: loses.then(|| losses.to_string()),
            students: losses.students.len(),
            guests: losses.guests.len(),
            names: losses.students.iter().chain(&losses.guests).take(MOST_NAMED).collect(),
            codes: losses.codes.len(),
            games: losses.results.games,
            wins: losses.results.wins,
            points: losses.results.points,
        }
    }
}

async fn preview(State(site): Shared, Body(step): Body<Step>) -> Answer {
    let action = step.into_action()?;
    let losses = run_blocking(move || Ok(site.hub.losses_from(&action)?)).await?;
    Ok(Json(Preview::from(&losses)).into_response())
}
