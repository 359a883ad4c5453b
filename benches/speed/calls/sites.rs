//! The generated levels: grids, navmeshes and waypoint graphs, of rooms and of open ground.

use fastrand::Rng;
use hunch::{LevelDef, Link, Node, Vec3, Volume, Wall};

use crate::common::{Soup, point};
use Kind::{Field, Hills, Rooms, Storeys, Waypoints};

/// The width of a room with its wall, and of a plot that may have a rock on it, in metres.
const ROOM: usize = 8;
const PLOT: usize = 2;
const PLOTS_PER_ROCK: u32 = 30;

/// The width of a doorway in a thin wall, in metres.
const DOORWAY: f32 = 1.4;

const STOREYS: usize = 3;
const STOREY_HEIGHT: f32 = 3.0;

/// How far a navmesh keeps from the walls, in metres.
const MARGIN: f32 = 0.3;

#[derive(Clone, Copy)]
enum Kind {
    Rooms,
    Field,
    Storeys,
    Hills,
    Waypoints,
}

pub struct Site {
    pub name: &'static str,
    group: &'static str,
    kind: Kind,
    /// In metres.
    width: usize,
    /// The level's sight range in metres, and the guards' too, or `None` for the defaults.
    pub sight_range: Option<f32>,
}

const fn site(name: &'static str, group: &'static str, kind: Kind, width: usize) -> Site {
    Site {
        name,
        group,
        kind,
        width,
        sight_range: None,
    }
}

const fn far(name: &'static str, kind: Kind, width: usize, sight_range: f32) -> Site {
    Site {
        sight_range: Some(sight_range),
        ..site(name, "far", kind, width)
    }
}

/// The number in a name is the level's square metres of floor.
static SITES: [Site; 18] = [
    site("grid-in-1k", "tiny", Rooms, 4 * ROOM),
    site("mesh-out-1k", "tiny", Hills, 32),
    site("graph-in-1k", "tiny", Waypoints, 4 * ROOM),
    site("grid-in-10k", "small", Rooms, 14 * ROOM),
    site("grid-out-10k", "small", Field, 100),
    site("mesh-in-10k", "small", Storeys, 7 * ROOM),
    site("mesh-out-10k", "small", Hills, 100),
    site("graph-in-10k", "small", Waypoints, 13 * ROOM),
    site("grid-in-100k", "large", Rooms, 44 * ROOM),
    site("grid-out-100k", "large", Field, 316),
    site("mesh-in-100k", "large", Storeys, 23 * ROOM),
    site("mesh-out-100k", "large", Hills, 316),
    site("graph-in-100k", "large", Waypoints, 40 * ROOM),
    far("grid-out-10k-80m", Field, 100, 80.0),
    far("mesh-out-10k-60m", Hills, 100, 60.0),
    far("grid-out-100k-80m", Field, 316, 80.0),
    far("mesh-out-100k-60m", Hills, 316, 60.0),
    site("mesh-out-1000k", "far", Hills, 1000),
];

/// The levels and groups of levels in a list with commas.
pub fn choose(list: &str) -> Result<Vec<&'static Site>, String> {
    let mut chosen = Vec::new();
    for word in list.split(',') {
        let count = chosen.len();
        chosen.extend((SITES.iter()).filter(|site| [site.name, site.group].contains(&word)));
        if chosen.len() == count {
            let known = SITES
                .iter()
                .map(|it| format!("\n  {:20}{}", it.name, it.group));
            let known: String = known.collect();
            return Err(format!(
                "`{word}` is none of these levels or groups:{known}"
            ));
        }
    }
    Ok(chosen)
}

/// What a level is baked from: cells, or waypoints and walls, or else a navmesh and its occluders.
#[derive(Default)]
pub struct Plan {
    pub cells: Vec<u8>,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub walls: Vec<Wall>,
    pub navmesh: Soup,
    pub occluders: Soup,
    pub doorways: Vec<Volume>,
}

impl Site {
    pub fn width(&self) -> f32 {
        self.width as f32
    }

    /// Whether it is only for tests, which check that the benchmark works.
    pub fn is_tiny(&self) -> bool {
        self.group == "tiny"
    }

    pub fn def(&self) -> LevelDef {
        let mut def = LevelDef::default();
        def.sight_range = self.sight_range.unwrap_or(def.sight_range);
        def
    }

