//! Follows the bot protocol, and checks each message against the rules.

use crate::game::{Move, Piles, Rules, Spec};
use anyhow::{Context, bail, ensure};
use serde::Deserialize;

/// Any message from the server, with only the fields that a bot uses.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Heard {
    #[serde(rename = "type")]
    pub class: String,
    pub text: String,
    pub kind: String,
    pub event: String,
    pub reason: String,
    pub code: String,
    pub now: bool,
    pub echo: Option<String>,
    id: u64,
    game: String,
    piles: Vec<u16>,
    first: String,
    by: String,
    pile: Option<u8>,
    count: Option<u16>,
    winner: Option<String>,
}

#[derive(Default)]
pub struct Referee {
    game: Option<Position>,
    sent: Option<Move>,
}

struct Position {
    id: u64,
    rules: Rules,
    piles: Piles,
    is_my_turn: bool,
}

impl Referee {
    /// Our move: the best one or, if `is_careless`, any.
    pub fn choose(&mut self, is_careless: bool) -> Option<Move> {
        let Position { rules, piles, .. } = self.game.as_ref()?;
        let any = || fastrand::choice(rules.moves(*piles).collect::<Vec<_>>());
        self.sent =
            if is_careless { any() } else { rules.winning_moves(piles).next().or_else(any) };
        self.sent
    }

    /// Forgets the move that was sent, since an interruption may have made it answer another prompt.
    pub fn excuse_next_move(&mut self) {
        self.sent = None;
    }

    pub fn hear(&mut self, heard: &Heard) -> anyhow::Result<()> {
        let is_move_prompt = heard.class == "prompt" && heard.kind == "move";
        // The first game may have begun before `bot` was typed.
        if heard.class == "start" || is_move_prompt && self.game.is_none() {
            let rules = heard.game.parse::<Spec>()?.rules();
            let piles = Piles::new(&heard.piles).context("a game has impossible piles")?;
            self.game = Some(Position {
                id: heard.id,
                rules,
                piles,
                is_my_turn: is_move_prompt || heard.first == "you",
            });
            return Ok(());
        }
        let Some(game) = self.game.as_mut().filter(|game| game.id == heard.id) else {
            ensure!(!is_move_prompt, "a move was asked for in a game that never started");
            return Ok(());
        };
        match heard.class.as_str() {
            "move" => {
                let (pile, count) =
                    heard.pile.zip(heard.count).context("a move has no pile or count")?;
                let played = Move { pile, count };
                ensure!((heard.by == "you") == game.is_my_turn, "a move was made out of turn");
                ensure!(
                    !game.is_my_turn || self.sent.take().is_none_or(|sent| sent == played),
                    "another move was played than was sent"
                );
                game.piles =
                    game.rules.play(&game.piles, played).context("an illegal move was played")?;
                game.is_my_turn = !game.is_my_turn;
            }
            "result" if heard.reason == "last_move" => {
                ensure!(game.rules.is_over(&game.piles), "a game ended with chips left to take");
                let winner =
                    if game.is_my_turn == game.rules.misere() { "you" } else { "opponent" };
                ensure!(heard.winner.as_deref() == Some(winner), "the wrong side won");
            }
            "prompt" if !game.is_my_turn || game.rules.is_over(&game.piles) => {
                bail!("a move was asked for out of turn")
            }
            _ => {}
        }
        ensure!(
            heard.piles.is_empty() || heard.piles == game.piles.counts(),
            "the piles do not follow from the moves"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_cheats_is_caught() {
        for (cheat, complaint) in [
            (r#"{"type":"move","id":1,"by":"opponent","pile":2,"count":3}"#, "illegal move"),
            (r#"{"type":"move","id":1,"by":"you","pile":2,"count":1}"#, "out of turn"),
            (
                r#"{"type":"move","id":1,"by":"opponent","pile":2,"count":1,"piles":[0,2]}"#,
                "do not follow",
            ),
            (r#"{"type":"prompt","id":1,"kind":"move","piles":[0,2]}"#, "out of turn"),
            (r#"{"type":"prompt","id":2,"kind":"move","piles":[0,2]}"#, "never started"),
            (r#"{"type":"result","id":1,"winner":"opponent","reason":"last_move"}"#, "chips left"),
        ] {
            let mut referee = Referee::default();
            let mut hear = |json| referee.hear(&serde_json::from_str(json).unwrap());
            hear(r#"{"type":"start","id":1,"game":"chips 2","piles":[2,2],"first":"you"}"#)
                .unwrap();
            hear(r#"{"type":"move","id":1,"by":"you","pile":1,"count":2,"piles":[0,2]}"#).unwrap();
            assert!(hear(cheat).unwrap_err().to_string().contains(complaint), "{cheat}");
        }
    }
}
