//! The console's lists of players, as tables.

use super::table::Table;
use super::words::{Outcome, WIDTH, doing, progress, standing, trouble};
use crate::game::practice::Skill;
use crate::hub::Hub;
use crate::protocol::sentences;
use crate::room::{Doing, PlayerRow, Room, TeacherError, Who};
use crate::text::{fill, tidy};

/// `standings` names this many of the pairs that are still playing, which matter once they are few.
const PAIRS_LISTED: usize = 5;

/// The two columns that say who a row is about. With a roster, the real name comes first.
#[derive(Clone, Copy)]
struct NameColumns {
    has_roster: bool,
}

impl NameColumns {
    fn of(hub: &Hub) -> Self {
        Self { has_roster: hub.read(Room::has_roster) }
    }

    fn headings(self) -> impl Iterator<Item = &'static str> {
        self.in_order("Name", "Real name")
    }

    fn cells(self, who: &Who) -> impl Iterator<Item = String> + use<> {
        let real_name = who.real_name.as_deref().unwrap_or(if who.bot { "(a bot)" } else { "" });
        self.in_order(who.name.to_string(), real_name.to_owned())
    }

    fn in_order<T>(self, name: T, real_name: T) -> std::array::IntoIter<T, 2> {
        if self.has_roster { [real_name, name].into_iter() } else { [name, real_name].into_iter() }
    }
}

fn is_here(row: &PlayerRow) -> bool {
    !matches!(row.entry.doing, Doing::Dropped | Doing::Left | Doing::Absent | Doing::Removed)
}

pub fn students(hub: &Hub, word: &str) -> Outcome {
    let names = NameColumns::of(hub);
    let wanted = tidy(word).to_lowercase();
    let mut rows = hub.player_rows(false);
    rows.retain(|PlayerRow { entry, id, .. }| {
        format!("{} {}", entry.who, id.as_deref().unwrap_or("")).to_lowercase().contains(&wanted)
    });
    if !names.has_roster {
        rows.sort_by_key(|row| (row.stuck.is_none(), row.entry.who.bot));
    }
    let mut table = Table::new(names.headings().chain(["Id", "Doing", "Games", "Wins", "Points"]));
    for PlayerRow { entry, id, score, stuck, .. } in rows {
        table.push(names.cells(&entry.who).chain([
            id.unwrap_or_default(),
            stuck.as_ref().map_or_else(|| doing(&entry), trouble),
            score.games.to_string(),
            score.wins.to_string(),
            score.points.to_string(),
        ]));
    }
    Ok(table.draw_or(if word.is_empty() {
        "Nobody is here"
    } else {
        "No name or id has that in it"
    }))
}

/// A table of the players whom `is_listed` picks, from among the removed too.
fn table_of(hub: &Hub, is_listed: impl Fn(&PlayerRow) -> bool) -> Table {
    let names = NameColumns::of(hub);
    let mut table = Table::new(names.headings().chain(["Id", "Doing", "Trouble"]));
    for PlayerRow { entry, id, stuck, .. } in hub.player_rows(true).into_iter().filter(is_listed) {
        table.push(names.cells(&entry.who).chain([
            id.unwrap_or_default(),
            doing(&entry),
            stuck.as_ref().map(trouble).unwrap_or_default(),
        ]));
    }
    table
}

fn is_removed(row: &PlayerRow) -> bool {
    matches!(row.entry.doing, Doing::Removed)
}

pub fn stuck(hub: &Hub) -> Outcome {
    Ok(table_of(hub, |row| row.stuck.is_some()).draw_or("Nobody is stuck"))
}

pub fn absent(hub: &Hub) -> Outcome {
    let table = table_of(hub, |row| row.student && !is_here(row) && !is_removed(row));
    Ok(table.draw_or("Nobody on a roster is absent"))
}

pub fn removed(hub: &Hub) -> Outcome {
    Ok(table_of(hub, is_removed).draw_or("Nobody has been removed"))
}

pub fn skills(hub: &Hub) -> Outcome {
    let names = NameColumns::of(hub);
    let mut table = Table::new(names.headings().chain(Skill::ALL.map(Skill::name)));
    for row in hub.player_rows(false) {
        if let Some(skills) = row.skills {
            let standings = skills.map(|skill| standing(skill).to_owned());
            table.push(names.cells(&row.entry.who).chain(standings));
        }
    }
    Ok(table.draw_or("Nobody has practised yet"))
}

pub fn standings(hub: &Hub) -> Outcome {
    let view = hub.read(Room::tournament_view).ok_or(TeacherError::NoTournament)?;
    if view.summary.is_false_start() {
        return Ok(sentences::FALSE_START.to_owned());
    }
    let names = NameColumns::of(hub);
    let mut table =
        Table::new(["Place"].into_iter().chain(names.headings()).chain(["Score", "Tie-break"]));
    for row in &view.standings {
        let mut cells = vec![row.place.to_string()];
        cells.extend(names.cells(&row.who));
        cells.extend([row.points.to_string(), row.opponents_points.to_string()]);
        table.push(cells);
    }
    // The round comes below the table, so that it stays on the screen however long the table is.
    let mut lines = vec![table.draw_or("Nobody is in the table"), progress(&view.summary)];
    for pairing in view.pairings.iter().filter(|pairing| !pairing.finished).take(PAIRS_LISTED) {
        let [one, other] = pairing.players;
        let [wins, losses] = pairing.wins;
        let away: String = pairing.away.iter().map(|name| format!("; {name} is away")).collect();
        lines.push(fill(&format!("  {one} {wins}, {other} {losses}{away}"), WIDTH, 4));
    }
    Ok(lines.join("\n"))
}
