//! A tournament of thirty students over sockets, with all that goes wrong in a classroom.

use super::*;
use crate::roster::{serve, text};
use std::collections::{BTreeMap, BTreeSet};

/// A student at a terminal. In `squares 2` the starter can win at once, or lose by filling one.
struct Student {
    name: String,
    code: String,
    terminal: Option<Client>,
}

/// The students in order of strength, the strongest first.
struct Class {
    server: Server,
    students: Vec<Student>,
}

impl Student {
    fn type_line(&mut self, line: &str, reply: &str) {
        self.terminal.as_mut().unwrap().send(format!("{line}\n")).expect(reply);
    }

    fn sign_in(&mut self, server: &Server) {
        self.terminal = Some(server.connect());
        self.type_line(&self.code.clone(), "Welcome back");
    }

    /// Returns once the server has dealt with the move.
    fn play(&mut self, squares: &str) {
        self.type_line(&format!("{squares}\necho played"), "played\r\n");
    }
}

impl Class {
    fn table(&self) -> Value {
        self.server.teach("GET tournament", "")
    }

    /// This round's pairs that are still playing, as indexes into `students`, the starter first.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let index = |name: &Value| self.students.iter().position(|one| *name == one.name).unwrap();
        let table = self.table();
        let open =
            table["pairings"].as_array().unwrap().iter().filter(|one| one["finished"] == false);
        open.map(|pairing| [0, 1].map(|side| index(&pairing["players"][side]))).collect()
    }

    /// The stronger of a pair wins both games. Whoever meets the `idle` student is left waiting.
    fn play_round(&mut self, idle: usize) {
        for pair in self.pairs().into_iter().filter(|pair| !pair.contains(&idle)) {
            for [starter, other] in [pair, [pair[1], pair[0]]] {
                if starter < other {
                    self.students[starter].play("xx");
                } else {
                    self.students[starter].play("x");
                    self.students[other].play("x");
                }
            }
        }
    }

    fn opponent_of(&self, student: usize) -> usize {
        let pair = self.pairs().into_iter().find(|pair| pair.contains(&student)).unwrap();
        pair[0] + pair[1] - student
    }

    /// The break's own clock is too slow for a test, and the pause keeps it from racing this.
    fn next_round(&self, round: u64) -> Value {
        self.server.teach("PATCH lesson", r#"{"paused":true}"#);
        if self.table()["round"] != round {
            self.server.teach("POST tournament/next", "");
        }
        self.server.teach("PATCH lesson", r#"{"paused":false}"#);
        self.table()
    }

    fn restart(mut self, flags: &str) -> Self {
        let folder = self.server.folder.clone();
        self.server.teach("GET runs", "");
        self.server.kill();
        self.students.iter_mut().for_each(|student| student.terminal = None);
        Self { server: serve(&folder, flags), ..self }
    }

    fn sign_in_all_but(&mut self, absent: &[usize]) {
        for (at, student) in self.students.iter_mut().enumerate() {
            if !absent.contains(&at) {
                student.sign_in(&self.server);
            }
        }
    }
}

#[test]
fn a_late_code_a_sleeper_a_no_show_a_removal_and_a_restart_leave_a_fair_podium() {
    const LATE: usize = 0;
    const SLEEPER: usize = 27;
    const NO_SHOW: usize = 28;
    const REMOVED: usize = 29;
    let server = serve(&Folder::new(), "--turn-timeout 1h --match-wait 1h");
    let list: String = (10..40).map(|id| format!("{id},Student {id}\n")).collect();
    server.teach("POST roster", &format!("id,name\n{list}"));
    let slips = server.teach("GET roster", "")["students"].take();
    let students = slips.as_array().unwrap().iter().map(|slip| Student {
        name: text(slip, "name").into(),
        code: text(slip, "code").into(),
        terminal: None,
    });
    let mut class = Class { students: students.collect(), server };
    class.sign_in_all_but(&[LATE]);
    let mut guest = class.server.connect();
    let (guest_name, _) = guest.banner();

    // Round 1: the strongest student types their code only now. One other never moves.
    let mut rounds =
        vec![class.server.teach("POST tournament", r#"{"game":"squares 2","rounds":5}"#)];
    guest.send(format!("{}\n", class.students[LATE].code)).expect("Welcome back");
    class.students[LATE].terminal = Some(guest);
    class.play_round(SLEEPER);

    // The power fails. The turn limit becomes short now that only the sleeper can reach it.
    let waiter = class.opponent_of(SLEEPER);
    if class.pairs()[0][0] == waiter {
        class.students[waiter].play("x");
    }
    let mut class = class.restart("--turn-timeout 1s --match-wait 1h");
    class.server.teach("PATCH lesson", r#"{"paused":true}"#);
    class.sign_in_all_but(&[]);
    class.server.teach("PATCH lesson", r#"{"paused":false}"#);
    class.students[SLEEPER].terminal.as_mut().unwrap().expect("so you sit out");
    class.server.teach("PATCH lesson", r#"{"paused":true}"#);
    let mut class = class.restart("--turn-timeout 1h --match-wait 1h");
    class.sign_in_all_but(&[SLEEPER, NO_SHOW]);

    // Round 2 waits for a student who is not back, until the teacher moves on.
    rounds.push(class.next_round(2));
    class.play_round(NO_SHOW);
    rounds.push(class.next_round(3));

    // Round 3: a student is removed before either has moved.
    class.server.teach(&format!("DELETE players/{}", class.students[REMOVED].name), "");
    class.play_round(NO_SHOW);
    for round in [4, 5] {
        rounds.push(class.next_round(round));
        class.play_round(NO_SHOW);
    }

    let table = class.table();
    let names = class.students.iter().map(|one| one.name.as_str());
    let rows = table["standings"].as_array().unwrap();
    let points: BTreeMap<_, _> =
        rows.iter().map(|row| (text(row, "name"), &row["points"])).collect();
    assert_eq!(rows.len(), 29, "{table}");
    assert_eq!(points.keys().copied().collect::<BTreeSet<_>>(), names.take(REMOVED).collect());
    assert_fields(&rows[0], json!({ "place": 1, "points": 10 }));
    assert_eq!(points[&*class.students[LATE].name], 10);
    assert_eq!(points[&*class.students[SLEEPER].name], 0);

    let byes = |name: &str| rounds.iter().filter(|round| round["bye"] == name).count();
    let games = tournament::check_records(&class.server, &table, byes);
    for (student, reason) in [(SLEEPER, "timeout"), (NO_SHOW, "dropped")] {
        let name = &*class.students[student].name;
        let own = games.iter().filter(|game| game["player"] == name || game["opponent"] == name);
        let lost = own.filter(|game| game["winner"] != name).map(|game| &game["reason"]);
        let forfeits = lost.filter(|&reason| reason != "last_move");
        assert_eq!(
            forfeits.collect::<Vec<_>>(),
            [reason; 2],
            "the room waits for {name} only once"
        );
    }
    assert_lacks(&Value::from(games).to_string(), &format!("\"{guest_name}\""));
}
