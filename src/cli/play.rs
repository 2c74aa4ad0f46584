//! `nimd play`.

use super::block_on;
use super::flags::{Flags, KeySet, ServerKeys};
use crate::assignment::{Assignment, ReadFor};
use crate::config::{Key, Use};
use crate::dialogue::{AssignmentDialogue, Dialogue, Introduction};
use crate::driver::drive;
use crate::hub::{Hub, read_calendar};
use crate::net::telnet_inputs;
use crate::protocol::Client;
use crate::room::TeacherAction;
use std::io;
use std::sync::Arc;
use std::time::Duration;

/// Play in this terminal, with no network
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nimd play\n  nimd play practice\n  nimd play squares --classic\n  nimd play chips 3 4 5 misere first=computer\n  nimd play --assignment pebbles.toml"
)]
pub struct Play {
    /// The game, such as squares or chips 3 4 5; or practice
    #[arg(value_name = "GAME", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    flags: Flags<PlayKeys>,
}

struct PlayKeys;

impl KeySet for PlayKeys {
    fn offers(key: &Key) -> bool {
        key.is_used_in(Use::Play)
    }
}

impl Play {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let mut settings = self.flags.unchecked_settings(outer)?.without_class();
        anyhow::ensure!(
            settings.assignment.is_none() || self.words.is_empty(),
            "the file of --assignment names the game; leave out one of them"
        );
        let practice = match self.words.split_first() {
            Some((first, skill)) if first.eq_ignore_ascii_case("practice") => {
                let skill = if skill.is_empty() { None } else { Some(skill.join(" ").parse()?) };
                Some(TeacherAction::SetPractice { skill, lock: None })
            }
            Some(_) => {
                settings.game = self.words.join(" ").parse()?;
                None
            }
            None => None,
        };
        settings.check()?;
        let load = |file| Assignment::load(file, ReadFor::Serving);
        let assignment = settings.assignment.as_deref().map(load).transpose()?;
        settings.idle_timeout = Duration::ZERO;
        settings.write_timeout = Duration::ZERO;
        let hub = Arc::new(Hub::new(settings, None));
        if let Some(practice) = practice {
            hub.teach(practice)?;
        }
        Ok(block_on(play(hub, assignment))??)
    }
}

async fn play(hub: Arc<Hub>, assignment: Option<Assignment>) -> io::Result<()> {
    // The telnet decoder reads stdin too, because piped files have the same BOMs and line ends.
    let mut inputs = telnet_inputs(tokio::io::stdin());
    let mut output = tokio::io::stdout();
    if let Some(assignment) = assignment {
        let mut dialogue = AssignmentDialogue::new(Arc::new(assignment), hub, Client::Terminal);
        return drive(&mut dialogue, &mut inputs, &mut output).await;
    }
    let mut dialogue = Dialogue::new(hub.clone(), Client::Terminal, Introduction::default());
    tokio::select! {
        outcome = drive(&mut dialogue, &mut inputs, &mut output) => outcome,
        () = hub.keep_time(read_calendar) => Ok(()),
    }
}
