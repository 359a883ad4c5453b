//! Lifts, teleporters and jump pads, and the links that they make between floors.

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use hunch::{Access, Level, LevelDef, NavLink};

use super::{Geometry, Space};

/// The height above the feet at which a body is tested against walls, in metres.
const WAIST: f32 = 0.75;

/// Someone whose feet are this far below a trigger still touches it, in metres.
const BELOW_TRIGGER: f32 = 1.0;

/// How far sideways someone steps from a node to a lift or a trigger, or steers in the air, in metres.
const REACH: f32 = 2.0;

/// Two opposite corners of a box.
type Corners = [Vec3; 2];

pub enum Passage {
    Lift {
        /// The deck at each of its two stops.
        decks: [Corners; 2],
    },
    Teleporter {
        trigger: Corners,
        /// Where a body appears, which may be high above the floor.
        exit: Vec3,
        access: Access,
    },
    JumpPad {
        trigger: Corners,
        /// The top of the arc that starts at the trigger's middle.
        apex: Vec3,
    },
}

impl Passage {
    pub fn convert(mut self, space: Space) -> Self {
        let points: Vec<_> = match &mut self {
            Self::Lift { decks } => decks.iter_mut().flatten().collect(),
            Self::Teleporter { trigger, exit, .. } => trigger.iter_mut().chain([exit]).collect(),
            Self::JumpPad { trigger, apex } => trigger.iter_mut().chain([apex]).collect(),
        };
        for point in points {
            *point = space.to_hunch(*point);
        }
        self
    }

    fn links(&self, level: &Level) -> Result<Vec<NavLink>> {
        let (trigger, to, access) = match *self {
            // A thick door that slides into the ceiling has no floor at one stop, and so no link.
            Self::Lift { decks } => {
                let [first, second] = decks.map(|deck| floors_at(level, deck, 0.0));
                let (first, second) = (first?, second?);
                let pairs = first
                    .iter()
                    .flat_map(|&from| second.iter().map(move |&to| (from, to)));
                return Ok(Vec::from_iter(pairs.map(|(from, to)| NavLink {
                    from,
                    to,
                    ..NavLink::default()
                })));
            }
            Self::Teleporter {
                trigger,
                exit,
                access,
            } => (trigger, fly(level, exit, exit)?, access),
            Self::JumpPad {
                trigger: [a, b],
                apex,
            } => {
                // A trigger is often sunk a little into its pad.
                let start = a.midpoint(b).with_y(a.y.min(b.y) + 0.5 + WAIST);
                let end = fly(level, start, start + apex - a.midpoint(b))?;
                ([a, b], end, Access::Everyone)
            }
        };
        let mut entrances = floors_at(level, trigger, BELOW_TRIGGER)?;
        if entrances.is_empty() {
            // The bake notes this link as dropped, which shows the user where it is.
            entrances.push(trigger[0].midpoint(trigger[1]));
        }
        let link = |from| NavLink {
            from,
            to,
            one_way: 1,
            access,
        };
        Ok(entrances.into_iter().map(link).collect())
    }
}

/// The links of all the passages.
pub fn links(
    passages: &[Passage],
    navmesh: &Geometry,
    solid: &Geometry,
    def: &LevelDef,
) -> Result<Vec<NavLink>> {
    if passages.is_empty() {
        return Ok(Vec::new());
    }
    // A level with no sight is quick to make, and can find nodes and cast rays.
    let def = LevelDef {
        sight_range: 0.0,
        ..*def
    };
    let level = Level::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &def)?;
    let mut links = Vec::new();
    for passage in passages {
        links.extend(passage.links(&level)?);
    }
    Ok(links)
}

/// The node on which a body with its waist at `waist` could stand, if one is within reach.
fn foothold(level: &Level, waist: Vec3) -> Result<Option<usize>> {
    let node = level.nearest_node(waist)? as usize;
    let feet = level.positions()[node];
    let is_near = (waist - feet).xz().length() <= REACH.max(level.spacing())
        && (waist.y - feet.y - WAIST).abs() <= WAIST;
    Ok((is_near && !level.is_blocked(waist, feet + Vec3::Y * WAIST)?).then_some(node))
}

/// A node on each island that has floor in a box, beside it, or up to `below` under it. The middle
/// alone would not do: a pad may be too high to step onto, and a lift may leave no headroom.
fn floors_at(level: &Level, [a, b]: Corners, below: f32) -> Result<Vec<Vec3>> {
    const MOST_HEIGHTS: usize = 8;
    let (middle, half) = (a.midpoint(b), (b - a).abs() / 2.0);
    let heights = (0..MOST_HEIGHTS).map(|step| step as f32 * WAIST - half.y - below);
    let mut nodes = Vec::new();
    for side in [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        for height in heights.clone().take_while(|&height| height <= half.y) {
            nodes.extend(foothold(
                level,
                middle + side * half + Vec3::Y * (height + WAIST),
            )?);
        }
    }
    // The sort is stable, so a node in the middle is the one that is kept.
    nodes.sort_by_key(|&node| level.islands()[node]);
    nodes.dedup_by_key(|node| level.islands()[*node]);
    Ok(nodes
        .into_iter()
        .map(|node| level.positions()[node])
        .collect())
}

/// Where a body comes down when it is thrown from `start` so as to peak at `apex`. If that is not
/// on the navmesh, the bake notes the link as dropped.
fn fly(level: &Level, start: Vec3, apex: Vec3) -> Result<Vec3> {
    // Gravity sets only the pace, since the two points fix the shape of the arc.
    const GRAVITY: f32 = 25.0;
    const STEP: f32 = 1.0 / 60.0;
    const MOST_STEPS: usize = 600;
    let rise_time = (2.0 * (apex.y - start.y) / GRAVITY).sqrt();
    let mut velocity = match rise_time > 0.0 {
        true => ((apex - start) / rise_time).with_y(GRAVITY * rise_time),
        false => Vec3::ZERO,
    };
    let mut waist = start;
    for _ in 0..MOST_STEPS {
        if velocity.y <= 0.0
            && let Some(node) = foothold(level, waist)?
        {
            return Ok(level.positions()[node]);
        }
        // The body slides along what it hits, so each axis is moved by itself.
        let stride = (velocity - Vec3::Y * (GRAVITY * STEP / 2.0)) * STEP;
        for axis in Vec3::AXES {
            let next = waist + stride * axis;
            if next == waist || !level.is_blocked(waist, next)? {
                waist = next;
            } else if next.y < waist.y {
                return Ok(waist);
            } else if axis == Vec3::Y {
                velocity.y = 0.0;
            }
        }
        velocity.y -= GRAVITY * STEP;
    }
    Ok(waist)
}
