//! Checks that a server keeps two players' games apart.

use super::cases::cases;
use super::causes::PlayedCase;
use super::check::Check;
use super::game;
use super::habits::Habits;
use super::played::{Fault, Place, Played, Suspect};
use super::rulebook::Rulebook;
use super::server::RemoteServer;

/// Plays two different games on two connections, an answer to each in turn.
pub async fn play_two_at_once(
    rulebook: &Rulebook,
    habits: &Habits,
    server: &RemoteServer,
) -> PlayedCase {
    let cases = cases(rulebook, habits.asks_size());
    let turn = tokio::sync::Mutex::new(());
    let play = async |case: usize| {
        let plan = &cases[case].games[0];
        match game::play(rulebook, habits, plan, server.link_taking_turns(&turn), case).await {
            Ok(outcome) => outcome.played,
            Err(_) => {
                let message = "With another player's game open, the server took no connection.";
                let fault = Fault::new(Check::TwoPlayers, message.into(), Place::default());
                Played { faults: vec![fault], ..Played::default() }
            }
        }
    };
    let (first, second) = tokio::join!(play(0), play(2));
    PlayedCase { name: "two players at once".into(), games: vec![first, second] }
}

/// A fault in those two games is put down to the other player, unless single games have it too.
pub fn judge_two_at_once(case: &mut PlayedCase) {
    for game in &mut case.games {
        if game.ending.is_some() {
            game.passed.insert(Check::TwoPlayers);
        }
        for fault in game.faults.iter_mut().filter(|fault| fault.check != Check::TwoPlayers) {
            let message =
                format!("Another player's game was open at the same time. {}", fault.message);
            fault.suspects = vec![Suspect { check: Check::TwoPlayers, message }];
        }
    }
}
