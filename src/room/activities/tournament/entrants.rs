//! What happens to an entrant's row and seat when they sit out, are removed, or turn out to be
//! someone else.

use super::games::{self, edit, forfeit, tell_status};
use super::rounds::{carry_on, deal, take_back_byes};
use crate::room::change::Change;
use crate::room::data::live_game::Reason;
use crate::room::data::name::Name;
use crate::room::data::tournament::{Phase, Tournament};
use crate::room::refusal::{NotNow, Refusal};
use crate::room::rules::seating;
use crate::room::state::Room;
use std::collections::BTreeSet;

/// What an entrant has in the round that is being played, from the least worth keeping to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stake {
    Nothing,
    Bye,
    FirstGame { has_moved: bool },
    SecondGame,
    Win,
}

/// Sitting out forfeits the games of this round. The player keeps their points, and can rejoin.
pub fn sit_out(change: &mut Change<'_>, name: Name, sits_out: bool) -> Result<(), Refusal> {
    let tournament = change.running_tournament().filter(|one| one.is_for(change.players[name].bot));
    let number = tournament.ok_or(Refusal::NotNow(NotNow::NoTournament))?.number;
    change.edit_player(name, |player| player.sits_out = sits_out.then_some(number));
    let pair = if sits_out { forfeit(change, name, Reason::Quit) } else { None };
    carry_on(change, &pair.map_or(vec![name], Vec::from));
    Ok(())
}

/// Edits each table that has one of `names` in it: the latest tournament's, and that of the one
/// which would take its place after a false start.
fn edit_tables_with(
    change: &mut Change<'_>,
    names: &[Name],
    mut edit: impl FnMut(&mut Tournament),
) {
    let has_one = |table: &Tournament| names.iter().any(|name| table.entrants.contains_key(name));
    if !change.tables().any(has_one) {
        return;
    }
    let Some(latest) = change.tournament_mut() else { return };
    edit(latest);
    if let Some(previous) = &mut latest.previous {
        edit(previous);
    }
}

/// Takes a player off the table. Their points still count in their opponents' tie-breaks.
pub fn withdraw(change: &mut Change<'_>, name: Name) {
    if change.is_entrant(name) {
        edit_tables_with(change, &[name], |table| table.withdraw(name));
    }
}

/// Takes these players out as if they had never entered. Those whom that leaves with no opponent
/// and no point in this round are paired with each other, so that nobody gains or loses by it.
pub fn strike_out(change: &mut Change<'_>, gone: &BTreeSet<Name>) {
    let entered: Vec<_> = gone.iter().copied().filter(|&name| change.is_entrant(name)).collect();
    if entered.is_empty() {
        return;
    }
    let stranded = edit(change, |tournament| tournament.void_pairings_of(gone)).unwrap_or_default();
    games::end_unpaired(change);
    // Whoever has won the first game is given the second.
    let pairs = gone.iter().filter_map(|&name| forfeit(change, name, Reason::Quit));
    let waiting: Vec<_> = pairs.flatten().filter(|name| !gone.contains(name)).collect();
    edit_tables_with(change, &entered, |table| table.strike_out(gone));
    if !stranded.is_empty() {
        deal(change, &stranded);
    }
    for name in waiting {
        tell_status(change, name);
    }
}

/// The guest's row, points and seat become the student's. The student must have been given the
/// guest's count of byes already.
pub fn merge(change: &mut Change<'_>, guest: Name, student: Name) {
    let mut byes = 0;
    edit_tables_with(change, &[guest], |table| byes += table.merge(guest, student));
    take_back_byes(change, student, byes);
}

/// Takes a guest who has turned out to be someone else off the table, unless they have points.
/// Those stay in the standings under the guest's name, as they do in the records.
pub fn withdraw_unless_scored(change: &mut Change<'_>, guest: Name) {
    let row = change.running_tournament().and_then(|running| running.entrants.get(&guest));
    if row.is_some_and(|row| row.points == 0) {
        edit(change, |tournament| tournament.withdraw(guest));
    }
}

fn stake_of(room: &Room, name: Name) -> Stake {
    let Some(tournament) = room.running_tournament().filter(|one| one.phase == Phase::Playing)
    else {
        return Stake::Nothing;
    };
    let point = tournament.points_of(name).iter().find(|point| point.round == tournament.round);
    if let Some(point) = point {
        return if point.is_bye() { Stake::Bye } else { Stake::Win };
    }
    match tournament.pairing_of(name).zip(room.open_tournament_game_of(name)) {
        None => Stake::Nothing,
        Some((pairing, _)) if pairing.games_over > 0 => Stake::SecondGame,
        Some((_, (live, side))) => Stake::FirstGame { has_moved: live.is_begun_by(side) },
    }
}

/// One person was entered under two names, and keeps the seat that has more at stake. Between
/// equals that is the student's. Returns what [`vacate`] does for the other seat.
pub fn keep_one_seat(change: &mut Change<'_>, guest: Name, student: Name) -> Option<Name> {
    let keeps_guests = stake_of(change, guest) > stake_of(change, student);
    vacate(change, if keeps_guests { student } else { guest })
}

/// Gives up a seat that should never have been dealt. A bye is taken back, and a pairing in which
/// no game is over is undone, so that nobody wins by it. Otherwise the second game is forfeited.
///
/// Returns the opponent, whom the caller must pass to [`reseat`] once its own change is made.
pub fn vacate(change: &mut Change<'_>, name: Name) -> Option<Name> {
    match stake_of(change, name) {
        Stake::Nothing => None,
        Stake::Bye => {
            let byes = edit(change, |tournament| tournament.take_back_bye(name))?;
            take_back_byes(change, name, byes);
            None
        }
        Stake::FirstGame { .. } => {
            let opponent = change.opponent_of(name);
            let (live, _) = change.open_tournament_game_of(name)?;
            let id = live.id;
            edit(change, |tournament| tournament.unpair(name));
            seating::finish_game(change, id, None, Reason::Abandoned);
            opponent
        }
        Stake::SecondGame | Stake::Win => {
            let opponent = change.opponent_of(name);
            forfeit(change, name, Reason::Quit).and(opponent)
        }
    }
}

/// Carries the round on after [`vacate`]. An opponent whose pairing was undone is the odd one out
/// of the round, and so has a bye.
pub fn reseat(change: &mut Change<'_>, opponent: Option<Name>) {
    if let Some(name) = opponent
        && let Some(tournament) = change.running_tournament()
        && tournament.pairing_of(name).is_none()
        && !tournament.has_scored_now(name)
    {
        deal(change, &[name]);
        carry_on(change, &[]);
    } else {
        carry_on(change, opponent.as_slice());
    }
}
