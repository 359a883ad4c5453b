//! Shows tools the state that `World` hides from games, such as where targets really are.

use glam::Vec3;

use crate::agents::{GLIMPSE, Stop};
use crate::base::error::{Result, check_vector};
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::base::math;
use crate::environment::{DoorState, Kind, MarkerKind};
use crate::save::MEMBER_PREFIX;
use crate::senses::{self, Clues, Hindsight, Stance};
use crate::settings::{GuardDef, SquadDef, TargetDef};
use crate::simulation::Simulation;

/// Something counts as at a node if it is within this many metres of it, and `REACH_UP` above or below.
const REACH: f32 = 1.6;
const REACH_UP: f32 = 2.5;

/// A guard, as its game last described it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InspectedGuard {
    /// Its id.
    pub id: GuardId,
    /// Its squad.
    pub squad: SquadId,
    /// Where its feet are.
    pub position: Vec3,
    /// Which way it looks, on the floor plane.
    pub facing: Vec3,
    /// Its body, senses and temper.
    pub def: GuardDef,
    /// The post or the stop of its route that it keeps to when calm. None on a free patrol.
    pub stop: Option<Stop>,
}

/// A fixture that a tool may want to draw or walk to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Landmark {
    /// A door, with the corners of its box at half its height.
    Door(DoorState, [Vec3; 4]),
    /// A locker or the like.
    HidingSpot,
    /// A point or spot light.
    Lamp,
    /// A marker.
    Marker(MarkerKind),
}

/// A view of a world for tools that explain or check it. A game's guards must not act on it.
#[derive(Clone, Copy)]
pub struct Inspection<'a>(pub(super) &'a Simulation);

