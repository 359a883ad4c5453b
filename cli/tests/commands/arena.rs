//! `hunch arena`: its options, and how Hunch does against its rivals.

use std::path::Path;

use serde_json::Value;

use crate::{data, errors, json, mean, own_level, printed};

/// Runs the arena on the manor, by way of `json`, `printed` or `errors`.
fn on_manor<T>(run: fn(&Path, &[&str]) -> T, arguments: &[&str]) -> T {
    run(
        Path::new("."),
        &[&["arena", &own_level("manor")], arguments].concat(),
    )
}

fn arena(arguments: &[&str]) -> Value {
    on_manor(json, arguments)
}

#[test]
fn the_flood_finds_the_target_sooner_when_it_may_look_about() {
    let report = arena(&[
        &own_level("warehouse"),
        "--hunts",
        "20",
        "--squads",
        "flood,flood_gaze",
    ]);
    assert!(
        mean(&report, "flood_gaze") < mean(&report, "flood"),
        "{report:#}"
    );
}

#[test]
fn other_targets_play_when_they_are_named() {
    let names = "doubler,dodger,shadow,creeper,camper";
    let report = arena(&["--hunts", "3", "--squads", "hunch", "--targets", names]).to_string();
    assert!(names.split(',').all(|name| report.contains(name)) && !report.contains("hider"));
}

#[test]
fn a_faster_target_takes_longer_to_run_down() {
    let play =
        |more: &[&str]| arena(&[&["--hunts", "10", "--squads", "all_knowing"], more].concat());
    let [slow, usual, fast] = ["0.5", "1", "2"].map(|factor| play(&["--target-speed", factor]));
    assert_eq!(usual, play(&[]));
    let [slow, usual, fast] = [slow, usual, fast].map(|report| mean(&report, "all_knowing"));
    assert!(slow < usual && usual < fast, "{slow}, {usual}, {fast}");
}

#[test]
fn a_target_speed_out_of_range_is_refused() {
    for factor in ["0", "-1", "4.5", "NaN"] {
        let error = on_manor(errors, &["--target-speed", factor]);
        assert!(
            error.contains("--target-speed must be from 0.1 to 4"),
            "{error}"
        );
    }
}

#[test]
fn every_squad_is_measured_for_reversals_and_bunching() {
    let [alone, crowd] = ["1", "6"].map(|guards| arena(&["--hunts", "2", "--guards", guards]));
    for (name, squad) in alone["squads"].as_object().unwrap() {
        assert_eq!(squad["bunched_share"], 0.0, "{name}");
        assert!(squad["reversals_per_minute"].is_f64(), "{name}");
    }
    let last_known = &crowd["squads"]["last_known"];
    assert!(last_known["bunched_share"].as_f64().unwrap() > 0.0);
    assert!(last_known["reversals_per_minute"].as_f64().unwrap() > 0.0);

    let table = on_manor(printed, &["--hunts", "1", "--squads", "flood"]);
    assert!(
        table.contains("reversals/min") && table.contains("bunched"),
        "{table}"
    );
}

#[test]
fn honesty_is_scored_only_when_asked_and_changes_no_hunt() {
    let plain = arena(&["--hunts", "2", "--squads", "hunch"]);
    let scored = arena(&["--hunts", "2", "--squads", "hunch", "--honesty"]);
    assert_eq!(plain["squads"], scored["squads"]);
    assert!(plain["mean_log_belief"]["hunch"].is_null());
    assert!(scored["mean_log_belief"]["hunch"].is_f64());
}

#[test]
fn memory_shortens_a_rematch_against_a_target_with_a_favourite_place() {
    let report = arena(&["--hunts=40", "--rematch=any_favourite", "--favourites=1"]);
    let seconds = |squad: &str| {
        report["targets"]["any_favourite"]["after_5"][squad]
            .as_f64()
            .unwrap()
    };
    assert!(seconds("hunch") < seconds("no_memory"), "{report:#}");
}

#[test]
fn options_for_hunch_are_refused_when_it_does_not_play() {
    for option in ["--cunning=0.5", "--preset=easy", "--honesty"] {
        let error = on_manor(errors, &["--squads=flood", option]);
        assert!(error.contains("only for Hunch"), "{error}");
    }
}

#[test]
fn guards_who_cut_a_runner_off_catch_it_sooner_than_those_who_run_straight() {
    let report = arena(&["--chase", "--hunts", "12"]);
    assert!(
        mean(&report, "hunch") < 0.6 * mean(&report, "straight"),
        "{report:#}"
    );
    assert_eq!(report["chases"], 12);
    let escaped = |squad: &str| report["squads"][squad]["escaped"].as_f64().unwrap();
    assert!(escaped("hunch") < escaped("straight"), "{report:#}");
}

#[test]
fn a_chase_takes_only_its_own_squads() {
    let table = on_manor(printed, &["--chase", "--hunts=1", "--squads=straight"]);
    assert!(table.contains("\nstraight ") && !table.contains("hunch"));
    let error = on_manor(errors, &["--chase", "--hunts=1", "--squads=flood"]);
    assert!(error.contains("only straight and hunch"), "{error}");
}

#[test]
fn fewer_targets_get_out_when_the_guards_know_the_exits() {
    let report = arena(&["--exits", "2", "--guards", "5", "--hunts", "40"]);
    let got_out = |squad: &str| {
        report["squads"][squad]["got_out"]["share"]
            .as_f64()
            .unwrap()
    };
    assert!(
        got_out("told_of_exits") < got_out("told_nothing"),
        "{report:#}"
    );
}

#[test]
fn the_timing_of_an_old_clue_finds_a_thief_sooner() {
    let report = arena(&["--clues", "60", "--hunts", "60"]);
    assert!(
        report["gain"]["mean_seconds"].as_f64().unwrap() > 0.0,
        "{report:#}"
    );
}

#[test]
fn cunning_finds_the_target_sooner() {
    let score = |cunning| {
        let report = arena(&["--hunts", "40", "--squads", "hunch", "--cunning", cunning]);
        mean(&report, "hunch")
    };
    let scores = ["0", "0.4", "0.7", "1"].map(score);
    assert!(scores.is_sorted_by(|a, b| *a > 1.1 * b), "{scores:?}");
}

#[test]
fn hunch_beats_every_rival_on_the_projects_own_levels() {
    let report = arena(&[&own_level("warehouse"), "--hunts", "40"]);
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
    let report = arena(&[
        &own_level("caves"),
        "--hunts=30",
        "--honesty",
        "--squads=hunch",
    ]);
    let log_belief = |name| report["mean_log_belief"][name].as_f64().unwrap();
    assert!(
        log_belief("hunch") > log_belief("equal_split").max(log_belief("flood")) + 0.5,
        "{report:#}"
    );
}
