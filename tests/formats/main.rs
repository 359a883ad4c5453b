//! Every sample in `tests/fixtures/format-N` must open whole in every later release, and the
//! Rust example of release 0.1.0 must run.

mod cbor;
#[path = "../common/mod.rs"]
mod common;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use hunch::*;
use serde_json::Value;

const VERSIONS: [u32; 2] = [1, 2];

/// The keys of format 1 that held work in progress, caches or the size of a struct.
const NOT_DURABLE: [&str; 15] = [
    "aim",
    "compact",
    "errand",
    "fleeing",
    "legs",
    "number",
    "occupied",
    "planning",
    "plans",
    "played",
    "run_restarts",
    "searcher",
    "sightlines",
    "size",
    "touched",
];

fn folder(version: u32) -> PathBuf {
    format!("tests/fixtures/format-{version}").into()
}

fn saves(version: u32) -> Vec<Vec<u8>> {
    let read = |index| std::fs::read(folder(version).join(format!("{index}.hunchsave"))).ok();
    (0..).map_while(read).collect()
}

fn restored(version: u32, save: &[u8]) -> World {
    let level = std::fs::read(folder(version).join("rooms.hunchlevel")).unwrap();
    let mut world = World::new(
        Level::from_bytes(&level).unwrap().into(),
        &WorldDef::default(),
    )
    .unwrap();
    world.restore(save).unwrap();
    world
}

fn items(table: &Value) -> impl Iterator<Item = &Value> {
    table
        .as_array()
        .unwrap()
        .iter()
        .map(|slot| &slot["item"])
        .filter(|item| !item.is_null())
}

