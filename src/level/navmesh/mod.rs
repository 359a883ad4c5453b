//! Levels from navmeshes: mend the mesh, resample it on a lattice, and stand walls on its borders.

mod cover;
mod cut;
mod estimate;
mod fit;
mod grading;
mod lower;
mod mend;
mod patches;
mod resample;
mod weld;

use glam::Vec3;

use super::mesh::Polygons;
use super::solids::Solids;
use super::triangle::{Surface, Triangle};
use super::{
    Access, Bake, Ground, Level, Link, MAX_LINKS, Mesh, Node, Note, NoteKind, graph, units,
};
use crate::base::error::{Result, check_count, check_vector, invalid};
use crate::base::math;
use crate::base::pace::Pace;
use crate::settings::LevelDef;
use grading::Grading;
use mend::Floor;
use resample::Resampled;

/// The end of a link may be at most the spacing plus this many metres from its nearest node.
const LINK_REACH: f32 = 1.0;

/// With no occluders, walls of this height stand on a navmesh's borders. They are taller than
/// anyone's head, but do not reach the storey above.
const WALL_HEIGHT: f32 = 2.2;

/// How far outside the border those walls stand, in metres, so that someone on the border is inside
/// them.
const WALL_OFFSET: f32 = 0.1;

/// A jump, drop or ladder between two points of a navmesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct NavLink {
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// 0 for both ways; anything else for `from` to `to` only.
    pub one_way: u32,
    /// Who may take it.
    pub access: Access,
}

impl Level {
    /// Builds a level from a navmesh, its links, and the collision triangles that stop sight and
    /// sound.
    ///
    /// It repairs the usual flaws of engines' navmeshes, and lists the repairs in the level's
    /// [`notes`](Self::notes). With no occluders, the navmesh's own borders serve as walls.
    pub fn from_navmesh(
        navmesh: &Mesh,
        links: &[NavLink],
        occluders: &Mesh,
        def: &LevelDef,
    ) -> Result<Self> {
        Bake::from_navmesh(navmesh, links, occluders, def)?.finish()
    }
}

impl Bake {
    /// Begins [`Level::from_navmesh`].
    pub fn from_navmesh(
        navmesh: &Mesh,
        links: &[NavLink],
        occluders: &Mesh,
        def: &LevelDef,
    ) -> Result<Self> {
        check_input(navmesh, links, occluders, def)?;
        let doubt = units::check(navmesh, occluders, def.spacing)?;
        let (meshes, links, def) = ([navmesh.copy(), occluders.copy()], links.to_vec(), *def);
        Self::new(&def, move |pace| async move {
            let mut level = build(&pace, meshes, &links, &def).await?;
            level.repairs.extend(doubt);
            Ok(level)
        })
    }
}

pub(super) fn check_input(
    navmesh: &Mesh,
    links: &[NavLink],
    occluders: &Mesh,
    def: &LevelDef,
) -> Result<()> {
    def.check()?;
    check_count("links", links.len(), MAX_LINKS)?;
    for (index, link) in links.iter().enumerate() {
        check_vector(format_args!("links[{index}].from"), link.from)?;
        check_vector(format_args!("links[{index}].to"), link.to)?;
    }
    occluders.check("occluders")?;
    navmesh.check("navmesh")
}

