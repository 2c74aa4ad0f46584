//! A lasting code stays with its student, and a teacher's times go by the clock.

use super::*;
use crate::roster::Entry;

/// A room with Ada and Bo on its roster, and their codes.
fn class_of_two() -> (Class, [String; 2]) {
    let class = Class::new(&[("room", "7b")]);
    let students = ["Ada", "Bo"].map(|name| Entry { id: None, name: name.to_owned() });
    class.hub.enrol(students.to_vec()).unwrap();
    let code_of = |name| class.hub.read(|room| room.profile_of(name)).unwrap().code.to_string();
    let names = class.hub.read(Room::class_list);
    let codes = [code_of(names[0]), code_of(names[1])];
    (class, codes)
}

#[tokio::test(start_paused = true)]
async fn a_code_signs_in_wherever_it_is_typed_and_is_never_repeated() {
    let (class, [code, _]) = class_of_two();
    for typed in [
        format!("name {code}"),
        format!("My name is Ada {}", code.replace('-', " ").to_uppercase()),
        format!("resum {code}"),
        format!("code: {}", code.replace('-', "")),
        format!("http://10.0.0.7:4080/#{code}"),
    ] {
        let screen = class.join().await.types(&typed).await;
        shows(&screen, &["signed in as Ada.", SIZE]);
        assert!(!screen.contains(&code) && !screen.contains("game of chips"), "{screen}");
    }
    let replies = messages(&class.join_as_bot().await.types(&format!("name {code}")).await);
    assert_eq!((&replies[0]["student"], &replies[0]["real_name"]), (&true.into(), &"Ada".into()));
    assert!(!class.players().to_string().contains(&code));
}

#[tokio::test(start_paused = true)]
async fn a_mistyped_code_is_neither_kept_as_a_name_nor_quoted() {
    let (class, _) = class_of_two();
    let mut guest = class.join().await;
    guest.types("5").await;
    for typed in [
        "name 7k2m-x9qd-4hf",
        "name 7k2m-adgn-kh",
        "name 7k2m-adgn",
        "resum 7k2m-x9qd-4hfa",
        "7k2mx9qd4hf",
        "7k2m xgqd bhfa",
    ] {
        let screen = guest.types(typed).await;
        assert!(screen.contains("not known") && !screen.contains("7k2m"), "{screen}");
    }
    assert_eq!(class.row_of(&guest)["real_name"], Value::Null);
    shows(&guest.types("name Anna-Mary-Beth").await, &["the name: Anna-Mary-Beth"]);
}

#[tokio::test(start_paused = true)]
async fn a_student_who_makes_way_for_another_keeps_their_game_and_their_match() {
    let (class, [ada, bo]) = class_of_two();
    let mut shared = class.join().await;
    shared.types(&format!("{ada}\nsquares\nXX")).await;
    shows(&shared.types(&bo).await, &["signed in as Bo."]);
    shows(&shared.types(&ada).await, &["The board is XXO."]);

    let mut rival = class.join().await;
    shared.types("match squares 9").await;
    rival.types("match squares 9").await;
    shows(&shared.types(&bo).await, &["signed in as Bo."]);
    shows(&rival.screen().await, &["lost their connection"]);
    shows(&class.join().await.types(&ada).await, &["You play", "What is your move? "]);
    assert_eq!(class.census().matches, 1);
}

#[tokio::test(start_paused = true)]
async fn a_page_is_sent_no_text_with_a_code_in_it() {
    use crate::driver::{Conversation, Event, Input, Line};
    let (class, [code, _]) = class_of_two();
    let introduction = Introduction { resume: None, is_person: true };
    let mut page = Dialogue::new(class.hub.clone(), Client::Browser, introduction);
    for command in ["name", "echo", "challenge"] {
        page.handle(Event::Input(Input::Line(Line::Text(format!("{command} {code}")))));
    }
    class.hub.stop();
    page.handle(Event::Ready);
    let sent = messages(&page.take_output());
    assert_eq!(sent[0]["has_roster"], true);
    assert_eq!(sent.last().unwrap()["resume"], code);
    assert!(sent.iter().all(|message| !message["text"].as_str().unwrap().contains(&code)));
}

#[tokio::test(start_paused = true)]
async fn the_time_of_clear_guests_goes_on_through_a_pause() {
    let class = Class::new(&[]);
    let early = class.join().await;
    class.change(r#"{"paused": true}"#);
    pass(75.0).await;
    let late = class.join().await;
    let action = TeacherAction::ClearGuests(Some(Duration::from_secs(60)));
    let named: Vec<_> = class.hub.losses_from(&action).unwrap().guests;
    assert_eq!(named.iter().map(|who| who.name).collect::<Vec<_>>(), [late.id()]);
    assert_eq!(class.teach(action).count(), 1);
    settle().await;
    assert_eq!((early.is_closed(), late.is_closed()), (false, true));
}

#[test]
fn the_time_of_clear_guests_goes_on_through_a_restart() {
    use crate::room::{Date, Now, ServerAction};
    let settings = Settings { room: "7b".parse().ok(), ..Settings::default() };
    let mut room = Room::new(&settings, 1);
    let at = |seconds: u64| Now { passed: Duration::ZERO, date: Date(seconds * 1000) };
    let Ok(_) = room.apply(at(1000), ServerAction::Arrive(crate::hub::random_code()));
    let Ok(_) = room.apply(at(1075), ServerAction::Restart((&settings).into()));
    let Ok(_) = room.apply(at(1075), ServerAction::Arrive(crate::hub::random_code()));
    let cleared = room.apply(at(1076), TeacherAction::ClearGuests(Some(Duration::from_secs(60))));
    assert_eq!((cleared.unwrap().receipt.count(), room.census().dropped), (1, 1));
}

#[tokio::test(start_paused = true)]
async fn a_move_typed_in_a_pause_is_answered_on_a_line_of_its_own() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    pupil.types("5").await;
    class.change(r#"{"paused": true}"#);
    pupil.types("1 1").await;
    class.change(r#"{"paused": false}"#);
    shows(&pupil.screen().await, &[&format!("{PILE}\nThat was a legal move.")]);
}

#[tokio::test(start_paused = true)]
async fn help_is_short_and_only_a_first_win_is_congratulated() {
    let mut pupil = Class::new(&[]).join().await;
    let help = pupil.types("help").await;
    assert!(help.replace(SIZE, "").lines().count() <= 10 && help.contains("help more"), "{help}");
    let more = pupil.types("help more").await;
    assert!(more.lines().count() <= 22 && more.contains("challenge NAME"), "{more}");

    let first = pupil.types("squares\nXX\nXXX").await;
    shows(&first, &["You win!\nCongratulations on your first win!", "For a point"]);
    assert!(!pupil.types("again\nXX\nXXX").await.contains("Congratulations"));
}
