//! A Swiss tournament, of people or of bots. In a round each pair plays twice, each starting once.

use crate::game::swiss;
use crate::game::{Game, Side};
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Purpose, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Keenness, Presence};
use crate::room::data::tournament::{Entrant, Field, Pairing, Phase, Terms, Tournament};
use crate::room::refusal::{Feature, TeacherError};
use crate::room::rules::{lesson, seating};
use crate::room::state::Room;
use std::time::Duration;

pub const MAX_ROUNDS: u16 = 100;
const MAX_ENTRANTS: usize = 10_000;
const BREAK: Duration = Duration::from_secs(8);
/// After a restart, so that the next round does not begin with the first two who are back.
const BREAK_AFTER_RESTART: Duration = Duration::from_secs(30);
/// For a bot's turn, and for its return.
const BOT_PATIENCE: Duration = Duration::from_secs(5);
const MAX_ILLEGAL_MOVES: u8 = 10;
/// More connections than this that have never typed, and outnumber the rest, are somebody's loop.
const MOST_SILENT: usize = 60;
/// A field up to this size is ranked after every game, and a larger one at each tick.
const SMALL_FIELD: usize = 256;

/// Those who would be in a round that began now.
pub fn eligible(room: &Room, who: Field) -> Vec<Name> {
    let present = room.present().filter(|&name| room.players[name].bot == (who == Field::Bots));
    let (silent, mut rest): (Vec<_>, Vec<_>) =
        present.partition(|&name| room.players[name].keenness == Keenness::Silent);
    if silent.len() <= MOST_SILENT.max(rest.len()) {
        rest.extend(silent);
    }
    rest
}

pub fn start(change: &mut Change<'_>, terms: Terms) -> Result<(), TeacherError> {
    if change.policy.classic {
        return Err(TeacherError::NotInClassic(Feature::Matches));
    }
    let field = eligible(change, terms.who).len();
    let rounds = terms.rounds.unwrap_or(swiss::suggested_rounds(field) as u64);
    let rounds = u16::try_from(rounds).unwrap_or(u16::MAX);
    if terms.rounds.is_some() && !(1..=MAX_ROUNDS).contains(&rounds) {
        return Err(TeacherError::BadRounds);
    }
    if change.running_tournament().is_some() {
        return Err(TeacherError::TournamentRunning);
    }
    if field < 2 {
        return Err(TeacherError::TooFewEntrants(terms.who));
    }
    lesson::set_replay(change, None);
    change.lesson_mut().round = None;
    change.counters_mut().tournaments += 1;
    let game = terms.game.unwrap_or(change.lesson.game).for_match();
    *change.tournament_mut() = Some(Tournament {
        number: change.counters.tournaments,
        game,
        who: terms.who,
        fresh: terms.fresh,
        rounds,
        round: 0,
        position: game,
        phase: Phase::Playing,
        entrants: Default::default(),
        pairings: Vec::new(),
        bye: None,
        leader: None,
        is_unranked: false,
    });
    begin_round(change);
    Ok(())
}

fn edit<T>(change: &mut Change<'_>, edit: impl FnOnce(&mut Tournament) -> T) -> Option<T> {
    change.tournament_mut().as_mut().map(edit)
}

/// In the order in which they joined, which both the round robin and the last tie-break go by.
fn in_order(
    tournament: &Tournament,
    names: impl Iterator<Item = Name>,
) -> Vec<swiss::Entrant<'_, Name>> {
    let mut entrants: Vec<_> =
        names.filter_map(|id| Some((id, tournament.entrants.get(&id)?))).collect();
    entrants.sort_unstable_by_key(|(_, entrant)| entrant.joined);
    let entrants =
        entrants.into_iter().map(|(id, &Entrant { points, ref met, byes, starts, .. })| {
            swiss::Entrant { id, points, met, byes, starts }
        });
    entrants.collect()
}

fn rank(tournament: &mut Tournament) {
    let placings = swiss::rank(&in_order(tournament, tournament.entrants.keys().copied()));
    (tournament.leader, tournament.is_unranked) = (placings.first().map(|first| first.id), false);
    for (place, placing) in (1..).zip(placings) {
        if let Some(entrant) = tournament.entrants.get_mut(&placing.id) {
            (entrant.place, entrant.opponents_points) = (place, placing.opponents_points);
        }
    }
}

fn begin_round(change: &mut Change<'_>) {
    let Some(who) = change.running_tournament().map(|tournament| tournament.who) else { return };
    let (mut present, mut dice) = (eligible(change, who), change.dice());
    dice.shuffle(&mut present);
    let drawn = edit(change, |tournament| {
        draw(tournament, &present, &mut dice);
        (tournament.pairings.clone(), tournament.bye, tournament.position)
    });
    let Some((pairings, bye, position)) = drawn else { return };
    let paired: Vec<_> = pairings.iter().flat_map(|pairing| pairing.players).collect();
    let moving = paired.iter().copied().chain(bye.filter(|_| who == Field::People));
    seating::call_off(change, &moving.collect::<Vec<_>>(), &Notice::RoundBegins);
    (0..pairings.len()).for_each(|index| begin_game(change, index));
    if let Some(name) = bye {
        change.edit_player(name, |player| {
            (player.is_on_record, player.history_mut().byes) = (true, player.byes() + 1);
        });
        tell_status(change, name);
        if who == Field::People {
            seating::start(change, name, *position);
        }
    }
}

