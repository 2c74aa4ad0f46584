//! Chooses what the menu after a game offers.

use super::input::Command;
use crate::game::Spec;
use crate::protocol::{MENU, MenuItem, PUZZLE_MENU, TOURNAMENT_MENU};
use crate::room::{Profile, Purpose};

/// Only what is allowed. Each choice keeps its number whatever else is left out.
pub fn menu_after(
    purpose: Purpose,
    profile: Option<&Profile>,
    has_other_players: bool,
) -> Vec<MenuItem> {
    if purpose.skill().is_some() {
        return PUZZLE_MENU.to_vec();
    }
    if profile.is_some_and(|profile| profile.awaits_round) {
        return TOURNAMENT_MENU.to_vec();
    }
    let locked = profile.filter(|profile| profile.locked);
    if locked.is_none() && has_other_players {
        return MENU.to_vec();
    }
    let is_allowed = |command: Command<'_>| {
        (has_other_players || !command.needs_server())
            && locked.is_none_or(|profile| is_allowed_under_lock(command, profile))
    };
    let items = MENU.iter().filter(|item| Command::read(item.command).is_none_or(is_allowed));
    items.copied().collect()
}

fn is_allowed_under_lock(command: Command<'_>, profile: &Profile) -> bool {
    match command {
        Command::Practice(_) => profile.has_set_practice,
        Command::Play(_) | Command::Match(_) if profile.has_set_practice => false,
        Command::Play(game) => {
            game.parse::<Spec>().is_ok_and(|game| profile.room_game.covers(&game))
        }
        _ => true,
    }
}
