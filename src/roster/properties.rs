//! What must hold of any bytes given as a roster, for the fuzzer and the property tests.

use super::{Choice, MAX_CHARS, MAX_STUDENTS, preview};
use crate::text::{is_printable, tidy};
use std::collections::HashSet;

/// A list gives tidy, bounded students with ids of their own, or a message that is safe to show.
pub fn roster(bytes: &[u8]) {
    for (name, id) in [("", ""), ("2,1", "none"), ("name", "2")] {
        check(bytes, &Choice { name: Some(name.into()), id: Some(id.into()), ..Choice::default() });
    }
}

fn check(bytes: &[u8], choice: &Choice) {
    let list = match preview(bytes, choice) {
        Ok(list) => list,
        Err(why) => {
            let message = why.explain(|option, value| format!("{option}={value}"));
            return assert!(message.chars().all(is_printable), "{why:?}");
        }
    };
    let sentences = list.describe(&[]).concat();
    assert!(sentences.chars().all(is_printable), "{sentences:?}");
    assert!((1..=MAX_STUDENTS).contains(&list.entries.len()));
    let mut ids = HashSet::new();
    for entry in &list.entries {
        for text in entry.id.iter().chain([&entry.name]) {
            assert!((1..=MAX_CHARS).contains(&text.chars().count()), "{entry:?}");
            assert_eq!(&tidy(text), text);
        }
        assert!(entry.id.as_ref().is_none_or(|id| ids.insert(id)), "{entry:?} came twice");
    }
}
