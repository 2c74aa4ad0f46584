//! The address that students are given.

use crate::harness::*;
use serde_json::json;

fn teachers_link(server: &Server) -> String {
    let name = format!("nimd-teacher-{}.txt", server.web_address().port());
    String::from_utf8(server.folder.read(&name)).unwrap()
}

fn qr_code(url: &str) -> String {
    qrcode::QrCode::new(url).unwrap().render::<qrcode::render::svg::Color<'_>>().build()
}

#[test]
fn the_public_url_is_given_everywhere() {
    for (typed, home, folder) in [
        ("https://nim.test/maths", "https://nim.test/maths/", "https://nim.test/maths/"),
        ("http://nim.test:8080/", "http://nim.test:8080", "http://nim.test:8080/"),
    ] {
        let files = Folder::new();
        files.write("7b.csv", "Name\nAda Lovelace\n");
        let pages = format!("--web 127.0.0.1:0 --teacher-token {TOKEN} --public-url {typed}");
        let server = Server::start_in(&files, &format!("{pages} --room 7b --roster 7b.csv"));
        let slip = &server.teach("GET roster", "")["students"][0];
        assert_eq!(slip["link"], format!("{folder}#{}", slip["code"].as_str().unwrap()));
        assert_has(&server.greeting(), &format!("In a browser: {folder}\n"));
        assert_has(&server.greeting(), &format!(" {folder}board\n"));
        assert_eq!(teachers_link(&server), format!("{folder}teacher#{TOKEN}\n"));
        let nc = format!("nc 127.0.0.1 {}", server.address.port());
        assert_fields(&server.get("/api/board").json()["join"], json!({ "nc": nc, "url": home }));
        assert_eq!(server.get("/join.svg").body, qr_code(home));
    }
}

#[test]
fn the_public_url_is_an_allowed_origin_and_a_refused_one_is_logged() {
    let server = Server::with_pages("--public-url https://nim.test:8443/maths/");
    let bearer = format!("Authorization: Bearer {TOKEN}");
    let status = |origin: &str| {
        let headers = [&*bearer, &format!("Origin: {origin}")];
        server.request("PATCH /api/teacher/lesson", &headers, "{}").status
    };
    assert_eq!(status("https://nim.test:8443"), 200);
    assert_eq!(status(&format!("http://{}", server.web_address())), 200);
    for origin in ["https://nim.test", "http://nim.test:8443", "https://nim.test:8443.other.test"] {
        assert_eq!(status(origin), 403, "{origin}");
    }
    let log = server.expect_log("--public-url");
    assert_has(&log, "origin=\"https://nim.test\"");
    assert_eq!(log.matches("refused a page").count(), 1, "{log}");
}

#[test]
fn the_policy_names_the_websocket_for_browsers_that_need_it() {
    let server = Server::with_pages("--public-url https://nim.test:8443/maths/");
    let sources = |host: &str| {
        let request = format!("GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        let response = Response::read(Client::connect(server.web_address()).send(request));
        let policy = response.header("content-security-policy");
        policy.split_once("connect-src ").unwrap().1.to_owned()
    };
    assert_eq!(sources("pc:4080"), "'self' ws://pc:4080 wss://pc:4080 wss://nim.test:8443");
    for host in ["[::1]:4080", "*", "a; script-src b"] {
        assert_eq!(sources(host), "'self' wss://nim.test:8443");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare and ip"]
fn the_address_is_that_of_the_default_route_and_is_looked_up_again() {
    let add = |name: &str, address: &str| {
        ip(&format!("link add name {name} up type veth peer name {name}-far"));
        ip(&format!("link set {name}-far up"));
        ip(&format!("address add {address}/24 dev {name}"));
    };
    in_own_network(|| {
        let server = Server::with_pages("--listen 4000 --web 4080");
        assert_has(&server.greeting(), "nc localhost 4000");
        let expect = |host: &str| {
            let nc = format!("nc {host} 4000");
            let url = format!("http://{host}:4080");
            wait_until(host, || server.get("/api/board").json()["join"]["url"] == url);
            assert_eq!(server.get("/api/board").json()["join"]["nc"], nc);
            assert_eq!(server.get("/join.svg").body, qr_code(&url));
        };
        expect("localhost");

        for (name, address) in [("tailscale0", "10.1.0.1"), ("ppp0", "10.2.0.1")] {
            add(name, address);
        }
        add("docker0", "10.3.0.1");
        add("eth0", "10.4.0.1");
        expect("10.4.0.1");

        add("wlan0", "10.5.0.1");
        ip("route add default via 10.5.0.254 metric 600");
        expect("10.5.0.1");
        server.expect_log("to play: nc 10.5.0.1 4000, or http://10.5.0.1:4080");

        ip("route add default dev ppp0 metric 50");
        ip("route add default via 10.4.0.254 metric 100");
        expect("10.4.0.1");

        let proxied = Server::with_pages("--listen 4001 --public-url https://nim.test/maths/");
        assert_has(&proxied.greeting(), "nc nim.test 4001");
    });
}
