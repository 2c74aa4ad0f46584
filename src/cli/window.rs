//! The size of the window that nimd runs in.

pub struct Window {
    pub columns: usize,
    pub rows: usize,
}

/// Returns `None` if there is no terminal, or if no window is attached to it, which gives it a size
/// of zero.
pub fn measure() -> Option<Window> {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => {
            Some(Window { columns: columns.into(), rows: rows.into() })
        }
        _ => None,
    }
}
