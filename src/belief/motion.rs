//! How guards suppose that an unseen target moves.

use super::TINY;
use super::hop::HopMatrix;
use crate::error::{Result, check_range};
use crate::level::Level;
use crate::math::quantile;
use crate::rows::Rows;

/// Under Flight, the least belief in any node that the target could have reached unseen.
const FLIGHT_FLOOR: f32 = 1e-9;

/// The most of its belief that a node gives away in one hop. Giving all would make it ripple.
const MAX_LEAVING: f32 = 0.9;

/// Bounds the cost of a level with very short links, on which roaming then spreads too slowly.
const MAX_HOPS_PER_SECOND: f32 = 120.0;

/// How guards suppose that an unseen target moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Motion {
    /// It runs for cover along shortest paths, then hides or roams. The spacing of nodes does not
    /// matter.
    #[default]
    Flight = 0,
    /// At each hop a node shares its belief equally among itself and its neighbours. Simple, but it
    /// lags far behind anyone who runs.
    EqualSplit = 1,
}

/// What the guards of a world assume about their targets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct WorldDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// The motion model. Default Flight.
    pub motion: Motion,
    /// Flight: how fast a fleeing target runs. Metres a second, 0.1 to 50, default 4. Set it to the
    /// player's sprint. Raise it and guards look farther afield sooner.
    pub run_speed: f32,
    /// Flight: how far a long run takes it. Metres, 1 to 500, default 45. Raise it and guards give
    /// less time to the rooms next door and more to distant ones.
    pub run_distance: f32,
    /// Flight: the share of runs that end in hiding rather than roaming. 0 to 1, default 0.4. Raise
    /// it and guards check more corners and come back less to what they have cleared.
    pub hide_share: f32,
    /// Flight: how long a target stays hidden before it moves on. Seconds, 1 to 10000, default 100.
    /// Raise it and guards trust a cleared room for longer.
    pub hide_time: f32,
    /// Flight: how fast a target moves once it has stopped running. Metres a second, 0.1 to 10,
    /// default 1.5. Raise it and guards doubt a cleared room sooner.
    pub roam_speed: f32,
    /// Equal split: how often belief hops along the links. Per second, 0.1 to 120, default 16.
    /// Raise it and guards look farther afield sooner.
    pub hops_per_second: f32,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            motion: Motion::Flight,
            run_speed: 4.0,
            run_distance: 45.0,
            hide_share: 0.4,
            hide_time: 100.0,
            roam_speed: 1.5,
            hops_per_second: 16.0,
        }
    }
}

impl WorldDef {
    fn check(&self) -> Result<()> {
        check_range("def.run_speed", self.run_speed, 0.1..=50.0)?;
        check_range("def.run_distance", self.run_distance, 1.0..=500.0)?;
        check_range("def.hide_share", self.hide_share, 0.0..=1.0)?;
        check_range("def.hide_time", self.hide_time, 1.0..=10_000.0)?;
        check_range("def.roam_speed", self.roam_speed, 0.1..=10.0)?;
        check_range(
            "def.hops_per_second",
            self.hops_per_second,
            0.1..=MAX_HOPS_PER_SECOND,
        )
    }
}

/// A motion model, worked out for one level.
pub(crate) struct Model {
    pub def: WorldDef,
    pub matrix: HopMatrix,
    pub hops_per_second: f64,
    pub floor: f32,
}

impl Model {
    pub fn new(level: &Level, def: &WorldDef) -> Result<Self> {
        def.check()?;
        let (rows, hops_per_second, floor) = match def.motion {
            Motion::EqualSplit => (equal_split(level), def.hops_per_second, TINY),
            Motion::Flight => {
                let (rows, hops_per_second) = roaming(level, def);
                (rows, hops_per_second, FLIGHT_FLOOR)
            }
        };
        Ok(Self {
            def: *def,
            matrix: HopMatrix::new(&rows),
            hops_per_second: hops_per_second.into(),
            floor,
        })
    }

    pub fn is_flight(&self) -> bool {
        self.def.motion == Motion::Flight
    }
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
        level.target_edges(node).map(move |edge| (edge.to, share))
    };
    chain(&level.nodes().map(shares).collect())
}

/// The links from `node`, with their lengths, less those that cut across a right angle or wider of
/// two others (which leaves the Gabriel graph). Diagonals would carry flow in open floor that a
/// doorway cannot.
fn direct_links(level: &Level, node: u32) -> impl Iterator<Item = (u32, f32)> {
    let links = level.target_edges(node).map(|edge| (edge.to, edge.length));
    links.filter(move |&(to, length)| {
        !level
            .target_edges(node)
            .filter(|first| first.length < 0.99 * length)
            .any(|first| {
                let room = 1.01 * length * length - first.length * first.length;
                level.target_edges(first.to).any(|second| {
                    second.to == to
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

    // The floor moves a link a hop, and must outrun any target.
    let hops_per_second = (quantile(leaving.clone(), 0.9).unwrap_or(0.0) / MAX_LEAVING)
        .max(3.0 * def.run_speed / level.spacing())
        .clamp(8.0, MAX_HOPS_PER_SECOND);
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
