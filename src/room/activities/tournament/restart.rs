//! Carries a tournament on in a room that has been loaded.

use super::games::{self, edit};
use super::rounds::carry_on;
use crate::room::change::Change;
use crate::room::data::name::Name;
use crate::room::data::player::Player;
use crate::room::data::tournament::{Field, Pairing, Phase};

/// A pairing whose game was lost plays that game again if it can, and a game that no
/// pairing waits for ends. Returns whether there was anything to mend.
pub fn mend(change: &mut Change<'_>) -> bool {
    let open_matches = change.matches.len();
    games::end_unpaired(change);
    let has_ended_some = change.matches.len() < open_matches;
    let pairings = change.running_tournament().map(|one| one.pairings.clone()).unwrap_or_default();
    let is_lost = |pairing: &Pairing| pairing.game.is_some_and(|id| !change.matches.contains(&id));
    let lost: Vec<_> = (0..pairings.len()).filter(|&index| is_lost(&pairings[index])).collect();
    for &index in &lost {
        edit(change, |tournament| tournament.pairings[index].game = None);
        let is_free = |&name: &Name| {
            change.players.get(name).is_some_and(Player::is_in_room)
                && change.open_match_of(name).is_none()
        };
        if pairings[index].players.iter().all(is_free) {
            games::begin(change, index);
        }
    }
    carry_on(change, &[]);
    has_ended_some || !lost.is_empty()
}

/// A class comes back from a restart a few at a time, so a break lasts until everyone is back, or
/// until the teacher says `next round`.
pub fn restart(change: &mut Change<'_>) {
    if change.tournament.is_none() {
        return;
    }
    edit(change, |tournament| {
        // An older release worked the places out differently, and saved less of them.
        tournament.rank();
        tournament.has_restarted = !tournament.is_over();
        let is_between_rounds =
            matches!(tournament.phase, Phase::Break { .. } | Phase::TooFew { .. });
        if is_between_rounds && tournament.who == Field::People {
            tournament.phase = Phase::AwaitingClass;
        }
    });
}
