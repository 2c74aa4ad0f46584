//! The order of the class list.

use crate::room::data::name::Name;
use crate::room::state::Room;

impl Room {
    /// The students in the order in which they were enrolled.
    pub fn class_list(&self) -> Vec<Name> {
        let mut students: Vec<_> = self.players.students.iter().copied().collect();
        students.sort_unstable_by_key(|name| name.arrivals_before(self.counters.seed));
        students
    }
}
