//! `level=learner`: the room has one machine for each game, which everyone who plays it trains.
//! Bots train machines of their own.

use crate::game::learner::{Learner, View};
use crate::game::{Level, Move, Piles, Setup};
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Reason};
use crate::room::data::notice::Notice;
use crate::room::data::time::Date;
use crate::room::state::{Room, TrainedLearner};
use serde::Serialize;

/// People and bots each have this many machines at most.
const MAX_LEARNERS: usize = 16;

/// The machine that the board shows. Its table of cups takes a while to work out, so the room only
/// hands out this copy, and [`Self::view`] is called once the room's lock is free.
pub struct LearnerCopy {
    game: Setup,
    /// `None` until a game has taught it something.
    trained: Option<TrainedLearner>,
}

#[derive(Serialize)]
pub struct LearnerView {
    #[serde(flatten)]
    pub view: View,
    pub of_bots: bool,
}

impl LearnerCopy {
    pub fn view(&self) -> Option<LearnerView> {
        Some(match &self.trained {
            Some(trained) => LearnerView { view: trained.machine.view(), of_bots: trained.of_bots },
            None => LearnerView { view: Learner::new(self.game).ok()?.view(), of_bots: false },
        })
    }
}

fn find(room: &Room, setup: Setup, of_bots: bool) -> Option<&TrainedLearner> {
    let game = Learner::key(setup);
    room.learners.values().find(|one| one.of_bots == of_bots && one.machine.game() == game)
}

pub fn draw(change: &mut Change<'_>, setup: Setup, piles: Piles, of_bots: bool) -> Option<Move> {
    let mut dice = change.dice();
    match find(change, setup, of_bots) {
        Some(trained) => trained.machine.draw(&piles, &mut dice),
        // Until a game has ended, every cup is full.
        None => dice.choice(setup.rules().moves(piles).collect::<Vec<_>>()),
    }
}

/// Only a game that was played out within its player's pace, with no undo, teaches it anything.
pub fn game_over(change: &mut Change<'_>, live: &LiveGame, cause: Reason) {
    let setup = *live.setup();
    let of_bots = live.host.bot;
    if setup.level != Level::Learner
        || cause != Reason::LastMove
        || live.undos > 0
        || live.beyond_pace
    {
        return;
    }
    let known = find(change, setup, of_bots).map(|trained| trained.id);
    let Some(id) = known.or_else(|| add(change, setup, of_bots)) else { return };
    let guest = change.players.get(live.host.player).filter(|player| player.student.is_none());
    let arrived = guest.map(|guest| guest.arrived_at);
    let discarded = change.edit_learner(id, |trained| {
        trained.newest_guest_at = trained.newest_guest_at.max(arrived);
        trained.machine.learn(&live.game)
    });
    if let Some(discarded) = discarded {
        change.tell(live.host.player, Notice::Learned(discarded));
    }
}

/// Adds a machine. If there are too many, it evicts the least trained of the other games.
fn add(change: &mut Change<'_>, setup: Setup, of_bots: bool) -> Option<u64> {
    let machine = Learner::new(setup).ok()?;
    let league = || change.learners.values().filter(|one| one.of_bots == of_bots);
    let rooms_game = change.lesson.game.setup().ok().map(Learner::key);
    let spare = league().filter(|one| Some(one.machine.game()) != rooms_game);
    if league().count() >= MAX_LEARNERS
        && let Some(least_trained) = spare.min_by_key(|one| (one.machine.games(), one.id))
    {
        change.set_learner(least_trained.id, None);
    }
    let id = change.ticket();
    change.set_learner(id, Some(TrainedLearner { id, of_bots, machine, newest_guest_at: None }));
    Some(id)
}

pub fn forget_all(change: &mut Change<'_>) {
    while let Some((&id, _)) = change.learners.first_key_value() {
        change.set_learner(id, None);
    }
}

/// Resets each machine that was trained by a guest who arrived since then. What one game taught a
/// machine cannot be taken back alone.
pub fn forget_guests(change: &mut Change<'_>, arrived_since: Date) {
    let is_spoiled =
        |trained: &&TrainedLearner| trained.newest_guest_at.is_some_and(|at| at >= arrived_since);
    let spoiled: Vec<_> = change.learners.values().filter(is_spoiled).map(|one| one.id).collect();
    for id in spoiled {
        change.set_learner(id, None);
    }
}

/// The machine of the room's game, if that is against the learner. The bots' machine would give
/// the answer away, so it is shown only while bots have the room to themselves.
pub fn on_board(room: &Room) -> Option<LearnerCopy> {
    let game = room.lesson.game.setup().ok().filter(|setup| setup.level == Level::Learner)?;
    let mut trained = find(room, game, false);
    let is_rehearsal = !room.players.here.is_empty() && room.taking_part().all(|player| player.bot);
    if trained.is_none() && is_rehearsal {
        trained = find(room, game, true);
    }
    Some(LearnerCopy { game, trained: trained.cloned() })
}
