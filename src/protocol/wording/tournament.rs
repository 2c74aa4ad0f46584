//! The words of a tournament.

use crate::room::{Standings, TournamentState as State, TournamentStatus};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

impl Display for TournamentStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { round, rounds, state, place, entrants, points } = self;
        match state {
            State::Finished { .. } => f.write_str("The tournament is over"),
            _ => write!(f, "Round {round} of {rounds}"),
        }?;
        match state {
            State::Playing { opponent, leg: 1, .. } => {
                write!(f, ": you play {opponent} twice. This is game 1.")
            }
            State::Playing { opponent, score: [own, other], .. } => {
                write!(f, ": game 2 against {opponent}, at {own}-{other}.")
            }
            State::Bye => f.write_str(
                ": you have a bye, which is a point. Your next opponent comes with the next round.",
            ),
            State::Waiting { opponent, score: [own, other] } => {
                write!(f, ": {own}-{other} against {opponent}. Waiting for the other games to end.")
            }
            State::Joining if round < rounds => {
                f.write_str(" of a tournament is going on. You join the next one.")
            }
            State::Joining => f.write_str(" of a tournament is going on, and it is the last."),
            State::Break { seconds: 0 } => {
                f.write_str(" is over. The next begins when two players are here.")
            }
            State::Break { seconds } => {
                write!(f, " is over. The next begins in {}.", counted(*seconds, "second"))
            }
            State::Finished { champion: Some(winner) } => write!(f, ", and {winner} has won it."),
            State::Finished { champion: None } => f.write_str("."),
        }?;
        match place {
            // Before the first result everyone is level.
            Some(_) if *round == 1 && matches!(state, State::Playing { leg: 1, .. }) => {
                write!(f, "\nThere are {entrants} players. Type standings to see the table.")
            }
            Some(place) => write!(
                f,
                "\nYou are in place {place} of {entrants}, with {}.",
                counted(*points, "point")
            ),
            None => Ok(()),
        }
    }
}

impl Display for Standings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let summary = &self.summary;
        match summary.finished {
            true => f.write_str("The final standings:"),
            false => write!(f, "The standings in round {} of {}:", summary.round, summary.rounds),
        }?;
        for row in &self.standings {
            write!(
                f,
                "\n{:>4}. {:<24} {}",
                row.place,
                row.who.to_string(),
                counted(row.points, "point")
            )?;
        }
        f.write_str("\nOf equals, whoever's opponents have more points is ahead.")?;
        self.you.iter().try_for_each(|status| write!(f, "\n{status}"))
    }
}
