//! `nimd prune`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use crate::config::RoomName;
use crate::record::{Keep, Target, prune};
use crate::text::counted;
use std::io::{self, Write};
use std::time::Duration;

/// Delete old runs from the records, or a whole room. With both rules, a run stays if either keeps it
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("rule").required(true).multiple(true),
    after_help = "Examples:\n  nimd prune --keep 10\n  nimd prune --older-than 90d --dry-run\n  nimd prune --room 7b"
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
        let pruned = prune(&path, &target, self.dry_run)?;
        let verb = if self.dry_run { "Would delete" } else { "Deleted" };
        let (runs, games) = (counted(pruned.runs, "run"), counted(pruned.games, "game"));
        let mut lines = vec![match target {
            Target::Runs(..) => format!("{verb} {runs}, with {games}."),
            Target::Room(room) => {
                let students = counted(pruned.students, "student");
                format!("{verb} the room {room}, with {students}, {runs} and {games}.")
            }
        }];
        lines.extend(
            pruned.live.iter().map(|run| format!("Run {run} stays: its server is running.")),
        );
        if pruned.is_not_overwritten {
            lines.push(format!(
                "What was deleted is still in the file, because another program is reading it.\n\
                 Close that program. Then, to finish, run: nimd prune --older-than 100years --db \"{}\"",
                path.display()
            ));
        }
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}

/// This is stricter than a setting's time, because `90` read as seconds, or `6m` as minutes, would
/// delete everything.
fn read_age(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    let is_ambiguous = text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "m");
    let age = humantime::parse_duration(&text).ok().filter(|_| !is_ambiguous);
    age.ok_or("write an age with a unit that has one meaning, such as 12h, 90d, 6months or 1year")
}
