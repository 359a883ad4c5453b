//! What a [`HunchWorld`](crate::world::HunchWorld) hands back to scripts.

use godot::prelude::*;
use hunch::{Event, Habit, Order, Posture};

use crate::space::convert;

/// An id as scripts see it. Its top bit is clear, so it stays positive.
pub fn to_int(id: impl Into<u64>) -> i64 {
    id.into() as i64
}

pub fn to_id<I: From<u64>>(id: i64) -> I {
    I::from(id as u64)
}

/// One thing that a squad remembers about a target. The nodes' `get_habits` gives nodes and global
/// places, and [method HunchWorld.get_habits] gives ids and metres.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct HunchHabit {
    /// What the squad has learnt: one of `Hunch.HABIT_*`.
    #[var(no_set)]
    kind: i32,
    /// Whose habit it is.
    #[var(no_set)]
    target: Variant,
    /// The hiding spot, if there is one.
    #[var(no_set)]
    fixture: Variant,
    /// Where, unless it is a tendency.
    #[var(no_set)]
    position: Variant,
    /// For a way, the unit vector along which the target went.
    #[var(no_set)]
    direction: Variant,
    /// For a place that is not a hiding spot, how many metres around it guards expect the target.
    #[var(no_set)]
    radius: f32,
    /// How many times the squad has seen this. It halves in each `memory_time`.
    #[var(no_set)]
    count: f32,
    /// From 0 to 1: how likely the squad thinks it that the target does the same next time.
    #[var(no_set)]
    chance: f32,
}

impl HunchHabit {
    /// The arrays hold the habit's target and fixture, and its position and direction, as the caller
    /// gives those to scripts.
    pub fn of(
        habit: &Habit,
        [target, fixture]: [Variant; 2],
        [position, direction]: [Variant; 2],
    ) -> Gd<Self> {
        Gd::from_object(Self {
            kind: habit.kind as i32,
            target,
            fixture,
            position,
            direction,
            radius: habit.radius,
            count: habit.count,
            chance: habit.chance,
        })
    }
}

/// What a guard should do now, from [method HunchWorld.get_order].
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct HunchOrder {
    /// What it is doing: one of `Hunch.ACTIVITY_*`.
    #[var(no_set)]
    activity: i32,
    /// The id of whoever is most on its mind, or 0 for nobody or someone unseen.
    #[var(no_set)]
    target: i64,
    /// The id of a shut door that it is about to walk through, or 0. If that is locked, it has the
    /// key. Open it.
    #[var(no_set)]
    door: i64,
    /// How aware it is of that target: one of `Hunch.AWARENESS_*`.
    #[var(no_set)]
    awareness: i32,
    /// Its awareness as a meter: 0.5 on turning suspicious, and 1 on turning alert.
    #[var(no_set)]
    meter: f32,
    /// 1 when the target is pinned to a spot, falling to 0 as it could be anywhere.
    #[var(no_set)]
    focus: f32,
    /// Where it is going, or where it stands.
    #[var(no_set)]
    goal: Vector3,
    /// The index of the level's node at the goal.
    #[var(no_set)]
    goal_node: u32,
    /// The place to walk straight to: the next corner of its route, or a step round somebody who is
    /// in its way.
    #[var(no_set)]
    next: Vector3,
    /// How fast to go, in metres a second. 0 means stand still.
    #[var(no_set)]
    speed: f32,
    /// A point at the height of feet to turn its head towards.
    #[var(no_set)]
    look_point: Vector3,
    /// Whether it sees the target at this moment.
    #[var(no_set)]
    sees_target: bool,
    /// Whether it sees the target, is alert to it, and has no other guard in the way.
    #[var(no_set)]
    has_clear_shot: bool,
    /// What it is reaching out to do: one of `Hunch.CHORE_*`. Carry that out within 3 s.
    #[var(no_set)]
    chore: i32,
    /// Where the door, the light or the mate of the chore is.
    #[var(no_set)]
    chore_place: Vector3,
    /// The id of the chore's door or light, or 0.
    #[var(no_set)]
    chore_fixture: i64,
    /// The id of the mate to wake, or 0.
    #[var(no_set)]
    chore_guard: i64,
    /// Whether it has stepped into a teleporter, whose exit is `next`. Put it there at once.
    #[var(no_set)]
    teleports: bool,
}

