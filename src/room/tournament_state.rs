//! What any rule or view may ask about the room's tournament.

use super::data::live_game::LiveGame;
use super::data::name::Name;
use super::data::player::{Player, Presence};
use super::data::tournament::{Phase, Tournament, TournamentState, TournamentStatus};
use super::state::Room;
use crate::game::Side;

impl Room {
    pub(super) fn running_tournament(&self) -> Option<&Tournament> {
        self.tournament.as_ref().filter(|tournament| !tournament.is_over())
    }

    /// The latest tournament, unless the class has gone on to something else.
    pub(super) fn tournament_on_show(&self) -> Option<&Tournament> {
        self.tournament.as_ref().filter(|tournament| tournament.phase != Phase::Past)
    }

    /// The tournaments whose tables can still be shown: the latest, and the one that would take
    /// its place after a false start.
    pub(super) fn tables(&self) -> impl Iterator<Item = &Tournament> {
        std::iter::successors(self.tournament.as_ref(), |later| later.previous.as_deref())
    }

    /// Whether a player is in a table that can still be shown.
    pub(super) fn is_entrant(&self, name: Name) -> bool {
        self.tables().any(|table| table.lists(name))
    }

    pub(super) fn sits_out(&self, player: &Player) -> bool {
        self.running_tournament().is_some_and(|running| player.sits_out == Some(running.number))
    }

    pub(super) fn open_tournament_game_of(&self, name: Name) -> Option<(&LiveGame, Side)> {
        self.open_match_of(name).filter(|(live, _)| live.is_in_tournament())
    }

    /// Whether the tournament is standing still until this player comes back from a restart.
    pub(super) fn is_awaited(&self, player: &Player) -> bool {
        let Some(tournament) = self.running_tournament() else { return false };
        if player.presence != Presence::Dropped {
            return false;
        }
        if tournament.phase == Phase::AwaitingClass {
            return tournament.lists(player.name)
                && player.restarts_when_seen < self.counters.restarts
                && !player.timed_out
                && !self.sits_out(player);
        }
        self.open_tournament_game_of(player.name).is_some_and(|(live, _)| live.is_held())
    }

    /// How many players the tournament is waiting for after a restart.
    pub(super) fn awaited_entrants(&self) -> usize {
        if !self.running_tournament().is_some_and(|running| running.has_restarted) {
            return 0;
        }
        let dropped = self.players.dropped.iter().map(|absentee| &self.players[absentee.name]);
        dropped.filter(|player| self.is_awaited(player)).count()
    }

    /// Where a player stands. It is `None` unless they are an entrant, or could become one.
    pub(super) fn tournament_status_of(&self, name: Name) -> Option<TournamentStatus> {
        let tournament = self.tournament_on_show()?;
        let player = self.players.get(name)?;
        let could_play = !tournament.is_over() && tournament.is_for(player.bot);
        if !could_play && !tournament.lists(name) {
            return None;
        }
        let mut status = tournament.status_of(name, self.time());
        let sits_out = self.sits_out(player);
        if could_play && (sits_out || player.timed_out) {
            status.state = TournamentState::SittingOut { timed_out: !sits_out };
        }
        Some(status)
    }
}
