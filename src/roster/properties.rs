//! What must hold of any bytes given as a roster, for the fuzzer and the property tests.

use super::{MAX_CHARS, MAX_STUDENTS, read};
use crate::text::{is_printable, tidy};
use std::collections::HashSet;

/// A list gives tidy, bounded students with ids of their own, or a message that is safe to show.
pub fn roster(bytes: &[u8]) {
    let entries = match read(bytes) {
        Ok(entries) => entries,
        Err(why) => return assert!(why.to_string().chars().all(is_printable), "{why:?}"),
    };
    assert!((1..=MAX_STUDENTS).contains(&entries.len()));
    let mut ids = HashSet::new();
    for entry in &entries {
        for text in entry.id.iter().chain([&entry.name]) {
            assert!((1..=MAX_CHARS).contains(&text.chars().count()), "{entry:?}");
            assert_eq!(&tidy(text), text);
        }
        assert!(entry.id.as_ref().is_none_or(|id| ids.insert(id)), "{entry:?} came twice");
    }
}
