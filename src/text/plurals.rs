//! A number with its noun.

/// Spells a count with its noun: `1 chip`, `2 chips`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
