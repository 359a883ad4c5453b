//! Divides a level into storeys that can each be drawn from above.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};
use hunch::Level;

/// A node counts as overlapping another if it is at least this many metres above it.
const HEADROOM: f32 = 1.5;

/// A new storey begins once this many square metres of the current one overlap.
const OVERLAP: f32 = 25.0;

/// The height at which each storey begins, the lowest first.
#[derive(Clone, Debug)]
pub struct Storeys(Vec<f32>);

impl Storeys {
    /// The storeys of some of a level's nodes.
    pub fn new(level: &Level, nodes: &[u32]) -> Self {
        Self(beginnings(level, nodes))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The storey, from 0, of someone whose feet are at `position`.
    pub fn of(&self, position: Vec3) -> usize {
        self.0[1..].partition_point(|&height| height <= position.y)
    }
}

/// The heights at which storeys begin, chosen so that no storey overlaps itself much.
fn beginnings(level: &Level, nodes: &[u32]) -> Vec<f32> {
    let mut nodes: Vec<(Vec3, f32)> = nodes
        .iter()
        .map(|&node| {
            (
                level.positions()[node as usize],
                level.areas()[node as usize],
            )
        })
        .collect();
    nodes.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let (mut heights, mut lowest, mut overlap, mut first_overlap) =
        (vec![f32::MIN], HashMap::new(), 0.0, None);
    let mut index = 0;
    while let Some(&(position, area)) = nodes.get(index) {
        let below = *lowest
            .entry(
                (position.xz() / level.spacing().max(1.0))
                    .floor()
                    .as_ivec2(),
            )
            .or_insert(position.y);
        if position.y - below > HEADROOM {
            overlap += area;
            first_overlap.get_or_insert(index);
        }
        index += 1;
        if overlap > OVERLAP {
            // The whole of the upper floor goes in the new storey, however little of it is over the
            // lower.
            let height = nodes[first_overlap.take().unwrap_or(index - 1)]
                .0
                .y
                .max(position.y - HEADROOM)
                - 0.4;
            let height = height.max(below + 0.5);
            heights.push(height);
            (index, overlap) = (nodes.partition_point(|node| node.0.y < height), 0.0);
            lowest.clear();
        }
    }
    heights
}
