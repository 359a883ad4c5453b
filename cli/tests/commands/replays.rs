//! `hunch replay`, and the recordings that it reads.

use std::collections::HashSet;
use std::path::Path;

use hunch::*;
use serde_json::Value;

use crate::{errors, json, printed};

const FIXTURE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../tests/fixtures/format-1.hunchrecording"
);

fn told(report: &Value) -> Vec<&str> {
    let story = report["story"].as_array().unwrap().iter();
    story.map(|line| line["text"].as_str().unwrap()).collect()
}

fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let said = errors(folder, arguments);
    assert!(!folder.join("replay.gif").exists());
    said
}

fn shadow(seconds: f32) -> Result<Vec<u8>> {
    shadow_in("", seconds)
}

/// A target crouches in a shadow, 3 m from a guard. The game's last call has a mistake in it.
fn shadow_in(room: &str, seconds: f32) -> Result<Vec<u8>> {
    let level = Level::from_grid(&[1; 40], 10, &LevelDef::default())?;
    let mut world = World::new(level.into(), &WorldDef::default())?;
    world.record(seconds)?;
    let (post, hideout) = (Vec3::new(1.5, 0.0, 1.5), Vec3::new(4.5, 0.0, 1.5));
    let squad = world.add_squad(&SquadDef::default())?;
    let guard = world.add_guard(squad, post, Vec3::X, &GuardDef::default())?;
    let target = world.add_target(&TargetDef::default())?;
    world.add_light(&Volume::new(hideout, Vec3::splat(2.0)), 0.5)?;
    world.add_marker(hideout, MarkerKind::Room, room)?;
    world.set_target_pose(target, hideout, Stance::Crouching)?;
    (0..100).try_for_each(|_| world.step(0.1))?;
    assert!(world.stun(guard, -1.0).is_err());
    world.save_recording()
}

#[test]
fn a_hunts_recording_plays_bit_for_bit_and_gives_the_same_film() {
    let folder = tempfile::tempdir().unwrap();
    let hunt = json(folder.path(), &["hunt", "--record", "it"]);
    let replay = json(folder.path(), &["replay", "it"]);
    assert_eq!(replay["bit_for_bit"], true);
    // Only the game's own remarks are not in a recording.
    let mut recorded = told(&hunt);
    recorded
        .retain(|line| !line.starts_with("Found after") && !line.starts_with("The hunt is over"));
    assert!(recorded.len() > 10);
    assert_eq!(told(&replay), recorded);
    let [first, second] =
        ["hunt.gif", "replay.gif"].map(|it| std::fs::read(folder.path().join(it)).unwrap());
    assert!(first == second);

    let part = json(
        folder.path(),
        &["replay", "it", "--guard", "2", "--from", "4", "--to", "20"],
    );
    assert!(!told(&part).is_empty());
    for line in part["story"].as_array().unwrap() {
        assert!((4.0..=20.0).contains(&line["seconds"].as_f64().unwrap()));
        assert!(line["guard"] == 2 || line["guard"].is_null());
    }
}

#[test]
fn it_says_why_a_guard_spotted_the_target_and_what_the_game_got_wrong() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("it"), shadow(FOREVER).unwrap()).unwrap();
    let report = json(folder.path(), &["replay", "it"]);
    let spotted = "Guard 1 spots the target at (4.5, 1.5): 3.0 m away and 0° off its facing, in its 5 m zone, 50% lit, crouching still, 100% in view. That alerts a calm guard in 0.8 s";
    let mut story = report["story"].as_array().unwrap().iter();
    let line = story.find(|line| line["text"].as_str().unwrap().starts_with(spotted));
    assert_eq!(line.expect(spotted)["seconds"], 0.8);
    assert!(told(&report).last().unwrap().contains("Stun is refused"));
}

#[test]
fn a_rooms_name_does_not_change_where_the_story_breaks_its_lines() {
    let folder = tempfile::tempdir().unwrap();
    let recording = shadow_in("St. Mary's", FOREVER).unwrap();
    std::fs::write(folder.path().join("it"), recording).unwrap();
    let story = printed(folder.path(), &["replay", "it"]);
    assert!(story.contains("spots the target at (4.5, 1.5) in St. Mary's:\n"));
}

#[test]
fn a_short_recording_holds_only_the_end_of_a_long_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("it"), shadow(3.0).unwrap()).unwrap();
    assert!(
        refusal(folder.path(), &["replay", "it", "--to", "2"])
            .contains("runs only from 6.0 s to 10.0 s")
    );
    assert!(refusal(folder.path(), &["replay", "it", "--guard", "2"]).contains("no guard 2"));
    assert_eq!(json(folder.path(), &["replay", "it"])["bit_for_bit"], true);
}

#[test]
fn a_run_that_differs_is_found_at_the_step_where_it_does() {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), shadow(FOREVER).unwrap());
    // The fourth step loses a little time, and the file is sealed again.
    let steps = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"Step"));
    let at = steps.collect::<Vec<_>>()[3] + 5;
    bytes[at..at + 4].copy_from_slice(&0.05_f32.to_be_bytes());
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    std::fs::write(folder.path().join("it"), bytes).unwrap();
    let report = json(folder.path(), &["replay", "it"]);
    assert_eq!(report["bit_for_bit"], false);
    assert!((report["strayed_at_seconds"].as_f64().unwrap() - 0.35).abs() < 1e-3);
}

#[test]
fn other_files_and_every_truncation_are_refused() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), shadow(FOREVER).unwrap());
    assert!((0..bytes.len()).all(|length| Replay::new(&bytes[..length]).is_err()));
    std::fs::write(folder.path().join("it"), "####").unwrap();
    assert!(refusal(folder.path(), &["replay", "it"]).contains("this is not a recording"));
}

/// It must play in every later release, though not bit for bit. It has every call, a level of each
/// kind, and saves with plans, runs and rays in hand.
#[test]
fn a_recording_of_format_1_still_plays() {
    let bytes = std::fs::read(FIXTURE).unwrap();
    let (mut replay, mut kinds) = (Replay::new(&bytes).unwrap(), HashSet::new());
    while let Some((call, refusal)) = replay.advance().unwrap() {
        assert_eq!(refusal, None);
        kinds.insert(std::mem::discriminant(&call));
    }
    assert_eq!(kinds.len(), 42);
    let report = json(tempfile::tempdir().unwrap().path(), &["replay", FIXTURE]);
    assert!(told(&report).iter().any(|line| line.contains("spots")));
}
