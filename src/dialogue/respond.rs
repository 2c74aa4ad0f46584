//! Takes a line, and the answer to each kind of prompt.

use super::answer::{looks_like_move, read_choice, read_count, read_squares};
use super::command::{Command, MENU};
use super::message::Farewell;
use super::problem::{Problem, ROOM_CLOSED};
use super::{Client, Dialogue, Line, Stage, Wait};
use crate::game::{Kind, MIN_SIZE, Move, Setup, Spec};
use crate::room::{Aside, Seat};
use crate::text::{fold, printable};

impl Dialogue {
    pub(super) fn command_in<'a>(&self, line: &'a Line) -> Option<Command<'a>> {
        let Line::Text(text) = line else { return None };
        if self.is_classic() { Command::read_classic(text) } else { Command::read(text) }
    }

    pub(super) fn take(&mut self, line: &Line) {
        self.screen.note_answer();
        self.prompted = false;
        // Typing at the door must not keep a place there for ever.
        self.beats = self.beats.wrapping_add(u32::from(self.wait != Wait::Door));
        let outcome = match line {
            Line::TooLong => Err(Problem::LineTooLong),
            Line::Text(text) => match self.command_in(line) {
                Some(command) => self.obey(command),
                None => self.answer(text.trim()),
            },
        };
        if let Err(problem) = outcome {
            self.complain(&problem);
        }
        self.catch_up();
    }

    fn answer(&mut self, text: &str) -> Result<(), Problem> {
        match (self.wait, self.aside.as_deref(), &self.stage) {
            (Wait::Watch, ..) if text.is_empty() => self.obey(Command::Cancel),
            (Wait::Watch, ..) => {
                Err(Problem::NotNow("You are watching. Press Enter or type cancel to stop."))
            }
            _ if text.is_empty() => {
                self.restate();
                Ok(())
            }
            (Wait::Door, ..) if looks_like_move(text) => {
                self.close(Farewell::RoomClosed);
                Ok(())
            }
            (Wait::Door, ..) => Err(Problem::NotNow(ROOM_CLOSED)),
            (Wait::Opponent | Wait::Taker, ..) => Err(Problem::UnknownCommand(printable(text))),
            (_, Some(&Aside::Sizing { game, rival }), _) => {
                let game = Some(*read_size(game, text)?);
                Ok(match rival {
                    Some(rival) => self.guest.challenge(&rival.to_string(), game),
                    None => self.guest.seek_match(game),
                }?)
            }
            (.., &Stage::Sizing(game)) => {
                if self.guest.start_sized(read_size(game, text)?, self.epoch)? {
                    self.stage = Stage::Sized;
                }
                Ok(())
            }
            (.., Stage::Seated(follower)) if !follower.cursor.ended => self.answer_move(text),
            _ => self.answer_menu(text),
        }
    }

    /// Says again what is being waited for, where there is no prompt to repeat.
    pub(super) fn restate(&mut self) {
        self.restate_aside();
        if let (Wait::Opponent, Stage::Seated(follower)) = (self.wait, &mut self.stage) {
            follower.knows_turn = false;
        }
    }

    fn answer_move(&mut self, text: &str) -> Result<(), Problem> {
        let Stage::Seated(follower) = &self.stage else { return Ok(()) };
        let (seat, piles) = (&follower.seat, follower.cursor.piles);
        let Seat { table, .. } = seat;
        let play = |attempt: Move| {
            self.guest
                .play(seat, attempt)
                .map_err(|why| Problem::illegal(why, attempt, &table.setup, &piles))
        };
        let choice = read_choice(text);
        // A program names pile and count in every game and at either prompt; so does a tap.
        let is_whole_move = self.screen.is_json() && choice.count.is_some();
        if table.setup.kind == Kind::Squares && !is_whole_move {
            return play(Move {
                pile: 1,
                count: read_squares(text).ok_or_else(|| Problem::not_squares(&table.setup))?,
            });
        }
        let take_from =
            |pile, count| play(Move { pile, count: read_count(count).ok_or(Problem::NotANumber)? });
        if let Some(pile) = self.pile.take().filter(|_| !is_whole_move) {
            return take_from(pile, text);
        }
        let pile = choice.pile.and_then(|pile| u8::try_from(pile).ok());
        match (pile.and_then(|pile| Some((pile, piles.get(pile)?))), choice.count) {
            (None, _) => Err(Problem::NoSuchPile(printable(choice.typed))),
            (Some((pile, 0)), _) => Err(Problem::EmptyPile(pile)),
            (Some((pile, _)), Some(count)) => take_from(pile, count),
            (Some(_), None) if self.screen.bot => {
                Err(Problem::NotAMove("A move is PILE COUNT, such as 1 2.".into()))
            }
            (Some((pile, _)), None) => {
                self.pile = Some(pile);
                Ok(())
            }
        }
    }

    fn answer_menu(&mut self, text: &str) -> Result<(), Problem> {
        let numbered =
            read_count(text).and_then(|number| MENU.get(usize::from(number).checked_sub(1)?));
        let command = match fold(text).trim_end_matches(['.', '!']) {
            "yes" | "y" => Some(Command::Again),
            "no" | "n" => Some(Command::Quit),
            _ => numbered.and_then(|(command, _)| Command::read(command)),
        };
        if let (None, Stage::Seated(follower)) = (command, &mut self.stage) {
            follower.knows_turn = self.screen.client == Client::Browser;
        }
        self.obey(command.ok_or_else(|| Problem::UnknownCommand(printable(text)))?)
    }
}

fn read_size(game: Spec, text: &str) -> Result<Setup, Problem> {
    let size = read_count(text).ok_or(Problem::NotANumber)?;
    game.with_size(size).ok_or(if size < MIN_SIZE {
        Problem::SizeTooSmall
    } else {
        Problem::SizeTooLarge
    })
}
