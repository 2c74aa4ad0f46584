//! The records, for the teacher to download. `guard` has checked the token before any of this runs.

use super::{Answer, Failure, Site, run_blocking};
use crate::record::{self, Format, Grouping, RecordError, Recorder, Rooms, Runs, Selection, Sheet};
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use futures::{StreamExt, stream};
use serde_json::json;
use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;
use tokio::sync::mpsc;

const PIECE_BYTES: usize = 256 * 1024;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/export.csv", get(download))
        .route("/runs", get(runs))
        .route("/dismiss-warning", post(dismiss_warning))
}

fn recorder(site: &Site) -> Result<&Recorder, Failure> {
    let why = "There are no records. Start nimd with --classroom, --room or --db.";
    site.hub.recorder.as_ref().ok_or_else(|| Failure(StatusCode::CONFLICT, why.into()))
}

/// Reads the file on a thread that may block, once what is queued has had a moment to reach it.
async fn read_records<T: Send + 'static>(
    site: Arc<Site>,
    query: impl FnOnce(&Recorder) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    run_blocking(move || {
        site.hub.save_and_wait();
        query(recorder(&site)?)
    })
    .await
}

impl From<RecordError> for Failure {
    fn from(error: RecordError) -> Self {
        match error.as_wrong_request() {
            Some(why) => Self(StatusCode::BAD_REQUEST, why),
            None => Failure::fault(error),
        }
    }
}

impl From<QueryRejection> for Failure {
    fn from(why: QueryRejection) -> Self {
        Self(why.status(), why.body_text())
    }
}

async fn dismiss_warning(State(site): State<Arc<Site>>) -> Answer {
    let recorder = recorder(&site)?;
    recorder.dismiss_warning();
    Ok(Json(recorder.health()).into_response())
}

async fn runs(State(site): State<Arc<Site>>) -> Answer {
    let list = |recorder: &Recorder| {
        let Recorder { path, run, room, .. } = recorder;
        let runs = record::list_runs(path, *run)?;
        Ok(json!({ "room": room, "run": run, "runs": runs, "health": recorder.health() }))
    };
    Ok(Json(read_records(site, list).await?).into_response())
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Options {
    by: Grouping,
    bots: bool,
    run: String,
    since: String,
    until: String,
}

/// A field that a form leaves empty is not set.
fn option<T: FromStr<Err = &'static str>>(name: &str, text: &str) -> Result<Option<T>, Failure> {
    if text.is_empty() {
        return Ok(None);
    }
    text.parse()
        .map(Some)
        .map_err(|why| Failure(StatusCode::BAD_REQUEST, format!("For {name}, {why}.")))
}

async fn download(
    State(site): State<Arc<Site>>,
    options: Result<Query<Options>, QueryRejection>,
) -> Answer {
    let Query(options) = options?;
    let selection = select(&options, recorder(&site)?)?;
    let attachment = format!("attachment; filename=\"{}.csv\"", file_name(&selection));
    let open = move |recorder: &Recorder| {
        let sheet =
            record::export(&recorder.path, options.by, selection, options.bots, Format::Csv);
        Ok((sheet?, recorder.health()))
    };
    let (sheet, health) = read_records(site, open).await?;
    let mut response = stream_rows(sheet).await?;
    let unwritten = if health.why.is_some() { health.waiting as u64 } else { 0 };
    response.headers_mut().insert("nimd-games-missing", (health.not_saved + unwritten).into());
    let csv = "text/csv; charset=utf-8".to_owned();
    Ok(([(CONTENT_TYPE, csv), (CONTENT_DISPOSITION, attachment)], response).into_response())
}

/// A server gives out only its own room's records. Unless a run is named, that is every run of a
/// named room or between dates, and otherwise this run.
fn select(options: &Options, recorder: &Recorder) -> Result<Selection, Failure> {
    let since = option("since", &options.since)?;
    let until = option("until", &options.until)?;
    let has_dates = since.is_some() || until.is_some();
    let usual =
        if recorder.room.is_some() || has_dates { Runs::All } else { Runs::One(recorder.run) };
    let runs = Some(option("run", &options.run)?.unwrap_or(usual));
    let rooms = recorder.room.clone().map_or(Rooms::Unnamed, Rooms::Named);
    Ok(Selection { rooms, runs, since, until })
}

fn file_name(selection: &Selection) -> String {
    let mut name = String::from("nimd");
    if let Rooms::Named(room) = &selection.rooms {
        let words = room.as_str().split(|c: char| !c.is_ascii_alphanumeric());
        for word in words.filter(|word| !word.is_empty()) {
            name.push('-');
            name.push_str(word);
        }
    }
    match selection.runs {
        Some(Runs::One(run)) => format!("{name}-run-{run}"),
        _ => name,
    }
}

enum Piece {
    Bytes(Vec<u8>),
    /// The sheet is complete with this many rows, or has failed.
    End(io::Result<u64>),
}

/// Passes what the sheet writes on its own thread to the response, a piece at a time.
struct Pieces(mpsc::Sender<Piece>);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(PIECE_BYTES);
        let sent = self.0.blocking_send(Piece::Bytes(bytes[..length].to_vec()));
        sent.map(|()| length).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A sheet that fits in one piece is sent with its length and its number of rows. A longer one is read
/// as fast as the client takes it, and an error breaks the download off, so that a part cannot pass
/// for the whole.
async fn stream_rows(sheet: Sheet) -> Answer {
    let (sender, mut pieces) = mpsc::channel(1);
    tokio::task::spawn_blocking(move || {
        let end = sheet.write(Pieces(sender.clone()));
        let _ = sender.blocking_send(Piece::End(end));
    });
    let first_two = match (pieces.recv().await, pieces.recv().await) {
        (Some(Piece::Bytes(all)), Some(Piece::End(Ok(rows)))) => {
            return Ok(([("nimd-rows", rows.to_string())], all).into_response());
        }
        (Some(Piece::Bytes(first)), Some(Piece::Bytes(second))) => [Ok(first), Ok(second)],
        (Some(Piece::End(Err(why))), _) | (_, Some(Piece::End(Err(why)))) => {
            return Err(Failure::fault(why));
        }
        _ => return Err(Failure::fault("The export failed.")),
    };
    let rest = stream::poll_fn(move |context| {
        pieces.poll_recv(context).map(|piece| match piece {
            Some(Piece::Bytes(bytes)) => Some(Ok(bytes)),
            Some(Piece::End(end)) => end.err().map(Err),
            None => Some(Err(io::Error::other("the export failed"))),
        })
    });
    Ok(Body::from_stream(stream::iter(first_two).chain(rest).fuse()).into_response())
}
