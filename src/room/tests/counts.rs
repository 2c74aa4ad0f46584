//! The tree and the bars count what the tally counts, whoever comes and goes.

use super::script::Step;
use crate::game::Side;
use crate::game::practice::Skill;
use crate::room::data::player::{Player, Presence};
use crate::room::*;
use std::collections::BTreeSet;

/// The games in the tally that were played out on a tree.
#[derive(Default)]
pub struct TreeGames {
    games: Vec<TreeGame>,
    /// Whether the tree has had to count a player who has left.
    pub has_counted_a_leaver: bool,
}

struct TreeGame {
    tree: u64,
    player: Name,
    as_bot: bool,
    is_won: bool,
}

impl TreeGames {
    pub fn enter(&mut self, before: &Room, room: &Room, step: &Step, effects: &Effects) {
        for event in &effects.events {
            match event {
                RoomEvent::Finished(game) => self.enter_game(before, game),
                &RoomEvent::Merged { guest, student } => {
                    for game in self.games.iter_mut().filter(|game| game.player == guest) {
                        game.player = student;
                    }
                }
                _ => {}
            }
        }
        // Only these take games out of the tally. A reset plants new trees instead.
        match step {
            Step::Teacher(TeacherAction::Remove(name) | TeacherAction::DeleteStudent(name))
                if before.players.get(*name).is_some() =>
            {
                self.games.retain(|game| game.player != *name);
            }
            Step::Teacher(TeacherAction::ClearGuests(_)) => {
                self.games.retain(|game| room.players.get(game.player).is_some());
            }
            _ => {}
        }
    }

    fn enter_game(&mut self, room: &Room, game: &FinishedGame) {
        let live = &game.live;
        if let Some(tree) = room.tree()
            && tree.leaf_of(live).is_some()
            && !live.beyond_pace
        {
            self.games.push(TreeGame {
                tree: tree.id,
                player: live.host.player,
                as_bot: live.host.bot,
                is_won: live.game.winner() == Some(Side::Host),
            });
        }
    }

    pub fn check(&mut self, room: &Room, board: &Board, step: &Step) {
        let (Some(tree), Some(shown)) = (room.tree(), &board.tree) else { return };
        let games =
            self.games.iter().filter(|game| game.tree == tree.id && game.as_bot == shown.of_bots);
        let players_of = |is_wanted: &dyn Fn(&TreeGame) -> bool| -> BTreeSet<Name> {
            games.clone().filter(|game| is_wanted(game)).map(|game| game.player).collect()
        };
        let winners = players_of(&|game| game.is_won);
        let at_root = players_of(&|game| shown.revealed || !game.is_won);
        assert_eq!(shown.wins as usize, winners.len(), "after {step:?}");
        assert_eq!(shown.nodes[0].count as usize, at_root.len(), "after {step:?}");

        let tally = room.results.leagues.of(shown.of_bots).tally;
        assert!(u64::from(shown.wins) <= tally.class, "after {step:?}");
        let has_left = |&name: &Name| !room.players.get(name).is_some_and(Player::is_in_room);
        self.has_counted_a_leaver |= winners.union(&at_root).any(has_left);
    }
}

/// Everyone who has begun a skill is on its bar for as long as they can come back to it.
pub fn check_bars(room: &Room, board: &Board, step: &Step) {
    let Some(bars) = &board.practice else {
        return assert!(room.lesson.practice.is_none(), "after {step:?}");
    };
    let can_come_back = |player: &&Player| match player.student {
        Some(_) => player.presence != Presence::Removed,
        None => player.is_in_room() && !player.is_watching_class,
    };
    let league = room.players.iter().filter(|player| player.bot == bars.of_bots);
    let progress = league.filter(can_come_back).filter_map(Player::progress);
    let progress: Vec<_> = progress.collect();
    for (bar, skill) in bars.skills.iter().zip(Skill::ALL) {
        let begun = progress.iter().filter(|done| done.of(skill).attempts > 0).count();
        let mastered = progress.iter().filter(|done| done.of(skill).is_mastered()).count();
        assert_eq!(bar.mastered, mastered, "{skill} after {step:?}");
        assert_eq!(bar.mastered + bar.trying, begun, "{skill} after {step:?}");
    }
}
