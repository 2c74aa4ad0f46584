//! The least that any server could do: one thread, epoll, a read and a write for each line, no game.

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use socket2::SockRef;
use std::io::{self, ErrorKind, Read, Write};

const LISTENER: Token = Token(usize::MAX);
const GREETING: &[u8] = b"How many chips to start with in each pile? ";
/// About the mean size of a reply in a game of 50 chips.
const REPLY: [u8; 240] = {
    let mut reply = [b'O'; 240];
    reply[238] = b'?';
    reply[239] = b' ';
    reply
};

pub fn serve() -> io::Result<()> {
    let socket = std::net::TcpListener::bind("127.0.0.1:0")?;
    SockRef::from(&socket).set_tcp_nodelay(true)?;
    SockRef::from(&socket).listen(16_384)?;
    socket.set_nonblocking(true)?;
    println!("listening on {}", socket.local_addr()?);
    let mut listener = TcpListener::from_std(socket);
    let mut poll = Poll::new()?;
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;

    let mut streams = Vec::<Option<TcpStream>>::new();
    let mut free = Vec::new();
    let mut events = Events::with_capacity(1024);
    loop {
        poll.poll(&mut events, None)?;
        for Token(index) in events.iter().map(mio::event::Event::token) {
            if Token(index) != LISTENER {
                if streams[index].take_if(|stream| !answer(stream)).is_some() {
                    free.push(index);
                }
                continue;
            }
            while let Ok((mut stream, _)) = listener.accept() {
                let index = free.pop().unwrap_or(streams.len());
                streams.resize_with(streams.len().max(index + 1), || None);
                poll.registry().register(&mut stream, Token(index), Interest::READABLE)?;
                stream.write_all(GREETING)?;
                streams[index] = Some(stream);
            }
        }
    }
}

/// Returns whether the connection stays open.
fn answer(stream: &mut TcpStream) -> bool {
    let mut line = [0; 64];
    match stream.read(&mut line) {
        Ok(0) => false,
        Ok(length) => stream.write_all(&REPLY).is_ok() && !line[..length].ends_with(b"quit\n"),
        Err(error) => error.kind() == ErrorKind::WouldBlock,
    }
}
