//! Practice, the tournament and the learner.

use super::{Answer, Body, Shared, run_blocking, teach};
use crate::game::practice::Skill;
use crate::room::{Room, TeacherAction, TeacherError, TournamentTerms};
use crate::web::Site;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use serde::Deserialize;
use std::sync::Arc;

pub fn routes() -> Router<Arc<Site>> {
    let run = |action: Option<TeacherAction>| {
        async move |State(site): Shared| tournament(site, action).await
    };
    let start = async |State(site): Shared, Body(terms): Body<TournamentTerms>| {
        tournament(site, Some(TeacherAction::StartTournament(terms))).await
    };
    Router::new()
        .route("/practice", post(set_practice))
        .route(
            "/tournament",
            get(run(None)).post(start).delete(run(Some(TeacherAction::EndTournament))),
        )
        .route("/tournament/podium", post(run(Some(TeacherAction::ShowPodium))))
        .route("/tournament/next", post(run(Some(TeacherAction::NextRound))))
        .route(
            "/learner",
            delete(async |State(site): Shared| teach(&site, TeacherAction::ForgetLearning)),
        )
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetPractice {
    skill: Option<Skill>,
    lock: Option<bool>,
}

async fn set_practice(
    State(site): Shared,
    Body(SetPractice { skill, lock }): Body<SetPractice>,
) -> Answer {
    teach(&site, TeacherAction::SetPractice { skill, lock })
}

/// Answered with the tournament as it then stands.
async fn tournament(site: Arc<Site>, action: Option<TeacherAction>) -> Answer {
    run_blocking(move || {
        action.map(|action| site.hub.teach(action)).transpose()?;
        let view = site.hub.read(Room::tournament_view).ok_or(TeacherError::NoTournament)?;
        Ok(Json(view).into_response())
    })
    .await
}
