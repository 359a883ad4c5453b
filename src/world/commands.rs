//! What the game can tell guards to do: their routines, alarms and overrides.

use glam::Vec3;

use super::{Call, World};
use crate::agents::{Awareness, Errand, Routine, Stop};
use crate::base::error::{Result, check_range, check_vector, invalid};
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::base::math::TOLERANCE;
use crate::environment::{AreaKind, Kind};
use crate::events::Cause;
use crate::senses::Stimulus;
use crate::settings::FOREVER;
use crate::simulation::Simulation;
use crate::{hunts, tactics};

impl World {
    /// Gives a guard a post. While calm, it stands at `position`, looking along `facing`.
    pub fn set_guard_post(&mut self, guard: GuardId, position: Vec3, facing: Vec3) -> Result<()> {
        let post = Stop::post(position, facing);
        if self
            .guard(guard)
            .is_ok_and(|guard| guard.routine.is_post(&post))
        {
            return Ok(());
        }
        self.record_call(|| Call::SetGuardPost(guard, position, facing));
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        self.set_routine(guard, Routine::Post(post))
    }

    /// Gives a guard a patrol route. While calm, it walks from stop to stop, and from the last to
    /// the first. A camera only turns and waits. A guard who is given the route that it already has
    /// goes on from where it is.
    ///
    /// With no stops it patrols freely, and goes to whatever its squad's patrols have left
    /// unwatched longest.
    pub fn set_guard_patrol(&mut self, guard: GuardId, stops: &[Stop]) -> Result<()> {
        if self
            .guard(guard)
            .is_ok_and(|guard| guard.routine.is_patrol(stops))
        {
            return Ok(());
        }
        self.record_call(|| Call::SetGuardPatrol(guard, stops.to_vec()));
        Stop::check_all(stops)?;
        self.set_routine(guard, Routine::patrol(stops))
    }

    fn set_routine(&mut self, guard: GuardId, routine: Routine) -> Result<()> {
        let Simulation {
            clock,
            environment,
            agents,
            scheduler,
            ..
        } = &mut self.simulation;
        agents.guards.check(guard)?;
        tactics::set_routine(scheduler, agents, environment, guard, routine, clock.time)
    }

    /// Keeps a guard within an area of the kind `Bounds`, or with no fixture lets it go anywhere.
    pub fn set_guard_bounds(&mut self, guard: GuardId, area: FixtureId) -> Result<()> {
        let Simulation {
            environment,
            agents,
            ..
        } = &self.simulation;
        let checked = agents.guards.check(guard).and_then(|()| {
            let fixture = (area != FixtureId::NONE).then(|| environment.fixtures().get(area));
            match fixture.transpose()?.map(|fixture| fixture.kind) {
                None | Some(Kind::Area(AreaKind::Bounds)) => Ok(()),
                Some(_) => Err(invalid("area", "is not an area of the kind for bounds")),
            }
        });
        if checked.is_err() || agents.guards[guard].bounds != area {
            self.record_call(|| Call::SetGuardBounds(guard, area));
            checked?;
            self.simulation.agents.guards[guard].bounds = area;
            self.simulation.scheduler.drop_plan(guard);
        }
        Ok(())
    }

    /// Alerts every guard of a squad to an intruder near `position`.
    pub fn raise_alarm(&mut self, squad: SquadId, position: Vec3) -> Result<()> {
        self.record_call(|| Call::RaiseAlarm(squad, position));
        self.simulation.agents.squads.check(squad)?;
        check_vector("position", position)?;
        let uses_senses = self.simulation.senses.are_in_use();
        let stimulus = Stimulus {
            uses_senses,
            ..Stimulus::alarm(squad, position)
        };
        self.react(&stimulus)
    }

    /// Ends all of a squad's hunts and its caution, and makes its guards unaware. It keeps what it has learnt.
    pub fn call_off(&mut self, squad: SquadId) -> Result<()> {
        self.record_call(|| Call::CallOff(squad));
        let Simulation {
            agents,
            events,
            hunts,
            scheduler,
            ..
        } = &mut self.simulation;
        agents.squads.check(squad)?;
        hunts::call_off(hunts, agents, events, squad);
        scheduler.take_replans(agents);
        Ok(())
    }

    /// Makes a squad forget the habits of `target`, or with `TargetId::NONE` of every target. Its hunts
    /// go on.
    pub fn forget_habits(&mut self, squad: SquadId, target: TargetId) -> Result<()> {
        self.record_call(|| Call::ForgetHabits(squad, target));
        self.check_hunt(squad, target)?;
        self.simulation.hunts.forget(squad, target);
        Ok(())
    }

    /// Sets a guard's awareness of `target`, or with no target, of an unknown intruder. The
    /// awareness then rises and falls as usual.
    ///
    /// If its squad has no such hunt, one begins around `position`. Setting the guard to unaware
    /// with `TargetId::NONE` makes it unaware of every target.
    pub fn set_awareness(
        &mut self,
        guard: GuardId,
        target: TargetId,
        awareness: Awareness,
        position: Vec3,
    ) -> Result<()> {
        self.record_call(|| Call::SetAwareness(guard, target, awareness, position));
        let (squad, senses) = (self.guard(guard)?.squad, &self.simulation.senses);
        senses.targets.check_or_none(target)?;
        check_vector("position", position)?;
        let stimulus = Stimulus {
            uses_senses: senses.are_in_use(),
            ..Stimulus::awareness(squad, guard, target, awareness, position)
        };
        self.react(&stimulus)
    }

