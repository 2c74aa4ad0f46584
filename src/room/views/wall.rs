//! Chooses the live games for the board, and makes them take turns when they cannot all be shown.

use super::card::Card;
use crate::game::Side;
use crate::room::data::live_game::LiveGame;
use crate::room::data::name::Name;
use crate::room::data::player::Presence;
use crate::room::data::time::Time;
use crate::room::state::Room;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

/// This is more than most screens have room for. A screen shows the first of them that fit.
const CARDS_SENT: usize = 24;
/// No more games than this are looked into, so that a snapshot's cost stops growing.
const CANDIDATES: usize = 1000;
/// A game counts as moving for this long after a move.
const MOVING: Duration = Duration::from_secs(20);
/// A finished game counts as moving for this long, so that the class sees its result.
const JUST_ENDED: Duration = Duration::from_secs(4);
/// In each turn, this many games go from the front of the queue to its back. Even the strip under
/// the tree has room for as many, so no game is skipped.
const TILES_PER_TURN: usize = 3;
const TURN: Duration = Duration::from_secs(5);

/// A game's claim to a tile. Games whose claims sort first get the tiles, and equals take turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    has_only_bots: bool,
    activity: Activity,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    Moving,
    Stalled,
    NotBegunOrOver,
}

impl Room {
    /// The games for the wall, with the best claim to a tile first.
    pub(super) fn wall(&self) -> Vec<Card> {
        let mut queue = self.games_to_show();
        let turns = (self.time().since(Time::FIRST).as_secs() / TURN.as_secs()) as usize;
        for equals in queue.chunk_by_mut(|(one, _), (other, _)| one == other) {
            equals.rotate_left(turns * TILES_PER_TURN % equals.len());
        }
        queue.into_iter().take(CARDS_SENT).map(|(_, live)| self.card(live)).collect()
    }

    /// The games that may be shown, by their claim and then by their host's name.
    fn games_to_show(&self) -> Vec<(Claim, &LiveGame)> {
        let mut best_first: BinaryHeap<_> = self
            .games
            .values()
            .map(|live| Reverse((self.claim_of(live), live.host.player, live.id)))
            .collect();
        let mut hosts = FxHashSet::default();
        let mut games = Vec::new();
        for _ in 0..CANDIDATES {
            let Some(Reverse((claim, host, id))) = best_first.pop() else { break };
            let live = &self.games[&id];
            // A tile is known by its host, who may have left a match for another game.
            if self.is_attended(live) && !self.is_secret(live) && hosts.insert(host) {
                games.push((claim, live));
            }
        }
        games
    }

    fn claim_of(&self, live: &LiveGame) -> Claim {
        let idle = self.time().since(live.moved_at);
        let moving_for = if live.is_over() { JUST_ENDED } else { MOVING };
        let has_begun = !live.game.moves().is_empty();
        let activity = if has_begun && idle < moving_for {
            Activity::Moving
        } else if has_begun && !live.is_over() {
            Activity::Stalled
        } else {
            Activity::NotBegunOrOver
        };
        Claim { has_only_bots: live.has_only_bots(), activity }
    }

    /// A game that is going on is shown while one of its players is at it. A finished game is shown
    /// while its host is, unless the other player has been removed or forgotten.
    fn is_attended(&self, live: &LiveGame) -> bool {
        if !live.is_over() {
            return live.seats().any(|(side, seat)| self.is_at(seat.player, live, side));
        }
        let is_known =
            |name| self.players.get(name).is_some_and(|one| one.presence != Presence::Removed);
        self.is_at(live.host.player, live, Side::Host)
            && live.seats().all(|(_, seat)| is_known(seat.player))
    }

    fn is_at(&self, name: Name, live: &LiveGame, side: Side) -> bool {
        let Some(player) = self.players.get(name) else { return false };
        player.is_taking_part() && player.seat() == Some((live.id, side))
    }
}