async fn build(
    pace: &Pace,
    [mut navmesh, mut solid]: [Polygons; 2],
    links: &[NavLink],
    def: &LevelDef,
) -> Result<Level> {
    solid.triangulate(pace).await;
    let occluder = |index| Triangle::occluder(solid.corners(index));
    let mut occluders = Solids::new(pace, solid.triangles().len(), &occluder).await;
    solid.free(pace).await;

    navmesh.triangulate(pace).await;
    let lowering = lower::lower(pace, &mut navmesh.vertices, &occluders).await;
    let fitting = fit::fit(pace, &mut navmesh, &occluders, def).await;
    let mut floor = mend::mend(pace, &navmesh, def).await?;
    navmesh.free(pace).await;
    floor.notes.extend(lowering.into_iter().chain(fitting));
    if floor.triangles.is_empty() {
        return Err(invalid(
            "navmesh",
            "has no floor. Is it in metres, with Y up?",
        ));
    }
    let mut walkway = solids_of(pace, &floor, Some(fence)).await;
    let mut grading = Grading::new(pace, &floor, &occluders, &walkway, links, def).await;

    let has_host_rays = def.host_rays != 0;
    let lacks_walls = occluders.is_empty() && has_host_rays;
    let has_walls_on_borders = occluders.is_empty() && !has_host_rays;
    if occluders.is_empty() {
        occluders = solids_of(pace, &floor, has_walls_on_borders.then_some(wall)).await;
    }
    let solids = (&walkway, Some(&occluders).filter(|_| !has_host_rays));
    estimate::check_sample(pace, &floor, &mut grading, solids, def.sight_range).await?;
    let Resampled {
        mut nodes,
        links: mut all_links,
        sparse,
    } = resample::resample(pace, &floor, &mut grading, &walkway).await?;
    drop(grading);
    pace.free(floor.triangles).await;
    pace.free(floor.portals).await;

    walkway.floors.share(pace, &mut occluders.floors).await;

    let edges = graph::edges(pace, &nodes, &all_links).await;
    let solids = [occluders, walkway];
    let level = Level::assemble(pace, &nodes, edges, Ground::Navmesh, solids, sparse).await;
    let mut level = Level {
        repairs: floor.notes,
        lacks_walls,
        has_walls_on_borders,
        ..level
    };
    pace.each(links.len(), 3000, |index| {
        match level.link_between_nodes(&links[index], def.spacing + LINK_REACH) {
            Ok(link) if link.from == link.to => {}
            Ok(link) => {
                all_links.push(link);
                if link.access.teleports() {
                    level.move_node(&mut nodes, link.from, links[index].from);
                    level.move_node(&mut nodes, link.to, links[index].to);
                }
            }
            Err(end) => level.repairs.push(Note::one(NoteKind::DroppedLink, end)),
        }
    })
    .await;
    if !links.is_empty() {
        let edges = graph::edges(pace, &nodes, &all_links).await;
        level = level.relinked(pace, &nodes, edges).await;
    }
    pace.free(all_links).await;
    Ok(level)
}

impl Level {
    /// Moves a node onto the floor at `place`, if its links stay on the navmesh. At a teleporter's end, that
    /// makes guards vanish and appear on its pad.
    fn move_node(&self, nodes: &mut [Node], node: u32, place: Vec3) {
        let keeps_links = |&floor: &Vec3| {
            let mut ends = self.edges[node].iter().map(|it| it.to()).chain([node]);
            ends.all(|end| self.can_cross(floor, nodes[end as usize].position, 0.0))
        };
        if let Some(floor) = self.floor_near(place, 2.0 * LINK_REACH).filter(keeps_links) {
            nodes[node as usize].position = floor;
        }
    }

    /// Fails with an end of the link that has no node within `reach`.
    fn link_between_nodes(&self, link: &NavLink, reach: f32) -> std::result::Result<Link, Vec3> {
        let node = |end: Vec3| {
            let node = Some(self.locate(end));
            (node.filter(|&node| end.distance(self.position(node)) <= reach)).ok_or(end)
        };
        Ok(Link {
            from: node(link.from)?,
            to: node(link.to)?,
            one_way: link.one_way,
            access: link.access,
        })
    }
}

/// Makes the two triangles that stand on a stretch of border.
type Upright = fn((Vec3, Vec3)) -> [Triangle; 2];

/// The floor's triangles, with any `upright` on each border.
async fn solids_of(pace: &Pace, floor: &Floor, upright: Option<Upright>) -> Solids {
    let floors = floor.triangles.len();
    let triangle = |index: usize| match index.checked_sub(floors).zip(upright) {
        Some((index, upright)) => upright(floor.borders[index / 2])[index % 2],
        None => Triangle::new(floor.triangles[index], Surface::Floor),
    };
    let uprights = upright.map_or(0, |_| 2 * floor.borders.len());
    Solids::new(pace, floors + uprights, &triangle).await
}

fn fence((from, to): (Vec3, Vec3)) -> [Triangle; 2] {
    Triangle::upright(
        from - Vec3::Y * 0.4,
        to - Vec3::Y * 0.4,
        1.6,
        Surface::Fence,
    )
}

/// A wall just outside a border. The floor is on the side that `perp` points to.
fn wall((from, to): (Vec3, Vec3)) -> [Triangle; 2] {
    let along = math::towards(from, to) * WALL_OFFSET;
    let (along, out) = (
        math::from_xz(along),
        -math::from_xz(along.perp()) - Vec3::Y * 0.3,
    );
    Triangle::upright(
        from + out - along,
        to + out + along,
        WALL_HEIGHT + 0.3,
        Surface::Wall,
    )
}