impl<'a> Inspection<'a> {
    /// Every guard.
    pub fn guards(self) -> impl Iterator<Item = InspectedGuard> + 'a {
        (self.0.agents.guards.iter()).map(|(id, guard)| InspectedGuard {
            id,
            squad: guard.squad,
            position: guard.body.position,
            facing: math::from_xz(guard.body.facing),
            def: guard.body.def,
            stop: guard.routine.stop().copied(),
        })
    }

    /// What the game calls a guard, or nothing. For a member of an engine's scene, that is the name under which
    /// the engine saved it.
    pub fn name(self, guard: GuardId) -> &'a str {
        let name = self.0.names.name(guard.into());
        let stem = name.strip_prefix(MEMBER_PREFIX);
        let parts = stem.and_then(|it| it.split_once(":Guard:").or(it.split_once(":Camera:")));
        parts.map_or(name, |it| it.0)
    }

    /// A guard's post, or the stops of its route.
    pub fn stops(self, guard: GuardId) -> Result<&'a [Stop]> {
        Ok(self.0.agents.guards.get(guard)?.routine.stops())
    }

    /// How a squad searches.
    pub fn squad_def(self, squad: SquadId) -> Result<SquadDef> {
        Ok(self.0.agents.squads.get(squad)?.def)
    }

    /// Every target, with where it really is if the game has said.
    pub fn targets(self) -> impl Iterator<Item = (TargetId, Option<Vec3>)> + 'a {
        let targets = self.0.senses.targets.iter();
        targets.map(|(id, target)| (id, target.true_pose(Hindsight).map(|pose| pose.position)))
    }

    /// How a target looks and sounds.
    pub fn target_def(self, target: TargetId) -> Result<TargetDef> {
        Ok(self.0.senses.targets.get(target)?.def)
    }

    /// The doors, hiding spots, lamps and markers that are switched on, each with its centre.
    pub fn landmarks(self) -> impl Iterator<Item = (FixtureId, Landmark, Vec3)> + 'a {
        let fixtures = self.0.environment.fixtures().iter();
        fixtures.filter_map(|(id, fixture)| {
            let landmark = match fixture.kind {
                Kind::Door(state) => Landmark::Door(state, fixture.shape.outline()),
                Kind::HidingSpot => Landmark::HidingSpot,
                Kind::Lamp(_) => Landmark::Lamp,
                Kind::Marker(kind) => Landmark::Marker(kind),
                _ => return None,
            };
            (fixture.enabled).then_some((id, landmark, fixture.shape.centre))
        })
    }

    /// The node from which someone gets to a place, or `None` if the place is off the floor and out of
    /// reach of it.
    pub fn node_at(self, place: Vec3) -> Result<Option<u32>> {
        check_vector("place", place)?;
        let (level, node) = (&self.0.environment.level, self.0.environment.locate(place));
        let floor = level.position(node);
        let is_in_reach = math::ground_distance(floor, place) <= REACH * level.spacing().max(1.0)
            && (level.is_grid() || (floor.y - place.y).abs() <= REACH_UP);
        let is_under = |foot: Vec3| (foot.y - place.y).abs() <= REACH_UP;
        Ok((is_in_reach || level.footing(place, 0.0).is_some_and(is_under)).then_some(node))
    }

    /// The nodes that a target can step to from each node in turn, each with its distance in metres. Locked
    /// doors and blockers stop it.
    pub fn target_links(self) -> impl Iterator<Item = impl Iterator<Item = (u32, f32)> + 'a> {
        let environment = &self.0.environment;
        let links = |node| (environment.target_edges(node)).map(|it| (it.to(), it.length));
        environment.level.nodes().map(links)
    }

    /// Whether a guard can walk to each node from where it is, with its keys and within its bounds.
    pub fn reach_of(self, guard: GuardId) -> Result<Vec<bool>> {
        let (environment, guard) = (&self.0.environment, self.0.agents.guards.get(guard)?);
        let (level, bounds) = (&environment.level, guard.bounds(environment));
        let is_within = |node| bounds.is_none_or(|it| it.holds(level.position(node)));
        let mut is_reached = vec![false; level.node_count()];
        let mut open = vec![environment.locate(guard.body.position)];
        is_reached[open[0] as usize] = true;
        while let Some(node) = open.pop().filter(|_| guard.body.can_walk()) {
            let first = environment.edges().starts()[node as usize] as usize;
            for (index, edge) in (first..).zip(&environment.edges()[node]) {
                if environment.admits(index, guard.body.def.keys)
                    && (is_within(edge.to()) || !is_within(node))
                    && !std::mem::replace(&mut is_reached[edge.to() as usize], true)
                {
                    open.push(edge.to());
                }
            }
        }
        Ok(is_reached)
    }

    /// The door, open or not, that a straight walk runs into, with its state.
    pub fn door_on(self, from: Vec3, to: Vec3) -> Option<(FixtureId, DoorState)> {
        let environment = &self.0.environment;
        let door = ((from + to).is_finite()).then(|| environment.door_on(from, to, |_| true))??;
        Some((door, environment.fixtures().get(door).ok()?.door_state()))
    }

    /// Whether a wall, a floor, a shut door or thick screens hide `to` from an eye at `from`.
    pub fn is_hidden(self, from: Vec3, to: Vec3) -> bool {
        (from + to).is_finite() && self.0.environment.is_hidden(from, to)
    }

    /// What gives a target away to a guard, if it has the target in sight.
    pub fn clues(self, guard: GuardId, target: TargetId) -> Option<Clues> {
        let (senses, guard) = (&self.0.senses, self.0.agents.guards.get(guard).ok()?);
        senses.targets.check(target).ok()?;
        senses.percept(&self.0.environment, guard, target)?.clues
    }

    /// The seconds that a guard would take to glimpse a target if that stood still at `position`, or
    /// `None` if it never would.
    pub fn time_to_glimpse(
        self,
        guard: GuardId,
        target: TargetId,
        position: Vec3,
        stance: Stance,
    ) -> Result<Option<f32>> {
        check_vector("position", position)?;
        let guard = self.0.agents.guards.get(guard)?;
        let def = &self.0.senses.targets.get(target)?.def;
        let rate = senses::rate_at(&self.0.environment, &guard.body, def, position, stance);
        Ok((rate > 0.0).then(|| GLIMPSE / (rate * guard.acuity())))
    }
}
