//! Loads a belief from a save, or carries it over to a level that has changed.

use super::{Belief, MotionModel, RunPhase, round_tiny_up};
use crate::base::lanes::{self, LANES};
use crate::base::node_values::NodeValues;
use crate::environment::{Environment, Moves};

/// The parts of a belief, as a save holds them.
pub(crate) struct SavedParts<'a> {
    pub roaming: &'a NodeValues<'a>,
    pub hiding: &'a NodeValues<'a>,
    pub evading: &'a NodeValues<'a>,
    pub fronts: [&'a NodeValues<'a>; 4],
    pub total: f64,
}

impl Belief {
    /// Fills an empty belief with parts that were saved on the same level, with the same model.
    pub fn load_parts(&mut self, saved: &SavedParts) {
        saved.roaming.write_over_zeros(&mut self.roaming);
        saved.hiding.write_over_zeros(&mut self.hiding);
        saved.evading.write_over_zeros(&mut self.evading);
        for (front, saved) in self.run.fronts.iter_mut().zip(saved.fronts) {
            saved.each_slice(0.0, |slice, values| front.set_slice(slice, values));
        }
        (self.total, self.compact) = (saved.total, false);
    }

    /// Ends a run whose legs were not saved. The belief in its fronts stays on the same nodes and
    /// becomes roaming belief.
    pub fn abandon_run(&mut self) {
        if self.run.phase == RunPhase::Running {
            for (slice, values) in self.run.fronts.iter().flat_map(|front| front.slices()) {
                self.roaming[slice] = lanes::add(self.roaming[slice], values);
            }
            self.run.end();
        }
    }

    /// Fills an empty belief with parts from another level or motion model. Running belief becomes
    /// roaming belief, because the run's legs no longer apply.
    ///
    /// A target whose floor is gone could be anywhere, so that share of the belief is spread over the
    /// whole level. Moving it to the nearest nodes would heap it at the new edge, and so would
    /// scaling up the tail that is left there.
    pub fn carry_over(
        &mut self,
        environment: &Environment,
        model: &MotionModel,
        saved: &SavedParts,
        moves: &mut Moves,
    ) {
        let (scale, mut gone) = ((1.0 / saved.total) as f32, 0.0);
        let own = [&mut self.roaming, &mut self.hiding, &mut self.evading];
        let resting = [saved.roaming, saved.hiding, saved.evading]
            .into_iter()
            .zip(0..);
        for (part, kind) in saved
            .fronts
            .map(|front| (front, 0))
            .into_iter()
            .chain(resting)
        {
            let into = own[if model.is_flight() { kind } else { 0 }].as_flattened_mut();
            part.each_slice(0.0, |slice, values| {
                for (old_node, value) in (slice * LANES..).zip(values).filter(|it| it.1 > 0.0) {
                    match moves.of(old_node) {
                        Some(node) => into[node as usize] += round_tiny_up(value * scale),
                        None => gone += f64::from(value * scale),
                    }
                }
            });
        }
        if gone > 0.0 {
            self.spread_evenly(environment, model, gone as f32);
        }
        self.focus *= (1.0 - gone as f32).max(0.0);
        (self.total, self.compact) = (self.sum_parts(), false);
    }

    /// Adds `belief` to the nodes, in proportion to their areas.
    fn spread_evenly(&mut self, environment: &Environment, model: &MotionModel, belief: f32) {
        let level = &environment.level;
        let hidden = model.def.hide_share * f32::from(model.is_flight());
        for (part, share) in [
            (&mut self.roaming, 1.0 - hidden),
            (&mut self.hiding, hidden),
        ] {
            let density = belief * share / level.floor_area();
            for (value, area) in part.as_flattened_mut().iter_mut().zip(level.areas()) {
                *value += super::round_tiny_down(density * area);
            }
        }
    }
}
