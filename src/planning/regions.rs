//! *Regions*: the groups of viewpoints among which a guard can go and come back.

use crate::agents::{Body, Duty, Guard};
use crate::environment::Environment;
use crate::graph::Components;
use crate::level::Passage;

pub(crate) struct Regions {
    /// For guards who have no keys, and for those who have some, who are taken to have them all.
    components: [Components; 2],
    has_keyed_doors: bool,
    /// Whether a gate has changed since they were found.
    pub is_outdated: bool,
}

impl Regions {
    pub fn new(environment: &Environment) -> Self {
        let mut regions = Self {
            components: Default::default(),
            has_keyed_doors: false,
            is_outdated: true,
        };
        regions.refresh(environment);
        regions
    }

    /// Call before any other method, whenever the gates may have changed.
    pub fn refresh(&mut self, environment: &Environment) {
        let viewpoints = environment.viewpoints();
        if std::mem::take(&mut self.is_outdated) && viewpoints.has_one_way_links() {
            self.has_keyed_doors = environment.fixtures().iter().any(|(_, it)| it.keys != 0);
            let keys = [0, u32::MAX]
                .into_iter()
                .take(1 + usize::from(self.has_keyed_doors));
            for (components, keys) in self.components.iter_mut().zip(keys) {
                components.find(
                    (environment.level.node_count(), viewpoints.all()),
                    |from| viewpoints.links(from),
                    |link: &Passage| environment.is_open_to_guards(link, keys).then_some(link.to),
                );
            }
        }
    }

    /// Whether a guard can go from one node to another and back, as far as one-way links decide it.
    pub fn joins(&self, environment: &Environment, body: &Body, a: u32, b: u32) -> bool {
        let viewpoints = environment.viewpoints();
        let components = &self.components[usize::from(self.has_keyed_doors && body.def.keys != 0)];
        let region = |node| components.of(viewpoints.sector(node));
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
            !self.joins(environment, &guard.body, first, node)
                && stops.all(|it| self.joins(environment, &guard.body, first, it))
        });
        // No way leads back into a blocker or a locked door, but a guard who is inside one must leave.
        let is_enclosed = environment.is_in_impassable_gate(environment.level.position(node));
        (!is_elsewhere && !is_enclosed).then_some(node)
    }
}
