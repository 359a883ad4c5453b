//! A baked level, as a resource.

use std::sync::Arc;

use godot::prelude::*;
use hunch::{Level, LevelDef, NoteKind, Opening, Room, WallSource};

use crate::failure::{Failure, Outcome, Report};
use crate::profiles::{HunchLevelProfile, level_def};
use crate::space::convert;

/// A baked level: the places where someone can stand, the ways between them, and what each can see.
///
/// Make one with the Bake button of a [HunchWorld3D] or a [HunchWorld2D], with
/// [method HunchGraph.bake], or with [method from_grid]. Any number of worlds can share it.
/// Positions here are in metres, with Y up; 2D lies along X and Z.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HunchLevel {
    /// The level in Hunch's own format, which is the same in every engine. Assign the bytes of a
    /// file from `hunch bake` to load it.
    #[var(get, set, usage_flags = [STORAGE])]
    data: PhantomVar<PackedByteArray>,
    /// A checksum of what it was baked from, by which the editor tells that it is out of date.
    #[export(storage)]
    pub source_checksum: u32,
    /// The lines of [method get_report] that say what the bake took from its scene.
    #[export(storage)]
    pub source_report: PackedStringArray,
    pub level: Option<Arc<Level>>,
}

impl HunchLevel {
    pub fn of(level: Level) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().level = Some(level.into());
        resource
    }

    /// A warning, if a fifth of the level or more is an island. Small ones, such as table tops, are
    /// usual.
    pub fn island_warning(&self) -> Option<String> {
        let level = self.level.as_ref()?;
        let second = level
            .notes()
            .into_iter()
            .filter(|note| note.kind == NoteKind::Island)
            .nth(1)?;
        let share = 100 * second.count as usize / level.node_count();
        (share >= 20).then(|| {
            format!(
                "{share}% of the level is cut off from the rest, at {:.1} m. If guards should get there, \
                 widen the way or lower the navmesh's agent radius.",
                second.position
            )
        })
    }

    pub fn baked(&self) -> Outcome<&Arc<Level>> {
        self.level
            .as_ref()
            .ok_or_else(|| Failure::unconfigured("level: is empty; bake it first"))
    }
}

#[godot_api]
impl HunchLevel {
    /// Bakes a grid, with one byte a cell, row by row: 0 is wall and anything else is floor.
    /// Columns run along X and rows along Z, and `cell_size` is in metres. Null if it is refused.
    #[func]
    fn from_grid(
        cells: PackedByteArray,
        width: u32,
        #[opt(default = 1.0)] cell_size: f32,
        #[opt(default = LevelDef::default().sight_range)] sight_range: f32,
    ) -> Option<Gd<Self>> {
        let def = LevelDef {
            spacing: cell_size,
            sight_range,
            ..LevelDef::default()
        };
        Level::from_grid(cells.as_slice(), width as usize, &def)
            .logged()
            .map(Self::of)
    }

    /// [method from_grid] with a profile, which holds every setting of the bake. Its `spacing` is the
    /// size of a cell. A null profile gives the defaults.
    #[func]
    fn from_grid_with(
        cells: PackedByteArray,
        width: u32,
        profile: Option<Gd<HunchLevelProfile>>,
    ) -> Option<Gd<Self>> {
        let def = level_def(profile.as_ref()).logged()?;
        Level::from_grid(cells.as_slice(), width as usize, &def)
            .logged()
            .map(Self::of)
    }

    #[func]
    fn get_data(&self) -> PackedByteArray {
        self.level
            .as_ref()
            .map(|level| level.to_bytes().into())
            .unwrap_or_default()
    }

    #[func]
    fn set_data(&mut self, data: PackedByteArray) {
        if data.is_empty() {
            self.level = None;
        } else if let Some(level) = Level::from_bytes(data.as_slice()).logged() {
            self.level = Some(level.into());
        }
    }

