//! Records of games, and rooms that last, in SQLite: writing, reading back and deleting.

mod addresses;
mod batch;
mod budget;
mod cells;
mod erasing;
mod error;
mod export;
mod files;
mod live;
mod output_file;
mod prune;
mod queue;
mod recorder;
mod rooms;
mod saved_room;
mod schema;
mod selection;
mod store;
#[cfg(test)]
mod tests;
mod writer;
mod writing;

pub use addresses::{RoomAddresses, last_addresses};
pub use batch::{Batch, Merge};
pub use error::{NotSaved, RecordError};
pub use export::{
    Format, Grouping, Sheet, as_spreadsheet_text, begin_csv, codes, export, is_earlier_codes,
    is_earlier_export, list_runs,
};
pub use files::{belongs_to, private_options};
pub use output_file::OutputFile;
pub use prune::{Keep, OldRun, Plan, Target, plan_pruning, prune};
pub use recorder::{Health, Recorder};
pub use rooms::Results;
pub use selection::{DateBound, Rooms, Runs, Selection};

use crate::room::PartKey;
use crate::room::records::{Finished, Participant, PlayerRecord, SkillRow};
use error::Problem;
