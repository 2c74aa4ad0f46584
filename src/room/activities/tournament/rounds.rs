//! Starting a tournament, running its rounds, and ending it.

use super::games::{self, BOT_PATIENCE, edit, tell_status};
use crate::game::swiss;
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Participation, Player, Presence};
use crate::room::data::time::Time;
use crate::room::data::tournament::{Field, Phase, Tournament, TournamentTerms};
use crate::room::refusal::{Feature, TeacherError};
use crate::room::rules::{lesson, seating};
use crate::room::state::Room;
use std::collections::BTreeSet;
use std::time::Duration;

pub const MAX_ROUNDS: u16 = 100;
/// This limits guests only: a student is always entered.
const MAX_ENTRANTS: usize = 10_000;
const BREAK: Duration = Duration::from_secs(8);

/// Those who would be in a round that began now.
pub fn eligible(room: &Room, who: Field) -> impl Iterator<Item = Name> {
    let first_drop = first_drop_of_an_entrant(room);
    room.players.in_room().into_iter().filter(move |&name| {
        let player = &room.players[name];
        player.bot == (who == Field::Bots)
            && room.is_expected(player)
            && !room.sits_out(player)
            && !first_drop.is_some_and(|dropped_at| may_have_reconnected(room, player, dropped_at))
    })
}

/// When the first of the entrants whom the next round would wait for was cut off.
fn first_drop_of_an_entrant(room: &Room) -> Option<Time> {
    let tournament = room.running_tournament()?;
    let missing = room.players.dropped.iter().filter(|absentee| {
        tournament.lists(absentee.name) && room.is_expected(&room.players[absentee.name])
    });
    missing.map(|absentee| absentee.since).min()
}

/// Whether a newcomer may be an entrant who has connected again, and has yet to type their code.
/// Entering them would give one person two seats. A move or a name shows that they are new.
fn may_have_reconnected(room: &Room, player: &Player, dropped_at: Time) -> bool {
    player.student.is_none()
        && player.presence == Presence::Here
        && player.since >= dropped_at
        && player.participation < Participation::Played
        && !room.running_tournament().is_some_and(|running| running.lists(player.name))
}

/// A round waits for those who are cut off, but does not begin for them alone.
fn has_two_here(room: &Room, who: Field) -> bool {
    let mut here =
        eligible(room, who).filter(|&name| room.players[name].presence == Presence::Here);
    here.nth(1).is_some()
}

pub fn start(change: &mut Change<'_>, terms: TournamentTerms) -> Result<(), TeacherError> {
    if change.policy.classic {
        return Err(TeacherError::NotInClassic(Feature::Matches));
    }
    let suggested = || swiss::suggested_rounds(eligible(change, terms.who).count()) as u64;
    let rounds = match u16::try_from(terms.rounds.unwrap_or_else(suggested)) {
        Ok(rounds @ 1..=MAX_ROUNDS) => rounds,
        _ => return Err(TeacherError::BadRounds),
    };
    if change.running_tournament().is_some() {
        return Err(TeacherError::TournamentRunning);
    }
    if !has_two_here(change, terms.who) {
        return Err(TeacherError::TooFewEntrants(terms.who));
    }
    lesson::set_replay(change, None);
    change.lesson_mut().round = None;
    change.counters_mut().tournaments += 1;
    let game = terms.game.unwrap_or(change.lesson.game).for_match();
    let mut tournament = Tournament::new(change.counters.tournaments, game, terms, rounds);
    clear_podium(change);
    tournament.previous =
        change.tournament_mut().take().filter(Tournament::has_results).map(Box::new);
    *change.tournament_mut() = Some(tournament);
    begin_round(change, terms.who);
    Ok(())
}

fn begin_round(change: &mut Change<'_>, who: Field) {
    let mut dice = change.dice();
    let mut field: Vec<_> = eligible(change, who).collect();
    dice.shuffle(&mut field);
    let is_student: Vec<_> = field.iter().map(|&name| change.is_student(name)).collect();
    edit(change, |tournament| {
        tournament.turn_to_next_round(&mut dice);
        let mut joined = tournament.entrants.values().map(|one| one.joined).max().unwrap_or(0);
        for (&name, is_student) in field.iter().zip(is_student) {
            if is_student || tournament.entrants.len() < MAX_ENTRANTS {
                joined += 1;
                tournament.enter(name, joined);
            }
        }
    });
    deal(change, &field);
    // Those who are left out must hear of the new round too.
    let field: BTreeSet<_> = field.into_iter().collect();
    let left_out: Vec<_> = change.connected().filter(|name| !field.contains(name)).collect();
    for name in left_out {
        tell_status(change, name);
    }
}

/// Pairs these entrants for the present round, and seats them.
pub fn deal(change: &mut Change<'_>, entrants: &[Name]) {
    let mut dice = change.dice();
    let Some(tournament) = change.tournament_mut() else { return };
    let first = tournament.pairings.len();
    let bye = tournament.pair(entrants, &mut dice);
    let dealt = first..tournament.pairings.len();
    let position = tournament.position;
    let paired = tournament.pairings[first..].iter().flat_map(|pairing| pairing.players);
    // A person with a bye plays the computer meanwhile.
    let alone = if tournament.who == Field::People { bye } else { None };
    let moving: Vec<_> = paired.chain(alone).collect();
    seating::call_off(change, &moving, &Notice::RoundBegins);
    for index in dealt {
        games::begin(change, index);
    }
    if let Some(name) = bye {
        change.edit_player(name, |player| {
            player.is_on_record = true;
            player.history_mut().byes += 1;
        });
        tell_status(change, name);
    }
    if let Some(name) = alone {
        seating::start(change, name, *position);
    }
}

