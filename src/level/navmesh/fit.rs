//! Fits a navmesh that lacks height detail to the ground.
//!
//! Some engines give only a navmesh's outline polygons, whose corners are on the ground but whose
//! middles cut through hills and span hollows. A triangle that strays from the ground is divided
//! across its longest side, and the new corner is set on the ground, until none strays.
//!
//! The ground under a point is found by walking to it from a corner. The nearest floor would not do,
//! since it may be a bridge overhead, or a plane on which the hill has been placed.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::estimate;
use crate::base::pace::Pace;
use crate::base::sorting::pack;
use crate::level::mesh::Polygons;
use crate::level::solids::Solids;
use crate::level::{MAX_TRIANGLES, Note, NoteKind};
use crate::settings::LevelDef;

/// A navmesh may be this many metres from the ground, as a slope is from the stairs that it stands for.
const TOLERANCE: f32 = 0.2;

/// Heights are rounded to this many metres, so that a file's order of corners does not show in them.
const PRECISION: f32 = 1.0 / 1024.0;

/// A walk's stride in metres, at a spacing of up to 1 m. Wider spacings have longer strides.
const STRIDE: f32 = 0.5;
/// The ground may rise or fall by this many times the length of a stride.
const STEEPEST: f32 = 1.2;
/// A floor more than this many metres above or below the last is on another storey.
const MAX_RISE: f32 = 1.3;

/// The walks that test a triangle end this many strides apart.
const STRIDES_BETWEEN_WALKS: f32 = 4.0;
/// A side of no more than this many strides is not divided.
const SHORTEST_SIDE: f32 = 2.0;

/// Each round halves one side of a triangle, so this many are enough for the widest level.
const MAX_ROUNDS: usize = 48;

/// The effort of looking for a floor.
const PROBE_EFFORT: usize = 300;

/// A side, by the bits of its ends' positions, because neighbours need not share their vertices.
type Side = [[u32; 3]; 2];

fn side(from: Vec3, to: Vec3) -> Side {
    let [from, to] = [from, to].map(|end| (end + 0.0).to_array().map(f32::to_bits));
    [from.min(to), from.max(to)]
}

/// The length from above of the side that begins at a corner.
fn width(corners: [Vec3; 3], corner: usize) -> f32 {
    corners[corner]
        .xz()
        .distance(corners[(corner + 1) % 3].xz())
}

/// A triangle's corners, in order of the sides that begin at them, the longest first.
fn by_width(corners: [Vec3; 3]) -> [usize; 3] {
    let mut keys = [0, 1, 2].map(|corner| pack([!width(corners, corner).to_bits(), corner as u32]));
    keys.sort_unstable();
    keys.map(|key| key as u32 as usize)
}

struct Walker<'a> {
    pace: &'a Pace,
    occluders: &'a Solids,
    stride: f32,
}

impl Walker<'_> {
    /// The height of the highest floor within `reach` above or below a point.
    fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let below = (self.occluders).floor_below(point + Vec3::Y * reach, 2.0 * reach)?;
        Some(libm::roundf((point.y + reach - below) / PRECISION) * PRECISION)
    }

    /// Walks over the ground from one point towards another, until the ground is `limit` metres from
    /// the straight line. Gives how far above the line it is where the walk ends, if there is any.
    async fn walk(&self, from: Vec3, to: Vec3, limit: f32) -> Option<f32> {
        let strides = (from.xz().distance(to.xz()) / self.stride) as u32 + 1;
        let (mut offset, mut missed) = (0.0_f32, 0.0);
        for stride in 1..=strides {
            let on_line = from.lerp(to, stride as f32 / strides as f32);
            // A bank of over 45° is not a floor, so the search widens while it finds none.
            let reach = (STEEPEST * self.stride * (1.0 + missed)).min(MAX_RISE);
            match self.floor_near(on_line + Vec3::Y * offset, reach) {
                Some(floor) => (offset, missed) = (floor - on_line.y, 0.0),
                None => missed += 1.0,
            }
            self.pace.spend(PROBE_EFFORT).await;
            if offset.abs() > limit {
                break;
            }
        }
        (missed == 0.0).then_some(offset)
    }

    /// Whether a triangle strays from the ground. The walks fan out from its sharpest corner, and keep
    /// off its sides, which may run along a crate or a ledge.
    async fn strays(&self, corners: [Vec3; 3]) -> bool {
        let shortest = by_width(corners)[2];
        let [left, right, apex] = [0, 1, 2].map(|turn| corners[(shortest + turn) % 3]);
        let walks = (width(corners, shortest) / (STRIDES_BETWEEN_WALKS * self.stride)) as u32 + 1;
        for walk in 0..walks {
            let end = left.lerp(right, (walk as f32 + 0.5) / walks as f32);
            let offset = self
                .walk(apex, end.move_towards(apex, 0.05), TOLERANCE)
                .await;
            if offset.is_some_and(|offset| offset.abs() > TOLERANCE) {
                return true;
            }
        }
        false
    }

    /// The ground at the middle of a side. If the walks from its two ends disagree, the one that ends
    /// nearer to the side counts.
    async fn middle(&self, side: Side) -> Vec3 {
        let [from, to] = side.map(|end| Vec3::from(end.map(f32::from_bits)));
        let middle = from.midpoint(to);
        let offsets = [
            self.walk(from, middle, f32::MAX).await,
            self.walk(to, middle, f32::MAX).await,
        ];
        let offset = offsets
            .into_iter()
            .flatten()
            .min_by_key(|it| it.abs().to_bits());
        middle + Vec3::Y * offset.unwrap_or(0.0)
    }
}

