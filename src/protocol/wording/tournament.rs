//! The words of a tournament.

use super::sentences::FALSE_START;
use crate::board::phrases::{TOURNAMENT_OVER, round_of, tie_break};
use crate::game::english::listed;
use crate::room::{Name, Standings, TournamentState as State, TournamentStatus};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

/// More champions than this are not named.
const MOST_CHAMPIONS_NAMED: usize = 3;

impl Display for TournamentStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.state {
            State::Finished { champions, .. } if champions.is_empty() => {
                return write!(f, "{TOURNAMENT_OVER}. No game was won, so nobody has won it.");
            }
            State::Finished { .. } => f.write_str(TOURNAMENT_OVER)?,
            _ => f.write_str(&round_of(self.round, self.rounds))?,
        }
        write_situation(f, self)?;
        write_place(f, self)
    }
}

/// Completes the sentence that began with the round.
fn write_situation(f: &mut Formatter<'_>, status: &TournamentStatus) -> fmt::Result {
    let TournamentStatus { round, rounds, state, .. } = status;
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
        State::Break { awaits_class: true, .. } => {
            f.write_str(" is over. The next waits for the class to come back, or for the teacher.")
        }
        State::Break { seconds: 0, .. } => f.write_str(" is over. The next is about to begin."),
        State::Break { seconds, .. } => {
            write!(f, " is over. The next begins in {}.", counted(*seconds, "second"))
        }
        State::Finished { champions, .. } => {
            write!(f, ", and {}.", champions_in_words(champions))?;
            if champions.len() > MOST_CHAMPIONS_NAMED {
                f.write_str(" Type standings to see who.")?;
            }
            Ok(())
        }
    }
}

fn write_place(f: &mut Formatter<'_>, status: &TournamentStatus) -> fmt::Result {
    let Some(place) = status.place else { return Ok(()) };
    let entrants = status.entrants;
    // Before the first result everyone is level, so a place would say nothing.
    if status.round == 1 && matches!(status.state, State::Playing { leg: 1, .. }) {
        return write!(
            f,
            "\nThere are {entrants} players. Type standings for the table, or sit out to take no part."
        );
    }
    let hold = if status.shared { "share" } else { "are in" };
    let points = counted(status.points, "point");
    write!(f, "\nYou {hold} place {place} of {entrants}, with {points}.")
}

/// Says who has won a tournament. `champions` is not empty.
pub(super) fn champions_in_words(champions: &[Name]) -> String {
    match champions.len() {
        1 => format!("{} has won it", champions[0]),
        2..=MOST_CHAMPIONS_NAMED => format!("{} share first place", listed(champions, "and")),
        _ => "several share first place".to_owned(),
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
                "\n{:>4}. {:<24} {:<10} {}",
                row.place,
                row.who.to_string(),
                counted(row.points, "point"),
                tie_break(row)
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
        let more = summary.playing - self.still_playing.len();
        if more > 0 {
            write!(f, "\nAnd {}.", counted(more as u64, "other pair"))?;
        }
        match &self.you {
            Some(status) => write!(f, "\n{status}"),
            None => Ok(()),
        }
    }
}
