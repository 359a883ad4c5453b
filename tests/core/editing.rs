//! Editing a waypoint graph, and its JSON file.

use hunch::*;

use crate::common::*;

/// As version 1 saved it. It must load in every later release.
const SAMPLE: &str = include_str!("../fixtures/graph-1.json");

fn ends(builder: &Builder) -> Vec<(u32, u32)> {
    builder.links().map(|link| (link.from, link.to)).collect()
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let mut builder = Builder::from_json(SAMPLE).unwrap();
    assert_eq!(builder.to_json(), SAMPLE);
    builder.set(2, &Node::at(point(0.1, 6.0))).unwrap();
    builder.remove(1).unwrap();
    let text = builder.to_json();
    let only_in = |a: &str, b: &str| a.lines().filter(|line| !b.contains(line)).count();
    assert_eq!((only_in(SAMPLE, &text), only_in(&text, SAMPLE)), (3, 1));
    assert!(text.contains("[0.1,0.0,6.0]"));

    let id = builder.add(&Node::at(point(9.0, 6.0))).unwrap();
    builder.link(&Link::two_way(id, 4)).unwrap();
    builder.unlink(4, 5).unwrap();
    assert_eq!((id, ends(&builder)), (6, vec![(2, 4), (4, 6)]));
    let level = builder.build(&LevelDef::default()).unwrap();
    assert_eq!(
        level
            .neighbours(1)
            .unwrap()
            .map(|link| link.0)
            .collect::<Vec<_>>(),
        [0, 3]
    );
    assert!(
        builder.link(&Link::two_way(1, 2)).is_err()
            && builder.set(2, &Node::at(Vec3::NAN)).is_err()
    );
}

#[test]
fn waypoints_are_linked_where_the_way_is_clear() {
    let mut builder = Builder::default();
    // Three in a row, one behind a wall, one across a pit, and one overhead.
    for position in [
        point(0.0, 0.0),
        point(3.0, 0.0),
        point(6.0, 0.0),
        point(0.0, 4.0),
        point(10.0, 0.0),
        Vec3::new(3.0, 3.0, -1.0),
    ] {
        builder.add(&Node::at(position)).unwrap();
    }
    builder
        .add_wall(&Wall {
            from: point(1.0, 2.0),
            to: point(9.0, 2.0),
            height: 1.0,
        })
        .unwrap();
    let mut without_floors = builder.clone();
    assert_eq!(without_floors.link_where_clear(7.0, 0.3), Ok(4));
    builder
        .set_occluders(
            &Soup::default()
                .floor([-1.0, 0.0, -2.0], [7.0, 0.0, 5.0])
                .floor([9.0, 0.0, -2.0], [12.0, 0.0, 5.0])
                .mesh(),
        )
        .unwrap();
    assert_eq!(builder.link_where_clear(7.0, 0.3), Ok(3));
    assert_eq!(ends(&builder), [(1, 2), (1, 4), (2, 3)]);
    assert_eq!(builder.link_where_clear(7.0, 0.3), Ok(0));
}

#[test]
fn json_as_people_save_it_reads_the_same() {
    for text in [
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}\n\n"),
        SAMPLE.replace(['\n', ' '], ""),
        SAMPLE.replace(".0", ""),
        SAMPLE.replace("1,", "1.0,"),
    ] {
        assert_eq!(Builder::from_json(&text).unwrap().to_json(), SAMPLE);
    }
}

#[test]
fn broken_json_says_what_is_wrong() {
    for (old, new, message) in [
        (
            "\"version\": 1",
            "\"version\": 2",
            "has version 2, and this release reads up to 1",
        ),
        ("hunch-graph", "other", "this is not a waypoint graph"),
        ("\"area\"", "\"Area\"", "unknown field `Area`"),
        ("25.0", "25,0", "line 5"),
        (
            "\"id\":2",
            "\"id\":2.5",
            "2.5 is not a whole number from 0 at line 6",
        ),
        ("25.0", "-1", "waypoints[0].area: must be from"),
        ("\"id\":2", "\"id\":1", "two waypoints with the id 1"),
        (
            "\"to\":2",
            "\"to\":3",
            "the link from 1 to 3 names a waypoint",
        ),
        ("\"to\":2", "\"to\":1", "joins a waypoint to itself"),
        (
            "\"from\":2,\"to\":4",
            "\"from\":4,\"to\":5",
            "differs from an earlier one",
        ),
        ("\"height\":3.0", "\"height\":0", "walls[0].height"),
    ] {
        let error = Builder::from_json(&SAMPLE.replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}