fn draw(tournament: &mut Tournament, present: &[Name], dice: &mut fastrand::Rng) {
    let mut joined = tournament.entrants.values().map(|entrant| entrant.joined).max().unwrap_or(0);
    for &name in present {
        if tournament.entrants.len() < MAX_ENTRANTS {
            joined += 1;
            tournament.entrants.entry(name).or_insert(Entrant { joined, ..Entrant::default() });
        }
    }
    let rounds_left = usize::from(tournament.rounds - tournament.round);
    let swiss::Round { pairs, bye } =
        swiss::pair(&in_order(tournament, present.iter().copied()), rounds_left, dice);
    tournament.entrants.values_mut().for_each(|entrant| entrant.pairing = None);
    for (index, &[first, second]) in pairs.iter().enumerate() {
        for (name, opponent) in [(first, second), (second, first)] {
            let entrant = tournament.entrants.entry(name).or_default();
            entrant.met.push(opponent);
            (entrant.pairing, entrant.starts) =
                (Some(index), entrant.starts + u32::from(name == first));
        }
    }
    if let Some(entrant) = bye.and_then(|name| tournament.entrants.get_mut(&name)) {
        (entrant.points, entrant.byes) = (entrant.points + 1, entrant.byes + 1);
    }
    let last = tournament.position;
    while tournament.fresh && tournament.position == last {
        tournament.position = swiss::fresh_position(tournament.game, dice);
    }
    let pairing = |players| Pairing { players, wins: [0; 2], games_over: 0, game: None };
    tournament.pairings = pairs.into_iter().map(pairing).collect();
    (tournament.round, tournament.phase, tournament.bye) =
        (tournament.round + 1, Phase::Playing, bye);
    rank(tournament);
}

/// Opens a pairing's next game. Someone who has gone for good is in it only by name.
fn begin_game(change: &mut Change<'_>, index: usize) {
    let Some(&Tournament { number, round, position, who, ref pairings, .. }) =
        change.running_tournament()
    else {
        return;
    };
    let Pairing { mut players, games_over, .. } = pairings[index];
    players.rotate_left(games_over.into());
    let purpose = Purpose::Tournament { number, round };
    let id = seating::open_game(change, Game::new(position), players[0], Some(players[1]), purpose);
    if who == Field::Bots {
        change.edit_game(id, |live| {
            live.clock.iter_mut().for_each(|clock| clock.hurry(BOT_PATIENCE));
            for side in Side::BOTH {
                live.seat_mut(side)
                    .into_iter()
                    .for_each(|seat| (seat.bot, seat.began_as_bot) = (true, true));
            }
        });
    }
    edit(change, |tournament| tournament.pairings[index].game = Some(id));
    players.into_iter().for_each(|name| tell_status(change, name));
}

pub fn game_over(change: &mut Change<'_>, live: &LiveGame, cause: Reason) {
    let index = change.running_tournament().and_then(|tournament| {
        let mut own =
            live.seats().filter_map(|(_, seat)| tournament.entrants.get(&seat.player)?.pairing);
        own.find(|&index| tournament.pairings[index].game == Some(live.id))
    });
    let Some(index) = index else { return };
    let winner = live.ending.and_then(|ending| live.seat(ending.winner?)).map(|seat| seat.player);
    let Some(pairing) = edit(change, |tournament| count_game(tournament, index, winner)) else {
        return;
    };
    // Whoever has left, or has been waited for in vain, forfeits the second game too.
    let is_in = |name| {
        change.players.get(name).is_some_and(|player| match cause {
            Reason::Dropped => player.presence == Presence::Here,
            _ => player.has_place(),
        })
    };
    let still_in: Vec<_> = pairing.players.into_iter().filter(|&name| is_in(name)).collect();
    if pairing.games_over >= 2 || still_in.is_empty() {
        return pairing_over(change, pairing);
    }
    begin_game(change, index);
    if let [name] = still_in[..]
        && let Some((second, side)) = change.open_game_of(name)
    {
        let reason = if cause == Reason::Dropped { cause } else { Reason::Quit };
        seating::finish_game(change, second.id, Some(side), reason);
    }
}

fn count_game(tournament: &mut Tournament, index: usize, winner: Option<Name>) -> Pairing {
    let pairing = &mut tournament.pairings[index];
    (pairing.game, pairing.games_over) = (None, pairing.games_over + 1);
    if let Some(name) = winner {
        pairing.wins[usize::from(pairing.players[1] == name)] += 1;
        tournament.entrants.entry(name).and_modify(|entrant| entrant.points += 1);
    }
    tournament.is_unranked = true;
    if tournament.entrants.len() <= SMALL_FIELD {
        rank(tournament);
    }
    tournament.pairings[index]
}

