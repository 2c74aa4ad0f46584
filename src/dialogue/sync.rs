//! Brings the player's screen up to date with the room.

use super::narrator::Narrator;
use super::watch::Watch;
use super::{Dialogue, Overlay, Screen, Typist, WaitingFor};
use crate::game::Side;
use crate::hub::{Mail, Update};
use crate::protocol::{Client, Farewell, Info, Message, Opening, PROTOCOL};
use crate::room::{
    Award, Cursors, Dismissal, FinishedGame, GameView, Location, Notice, PlayerAction, PlayerView,
    ProgressReport, Purpose, Puzzle, Question, Room, SideActivity,
};

impl Dialogue {
    /// Tells all that is new, and then asks whatever is due.
    pub(super) fn sync(&mut self) {
        while !self.is_waiting_for(WaitingFor::Nothing) {
            if self.has_news() && !self.tell_news() {
                return;
            }
            if self.follow_turn() {
                return self.prompt();
            }
        }
    }

    fn cursors(&self) -> Cursors<'_> {
        Cursors {
            own: self.screen.game().map(|own| &own.cursor),
            watched: self.overlay.watched_game().map(|watched| &watched.cursor),
        }
    }

    /// Returns false if there is nothing to ask: the connection is closing, or the reply is full.
    pub(super) fn tell_news(&mut self) -> bool {
        let Update { dismissal, mail, view, clock } = self.player.update(self.cursors());
        let (None, Some(view)) = (dismissal, &view) else {
            self.close(dismissal.map_or(Farewell::Quit, |why| self.farewell_for(why)));
            return false;
        };
        let was_paused = self.clock.is_paused();
        (self.clock, self.think_delay) = (clock, view.think_delay);
        if view.awaits_typing {
            self.typist = Typist::Silent;
        }
        self.follow_identity(view);
        self.read_mail(mail);
        if let Some(game) = view.game.as_ref().filter(|game| self.is_following(game)) {
            self.follow_own_game(game);
        }
        let is_all_told = self.follow_watched(view);
        if is_all_told {
            self.follow_location(view);
        } else {
            // The rest is told once this much has been written.
            self.player.mark_unread();
        }
        match (was_paused, view.paused) {
            (false, true) => self.mention(&Message::News(&Notice::Paused)),
            (true, false) => self.mention(&Message::News(&Notice::Unpaused)),
            _ => {}
        }
        if self.is_person
            && let Some(controls) = self.player.read(Room::controls_of)
        {
            self.mention(&Message::Controls(controls));
        }
        is_all_told
    }

    fn follow_location(&mut self, view: &PlayerView) {
        let has_moved_on = view.location_id != self.location_id
            || matches!(self.screen, Screen::Arriving | Screen::Returning);
        if has_moved_on {
            self.enter(view);
        }
        if view.side_activity_id != self.side_activity_id
            || view.side_activity != self.overlay.activity()
        {
            self.change_overlay(view, has_moved_on);
        }
    }

    /// Greets a newcomer once they are inside, and anyone who has become another player.
    fn follow_identity(&mut self, view: &PlayerView) {
        let before = self.name.replace(view.name);
        if before.is_some_and(|before| before != view.name)
            || matches!(self.screen, Screen::Returning)
        {
            (self.screen, self.overlay) = (Screen::Returning, Overlay::None);
            self.greet(true);
        } else if matches!(self.screen, Screen::Arriving | Screen::Door)
            && view.location != Location::Nowhere
        {
            self.greet(false);
        }
    }

    pub(super) fn greet(&mut self, resumed: bool) {
        let Some(profile) = self.player.read(Room::profile_of) else { return };
        self.mention(&Message::Hello {
            protocol: PROTOCOL,
            name: profile.who.name,
            resume: profile.code,
            resumed,
            real_name: profile.who.real_name.as_deref(),
            student: profile.is_student,
            has_roster: profile.has_roster,
            client: self.out.client,
        });
    }

    fn read_mail(&mut self, mail: Vec<Mail>) {
        for letter in mail {
            match letter {
                Mail::Notice(notice) => self.pass_on(&notice),
                Mail::OwnGameOver(game, side) => self.tell_finished(&game, side),
                Mail::WatchedGameOver(game, side) => {
                    if let Overlay::Watching(watch) = &mut self.overlay {
                        watch.finished.get_or_insert((game, side));
                    }
                }
            }
        }
    }

    fn pass_on(&mut self, notice: &Notice) {
        if let Notice::Challenged(challenge) = notice {
            let (title, you_start) =
                (challenge.game.between_equals().title(), challenge.game.first == Side::Host);
            return self.mention(&Message::Challenge { challenge, title, you_start });
        }
        if let Notice::Progress(report) = notice {
            return self.say(&Message::Progress(report));
        }
        // The end of the watched game says so, and may not have been told yet.
        let has_ending =
            matches!(&self.overlay, Overlay::Watching(watch) if watch.finished.is_some());
        if !(has_ending && matches!(notice, Notice::Left { .. })) {
            self.mention(&Message::News(notice));
        }
        if notice.changes_game() {
            self.drop_typed_ahead();
        }
    }

    /// For a player who has just left, and so has no view.
    pub(super) fn tell_last_result(&mut self) {
        for letter in self.player.update(self.cursors()).mail {
            if let Mail::OwnGameOver(game, side) = letter {
                self.tell_finished(&game, side);
            }
        }
    }

    fn tell_finished(&mut self, finished: &FinishedGame, side: Side) {
        let game = GameView::of_finished(finished, side, self.cursors().own);
        // A game can begin and end between two updates. Its result is still told.
        if !self.is_following(&game) && finished.live.counts() {
            self.begin_game(&game, Opening::Full);
        }
        if self.is_following(&game) {
            self.follow_own_game(&game);
        }
    }

    fn is_following(&self, game: &GameView) -> bool {
        matches!(&self.screen, Screen::Seated(own) if own.game.id == game.heading.id)
    }

    fn follow_own_game(&mut self, game: &GameView) {
        let Screen::Seated(own) = &mut self.screen else { return };
        if !own.narrate(game, &self.player.hub, &mut self.out) {
            return;
        }
        if own.cursor.ended {
            own.ended_at_prompt =
                self.waiting.what == WaitingFor::Answer && self.waiting.is_asked && !self.out.bot;
            self.tell_what_counts(game);
            if game.heading.is_match() {
                self.drop_match_moves();
            }
        }
        self.restart_wait();
    }

    /// Tells a person whether the game earned a point. A program finds that in the result.
    fn tell_what_counts(&mut self, GameView { heading, delta }: &GameView) {
        let Some(ending) = delta.ending().filter(|ending| ending.winner.is_some()) else {
            return;
        };
        // A tournament tells its own points.
        let is_tournament = matches!(heading.purpose, Purpose::Tournament { .. });
        if self.out.bot || self.out.client == Client::Terminal || is_tournament {
            return;
        }
        if heading.purpose == Purpose::Reopened {
            self.mention(&Message::Info(Info::NotCounted));
        } else if let Some(award) = ending.award.filter(|_| ending.winner == Some(heading.side)) {
            let needs_rule = award == Award::OtherGame;
            let rule = needs_rule.then(|| self.player.hub.read(Room::how_to_score));
            self.mention(&Message::Info(Info::Award {
                award,
                for_a_point: &rule.unwrap_or_default(),
            }));
        }
    }

    /// A watch ends once its game has been told. Returns false if the reply is full.
    fn follow_watched(&mut self, view: &PlayerView) -> bool {
        let going_on =
            view.watched.as_deref().filter(|_| view.side_activity_id == self.side_activity_id);
        let Overlay::Watching(watch) = &mut self.overlay else { return true };
        let is_told = watch.narrate(going_on, &self.player.hub, &mut self.out);
        if is_told && watch.finished.is_some() && view.side_activity_id == self.side_activity_id {
            self.act_regardless(PlayerAction::Cancel);
        }
        is_told
    }

    fn enter(&mut self, view: &PlayerView) {
        self.location_id = view.location_id;
        self.restart_wait();
        match (view.location, &view.game) {
            (Location::Asked(question), _) => {
                self.introduce(question);
                self.screen = Screen::Asked(question);
            }
            (_, Some(game)) if self.is_following(game) => {}
            (_, Some(game)) => {
                let opening = match &self.screen {
                    Screen::Returning => Opening::Joined,
                    Screen::Answered if !game.heading.is_match() => Opening::AfterQuestion,
                    // A game that begins with an undo is the old one, reopened.
                    _ if game.delta.has_undos() => Opening::Joined,
                    _ => Opening::Full,
                };
                self.begin_game(game, opening);
                self.follow_own_game(game);
            }
            _ if self.is_classic() => self.close(Farewell::RoomClosed),
            _ => {
                self.say(&Message::Info(Info::RoomClosed));
                self.screen = Screen::Door;
            }
        }
    }

    fn introduce(&mut self, question: Question) {
        match question {
            Question::Size(game) => self.say(&Message::Info(Info::Welcome { game })),
            Question::Order(Puzzle { skill, setup, .. }) => {
                if let Some(ProgressReport { skills, .. }) = self.player.read(Room::progress_of) {
                    self.say(&Message::Info(Info::Puzzle { skill, skills, setup }));
                }
            }
        }
    }

    fn begin_game(&mut self, game: &GameView, opening: Opening) {
        let own = Narrator::begin(game, opening, false, &self.player.hub, &mut self.out);
        self.screen = Screen::Seated(own);
        self.restart_wait();
    }

    fn change_overlay(&mut self, view: &PlayerView, has_moved_on: bool) {
        let was_arranging = self.is_waiting_for(WaitingFor::Acceptance);
        self.side_activity_id = view.side_activity_id;
        self.restart_wait();
        self.describe_side_activity(view.side_activity);
        self.overlay = match view.side_activity {
            Some(SideActivity::Watching(name)) => {
                let (going_on, hub) = (view.watched.as_deref(), &self.player.hub);
                Overlay::Watching(Box::new(Watch::begin(name, going_on, hub, &mut self.out)))
            }
            Some(activity) => Overlay::Arranging(activity),
            None => Overlay::None,
        };
        if view.side_activity.is_none() && !has_moved_on {
            self.show_position_again();
            if was_arranging {
                self.drop_match_moves();
            }
        }
    }

    pub(super) fn show_position_again(&mut self) {
        let cursors = self.cursors();
        let Some(view) = self.player.read(|room, name| room.view_of(name, cursors)) else { return };
        let shown = match (&mut self.overlay, &mut self.screen) {
            (Overlay::Watching(watch), _) => watch.narrator.as_mut().zip(view.watched.as_deref()),
            (_, Screen::Seated(own)) => Some(own).zip(view.game.as_ref()),
            (_, &mut Screen::Asked(question @ Question::Order(_))) => {
                return self.introduce(question);
            }
            _ => None,
        };
        if let Some((narrator, game)) = shown
            && narrator.game.id == game.heading.id
            && !narrator.cursor.ended
        {
            narrator.knows_turn = false;
            narrator.show_position(&game.delta, &self.player.hub, &mut self.out);
        }
    }

    fn farewell_for(&self, dismissal: Dismissal) -> Farewell {
        match dismissal {
            Dismissal::Shutdown => Farewell::Shutdown,
            Dismissal::Removed => Farewell::Removed,
            Dismissal::TakenOver => Farewell::TakenOver,
            Dismissal::CodeReplaced => Farewell::CodeReplaced,
            Dismissal::TurnedAway if matches!(self.screen, Screen::Door | Screen::Arriving) => {
                Farewell::RoomClosed
            }
            Dismissal::TurnedAway => Farewell::ServerFull,
        }
    }
}
