//! What a game can tell guards to do: their routines, alarms and overrides.

use godot::global::Error;
use godot::prelude::*;
use hunch::{Awareness, Stop};

use super::HunchWorld;
use crate::constants::Choice;
use crate::records::{HunchHabit, to_id, to_int};
use crate::space::convert;

#[godot_api(secondary)]
impl HunchWorld {
    /// A guard cannot get to its goal, and should take another.
    #[func]
    fn report_unreachable(&self, guard: i64) -> Error {
        self.run(|world| world.report_unreachable(to_id(guard)))
    }

    /// Has a calm guard stand at a place.
    #[func]
    fn set_guard_post(&self, guard: i64, position: Vector3, facing: Vector3) -> Error {
        self.run(|world| world.set_guard_post(to_id(guard), convert(position), convert(facing)))
    }

    /// Has a calm guard walk from stop to stop, waiting `wait` seconds at each. With no stops it
    /// goes to whatever has been unwatched longest.
    #[func]
    fn set_guard_patrol(
        &self,
        guard: i64,
        stops: PackedVector3Array,
        #[opt(default = 0.0)] wait: f32,
    ) -> Error {
        let stop = |&position: &Vector3| Stop {
            position: convert(position),
            wait,
            ..Stop::default()
        };
        let stops: Vec<Stop> = stops.as_slice().iter().map(stop).collect();
        self.run(|world| world.set_guard_patrol(to_id(guard), &stops))
    }

    /// Keeps a guard within an area of the kind `Hunch.AREA_BOUNDS`, or with 0 lets it go anywhere.
    #[func]
    fn set_guard_bounds(&self, guard: i64, area: i64) -> Error {
        self.run(|world| world.set_guard_bounds(to_id(guard), to_id(area)))
    }

    /// Gives a guard one of `Hunch.AWARENESS_*` of a target, or with 0 of an unknown intruder. If
    /// its squad has no such hunt, one begins around `position`.
    #[func]
    fn set_awareness(&self, guard: i64, target: i64, awareness: i32, position: Vector3) -> Error {
        let awareness = Awareness::choose("awareness", awareness);
        self.run_with(awareness, |world, awareness| {
            world.set_awareness(to_id(guard), to_id(target), awareness, convert(position))
        })
    }

    /// Alerts every guard of a squad to an intruder near a place.
    #[func]
    fn raise_alarm(&self, squad: i64, position: Vector3) -> Error {
        self.run(|world| world.raise_alarm(to_id(squad), convert(position)))
    }

    /// Ends all of a squad's hunts, and makes its guards unaware.
    #[func]
    fn call_off(&self, squad: i64) -> Error {
        self.run(|world| world.call_off(to_id(squad)))
    }

    /// What a squad has learnt of a target, or with 0 of every target.
    #[func]
    fn get_habits(&self, squad: i64, #[opt(default = 0_i64)] target: i64) -> Array<Gd<HunchHabit>> {
        let habits = self.read(|world| world.habits(to_id(squad), to_id(target)));
        let record = |habit: &hunch::Habit| {
            let ids = [to_int(habit.target), to_int(habit.fixture)].map(|id| id.to_variant());
            let vectors = [habit.position, habit.direction].map(convert::<Vector3>);
            HunchHabit::of(habit, ids, vectors.map(|vector| vector.to_variant()))
        };
        habits.iter().flatten().map(record).collect()
    }

    /// Makes a squad forget the habits of a target, or with 0 of every target. Its hunts go on.
    #[func]
    fn forget_habits(&self, squad: i64, #[opt(default = 0_i64)] target: i64) -> Error {
        self.run(|world| world.forget_habits(to_id(squad), to_id(target)))
    }

    /// How alarmed a squad is, or with 0 the most alarmed squad: one of `Hunch.PHASE_*`.
    #[func]
    fn get_phase(&self, #[opt(default = 0_i64)] squad: i64) -> i32 {
        let phase = self.read(|world| world.phase(to_id(squad)));
        phase.unwrap_or_default() as i32
    }

    /// The seconds until [method get_phase] would fall with no more news, for a countdown.
    #[func]
    fn get_phase_time_left(&self, #[opt(default = 0_i64)] squad: i64) -> f32 {
        let seconds = self.read(|world| world.phase_time_left(to_id(squad)));
        seconds.unwrap_or_default()
    }

    /// For a time, a guard perceives nothing and stands still.
    #[func]
    fn stun(&self, guard: i64, seconds: f32) -> Error {
        self.run(|world| world.stun(to_id(guard), seconds))
    }

    /// Sends a guard to a position, at a run or a walk, and keeps it there until it is released. It goes
    /// on perceiving, but joins no hunt.
    #[func]
    fn send_guard(
        &self,
        guard: i64,
        position: Vector3,
        #[opt(default = false)] is_running: bool,
    ) -> Error {
        self.run(|world| world.send_guard(to_id(guard), convert(position), is_running))
    }

    /// Lets your script move a guard until it is released. It goes on perceiving, but joins no hunt.
    #[func]
    fn drive_guard(&self, guard: i64) -> Error {
        self.run(|world| world.drive_guard(to_id(guard)))
    }

    /// Gives a guard that was sent somewhere, or is being driven, back to its squad.
    #[func]
    fn release_guard(&self, guard: i64) -> Error {
        self.run(|world| world.release_guard(to_id(guard)))
    }

    /// Takes a guard over for a cutscene, or gives it back.
    #[func]
    fn take_over(&self, guard: i64, taken_over: bool) -> Error {
        self.run(|world| world.take_over(to_id(guard), taken_over))
    }
}
