//! The scores on show. People and bots have one set each.

use super::{Ending, Name, Player, Reason, Table};
use crate::game::{Game, Setup, Side};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

const LEADERS: usize = 10;
/// The most points that one player can earn, which bounds the memory of what earned them.
const MAX_POINTS: usize = 1000;

/// What is counted of a game that has ended.
pub struct Outcome {
    pub game: Game,
    pub ending: Ending,
    pub assisted: bool,
    pub bots: [bool; 2],
}

impl Outcome {
    pub fn of(table: &Table) -> Option<Self> {
        let play = table.play();
        let (ending, assisted, bots) = (play.ending?, play.assisted, play.bots);
        Some(Self { game: play.game.clone(), ending, assisted, bots })
    }

    /// The computer's opening move alone does not make a game, unless it also ends it.
    pub fn was_played(&self, table: &Table) -> bool {
        self.ending.reason == Reason::LastMove
            || table.seated().any(|(side, _)| self.game.has_moved(side))
    }

    pub fn only_bots(&self, table: &Table) -> bool {
        table.seated().all(|(side, _)| self.bots[side])
    }
}

/// All that is kept of one player's finished games.
#[derive(Default)]
pub struct Results {
    /// Indexed by whether they played as a bot.
    pub scores: [Score; 2],
    /// The leaves of the class's tree that they have reached, a bit for each node.
    pub leaves: u64,
    pub budget_spent: usize,
    pub in_records: bool,
}

#[derive(Default)]
pub struct Score {
    pub line: ScoreLine,
    credited: HashSet<Credit>,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct ScoreLine {
    pub games: u32,
    pub wins: u32,
    pub assisted_games: u32,
    pub thrown_away: u32,
    pub points: u32,
}

/// What earns a point, once.
#[derive(PartialEq, Eq, Hash)]
enum Credit {
    Position(Setup),
    Opponent(Name),
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Tally {
    pub computer: u64,
    pub class: u64,
    pub matches: u64,
}

#[derive(Default)]
pub struct League {
    pub tally: Tally,
    /// Most points first; of equals, whoever got there first.
    pub leaders: Vec<(Arc<Player>, u32)>,
}

/// Indexed by whether the league is of bots.
#[derive(Default)]
pub struct Standings(pub [League; 2]);

impl Standings {
    pub fn count(&mut self, table: &Table, outcome: &Outcome) {
        let tally = &mut self.0[usize::from(outcome.only_bots(table))].tally;
        match outcome.ending.winner {
            Some(_) if table.is_match() => tally.matches += 1,
            Some(Side::Host) => tally.class += 1,
            Some(Side::Rival) => tally.computer += 1,
            None => {}
        }
        for (side, player) in table.seated() {
            let (bot, won) = (usize::from(outcome.bots[side]), outcome.ending.winner == Some(side));
            let credit = match &table.players[side.other()] {
                // Anyone can start a bot that loses on purpose. Becoming one later is no escape.
                Some(_) if table.began_as_bot[side.other()] && !outcome.bots[side] => None,
                Some(opponent) => Some(Credit::Opponent(opponent.name)),
                None => table.ranked.then_some(Credit::Position(table.setup)),
            };
            let mut state = player.state();
            let Score { line, credited } = &mut state.results.get_or_insert_default().scores[bot];
            line.games = line.games.saturating_add(1);
            line.wins = line.wins.saturating_add(won.into());
            line.assisted_games = line.assisted_games.saturating_add(outcome.assisted.into());
            line.thrown_away = line.thrown_away.saturating_add(outcome.game.thrown_away()[side]);
            let earned = credit.filter(|_| won && !outcome.assisted && credited.len() < MAX_POINTS);
            if earned.is_some_and(|credit| credited.insert(credit)) {
                line.points += 1;
                self.0[bot].rank(player, line.points);
            }
        }
    }
}

impl League {
    /// Points only rise, so the leaders are exact without a list of everyone.
    pub fn rank(&mut self, player: &Arc<Player>, points: u32) {
        self.leaders.retain(|(leader, _)| leader.name != player.name);
        self.leaders.push((player.clone(), points));
        self.leaders.sort_by_key(|&(_, points)| Reverse(points));
        self.leaders.truncate(LEADERS);
    }
}

impl Player {
    pub(super) fn score_line(&self, as_bot: bool) -> ScoreLine {
        let line =
            self.state().results.as_ref().map(|results| results.scores[usize::from(as_bot)].line);
        line.unwrap_or_default()
    }
}
