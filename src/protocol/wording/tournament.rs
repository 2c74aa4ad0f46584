//! The words of a tournament.

use super::sentences::FALSE_START;
use crate::room::{Standings, TournamentState as State, TournamentStatus};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

impl Display for TournamentStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { round, rounds, state, place, shared, entrants, points } = self;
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
            State::SittingOut { timed_out: true } => f.write_str(
                ": you ran out of time, so you sit out. Press Enter to be in the next round.",
            ),
            State::SittingOut { timed_out: false } => {
                f.write_str(": you are sitting out. Type join to be in the next round.")
            }
            State::Break { ends_in: Some(seconds), .. } => write!(
                f,
                " is over. The next needs two players: if there are not two within {}, \
                 the tournament ends.",
                counted(*seconds, "second")
            ),
            State::Break { awaits_class: true, .. } => f.write_str(
                " is over. The next waits for the class to come back, or for the teacher.",
            ),
            State::Break { seconds: 0, .. } => f.write_str(" is over. The next is about to begin."),
            State::Break { seconds, .. } => {
                write!(f, " is over. The next begins in {}.", counted(*seconds, "second"))
            }
            State::Finished { champions, .. } => match &champions[..] {
                [] => return f.write_str(". No game was won, so nobody has won it."),
                [winner] => write!(f, ", and {winner} has won it."),
                [first, second] => write!(f, ", and {first} and {second} share first place."),
                [first, second, third] => {
                    write!(f, ", and {first}, {second} and {third} share first place.")
                }
                _ => f.write_str(", and several share first place. Type standings to see who."),
            },
        }?;
        match place {
            // Before the first result everyone is level.
            Some(_) if *round == 1 && matches!(state, State::Playing { leg: 1, .. }) => {
                write!(
                    f,
                    "\nThere are {entrants} players. Type standings for the table, or sit out to take no part."
                )
            }
            Some(place) => write!(
                f,
                "\nYou {} place {place} of {entrants}, with {}.",
                if *shared { "share" } else { "are in" },
                counted(*points, "point")
            ),
            None => Ok(()),
        }
    }
}

impl Display for Standings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let summary = &self.summary;
        if summary.is_false_start() {
            return f.write_str(FALSE_START);
        }
        if summary.finished {
            f.write_str("The final standings:")?;
        } else {
            write!(f, "The standings in round {} of {}:", summary.round, summary.rounds)?;
        }
        for row in &self.standings {
            write!(
                f,
                "\n{:>4}. {:<24} {:<10} tie-break {}",
                row.place,
                row.who.to_string(),
                counted(row.points, "point").to_string(),
                row.opponents_points
            )?;
        }
        f.write_str("\nThe tie-break adds up the opponents' points. Equals share a place.")?;
        for pairing in &self.still_playing {
            let [one, other] = pairing.players.map(|name| {
                if pairing.away.contains(&name) {
                    format!("{name} (away)")
                } else {
                    name.to_string()
                }
            });
            write!(f, "\nStill playing: {one} and {other}")?;
        }
        if let more @ 1.. = summary.playing - self.still_playing.len() {
            write!(f, "\nAnd {}.", counted(more as u64, "other pair"))?;
        }
        self.you.iter().try_for_each(|status| write!(f, "\n{status}"))
    }
}
