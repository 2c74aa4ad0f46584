//! The words for what a teacher's action would lose. The prompt and the console show the same ones.

use crate::game::english::listed;
use crate::room::{Losses, LostResults, Who};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

/// Of a longer list of people, the rest are only counted.
pub const MOST_NAMED: usize = 5;

impl Display for Losses {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let consequences = [of_people(self), of_results(self), of_activities(self)].concat();
        for (place, consequence) in consequences.iter().enumerate() {
            let subject = if place == 0 { "That" } else { " It" };
            write!(f, "{subject} would {consequence}.")?;
        }
        if self.results.are_recorded {
            f.write_str(" The records keep the games.")?;
        }
        Ok(())
    }
}

fn of_people(losses: &Losses) -> Vec<String> {
    let mut consequences = Vec::new();
    if !losses.students.is_empty() {
        let count = counted(losses.students.len() as u64, "student");
        consequences.push(format!("delete {count} for good: {}", names_of(&losses.students)));
    }
    if !losses.guests.is_empty() {
        let count = counted(losses.guests.len() as u64, "guest");
        consequences.push(format!("remove {count} for good: {}", names_of(&losses.guests)));
    }
    if !losses.codes.is_empty() {
        if losses.codes == losses.students {
            consequences.push("cancel their code".to_owned());
        } else {
            consequences.push(format!("cancel the code of {}", names_of(&losses.codes)));
        }
    }
    if let Some(merge) = &losses.merge {
        let games = counted(merge.games, "game");
        consequences.push(format!(
            "merge the guest {}, with {games}, into {} for good",
            merge.guest, merge.student
        ));
    }
    consequences
}

fn of_results(losses: &Losses) -> Vec<String> {
    let mut consequences = Vec::new();
    let LostResults { players, games, wins, points, .. } = losses.results;
    if players > 0 {
        // Only the deletion of a student reaches into the records.
        let lost = if losses.students.is_empty() { "scores on show" } else { "results" };
        consequences.push(format!(
            "erase the {lost} of {}: {}, {} and {}",
            counted(players as u64, "player"),
            counted(games, "game"),
            counted(wins, "win"),
            counted(points, "point"),
        ));
    }
    // Otherwise the games that leave the tally are among those just counted.
    if losses.tally > games {
        consequences.push(format!("take {} off the tally", counted(losses.tally, "game")));
    }
    if losses.practice > 0 {
        let players = counted(losses.practice as u64, "player");
        consequences.push(format!("erase the practice of {players}"));
    }
    consequences
}

fn of_activities(losses: &Losses) -> Vec<String> {
    let mut consequences = Vec::new();
    if losses.tournament_points > 0 {
        let points = counted(losses.tournament_points, "tournament point");
        let aside = if losses.results.points > 0 {
            ", which are counted apart from the scores"
        } else {
            ""
        };
        consequences.push(format!("take {points} off the standings{aside}"));
    }
    if let Some((round, rounds)) = losses.cut_short {
        consequences.push(format!("end the tournament for good, in round {round} of {rounds}"));
    }
    if losses.stopped_games > 0 {
        let games = counted(losses.stopped_games as u64, "tournament game");
        consequences.push(format!("stop {games} in mid-play"));
    }
    if losses.replaced_table > 0 {
        let players = counted(losses.replaced_table as u64, "player");
        consequences.push(format!("replace the last tournament's podium and table of {players}"));
    }
    if losses.learned > 0 {
        consequences.push(format!("make the learner forget {}", counted(losses.learned, "game")));
    }
    consequences
}

/// `a`, `a, b and c`, or `a, b, c, d, e and 25 more`.
fn names_of(people: &[Who]) -> String {
    let mut names: Vec<_> = people.iter().take(MOST_NAMED).map(Who::to_string).collect();
    if people.len() > MOST_NAMED {
        names.push(format!("{} more", people.len() - MOST_NAMED));
    }
    listed(names, "and")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_kinds_of_points_are_told_apart() {
        let results = LostResults { players: 1, games: 6, wins: 5, points: 4, are_recorded: false };
        let losses = Losses { results, tournament_points: 5, ..Losses::default() };
        assert_eq!(
            losses.to_string(),
            "That would erase the scores on show of 1 player: 6 games, 5 wins and 4 points. It would \
             take 5 tournament points off the standings, which are counted apart from the scores."
        );
    }
}
