//! Checks that a server keeps two players' games apart.

use super::cases::cases;
use super::check::Check;
use super::fault::{Fault, Grounds, Suspect};
use super::finding::Finding;
use super::game;
use super::habits::Habits;
use super::played::{Played, PlayedCase};
use super::reading::Place;
use super::rulebook::Rulebook;
use super::server::RemoteServer;

/// The indexes of two cases whose games differ, in every rulebook.
const FIRST_CASE: usize = 0;
const SECOND_CASE: usize = 2;

/// Plays two different games on two connections, an answer to each in turn.
pub async fn play_two_at_once(
    rulebook: &Rulebook,
    habits: &Habits,
    server: &RemoteServer,
) -> PlayedCase {
    let cases = cases(rulebook, habits.asks_size());
    let turn = tokio::sync::Mutex::new(());
    let play = async |index: usize| {
        let plan = &cases[index].games[0];
        match game::play(rulebook, habits, plan, server.link_taking_turns(&turn), index).await {
            Ok(attempt) => attempt.played,
            Err(_) => {
                let finding = Finding::NoSecondConnection;
                let fault = Fault::new(Check::TwoPlayers, finding, Place::default());
                Played { faults: vec![fault], ..Played::default() }
            }
        }
    };
    let (first, second) = tokio::join!(play(FIRST_CASE), play(SECOND_CASE));
    PlayedCase { name: "two players at once".into(), games: vec![first, second] }
}

/// A fault in those two games is put down to the other player, unless single games have it too.
pub fn judge_two_at_once(case: &mut PlayedCase) {
    let other_player = Suspect { check: Check::TwoPlayers, grounds: Grounds::OtherPlayer };
    for game in &mut case.games {
        if game.ending.is_some() {
            game.passed.insert(Check::TwoPlayers);
        }
        for fault in game.faults.iter_mut().filter(|fault| fault.check != Check::TwoPlayers) {
            fault.suspects = vec![other_player.clone()];
        }
    }
}
