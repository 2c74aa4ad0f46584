//! All that a board shows at one moment.

use super::captions::Captions;
use super::scene::{Heading, Scene};
use crate::room::{Board, GameId, LearnerView};
use bytes::Bytes;
use serde::Serialize;
use std::sync::OnceLock;

/// How students get in.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Join {
    pub nc: String,
    /// Where the pages are, with no final slash. It is empty when they are off.
    pub url: String,
}

impl Join {
    pub fn page(&self, name: &str) -> String {
        format!("{}/{name}", self.url)
    }

    /// The play page, as short as it can be. Its relative links need a sub-path's final slash.
    pub fn home(&self) -> String {
        let has_sub_path = self.url.matches('/').count() > 2;
        if has_sub_path { self.page("") } else { self.url.clone() }
    }
}

impl Serialize for Join {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "nc": self.nc, "url": self.home() }).serialize(to)
    }
}

/// A snapshot is made from the room's public view alone, so neither board can show what is hidden.
pub struct Snapshot {
    pub(super) join: Join,
    pub(super) board: Board,
    learner: Option<LearnerView>,
    json: OnceLock<Bytes>,
    /// The board as plain text, once it has been drawn.
    pub(super) text: OnceLock<String>,
}

#[derive(Serialize)]
struct SnapshotJson<'a> {
    join: &'a Join,
    scene: SceneJson,
    captions: Captions,
    learner: Option<&'a LearnerView>,
    #[serde(flatten)]
    board: &'a Board,
}

#[derive(Serialize)]
struct SceneJson {
    name: &'static str,
    #[serde(flatten)]
    heading: Heading,
    games: Vec<GameId>,
}

impl Snapshot {
    /// Works out the learner's cups, so the caller must not hold the room's lock.
    pub(super) fn new(join: Join, board: Board) -> Self {
        let learner = board.learner.as_ref().and_then(|learner| learner.view());
        Self { join, board, learner, json: OnceLock::new(), text: OnceLock::new() }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::of(&self.board, self.learner.as_ref())
    }

    /// For the web board. It is written once, however many ask.
    pub fn json(&self) -> &Bytes {
        self.json.get_or_init(|| {
            let board = &self.board;
            let scene = self.scene();
            let json = SnapshotJson {
                join: &self.join,
                scene: SceneJson {
                    name: scene.into(),
                    heading: scene.heading(board),
                    games: scene.games(board).iter().map(|card| card.id).collect(),
                },
                captions: Captions::of(scene, board),
                learner: self.learner.as_ref(),
                board,
            };
            serde_json::to_vec(&json).expect("a board has only strings as keys").into()
        })
    }

    /// The round on show, whether it is being played, and whether the tournament is over.
    pub(super) fn tournament_stage(&self) -> Option<(u16, bool, bool)> {
        let summary = &self.board.tournament.as_ref()?.summary;
        Some((summary.round, summary.playing > 0, summary.finished))
    }
}
