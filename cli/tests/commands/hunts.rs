//! `hunch hunt`, and the text maps and scenes that it reads.

use crate::{hunch, json, mean, own_level, printed};

#[test]
fn hunt_tells_a_story_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let story = printed(folder.path(), &["hunt"]);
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
    assert!(mean(&scores, "hunch") > 0.0);
}
