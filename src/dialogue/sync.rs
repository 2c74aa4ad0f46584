//! Brings the player's screen up to date with the room.
//!
//! `Session::shown` is what the player has been told, and a `PlayerView` is what is true now. Each
//! `follow_` function deals with one part of the difference. The player's own move is told in this
//! way too, by `own_game::follow`.

use super::own_game;
use super::questions::{ask_if_due, describe_side_activity, introduce};
use super::screen::{Overlay, Screen};
use super::session::{Session, Typist};
use super::waiting::WaitingFor;
use super::watch::Watch;
use crate::game::Side;
use crate::hub::{Mail, Update};
use crate::protocol::{Farewell, Info, Message, Opening, PROTOCOL};
use crate::room::{
    Dismissal, GameView, Location, Notice, PlayerAction, PlayerView, Question, Room, SideActivity,
};

/// Tells all that is new, and then asks whatever is due.
pub fn sync(session: &mut Session) {
    while !session.is_waiting_for(WaitingFor::Nothing) {
        if session.has_news() && !tell_news(session) {
            return;
        }
        let is_up_to_date = follow_turn(session);
        if is_up_to_date {
            return ask_if_due(session);
        }
    }
}

/// Says whose turn it is, and lets a computer with no think delay move. Returns false if that
/// leaves more news to tell.
fn follow_turn(session: &mut Session) -> bool {
    session.update_wait();
    if session.is_waiting_for(WaitingFor::Nothing) {
        session.act_regardless(PlayerAction::Quit);
    }
    let (Overlay::None, Screen::Seated(own)) = (&session.shown.overlay, &mut session.shown.screen)
    else {
        return true;
    };
    if own.cursor.ended || session.clock.is_paused() {
        return true;
    }
    own.announce_turn(&session.player.hub, &mut session.out);
    let setup = own.game.setup;
    if !session.is_waiting_for(WaitingFor::Computer) {
        return true;
    }
    if session.has_no_delay(&setup) {
        session.let_computer_move();
    }
    !session.player.has_news()
}

/// Tells the player what has changed in the room. Returns false if no prompt may follow, because
/// the connection is closing or because a watched game has more to tell than fits in one reply.
pub fn tell_news(session: &mut Session) -> bool {
    let Update { dismissal, mail, view, clock } = session.player.update(session.shown.cursors());
    let (None, Some(view)) = (dismissal, &view) else {
        let farewell = dismissal.map(|why| farewell_for(why, &session.shown.screen));
        session.close(farewell.unwrap_or(Farewell::Quit));
        return false;
    };
    let was_paused = session.clock.is_paused();
    session.clock = clock;
    session.think_delay = view.think_delay;
    if view.awaits_typing {
        session.typist = Typist::Silent;
    }
    follow_identity(session, view);
    read_mail(session, mail);
    if let Some(game) = view.game.as_ref().filter(|game| session.shown.screen.is_at(game)) {
        own_game::follow(session, game);
    }
    let is_all_told = follow_watched(session, view);
    if is_all_told {
        follow_location(session, view);
    } else {
        // The rest is told once this much has been written.
        session.player.request_update();
    }
    if view.paused != was_paused {
        let notice = if view.paused { Notice::Paused } else { Notice::Unpaused };
        session.mention(&Message::News(&notice));
    }
    if session.is_person
        && let Some(controls) = session.player.read(Room::controls_of)
    {
        session.mention(&Message::Controls(controls));
    }
    is_all_told
}

/// Greets a newcomer once they are inside, and anyone who has become another player.
fn follow_identity(session: &mut Session, view: &PlayerView) {
    let name_before = session.name.replace(view.name);
    let has_new_name = name_before.is_some_and(|before| before != view.name);
    let shown = &mut session.shown;
    if has_new_name || matches!(shown.screen, Screen::Returning { .. }) {
        shown.screen.begin_return();
        shown.overlay = Overlay::None;
        greet(session, true);
    } else if matches!(shown.screen, Screen::Arriving | Screen::Door)
        && view.location != Location::Nowhere
    {
        greet(session, false);
    }
}

pub fn greet(session: &mut Session, resumed: bool) {
    let Ok(profile) = session.profile() else { return };
    let has_ended = |code| !session.player.hub.read(|room| room.accepts(code));
    let ends_guest_code = session.greeted_with.is_some_and(has_ended);
    session.greeted_with = if profile.is_student { None } else { Some(profile.code) };
    session.mention(&Message::Hello {
        protocol: PROTOCOL,
        name: profile.who.name,
        resume: profile.code,
        resumed,
        real_name: profile.who.real_name.as_deref(),
        student: profile.is_student,
        has_roster: profile.has_roster,
        ends_guest_code,
        client: session.out.client,
    });
}

fn read_mail(session: &mut Session, mail: Vec<Mail>) {
    for letter in mail {
        match letter {
            Mail::Notice(notice) => pass_on(session, &notice),
            Mail::OwnGameOver(game, side) => own_game::tell_finished(session, &game, side),
            Mail::WatchedGameOver(game, side) => {
                if let Overlay::Watching(watch) = &mut session.shown.overlay {
                    watch.finished.get_or_insert((game, side));
                }
            }
        }
    }
}

fn pass_on(session: &mut Session, notice: &Notice) {
    let has_watched_game_ended =
        matches!(&session.shown.overlay, Overlay::Watching(watch) if watch.finished.is_some());
    match notice {
        Notice::Challenged(challenge) => session.mention(&Message::Challenge {
            challenge,
            title: challenge.game.between_equals().title(),
            you_start: challenge.game.first == Side::Host,
        }),
        Notice::Progress(report) => session.say(&Message::Progress(report)),
        // The result of the watched game will say that its player left.
        Notice::Left { .. } if has_watched_game_ended => {}
        _ => session.mention(&Message::News(notice)),
    }
    if notice.changes_game() {
        session.drop_lines_for_old_game();
    }
}

