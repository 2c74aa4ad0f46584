//! `--assignment`: an instructor's own file, served word for word.

use crate::harness::*;

const TYPED: &str = "10\n3\n3\n0\n3\n1\n";
const SCREEN: &str = "Pebbles! Do not take the last one.\n\
    How many to begin with? \nThe bowl has 10 pebbles.\n\
    Player 1 takes how many? \nThe bowl has 7 pebbles.\n\
    Player 2 takes how many? \nThe bowl has 4 pebbles.\n\
    Player 1 takes how many? That is not allowed.\n\
    Player 1 takes how many? \nThe bowl has 1 pebble.\n\
    Player 2 takes how many? Player 2 took the last one, and loses.\n";

fn example() -> String {
    std::fs::read_to_string(project_file("config/assignments/two-people.toml")).unwrap()
}

fn folder_with(file: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("a.toml", file);
    folder
}

#[test]
fn each_connection_gets_one_game_byte_for_byte_and_no_file_is_made() {
    let folder = folder_with(example());
    let server = Server::start_in(&folder, "--assignment a.toml");
    let mut waiting = server.connect_at("begin with? ");
    assert_eq!(server.connect().send(TYPED).rest(), SCREEN.replace('\n', "\r\n"));
    let refusal = waiting.send("who\n").expect("begin with? ");
    assert_eq!(refusal, "Choose from 10 to 100.\r\nHow many to begin with? ");
    assert_eq!(waiting.send("quit\n").rest(), "Goodbye.\r\n");
    assert_eq!(folder.files(), ["a.toml"]);
}

#[test]
fn it_is_played_in_the_terminal_however_the_file_was_saved() {
    for (form, bytes) in saved_forms(&example()) {
        let folder = folder_with(bytes);
        let mut play = Process::spawn(&mut folder.nimd("play --assignment a.toml"));
        assert_eq!(play.type_in(TYPED).wait().success(), SCREEN, "{form}");
    }
}

#[test]
#[cfg(unix)]
fn a_player_is_told_when_the_server_stops() {
    let folder = folder_with(example());
    let server = Server::start_in(&folder, "--assignment a.toml");
    let mut client = server.connect_at("begin with? ");
    server.stop().success();
    assert_has(&client.rest(), "shutting down");
}

#[test]
fn a_player_who_never_answers_is_dropped() {
    let folder = folder_with(example());
    let server = Server::start_in(&folder, "--assignment a.toml --idle-timeout 200ms");
    assert_has(&server.connect().rest(), "begin with? \r\n");
}

#[test]
fn settings_for_a_room_a_board_or_records_are_refused() {
    let folder = folder_with(example());
    for flag in ["--classroom", "--room 7b", "--db a.db", "--web 0", "--open", "--game squares"] {
        let outcome = folder.run(&format!("--listen 127.0.0.1:0 --assignment a.toml {flag}"));
        outcome.assert_refused(&["--assignment", flag.split(' ').next().unwrap()]);
    }
    folder.run("play squares --assignment a.toml").assert_refused(&["names the game"]);
    assert_eq!(folder.files(), ["a.toml"]);
}

#[test]
fn a_bad_file_stops_every_command_with_its_line() {
    let folder = folder_with(example().replace("{loser}", "{looser}"));
    for command in ["--listen 127.0.0.1:0 --assignment a.toml", "play --assignment a.toml"] {
        folder.run(command).assert_refused(&["a.toml: line 13: verdict cannot show {looser}"]);
    }
}
