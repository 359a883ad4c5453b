//! Where the player can go: a graph of *spots*. The level's nodes come first, under their own numbers. Long
//! links get spots along them, so that the middle of a corridor is not missed among sparse waypoints.

use std::collections::HashMap;

use glam::Vec3;
use hunch::World;

use crate::flood::Flood;

/// A link of more than this many metres is cut into pieces. The second figure is for a node that has
/// `LATTICE_LINKS`, since its neighbours cover the floor round it.
const LONG_LINK: [f32; 2] = [2.5, 6.5];
const LATTICE_LINKS: usize = 6;
/// The pieces are at most this many metres long, unless that would take more than `MOST_PIECES`.
const PIECE: f32 = 2.0;
const MOST_PIECES: u32 = 32;

#[derive(Clone, Copy)]
pub struct Way {
    pub to: u32,
    pub metres: f32,
}

pub struct Ways {
    positions: Vec<Vec3>,
    onward: Vec<Vec<Way>>,
    backward: Vec<Vec<Way>>,
    /// Every spot, in order of X.
    along_x: Vec<u32>,
}

impl Ways {
    pub fn new(world: &World) -> Self {
        let (level, inspection) = (world.level(), world.inspect());
        let mut positions = level.positions().to_vec();
        let (mut ways, mut first_spots) = (Vec::new(), HashMap::new());
        for (node, links) in (0_u32..).zip(inspection.target_links()) {
            let links = Vec::from_iter(links);
            for &(to, metres) in &links {
                let pair = [node.min(to), node.max(to)];
                let [low, high] = pair.map(|end| positions[end as usize]);
                let is_cut = metres > LONG_LINK[usize::from(links.len() >= LATTICE_LINKS)];
                let pieces = ((low.distance(high) / PIECE).ceil() as u32).clamp(1, MOST_PIECES);
                let mut chain = Vec::from(pair);
                if is_cut {
                    let first = *first_spots.entry(pair).or_insert_with(|| {
                        let first = positions.len() as u32;
                        positions.extend(
                            (1..pieces).map(|it| low.lerp(high, it as f32 / pieces as f32)),
                        );
                        first
                    });
                    chain.splice(1..1, first..first + pieces - 1);
                }
                if node > to {
                    chain.reverse();
                }
                let metres = metres / (chain.len() - 1) as f32;
                ways.extend(chain.windows(2).map(|ends| (ends[0], ends[1], metres)));
            }
        }
        let mut onward = vec![Vec::new(); positions.len()];
        let mut backward = onward.clone();
        for (from, to, metres) in ways {
            onward[from as usize].push(Way { to, metres });
            backward[to as usize].push(Way { to: from, metres });
        }
        let mut along_x = Vec::from_iter(0..positions.len() as u32);
        along_x.sort_by(|&a, &b| positions[a as usize].x.total_cmp(&positions[b as usize].x));
        Self {
            positions,
            onward,
            backward,
            along_x,
        }
    }

    pub fn count(&self) -> usize {
        self.positions.len()
    }

    pub fn position(&self, spot: u32) -> Vec3 {
        self.positions[spot as usize]
    }

    pub fn from(&self, spot: u32) -> &[Way] {
        &self.onward[spot as usize]
    }

    /// The ways that lead to a spot, each with the spot that it comes from.
    pub fn towards(&self, spot: u32) -> &[Way] {
        &self.backward[spot as usize]
    }

    /// The spots within `metres` of a place, in a straight line.
    pub fn near(&self, place: Vec3, metres: f32) -> impl Iterator<Item = u32> {
        let index = |x: f32| self.along_x.partition_point(|&it| self.position(it).x < x);
        let strip = &self.along_x[index(place.x - metres)..index(place.x + metres)];
        (strip.iter().copied())
            .filter(move |&it| self.position(it).distance_squared(place) <= metres * metres)
    }

    /// The metres to each spot from the nearest of `sources`.
    pub fn distances_from(&self, sources: impl IntoIterator<Item = u32>) -> Vec<f32> {
        self.distances(sources, &self.onward)
    }

    /// The metres from each spot to the nearest of `goals`.
    pub fn distances_to(&self, goals: impl IntoIterator<Item = u32>) -> Vec<f32> {
        self.distances(goals, &self.backward)
    }

    fn distances(&self, sources: impl IntoIterator<Item = u32>, ways: &[Vec<Way>]) -> Vec<f32> {
        let mut flood = Flood::new(self.count());
        (sources.into_iter()).for_each(|spot| flood.offer(spot, spot, 0.0, 0.0));
        while let Some((spot, metres)) = flood.settle() {
            for way in &ways[spot as usize] {
                flood.offer(way.to, spot, metres + way.metres, 0.0);
            }
        }
        flood.into_metres()
    }
}
