//! Reads what people and phones type: numbers, moves, names, codes and commands.
//!
//! What has one meaning is accepted, and nothing is read in part. `--classic` reads its answers
//! with `answer` alone, and knows none of the other forms.

mod answer;
mod command;
mod spoken;

pub use answer::{Choice, read_choice, read_count, read_squares};
pub use command::{Command, is_mistyped_teach, nearest_command, nearest_word};
pub use spoken::{
    as_plain, is_wordy, read_bare_code, read_code, read_order, read_spoken_move, split_name,
    split_word,
};

/// Whether a line could be meant as a move in some game.
pub fn looks_like_move(typed: &str) -> bool {
    let typed = as_plain(typed);
    read_choice(&typed)
        .pile
        .or_else(|| read_count(&typed))
        .or_else(|| read_squares(&typed))
        .is_some()
        || read_spoken_move(&typed).is_some()
}
