//! Chooses what happens next. Most of it is allowed, so that games get played, and some is not.

use crate::game::practice::Skill;
use crate::game::{Move, Side, Spec};
use crate::room::data::player::{Player, Presence};
use crate::room::data::tournament::Field;
use crate::room::*;
use crate::roster::Entry;
use fastrand::Rng;
use std::time::Duration;

const GAMES: [&str; 10] = [
    "squares",
    "squares 7",
    "squares first=other",
    "squares 5 level=learner",
    "chips",
    "chips 2",
    "chips 1 2 misere",
    "chips 40 40",
    "stones 9 take=2,3",
    "chips 4 5 take=half",
];
const CROWD: usize = 7;

#[derive(Clone, Debug)]
pub enum Step {
    Player(Name, PlayerAction<'static>),
    Teacher(TeacherAction),
    Server(ServerAction),
}

impl Step {
    /// `None` if it is refused.
    pub fn apply(self, room: &mut Room, now: Now) -> Option<Effects> {
        match self {
            Self::Player(name, action) => room.apply(now, (name, action)).ok(),
            Self::Teacher(action) => room.apply(now, action).ok(),
            Self::Server(action) => room.apply(now, action).ok(),
        }
    }
}

fn game(dice: &mut Rng) -> Spec {
    GAMES[dice.usize(..GAMES.len())].parse().unwrap()
}

fn maybe_skill(dice: &mut Rng) -> Option<Skill> {
    let skill = dice.choice(Skill::ALL);
    if dice.bool() { skill } else { None }
}

fn code(dice: &mut Rng) -> ResumeCode {
    ResumeCode::from_random(dice.u64(..))
}

fn pick<'a>(
    room: &'a Room,
    dice: &mut Rng,
    wanted: impl Fn(&Player) -> bool,
) -> Option<&'a Player> {
    let mut players: Vec<_> = room.players.iter().filter(|player| wanted(player)).collect();
    players.sort_by_key(|player| player.name);
    dice.choice(players)
}

pub fn choose(room: &Room, dice: &mut Rng) -> Step {
    let is_connected = |one: &Player| matches!(one.presence, Presence::Here | Presence::AtDoor);
    let few = room.players.iter().filter(|player| is_connected(player)).count() < CROWD;
    let chosen = pick(room, dice, is_connected).zip(pick(room, dice, |_| true));
    match (dice.u8(..100), chosen) {
        (0..25, _) if few => Step::Server(ServerAction::Arrive(code(dice))),
        (_, None) => Step::Server(ServerAction::Arrive(code(dice))),
        (25..35, _) => Step::Server(ServerAction::Tick),
        (35, _) if dice.bool() => Step::Server(ServerAction::RecordsBehind(dice.u8(..4) == 0)),
        (35, _) => Step::Server(ServerAction::TurnAway),
        (36..43, Some((player, other))) => {
            Step::Teacher(teach(room, player.name, other.name, dice))
        }
        // A connection that shows the class runs no command until it stops.
        (_, Some((player, _))) if player.is_watching_class => {
            let action =
                if dice.bool() { PlayerAction::WatchClass(false) } else { PlayerAction::Drop };
            Step::Player(player.name, action)
        }
        (43..63, Some((player, other))) => Step::Player(player.name, command(room, other, dice)),
        (_, Some((player, _))) => Step::Player(player.name, play_on(room, player, dice)),
    }
}

fn command(room: &Room, other: &Player, dice: &mut Rng) -> PlayerAction<'static> {
    use PlayerAction as Do;
    let student = pick(room, dice, |one| one.student.is_some());
    let maybe_game = dice.bool().then(|| game(dice));
    match dice.u8(..29) {
        0 | 24 => Do::Typed,
        25 => Do::SitOut(dice.bool()),
        26 => Do::WatchClass(dice.u8(..3) == 0),
        1 => Do::Start(game(dice)),
        2 => Do::Computer,
        3 => Do::Practise(maybe_skill(dice)),
        4 => Do::Hint,
        5 => Do::Undo,
        6 => Do::Resign,
        7..9 => Do::SeekMatch(maybe_game),
        9..12 => Do::Challenge(other.name, maybe_game),
        12..14 => Do::Accept(None),
        14 => Do::Decline(None),
        15 => Do::Watch(other.name),
        16 => Do::Cancel,
        17 => Do::GiveName("Secret Name"),
        18 if dice.bool() => Do::BecomeBot,
        18 => Do::IllegalMove,
        19..21 => Do::Resume(other.code),
        27..29 => Do::Resume(student.unwrap_or(other).code),
        21 => Do::Quit,
        _ => Do::Drop,
    }
}

