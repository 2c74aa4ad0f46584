//! Brings the player's screen up to date with the room.

use super::narrator::Narrator;
use super::watch::Watch;
use super::{Dialogue, Stage, Wait};
use crate::game::Side;
use crate::hub::{Mail, Update};
use crate::protocol::{Client, Farewell, Info, Message, Opening, PROTOCOL};
use crate::room::{
    Award, Bookmarks, Dismissal, FinishedGame, GameView, Notice, Place, PlayerAction, PlayerView,
    ProgressReport, Purpose, Puzzle, Question, Room, SideActivity,
};

impl Dialogue {
    pub(super) fn sync(&mut self) {
        while self.wait != Wait::Closed {
            if self.player.has_news() && !self.tell_news() {
                return;
            }
            if self.follow_turn() {
                return self.prompt();
            }
        }
    }

    #[inline]
    fn update(&self) -> Update {
        let own = if let Stage::Seated(own) = &self.stage { Some(&own.cursor) } else { None };
        let watched = self.watch.as_ref().and_then(|watch| Some(&watch.narrator.as_ref()?.cursor));
        self.player.update(Bookmarks { own, watched })
    }

    /// Returns false if there is nothing to ask: the connection is closing, or the reply is full.
    fn tell_news(&mut self) -> bool {
        let Update { dismissal, ref mut mail, ref view, clock } = self.update();
        let (None, Some(view)) = (dismissal, view) else {
            self.close(dismissal.map_or(Farewell::Quit, farewell_for));
            return false;
        };
        (self.clock, self.think_nanos) = (clock, view.think_delay.as_nanos() as u64);
        self.follow_identity(view);
        if !mail.is_empty() {
            self.read_mail(std::mem::take(mail));
        }
        if let Some(game) = view.game.as_ref().filter(|game| self.is_following(game)) {
            self.follow_own_game(game);
        }
        if !self.follow_watched(view) {
            // To come back for the rest, once this much has been written.
            self.player.look_again();
            return false;
        }
        let has_moved_on = view.place_id != self.place_id
            || matches!(self.stage, Stage::Arriving | Stage::Returning);
        if has_moved_on {
            self.enter(view);
        }
        if view.side_id != self.side_id || view.side_activity != self.side_activity() {
            self.change_side_activity(view, has_moved_on);
        }
        if std::mem::take(&mut self.wants_position) {
            self.show_position_again(view);
        }
        if std::mem::replace(&mut self.knows_pause, view.paused) != view.paused {
            self.mention(&Message::News(if view.paused {
                &Notice::Paused
            } else {
                &Notice::Unpaused
            }));
        }
        true
    }

