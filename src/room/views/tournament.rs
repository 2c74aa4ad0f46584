//! The tournament's table: whole for the teacher, and its top for the board and the players.

use super::card::Card;
use crate::game::{Setup, swiss};
use crate::room::activities::tournament::eligible;
use crate::room::data::name::Name;
use crate::room::data::player::Who;
use crate::room::data::tournament::{Field, Phase, Status, Tournament};
use crate::room::state::Room;
use serde::Serialize;

/// The board shows these a page at a time.
const ON_BOARD: usize = 200;
const ON_SCREEN: usize = 10;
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
    /// In a break, how long it still lasts.
    pub break_seconds: Option<u64>,
    pub entrants: usize,
    pub pairs: usize,
    /// The pairs that are still playing.
    pub playing: usize,
}

#[derive(Serialize)]
pub struct Row {
    pub place: u32,
    #[serde(flatten)]
    pub who: Who,
    pub points: u32,
    /// The first tie-break.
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
    pub you: Option<Status>,
}

/// How many rounds would suit those who are here.
#[derive(Serialize)]
pub struct SuggestedRounds {
    people: usize,
    bots: usize,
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
                _ => None,
            },
            entrants: tournament.entrants.len(),
            pairs: tournament.pairings.len(),
            playing: tournament.pairings.iter().filter(|pairing| pairing.game.is_some()).count(),
        }
    }

    /// The first `top` rows, and the row of `own`.
    fn rows(&self, tournament: &Tournament, top: usize, own: Option<Name>) -> Vec<Row> {
        let all = tournament.entrants.iter();
        let wanted =
            all.filter(|&(&name, entrant)| entrant.place as usize <= top || Some(name) == own);
        let rows = wanted.map(|(&name, entrant)| Row {
            place: entrant.place,
            who: self.who(name, tournament.is_for(true)),
            points: entrant.points,
            opponents_points: entrant.opponents_points,
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_unstable_by_key(|row| row.place);
        rows
    }

    pub(super) fn tournament_summary(&self) -> Option<Summary> {
        self.tournament_on_show().map(|tournament| self.summary(tournament))
    }

    pub(super) fn suggested_rounds(&self) -> SuggestedRounds {
        let [people, bots] = [Field::People, Field::Bots]
            .map(|who| swiss::suggested_rounds(eligible(self, who).len()));
        SuggestedRounds { people, bots }
    }

    /// For the teacher alone.
    pub fn tournament_view(&self) -> Option<TournamentView> {
        let tournament = self.tournament.as_ref()?;
        let mut standings = self.rows(tournament, usize::MAX, None);
        for Row { who, .. } in &mut standings {
            who.real_name = self.real_name_of(who.name);
        }
        let pairings = tournament.pairings.iter().map(|pairing| PairingView {
            players: pairing.players,
            wins: pairing.wins,
            finished: pairing.game.is_none(),
        });
        let (summary, bye) = (self.summary(tournament), tournament.bye);
        Some(TournamentView { summary, pairings: pairings.collect(), bye, standings })
    }

    pub(super) fn tournament_on_board(&self) -> Option<TournamentOnBoard> {
        let tournament = self.tournament_on_show()?;
        let summary = self.summary(tournament);
        let open = tournament.pairings.iter().filter_map(|pairing| self.games.get(&pairing.game?));
        let shown = open.filter(|live| summary.playing <= LAST_GAMES && !self.is_secret(live));
        let last_games = shown.map(|live| self.card(live)).collect();
        Some(TournamentOnBoard {
            summary,
            standings: self.rows(tournament, ON_BOARD, None),
            last_games,
        })
    }

    pub fn standings_for(&self, name: Name) -> Option<Standings> {
        let tournament = self.tournament.as_ref()?;
        Some(Standings {
            summary: self.summary(tournament),
            standings: self.rows(tournament, ON_SCREEN, Some(name)),
            you: self.tournament_status_of(name),
        })
    }
}
