//! `/metrics`, for Prometheus. Every figure is read when asked for, so play pays nothing for it.

use super::{Failure, Site};
use crate::record::Recorder;
use crate::room::Room;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::{counter::ConstCounter, gauge::ConstGauge};
use prometheus_client::registry::Registry;
use std::sync::Arc;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub async fn scrape(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, Failure> {
    let players = site.players.counts();
    let census = site.hub.read(Room::census);
    let recorder = site.hub.recorder.as_ref();
    let mut registry = Registry::with_prefix("nimd");
    for (name, help, value) in [
        ("connections", "Connections of players, over TCP and WebSocket", players.open),
        ("dropped_players", "Dropped players who can still resume", census.dropped),
        ("matches", "Matches going on", census.matches),
        ("records_waiting", "Games queued for the records file", site.hub.games_waiting()),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    for (name, help, value) in [
        ("admissions", "Connections of players that were let in", players.admitted),
        ("refusals", "Connections of players that were turned away by a limit", players.refused),
        (
            "http_refusals",
            "HTTP connections that were turned away by a limit",
            site.requests.counts().refused,
        ),
        ("games", "Games that ended with a winner, or after at least one move", census.games_ended),
        (
            "records_not_saved",
            "Games left out of the records by a budget or a full queue",
            recorder.map_or(0, Recorder::not_saved),
        ),
    ] {
        registry.register(name, help, ConstCounter::new(value));
    }
    let mut text = String::new();
    encode(&mut text, &registry).map_err(Failure::fault)?;
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], text))
}
