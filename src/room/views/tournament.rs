//! The tournament's table: whole for the teacher, and its top for the board and the players.

use super::card::Card;
use crate::game::{Setup, swiss};
use crate::room::activities::tournament::eligible;
use crate::room::data::name::Name;
use crate::room::data::player::Who;
use crate::room::data::tournament::{Entrant, Field, Pairing, Phase, Tournament, TournamentStatus};
use crate::room::state::Room;
use serde::Serialize;

/// The board is sent this many rows of the table, and shows them a page at a time.
const ROWS_ON_BOARD: usize = 200;
/// `standings` names at most this many of the pairs that are still playing.
const PAIRS_ON_SCREEN: usize = 3;
/// The board draws a round's games once there are no more than this.
const LAST_GAMES: usize = 6;

#[derive(Serialize)]
pub struct Summary {
    /// The game of this round.
    pub game: Setup,
    pub who: Field,
    pub fresh: bool,
    pub round: u16,
    pub rounds: u16,
    pub finished: bool,
    /// It is over, and at least one game was won.
    pub has_podium: bool,
    /// In a break, how long it still lasts.
    pub break_seconds: Option<u64>,
    /// While the next round waits for a second player: the seconds until the tournament ends.
    pub ends_in: Option<u64>,
    /// After a restart: how many players it waits for, until they are back or the teacher goes on.
    pub awaited: usize,
    pub entrants: usize,
    pub pairs: usize,
    /// The pairs that are still playing.
    pub playing: usize,
}

impl Summary {
    /// It ended before any game was won.
    pub fn is_false_start(&self) -> bool {
        self.finished && !self.has_podium
    }
}

#[derive(Serialize)]
pub struct Row {
    /// Those who are level on points and on the tie-break share a place.
    pub place: u32,
    #[serde(flatten)]
    pub who: Who,
    pub points: u32,
    /// The tie-break.
    pub opponents_points: u64,
}

#[derive(Serialize)]
pub struct TournamentView {
    #[serde(flatten)]
    pub summary: Summary,
    pub pairings: Vec<PairingView>,
    pub bye: Option<Name>,
    pub standings: Vec<Row>,
}

#[derive(Serialize)]
pub struct PairingView {
    pub players: [Name; 2],
    pub wins: [u8; 2],
    pub finished: bool,
    /// Those of the two whom their game is waiting for.
    pub away: Vec<Name>,
}

#[derive(Serialize)]
pub struct TournamentOnBoard {
    #[serde(flatten)]
    pub summary: Summary,
    pub standings: Vec<Row>,
    pub last_games: Vec<Card>,
}

/// The answer to `standings`: the top of the table, and the reader's own row.
#[derive(Serialize)]
pub struct Standings {
    #[serde(flatten)]
    pub summary: Summary,
    pub standings: Vec<Row>,
    /// The first few of the pairs that are still playing.
    pub still_playing: Vec<PairingView>,
    pub you: Option<TournamentStatus>,
}

/// How many rounds would suit those who are here.
#[derive(Serialize)]
pub struct SuggestedRounds {
    pub people: usize,
    pub bots: usize,
}

impl Room {
    fn summary(&self, tournament: &Tournament) -> Summary {
        let &Tournament { position: game, who, fresh, round, rounds, phase, .. } = tournament;
        Summary {
            game,
            who,
            fresh,
            round,
            rounds,
            finished: tournament.is_over(),
            break_seconds: match phase {
                Phase::Break { until } => Some(self.time().seconds_until(until)),
                Phase::TooFew { .. } | Phase::AwaitingClass => Some(0),
                _ => None,
            },
            ends_in: match phase {
                Phase::TooFew { until } => Some(self.time().seconds_until(until)),
                _ => None,
            },
            has_podium: tournament.has_podium(),
            awaited: self.awaited_entrants(),
            entrants: tournament.rows,
            pairs: tournament.pairings.len(),
            playing: tournament.open_games().count(),
        }
    }

    fn row(&self, tournament: &Tournament, name: Name, entrant: &Entrant) -> Row {
        Row {
            place: entrant.place,
            who: self.who(name, tournament.who == Field::Bots),
            points: entrant.points,
            opponents_points: entrant.opponents_points,
        }
    }

    /// The first `count` rows of the table.
    fn rows(&self, tournament: &Tournament, count: usize) -> Vec<Row> {
        let mut listed: Vec<_> = tournament.listed().collect();
        listed.sort_unstable_by_key(|(_, entrant)| (entrant.place, entrant.joined));
        listed.truncate(count);
        listed.into_iter().map(|(name, entrant)| self.row(tournament, name, entrant)).collect()
    }

    /// The top of the table and one player's own row. Everyone may ask for this at once, so it
    /// sorts nothing.
    fn top_rows_and_own(&self, tournament: &Tournament, own: Name) -> Vec<Row> {
        let mut names = tournament.top.clone();
        if tournament.lists(own) && !names.contains(&own) {
            names.push(own);
        }
        let row_of = |name| Some(self.row(tournament, name, tournament.entrants.get(&name)?));
        names.into_iter().filter_map(row_of).collect()
    }

    fn pairing_view(&self, pairing: &Pairing) -> PairingView {
        let live = pairing.game.and_then(|id| self.games.get(&id));
        PairingView {
            players: pairing.players,
            wins: pairing.wins,
            finished: pairing.game.is_none(),
            away: live.map(|live| self.absent_from(live)).unwrap_or_default(),
        }
    }

    pub(super) fn tournament_summary(&self) -> Option<Summary> {
        self.tournament_on_show().map(|tournament| self.summary(tournament))
    }

    pub(super) fn suggested_rounds(&self) -> SuggestedRounds {
        let rounds_for = |who| swiss::suggested_rounds(eligible(self, who).count());
        SuggestedRounds { people: rounds_for(Field::People), bots: rounds_for(Field::Bots) }
    }

    /// The whole table with real names, for the teacher alone.
    pub fn tournament_view(&self) -> Option<TournamentView> {
        let tournament = self.tournament.as_ref()?;
        let mut standings = self.rows(tournament, usize::MAX);
        for Row { who, .. } in &mut standings {
            who.real_name = self.real_name_of(who.name);
        }
        let pairings = tournament.pairings.iter().map(|pairing| self.pairing_view(pairing));
        Some(TournamentView {
            summary: self.summary(tournament),
            pairings: pairings.collect(),
            bye: tournament.bye,
            standings,
        })
    }

    pub(super) fn tournament_on_board(&self) -> Option<TournamentOnBoard> {
        let tournament = self.tournament_on_show()?;
        let summary = self.summary(tournament);
        let mut last_games = Vec::new();
        if summary.playing <= LAST_GAMES {
            let open = tournament.open_games().filter_map(|id| self.games.get(&id));
            last_games.extend(open.map(|live| self.card(live)));
        }
        Some(TournamentOnBoard {
            summary,
            standings: self.rows(tournament, ROWS_ON_BOARD),
            last_games,
        })
    }

    pub fn standings_for(&self, name: Name) -> Option<Standings> {
        let tournament = self.tournament.as_ref()?;
        let open = tournament.pairings.iter().filter(|pairing| pairing.game.is_some());
        Some(Standings {
            still_playing: open.take(PAIRS_ON_SCREEN).map(|one| self.pairing_view(one)).collect(),
            summary: self.summary(tournament),
            standings: self.top_rows_and_own(tournament, name),
            you: self.tournament_status_of(name),
        })
    }
}
