//! Finding an opponent, or someone to watch: offers, challenges and rematches.

use super::seating::{self, set_side_activity};
use crate::game::{Setup, Side, Spec};
use crate::room::change::Change;
use crate::room::data::live_game::Purpose;
use crate::room::data::name::Name;
use crate::room::data::notice::{ChallengeEnd, ChallengeView, Notice};
use crate::room::data::player::{Challenge, Player, Presence, SideActivity};
use crate::room::data::time::{Allowance, Pace};
use crate::room::refusal::{ChallengeLimit, NotNow, Refusal};
use crate::room::state::Room;
use std::time::Duration;

const CHALLENGE_LASTS: Duration = Duration::from_secs(60);
/// A challenge that was not accepted is remembered for this long.
const COOLDOWN: Duration = Duration::from_secs(30);
/// How fast one player may make challenges that are not accepted.
const CHALLENGE_PACE: Pace = Pace { burst: 5, every: Duration::from_secs(10) };
/// Past this many in a cooldown, a player is shown only challenges that stay open for a moment.
/// So a flood from new connections is never seen, and shuts nobody else out.
const SHOWN_AT_ONCE: usize = 3;
const HELD_BACK_FOR: Duration = Duration::from_secs(2);
const MAX_OPEN_CHALLENGES: usize = 10;
const MAX_WATCHERS: usize = 1000;

/// The game of a match, when the teacher's lock allows it. Who starts is free even then.
pub fn match_game(room: &Room, named: Option<Spec>) -> Result<Spec, Refusal> {
    let (set, locked) = (room.lesson.game, room.lesson.switches.locked);
    match named {
        _ if locked && room.lesson.practice.is_some() => Err(room.lock_refusal()),
        Some(game) if locked && !set.between_equals().covers(&game.between_equals()) => {
            Err(room.lock_refusal())
        }
        Some(game) => Ok(game),
        None if locked => Ok(set),
        None => Ok(*Setup::fair()),
    }
}

pub fn seek_match(change: &mut Change<'_>, name: Name, named: Option<Spec>) -> Result<(), Refusal> {
    let game = match_game(change, named)?;
    set_side_activity(change, name, None);
    let players = &change.players;
    let host = match named {
        Some(_) => players.offerer_of(game),
        None if change.lesson.switches.locked => players.offerers().next(),
        None => players.oldest_short_offer().or_else(|| players.offerer_of(change.lesson.game)),
    };
    match (host.map(|host| (host, players[host].side_activity())), game.setup()) {
        (Some((host, Some(SideActivity::Offering { game, .. }))), _) => {
            seating::start_match(change, game, [host, name], Purpose::Free);
        }
        (_, Ok(game)) => {
            let ticket = change.ticket();
            set_side_activity(change, name, Some(SideActivity::Offering { game, ticket }));
        }
        (_, Err(_)) => {
            set_side_activity(change, name, Some(SideActivity::Sizing { game, rival: None }));
        }
    }
    Ok(())
}

/// Someone whom another player can name.
fn find(room: &Room, name: Name) -> Result<&Player, Refusal> {
    let player = room.players.get(name).filter(|player| player.has_place());
    player.ok_or_else(|| Refusal::NoSuchPlayer(name.to_string()))
}

pub fn challenge(
    change: &mut Change<'_>,
    name: Name,
    rival: Name,
    named: Option<Spec>,
) -> Result<(), Refusal> {
    find(change, rival)?;
    send_challenge(change, name, rival, named, false)
}

/// The last match again, with the other player starting.
pub fn rematch(
    change: &mut Change<'_>,
    name: Name,
    rival: Name,
    last: Spec,
    i_started: bool,
) -> Result<(), Refusal> {
    let mut game = match_game(change, Some(last)).unwrap_or(change.lesson.game);
    game.first = if i_started { Side::Rival } else { Side::Host };
    send_challenge(change, name, rival, Some(game), true)
}

/// Two players who challenge each other to the same game are paired.
fn send_challenge(
    change: &mut Change<'_>,
    name: Name,
    rival: Name,
    named: Option<Spec>,
    rematch: bool,
) -> Result<(), Refusal> {
    let (game, now) = (match_game(change, named)?, change.time());
    let target = change.players.get(rival).filter(|target| target.presence == Presence::Here);
    let received = match target {
        _ if rival == name => return Err(Refusal::Yourself),
        None => return Err(Refusal::PlayerAway(rival)),
        Some(_) if change.open_match_of(rival).is_some() => return Err(Refusal::PlayerBusy(rival)),
        Some(target) => target.challenges(),
    };
    if open_challenge(change, name, Some(rival)).is_ok_and(|theirs| {
        named.is_none() || game.between_equals().covers(&theirs.game.between_equals())
    }) {
        return accept(change, name, Some(rival));
    }
    if received.iter().any(|challenge| challenge.from == name) {
        return Err(Refusal::TooManyChallenges(ChallengeLimit::Repeated(rival)));
    }
    if received.iter().filter(|challenge| challenge.is_open).count() >= MAX_OPEN_CHALLENGES {
        return Err(Refusal::TooManyChallenges(ChallengeLimit::TargetHasMany(rival)));
    }
    let used = change.players[name].history.as_ref().map(|history| history.challenging);
    let left = used.unwrap_or_default().after_one(CHALLENGE_PACE, now);
    let left = left.ok_or(Refusal::TooManyChallenges(ChallengeLimit::Pace))?;
    let Ok(game) = game.setup() else {
        set_side_activity(change, name, Some(SideActivity::Sizing { game, rival: Some(rival) }));
        return Ok(());
    };
    let is_shown = rematch || received.len() < SHOWN_AT_ONCE;
    set_side_activity(change, name, Some(SideActivity::Challenging { game, rival }));
    change.edit_player(name, |player| player.history_mut().challenging = left);
    let challenge = Challenge { from: name, game, rematch, made_at: now, is_open: true, is_shown };
    change.edit_player(rival, |target| target.history_mut().challenges.push(challenge));
    if is_shown {
        show_challenge(change, rival, challenge);
    }
    Ok(())
}

