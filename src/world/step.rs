//! Time: the fixed tick, and the order of the stages within it.

use super::watching::TICKS_PER_LOOK;
use super::{Call, World};
use crate::base::error::{Result, check_range};
use crate::belief::{Belief, BeliefContext, TIME_SLACK};

pub(super) const TICKS_PER_SECOND: f64 = 60.0;
pub(super) const TICK: f64 = 1.0 / TICKS_PER_SECOND;

/// The most time that one step covers, in seconds. A longer step is taken for a pause, such as a
/// loading screen or a breakpoint, and counts as one tick.
pub const MAX_STEP: f32 = 5.0;

/// After a hitch, guards look and think only in its last second. Nobody's pose is known for the
/// rest.
const MAX_THINKING_TICKS: u64 = 60;

/// A guard cannot move within a step, so no more of one than this many seconds counts towards its
/// being stuck.
const LONGEST_FRAME: f64 = 0.5;

/// Squads review their duties at every so many ticks, and whenever a guard's awareness changes.
const TICKS_PER_REVIEW: u64 = 12;

/// Free patrols note what they view at every so many ticks.
const TICKS_PER_PATROL_LOOK: u64 = 2 * TICKS_PER_LOOK;

impl World {
    /// Lets `seconds` pass: guards perceive, beliefs spread, and there are new orders and events.
    ///
    /// The world runs at 60 ticks a second whatever the frame rate. Once warmed up, a step
    /// allocates nothing.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        self.note(|| Call::Step(seconds));
        check_range("seconds", seconds, 0.0..=f32::MAX)?;
        let state = &mut self.state;
        state
            .targets
            .iter_mut()
            .for_each(|(_, target)| target.measure_velocity(state.time));
        state
            .squads
            .iter_mut()
            .flat_map(|(_, squad)| &mut squad.hunts)
            .for_each(|hunt| hunt.watch.expire(state.time));
        let seconds = f64::from(if seconds > MAX_STEP {
            TICK as f32
        } else {
            seconds
        });
        if seconds > LONGEST_FRAME {
            let guards = state.guards.iter_mut();
            guards.for_each(|(_, guard)| guard.navigator.excuse(seconds - LONGEST_FRAME));
        }
        state.time += seconds;
        let ticks = ((state.time + TIME_SLACK) * TICKS_PER_SECOND) as u64;
        while self.state.ticks < ticks {
            self.state.ticks += 1;
            self.tick(
                self.state.ticks as f64 / TICKS_PER_SECOND,
                ticks - self.state.ticks < MAX_THINKING_TICKS,
            );
        }
        self.each_belief(self.state.time, Belief::spread);
        self.state.events.clear();
        std::mem::swap(&mut self.state.events, &mut self.state.untold);
        self.note_step(seconds);
        Ok(())
    }

    fn tick(&mut self, now: f64, is_thinking: bool) {
        // Slower work takes turns, by id.
        let ticks = self.state.ticks;
        let has_turn =
            |id: u64, interval: u64| is_thinking && (ticks + id % 65_536).is_multiple_of(interval);

        let mut busy = 0_i32;
        if is_thinking {
            self.each_guard(|world, guard| {
                if world.state.guards[guard].is_active(now) {
                    world.look_for_targets(guard, now);
                    if has_turn(guard.into(), TICKS_PER_LOOK) {
                        world.look_for_evidence(guard, now);
                        world.check_hiding_spot(guard, now);
                    }
                }
            });
            busy = self.listen(now);
        }
        self.each_guard(|world, guard| world.calm_down(guard, now));
        self.each_squad(|world, squad| {
            if world.state.squads[squad].unsettled || has_turn(squad.into(), TICKS_PER_REVIEW) {
                world.hand_out_duties(squad, now);
            }
            if has_turn(squad.into(), TICKS_PER_LOOK) {
                busy = busy.saturating_add(world.look_around(squad, now));
            }
            if has_turn(u64::from(squad) + TICKS_PER_LOOK / 2, TICKS_PER_PATROL_LOOK) {
                world.note_patrols_views(squad, now);
            }
        });
        self.each_belief(now, Belief::tick);
        if is_thinking {
            self.each_guard(|world, guard| {
                if has_turn(guard.into(), world.state.guards[guard].ticks_per_steer(now)) {
                    world.steer(guard, now);
                }
            });
            busy = busy.saturating_add(self.plan(now, busy));
        }
        self.plan_runs(now, busy);
    }

    fn each_belief(&mut self, now: f64, work: fn(&mut Belief, &mut BeliefContext)) {
        self.each_squad(|world, squad| {
            for index in 0..world.state.squads[squad].hunts.len() {
                let (belief, mut context) = world.belief_mut(squad, index, now);
                work(belief, &mut context);
            }
        });
    }
}
