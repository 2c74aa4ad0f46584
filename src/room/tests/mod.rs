//! Seeded properties of the room: whatever anyone does, in whatever order.

mod counts;
mod damage;
mod invariants;
mod ledger;
mod script;

use super::data::player::Presence;
use super::*;
use crate::config::Settings;
use counts::TreeGames;
use fastrand::Rng;
use ledger::Ledger;
use script::Step;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

const STEPS: usize = 600;

/// Stands in for a bug: it panics when it has changed half of what it meant to.
pub struct FaultyAction;

impl Action for FaultyAction {
    type Refusal = std::convert::Infallible;

    fn carry_out(self, change: &mut super::change::Change<'_>) -> Result<Receipt, Self::Refusal> {
        change.lesson_mut().announcement = Some("half made".into());
        panic!("this action always fails")
    }
}

struct Run {
    settings: Settings,
    room: Room,
    date: Date,
    /// What a file would hold that is told only of the parts that were reported as touched.
    saved: BTreeMap<PartKey, String>,
    finished: BTreeSet<GameId>,
    recorded: u64,
    ledger: Ledger,
    tree_games: TreeGames,
    purposes: BTreeSet<&'static str>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut settings = Settings::default();
        let game = ["squares", "chips", "squares 5 level=learner"][seed as usize % 3];
        for (key, value) in [
            ("room", "test"),
            ("game", game),
            ("turn_timeout", "40s"),
            ("match_wait", "20s"),
            ("resume_window", "60s"),
            ("max_dropped", "4"),
        ] {
            settings.set(key, value).unwrap();
        }
        let room = Room::new(&settings, seed);
        let mut run = Self {
            settings,
            room,
            date: Date(1),
            saved: BTreeMap::new(),
            finished: BTreeSet::new(),
            recorded: 0,
            ledger: Ledger::default(),
            tree_games: TreeGames::default(),
            purposes: BTreeSet::new(),
        };
        run.save(&Part::OF_EVERY_ROOM);
        run
    }

    fn save(&mut self, parts: &[Part]) {
        for (key, part) in parts.iter().map(|&part| self.room.copy_of(part)) {
            self.saved.remove(&key);
            self.saved.extend(part.map(|part| (key, part.to_json())));
        }
    }

    fn loaded(&mut self) -> Room {
        self.save(&[Part::Counters]);
        let mut room = Room::new(&self.settings, 0);
        room.load(&self.saved.clone().into_iter().collect::<Vec<_>>()).unwrap();
        room
    }

    fn views(&self) -> BTreeMap<Name, Option<PlayerView>> {
        let players = self.room.players.iter();
        let connected =
            players.filter(|one| matches!(one.presence, Presence::Here | Presence::AtDoor));
        let view_of = |name| {
            let mut view = self.room.view_of(name, Cursors::default())?;
            // Nobody is told when the opponent of a finished game is renamed or removed.
            if let Some(game) = view.game.as_mut().filter(|game| game.delta.ending().is_some()) {
                game.heading.players = [None, None];
            }
            Some(view)
        };
        connected.map(|one| (one.name, view_of(one.name))).collect()
    }

    fn step(&mut self, passed: Duration, step: Step) {
        self.date.0 += passed.as_millis() as u64;
        let Ok(_) = self.room.apply(Now { passed, date: self.date }, ServerAction::Wait);
        let before = self.room.clone();
        let views_before = self.views();
        let now = Now { passed: Duration::ZERO, date: self.date };
        let Some(effects) = step.clone().apply(&mut self.room, now) else {
            return assert!(self.room == before, "a refusal changed the room: {step:?}");
        };
        self.save(&effects.touched);
        self.check_woken(&effects, &views_before, &step);
        self.check_results(&effects);
        self.ledger.enter(&before, &self.room, &step, &effects);
        self.ledger.check(&self.room, &step);
        let board = self.room.board();
        self.tree_games.enter(&before, &self.room, &step, &effects);
        self.tree_games.check(&self.room, &board, &step);
        counts::check_bars(&self.room, &board, &step);
        if before.is_paused() && matches!(step, Step::Player(..)) {
            let moves = |room: &Room, id| room.games.get(&id).map(|live| live.game.moves().len());
            let is_still =
                |id| moves(&self.room, id).is_none_or(|now| Some(now) == moves(&before, id));
            assert!(
                before.games.values().map(|live| live.id).all(is_still),
                "a move in a pause: {step:?}"
            );
        }
        invariants::check(&self.room, &step);
    }

    fn check_woken(
        &self,
        effects: &Effects,
        before: &BTreeMap<Name, Option<PlayerView>>,
        step: &Step,
    ) {
        let mut woken = BTreeSet::new();
        for &part in &effects.touched {
            self.room.audience_of(part, |name| woken.extend([name]));
        }
        for (name, view) in self.views() {
            let has_changed = before.get(&name) != Some(&view);
            assert!(!has_changed || woken.contains(&name), "{name} was not woken by {step:?}");
        }
    }

    fn check_results(&mut self, effects: &Effects) {
        for event in &effects.events {
            let RoomEvent::Finished(game) = event else { continue };
            assert!(self.finished.insert(game.live.id), "{:?} ended twice", game.live.id);
            if let Some(record) = game.record(self.date) {
                self.recorded += 1;
                self.purposes.insert(record.purpose);
            }
        }
        assert_eq!(self.recorded, self.room.census().games_ended);
    }
}

