//! The motion model: how guards assume that an unseen target moves.

use glam::Vec4;

use super::TINY;
use super::hop::HopMatrix;
use crate::base::lanes::{self, Lanes};
use crate::base::math::quantile;
use crate::base::rows::Rows;
use crate::environment::Environment;
use crate::level::Level;
use crate::settings::{MAX_HOPS_PER_SECOND, Motion, WorldDef};

/// Under Flight, the least belief in any node that the target could have reached unseen.
const FLIGHT_FLOOR: f32 = 1e-9;

/// The largest share of its belief that a node gives away in one hop. If nodes gave away all of it,
/// belief would oscillate between neighbours.
const MAX_LEAVING: f32 = 0.9;

/// The fewest hops a second under Flight.
const MIN_ROAMING_HOPS: f32 = 8.0;

/// The hop matrix and hop rate of a motion model on one level.
pub(crate) struct MotionModel {
    pub def: WorldDef,
    pub hops_per_second: f64,
    /// The belief floor: the least that a hop leaves on a node that receives any belief.
    pub floor: f32,
    rows: Rows<(u32, f32)>,
    matrix: HopMatrix,
    pub simd: fearless_simd::Level,
    /// Under Flight, the hop rate at which the matrix spreads belief at the default `roam_speed`.
    /// Other speeds change only the rate and `moving_share`, so the matrix is never built again.
    default_hops_per_second: f32,
    spacing: f32,
    /// The share of the belief that each hop moves by the matrix. It is under 1 if the belief floor
    /// needs more hops than roaming does.
    moving_share: f32,
    /// The mean squared distance that the matrix moves belief, in square metres.
    mean_square_hop: f32,
    /// Replacements for the rows that locked doors and blockers change, as `(row, column, weight)`.
    /// Each hop computes these few rows again after the matrix product, so locking a door never
    /// rebuilds the matrix.
    patches: Vec<(u32, u32, f32)>,
}

impl MotionModel {
    pub fn new(level: &Level, def: &WorldDef) -> Self {
        let ((rows, default_hops_per_second), floor) = match def.motion {
            Motion::EqualSplit => ((equal_split(level), 0.0), TINY),
            Motion::Flight => (roaming(level), FLIGHT_FLOOR),
        };
        let mut model = Self {
            def: *def,
            hops_per_second: 0.0,
            floor,
            matrix: HopMatrix::new(&rows),
            simd: level.simd(),
            default_hops_per_second,
            spacing: level.spacing(),
            moving_share: 1.0,
            mean_square_hop: mean_square_hop(level, &rows),
            rows,
            patches: Vec::new(),
        };
        model.set_def(def);
        model
    }

    /// Takes up a def that has the same motion model.
    pub fn set_def(&mut self, def: &WorldDef) {
        self.def = *def;
        self.hops_per_second = def.hops_per_second.into();
        if self.is_flight() {
            let roaming =
                self.default_hops_per_second * (def.roam_speed / WorldDef::default().roam_speed);
            // The upper limit bounds the cost of a level with very short links, at the price that
            // roaming spreads too slowly there.
            let hops = roaming
                .max(least_hops(def, self.spacing))
                .min(MAX_HOPS_PER_SECOND);
            (self.hops_per_second, self.moving_share) = (hops.into(), (roaming / hops).min(1.0));
        }
    }

    pub fn is_flight(&self) -> bool {
        self.def.motion == Motion::Flight
    }

    pub fn has_rare_hops(&self) -> bool {
        self.hops_per_second < f64::from(MIN_ROAMING_HOPS)
    }

    /// Roughly how many seconds belief takes to return to a cleared circle of `radius`, up to
    /// `longest`. The hiding share of the belief counts as taking `longest`.
    pub fn refill_time(&self, radius: f32, longest: f32) -> f32 {
        let spread_rate = self.hops_per_second as f32 * self.moving_share * self.mean_square_hop;
        let roaming = (radius * radius / spread_rate.max(1e-6)).clamp(0.1, longest);
        let hiding = self.def.hide_share * f32::from(self.is_flight());
        roaming + hiding * (longest - roaming)
    }

    /// Rebuilds the `patches` of some `nodes`, which are in rising order, so that belief which would
    /// have crossed a blocked link stays where it is.
    pub fn patch_blocked_links(&mut self, environment: &Environment, nodes: &[u32]) {
        let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else {
            return;
        };
        let is_edited =
            |row: u32| (first..=last).contains(&row) && nodes.binary_search(&row).is_ok();
        self.patches.retain(|patch| !is_edited(patch.0));
        for &node in nodes
            .iter()
            .filter(|&&node| environment.is_blocked_edge_end(node))
        {
            let weight = |to: u32| {
                self.rows[to]
                    .iter()
                    .find(|term| term.0 == node)
                    .map_or(0.0, |term| term.1)
            };
            let blocked = environment.edges()[node]
                .iter()
                .filter(|edge| environment.blocks_target(node, edge.to()));
            let staying: f32 = blocked.map(|edge| weight(edge.to())).sum();
            let open = self.rows[node]
                .iter()
                .filter(|term| !environment.blocks_target(term.0, node));
            self.patches.extend(open.map(|&(from, weight)| {
                (
                    node,
                    from,
                    weight + if from == node { staying } else { 0.0 },
                )
            }));
        }
    }

    pub fn hop(&self, from: &[Lanes], to: &mut [Lanes]) {
        self.matrix.hop(self.simd, from, to, self.floor);
        for row in self.patches.chunk_by(|a, b| a.0 == b.0) {
            let sum: f32 = row
                .iter()
                .map(|&(_, column, weight)| from.as_flattened()[column as usize] * weight)
                .sum();
            to.as_flattened_mut()[row[0].0 as usize] =
                if sum > 0.0 { sum.max(self.floor) } else { 0.0 };
        }
        if self.moving_share < 1.0 {
            let (share, floor) = (self.moving_share, Vec4::splat(self.floor));
            for (to, &from) in to.iter_mut().zip(from) {
                *to = lanes::by_halves(*to, from, |moved, stayed| {
                    let sum = moved * share + stayed * (1.0 - share);
                    Vec4::select(sum.cmpgt(Vec4::ZERO), sum.max(floor), Vec4::ZERO)
                });
            }
        }
    }
}

/// The fewest hops a second under Flight. The belief floor advances one link in each hop, and must
/// outrun any target.
fn least_hops(def: &WorldDef, spacing: f32) -> f32 {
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
    let mut terms = Vec::new();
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
        .map(|edge| (edge.to(), edge.length));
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
