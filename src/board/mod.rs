//! The board that a class sees on the projector, in a browser or in a terminal.
//!
//! Both draw one [`Snapshot`], which also chooses the scene and words its captions. `draw` turns a
//! snapshot into text, and the [`Projector`] shares snapshots and frames among everyone who is looking.

mod captions;
mod draw;
pub mod phrases;
mod podium;
mod projector;
mod scene;
mod size;
mod snapshot;

pub use draw::line::Line;
pub use projector::{Frames, Projector};
pub use scene::Scene;
pub use size::{Size, SizeError};
pub use snapshot::{Join, Snapshot};
