//! The data needed to draw one moment of a replay.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Awareness, GuardId, Line, LineKind, Replay, ReplayedGuard};

pub const FOG_SHADES: u8 = 24;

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

pub struct Frame {
    /// Each node's shade of belief. Empty while nobody is hunted.
    pub fog: Vec<u8>,
    pub guards: Vec<Figure>,
    pub targets: Vec<Vec3>,
    /// Sounds and fixtures.
    pub lines: Vec<Line>,
}

impl Frame {
    pub fn new(replay: &Replay, number: impl Fn(GuardId) -> usize) -> Result<Self> {
        let world = replay.world();
        let (mut guards, mut hunts) = (Vec::new(), Vec::new());
        for guard in replay.guards() {
            let order = world.order(guard.id)?;
            if order.awareness > Awareness::Unaware && !hunts.contains(&(guard.squad, order.target))
            {
                hunts.push((guard.squad, order.target));
            }
            guards.push(Figure {
                number: number(guard.id),
                position: guard.position,
                facing: guard.facing.xz(),
                view: view(replay, &guard),
                awareness: order.awareness,
                meter: order.meter,
                route: world.route(guard.id)?.to_vec(),
            });
        }
        let mut fog = Vec::new();
        for belief in hunts
            .into_iter()
            .flat_map(|(squad, target)| world.belief(squad, target))
        {
            fog.resize(belief.len(), 0);
            (fog.iter_mut().zip(belief)).for_each(|(fog, belief)| *fog = shade(belief).max(*fog));
        }
        let mut lines = Vec::new();
        world.draw(LineKind::Sound as u32 | LineKind::Fixture as u32, |line| {
            lines.push(line)
        });
        Ok(Self {
            fog,
            guards,
            targets: replay.targets().filter_map(|target| target.1).collect(),
            lines,
        })
    }

    pub fn people(&self) -> impl Iterator<Item = Vec3> {
        (self.guards.iter().map(|guard| guard.position)).chain(self.targets.iter().copied())
    }
}

/// The shade for a belief, on a log scale from one in 30,000 to one in 30.
fn shade(belief: f32) -> u8 {
    (((belief.log10() + 4.5) / 3.0).clamp(0.0, 1.0) * f32::from(FOG_SHADES)) as u8
}

fn view(replay: &Replay, guard: &ReplayedGuard) -> Vec<Vec2> {
    const RAYS: u32 = 180;
    const HALVINGS: u32 = 8;
    let eye = guard.position + Vec3::Y * guard.def.eye_height;
    let ray = |ray: u32| {
        let way = Vec2::from_angle(TAU * ray as f32 / RAYS as f32);
        let zones = (guard.def.zones().iter())
            .filter(|zone| way.angle_to(Vec2::from_angle(zone.yaw)).abs() <= zone.width / 2.0);
        let way = way.rotate(guard.facing.xz());
        let is_clear = |metres| !replay.is_hidden(eye, eye + Vec3::new(way.x, 0.0, way.y) * metres);
        let (mut near, mut far) = (0.0, zones.map(|zone| zone.range).fold(0.0, f32::max));
        for _ in 0..if is_clear(far) { 0 } else { HALVINGS } {
            let middle = far.midpoint(near);
            *if is_clear(middle) {
                &mut near
            } else {
                &mut far
            } = middle;
        }
        way * far
    };
    (0..RAYS).map(ray).collect()
}
