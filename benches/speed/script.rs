//! The script of the timed game: the target's moves, the noises and the doors. It does not depend
//! on what the guards do, so C# and Godot can play the same one.

use fastrand::Rng;
use hunch::{DoorState, Level, Pathfinder, Vec3, Volume};

use crate::common::FRAME;
use crate::levels::Map;

const DOORS: usize = 24;
const DOOR_STATES: [DoorState; 4] = [
    DoorState::Closed,
    DoorState::Open,
    DoorState::Locked,
    DoorState::Open,
];
const TARGET_SPEED: f32 = 4.0;

/// The target reappears in a new place every `FRAMES_PER_APPEARANCE` frames. Each time, the next
/// squad is told its position for `FRAMES_TOLD` frames.
const FRAMES_PER_APPEARANCE: usize = 5 * 60;
const FRAMES_TOLD: usize = 30;

/// Once a second a bottle falls, and once a second a door moves.
const FRAMES_PER_EVENT: usize = 60;
pub const NOISE_RANGE: f32 = 15.0;

pub struct Script {
    pub guards_per_squad: usize,
    /// Where each squad last saw the target.
    pub leads: Vec<Vec3>,
    /// Where the guards start, squad by squad.
    pub guards: Vec<Vec3>,
    /// The doors' boxes. Every door starts closed.
    pub doors: Vec<Volume>,
    pub frames: Vec<Frame>,
}

pub struct Frame {
    pub target: Vec3,
    /// The squad that is told where the target is.
    pub told: Option<usize>,
    pub noise: Option<Vec3>,
    pub door: Option<(usize, DoorState)>,
}

impl Script {
    pub fn new(map: &Map, squads: usize, guards_per_squad: usize, seconds: usize) -> Self {
        let (level, random) = (&*map.level, &mut Rng::with_seed(1));
        let node = |random: &mut Rng| random.u32(..level.node_count() as u32);
        let anywhere = |random: &mut Rng| level.positions()[node(random) as usize];
        let doors = std::iter::repeat_with(|| match &map.doorways[..] {
            [] => doorway(level, anywhere(random)),
            doorways => random.choice(doorways).copied(),
        });
        let doors: Vec<Volume> = doors.flatten().take(DOORS).collect();

        let mut pathfinder = Pathfinder::new(level);
        let (mut target, mut way) = (Vec3::ZERO, Vec::new());
        let frame = |frame: usize| {
            if frame.is_multiple_of(FRAMES_PER_APPEARANCE) {
                let (from, to) = (node(random), node(random));
                target = level.positions()[from as usize];
                let path = pathfinder.find(level, to, from).unwrap();
                way = path.map(|path| path.nodes).unwrap_or_default();
            }
            way.pop_if(|next| level.positions()[*next as usize] == target);
            if let Some(&next) = way.last() {
                let next = level.positions()[next as usize];
                target = target.move_towards(next, TARGET_SPEED * FRAME);
            }
            let is_due = |phase| frame % FRAMES_PER_EVENT == phase;
            Frame {
                target,
                told: (frame % FRAMES_PER_APPEARANCE < FRAMES_TOLD)
                    .then_some(frame / FRAMES_PER_APPEARANCE % squads),
                noise: is_due(10).then(|| anywhere(random)),
                door: is_due(40).then(|| (random.usize(..DOORS), DOOR_STATES[random.usize(..4)])),
            }
        };
        Self {
            frames: (0..seconds * 60).map(frame).collect(),
            leads: (0..squads).map(|_| anywhere(random)).collect(),
            guards: (0..squads * guards_per_squad)
                .map(|_| anywhere(random))
                .collect(),
            guards_per_squad,
            doors,
        }
    }

    /// Little-endian floats. First the numbers of squads, guards per squad, doors and frames; then
    /// the leads, the guards, and each door's centre and size. Each frame is the target, the squad
    /// told or -1, the noise's place and range or zeros, and the door or -1 with its state.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (squads, doors, frames) = (self.leads.len(), self.doors.len(), self.frames.len());
        let mut floats =
            Vec::from([squads, self.guards_per_squad, doors, frames].map(|n| n as f32));
        let doors = self.doors.iter().flat_map(|door| [door.centre, door.size]);
        let places = self.leads.iter().chain(&self.guards).copied().chain(doors);
        floats.extend(places.flat_map(|place| place.to_array()));
        for frame in &self.frames {
            let noise = frame.noise.map(|place| place.extend(NOISE_RANGE));
            let door = (frame.door).map(|(door, state)| [door as f32, state as u32 as f32]);
            floats.extend(frame.target.to_array());
            floats.push(frame.told.map_or(-1.0, |squad| squad as f32));
            floats.extend(noise.unwrap_or_default().to_array());
            floats.extend(door.unwrap_or([-1.0, 0.0]));
        }
        floats.into_iter().flat_map(f32::to_le_bytes).collect()
    }
}

/// A door from wall to wall through `place`, if the gap there is at most four cells wide.
fn doorway(level: &Level, place: Vec3) -> Option<Volume> {
    let eye = place + Vec3::Y;
    let free = |way: Vec3| {
        let is_free = |cells: &u8| {
            !level
                .is_blocked(eye, eye + way * f32::from(*cells))
                .unwrap()
        };
        (1..5).take_while(is_free).count() as f32
    };
    let gaps = [Vec3::X, Vec3::Z].map(|axis| (axis, free(axis), free(-axis)));
    let (axis, ahead, behind) = gaps.into_iter().find(|gap| gap.1 + gap.2 < 4.0)?;
    Some(Volume::new(
        eye + axis * (ahead - behind) / 2.0,
        Vec3::new(0.2, 3.0, 0.2) + axis * (ahead + behind + 1.0),
    ))
}
