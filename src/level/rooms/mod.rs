//! Divides a level into *rooms*, and finds the *openings* between them.
//!
//! The nodes are first divided into small *parts*, by `lattice` or by `waypoints`, and `merging` then
//! makes rooms of those. Every node is in exactly one room, and every link between two rooms passes
//! an opening. Rooms come from the bare level, so fixtures do not change them.

mod lattice;
mod merging;
mod openings;
mod outlines;
mod stairs;
mod waypoints;

use std::collections::BTreeSet;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{Edge, Ground, Groups, Level};
use crate::base::error::Result;
use crate::base::pace::Pace;

/// A waypoint graph is treated as a lattice, like a grid, if its spacing is at most this many metres
/// and its nodes have this many links on average.
const LATTICE_SPACING: f32 = 1.6;
const LATTICE_LINKS: f32 = 3.0;

/// A room is a corridor if its mean width is at most `CORRIDOR_WIDTH`, in units of `Level::room_unit`,
/// and it is `CORRIDOR_LENGTH` times as long.
const CORRIDOR_WIDTH: f32 = 5.5;
const CORRIDOR_LENGTH: f32 = 5.0;
/// A room is open ground if some of it is this many metres from any wall, or if most of it has
/// sparse nodes.
const OPEN_CLEARANCE: f32 = 20.0;

/// What sort of place a room is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum RoomKind {
    /// A room, a hall, a yard or a cave.
    #[default]
    Room = 0,
    /// A long, narrow space.
    Corridor = 1,
    /// Stairs or a ramp.
    Stairs = 2,
    /// A field or the like, much of which is far from any wall.
    OpenGround = 3,
}

impl RoomKind {
    pub(super) const ALL: [Self; 4] = [Self::Room, Self::Corridor, Self::Stairs, Self::OpenGround];
}

/// A part of a level that walls set off from the rest. Every node is in exactly one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Room {
    /// The size of this struct in bytes.
    pub size: u32,
    /// What sort of place it is.
    pub kind: RoomKind,
    /// A point on its floor, near its middle.
    pub position: Vec3,
    /// The node at that point.
    pub node: u32,
    /// Its floor, in square metres.
    pub area: f32,
}

/// A way between two rooms, such as a doorway, the foot of some stairs, a drop or a vent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Opening {
    /// The size of this struct in bytes.
    pub size: u32,
    /// The lower-numbered of its rooms.
    pub room: u32,
    /// The room on its other side.
    pub other_room: u32,
    /// The node of `room` that is beside its middle.
    pub node: u32,
    /// The node of `other_room` that is beside its middle.
    pub other_node: u32,
    /// One end of a line across it, on the floor.
    pub from: Vec3,
    /// The other end of that line.
    pub to: Vec3,
}

impl Opening {
    /// `rooms` has each node's room.
    pub(super) fn new(rooms: &[u32], [node, other_node]: [u32; 2], [from, to]: [Vec3; 2]) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            room: rooms[node as usize],
            other_room: rooms[other_node as usize],
            node,
            other_node,
            from,
            to,
        }
    }

    /// The point on the floor at its middle.
    pub fn position(&self) -> Vec3 {
        self.from.midpoint(self.to)
    }
}

#[derive(Default)]
pub(super) struct Rooms {
    /// Each node's room.
    pub of_nodes: Vec<u32>,
    pub rooms: Vec<Room>,
    pub openings: Vec<Opening>,
}

impl Rooms {
    /// `middles` has the kind of each room, and the node at its middle.
    pub fn new(
        level: &Level,
        of_nodes: Vec<u32>,
        middles: &[(RoomKind, u32)],
        openings: Vec<Opening>,
    ) -> Self {
        let mut areas = vec![0.0_f64; middles.len()];
        for (&room, &area) in of_nodes.iter().zip(level.areas()) {
            areas[room as usize] += f64::from(area);
        }
        let room = |(&(kind, node), area): (&(RoomKind, u32), f64)| Room {
            size: size_of::<Room>() as u32,
            kind,
            position: level.position(node),
            node,
            area: area as f32,
        };
        Self {
            rooms: middles.iter().zip(areas).map(room).collect(),
            of_nodes,
            openings,
        }
    }
}

/// What is known of a level's shape before it is divided.
#[derive(Default)]
struct Survey {
    is_lattice: bool,
    /// Each node's distance from the nearest wall, or 0 unless the level is a lattice.
    clearances: Vec<f32>,
    is_by_furniture: Vec<bool>,
    is_on_stairs: Vec<bool>,
    /// The doorways of a waypoint graph, and the waypoints that stand in them.
    doorways: waypoints::Doorways,
    in_doorways: BTreeSet<u32>,
}

impl Survey {
    fn is_in_doorway(&self, node: u32) -> bool {
        self.in_doorways.contains(&node)
    }
}

/// What the nodes of a room add up to.
#[derive(Clone, Copy, Default)]
struct Tally {
    area: f64,
    /// The sum of the nodes' positions, each times its area.
    moment: DVec3,
    /// The same for their clearances.
    clearance_sum: f64,
    clearance: f32,
    stairs_area: f64,
    sparse_area: f64,
    /// The best node so far for the room's middle, and how far it is from ideal.
    middle: Option<(u32, f32)>,
}

