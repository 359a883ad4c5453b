//! The data needed to draw one moment of a replay.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Awareness, GuardId, InspectedGuard, Landmark, Line, LineKind, Replay, SquadId, World};

use super::Story;

/// A frame keeps belief on a log scale, as shades. This many make a factor of ten.
pub const FOG_SHADES_PER_DECADE: u8 = 56;
/// The logarithm of the belief whose shade is 0, which is about one in 30,000.
const FAINTEST: f32 = -4.5;

pub struct Figure {
    pub number: usize,
    pub position: Vec3,
    pub facing: Vec2,
    /// The outline of all the guard's zones together, cut short by walls and doors.
    pub view: Vec<Vec2>,
    pub awareness: Awareness,
    pub meter: f32,
    pub route: Vec<Vec3>,
}

#[derive(Default)]
pub struct Frame {
    /// The time on the world's clock.
    pub seconds: f64,
    /// How many entries the story had by then.
    pub told: usize,
    /// Each node's shade of belief. Empty while nobody is hunted.
    pub fog: Vec<u8>,
    pub guards: Vec<Figure>,
    pub targets: Vec<Vec3>,
    /// Sounds and fixtures.
    pub lines: Vec<Line>,
    /// The fixtures that are switched on, by kind.
    pub landmarks: Vec<(Landmark, Vec3)>,
}

impl Frame {
    pub fn new(replay: &Replay, story: &Story) -> Result<Self> {
        let world = replay.world();
        let mut guards = Vec::new();
        for guard in world.inspect().guards() {
            let order = world.order(guard.id)?;
            guards.push(Figure {
                number: story.number(guard.id),
                position: guard.position,
                facing: guard.facing.xz(),
                view: view(world, &guard),
                awareness: order.awareness,
                meter: order.meter,
                route: world.route(guard.id)?.to_vec(),
            });
        }
        let belief = hunted_belief(
            world,
            world
                .inspect()
                .guards()
                .map(|guard| (guard.squad, guard.id)),
        )?;
        let mut lines = Vec::new();
        world.draw(LineKind::Sound as u32 | LineKind::Fixture as u32, |line| {
            lines.push(line)
        });
        Ok(Self {
            seconds: replay.time(),
            told: story.entries().len(),
            fog: belief.into_iter().map(shade).collect(),
            guards,
            targets: world
                .inspect()
                .targets()
                .filter_map(|target| target.1)
                .collect(),
            lines,
            landmarks: Vec::from_iter(world.inspect().landmarks().map(|it| (it.1, it.2))),
        })
    }

    pub fn people(&self) -> impl Iterator<Item = Vec3> {
        (self.guards.iter().map(|guard| guard.position)).chain(self.targets.iter().copied())
    }
}

/// Each node's highest belief in any hunt that one of `guards` is aware of. It is empty if there is no such hunt.
pub fn hunted_belief(
    world: &World,
    guards: impl Iterator<Item = (SquadId, GuardId)>,
) -> Result<Vec<f32>> {
    let mut hunts = Vec::new();
    for (squad, guard) in guards {
        let order = world.order(guard)?;
        if order.awareness > Awareness::Unaware && !hunts.contains(&(squad, order.target)) {
            hunts.push((squad, order.target));
        }
    }
    let beliefs = hunts
        .into_iter()
        .flat_map(|(squad, target)| world.belief(squad, target));
    let highest = beliefs.reduce(|mut highest, belief| {
        (highest.iter_mut().zip(belief))
            .for_each(|(highest, belief)| *highest = belief.max(*highest));
        highest
    });
    Ok(highest.unwrap_or_default())
}

fn shade(belief: f32) -> u8 {
    ((belief.log10() - FAINTEST) * f32::from(FOG_SHADES_PER_DECADE)) as u8
}

/// The belief that a shade stands for, to within about 2%.
pub fn belief_of_shade(shade: u8) -> f32 {
    let decades = (f32::from(shade) + 0.5) / f32::from(FOG_SHADES_PER_DECADE);
    if shade == 0 {
        0.0
    } else {
        10f32.powf(FAINTEST + decades).min(1.0)
    }
}

/// How far a ray goes, up to `range`. `is_clear` says whether it meets nothing within some metres.
pub fn clear_length(range: f32, is_clear: impl Fn(f32) -> bool) -> f32 {
    const HALVINGS: u32 = 8;
    if is_clear(range) {
        return range;
    }
    let (mut near, mut far) = (0.0, range);
    for _ in 0..HALVINGS {
        let middle = far.midpoint(near);
        match is_clear(middle) {
            true => near = middle,
            false => far = middle,
        }
    }
    far
}

fn view(world: &World, guard: &InspectedGuard) -> Vec<Vec2> {
    const RAYS: u32 = 180;
    let eye = guard.position + Vec3::Y * guard.def.eye_height;
    let ray = |ray: u32| {
        let way = Vec2::from_angle(TAU * ray as f32 / RAYS as f32);
        let zones = (guard.def.zones().iter())
            .filter(|zone| way.angle_to(Vec2::from_angle(zone.yaw)).abs() <= zone.width / 2.0);
        let way = way.rotate(guard.facing.xz());
        let is_clear = |metres| {
            !world
                .inspect()
                .is_hidden(eye, eye + Vec3::new(way.x, 0.0, way.y) * metres)
        };
        way * clear_length(zones.map(|zone| zone.range).fold(0.0, f32::max), is_clear)
    };
    (0..RAYS).map(ray).collect()
}
