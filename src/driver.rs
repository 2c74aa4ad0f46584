//! The one loop that runs a dialogue, over TCP, a WebSocket or the local terminal.
//!
//! It is a hand-written poll loop because it is the hot path: one write for each reply, one
//! timer for each connection, and no future built for each line. Its steps are inlined down to the
//! socket, because after a system call the processor mispredicts every return.

use crate::dialogue::{Dialogue, FULL_REPLY, Line, Wait};
use crate::protocol::{Client, Farewell};
use crate::room::Time;
use bytes::BytesMut;
use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::time::{Instant, Sleep};

/// After this many steps, or a full reply, the task lets the other players have a turn.
const STEPS_PER_TURN: usize = 16;
/// How long a newcomer to a closed room has to type a resume code, and how long an offer stands
/// once the input has ended: that may be a piped game, but it is as likely a closed window.
const SHORT_WAIT: Duration = Duration::from_secs(60);
/// After Ctrl-C, telnet shows nothing until the `DO 06` that follows it is answered.
const INTERRUPT_GRACE: Duration = Duration::from_millis(50);

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Line(Line),
    /// An answer that the transport's own protocol owes the client.
    Reply(BytesMut),
    /// Bytes that meant nothing. They still use up the connection's turn.
    Noise,
    AreYouThere,
    Interrupt,
    /// No more will come, but the client may still be reading.
    End,
    Fatal(Farewell),
}

/// A transport. It has no buffer limit of its own: the driver stops while a flush is pending.
pub trait Link {
    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input>>;
    fn send(&mut self, output: BytesMut) -> io::Result<()>;
    /// What is sent next is the last, and the transport is then closed.
    fn expect_close(&mut self) {}
    /// Called each time the task is woken, even with nothing to send.
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;
}

struct Driver<'a, L> {
    link: &'a mut L,
    dialogue: &'a mut Dialogue,
    alarm: Pin<&'a mut Sleep>,
    /// In lesson time, when the wait numbered `wait_id` began.
    since: Time,
    wait_id: u32,
    input: InputState,
    /// The alarm is set for the write time-out.
    is_blocked: bool,
    /// The alarm will wake the task no later than the idle time-out.
    watches_idling: bool,
    has_begun: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InputState {
    Open,
    Interrupted,
    Ended,
}

/// Why a spell of work has ended.
#[derive(PartialEq, Eq)]
enum Stop {
    Silence,
    EndOfTurn,
}

/// Returns once everything has been said and written, or with the error that prevented it.
/// One task must poll it throughout.
pub async fn drive(link: &mut impl Link, dialogue: &mut Dialogue) -> io::Result<()> {
    let alarm = pin!(tokio::time::sleep(Duration::MAX));
    let (since, wait_id) = (dialogue.clock().at(Instant::now()), dialogue.wait_id());
    let mut driver = Driver {
        link,
        dialogue,
        alarm,
        since,
        wait_id,
        input: InputState::Open,
        is_blocked: false,
        watches_idling: false,
        has_begun: false,
    };
    poll_fn(move |cx| driver.poll(cx)).await
}

