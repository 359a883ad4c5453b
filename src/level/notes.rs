//! The report on a level: what was repaired while it was built, and its islands.

use glam::Vec3;

use super::Level;
use crate::base::sorting::sort_by;

/// What a note is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum NoteKind {
    /// A connected part of the level. A level that is all connected has just one. The count is the
    /// number of its nodes.
    #[default]
    Island = 0,
    /// A navmesh's duplicate vertices were merged. The count is how many, and the position is that
    /// of the first.
    WeldedVertices = 1,
    /// Two edges of a navmesh that share no vertices, as along a tile's border, were joined.
    JoinedEdges = 2,
    /// A polygon of a navmesh had next to no floor, and was left out.
    DroppedSliver = 3,
    /// An end of a link had no navmesh near it, and the link was left out.
    DroppedLink = 4,
    /// A link ran through a wall, and was left out.
    CutLink = 5,
    /// A navmesh hovered over the occluders' floors, and was set down on them. The count is the
    /// number of its vertices, and the position is that of the first.
    LoweredVertices = 6,
    /// A navmesh has nothing as small as a person, so it may be in centimetres. If it is, divide
    /// every coordinate by 100 and bake it again.
    MaybeCentimetres = 7,
    /// A navmesh cut through the occluders' ground or spanned hollows in it, and was divided and set
    /// on it. The count is the number of vertices that were added or moved, and the position is that
    /// of the first.
    FittedToGround = 8,
}

impl NoteKind {
    pub(super) const ALL: [Self; 9] = [
        Self::Island,
        Self::WeldedVertices,
        Self::JoinedEdges,
        Self::DroppedSliver,
        Self::DroppedLink,
        Self::CutLink,
        Self::LoweredVertices,
        Self::MaybeCentimetres,
        Self::FittedToGround,
    ];
}

/// One entry in the report on a level: a repair that the bake made, or an island.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// Where to look.
    pub position: Vec3,
    /// 1, unless its kind says otherwise.
    pub count: u32,
}

impl Note {
    pub(super) fn one(kind: NoteKind, position: Vec3) -> Self {
        Self {
            kind,
            position,
            count: 1,
        }
    }
}

impl Level {
    /// What was repaired while the level was built, followed by its islands, the largest first.
    pub fn notes(&self) -> Vec<Note> {
        let mut counts = vec![0; self.node_count()];
        self.islands()
            .iter()
            .for_each(|&island| counts[island as usize] += 1);
        let firsts = self
            .positions
            .iter()
            .zip(counts)
            .filter(|(_, count)| *count > 0);
        let mut islands: Vec<Note> = firsts
            .map(|(&position, count)| Note {
                kind: NoteKind::Island,
                position,
                count,
            })
            .collect();
        sort_by(&mut islands, |island| [!island.count]);
        [&self.repairs[..], &islands].concat()
    }
}
