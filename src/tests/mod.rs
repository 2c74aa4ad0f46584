//! Tests that span modules. None of this is in the program.

#[cfg(test)]
pub mod docs;
pub mod fuzzing;
#[cfg(test)]
mod grading;
#[cfg(test)]
mod scenarios;
