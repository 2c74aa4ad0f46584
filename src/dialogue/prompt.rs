//! Works out what is being waited for, and asks the question that is due.

use super::input::Command;
use super::{Dialogue, Stage, Wait};
use crate::game::{Kind, Spec};
use crate::protocol::{Info, MENU, MenuItem, Message, PUZZLE_MENU, Prompt, Terms};
use crate::room::{PlayerAction, Puzzle, Question, Room, SideActivity};

impl Dialogue {
    /// Returns false if the computer has moved, so that there is more to tell.
    pub(super) fn follow_turn(&mut self) -> bool {
        let wait = self.wait_due();
        if std::mem::replace(&mut self.wait, wait) != wait {
            self.begin_wait();
        }
        if wait == Wait::Closed {
            self.act_regardless(PlayerAction::Quit);
        }
        let (None, Stage::Seated(own)) = (&self.side_activity, &mut self.stage) else {
            return true;
        };
        if own.cursor.ended || self.knows_pause {
            return true;
        }
        own.announce_turn(&self.player.hub, &mut self.out);
        let setup = own.game.setup;
        if wait == Wait::Think && self.has_no_delay(&setup) {
            self.let_computer_move();
        }
        wait != Wait::Think || !self.player.has_news()
    }

    pub(super) fn has_no_delay(&self, game: &Spec) -> bool {
        self.think_nanos == 0 || self.out.bot || game.kind == Kind::Squares
    }

    fn wait_due(&self) -> Wait {
        use SideActivity::{Challenging, Offering, Watching};
        match (self.side_activity.as_deref(), &self.stage) {
            _ if self.wait == Wait::Closed => Wait::Closed,
            (Some(Offering { .. } | Challenging { .. }), _) => Wait::Acceptance,
            (Some(Watching(_)), _) => Wait::Watch,
            (None, Stage::Door) => Wait::Door,
            (None, Stage::Seated(own)) => match own.cursor.ended {
                true if self.is_classic() => Wait::Closed,
                false if own.mover() != own.game.side => {
                    if own.game.is_match() {
                        Wait::Opponent
                    } else {
                        Wait::Think
                    }
                }
                _ => Wait::Answer,
            },
            _ => Wait::Answer,
        }
    }

    /// A person is asked again whenever the question has scrolled up; a program only once.
    pub(super) fn prompt(&mut self) {
        let is_due = self.wait == Wait::Door || self.wait == Wait::Answer && !self.knows_pause;
        if !is_due || self.prompted && !self.out.has_buried_prompt() {
            return;
        }
        // Their terminal holds a half-typed line, which a new prompt hides but does not clear.
        if self.out.take_cut_in()
            && self.has_typed
            && !std::mem::replace(&mut self.knows_half_typed, true)
        {
            self.mention(&Message::Info(Info::HalfTyped));
        }
        self.prompted = true;
        let prompt = match (&self.side_activity, &mut self.stage) {
            (None, Stage::Door) => Prompt::Resume,
            (None, Stage::Seated(own)) if !own.cursor.ended => {
                return own.ask_for_move(self.pile, &self.player.hub, &mut self.out);
            }
            (None, Stage::Seated(own)) => {
                let is_known = std::mem::replace(&mut own.knows_turn, true);
                Prompt::Menu { choices: if is_known { Vec::new() } else { self.menu() } }
            }
            (None, Stage::Asked(Question::Order(Puzzle { skill, setup, .. }))) => Prompt::Order {
                skill: *skill,
                terms: Terms::new(setup, setup.start()),
                about: setup.describe(false),
            },
            (Some(_), _) | (None, Stage::Asked(Question::Size(_))) => Prompt::Size,
            (None, Stage::Arriving | Stage::Returning | Stage::Answered) => return,
        };
        self.out.ask(&Message::Prompt(prompt));
    }

    /// Only what is allowed. Each choice keeps its number whatever else is left out.
    fn menu(&self) -> Vec<MenuItem> {
        if matches!(&self.stage, Stage::Seated(own) if own.game.purpose.skill().is_some()) {
            return PUZZLE_MENU.to_vec();
        }
        let lock = self.player.read(Room::profile_of).filter(|profile| profile.locked);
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
        self.restate_side_activity();
        if let (Wait::Opponent, Stage::Seated(own)) = (self.wait, &mut self.stage) {
            own.knows_turn = false;
        }
    }

    pub(super) fn restate_side_activity(&mut self) {
        let (game, opponent) = match self.side_activity() {
            Some(SideActivity::Offering { game, .. }) => (game, None),
            Some(SideActivity::Challenging { game, rival }) => (game, Some(rival)),
            Some(SideActivity::Watching(name)) => return self.say(&Message::Watching { name }),
            Some(SideActivity::Sizing { .. }) | None => return,
        };
        self.say(&Message::Waiting { game, title: game.between_equals().title(), opponent });
    }
}
