//! Records of games, and rooms that last, in SQLite: writing, reading back and deleting.
#![allow(dead_code, unused_imports)]

mod batch;
mod budget;
mod cells;
mod error;
mod export;
mod files;
mod live;
mod prune;
mod recorder;
mod rooms;
mod schema;
mod store;
mod writer;

pub use batch::{
    Batch, Finished, Merge, Participant, PlayerRow, SavedPart, SkillRow, StateKey, StudentRow,
};
pub use budget::budget_cost;
pub use error::RecordError;
pub use export::{Export, Format, Grouping, Runs};
pub use prune::{Keep, prune};
pub use recorder::{Health, Recorder};

use error::Problem;
