//! Follows the bot protocol, and checks each message against the rules.

use crate::game::{Move, Piles, Rules, Spec};
use anyhow::{Context, bail, ensure};
use serde::Deserialize;

/// Any message from the server, with only the fields that a bot uses.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Heard {
    #[serde(rename = "type")]
    pub message_type: String,
    pub text: String,
    /// What a prompt asks for.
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
    game: Option<Game>,
    /// The bot's own move, until the server reports it.
    sent: Option<Move>,
}

struct Game {
    id: u64,
    rules: Rules,
    piles: Piles,
    is_my_turn: bool,
}

impl Referee {
    /// Chooses the bot's move: a winning one if there is one, unless it `is_careless`.
    pub fn choose(&mut self, is_careless: bool) -> Option<Move> {
        let Game { rules, piles, .. } = self.game.as_ref()?;
        let winning = if is_careless { None } else { rules.winning_moves(piles).next() };
        self.sent = winning.or_else(|| fastrand::choice(rules.moves(*piles).collect::<Vec<_>>()));
        self.sent
    }

    /// Forgets the move that was sent, since an interruption may have made it answer another prompt.
    pub fn excuse_next_move(&mut self) {
        self.sent = None;
    }

    /// Fails if the message does not follow from the rules and the game so far.
    pub fn hear(&mut self, heard: &Heard) -> anyhow::Result<()> {
        // The first game may have begun before `bot` was typed, and then has no start.
        let is_game_under_way = heard.is_move_prompt() && self.game.is_none();
        if heard.message_type == "start" || is_game_under_way {
            self.game = Some(Game::told_by(heard)?);
            return Ok(());
        }
        let Some(game) = self.game.as_mut().filter(|game| game.id == heard.id) else {
            ensure!(!heard.is_move_prompt(), "a move was asked for in a game that never started");
            return Ok(());
        };
        match heard.message_type.as_str() {
            "move" => {
                let sent = if game.is_my_turn { self.sent.take() } else { None };
                game.play(heard, sent)?;
            }
            "result" if heard.reason == "last_move" => game.check_result(heard)?,
            "prompt" => {
                let may_move = game.is_my_turn && !game.rules.is_over(&game.piles);
                ensure!(may_move, "a move was asked for out of turn");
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

impl Heard {
    fn is_move_prompt(&self) -> bool {
        self.message_type == "prompt" && self.kind == "move"
    }
}

impl Game {
    fn told_by(heard: &Heard) -> anyhow::Result<Self> {
        Ok(Self {
            id: heard.id,
            rules: heard.game.parse::<Spec>()?.rules(),
            piles: Piles::new(&heard.piles).context("a game has impossible piles")?,
            is_my_turn: heard.is_move_prompt() || heard.first == "you",
        })
    }

    /// Plays the move that the server reports. If the bot has `sent` one, it must be that one.
    fn play(&mut self, heard: &Heard, sent: Option<Move>) -> anyhow::Result<()> {
        let (Some(pile), Some(count)) = (heard.pile, heard.count) else {
            bail!("a move has no pile or count");
        };
        let played = Move { pile, count };
        let is_mine = heard.by == "you";
        ensure!(is_mine == self.is_my_turn, "a move was made out of turn");
        ensure!(sent.is_none_or(|sent| sent == played), "another move was played than was sent");
        self.piles = self.rules.play(&self.piles, played).context("an illegal move was played")?;
        self.is_my_turn = !self.is_my_turn;
        Ok(())
    }

    fn check_result(&self, heard: &Heard) -> anyhow::Result<()> {
        ensure!(self.rules.is_over(&self.piles), "a game ended with chips left to take");
        let i_moved_last = !self.is_my_turn;
        let i_won = if self.rules.misere() { !i_moved_last } else { i_moved_last };
        let winner = if i_won { "you" } else { "opponent" };
        ensure!(heard.winner.as_deref() == Some(winner), "the wrong side won");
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
