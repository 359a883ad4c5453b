//! `hunch check`, on each kind of file that it takes.

use hunch::*;

use crate::{errors, hunch, json, own_level};

/// A hall with a prize, and a sentry who faces it or away from it.
const SCENE: &str = r######"{
  "format": "hunch-scene", "version": 1, "start": [0.5, 0, 0.5],
  "guards": [{"at": [12.5, 0, 0.5], "facing": FACING}],
  "prizes": [[8.5, 0, 0.5]],
  "rooms": [{"at": [8.5, 0, 0.5], "name": "</svg><script>alert(\"1\")</script>"}],
  "level": {"rows": ["...#................", "....................", "...#................"]}
}"######;

#[test]
fn a_bare_level_gets_guards_from_the_seed() {
    let (folder, manor) = (tempfile::tempdir().unwrap(), own_level("manor"));
    let check = |guards, seed| {
        let arguments = [
            "check", &manor, "--guards", guards, "--seed", seed, "--games", "30",
        ];
        json(folder.path(), &arguments)
    };
    let (few, many) = (check("2", "1"), check("8", "1"));
    let figure = |report: &serde_json::Value, name| report[name].as_f64().unwrap();
    assert!(figure(&few, "watched_share") < 0.5 * figure(&many, "watched_share"));
    assert!(figure(&few, "escape_odds") > figure(&many, "escape_odds"));
    assert!(few["routes"][0]["route"]["steps"].is_array());
    assert!(few == check("2", "1") && few != check("2", "2"));
}

#[test]
fn strict_fails_for_a_prize_with_no_route_and_still_writes_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = [
        "check",
        "vault.hunchscene",
        "--strict",
        "--seconds",
        "60",
        "--out",
        "vault.html",
    ];
    for (facing, is_sound) in [("180", false), ("0", true)] {
        std::fs::write(
            folder.path().join("vault.hunchscene"),
            SCENE.replace("FACING", facing),
        )
        .unwrap();
        let output = hunch(folder.path(), &arguments);
        let (summary, errors) = (
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr),
        );
        assert_eq!(output.status.success(), is_sound, "{summary}{errors}");
        assert_eq!(errors.contains("no unseen route"), !is_sound);
        assert!(
            summary.contains("To the prize at (8.5, 0.0, 0.5)")
                && errors.contains("Checking 100/100")
        );

        let page = std::fs::read_to_string(folder.path().join("vault.html")).unwrap();
        assert_eq!(page.contains("data-film=\""), is_sound);
        assert_eq!(page.matches("<script").count(), 1);
        assert!(
            page.contains("&lt;script&gt;alert")
                && !page.contains("src=")
                && !page.contains("url(")
        );
    }
}

#[test]
fn guards_come_from_a_saved_world_and_the_start_may_come_from_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let level = Level::from_grid(&[1; 30], 30, &LevelDef::default()).unwrap();
    std::fs::write(folder.path().join("hall.hunchlevel"), level.to_bytes()).unwrap();
    let mut world = World::new(level.into(), &WorldDef::default()).unwrap();
    let squad = world.add_squad(&SquadDef::default()).unwrap();
    (world.add_guard(
        squad,
        Vec3::new(20.5, 0.0, 0.5),
        -Vec3::X,
        &GuardDef::default(),
    ))
    .unwrap();
    let save = world.save();
    std::fs::write(folder.path().join("hall.hunchsave"), &save).unwrap();
    std::fs::write(folder.path().join("cut.hunchsave"), &save[..save.len() / 2]).unwrap();

    let command = [
        "check",
        "hall.hunchlevel",
        "--world",
        "hall.hunchsave",
        "--seconds",
        "20",
    ];
    let report = json(
        folder.path(),
        &[&command[..], &["--start", "17.5, 0, 0.5"]].concat(),
    );
    assert_eq!(report["mistakes"][0]["kind"], "start_in_view");
    for (more, cause) in [
        (&[][..], "give --start"),
        (&["--start", "-90,0,0"], "off the floor"),
        (&["--start", "1,2"], "three numbers"),
        (&["--guards", "3"], "cannot be used with"),
    ] {
        assert!(
            errors(folder.path(), &[&command, more].concat()).contains(cause),
            "{cause}"
        );
    }
    let damaged = errors(
        folder.path(),
        &["check", "hall.hunchlevel", "--world", "cut.hunchsave"],
    );
    assert!(damaged.contains("cut.hunchsave: "), "{damaged}");
}

#[test]
fn the_sample_levels_are_sound() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["caves", "manor", "offices", "warehouse"] {
        let report = json(
            folder.path(),
            &["check", &own_level(name), "--games", "1", "--strict"],
        );
        assert!(report["routes"][0]["route"].is_object(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_scene_from_a_pipe_keeps_its_own_guards() {
    use std::io::Write;

    let (reader, mut writer) = std::io::pipe().unwrap();
    let scene = SCENE.replace("FACING", "180");
    writer.write_all(scene.as_bytes()).unwrap();
    drop(writer);
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_hunch"))
        .args(["check", "/dev/stdin", "--games=1", "--seconds=5"])
        .stdin(reader)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.contains("To the prize at (8.5, 0.0, 0.5)"), "{said}");
}
