//! How loud a noise is to a guard, and where it seems to come from.
//!
//! Loudness is the noise's range divided by its distance. A guard hears the louder of two paths:
//! the straight line, which each wall and floor muffles, or the path along the level's links.

use std::iter::repeat_n;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::spreading::{Arrival, Source, Spreading, Step};
use crate::agents::Body;
use crate::environment::Environment;
use crate::level::{Barriers, SUNK, Space};

/// The share of its loudness that a noise keeps through each wall or shut door, and each floor.
const THROUGH_WALL: f32 = 0.5;
const THROUGH_FLOOR: f32 = 0.15;

/// A noise keeps at least this share, which nobody hears, so that no distance becomes infinite.
const INAUDIBLE: f32 = 1e-12;

/// Nearer than this many metres, a noise gets no louder.
const NEAREST: f32 = 0.5;

/// A noise spreads from at least this many metres above its floor, so that steps and clutter do not
/// muffle it.
const LOWEST: f32 = 0.5;

/// The most that a guard's idea of where a noise came from may be wrong by, in metres.
const MAX_UNCERTAINTY: f32 = 12.0;

/// A guard's estimate of how far a noise has come round corners falls short by this share of its
/// uncertainty.
const SHORTFALL: f32 = 0.4;

/// The effort of counting the barriers on one straight line.
const LINE_EFFORT: i32 = 25;

/// What sort of noise it is, which decides how guards take it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum NoiseKind {
    /// Someone moving about. A faint one makes a guard suspicious, and a clear one alerts it.
    #[default]
    Footstep = 0,
    /// Something thrown or knocked over. However loud, it only makes a guard suspicious, and may be
    /// a decoy.
    Distraction = 1,
    /// A shot, a scream or a fight. However faint, it alerts a guard.
    Violence = 2,
    /// A call for help. However faint, it alerts a guard.
    Shout = 3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub position: Vec3,
    /// The distance in the open at which the noise has a loudness of 1.
    pub range: f32,
    pub kind: NoiseKind,
    pub tag: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heard {
    pub loudness: f32,
    /// Where on the floor the guard thinks that the noise was made, and by how many metres that may
    /// be wrong.
    pub from: Vec3,
    pub uncertainty: f32,
    /// The place that the guard turns to: the corner or door by which the noise reached it, or
    /// `from` if it came straight.
    pub opening: Vec3,
}

pub(crate) struct Acoustics {
    spreading: Spreading,
    barriers: Barriers,
    /// How many straight lines have been tested for the current noise.
    lines: i32,
    /// How far above its position the current noise is made.
    lift: f32,
    /// The spaces that the current noise is in, once a guard has been near enough to need them.
    spaces: Option<(Space, Option<Space>)>,
}

impl Acoustics {
    pub fn new(environment: &Environment) -> Self {
        Self {
            spreading: Spreading::new(environment),
            barriers: Barriers::new(),
            lines: 0,
            lift: 0.0,
            spaces: None,
        }
    }

    /// Call before the first guard listens to a noise.
    pub fn next_noise(&mut self, is_at_feet: bool) {
        self.lift = if is_at_feet { LOWEST } else { SUNK };
        (self.spaces, self.lines) = (None, 0);
        self.spreading.clear();
    }

    /// The work done for the current noise, in the units of `planning::budget`.
    pub fn effort(&self) -> i32 {
        self.spreading.effort() + LINE_EFFORT * self.lines
    }

