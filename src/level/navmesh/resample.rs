//! Nodes and links from a mended navmesh.
//!
//! A lattice of squares cuts every triangle into pieces. The pieces that touch within one square
//! make a *patch*, and each patch becomes a node. So each node has its true floor area, two storeys
//! or the two sides of a thin wall get separate nodes, and every connection survives, however narrow.

use glam::Vec3;
use smallvec::SmallVec;

use super::cut::{self, Piece};
use super::estimate::check_nodes;
use super::grading::{Grading, Square};
use super::mend::Floor;
use crate::base::error::{MAX_COORDINATE, Result};
use crate::base::pace::Pace;
use crate::base::sorting::{pack, signed};
use crate::level::graph::{MAX_AREA, MIN_AREA};
use crate::level::solids::Solids;
use crate::level::sparse::Sparse;
use crate::level::{Groups, Link, Node};

/// A patch with less than this share of a cell's area is a *scrap*. It is merged into a neighbour,
/// unless it is needed as a way through.
pub(super) const SCRAP: f32 = 0.3;

/// The effort of testing one link against the borders.
const LINK_EFFORT: usize = 120;

/// The neighbours of a patch in rising order, each with a point on the floor where the two meet.
#[derive(Default)]
struct Ways(SmallVec<[(u32, Vec3); 4]>);

impl Ways {
    fn find(&self, patch: u32) -> std::result::Result<usize, usize> {
        self.0.binary_search_by_key(&patch, |way| way.0)
    }

    fn lead_to(&self, patch: u32) -> bool {
        self.find(patch).is_ok()
    }

    fn patches(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|way| way.0)
    }
}

struct Patch {
    square: Square,
    node: Node,
    ways: Ways,
}

pub(super) struct Resampled {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub sparse: Sparse,
}

fn patch(pieces: &[Piece], members: &[u32], walkway: &Solids) -> Patch {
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
        ways: Ways::default(),
    }
}

/// Makes a patch of each group of pieces. Also returns each piece's patch.
async fn patches(
    pace: &Pace,
    pieces: &[Piece],
    mut groups: Groups,
    walkway: &Solids,
    least_area: f32,
) -> Result<(Vec<Patch>, Vec<u32>)> {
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
    let large = areas.iter().filter(|&&area| area > least_area).count();
    check_nodes(large.max(areas.len() / 2))?;

    let member = |piece: usize| (patch_of[piece], piece as u32);
    let members = pace.group(areas.len(), pieces.len(), &member).await;
    let mut patches = Vec::with_capacity(areas.len());
    for index in 0..areas.len() as u32 {
        let patch = patches.push_mut(patch(pieces, &members[index], walkway));
        let lookups = 1 + 2 * usize::from(patch.square.is_open_ground);
        pace.spend(lookups * LINK_EFFORT + 30 * members[index].len())
            .await;
    }
    Ok((patches, patch_of))
}

fn connect(patches: &mut [Patch], a: u32, b: u32, point: Vec3) {
    for (from, to) in [(a, b), (b, a)] {
        let ways = &mut patches[from as usize].ways;
        if let (Err(place), true) = (ways.find(to), a != b) {
            ways.0.insert(place, (to, point));
        }
    }
}

fn is_clear(walkway: &Solids, patches: &[Patch], a: u32, b: u32) -> bool {
    let [from, to] = [a, b].map(|patch| patches[patch as usize].node.position);
    // A line between two nodes that both lie on borders can leave the mesh without crossing one.
    walkway.clear_walk(from, to, 0.0) && walkway.has_floor_at(from.midpoint(to))
}

/// Merges a scrap into a larger neighbour from which a guard can walk straight to all the scrap's
/// other neighbours, if it has one. A merged scrap is left with an area of 0.
fn fold_scrap(walkway: &Solids, patches: &mut [Patch], scrap: u32) {
    let Patch { node, ways, .. } = &patches[scrap as usize];
    let serves = |&receiver: &u32| {
        let reaches = |other: u32| {
            other == receiver
                || patches[receiver as usize].ways.lead_to(other)
                || is_clear(walkway, patches, receiver, other)
        };
        patches[receiver as usize].node.area > node.area && ways.patches().all(reaches)
    };
    let size = |&receiver: &u32| patches[receiver as usize].node.area.to_bits();
    let Some(receiver) = ways.patches().filter(serves).max_by_key(size) else {
        return;
    };
    patches[receiver as usize].node.area += std::mem::take(&mut patches[scrap as usize].node.area);
    for (other, point) in std::mem::take(&mut patches[scrap as usize].ways).0 {
        patches[other as usize].ways.0.retain(|way| way.0 != scrap);
        connect(patches, receiver, other, point);
    }
}