impl<L: Link> Driver<'_, L> {
    #[inline(always)]
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.dialogue.wake_on_news(cx.waker().clone());
        }
        if self.is_blocked || self.dialogue.output_len() > 0 {
            ready!(self.poll_flush(cx))?;
        }
        loop {
            let stop = self.work(cx)?;
            ready!(self.poll_flush(cx))?;
            if stop == Stop::EndOfTurn {
                cx.waker().wake_by_ref();
                return Poll::Pending;
            }
            if self.is_finished() {
                return Poll::Ready(Ok(()));
            }
            ready!(self.poll_deadline(cx));
            self.dialogue.read_clock_again();
            let is_due = self.deadline().is_some_and(|deadline| deadline <= Instant::now());
            match self.dialogue.wait() {
                _ if self.input == InputState::Interrupted => self.input = InputState::Ended,
                _ if !is_due => {}
                Wait::Think => self.dialogue.finish_thinking(),
                Wait::Door => self.dialogue.close(Farewell::RoomClosed),
                _ => self.dialogue.close(Farewell::Idle),
            }
        }
    }

    /// Handles news and input until there is none, or the other tasks should have a turn.
    #[inline(always)]
    fn work(&mut self, cx: &mut Context<'_>) -> io::Result<Stop> {
        for _ in 0..STEPS_PER_TURN {
            if self.dialogue.output_len() >= FULL_REPLY && self.input != InputState::Interrupted {
                break;
            }
            if self.dialogue.check_news() || self.dialogue.play_typed_ahead() {
                continue;
            }
            let is_listening = match self.input {
                InputState::Open => {
                    self.dialogue.can_hear() && self.dialogue.wait() != Wait::Closed
                }
                InputState::Interrupted => true,
                InputState::Ended => false,
            };
            match is_listening.then(|| self.link.poll_input(cx)) {
                Some(Poll::Ready(input)) => self.receive(input?)?,
                _ => {
                    self.dialogue.on_silence();
                    return Ok(Stop::Silence);
                }
            }
        }
        // A flood after Ctrl-C does not put the goodbye off.
        if self.input == InputState::Interrupted && self.alarm.is_elapsed() {
            self.input = InputState::Ended;
        }
        Ok(Stop::EndOfTurn)
    }

    fn receive(&mut self, input: Input) -> io::Result<()> {
        match (input, self.input) {
            (Input::Reply(reply), InputState::Interrupted) => {
                self.link.send(reply)?;
                self.input = InputState::Ended;
            }
            (Input::End | Input::Fatal(_), InputState::Interrupted) | (Input::End, _) => {
                self.input = InputState::Ended
            }
            (_, InputState::Interrupted) | (Input::Noise, _) => {}
            (Input::Line(line), _) => self.dialogue.on_line(line),
            (Input::Reply(reply), _) => self.link.send(reply)?,
            (Input::AreYouThere, _) => self.dialogue.reassure(),
            (Input::Fatal(why), _) => self.dialogue.close(why),
            (Input::Interrupt, _) => {
                self.link.send(self.dialogue.take_output())?;
                self.dialogue.quit();
                self.input = InputState::Interrupted;
                self.alarm.as_mut().reset(Instant::now() + INTERRUPT_GRACE);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.dialogue.output_len() > 0 && self.input != InputState::Interrupted {
            if self.dialogue.wait() == Wait::Closed {
                self.link.expect_close();
            }
            self.link.send(self.dialogue.take_output())?;
        }
        let was_blocked = self.is_blocked;
        let flushed = self.link.poll_flush(cx);
        self.is_blocked = flushed.is_pending();
        if self.is_blocked { self.poll_write_timeout(cx, was_blocked) } else { flushed }
    }

    #[cold]
    fn poll_write_timeout(
        &mut self,
        cx: &mut Context<'_>,
        was_blocked: bool,
    ) -> Poll<io::Result<()>> {
        self.watches_idling = false;
        let limit = self.dialogue.settings().write_timeout;
        if !was_blocked && !limit.is_zero() {
            self.alarm.as_mut().reset(Instant::now() + limit);
        }
        if self.dialogue.is_dismissed()
            || !limit.is_zero() && self.alarm.as_mut().poll(cx).is_ready()
        {
            return Poll::Ready(Err(io::Error::new(
                io::ErrorKind::TimedOut,
                "the client has stopped reading",
            )));
        }
        Poll::Pending
    }

    /// When the input ends, every line received is played out first, think delays included.
    fn is_finished(&self) -> bool {
        match (self.input, self.dialogue.wait()) {
            (InputState::Interrupted, _) | (_, Wait::Think) => false,
            (_, Wait::Closed) => true,
            (input, _) => input == InputState::Ended && !self.dialogue.has_typed_ahead(),
        }
    }

    fn poll_deadline(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.input == InputState::Interrupted {
            return self.alarm.as_mut().poll(cx);
        }
        if std::mem::replace(&mut self.wait_id, self.dialogue.wait_id()) != self.wait_id {
            self.since = self.dialogue.clock().at(Instant::now());
        }
        // Each line puts the idle deadline back. Moving the timer that often would cost more
        // than letting it go off early once.
        let is_idling = self.dialogue.wait() == Wait::Answer;
        if is_idling && self.watches_idling && !self.alarm.is_elapsed() {
            return Poll::Pending;
        }
        let deadline = self.deadline();
        self.watches_idling = is_idling && deadline.is_some();
        let Some(deadline) = deadline else { return Poll::Pending };
        if deadline < self.alarm.deadline() {
            self.alarm.as_mut().reset(deadline);
        }
        loop {
            ready!(self.alarm.as_mut().poll(cx));
            if deadline <= Instant::now() {
                return Poll::Ready(());
            }
            self.alarm.as_mut().reset(deadline);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let dialogue = &*self.dialogue;
        let limit = match dialogue.wait() {
            Wait::Think => dialogue.think_delay(),
            // A page tells its reader to wait there until the room opens.
            Wait::Door if dialogue.client() != Client::Browser => SHORT_WAIT,
            Wait::Acceptance if self.input == InputState::Ended => SHORT_WAIT,
            Wait::Answer | Wait::Acceptance | Wait::Door => {
                Some(dialogue.settings().idle_timeout).filter(|limit| !limit.is_zero())?
            }
            // The other player's own limits bound these.
            Wait::Opponent | Wait::Watch | Wait::Closed => return None,
        };
        dialogue.clock().instant_of(self.since + limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::Introduction;
    use crate::hub::Hub;
    use std::sync::Arc;

    /// Types its next line once the last has been answered.
    #[derive(Default)]
    struct Typist {
        lines: Vec<&'static str>,
        is_answered: bool,
        expects_close: bool,
        /// For each write, whether the close was expected.
        writes: Vec<bool>,
    }

    impl Link for Typist {
        fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input>> {
            if std::mem::take(&mut self.is_answered) {
                return Poll::Ready(Ok(Input::Line(Line::Text(self.lines.remove(0).into()))));
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        }

        fn send(&mut self, _: BytesMut) -> io::Result<()> {
            self.writes.push(self.expects_close);
            self.is_answered = true;
            Ok(())
        }

        fn expect_close(&mut self) {
            self.expects_close = true;
        }

        fn poll_flush(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
            Poll::Ready(Ok(()))
        }
    }

    /// A prompt that was held back for a close would reach its player late.
    #[tokio::test]
    async fn only_the_goodbye_waits_for_the_close() {
        let hub = Arc::new(Hub::new(crate::Settings::default(), None));
        let mut dialogue = Dialogue::new(hub, Client::Socket, Introduction::default());
        let mut link = Typist { lines: vec!["3", "1", "quit"], ..Typist::default() };
        drive(&mut link, &mut dialogue).await.unwrap();
        assert_eq!(link.writes, [false, false, false, true]);
    }
}
