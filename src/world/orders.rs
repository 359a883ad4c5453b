//! What a world tells the game: orders, routes and beliefs.

use glam::Vec3;

use super::{GuardId, SquadId, TargetId, World};
use crate::error::{Result, invalid};
use crate::math;

/// The focus above which a hunt is a chase, and below which it is a patrol.
const CHASE_FOCUS: f32 = 0.6;
const PATROL_FOCUS: f32 = 0.1;

/// What a guard is doing. Chase, search and patrol are stretches of one spectrum: see the order's
/// `focus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Activity {
    /// Its squad hunts nobody.
    #[default]
    Idle = 0,
    /// The target could be almost anywhere.
    Patrol = 1,
    /// The target is somewhere around here.
    Search = 2,
    /// The target is in view, or can only be in a few places.
    Chase = 3,
}

/// What a guard should do now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Order {
    /// The size of this struct in bytes.
    pub size: u32,
    /// What it is doing.
    pub activity: Activity,
    /// How sure its squad is: 1 when the target is pinned to a spot, falling to 0 as it could be
    /// anywhere.
    pub focus: f32,
    /// Where it is going, or where it stands. Give this to an engine's own path finding.
    pub goal: Vec3,
    /// The node at the goal.
    pub goal_node: u32,
    /// The next corner of its route, which it can walk straight to. Steer by this otherwise.
    pub next: Vec3,
    /// How fast to go, in metres a second. 0 means stand still.
    pub speed: f32,
    /// A point on the floor to turn its head towards.
    pub look_at: Vec3,
}

impl World {
    /// What a guard should do now.
    pub fn order(&self, guard: GuardId) -> Result<Order> {
        let guard = self.guards.get(guard)?;
        let (body, searcher) = (&guard.body, &guard.searcher);
        let hunt = self.squads[guard.squad].hunt_near(body.position, self.time);
        let focus = hunt.map_or(0.0, |hunt| hunt.belief.focus());
        let next = searcher.route.points().first().copied();
        let haste = ((focus - PATROL_FOCUS / 2.0) / (2.0 * PATROL_FOCUS)).clamp(0.0, 1.0);
        let ahead = Some(searcher.heading(body))
            .filter(|heading| heading.length_squared() > 0.0)
            .unwrap_or(body.facing);
        let quarry = hunt
            .filter(|hunt| hunt.in_sight(self.time))
            .map(|hunt| hunt.belief.lead());
        let in_view = quarry
            .filter(|lead| self.level.sees(body.node, lead.node))
            .map(|lead| lead.position);
        Ok(Order {
            size: size_of::<Order>() as u32,
            activity: match hunt {
                None => Activity::Idle,
                Some(_) if focus >= CHASE_FOCUS => Activity::Chase,
                Some(_) if focus >= PATROL_FOCUS => Activity::Search,
                Some(_) => Activity::Patrol,
            },
            focus,
            goal: searcher.goal.map_or(body.position, |goal| goal.position),
            goal_node: searcher.goal.map_or(body.node, |goal| goal.node),
            next: next.unwrap_or(body.position),
            speed: next.map_or(0.0, |_| {
                body.def.walk_speed + (body.def.run_speed - body.def.walk_speed) * haste
            }),
            look_at: in_view
                .or(searcher.look_at)
                .unwrap_or(body.position + math::level(ahead * 4.0)),
        })
    }

    /// The corners that a guard has yet to pass on the way to its goal. It can walk straight from
    /// each to the next.
    pub fn route(&self, guard: GuardId) -> Result<&[Vec3]> {
        Ok(self.guards.get(guard)?.searcher.route.points())
    }

    /// Writes the squad's probability for each node, that `target` is there, to `out`.
    ///
    /// With no target it is the mean over all that the squad hunts, heard or seen. The values sum
    /// to 1. If there is no such hunt the squad knows nothing, and they follow the floor area.
    pub fn read_belief(
        &self,
        squad: SquadId,
        target: Option<TargetId>,
        out: &mut [f32],
    ) -> Result<()> {
        self.check_hunt(squad, target)?;
        let squad = &self.squads[squad];
        let node_count = self.level.node_count();
        let room = out.len();
        let out = (out.get_mut(..node_count)).ok_or_else(|| {
            invalid(
                "out",
                format_args!("has room for {room} values, but the level has {node_count} nodes"),
            )
        })?;
        let hunts = || {
            squad
                .hunts
                .iter()
                .filter(|hunt| target.is_none() || hunt.target == target)
        };
        let count = hunts().count();
        if count == 0 {
            let whole: f64 = self.level.areas().iter().copied().map(f64::from).sum();
            out.iter_mut()
                .zip(self.level.areas())
                .for_each(|(out, area)| *out = area / whole as f32);
            return Ok(());
        }
        out.fill(0.0);
        hunts().for_each(|hunt| hunt.belief.read(1.0 / count as f32, out));
        Ok(())
    }

    pub(crate) fn check_hunt(&self, squad: SquadId, target: Option<TargetId>) -> Result<()> {
        self.squads.check(squad)?;
        target.map_or(Ok(()), |target| self.targets.check(target))
    }

    /// [`read_belief`](Self::read_belief) into a new vector.
    pub fn belief(&self, squad: SquadId, target: Option<TargetId>) -> Result<Vec<f32>> {
        let mut belief = vec![0.0; self.level.node_count()];
        self.read_belief(squad, target, &mut belief)
            .map(|()| belief)
    }
}