/// A class of people that is nearly always in a tournament, where people come and go.
pub fn choose_in_tournament(room: &Room, dice: &mut Rng) -> Step {
    if room.students().count() < CROWD {
        let entry = Entry { id: None, name: format!("Secret {}", dice.u32(..)) };
        return Step::Teacher(TeacherAction::Enrol(vec![(entry, code(dice))]));
    }
    if room.running_tournament().is_none() && dice.u8(..4) == 0 {
        let game = Some("chips 1 2".parse().unwrap());
        let rounds = Some(4);
        let terms = TournamentTerms { game, rounds, ..<_>::default() };
        return Step::Teacher(TeacherAction::StartTournament(terms));
    }
    let has_just_begun = room.running_tournament().is_some_and(|running| !running.has_results());
    if has_just_begun && dice.u8(..20) == 0 {
        return Step::Teacher(TeacherAction::EndTournament);
    }
    loop {
        match choose(room, dice) {
            Step::Teacher(action) if action.moves_class_on() => {}
            Step::Player(_, PlayerAction::BecomeBot) => {}
            step => return step,
        }
    }
}

/// Whatever moves the player's game on.
fn play_on(room: &Room, player: &Player, dice: &mut Rng) -> PlayerAction<'static> {
    let first = if dice.bool() { Side::Host } else { Side::Rival };
    match (player.location, room.open_game_of(player.name)) {
        (Location::Asked(Question::Size(game)), _) => {
            PlayerAction::Answer(game.with_size(2).unwrap(), player.location_id)
        }
        (Location::Asked(Question::Order(puzzle)), _) => {
            PlayerAction::Answer(puzzle.setup.with_first(first), player.location_id)
        }
        (_, Some((live, side))) if live.awaits(side) => {
            let rules = live.setup().rules();
            let piles = live.game.piles();
            let chosen = match dice.u8(..80) {
                0 => None,
                1..20 => dice.choice(rules.moves(*piles).collect::<Vec<_>>()),
                _ => rules.best_move(piles, None),
            };
            let action = if dice.bool() { PlayerAction::Move } else { PlayerAction::MoveAndAnswer };
            action(live.id, chosen.unwrap_or(Move { pile: 1, count: 0 }))
        }
        (_, Some((live, _))) => PlayerAction::LetComputerMove(live.id),
        _ => PlayerAction::Again,
    }
}

fn teach(room: &Room, connected: Name, anyone: Name, dice: &mut Rng) -> TeacherAction {
    use TeacherAction as Do;
    let lock = Some(dice.u8(..4) == 0);
    let mut rarely = || Some(dice.u8(..5) == 0);
    let paused = rarely();
    let locked = rarely();
    let closed = rarely();
    let reveal = rarely();
    let hints = Some(dice.bool());
    let show_names = Some(dice.bool());
    match dice.u8(..27) {
        _ if room.is_paused() && dice.bool() => {
            Do::Switch(SwitchChange { paused: Some(false), ..<_>::default() })
        }
        _ if room.lesson.switches.closed && dice.bool() => {
            Do::Switch(SwitchChange { closed: Some(false), ..<_>::default() })
        }
        0..4 => Do::Switch(SwitchChange {
            think_delay: None,
            paused,
            locked,
            closed,
            hints,
            show_names,
            reveal,
        }),
        4 => Do::SetGame { game: game(dice), when: When::Now, lock },
        5 => Do::SetGame { game: game(dice), when: When::Next, lock },
        6 => Do::SetPractice { skill: maybe_skill(dice), lock },
        7 => Do::PairUp(dice.bool().then(|| game(dice))),
        8..11 => Do::StartTournament(TournamentTerms {
            game: Some(GAMES[5].parse().unwrap()),
            rounds: Some(dice.u64(..4)),
            who: if dice.bool() { Field::People } else { Field::Bots },
            fresh: dice.u8(..4) == 0,
        }),
        11 => Do::NextRound,
        12 => [Do::EndTournament, Do::ShowPodium][dice.usize(..2)].clone(),
        26 => Do::ClearGuests(dice.bool().then_some(Duration::from_secs(20))),
        13 => Do::Announce(["", " ", "Hello"][dice.usize(..3)].into()),
        14 => [Do::ResetScores, Do::NewLesson, Do::ForgetLearning, Do::RemoveSilent]
            [dice.usize(..4)]
        .clone(),
        15 => Do::ShowReplay(
            GameId(room.counters.games_begun.saturating_sub(dice.u64(..9))),
            dice.usize(..4),
        ),
        16 => Do::EndReplay,
        17 => Do::Rename(anyone, ["", "Secret Other"][dice.usize(..2)].into()),
        18..20 => Do::Remove(anyone),
        20..22 => {
            let id = dice.bool().then(|| dice.u8(..3).to_string());
            Do::Enrol(vec![(Entry { id, name: format!("Secret {}", dice.u8(..3)) }, code(dice))])
        }
        22 if dice.bool() => Do::DeleteStudent(anyone),
        22 => Do::ReplaceCode(anyone, code(dice)),
        _ => {
            let student =
                pick(room, dice, |one| one.student.is_some()).map_or(anyone, |one| one.name);
            Do::Merge { guest: if dice.bool() { connected } else { anyone }, student }
        }
    }
}
