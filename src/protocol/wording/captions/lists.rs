//! The rows of `who`, `scores` and `standings`, for the page to lay out as lists and tables.

use super::tournament::Strip;
use crate::board::phrases::tie_break;
use crate::protocol::wording::lists::{BOT_LEADERS, activity, page_of, players_here};
use crate::room::{self, LeagueView, PlayerList, Row};
use crate::text::counted;
use serde::Serialize;

#[derive(Serialize)]
pub struct Roll {
    title: String,
    /// What each of the message's `players` is doing.
    activities: Vec<String>,
    /// The page that follows this one, and after the last the first. A single page has none.
    next: Option<NextPage>,
}

#[derive(Serialize)]
struct NextPage {
    number: usize,
    label: String,
}

#[derive(Serialize)]
pub struct Scores {
    /// A table for each league that has leaders, in the order of the text.
    tables: Vec<Vec<Rank>>,
}

#[derive(Serialize)]
pub struct Standings {
    /// These are in the order of the message's `standings`.
    table: Vec<Rank>,
    strip: Option<Strip>,
}

/// One row of a table.
#[derive(Serialize)]
struct Rank {
    place: u32,
    who: String,
    points: String,
    tie_break: Option<String>,
}

impl Roll {
    pub fn of(list: &PlayerList) -> Self {
        let number = list.page % list.pages + 1;
        let next = NextPage { number, label: page_of(number, list.pages) };
        Self {
            title: players_here(list),
            activities: list.players.iter().map(activity).collect(),
            next: (list.pages > 1).then_some(next),
        }
    }
}

impl Scores {
    pub fn of(scores: &room::Scores) -> Self {
        let mut tables =
            vec![leaders(&scores.people, usize::MAX), leaders(&scores.bots, BOT_LEADERS)];
        tables.retain(|table| !table.is_empty());
        Self { tables }
    }
}

fn leaders(league: &LeagueView, most: usize) -> Vec<Rank> {
    let ranks = (1..).zip(&league.leaders).map(|(place, leader)| Rank {
        place,
        who: leader.who.to_string(),
        points: counted(leader.points, "point"),
        tie_break: None,
    });
    ranks.take(most).collect()
}

impl Standings {
    pub fn of(standings: &room::Standings) -> Self {
        Self {
            table: standings.standings.iter().map(Rank::of).collect(),
            strip: standings.you.as_ref().map(Strip::of),
        }
    }
}

impl Rank {
    fn of(row: &Row) -> Self {
        Self {
            place: row.place,
            who: row.who.to_string(),
            points: counted(row.points, "point"),
            tie_break: Some(tie_break(row)),
        }
    }
}