/// Whether the mesh is past the limits of a level, and so about to be refused.
async fn is_too_large(pace: &Pace, mesh: &Polygons, def: &LevelDef) -> bool {
    let (count, mut area, mut length) = (mesh.triangles().len(), 0.0, 0.0);
    pace.each(count, 20, |index| {
        let corners @ [a, b, c] = mesh.corners(index);
        area += 0.5 * f64::from((b - a).xz().perp_dot((c - a).xz()).abs());
        length += (0..3)
            .map(|corner| f64::from(width(corners, corner)))
            .sum::<f64>();
    })
    .await;
    // A two-sided mesh has each triangle twice.
    estimate::check_size(area / 2.0, length / 2.0, count / 2, def).is_err()
}

/// Adds a triangle to `into`, divided at the new corners that `middles` has for its sides.
fn divide(
    triangle: [u32; 3],
    (vertices, middles): (&[Vec3], &FxHashMap<Side, u32>),
    into: &mut Vec<[u32; 3]>,
) {
    let corners = triangle.map(|corner| vertices[corner as usize]);
    // Only the sides that the triangle had to begin with are divided.
    let first_new = (vertices.len() - middles.len()) as u32;
    let found = by_width(corners).into_iter().find_map(|corner| {
        let next = (corner + 1) % 3;
        let middle = *middles.get(&side(corners[corner], corners[next]))?;
        (triangle[corner].max(triangle[next]) < first_new).then_some((corner, middle))
    });
    let Some((corner, middle)) = found else {
        return into.push(triangle);
    };
    let [from, to, apex] = [0, 1, 2].map(|turn| triangle[(corner + turn) % 3]);
    for half in [[from, middle, apex], [middle, to, apex]] {
        divide(half, (vertices, middles), into);
    }
}

/// Sets a triangulated navmesh on the occluders' floors, and says so if that changed it.
pub(super) async fn fit(
    pace: &Pace,
    mesh: &mut Polygons,
    occluders: &Solids,
    def: &LevelDef,
) -> Option<Note> {
    if occluders.floors.len() == 0 || is_too_large(pace, mesh, def).await {
        return None;
    }
    let stride = STRIDE * def.spacing.max(1.0);
    let walker = Walker {
        pace,
        occluders,
        stride,
    };
    let mut note: Option<Note> = None;
    let mut tell = |position: Vec3| {
        let first = Note::one(NoteKind::FittedToGround, position);
        note.get_or_insert(Note { count: 0, ..first }).count += 1;
    };
    pace.each(mesh.vertices.len(), PROBE_EFFORT, |index| {
        let vertex = &mut mesh.vertices[index];
        if walker.floor_near(*vertex, TOLERANCE).is_none()
            && let Some(floor) = walker.floor_near(*vertex, STEEPEST * STRIDE)
        {
            vertex.y = floor;
            tell(*vertex);
        }
    })
    .await;

    // The triangles before `tested` have been tested, and have not been divided since.
    let mut tested = 0;
    for _ in 0..MAX_ROUNDS {
        let (count, mut middles) = (mesh.triangles().len(), FxHashMap::default());
        for index in tested..count {
            let corners = mesh.corners(index);
            let longest = by_width(corners)[0];
            let side = side(corners[longest], corners[(longest + 1) % 3]);
            if width(corners, longest) > SHORTEST_SIDE * stride
                && count + 2 * middles.len() < MAX_TRIANGLES
                && !middles.contains_key(&side)
                && walker.strays(corners).await
            {
                middles.insert(side, mesh.vertices.len() as u32);
                tell(*mesh.vertices.push_mut(walker.middle(side).await));
            }
            pace.spend(50).await;
        }
        if middles.is_empty() {
            break;
        }
        let (mut kept, mut divided) = (Vec::with_capacity(count), Vec::new());
        pace.each(count, 150, |index| {
            let before = divided.len();
            divide(
                mesh.triangles()[index],
                (&mesh.vertices, &middles),
                &mut divided,
            );
            if divided.len() == before + 1 {
                kept.extend(divided.pop());
            }
        })
        .await;
        tested = kept.len();
        kept.append(&mut divided);
        mesh.set_triangles(kept);
    }
    note
}