impl HunchOrder {
    pub fn of(order: &Order) -> Gd<Self> {
        Gd::from_object(Self {
            activity: order.activity as i32,
            target: to_int(order.target),
            door: to_int(order.door),
            awareness: order.awareness as i32,
            meter: order.meter,
            focus: order.focus,
            goal: convert(order.goal),
            goal_node: order.goal_node,
            next: convert(order.next),
            speed: order.speed,
            look_point: convert(order.look_at),
            sees_target: order.sees_target != 0,
            has_clear_shot: order.has_clear_shot != 0,
            teleports: order.teleports != 0,
            chore: order.chore as i32,
            chore_place: convert(order.chore_place),
            chore_fixture: to_int(order.chore_fixture),
            chore_guard: to_int(order.chore_guard),
        })
    }
}

/// Something that has just happened to a guard, from [method HunchWorld.get_events].
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct HunchEvent {
    /// What happened: one of `Hunch.EVENT_*`.
    #[var(no_set)]
    kind: i32,
    /// Why: one of `Hunch.CAUSE_*`.
    #[var(no_set)]
    cause: i32,
    /// The id of the guard that it happened to.
    #[var(no_set)]
    guard: i64,
    /// The id of whom it is about, or 0 if the guards do not know.
    #[var(no_set)]
    target: i64,
    /// The id of the evidence, hiding spot, marker, door or light, or 0.
    #[var(no_set)]
    fixture: i64,
    /// The guard's awareness afterwards: one of `Hunch.AWARENESS_*`.
    #[var(no_set)]
    awareness: i32,
    /// Where.
    #[var(no_set)]
    place: Vector3,
    /// For a noise that was heard, one of `Hunch.NOISE_*`.
    #[var(no_set)]
    noise: i32,
    /// The game's tag for the noise or the evidence, or 0. For a cue it is one of `Hunch.CUE_*`,
    /// for a clue one of `Hunch.CLUE_*`, and for a new phase one of `Hunch.PHASE_*`.
    #[var(no_set)]
    tag: u32,
}

impl HunchEvent {
    pub fn of(event: &Event) -> Gd<Self> {
        Gd::from_object(Self {
            kind: event.kind as i32,
            cause: event.cause as i32,
            guard: to_int(event.guard),
            target: to_int(event.target),
            fixture: to_int(event.fixture),
            awareness: event.awareness as i32,
            place: convert(event.place),
            noise: event.noise as i32,
            tag: event.tag,
        })
    }
}

/// How a guard's body and head should be turned, from [method HunchWorld.get_posture].
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct HunchPosture {
    /// The level direction for its body to face.
    #[var(no_set)]
    heading: Vector3,
    /// The direction in which its eyes look.
    #[var(no_set)]
    facing: Vector3,
    /// How far its head is turned to the right of its body, in radians.
    #[var(no_set)]
    head_yaw: f32,
    /// How far its head is tilted up, in radians.
    #[var(no_set)]
    head_pitch: f32,
    /// How fast its body is turning to the right, in radians a second.
    #[var(no_set)]
    turn_speed: f32,
    /// How fast it should go, in metres a second.
    #[var(no_set)]
    speed: f32,
    /// How far to the right of its heading it is travelling, in radians.
    #[var(no_set)]
    move_yaw: f32,
}

impl HunchPosture {
    pub fn of(posture: &Posture) -> Gd<Self> {
        Gd::from_object(Self {
            heading: convert(posture.heading),
            facing: convert(posture.facing),
            head_yaw: posture.head_yaw,
            head_pitch: posture.head_pitch,
            turn_speed: posture.turn_speed,
            speed: posture.speed,
            move_yaw: posture.move_yaw,
        })
    }
}
