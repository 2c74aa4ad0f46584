//! What a teacher's action would lose for good.
//!
//! The action is tried on a copy of the room, and the copy is compared with the room. So no action
//! has a rule of its own here, and the counts cannot differ from what the action really does.

use crate::room::action::TeacherAction;
use crate::room::data::live_game::GameId;
use crate::room::data::name::Name;
use crate::room::data::player::{Player, Presence, Who};
use crate::room::data::scores::ScoreLine;
use crate::room::data::time::Now;
use crate::room::data::tournament::Tournament;
use crate::room::refusal::TeacherError;
use crate::room::state::Room;

#[derive(Debug, Default, PartialEq)]
pub struct Losses {
    /// The students who would be deleted from the roster.
    pub students: Vec<Who>,
    /// The guests who would be removed or forgotten.
    pub guests: Vec<Who>,
    /// The students whose codes would stop working.
    pub codes: Vec<Who>,
    pub merge: Option<Merge>,
    pub results: LostResults,
    /// How many games would leave the tally. They include those of players whom the room forgot.
    pub tally: u64,
    /// How many players would lose their progress in practice.
    pub practice: usize,
    pub tournament_points: u64,
    /// The round and the number of rounds of a tournament that would end before it is played out.
    pub cut_short: Option<(u16, u16)>,
    /// How many of a tournament's games would be stopped after their first move.
    pub stopped_games: usize,
    /// How many players are in the table of a finished tournament that a new one would replace.
    pub replaced_table: usize,
    /// How many games the learners would forget.
    pub learned: u64,
}

/// Two players become one, and nothing can part them again.
#[derive(Debug, PartialEq)]
pub struct Merge {
    pub guest: Who,
    pub student: Who,
    /// How many games the guest brings.
    pub games: u64,
}

#[derive(Debug, Default, PartialEq)]
pub struct LostResults {
    /// How many players lose any.
    pub players: usize,
    pub games: u64,
    pub wins: u64,
    pub points: u64,
    /// The records have these games, and would keep them. Only the hub knows of any records.
    pub are_recorded: bool,
}

impl Losses {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds what one player would lose. `after` is `None` if the room would forget them.
    fn add_player(&mut self, before: &Player, after: Option<&Player>) {
        let was_removed = before.presence == Presence::Removed;
        let is_shut_out = after.is_none_or(|after| after.presence == Presence::Removed);
        if before.student.is_some() {
            if after.is_none() {
                self.students.push(before.in_full());
            }
            let has_new_code = after.is_some_and(|after| after.code != before.code);
            if !was_removed && (is_shut_out || has_new_code) {
                self.codes.push(before.in_full());
            }
        } else if !was_removed && is_shut_out {
            self.guests.push(before.in_full());
        }
        if after.is_none() && before.progress().is_some() {
            self.practice += 1;
        }
        self.results.add_player(before, after);
    }
}

impl LostResults {
    fn add_player(&mut self, before: &Player, after: Option<&Player>) {
        let lost = |count: fn(&ScoreLine) -> u32| {
            let kept = after.map_or(0, |after| after.total_of(count));
            before.total_of(count).saturating_sub(kept)
        };
        let games = lost(|line| line.games);
        let points = lost(|line| line.points);
        if games > 0 || points > 0 {
            self.players += 1;
            self.games += games;
            self.wins += lost(|line| line.wins);
            self.points += points;
        }
    }
}

impl Room {
    /// An action that would be refused is refused here too. This copies the room, so it should be
    /// called on a copy, outside the lock.
    pub fn losses_from(&self, now: Now, action: TeacherAction) -> Result<Losses, TeacherError> {
        let mut after = self.clone();
        after.apply(now, action.clone())?;

        let mut losses = Losses { merge: self.merge_by(&action), ..Losses::default() };
        // All that a merged guest has goes to the student.
        let merged = losses.merge.as_ref().map(|merge| merge.guest.name);
        for player in self.players.iter().filter(|player| Some(player.name) != merged) {
            losses.add_player(player, after.players.get(player.name));
        }
        losses.guests.sort_unstable_by_key(|guest| guest.name);
        if matches!(action, TeacherAction::RemoveSilent) {
            // These are connections with nobody known behind them. Only their results count.
            losses.guests.clear();
        }
        losses.tally = self.games_in_tally().saturating_sub(after.games_in_tally());
        losses.learned = self.games_learned().saturating_sub(after.games_learned());
        if let Some(tournament) = self.tournament.as_ref().filter(|one| self.has_been_played(one)) {
            add_tournament(&mut losses, tournament, after.tournament.as_ref(), merged);
            let is_stopped = |id: &GameId| !after.matches.contains(id);
            losses.stopped_games = self.games_under_way(tournament).filter(is_stopped).count();
        }
        Ok(losses)
    }

    fn merge_by(&self, action: &TeacherAction) -> Option<Merge> {
        let &TeacherAction::Merge { guest, student } = action else { return None };
        let guest = self.players.get(guest)?;
        Some(Merge {
            guest: guest.in_full(),
            student: self.players.get(student)?.in_full(),
            games: guest.total_of(|line| line.games),
        })
    }

    fn games_in_tally(&self) -> u64 {
        let tallies = [false, true].map(|of_bots| self.results.leagues.of(of_bots).tally);
        tallies.iter().map(|tally| tally.computer + tally.class + tally.matches).sum()
    }

    fn games_learned(&self) -> u64 {
        self.learners.values().map(|trained| trained.machine.games()).sum()
    }

    /// A tournament in which nobody has moved or won is a false start, and holds nothing.
    fn has_been_played(&self, tournament: &Tournament) -> bool {
        !tournament.leaders.is_empty() || self.games_under_way(tournament).next().is_some()
    }

    /// The tournament's unfinished games in which a move has been made.
    fn games_under_way(&self, tournament: &Tournament) -> impl Iterator<Item = GameId> {
        let has_moves =
            |id: &GameId| self.games.get(id).is_some_and(|live| !live.game.moves().is_empty());
        tournament.open_games().filter(has_moves)
    }
}

fn add_tournament(
    losses: &mut Losses,
    before: &Tournament,
    after: Option<&Tournament>,
    merged: Option<Name>,
) {
    let is_unfinished = before.round < before.rounds || before.open_games().next().is_some();
    let after = after.filter(|after| after.number == before.number);
    if !before.is_over() && is_unfinished && after.is_none_or(Tournament::is_over) {
        losses.cut_short = Some((before.round, before.rounds));
    }
    let Some(after) = after else {
        if before.is_over() {
            losses.replaced_table = before.listed().count();
        }
        return;
    };
    for (name, entrant) in before.listed().filter(|&(name, _)| Some(name) != merged) {
        let kept = after.entrants.get(&name).filter(|entrant| !entrant.withdrawn);
        let kept = kept.map_or(0, |entrant| entrant.points);
        losses.tournament_points += u64::from(entrant.points.saturating_sub(kept));
    }
}
