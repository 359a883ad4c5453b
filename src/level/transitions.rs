//! The Markov chain by which belief moves over the bare level. `belief::MotionModel` applies it, and
//! corrects it where doors and blockers stand.

use std::sync::Arc;

use super::Level;
use crate::base::math::quantile;
use crate::base::pace::{Pace, at_once};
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
    /// The chain for a motion model, which all the level's worlds share. A level comes with the
    /// default model's, and the first world to use another computes that.
    pub(crate) fn transitions(&self, motion: Motion) -> &Arc<Transitions> {
        self.transitions[motion as usize]
            .get_or_init(|| at_once(async |pace| Transitions::new(pace, self, motion).await).into())
    }
}

impl Transitions {
    pub(super) async fn new(pace: &Pace, level: &Level, motion: Motion) -> Self {
        let (shares, default_hops_per_second) = match motion {
            Motion::EqualSplit => (equal_split(level), 0.0),
            Motion::Flight => roaming(pace, level).await,
        };
        let rows = chain(pace, shares).await;
        Self {
            matrix: HopMatrix::new(pace, &rows).await,
            default_hops_per_second,
            mean_square_hop: mean_square_hop(pace, level, &rows).await,
            rows,
        }
    }
}

/// The fewest hops a second under Flight. The belief floor advances one link in each hop, and must
/// outrun any target.
pub(crate) fn least_hops(def: &WorldDef, spacing: f32) -> f32 {
    (3.0 * def.target_speed / spacing).max(MIN_ROAMING_HOPS)
}

/// The squared distance that belief moves in one hop, averaged over the nodes, in square metres.
async fn mean_square_hop(pace: &Pace, level: &Level, rows: &Rows<(u32, f32)>) -> f32 {
    let mut sum = 0.0;
    pace.each(rows.len(), effort_per_row(rows, 3), |to| {
        for &(from, weight) in &rows[to as u32] {
            let square = level
                .position(from)
                .distance_squared(level.position(to as u32));
            sum += f64::from(weight * square);
        }
    })
    .await;
    (sum / level.node_count() as f64) as f32
}

/// The effort of an average row, at a cost of `effort` for each item and as much for the row itself.
fn effort_per_row<T>(rows: &Rows<T>, effort: usize) -> usize {
    effort * (1 + rows.items().len().div_ceil(rows.len()))
}

/// The transition matrix of a Markov chain. `shares` lists, for each node, the neighbours that it
/// gives belief to and their shares. The rest stays on the node.
async fn chain(pace: &Pace, shares: Rows<(u32, f32)>) -> Rows<(u32, f32)> {
    let mut terms = Vec::with_capacity(shares.items().len() + shares.len());
    pace.each(shares.len(), effort_per_row(&shares, 10), |from| {
        let (from, mut leaving) = (from as u32, 0.0);
        for &(to, share) in &shares[from] {
            // Each share has a minimum, so that its product with `TINY` is not subnormal.
            terms.push((to, (from, share.max(1e-12))));
            leaving += f64::from(share);
        }
        terms.push((from, (from, (1.0 - leaving) as f32)));
    })
    .await;
    let rows = (pace.group(shares.len(), terms.len(), &|index| terms[index])).await;
    pace.free(terms).await;
    rows
}

fn equal_split(level: &Level) -> Rows<(u32, f32)> {
    let shares = |node| {
        let share = 1.0 / (level.target_edges(node).count() + 1) as f32;
        level.target_edges(node).map(move |edge| (edge.to(), share))
    };
    level.nodes().map(shares).collect()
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

/// The shares and the hop rate for roaming at the default speeds. Roaming is diffusion by the finite
/// volume method.
///
/// Two nodes with equal belief per square metre exchange equal amounts, so belief settles in
/// proportion to floor area. The flow along a link falls with the square of its length, so node
/// spacing does not change how fast belief spreads.
async fn roaming(pace: &Pace, level: &Level) -> (Rows<(u32, f32)>, f32) {
    /// How far a roaming target walks before it picks a new direction, in metres.
    const STROLL: f32 = 6.0;
    let def = WorldDef::default();
    let square_metres_per_second = 2.0 * def.roam_speed * STROLL;
    let count = level.node_count();
    let mut links = Rows::with_capacity(count, level.edges().items().len());
    for node in level.nodes() {
        links.push(direct_links(level, node));
        pace.spend(20 + 3 * level.edges()[node].len().pow(2)).await;
    }
    // A node counts as having at least four links. A corridor's nodes have only two, but belief
    // should spread along it as fast as along one axis of a square lattice.
    let area_per_link =
        |node: usize| level.area(node as u32) / links[node as u32].len().max(4) as f32;
    let areas = pace.map(count, 5, area_per_link).await;
    // Each link's length is replaced by its rate of flow, and then by its share.
    let effort = effort_per_row(&links, 4);
    let set_rates = |from: usize| {
        let mut leaving = 0.0;
        for (to, value) in &mut links[from as u32] {
            *value = square_metres_per_second * areas[from].min(areas[*to as usize])
                / (*value * *value * level.area(from as u32));
            leaving += *value;
        }
        leaving
    };
    let leaving = pace.map(count, effort, set_rates).await;

    let hops_per_second = (quantile(leaving.clone(), 0.9).unwrap_or(0.0) / MAX_LEAVING)
        .max(least_hops(&def, level.spacing()));
    pace.spend(10 * count).await;
    pace.each(count, effort, |from| {
        for (to, value) in &mut links[from as u32] {
            let fastest = leaving[from].max(leaving[*to as usize]);
            *value /= hops_per_second.max(fastest / MAX_LEAVING);
        }
    })
    .await;
    (links, hops_per_second)
}
