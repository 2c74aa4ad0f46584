//! Reads what people and phones type: numbers, moves, names, codes and commands.
//!
//! What has one meaning is accepted, and nothing is read in part. `--classic` reads its answers
//! with `answer` alone, and knows none of the other forms.

mod answer;
mod command;
mod line;
mod moves;
mod spoken;

pub use answer::read_count;
pub use command::{
    Command, is_mistyped_teach, nearest_command, nearest_word, read_token, token_in,
};
pub use line::LineReader;
pub use moves::{MoveForms, TypedMove, is_wordy, looks_like_move, read_move, read_size};
pub use spoken::{as_plain, read_code, read_order, split_name, split_word};
