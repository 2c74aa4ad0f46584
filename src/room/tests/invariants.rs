//! What holds of a room after every change.

use super::script::Step;
use crate::game::Setup;
use crate::room::data::player::{Player, Presence};
use crate::room::data::tournament::Phase;
use crate::room::*;

pub fn check(room: &Room, step: &Step) {
    let broken = find_broken(room).or_else(|| find_leak(room));
    assert!(broken.is_none(), "after {step:?}: {}", broken.unwrap_or_default());
}

macro_rules! require {
    ($holds:expr, $($why:tt)+) => {
        if !$holds {
            return Some(format!($($why)+));
        }
    };
}

/// A part that another names, and that is not there.
fn find_missing_part(room: &Room) -> Option<Part> {
    let mut games = (room.players.iter().filter_map(|player| player.seat()))
        .map(|(id, _)| id)
        .chain(room.lesson.replay.map(|(id, _)| id))
        .chain(room.results.recent.every_game());
    let open = room.games.values().filter(|live| !live.is_over());
    let mut players = open.flat_map(|live| live.seats()).map(|(_, seat)| seat.player);
    (games.find(|id| !room.games.contains_key(id)).map(Part::Game))
        .or_else(|| players.find(|&name| room.players.get(name).is_none()).map(Part::Player))
}

fn find_broken(room: &Room) -> Option<String> {
    require!(find_missing_part(room).is_none(), "{:?} is missing", find_missing_part(room));
    for live in room.games.values() {
        let id = live.id;
        require!(room.is_in_use(live), "nobody can look at {id:?}");
        require!(
            room.matches.contains(&id) == (live.is_match() && !live.is_over()),
            "{id:?} is misfiled"
        );
        if live.is_over() {
            continue;
        }
        for (side, seat) in live.seats() {
            let player = &room.players[seat.player];
            require!(player.seat() == Some((id, side)), "{} has left {id:?} open", player.name);
            let is_away = room.wait_for(live, side).is_some();
            let should_wait = live.is_match() && player.presence == Presence::Dropped;
            require!(is_away == should_wait, "the clock of {id:?} is wrong about {}", player.name);
        }
    }
    if let Some(tournament) = &room.tournament {
        let open: Vec<_> = tournament.pairings.iter().filter_map(|pairing| pairing.game).collect();
        require!(
            open.iter().all(|id| room.matches.contains(id)),
            "a pairing waits for a finished game"
        );
        require!(open.is_empty() != (tournament.phase == Phase::Playing), "a round cannot end");
    }
    for bots in [false, true] {
        let leaders = &room.results.leagues.of(bots).leaders;
        for player in room.players.iter() {
            let points = player.score(bots).map_or(0, |score| score.line.points);
            let listed = leaders.iter().find(|leader| leader.name == player.name);
            let is_outranked =
                leaders.len() == 10 && leaders.iter().all(|leader| leader.points >= points);
            let is_right =
                listed.map_or(points == 0 || is_outranked, |leader| leader.points == points);
            require!(is_right, "the leaders are wrong about {}", player.name);
        }
    }
    let guests_dropped = room.players.dropped.iter().filter(|one| !one.is_student).count();
    // A restart drops everyone at once, and forgets none of them.
    require!(guests_dropped <= room.policy.max_dropped + 16, "too many dropped players are kept");
    room.players.iter().find_map(|player| find_broken_player(room, player))
}

fn find_broken_player(room: &Room, player: &Player) -> Option<String> {
    let name = player.name;
    let is_here = player.presence == Presence::Here;
    require!(
        player.is_in_room() == (player.location != Location::Nowhere),
        "{name} is at {:?}",
        player.location
    );
    require!(
        player.presence != Presence::AtDoor || room.lesson.switches.closed,
        "{name} is left outside"
    );
    if let Some(activity) = player.side_activity() {
        require!(
            is_here && room.open_match_of(name).is_none(),
            "{name} is not free for {activity:?}"
        );
    }
    match player.side_activity() {
        Some(SideActivity::Watching(watched)) => {
            require!(
                room.players.get(watched).is_some_and(Player::is_in_room),
                "{name} watches nobody"
            );
        }
        Some(SideActivity::Challenging { rival, .. }) => {
            let open = room.players[rival]
                .challenges()
                .iter()
                .filter(|one| one.from == name && one.is_open);
            require!(open.count() == 1, "{name} waits for a challenge that is not open");
        }
        Some(SideActivity::Offering { game, .. }) => {
            require!(room.players.offerer_of(*game) == Some(name), "the offer of {name} is lost");
        }
        _ => {}
    }
    for challenge in player.challenges().iter().filter(|challenge| challenge.is_open) {
        let waiting = Some(SideActivity::Challenging { game: challenge.game, rival: name });
        require!(
            room.players[challenge.from].side_activity() == waiting,
            "a challenge to {name} is stale"
        );
        require!(
            player.is_in_room() && room.open_match_of(name).is_none(),
            "{name} cannot take up a challenge"
        );
    }
    None
}

/// No public view has a hidden real name, a removed player, a code or a hidden winning line.
fn find_leak(room: &Room) -> Option<String> {
    let mut board = serde_json::to_value(room.board()).unwrap();
    let switches = room.lesson.switches;
    let onlooker = Name::FIRST;
    let lists = (room.player_list(1), room.scores_for(onlooker), room.standings_for(onlooker));
    let public = format!("{board} {}", serde_json::to_string(&lists).unwrap());
    require!(switches.show_names || !public.contains("Secret"), "a real name is public: {public}");
    for player in room.players.iter() {
        require!(!public.contains(&player.code.to_string()), "a code is public");
        let is_shown = public.contains(&format!("\"name\":\"{}\"", player.name));
        require!(
            player.presence != Presence::Removed || !is_shown,
            "{} is still shown: {public}",
            player.name
        );
    }
    // A replay is the teacher's own choice.
    board["replay"].take();
    // A longer game may begin with the same marks, and gives nothing away by that.
    board["wall"].as_array_mut().unwrap().retain(|card| card["start"] == serde_json::json!([6]));
    let is_hidden = room.lesson.game == *Setup::named("squares") && !switches.reveal;
    let spells_win = ["XXOXXX", "OOXOOO"].iter().any(|line| board.to_string().contains(line));
    require!(!(is_hidden && spells_win), "the winning line is on the board: {board}");
    None
}
