//! Decides what is saved, so that the file has a bound and no script can crowd out the class.

use super::{Finished, Participant, PlayerRecord};
use crate::config::Settings;
use crate::game::Game;
use std::collections::HashMap;
use std::time::SystemTime;

/// A budget is counted in units. A game costs one for each this many moves begun.
const MOVES_PER_UNIT: usize = 100;
/// The first so many people to play in a run are its regulars, whose games are saved even after
/// the run's budget is spent.
pub const MAX_REGULARS: usize = 1_000;
/// The most guests in one run who get a row for their name before they have played a game.
pub const MAX_WITHOUT_GAMES: usize = 10_000;
/// Games that may wait for the disk, in each pool.
const MAX_WAITING: usize = 10_000;

/// Whose game it is. Each pool has a queue of its own, so that one cannot fill another's. Guests and
/// scripts each have a budget for the run too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pool {
    Students,
    Guests,
    /// Games of bots, and games beyond their player's pace.
    Scripts,
}

/// An amount for each pool.
pub type Amounts = [usize; 3];

#[derive(Default)]
struct Account {
    /// Units spent by hand, and units spent in bot mode.
    spent: [usize; 2],
    /// A student's budget begins again each day, since one run may last a term.
    day: u64,
    is_regular: bool,
}

/// Counts of games that will never be saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub over_budget: u64,
    pub overflowed: u64,
}

#[derive(Default)]
pub struct Budget {
    per_player: usize,
    per_run: usize,
    /// There is an account for each player who has a row in this run.
    accounts: HashMap<String, Account>,
    regulars: usize,
    without_games: usize,
    spent: Amounts,
    pub waiting: Amounts,
    pub losses: Losses,
}

impl Budget {
    pub fn new(settings: &Settings) -> Self {
        Self {
            per_player: settings.records_per_player,
            per_run: settings.records_per_run,
            ..Self::default()
        }
    }

    /// Gives back all that has been spent, once the teacher has cleared out a flood.
    pub fn renew(&mut self) {
        self.accounts = HashMap::new();
        self.regulars = 0;
        self.without_games = 0;
        self.spent = Amounts::default();
    }

    /// Whether to save a game. If so, it is paid for and counts as waiting.
    pub fn admit_game(&mut self, finished: &Finished) -> bool {
        let cost = cost_of(&finished.game);
        let pool = pool_of(finished);
        let today = day_of(finished.ended);
        let run_has_room = self.spent[pool as usize].saturating_add(cost) <= self.per_run;
        // Either side can pay, so a student's match with a tireless bot is still saved.
        let can_pay = |player: &Participant| {
            let has_own_budget = self.spent_by(player, today) + cost <= self.per_player;
            has_own_budget && (run_has_room || player.is_student || self.is_regular(player))
        };
        if !finished.players.iter().flatten().any(can_pay) {
            self.losses.over_budget += 1;
            return false;
        }
        if self.waiting[pool as usize] + cost > MAX_WAITING {
            self.losses.overflowed += 1;
            return false;
        }
        self.spent[pool as usize] += cost;
        self.waiting[pool as usize] += cost;
        for player in finished.players.iter().flatten() {
            let account = self.accounts.entry(player.name.clone()).or_default();
            if player.is_student && account.day != today {
                account.day = today;
                account.spent = [0; 2];
            }
            account.spent[usize::from(player.bot)] += cost;
            let may_become_regular = run_has_room && pool != Pool::Scripts && !player.bot;
            if may_become_regular && !account.is_regular && self.regulars < MAX_REGULARS {
                account.is_regular = true;
                self.regulars += 1;
            }
        }
        true
    }

    /// What a player has spent in their present mode: in this run or, for a student, today.
    fn spent_by(&self, player: &Participant, today: u64) -> usize {
        let Some(account) = self.accounts.get(&player.name) else { return 0 };
        if player.is_student && account.day != today {
            return 0;
        }
        account.spent[usize::from(player.bot)]
    }

    /// A regular has no such standing while in bot mode.
    fn is_regular(&self, player: &Participant) -> bool {
        !player.bot && self.accounts.get(&player.name).is_some_and(|account| account.is_regular)
    }

    /// Whether to save a player's row. Only guests who have played no game are limited.
    pub fn admit_player(&mut self, player: &PlayerRecord) -> bool {
        if player.student.is_some() || self.accounts.contains_key(&player.name) {
            return true;
        }
        if self.without_games == MAX_WITHOUT_GAMES {
            return false;
        }
        self.without_games += 1;
        self.accounts.insert(player.name.clone(), Account::default());
        true
    }

    pub fn mark_written(&mut self, written: Amounts) {
        for (waiting, written) in self.waiting.iter_mut().zip(written) {
            *waiting -= written;
        }
    }
}

/// Long games cost more, so a budget also bounds bytes.
fn cost_of(game: &Game) -> usize {
    game.moves().len().div_ceil(MOVES_PER_UNIT).max(1)
}

fn pool_of(finished: &Finished) -> Pool {
    let people = || finished.players.iter().flatten().filter(|player| !player.bot);
    if people().any(|player| player.is_student) {
        Pool::Students
    } else if finished.beyond_pace || people().next().is_none() {
        Pool::Scripts
    } else {
        Pool::Guests
    }
}

fn day_of(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400
}
