//! *Regions*: the groups of viewpoints among which a guard can go and come back.

use crate::agents::{Duty, Guard};
use crate::environment::Environment;
use crate::graph::Components;
use crate::level::Passage;

pub(crate) struct Regions {
    components: Components,
    /// Whether a gate has changed since they were found.
    pub is_outdated: bool,
}

impl Regions {
    pub fn new(environment: &Environment) -> Self {
        let mut regions = Self {
            components: Components::default(),
            is_outdated: true,
        };
        regions.refresh(environment);
        regions
    }

    /// Call before any other method, whenever the gates may have changed.
    pub fn refresh(&mut self, environment: &Environment) {
        let viewpoints = environment.viewpoints();
        if std::mem::take(&mut self.is_outdated) && viewpoints.has_one_way_links() {
            self.components.find(
                (environment.level.node_count(), viewpoints.all()),
                |from| viewpoints.links(from),
                |link: &Passage| environment.is_open_to_guards(link).then_some(link.to),
            );
        }
    }

    /// Whether a guard can go from one node to another and back, as far as one-way links decide it.
    pub fn joins(&self, environment: &Environment, a: u32, b: u32) -> bool {
        let viewpoints = environment.viewpoints();
        let region = |node| self.components.of(viewpoints.sector(node));
        !viewpoints.has_one_way_links() || region(a) == region(b)
    }

    /// A node of the region that a calm guard must stay in, if there is one. That is the region where
    /// it stands, unless its post or its whole route lies in another.
    pub fn home(&self, environment: &Environment, guard: &Guard) -> Option<u32> {
        let (viewpoints, node) = (environment.viewpoints(), guard.body.node);
        if !viewpoints.has_one_way_links() {
            return None;
        }
        let mut stops = (guard.routine.stops().iter())
            .filter(|_| guard.duty == Duty::Routine)
            .map(|stop| environment.locate(stop.position));
        let is_elsewhere = stops.next().is_some_and(|first| {
            !self.joins(environment, first, node)
                && stops.all(|it| self.joins(environment, first, it))
        });
        // No way leads back into a blocker or a locked door, but a guard who is inside one must leave.
        let is_enclosed = environment.is_in_impassable_gate(environment.level.position(node));
        (!is_elsewhere && !is_enclosed).then_some(node)
    }
}
