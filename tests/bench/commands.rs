//! Times every subcommand, every command at the teacher's prompt and every route, during a lesson.
//!
//! Left out are `grade`, whose time is that of the programs it runs, and `/api/sign-in`, which works
//! once after `--open` and reads neither the room nor the records.

use crate::SHRINK;
use crate::history::EARLIER_LESSONS;
use crate::lesson::Lesson;
use crate::stopwatch::{Stopwatch, Timing};
use anyhow::{Context, Result};
use std::cmp::Reverse;

const CLASSES: [usize; 2] = [30, 3000 / SHRINK];
const SLOWEST_LISTED: usize = 10;

/// In its text, each word in capitals that [`Lesson::fill_in`] knows stands for someone in the room.
#[derive(Clone, Copy)]
enum Case {
    /// The arguments of `nimd`.
    Subcommand(&'static str),
    /// Lines for the teacher's prompt. Without its `yes`, a step only says what it would lose.
    Prompt(&'static str),
    /// A command that goes on until Enter.
    Watch(&'static str),
    /// Keys for the server's own terminal, and the text that shows that they were answered.
    Keys(&'static str, &'static str),
    TeachAndQuit,
    /// A method, a path, and any body. A path without a leading slash is one of the teacher's.
    Route(&'static str),
    WebSocket,
    /// Every student types this, and the teacher then asks for the status.
    AllType(&'static str),
    /// This is not timed. It gives the cases after it a tournament with points and open games.
    NewTournament,
    /// This is not timed either. It gives the cases after it a learner that the class has played.
    NewLearner,
}

use Case::{
    AllType, Keys, NewLearner, NewTournament, Prompt, Route, Subcommand, TeachAndQuit, Watch,
    WebSocket,
};

const CASES: &[Case] = &[
    NewTournament,
    Subcommand("play chips 3 4 5"),
    Subcommand("solve squares 21"),
    Subcommand("tree squares --format svg"),
    Subcommand("check --classic TRANSCRIPT"),
    Subcommand("config"),
    Subcommand("completions bash"),
    Subcommand("codes"),
    Subcommand("codes --format slips"),
    Subcommand("export"),
    Subcommand("export --room bench --by player"),
    Subcommand("export --room bench --by student"),
    Subcommand("export --room bench --by game"),
    Subcommand("prune --keep 100 --dry-run"),
    Route("GET /healthz"),
    Route("GET /"),
    Route("GET /board"),
    Route("GET /teacher"),
    Route("GET /assets/teacher/main.js"),
    Route("GET /join.svg"),
    Route("GET /metrics"),
    Route("GET /api/board"),
    WebSocket,
    Route("GET lesson"),
    Route("GET game?game=squares"),
    Route("GET games"),
    Route("GET players"),
    Route("GET tournament"),
    Route("GET roster"),
    Route("GET roster?qr=true&limit=100"),
    Route("GET runs"),
    Route("GET export.csv"),
    Route("GET export.csv?by=student&run=all"),
    Route("GET export.csv?by=game&run=all"),
    Route("POST roster?preview=true CLASS_LIST"),
    Route("POST roster CLASS_LIST"),
    Route("POST dismiss-warning"),
    Route(r#"PATCH lesson {"hints":true}"#),
    Route(r#"POST announce {"text":"Two more minutes"}"#),
    Route(r#"PUT replay {"id":FINISHED_GAME}"#),
    Route("DELETE replay"),
    Route(r#"POST preview {"step":"pair"}"#),
    Route(r#"POST preview {"step":"delete","name":"STUDENT"}"#),
    NewTournament,
    TeachAndQuit,
    Keys("roster class.csv\r", "There is nothing to add"),
    Keys("roster class.csv yes\r", "Added: "),
    Keys("export marks.csv\r", "Saved: "),
    // The editor waits 100 ms for more after a burst of over ten keys, unless Enter ends it.
    Keys("show Stu\t", "Student 1"),
    Prompt("help"),
    Prompt("status"),
    Prompt("class"),
    Watch("watch class"),
    Watch("watch STUDENT"),
    Prompt("students"),
    Prompt("stuck"),
    Prompt("absent"),
    Prompt("removed"),
    Prompt("standings"),
    Prompt("games"),
    Prompt("show STUDENT"),
    Prompt("code STUDENT"),
    Prompt("replay"),
    Prompt("step"),
    Prompt("back"),
    Prompt("replay off"),
    // The bystander is not answered in a pause, so the two are timed together.
    Prompt("pause\nunpause"),
    Prompt("lock"),
    Prompt("unlock"),
    Prompt("close"),
    Prompt("open"),
    Prompt("hints off"),
    Prompt("hints on"),
    Prompt("names on"),
    Prompt("names off"),
    Prompt("delay 0"),
    Prompt("reveal"),
    Prompt("hide"),
    Prompt("say One more minute"),
    Prompt("dismiss"),
    AllType("standings"),
    AllType("who"),
    AllType("scores"),
    NewLearner,
    Prompt("class"),
    Watch("watch class"),
    Route("GET /api/board"),
    Route("GET lesson"),
    AllType("class"),
    Prompt("reset learner"),
    Route(r#"POST preview {"step":"reset-learner"}"#),
    Prompt("reset learner yes"),
    NewLearner,
    Route("DELETE learner"),
    Prompt("game chips 7 7 7 level=learner yes"),
    NewTournament,
    Prompt("game squares"),
    Prompt("new lesson"),
    Prompt("delete STUDENT"),
    Prompt("add Ada Lovelace"),
    Prompt("rename STUDENT Grace Hopper"),
    Prompt("new code STUDENT yes"),
    Prompt("merge GUEST ABSENTEE yes"),
    Prompt("remove STUDENT yes"),
    Prompt("delete STUDENT yes"),
    Prompt("remove silent yes"),
    Route(r#"PATCH players/STUDENT {"real_name":"Alan Turing"}"#),
    Route("POST players/STUDENT/code"),
    Route(r#"POST players/GUEST/merge {"into":"ABSENTEE"}"#),
    Route("DELETE players/STUDENT"),
    Route("DELETE roster/STUDENT"),
    Route("POST remove-silent"),
    Prompt("next round yes"),
    Route("POST tournament/next"),
    Prompt("end tournament yes"),
    Prompt("podium"),
    Route("POST tournament/podium"),
    Route(r#"POST tournament {"game":"chips 3 4 5"}"#),
    Route("DELETE tournament"),
    Prompt("tournament chips 3 4 5 yes"),
    Prompt("pair chips 3 4 5 yes"),
    Route(r#"POST pair {"game":"chips 3 4 5"}"#),
    Prompt("practice yes"),
    Route(r#"POST practice {"skill":"nimsum"}"#),
    Prompt("skills"),
    Prompt("game squares yes"),
    Route(r#"POST game {"game":"chips 3 4 5"}"#),
    Prompt("next squares yes"),
    Prompt("reset scores yes"),
    Route("POST reset-scores"),
    Prompt("new lesson yes"),
    Route("POST new-lesson"),
    Subcommand("load --connect ADDRESS --players 30 --games 3"),
    Prompt("clear guests yes"),
    Route("POST clear-guests"),
    Subcommand("prune --keep 100 --yes"),
];

pub async fn every_command() -> Result<()> {
    let mut timings = Vec::new();
    for students in CLASSES {
        for lessons in [0, EARLIER_LESSONS / SHRINK] {
            let setting = format!("{students} students, {lessons} earlier lessons");
            println!("{setting}\n{}", Timing::HEADINGS);
            let lesson = Lesson::begin(students, lessons).await?;
            for timing in time_cases(lesson).await? {
                timings.push((timing, setting.clone()));
            }
        }
    }
    timings.sort_by_key(|(timing, _)| Reverse(timing.answer));
    print_first("The slowest answers", &timings);
    timings.sort_by_key(|(timing, _)| Reverse(timing.worst_wait));
    print_first("The bystander's longest waits", &timings);
    Ok(())
}

fn print_first(title: &str, timings: &[(Timing, String)]) {
    println!("{title}\n{}", Timing::HEADINGS);
    for (timing, setting) in timings.iter().take(SLOWEST_LISTED) {
        println!("{timing} ({setting})");
    }
}

async fn time_cases(mut lesson: Lesson) -> Result<Vec<Timing>> {
    let bystander_code = lesson.take_absentee()?.code;
    let mut stopwatch = Stopwatch::beside(&lesson.server, &bystander_code)?;
    let mut timings = Vec::new();
    let mut has_learner = false;
    for &case in CASES {
        let Some(mut label) = case.label() else {
            case.run(&mut lesson).await?;
            has_learner = matches!(case, NewLearner);
            continue;
        };
        if has_learner {
            label += " (learner)";
        }
        let lap = stopwatch.start(&lesson.server)?;
        case.run(&mut lesson).await.with_context(|| format!("{label} failed"))?;
        timings.push(stopwatch.finish(lap, label, &lesson.server).await?);
        println!("{}", timings[timings.len() - 1]);
    }
    drop(stopwatch);
    let stop = Timing::alone("a clean stop, after deletions", || lesson.server.stop())?;
    let start = Timing::alone("nimd serve, until it listens", || lesson.serve_again())?;
    println!("{stop}\n{start}");
    timings.extend([stop, start]);
    Ok(timings)
}

impl Case {
    /// `None` if the case is not timed.
    fn label(self) -> Option<String> {
        Some(match self {
            Subcommand(arguments) => format!("nimd {arguments}"),
            Prompt(lines) | Watch(lines) => format!("teach> {}", lines.replace('\n', ", ")),
            Keys(keys, _) => format!("terminal> {}", keys.replace('\t', " TAB").trim_end()),
            TeachAndQuit => "teach TOKEN, quit".to_owned(),
            Route(request) => request.to_owned(),
            WebSocket => "GET /ws".to_owned(),
            AllType(line) => format!("teach> status, as all type {line}"),
            NewTournament | NewLearner => return None,
        })
    }

    async fn run(self, lesson: &mut Lesson) -> Result<()> {
        match self {
            Subcommand(arguments) => lesson.run_subcommand(arguments),
            Prompt(lines) => lesson.teach(lines).await,
            Watch(line) => lesson.watch(line).await,
            Keys(keys, answer) => lesson.press(keys, answer),
            TeachAndQuit => lesson.teach_and_quit().await,
            Route(request) => lesson.request(request).await,
            WebSocket => lesson.open_websocket(),
            AllType(line) => {
                lesson.all_type(line).await?;
                lesson.teach("status").await
            }
            NewTournament => lesson.begin_tournament().await,
            NewLearner => lesson.begin_learner().await,
        }
    }
}
