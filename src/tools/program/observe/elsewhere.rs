//! Systems other than Linux tell nothing about what a program is doing.

use super::Activity;
use super::system::Screen;

pub fn activity(_program: u32) -> Activity {
    Activity::Unknown
}

pub fn is_one_thread(_program: u32) -> bool {
    false
}

pub fn is_readable(_screen: &Screen) -> bool {
    false
}