impl Tally {
    fn kind(&self, level: &Level, survey: &Survey) -> RoomKind {
        // The mean clearance across a corridor is a quarter of its width.
        let width = (4.0 * self.clearance_sum / self.area) as f32;
        let is_narrow = survey.is_lattice
            && width <= CORRIDOR_WIDTH * level.room_unit()
            && self.clearance <= width;
        match () {
            () if 2.0 * self.stairs_area > self.area => RoomKind::Stairs,
            () if self.clearance >= OPEN_CLEARANCE || 2.0 * self.sparse_area > self.area => {
                RoomKind::OpenGround
            }
            () if is_narrow && self.area as f32 >= CORRIDOR_LENGTH * width * width => {
                RoomKind::Corridor
            }
            () => RoomKind::Room,
        }
    }
}

/// Numbers the rooms in the order of their first nodes. Returns each node's room, and each room's
/// kind and middle.
async fn describe(
    pace: &Pace,
    level: &Level,
    survey: &Survey,
    mut groups: Groups,
) -> (Vec<u32>, Vec<(RoomKind, u32)>) {
    let (mut rooms, mut tallies) = (Vec::with_capacity(level.node_count()), Vec::new());
    pace.each(level.node_count(), 20, |node| {
        let known = rooms.get(groups.first(node as u32) as usize).copied();
        let room = known.unwrap_or(tallies.len() as u32);
        tallies.extend(known.is_none().then(Tally::default));
        let (tally, area) = (
            &mut tallies[room as usize],
            f64::from(level.area(node as u32)),
        );
        tally.area += area;
        tally.moment += level.position(node as u32).as_dvec3() * area;
        tally.clearance = tally.clearance.max(survey.clearances[node]);
        tally.clearance_sum += area * f64::from(survey.clearances[node]);
        tally.stairs_area += area * f64::from(survey.is_on_stairs[node]);
        tally.sparse_area += area * f64::from(level.is_sparse(node as u32));
        rooms.push(room);
    })
    .await;
    pace.each(level.node_count(), 20, |node| {
        let tally = &mut tallies[rooms[node] as usize];
        let centroid = (tally.moment / tally.area).as_vec3();
        let miss = level.position(node as u32).distance(centroid) - survey.clearances[node];
        if tally.middle.is_none_or(|best| miss < best.1) {
            tally.middle = Some((node as u32, miss));
        }
    })
    .await;
    let middle = |room: usize| {
        let (node, _) = tallies[room].middle.expect("a room has a node");
        (tallies[room].kind(level, survey), node)
    };
    let middles = pace.map(tallies.len(), 10, middle).await;
    (rooms, middles)
}

impl Level {
    /// The level's rooms. A room's number is its index here, and may change at the next bake.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms.rooms
    }

    /// The ways between the rooms. An opening's number is its index here.
    pub fn openings(&self) -> &[Opening] {
        &self.rooms.openings
    }

    /// The number of each node's room.
    pub fn node_rooms(&self) -> &[u32] {
        &self.rooms.of_nodes
    }

    /// The number of the room in which someone stands whose feet are at `position`.
    pub fn room_at(&self, position: Vec3) -> Result<u32> {
        Ok(self.room_of(self.nearest_node(position)?))
    }

    #[inline]
    pub(crate) fn room_of(&self, node: u32) -> u32 {
        self.rooms.of_nodes[node as usize]
    }

    /// The same level with its rooms found. Its nodes and links must be final.
    pub(super) async fn with_rooms(mut self, pace: &Pace) -> Self {
        let count = self.node_count();
        let mut survey = Survey {
            is_lattice: matches!(self.ground, Ground::Grid(_) | Ground::Navmesh)
                || self.spacing <= LATTICE_SPACING
                    && self.edges.items().len() as f32 >= LATTICE_LINKS * count as f32,
            is_by_furniture: vec![false; count],
            is_on_stairs: stairs::find(pace, &self).await,
            ..Survey::default()
        };
        let mut groups = if survey.is_lattice {
            outlines::measure(pace, &self, &mut survey).await;
            lattice::divide(pace, &self, &survey.clearances, &survey.is_on_stairs).await
        } else {
            survey.clearances = vec![0.0; count];
            if !self.lacks_walls {
                waypoints::find_doorways(pace, &self, &mut survey).await;
            }
            waypoints::divide(pace, &self, &survey).await
        };
        merging::merge(pace, &self, &survey, &mut groups).await;
        let (of_nodes, middles) = describe(pace, &self, &survey, groups).await;
        let openings = openings::find(pace, &self, &survey, &of_nodes).await;
        self.rooms = Rooms::new(&self, of_nodes, &middles, openings);
        self
    }

    /// The length in which the sizes of rooms are judged: a metre, or a cell of a coarser lattice.
    fn room_unit(&self) -> f32 {
        self.spacing.max(1.0)
    }

    /// Whether an edge from `node` runs over floor, and is not a drop, a vent, a ladder or a jump.
    #[inline]
    fn is_floor(&self, node: u32, edge: &Edge) -> bool {
        /// A navmesh's own links are no longer than this many spacings, except on open ground.
        const LONGEST: f32 = 2.5;
        if self.is_grid() {
            return true;
        }
        let way = self.position(edge.to()) - self.position(node);
        let is_jump = matches!(self.ground, Ground::Navmesh)
            && edge.length > LONGEST * self.room_unit()
            && !self.is_sparse(node)
            && !self.is_sparse(edge.to());
        let is_ladder = way.y.abs() > 1.0 && way.y * way.y > 2.0 * way.xz().length_squared();
        edge.ordinary() && !is_jump && !is_ladder
    }

    #[inline]
    fn floor_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        (self.edges[node].iter()).filter(move |edge| self.is_floor(node, edge))
    }
}
