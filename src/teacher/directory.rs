//! Finds the player whom the teacher means: by generated name, whole real name or roster id.

use crate::dialogue::{split_name, split_word};
use crate::hub::Hub;
use crate::room::{Name, PlayerRow, TeacherError, Who};
use crate::text::tidy;
use anyhow::{anyhow, bail};

/// With more names than this that have the typed text in them, none is suggested.
const MOST_SUGGESTED: usize = 3;

/// A copy of the teacher's list, with the removed players too.
pub struct Directory(Vec<PlayerRow>);

impl Directory {
    pub fn of(hub: &Hub) -> Self {
        Self(hub.player_rows(true))
    }

    /// A generated name need not be on the list, since it may still be on the board.
    pub fn find(&self, typed: &str) -> anyhow::Result<Name> {
        if let Some((name, "")) = split_name(typed) {
            return Ok(name);
        }
        match self.known_as(typed)[..] {
            [name] => Ok(name),
            [] => Err(self.nobody_is(typed)),
            ref several => bail!(
                "{} are called that. Use a generated name, such as {}.",
                several.len(),
                several[0]
            ),
        }
    }

    /// The player whom the first of these words name, and the words after those.
    pub fn find_first<'a>(&self, words: &'a str) -> anyhow::Result<(Name, &'a str)> {
        let (first_word, rest) = split_word(words);
        if let Some((name, "")) = split_name(first_word) {
            return Ok((name, rest));
        }
        let gaps = words.match_indices(char::is_whitespace).map(|(at, _)| at);
        let mut readings: Vec<(Name, &str)> = Vec::new();
        for (start, rest) in gaps.map(|at| words.split_at(at)) {
            readings.extend(self.known_as(start).into_iter().map(|name| (name, rest.trim())));
        }
        readings.dedup();
        match readings[..] {
            [only] => Ok(only),
            [] => Err(self.nobody_is(first_word)),
            [(example, _), ..] => {
                bail!("That could be several players. Use a generated name, such as {example}.")
            }
        }
    }

    /// The player with their real name, for a reply.
    pub fn who(&self, name: Name) -> Who {
        let row = self.0.iter().find(|row| row.entry.who.name == name);
        row.map_or(Who { name, real_name: None, bot: false }, |row| row.entry.who.clone())
    }

    fn known_as(&self, typed: &str) -> Vec<Name> {
        let wanted = tidy(typed).to_lowercase();
        let generated = Name::read(&wanted.replace(' ', "-"));
        let rows = self.0.iter().filter(|row| {
            let known = [row.entry.who.real_name.as_deref(), row.id.as_deref()];
            generated == Some(row.entry.who.name)
                || known.into_iter().flatten().any(|known| known.to_lowercase() == wanted)
        });
        rows.map(|row| row.entry.who.name).collect()
    }

    fn nobody_is(&self, typed: &str) -> anyhow::Error {
        let nobody = TeacherError::NoSuchPlayer(typed.to_owned());
        let wanted = tidy(typed).to_lowercase();
        let real_names = self.0.iter().filter_map(|row| row.entry.who.real_name.as_deref());
        let near: Vec<_> =
            real_names.filter(|name| name.to_lowercase().contains(&wanted)).collect();
        if (1..=MOST_SUGGESTED).contains(&near.len()) {
            anyhow!("{nobody} Did you mean: {}", near.join(", or "))
        } else {
            anyhow!("{nobody} Type students to see the names.")
        }
    }
}
