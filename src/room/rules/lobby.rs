//! Finding an opponent, or someone to watch: offers, challenges and rematches.

use super::pace;
use super::seating::{self, set_side_activity};
use crate::game::{Side, Spec};
use crate::room::change::Change;
use crate::room::data::live_game::Purpose;
use crate::room::data::name::Name;
use crate::room::data::notice::{ChallengeEnd, ChallengeView, Notice};
use crate::room::data::player::{Challenge, Player, SideActivity};
use crate::room::refusal::{ChallengeLimit, NotNow, Refusal};
use crate::room::state::Room;
use std::time::Duration;

const CHALLENGE_LASTS: Duration = Duration::from_secs(60);
/// A challenge that was not accepted is remembered for this long.
const COOLDOWN: Duration = Duration::from_secs(30);
/// New connections are free, so a player's pace alone does not bound what one target is sent.
const MAX_CHALLENGES_FROM_GUESTS: usize = 10;
const MAX_WATCHERS: usize = 1000;

/// The game of a match, when the teacher's lock allows it. Who starts is free even then.
pub fn match_game(room: &Room, named: Option<Spec>) -> Result<Spec, Refusal> {
    let rooms_game = room.lesson.game;
    if !room.lesson.switches.locked {
        return Ok(named.unwrap_or_else(|| *rooms_game.for_match()));
    }
    let game = named.unwrap_or(rooms_game);
    let is_allowed = room.lesson.practice.is_none()
        && rooms_game.between_equals().covers(&game.between_equals());
    if is_allowed { Ok(game) } else { Err(room.lock_refusal()) }
}

/// Takes up an offer that fits, or else makes one.
pub fn seek_match(change: &mut Change<'_>, name: Name, named: Option<Spec>) -> Result<(), Refusal> {
    let game = match_game(change, named)?;
    set_side_activity(change, name, None);
    let players = &change.players;
    let host = match named {
        Some(_) => players.offerer_of(game),
        None if change.lesson.switches.locked => players.offerers().next(),
        None => players.oldest_short_offer().or_else(|| players.offerer_of(game)),
    };
    if let Some(host) = host
        && let Some(SideActivity::Offering { game, .. }) = players[host].side_activity()
    {
        seating::start_match(change, game, [host, name], Purpose::Free);
        return Ok(());
    }
    let activity = match game.setup() {
        Ok(game) => SideActivity::Offering { game, ticket: change.ticket() },
        Err(_) => SideActivity::Sizing { game, rival: None },
    };
    set_side_activity(change, name, Some(activity));
    Ok(())
}

/// Finds a player who can be challenged or watched.
fn find(room: &Room, name: Name) -> Result<&Player, Refusal> {
    let player =
        room.players.get(name).filter(|player| player.is_in_room() && !player.is_watching_class);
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

/// Challenges the last opponent to the same game, with the other player starting.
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

/// Challenges a player. If they have already challenged this one to the same game, the two are paired.
fn send_challenge(
    change: &mut Change<'_>,
    name: Name,
    rival: Name,
    named: Option<Spec>,
    rematch: bool,
) -> Result<(), Refusal> {
    let game = match_game(change, named)?;
    let now = change.time();
    if rival == name {
        return Err(Refusal::Yourself);
    }
    let Some(target) = change.players.get(rival).filter(|target| target.is_taking_part()) else {
        return Err(Refusal::PlayerAway(rival));
    };
    if change.open_match_of(rival).is_some() {
        return Err(Refusal::PlayerBusy(rival));
    }
    if let Ok(theirs) = open_challenge(change, name, Some(rival))
        && (named.is_none() || game.between_equals().covers(&theirs.game.between_equals()))
    {
        return accept(change, name, Some(rival));
    }
    let received = target.challenges();
    if received.iter().any(|challenge| challenge.from == name) {
        return Err(Refusal::TooManyChallenges(ChallengeLimit::Repeated(rival)));
    }
    let from_guests = received.iter().filter(|one| !change.is_student(one.from)).count();
    if from_guests >= MAX_CHALLENGES_FROM_GUESTS && !change.is_student(name) && !rematch {
        return Err(Refusal::TooManyChallenges(ChallengeLimit::TargetHasMany(rival)));
    }
    let Ok(game) = game.setup() else {
        set_side_activity(change, name, Some(SideActivity::Sizing { game, rival: Some(rival) }));
        return Ok(());
    };
    if !pace::take(change, name) {
        return Err(Refusal::TooManyChallenges(ChallengeLimit::Pace));
    }
    set_side_activity(change, name, Some(SideActivity::Challenging { game, rival }));
    let challenge = Challenge { from: name, game, rematch, made_at: now, is_open: true };
    change.edit_player(rival, |target| target.history_mut().challenges.push(challenge));
    show_challenge(change, rival, challenge);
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
        gives_up_game: own_game.is_some_and(|(live, side)| live.is_begun_by(side)),
    };
    change.tell(target, Notice::Challenged(Box::new(view)));
}

/// The open challenge from the player named, or else the newest.
fn open_challenge(room: &Room, target: Name, from: Option<Name>) -> Result<Challenge, Refusal> {
    let mut open = room.players[target].challenges().iter().filter(|challenge| challenge.is_open);
    let wanted = open.rfind(|one| from.is_none_or(|from| from == one.from));
    wanted.copied().ok_or(Refusal::NoChallenge)
}

pub fn accept(change: &mut Change<'_>, name: Name, from: Option<Name>) -> Result<(), Refusal> {
    let Challenge { from: host, game, .. } = open_challenge(change, name, from)?;
    // An accepted challenge costs no pace and leaves no cooldown, so friends can play again at once.
    for (one, other) in [(name, host), (host, name)] {
        change.edit_player(one, |player| {
            player.history_mut().challenges.retain(|challenge| challenge.from != other);
        });
    }
    pace::give_back(change, host);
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

pub fn watch_class(change: &mut Change<'_>, name: Name, is_watching: bool) {
    if is_watching {
        set_side_activity(change, name, None);
        seating::turn_challengers_away(change, name);
    }
    change.edit_player(name, |player| player.is_watching_class = is_watching);
}

pub fn cancel(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    if change.players[name].side_activity.is_none() {
        return Err(Refusal::NotNow(NotNow::NothingToCancel));
    }
    set_side_activity(change, name, None);
    Ok(())
}

/// Ends the challenges that were not answered, and forgets those whose cooldown is over.
pub fn tick(change: &mut Change<'_>) {
    let now = change.time();
    let limit = |challenge: &Challenge| if challenge.is_open { CHALLENGE_LASTS } else { COOLDOWN };
    let received = change.players.challenged.iter().flat_map(|&target| {
        change.players[target].challenges().iter().map(move |&challenge| (target, challenge))
    });
    let due: Vec<_> = received.filter(|(_, one)| now.since(one.made_at) >= limit(one)).collect();
    for (target, Challenge { from, is_open, .. }) in due {
        if is_open {
            seating::end_challenge(change, target, from, ChallengeEnd::Expired);
            change.tell(target, Notice::ChallengeOver { name: from, why: ChallengeEnd::Lapsed });
        }
        change.edit_player(target, |player| {
            player.history_mut().challenges.retain(|kept| kept.from != from);
        });
    }
}
