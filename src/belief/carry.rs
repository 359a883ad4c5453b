//! Checks a loaded belief against its level, and carries one over to a level that has changed.

use super::run::Stage;
use super::{Belief, Model, keep};
use crate::octet::{LANES, Lanes};
use crate::site::Site;

impl Belief {
    /// Whether it could be a belief over `node_count` nodes.
    pub fn fits(&self, node_count: usize, flight: bool) -> bool {
        let is_part = |part: &[Lanes], present: bool| {
            part.len()
                == if present {
                    node_count.div_ceil(LANES)
                } else {
                    0
                }
                && part
                    .as_flattened()
                    .iter()
                    .all(|value| (0.0..1e9).contains(value))
        };
        let run = &self.run;
        let legs = run
            .legs
            .iter()
            .flat_map(|leg| [leg.node, leg.from[0].0, leg.from[1].0]);
        let mut nodes = legs
            .chain(run.sources.iter().chain(&self.touched).copied())
            .chain([self.lead.node]);
        is_part(&self.roaming, true)
            && is_part(&self.hiding, flight)
            && run.fronts.iter().all(|front| {
                let values = front.checked(if flight { node_count } else { 0 });
                values.is_some_and(|values| is_part(values, flight))
            })
            && (flight || run.stage == Stage::Over)
            && nodes.all(|node| (node as usize) < node_count)
            && run.played.iter().all(|&played| played <= run.legs.len())
            && self.total > 0.0
            && self.count() > 0.0
    }

    /// The same belief on another level or under another model, where `moves` gives each old node's
    /// new one. What was running now roams.
    pub fn carry_over(&self, site: &Site, model: &Model, moves: &[u32], now: f64) -> Self {
        let mut new = Self::new(site, model, now);
        for (slice, values, is_hiding) in self.slices() {
            let into = if is_hiding && model.is_flight() {
                &mut new.hiding
            } else {
                &mut new.roaming
            };
            for (value, &node) in values.iter().zip(&moves[slice * LANES..]) {
                into.as_flattened_mut()[node as usize] += keep(value / self.total as f32);
            }
        }
        new.lead = self.lead;
        new.lead.node = site.locate(self.lead.position);
        Self {
            total: new.count(),
            compact: false,
            focus: self.focus,
            survival: self.survival,
            ..new
        }
    }
}
