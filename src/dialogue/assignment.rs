//! One game of an assignment on one connection. It has no part in the room.

use super::input::read_count;
use crate::assignment::{Assignment, Cue, Opponent, Values};
use crate::driver::{Conversation, Event, Input, Line};
use crate::game::{Game, Move};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, Info, Problem, with_line_ends_for};
use crate::text::fold;
use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::Instant;

/// With this many lines typed ahead, the connection is not read until one has been played.
const MAX_TYPED_AHEAD: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum WaitingFor {
    Answer(Cue),
    Computer,
    Nothing,
}

pub struct AssignmentDialogue {
    assignment: Arc<Assignment>,
    /// `None` until the size is known.
    game: Option<Game>,
    dice: fastrand::Rng,
    waiting: WaitingFor,
    /// When the wait began.
    since: Instant,
    typed_ahead: VecDeque<Line>,
    input_has_ended: bool,
    /// Its lines end in LF until it is taken.
    out: String,
    /// A question has left the cursor in the middle of a line.
    mid_line: bool,
    client: Client,
    /// Only for the settings, and to learn that the server is stopping.
    hub: Arc<Hub>,
}

impl Conversation for AssignmentDialogue {
    fn handle(&mut self, event: Event) {
        match event {
            _ if self.hub.is_stopped() => self.close(Farewell::Shutdown),
            Event::Input(Input::Line(line)) => self.typed_ahead.push_back(line),
            Event::Input(Input::End) => self.input_has_ended = true,
            Event::Input(Input::Interrupt) => self.close(Farewell::Quit),
            Event::Input(Input::Fatal(why)) => self.close(why),
            Event::Input(Input::AreYouThere) => self.interject(Info::StillHere),
            Event::Input(Input::Owed(_) | Input::Noise) | Event::Ready => {}
            Event::Deadline if self.waiting == WaitingFor::Computer => self.let_computer_move(),
            Event::Deadline => self.close(Farewell::Idle),
        }
        if let WaitingFor::Answer(question) = self.waiting
            && let Some(line) = self.typed_ahead.pop_front()
        {
            self.answer(question, line);
        }
    }

    fn take_output(&mut self) -> String {
        with_line_ends_for(self.client, std::mem::take(&mut self.out))
    }

    fn wants_input(&self) -> bool {
        !self.input_has_ended
            && !self.has_a_line_to_play()
            && self.typed_ahead.len() < MAX_TYPED_AHEAD
    }

    fn deadline(&self) -> Option<Instant> {
        match self.waiting {
            WaitingFor::Computer => Some(self.since + self.hub.settings.think_delay),
            _ if self.hub.settings.idle_timeout.is_zero() => None,
            _ => Some(self.since + self.hub.settings.idle_timeout),
        }
    }

    async fn ready(&mut self) {
        if !self.has_a_line_to_play() {
            self.hub.stopped().await;
        }
    }

    async fn dismissed(&mut self) {
        self.hub.stopped().await;
    }

    fn write_timeout(&self) -> Duration {
        self.hub.settings.write_timeout
    }

    /// When the input ends, every line received is played out first, think delays included.
    fn is_finished(&self) -> bool {
        match self.waiting {
            WaitingFor::Answer(_) => self.input_has_ended && self.typed_ahead.is_empty(),
            WaitingFor::Computer => false,
            WaitingFor::Nothing => true,
        }
    }
}

impl AssignmentDialogue {
    pub fn new(assignment: Arc<Assignment>, hub: Arc<Hub>, client: Client) -> Self {
        let mut dialogue = Self {
            game: None,
            dice: hub.settings.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            waiting: WaitingFor::Nothing,
            since: Instant::now(),
            typed_ahead: VecDeque::new(),
            input_has_ended: false,
            out: String::new(),
            mid_line: false,
            client,
            hub,
            assignment,
        };
        if dialogue.assignment.has(Cue::AskSize) {
            dialogue.say(&[Cue::Welcome, Cue::AskSize]);
        } else {
            let size = dialogue.dice.u16(dialogue.assignment.sizes.clone());
            dialogue.start(size);
            dialogue.say(&[Cue::Welcome]);
            dialogue.show_position();
        }
        dialogue
    }

    fn has_a_line_to_play(&self) -> bool {
        matches!(self.waiting, WaitingFor::Answer(_)) && !self.typed_ahead.is_empty()
    }

    /// False if the file does not allow that size.
    fn start(&mut self, size: u16) -> bool {
        let first = self.dice.choice(self.assignment.starters());
        self.game = first.and_then(|&first| self.assignment.start(size, first));
        self.game.is_some()
    }

