//! The command line: one file for each subcommand.

mod check;
mod codes;
mod export;
mod flags;
mod grade;
mod help;
mod load;
mod logging;
mod output;
mod play;
mod prune;
mod serve;
mod slips;
mod solve;
mod teacher_link;
mod terminal;
mod tree;
mod window;

use crate::game::Spec;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use flags::{Flags, ServerKeys};
use help::{EXAMPLES, FIRST_EXAMPLES};
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

/// A multiplayer text server for teaching Nim. With no command, it serves.
#[derive(Parser)]
#[command(name = "nimd", version, args_override_self = true)]
#[command(after_help = FIRST_EXAMPLES, after_long_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    flags: Flags<ServerKeys>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game (the default)
    #[command(after_help = FIRST_EXAMPLES, after_long_help = EXAMPLES)]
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
    if let Some(status) = crate::tools::program::run_as_helper() {
        return status;
    }
    let Cli { flags, command } = read_arguments();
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

/// It exits the process after printing help, or what is wrong with the arguments.
fn read_arguments() -> Cli {
    let arguments = join_game_words(std::env::args_os());
    let matches = help::for_arguments(Cli::command(), &arguments).get_matches_from(arguments);
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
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
            // The script goes into memory first, because the generator panics on a closed pipe.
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
        let continues_game = is_in_game && argument.to_str().is_some_and(Spec::continues_with);
        match joined.last_mut() {
            Some(game) if continues_game => game.extend([" ".into(), argument]),
            _ => joined.push(argument),
        }
    }
    joined
}

/// Runs a future to its end. It does not wait for a thread that is stuck on stdin or a name lookup.
fn block_on<T>(future: impl Future<Output = T>) -> io::Result<T> {
    // With one core there is nothing to steal work from, and the simpler scheduler costs less.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut builder = if cores == 1 {
        tokio::runtime::Builder::new_current_thread()
    } else {
        tokio::runtime::Builder::new_multi_thread()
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
