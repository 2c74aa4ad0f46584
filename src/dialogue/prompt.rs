//! Says whose turn it is, and asks the question that is due.

use super::input::Command;
use super::{Dialogue, Overlay, Screen, Typist, WaitingFor};
use crate::game::Spec;
use crate::protocol::{Info, MENU, MenuItem, Message, PUZZLE_MENU, Prompt, TOURNAMENT_MENU, Terms};
use crate::room::{PlayerAction, Puzzle, Question, Room, SideActivity};

impl Dialogue {
    /// Returns false if the computer has moved, so that there is more to tell.
    pub(super) fn follow_turn(&mut self) -> bool {
        self.update_wait();
        if self.is_waiting_for(WaitingFor::Nothing) {
            self.act_regardless(PlayerAction::Quit);
        }
        let (Overlay::None, Screen::Seated(own)) = (&self.overlay, &mut self.screen) else {
            return true;
        };
        if own.cursor.ended || self.clock.is_paused() {
            return true;
        }
        own.announce_turn(&self.player.hub, &mut self.out);
        let setup = own.game.setup;
        if !self.is_waiting_for(WaitingFor::Computer) {
            return true;
        }
        if self.has_no_delay(&setup) {
            self.let_computer_move();
        }
        !self.player.has_news()
    }

    pub(super) fn has_no_delay(&self, game: &Spec) -> bool {
        self.think_delay.is_zero() || self.out.bot || !game.kind.facts().thinks
    }

    /// A person is asked again whenever the question has scrolled up; a program only once.
    pub(super) fn prompt(&mut self) {
        let is_due = self.is_waiting_for(WaitingFor::Code)
            || self.is_waiting_for(WaitingFor::Answer) && !self.clock.is_paused();
        if !is_due || self.waiting.is_asked && !self.out.has_buried_prompt() {
            return;
        }
        // Their terminal holds a half-typed line, which a new prompt hides but does not clear.
        if self.out.take_cut_in() && self.typist == Typist::HasTyped {
            self.typist = Typist::Warned;
            self.mention(&Message::Info(Info::HalfTyped));
        }
        self.waiting.is_asked = true;
        let prompt = match (self.overlay.activity(), &mut self.screen) {
            (None, Screen::Door) => Prompt::Resume,
            (None, Screen::Seated(own)) if !own.cursor.ended => {
                return own.ask_for_move(self.waiting.pile, &self.player.hub, &mut self.out);
            }
            (None, Screen::Seated(own)) => {
                let is_known = std::mem::replace(&mut own.knows_turn, true);
                Prompt::Menu { choices: if is_known { Vec::new() } else { self.menu() } }
            }
            (None, Screen::Asked(Question::Order(Puzzle { skill, setup, .. }))) => Prompt::Order {
                skill: *skill,
                terms: Terms::new(setup, setup.start()),
                about: setup.describe(false),
            },
            (Some(_), _) | (None, Screen::Asked(Question::Size(_))) => Prompt::Size,
            (None, Screen::Arriving | Screen::Returning | Screen::Answered) => return,
        };
        self.out.ask(&Message::Prompt(prompt));
    }

    /// Only what is allowed. Each choice keeps its number whatever else is left out.
    fn menu(&self) -> Vec<MenuItem> {
        if matches!(&self.screen, Screen::Seated(own) if own.game.purpose.skill().is_some()) {
            return PUZZLE_MENU.to_vec();
        }
        let profile = self.player.read(Room::profile_of);
        if profile.as_ref().is_some_and(|profile| profile.awaits_round) {
            return TOURNAMENT_MENU.to_vec();
        }
        let lock = profile.filter(|profile| profile.locked);
        if lock.is_none() && self.has_room() {
            return MENU.to_vec();
        }
        let is_allowed = |item: &&MenuItem| match (Command::read(item.command), &lock) {
            (Some(command), _) if command.needs_server() && !self.has_room() => false,
            (Some(Command::Practice(_)), Some(lock)) => lock.has_set_practice,
            (Some(Command::Play(_) | Command::Match(_)), Some(lock)) if lock.has_set_practice => {
                false
            }
            (Some(Command::Play(game)), Some(lock)) => {
                game.parse::<Spec>().is_ok_and(|game| lock.room_game.covers(&game))
            }
            _ => true,
        };
        MENU.iter().filter(is_allowed).copied().collect()
    }

    /// Says again what is being waited for, where there is no prompt to repeat.
    pub(super) fn restate(&mut self) {
        self.describe_side_activity(self.overlay.activity());
        if let (WaitingFor::Opponent, Screen::Seated(own)) = (self.waiting.what, &mut self.screen) {
            own.knows_turn = false;
        }
    }

    pub(super) fn describe_side_activity(&mut self, activity: Option<SideActivity>) {
        let (game, opponent) = match activity {
            Some(SideActivity::Offering { game, .. }) => (game, None),
            Some(SideActivity::Challenging { game, rival }) => (game, Some(rival)),
            Some(SideActivity::Watching(name)) => return self.say(&Message::Watching { name }),
            Some(SideActivity::Sizing { .. }) | None => return,
        };
        self.say(&Message::Waiting { game, title: game.between_equals().title(), opponent });
    }
}