/// Tells the result of their last game to a player who has just left, and so has no view.
pub fn tell_last_result(session: &mut Session) {
    for letter in session.player.update(session.shown.cursors()).mail {
        if let Mail::OwnGameOver(game, side) = letter {
            own_game::tell_finished(session, &game, side);
        }
    }
}

/// Narrates the game that the player is watching, and ends the watch once its result is told.
/// Returns false if the reply is full, so that the rest must wait for the next one.
fn follow_watched(session: &mut Session, view: &PlayerView) -> bool {
    let is_same_watch = view.side_activity_id == session.shown.side_activity_id;
    let Overlay::Watching(watch) = &mut session.shown.overlay else { return true };
    let going_on = if is_same_watch { view.watched.as_deref() } else { None };
    let is_told = watch.narrate(going_on, &session.player.hub, &mut session.out);
    if is_told && is_same_watch && watch.finished.is_some() {
        session.act_regardless(PlayerAction::Cancel);
    }
    is_told
}

fn follow_location(session: &mut Session, view: &PlayerView) {
    let has_moved_on = view.location_id != session.shown.location_id
        || matches!(session.shown.screen, Screen::Arriving | Screen::Returning { .. });
    if has_moved_on {
        enter(session, view);
    }
    if view.side_activity_id != session.shown.side_activity_id
        || view.side_activity != session.shown.overlay.activity()
    {
        change_overlay(session, view, has_moved_on);
    }
}

/// Shows the place that the room has moved the player to.
fn enter(session: &mut Session, view: &PlayerView) {
    session.shown.location_id = view.location_id;
    session.restart_wait();
    match (view.location, &view.game) {
        (Location::Asked(question), _) => enter_question(session, question),
        (_, Some(game)) => enter_game(session, game),
        _ if session.is_classic() => session.close(Farewell::RoomClosed),
        _ => {
            session.say(&Message::Info(Info::RoomClosed));
            session.shown.screen = Screen::Door;
        }
    }
}

fn enter_question(session: &mut Session, question: Question) {
    // Someone who typed their code at this same question still has its welcome on the screen.
    let was_welcomed = matches!(question, Question::Size(_))
        && matches!(session.shown.screen, Screen::Returning { typed_at } if typed_at == Some(question));
    if !was_welcomed || session.out.is_json() {
        introduce(session, question);
    }
    session.shown.screen = Screen::Asked(question);
}

fn enter_game(session: &mut Session, game: &GameView) {
    if session.shown.screen.is_at(game) {
        return;
    }
    let opening = match session.shown.screen {
        // A game with no move in it may have been begun by this very return.
        Screen::Returning { .. } if game.delta.present().moves > 0 => Opening::Joined,
        Screen::Answered if !game.heading.is_match() => Opening::AfterQuestion,
        // A game that begins with an undo is the old one, reopened.
        _ if game.delta.has_undos() => Opening::Joined,
        _ => Opening::Full,
    };
    own_game::begin(session, game, opening);
    own_game::follow(session, game);
}

fn change_overlay(session: &mut Session, view: &PlayerView, has_moved_on: bool) {
    let was_arranging = session.is_waiting_for(WaitingFor::Acceptance);
    session.shown.side_activity_id = view.side_activity_id;
    session.restart_wait();
    describe_side_activity(session, view.side_activity);
    session.shown.overlay = match view.side_activity {
        Some(SideActivity::Watching(name)) => {
            let going_on = view.watched.as_deref();
            let watch = Watch::begin(name, going_on, &session.player.hub, &mut session.out);
            Overlay::Watching(Box::new(watch))
        }
        Some(activity) => Overlay::Arranging(Box::new(activity)),
        None => Overlay::None,
    };
    if view.side_activity.is_none() && !has_moved_on {
        show_position_again(session);
        if was_arranging {
            session.drop_match_moves();
        }
    }
}

pub fn show_position_again(session: &mut Session) {
    let cursors = session.shown.cursors();
    let Some(view) = session.player.read(|room, name| room.view_of(name, cursors)) else { return };
    let in_view = match (&mut session.shown.overlay, &mut session.shown.screen) {
        (Overlay::Watching(watch), _) => watch.narrator.as_mut().zip(view.watched.as_deref()),
        (_, Screen::Seated(own)) => Some(own).zip(view.game.as_ref()),
        (_, &mut Screen::Asked(question @ Question::Order(_))) => {
            return introduce(session, question);
        }
        _ => None,
    };
    if let Some((narrator, game)) = in_view
        && narrator.game.id == game.heading.id
        && !narrator.cursor.ended
    {
        narrator.knows_turn = false;
        narrator.show_position(&game.delta, &session.player.hub, &mut session.out);
    }
}

fn farewell_for(dismissal: Dismissal, screen: &Screen) -> Farewell {
    match dismissal {
        Dismissal::Shutdown => Farewell::Shutdown,
        Dismissal::Removed => Farewell::Removed,
        Dismissal::TakenOver => Farewell::TakenOver,
        Dismissal::CodeReplaced => Farewell::CodeReplaced,
        Dismissal::TurnedAway if matches!(screen, Screen::Door | Screen::Arriving) => {
            Farewell::RoomClosed
        }
        Dismissal::TurnedAway => Farewell::ServerFull,
    }
}
