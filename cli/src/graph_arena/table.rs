//! The results on graphs, for people and for programs.

use serde_json::{Value, json};

use super::layout::Layout;
use super::{MAX_STEPS, NEGLIGIBLE, Score};

/// One graph's results.
pub struct Table {
    pub file: String,
    pub link_count: usize,
    pub layout: Layout,
    /// Each squad's name, and its score with each number of guards.
    pub rows: Vec<(String, Vec<Score>)>,
}

pub fn text(tables: &[Table], guard_counts: &[u32]) -> String {
    let titles: String = (guard_counts.iter())
        .map(|&count| {
            let title = format!("{count} guard{}", if count == 1 { "" } else { "s" });
            format!("{title:>11}")
        })
        .collect();
    let mut lines = vec!["Expected steps to capture, averaged over every start node".to_owned()];
    for table in tables {
        let layout = &table.layout;
        lines.push(format!(
            "\n{}: {} nodes and {} links. For Hunch, links are {:.2} to {:.2} m long and nodes at least {:.2} m apart.",
            table.file,
            layout.places.len(),
            table.link_count,
            layout.shortest_link,
            layout.longest_link,
            layout.closest_nodes
        ));
        lines.push(format!("{:14}{titles}", "squad"));
        for (name, scores) in &table.rows {
            let cell = |score: &Score| {
                let mark = if score.uncaught > NEGLIGIBLE { ">" } else { "" };
                format!("{:>11}", format!("{mark}{:.1}", score.steps))
            };
            lines.push(format!(
                "{name:14}{}",
                scores.iter().map(cell).collect::<String>()
            ));
        }
    }
    let mut scores = (tables.iter().flat_map(|table| &table.rows)).flat_map(|row| &row.1);
    if scores.any(|score| score.uncaught > NEGLIGIBLE) {
        lines.push(format!(
            "\n> The target may still be free after {MAX_STEPS} steps, where the count stops."
        ));
    }
    lines.join("\n")
}

pub fn json(tables: &[Table], guard_counts: &[u32]) -> String {
    let squad = |(name, scores): &(String, Vec<Score>)| {
        let by_guards = guard_counts.iter().zip(scores).map(|(count, score)| {
            (
                count.to_string(),
                json!({ "expected_steps": score.steps, "uncaught": score.uncaught }),
            )
        });
        (name.clone(), by_guards.collect::<Value>())
    };
    let graph = |table: &Table| {
        json!({
            "file": table.file,
            "nodes": table.layout.places.len(),
            "links": table.link_count,
            "layout": {
                "shortest_link": table.layout.shortest_link,
                "longest_link": table.layout.longest_link,
                "closest_nodes": table.layout.closest_nodes,
            },
            "squads": table.rows.iter().map(squad).collect::<Value>(),
        })
    };
    format!(
        "{:#}",
        json!({ "graphs": tables.iter().map(graph).collect::<Value>() })
    )
}
