//! The strip above the game that gives a player's place in a tournament.

use crate::board::phrases::{TOURNAMENT_OVER, round_of};
use crate::protocol::wording::tournament::champions_in_words;
use crate::room::{Name, TournamentState as State, TournamentStatus};
use crate::text::counted;
use serde::Serialize;

#[derive(Serialize)]
pub struct Strip {
    round: String,
    /// It is empty for someone who has not been in a round yet.
    place: String,
    situation: String,
}

impl Strip {
    pub fn of(status: &TournamentStatus) -> Self {
        let round = match status.state {
            State::Finished { .. } => "Finished".to_owned(),
            _ => round_of(status.round, status.rounds),
        };
        Self { round, place: place(status).unwrap_or_default(), situation: situation(status) }
    }
}

fn place(status: &TournamentStatus) -> Option<String> {
    let kind = if status.shared { "Joint" } else { "Place" };
    let points = counted(status.points, "point");
    Some(format!("{kind} {} of {} · {points}", status.place?, status.entrants))
}

fn situation(status: &TournamentStatus) -> String {
    match &status.state {
        State::Playing { opponent, leg: 1, .. } => {
            format!("Game 1 of 2 against {opponent}. Each of you starts once.")
        }
        State::Playing { opponent, score: [own, other], .. } => {
            format!("Game 2 of 2 against {opponent}. The score so far is {own}–{other}.")
        }
        State::Waiting { opponent, score: [own, other] } => {
            format!("{own}–{other} against {opponent}. Waiting for the other games.")
        }
        State::Bye => {
            "You have a bye, which is a point. Play the computer until this round ends.".to_owned()
        }
        State::Joining if status.round < status.rounds => "You join in the next round.".to_owned(),
        State::Joining => "You sit out this last round.".to_owned(),
        State::Break { ends_in: Some(_), .. } => {
            "The next round needs two players. Unless there are two soon, the tournament ends."
                .to_owned()
        }
        State::Break { awaits_class: true, .. } => {
            "The next round waits for the class to come back.".to_owned()
        }
        State::Break { .. } => "The next round begins in a moment.".to_owned(),
        State::SittingOut { timed_out: true } => {
            "You ran out of time, so you sit out until you join again.".to_owned()
        }
        State::SittingOut { timed_out: false } => "You are sitting out.".to_owned(),
        State::Finished { champions, .. } => outcome(status, champions),
    }
}

fn outcome(status: &TournamentStatus, champions: &[Name]) -> String {
    if champions.is_empty() {
        return format!("{TOURNAMENT_OVER}. No game was won.");
    }
    match status.place {
        Some(1) if status.shared => "You share first place.".to_owned(),
        Some(1) => "You have won the tournament.".to_owned(),
        _ => format!("{TOURNAMENT_OVER}, and {}.", champions_in_words(champions)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finished(champions: u64, place: Option<u32>) -> String {
        let champions: Vec<_> = (0..champions).map(Name::from_number).collect();
        let shared = champions.len() > 1;
        let state = State::Finished { champion: champions.first().copied(), champions };
        situation(&TournamentStatus {
            round: 1,
            rounds: 1,
            state,
            place,
            shared,
            entrants: 30,
            points: 1,
        })
    }

    #[test]
    fn a_champion_is_told_so_even_if_too_many_share_first_place_to_be_named() {
        assert_eq!(finished(1, Some(1)), "You have won the tournament.");
        assert_eq!(finished(4, Some(1)), "You share first place.");
        assert_eq!(finished(4, Some(9)), "The tournament is over, and several share first place.");
        assert_eq!(finished(1, None), "The tournament is over, and agile-alpaca has won it.");
        assert_eq!(finished(0, Some(1)), "The tournament is over. No game was won.");
    }
}
