//! A Swiss tournament, of people or of bots. In a round each pair plays twice, each starting once.
//!
//! This file runs the rounds, `games` runs one pair's two games, and `table` keeps the points.

mod games;
mod table;

pub use games::{count_illegal_move, forfeit, tell_status};

use crate::game::swiss;
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Player, Presence};
use crate::room::data::tournament::{Field, Pairing, Phase, Terms, Tournament};
use crate::room::refusal::{Feature, NotNow, Refusal, TeacherError};
use crate::room::rules::{lesson, seating};
use crate::room::state::Room;
use games::{BOT_PATIENCE, edit};
use std::collections::BTreeSet;
use std::time::Duration;

pub const MAX_ROUNDS: u16 = 100;
/// This limits guests only: a student is always entered.
const MAX_ENTRANTS: usize = 10_000;
const BREAK: Duration = Duration::from_secs(8);

/// Those who would be in a round that began now.
pub fn eligible(room: &Room, who: Field) -> impl Iterator<Item = Name> {
    room.players.in_room().into_iter().filter(move |&name| {
        let player = &room.players[name];
        player.bot == (who == Field::Bots) && room.is_expected(player) && !room.sits_out(player)
    })
}

/// A round waits for those who are cut off, but does not begin for them alone.
fn has_two_here(room: &Room, who: Field) -> bool {
    let mut here =
        eligible(room, who).filter(|&name| room.players[name].presence == Presence::Here);
    here.nth(1).is_some()
}

pub fn start(change: &mut Change<'_>, terms: Terms) -> Result<(), TeacherError> {
    if change.policy.classic {
        return Err(TeacherError::NotInClassic(Feature::Matches));
    }
    let suggested = || swiss::suggested_rounds(eligible(change, terms.who).count()) as u64;
    let rounds = u16::try_from(terms.rounds.unwrap_or_else(suggested)).ok();
    let rounds = rounds.filter(|rounds| (1..=MAX_ROUNDS).contains(rounds));
    let rounds = rounds.ok_or(TeacherError::BadRounds)?;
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
    *change.tournament_mut() =
        Some(Tournament::new(change.counters.tournaments, game, terms, rounds));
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
}

/// Pairs these entrants for the present round, and seats them.
fn deal(change: &mut Change<'_>, entrants: &[Name]) {
    let mut dice = change.dice();
    let Some(tournament) = change.tournament_mut() else { return };
    let first = tournament.pairings.len();
    let bye = tournament.pair(entrants, &mut dice);
    let (dealt, position) = (first..tournament.pairings.len(), tournament.position);
    let paired = tournament.pairings[first..].iter().flat_map(|pairing| pairing.players);
    // A person with a bye plays the computer meanwhile.
    let alone = bye.filter(|_| tournament.who == Field::People);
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
        return waiting.iter().for_each(|&name| tell_status(change, name));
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

/// If no game was won there is no podium, so nothing is left on the board.
fn finish(change: &mut Change<'_>) {
    set_phase(change, Phase::Finished);
    if change.tournament.as_ref().is_some_and(|tournament| !tournament.has_podium()) {
        clear_podium(change);
    }
}

fn set_phase(change: &mut Change<'_>, phase: Phase) {
    edit(change, |tournament| {
        tournament.phase = phase;
        tournament.rank();
    });
    change.present().collect::<Vec<_>>().into_iter().for_each(|name| tell_status(change, name));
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
        finish(change)
    } else {
        begin_round_or_wait(change, who)
    }
    Ok(())
}

/// Ends it on the podium. Once it has ended, this takes the podium off the board.
pub fn end(change: &mut Change<'_>) -> Result<(), TeacherError> {
    if change.tournament.as_ref().ok_or(TeacherError::NoTournament)?.is_over() {
        clear_podium(change);
    } else {
        games::stop_all(change);
        finish(change);
    }
    Ok(())
}

/// The teacher has started the class on something else, which has ended the games.
pub fn put_away(change: &mut Change<'_>) {
    if change.running_tournament().is_some() {
        edit(change, |tournament| {
            tournament.pairings.iter_mut().for_each(|pairing| pairing.game = None);
        });
        games::end_unpaired(change);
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

/// Sitting out forfeits the games of this round. The player keeps their points, and can rejoin.
pub fn sit_out(change: &mut Change<'_>, name: Name, sits_out: bool) -> Result<(), Refusal> {
    let tournament = change.running_tournament().filter(|one| one.is_for(change.players[name].bot));
    let number = tournament.ok_or(Refusal::NotNow(NotNow::NoTournament))?.number;
    change.edit_player(name, |player| player.sits_out = sits_out.then_some(number));
    let pair = if sits_out { forfeit(change, name, Reason::Quit) } else { None };
    carry_on(change, &pair.map_or(vec![name], Vec::from));
    Ok(())
}

/// Takes a player off the table. Their points still count in their opponents' tie-breaks.
pub fn withdraw(change: &mut Change<'_>, name: Name) {
    if change.is_entrant(name) {
        edit(change, |tournament| tournament.withdraw(name));
    }
}

/// Takes these players out as if they had never entered. Those whom that leaves with no opponent
/// and no point in this round are paired with each other, so that nobody gains or loses by it.
pub fn strike_out(change: &mut Change<'_>, gone: &BTreeSet<Name>) {
    if !gone.iter().any(|&name| change.is_entrant(name)) {
        return;
    }
    let stranded = edit(change, |tournament| tournament.void_pairings_of(gone)).unwrap_or_default();
    games::end_unpaired(change);
    // Whoever has won the first game is given the second.
    let pairs = gone.iter().filter_map(|&name| forfeit(change, name, Reason::Quit));
    let waiting: Vec<_> = pairs.flatten().filter(|name| !gone.contains(name)).collect();
    edit(change, |tournament| tournament.strike_out(gone));
    if !stranded.is_empty() {
        deal(change, &stranded);
    }
    waiting.into_iter().for_each(|name| tell_status(change, name));
}

/// The guest's row, points and seat become the student's.
pub fn merge(change: &mut Change<'_>, guest: Name, student: Name) {
    if change.is_entrant(guest) {
        edit(change, |tournament| tournament.merge(guest, student));
    }
}

/// After loading: a pairing whose game was lost plays that game again if it can, and a game that no
/// pairing waits for ends. Returns whether there was anything to mend.
pub fn mend(change: &mut Change<'_>) -> bool {
    let open_matches = change.matches.len();
    games::end_unpaired(change);
    let has_ended_some = change.matches.len() < open_matches;
    let pairings = change.running_tournament().map(|one| one.pairings.clone()).unwrap_or_default();
    let is_lost = |pairing: &Pairing| pairing.game.is_some_and(|id| !change.matches.contains(&id));
    let lost: Vec<_> = (0..pairings.len()).filter(|&index| is_lost(&pairings[index])).collect();
    for &index in &lost {
        edit(change, |tournament| tournament.pairings[index].game = None);
        let is_free = |&name: &Name| {
            change.players.get(name).is_some_and(Player::is_in_room)
                && change.open_match_of(name).is_none()
        };
        if pairings[index].players.iter().all(is_free) {
            games::begin(change, index);
        }
    }
    carry_on(change, &[]);
    has_ended_some || !lost.is_empty()
}

/// The places follow from the points, and an older release worked them out differently.
pub fn restart(change: &mut Change<'_>) {
    if change.tournament.is_some() {
        edit(change, Tournament::rank);
    }
}
