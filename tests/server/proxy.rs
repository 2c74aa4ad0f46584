//! The recipes of docs/deployment.md, exactly as printed, through the real programs.

use crate::harness::*;
use serde_json::json;
use std::net::TcpStream;
use tungstenite::client::IntoClientRequest;

const HOST: &str = "nim.example.org";
/// Where socat takes plain requests, to pass them on over TLS.
const PLAIN: &str = "127.0.0.1:8080";

/// The fenced block of this language that holds `part`.
fn printed(language: &str, part: &str) -> String {
    let page = std::fs::read_to_string(project_file("docs/deployment.md")).unwrap();
    let mut blocks = page.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.starts_with(language) && block.contains(part));
    block.expect(part).split_once('\n').unwrap().1.to_owned()
}

fn with_certificate() -> Folder {
    let folder = Folder::new();
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={HOST} \
         -keyout nim.key -out nim.crt"
    );
    Process::spawn(&mut folder.program("openssl", &request)).finish().success();
    folder.write("nim.pem", [folder.read("nim.crt"), folder.read("nim.key")].concat());
    folder
}

fn wait_for_port(address: &str, owner: &Process) {
    wait_until(address, || {
        assert!(!owner.stderr.has_ended(), "{}", owner.stderr.text());
        TcpStream::connect(address).is_ok()
    });
}

fn ask(route: &str, body: &str) -> Response {
    // HTTP/1.0 has no chunks for the test to take apart.
    Response::read(Client::connect(PLAIN.parse().unwrap()).send(format!(
        "{route} HTTP/1.0\r\nHost: {HOST}\r\nOrigin: https://{HOST}\r\n\
         Authorization: Bearer {TOKEN}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )))
}

fn browser(query: &str) -> Browser {
    let mut request = format!("ws://{HOST}/maths/ws{query}").into_client_request().unwrap();
    request.headers_mut().insert("origin", format!("https://{HOST}").parse().unwrap());
    Browser(tungstenite::client(request, Client::connect(PLAIN.parse().unwrap()).stream).unwrap().0)
}

/// The proxy's time-outs are 10 s here, and not a minute.
fn assert_a_lesson_works_through(mut proxy: Process, folder: &Folder) {
    wait_for_port("127.0.0.1:443", &proxy);
    let tunnel = format!(
        "TCP-LISTEN:8080,bind=127.0.0.1,fork OPENSSL:127.0.0.1:443,cafile=nim.crt,commonname={HOST}"
    );
    let tunnel = Process::spawn(&mut folder.program("socat", &tunnel));
    wait_for_port(PLAIN, &tunnel);
    let command = printed("sh", "--public-url");
    let mut nimd = folder.nimd(command.strip_prefix("nimd ").unwrap());
    let server = Server::spawn(folder, nimd.env("NIMD_TEACHER_TOKEN", TOKEN));

    assert!(ask("GET /maths", "").header("location").ends_with("/maths/"));
    for path in ["", "board", "teacher", "join.svg", "assets/icon.svg"] {
        assert_eq!(ask(&format!("GET /maths/{path}"), "").status, 200, "{path}");
    }
    let board = ask("GET /maths/api/board", "").json();
    assert_eq!(board["join"]["url"], "https://nim.example.org/maths/");

    let mut player = browser("");
    let code = player.until("hello")["resume"].as_str().unwrap().to_owned();
    player.answer("name Ada").answer("squares").answer("1 2").until("prompt");
    drop(player);
    let mut player = browser(&format!("?person=true&resume={code}"));
    assert_eq!(player.until("hello")["resumed"], true);
    player.until("prompt");
    // As a hidden tab, which sends nothing of its own accord.
    for _ in 0..2 {
        assert!(player.0.read().unwrap().is_ping());
    }
    assert_eq!(player.say("1 3").until("result")["winner"], "you");

    ask("POST /maths/api/teacher/announce", &json!({ "text": "Well done" }).to_string()).json();
    while !player.next().to_string().contains("Well done") {}
    assert_eq!(ask("GET /maths/api/teacher/players", "").json()[0]["real_name"], "Ada");
    assert_has(&ask("GET /maths/api/teacher/export.csv", "").body, "Ada");

    server.stop();
    assert_eq!(player.until("goodbye")["reason"], "shutdown");
    assert_eq!(player.close_code(), 1001);
    proxy.child.kill().unwrap();
    let log =
        proxy.wait().stderr + &std::fs::read_to_string(folder.path("log")).unwrap_or_default();
    assert_lacks(&log, &code);
}

#[test]
#[ignore = "needs nginx, socat, openssl, unshare and ip"]
fn nginx() {
    in_own_network(|| {
        let folder = with_certificate();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let temporary = temporary.map(|kind| format!("{kind}_temp_path {kind};")).concat();
        let settings = format!(
            "daemon off; master_process off; user root; pid pid; events {{}}
             http {{ access_log log; proxy_read_timeout 10s; {temporary} {} }}",
            printed("nginx", "")
        );
        folder.write("nginx.conf", settings);
        let mut nginx = folder.program("nginx", "-e stderr -c nginx.conf -p");
        assert_a_lesson_works_through(Process::spawn(nginx.arg(folder.path(""))), &folder);
    });
}

#[test]
#[ignore = "needs haproxy, socat, openssl, unshare and ip"]
fn haproxy() {
    in_own_network(|| {
        let folder = with_certificate();
        let defaults = "global\n maxconn 100\ndefaults\n log stderr local0\n option httplog\n \
                        timeout connect 10s\n timeout client 10s\n timeout server 10s\n";
        folder.write("haproxy.cfg", defaults.to_owned() + &printed("haproxy", ""));
        let haproxy = Process::spawn(&mut folder.program("haproxy", "-db -f haproxy.cfg"));
        assert_a_lesson_works_through(haproxy, &folder);
    });
}
