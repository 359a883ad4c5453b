//! Bayes updates for what guards see and hear, and the way back when they have ruled everything
//! out.

use glam::Vec3;

use super::destinations::fade;
use super::run::{MAX_SOURCES, Stage};
use super::{Belief, Lead, Scratch, Setting, TINY, flush};
use crate::frontier::NO_NODE;
use crate::level::Level;
use crate::octet::{self, LANES, Octet};

/// For this many seconds after a sighting, a target that is nowhere in view has just slipped out of
/// it.
const SLIP_TIME: f64 = 1.0;

/// The share of a fresh sighting that roams at once, to start the floor spreading.
const FLOOR_SEED: f32 = 1e-6;

/// A noise, as evidence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rumour {
    pub position: Vec3,
    pub node: u32,
    /// How far off `position` may be, in metres along the floor.
    pub radius: f32,
    /// The chance that the target made it.
    pub trust: f32,
}

impl Scratch {
    /// Lists the nodes within `reach` of `origin` with their distances, going on only from those
    /// that `pass`.
    fn flood(&mut self, level: &Level, origin: u32, reach: f32, pass: impl Fn(u32) -> bool) {
        self.nodes.clear();
        self.frontier.clear();
        self.frontier.offer(origin, NO_NODE, 0.0);
        while let Some((node, distance)) = self.frontier.settle() {
            self.nodes.push((node, distance as f32));
            for edge in level.target_edges(node).filter(|_| pass(node)) {
                if distance as f32 + edge.length <= reach {
                    self.frontier
                        .offer(edge.to, node, distance + f64::from(edge.length));
                }
            }
        }
    }

    /// Lists the nodes that `rumour` may have come from, each with its likelihood.
    pub fn weigh(&mut self, level: &Level, rumour: &Rumour) {
        self.flood(level, rumour.node, 2.0 * rumour.radius, |_| true);
        for (_, distance) in &mut self.nodes {
            let radii = *distance / rumour.radius.max(0.01);
            *distance = fade(radii * radii);
        }
    }
}

impl Belief {
    fn clear(&mut self) {
        let sources = std::mem::take(&mut self.run.sources);
        let compact = self.compact;
        for part in self.parts_mut() {
            match compact {
                true => sources
                    .iter()
                    .for_each(|&node| part.as_flattened_mut()[node as usize] = 0.0),
                false => part.fill([0.0; LANES]),
            }
        }
        self.run.sources = sources;
        self.run.sources.clear();
        (self.run.stage, self.compact) = (Stage::Over, true);
    }

    /// Puts the whole belief on a few nodes, by weight, and starts a run from them.
    fn collapse(&mut self, sources: &[(u32, f32)], flight: bool, now: f64) {
        self.clear();
        let total: f32 = sources.iter().map(|source| source.1).sum();
        for &(node, weight) in sources {
            let belief = weight / total;
            self.run.sources.push(node);
            self.roaming.as_flattened_mut()[node as usize] =
                flush(belief * if flight { FLOOR_SEED } else { 1.0 });
            if flight {
                self.run.fronts[0].as_flattened_mut()[node as usize] =
                    flush(belief * (1.0 - FLOOR_SEED));
            }
        }
        if flight {
            self.run.begin(now);
        }
        (self.total, self.focus) = (1.0, 1.0);
        (self.began, self.hops, self.upkeep_at) = (now, 0, now + super::UPKEEP_INTERVAL);
    }

    pub fn sight(&mut self, setting: &Setting, position: Vec3, node: u32, velocity: Vec3) {
        self.lead = Lead {
            position,
            node,
            velocity,
            time: setting.now,
            seen: true,
        };
        self.collapse(&[(node, 1.0)], setting.model.is_flight(), setting.now);
    }

    /// Takes `chance` of the belief out of `seen`, whose octets are each from a different slice.
    pub fn rule_out(
        &mut self,
        setting: &mut Setting,
        seen: impl Iterator<Item = Octet> + Clone,
        chance: f32,
    ) {
        let mut removed = 0.0;
        for part in self.parts_mut() {
            let mut sums = [0.0; LANES];
            for octet in seen.clone() {
                let values = &mut part[octet.slice()];
                sums = octet::add(sums, octet::multiply(*values, octet.ones()));
                *values = octet::reduce(*values, octet.splat(chance), TINY);
            }
            removed += octet::sum(sums) * chance;
        }
        self.discount(setting, removed);
    }

    /// Accounts for belief that has been taken out of the parts.
    pub(super) fn discount(&mut self, setting: &mut Setting, removed: f32) {
        self.total -= f64::from(removed);
        // Below this, the rounding left by the subtraction would begin to show.
        if self.total < 1.0 / 16.0 {
            self.renormalise(setting);
        }
    }