    pub fn plan(&self) -> Plan {
        let (mut plan, random) = (Plan::default(), &mut Rng::with_seed(1));
        match self.kind {
            Rooms => plan.add_rooms(self.width, random),
            Field => plan.add_field(self.width, random),
            Storeys => (0..STOREYS).for_each(|storey| plan.add_storey(self.width, storey, random)),
            Hills => plan.add_hills(self.width, random),
            Waypoints => plan.add_waypoints(self.width, random),
        }
        plan
    }
}

/// The corners of squares `side` wide that cover a level.
fn squares(width: usize, side: usize) -> impl Iterator<Item = (usize, usize)> {
    let steps = move || (0..width).step_by(side);
    steps().flat_map(move |z| steps().map(move |x| (x, z)))
}

/// Whether the room at (`x`, `z`) has a doorway to the west, and one to the north. A third of the
/// rooms have both, and every room can be reached.
fn doorways(x: usize, z: usize, random: &mut Rng) -> [bool; 2] {
    let ways = random.u32(1..=3);
    [
        x > 0 && (ways & 1 != 0 || z == 0),
        z > 0 && (ways & 2 != 0 || x == 0),
    ]
}

fn add(soup: &mut Soup, corners: [Vec3; 4]) {
    *soup = std::mem::take(soup).polygon(&corners);
}

/// A rectangle whose height changes along Z.
fn floor(from: Vec3, to: Vec3) -> [Vec3; 4] {
    [from, to.with_x(from.x), to, from.with_x(to.x)]
}

fn wall(from: Vec3, to: Vec3, height: f32) -> [Vec3; 4] {
    [from, to, to + Vec3::Y * height, from + Vec3::Y * height]
}

impl Plan {
    fn add_rooms(&mut self, width: usize, random: &mut Rng) {
        let cells = squares(width, 1).map(|(x, z)| u8::from(x % ROOM != 0 && z % ROOM != 0));
        self.cells = cells.collect();
        for (x, z) in squares(width, ROOM) {
            let places = [(x, z + ROOM / 2), (x + ROOM / 2, z)].into_iter();
            for ((x, z), _) in places.zip(doorways(x, z, random)).filter(|it| it.1) {
                self.cells[z * width + x] = 1;
                let middle = Vec3::new(x as f32 + 0.5, 1.1, z as f32 + 0.5);
                (self.doorways).push(Volume::new(middle, Vec3::new(1.0, 2.2, 1.0)));
            }
        }
    }

    fn add_field(&mut self, width: usize, random: &mut Rng) {
        self.cells = vec![1; width * width];
        for (x, z) in squares(width, PLOT).filter(|_| random.u32(..PLOTS_PER_ROCK) == 0) {
            squares(PLOT, 1).for_each(|step| self.cells[(z + step.1) * width + x + step.0] = 0);
        }
    }

    fn add_hills(&mut self, width: usize, random: &mut Rng) {
        let ground = |at: Vec3| {
            let hill = 1.5 * (at.x / 17.0).sin() * (at.z / 23.0).cos();
            at.with_y(hill + 0.2 * (at.x / 3.0 + at.z / 4.0).sin())
        };
        for (x, z) in squares(width, PLOT) {
            let [from, to] = [0, PLOT].map(|step| point((x + step) as f32, (z + step) as f32));
            let corners = floor(from, to).map(ground);
            add(&mut self.occluders, corners);
            if random.u32(..PLOTS_PER_ROCK) != 0 {
                add(&mut self.navmesh, corners);
                continue;
            }
            for side in 0..4 {
                let rock = wall(corners[side], corners[(side + 1) % 4], 2.0);
                add(&mut self.occluders, rock);
            }
        }
    }

