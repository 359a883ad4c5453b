//! Exports for each frame: poses and noises in, orders and events out.

use std::mem::MaybeUninit;

use glam::Vec3;

use super::call::{ErrorReport, Outcome, Status, WorldHandle, read_world, with_world};
use super::pointers::{Buffer, array, choice, optional, required, write, write_sized};
use crate::{
    Answer, Awareness, ConeVertex, Event, GuardId, Line, MAX_LINKS, NoiseKind, Order, Posture, Ray,
    SquadId, Stance, TargetId,
};

/// # 4. Each frame
///
/// Says where a guard's feet are and which way it looks. `facing` may have any length, and its Y
/// tilts the view. NULL or zero keeps the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_guard_pose(
    world: *mut WorldHandle,
    guard: GuardId,
    position: *const Vec3,
    facing: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let position = *required("position", position)?;
            Ok(world.set_guard_pose(guard, position, optional("facing", facing)?)?)
        })
    }
}

/// Says where a target's feet are and how it holds itself. Only the guards' senses ever read this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_target_pose(
    world: *mut WorldHandle,
    target: TargetId,
    position: *const Vec3,
    stance: MaybeUninit<Stance>,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let position = *required("position", position)?;
            Ok(world.set_target_pose(target, position, choice("stance", stance)?)?)
        })
    }
}

/// Makes a noise, which guards hear in the next tick. Loud noises that many squads hear, or many at
/// once, take a few ticks more. `tag` comes back in their events.
///
/// `range` (0 to 1000) is the distance in metres at which a default guard just hears it in the
/// open: about 15 for a bottle and 100 for a shot. Targets' footsteps and guards' shouts are made
/// for you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_make_noise(
    world: *mut WorldHandle,
    position: *const Vec3,
    range: f32,
    kind: MaybeUninit<NoiseKind>,
    tag: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let position = *required("position", position)?;
            Ok(world.make_noise(position, range, choice("kind", kind)?, tag)?)
        })
    }
}

/// Lets `seconds` pass: guards perceive, beliefs spread, and there are new orders and events. More
/// than HUNCH_MAX_STEP is taken for a pause, and counts as one tick.
///
/// The world runs at 60 ticks a second whatever the frame rate. Once warmed up, a step allocates
/// nothing.
///
/// HUNCH_STATUS_OUT_OF_MEMORY means that a squad could not start one more hunt. Unlike any other
/// failed call, the step has then still run, with its orders and events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_step(
    world: *mut WorldHandle,
    seconds: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.step(seconds)?)) }
}

/// Gives what a guard should do now. `size` is sizeof(HunchOrder), and `order` need not be
/// initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_order(
    world: *const WorldHandle,
    guard: GuardId,
    order: *mut Order,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write_sized("order", order, size, &world.order(guard)?)
        })
    }
}

/// Gives how a guard should hold its body and its head `seconds` from now. Call it once after each
/// step, in place of turning towards the order's `look_at`. `size` is sizeof(HunchPosture).
///
/// `heading` is the way that the body faces now, or zero for the way that the guard looks.
/// `turn_speed` is that of the last posture, or 0 at first. Turn the body to the posture's `heading`,
/// and give its `facing` back in the guard's next pose, because sight follows that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_posture(
    world: *const WorldHandle,
    guard: GuardId,
    heading: *const Vec3,
    turn_speed: f32,
    seconds: f32,
    posture: *mut Posture,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            let heading = *required("heading", heading)?;
            write_sized(
                "posture",
                posture,
                size,
                &world.posture(guard, heading, turn_speed, seconds)?,
            )
        })
    }
}

/// Copies the corners that a guard has yet to pass, at most HUNCH_MAX_CORNERS. It can walk straight
/// from each to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_route(
    world: *const WorldHandle,
    guard: GuardId,
    corners: *mut Vec3,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "corners",
        start: corners,
        capacity,
        count,
    };
    unsafe { read_world(world, error, |world| buffer.fill(world.route(guard)?)) }
}

/// Copies the events of the last step, including those caused by calls made just before it. The
/// list stays the same until the next step.
///
/// They are in order of time, and the same calls always give the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_events(
    world: *const WorldHandle,
    events: *mut Event,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "events",
        start: events,
        capacity,
        count,
    };
    unsafe { read_world(world, error, |world| buffer.fill(world.events())) }
}

