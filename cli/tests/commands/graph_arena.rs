//! `hunch graph-arena`, and the `.edges` files that it reads.

use serde_json::Value;

use crate::{data, errors, json};

/// A ring of five rooms, with a side room and a corridor off it.
const ROOMS: &str = "8 8\n0 1\n1 2\n2 3\n3 4\n4 0\n1 5\n3 6\n6 7\n";

fn contest(text: &str, arguments: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rooms.edges"), text).unwrap();
    json(
        folder.path(),
        &[&["graph-arena", "rooms.edges"], arguments].concat(),
    )["graphs"][0]
        .take()
}

fn steps(graph: &Value, squad: &str, guards: &str) -> f64 {
    graph["squads"][squad][guards]["expected_steps"]
        .as_f64()
        .unwrap()
}

#[test]
fn two_rooms_take_two_steps_whatever_one_guard_does() {
    // The target is in either room with even chances after each step.
    let graph = contest("2 1\n0 1\n", &["--guards", "1,2"]);
    for squad in ["highest_node", "claimed_goals", "enumeration", "hunch"] {
        assert!((steps(&graph, squad, "1") - 2.0).abs() < 1e-4, "{graph:#}");
    }
    assert_eq!(steps(&graph, "enumeration", "2"), 1.0);
}

#[test]
fn hunch_plays_on_even_links_and_gains_from_more_guards() {
    let graph = contest(ROOMS, &[]);
    let metres = |name| graph["layout"][name].as_f64().unwrap();
    assert!(
        metres("shortest_link") > 2.9
            && metres("longest_link") < 3.1
            && metres("closest_nodes") > 1.4,
        "{graph:#}"
    );
    assert!(
        steps(&graph, "hunch", "5") < steps(&graph, "hunch", "1"),
        "{graph:#}"
    );
}

#[test]
fn a_graph_saved_on_windows_gives_the_same_figures() {
    let saved = format!(
        "\u{feff}\r\n{}",
        ROOMS.replace(' ', "\t").replace('\n', " \r\n\r\n")
    );
    assert_eq!(
        contest(&saved, &["--guards", "2"]),
        contest(ROOMS, &["--guards", "2"])
    );
}

#[test]
fn a_broken_graph_names_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let star: String = (1..14).map(|node| format!("0 {node}\n")).collect();
    let band: String = (0..301)
        .map(|link| format!("{} {}\n", link / 3, link / 3 + link % 3 + 1))
        .collect();
    for (text, fault) in [
        ("151 0\n", "line 1: a graph must have from 2 to 150"),
        (&format!("14 13\n{star}"), "line 14: node 0 has more"),
        (&format!("150 301\n{band}"), "line 302: more than the"),
        ("", "line 1: the file is empty"),
        ("1 0\n", "line 1: a graph must have from 2"),
        ("3 2\r\n\r\n0 1\r\n1 x\r\n", "line 4: `x` is not"),
        ("3 2\n0 1 5\n", "line 2: expected two numbers"),
        ("3 2\n1 2\n2 3\n", "line 3: there is no node 3"),
        ("3 2\n1 1\n", "line 2: links node 1 to itself"),
        ("3 2\n0 1\n", "line 2: the file ends after 1"),
        ("3 1\n0 1\n1 2\n", "line 3: more links"),
        ("3 1\n0 1\n", "no links lead from node 0 to node 2"),
    ] {
        std::fs::write(folder.path().join("bad.edges"), text).unwrap();
        let error = errors(folder.path(), &["graph-arena", "bad.edges"]);
        assert!(
            error.starts_with(&format!("error: bad.edges: {fault}")),
            "{error}"
        );
    }
}

#[test]
fn the_enumeration_matches_its_reference_figures_and_hunch_keeps_up() {
    let Some(data) = data() else {
        return;
    };
    let report = json(
        &data.join("graphs"),
        &[
            "graph-arena",
            "office.edges",
            "museum.edges",
            "--squads",
            "enumeration,hunch",
        ],
    );
    for (index, references) in [[23.0, 8.5, 6.3], [57.3, 20.1, 13.2]]
        .into_iter()
        .enumerate()
    {
        for (guards, reference) in ["1", "3", "5"].into_iter().zip(references) {
            let ratio = |squad| steps(&report["graphs"][index], squad, guards) / reference;
            assert!((ratio("enumeration") - 1.0).abs() < 0.03, "{report:#}");
            assert!(ratio("hunch") < 1.05, "{report:#}");
        }
    }
}