/// Ends the round, unless there are other games to wait for.
fn pairing_over(change: &mut Change<'_>, pairing: Pairing) {
    let is_done = |tournament: &&Tournament| {
        tournament.phase == Phase::Playing
            && tournament.pairings.iter().all(|one| one.game.is_none())
    };
    let Some(&Tournament { round, rounds, who, .. }) = change.running_tournament().filter(is_done)
    else {
        return pairing.players.into_iter().for_each(|name| tell_status(change, name));
    };
    if round >= rounds {
        set_phase(change, Phase::Finished);
    } else if who == Field::Bots && eligible(change, who).len() >= 2 {
        begin_round(change);
    } else {
        set_phase(change, Phase::Break { until: change.time() + BREAK });
    }
}

fn set_phase(change: &mut Change<'_>, phase: Phase) {
    edit(change, |tournament| {
        tournament.phase = phase;
        rank(tournament);
    });
    change.present().collect::<Vec<_>>().into_iter().for_each(|name| tell_status(change, name));
}

/// Also for someone who has just come, or come back.
pub fn tell_status(change: &mut Change<'_>, name: Name) {
    if let Some(status) = change.tournament_status_of(name) {
        change.tell(name, Notice::Tournament(Box::new(status)));
    }
}

pub fn tick(change: &mut Change<'_>) {
    let Some(&Tournament { phase, who, is_unranked, .. }) = change.running_tournament() else {
        return;
    };
    if is_unranked {
        edit(change, rank);
    }
    let (Phase::Break { until }, now) = (phase, change.time()) else { return };
    if now < until || change.is_paused() {
        return;
    }
    if eligible(change, who).len() >= 2 {
        begin_round(change);
    } else if now.since(until) >= change.policy.match_wait || change.players.dropped.is_empty() {
        set_phase(change, Phase::Finished);
    }
}

/// Ends the games that are still going on, with no winner.
fn stop_games(change: &mut Change<'_>) {
    let open = edit(change, |tournament| {
        tournament.pairings.iter_mut().filter_map(|pairing| pairing.game.take()).collect::<Vec<_>>()
    });
    for id in open.unwrap_or_default() {
        if change.matches.contains(&id) {
            seating::finish_game(change, id, None, Reason::Teacher);
        }
    }
}

/// Without waiting for the stragglers, or for the end of a break.
pub fn next_round(change: &mut Change<'_>) -> Result<(), TeacherError> {
    let &Tournament { round, rounds, who, .. } =
        change.running_tournament().ok_or(TeacherError::NoTournament)?;
    stop_games(change);
    if round >= rounds {
        set_phase(change, Phase::Finished);
    } else if eligible(change, who).len() >= 2 {
        begin_round(change);
    } else {
        set_phase(change, Phase::Break { until: change.time() });
    }
    Ok(())
}

/// Ends it on the podium. Once it has ended, this takes the podium off the board.
pub fn end(change: &mut Change<'_>) -> Result<(), TeacherError> {
    if change.tournament.as_ref().ok_or(TeacherError::NoTournament)?.is_over() {
        clear_podium(change);
    } else {
        stop_games(change);
        set_phase(change, Phase::Finished);
    }
    Ok(())
}

/// The teacher has started the class on something else, which has ended the games.
pub fn put_away(change: &mut Change<'_>) {
    if change.running_tournament().is_some() {
        stop_games(change);
        set_phase(change, Phase::Finished);
    }
    clear_podium(change);
}

pub fn clear_podium(change: &mut Change<'_>) {
    if change.tournament.as_ref().is_some_and(Tournament::is_over) {
        edit(change, |tournament| tournament.phase = Phase::Past);
    }
}

/// A removed player leaves the table.
pub fn strike_out(change: &mut Change<'_>, name: Name) {
    edit(change, |tournament| {
        tournament.entrants.remove(&name);
        tournament.bye.take_if(|bye| *bye == name);
        rank(tournament);
    });
}

pub fn restart(change: &mut Change<'_>) {
    if change.running_tournament().is_some_and(|tournament| tournament.phase != Phase::Playing) {
        let until = change.time() + BREAK_AFTER_RESTART;
        edit(change, |tournament| tournament.phase = Phase::Break { until });
    }
}

/// A bot has sent something other than a legal move, when one was due.
pub fn count_illegal_move(change: &mut Change<'_>, name: Name) {
    let is_ours = |&(live, side): &(&LiveGame, Side)| {
        matches!(live.purpose, Purpose::Tournament { .. }) && live.awaits(side)
    };
    let Some((live, _)) = change.open_match_of(name).filter(is_ours) else { return };
    let count = change.edit_game(live.id, |live| {
        let clock = live.clock.as_mut()?;
        clock.illegal_moves += 1;
        Some(clock.illegal_moves)
    });
    if count >= Some(MAX_ILLEGAL_MOVES) {
        seating::interrupt(change, name, Reason::IllegalMoves);
    }
}
