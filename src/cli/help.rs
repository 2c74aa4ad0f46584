//! What `nimd -h` leaves out of `nimd --help`, and the examples under each.

use clap::Command;
use std::ffi::OsString;

const FIRST_LESSON_COMMANDS: [&str; 5] = ["play", "solve", "grade", "export", "codes"];

pub const FIRST_EXAMPLES: &str = "\
Examples:
  nimd                      serve; then play with: nc localhost 4000
  nimd --room 7b            a class that lasts; type help at its prompt

nimd --help has every command and setting.";

pub const EXAMPLES: &str = "\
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

/// clap can keep a flag out of the short help, but a subcommand only out of all help.
pub fn for_arguments(command: Command, arguments: &[OsString]) -> Command {
    if !arguments.iter().any(|argument| argument == "-h") {
        return command;
    }
    command.mut_subcommands(|subcommand| {
        let is_for_later = !FIRST_LESSON_COMMANDS.contains(&subcommand.get_name());
        subcommand.hide(is_for_later)
    })
}