/// Gives a guard's awareness of one target, and its meter. A `target` of 0 means someone whom the
/// guard has only heard.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_awareness(
    world: *const WorldHandle,
    guard: GuardId,
    target: TargetId,
    awareness: *mut Awareness,
    meter: *mut f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            let (level, value) = world.awareness(guard, target)?;
            write("awareness", awareness, || {
                write("meter", meter, || Ok(value)).map(|()| level)
            })
        })
    }
}

/// Copies the squad's belief: for each node, the probability that `target` is there. The values sum
/// to 1.
///
/// With a `target` of 0 it is the mean of the beliefs of all the squad's hunts. If there is no such
/// hunt the squad knows nothing, and each value is in proportion to its node's floor area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_belief(
    world: *const WorldHandle,
    squad: SquadId,
    target: TargetId,
    belief: *mut f32,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "belief",
        start: belief,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            world.check_hunt(squad, target)?;
            let room = buffer.claim(world.level().node_count())?;
            Ok(room.map_or(Ok(()), |room| world.read_belief(squad, target, room))?)
        })
    }
}

/// Copies the debug drawing. `kinds` is the sum of the HUNCH_LINE_KIND values that you want.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_lines(
    world: *const WorldHandle,
    kinds: u32,
    lines: *mut Line,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "lines",
        start: lines,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            fill_with_lines(buffer, |draw| {
                world.draw(kinds, draw);
                Ok(())
            })
        })
    }
}

/// Copies the debug drawing of one storey, whose floor is at the height `bottom`. `top` is the height
/// of the next storey's floor. Feet up to 0.5 m below a floor count as on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_storey_lines(
    world: *const WorldHandle,
    kinds: u32,
    bottom: f32,
    top: f32,
    lines: *mut Line,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "lines",
        start: lines,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            fill_with_lines(buffer, |draw| world.draw_storey(kinds, bottom, top, draw))
        })
    }
}

/// The lines are gathered first, because a buffer that is too small must be left as it was. Those
/// that would not fit are only counted.
unsafe fn fill_with_lines(
    buffer: Buffer<Line>,
    draw: impl FnOnce(&mut dyn FnMut(Line)) -> crate::Result<()>,
) -> Outcome {
    let (mut lines, mut needed, capacity) = (Vec::new(), 0, buffer.capacity as usize);
    draw(&mut |line| {
        needed += 1;
        if needed <= capacity && lines.try_reserve(1).is_ok() {
            lines.push(line);
        }
    })?;
    if lines.len() < needed.min(capacity) {
        return Err(crate::Error::OutOfMemory.into());
    }
    if let Some(room) = unsafe { buffer.claim(needed)? } {
        room.copy_from_slice(&lines);
    }
    Ok(())
}

/// Copies a guard's sight cone, to show the player. Every three vertices are a triangle, and together
/// they cover the floor on which the guard would see `target`, or with 0 a default target. There are
/// none while the guard is stunned or taken over.
///
/// Walls, shut doors and thick screens cut the cone. `light` (0 to 1) is the light on the target, and
/// less than 1 shortens it. Asking only for the count costs as much as the cone, so keep a buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_sight_cone(
    world: *const WorldHandle,
    guard: GuardId,
    target: TargetId,
    light: f32,
    vertices: *mut ConeVertex,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "vertices",
        start: vertices,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            let mut cone = Vec::new();
            world.sight_cone(guard, target, light, |vertex| cone.push(vertex))?;
            buffer.fill(&cone)
        })
    }
}

/// Gives rays for the game to cast, so that moving objects can hide a target. It fills `rays` with
/// the most urgent, up to the world's `max_rays`, and sets `count` to how many it wrote. The rest
/// wait for a later call.
///
/// Call it once after each step. A guard then sees a target only if both the level and the game's
/// answers leave it in view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_take_rays(
    world: *mut WorldHandle,
    rays: *mut Ray,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "rays",
        start: rays,
        capacity,
        count,
    };
    unsafe {
        with_world(world, error, |world| {
            buffer.offer(|rays| world.take_rays(rays))
        })
    }
}

/// Takes the game's answers to rays, which may come late and in any order. One that is no longer
/// wanted is ignored, and a ray that is never answered is asked again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_answer_rays(
    world: *mut WorldHandle,
    answers: *const Answer,
    answer_count: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            world.answer_rays(array("answers", answers, answer_count as usize, MAX_LINKS)?);
            Ok(())
        })
    }
}
