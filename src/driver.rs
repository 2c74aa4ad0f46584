//! The loop that runs one connection, whatever its transport and whoever is at the other end.
//!
//! A transport is a stream of [`Input`] and an [`Output`] for bytes. A [`Conversation`] is a state
//! machine that does no I/O. [`drive`] joins the two.

use crate::protocol::Farewell;
use futures::{FutureExt, Stream, StreamExt};
use std::io;
use std::pin::{Pin, pin};
use std::time::Duration;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, Sleep, sleep, timeout};

/// How long to wait for the request that telnet sends after Ctrl-C.
const INTERRUPT_GRACE: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// It has no control characters, and no white space but the plain space.
    Text(String),
    TooLong,
}

/// What a transport makes of the client's bytes.
#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Line(Line),
    /// Bytes that the transport's own protocol owes the client, such as a refusal of a telnet option.
    Owed(Vec<u8>),
    /// Bytes that meant nothing. They are reported so that the driver yields, as after a line.
    Noise,
    /// Telnet's "are you there".
    AreYouThere,
    /// Ctrl-C.
    Interrupt,
    /// No more input will come, but the client may still be reading.
    End,
    /// Input that cannot be served, and the reason to give.
    Fatal(Farewell),
}

/// The input side of a transport.
pub trait Inputs: Stream<Item = io::Result<Input>> + Unpin {}
impl<T: Stream<Item = io::Result<Input>> + Unpin> Inputs for T {}

/// The output side of a transport.
pub trait Output {
    /// Completes when all the bytes have been handed on.
    fn send(&mut self, bytes: &[u8]) -> impl Future<Output = io::Result<()>> + Send;
}

/// A conversation writes UTF-8, which never holds telnet's command byte `ff`. So a byte stream
/// needs no encoder, and keeps no buffer between replies.
impl<W: AsyncWrite + Send + Unpin> Output for W {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes).await?;
        self.flush().await
    }
}

/// Why the driver woke up.
pub enum Event {
    Input(Input),
    /// [`Conversation::deadline`] has come.
    Deadline,
    /// [`Conversation::ready`] has completed.
    Ready,
}

/// The server's side of a connection: events go in, and text comes out.
pub trait Conversation {
    fn handle(&mut self, event: Event);

    /// What has been said since the last call.
    fn take_output(&mut self) -> String;

    /// While this is false the transport is not read, so the client's own buffers fill up.
    fn wants_input(&self) -> bool;

    fn deadline(&self) -> Option<Instant>;

    /// Completes when there is work to do without more input. It must be cancel-safe, so it
    /// may write output only after its last wait.
    fn ready(&mut self) -> impl Future<Output = ()> + Send;

    /// Completes when the server wants this connection gone, even if its client is not reading.
    fn dismissed(&mut self) -> impl Future<Output = ()> + Send;

    /// How long one write may take. Zero means no limit.
    fn write_timeout(&self) -> Duration;

    fn is_finished(&self) -> bool;
}

