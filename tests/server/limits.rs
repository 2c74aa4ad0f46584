//! Limits on connections, and time-outs.

use crate::harness::*;

const FULL: &str = "Sorry, the server is full. Please try again in a moment.\r\n";

#[test]
fn past_the_limit_a_player_gets_one_line_and_a_clean_close() {
    let server = Server::start("--max-connections 2");
    let [mut first, _second] = [(); 2].map(|()| server.connect_at(SIZE_PROMPT));
    assert_eq!(server.connect().rest(), FULL);
    assert_eq!(server.connect().send("11\n".repeat(1000)).rest(), FULL);
    server.expect_log("turning players away");
    first.send("quit\n").rest();
    server.connect_at(SIZE_PROMPT);
}

#[cfg(unix)]
#[test]
fn the_teacher_gets_into_a_full_server_and_nobody_else_does() {
    let server = Server::start("--max-connections 1 --teacher-token only-for-testing");
    let mut player = server.connect_at(SIZE_PROMPT);
    assert_lacks(&server.connect().send("5\n1 1\n").rest(), "pile");
    assert_has(&server.connect().send("teach a-guess\npause\n").rest(), "not the teacher's token");

    let mut teacher = server.connect_at(FULL);
    teacher.send("teach only-for-testing\nsay Hello\n").expect("You are the teacher of 1 player");
    assert_lacks(&player.expect("Hello"), "paused");
    server.stop();
    assert_has(&teacher.rest(), "shutting down");
}

#[test]
fn a_reset_frees_its_place() {
    let server = Server::start("--max-connections 1 --think-delay 1h");
    let mut client = server.connect();
    client.send("5\n1 1\n").expect(THINKING);
    client.reset();
    wait_until("a free place", || server.pipe("").contains(SIZE_PROMPT));
}

#[test]
fn in_a_pause_those_who_have_hung_up_give_way() {
    let server = Server::with_pages("--max-connections 2");
    let clients = [(); 2].map(|()| server.connect_at(SIZE_PROMPT));
    server.teach("PATCH lesson", r#"{"paused": true}"#);
    for mut client in clients {
        client.expect("paused");
        client.send("5\n");
    }
    wait_until("a free place", || !server.pipe("quit\n").contains(FULL));
}

#[test]
fn loopback_is_exempt_from_the_limit_for_an_address() {
    let server = Server::start("--max-per-address 1");
    for mut client in [(); 3].map(|()| server.connect()) {
        client.expect(SIZE_PROMPT);
    }
}

#[test]
fn an_idle_player_is_told_and_can_resume() {
    let server = Server::start("--idle-timeout 300ms");
    let mut idler = server.connect();
    let (name, code) = idler.banner();
    assert_has(&idler.rest(), "You have been idle for too long");
    let returned = || server.pipe(format!("resume {code}\n"));
    wait_until("the resume", || returned().contains(&format!("Welcome back, {name}.")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_quiet_connection_has_a_keep_alive_timer() {
    let server = Server::start("");
    let client = server.connect_at(SIZE_PROMPT);
    let ports = [server.address, client.stream.local_addr().unwrap()];
    let [own, peer] = ports.map(|address| format!(":{:04X}", address.port()));
    wait_until("timer 2, which is keep-alive", || {
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        sockets.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).any(|socket| {
            socket[1].ends_with(&own) && socket[2].ends_with(&peer) && socket[5].starts_with("02:")
        })
    });
}

#[test]
fn a_player_who_stops_reading_is_dropped() {
    let server = Server::start("--write-timeout 200ms --max-connections 1 --log-format json");
    let mut deaf = Client::with_small_window(server.address);
    deaf.send("help\n".repeat(2000));
    server.expect_log("the client has stopped reading");
    wait_until("a free place", || server.pipe("").contains(SIZE_PROMPT));
}

#[test]
fn a_player_who_reads_late_loses_nothing() {
    let server = Server::start("--write-timeout 0");
    let mut late = Client::with_small_window(server.address);
    late.send("help\n".repeat(1000)).half_close();
    server.win_squares("Ada");
    assert_eq!(late.rest().matches(SIZE_PROMPT).count(), 1001);
}

#[cfg(unix)]
#[test]
fn a_low_limit_on_open_files_lowers_the_cap_with_a_warning() {
    let folder = Folder::new();
    let server = Server::spawn(&folder, &mut folder.nimd_after("ulimit -n 80", Server::FLAGS));
    server.expect_log("lowers max_connections from 10000 to 38");
    let _players: Vec<_> = (0..38).map(|_| server.connect_at(SIZE_PROMPT)).collect();
    assert_eq!(server.connect().rest(), FULL);
}

#[cfg(unix)]
#[test]
fn a_low_soft_limit_on_open_files_is_raised() {
    let folder = Folder::new();
    let flags = format!("{} --max-connections 100", Server::FLAGS);
    let server = Server::spawn(&folder, &mut folder.nimd_after("ulimit -Sn 40", &flags));
    let _players: Vec<_> = (0..100).map(|_| server.connect_at(SIZE_PROMPT)).collect();
    assert_lacks(&server.stop().stderr, "open files");
}

#[cfg(unix)]
#[test]
fn page_requests_cannot_use_up_the_players_files() {
    let folder = Folder::new();
    let flags = format!("{} --web 127.0.0.1:0", Server::FLAGS);
    let server = Server::spawn(&folder, &mut folder.nimd_after("ulimit -n 80", &flags));
    let web = server.web_address();
    let _silent: Vec<_> = (0..90).map(|_| Client::connect(web)).collect();
    server.expect_log("turning page requests away");
    server.win_squares("Ada");
    assert_lacks(&server.stop().stderr, "cannot accept");
}

#[cfg(unix)]
#[test]
fn past_the_limit_a_page_request_gets_a_readable_refusal() {
    let flags = format!("{} --web 127.0.0.1:0 --teacher-token {TOKEN}", Server::FLAGS);
    let folder = Folder::new();
    let server = Server::spawn(&folder, &mut folder.nimd_after("ulimit -n 80", &flags));
    // Only the teacher's connections do not make room for a newcomer.
    let request = format!("GET /healthz HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\n\r\n");
    let mut silent = [(); 16].map(|()| Client::connect(server.web_address()));
    for client in &mut silent {
        client.send(&request).expect("ok\n");
    }
    let refusal = server.get("/healthz");
    assert_eq!(
        (refusal.status, &*refusal.body),
        (503, "Too many connections. Try again soon.\r\n")
    );
    assert_eq!(refusal.header("content-length"), refusal.body.len().to_string());
    drop(silent);
    wait_until("a free place", || server.get("/healthz").status == 200);
}
