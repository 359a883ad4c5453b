use std::path::Path;

use serde_json::Value;

use crate::{data, hunch, json, mean, own_level};

#[test]
fn hunt_tells_a_story_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let story = String::from_utf8(hunch(folder.path(), &["hunt"]).stdout).unwrap();
    assert!(
        [
            "hears a clatter",
            "gives chase",
            "searches towards",
            "Found after",
            "The hunt is over"
        ]
        .iter()
        .all(|part| story.contains(part)),
        "choose a default seed that shows a whole hunt, and run `cargo xtask quotes`:\n{story}"
    );
    let film =
        gif::Decoder::new(std::fs::File::open(folder.path().join("hunt.gif")).unwrap()).unwrap();
    assert!(film.into_iter().map(Result::unwrap).count() > 30);
}

#[test]
fn a_map_saved_on_windows_gives_the_same_hunt() {
    let folder = tempfile::tempdir().unwrap();
    let text = std::fs::read_to_string(own_level("offices")).unwrap();
    std::fs::write(
        folder.path().join("saved.txt"),
        format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")),
    )
    .unwrap();
    let hunt = |level: &str, seed| {
        json(
            folder.path(),
            &["hunt", level, "--seed", seed, "--out", "film.gif"],
        )
    };
    let clean = hunt(&own_level("offices"), "4");
    assert_eq!(clean["nodes"], text.matches('.').count());
    assert_eq!(hunt("saved.txt", "4"), clean);
    assert_ne!(hunt("saved.txt", "5")["story"], clean["story"]);
}

#[test]
fn a_broken_map_names_its_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("broken.txt"), "###\n#?#\n").unwrap();
    let output = hunch(folder.path(), &["hunt", "broken.txt"]);
    assert!(
        !output.status.success()
            && output.stdout.is_empty()
            && !folder.path().join("hunt.gif").exists()
    );
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .starts_with("error: broken.txt: line 2, column 2: '?'")
    );
}

#[test]
fn the_smallest_maps_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    for text in [".", "..", ".#.\n#.#", "....\n....\n"] {
        std::fs::write(folder.path().join("tiny.txt"), text).unwrap();
        assert!(
            json(folder.path(), &["hunt", "tiny.txt"])["found_after_seconds"]
                .as_f64()
                .unwrap()
                < 2.0
        );
        assert!(
            mean(
                &json(folder.path(), &["arena", "tiny.txt", "--hunts", "2"]),
                "hunch"
            ) < 2.0
        );
    }
}

#[test]
fn cunning_finds_the_target_sooner() {
    let score = |cunning| {
        let arguments = [
            "arena",
            &own_level("manor"),
            "--hunts",
            "40",
            "--squads",
            "hunch",
            "--cunning",
            cunning,
        ];
        mean(&json(Path::new("."), &arguments), "hunch")
    };
    let scores = ["0", "0.4", "0.7", "1"].map(score);
    assert!(scores.is_sorted_by(|a, b| *a > 1.1 * b), "{scores:?}");
}

#[test]
fn hunch_beats_every_rival_on_the_projects_own_levels() {
    let report = json(
        Path::new("."),
        &[
            "arena",
            &own_level("manor"),
            &own_level("warehouse"),
            "--hunts",
            "40",
        ],
    );
    for rival in ["flood", "likeliest", "last_known"] {
        assert!(
            mean(&report, rival) > 1.2 * mean(&report, "hunch"),
            "{report:#}"
        );
    }
    assert!(mean(&report, "all_knowing") < mean(&report, "hunch"));
}

/// The arena on the three reference maps, if they are to hand.
fn reference_arena(arguments: &[&str]) -> Option<Value> {
    Some(json(
        &data()?.join("grids"),
        &[
            &[
                "arena",
                "den312d.map",
                "room-64-64-8.map",
                "lt_foundry_n.map",
            ],
            arguments,
        ]
        .concat(),
    ))
}

#[test]
fn the_presets_let_a_hider_escape_as_often_as_they_say() {
    for (preset, expected) in [("easy", 0.7), ("normal", 0.4), ("hard", 0.15)] {
        if let Some(report) = reference_arena(&["--squads", "hunch", "--preset", preset]) {
            let escaped = report["squads"]["hunch"]["targets"]["hider"]["escaped"]
                .as_f64()
                .unwrap();
            assert!((escaped - expected).abs() < 0.05, "{escaped} on {preset}");
        }
    }
}

#[test]
fn the_rivals_match_their_reference_figures_and_hunch_leads() {
    let Some(report) = reference_arena(&[]) else {
        return;
    };
    for (squad, reference) in [
        ("last_known", 37.3),
        ("likeliest", 26.4),
        ("flood", 18.3),
        ("all_knowing", 5.5),
    ] {
        assert!(
            (mean(&report, squad) / reference - 1.0).abs() < 0.15,
            "{squad}: {report:#}"
        );
    }
    assert!(
        mean(&report, "flood") >= 1.7 * mean(&report, "hunch"),
        "{report:#}"
    );
    let figure = |squad: &str, path: &str| report["squads"][squad].pointer(path).unwrap().as_f64();
    for target in ["wanderer", "runner", "hider", "evader", "lurker"] {
        let path = format!("/targets/{target}/mean_seconds");
        for rival in ["last_known", "likeliest", "flood"] {
            assert!(
                figure("hunch", &path) < figure(rival, &path),
                "{rival}, {target}"
            );
        }
    }
    for path in ["/reversals_per_minute", "/bunched_share"] {
        assert!(figure("hunch", path) < figure("flood", path), "{path}");
    }
}

#[test]
fn hunchs_belief_is_the_most_honest() {
    let report = json(
        Path::new("."),
        &[
            "arena",
            &own_level("manor"),
            &own_level("caves"),
            "--hunts",
            "30",
            "--honesty",
            "--squads",
            "hunch",
        ],
    );
    let log_belief = |name| report["mean_log_belief"][name].as_f64().unwrap();
    assert!(
        log_belief("hunch") > log_belief("equal_split").max(log_belief("flood")) + 0.5,
        "{report:#}"
    );
}

#[test]
fn each_command_that_takes_a_level_takes_a_scene() {
    let folder = tempfile::tempdir().unwrap();
    let map = std::fs::read_to_string(own_level("manor")).unwrap();
    let scene = serde_json::json!({
        "format": "hunch-scene",
        "version": 1,
        "start": [1.5, 0, 1.5],
        "level": { "rows": Vec::from_iter(map.lines()) },
    });
    std::fs::write(folder.path().join("a.hunchscene"), scene.to_string()).unwrap();
    let nodes = map.matches('.').count();
    let baked = json(folder.path(), &["bake", "a.hunchscene", "--out", "a"]);
    assert_eq!(baked["nodes"], nodes);
    assert_eq!(
        json(folder.path(), &["hunt", "a.hunchscene"])["nodes"],
        nodes
    );
    let scores = json(folder.path(), &["arena", "a.hunchscene", "--hunts=2"]);
    assert!(crate::mean(&scores, "hunch") > 0.0);
}