    /// The number of its nodes, or 0 if it is empty.
    #[func]
    fn get_node_count(&self) -> i64 {
        self.level
            .as_ref()
            .map_or(0, |level| level.node_count() as i64)
    }

    /// Where each node is, in the order of a belief's values.
    #[func]
    fn get_positions(&self) -> PackedVector3Array {
        let positions = self.level.iter().flat_map(|level| level.positions());
        positions
            .map(|&position| convert::<Vector3>(position))
            .collect()
    }

    /// The index of the nearest node on the same side of the walls as `position`, or -1 on an
    /// error.
    #[func]
    fn get_nearest_node(&self, position: Vector3) -> i64 {
        let node = self
            .baked()
            .and_then(|level| Ok(level.nearest_node(convert(position))?));
        node.logged().map_or(-1, i64::from)
    }

    /// The indices of the nodes that can be seen from a node, in any direction.
    #[func]
    fn get_visible_nodes(&self, node: u32) -> PackedInt32Array {
        let nodes = self
            .baked()
            .and_then(|level| Ok(level.visible_nodes(node)?));
        nodes
            .logged()
            .into_iter()
            .flatten()
            .map(|node| node as i32)
            .collect()
    }

    /// A dictionary for each room, with its `kind` (one of `Hunch.ROOM_*`), a `position` near its
    /// middle, and its `area` in square metres. A room's index may change at the next bake.
    #[func]
    fn get_rooms(&self) -> Array<VarDictionary> {
        let rooms = self.level.iter().flat_map(|level| level.rooms());
        let describe = |room: &Room| {
            let (kind, position) = (room.kind as i32, convert::<Vector3>(room.position));
            vdict! { "kind" => kind, "position" => position, "area" => room.area }
        };
        rooms.map(describe).collect()
    }

    /// A dictionary for each way between two rooms, with the indices `room` and `other_room`, and the
    /// ends `from` and `to` of a line across it.
    #[func]
    fn get_openings(&self) -> Array<VarDictionary> {
        let openings = self.level.iter().flat_map(|level| level.openings());
        let describe = |it: &Opening| {
            let [from, to] = [it.from, it.to].map(convert::<Vector3>);
            vdict! { "room" => it.room, "other_room" => it.other_room, "from" => from, "to" => to }
        };
        openings.map(describe).collect()
    }

    /// The index of each node's room.
    #[func]
    fn get_node_rooms(&self) -> PackedInt32Array {
        let rooms = self.level.iter().flat_map(|level| level.node_rooms());
        rooms.map(|&room| room as i32).collect()
    }

    /// Its size, the nodes that its bake took as floor and as walls, those that it skipped and why,
    /// and a line for each part that is cut off from the rest and each link that was left out.
    #[func]
    pub fn get_report(&self) -> PackedStringArray {
        let Some(level) = &self.level else {
            return PackedStringArray::new();
        };
        let area: f32 = level.areas().iter().sum();
        let mut lines = vec![format!("{} nodes, {area:.0} m²", level.node_count())];
        lines.extend(self.source_report.as_slice().iter().map(GString::to_string));
        if level.summary().wall_source == WallSource::Borders {
            lines.push("The navmesh's edges stand for walls, since it was given none".into());
        }
        let mut islands = 0;
        for note in level.notes() {
            islands += usize::from(note.kind == NoteKind::Island);
            let what = match note.kind {
                NoteKind::Island if islands > 1 => {
                    format!("A part of size {} is cut off", note.count)
                }
                NoteKind::DroppedLink => "A link ends off the navmesh".into(),
                NoteKind::CutLink => "A link runs through a wall".into(),
                NoteKind::MaybeCentimetres => {
                    "The navmesh has nothing as small as a person. Check its scale,".into()
                }
                NoteKind::FittedToGround => {
                    format!(
                        "The navmesh was set on the ground at {} points, the first",
                        note.count
                    )
                }
                _ => continue,
            };
            lines.push(format!("{what} at {:.1} m", note.position));
        }
        lines.iter().map(GString::from).collect()
    }
}
