//! What the web port gives to anyone, and what it keeps from them.

use crate::harness::*;
use serde_json::json;

const PUBLIC_PATHS: [&str; 7] =
    ["/", "/board", "/teacher", "/api/board", "/join.svg", "/healthz", "/metrics"];
const TEACHER_ROUTES: [&str; 14] = [
    "GET lesson",
    "PATCH lesson",
    "POST game",
    "POST pair",
    "POST announce",
    "POST reset-scores",
    "GET players",
    "PATCH players/brisk-otter",
    "DELETE players/brisk-otter",
    "GET games",
    "PUT replay",
    "DELETE replay",
    "GET export.csv",
    "GET no-such-route",
];

fn link_file(server: &Server) -> String {
    let name = format!("nimd-teacher-{}.txt", server.web_address().port());
    assert_has(&server.greeting(), &name);
    name
}

fn token_in_link(server: &Server) -> String {
    let link = String::from_utf8(server.folder.read(&link_file(server))).unwrap();
    let start = format!("http://{}/teacher#", server.web_address());
    link.trim_end().strip_prefix(&start).expect(&link).to_owned()
}

#[test]
fn every_teachers_route_needs_the_token() {
    let server = Server::with_pages("");
    let wrong = [
        "Accept: */*".to_owned(),
        "Authorization: Bearer".to_owned(),
        format!("Authorization: Bearer {TOKEN}x"),
        format!("Authorization: Bearer {}", &TOKEN[..TOKEN.len() - 1]),
        format!("Authorization: Basic {TOKEN}"),
    ];
    for (route, header) in
        TEACHER_ROUTES.iter().flat_map(|route| wrong.iter().map(move |header| (route, header)))
    {
        let response = server.request(&route.replace(' ', " /api/teacher/"), &[header], "");
        assert_eq!(
            (response.status, response.header("www-authenticate")),
            (401, "Bearer"),
            "{route}"
        );
    }
    for path in ["//api/teacher/players", "/api/%74eacher/players", "/x/../api/teacher/players"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    assert_eq!(server.get(&format!("/api/teacher/players?token={TOKEN}")).status, 401);
}

#[test]
fn a_foreign_origin_can_neither_change_anything_nor_play() {
    let server = Server::with_pages("");
    let own = server.web_address();
    let bearer = format!("Authorization: Bearer {TOKEN}");
    let pause = |origin: &str| {
        server.request("PATCH /api/teacher/lesson", &[&bearer, origin], r#"{"paused":true}"#)
    };
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{own}.test")]
    {
        let origin = format!("Origin: {origin}");
        assert_eq!(pause(&origin).status, 403, "{origin}");
        assert_eq!(server.request("GET /ws", &[&origin], "").status, 403, "{origin}");
    }
    assert_eq!(server.teach("GET lesson", "")["paused"], false);
    assert_eq!(pause(&format!("Origin: http://{own}")).json()["paused"], true);
}

#[test]
fn every_response_has_a_strict_content_security_policy() {
    let server = Server::with_pages("");
    let refused = [("/missing", 404), ("/api/teacher/players", 401)];
    for (path, status) in PUBLIC_PATHS.map(|path| (path, 200)).into_iter().chain(refused) {
        let response = server.get(path);
        assert_eq!(
            (response.status, response.header("x-content-type-options")),
            (status, "nosniff")
        );
        let policy = response.header("content-security-policy");
        assert_has(policy, "default-src 'none'");
        assert_has(policy, "frame-ancestors 'none'");
        assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
    }
}

#[test]
fn public_routes_and_logs_carry_no_secret() {
    let folder = Folder::new();
    let flags =
        format!("{} --classroom --teacher-token {TOKEN} --public-host nim.test", Server::FLAGS);
    let server = Server::spawn(&folder, folder.nimd(&flags).env("RUST_LOG", "trace"));
    let mut player = server.bot();
    player.say("name Hidden Name").answer("squares").answer("1 2").answer("1 3").until("result");
    let mut browser = server.browser(&format!("?resume={}", player.code));
    browser.answer("match").until("waiting");
    let mut rival = server.bot();
    rival.say("match").until("start");
    let id = &server.teach("GET games", "")[0]["id"];
    server.teach("PUT replay", &json!({ "id": id }).to_string());

    let mut public = PUBLIC_PATHS.map(|path| server.get(path).body).concat();
    public += &server.pipe(format!("who\nscores\nwatch {}\n", player.name));
    assert_has(&server.get("/api/board").body, &player.name);
    assert_lacks(&server.get("/api/board").body, "127.0.0.1");
    assert_lacks(&server.get("/metrics").body, "127.0.0.1");
    let greeting = server.greeting();
    let config = folder.run(&format!("config {flags}")).success();
    drop(browser);
    let log = server.expect_log("connection lost");
    for text in [public, greeting, config, log] {
        for secret in [TOKEN, "Hidden", &player.code, &rival.code] {
            assert_lacks(&text, secret);
        }
    }
}

#[test]
fn the_token_is_new_in_each_run_whatever_the_seed_and_only_in_the_link() {
    let [one, other] = [(); 2].map(|()| Server::start("--web 127.0.0.1:0 --seed 1"));
    let token = token_in_link(&one);
    assert!(token.len() >= 32 && token != token_in_link(&other));
    assert_lacks(&one.greeting(), &token);
    let bearer = format!("Authorization: Bearer {token}");
    let status =
        |server: &Server| server.request("GET /api/teacher/players", &[&bearer], "").status;
    assert_eq!((status(&one), status(&other)), (200, 401));
    assert_ne!(one.bot().code, other.bot().code);
    assert_eq!(one.folder.files(), [link_file(&one)], "--web alone keeps no records");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_link() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let flags = format!("{} --classroom", Server::FLAGS);
    let server = Server::spawn(&folder, &mut folder.nimd_after("umask 0", &flags));
    let mode = folder.path(&link_file(&server)).metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[cfg(target_os = "linux")]
#[test]
fn open_hands_the_browser_a_ticket_that_gives_the_token_once() {
    let folder = Folder::new();
    let flags = format!("{} --classroom --open", Server::FLAGS);
    folder.write("browser", "#!/bin/sh\necho \"$1\" > opened\n");
    // The copy is made by the shell, so that no thread of the tests has it open for writing.
    let only_this_browser = "cp browser xdg-open && chmod +x xdg-open && PATH=$PWD";
    let server = Server::spawn(&folder, &mut folder.nimd_after(only_this_browser, &flags));
    let opened = wait_for("the browser", || {
        std::fs::read_to_string(folder.path("opened")).ok().filter(|url| url.ends_with('\n'))
    });
    let start = format!("http://{}/teacher#ticket:", server.web_address());
    let token = token_in_link(&server);
    assert_lacks(&opened, &token);
    let ticket = opened.trim_end().strip_prefix(&start).expect(&opened);
    let ask = |route, secret: &str| {
        server.request(route, &[&format!("Authorization: Bearer {secret}")], "")
    };
    assert_eq!(ask("GET /api/teacher/players", ticket).status, 401);
    assert_eq!(ask("POST /api/sign-in", "wrong").status, 403);
    assert_eq!(ask("POST /api/sign-in", ticket).json(), json!({ "token": token }));
    assert_eq!(ask("POST /api/sign-in", ticket).status, 403);
}

#[test]
fn metrics_count_connections_games_and_refusals() {
    let server = Server::with_pages("--max-connections 1");
    assert_eq!(server.get("/healthz").body, "ok\n");
    server.win_squares("Ada");
    let _playing = server.connect_at(SIZE_PROMPT);
    server.pipe("");
    for (name, value) in [
        ("connections", 1),
        ("admissions_total", 2),
        ("refusals_total", 1),
        ("games_total", 1),
        ("records_not_saved_total", 0),
    ] {
        assert_eq!(server.metric(name), value, "{name}");
    }
    assert!(server.get("/metrics").body.ends_with("# EOF\n"));
}

#[test]
fn the_board_shows_how_to_join_the_score_and_the_live_games() {
    let server = Server::with_pages("--public-host nim.test --game squares");
    let winner = server.win_squares("Ada");
    let mut playing = server.bot();
    playing.say("1 1").until("prompt");
    let board = server.get("/api/board").json();
    let game_port = server.address.port();
    let web_port = server.web_address().port();
    let nc = format!("nc nim.test {game_port}");
    let url = format!("http://nim.test:{web_port}");
    assert_fields(&board, json!({ "join": { "nc": nc, "url": url }, "here": 1 }));
    assert_fields(&board["people"], json!({ "computer": 0, "class": 1 }));
    assert_eq!(board["people"]["leaders"][0]["name"], winner);
    assert_eq!(board["wall"][0]["board"], "XO");
    playing.say("quit");
    wait_until("the board to follow", || server.get("/api/board").json()["here"] == 0);
}

#[test]
fn an_oversized_request_is_refused_and_the_refusal_can_be_read() {
    let server = Server::with_pages("");
    let padded = |length| format!("{:length$}", r#"{"text":"Hello"}"#);
    assert_eq!(server.ask_as_teacher("POST announce", &padded(4096)).status, 200);
    for length in [4097, 60_000] {
        assert_eq!(server.ask_as_teacher("POST announce", &padded(length)).status, 413);
    }
    let header = format!("Cookie: {}", "a".repeat(50_000));
    assert_eq!(server.request("GET /", &[&header], "").status, 431);
    assert_eq!(
        Response::read(Client::connect(server.web_address()).send("11\r\n\r\n")).status,
        400
    );
}

#[test]
fn idle_connections_cannot_keep_the_teacher_out() {
    rlimit::increase_nofile_limit(8192).unwrap();
    let server = Server::with_pages("");
    let web = server.web_address();
    let mut console = Client::connect(server.web_address());
    let request = format!(
        "GET /api/teacher/players HTTP/1.1\r\nHost: {web}\r\nAuthorization: Bearer {TOKEN}\r\n\r\n"
    );
    console.send(&request).expect("200 OK");
    let mut idle: Vec<_> = (0..2100).map(|_| Client::connect(web)).collect();
    assert_eq!(server.get("/teacher").status, 200);
    server.teach("GET lesson", "");
    server.browser("").until("prompt");
    console.send(&request).expect("200 OK");
    assert_eq!(idle[0].rest(), "", "the oldest made room");
}
