//! How games are saved and read back. What is read is checked as if a player had typed it.

use super::{Game, Move, Piles, Setup, Spec};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Spec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Spec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spec::deserialize(deserializer)?.setup().map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Piles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let counts = Vec::deserialize(deserializer)?;
        Self::new(&counts).ok_or_else(|| D::Error::custom(format!("{counts:?} is not a position")))
    }
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    setup: Setup,
    /// Each is a pile and a count.
    #[serde(default)]
    moves: Vec<(u8, u16)>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.moves().iter().map(|played| (played.pile, played.count)).collect();
        SavedGame { setup: *self.setup(), moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedGame { setup, moves } = SavedGame::deserialize(deserializer)?;
        let mut game = Self::new(setup);
        for (number, (pile, count)) in (1..).zip(moves) {
            game.play(Move { pile, count })
                .map_err(|why| D::Error::custom(format!("move {number} of {setup}: {why}")))?;
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Side;
    use super::*;
    use serde_json::{from_value, json, to_value};

    #[test]
    fn a_game_is_saved_as_its_setup_and_moves() {
        let mut game = Game::new(Setup::named("chips 3 4 5 first=computer level=learner"));
        game.play(Move { pile: 3, count: 2 }).unwrap();
        let saved = json!({"setup": "chips 3 4 5 first=other level=learner", "moves": [[3, 2]]});
        assert_eq!(to_value(&game).unwrap(), saved);
        assert_eq!(from_value::<Game>(saved).unwrap(), game);
        assert_eq!(to_value(Side::BOTH).unwrap(), json!(["host", "rival"]));
    }

    #[test]
    fn what_could_not_be_played_is_refused_with_the_cause() {
        for (saved, cause) in [
            (json!({"setup": "squares", "moves": [[1, 3], [1, 4]]}), "move 2 of squares: that is"),
            (json!({"setup": "squares", "moves": [[0, 1]]}), "no such pile"),
            (json!({"setup": "chips"}), "needs a size"),
            (json!({"setup": "chess"}), "is not a game"),
        ] {
            let error = from_value::<Game>(saved).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        assert!(from_value::<Piles>(json!([1001])).is_err());
        assert_eq!(from_value::<Piles>(json!([0, 2])).ok(), Piles::new(&[0, 2]));
    }
}
