//! What must hold of any input to each parser. The fuzz targets and the property tests both call these.

use crate::Settings;
use crate::dialogue::{Dialogue, Introduction};
use crate::driver::{Conversation, Event, Input, Line};
use crate::game::{Game, Spec};
use crate::hub::Hub;
use crate::net::Telnet;
use crate::protocol::{Client, MAX_LINE};
use crate::text::{decode_file, is_printable, printable};
use crate::tools::check::{Transcript, check};
use bytes::BytesMut;
use futures::FutureExt;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::codec::Decoder;

/// Everything that the pieces decode to, up to the end of the input.
pub(crate) fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
    let mut codec = Telnet::default();
    let mut buffer = BytesMut::new();
    let mut items = Vec::new();
    for piece in pieces.into_iter().map(Some).chain([None]) {
        buffer.extend_from_slice(piece.unwrap_or_default());
        loop {
            let item = if piece.is_some() {
                codec.decode(&mut buffer)
            } else {
                codec.decode_eof(&mut buffer)
            };
            match item.expect("bad input is an item") {
                Some(Input::End) => return items,
                Some(Input::Noise) => {}
                Some(item) => items.push(item),
                None => break,
            }
        }
    }
    items
}

/// The same lines however the bytes are split, and all of them bounded and safe to show.
pub fn telnet(bytes: &[u8]) {
    let whole = decode([bytes]);
    for size in [1, 2, 3, 64] {
        assert_eq!(decode(bytes.chunks(size)), whole, "in pieces of {size}");
    }
    for item in whole {
        if let Input::Line(Line::Text(text)) = item {
            assert!(text.chars().count() <= MAX_LINE && text.chars().all(is_printable), "{text:?}");
        }
    }
}

/// Two players take turns at typing the lines. `@` stands for the other's name.
pub fn answers(text: &str) {
    let settings = Settings { think_delay: Duration::ZERO, seed: Some(1), ..Settings::default() };
    let hub = Arc::new(Hub::new(settings, None));
    let mut players =
        [(); 2].map(|()| Dialogue::new(hub.clone(), Client::Socket, Introduction::default()));
    for (index, line) in text.lines().filter(|line| line.len() <= MAX_LINE).enumerate() {
        let other = players[1 - index % 2].name().expect("the hub is open");
        let line = printable(line).replace('@', &other.to_string());
        let typist = &mut players[index % 2];
        if typist.wants_input() && !typist.is_finished() {
            typist.handle(Event::Input(Input::Line(Line::Text(line))));
        }
        while players.iter_mut().any(work_if_ready) {}
        for player in &mut players {
            let screen = player.take_output();
            assert!(screen.replace("\r\n", "").chars().all(is_printable), "{screen:?}");
        }
    }
    hub.stop();
}

fn work_if_ready(dialogue: &mut Dialogue) -> bool {
    let is_ready = !dialogue.is_finished() && dialogue.ready().now_or_never().is_some();
    if is_ready {
        dialogue.handle(Event::Ready);
    }
    is_ready
}

/// A description is refused in printable words, or names a game that reads back and can be played.
pub fn description(text: &str) {
    match text.parse::<Spec>() {
        Err(error) => assert!(error.to_string().chars().all(is_printable), "{error:?}"),
        Ok(spec) => {
            assert_eq!(spec.to_string().parse(), Ok(spec));
            let setup = spec.setup().ok().or(spec.with_size(5)).expect("a size completes it");
            if setup.check_playable().is_err() {
                return assert_eq!(spec.piles(), None);
            }
            let mut game = Game::new(setup);
            assert_eq!(game.setup().to_string().parse(), Ok(**game.setup()));
            for _ in 0..20 {
                let Some(answer) = game.computer_move(1) else { break };
                assert_eq!(game.play(answer), Ok(()));
            }
        }
    }
}

/// A file is refused, or is checked to a printable verdict against a screen made of its own bytes.
pub fn transcript(bytes: &[u8]) {
    let Some(transcript) = decode_file(bytes).ok().and_then(|text| text.parse::<Transcript>().ok())
    else {
        return;
    };
    let server = tokio::io::join(&bytes[bytes.len() / 2..], tokio::io::sink());
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .expect("a runtime starts");
    if let Err(mismatch) = runtime.block_on(check(&transcript, server, Duration::from_secs(60))) {
        assert!(mismatch.to_string().chars().all(|c| c == '\n' || is_printable(c)), "{mismatch:?}");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const GAME: &str = "(chips|squares|stones|nim|chess)( ([0-9]{1,4}|max=[0-9]{1,4}|take=half|take=[0-9]{1,2}(,[0-9]{1,2}){0,3}|misere|first=other|level=easy|\\PC)){0,5}";
    const COMMAND: &str = "[0-9]{1,2}( [0-9])?|x{1,4}|\\PC{0,6}|hint|undo|review|again|resign|match|accept|cancel|\
                           computer|bot|who|rules|(challenge|watch|name) @";

    /// Mostly the bytes that mean something to telnet or to a terminal.
    fn wire_bytes() -> impl Strategy<Value = Vec<u8>> {
        let special =
            prop::sample::select(&b"\xff\xff\xfa\xf0\xfb\xfd\xfe\xf7\r\n\0\x08\x1b[1a\xc3\xa9"[..]);
        prop::collection::vec(prop_oneof![4 => special, 1 => any::<u8>()], 0..600)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_bytes_split_anywhere_give_the_same_lines(bytes in wire_bytes(), cut in any::<prop::sample::Index>()) {
            super::telnet(&bytes);
            let (head, tail) = bytes.split_at(cut.index(bytes.len() + 1));
            prop_assert_eq!(super::decode([head, tail]), super::decode([&bytes[..]]));
        }

        #[test]
        fn any_lines_get_printable_replies(lines in prop::collection::vec(prop_oneof![1 => GAME, 6 => COMMAND], 0..60)) {
            super::answers(&lines.join("\n"));
        }

        #[test]
        fn any_description_is_refused_or_reads_back(text in GAME) {
            super::description(&text);
        }

        #[test]
        fn any_transcript_gets_a_verdict(text in "(\\[\\[|\\]\\]|\\.\\.\\.|#|\n|\r| |a|.){0,40}") {
            super::transcript(text.as_bytes());
        }
    }
}
