//! One game as one reader sees it: which side is "you", and who the other is.

use crate::game::{ChipRow, Setup, Side};
use crate::room::{GameHeading, Who};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// To a watcher, "you" is the player being watched.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    You,
    Opponent,
}

/// A game as one reader sees it.
#[derive(Clone, Copy)]
pub struct Perspective<'a> {
    pub game: &'a GameHeading,
    pub watching: bool,
    pub chip_row: &'a ChipRow,
    pub classic: bool,
}

impl Perspective<'_> {
    pub fn setup(&self) -> &Setup {
        &self.game.setup
    }

    pub fn by(&self, side: Side) -> By {
        if side == self.game.side { By::You } else { By::Opponent }
    }

    /// The player on that side, or `None` for the computer.
    pub fn who(&self, by: By) -> Option<Who> {
        self.game.who(if by == By::You { self.game.side } else { self.game.side.other() })
    }
}

impl Serialize for Perspective<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let players = [By::You, By::Opponent].map(|by| self.who(by));
        let name =
            |who: &Option<Who>| who.as_ref().map_or("computer".into(), |who| who.name.to_string());
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("id", &self.game.id)?;
        fields.serialize_entry("game", &self.setup().as_seen_by(self.game.side))?;
        fields.serialize_entry("players", &players.each_ref().map(name))?;
        fields.serialize_entry("bots", &players.map(|who| who.is_some_and(|who| who.bot)))?;
        fields.serialize_entry("watching", &self.watching)?;
        fields.end()
    }
}
