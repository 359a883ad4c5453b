//! The Markov chain by which belief moves over the bare level. `belief::MotionModel` applies it, and
//! corrects it where doors and blockers stand.

use std::sync::Arc;

use super::Level;
use crate::base::math::quantile;
use crate::base::rows::Rows;
use crate::graph::HopMatrix;
use crate::settings::{Motion, WorldDef};

/// The largest share of its belief that a node gives away in one hop. If nodes gave away all of it,
/// belief would oscillate between neighbours.
const MAX_LEAVING: f32 = 0.9;

/// The fewest hops a second under Flight.
pub(crate) const MIN_ROAMING_HOPS: f32 = 8.0;

pub(crate) struct Transitions {
    /// For each node, the nodes that give it belief in one hop, and their shares.
    pub rows: Rows<(u32, f32)>,
    pub matrix: HopMatrix,
    /// Under Flight, the hop rate at which the matrix spreads belief at the default `roam_speed`.
    /// Other speeds change only how it is applied, so the matrix is never built again.
    pub default_hops_per_second: f32,
    /// The mean squared distance that the matrix moves belief, in square metres.
    pub mean_square_hop: f32,
}

impl Level {
    /// The chain for a motion model. It is computed once, and all the level's worlds share it.
    pub(crate) fn transitions(&self, motion: Motion) -> &Arc<Transitions> {
        self.transitions[motion as usize].get_or_init(|| {
            let (rows, default_hops_per_second) = match motion {
                Motion::EqualSplit => (equal_split(self), 0.0),
                Motion::Flight => roaming(self),
            };
            Arc::new(Transitions {
                matrix: HopMatrix::new(&rows),
                default_hops_per_second,
                mean_square_hop: mean_square_hop(self, &rows),
                rows,
            })
        })
    }
}

/// The fewest hops a second under Flight. The belief floor advances one link in each hop, and must
/// outrun any target.
pub(crate) fn least_hops(def: &WorldDef, spacing: f32) -> f32 {
    (3.0 * def.target_speed / spacing).max(MIN_ROAMING_HOPS)
}

/// The squared distance that belief moves in one hop, averaged over the nodes, in square metres.
fn mean_square_hop(level: &Level, rows: &Rows<(u32, f32)>) -> f32 {
    let into = |to: u32| {
        let square = move |from: u32| level.position(from).distance_squared(level.position(to));
        (rows[to].iter()).map(move |&(from, weight)| f64::from(weight * square(from)))
    };
    (level.nodes().flat_map(into).sum::<f64>() / level.node_count() as f64) as f32
}

/// The transition matrix of a Markov chain. `shares` lists, for each node, the neighbours that it
/// gives belief to and their shares. The rest stays on the node.
fn chain(shares: &Rows<(u32, f32)>) -> Rows<(u32, f32)> {
    let mut terms = Vec::with_capacity(shares.items().len() + shares.len());
    for from in 0..shares.len() as u32 {
        // Each share has a minimum, so that its product with `TINY` is not subnormal.
        terms.extend(
            shares[from]
                .iter()
                .map(|&(to, share)| (to, (from, share.max(1e-12)))),
        );
        let leaving: f64 = shares[from].iter().map(|link| f64::from(link.1)).sum();
        terms.push((from, (from, (1.0 - leaving) as f32)));
    }
    Rows::group(shares.len(), terms)
}

pub(crate) fn equal_split(level: &Level) -> Rows<(u32, f32)> {
    let shares = |node| {
        let share = 1.0 / (level.target_edges(node).count() + 1) as f32;
        level.target_edges(node).map(move |edge| (edge.to(), share))
    };
    chain(&level.nodes().map(shares).collect())
}

/// The links from `node` with their lengths, without diagonals. A link is a diagonal if two shorter
/// links join the same ends and meet at a right angle or wider, so the rest form the Gabriel graph.
/// With diagonals, belief would flow faster over open floor than through a doorway.
fn direct_links(level: &Level, node: u32) -> impl Iterator<Item = (u32, f32)> {
    let links = level
        .target_edges(node)
        .map(move |edge| match edge.teleports() {
            // A link that is far shorter than a node's others would draw all the flow from them.
            true => (
                edge.to(),
                level.area(node).max(level.area(edge.to())).sqrt(),
            ),
            false => (edge.to(), edge.length),
        });
    links.filter(move |&(to, length)| {
        !level
            .target_edges(node)
            .filter(|first| first.length < 0.99 * length)
            .any(|first| {
                let room = 1.01 * length * length - first.length * first.length;
                level.edge(first.to(), to).is_some_and(|second| {
                    second.targets()
                        && second.length * second.length <= room.min(0.98 * length * length)
                })
            })
    })
}

/// The hop matrix and hop rate for roaming at the default speeds. Roaming is diffusion by the finite
/// volume method.
///
/// Two nodes with equal belief per square metre exchange equal amounts, so belief settles in
/// proportion to floor area. The flow along a link falls with the square of its length, so node
/// spacing does not change how fast belief spreads.
fn roaming(level: &Level) -> (Rows<(u32, f32)>, f32) {
    /// How far a roaming target walks before it picks a new direction, in metres.
    const STROLL: f32 = 6.0;
    let def = WorldDef::default();
    let square_metres_per_second = 2.0 * def.roam_speed * STROLL;
    let links: Rows<(u32, f32)> = level
        .nodes()
        .map(|node| direct_links(level, node))
        .collect();
    // A node counts as having at least four links. A corridor's nodes have only two, but belief
    // should spread along it as fast as along one axis of a square lattice.
    let area_per_link = |node: u32| level.area(node) / links[node].len().max(4) as f32;
    let rate = |from: u32, (to, length): (u32, f32)| {
        square_metres_per_second * area_per_link(from).min(area_per_link(to))
            / (length * length * level.area(from))
    };
    let leaving: Vec<f32> = level
        .nodes()
        .map(|node| links[node].iter().map(|&link| rate(node, link)).sum())
        .collect();

    let hops_per_second = (quantile(leaving.clone(), 0.9).unwrap_or(0.0) / MAX_LEAVING)
        .max(least_hops(&def, level.spacing()));
    let share = |from: u32, link: (u32, f32)| {
        let fastest = leaving[from as usize].max(leaving[link.0 as usize]);
        (
            link.0,
            rate(from, link) / hops_per_second.max(fastest / MAX_LEAVING),
        )
    };
    let shares = level
        .nodes()
        .map(|from| links[from].iter().map(move |&link| share(from, link)));
    (chain(&shares.collect()), hops_per_second)
}
