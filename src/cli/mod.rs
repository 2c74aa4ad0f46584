//! The command line: one file for each subcommand.

mod check;
mod codes;
mod export;
mod flags;
mod grade;
mod load;
mod logging;
mod output;
mod play;
mod prune;
mod serve;
mod solve;
mod teacher_link;
mod terminal;
mod tree;

use crate::game::Spec;
use crate::text::printable;
use clap::{CommandFactory, Parser, Subcommand};
use flags::{Flags, ServerKeys};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  nimd                                  serve; then play with: nc localhost 4000
  nimd --classroom --room 7b --open     a lesson: records, the board and the teacher's console
  nimd --classic --game squares         one assignment, word for word
  nimd play chips 3 4 5 misere          play here, with no network
  nimd solve squares 21                 who wins, and how
  nimd tree squares --format svg        the decision tree, for a slide
  nimd grade chips my_game.py           what is wrong with a solution of the assignment
  nimd export -o results.csv            the last run, by player

Each setting is also an environment variable (NIMD_THINK_DELAY) and a key of the --config file
(think_delay). A flag beats the environment, which beats the file.";

/// A multiplayer text server for teaching the game of Nim. With no command, it serves.
#[derive(Parser)]
#[command(name = "nimd", version, after_help = EXAMPLES, args_override_self = true)]
struct Cli {
    #[command(flatten)]
    flags: Flags<ServerKeys>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game (the default)
    #[command(after_help = EXAMPLES)]
    Serve(Flags<ServerKeys>),
    Play(play::Play),
    Solve(solve::Solve),
    Tree(tree::DrawTree),
    Check(check::Check),
    Grade(grade::Grade),
    Load(load::Load),
    Export(export::ExportRecords),
    Codes(codes::Codes),
    Prune(prune::Prune),
    /// Print the settings in force, as TOML that --config reads back
    #[command(after_help = "Example:\n  nimd config --think-delay 1 > lesson.toml")]
    Config(Flags<ServerKeys>),
    /// Print a script that completes nimd's arguments in a shell
    #[command(after_help = "Example:\n  source <(nimd completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The whole program. It is public only for `main.rs`, and is no part of the library's promise.
pub fn main() -> ExitCode {
    if let Some(status) = crate::program::run_as_helper() {
        return status;
    }
    let Cli { flags, command } = Cli::parse_from(join_game_words(std::env::args_os()));
    // These keep status 1 for a wrong answer, so that a script can tell that from other trouble.
    let trouble = if matches!(command, Some(Command::Check(_) | Command::Grade(_))) {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    };
    match run(&flags, command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(is_closed_pipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "nimd: {error:#}");
            trouble
        }
    }
}

/// Returns whether what was checked, if anything, was right.
fn run(outer: &Flags<ServerKeys>, command: Option<Command>) -> anyhow::Result<bool> {
    match command.unwrap_or_else(|| Command::Serve(Flags::default())) {
        Command::Serve(flags) => serve::run(flags.settings(outer)?)?,
        Command::Play(play) => play.run(outer)?,
        Command::Solve(solve) => solve.run()?,
        Command::Tree(tree) => tree.run()?,
        Command::Check(check) => return check.run(outer),
        Command::Grade(grade) => return grade.run(),
        Command::Load(load) => return load.run(),
        Command::Export(export) => export.run(outer)?,
        Command::Codes(codes) => codes.run(outer)?,
        Command::Prune(prune) => prune.run(outer)?,
        Command::Config(flags) => {
            io::stdout().write_all(flags.settings(outer)?.to_toml().as_bytes())?
        }
        Command::Completions { shell } => {
            // Into memory first, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nimd", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(true)
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Lets `--game chips 3 4 5` go unquoted, and still leaves `--game chips FILE` its file.
fn join_game_words(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    for argument in arguments {
        let is_in_game = match joined.as_slice() {
            [.., flag, _] if flag == "--game" => true,
            [.., last] => last.to_string_lossy().starts_with("--game="),
            [] => false,
        };
        match joined
            .last_mut()
            .filter(|_| is_in_game && argument.to_str().is_some_and(Spec::continues_with))
        {
            Some(game) => game.extend([" ".into(), argument]),
            None => joined.push(argument),
        }
    }
    joined
}

fn name_of(file: &Path) -> String {
    printable(&file.display().to_string())
}

/// Runs a future to its end. It does not wait for a thread that is stuck on stdin or a name lookup.
fn block_on<T>(future: impl Future<Output = T>) -> io::Result<T> {
    // With one core there is nothing to steal work from, and the simpler scheduler costs less.
    let mut builder = match std::thread::available_parallelism().map_or(1, usize::from) {
        1 => tokio::runtime::Builder::new_current_thread(),
        _ => tokio::runtime::Builder::new_multi_thread(),
    };
    let runtime = builder.enable_all().build()?;
    let output = runtime.block_on(future);
    runtime.shutdown_background();
    Ok(output)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_line_is_well_formed() {
        Cli::command().debug_assert();
    }

    #[test]
    fn a_game_takes_its_own_words_and_no_others() {
        let join = |line: &str| join_game_words(line.split(' ').map(OsString::from));
        assert_eq!(
            join("check --game chips 3 4 max=2 a.txt 5"),
            ["check", "--game", "chips 3 4 max=2", "a.txt", "5"]
        );
        assert_eq!(join("--game=squares 7 misere serve"), ["--game=squares 7 misere", "serve"]);
    }
}