    /// Greets a newcomer once they are inside, and anyone who has become another player.
    fn follow_identity(&mut self, view: &PlayerView) {
        let before = self.name.replace(view.name);
        if before.is_some_and(|before| before != view.name)
            || matches!(self.stage, Stage::Returning)
        {
            (self.stage, self.side_activity, self.watch) = (Stage::Returning, None, None);
            self.greet(true);
        } else if matches!(self.stage, Stage::Arriving | Stage::Door)
            && view.place != Place::Nowhere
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
                    if let Some(watch) = &mut self.watch {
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
        let has_ending = self.watch.as_ref().is_some_and(|watch| watch.finished.is_some());
        if !(has_ending && matches!(notice, Notice::Left { .. })) {
            self.mention(&Message::News(notice));
        }
        if notice.changes_game() {
            self.drop_typed_ahead();
        }
    }

    /// For a player who has just left, and so has no view.
    pub(super) fn tell_last_result(&mut self) {
        for letter in self.update().mail {
            if let Mail::OwnGameOver(game, side) = letter {
                self.tell_finished(&game, side);
            }
        }
    }

    fn tell_finished(&mut self, finished: &FinishedGame, side: Side) {
        let told = if let Stage::Seated(own) = &self.stage { Some(&own.cursor) } else { None };
        let game = GameView::of_finished(finished, side, told);
        // It began and ended between two looks. A result is still told, so both sides know it.
        if !self.is_following(&game) && finished.live.counts() {
            self.begin_game(&game, Opening::Full);
        }
        if self.is_following(&game) {
            self.follow_own_game(&game);
        }
    }

    fn is_following(&self, game: &GameView) -> bool {
        matches!(&self.stage, Stage::Seated(own) if own.game.id == game.heading.id)
    }

    fn follow_own_game(&mut self, game: &GameView) {
        let Stage::Seated(own) = &mut self.stage else { return };
        if !own.narrate(game, &self.player.hub, &mut self.out) {
            return;
        }
        if own.cursor.ended {
            self.may_answer_late = self.wait == Wait::Answer && self.prompted && !self.out.bot;
            self.tell_what_counts(game);
            if game.heading.is_match() {
                self.drop_match_moves();
            }
        }
        self.begin_wait();
    }

    /// A program finds this in the result.
    fn tell_what_counts(&mut self, GameView { heading, excerpt }: &GameView) {
        let Some(ending) = excerpt.ending().filter(|ending| ending.winner.is_some()) else {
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
        let going_on = view.watched.as_deref().filter(|_| view.side_id == self.side_id);
        let Some(watch) = &mut self.watch else { return true };
        let is_told = watch.narrate(going_on, &self.player.hub, &mut self.out);
        if is_told && watch.finished.is_some() && view.side_id == self.side_id {
            self.act_regardless(PlayerAction::Cancel);
        }
        is_told
    }

    pub(super) fn begin_wait(&mut self) {
        (self.pile, self.prompted) = (None, false);
        self.wait_id = self.wait_id.wrapping_add(1);
    }

    fn enter(&mut self, view: &PlayerView) {
        self.place_id = view.place_id;
        self.begin_wait();
        match (view.place, &view.game) {
            (Place::Asked(question), _) => {
                self.introduce(question);
                (self.stage, self.may_answer_late) = (Stage::Asked(question), false);
            }
            (_, Some(game)) if self.is_following(game) => {}
            (_, Some(game)) => {
                let opening = match &self.stage {
                    Stage::Returning => Opening::Joined,
                    Stage::Answered if !game.heading.is_match() => Opening::AfterQuestion,
                    // A game that begins with an undo is the old one, reopened.
                    _ if game.excerpt.has_undos() => Opening::Joined,
                    _ => Opening::Full,
                };
                self.begin_game(game, opening);
                self.follow_own_game(game);
            }
            _ if self.is_classic() => self.close(Farewell::RoomClosed),
            _ => {
                self.say(&Message::Info(Info::RoomClosed));
                self.stage = Stage::Door;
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
        (self.stage, self.may_answer_late) = (Stage::Seated(own), false);
        self.begin_wait();
    }

    fn change_side_activity(&mut self, view: &PlayerView, has_moved_on: bool) {
        let was_waiting = self.wait == Wait::Acceptance;
        (self.side_activity, self.side_id) = (view.side_activity.map(Box::new), view.side_id);
        self.watch = None;
        self.begin_wait();
        self.restate_side_activity();
        match view.side_activity {
            Some(SideActivity::Watching(_)) => {
                let watch = Watch::begin(view.watched.as_deref(), &self.player.hub, &mut self.out);
                self.watch = Some(Box::new(watch));
            }
            None if !has_moved_on => self.show_position_again(view),
            _ => {}
        }
        if was_waiting && view.side_activity.is_none() && !has_moved_on {
            self.drop_match_moves();
        }
    }

    fn show_position_again(&mut self, view: &PlayerView) {
        let shown = match (&mut self.watch, &mut self.stage) {
            (Some(watch), _) => watch.narrator.as_mut().zip(view.watched.as_deref()),
            (None, Stage::Seated(own)) => Some(own).zip(view.game.as_ref()),
            (None, &mut Stage::Asked(question @ Question::Order(_))) => {
                return self.introduce(question);
            }
            _ => None,
        };
        if let Some((narrator, game)) = shown.filter(|(narrator, _)| !narrator.cursor.ended) {
            narrator.knows_turn = false;
            narrator.show_position(&game.excerpt, &self.player.hub, &mut self.out);
        }
    }
}

fn farewell_for(dismissal: Dismissal) -> Farewell {
    match dismissal {
        Dismissal::Shutdown => Farewell::Shutdown,
        Dismissal::Removed => Farewell::Removed,
        Dismissal::TakenOver => Farewell::TakenOver,
        Dismissal::CodeReplaced => Farewell::CodeReplaced,
        Dismissal::TurnedAway => Farewell::RoomClosed,
    }
}
