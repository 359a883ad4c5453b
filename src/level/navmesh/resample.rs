//! Nodes and links from a mended navmesh.
//!
//! A lattice of squares cuts every triangle into pieces, which are grouped into patches. Each patch
//! becomes a node, and each way between two patches becomes a link.

use glam::Vec3;

use super::cut;
use super::estimate::check_nodes;
use super::grading::Grading;
use super::mend::Floor;
use super::patches::{Patch, WALK_EFFORT, is_clear, patches};
use crate::base::error::{MAX_COORDINATE, Result};
use crate::base::pace::Pace;
use crate::base::sorting::{pack, signed};
use crate::level::graph::{MAX_AREA, MIN_AREA};
use crate::level::solids::Solids;
use crate::level::sparse::Sparse;
use crate::level::{Link, Node};

pub(super) struct Resampled {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub sparse: Sparse,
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
            && !patch.leads_to(other)
    };
    let two_steps = (patch.neighbours()).flat_map(|next| patches[next as usize].neighbours());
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
    let pieces = cut::pieces(pace, floor, grading).await;
    let contacts = cut::contacts(pace, floor, grading, &pieces).await;
    let patches = patches(pace, (pieces.items(), &contacts), walkway, grading.spacing).await?;
    pace.free(pieces.into_items()).await;
    pace.free(contacts).await;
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
        for &(b, between) in patch.ways.iter().filter(|way| way.0 > a) {
            let to = numbers[b as usize];
            if patch.ways_to(b).count() == 1 && is_clear(walkway, patches, a, b) {
                links.push(Link::two_way(from, to));
                continue;
            }
            // A straight link would cut a corner, or could not stand for each of several openings. So
            // the link goes by an extra node where the two patches meet.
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
        pace.spend((2 + patch.ways.len()) * WALK_EFFORT).await;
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