/// Lowers a player's count of byes, which the records follow, when the table has taken some back.
pub fn take_back_byes(change: &mut Change<'_>, name: Name, byes: u32) {
    if byes > 0 && change.players.get(name).is_some() {
        change.edit_player(name, |player| {
            let history = player.history_mut();
            history.byes = history.byes.saturating_sub(byes);
        });
    }
}

pub fn game_over(change: &mut Change<'_>, live: &LiveGame, cause: Reason) {
    if let Some(pair) = games::count(change, live, cause) {
        carry_on(change, &pair);
    }
}

/// Ends the round if its last game is over. Otherwise tells `waiting` what they wait for.
pub fn carry_on(change: &mut Change<'_>, waiting: &[Name]) {
    let is_done = |tournament: &&Tournament| {
        tournament.phase == Phase::Playing && tournament.open_games().next().is_none()
    };
    let Some(&Tournament { round, rounds, who, .. }) = change.running_tournament().filter(is_done)
    else {
        for &name in waiting {
            tell_status(change, name);
        }
        return;
    };
    if round >= rounds {
        finish(change);
    } else if who == Field::People {
        set_phase(change, Phase::Break { until: change.time() + BREAK });
    } else if change.counters.records_behind {
        set_phase(change, Phase::Break { until: change.time() });
    } else {
        begin_round_or_wait(change, who);
    }
}

fn begin_round_or_wait(change: &mut Change<'_>, who: Field) {
    if has_two_here(change, who) {
        return begin_round(change, who);
    }
    let wait = if who == Field::Bots { BOT_PATIENCE } else { change.policy.match_wait };
    set_phase(change, Phase::TooFew { until: change.time() + wait });
}

/// Ends the tournament. One in which no game was won was a false start: its byes earn nothing, and
/// the tournament before it is the latest again.
fn finish(change: &mut Change<'_>) {
    let is_false_start = !change.tournament.as_ref().is_some_and(Tournament::has_results);
    if is_false_start {
        for (name, byes) in edit(change, Tournament::take_back_all_byes).unwrap_or_default() {
            take_back_byes(change, name, byes);
        }
    }
    set_phase(change, Phase::Finished);
    if !change.tournament.as_ref().is_some_and(Tournament::has_podium) {
        clear_podium(change);
    }
    if let Some(previous) = edit(change, |tournament| tournament.previous.take()).flatten() {
        *change.tournament_mut() = Some(*previous);
    }
}

fn set_phase(change: &mut Change<'_>, phase: Phase) {
    edit(change, |tournament| {
        tournament.phase = phase;
        tournament.rank();
    });
    for name in change.connected().collect::<Vec<_>>() {
        tell_status(change, name);
    }
}

pub fn tick(change: &mut Change<'_>) {
    let Some(&Tournament { phase, who, is_unranked, .. }) = change.running_tournament() else {
        return;
    };
    if is_unranked {
        edit(change, Tournament::rank);
    }
    // Bots can finish games faster than the records can take them.
    if change.is_paused() || who == Field::Bots && change.counters.records_behind {
        return;
    }
    match phase {
        Phase::Break { until } if change.time() >= until => begin_round_or_wait(change, who),
        Phase::AwaitingClass if change.awaited_entrants() == 0 => {
            set_phase(change, Phase::Break { until: change.time() + BREAK });
        }
        Phase::TooFew { .. } if has_two_here(change, who) => begin_round(change, who),
        Phase::TooFew { until } if change.time() >= until => finish(change),
        _ => {}
    }
}

/// Begins the next round now, without waiting for unfinished games or for the end of a break.
pub fn next_round(change: &mut Change<'_>) -> Result<(), TeacherError> {
    let &Tournament { round, rounds, who, .. } =
        change.running_tournament().ok_or(TeacherError::NoTournament)?;
    games::stop_all(change);
    if round >= rounds {
        finish(change);
    } else {
        begin_round_or_wait(change, who);
    }
    Ok(())
}

/// Ends the tournament on its podium. Once it has ended, this takes the podium off the board.
pub fn end(change: &mut Change<'_>) -> Result<(), TeacherError> {
    let tournament = change.tournament.as_ref().ok_or(TeacherError::NoTournament)?;
    if tournament.is_over() {
        clear_podium(change);
        return Ok(());
    }
    let has_move = |id| change.games.get(&id).is_some_and(|live| !live.game.moves().is_empty());
    if tournament.has_results() || tournament.open_games().any(has_move) {
        games::stop_all(change);
    } else {
        // Nobody has begun, so nobody wins by an opponent's absence.
        games::end_all(change);
    }
    finish(change);
    Ok(())
}

/// The teacher has started the class on something else, which has ended the games.
pub fn put_away(change: &mut Change<'_>) {
    if change.running_tournament().is_some() {
        games::end_all(change);
        finish(change);
    }
    clear_podium(change);
}

pub fn clear_podium(change: &mut Change<'_>) {
    if change.tournament.as_ref().is_some_and(Tournament::is_over) {
        edit(change, |tournament| tournament.phase = Phase::Past);
    }
}

/// Puts the last tournament's podium and table back on the board.
pub fn show_podium(change: &mut Change<'_>) -> Result<(), TeacherError> {
    let tournament = change.tournament.as_ref().ok_or(TeacherError::NoTournament)?;
    if !tournament.is_over() {
        return Err(TeacherError::TournamentRunning);
    }
    if !tournament.has_podium() {
        return Err(TeacherError::NoPodium);
    }
    lesson::set_replay(change, None);
    edit(change, |tournament| tournament.phase = Phase::Finished);
    Ok(())
}
