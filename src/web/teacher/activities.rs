//! Practice, the tournament and the learner.

use super::captions::TournamentCaptions;
use super::{Answer, Body, Shared, run_blocking, teach};
use crate::game::practice::Skill;
use crate::room::{Room, TeacherAction, TeacherError, TournamentTerms, TournamentView};
use crate::web::Site;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/practice", post(set_practice))
        .route("/tournament", get(show_tournament).post(start_tournament).delete(end_tournament))
        .route("/tournament/podium", post(show_podium))
        .route("/tournament/next", post(next_round))
        .route("/learner", delete(forget_learning))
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

async fn forget_learning(State(site): Shared) -> Answer {
    teach(&site, TeacherAction::ForgetLearning)
}

async fn show_tournament(State(site): Shared) -> Answer {
    run_blocking(move || tournament_of(&site)).await
}

async fn start_tournament(State(site): Shared, Body(terms): Body<TournamentTerms>) -> Answer {
    steer_tournament(site, TeacherAction::StartTournament(terms)).await
}

async fn end_tournament(State(site): Shared) -> Answer {
    steer_tournament(site, TeacherAction::EndTournament).await
}

async fn show_podium(State(site): Shared) -> Answer {
    steer_tournament(site, TeacherAction::ShowPodium).await
}

async fn next_round(State(site): Shared) -> Answer {
    steer_tournament(site, TeacherAction::NextRound).await
}

/// A change is answered with the tournament as it then stands.
async fn steer_tournament(site: Arc<Site>, action: TeacherAction) -> Answer {
    run_blocking(move || {
        site.hub.teach(action)?;
        tournament_of(&site)
    })
    .await
}

#[derive(Serialize)]
struct TournamentAnswer {
    #[serde(flatten)]
    view: TournamentView,
    captions: TournamentCaptions,
}

fn tournament_of(site: &Site) -> Answer {
    let view = site.hub.read(Room::tournament_view).ok_or(TeacherError::NoTournament)?;
    let captions = TournamentCaptions::of(&view.summary);
    Ok(Json(TournamentAnswer { view, captions }).into_response())
}
