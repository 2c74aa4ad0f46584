//! Practice: puzzles in four skills, and each player's way to mastering them.

use crate::game::practice::{Explanation, Miss, Outcome, Progress, Skill, Standing};
use crate::game::{Game, Setup, Side};
use crate::room::change::Change;
use crate::room::data::live_game::{LiveGame, Purpose, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::{Location, Participation, Plan, Player, Presence, Question};
use crate::room::data::practice::{Course, ProgressReport, Puzzle, PuzzleReport};
use crate::room::data::scores::Credit;
use crate::room::refusal::{Feature, Refusal, TeacherError};
use crate::room::rules::{lesson, scoring, seating};
use crate::room::state::Room;
use fastrand::Rng;
use serde::Serialize;

/// How far the class has come. It holds no names.
#[derive(Serialize)]
pub struct ClassProgress {
    /// The teacher has set practice, as opposed to some having found it.
    pub assigned: bool,
    pub skill: Option<Skill>,
    pub of_bots: bool,
    /// Those who are on the roster, are here, or can resume.
    pub class: usize,
    pub skills: [SkillCount; 4],
}

#[derive(Serialize)]
pub struct SkillCount {
    pub skill: Skill,
    pub title: &'static str,
    pub mastered: usize,
    /// Have begun it, and not mastered it yet.
    pub trying: usize,
}

/// Refuses practice, or the chosen skill, while the teacher has locked the class to something else.
pub fn check_lock(room: &Room, chosen: Option<Skill>) -> Result<(), Refusal> {
    let fits = |set: Course| chosen.zip(set.skill).is_none_or(|(own, set)| own == set);
    let is_allowed = !room.lesson.switches.locked || room.lesson.practice.is_some_and(fits);
    if is_allowed { Ok(()) } else { Err(room.lock_refusal()) }
}

/// Starts a player on the skill that they chose, if the teacher's lock allows it.
pub fn start(change: &mut Change<'_>, name: Name, chosen: Option<Skill>) -> Result<(), Refusal> {
    check_lock(change, chosen)?;
    let is_locked = change.lesson.switches.locked;
    let set_skill = change.lesson.practice.and_then(|course| course.skill);
    let progress = change.players[name].progress();
    let is_due =
        |&skill: &Skill| is_locked || progress.is_none_or(|done| !done.of(skill).is_mastered());
    give_puzzle(change, name, Course { skill: chosen.or(set_skill.filter(is_due)) });
    Ok(())
}

pub fn give_puzzle(change: &mut Change<'_>, name: Name, course: Course) {
    let progress = change.players[name].progress();
    let next = course.skill.or(progress.map_or(Some(Skill::Mirror), Progress::next_skill));
    let skill = next.unwrap_or_else(|| Skill::ALL[change.dice().usize(..Skill::ALL.len())]);
    // The puzzle changes only after an attempt, so leaving a hard one does not skip it.
    let player = &change.players[name];
    let attempts = player.progress().map_or(0, |progress| progress.of(skill).attempts);
    let keys = [name.number(), player.bot.into(), skill as u64, attempts.into()];
    let seed =
        keys.into_iter().fold(change.counters.seed, |seed, key| Rng::with_seed(seed ^ key).u64(..));
    let setup = skill.puzzle(&mut Rng::with_seed(seed));
    let puzzle = Puzzle { skill, setup, assisted: false };
    let is_first = player.progress().is_none() && !matches!(player.plan, Plan::Practice(_));
    if is_first && player.student.is_none() && !player.bot {
        change.tell(name, Notice::ProgressNotKept { has_roster: change.has_roster() });
    }
    seating::set_location(change, name, Location::Asked(Question::Order(puzzle)));
    change.edit_player(name, |player| player.plan = Plan::Practice(course));
}

/// Starts the whole class on practice.
pub fn assign(
    change: &mut Change<'_>,
    course: Course,
    lock: Option<bool>,
) -> Result<(), TeacherError> {
    if change.policy.classic {
        return Err(TeacherError::NotInClassic(Feature::Practice));
    }
    lesson::set_replay(change, None);
    let lesson = change.lesson_mut();
    lesson.switches.locked = lock.unwrap_or(lesson.switches.locked);
    lesson.practice = Some(course);
    lesson.round = None;
    let everyone = change.players.in_room();
    seating::call_off(change, &everyone, &Notice::PracticeSet { skill: course.skill });
    for name in everyone {
        give_puzzle(change, name, course);
    }
    Ok(())
}

pub fn take_hint(change: &mut Change<'_>, name: Name, puzzle: Puzzle) -> Result<(), Refusal> {
    change.check_hints()?;
    let helped = Question::Order(Puzzle { assisted: true, ..puzzle });
    change.edit_player(name, |player| player.location = Location::Asked(helped));
    Ok(())
}

/// Begins a puzzle's game. `setup` is the puzzle's, with the starter that the player chose.
pub fn begin(change: &mut Change<'_>, name: Name, puzzle: Puzzle, setup: Setup) {
    let id =
        seating::open_game(change, Game::new(setup), name, None, Purpose::Puzzle(puzzle.skill));
    change.edit_game(id, |live| {
        live.assisted = puzzle.assisted;
        live.is_ranked = false;
    });
}

/// Counts a puzzle that has ended. `live` is its game, or `None` if the player took a hint and then
/// left at the question. The teacher's interruption costs nothing. Being cut off costs nothing
/// either, unless the player had already slipped or had help.
pub fn judge(
    change: &mut Change<'_>,
    name: Name,
    skill: Skill,
    live: Option<&LiveGame>,
    cause: Reason,
) {
    if matches!(cause, Reason::Teacher | Reason::Shutdown) {
        return;
    }
    let Some(player) = change.players.get(name) else { return };
    let as_bot = live.map_or(player.bot, |live| live.host.bot);
    let miss = live.and_then(|live| Miss::find(&live.game));
    // Help does not save a lost puzzle, or asking for a hint would undo any slip.
    let outcome = match live {
        Some(won) if won.game.winner() == Some(Side::Host) && !won.assisted => Outcome::Solved,
        Some(won) if won.game.winner() == Some(Side::Host) => Outcome::Assisted,
        Some(_) if miss.is_some() => Outcome::Missed,
        Some(_) if cause != Reason::Dropped => Outcome::Left,
        Some(cut_off) if !cut_off.assisted => return,
        _ => Outcome::Assisted,
    };
    let date = change.date;
    let hints = change.lesson.switches.hints;
    let (newly_mastered, misses, report) = change.edit_player(name, |player| {
        player.is_on_record = true;
        let progress = player.history_mut().practice.of_mut(as_bot);
        let newly_mastered = progress.record(skill, outcome, date.0);
        (newly_mastered, progress.of(skill).misses, ProgressReport::of(progress))
    });
    if newly_mastered {
        scoring::give_point(change, name, as_bot, Credit::Skill(skill));
    }
    let explanation = miss.map(|miss| Explanation { skill, miss, misses, hints });
    let set_skill = change.lesson.practice.and_then(|course| course.skill);
    let locked_to = if change.lesson.switches.locked { set_skill } else { None };
    let last = Some(PuzzleReport { skill, outcome, newly_mastered, locked_to, explanation });
    change.tell(name, Notice::Progress(Box::new(ProgressReport { last, ..report })));
}

/// Switching to bot mode in a puzzle ends the person's streak. Otherwise it would be a free skip.
pub fn hand_to_bot(change: &mut Change<'_>, name: Name) {
    let skill = change.skill_in_hand(name);
    let date = change.date;
    let history = change.players.get(name).and_then(|player| player.history.as_ref());
    let has_streak =
        |&skill: &Skill| history.is_some_and(|past| past.practice.people.of(skill).streak > 0);
    if let Some(skill) = skill.filter(has_streak) {
        change.edit_player(name, |player| {
            player.history_mut().practice.people.record(skill, Outcome::Left, date.0)
        });
    }
}

/// Tells a returning player how far they had come. A person who is still at a puzzle that they
/// missed has it explained again.
pub fn brief(change: &mut Change<'_>, name: Name) {
    let player = &change.players[name];
    if player.progress().is_none() && change.skill_in_hand(name).is_none() {
        return;
    }
    let progress = player.progress().cloned().unwrap_or_default();
    let last = if player.bot { None } else { miss_on_show(change, name, &progress) };
    let report = ProgressReport { last, ..ProgressReport::of(&progress) };
    change.tell(name, Notice::Progress(Box::new(report)));
}

/// The report on the lost puzzle that a player is still looking at, if they are.
fn miss_on_show(room: &Room, name: Name, progress: &Progress) -> Option<PuzzleReport> {
    let (live, _) = room.game_of(name)?;
    if live.ending?.winner != Some(Side::Rival) {
        return None;
    }
    let skill = live.purpose.skill()?;
    let miss = Miss::find(&live.game)?;
    let misses = progress.of(skill).misses;
    let hints = room.lesson.switches.hints;
    let explanation = Some(Explanation { skill, miss, misses, hints });
    Some(PuzzleReport {
        skill,
        outcome: Outcome::Missed,
        newly_mastered: false,
        locked_to: None,
        explanation,
    })
}

/// How a player stands in each of [`Skill::ALL`]. Returns `None` before their first puzzle.
pub fn standings_of(player: &Player) -> Option<[Standing; 4]> {
    player.progress().map(|progress| Skill::ALL.map(|skill| progress.of(skill).standing()))
}

/// Whether a player is in the lesson. A guest whose phone has locked still is, until their time to
/// resume runs out, but a connection that came and went without a word never was.
fn is_in_lesson(player: &Player) -> bool {
    let has_joined_in = player.participation > Participation::Silent || player.progress().is_some();
    let can_resume =
        player.presence == Presence::Dropped && has_joined_in && !player.is_watching_class;
    player.is_taking_part() || can_resume
}

/// Returns `None` unless the teacher has set practice, or someone in the lesson is practising.
pub fn class_progress(room: &Room) -> Option<ClassProgress> {
    let course = room.lesson.practice;
    let is_practising =
        |player: &Player| is_in_lesson(player) && matches!(player.plan, Plan::Practice(_));
    if course.is_none() && !room.players.iter().any(is_practising) {
        return None;
    }
    let class_of = |bots| {
        room.players.iter().filter(move |player| {
            let is_enrolled = player.student.is_some() && player.presence != Presence::Removed;
            player.bot == bots && (is_in_lesson(player) || is_enrolled)
        })
    };
    let has_practised = |bots| class_of(bots).any(|player| player.progress().is_some());
    let of_bots = !has_practised(false) && has_practised(true);
    let mut skills =
        Skill::ALL.map(|skill| SkillCount { skill, title: skill.title(), mastered: 0, trying: 0 });
    for standings in class_of(of_bots).filter_map(standings_of) {
        for (count, standing) in skills.iter_mut().zip(standings) {
            count.mastered += usize::from(standing == Standing::Mastered);
            count.trying += usize::from(matches!(standing, Standing::Trying | Standing::Stuck));
        }
    }
    Some(ClassProgress {
        assigned: course.is_some(),
        skill: course.and_then(|course| course.skill),
        of_bots,
        class: class_of(of_bots).count(),
        skills,
    })
}