pub fn show_challenge(change: &mut Change<'_>, target: Name, challenge: Challenge) {
    let left = (challenge.made_at + CHALLENGE_LASTS).since(change.time());
    let own_game = change.open_game_of(target);
    let view = ChallengeView {
        by: change.who(challenge.from, false),
        game: challenge.game.with_perfect_play().as_seen_by(Side::Rival),
        rematch: challenge.rematch,
        seconds: left.as_secs(),
        gives_up_game: own_game.is_some_and(|(live, side)| live.game.has_moved(side)),
    };
    change.tell(target, Notice::Challenged(Box::new(view)));
}

/// The open challenge from the player named, or else the newest that the target has been shown.
fn open_challenge(room: &Room, target: Name, from: Option<Name>) -> Result<Challenge, Refusal> {
    let mut open = room.players[target].challenges().iter().filter(|challenge| challenge.is_open);
    let wanted = open.rfind(|one| from.map_or(one.is_shown, |from| from == one.from));
    wanted.copied().ok_or(Refusal::NoChallenge)
}

pub fn accept(change: &mut Change<'_>, name: Name, from: Option<Name>) -> Result<(), Refusal> {
    let Challenge { from: host, game, .. } = open_challenge(change, name, from)?;
    // A welcome challenge leaves no cooldown, so friends can play again at once.
    for (one, other) in [(name, host), (host, name)] {
        change.edit_player(one, |player| {
            let history = player.history_mut();
            history.challenges.retain(|challenge| challenge.from != other);
            history.challenging = Allowance::default();
        });
    }
    seating::start_match(change, game, [host, name], Purpose::Free);
    Ok(())
}

pub fn decline(change: &mut Change<'_>, name: Name, from: Option<Name>) -> Result<Name, Refusal> {
    let from = open_challenge(change, name, from)?.from;
    seating::end_challenge(change, name, from, ChallengeEnd::Declined);
    Ok(from)
}

pub fn watch(change: &mut Change<'_>, name: Name, watched: Name) -> Result<(), Refusal> {
    let is_watching =
        matches!(find(change, watched)?.side_activity(), Some(SideActivity::Watching(_)));
    if watched == name {
        return Err(Refusal::Yourself);
    }
    if is_watching {
        return Err(Refusal::PlayerWatching(watched));
    }
    if change.players.watchers_of(watched).nth(MAX_WATCHERS - 1).is_some() {
        return Err(Refusal::TooManyWatchers(watched));
    }
    set_side_activity(change, name, Some(SideActivity::Watching(watched)));
    Ok(())
}

pub fn cancel(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    let activity = change.players[name].side_activity();
    activity.ok_or(Refusal::NotNow(NotNow::NothingToCancel))?;
    set_side_activity(change, name, None);
    Ok(())
}

/// Shows the challenges that were held back, and ends or forgets the old ones.
pub fn tick(change: &mut Change<'_>) {
    let now = change.time();
    let limit = |challenge: &Challenge| match challenge {
        Challenge { is_shown: false, .. } => HELD_BACK_FOR,
        Challenge { is_open: true, .. } => CHALLENGE_LASTS,
        _ => COOLDOWN,
    };
    let received = change.players.challenged.iter().flat_map(|&target| {
        change.players[target].challenges().iter().map(move |&challenge| (target, challenge))
    });
    let due: Vec<_> = received.filter(|(_, one)| now.since(one.made_at) >= limit(one)).collect();
    for (target, challenge @ Challenge { from, .. }) in due {
        if challenge.is_shown && challenge.is_open {
            seating::end_challenge(change, target, from, ChallengeEnd::Expired);
            change.tell(target, Notice::ChallengeOver { name: from, why: ChallengeEnd::Lapsed });
        }
        change.edit_player(target, |player| {
            player.history_mut().challenges.retain_mut(|kept| {
                kept.from != from || !std::mem::replace(&mut kept.is_shown, true)
            });
        });
        if !challenge.is_shown {
            show_challenge(change, target, challenge);
        }
    }
}
