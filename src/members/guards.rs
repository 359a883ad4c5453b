//! Members that are guards who walk.

use glam::Vec3;

use super::{Member, Members, Variety, send_if_changed, widened};
use crate::agents::{Routine, Stop};
use crate::base::error::Result;
use crate::base::ids::{FixtureId, GuardId, SquadId};
use crate::settings::GuardDef;
use crate::world::World;

/// What a guard does while calm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum RoutineKind {
    /// The guard walks its route. If it has no route, it goes to whatever has been unwatched
    /// longest.
    #[default]
    Patrol = 0,
    /// The guard stands where it was when it was given this routine.
    Post = 1,
}

/// How an engine's object describes a guard, apart from its def and its route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct GuardSetup {
    /// The size of this struct in bytes.
    pub size: u32,
    /// Where its feet are.
    pub position: Vec3,
    /// Which way it looks.
    pub facing: Vec3,
    /// Half the width of its collider, in metres. It replaces the def's radius if it is larger.
    pub body_radius: f32,
    /// What it does while calm.
    pub routine: RoutineKind,
    /// 0 to go on from the last stop to the first, or 1 to go back along the route.
    pub turns_back: u32,
}

impl Default for GuardSetup {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position: Vec3::ZERO,
            facing: Vec3::ZERO,
            body_radius: 0.0,
            routine: RoutineKind::Patrol,
            turns_back: 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Sent {
    pub def: Option<GuardDef>,
    pub bounds: Option<FixtureId>,
    routine: Option<RoutineKind>,
    /// The stops of one whole round of the guard's route, including the way back if it turns back.
    round: Vec<Stop>,
}

impl Members {
    /// Describes a guard who walks, and gives its id. `bounds` is the key of the area that it must
    /// stay in, or 0. Describe that area first.
    ///
    /// A guard who moves to another squad forgets what it knew.
    #[allow(clippy::too_many_arguments, reason = "they are those of the C call")]
    pub fn sync_guard(
        &mut self,
        world: &mut World,
        key: u64,
        squad: SquadId,
        bounds: u64,
        setup: &GuardSetup,
        def: &GuardDef,
        stops: &[Stop],
    ) -> Result<GuardId> {
        let def = GuardDef {
            radius: widened(def.radius, setup.body_radius),
            ..*def
        };
        let (pose, area) = ((setup.position, setup.facing), self.id_of(bounds).into());
        let add = |world: &mut World| add_guard(world, squad, pose, &def);
        self.sync(world, (key, Variety::Guard(squad)), add, |world, member| {
            let (guard, body) = (member.id.into(), send_body(world, member, pose, def));
            let sent = &mut member.sent.guard;
            let routine = send_routine(world, guard, sent, setup, stops);
            let bounds = send_if_changed(&mut sent.bounds, area, |&area| {
                world.set_guard_bounds(guard, area)
            });
            body.and(routine).and(bounds)
        })
    }
}

/// Adds a guard. One whose def is invalid is added with the defaults, so that it can still be
/// commanded.
pub(super) fn add_guard(
    world: &mut World,
    squad: SquadId,
    (position, facing): (Vec3, Vec3),
    def: &GuardDef,
) -> Result<GuardId> {
    let def = def.check().map_or_else(|_| GuardDef::default(), |()| *def);
    world.add_guard(squad, position, facing, &def)
}

pub(super) fn send_body(
    world: &mut World,
    member: &mut Member,
    (position, facing): (Vec3, Vec3),
    def: GuardDef,
) -> Result<()> {
    let guard = member.id.into();
    let defined = send_if_changed(&mut member.sent.guard.def, def, |def| {
        world.set_guard_def(guard, def)
    });
    world.set_guard_pose(guard, position, facing).and(defined)
}

fn send_routine(
    world: &mut World,
    guard: GuardId,
    sent: &mut Sent,
    setup: &GuardSetup,
    stops: &[Stop],
) -> Result<()> {
    if setup.routine == RoutineKind::Post {
        // A guard who already has a post, such as one that a script has just set, keeps it.
        return send_if_changed(&mut sent.routine, setup.routine, |_| {
            match world.guard(guard)?.routine {
                Routine::Post(_) => Ok(()),
                _ => world.set_guard_post(guard, setup.position, setup.facing),
            }
        });
    }
    let way_back = match stops {
        [_, between @ .., _] if setup.turns_back != 0 => between,
        _ => &[],
    };
    let round = stops.iter().chain(way_back.iter().rev());
    if !round.clone().eq(&sent.round) {
        sent.round.clear();
        sent.round.extend(round);
        sent.routine = None;
    }
    send_if_changed(&mut sent.routine, setup.routine, |_| {
        world.set_guard_patrol(guard, &sent.round)
    })
}
