//! Estimates how far a guard would have to walk, by A* over the viewpoints.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Scheduler;
use crate::agents::{Guard, Subject};
use crate::base::ids::GuardId;
use crate::belief::Lead;
use crate::environment::Environment;
use crate::graph::NO_NODE;
use crate::level::SECTOR_RADIUS;

/// A search stops after this many viewpoints, and gives the least that the walk could be.
const MAX_VIEWPOINTS: i32 = 400;
/// A walk of up to this many metres is tested for being straight, which gives its exact length.
const LONGEST_STRAIGHT: f32 = 20.0;

/// The effort of testing whether a walk is straight.
const STRAIGHT_EFFORT: i32 = 40;

/// A measured walk holds for this many seconds, while its ends have moved by no more than this share
/// of its length.
const MEASURE_TIME: f64 = 2.0;
const MEASURE_DRIFT: f32 = 0.1;

/// The last measure of a guard's walk to a hunt's lead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Measure {
    subject: Subject,
    ends: [Vec3; 2],
    time: f64,
    /// How many metres longer than the straight line the walk was, or `None` if there was no way.
    detour: Option<f32>,
}

impl Scheduler {
    /// [`Self::walking_distance`] to a hunt's lead, from a recent measure if there is one. Once the
    /// `effort` left in this tick has run out, an older measure or the straight line has to do, and the
    /// second result is false.
    pub fn distance_to_lead(
        &mut self,
        environment: &Environment,
        (id, guard): (GuardId, &Guard),
        (subject, lead): (Subject, &Lead),
        effort: &mut i32,
        now: f64,
    ) -> (Option<f32>, bool) {
        let (ends, measures) = (
            [guard.body.position, lead.position],
            &self.navigators[id].measures,
        );
        let straight = ends[0].distance(ends[1]);
        let own = measures
            .iter()
            .position(|it| it.is_some_and(|it| it.subject == subject));
        let old = own.and_then(|index| measures[index]);
        let is_recent = old.is_some_and(|old| {
            let drift = old.ends[0].distance(ends[0]) + old.ends[1].distance(ends[1]);
            now - old.time < MEASURE_TIME
                && drift <= MEASURE_DRIFT * (straight + old.detour.unwrap_or(0.0))
        });
        if is_recent || *effort <= 0 {
            let detour = old.map_or(Some(0.0), |old| old.detour);
            return (detour.map(|detour| straight + detour), is_recent);
        }
        let mut spent = 0;
        let places = [(ends[0], guard.body.node), (ends[1], lead.node)];
        let metres = self.walking_distance(environment, guard, places, &mut spent);
        *effort -= spent;
        let measures = &mut self.navigators[id].measures;
        let last = own.unwrap_or(measures.len() - 1);
        measures[..=last].rotate_right(1);
        measures[0] = Some(Measure {
            subject,
            ends,
            time: now,
            detour: metres.map(|metres| metres - straight),
        });
        (metres, true)
    }

    /// Roughly how many metres a guard would walk between two places, each given with its node.
    /// It is `None` if there is no way within the guard's bounds. Adds what it spends to `effort`.
    pub fn walking_distance(
        &mut self,
        environment: &Environment,
        guard: &Guard,
        [(from, from_node), (to, to_node)]: [(Vec3, u32); 2],
        effort: &mut i32,
    ) -> Option<f32> {
        let bounds = guard.bounds(environment);
        let is_inside = |place: Vec3| bounds.is_none_or(|bounds| bounds.holds(place));
        let touches = |place: Vec3| bounds.is_none_or(|it| it.widened(SECTOR_RADIUS).holds(place));
        if !is_inside(to) {
            return None;
        }
        let (viewpoints, search) = (environment.viewpoints(), &mut self.search);
        let place = |viewpoint: u32| environment.viewpoint_position(viewpoint);
        let (start, goal) = (viewpoints.sector(from_node), viewpoints.sector(to_node));
        let left = |viewpoint: u32| f64::from(place(viewpoint).distance(place(goal)));
        let (is_confined, last_effort) = (is_inside(from), *effort + 3 * MAX_VIEWPOINTS);
        search.clear();
        search.offer(start, NO_NODE, 0.0);
        let walk = loop {
            let (viewpoint, metres) = search.settle()?;
            *effort += 3;
            if viewpoint == goal || *effort >= last_effort {
                break (metres + left(viewpoint)) as f32;
            }
            if viewpoint != start && is_confined && !touches(place(viewpoint)) {
                continue;
            }
            for link in environment.open_passages(viewpoint, guard.body.def.keys) {
                let metres = metres + f64::from(link.length);
                search.offer_with(link.to, viewpoint, metres, || left(link.to));
            }
        };
        let straight = from.distance(to);
        *effort += STRAIGHT_EFFORT * i32::from(straight < LONGEST_STRAIGHT);
        let is_straight = straight < walk.min(LONGEST_STRAIGHT)
            && environment.clear_walk(from, from_node, to_node, 0.0);
        Some(if is_straight {
            straight
        } else {
            walk.max(straight)
        })
    }
}
