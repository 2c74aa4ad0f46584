//! What the play page needs in order to offer only what would work, and to show a match's clock.

use crate::game::Side;
use crate::game::practice::Skill;
use crate::room::activities::practice;
use crate::room::data::name::Name;
use crate::room::rules::lobby;
use crate::room::state::Room;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct Controls {
    /// What the lesson does not allow this player now.
    refused: Vec<Control>,
    clock: Option<Countdown>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Control {
    Hint,
    Name,
    /// Choosing a game other than the room's.
    Games,
    Match,
    Practice,
    /// Choosing a skill other than the one that is set.
    Skills,
}

/// The time limit that is running in a match.
#[derive(Serialize)]
#[serde(tag = "until", rename_all = "snake_case")]
enum Countdown {
    Move { seconds: u64 },
    Return { seconds: u64 },
}

impl Room {
    pub fn controls_of(&self, name: Name) -> Option<Controls> {
        let is_forbidden = |skill| practice::check_lock(self, skill).is_err();
        let refusals = [
            (Control::Hint, self.check_hints().is_err()),
            (Control::Name, self.players.get(name)?.name_fixed),
            (Control::Games, self.lesson.switches.locked),
            (Control::Match, lobby::match_game(self, None).is_err()),
            (Control::Practice, is_forbidden(None)),
            (Control::Skills, Skill::ALL.into_iter().map(Some).any(is_forbidden)),
        ];
        let mut refused = Vec::new();
        for (control, is_refused) in refusals {
            if is_refused {
                refused.push(control);
            }
        }
        Some(Controls { refused, clock: self.countdown_of(name) })
    }

    fn countdown_of(&self, name: Name) -> Option<Countdown> {
        let (live, _) = self.open_game_of(name)?;
        if self.is_paused() || live.is_held() {
            return None;
        }
        let whole_seconds = |left: Duration| left.as_secs_f64().round() as u64;
        if let Some(left) = Side::BOTH.into_iter().find_map(|side| self.wait_for(live, side)) {
            return Some(Countdown::Return { seconds: whole_seconds(left) });
        }
        let left = live.clock.as_ref()?.at(self.time()).turn_left(self.policy.turn_timeout)?;
        Some(Countdown::Move { seconds: whole_seconds(left) })
    }
}
