//! What the room keeps and tells of a tournament.

use super::live_game::GameId;
use super::name::Name;
use super::time::Time;
use crate::game::{Setup, Spec};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many rows of the table `standings` shows, besides the reader's own.
pub const TOP_ROWS: usize = 10;

/// What the teacher asks for when starting a tournament.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TournamentTerms {
    pub game: Option<Spec>,
    pub rounds: Option<u64>,
    #[serde(default)]
    pub who: Field,
    /// Each round has a random position, the same for all.
    #[serde(default)]
    pub fresh: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    #[default]
    People,
    Bots,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    /// Tournaments are numbered from 1 in each room.
    pub number: u32,
    pub game: Setup,
    pub who: Field,
    pub fresh: bool,
    pub rounds: u16,
    pub round: u16,
    /// The game of this round.
    pub position: Setup,
    pub phase: Phase,
    pub entrants: BTreeMap<Name, Entrant>,
    /// The pairs of this round.
    pub pairings: Vec<Pairing>,
    pub bye: Option<Name>,
    /// Those in first place. It is empty until a game has been won.
    #[serde(default)]
    pub leaders: Vec<Name>,
    /// How many entrants the table lists.
    #[serde(default)]
    pub rows: usize,
    /// Points have changed since the places were worked out.
    pub is_unranked: bool,
    /// The server has restarted in this round, so the tournament may be waiting for someone.
    #[serde(default)]
    pub has_restarted: bool,
    /// The first rows of the table, in order, so that `standings` need not sort the whole field.
    #[serde(default)]
    pub top: Vec<Name>,
    /// The tournament before this one. It is kept until a game is won in this one, and takes this
    /// one's place again after a false start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous: Option<Box<Tournament>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Playing,
    Break {
        until: Time,
    },
    /// The next round is due, and needs two players. Without them the tournament ends at `until`.
    TooFew {
        until: Time,
    },
    /// The server restarted between two rounds. The next begins when the entrants are back, or
    /// when the teacher says so.
    AwaitingClass,
    /// The podium is on the board.
    Finished,
    /// Finished, and the class has gone on to something else.
    Past,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    pub joined: u32,
    pub points: u32,
    /// Where those points came from. A room that an older release saved has none of these.
    pub earned: Vec<Point>,
    /// One opponent for each round played.
    pub met: Vec<Name>,
    pub byes: u32,
    pub starts: u32,
    /// Their place in the table, counted from 1.
    pub place: u32,
    pub shares_place: bool,
    pub opponents_points: u64,
    /// An index into this round's pairings.
    pub pairing: Option<usize>,
    /// They are off the table, and kept only for their opponents' tie-breaks.
    pub withdrawn: bool,
}

/// A game that was won, or a bye. The records count the same two things.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub round: u16,
    /// `None` is a bye.
    pub against: Option<Name>,
}

/// Two players and their two games of a round. Each of them starts one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub players: [Name; 2],
    pub wins: [u8; 2],
    pub games_over: u8,
    /// The game that is going on. With none, the pairing is done.
    pub game: Option<GameId>,
}

/// Where one player stands, and what they are waiting for.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TournamentStatus {
    pub round: u16,
    pub rounds: u16,
    #[serde(flatten)]
    pub state: TournamentState,
    /// `None` for someone who has not been in a round yet.
    pub place: Option<u32>,
    /// Someone else has that place too.
    pub shared: bool,
    pub entrants: usize,
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum TournamentState {
    /// `leg` is 1 or 2, and `score` is the reader's wins and then the opponent's.
    Playing {
        opponent: Name,
        leg: u8,
        score: [u8; 2],
    },
    Bye,
    /// Their games are over, and other pairs are still playing.
    Waiting {
        opponent: Name,
        score: [u8; 2],
    },
    /// They came or came back during this round.
    Joining,
    /// They are left out of the rounds, by their own wish or until they type something.
    SittingOut {
        timed_out: bool,
    },
    /// With `ends_in`, the next round is waiting for a second player, for that many seconds.
    Break {
        seconds: u64,
        ends_in: Option<u64>,
        /// The next round is waiting for the class to come back after a restart.
        #[serde(skip)]
        awaits_class: bool,
    },
    /// `champions` share first place, and `champion` is the first of them.
    Finished {
        champion: Option<Name>,
        champions: Vec<Name>,
    },
}

impl Entrant {
    pub fn has_won_a_game(&self) -> bool {
        self.points > self.byes
    }
}

impl Point {
    pub fn is_bye(&self) -> bool {
        self.against.is_none()
    }
}

impl Pairing {
    /// Where one of the two stands in `players` and in `wins`.
    pub fn index_of(&self, name: Name) -> usize {
        usize::from(self.players[1] == name)
    }

