//! What a world tells the game: orders, postures, routes, sight cones, events, awareness, beliefs,
//! names of rooms, habits and debug drawing.

use glam::Vec3;

use super::drawing::{self, Storey};
use super::{Inspection, Line, World};
use crate::agents::{Awareness, Phase};
use crate::base::error::{Result, check_number, check_range, check_vector, invalid};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::environment::MarkerKind;
use crate::events::Event;
use crate::hunts::Habit;
use crate::senses::{self, ConeVertex};
use crate::settings::TargetDef;
use crate::simulation::Simulation;
use crate::tactics::{self, Order, Posture};

impl World {
    /// What a guard should do now.
    pub fn order(&self, guard: GuardId) -> Result<Order> {
        self.guard(guard)?;
        Ok(self.simulation.order(guard))
    }

    /// How a guard should hold its body and its head `seconds` from now. Call it once after each step,
    /// in place of turning towards the order's `look_at`.
    ///
    /// `heading` is the way that the body faces now, or zero for the way that the guard looks.
    /// `turn_speed` is that of the last posture, or 0 at first. Turn the body to the posture's
    /// `heading`, and give its `facing` back as the guard's.
    pub fn posture(
        &self,
        guard: GuardId,
        heading: Vec3,
        turn_speed: f32,
        seconds: f32,
    ) -> Result<Posture> {
        let order = self.order(guard)?;
        check_vector("heading", heading)?;
        check_range("turn_speed", turn_speed, f32::MIN..=f32::MAX)?;
        check_range("seconds", seconds, 0.0..=f32::MAX)?;
        Ok(tactics::posture(
            self.guard(guard)?,
            &order,
            (heading, turn_speed),
            seconds,
        ))
    }

    /// Hands `draw` the corners of the triangles that cover the floor on which a guard would see
    /// `target`, or with `TargetId::NONE` a default target. There are none while it is stunned or
    /// taken over.
    ///
    /// Walls, shut doors and thick screens cut the cone. `light` (0 to 1) is the light on the target,
    /// and less than 1 shortens it.
    pub fn sight_cone(
        &self,
        guard: GuardId,
        target: TargetId,
        light: f32,
        mut draw: impl FnMut(ConeVertex),
    ) -> Result<()> {
        let (guard, targets) = (self.guard(guard)?, &self.simulation.senses.targets);
        targets.check_or_none(target)?;
        check_range("light", light, 0.0..=1.0)?;
        let def = match target {
            TargetId::NONE => TargetDef::default(),
            _ => targets[target].def,
        };
        if self.has_level() && guard.is_active(self.now()) {
            let environment = &self.simulation.environment;
            senses::sight_cone(environment, &guard.body, (def.eye_height, light), &mut draw);
        }
        Ok(())
    }

    /// How alarmed a squad is, or with `SquadId::NONE` the most alarmed squad.
    pub fn phase(&self, squad: SquadId) -> Result<Phase> {
        Ok(self.highest_phase(squad)?.0)
    }

    /// The seconds until the phase of a squad, or with `SquadId::NONE` of the most alarmed squad, would fall if there
    /// were no more news. It is 0 in a calm. In a search it stands still while a guard is on its way to a lead.
    pub fn phase_time_left(&self, squad: SquadId) -> Result<f32> {
        Ok(self.highest_phase(squad)?.1)
    }

    fn highest_phase(&self, wanted: SquadId) -> Result<(Phase, f32)> {
        let (agents, hunts) = (&self.simulation.agents, &self.simulation.hunts);
        agents.squads.check_or_none(wanted)?;
        let squads = (agents.squads.iter()).filter(|it| [it.0, SquadId::NONE].contains(&wanted));
        let phases = squads.map(|(id, squad)| {
            // The phase that the game was told of may be a few ticks old.
            let (phase, seconds) = hunts.phase(agents, id, self.now());
            (squad.phase, seconds * f32::from(phase >= squad.phase))
        });
        let highest = phases.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(highest.unwrap_or_default())
    }

    /// The corners that a guard has yet to pass on the way to its goal. It can walk straight from
    /// each to the next.
    pub fn route(&self, guard: GuardId) -> Result<&[Vec3]> {
        Ok(self
            .simulation
            .scheduler
            .navigators
            .get(guard)?
            .route
            .points())
    }

    /// The events of the last step, including those caused by calls made just before it. The list
    /// stays the same until the next step.
    ///
    /// They are in order of time. Within a tick, each guard in turn looks for targets, for evidence
    /// and into a hiding spot. Then come noises, then falling awareness, and last the squads'
    /// decisions.
    pub fn events(&self) -> &[Event] {
        &self.simulation.events.published
    }

