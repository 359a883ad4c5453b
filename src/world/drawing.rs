//! Debug drawing, as lines tagged by meaning. The game chooses the colours.

use glam::Vec3;

use super::World;
use crate::base::ids::GuardId;
use crate::base::lanes::LANES;
use crate::base::math;
use crate::environment::Kind;

/// How long a noise is drawn for, in seconds.
const ECHO_TIME: f64 = 1.0;

/// Less belief than this is not drawn.
const LEAST_BELIEF: f32 = 1e-5;

/// What a line shows. Each is a bit, so that they can be added up to ask for several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum LineKind {
    /// Part of the outline of a sight zone, at eye height. The value is the zone's notice time.
    #[default]
    Zone = 1,
    /// A leg of a guard's route. The value is the guard's meter.
    Route = 2,
    /// A point at a node, so both ends are the same. The value is a hunt's probability there.
    Belief = 4,
    /// From a noise to where it seemed to come from, and from there to a guard. The value is its
    /// loudness.
    Sound = 8,
    /// Part of the outline of a fixture, or a point at one. The value is 1 if it is enabled, and
    /// not an open door.
    Fixture = 16,
}

/// A line to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Line {
    /// The guard that it belongs to, or 0.
    pub guard: GuardId,
    /// What it shows.
    pub kind: LineKind,
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// Its meaning depends on the kind.
    pub value: f32,
}

impl World {
    /// Hands `draw` every line of the `kinds` asked for, which is a sum of [`LineKind`]s.
    pub fn draw(&self, kinds: u32, mut draw: impl FnMut(Line)) {
        let wanted = |kind: LineKind| kinds & kind as u32 != 0;
        let mut path = |kind, guard, value, points: &mut dyn Iterator<Item = Vec3>| {
            points.reduce(|from, to| {
                draw(Line {
                    guard,
                    kind,
                    from,
                    to,
                    value,
                });
                to
            });
        };
        for (id, guard) in self.state.guards.iter() {
            let body = &guard.body;
            for zone in body.def.zones().iter().filter(|_| wanted(LineKind::Zone)) {
                let segments = (zone.width * 6.0) as u32 + 1;
                let rim = (0..=segments).map(|index| {
                    let flat = body.facing.rotate(math::direction(
                        zone.yaw + zone.width * (index as f32 / segments as f32 - 0.5),
                    ));
                    body.eye()
                        + math::from_xz(flat * body.pitch.x).with_y(body.pitch.y) * zone.range
                });
                path(
                    LineKind::Zone,
                    id,
                    zone.notice_time,
                    &mut [body.eye()].into_iter().chain(rim).chain([body.eye()]),
                );
            }
            if wanted(LineKind::Route) {
                let corners = guard.navigator.route.points().iter().copied();
                path(
                    LineKind::Route,
                    id,
                    guard.mind.foremost().value as f32,
                    &mut [body.position].into_iter().chain(corners),
                );
            }
        }
        for hunt in self
            .state
            .squads
            .iter()
            .flat_map(|(_, squad)| &squad.hunts)
            .filter(|_| wanted(LineKind::Belief))
        {
            for (slice, positions) in self.environment.level.positions().chunks(LANES).enumerate() {
                for (&position, belief) in positions
                    .iter()
                    .zip(hunt.belief.slice(slice))
                    .filter(|node| node.1 >= LEAST_BELIEF)
                {
                    path(
                        LineKind::Belief,
                        GuardId::NONE,
                        belief,
                        &mut [position; 2].into_iter(),
                    );
                }
            }
        }
        for echo in self
            .echoes
            .iter()
            .filter(|echo| wanted(LineKind::Sound) && self.state.time - echo.time < ECHO_TIME)
        {
            path(
                LineKind::Sound,
                echo.guard,
                echo.heard.loudness,
                &mut [echo.source, echo.heard.from, echo.ear].into_iter(),
            );
        }
        for (_, fixture) in self
            .environment
            .fixtures()
            .iter()
            .filter(|_| wanted(LineKind::Fixture))
        {
            let is_on = if matches!(fixture.kind, Kind::Door(_)) {
                fixture.is_shut()
            } else {
                fixture.enabled
            };
            let corners = if fixture.shape.bulk() > 0.0 { 5 } else { 2 };
            path(
                LineKind::Fixture,
                GuardId::NONE,
                f32::from(is_on),
                &mut fixture.shape.outline().into_iter().cycle().take(corners),
            );
        }
    }
}
