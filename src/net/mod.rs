//! TCP: listening, admitting, the telnet wire, and the task for each connection.

mod admission;
mod close;
mod codec;
mod connection;
mod line_editor;
mod listener;
mod refusal;
mod socket;
mod tasks;
mod telnet;
#[cfg(test)]
mod tests;
mod throttle;

pub use admission::{Admission, MAX_DRAINING, Slot};
pub use close::close_gently;
pub use codec::telnet_inputs;
pub use connection::{TextPort, admit_player, connection_span, log_ending};
pub use listener::{accept, bind};
pub use tasks::Tasks;
#[cfg(any(test, fuzzing))]
pub use telnet::Telnet;
pub use throttle::WarningThrottle;
