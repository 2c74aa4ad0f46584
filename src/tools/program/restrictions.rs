//! The limits and the confinement under which a graded program runs.

use super::Confinement;

#[derive(Clone, Debug)]
#[cfg_attr(windows, expect(dead_code, reason = "only Unix can enforce them"))]
pub struct Restrictions {
    pub cpu_seconds: u64,
    pub memory_mib: u64,
    pub confinement: Option<Confinement>,
}
