//! Checks a room that has just been loaded, and mends it so that damage costs only the damaged part.
//!
//! A room that was saved whole is left exactly as it is.

use super::{Damage, PartKey, SavedRoom};
use crate::game::practice::Skill;
use crate::room::activities::tournament;
use crate::room::apply::Action;
use crate::room::change::{Change, FollowUp};
use crate::room::data::live_game::{GameId, LiveGame};
use crate::room::data::name::Name;
use crate::room::data::player::{Challenge, Location, Player, Presence, SideActivity, Student};
use crate::room::data::resume_code::ResumeCode;
use crate::room::data::time::Date;
use crate::room::effects::{Part, Receipt};
use crate::room::rules::{scoring, seating};
use crate::room::state::{Counters, Room};
use crate::room::views::records::PlayerRecord;
use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;

/// The action that mends a room. It must come straight after [`Room::load`], and adds what it finds
/// to the damage that was found there.
pub struct Repair<'a> {
    pub saved: &'a SavedRoom,
    pub damage: &'a mut Damage,
}

impl Action for Repair<'_> {
    type Refusal = Infallible;

    fn carry_out(self, change: &mut Change<'_>) -> Result<Receipt, Infallible> {
        let Self { saved, damage } = self;
        match_roster(change, &saved.students, damage);
        catch_counters_up(change, saved, damage);
        set_aside_broken_games(change, damage);
        unseat_from_lost_games(change, damage);
        drop_dangling_side_activities(change, damage);
        mend_results(change, damage);
        for name in names_where(change, |player| player.presence == Presence::Removed) {
            tournament::withdraw(change, name);
        }
        damage.has_loose_ends |= tournament::mend(change);
        // A finished game is deleted if the only player who was looking at it has been lost.
        for id in change.games.keys().copied().collect::<Vec<_>>() {
            seating::release_game(change, id);
        }
        Ok(Receipt::Done)
    }
}

/// Every student is saved twice: as a part of the room, and as a row of the records' roster, from
/// which codes are printed. Either restores the other.
fn match_roster(change: &mut Change<'_>, rows: &[PlayerRecord], damage: &mut Damage) {
    let rows: HashMap<_, _> =
        rows.iter().filter_map(|row| Some((Name::read(&row.name)?, row))).collect();
    for (&name, row) in &rows {
        if !change.is_student(name) {
            restore_student(change, name, row);
            damage.restored_students += 1;
        }
    }
    let is_misprinted = |&name: &Name| {
        let own = change.record_of(name, change.date).and_then(|row| row.student);
        own.is_none() || own.as_ref() != rows.get(&name).and_then(|row| row.student.as_ref())
    };
    for name in change.players.students.iter().copied().filter(is_misprinted).collect::<Vec<_>>() {
        // Touching the player writes their row again.
        change.edit_player(name, |player| player.is_on_record = true);
        damage.restored_students += 1;
    }
}

/// Remakes a student from their row in the records. They get back their code, their practice, their
/// byes and their seat, but not their score.
fn restore_student(change: &mut Change<'_>, name: Name, row: &PlayerRecord) {
    let code = row.student.as_ref().and_then(|student| ResumeCode::read(&student.code));
    let seat = change.games.values().filter(|live| !live.is_over()).find_map(|live| {
        let (side, seat) = live.seats().find(|(_, seat)| seat.player == name)?;
        Some((Location::Seated(live.id, side), seat.bot))
    });
    let presence = match (code, seat) {
        (None, _) => Presence::Removed,
        (_, None) => Presence::Left,
        (_, Some(_)) => Presence::Dropped,
    };
    let code = code.unwrap_or(ResumeCode::NOBODYS);
    let now = change.time();
    let mut player = Player::new(name, code, presence, now, change.lesson.game);
    if let Some((location, as_bot)) = seat {
        player.location = location;
        player.bot = as_bot;
    }
    player.student = Some(Box::new(Student {
        id: row.student.as_ref().and_then(|student| student.id.clone()),
        listed_as: row.real_name.clone().unwrap_or_else(|| name.to_string().into()),
    }));
    player.real_name = row.real_name.clone();
    player.name_fixed = true;
    player.is_on_record = true;
    player.seen = row.seen.map(Date::from).unwrap_or_default();
    player.history_mut().byes = row.byes;
    for done in &row.skills {
        let Ok(skill) = done.skill.parse::<Skill>() else { continue };
        let mastered = done.mastered.map(|time| Date::from(time).0);
        let progress = player.history_mut().practice.of_mut(done.bot);
        progress.restore(skill, done.attempts, done.solved, mastered);
    }
    change.delete_player(name);
    change.add_player(player);
}

