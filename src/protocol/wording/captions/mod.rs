//! The words that the play page shows around its drawing of the game.
//!
//! A page is sent these beside a message's text, as `captions`, and only lays them out. They are
//! worked out from the message alone, and for no other reader.

mod game;
mod lists;
mod practice;
mod room;
mod tournament;

pub(super) use game::of_game_message;
pub(super) use room::of_message;

use serde::Serialize;

/// `shapes.js` says which message has which.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Captions {
    Status(Status),
    /// A line that the page keeps in sight, outside the transcript.
    Notice {
        notice: String,
    },
    Start(game::Start),
    Move {
        last_move: String,
    },
    Result(game::Ending),
    Puzzle(practice::Puzzle),
    Progress(practice::Progress),
    Tournament(tournament::Strip),
    Challenge(room::Challenge),
    Goodbye(room::Goodbye),
    Who(lists::Roll),
    Scores(lists::Scores),
    Standings(lists::Standings),
}

/// The few words above the game that say what is going on.
#[derive(Serialize)]
pub struct Status {
    headline: String,
    detail: String,
}

impl Status {
    fn new(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { headline: headline.into(), detail: detail.into() }
    }
}

fn hint_notice(advice: &str) -> Captions {
    Captions::Notice { notice: format!("Hint: {advice}") }
}

#[cfg(test)]
mod tests {
    use crate::protocol::{Client, Message, MessageWriter, Prompt};
    use serde_json::Value;

    fn size_prompt(client: Client, bot: bool) -> Value {
        let mut writer = MessageWriter::new(client, false);
        writer.bot = bot;
        writer.ask(&Message::Prompt(Prompt::Size));
        serde_json::from_str(&writer.take()).unwrap()
    }

    #[test]
    fn a_page_is_sent_captions_and_a_bot_is_not() {
        let captions = &size_prompt(Client::Browser, false)["captions"];
        assert_eq!(captions["headline"], "How many chips in each pile?");
        for client in [Client::Browser, Client::Socket] {
            assert_eq!(size_prompt(client, true).get("captions"), None);
        }
    }
}
