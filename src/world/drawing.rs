//! Debug drawing, as lines tagged by meaning. The game chooses the colours.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::agents::Guard;
use crate::base::ids::GuardId;
use crate::base::lanes::LANES;
use crate::base::math;
use crate::environment::{Environment, Fixture, Kind, Lamp, MarkerKind};
use crate::hunts::Hunts;
use crate::level::Level;
use crate::planning::Navigator;
use crate::senses::Noises;
use crate::simulation::Simulation;

/// How long a noise is drawn for, in seconds.
const SOUND_TIME: f64 = 1.0;

/// Less belief than this is not drawn.
const LEAST_BELIEF: f32 = 1e-5;

/// What a line shows. Each is a bit, so that they can be added up to ask for several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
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
    /// Part of the outline of a fixture, or a point at one. A lamp is drawn as a ring or a cone,
    /// as far as it gives half its brightness, and an exit, a prize or an alarm as a triangle.
    /// The value is 0 for a fixture that is switched off or an open door, and otherwise 1.
    Fixture = 16,
    /// Part of a small diamond on the floor in the middle of a room. The value is the room's number.
    Room = 32,
    /// A line on the floor across an opening between two rooms. The value is the opening's number.
    Opening = 64,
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

/// Feet belong to a storey if they are no more than this many metres below its floor.
const BELOW_FLOOR: f32 = 0.5;

/// The heights to draw, from one storey's floor up to the next one's.
#[derive(Clone, Copy)]
pub(super) struct Storey {
    pub bottom: f32,
    pub top: f32,
}

impl Storey {
    pub(super) const ALL: Self = Self {
        bottom: f32::NEG_INFINITY,
        top: f32::INFINITY,
    };

    fn overlaps(self, low: f32, high: f32) -> bool {
        self.bottom <= high && low < self.top
    }

    /// Whether any of the way between two points on the floor is on it.
    fn has_way(self, from: Vec3, to: Vec3) -> bool {
        self.overlaps(
            from.y.min(to.y) + BELOW_FLOOR,
            from.y.max(to.y) + BELOW_FLOOR,
        )
    }

    fn has(self, feet: Vec3) -> bool {
        self.has_way(feet, feet)
    }

    fn has_fixture(self, fixture: &Fixture) -> bool {
        let (centre, half) = (fixture.shape.centre, fixture.shape.half.y);
        match fixture.kind {
            // A lamp may hang just under the next floor.
            Kind::Lamp(_) => self.overlaps(centre.y, centre.y),
            _ if half == 0.0 => self.has(centre),
            // A box that only dips into a floor or a ceiling is not on the storey beyond.
            _ => {
                let reach = (half - BELOW_FLOOR).max(0.0);
                self.overlaps(centre.y - reach, centre.y + reach)
            }
        }
    }
}

type Draw<'a> = &'a mut dyn FnMut(Line);

/// Draws the lines of a sum of `kinds`.
pub(super) fn lines(simulation: &Simulation, kinds: u32, storey: Storey, draw: Draw) {
    let Simulation {
        environment,
        agents,
        senses,
        hunts,
        scheduler,
        ..
    } = simulation;
    let is_wanted = |kind: LineKind| kinds & kind as u32 != 0;
    for (id, guard) in agents.guards.iter() {
        // A camera's position is that of its lens, which may be just under the next floor.
        let feet = match guard.body.can_walk() {
            true => guard.body.position,
            false => environment.level.position(guard.body.node),
        };
        if is_wanted(LineKind::Zone) && storey.has(feet) {
            zones(id, guard, draw);
        }
        if is_wanted(LineKind::Route) {
            route(id, guard, &scheduler.navigators[id], storey, draw);
        }
    }
    if is_wanted(LineKind::Belief) {
        beliefs(environment, hunts, storey, draw);
    }
    if is_wanted(LineKind::Sound) {
        sounds(&senses.noises, simulation.clock.time, storey, draw);
    }
    if is_wanted(LineKind::Fixture) {
        fixtures(environment, storey, draw);
    }
    if is_wanted(LineKind::Room) {
        rooms(&environment.level, storey, draw);
    }
    if is_wanted(LineKind::Opening) {
        openings(&environment.level, storey, draw);
    }
}

/// Draws a line from each point to the next.
fn path(
    kind: LineKind,
    guard: GuardId,
    value: f32,
    points: impl IntoIterator<Item = Vec3>,
    draw: Draw,
) {
    points.into_iter().reduce(|from, to| {
        draw(Line {
            guard,
            kind,
            from,
            to,
            value,
        });
        to
    });
}

fn zones(id: GuardId, guard: &Guard, draw: Draw) {
    let body = &guard.body;
    for zone in body.def.zones() {
        let segments = (zone.width * 6.0) as u32 + 1;
        let rim = (0..=segments).map(|index| {
            let yaw = zone.yaw + zone.width * (index as f32 / segments as f32 - 0.5);
            let flat = body.facing.rotate(math::direction(yaw));
            body.eye() + math::from_xz(flat * body.pitch.x).with_y(body.pitch.y) * zone.range
        });
        let outline = [body.eye()].into_iter().chain(rim).chain([body.eye()]);
        path(LineKind::Zone, id, zone.notice_time, outline, draw);
    }
}