/// The patches that have area, in the order of their nodes.
///
/// The vector code is fastest if neighbours have consecutive numbers. So dense nodes go row by row,
/// and by storey within a row. Sparse ones go along bands two blocks wide, so that the eight of a
/// slice lie close together and a view takes few slices.
async fn numbering(pace: &Pace, patches: &[Patch], block: i32) -> Vec<u32> {
    let mut keys = Vec::with_capacity(patches.len());
    pace.each(patches.len(), 30, |index| {
        let Patch { square, node, .. } = &patches[index];
        let (row, storey) = match square.is_open_ground {
            true => (square.corner.y & !(2 * block - 1), i32::MIN),
            false => (square.corner.y, (node.position.y / 2.5).round() as i32),
        };
        let parts = [
            signed(row),
            signed(storey),
            signed(square.corner.x),
            index as u32,
        ];
        keys.extend((node.area > 0.0).then_some(pack(parts)));
    })
    .await;
    pace.sort(&mut keys).await;
    pace.map(keys.len(), 4, |place| keys[place] as u32).await
}

/// Sets `diagonals` to the patches in the next rows that touch `patch` only at a corner.
fn find_diagonals(patches: &[Patch], patch: &Patch, diagonals: &mut Vec<u32>) {
    let (low, high) = (patch.square.corner, patch.square.far_corner());
    let is_diagonal = |&other: &u32| {
        let square = patches[other as usize].square;
        square.corner.y == high.y
            && (square.corner.x == high.x || square.far_corner().x == low.x)
            && !patch.ways.lead_to(other)
    };
    let two_steps = (patch.ways.patches()).flat_map(|next| patches[next as usize].ways.patches());
    diagonals.clear();
    diagonals.extend(two_steps.filter(is_diagonal));
    diagonals.sort_unstable();
    diagonals.dedup();
}

/// `walkway` holds the navmesh's floors and the fences on its borders.
pub(super) async fn resample(
    pace: &Pace,
    floor: &Floor,
    grading: &mut Grading<'_>,
    walkway: &Solids,
) -> Result<Resampled> {
    let least_area = SCRAP * grading.spacing * grading.spacing;
    let pieces = cut::pieces(pace, floor, grading).await;
    let (groups, contacts) = cut::contacts(pace, floor, grading, &pieces).await;
    let (mut patches, patch_of) =
        patches(pace, pieces.items(), groups, walkway, least_area).await?;
    pace.free(pieces.into_items()).await;
    pace.each(contacts.len(), 40, |index| {
        let (a, b, point) = contacts[index];
        connect(
            &mut patches,
            patch_of[a as usize],
            patch_of[b as usize],
            point,
        );
    })
    .await;
    pace.free(contacts).await;
    for index in 0..patches.len() {
        let (is_scrap, ways) = (
            patches[index].node.area < least_area,
            patches[index].ways.0.len(),
        );
        if is_scrap {
            fold_scrap(walkway, &mut patches, index as u32);
        }
        pace.spend(10 + usize::from(is_scrap) * ways * ways * LINK_EFFORT)
            .await;
    }
    let resampled = link(pace, &patches, walkway, grading).await;
    pace.free(patches).await;
    check_nodes(resampled.nodes.len())?;
    Ok(resampled)
}

async fn link(
    pace: &Pace,
    patches: &[Patch],
    walkway: &Solids,
    grading: &Grading<'_>,
) -> Resampled {
    let order = numbering(pace, patches, grading.block).await;
    let mut numbers = vec![0; patches.len()];
    let mut sparse = Sparse {
        masks: Vec::new(),
        dense_spacing: grading.spacing,
    };
    let mut nodes = Vec::with_capacity(2 * order.len());
    pace.each(order.len(), 40, |number| {
        let patch = &patches[order[number] as usize];
        numbers[order[number] as usize] = number as u32;
        nodes.push(patch.node);
        if patch.square.is_open_ground {
            sparse.insert(number as u32);
        }
    })
    .await;

    let (mut links, mut diagonals) = (Vec::with_capacity(5 * order.len()), Vec::new());
    for &a in &order {
        let (patch, from) = (&patches[a as usize], numbers[a as usize]);
        for &(b, between) in patch.ways.0.iter().filter(|way| way.0 > a) {
            let to = numbers[b as usize];
            if is_clear(walkway, patches, a, b) {
                links.push(Link::two_way(from, to));
                continue;
            }
            // A straight link would cut a corner, so an extra node where the two patches meet leads
            // the link round it.
            let [first, second] = [from, to].map(|end| 0.1 * nodes[end as usize].area);
            nodes[from as usize].area -= first;
            nodes[to as usize].area -= second;
            links.extend([from, to].map(|end| Link::two_way(end, nodes.len() as u32)));
            if patch.square.is_open_ground {
                sparse.insert(nodes.len() as u32);
            }
            nodes.push(Node {
                position: between,
                area: first + second,
            });
        }
        find_diagonals(patches, patch, &mut diagonals);
        diagonals.retain(|&other| is_clear(walkway, patches, a, other));
        links.extend((diagonals.iter()).map(|&other| Link::two_way(from, numbers[other as usize])));
        pace.spend((2 + patch.ways.0.len()) * LINK_EFFORT).await;
    }
    pace.each(nodes.len(), 5, |node| {
        // Rounding may have moved a position out of range.
        let Node { position, area } = &mut nodes[node];
        *area = area.clamp(MIN_AREA, MAX_AREA);
        *position = position.clamp(-Vec3::splat(MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));
    })
    .await;
    Resampled {
        nodes,
        links,
        sparse,
    }
}
