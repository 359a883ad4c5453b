//! Works out exactly what one node sees, in the way that suits the kind of level.

use glam::Vec3;

use super::boxes::Boxes;
use super::caster::Caster;
use super::cells::Cells;
use super::tree;
use super::view::RANGE_SLACK;
use super::{Ground, Level, Wedge, field_of_view};
use crate::base::lanes::LANES;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::base::pace::Pace;
use crate::graph::ExactSearch;

/// One search for the nodes in range serves every eye within this many metres of its centre.
const LEEWAY: f32 = 5.0;

/// The most effort that goes into casting lines without a pause.
const CASTING_EFFORT: usize = 200_000;

enum Method<'a> {
    /// The grid, and each node's cell.
    Shadows(&'a Cells, Vec<(i32, i32)>),
    Links(Box<ExactSearch>),
    Lines(Box<Lines<'a>>),
}

struct Lines<'a> {
    caster: Caster<'a>,
    /// The index of the slices of nodes.
    slices: Boxes,
    centre: Vec3,
    /// The slices within the sight range plus `LEEWAY` of `centre`.
    nearby: Vec<NodeMask>,
}

impl<'a> Lines<'a> {
    async fn new(pace: &Pace, level: &'a Level) -> Self {
        let bounds = |slice: usize| {
            let places = level.positions[LANES * slice..].iter().take(LANES);
            places
                .map(|&place| (place, place))
                .fold(tree::EMPTY, tree::union)
        };
        Self {
            caster: Caster::new(pace, level).await,
            slices: Boxes::new(pace, level.slices.len(), bounds).await,
            centre: Vec3::INFINITY,
            nearby: Vec::new(),
        }
    }

    /// Sets `row` to the nodes that are in range of `node` and that no occluder hides from it.
    async fn cast(&mut self, pace: &Pace, level: &Level, node: u32, row: &mut Vec<NodeMask>) {
        let (from, range) = (level.position(node), level.sight_range * RANGE_SLACK);
        if self.centre.distance(from) > LEEWAY {
            // The next eyes are the next nodes, so the centre is put ahead of this one.
            let ahead = level.positions[node as usize..].iter().take(LANES);
            let centre =
                *(ahead.rev().find(|place| place.distance(from) <= LEEWAY)).unwrap_or(&from);
            let reach = range + 1.01 * LEEWAY;
            row.clear();
            self.slices
                .each_within(centre - reach, centre + reach, |slice| {
                    let count = (level.node_count() - LANES * slice as usize).min(LANES);
                    row.push(NodeMask::new(slice as usize, u8::MAX >> (LANES - count)));
                });
            level.narrow(row, centre, &[Wedge::all_round(reach)], &mut self.nearby);
            bytemuck::cast_slice_mut::<_, u32>(&mut self.nearby).sort_unstable();
            self.centre = centre;
            pace.spend(15 * row.len()).await;
        }
        level.narrow(&self.nearby, from, &[Wedge::all_round(range)], row);
        let mut done = 0;
        while done < row.len() {
            let (count, effort) = self
                .caster
                .keep_visible(node, &mut row[done..], CASTING_EFFORT);
            done += count;
            pace.spend(effort).await;
        }
    }
}

pub(super) struct Lookout<'a> {
    level: &'a Level,
    method: Method<'a>,
    seen: NodeSet,
}

impl<'a> Lookout<'a> {
    pub async fn new(pace: &Pace, level: &'a Level) -> Self {
        let method = match &level.ground {
            Ground::Grid(cells) => Method::Shadows(cells, cells.floor_cells(pace).await),
            Ground::Bare | Ground::Unknown => Method::Links(Box::new(level.exact_search())),
            Ground::Walled | Ground::Navmesh => {
                Method::Lines(Box::new(Lines::new(pace, level).await))
            }
        };
        let seen = NodeSet::new(level.node_count());
        Self {
            level,
            method,
            seen,
        }
    }

    pub async fn free(self, pace: &Pace) {
        if let Method::Lines(lines) = self.method {
            lines.caster.free(pace).await;
        }
    }

    /// Sets `row` to the nodes that `node` sees, in slice order.
    pub async fn look_from(&mut self, pace: &Pace, node: u32, row: &mut Vec<NodeMask>) {
        let (level, seen) = (self.level, &mut self.seen);
        let range = level.sight_range * RANGE_SLACK;
        seen.clear();
        match &mut self.method {
            Method::Shadows(cells, places) => {
                let mut count = 0;
                field_of_view::cast(cells, places[node as usize], range / cells.size, |other| {
                    count += 1;
                    seen.insert(other);
                });
                pace.spend(10 * count).await;
            }
            Method::Links(search) => {
                seen.insert(node);
                level.see_along_links(node, range, search, seen);
                let effort = 2000 * seen.node_masks().count();
                pace.spend(effort).await;
            }
            Method::Lines(lines) => {
                lines.cast(pace, level, node, row).await;
                row.iter().for_each(|&nodes| seen.add(nodes));
                // A graph's floor patches are only guesses, and must not hide one end of a stair
                // from the other. So linked nodes always see each other.
                if matches!(level.ground, Ground::Walled) {
                    let linked = level.edges[node].iter().filter(|edge| edge.ordinary());
                    (linked.filter(|edge| edge.length <= range))
                        .for_each(|edge| seen.insert(edge.to()));
                }
            }
        }
        seen.insert(node);
        seen.sort();
        row.clear();
        row.extend(seen.node_masks());
        pace.spend(30 * row.len()).await;
    }
}
