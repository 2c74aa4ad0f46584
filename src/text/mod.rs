//! Text that came from outside, and the small jobs of laying it out.

mod files;
mod folding;
mod layout;
mod plurals;
mod safety;

pub use files::{MAX_FILE_BYTES, decode_file, normalize_line_ends, read_small_file};
pub use folding::{fold, fold_char, plain_words};
pub use layout::{cut_short, fill, first_chars};
pub use plurals::counted;
pub use safety::{is_printable, printable, printable_path, tidy};