    pub fn opponent_of(&self, name: Name) -> Name {
        self.players[1 - self.index_of(name)]
    }
}

impl Tournament {
    /// A tournament whose first round has not been paired yet.
    pub fn new(number: u32, game: Setup, terms: TournamentTerms, rounds: u16) -> Self {
        Self {
            number,
            game,
            who: terms.who,
            fresh: terms.fresh,
            rounds,
            round: 0,
            position: game,
            phase: Phase::Playing,
            entrants: BTreeMap::new(),
            pairings: Vec::new(),
            bye: None,
            leaders: Vec::new(),
            rows: 0,
            is_unranked: false,
            has_restarted: false,
            top: Vec::new(),
            previous: None,
        }
    }

    /// Whether the tournament's own numbers agree. Those from a damaged file may not.
    pub fn is_sound(&self) -> bool {
        let mut indexes = self.entrants.values().filter_map(|entrant| entrant.pairing);
        let is_possible = |pairing: &Pairing| {
            pairing.games_over < 2 || pairing.games_over == 2 && pairing.game.is_none()
        };
        self.round <= self.rounds
            && indexes.all(|index| index < self.pairings.len())
            && self.pairings.iter().all(is_possible)
            && self.previous.as_deref().is_none_or(Self::is_sound)
    }

    pub fn has_podium(&self) -> bool {
        self.is_over() && !self.leaders.is_empty()
    }

    /// Whether anyone has won a game. A tournament that ends before that was a false start.
    pub fn has_results(&self) -> bool {
        self.entrants.values().any(Entrant::has_won_a_game)
    }

    /// Whether a player is on the table.
    pub fn lists(&self, name: Name) -> bool {
        self.entrants.get(&name).is_some_and(|entrant| !entrant.withdrawn)
    }

    /// The entrants who are on the table.
    pub fn listed(&self) -> impl Iterator<Item = (Name, &Entrant)> {
        self.entrants.iter().filter(|(_, one)| !one.withdrawn).map(|(&name, one)| (name, one))
    }

    pub fn open_games(&self) -> impl Iterator<Item = GameId> {
        self.pairings.iter().filter_map(|pairing| pairing.game)
    }

    pub fn points_of(&self, name: Name) -> &[Point] {
        self.entrants.get(&name).map_or(&[], |entrant| &entrant.earned)
    }

    /// A player's pairing in the present round.
    pub fn pairing_of(&self, name: Name) -> Option<&Pairing> {
        self.pairings.get(self.entrants.get(&name)?.pairing?)
    }

    /// Whether a player has a point from the round that is being played.
    pub fn has_scored_now(&self, name: Name) -> bool {
        self.phase == Phase::Playing
            && self.points_of(name).iter().any(|point| point.round == self.round)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finished | Phase::Past)
    }

    pub fn is_for(&self, bot: bool) -> bool {
        bot == (self.who == Field::Bots)
    }

    pub fn status_of(&self, name: Name, now: Time) -> TournamentStatus {
        let entrant = self.entrants.get(&name).filter(|entrant| !entrant.withdrawn);
        let pairing = entrant.and_then(|entrant| self.pairings.get(entrant.pairing?));
        let state = match (self.phase, pairing) {
            (Phase::Finished | Phase::Past, _) => TournamentState::Finished {
                champion: self.leaders.first().copied(),
                champions: self.leaders.clone(),
            },
            (Phase::Break { until }, _) => TournamentState::Break {
                seconds: now.seconds_until(until),
                ends_in: None,
                awaits_class: false,
            },
            (Phase::TooFew { until }, _) => {
                let ends_in = Some(now.seconds_until(until));
                TournamentState::Break { seconds: 0, ends_in, awaits_class: false }
            }
            (Phase::AwaitingClass, _) => {
                TournamentState::Break { seconds: 0, ends_in: None, awaits_class: true }
            }
            (Phase::Playing, Some(pairing)) => {
                let own = pairing.index_of(name);
                let opponent = pairing.opponent_of(name);
                let score = [pairing.wins[own], pairing.wins[1 - own]];
                match pairing.game {
                    Some(_) => {
                        TournamentState::Playing { opponent, leg: pairing.games_over + 1, score }
                    }
                    None => TournamentState::Waiting { opponent, score },
                }
            }
            (Phase::Playing, None) if self.bye == Some(name) || self.has_scored_now(name) => {
                TournamentState::Bye
            }
            (Phase::Playing, None) => TournamentState::Joining,
        };
        TournamentStatus {
            round: self.round,
            rounds: self.rounds,
            state,
            place: entrant.map(|entrant| entrant.place),
            shared: entrant.is_some_and(|entrant| entrant.shares_place),
            entrants: self.rows,
            points: entrant.map_or(0, |entrant| entrant.points),
        }
    }
}
