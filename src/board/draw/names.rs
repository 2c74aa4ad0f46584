//! Shortens players' names so that two on one board can still be told apart.

use super::line::ELLIPSIS;
use crate::room::{Board, COMPUTER, Card, Who};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A name that is cut in the middle keeps at least this many columns of its beginning.
const SHORTEST_HEAD: usize = 3;

/// Every real name in a snapshot. A real name is there only if it may be shown.
#[derive(Default)]
pub struct Names<'a>(Vec<&'a str>);

impl<'a> Names<'a> {
    pub fn on(board: &'a Board) -> Self {
        let mut cards: Vec<&Card> = board.wall.iter().collect();
        cards.extend(board.replay.iter().map(|replay| &replay.card));
        let mut players: Vec<&Who> = Vec::new();
        if let Some(tournament) = &board.tournament {
            cards.extend(&tournament.last_games);
            players.extend(tournament.standings.iter().map(|row| &row.who));
        }
        players.extend(cards.into_iter().flat_map(|card| card.players.iter().flatten()));
        let leaders = board.people.leaders.iter().chain(&board.bots.leaders);
        players.extend(leaders.map(|leader| &leader.who));
        Self(players.into_iter().filter_map(|who| who.real_name.as_deref()).collect())
    }

    /// A player's name in at most `width` columns. `None` is the computer.
    ///
    /// A long name loses its end or, if another name begins alike, its middle. If neither tells the
    /// two apart, the generated name stands in for it.
    pub fn fit(&self, who: Option<&Who>, width: usize) -> String {
        let name = name_of(who);
        if name.width() <= width {
            return name;
        }
        let room = width.saturating_sub(ELLIPSIS.len());
        let longest_tail_first = (1..=room.saturating_sub(SHORTEST_HEAD)).rev();
        for tail_width in [0].into_iter().chain(longest_tail_first) {
            let tail = tail_of(&name, tail_width);
            let head = head_of(&name, room - tail.width());
            let fits_too = |other: &&str| other.starts_with(head) && other.ends_with(tail);
            if !self.0.iter().filter(|&&other| other != name).any(fits_too) {
                return format!("{head}{ELLIPSIS}{tail}");
            }
        }
        who.map_or(name, |who| who.name.to_string())
    }
}

/// A player's whole name. `None` is the computer.
pub fn name_of(who: Option<&Who>) -> String {
    match who {
        Some(Who { real_name: Some(real_name), .. }) => real_name.to_string(),
        Some(who) => who.name.to_string(),
        None => COMPUTER.to_owned(),
    }
}

/// The longest beginning of `name` that fits in `width` columns.
fn head_of(name: &str, width: usize) -> &str {
    let mut heads = name.char_indices().rev().map(|(at, _)| &name[..at]);
    heads.find(|head| head.width() <= width).unwrap_or("")
}

/// The longest ending of `name` that fits in `width` columns, and begins with no combining mark.
fn tail_of(name: &str, width: usize) -> &str {
    let letters = name.char_indices().filter(|(_, letter)| letter.width() != Some(0));
    letters.map(|(at, _)| &name[at..]).find(|tail| tail.width() <= width).unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::Name;

    fn fit_all(real_names: &[&str], width: usize) -> Vec<String> {
        let names = Names(real_names.to_vec());
        let fit = |(number, &real_name): (u64, &&str)| {
            let name = Name::from_number(number);
            names.fit(Some(&Who { name, real_name: Some(real_name.into()), bot: false }), width)
        };
        (0..).zip(real_names).map(fit).collect()
    }

    #[test]
    fn a_long_name_loses_its_end_unless_another_begins_alike() {
        assert_eq!(
            fit_all(
                &["Christopher Williams", "Christopher Williamson", "Alexandria Ocampo Ruiz"],
                17
            ),
            ["Chr..her Williams", "Chr..r Williamson", "Alexandria Ocam.."]
        );
    }

    #[test]
    fn names_that_differ_only_far_from_both_ends_give_way_to_generated_ones() {
        let names = ["Maria del Carmen A. Fernandez Lopez", "Maria del Carmen B. Fernandez Lopez"];
        assert_eq!(fit_all(&names, 17), ["agile-alpaca", "agile-avocet"]);
    }

    #[test]
    fn a_shortened_name_fits_in_any_script() {
        let names = [
            "山田山田山田山田山田太郎",
            "山田山田山田山田山田次郎",
            "प्रियंका प्रियंका प्रियंका प्रियंका प्रियंका",
        ];
        for width in 12..24 {
            let fitted = fit_all(&names, width);
            assert!(fitted.iter().all(|name| name.width() <= width), "{fitted:?}");
            assert_ne!(fitted[0], fitted[1]);
        }
    }
}
