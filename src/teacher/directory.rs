//! Finds the player whom the teacher means: by generated name, whole real name or roster id.

use crate::dialogue::{split_name, split_word};
use crate::hub::Hub;
use crate::room::{Name, PlayerRow, TeacherError, Who};
use crate::text::{plain_words, printable, tidy};
use anyhow::{anyhow, bail};

/// With more names than this that have the typed text in them, none is suggested.
const MOST_SUGGESTED: usize = 3;
/// Of more players than this who share a name, the rest are only counted.
const MOST_NAMESAKES: usize = 5;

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
                "{} are called that: {}. Use an id or a generated name.",
                several.len(),
                self.tell_apart(several)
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
        // A real name may end at any gap, so each way of splitting the words is tried.
        let mut readings: Vec<(Name, &str)> = Vec::new();
        for (start, rest) in gaps.map(|at| words.split_at(at)) {
            readings.extend(self.known_as(start).into_iter().map(|name| (name, rest.trim())));
        }
        readings.dedup();
        match readings[..] {
            [only] => Ok(only),
            [] => Err(self.nobody_is(first_word)),
            _ => {
                let several: Vec<_> = readings.iter().map(|&(name, _)| name).collect();
                let several = self.tell_apart(&several);
                bail!("That could be several players: {several}. Use an id or a generated name.")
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

    /// `brisk-otter (id 8) and calm-fox (a guest)`.
    fn tell_apart(&self, names: &[Name]) -> String {
        let rows = self.0.iter().filter(|row| names.contains(&row.entry.who.name));
        let describe = |row: &PlayerRow| match &row.id {
            Some(id) => format!("{} (id {id})", row.entry.who.name),
            None if row.student => format!("{} (no id)", row.entry.who.name),
            None => format!("{} (a guest)", row.entry.who.name),
        };
        let mut described: Vec<_> = rows.take(MOST_NAMESAKES).map(describe).collect();
        if names.len() > MOST_NAMESAKES {
            described.push(format!("{} more", names.len() - MOST_NAMESAKES));
        }
        described.join(" and ")
    }

    fn nobody_is(&self, typed: &str) -> anyhow::Error {
        let has_ids = self.0.iter().any(|row| row.id.is_some());
        let nobody = if has_ids && typed.contains(char::is_numeric) {
            format!("Nobody here has the id or the name \"{}\".", printable(typed))
        } else {
            TeacherError::NoSuchPlayer(typed.to_owned()).to_string()
        };
        let wanted = plain_words(typed);
        let near: Vec<_> = self.0.iter().filter_map(|row| suggestion(row, &wanted)).collect();
        if (1..=MOST_SUGGESTED).contains(&near.len()) {
            anyhow!("{nobody} Did you mean: {}", near.join(", or "))
        } else {
            anyhow!("{nobody} Type students to see the list.")
        }
    }
}

/// What to type for this player, if the words are their id without its zeros, or are all in their name.
fn suggestion(row: &PlayerRow, wanted: &[String]) -> Option<String> {
    let real_name = row.entry.who.real_name.as_deref()?;
    let without_zeros = |words: &[String]| words.concat().trim_start_matches('0').to_owned();
    if let Some(id) = &row.id
        && without_zeros(&plain_words(id)) == without_zeros(wanted)
    {
        return Some(format!("{id} ({real_name})"));
    }
    let plain_name = plain_words(real_name).join(" ");
    let is_near = !wanted.is_empty() && wanted.iter().all(|word| plain_name.contains(word));
    is_near.then(|| real_name.to_owned())
}
