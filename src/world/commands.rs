//! What the game can tell guards to do: their routines, alarms and overrides.

use glam::Vec3;

use super::guard::Routine;
use super::{Call, Cause, Stop, World, patrol};
use crate::agents::Awareness;
use crate::base::error::{Result, check_range, check_vector, invalid};
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::environment::{AreaKind, Kind};
use crate::settings::FOREVER;

/// How far off an alarm's place may be, and a place that the game gives with an awareness, in
/// metres.
const ALARM_VAGUENESS: f32 = 4.0;

impl World {
    /// Has a calm guard stand at `position`, looking along `facing`.
    pub fn set_guard_post(&mut self, guard: GuardId, position: Vec3, facing: Vec3) -> Result<()> {
        self.note(|| Call::SetGuardPost(guard, position, facing));
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        self.set_routine(
            guard,
            Routine::Post(Stop {
                position,
                facing,
                wait: 0.0,
            }),
        )
    }

    /// Has a calm guard walk from stop to stop, and round again. A camera only turns and waits.
    ///
    /// With no stops it patrols freely, to whatever its squad's patrols have left unwatched
    /// longest.
    pub fn set_guard_patrol(&mut self, guard: GuardId, stops: &[Stop]) -> Result<()> {
        self.note(|| Call::SetGuardPatrol(guard, stops.to_vec()));
        for (index, stop) in stops.iter().enumerate() {
            check_vector(format_args!("stops[{index}].position"), stop.position)?;
            check_vector(format_args!("stops[{index}].facing"), stop.facing)?;
            check_range(
                format_args!("stops[{index}].wait"),
                stop.wait,
                0.0..=FOREVER,
            )?;
        }
        if !stops.is_empty() {
            return self.set_routine(
                guard,
                Routine::Route {
                    stops: stops.to_vec(),
                    next: 0,
                    arrived_at: None,
                },
            );
        }
        self.set_routine(guard, Routine::FreePatrol)?;
        let squad = &mut self.state.squads[self.state.guards[guard].squad];
        if squad.viewed.is_empty() {
            squad.viewed = patrol::never_viewed(&self.environment, self.state.time);
        }
        Ok(())
    }

    fn set_routine(&mut self, id: GuardId, routine: Routine) -> Result<()> {
        let guard = self.state.guards.get_mut(id)?;
        guard.routine = routine;
        if guard.hunted().is_none() {
            self.drop_plan(id);
        }
        Ok(())
    }

    /// Keeps a guard within an area of the kind `Bounds`, or with no fixture lets it go anywhere.
    pub fn set_guard_bounds(&mut self, guard: GuardId, area: FixtureId) -> Result<()> {
        self.note(|| Call::SetGuardBounds(guard, area));
        self.state.guards.check(guard)?;
        if area != FixtureId::NONE
            && self.environment.fixtures().get(area)?.kind != Kind::Area(AreaKind::Bounds)
        {
            return Err(invalid("area", "is not an area of the kind for bounds"));
        }
        if std::mem::replace(&mut self.state.guards[guard].bounds, area) != area {
            self.drop_plan(guard);
        }
        Ok(())
    }

    /// Alerts every guard of a squad to an intruder near `position`.
    pub fn raise_alarm(&mut self, squad: SquadId, position: Vec3) -> Result<()> {
        self.note(|| Call::RaiseAlarm(squad, position));
        self.state.squads.check(squad)?;
        check_vector("position", position)?;
        let subject = self.pass_on(
            squad,
            self.location(position, ALARM_VAGUENESS, 0.9),
            self.is_sensing(),
            self.state.time,
        );
        self.alert_all(squad, subject, Cause::Alarm, position);
        Ok(())
    }

    /// Ends all of a squad's hunts, and makes its guards unaware.
    pub fn call_off(&mut self, squad: SquadId) -> Result<()> {
        self.note(|| Call::CallOff(squad));
        while let Some(hunt) = self.state.squads.get(squad)?.hunts.last() {
            self.end_hunt(squad, hunt.subject);
        }
        Ok(())
    }

    /// Sets a guard's awareness of `target`, or with no target, of an unknown intruder. It goes on
    /// from there as usual.
    ///
    /// If its squad has no such hunt, one begins around `position`. Making it unaware of no target
    /// clears its mind.
    pub fn set_awareness(
        &mut self,
        guard: GuardId,
        target: TargetId,
        awareness: Awareness,
        position: Vec3,
    ) -> Result<()> {
        self.note(|| Call::SetAwareness(guard, target, awareness, position));
        let squad = self.state.guards.get(guard)?.squad;
        self.state.targets.check_or_none(target)?;
        check_vector("position", position)?;
        if awareness > Awareness::Unaware && self.state.squads[squad].hunt(target).is_none() {
            let index = self.start_hunt(squad, target, self.state.time);
            let location = self.location(position, ALARM_VAGUENESS, 1.0);
            self.scratch.weigh(&self.environment, &location);
            self.hear(squad, index, &location, self.is_sensing(), self.state.time);
        }
        let clears_all = awareness == Awareness::Unaware && target == TargetId::NONE;
        for index in (0..self.state.guards[guard].mind.meters.len()).filter(|_| clears_all) {
            let subject = self.state.guards[guard].mind.meters[index].subject;
            self.change_meter(guard, subject, Cause::Game, position, |meter| {
                meter.set(awareness)
            });
        }
        self.change_meter(guard, target, Cause::Game, position, |meter| {
            meter.set(awareness)
        });
        Ok(())
    }

    /// For `seconds`, a guard perceives nothing and stands still. 0 brings it round at once.
    pub fn stun(&mut self, guard: GuardId, seconds: f32) -> Result<()> {
        self.note(|| Call::Stun(guard, seconds));
        self.state.guards.check(guard)?;
        check_range("seconds", seconds, 0.0..=FOREVER)?;
        self.state.guards[guard].stunned_until = self.state.time + f64::from(seconds);
        self.interrupt(guard);
        Ok(())
    }

    /// Takes a guard over for a cutscene, or gives it back. Meanwhile it perceives nothing and gets
    /// no orders.
    pub fn take_over(&mut self, guard: GuardId, taken_over: bool) -> Result<()> {
        self.note(|| Call::TakeOver(guard, taken_over));
        if std::mem::replace(
            &mut self.state.guards.get_mut(guard)?.taken_over,
            taken_over,
        ) != taken_over
        {
            self.interrupt(guard);
        }
        Ok(())
    }

    fn interrupt(&mut self, guard: GuardId) {
        self.drop_plan(guard);
        self.state.guards[guard].navigator.stop();
        self.state.squads[self.state.guards[guard].squad].unsettled = true;
    }

    /// The guard cannot get to its goal. It stops, and takes another that is not near this one.
    ///
    /// A guard that makes no headway for two seconds does the same by itself.
    pub fn report_unreachable(&mut self, id: GuardId) -> Result<()> {
        self.note(|| Call::ReportUnreachable(id));
        let guard = self.state.guards.get_mut(id)?;
        guard.navigator.fail(&guard.body, self.state.time);
        self.drop_plan(id);
        Ok(())
    }

    /// Whether the game uses Hunch's senses, rather than its own.
    fn is_sensing(&self) -> bool {
        self.state
            .targets
            .iter()
            .any(|(_, target)| target.has_pose())
            || self.state.targets.iter().next().is_none()
    }
}
