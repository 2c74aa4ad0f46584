//! `nimd prune`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use crate::config::RoomName;
use crate::record::{Keep, OldRun, Plan, Target, plan_pruning, prune};
use crate::text::{counted, fold, printable};
use anyhow::{bail, ensure};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// The most runs, and the most students, that are named before the rest are counted.
const MOST_NAMED: usize = 10;

/// Delete old runs from the records, or a whole room. With both rules, a run stays if either keeps it
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("rule").required(true).multiple(true),
    after_help = "Examples:\n  nimd prune --keep 10 --yes\n  nimd prune --older-than 90d --dry-run\n  nimd prune --room 7b"
)]
pub struct Prune {
    /// Keep the newest N runs that have games, in each room
    #[arg(long, value_name = "N", group = "rule")]
    keep: Option<u32>,
    /// Keep the runs with a game more recent than this, such as 90d or 6months
    #[arg(long, value_name = "TIME", group = "rule", value_parser = read_age, allow_hyphen_values = true)]
    older_than: Option<Duration>,
    /// Delete this room and its students; with a rule, only its old runs
    #[arg(long, value_name = "NAME", group = "rule")]
    room: Option<RoomName>,
    /// Say what would go, and delete nothing
    #[arg(long)]
    dry_run: bool,
    /// Delete without asking, as a script must
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    flags: Flags<RecordKeys>,
}

impl Prune {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let settings = self.flags.unchecked_settings(outer)?;
        let path = settings.records_to_read();
        // A room named in the settings limits the rules, but only the flag can delete one.
        let target = match (self.room, self.keep, self.older_than) {
            (Some(room), None, None) => Target::Room(room),
            (room, newest, within) => {
                let keep = Keep { newest: newest.unwrap_or(0), within: within.unwrap_or_default() };
                Target::Runs(keep, room.or(settings.room))
            }
        };
        if self.dry_run {
            let plan = plan_pruning(&path, &target)?;
            let mut lines = forecast(&target, &plan);
            lines.extend(spared(&plan));
            return print(&lines);
        }
        let mut agreed = None;
        if !self.yes {
            let plan = plan_pruning(&path, &target)?;
            if matches!(target, Target::Room(_)) || !plan.runs.is_empty() {
                ask(&forecast(&target, &plan).join("\n"))?;
            }
            agreed = Some(plan);
        }
        let pruned = prune(&path, &target, agreed.as_ref())?;
        let mut lines = vec![format!("Deleted {}.", count(&target, &pruned.plan))];
        lines.extend(spared(&pruned.plan));
        if !pruned.is_overwritten {
            lines.push(format!(
                "What was deleted is still in the file, because another program is reading it.\n\
                 Close that program. Then, to finish, run: nimd prune --older-than 100years --db \"{}\"",
                path.display()
            ));
        }
        print(&lines)
    }
}

fn print(lines: &[String]) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}

/// Returns only if someone at a terminal has read the forecast and agreed to it.
fn ask(forecast: &str) -> anyhow::Result<()> {
    let mut screen = io::stderr();
    if !io::stdin().is_terminal() || !screen.is_terminal() {
        let _ = writeln!(screen, "{forecast}");
        bail!("nothing was deleted; to go on, add --yes");
    }
    write!(screen, "{forecast}\nThis cannot be undone. Type yes to go on: ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    ensure!(matches!(&*fold(answer.trim()), "yes" | "y"), "nothing was deleted");
    Ok(())
}

/// Counts and names what would go.
fn forecast(target: &Target, plan: &Plan) -> Vec<String> {
    let mut lines = vec![format!("Would delete {}.", count(target, plan))];
    if !plan.students.is_empty() {
        let students = first_few(plan.students.iter().cloned());
        lines.push(format!("  Students, with their codes: {students}"));
    }
    if !plan.runs.is_empty() {
        let newest_first = plan.runs.iter().rev();
        lines.push(format!("  Runs: {}", first_few(newest_first.map(describe_run))));
    }
    lines
}

fn count(target: &Target, plan: &Plan) -> String {
    let runs = counted(plan.runs.len() as u64, "run");
    let games = counted(plan.runs.iter().map(|run| u64::from(run.games)).sum::<u64>(), "game");
    match target {
        Target::Runs(..) => format!("{runs}, with {games}"),
        Target::Room(room) => {
            let students = counted(plan.students.len() as u64, "student");
            format!("the room {room}, with {students}, {runs} and {games}")
        }
    }
}

fn describe_run(OldRun { id, room, day, games }: &OldRun) -> String {
    let games = counted(*games, "game");
    match room {
        Some(room) => format!("{id} (room {room}, {day}, {games})"),
        None => format!("{id} ({day}, {games})"),
    }
}

/// Semicolons part the items, because a name may have a comma.
fn first_few(mut items: impl ExactSizeIterator<Item = String>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(MOST_NAMED).collect();
    if items.len() > 0 {
        shown.push(format!("and {} more", items.len()));
    }
    printable(&shown.join("; "))
}

fn spared(plan: &Plan) -> impl Iterator<Item = String> {
    plan.live.iter().map(|run| format!("Run {run} stays: its server is running."))
}

/// This is stricter than a setting's time, because `90` read as seconds, or `6m` as minutes, would
/// delete everything.
fn read_age(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    let is_ambiguous = text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "m");
    match humantime::parse_duration(&text) {
        Ok(age) if !is_ambiguous => Ok(age),
        _ => {
            Err("write an age with a unit that has one meaning, such as 12h, 90d, 6months or 1year")
        }
    }
}
