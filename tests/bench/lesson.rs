//! A named room with its class connected, and each way in which a teacher can act on it.

use crate::history::{add_lessons, room_flags, serve};
use crate::player::Player;
use crate::process::{NIMD, Process};
use crate::stopwatch::settle;
use crate::teacher::{TOKEN, fetch, request};
use crate::terminal::Terminal;
use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// Students on the roster who do not come.
const ABSENTEES: usize = 3;
const TRANSCRIPT: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts/chips-handout.txt");

pub struct Student {
    name: String,
    pub code: String,
}

pub struct Lesson {
    pub server: Process,
    terminal: Terminal,
    teacher: Player,
    /// They never read. All that they are told fits in the sockets' buffers.
    connections: Vec<Player>,
    present: Vec<Student>,
    absent: Vec<Student>,
    class_list: String,
    file: PathBuf,
    folder: TempDir,
}

impl Lesson {
    pub async fn begin(students: usize, earlier_lessons: usize) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("nimd.db");
        let class_list: String =
            (0..students + ABSENTEES).map(|number| format!("Student {number}\n")).collect();
        request(&serve(&file)?, "POST", "teacher/roster", &class_list).await?;
        add_lessons(&file, earlier_lessons)?;

        let (server, terminal) = Process::nimd_in_terminal(&room_flags(&file)?)?;
        std::fs::write(server.folder.path().join("class.csv"), &class_list)?;
        let mut present: Vec<Student> = Connection::open(&file)?
            .prepare("SELECT name, code FROM students")?
            .query_map([], |row| Ok(Student { name: row.get(0)?, code: row.get(1)? }))?
            .collect::<Result<_, _>>()?;
        let absent = present.split_off(students);
        let mut connections = Vec::new();
        for student in &present {
            let mut player = Player::connect(server.address).await?;
            player.ask(&format!("resume {}\n", student.code)).await?;
            connections.push(player);
        }
        let mut teacher = Player::connect(server.address).await?;
        teacher.ask(&format!("teach {TOKEN}\n")).await?;
        Ok(Self {
            server,
            terminal,
            teacher,
            connections,
            present,
            absent,
            class_list,
            file,
            folder,
        })
    }

    /// Every game gets a move. In the first round some then resign, so that the second has a table.
    pub async fn begin_tournament(&mut self) -> Result<()> {
        self.teach("new lesson yes\ntournament 12 rounds chips 3 4 5 yes").await?;
        settle(&self.server).await?;
        self.all_type("1 1").await?;
        settle(&self.server).await?;
        for player in self.connections.iter_mut().step_by(3) {
            player.send("resign\n").await?;
        }
        settle(&self.server).await?;
        self.teach("next round yes").await?;
        settle(&self.server).await?;
        self.all_type("1 1").await?;
        settle(&self.server).await
    }

    /// Every student plays one game of the largest kind that the learner takes, to its end.
    pub async fn begin_learner(&mut self) -> Result<()> {
        self.teach("new lesson yes\ngame chips 7 7 7 level=learner yes").await?;
        // Whatever the learner has taken, one of these lines is a legal move until a pile is empty.
        for _ in 0..7 {
            settle(&self.server).await?;
            self.all_type("1 1\n2 1\n3 1").await?;
        }
        settle(&self.server).await
    }

    pub fn take_absentee(&mut self) -> Result<Student> {
        self.absent.pop().context("no absent student is left")
    }

    /// Replaces each word that stands for something. Nobody is used twice, as a case may remove them.
    pub async fn fill_in(&mut self, text: &str) -> Result<String> {
        let mut text = text.replace("CLASS_LIST", &self.class_list);
        if text.contains("STUDENT") {
            text = text.replace("STUDENT", &self.present.pop().context("no student is left")?.name);
        }
        if text.contains("ABSENTEE") {
            text = text.replace("ABSENTEE", &self.take_absentee()?.name);
        }
        if text.contains("GUEST") {
            text = text.replace("GUEST", &self.admit_guest().await?);
        }
        if text.contains("FINISHED_GAME") {
            let games = fetch(&self.server, "GET", "/api/teacher/games", "").await?;
            let games: serde_json::Value = serde_json::from_slice(&games)?;
            text = text.replace("FINISHED_GAME", &games[0]["id"].to_string());
        }
        Ok(text)
    }

    /// Returns the guest's generated name.
    async fn admit_guest(&mut self) -> Result<String> {
        let mut guest = Player::connect(self.server.address).await?;
        guest.send("bot\n").await?;
        guest.read_to(b"\n").await?;
        let screen = guest.screen();
        let name = screen.split(r#""name":""#).nth(1).and_then(|rest| rest.split('"').next());
        let name = name.context("the guest was not told their name")?.to_owned();
        self.connections.push(guest);
        Ok(name)
    }

    pub async fn all_type(&mut self, line: &str) -> Result<()> {
        for player in &mut self.connections {
            player.send(&format!("{line}\n")).await?;
        }
        Ok(())
    }

    pub async fn teach(&mut self, lines: &str) -> Result<()> {
        for line in self.fill_in(lines).await?.lines() {
            self.teacher.send(&format!("{line}\n")).await?;
            self.read_reply().await?;
        }
        Ok(())
    }

    /// Presses Enter as soon as anything is shown.
    pub async fn watch(&mut self, line: &str) -> Result<()> {
        let line = self.fill_in(line).await?;
        self.teacher.send(&format!("{line}\n")).await?;
        self.teacher.stream.peek(&mut [0]).await?;
        self.teacher.send("\n").await?;
        self.read_reply().await
    }

    /// Presses keys at the server's own terminal, and waits until it shows this text.
    pub fn press(&mut self, keys: &str, answer: &str) -> Result<()> {
        self.terminal.press(keys)?;
        self.terminal.read_to(answer).map(drop)
    }

    /// A second teacher comes, and leaves again.
    pub async fn teach_and_quit(&self) -> Result<()> {
        let teacher = Player::connect(self.server.address).await?;
        teacher.leave(&format!("teach {TOKEN}\n")).await
    }

    async fn read_reply(&mut self) -> Result<()> {
        self.teacher.read_to(b"teach> ").await?;
        let reply = self.teacher.screen();
        ensure!(!reply.contains("Refused:") || reply.contains("To go on, type:"), "{reply}");
        Ok(())
    }

    pub async fn request(&mut self, request: &str) -> Result<()> {
        let request = self.fill_in(request).await?;
        let (method, rest) = request.split_once(' ').context("a request needs a path")?;
        let (path, body) = rest.split_once(' ').unwrap_or((rest, ""));
        let base = if path.starts_with('/') { "" } else { "/api/teacher/" };
        fetch(&self.server, method, &format!("{base}{path}"), body).await.map(drop)
    }

    /// Returns at the first message.
    pub fn open_websocket(&self) -> Result<()> {
        let address = self.server.web.context("the server has no pages")?;
        let stream = std::net::TcpStream::connect(address)?;
        let url = format!("ws://{address}/ws");
        let (mut socket, _) = tungstenite::client(url, stream)?;
        socket.read()?;
        Ok(())
    }

    pub fn run_subcommand(&self, arguments: &str) -> Result<()> {
        let address = self.server.address.to_string();
        let arguments = arguments.split(' ').map(|argument| match argument {
            "ADDRESS" => &address,
            "TRANSCRIPT" => TRANSCRIPT,
            other => other,
        });
        let output = Command::new(NIMD).args(arguments).current_dir(&self.folder).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    pub fn serve_again(&mut self) -> Result<()> {
        self.server = serve(&self.file)?;
        Ok(())
    }
}