    fn answer(&mut self, question: Cue, line: Line) {
        // The player's own terminal has ended the line, on echoing their Enter.
        self.mid_line = false;
        let Line::Text(text) = line else { return self.interject(Problem::LineTooLong) };
        let number = read_count(&text);
        match (fold(text.trim()).as_ref(), &mut self.game) {
            ("", _) => self.say(&[question]),
            ("quit", _) => self.close(Farewell::Quit),
            (_, None) => {
                if number.is_some_and(|size| self.start(size)) {
                    self.show_position();
                } else {
                    self.say(&[Cue::BadSize, Cue::AskSize]);
                }
            }
            (_, Some(game)) => match number.map(|count| game.play(Move { pile: 1, count })) {
                Some(Ok(())) => self.show_position(),
                _ => self.say(&self.assignment.cues_to_refuse()),
            },
        }
    }

    fn show_position(&mut self) {
        let Some(game) = &self.game else { return };
        let is_computers_turn = self.assignment.is_computers_turn(game);
        self.waiting = if is_computers_turn { WaitingFor::Computer } else { WaitingFor::Nothing };
        self.say(self.assignment.cues_at(game.to_move(), game.winner()));
        if is_computers_turn && self.hub.settings.think_delay.is_zero() {
            self.let_computer_move();
        }
    }

    fn let_computer_move(&mut self) {
        let Some(game) = &mut self.game else { return };
        let chosen = match self.assignment.opponent {
            Opponent::Any => {
                self.dice.choice(game.setup().rules().moves(*game.piles()).collect::<Vec<_>>())
            }
            _ => game.computer_move(self.dice.u64(..)),
        };
        chosen.and_then(|chosen| game.play(chosen).ok()).expect("the computer has a legal move");
        self.say(&[Cue::ComputerMove]);
        self.show_position();
    }

    /// Says those of the sentences that the file has, and waits for the answer to a question.
    fn say(&mut self, cues: &[Cue]) {
        let values = self.game.as_ref().map(Values::of).unwrap_or_default();
        for &cue in cues {
            let Some(text) = self.assignment.text(cue, &values) else { continue };
            self.out.push_str(&text);
            self.mid_line = cue.is_question() && !self.hub.settings.prompt_newline;
            if !self.mid_line {
                self.out.push('\n');
            }
            if cue.is_question() {
                self.waiting = WaitingFor::Answer(cue);
            }
        }
        self.since = Instant::now();
    }

    /// A line that is not the handout's. The wait goes on, and an open question is asked again.
    fn interject(&mut self, line: impl Display) {
        if self.mid_line {
            self.out.push('\n');
        }
        self.out += &format!("{line}\n");
        if let WaitingFor::Answer(question) = self.waiting {
            self.say(&[question]);
        }
    }

    fn close(&mut self, why: Farewell) {
        self.waiting = WaitingFor::Nothing;
        self.interject(why);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::ReadFor;
    use crate::assignment::tests::{PERFECT, TWO_PEOPLE};
    use crate::config::Settings;
    use crate::driver::drive;
    use futures::{StreamExt, stream};

    /// The screen after those lines are piped in, and how many seconds it took.
    async fn serve(file: &str, typed: &str) -> (String, u64) {
        let hub = Arc::new(Hub::new(Settings::default(), None));
        let mut dialogue = AssignmentDialogue::new(
            Arc::new(Assignment::parse(file, ReadFor::Serving).unwrap()),
            hub,
            Client::Terminal,
        );
        let lines = typed.lines().map(|line| Ok(Input::Line(Line::Text(line.into()))));
        let mut written = Vec::new();
        let start = Instant::now();
        drive(&mut dialogue, &mut stream::iter(lines).fuse(), &mut written).await.unwrap();
        (String::from_utf8(written).unwrap(), start.elapsed().as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn two_people_get_the_files_sentences_and_nothing_else() {
        let expected = "Pebbles! Do not take the last one.\n\
        How many to begin with? Choose from 10 to 100.\n\
        How many to begin with? Choose from 10 to 100.\n\
        How many to begin with? \nThe bowl has 10 pebbles.\n\
        Player 1 takes how many? \nThe bowl has 7 pebbles.\n\
        Player 2 takes how many? That is not allowed.\n\
        Player 2 takes how many? \nThe bowl has 4 pebbles.\n\
        Player 1 takes how many? \nThe bowl has 1 pebble.\n\
        Player 2 takes how many? That is not allowed.\n\
        Player 2 takes how many? Player 2 took the last one, and loses.\n";
        let typed = "help\n101\n10\n3\n4\n3\n3\n2\n1\n1";
        assert_eq!(serve(TWO_PEOPLE, typed).await, (expected.into(), 0));
    }

    #[tokio::test(start_paused = true)]
    async fn the_computer_thinks_before_each_move_and_punishes_a_slip() {
        let expected = "Whoever takes the last coin keeps them all.\n\
        The purse holds 9 coins.\nTake up to 3: No, from 1 to 3: The purse holds 7 coins.\n\
        I help myself to 3.\nThe purse holds 4 coins.\nTake up to 3: The purse holds 1 coin.\n\
        I help myself to 1.\nThe coins are mine.\n";
        let file = PERFECT.replace("stones 21", "stones 9");
        assert_eq!(serve(&file, "0\n2\n3").await, (expected.into(), 6));
    }
}