fn for_each_seed(mut test: impl FnMut(u64)) {
    // NIMD_TEST_SEEDS=1000 tries more.
    let seeds = std::env::var("NIMD_TEST_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        test(seed);
    }
}

fn run_script(seed: u64, choose: fn(&Room, &mut Rng) -> Step) -> Run {
    let mut run = Run::new(seed);
    let mut dice = Rng::with_seed(seed);
    for count in 1..=STEPS {
        let passed = Duration::from_millis([1, 50, 900, 6000][dice.usize(..4)] / dice.u64(1..4));
        let step = choose(&run.room, &mut dice);
        run.step(passed, step);
        if count % 20 == 0 {
            // Whether the records are behind is the one thing that is not saved.
            run.room.counters.records_behind = false;
            assert_eq!(run.loaded(), run.room);
            damage::check_needs_no_repair(&run);
        }
        if count % 200 == 0 {
            run.room = run.loaded();
            run.step(Duration::ZERO, Step::Server(ServerAction::Restart((&run.settings).into())));
        }
    }
    run
}

#[test]
fn any_actions_keep_the_invariants_wake_all_who_see_a_change_and_load_as_saved() {
    let mut purposes = BTreeSet::new();
    let mut has_counted_a_leaver = false;
    for_each_seed(|seed| {
        let run = run_script(seed, script::choose);
        purposes.extend(run.purposes);
        has_counted_a_leaver |= run.tree_games.has_counted_a_leaver;
    });
    assert!(has_counted_a_leaver, "nobody on a tree has left");
    assert_eq!(purposes, ["free", "practice", "round", "tournament"].into());
}

#[test]
fn a_table_stays_true_through_late_codes_merges_removals_absences_false_starts_and_restarts() {
    let mut merged = 0;
    let mut false_starts = 0;
    let mut reasons = BTreeSet::new();
    for_each_seed(|seed| {
        let ledger = run_script(seed, script::choose_in_tournament).ledger;
        merged += ledger.merged_entrants;
        false_starts += ledger.false_starts;
        reasons.extend(ledger.ways_to_win);
    });
    assert!(merged > 0, "no entrant became a student");
    assert!(false_starts > 0, "no false start gave way to an earlier tournament");
    assert_eq!(reasons, ["dropped", "last_move", "quit", "resigned", "timeout"].into());
}

#[test]
fn the_room_holds_no_lock_clock_or_shared_state() {
    let source = crate::tests::docs::source_of("room").replace("Arc<str>", "");
    let shared = ["Mutex", "RwLock", "Atomic", "Waker", "Arc<", "Rc<", "Cell<", "tokio"];
    for word in shared.into_iter().chain(["Instant", "::now()", "getrandom", "Rng::new"]) {
        assert!(!source.contains(word), "the room uses {word}");
    }
}