    /// What the guard hears of the noise, if anything. `carry` is the share of its loudness that a
    /// noise keeps when it travels along the links.
    pub fn listen(
        &mut self,
        environment: &Environment,
        noise: &Noise,
        body: &Body,
        carry: f32,
    ) -> Option<Heard> {
        let distance = noise.position.distance(body.position).max(NEAREST);
        let earshot = noise.range / body.def.faint_loudness;
        if distance > earshot {
            return None;
        }
        let (first, second) =
            *(self.spaces).get_or_insert_with(|| environment.spaces(noise.position, self.lift));
        let (mut kept, mut from) = (0.0, first.foot);
        for space in [first].into_iter().chain(second) {
            let through = self.kept(environment, &space, body.eye(), body.node);
            if through > kept {
                (kept, from) = (through, space.foot);
            }
        }
        let straight = distance / kept;
        let limit = straight.min(earshot) * carry;
        let path = (limit > distance).then(|| {
            let node = environment.node_within_doors(body.position, body.node);
            if !self.spreading.has_begun() {
                let sources =
                    [Some(first), second].map(|space| Some(self.source(environment, &space?)));
                self.spreading.begin(sources);
            }
            Some((node, self.spreading.arrival(environment, node, limit)?))
        });
        let loudness = match path.flatten() {
            Some((_, arrival)) => noise.range * carry / arrival.cost.max(distance),
            None => noise.range / straight,
        };
        let faintness = Some(body.def.faint_loudness / loudness).filter(|&it| it <= 1.0)?;
        let blur = 1.0 + 0.25 * distance * faintness;
        Some(match path.flatten() {
            Some(path) => self.trace_back(environment, path, loudness, blur),
            None => Heard {
                loudness,
                from,
                uncertainty: blur.min(MAX_UNCERTAINTY),
                opening: from,
            },
        })
    }

    /// The share of its loudness that a noise keeps on the straight line to `ear`, which is over
    /// `node`.
    fn kept(&mut self, environment: &Environment, space: &Space, ear: Vec3, node: u32) -> f32 {
        self.lines += 1;
        let rise = (space.foot.y + LOWEST - space.air.y).clamp(0.0, LOWEST);
        environment.count_barriers(space.air + Vec3::Y * rise, ear, &mut self.barriers);
        let (Barriers { walls, floors, .. }, level) = (&self.barriers, &environment.level);
        if walls + floors == 0 && level.lacks_walls() && !level.sees(space.node, node) {
            return THROUGH_WALL;
        }
        let barriers = repeat_n(THROUGH_WALL, *walls as usize)
            .chain(repeat_n(THROUGH_FLOOR, *floors as usize));
        barriers.fold(1.0, |kept, share| (kept * share).max(INAUDIBLE))
    }

    /// Where a noise in `space` joins the links. One that is shut away from its node, or is made in a
    /// screen that muffles, is muffled from the start.
    fn source(&mut self, environment: &Environment, space: &Space) -> Source {
        let home = environment.level.position(space.node);
        let muffling = match space.is_shut_away {
            true => 1.0 / self.kept(environment, space, home + Vec3::Y * LOWEST, space.node),
            false if environment.is_muffled_at(home) => 1.0 / THROUGH_WALL,
            false => 1.0,
        };
        (
            space.node,
            space.air.distance(home.with_y(space.air.y)),
            muffling,
        )
    }

    /// What a guard at `node` makes of a noise that has come along the links. `blur` is the
    /// uncertainty that the noise would have had on a straight path.
    fn trace_back(
        &self,
        environment: &Environment,
        (node, arrival): (u32, Arrival),
        loudness: f32,
        blur: f32,
    ) -> Heard {
        let (level, mut trail) = (
            &environment.level,
            self.spreading.trail(environment, arrival),
        );
        let end = trail.next().expect("a path has an end");
        let mut first_from = |mut step: Step, test: &dyn Fn(Step) -> bool| {
            while !test(step)
                && let Some(next) = trail.next()
            {
                step = next;
            }
            step
        };
        // The opening is the first node back along the path that is out of view or behind a shut
        // door, because the guard can see that the nearer nodes are empty.
        let opening = first_from(end, &|step| {
            !level.sees(node, step.node) || step.muffling < end.muffling
        });
        // Loudness tells the guard how far the noise has come, though less exactly the farther
        // that is.
        let uncertainty = (blur + 0.5 * opening.cost).min(MAX_UNCERTAINTY);
        let estimate = first_from(opening, &|step| step.cost <= SHORTFALL * uncertainty);
        Heard {
            loudness,
            from: level.position(estimate.node),
            uncertainty,
            opening: level.position(opening.node),
        }
    }
}
