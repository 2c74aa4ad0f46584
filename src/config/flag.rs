//! How a setting is offered on the command line.

pub struct Flag {
    /// What help calls the value. A switch has none.
    pub value_name: Option<&'static str>,
    /// A value to show for a setting that is unset by default.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "only the test that writes the docs reads it")
    )]
    pub(super) example: &'static str,
    pub(super) uses: &'static [Use],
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
