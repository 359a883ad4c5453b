//! A memory as the game reads it.

use glam::Vec3;

use super::recall::PLACE_RADIUS;
use super::{Marks, Memories};
use crate::base::ids::{FixtureId, TargetId};
use crate::base::math;
use crate::belief::usual_shares;
use crate::environment::Environment;
use crate::settings::WorldDef;

/// What a squad has learnt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum HabitKind {
    /// The squad has found the target at the habit's position.
    #[default]
    Place = 0,
    /// The squad has seen the target pass the habit's position, going in its direction.
    Way = 1,
    /// The hiding spot at the habit's position was empty in a search that failed, so the squad will try
    /// others first.
    EmptySpot = 2,
    /// How much the target tends to keep moving once it has got away. This and the next two have no
    /// position, and their chances sum to 1.
    Runs = 3,
    /// How much it tends to hide and stay hidden.
    Hides = 4,
    /// How much it tends to wait, and to move off as guards come near.
    Evades = 5,
}

/// One thing that a squad remembers about a target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Habit {
    /// Whose habit it is.
    pub target: TargetId,
    /// The hiding spot, or 0.
    pub fixture: FixtureId,
    /// What the squad has learnt.
    pub kind: HabitKind,
    /// Where.
    pub position: Vec3,
    /// For a way, the flat unit vector along which the target went. Otherwise zero.
    pub direction: Vec3,
    /// For a place that is not a hiding spot, how many metres around it guards expect the target.
    /// Otherwise 0.
    pub radius: f32,
    /// How many times the squad has seen this, or for a tendency how many finds it has judged by.
    /// It halves in each `memory_time`.
    pub count: f32,
    /// From 0 to 1: how likely the squad thinks it that the target does the same next time. It is 0 for
    /// an empty spot.
    pub chance: f32,
}

impl Memories {
    /// Visits what the squad remembers of `target`, or with `TargetId::NONE` of every target.
    pub fn each_habit(
        &self,
        (environment, def): (&Environment, &WorldDef),
        target: TargetId,
        mut visit: impl FnMut(Habit),
    ) {
        for memory in &self.list {
            if ![memory.target, TargetId::NONE].contains(&target) {
                continue;
            }
            let (target, fixtures) = (memory.target, environment.fixtures());
            let mut visit_marks = |marks: &Marks, kind| {
                let (old, _) = marks.chances();
                for mark in &marks.list {
                    visit(Habit {
                        target,
                        fixture: fixtures
                            .get(mark.spot)
                            .map_or(FixtureId::NONE, |_| mark.spot),
                        kind,
                        position: mark.position,
                        direction: math::from_xz(mark.direction),
                        radius: PLACE_RADIUS
                            * f32::from(kind == HabitKind::Place && mark.spot == FixtureId::NONE),
                        count: mark.count,
                        chance: mark.node.map_or(0.0, |_| (mark.count * old).min(1.0)),
                    });
                }
            };
            visit_marks(&memory.places, HabitKind::Place);
            visit_marks(&memory.ways, HabitKind::Way);
            let usual = usual_shares(def, def.run_distance);
            let shares = Vec3::from(usual) * Vec3::from(memory.style.tendencies(usual, 1.0));
            let kinds = [HabitKind::Runs, HabitKind::Hides, HabitKind::Evades];
            for (kind, share) in kinds
                .into_iter()
                .zip(shares.to_array())
                .filter(|_| memory.style.count > 0.0)
            {
                visit(Habit {
                    target,
                    kind,
                    count: memory.style.count,
                    chance: share / shares.element_sum(),
                    ..Habit::default()
                });
            }
            for &(fixture, count) in &memory.tried {
                if let Ok(spot) = fixtures.get(fixture) {
                    visit(Habit {
                        target,
                        fixture,
                        kind: HabitKind::EmptySpot,
                        position: spot.shape.centre,
                        count,
                        ..Habit::default()
                    });
                }
            }
        }
    }
}
