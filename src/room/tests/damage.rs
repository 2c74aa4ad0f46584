//! Whatever one part of a saved room has become, the room loads, keeps its students and plays on.

use super::*;
use crate::room::data::player::Player;

type Parts = BTreeMap<PartKey, String>;

/// The room, as the records would hand it back with these parts.
fn saved_as(run: &Run, parts: &Parts) -> SavedRoom {
    let rows =
        run.room.students().filter_map(|(player, _)| run.room.record_of(player.name, run.date));
    SavedRoom {
        parts: parts.clone().into_iter().collect(),
        students: rows.collect(),
        recorded_names: Vec::new(),
        last_recorded_game: 0,
    }
}

fn repaired(run: &Run, parts: &Parts) -> (Room, Damage) {
    let mut room = Room::new(&run.settings, 99);
    let saved = saved_as(run, parts);
    let mut damage = room.load(&saved.parts).unwrap();
    let Ok(_) = room.apply(Now::default(), Repair { saved: &saved, damage: &mut damage });
    (room, damage)
}

fn roster_of(room: &Room) -> BTreeSet<String> {
    let spell = |player: &Player| {
        let row = room.record_of(player.name, Date(1)).unwrap();
        format!("{} {:?} {:?}", row.name, row.real_name, row.student)
    };
    room.students().map(|(player, _)| spell(player)).collect()
}

fn restart_and_play_on(mut room: Room, settings: &Settings, seed: u64) {
    let mut dice = Rng::with_seed(seed);
    let now = Now { passed: Duration::from_secs(1), date: Date(1) };
    let mut step = Step::Server(ServerAction::Restart(settings.into()));
    for _ in 0..12 {
        let names: BTreeSet<_> = room.players.iter().map(|player| player.name).collect();
        let effects = step.clone().apply(&mut room, now);
        if let Some(Effects { receipt: Receipt::Player(name), .. }) = effects
            && matches!(step, Step::Server(ServerAction::Arrive(_)))
        {
            assert!(!names.contains(&name), "{name} was given out twice");
        }
        invariants::check(&room, &step);
        step = script::choose(&room, &mut dice);
    }
}

/// Rooms in mid-lesson, each with its parts as they are and as they were a little earlier.
fn for_each_saved_room(mut test: impl FnMut(u64, &Run, &Parts)) {
    for_each_seed(|seed| {
        let choose = if seed % 2 == 0 { script::choose } else { script::choose_in_tournament };
        let mut run = Run::new(seed);
        let mut dice = Rng::with_seed(seed);
        let mut earlier = Parts::new();
        for count in 0..150 {
            if count == 120 {
                earlier = run.saved.clone();
            }
            run.step(Duration::from_millis(300), choose(&run.room, &mut dice));
        }
        run.room.counters.records_behind = false;
        run.save(&[Part::Counters]);
        test(seed, &run, &earlier);
    });
}

pub fn check_needs_no_repair(run: &Run) {
    let (room, damage) = repaired(run, &run.saved);
    assert!(damage.is_empty(), "a room that was saved whole has {damage:?}");
    assert_eq!(room, run.room, "a room that was saved whole was changed");
}

#[test]
fn a_part_that_is_garbled_or_missing_costs_no_student() {
    for_each_saved_room(|seed, run, _| {
        for (number, &key) in run.saved.keys().enumerate() {
            let mut parts = run.saved.clone();
            let is_garbled = (number as u64 + seed).is_multiple_of(3);
            parts.remove(&key);
            parts.extend(is_garbled.then(|| (key, "{\"id\":".to_owned())));
            let (room, damage) = repaired(run, &parts);
            assert!(!is_garbled || damage.set_aside.contains(&key), "{key:?}");
            assert_eq!(roster_of(&room), roster_of(&run.room), "without {key:?}");
            restart_and_play_on(room, &run.settings, seed);
        }
    });
}

#[test]
fn a_part_that_disagrees_with_the_others_does_not_stop_play() {
    for_each_saved_room(|seed, run, earlier| {
        for (&key, stale) in earlier.iter().filter(|&(key, json)| run.saved.get(key) != Some(json))
        {
            let mut parts = run.saved.clone();
            parts.insert(key, stale.clone());
            println!("{key:?}");
            restart_and_play_on(repaired(run, &parts).0, &run.settings, seed);
        }
    });
}
