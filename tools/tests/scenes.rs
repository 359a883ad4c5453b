//! Reading and writing scenes, and the worlds that they make.

use glam::Vec3;
use hunch::{Activity, Level};
use hunch_tools::Scene;
use hunch_tools::scene::{Ground, MAX_BYTES};

/// This sample never changes, so that every release is known to read it.
const SAMPLE: &str = include_str!("version-1.hunchscene");

fn sample() -> Scene {
    Scene::parse(SAMPLE.as_bytes()).unwrap()
}

#[test]
fn the_sample_makes_the_world_that_it_describes() {
    let scene = sample();
    let (mut world, ids) = scene.world(scene.level().unwrap().into()).unwrap();
    let defs = scene.defs().unwrap();
    assert_eq!((defs.squad.cunning, defs.far_zone().range), (1.0, 12.0));
    assert_eq!(world.level().node_count(), 22);
    // The shut door keeps the lamp's light out of the first room.
    let light = |x| world.light_at(Vec3::new(x, 0.0, 2.5)).unwrap();
    assert_eq!((light(3.5), light(6.5)), (0.3, 1.0));
    let vault = world.level().room_at(scene.rooms[0].at).unwrap();
    assert_eq!(world.room_name(vault), Ok("vault"));
    world.step(0.5).unwrap();
    assert_eq!(
        world.order(ids.guards[0]).unwrap().activity,
        Activity::Patrol
    );
}

#[test]
fn a_scene_is_the_same_after_it_is_written_and_read() {
    let mut baked = sample();
    baked.name = "\"<b>é\\\n".into();
    baked.ground = Ground::Baked(baked.level().unwrap().to_bytes().into());
    assert_eq!(baked.level().as_ref().map(Level::node_count).unwrap(), 22);
    for scene in [sample(), baked] {
        assert_eq!(
            Scene::parse(scene.to_json().unwrap().as_bytes()).unwrap(),
            scene
        );
    }
}

#[test]
fn files_as_people_save_them_read_the_same() {
    for text in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.replace('\n', ""),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace("hard", "Hard"),
        SAMPLE.replace("hunch-scene", "HUNCH-SCENE"),
        SAMPLE.replace("\"version\": 1", "\"version\": 1.0"),
    ] {
        assert!(Scene::is_meant(text.as_bytes()));
        assert_eq!(Scene::parse(text.as_bytes()).unwrap(), sample());
    }
}

#[test]
fn a_bad_scene_is_refused_with_the_cause() {
    let crowd = format!("\"guards\": [{}", "{\"at\":[1,0,1]},".repeat(256));
    let wide = format!(
        "\"rows\": [\"{}\"]}}, \"more\": {{\"rows\": [",
        ".".repeat(2 << 20)
    );
    for (old, new, message) in [
        ("\"version\": 1", "\"version\": 2, \"x\": 0", "version 2"),
        ("hunch-scene", "hunch-graph", "`format`"),
        ("\"lockers\"", "\"lokers\"", "unknown field `lokers`"),
        ("\"start\": [1.5,0,1.5],", "", "missing field `start`"),
        ("[8.5,0,3.5]", "[1e39,0,3.5]", "prizes[0]"),
        ("\"wait\":2", "\"wait\":-2", "guards[0].route[0].wait: must"),
        ("\"width\":1", "\"width\":\"1\"", "doors[0].width: invalid"),
        ("\"hard\"", "\"brutal\"", "preset: unknown variant `brutal`"),
        ("ambient_light", "ambient", "no setting \"ambient\""),
        ("0.3", "3", "settings.world.ambient_light: must be from 0"),
        ("0.3", "null", "settings.world.ambient_light: invalid type"),
        ("12", "900", "settings.zone.range: must be from 0 to 200"),
        ("#........#", "#....x...#", "row 3, column 6: 'x'"),
        ("#........#", "#...#", "row 3: this row has 5 cells"),
        ("vault", &"v".repeat(101), "rooms[0].name: has 101"),
        ("\"guards\": [", &crowd, "guards: there are 257"),
        ("\"rows\": [", &wide, "the limit is 1048576"),
        ("Two rooms", &" ".repeat(MAX_BYTES), "limit of 32 MB"),
    ] {
        let error = Scene::parse(SAMPLE.replace(old, new).as_bytes()).unwrap_err();
        assert!(format!("{error:#}").contains(message), "{error:#}");
    }
}

#[test]
fn every_truncation_is_refused() {
    for length in 0..SAMPLE.trim_end().len() {
        assert!(Scene::parse(&SAMPLE.as_bytes()[..length]).is_err());
    }
}
