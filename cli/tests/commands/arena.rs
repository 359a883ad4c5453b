use std::path::Path;

use serde_json::Value;

use crate::{hunch, json, mean, own_level};

fn arena(arguments: &[&str]) -> Value {
    json(
        Path::new("."),
        &[&["arena", &own_level("manor")], arguments].concat(),
    )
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
        let output = hunch(
            Path::new("."),
            &["arena", &own_level("manor"), "--target-speed", factor],
        );
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && error.contains("--target-speed must be from 0.1 to 4"),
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

    let table = hunch(
        Path::new("."),
        &[
            "arena",
            &own_level("manor"),
            "--hunts",
            "1",
            "--squads",
            "flood",
        ],
    );
    let table = String::from_utf8(table.stdout).unwrap();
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
        let arguments = ["arena", &own_level("manor"), "--squads=flood", option];
        let error = String::from_utf8(hunch(Path::new("."), &arguments).stderr).unwrap();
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
    let chase = |squads| {
        let level = own_level("manor");
        let arguments = ["arena", &level, "--chase", "--hunts=1", squads];
        hunch(Path::new("."), &arguments)
    };
    let table = String::from_utf8(chase("--squads=straight").stdout).unwrap();
    assert!(table.contains("\nstraight ") && !table.contains("hunch"));
    let error = String::from_utf8(chase("--squads=flood").stderr).unwrap();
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
