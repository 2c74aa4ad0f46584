//! Pair up: one round of matches for the whole class.

use crate::game::swiss::{self, Entrant};
use crate::game::{Side, Spec};
use crate::room::change::Change;
use crate::room::data::live_game::Purpose;
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Pairings, Participation};
use crate::room::effects::Receipt;
use crate::room::refusal::{Feature, TeacherError};
use crate::room::rules::{lesson, seating};
use crate::room::state::Room;

const OPPONENTS_REMEMBERED: usize = 40;
/// How many rounds ahead the pairing keeps free of repeats.
const ROUNDS_AHEAD: usize = 5;

pub fn pair_up(change: &mut Change<'_>, named: Option<Spec>) -> Result<Receipt, TeacherError> {
    if change.policy.classic {
        return Err(TeacherError::NotInClassic(Feature::Matches));
    }
    let game = match named {
        Some(game) => game.setup()?.with_perfect_play(),
        None => change.lesson.game.for_match(),
    };
    let Groups { class, away, silent, bots } = Groups::of(change);
    lesson::set_replay(change, None);
    change.lesson_mut().round = Some(game);
    seating::call_off(change, &[&*class, &away, &silent, &bots].concat(), &Notice::Paired);

    let mut pairs = Vec::new();
    let mut odd = pair_within(change, &class, None, &mut pairs);
    odd = pair_within(change, &away, odd, &mut pairs);
    odd = pair_within(change, &silent, odd, &mut pairs);
    odd = pair_within(change, &bots, odd, &mut pairs);

    for &[first, second] in &pairs {
        seating::start_match(change, game.with_first(Side::Host), [first, second], Purpose::Round);
        remember(change, first, |past| past.starts += 1);
        for (one, other) in [(first, second), (second, first)] {
            remember(change, one, |past| {
                past.met.push(other);
                past.met.drain(..past.met.len().saturating_sub(OPPONENTS_REMEMBERED));
            });
        }
    }
    if let Some(name) = odd {
        seating::start(change, name, *game);
        remember(change, name, |past| past.byes += 1);
    }
    Ok(Receipt::Paired { game, matches: pairs.len(), odd })
}

/// Each group is paired within itself, so that few must wait for someone who is away.
#[derive(Default)]
struct Groups {
    /// People who are here and have typed.
    class: Vec<Name>,
    /// People who were cut off a moment ago.
    away: Vec<Name>,
    /// People who are connected, but have never typed or have let their time run out.
    silent: Vec<Name>,
    bots: Vec<Name>,
}

impl Groups {
    fn of(room: &Room) -> Self {
        let mut groups = Self::default();
        let mut names = room.players.in_room();
        names.sort_unstable();
        for name in names {
            let player = &room.players[name];
            if !player.is_taking_part() {
                if room.is_expected(player) {
                    groups.away.push(name);
                }
            } else if player.bot {
                groups.bots.push(name);
            } else if player.participation == Participation::Silent || player.timed_out {
                groups.silent.push(name);
            } else {
                groups.class.push(name);
            }
        }
        groups
    }
}

/// Pairs a group and the `extra` one of the group before. Returns whoever is left over.
fn pair_within(
    change: &mut Change<'_>,
    group: &[Name],
    extra: Option<Name>,
    pairs: &mut Vec<[Name; 2]>,
) -> Option<Name> {
    // Joining an even group would only leave one of that group over instead.
    if group.len().is_multiple_of(2) && extra.is_some() {
        return pair_within(change, group, None, pairs).or(extra);
    }
    let mut dice = change.dice();
    let never_paired = Pairings::default();
    let entrants = group.iter().chain(&extra).map(|&id| {
        let past =
            change.players[id].history.as_ref().map_or(&never_paired, |history| &history.pairings);
        Entrant { id, points: 0, met: &past.met, byes: past.byes, starts: past.starts }
    });
    let round = swiss::pair(&entrants.collect::<Vec<_>>(), ROUNDS_AHEAD, &mut dice);
    pairs.extend(round.pairs);
    round.bye
}

fn remember(change: &mut Change<'_>, name: Name, edit: impl FnOnce(&mut Pairings)) {
    change.edit_player(name, |player| edit(&mut player.history_mut().pairings));
}