/// Asserts that all that lasts of `old` is in `new`, with the same value.
fn assert_kept(path: &str, old: &Value, new: &Value) {
    match (old, new) {
        // A run without its legs ends, and its belief roams. The caller compares the sums.
        (Value::Object(old), _) if old.get("run").is_some_and(|run| run["stage"] == "Running") => {
            let mut rest = old.clone();
            rest.retain(|key, _| key != "run" && key != "roaming");
            assert_kept(path, &rest.into(), new);
        }
        // Version 1 has a mask for every slice, and later versions for those that are used.
        (Value::Object(old), _) if old.contains_key("masks") => {
            let mask = |slice: &Value| old["masks"][slice.as_u64().unwrap() as usize].clone();
            let masks = Value::from_iter(old["used"].as_array().unwrap().iter().map(mask));
            assert_eq!((&old["used"], &masks), (&new["used"], &new["used_masks"]));
        }
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old
                .iter()
                .filter(|(key, _)| !NOT_DURABLE.contains(&key.as_str()))
            {
                let path = format!("{path}.{key}");
                assert_kept(&path, value, new.get(key).expect(&path));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .for_each(|(old, new)| assert_kept(path, old, new));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// For each hunt, the sum of its belief's parts at each node.
fn beliefs(save: &Value) -> Vec<Vec<f64>> {
    let hunts =
        items(&save["state"]["squads"]).flat_map(|squad| squad["hunts"].as_array().unwrap());
    let sum = |hunt: &Value| {
        let belief = &hunt["belief"];
        let fronts = belief["run"]["fronts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|front| &front["values"]);
        let mut sums = vec![0.0; 8 * belief["roaming"].as_array().unwrap().len()];
        let parts = ["roaming", "hiding", "evading"].map(|part| belief.get(part));
        for part in fronts.chain(parts.into_iter().flatten()) {
            let values = part
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|slice| slice.as_array().unwrap());
            sums.iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value.as_f64().unwrap());
        }
        sums
    };
    hunts.map(sum).collect()
}

#[test]
fn the_sample_saves_hold_every_variant_of_every_enum() {
    let expected = [
        ("Area", "Bounds Safe Trespass"),
        ("Door", "Open Closed Locked"),
        (
            "cause",
            "Game Sight Sound Touch Ally Shout Alarm Evidence Time",
        ),
        ("duty", "Routine Follow Hunt"),
        ("kind", "Door Blocker Light Area HidingSpot Evidence"),
        ("kind", "Footstep Distraction Violence Shout"),
        (
            "kind",
            "AwarenessChanged Glimpsed Spotted Lost Heard Shouted FoundEvidence",
        ),
        ("kind", "ClearedSpot Baffled GaveUp Caught"),
        ("level", "Unaware Suspicious Alert"),
        ("motion", "Flight EqualSplit"),
        ("routine", "Post Route FreePatrol"),
        ("stage", "Waiting Running Over"),
        ("stance", "Standing Crouching Hidden"),
    ];
    let since_version_2 = [
        (
            "kind",
            "Lamp Screen Marker Prize StunnedMate EmptyPost FoundClue Reported",
        ),
        ("cause", "Stun Clue Witness"),
        ("duty", "Sent Driven Flee"),
        ("role", "Guard Civilian"),
    ];
    for version in VERSIONS {
        let variants = |save: Vec<u8>| cbor::variants(&cbor::first_item(&save));
        let held = BTreeSet::from_iter(saves(version).into_iter().flat_map(variants));
        for (key, variants) in expected
            .iter()
            .chain(since_version_2.iter().filter(|_| version >= 2))
        {
            for variant in variants.split(' ') {
                assert!(
                    held.contains(&format!("{key}.{variant}")),
                    "{version}: {key}.{variant}"
                );
            }
        }
    }
}

#[test]
fn every_sample_save_opens_whole() {
    for version in VERSIONS {
        for save in saves(version) {
            let [mut old, new] =
                [&save, &restored(version, &save).save()].map(|it| cbor::first_item(it));
            // Only a hunt needs the nodes' positions.
            if beliefs(&old).is_empty() {
                old["positions"].as_array_mut().unwrap().clear();
            }
            assert_kept("save", &old, &new);
            for (old, new) in beliefs(&old)
                .concat()
                .into_iter()
                .zip(beliefs(&new).concat())
            {
                assert!((old - new).abs() <= 1e-6 * old);
            }
        }
    }
}

#[test]
fn hunters_in_a_save_of_format_1_have_new_plans_within_a_moment() {
    let mut speeds = Vec::new();
    for save in saves(1) {
        let mut world = restored(1, &save);
        let mut guards = BTreeSet::new();
        world.draw(LineKind::Zone as u32, |line| {
            _ = guards.insert(u64::from(line.guard))
        });
        world.step(0.1).unwrap();
        let orders = guards
            .into_iter()
            .map(|guard| world.order(guard.into()).unwrap());
        speeds.extend(
            orders
                .filter(|order| order.activity == Activity::Search)
                .map(|order| order.speed),
        );
    }
    // A searcher's best plan is sometimes to stay where it is and look.
    let moving = speeds.iter().filter(|&&speed| speed > 0.0).count();
    assert!(moving >= 5 && 2 * moving > speeds.len(), "{speeds:?}");
}

#[test]
fn work_of_another_revision_or_with_renamed_fields_is_left_out() {
    let level = common::Sketch::new(common::MANOR).level;
    let mut game = common::Game::new(&level, &[common::point(30.5, 9.5)]);
    game.sight(common::point(36.5, 11.5), Vec3::Z);
    game.play(1.0);
    let (save, before, belief) = (game.world.save(), game.order(0), game.belief());
    let find = |text: &[u8]| save.windows(text.len()).position(|it| it == text).unwrap();
    // The revision is one byte, and comes before the head of the work's map and of its first key.
    for edited_byte in [find(b"sightlines") - 3, find(b"navigators")] {
        let mut edited = save.clone();
        edited[edited_byte] += 1;
        let envelope = Envelope {
            magic: b"HUNCHSAV",
            version: 2,
            name: "save",
        };
        game.world.restore(&envelope.seal(&edited[16..])).unwrap();
        let order = game.order(0);
        assert!(before.speed > 0.0 && order.speed == 0.0);
        assert_eq!(
            (order.activity, order.meter),
            (before.activity, before.meter)
        );
        assert!(
            game.belief()
                .iter()
                .zip(&belief)
                .all(|(a, b)| (a - b).abs() < 1e-6)
        );
        game.play(0.1);
        assert!(game.order(0).speed > 0.0);
    }
}

#[test]
fn every_sample_recording_plays_each_of_its_calls() {
    for (version, call_count) in VERSIONS.into_iter().zip([42, 57]) {
        let bytes = std::fs::read(folder(version).join("calls.hunchrecording")).unwrap();
        let (mut replay, mut kinds) = (Replay::new(&bytes).unwrap(), HashSet::new());
        while let Some((call, refusal)) = replay.advance().unwrap() {
            assert_eq!(refusal, None);
            kinds.insert(std::mem::discriminant(&call));
        }
        assert_eq!(kinds.len(), call_count);
    }
}

#[test]
fn the_engines_saved_states_of_format_1_open_with_their_names() {
    let godot = [
        "guards",
        "other",
        "member:../HunchGuard3D2:Guard:other:0",
        "member:../HunchDoor3D:Door:0:0",
    ];
    let unity = [
        "guards",
        "member:Target:Target:0",
        "member:Guard:Guard:guards:1",
        "member:Door:Door:0:0",
    ];
    for (path, names) in [("godot/tests", godot), ("bindings/csharp/tests", unity)] {
        let state = std::fs::read(format!("{path}/state-1.hunchstate")).unwrap();
        let mut world = restored(1, &state);
        assert!(
            names.iter().all(|name| world.find(name).is_some()),
            "{path}"
        );
        assert!((0..state.len()).all(|length| world.restore(&state[..length]).is_err()));
    }
}

mod first_release {
    include!("../release-0.1.0/example.rs");

    /// The example asserts that its guard makes the catch.
    #[test]
    fn the_example_in_its_readme_still_runs() {
        main().unwrap();
    }
}