fn route(id: GuardId, guard: &Guard, navigator: &Navigator, storey: Storey, draw: Draw) {
    let corners = navigator.route.points().iter().copied();
    let points = [guard.body.position].into_iter().chain(corners);
    path(
        LineKind::Route,
        id,
        guard.mind.highest_meter().value as f32,
        points,
        &mut |leg| {
            if storey.has_way(leg.from, leg.to) {
                draw(leg);
            }
        },
    );
}

fn beliefs(environment: &Environment, hunts: &Hunts, storey: Storey, draw: Draw) {
    for hunt in hunts.all() {
        for (slice, positions) in environment.level.positions().chunks(LANES).enumerate() {
            let nodes = positions.iter().zip(hunt.belief.slice(slice));
            for (&position, belief) in
                nodes.filter(|node| node.1 >= LEAST_BELIEF && storey.has(*node.0))
            {
                path(LineKind::Belief, GuardId::NONE, belief, [position; 2], draw);
            }
        }
    }
}

fn rooms(level: &Level, storey: Storey, draw: Draw) {
    /// A room with less floor than this, in square metres, is the top of a crate or the like.
    const LEAST_AREA: f32 = 4.0;
    for (number, room) in level.rooms().iter().enumerate() {
        if room.area >= LEAST_AREA && storey.has(room.position) {
            let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X];
            let corners = corners.map(|corner| room.position + 0.4 * corner);
            path(LineKind::Room, GuardId::NONE, number as f32, corners, draw);
        }
    }
}

fn openings(level: &Level, storey: Storey, draw: Draw) {
    for (number, opening) in level.openings().iter().enumerate() {
        if storey.has_way(opening.from, opening.to) {
            let ends = [opening.from, opening.to];
            path(LineKind::Opening, GuardId::NONE, number as f32, ends, draw);
        }
    }
}

fn sounds(noises: &Noises, now: f64, storey: Storey, draw: Draw) {
    for trace in noises
        .traces
        .iter()
        .filter(|trace| now - trace.time < SOUND_TIME)
        .filter(|trace| storey.has(trace.source) || storey.overlaps(trace.ear.y, trace.ear.y))
    {
        let heard = trace.listener.heard;
        path(
            LineKind::Sound,
            trace.listener.guard,
            heard.loudness,
            [trace.source, heard.opening, trace.ear],
            draw,
        );
    }
}

fn fixtures(environment: &Environment, storey: Storey, draw: Draw) {
    for (_, fixture) in environment
        .fixtures()
        .iter()
        .filter(|it| storey.has_fixture(it.1))
    {
        let is_on = match fixture.kind {
            Kind::Door(_) => fixture.is_shut(),
            _ => fixture.enabled,
        };
        let value = f32::from(is_on);
        match fixture.kind {
            Kind::Lamp(own) => lamp(&own, fixture.shape.centre, value, draw),
            Kind::Marker(MarkerKind::Exit | MarkerKind::Prize | MarkerKind::Alarm) => {
                let corner = |x: f32, z: f32| fixture.shape.centre + Vec3::new(x, 0.0, z);
                let triangle = [(0.0, -0.6), (0.5, 0.3), (-0.5, 0.3), (0.0, -0.6)];
                let triangle = triangle.map(|(x, z)| corner(x, z));
                path(LineKind::Fixture, GuardId::NONE, value, triangle, draw);
            }
            // A cross tells a screen from the other boxes.
            Kind::Screen(_) => {
                let [a, b, c, d] = fixture.shape.outline();
                for diagonal in [[a, c], [b, d]] {
                    path(LineKind::Fixture, GuardId::NONE, value, diagonal, draw);
                }
            }
            _ => {}
        }
        let point_count = if fixture.shape.relative_volume() > 0.0 {
            5
        } else {
            2
        };
        let outline = fixture
            .shape
            .outline()
            .into_iter()
            .cycle()
            .take(point_count);
        path(LineKind::Fixture, GuardId::NONE, value, outline, draw);
    }
}

/// Draws a ring round a point light, or the rim and four sides of a spot light's cone.
fn lamp(lamp: &Lamp, origin: Vec3, value: f32, draw: Draw) {
    const SIDES: u32 = 16;
    /// The share of a lamp's range at which its light has fallen to half.
    const HALF_LIT: f32 = 0.54;
    let (axis, half_angle) = match lamp.has_cone() {
        true => (lamp.direction, lamp.def.cone_angle / 2.0),
        false => (Vec3::Y, TAU / 4.0),
    };
    let (slant, (across, up)) = (math::direction(half_angle), axis.any_orthonormal_pair());
    let rim = (0..=SIDES).map(|side| {
        let round = math::direction(TAU * side as f32 / SIDES as f32) * slant.y;
        origin + (axis * slant.x + across * round.x + up * round.y) * (HALF_LIT * lamp.def.range)
    });
    path(LineKind::Fixture, lamp.carrier, value, rim.clone(), draw);
    for end in rim.step_by(4).take(4).filter(|_| lamp.has_cone()) {
        path(LineKind::Fixture, lamp.carrier, value, [origin, end], draw);
    }
}