/// No name or number that is in use, here or in the records, may be given out again.
fn catch_counters_up(change: &mut Change<'_>, saved: &SavedRoom, damage: &mut Damage) {
    fn highest<T: Ord + Copy>(own: T, others: impl Iterator<Item = T>) -> T {
        others.fold(own, T::max)
    }
    let own = &change.counters;
    let players = || change.players.iter();
    let entrants = change.tables().flat_map(|table| table.entrants.keys().copied());
    let recorded = saved.recorded_names.iter().filter_map(|name| Name::read(name));
    let names = players().map(|player| player.name).chain(entrants).chain(recorded);
    let games = change.games.keys().map(|id| id.0).chain([saved.last_recorded_game]);
    let tickets = change.results.trees.iter().map(|tree| tree.id);
    let caught_up = Counters {
        time: highest(own.time, players().map(|player| player.since.max(player.waiting_since))),
        arrivals: highest(own.arrivals, names.map(|name| name.arrivals_before(own.seed) + 1)),
        games_begun: highest(own.games_begun, games),
        tournaments: highest(own.tournaments, change.tournament.iter().map(|one| one.number)),
        tickets: highest(own.tickets, tickets.chain(change.learners.keys().copied())),
        restarts: highest(own.restarts, players().map(|player| player.restarts_when_seen)),
        ..own.clone()
    };
    if caught_up != *own {
        *change.counters_mut() = caught_up;
        damage.note_lost(Part::Counters);
    }
}

/// A game cannot go on unless each of its players sits at it.
fn set_aside_broken_games(change: &mut Change<'_>, damage: &mut Damage) {
    let is_whole = |live: &LiveGame| {
        live.seats().all(|(side, seat)| {
            let player = change.players.get(seat.player).filter(|player| player.is_in_room());
            player.and_then(Player::seat) == Some((live.id, side))
        })
    };
    let broken = change.games.values().filter(|live| !live.is_over() && !is_whole(live));
    for id in broken.map(|live| live.id).collect::<BTreeSet<_>>() {
        let players = change.games[&id].seats().map(|(_, seat)| seat.player);
        for name in players.filter(|&name| change.players.get(name).is_none()) {
            damage.note_lost(Part::Player(name));
        }
        change.delete_game(id);
        damage.set_aside.push(PartKey::of(Part::Game(id)));
    }
}

/// Whoever sits at a game that is gone starts on what the class is doing.
fn unseat_from_lost_games(change: &mut Change<'_>, damage: &mut Damage) {
    let is_sound = |player: &Player| match player.location {
        Location::Nowhere => !player.is_in_room(),
        Location::Asked(_) => player.is_in_room(),
        Location::Seated(id, side) => {
            let is_theirs =
                |live: &LiveGame| live.seat(side).is_some_and(|seat| seat.player == player.name);
            player.is_in_room() && change.games.get(&id).is_some_and(is_theirs)
        }
    };
    for name in names_where(change, |player| !is_sound(player)) {
        match change.players[name].seat().filter(|(id, _)| !change.games.contains_key(id)) {
            Some((id, _)) => damage.note_lost(Part::Game(id)),
            None => damage.has_loose_ends = true,
        }
        change.edit_player(name, |player| player.location = Location::Nowhere);
        change.follow_ups.push_back(FollowUp::Idle(name));
    }
}

/// Both players must agree on a challenge, and a watcher needs somebody to watch.
fn drop_dangling_side_activities(change: &mut Change<'_>, damage: &mut Damage) {
    let is_dangling = |player: &Player| match player.side_activity() {
        None => false,
        Some(_) if player.presence != Presence::Here => true,
        Some(SideActivity::Watching(watched)) => change.players.get(watched).is_none(),
        Some(SideActivity::Challenging { rival, .. }) => change.players.get(rival).is_none(),
        Some(_) => false,
    };
    for name in names_where(change, is_dangling) {
        change.edit_player(name, |player| player.side_activity = None);
        damage.has_loose_ends = true;
    }
    let is_stale =
        |room: &Room, rival: Name, &Challenge { from, game, is_open, .. }: &Challenge| {
            let waiting = Some(SideActivity::Challenging { game, rival });
            is_open && room.players.get(from).and_then(Player::side_activity) != waiting
        };
    for name in change.players.challenged.clone() {
        let mut challenges = change.players[name].challenges().to_vec();
        challenges.retain(|challenge| !is_stale(change, name, challenge));
        if challenges.len() < change.players[name].challenges().len() {
            change.edit_player(name, |player| player.history_mut().challenges = challenges);
            damage.has_loose_ends = true;
        }
    }
}

fn mend_results(change: &mut Change<'_>, damage: &mut Damage) {
    let is_lost = |room: &Room, id: GameId| !room.games.get(&id).is_some_and(LiveGame::is_over);
    let on_show = change.results.recent.every_game().chain(change.lesson.replay.map(|(id, _)| id));
    for id in on_show.filter(|&id| is_lost(change, id)).collect::<Vec<_>>() {
        change.lesson_mut().replay.take_if(|(shown, _)| *shown == id);
        let recent = &mut change.results_mut().recent;
        recent.people.remove(id);
        recent.bots.remove(id);
        damage.note_lost(Part::Game(id));
    }
    if damage.has_lost(Part::Results) {
        scoring::recount_without(change, &BTreeSet::new());
    }
    if !damage.is_empty() {
        scoring::plant_tree(change, change.lesson.game);
    }
    scoring::refresh_leaders(change);
}

fn names_where(room: &Room, is_wanted: impl Fn(&Player) -> bool) -> BTreeSet<Name> {
    room.players.iter().filter(|player| is_wanted(player)).map(|player| player.name).collect()
}
