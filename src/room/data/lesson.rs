//! What the teacher has set.

use super::live_game::GameId;
use super::practice::Course;
use crate::game::{Setup, Spec};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub game: Spec,
    /// While this is set, it is what newcomers start on and what a lock holds everyone to.
    #[serde(default)]
    pub practice: Option<Course>,
    pub think_delay: Duration,
    pub switches: Switches,
    pub announcement: Option<Arc<str>>,
    /// A finished game on the projector, and how many of its moves are shown.
    pub replay: Option<(GameId, usize)>,
    /// The game of the last Pair up, until the teacher sets another.
    pub round: Option<Setup>,
    /// What the server was last started with, and a new lesson begins with.
    #[serde(rename = "opening")]
    pub defaults: LessonDefaults,
}

/// Each switch is a field of [`Switches`], of [`SwitchChange`], and so of the teacher's API.
macro_rules! switches {
    ($($(#[$about:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Switches {
            $($(#[$about])* pub $name: bool,)*
        }

        /// A field that is `None` leaves its switch unchanged.
        #[derive(Clone, Copy, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct SwitchChange {
            #[serde(default, deserialize_with = "crate::config::read_time")]
            pub think_delay: Option<Duration>,
            $(pub $name: Option<bool>,)*
        }

        impl Lesson {
            pub fn change(&mut self, change: SwitchChange) {
                self.think_delay = change.think_delay.unwrap_or(self.think_delay);
                $(self.switches.$name = change.$name.unwrap_or(self.switches.$name);)*
            }
        }
    };
}

switches! {
    paused,
    /// Only the lesson's game may be played.
    locked,
    /// Only those with a code get in.
    closed,
    hints,
    show_names,
    /// The class's tree shows its winning lines.
    reveal,
}

/// The settings that a lesson begins with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonDefaults {
    pub game: Spec,
    pub think_delay: Duration,
    pub hints: bool,
    pub show_names: bool,
}

impl Lesson {
    /// What the class has been set, as a player would type it.
    pub fn title(&self) -> String {
        match self.practice.map(|course| course.skill) {
            Some(Some(skill)) => format!("practice {skill}"),
            Some(None) => "practice".to_owned(),
            None => self.game.title(),
        }
    }

    pub fn new(defaults: LessonDefaults) -> Self {
        let LessonDefaults { game, think_delay, hints, show_names } = defaults;
        let switches = Switches { hints, show_names, ..Switches::default() };
        Self {
            game,
            practice: None,
            think_delay,
            switches,
            announcement: None,
            replay: None,
            round: None,
            defaults,
        }
    }
}
