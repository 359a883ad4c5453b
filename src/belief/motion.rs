//! How guards suppose that an unseen target moves.

use super::TINY;
use super::hop::HopMatrix;
use crate::base::lanes::Lanes;
use crate::base::math::quantile;
use crate::base::rows::Rows;
use crate::environment::Environment;
use crate::level::Level;
use crate::settings::{MAX_HOPS_PER_SECOND, Motion, WorldDef};

/// Under Flight, the least belief in any node that the target could have reached unseen.
const FLIGHT_FLOOR: f32 = 1e-9;

/// The most of its belief that a node gives away in one hop. Giving all would make it flood.
const MAX_LEAVING: f32 = 0.9;

/// The fewest hops a second under Flight.
const MIN_ROAMING_HOPS: f32 = 8.0;

/// A motion model, worked out for one level.
pub(crate) struct MotionModel {
    pub def: WorldDef,
    pub hops_per_second: f64,
    pub floor: f32,
    rows: Rows<(u32, f32)>,
    matrix: HopMatrix,
    pub simd: fearless_simd::Level,
    /// The mean square of how far what roams has moved after a second, in square metres.
    spread_rate: f32,
    /// The rows that barred links change, as `(row, column, weight)`. They are few, so they are
    /// simply done again after the matrix has had its turn, and locking a door costs next to
    /// nothing.
    patches: Vec<(u32, u32, f32)>,
}

impl MotionModel {
    pub fn new(level: &Level, def: &WorldDef) -> Self {
        let (rows, hops_per_second, floor) = match def.motion {
            Motion::EqualSplit => (equal_split(level), def.hops_per_second, TINY),
            Motion::Flight => {
                let (rows, hops_per_second) = roaming(level, def);
                (rows, hops_per_second, FLIGHT_FLOOR)
            }
        };
        let (matrix, simd) = (HopMatrix::new(&rows), level.simd());
        let spread_rate = hops_per_second * mean_square_hop(level, &rows);
        Self {
            def: *def,
            hops_per_second: hops_per_second.into(),
            floor,
            rows,
            matrix,
            simd,
            spread_rate,
            patches: Vec::new(),
        }
    }

    pub fn is_flight(&self) -> bool {
        self.def.motion == Motion::Flight
    }

    pub fn has_rare_hops(&self) -> bool {
        self.hops_per_second < f64::from(MIN_ROAMING_HOPS)
    }

    /// How many seconds a look at all within `radius` stays true, if that is under `longest`.
    pub fn refill_time(&self, radius: f32, longest: f32) -> f32 {
        let roaming = (radius * radius / self.spread_rate.max(1e-6)).clamp(0.1, longest);
        let hiding = self.def.hide_share * f32::from(self.is_flight());
        roaming + hiding * (longest - roaming)
    }

    /// Makes what would have taken a barred link stay where it is.
    pub fn patch_blocked_links(&mut self, environment: &Environment) {
        self.patches.clear();
        for node in environment
            .blocked_edge_ends()
            .node_masks()
            .flat_map(|node_mask| node_mask.nodes())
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
    }
}

/// In square metres, over all the nodes.
fn mean_square_hop(level: &Level, rows: &Rows<(u32, f32)>) -> f32 {
    let into = |to: u32| {
        let square = move |from: u32| level.position(from).distance_squared(level.position(to));
        (rows[to].iter()).map(move |&(from, weight)| f64::from(weight * square(from)))
    };
    (level.nodes().flat_map(into).sum::<f64>() / level.node_count() as f64) as f32
}

/// The matrix of a chain in which `shares` lists, for each node, where its belief goes. The rest
/// stays.
fn chain(shares: &Rows<(u32, f32)>) -> Rows<(u32, f32)> {
    let mut terms = Vec::new();
    for from in 0..shares.len() as u32 {
        // Kept clear of zero so that its product with the least belief is still a normal float.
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

/// The links from `node`, with their lengths, less those that cut across a right angle or wider of
/// two others (which leaves the Gabriel graph). Diagonals would carry flow in open floor that a
/// doorway cannot.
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

/// Diffusion by finite volumes. Flow along a link is the same both ways at equal belief per square
/// metre, so belief settles by floor area, and it falls with the square of the link's length, so
/// spacing does not matter.
fn roaming(level: &Level, def: &WorldDef) -> (Rows<(u32, f32)>, f32) {
    /// How far a roaming target walks before it changes its mind, in metres.
    const STROLL: f32 = 6.0;
    let square_metres_per_second = 2.0 * def.roam_speed * STROLL;
    let links: Rows<(u32, f32)> = level
        .nodes()
        .map(|node| direct_links(level, node))
        .collect();
    // A corridor is one link each way, but spreads along itself like one axis of a lattice with
    // four.
    let area_per_link = |node: u32| level.area(node) / links[node].len().max(4) as f32;
    let rate = |from: u32, (to, length): (u32, f32)| {
        square_metres_per_second * area_per_link(from).min(area_per_link(to))
            / (length * length * level.area(from))
    };
    let leaving: Vec<f32> = level
        .nodes()
        .map(|node| links[node].iter().map(|&link| rate(node, link)).sum())
        .collect();

    // The floor moves a link a hop, and must outrun any target. The upper limit bounds the cost of
    // a level with very short links, on which roaming then spreads too slowly.
    let hops_per_second = (quantile(leaving.clone(), 0.9).unwrap_or(0.0) / MAX_LEAVING)
        .max(3.0 * def.target_speed / level.spacing())
        .clamp(MIN_ROAMING_HOPS, MAX_HOPS_PER_SECOND);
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
