//! Groups a navmesh's pieces into *patches*, each of which becomes a node, and finds the ways between them.
//!
//! The pieces that touch within one square of the lattice make a patch. So each node has its true
//! floor area, two storeys or the two sides of a thin wall get separate nodes, and every connection
//! survives, however narrow. Doorways that are close together stay separate ways, since a game may lock one of them.

use glam::Vec3;
use smallvec::SmallVec;

use super::cut::{Contact, Piece};
use super::estimate::check_nodes;
use super::grading::Square;
use crate::base::error::Result;
use crate::base::pace::Pace;
use crate::level::solids::Solids;
use crate::level::{Groups, Node};

/// A patch with less than this share of a cell's area is a *scrap*. It is merged into a neighbour,
/// unless it is needed as a way through.
pub(super) const SCRAP: f32 = 0.3;

/// The effort of testing one straight walk against the borders.
pub(super) const WALK_EFFORT: usize = 120;

/// How many times a patch may be divided. A third time saves hardly any more doorways.
const DIVISIONS: u8 = 2;

/// The most ways between two patches, which bounds the cost of a row of railings.
const MAX_OPENINGS: usize = 4;

pub(super) struct Patch {
    pub square: Square,
    pub node: Node,
    /// Whether it is known to have no doorway, because it is on open ground or fills its square.
    is_plain: bool,
    /// Its neighbours in rising order, each with a point on the floor where the two meet. A neighbour
    /// comes once for each opening between them.
    pub ways: SmallVec<[(u32, Vec3); 4]>,
}

impl Patch {
    pub fn ways_to(&self, other: u32) -> impl Iterator<Item = Vec3> {
        (self.ways.iter()).filter_map(move |way| (way.0 == other).then_some(way.1))
    }

    pub fn leads_to(&self, other: u32) -> bool {
        self.ways_to(other).next().is_some()
    }

    pub fn neighbours(&self) -> impl Iterator<Item = u32> {
        self.ways.iter().map(|way| way.0)
    }
}

fn patch(pieces: &[Piece], members: &[u32], walkway: &Solids, spacing: f32) -> Patch {
    let parts = || members.iter().map(|&member| pieces[member as usize]);
    let largest = parts()
        .max_by_key(|piece| piece.area.to_bits())
        .expect("a group has a member");
    let area: f32 = parts().map(|piece| piece.area).sum();
    let mut centre = largest.centre
        + parts()
            .map(|piece| (piece.centre - largest.centre) * (piece.area / area))
            .sum::<Vec3>();
    // The centroid of a wide patch on a hill is under the ground, and in a hollow it is above it.
    if largest.square.is_open_ground {
        centre.y += (walkway.floor_below(centre + Vec3::Y, 2.0)).map_or(0.0, |gap| 1.0 - gap);
    }
    // The centroid of an L-shaped patch may be off the floor. The centre of the largest piece is
    // used then.
    let is_on_floor = members.len() == 1 || walkway.clear_walk(largest.centre, centre, 0.0);
    let position = if is_on_floor { centre } else { largest.centre };
    Patch {
        square: largest.square,
        node: Node { position, area },
        is_plain: largest.square.is_open_ground || area > 0.99 * spacing * spacing,
        ways: SmallVec::new(),
    }
}

/// Makes a patch of each group of pieces that touch within a square, and have the same number in `parts`. Also
/// returns each piece's patch.
async fn group(
    pace: &Pace,
    (pieces, contacts): (&[Piece], &[Contact]),
    parts: &[u8],
    walkway: &Solids,
    spacing: f32,
) -> Result<(Vec<Patch>, Vec<u32>)> {
    let mut groups = Groups::new(pieces.len());
    pace.each(contacts.len(), 15, |index| {
        let (a, b, _) = contacts[index];
        let kind = |piece: u32| (pieces[piece as usize].square, parts[piece as usize]);
        if kind(a) == kind(b) {
            groups.join(a, b);
        }
    })
    .await;
    let mut patch_of = Vec::with_capacity(pieces.len());
    let mut areas = Vec::with_capacity(pieces.len());
    pace.each(pieces.len(), 25, |piece| {
        let first = patch_of.get(groups.first(piece as u32) as usize).copied();
        let patch = first.unwrap_or(areas.len() as u32);
        areas.extend(first.is_none().then_some(0.0));
        areas[patch as usize] += pieces[piece].area;
        patch_of.push(patch);
    })
    .await;
    // Patches take far more memory than pieces, so the limit on nodes is checked before they are
    // made. The estimate assumes that merging scraps removes at most half of the patches.
    let large = areas
        .iter()
        .filter(|&&area| area > SCRAP * spacing * spacing)
        .count();
    check_nodes(large.max(areas.len() / 2))?;

    let member = |piece: usize| (patch_of[piece], piece as u32);
    let members = pace.group(areas.len(), pieces.len(), &member).await;
    let mut patches = Vec::with_capacity(areas.len());
    for index in 0..areas.len() as u32 {
        let patch = patches.push_mut(patch(pieces, &members[index], walkway, spacing));
        let lookups = 1 + 2 * usize::from(patch.square.is_open_ground);
        pace.spend(lookups * WALK_EFFORT + 30 * members[index].len())
            .await;
    }
    Ok((patches, patch_of))
}

