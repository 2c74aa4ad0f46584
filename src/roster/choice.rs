//! What the teacher has said about how to read a list.

use super::headings::key;
use crate::config::{Settings, TextEncoding};

/// Whatever is `None` is worked out, or asked for.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default)]
pub struct Choice {
    /// Headings or column numbers, with commas between. Their cells are joined in that order.
    pub name: Option<String>,
    /// A heading, a column number, or `none`.
    pub id: Option<String>,
    /// A workbook's sheet, by its name or its number.
    pub sheet: Option<String>,
    /// This is used only for text that is neither UTF-8 nor UTF-16, so that it can stay in a settings
    /// file when the list is saved again.
    pub encoding: Option<TextEncoding>,
    /// Whether the first row is a heading. This changes nothing in a list whose headings are recognised.
    pub skip_first_row: Option<bool>,
}

impl From<&Settings> for Choice {
    fn from(settings: &Settings) -> Self {
        Self {
            name: settings.roster_name.clone(),
            id: settings.roster_id.clone(),
            sheet: settings.roster_sheet.clone(),
            encoding: settings.roster_encoding,
            skip_first_row: settings.roster_skip_first_row,
        }
    }
}

impl Choice {
    pub(super) fn name_columns(&self) -> Vec<&str> {
        let columns = self.name.iter().flat_map(|name| name.split(',')).map(str::trim);
        columns.filter(|column| !column.is_empty()).collect()
    }

    /// `None` if nothing was chosen, and an empty list for no ids.
    pub(super) fn id_columns(&self) -> Option<Vec<&str>> {
        let id = self.id.as_deref().map(str::trim).filter(|id| !id.is_empty())?;
        Some(if key(id) == "none" { Vec::new() } else { vec![id] })
    }

    pub(super) fn has_columns(&self) -> bool {
        !self.name_columns().is_empty() || self.id_columns().is_some()
    }

    /// The columns that were chosen by a heading, and not by a number.
    pub(super) fn headings(&self) -> Vec<&str> {
        let all = self.name_columns().into_iter().chain(self.id_columns().unwrap_or_default());
        all.filter(|column| column.parse::<usize>().is_err()).collect()
    }
}
