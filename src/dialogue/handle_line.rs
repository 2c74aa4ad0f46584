//! Takes a line, and the answer to each kind of prompt.

use super::input::{
    Choice, Command, as_plain, is_mistyped_teach, is_wordy, looks_like_move, nearest_command,
    read_bare_code, read_choice, read_count, read_order, read_spoken_move, read_squares,
};
use super::{Dialogue, Screen, WaitingFor};
use crate::driver::Line;
use crate::game::{IllegalMove, Layout, MIN_SIZE, Move, Piles, Setup, Spec};
use crate::protocol::{Farewell, MENU, Message, Problem, sentences};
use crate::room::{PlayerAction, Question, ROOM_CLOSED, Refusal, SideActivity, code_candidates};
use crate::text::{fold, printable};

impl Dialogue {
    pub(super) fn command_in<'a>(&self, line: &'a Line) -> Option<Command<'a>> {
        let Line::Text(text) = line else { return None };
        if self.is_classic() {
            return Command::read_classic(text);
        }
        match Command::read(text) {
            // A token or a program's marker may well look like a code.
            command @ Some(Command::Teach(_) | Command::Echo(_)) => command,
            command => self.code_in(text).map(Command::Resume).or(command),
        }
    }

    /// A line with a code anywhere in it means `resume`. So does one with a mistyped code, which is
    /// then refused, and is neither kept as a name nor quoted back.
    fn code_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let candidates = code_candidates(text);
        if candidates.is_empty() || !self.has_room() {
            return None;
        }
        let hub = &self.player.hub;
        let working = hub.read(|room| candidates.iter().find(|one| room.is_working_code(one)));
        let code = working.or_else(|| candidates.iter().find(|one| one.looks_like_code()))?;
        Some(&text[code.place.clone()])
    }

    pub(super) fn handle_line(&mut self, line: Line) {
        if self.is_watching_class() {
            return self.leave_board(line);
        }
        let before = self.waiting;
        self.out.note_answer();
        self.waiting.is_asked = false;
        // A line starts the time limit again, except at the door, where nobody may stay for ever.
        if !self.is_waiting_for(WaitingFor::Code) {
            self.waiting.since = self.clock.now();
        }
        let is_late = match &mut self.screen {
            Screen::Seated(own) => std::mem::take(&mut own.ended_at_prompt),
            _ => false,
        };
        let (outcome, typed) = match (&line, self.command_in(&line)) {
            (Line::TooLong, _) => (Err(Problem::LineTooLong), ""),
            (_, Some(command)) => (self.run_command(command), ""),
            (Line::Text(text), _) if is_late && looks_like_move(text) => {
                (Err(Problem::NotNow(sentences::TOO_LATE)), "")
            }
            (Line::Text(text), _) if self.is_classic() => (self.answer(text.trim_ascii()), ""),
            (Line::Text(text), _) => match self.code_or_answer(as_plain(text).trim_ascii()) {
                // A refusal may quote the line, and must not show a token.
                Err(_) if is_mistyped_teach(text) => {
                    (Err(Problem::MissingArgument("teach TOKEN")), "")
                }
                outcome => (outcome, &**text),
            },
        };
        match outcome {
            Ok(()) => {}
            // A pause began just as the line came, so the line waits for its end.
            Err(Problem::Refused(Refusal::Paused)) => {
                self.waiting = before;
                self.typed_ahead.put_back(line);
            }
            Err(problem) => {
                self.complain(&problem, typed.trim());
                if self.out.bot && !matches!(problem, Problem::Refused(_)) {
                    self.act_regardless(PlayerAction::IllegalMove);
                }
            }
        }
        if self.offered_token.is_none() {
            self.sync();
        }
    }

    /// Words that were no answer to the question are pointed to the nearest command, or to help.
    pub(super) fn complain(&mut self, problem: &Problem, typed: &str) {
        use Problem::{NoSuchPile, NotAMove, NotANumber, UnknownCommand};
        let points_to_help = match problem {
            UnknownCommand(_) => true,
            Problem::NotAnOrder | NotANumber | NoSuchPile(_) | NotAMove(_) => is_wordy(typed),
            _ => false,
        };
        let suggestion = points_to_help.then(|| nearest_command(&printable(typed))).flatten();
        self.say(&Message::Error { code: problem.code(), suggestion, points_to_help, problem });
    }

    fn code_or_answer(&mut self, text: &str) -> Result<(), Problem> {
        match read_bare_code(text).filter(|_| self.has_room()) {
            Some((code, true)) => self.resume_as(code),
            Some((code, false)) => self.resume_as(code).or_else(|_| self.answer(text)),
            None => self.answer(text),
        }
    }

    fn answer(&mut self, text: &str) -> Result<(), Problem> {
        match (self.waiting.what, self.overlay.activity(), &self.screen) {
            (WaitingFor::Watched, ..) if text.is_empty() => self.run_command(Command::Cancel),
            (WaitingFor::Watched, ..) => Err(Problem::NotNow(sentences::WATCHING)),
            _ if text.is_empty() => {
                self.restate();
                Ok(())
            }
            (WaitingFor::Code, ..) if looks_like_move(text) => {
                self.close(Farewell::RoomClosed);
                Ok(())
            }
            (WaitingFor::Code, ..) => Err(Problem::NotNow(ROOM_CLOSED)),
            (WaitingFor::Opponent | WaitingFor::Acceptance, ..) => {
                Err(Problem::UnknownCommand(printable(text)))
            }
            (_, Some(SideActivity::Sizing { game, rival }), _) => {
                let game = Some(*read_size(game, text)?);
                self.act(match rival {
                    Some(rival) => PlayerAction::Challenge(rival, game),
                    None => PlayerAction::SeekMatch(game),
                })
            }
            (.., &Screen::Asked(question)) => self.answer_question(question, text),
            (.., Screen::Seated(own)) if !own.cursor.ended => self.answer_move(text),
            _ => self.answer_menu(text),
        }
    }

    fn answer_question(&mut self, question: Question, text: &str) -> Result<(), Problem> {
        let setup = match question {
            Question::Size(game) => read_size(game, text)?,
            Question::Order(puzzle) => {
                puzzle.setup.with_first(read_order(text).ok_or(Problem::NotAnOrder)?)
            }
        };
        if self.player.act(PlayerAction::Answer(setup, self.location_id))?.count() > 0 {
            self.screen = Screen::Answered;
        }
        Ok(())
    }

    fn answer_move(&mut self, text: &str) -> Result<(), Problem> {
        let Screen::Seated(own) = &self.screen else { return Ok(()) };
        let (id, setup, piles) = (own.game.id, own.game.setup, own.cursor.piles);
        let Some(attempt) = self.read_move(text, &setup, &piles)? else { return Ok(()) };
        let action = if self.has_no_delay(&setup) {
            PlayerAction::MoveAndAnswer
        } else {
            PlayerAction::Move
        };
        match self.player.act(action(id, attempt)) {
            Err(Refusal::Illegal(why)) => Err(Problem::illegal(why, attempt, &setup, &piles)),
            outcome => Ok(outcome.map(drop)?),
        }
    }

    /// `None` for a pile alone, whose count is asked next.
    fn read_move(
        &mut self,
        text: &str,
        setup: &Setup,
        piles: &Piles,
    ) -> Result<Option<Move>, Problem> {
        let (chosen, spoken) =
            (self.waiting.pile.take(), read_spoken_move(text).filter(|_| !self.is_classic()));
        let has_pile = chosen.is_some() || setup.kind.has_one_pile();
        let choice = match spoken {
            Some(Choice { pile: None, count: Some(count), .. }) => {
                return read_amount(count, chosen, setup).map(Some);
            }
            Some(whole) => whole,
            // A program names pile and count in every game and at either prompt; so does a tap.
            None if has_pile && !(self.out.is_json() && read_choice(text).count.is_some()) => {
                return read_amount(text, chosen, setup).map(Some);
            }
            None => read_choice(text),
        };
        let pile = choice.pile.and_then(|pile| u8::try_from(pile).ok());
        match (pile.and_then(|pile| Some((pile, piles.get(pile)?))), choice.count) {
            (None, _) => Err(Problem::NoSuchPile(printable(choice.typed))),
            (Some((pile, 0)), _) => Err(Problem::EmptyPile(pile)),
            (Some((pile, _)), Some(count)) => {
                Ok(Some(Move { pile, count: read_count(count).ok_or(Problem::NotANumber)? }))
            }
            (Some(_), None) if self.out.bot => Err(Problem::NotAMove(sentences::BOT_MOVE.into())),
            // No count could be legal, so none is asked for.
            (Some((pile, held)), None) if setup.rules().most_from(held) == 0 => {
                let smallest = Move { pile, count: setup.rules().take().least() };
                Err(Problem::illegal(IllegalMove::TooMany, smallest, setup, piles))
            }
            (Some((pile, _)), None) => {
                self.waiting.pile = Some(pile);
                Ok(None)
            }
        }
    }

    fn answer_menu(&mut self, text: &str) -> Result<(), Problem> {
        let number = read_count(text);
        let numbered = MENU.iter().find(|item| item.number.is_some() && item.number == number);
        let command = match fold(text).trim_end_matches(['.', '!']) {
            "yes" | "y" => Some(Command::Again),
            "no" | "n" => Some(Command::Quit),
            _ => numbered.and_then(|item| Command::read(item.command)),
        };
        self.run_command(command.ok_or_else(|| Problem::UnknownCommand(printable(text)))?)
    }
}

/// How many, from the pile that was `chosen` or from the only one.
fn read_amount(text: &str, chosen: Option<u8>, setup: &Setup) -> Result<Move, Problem> {
    let (pile, count) = match (setup.kind.layout(), chosen) {
        (Layout::Line, _) => (1, read_squares(text).ok_or_else(|| Problem::not_squares(setup))?),
        (Layout::Heap, _) => (1, read_count(text).ok_or(Problem::NotANumber)?),
        (_, Some(pile)) => (pile, read_count(text).ok_or(Problem::NotANumber)?),
        (_, None) => {
            return Err(Problem::NotAMove(sentences::WHICH_PILE.into()));
        }
    };
    Ok(Move { pile, count })
}

fn read_size(game: Spec, text: &str) -> Result<Setup, Problem> {
    let size = read_count(text).ok_or(Problem::NotANumber)?;
    let wrong = if size < MIN_SIZE { Problem::SizeTooSmall } else { Problem::SizeTooLarge };
    let setup = game.with_size(size).ok_or(wrong)?;
    setup.check_playable()?;
    Ok(setup)
}
