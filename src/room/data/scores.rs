//! The scores on show. People and bots have one league each.

use super::is_default;
use super::name::Name;
use crate::game::Setup;
use crate::game::practice::Skill;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;

const LEADERS: usize = 10;
/// The most points that one player can earn, which bounds the memory of what earned them.
const MAX_POINTS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ByLeague<T: Default + PartialEq> {
    #[serde(skip_serializing_if = "is_default")]
    pub people: T,
    #[serde(skip_serializing_if = "is_default")]
    pub bots: T,
}

impl<T: Default + PartialEq> ByLeague<T> {
    pub fn of(&self, bots: bool) -> &T {
        if bots { &self.bots } else { &self.people }
    }

    pub fn of_mut(&mut self, bots: bool) -> &mut T {
        if bots { &mut self.bots } else { &mut self.people }
    }
}

/// One player's results in one league.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub line: ScoreLine,
    #[serde(skip_serializing_if = "is_default")]
    credits: Vec<Credit>,
    /// The serial number of their latest point. Of equals, whoever got there first leads.
    #[serde(skip_serializing_if = "is_default")]
    pub last_point: u64,
    /// What they have added to the league's tally, which leaves with them if they are removed.
    pub share: Tally,
    #[serde(skip_serializing_if = "is_default")]
    pub slips_since_win: u32,
    /// The id of each tree that they have played, and the endings that they reached in it as a mask.
    #[serde(skip_serializing_if = "is_default")]
    pub leaves: Vec<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreLine {
    pub games: u32,
    pub wins: u32,
    pub assisted_games: u32,
    pub thrown_away: u32,
    pub points: u32,
}

/// Something that earns a player a point, the first time only.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    Position(Setup),
    Opponent(Name),
    Skill(Skill),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub computer: u64,
    pub class: u64,
    pub matches: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct League {
    pub tally: Tally,
    /// The players with the most points, the best first.
    pub leaders: Vec<Leader>,
    pub points_given: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leader {
    pub name: Name,
    pub points: u32,
    pub last_point: u64,
}

impl Score {
    /// Adds a point for `credit`. Returns false if it has earned its point already.
    pub fn credit(&mut self, credit: Credit) -> bool {
        let is_new = self.credits.len() < MAX_POINTS && !self.credits.contains(&credit);
        if is_new {
            self.credits.push(credit);
            self.line.points += 1;
        }
        is_new
    }

    /// Adds the results of the same person under another name.
    pub fn absorb(&mut self, other: &Self) {
        let line = &mut self.line;
        let more = other.line;
        line.games = line.games.saturating_add(more.games);
        line.wins = line.wins.saturating_add(more.wins);
        line.assisted_games = line.assisted_games.saturating_add(more.assisted_games);
        line.thrown_away = line.thrown_away.saturating_add(more.thrown_away);
        for &credit in &other.credits {
            self.credit(credit);
        }
        self.last_point = self.last_point.max(other.last_point);
        self.share.add(other.share);
        for &(tree, leaves) in &other.leaves {
            self.reach(tree, leaves);
        }
    }

    pub fn leaves_in(&self, tree: u64) -> u64 {
        self.leaves.iter().find(|(id, _)| *id == tree).map_or(0, |&(_, leaves)| leaves)
    }

    pub fn reach(&mut self, tree: u64, leaves: u64) {
        match self.leaves.iter_mut().find(|(id, _)| *id == tree) {
            Some((_, own)) => *own |= leaves,
            None => self.leaves.push((tree, leaves)),
        }
    }

    /// Takes back the points for beating these opponents.
    pub fn forget_opponents(&mut self, gone: &BTreeSet<Name>) {
        self.credits.retain(|one| !matches!(one, Credit::Opponent(name) if gone.contains(name)));
        self.line.points = self.credits.len() as u32;
    }

    pub fn as_leader(&self, name: Name) -> Leader {
        Leader { name, points: self.line.points, last_point: self.last_point }
    }
}

impl Tally {
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    pub fn add(&mut self, more: Self) {
        self.computer += more.computer;
        self.class += more.class;
        self.matches += more.matches;
    }

    pub fn subtract(&mut self, less: Self) {
        self.computer = self.computer.saturating_sub(less.computer);
        self.class = self.class.saturating_sub(less.class);
        self.matches = self.matches.saturating_sub(less.matches);
    }
}

impl League {
    /// Puts a player in their place among the leaders. Play only ever adds points, so the leaders
    /// stay exact without a list of everyone.
    pub fn rank(&mut self, entry: Leader) {
        self.leaders.retain(|leader| leader.name != entry.name);
        if entry.points > 0 {
            self.leaders.push(entry);
        }
        self.leaders.sort_by_key(|leader| (Reverse(leader.points), leader.last_point));
        self.leaders.truncate(LEADERS);
    }
}
