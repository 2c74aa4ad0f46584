//! What is known about one setting, for the flags, the environment and the file.

use super::Settings;

pub struct Key {
    pub name: &'static str,
    /// The heading that it stands under in `--help`.
    pub group: &'static str,
    pub flag: Flag,
    /// The lines of its comment in the table. The first is a summary, with no full stop.
    pub(super) comment: &'static [&'static str],
    pub(super) set: fn(&mut Settings, &str) -> Result<(), String>,
    pub(super) get: fn(&Settings) -> Option<toml::Value>,
    pub(super) differs: fn(&Settings, &Settings) -> bool,
}

pub struct Flag {
    /// What help calls the value. A switch has none.
    pub value_name: Option<&'static str>,
    /// A value to show for a setting that is unset by default.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "only the test that writes the docs reads it")
    )]
    pub(super) example: &'static str,
    uses: &'static [Use],
}

/// Where a setting appears, besides a server's `--help`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// `nimd -h` lists it.
    FirstLesson,
    /// It means something when an assignment file is served.
    Assignment,
    Play,
    Check,
}

impl Flag {
    pub(super) const SWITCH: Self = Self { value_name: None, example: "", uses: &[] };

    pub(super) const fn takes(value_name: &'static str) -> Self {
        Self { value_name: Some(value_name), ..Self::SWITCH }
    }

    pub(super) const fn such_as(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(super) const fn used_in(self, uses: &'static [Use]) -> Self {
        Self { uses, ..self }
    }
}

impl Key {
    pub fn help(&self) -> &'static str {
        self.comment[0].trim()
    }

    pub fn is_used_in(&self, place: Use) -> bool {
        self.flag.uses.contains(&place)
    }

    pub fn flag_name(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn variable(&self) -> String {
        format!("NIMD_{}", self.name.to_uppercase())
    }
}
