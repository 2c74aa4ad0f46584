//! `nimd check`.

use super::block_on;
use super::flags::{Flags, KeySet, ServerKeys};
use crate::client::{Transcript, check, connect};
use crate::config::Value;
use crate::text::{decode_file, printable};
use crate::{Server, Settings};
use anyhow::Context;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Play transcripts against a server, and compare what it says
#[derive(clap::Args)]
#[command(after_help = "\
A transcript is the screen as it looks, with what is typed in [[ ]]. A line that begins with #
is a comment, and a line of only ... skips any output.

The status is 0 if all match, 1 for a mismatch, and 2 if a server or a file cannot be reached.

Examples:
  nimd check --classic chips.txt
  nimd check --connect localhost:5000 chips.txt")]
pub struct Check {
    /// Transcripts; each gets a connection of its own
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The server to check; without it, nimd starts its own, with no think delay
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    /// How long to wait for each prompt
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = Duration::read, allow_hyphen_values = true)]
    timeout: Duration,
    #[command(flatten)]
    flags: Flags<CheckKeys>,
}

struct CheckKeys;

impl KeySet for CheckKeys {
    fn offers(name: &str) -> bool {
        ["game", "classic", "chip", "hints", "seed"].contains(&name)
    }
}

impl Check {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<bool> {
        let read = |file: &PathBuf| read(file).with_context(|| name_of(file));
        let transcripts = self.files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        block_on(self.check_all(&transcripts, self.flags.settings(outer)?))?
    }

    async fn check_all(
        &self,
        transcripts: &[Transcript],
        settings: Settings,
    ) -> anyhow::Result<bool> {
        let mut all_match = true;
        for (file, transcript) in self.files.iter().zip(transcripts) {
            let address = match &self.connect {
                Some(address) => address.clone(),
                None => start_server(&settings).await?,
            };
            let outcome =
                check(transcript, connect(&address, self.timeout).await?, self.timeout).await;
            all_match &= outcome.is_ok();
            // The status must not depend on whether anyone reads the report.
            let _ = match outcome {
                Ok(()) => writeln!(io::stdout(), "{}: ok", name_of(file)),
                Err(mismatch) => writeln!(io::stdout(), "{}:{mismatch}", name_of(file)),
            };
        }
        Ok(all_match)
    }
}

fn name_of(file: &Path) -> String {
    printable(&file.display().to_string())
}

fn read(file: &Path) -> anyhow::Result<Transcript> {
    Ok(decode_file(&std::fs::read(file)?)?.parse()?)
}

/// A new server for each transcript, so that none depends on the scores that another left.
async fn start_server(settings: &Settings) -> anyhow::Result<String> {
    let listen = (Ipv4Addr::LOCALHOST, 0).into();
    let own = Settings {
        listen,
        think_delay: Duration::ZERO,
        classroom: false,
        db: None,
        web: None,
        ..settings.clone()
    };
    let server = Server::bind(own).await?;
    let address = server.local_addr().to_string();
    tokio::spawn(server.run(std::future::pending()));
    Ok(address)
}