    /// Stuns a guard for `seconds`, during which it perceives nothing and stands still. 0 ends a
    /// stun at once. When it comes round it is at least suspicious, and looks about.
    ///
    /// If the stun is for 2 s or more, guards who see it lying there are alerted, and come to wake it.
    /// A civilian forgets what it saw.
    pub fn stun(&mut self, guard: GuardId, seconds: f32) -> Result<()> {
        self.record_call(|| Call::Stun(guard, seconds));
        let Simulation {
            clock,
            environment,
            agents,
            events,
            hunts,
            scheduler,
            ..
        } = &mut self.simulation;
        let (stunned, now) = (agents.guards.get_mut(guard)?, clock.time);
        check_range("seconds", seconds, 0.0..=FOREVER)?;
        let comes_round = now < stunned.stunned_until && seconds == 0.0;
        if comes_round {
            hunts.ensure_spare(environment, stunned.squad)?;
        }
        stunned.stunned_until = match seconds {
            0.0 => 0.0,
            _ => now + f64::from(seconds),
        };
        if seconds > 0.0 {
            agents.watchlist.guard_stunned(guard, stunned, seconds);
            hunts::calm_civilian(agents, events, guard, Cause::Stun);
        }
        tactics::interrupt(scheduler, agents, guard);
        if comes_round {
            self.simulation.come_round(guard, now);
        }
        Ok(())
    }

    /// Takes a guard over for a cutscene, or gives it back. Meanwhile it perceives nothing, and its
    /// order has a speed of 0.
    pub fn take_over(&mut self, guard: GuardId, taken_over: bool) -> Result<()> {
        if !self
            .guard(guard)
            .is_ok_and(|guard| guard.taken_over == taken_over)
        {
            self.record_call(|| Call::TakeOver(guard, taken_over));
            let Simulation {
                agents, scheduler, ..
            } = &mut self.simulation;
            agents.guards.get_mut(guard)?.taken_over = taken_over;
            tactics::interrupt(scheduler, agents, guard);
        }
        Ok(())
    }

    /// Sends a guard to `position`, at a run or a walk, and keeps it there until it is released. It goes on
    /// perceiving, but joins no hunt, and is never counted as stuck. It stays within its bounds.
    ///
    /// The event `Arrived` says when it is there, or as near as it can get. To have it follow something, send
    /// it again as that moves.
    pub fn send_guard(&mut self, guard: GuardId, position: Vec3, is_running: bool) -> Result<()> {
        let has_arrived = match self.guard(guard).ok().and_then(|guard| guard.errand()) {
            Some(Errand::GoTo {
                place,
                is_running: was_running,
                has_arrived,
            }) if place.distance(position) <= TOLERANCE => {
                if is_running == was_running {
                    return Ok(());
                }
                has_arrived
            }
            _ => false,
        };
        self.record_call(|| Call::SendGuard(guard, position, is_running));
        check_vector("position", position)?;
        if !self.guard(guard)?.body.can_walk() {
            return Err(invalid("guard", "is a camera, which cannot walk"));
        }
        self.set_errand(
            guard,
            Some(Errand::GoTo {
                place: position,
                is_running,
                has_arrived,
            }),
        )
    }

    /// Lets the game move a guard until it is released. It goes on perceiving, but joins no hunt, and its
    /// order has a speed of 0.
    pub fn drive_guard(&mut self, guard: GuardId) -> Result<()> {
        if !self.has_errand(guard, Some(Errand::Driven)) {
            self.record_call(|| Call::DriveGuard(guard));
        }
        self.set_errand(guard, Some(Errand::Driven))
    }

    /// Gives a guard that was sent somewhere, or is being driven, back to its squad.
    pub fn release_guard(&mut self, guard: GuardId) -> Result<()> {
        if !self.has_errand(guard, None) {
            self.record_call(|| Call::ReleaseGuard(guard));
        }
        self.set_errand(guard, None)
    }

    fn has_errand(&self, guard: GuardId, errand: Option<Errand>) -> bool {
        self.guard(guard)
            .is_ok_and(|guard| guard.errand() == errand)
    }

    fn set_errand(&mut self, guard: GuardId, errand: Option<Errand>) -> Result<()> {
        let Simulation {
            agents, scheduler, ..
        } = &mut self.simulation;
        if agents.guards.get(guard)?.errand() != errand {
            tactics::set_errand(scheduler, agents, guard, errand);
        }
        Ok(())
    }

    /// Reports that a guard cannot get to its goal. The guard stops, and takes another goal that is
    /// not near this one.
    ///
    /// A guard does the same by itself if it makes no headway for two seconds, or does not set off
    /// within six.
    pub fn report_unreachable(&mut self, guard: GuardId) -> Result<()> {
        self.record_call(|| Call::ReportUnreachable(guard));
        let Simulation {
            clock,
            agents,
            scheduler,
            ..
        } = &mut self.simulation;
        let body = &agents.guards.get(guard)?.body;
        scheduler.navigators[guard].fail(body, clock.time);
        scheduler.drop_plan(guard);
        Ok(())
    }
}
