//! Reads graphs with no coordinates: a line with the counts of nodes and links, then a line for
//! each link with its two nodes, numbered from 0.

use anyhow::{Context, Result, bail, ensure};

/// Graphs are kept small because every node is played as a start. The `enumeration` squad's time
/// grows with the cube of the graph's size, and with the square of the links at a node.
const MAX_NODES: usize = 150;
const MAX_LINKS: usize = 300;
const MAX_LINKS_PER_NODE: usize = 12;

/// Each node's neighbours, in rising order. A link that is given twice counts once.
pub fn parse(text: &str) -> Result<Vec<Vec<usize>>> {
    let text = hunch_tools::text::plain(text);
    let mut lines = (text.lines().map(str::trim).zip(1..)).filter(|line| !line.0.is_empty());
    let (header, first) = lines.next().context("line 1: the file is empty")?;
    let [node_count, link_count] = pair(header, first, "the counts of nodes and links")?;
    ensure!(
        (2..=MAX_NODES).contains(&node_count),
        "line {first}: a graph must have from 2 to {MAX_NODES} nodes, but this has {node_count}"
    );

    let mut neighbours = vec![Vec::new(); node_count];
    let (mut count, mut distinct, mut last) = (0, 0, first);
    for (line, number) in lines {
        let [from, to] = pair(line, number, "the two nodes of a link")?;
        ensure!(
            count < link_count,
            "line {number}: more links than the header's {link_count}"
        );
        ensure!(
            from.max(to) < node_count,
            "line {number}: there is no node {}; they are numbered from 0 to {}",
            from.max(to),
            node_count - 1
        );
        ensure!(from != to, "line {number}: links node {from} to itself");
        (count, last) = (count + 1, number);
        if neighbours[from].contains(&to) {
            continue;
        }
        distinct += 1;
        ensure!(
            distinct <= MAX_LINKS,
            "line {number}: more than the limit of {MAX_LINKS} links"
        );
        for (node, other) in [(from, to), (to, from)] {
            ensure!(
                neighbours[node].len() < MAX_LINKS_PER_NODE,
                "line {number}: node {node} has more than the limit of {MAX_LINKS_PER_NODE} links"
            );
            neighbours[node].push(other);
        }
    }
    ensure!(
        count == link_count,
        "line {last}: the file ends after {count} links, but the header says {link_count}"
    );
    for nodes in &mut neighbours {
        nodes.sort_unstable();
    }
    Ok(neighbours)
}

fn pair(line: &str, number: usize, meaning: &str) -> Result<[usize; 2]> {
    let [first, second] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("line {number}: expected two numbers, {meaning}");
    };
    let whole = |word: &str| {
        (word.parse().ok())
            .with_context(|| format!("line {number}: `{word}` is not a whole number from 0 up"))
    };
    Ok([whole(first)?, whole(second)?])
}