    /// Makes the parts sum to 1, whatever it takes.
    pub(super) fn renormalise(&mut self, setting: &mut Setting) {
        let total = self.count();
        let just_lost = self.lead.seen && setting.now - self.lead.time <= SLIP_TIME;
        if just_lost && total < f64::from(100.0 * FLOOR_SEED) && self.slip_out_of_view(setting) {
            return;
        }
        if total > 0.0 {
            self.scale((1.0 / total) as f32);
            self.total = 1.0;
        } else {
            self.start_over(setting);
        }
    }

    /// The spot where a target vanished is nearly always still in view. It is then just round the
    /// edge of that view.
    fn slip_out_of_view(&mut self, setting: &mut Setting) -> bool {
        let Setting {
            level,
            model,
            watched,
            ..
        } = *setting;
        let longest_link = level
            .target_edges(self.lead.node)
            .map(|edge| edge.length)
            .fold(0.0, f32::max);
        let reach =
            longest_link + 1.0 + 1.5 * model.def.run_speed * (setting.now - self.lead.time) as f32;
        setting
            .scratch
            .flood(level, self.lead.node, reach, |node| watched.contains(node));
        let edge = &mut setting.scratch.nodes;
        edge.retain(|&(node, _)| !watched.contains(node));
        edge.truncate(MAX_SOURCES);
        let Some(&(_, nearest)) = edge.first() else {
            return false;
        };
        for (node, distance) in edge.iter_mut() {
            *distance = fade((*distance - nearest) / level.spacing().max(1.0))
                * self.lead.heading_bias(level.position(*node));
        }
        self.collapse(edge, model.is_flight(), setting.now);
        true
    }

    /// The squad is baffled. It spreads the belief over what it cannot see, most thickly near its
    /// last lead.
    fn start_over(&mut self, setting: &mut Setting) {
        let Setting {
            level,
            model,
            watched,
            ..
        } = *setting;
        let lead = self.lead;
        let reach = 8.0 + model.def.run_speed * (setting.now - lead.time) as f32;
        let island = || {
            level
                .nodes()
                .filter(|&node| level.island(node) == level.island(lead.node))
        };
        let sees_all = island().all(|node| watched.contains(node));
        self.clear();
        for node in island().filter(|&node| sees_all || !watched.contains(node)) {
            self.settle(
                model.def.hide_share,
                node,
                level.area(node) * fade(level.position(node).distance(lead.position) / reach),
            );
        }
        self.scale((1.0 / self.count()) as f32);
        self.total = 1.0;
    }

    /// Adds belief to a node, as a target that is not running.
    fn settle(&mut self, hide_share: f32, node: u32, belief: f32) {
        let hiding = self.hiding.as_flattened_mut().get_mut(node as usize);
        let hidden = hiding.map_or(0.0, |hiding| {
            *hiding += flush(belief * hide_share);
            belief * hide_share
        });
        self.roaming.as_flattened_mut()[node as usize] += flush(belief - hidden);
        self.compact = false;
    }

    fn probability(&self, node: u32) -> f32 {
        if self.total > 0.0 {
            self.slice(node as usize / LANES)[node as usize % LANES]
        } else {
            0.0
        }
    }

    /// How well this belief accounts for the rumour that `scratch` has weighed.
    pub fn explains(&self, scratch: &Scratch) -> f32 {
        scratch
            .nodes
            .iter()
            .map(|&(node, likelihood)| self.probability(node) * likelihood)
            .sum()
    }

    /// Moves `rumour.trust` of the belief to where it came from. The scratch must have weighed it.
    pub fn hear(&mut self, setting: &mut Setting, rumour: &Rumour) {
        let Setting {
            level,
            model,
            watched,
            ..
        } = *setting;
        let trust = if self.total > 0.0 { rumour.trust } else { 1.0 };
        let nodes = &mut setting.scratch.nodes;
        // Guards can be wrong, so a noise counts even where they had ruled the target out, if not
        // in plain view.
        let area: f32 = nodes.iter().map(|&(node, _)| level.area(node)).sum();
        for (node, likelihood) in nodes.iter_mut() {
            let doubt = if watched.contains(*node) { 1e-3 } else { 0.1 };
            *likelihood *= self.probability(*node) + doubt * level.area(*node) / area;
        }
        let weight: f32 = nodes.iter().map(|node| node.1).sum();
        if self.total > 0.0 {
            self.scale((1.0 - trust) / self.total as f32);
        }
        for &(node, posterior) in nodes.iter() {
            self.settle(model.def.hide_share, node, trust * posterior / weight);
        }
        self.total = 1.0;
        if trust >= 0.5 {
            self.lead = Lead {
                position: rumour.position,
                node: rumour.node,
                velocity: Vec3::ZERO,
                time: setting.now,
                seen: false,
            };
        }
        self.focus = self.focus.max(self.measure_focus(level));
    }
}