/// Whether two patches need no new way at `point`, because they have one through the same opening.
fn has_way(walkway: &Solids, patches: &[Patch], [a, b]: [u32; 2], point: Vec3) -> bool {
    let [first, second] = [a, b].map(|patch| &patches[patch as usize]);
    // A pillar between two openings stands on the line that joins them, or hides its middle from a node.
    let is_same = |known: Vec3| {
        let sees_middle =
            |it: &Patch| walkway.clear_walk(it.node.position, known.midpoint(point), 0.0);
        walkway.clear_walk(known, point, 0.0) && sees_middle(first) && sees_middle(second)
    };
    let most = match first.is_plain && second.is_plain {
        true => 1,
        false => MAX_OPENINGS,
    };
    first.ways_to(b).count() >= most || first.ways_to(b).any(is_same)
}

fn connect(walkway: &Solids, patches: &mut [Patch], a: u32, b: u32, point: Vec3) {
    if a == b || has_way(walkway, patches, [a, b], point) {
        return;
    }
    for (from, to) in [(a, b), (b, a)] {
        let ways = &mut patches[from as usize].ways;
        ways.insert(ways.partition_point(|way| way.0 <= to), (to, point));
    }
}

pub(super) fn is_clear(walkway: &Solids, patches: &[Patch], a: u32, b: u32) -> bool {
    let [from, to] = [a, b].map(|patch| patches[patch as usize].node.position);
    // A line between two nodes that both lie on borders can leave the mesh without crossing one.
    walkway.clear_walk(from, to, 0.0) && walkway.has_floor_at(from.midpoint(to))
}

/// Merges a scrap into the nearest larger neighbour from which a guard can walk straight to all the scrap's
/// other neighbours, if it has one. A merged scrap is left with an area of 0.
fn fold_scrap(walkway: &Solids, patches: &mut [Patch], scrap: u32) {
    let own = &patches[scrap as usize];
    // Two ways to one neighbour pass either side of an obstacle, and merging would make them one.
    if own.ways.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return;
    }
    let serves = |&receiver: &u32| {
        let patch = &patches[receiver as usize];
        let reaches = |&(other, point): &(u32, Vec3)| {
            other == receiver
                || has_way(walkway, patches, [receiver, other], point)
                || !patch.leads_to(other) && is_clear(walkway, patches, receiver, other)
        };
        patch.node.area > own.node.area && own.ways.iter().all(reaches)
    };
    // The largest would grow with each scrap, and go on to take all those along a wall.
    let distance = |&receiver: &u32| {
        let position = patches[receiver as usize].node.position;
        position.distance_squared(own.node.position).to_bits()
    };
    let Some(receiver) = own.neighbours().filter(serves).min_by_key(distance) else {
        return;
    };
    patches[receiver as usize].node.area += std::mem::take(&mut patches[scrap as usize].node.area);
    for (other, point) in std::mem::take(&mut patches[scrap as usize].ways) {
        patches[other as usize].ways.retain(|way| way.0 != scrap);
        connect(walkway, patches, receiver, other, point);
    }
}

/// `walkway` holds the navmesh's floors and the fences on its borders.
pub(super) async fn patches(
    pace: &Pace,
    cut @ (pieces, contacts): (&[Piece], &[Contact]),
    walkway: &Solids,
    spacing: f32,
) -> Result<Vec<Patch>> {
    let mut parts = vec![0; pieces.len()];
    let (mut patches, mut patch_of) = group(pace, cut, &parts, walkway, spacing).await?;

    // A patch may wind round the end of a wall, in by one doorway and out by another. So it is divided
    // where its node has no straight walk to a piece's contact.
    for division in 0..DIVISIONS {
        let mut is_divided = false;
        for &(a, b, point) in contacts {
            let mut effort = 10;
            for piece in [a as usize, b as usize] {
                let patch = &patches[patch_of[piece] as usize];
                if !patch.is_plain && !walkway.clear_walk(patch.node.position, point, 0.0) {
                    parts[piece] |= 1 << division;
                    is_divided = true;
                }
                effort += usize::from(!patch.is_plain) * WALK_EFFORT;
            }
            pace.spend(effort).await;
        }
        if !is_divided {
            break;
        }
        pace.free(patches).await;
        (patches, patch_of) = group(pace, cut, &parts, walkway, spacing).await?;
    }

    pace.each(contacts.len(), WALK_EFFORT / 2, |index| {
        let (a, b, point) = contacts[index];
        let [a, b] = [a, b].map(|piece| patch_of[piece as usize]);
        connect(walkway, &mut patches, a, b, point);
    })
    .await;
    for index in 0..patches.len() {
        let (is_scrap, ways) = (
            patches[index].node.area < SCRAP * spacing * spacing,
            patches[index].ways.len(),
        );
        if is_scrap {
            fold_scrap(walkway, &mut patches, index as u32);
        }
        pace.spend(10 + usize::from(is_scrap) * ways * ways * WALK_EFFORT)
            .await;
    }
    Ok(patches)
}