/// Runs a conversation until it is finished and all its output is written.
///
/// Nothing is read during a write, so a client that does not read costs one reply of memory.
/// A task is as large as its largest state, so the waits that few connections reach are boxed.
pub async fn drive(
    conversation: &mut impl Conversation,
    inputs: &mut impl Inputs,
    output: &mut impl Output,
) -> io::Result<()> {
    // One timer serves every wait, since moving it costs less than making another.
    let mut timer = pin!(sleep(Duration::MAX));
    // Whether the last event had to be waited for, which gave other connections their turn.
    let mut has_waited = true;
    loop {
        let reply = conversation.take_output();
        if !reply.is_empty() {
            let mut sending = pin!(output.send(reply.as_bytes()));
            match sending.as_mut().now_or_never() {
                Some(sent) => sent?,
                None => Box::pin(wait_until_sent(sending, conversation, timer.as_mut())).await?,
            }
        }
        // An idle connection holds no buffer.
        drop(reply);
        if conversation.is_finished() {
            return Ok(());
        }
        // A client with many lines queued never makes this task wait, so the task yields instead.
        if !has_waited {
            tokio::task::yield_now().await;
        }
        has_waited = false;

        let has_deadline = set_timer(timer.as_mut(), conversation.deadline());
        let event = tokio::select! {
            // In this order, a flood of input cannot put off a deadline, nor a flood of news a line.
            biased;
            () = &mut timer, if has_deadline => Event::Deadline,
            input = inputs.next(), if conversation.wants_input() => {
                Event::Input(input.transpose()?.unwrap_or(Input::End))
            }
            () = conversation.ready() => Event::Ready,
            never = note_waiting(&mut has_waited) => never,
        };
        match event {
            Event::Input(Input::Owed(bytes)) => {
                let sending = output.send(&bytes);
                Box::pin(wait_until_sent(sending, conversation, timer.as_mut())).await?;
            }
            Event::Input(Input::Interrupt) => {
                conversation.handle(event);
                Box::pin(answer_timing_mark(inputs, output)).await;
            }
            _ => conversation.handle(event),
        }
    }
}

/// Sets the timer to the deadline. Returns false if there is no deadline.
fn set_timer(timer: Pin<&mut Sleep>, deadline: Option<Instant>) -> bool {
    let Some(deadline) = deadline else { return false };
    timer.reset(deadline);
    true
}

/// Notes that the task is about to wait, and never completes. As the last branch of a biased
/// `select!`, it is polled only when no other branch is ready.
async fn note_waiting<T>(has_waited: &mut bool) -> T {
    *has_waited = true;
    std::future::pending().await
}

/// Waits for a write, or gives up on a client that has stopped reading.
async fn wait_until_sent(
    sending: impl Future<Output = io::Result<()>>,
    conversation: &mut impl Conversation,
    mut timer: Pin<&mut Sleep>,
) -> io::Result<()> {
    let limit = conversation.write_timeout();
    let too_long = async move {
        timer.as_mut().reset(Instant::now() + limit);
        timer.await;
    };
    tokio::select! {
        biased;
        written = sending => return written,
        () = too_long, if !limit.is_zero() => {}
        () = conversation.dismissed() => {}
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, "the client has stopped reading"))
}

/// After Ctrl-C, telnet asks for a timing mark (RFC 860), and throws away all output until that
/// request is answered. Other clients send no request, so the wait is short.
async fn answer_timing_mark(inputs: &mut impl Inputs, output: &mut impl Output) {
    let answer = async {
        loop {
            match inputs.next().await {
                Some(Ok(Input::Owed(bytes))) => return drop(output.send(&bytes).await),
                Some(Ok(Input::End) | Err(_)) | None => return,
                // A flood never makes this wait, so without a yield the time limit would not be looked at.
                Some(Ok(_)) => tokio::task::yield_now().await,
            }
        }
    };
    let _ = timeout(INTERRUPT_GRACE, answer).await;
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures::stream;
    use tokio::io::{AsyncReadExt, BufWriter, duplex};

    #[tokio::test(start_paused = true)]
    async fn a_flood_after_ctrl_c_holds_up_no_other_task() {
        let mut flood = stream::repeat_with(|| Ok(Input::Noise)).take(100_000);
        // The time is up only if this other task gets a turn.
        tokio::spawn(tokio::time::advance(INTERRUPT_GRACE * 2));
        answer_timing_mark(&mut flood, &mut Vec::new()).await;
        assert!(flood.next().await.is_some(), "the whole flood was read");
    }

    #[tokio::test(start_paused = true)]
    async fn a_stream_that_holds_bytes_back_is_flushed_to_the_end() {
        let (near, mut far) = duplex(1);
        let send = async { BufWriter::new(near).send(b"Pile? ").await };
        let mut shown = String::new();
        tokio::try_join!(send, far.read_to_string(&mut shown)).unwrap();
        assert_eq!(shown, "Pile? ");
    }
}
