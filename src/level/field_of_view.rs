//! Exact field of view on a grid, by casting shadows outwards through each of the eight octants.
//!
//! A cell is visible if the line between the two centres touches no wall, not even at a corner.
//! That rule is symmetric, and it also decides whether a diagonal step is allowed. Slopes are kept
//! as fractions, so nothing is rounded.

use super::cells::{Cells, GAP};
use crate::graph::NO_NODE;

/// A fraction within an octant: the sideways distance over the outward distance, which is positive.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    fn below(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }
}

/// A range of slopes, without its two ends, that no wall has blocked before row `depth`.
#[derive(Clone, Copy)]
struct Beam {
    low: Slope,
    high: Slope,
    depth: i32,
}

/// Visits the node of every cell in view of `(x, y)` within `range` cells, some of them twice.
pub(super) fn cast(cells: &Cells, (x, y): (i32, i32), range: f32, mut visit: impl FnMut(u32)) {
    let mut beams = Vec::new();
    for octant in 0..8 {
        // The node or the gap in a cell that is not wall.
        let node = |depth: i32, side: i32| {
            let (dx, dy) = if octant & 1 == 0 {
                (depth, side)
            } else {
                (side, depth)
            };
            let entry = cells.entry(
                if octant & 2 == 0 { x + dx } else { x - dx },
                if octant & 4 == 0 { y + dy } else { y - dy },
            );
            (entry != NO_NODE).then_some(entry)
        };
        // The first beam is a little wider than the octant, so that it includes both borders.
        beams.push(Beam {
            low: Slope(-1, 1 << 14),
            high: Slope(1 + (1 << 14), 1 << 14),
            depth: 1,
        });
        while let Some(Beam {
            mut low,
            high,
            depth,
        }) = beams.pop()
        {
            if depth as f32 > range {
                continue;
            }
            let first = (low.0 * depth / low.1 - 1).max(0);
            let last = (high.0 * depth / high.1 + 2).min(depth);
            let entering = low;
            for side in first..=last {
                let centre = Slope(side, depth);
                if let Some(seen) = node(depth, side) {
                    // The diagonal runs through the corners of the two cells that flank it.
                    let grazed =
                        side == depth && node(depth, side - 1).and(node(depth - 1, side)).is_none();
                    let in_range = ((depth * depth + side * side) as f32) <= range * range;
                    if entering.below(centre)
                        && centre.below(high)
                        && in_range
                        && !grazed
                        && seen != GAP
                    {
                        visit(seen);
                    }
                    continue;
                }
                let shadow = (
                    Slope(2 * side - 1, 2 * depth + 1),
                    Slope(2 * side + 1, 2 * depth - 1),
                );
                let until = if shadow.0.below(high) { shadow.0 } else { high };
                if low.below(until) {
                    beams.push(Beam {
                        low,
                        high: until,
                        depth: depth + 1,
                    });
                }
                if low.below(shadow.1) {
                    low = shadow.1;
                }
            }
            // A wall just past the diagonal hides the diagonal itself from here on.
            let flanked = node(depth - 1, depth).is_none() && Slope(1, 1).below(high);
            let high = if flanked { Slope(1, 1) } else { high };
            if low.below(high) {
                beams.push(Beam {
                    low,
                    high,
                    depth: depth + 1,
                });
            }
        }
    }
}
