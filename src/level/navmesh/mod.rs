//! Levels from navmeshes: mend the mesh, resample it on a lattice, and stand walls on its borders.

mod lower;
mod mend;
mod resample;

use glam::Vec3;

use super::solids::{Solids, Surface, Triangle};
use super::{Access, Bake, Ground, Level, Link, MAX_LINKS, Mesh, Note, NoteKind, graph};
use crate::base::error::{Result, check_count, check_vector, invalid};
use crate::base::math;
use crate::settings::LevelDef;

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
        def.check()?;
        check_count("links", links.len(), MAX_LINKS)?;
        for (index, link) in links.iter().enumerate() {
            check_vector(format_args!("links[{index}].from"), link.from)?;
            check_vector(format_args!("links[{index}].to"), link.to)?;
        }
        let occluders = graph::solids(&[], &occluders.triangles("occluders")?);
        let triangles = navmesh.indexed_triangles("navmesh")?;
        let lowered = lower::lower(navmesh.vertices, &occluders);
        let mut floor = mend::mend(
            lowered.as_deref().unwrap_or(navmesh.vertices),
            &triangles,
            def,
        )?;
        floor.notes.extend(lowered.map(|vertices| Note {
            kind: NoteKind::LoweredVertices,
            position: vertices[0],
            count: vertices.len() as u32,
        }));
        if floor.triangles.is_empty() {
            return Err(invalid(
                "navmesh",
                "has no floor. Is it in metres, with Y up?",
            ));
        }

        let floors = || {
            floor
                .triangles
                .iter()
                .map(|&corners| Triangle::new(corners, Surface::Floor))
        };
        let fence = |&(from, to): &(Vec3, Vec3)| {
            Triangle::upright(
                from - Vec3::Y * 0.4,
                to - Vec3::Y * 0.4,
                1.6,
                Surface::Fence,
            )
        };
        let walkway = Solids::new(
            floors()
                .chain(floor.borders.iter().flat_map(fence))
                .collect(),
        );
        let (nodes, mut all_links) = resample::resample(&floor, &walkway, def.spacing)?;

        let lacks_walls = occluders.triangles.is_empty() && def.host_rays != 0;
        let occluders = match occluders.triangles.is_empty() {
            false => occluders,
            true => Solids::new(
                floors()
                    .chain(floor.borders.iter().filter(|_| !lacks_walls).flat_map(wall))
                    .collect(),
            ),
        };
        let mut level = Level::assemble(
            &nodes,
            graph::edges(&nodes, &all_links),
            Ground::Navmesh,
            occluders,
            walkway,
        );
        (level.repairs, level.lacks_walls) = (floor.notes, lacks_walls);
        for link in links {
            let ends = [link.from, link.to].map(|end| (end, level.locate(end)));
            match ends
                .iter()
                .find(|&&(end, node)| end.distance(level.position(node)) > def.spacing + LINK_REACH)
            {
                Some(&(end, _)) => level.repairs.push(Note::one(NoteKind::DroppedLink, end)),
                None if ends[0].1 == ends[1].1 => {}
                None => all_links.push(Link {
                    from: ends[0].1,
                    to: ends[1].1,
                    one_way: link.one_way,
                    access: link.access,
                }),
            }
        }
        if !links.is_empty() {
            let edges = graph::edges(&nodes, &all_links);
            level = Level {
                repairs: level.repairs,
                lacks_walls,
                ..Level::assemble(
                    &nodes,
                    edges,
                    Ground::Navmesh,
                    level.occluders,
                    level.walkway,
                )
            };
        }
        Self::new(level, def)
    }
}

/// Whether `occluders` were made from a navmesh: its floors, and a wall for each fence.
pub(super) fn has_walls_on_borders(occluders: &Solids, walkway: &Solids) -> bool {
    let is_made_from = |(made, own): (&Triangle, &Triangle)| match own.surface {
        Surface::Fence => made.surface == Surface::Wall,
        Surface::Floor => made.corners() == own.corners(),
        Surface::Wall => false,
    };
    occluders.triangles.len() == walkway.triangles.len()
        && (occluders.triangles.iter().zip(&walkway.triangles)).all(is_made_from)
}

/// A wall just outside a border. The floor is on the side that `perp` points to.
fn wall(&(from, to): &(Vec3, Vec3)) -> [Triangle; 2] {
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