    /// A view of the state that only tools need.
    pub fn inspect(&self) -> Inspection<'_> {
        Inspection(&self.simulation)
    }

    /// Every squad.
    pub fn squads(&self) -> impl Iterator<Item = SquadId> {
        self.simulation.agents.squads.iter().map(|(squad, _)| squad)
    }

    /// A guard's awareness of one target, and its meter. `TargetId::NONE` means someone whom the
    /// guard has only heard.
    pub fn awareness(&self, guard: GuardId, target: TargetId) -> Result<(Awareness, f32)> {
        let meter = self
            .guard(guard)?
            .mind
            .meter(target)
            .copied()
            .unwrap_or_default();
        self.simulation.senses.targets.check_or_none(target)?;
        Ok((meter.level, meter.value as f32))
    }

    /// Writes the squad's belief to `out`: for each node, the probability that `target` is there.
    ///
    /// With no target it is the mean of the beliefs of all the squad's hunts. The values sum to 1.
    /// If there is no such hunt the squad knows nothing, and each is in proportion to its node's
    /// floor area.
    pub fn read_belief(&self, squad: SquadId, target: TargetId, out: &mut [f32]) -> Result<()> {
        self.check_hunt(squad, target)?;
        let out = first_values(out, self.level().node_count(), "nodes")?;
        self.simulation
            .hunts
            .read_belief(&self.simulation.environment, squad, target, out);
        Ok(())
    }

    pub(crate) fn check_hunt(&self, squad: SquadId, target: TargetId) -> Result<()> {
        self.simulation.agents.squads.check(squad)?;
        self.simulation.senses.targets.check_or_none(target)
    }

    /// [`read_belief`](Self::read_belief) into a new vector.
    pub fn belief(&self, squad: SquadId, target: TargetId) -> Result<Vec<f32>> {
        let mut belief = vec![0.0; self.level().node_count()];
        self.read_belief(squad, target, &mut belief)
            .map(|()| belief)
    }

    /// What a squad has learnt of `target`, or with `TargetId::NONE` of every target.
    pub fn habits(&self, squad: SquadId, target: TargetId) -> Result<Vec<Habit>> {
        self.check_hunt(squad, target)?;
        let Simulation {
            environment,
            hunts,
            def,
            ..
        } = &self.simulation;
        let mut habits = Vec::new();
        (hunts.memories(squad)).each_habit((environment, def), target, |habit| habits.push(habit));
        Ok(habits)
    }

    /// The name that a marker gives to one of the level's [rooms](crate::Level::rooms). It is empty if
    /// the room has none.
    pub fn room_name(&self, room: u32) -> Result<&str> {
        check_number("room", room, self.level().rooms().len())?;
        Ok(self.simulation.environment.name_of(MarkerKind::Room, room))
    }

    /// [`room_name`](Self::room_name) for one of the level's [openings](crate::Level::openings).
    pub fn opening_name(&self, opening: u32) -> Result<&str> {
        check_number("opening", opening, self.level().openings().len())?;
        Ok((self.simulation.environment).name_of(MarkerKind::Opening, opening))
    }

    /// [`read_belief`](Self::read_belief) with a value for each of the level's
    /// [rooms](crate::Level::rooms), and not for each node.
    pub fn read_room_belief(
        &self,
        squad: SquadId,
        target: TargetId,
        out: &mut [f32],
    ) -> Result<()> {
        self.check_hunt(squad, target)?;
        let out = first_values(out, self.level().rooms().len(), "rooms")?;
        (self.simulation.hunts).read_room_belief(self.level(), squad, target, out);
        Ok(())
    }

    /// [`read_room_belief`](Self::read_room_belief) into a new vector.
    pub fn room_belief(&self, squad: SquadId, target: TargetId) -> Result<Vec<f32>> {
        let mut belief = vec![0.0; self.level().rooms().len()];
        self.read_room_belief(squad, target, &mut belief)
            .map(|()| belief)
    }

    /// The probability that the squad gives to `target` being in the room that has a marker with this
    /// name, or in any of them if several rooms have. Fails if none has.
    pub fn belief_in_room(&self, squad: SquadId, target: TargetId, name: &str) -> Result<f32> {
        let mut belief = self.room_belief(squad, target)?;
        let rooms = self.simulation.environment.rooms_named(name);
        let chances = rooms.map(|room| std::mem::take(&mut belief[room as usize]));
        let sum = chances.reduce(|sum, chance| sum + chance);
        sum.map(|sum| sum.min(1.0))
            .ok_or_else(|| invalid("name", format_args!("no room is named {name:?}")))
    }

    /// Hands `draw` every line of the `kinds` asked for, which is a sum of [`LineKind`](crate::LineKind)s.
    pub fn draw(&self, kinds: u32, mut draw: impl FnMut(Line)) {
        drawing::lines(&self.simulation, kinds, Storey::ALL, &mut draw);
    }

    /// [`draw`](Self::draw) for one storey, whose floor is at the height `bottom`. `top` is the
    /// height of the next storey's floor. Feet up to 0.5 m below a floor count as on it.
    pub fn draw_storey(
        &self,
        kinds: u32,
        bottom: f32,
        top: f32,
        mut draw: impl FnMut(Line),
    ) -> Result<()> {
        check_range("bottom", bottom, f32::MIN..=f32::MAX)?;
        check_range("top", top, bottom..=f32::MAX)?;
        drawing::lines(&self.simulation, kinds, Storey { bottom, top }, &mut draw);
        Ok(())
    }
}

/// The part of `out` that has a value for each of the level's `count` nodes or rooms.
fn first_values<'a>(out: &'a mut [f32], count: usize, things: &str) -> Result<&'a mut [f32]> {
    let capacity = out.len();
    out.get_mut(..count).ok_or_else(|| {
        let problem =
            format_args!("has room for {capacity} values, but the level has {count} {things}");
        invalid("out", problem)
    })
}