    /// Rooms with a waypoint in the middle, one towards each corner and one in each doorway.
    fn add_waypoints(&mut self, width: usize, random: &mut Rng) {
        const PLACES: [(f32, f32); 5] = [(4., 4.), (2., 2.), (6., 2.), (6., 6.), (2., 6.)];
        let middle = |x, z| (PLACES.len() * (z / ROOM * (width / ROOM) + x / ROOM)) as u32;
        for (x, z) in squares(width, ROOM) {
            let places = PLACES.map(|(east, south)| point(x as f32 + east, z as f32 + south));
            self.nodes.extend(places.map(Node::at));
            let first = middle(x, z);
            for corner in 1..=4 {
                let ends = [first, first + corner % 4 + 1];
                (self.links).extend(ends.map(|end| Link::two_way(first + corner, end)));
            }
        }
        let rooms = squares(width, ROOM).flat_map(|(x, z)| {
            let [west, north] = doorways(x, z, random);
            [(x, z, Vec3::Z, west), (x, z, Vec3::X, north)]
        });
        for (x, z, along, has_doorway) in rooms {
            let from = point(x as f32, z as f32);
            let mut add_wall = |start: f32, end: f32| {
                self.walls.push(Wall {
                    from: from + along * start,
                    to: from + along * end,
                    height: STOREY_HEIGHT,
                })
            };
            let half = ROOM as f32 / 2.0;
            if !has_doorway {
                add_wall(0.0, ROOM as f32);
                continue;
            }
            add_wall(0.0, half - DOORWAY / 2.0);
            add_wall(half + DOORWAY / 2.0, ROOM as f32);
            let beyond = match along == Vec3::Z {
                true => middle(x - ROOM, z),
                false => middle(x, z - ROOM),
            };
            let node = self.nodes.len() as u32;
            self.nodes.push(Node::at(from + along * half));
            (self.links).extend([middle(x, z), beyond].map(|room| Link::two_way(node, room)));
            self.add_doorway(from + along * half, along);
        }
    }

    fn add_doorway(&mut self, middle: Vec3, along: Vec3) {
        let size = along * DOORWAY + Vec3::new(along.z, 0.0, along.x) * 0.2 + Vec3::Y * 2.2;
        (self.doorways).push(Volume::new(middle + Vec3::Y * 1.1, size));
    }

    /// Rooms with thin walls. Outside the west wall, a ramp leads up from every sixth room.
    fn add_storey(&mut self, width: usize, storey: usize, random: &mut Rng) {
        let [along_x, along_z] = [Vec3::X, Vec3::Z].map(|axis| axis * ROOM as f32);
        for (x, z) in squares(width, ROOM) {
            let corner = Vec3::new(x as f32, storey as f32 * STOREY_HEIGHT, z as f32);
            let (far, margin) = (corner + along_x + along_z, point(MARGIN, MARGIN));
            add(&mut self.navmesh, floor(corner + margin, far - margin));
            add(&mut self.occluders, floor(corner, far));

            let [west, north] = doorways(x, z, random);
            let row = (x == 0).then_some(z / ROOM % 6);
            let is_foot = row == Some(0) && z + ROOM < width && storey + 1 < STOREYS;
            let is_head = row == Some(1) && storey > 0;
            self.add_wall(corner, Vec3::Z, west || is_foot || is_head);
            self.add_wall(corner, Vec3::X, north);
            if x + ROOM == width {
                self.add_wall(corner + along_x, Vec3::Z, false);
            }
            if z + ROOM == width {
                self.add_wall(corner + along_z, Vec3::X, false);
            }
            if is_foot {
                let stages = [(0.0, 3.0), (0.0, 5.0), (1.0, 11.0), (1.0, 13.0)];
                let stages =
                    stages.map(|(up, z)| corner + Vec3::new(-MARGIN, up * STOREY_HEIGHT, z));
                for pair in stages.windows(2) {
                    let part = floor(pair[0] - Vec3::X * 2.0, pair[1]);
                    add(&mut self.navmesh, part);
                    add(&mut self.occluders, part);
                }
            }
        }
    }

    fn add_wall(&mut self, from: Vec3, along: Vec3, has_doorway: bool) {
        let to = from + along * ROOM as f32;
        if !has_doorway {
            return add(&mut self.occluders, wall(from, to, STOREY_HEIGHT));
        }
        let (middle, across) = (from.midpoint(to), Vec3::new(along.z, 0.0, along.x));
        let jamb = along * DOORWAY / 2.0;
        add(
            &mut self.occluders,
            wall(from, middle - jamb, STOREY_HEIGHT),
        );
        add(&mut self.occluders, wall(middle + jamb, to, STOREY_HEIGHT));
        let half = jamb + (across - along) * MARGIN;
        add(&mut self.navmesh, floor(middle - half, middle + half));
        self.add_doorway(middle, along);
    }
}
