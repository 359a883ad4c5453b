//! Works out how many steps squads take to catch a target that wanders a graph of rooms.
//! `docs/arena.md` has the rules.
//!
//! No individual target is simulated. The contest tracks the exact probability of the target being
//! at each node, and scores every squad from that.

mod entrant;
mod graph;
mod layout;
mod rivals;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::ValueEnum;
use hunch::Level;
use rayon::prelude::*;

use crate::arena::chosen;
use crate::import;
use crate::progress::Progress;
use graph::Graph;
use layout::Layout;
use table::Table;

/// A hunt ends when the chance that the target is still free is this small, or after this many
/// steps.
const NEGLIGIBLE: f64 = 1e-6;
const MAX_STEPS: u32 = 20_000;

/// Scores Hunch and its rivals by the expected steps to a capture on graphs of rooms
#[derive(clap::Args)]
pub struct Options {
    /// .edges files: the counts of nodes and links, then a link on each line
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    /// Guards per squad
    #[arg(long, default_value = "1,3,5", value_delimiter = ',', value_name = "N,...", value_parser = clap::value_parser!(u32).range(1..=64))]
    guards: Vec<u32>,
    /// Play only these squads
    #[arg(long, value_enum, value_delimiter = ',', value_name = "SQUAD,...")]
    squads: Vec<Contender>,
    /// Picks how each graph is laid out for Hunch
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Contender {
    HighestNode,
    ClaimedGoals,
    Enumeration,
    Hunch,
}

struct Score {
    /// The expected steps to a capture.
    steps: f64,
    /// The chance that the target was still free when the count stopped.
    uncaught: f64,
}

/// Scores one hunt. Given the true belief, `advance` moves each guard by one link or leaves it in
/// place.
fn hunt(
    graph: &Graph,
    start: usize,
    guard_count: usize,
    mut advance: impl FnMut(&[f64], &mut [usize]) -> Result<()>,
) -> Result<Score> {
    // The belief is never renormalised, so its sum is the chance that the target is still free.
    let mut belief = vec![1.0 / (graph.node_count() - 1) as f64; graph.node_count()];
    belief[start] = 0.0;
    let mut guards = vec![start; guard_count];
    let (mut steps, mut uncaught) = (0.0, 1.0);
    for _ in 0..MAX_STEPS {
        steps += uncaught;
        advance(&belief, &mut guards)?;
        belief = graph.spread(&belief);
        guards.iter().for_each(|&node| belief[node] = 0.0);
        uncaught = belief.iter().sum();
        if uncaught < NEGLIGIBLE {
            break;
        }
    }
    Ok(Score { steps, uncaught })
}

fn play(
    graph: &Graph,
    level: &Arc<Level>,
    contender: Contender,
    start: usize,
    guard_count: usize,
) -> Result<Score> {
    let rival = match contender {
        Contender::HighestNode => rivals::highest_node,
        Contender::ClaimedGoals => rivals::claimed_goals,
        Contender::Enumeration => rivals::enumeration,
        Contender::Hunch => {
            let mut hunch = entrant::Hunch::new(level, start, guard_count)?;
            return hunt(graph, start, guard_count, |_, guards| {
                hunch.step(graph, guards)
            });
        }
    };
    hunt(graph, start, guard_count, |belief, guards| {
        rival(graph, belief, guards);
        Ok(())
    })
}

fn contest(
    path: &Path,
    graph: &Graph,
    contenders: &[(String, Contender)],
    options: &Options,
    progress: &Progress,
) -> Result<Table> {
    let layout = Layout::new(graph, options.seed);
    let level = Arc::new(entrant::level(graph, &layout)?);
    let score = |contender, guard_count: u32| {
        let scores = (0..graph.node_count()).into_par_iter().map(|start| {
            play(graph, &level, contender, start, guard_count as usize)
                .inspect(|_| progress.advance())
        });
        // Summed in order, so that the threads cannot change the rounding.
        let scores: Vec<Score> = scores.collect::<Result<_>>()?;
        let mean =
            |part: fn(&Score) -> f64| scores.iter().map(part).sum::<f64>() / scores.len() as f64;
        Ok(Score {
            steps: mean(|score| score.steps),
            uncaught: mean(|score| score.uncaught),
        })
    };
    let row = |(name, contender): &(String, Contender)| {
        let scores = options.guards.iter().map(|&count| score(*contender, count));
        Ok((name.clone(), scores.collect::<Result<_>>()?))
    };
    Ok(Table {
        file: path.display().to_string(),
        link_count: graph.links().count(),
        layout,
        rows: contenders.iter().map(row).collect::<Result<_>>()?,
    })
}

pub fn run(options: &Options) -> Result<String> {
    let load = |path: &PathBuf| {
        import::edges(path)
            .and_then(Graph::new)
            .with_context(|| path.display().to_string())
    };
    let graphs: Vec<Graph> = options.graphs.iter().map(load).collect::<Result<_>>()?;
    let contenders = chosen(&options.squads);

    let starts: usize = graphs.iter().map(Graph::node_count).sum();
    let progress = Progress::new("Hunting", starts * contenders.len() * options.guards.len());
    let tables = (options.graphs.iter().zip(&graphs))
        .map(|(path, graph)| contest(path, graph, &contenders, options, &progress))
        .collect::<Result<Vec<_>>>()?;
    Ok(if options.json {
        table::json(&tables, &options.guards)
    } else {
        table::text(&tables, &options.guards)
    })
}
