//! `nimd check`.

use super::block_on;
use super::flags::{Flags, KeySet, ServerKeys};
use crate::config::{Key, Secret, Use, Value};
use crate::text::{decode_file, printable_path, read_small_file};
use crate::tools::check::{Transcript, check, check_players};
use crate::tools::connect::connect;
use crate::tools::program::{CommandLine, Crash, Running, supervise};
use crate::{Server, Settings};
use anyhow::{Context, ensure};
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tokio::time::Instant;

/// Play transcripts against a server or a program, and compare what it says
#[derive(clap::Args)]
#[command(after_help = "\
A transcript is the screen as it looks, with what is typed in [[ ]]. A line that begins with #
is a comment, and a line of only ... skips any output. Within a line, {{...}} stands for any text.
A line such as [[ann]]: says whose screen follows, when there are several players.
One whose first line is the prompt teach> is a teacher.

The status is 0 if all match, 1 for a mismatch, and 2 if a server, program or file cannot be reached.

Examples:
  nimd check --classic chips.txt
  nimd check --connect localhost:5000 chips.txt
  nimd check --run 'java Nim.java' game.txt")]
pub struct Check {
    /// Transcripts; each gets a connection of its own
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The server to check; without it, nimd starts its own, with no think delay
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    /// A program to check instead, started anew for each transcript; FILE.py has its sleeps skipped
    #[arg(long, value_name = "COMMAND", conflicts_with = "connect")]
    run: Option<String>,
    /// With --run: after the transcript, the program must end with status 0
    #[arg(long, requires = "run")]
    must_end: bool,
    /// Accept a prompt with or without spaces at its end
    #[arg(long)]
    loose_prompts: bool,
    /// How long to wait for each prompt
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = Duration::read, allow_hyphen_values = true)]
    timeout: Duration,
    #[command(flatten)]
    flags: Flags<CheckKeys>,
}

/// The error follows a file's name and a colon in the report.
type Outcome = Result<(), String>;

struct CheckKeys;

impl KeySet for CheckKeys {
    fn offers(key: &Key) -> bool {
        key.is_used_in(Use::Check)
    }
}

impl Check {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<bool> {
        let read = |file: &PathBuf| read(file).with_context(|| printable_path(file));
        let mut transcripts = self.files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        if self.loose_prompts {
            transcripts.iter_mut().for_each(Transcript::loosen_prompts);
        }
        let settings = self.flags.unchecked_settings(outer)?.without_class();
        settings.check()?;
        match &self.run {
            Some(command) => self.run_against_program(command, &transcripts),
            None => self.run_against_server(settings, &mut transcripts),
        }
    }

    fn run_against_server(
        &self,
        mut settings: Settings,
        transcripts: &mut [Transcript],
    ) -> anyhow::Result<bool> {
        let can_teach = self.connect.is_none() || settings.teacher_token.is_some();
        let token = settings.teacher_token.get_or_insert_with(Secret::random);
        for (file, transcript) in self.files.iter().zip(transcripts.iter_mut()) {
            if transcript.sign_in_teachers(&token.0) {
                let file = printable_path(file);
                ensure!(can_teach, "{file} has a teacher; give that server's --teacher-token");
                ensure!(
                    !settings.classic,
                    "{file} has a teacher, and --classic has no such command"
                );
            }
        }
        let check_one = async |transcript: &_| self.check_server(transcript, &settings).await;
        block_on(self.check_all(transcripts, check_one))?
    }

    fn run_against_program(
        &self,
        command: &str,
        transcripts: &[Transcript],
    ) -> anyhow::Result<bool> {
        for (file, transcript) in self.files.iter().zip(transcripts) {
            ensure!(
                transcript.players.len() == 1,
                "{} has several players, and a program has one keyboard; use --connect",
                printable_path(file)
            );
        }
        let command = CommandLine::parse(command)?;
        let check_one = async |transcript: &_| self.check_program(transcript, &command).await;
        block_on(supervise(self.check_all(transcripts, check_one)))?
    }

    async fn check_all(
        &self,
        transcripts: &[Transcript],
        check_one: impl AsyncFn(&Transcript) -> anyhow::Result<Outcome>,
    ) -> anyhow::Result<bool> {
        let mut all_match = true;
        for (file, transcript) in self.files.iter().zip(transcripts) {
            let outcome = check_one(transcript).await?;
            all_match &= outcome.is_ok();
            // The status must not depend on whether anyone reads the report.
            let _ = match outcome {
                Ok(()) => writeln!(io::stdout(), "{}: ok", printable_path(file)),
                Err(mismatch) => writeln!(io::stdout(), "{}:{mismatch}", printable_path(file)),
            };
        }
        Ok(all_match)
    }

    async fn check_server(
        &self,
        transcript: &Transcript,
        settings: &Settings,
    ) -> anyhow::Result<Outcome> {
        let address = match &self.connect {
            Some(address) => address.clone(),
            None => start_server(settings).await?,
        };
        let connect = async || connect(&address, self.timeout).await;
        let outcome = check_players(transcript, connect, self.timeout).await?;
        Ok(outcome.map_err(|mismatch| mismatch.to_string()))
    }

    async fn check_program(
        &self,
        transcript: &Transcript,
        command: &CommandLine,
    ) -> anyhow::Result<Outcome> {
        let mut program = Running::start(command).context("cannot start the program")?;
        let terminal = tokio::io::join(&mut program.screen, &mut program.keyboard);
        Ok(match check(transcript, terminal, self.timeout).await {
            Err(mut mismatch) => {
                mismatch.blame_program(program.failure().await);
                Err(mismatch.to_string())
            }
            Ok(()) if self.must_end => clean_end(&mut program, self.timeout).await,
            Ok(()) => Ok(()),
        })
    }
}

async fn clean_end(program: &mut Running, patience: Duration) -> Outcome {
    let mut output = Vec::new();
    let what = match program.finish(&mut output, Instant::now() + patience).await {
        Some(status) if status.success() => return Ok(()),
        Some(status) => Crash::of(status, &String::from_utf8_lossy(&output)).to_string(),
        None => format!("did not end in {}", humantime::format_duration(patience)),
    };
    Err(format!(" after the last line, the program {what}"))
}

fn read(file: &Path) -> anyhow::Result<Transcript> {
    let bytes =
        read_small_file(file)?.context("this is too large for a transcript; the most is 1 MiB")?;
    Ok(decode_file(&bytes)?.parse()?)
}

/// Each transcript gets a new server, so that none depends on the scores that another left.
async fn start_server(settings: &Settings) -> anyhow::Result<String> {
    let listen = (Ipv4Addr::LOCALHOST, 0).into();
    let own = Settings { listen, think_delay: Duration::ZERO, ..settings.clone() };
    let server = Server::bind(own).await?;
    let address = server.local_addr().to_string();
    tokio::spawn(server.run(std::future::pending()));
    Ok(address)
}
