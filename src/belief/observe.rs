//! Bayes updates for what guards see and hear, and the way back when they have ruled everything
//! out.

use glam::Vec3;

use super::destinations::fade;
use super::run::MAX_SOURCES;
use super::{Belief, Lead, MAX_TOUCHED, Scratch, Setting, TINY, flush};
use crate::frontier::NO_NODE;
use crate::octet::{self, LANES, Lanes, Octet};
use crate::site::Site;

/// For this many seconds after a sighting, a target that is nowhere in view has just slipped out of
/// it.
const SLIP_TIME: f64 = 1.0;

/// The share of a fresh sighting that roams at once, to start the floor spreading.
const FLOOR_SEED: f32 = 1e-6;

/// A squad is baffled when the chance that its target has got this far unseen falls below this.
const BAFFLING: f64 = 1e-3;

/// Under this total, the rounding left by subtractions from it would begin to show.
const LEAST_TOTAL: f64 = 1.0 / 16.0;

/// The focus that a noise gives at once, before the next upkeep measures it.
const NOISE_FOCUS: f32 = 0.5;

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
    fn flood(&mut self, site: &Site, origin: u32, reach: f32, pass: impl Fn(u32) -> bool) {
        self.nodes.clear();
        self.ripple.clear();
        self.ripple.offer(NO_NODE, [(origin, 0.0)].into_iter());
        while let Some((node, distance)) = self.ripple.settle() {
            self.nodes.push((node, distance));
            if pass(node) {
                let ways = site
                    .target_edges(node)
                    .map(|edge| (edge.to(), distance + edge.length));
                self.ripple.offer(node, ways.filter(|way| way.1 <= reach));
            }
        }
    }

    /// Lists the nodes that `rumour` may have come from, each with its likelihood.
    pub fn weigh(&mut self, site: &Site, rumour: &Rumour) {
        self.flood(site, rumour.node, 2.0 * rumour.radius, |_| true);
        for (_, distance) in &mut self.nodes {
            let radii = *distance / rumour.radius.max(0.01);
            *distance = fade(radii * radii);
        }
    }
}

impl Belief {
    fn clear(&mut self) {
        for part in [&mut self.roaming, &mut self.hiding] {
            match self.compact && !part.is_empty() {
                true => (self.touched.iter())
                    .for_each(|&node| part.as_flattened_mut()[node as usize] = 0.0),
                false => part.fill([0.0; LANES]),
            }
        }
        self.touched.clear();
        self.run.end();
        self.compact = true;
    }

    fn touch(&mut self, node: u32) {
        self.compact &= self.touched.len() < MAX_TOUCHED;
        if self.compact {
            self.touched.push(node);
        }
    }

    /// Makes it as good as new for another hunt, so that a world which reuses it is the same as a
    /// restored one, which does not.
    pub fn recycle(&mut self, now: f64) {
        self.forget(now);
        (self.lead, self.run.number, self.run.began) = (Lead::default(), 0, 0.0);
    }

    fn forget(&mut self, now: f64) {
        self.clear();
        (self.total, self.survival, self.baffled) = (0.0, 1.0, false);
        self.lead.seen = false;
        self.run.legs.clear();
        self.run.played.fill(0);
        (self.began, self.hops, self.upkeep_at, self.focus) = (now, 0, now, 0.0);
    }

    /// Adds a whole belief on a few nodes, by weight, and starts a run from them. No run may be
    /// under way.
    fn start_from(&mut self, setting: &Setting, sources: &[(u32, f32)]) {
        let total: f32 = sources.iter().map(|source| source.1).sum();
        for &(node, weight) in sources {
            let (index, belief) = (node as usize, weight / total);
            self.run.sources.push(node);
            self.touch(node);
            if !setting.model.is_flight() {
                self.roaming.as_flattened_mut()[index] += flush(belief);
                continue;
            }
            let inside = if setting.site.hiding_spots().contains(node) {
                belief / 2.0
            } else {
                0.0
            };
            self.hiding.as_flattened_mut()[index] += flush(inside);
            self.roaming.as_flattened_mut()[index] += flush(belief * FLOOR_SEED);
            self.run.fronts[0].set(node, flush(belief * (1.0 - FLOOR_SEED) - inside));
            // It may be over the line into the next node before the floor has had its first hop.
            let site = setting.site;
            let mut seed = |next: u32| {
                self.roaming.as_flattened_mut()[next as usize] += setting.model.floor;
                self.touch(next);
            };
            site.target_edges(node).for_each(|edge| seed(edge.to()));
            site.each_node_beside(node, |other| {
                if !site.bars_walk(site.position(node), site.position(other)) {
                    seed(other);
                }
            });
        }
        if setting.model.is_flight() {
            self.run.begin(setting.now);
        }
        (self.total, self.survival, self.focus) = (1.0, 1.0, 1.0);
        (self.began, self.hops) = (setting.now, 0);
        self.upkeep_at = setting.now + super::UPKEEP_INTERVAL;
    }

    pub fn sight(&mut self, setting: &Setting, position: Vec3, velocity: Vec3) {
        let node = setting.site.locate(position);
        self.lead = Lead {
            position,
            node,
            velocity,
            time: setting.now,
            seen: true,
        };
        self.clear();
        self.start_from(setting, &[(node, 1.0)]);
    }

    /// Takes out of each slice of `looks` the given shares of its belief, but none from inside
    /// hiding spots.
    pub fn rule_out(&mut self, setting: &mut Setting, looks: impl Iterator<Item = (usize, Lanes)>) {
        let (spots, flight) = (setting.site.hiding_spots(), setting.model.is_flight());
        let mut removed = [0.0; LANES];
        let mut take = |values: &mut Lanes, chances: Lanes| {
            removed = octet::add(removed, octet::multiply(*values, chances));
            *values = octet::reduce(*values, chances, TINY);
        };
        for (slice, chances) in looks {
            let outside_spots =
                octet::multiply(chances, Octet::new(slice, !spots.mask(slice)).ones());
            if flight {
                take(&mut self.roaming[slice], chances);
                take(&mut self.hiding[slice], outside_spots);
            } else {
                take(&mut self.roaming[slice], outside_spots);
            }
            for front in &mut self.run.fronts {
                if let Some(values) = front.slice_mut(slice) {
                    take(values, chances);
                }
            }
        }
        self.discount(setting, octet::sum(removed));
    }

    /// A guard has looked inside the hiding spot at `node`, and found nobody.
    pub fn clear_spot(&mut self, setting: &mut Setting, node: u32) {
        let inside = if setting.model.is_flight() {
            &mut self.hiding
        } else {
            &mut self.roaming
        };
        let removed = std::mem::take(&mut inside.as_flattened_mut()[node as usize]);
        self.discount(setting, removed);
    }

    /// Accounts for belief that has been taken out of the parts.
    pub(super) fn discount(&mut self, setting: &mut Setting, removed: f32) {
        self.survival *= (1.0 - f64::from(removed) / self.total).max(0.0);
        self.total -= f64::from(removed);
        if self.total < LEAST_TOTAL || f64::from(removed) > 4.0 * self.total {
            self.renormalise(setting, self.count());
        }
        if self.survival < BAFFLING {
            (self.survival, self.baffled) = (1.0, true);
        }
    }

    /// Corrects the total for rounding, and for what the floor has added.
    pub(super) fn recount(&mut self, setting: &mut Setting) {
        self.total = self.count();
        if self.total < LEAST_TOTAL {
            self.renormalise(setting, self.total);
        }
    }

    /// Makes the parts, which now sum to `total`, sum to 1, whatever it takes.
    fn renormalise(&mut self, setting: &mut Setting, total: f64) {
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
        let (site, watched) = (setting.site, setting.watched);
        let longest_link = site
            .target_edges(self.lead.node)
            .map(|edge| edge.length)
            .fold(0.0, f32::max);
        let reach = longest_link
            + 1.0
            + 1.5 * setting.model.def.target_speed * (setting.now - self.lead.time) as f32;
        setting
            .scratch
            .flood(site, self.lead.node, reach, |node| watched.contains(node));
        let edge = &mut setting.scratch.nodes;
        edge.retain(|&(node, _)| !watched.contains(node) || site.hiding_spots().contains(node));
        edge.truncate(MAX_SOURCES);
        let Some(&(_, nearest)) = edge.first() else {
            return false;
        };
        for (node, distance) in edge.iter_mut() {
            *distance = fade((*distance - nearest) / site.spacing().max(1.0))
                * self.lead.heading_bias(site.position(*node));
        }
        // The little that is left of roaming and hiding stays, since it holds the floor.
        self.run.end();
        self.compact = false;
        self.start_from(setting, &setting.scratch.nodes);
        true
    }

    /// Nothing is left. The squad spreads the belief over what it cannot see, most thickly near its
    /// last lead.
    fn start_over(&mut self, setting: &Setting) {
        let (site, watched, lead) = (setting.site, setting.watched, self.lead);
        let reach = 8.0 + setting.model.def.target_speed * (setting.now - lead.time) as f32;
        let island = || {
            site.nodes()
                .filter(|&node| site.island(node) == site.island(lead.node))
        };
        let sees_all = island().all(|node| watched.contains(node));
        self.clear();
        for node in island().filter(|&node| sees_all || !watched.contains(node)) {
            self.settle(
                setting,
                node,
                site.area(node) * fade(site.position(node).distance(lead.position) / reach),
            );
        }
        self.scale((1.0 / self.count()) as f32);
        (self.total, self.survival) = (1.0, 0.0);
    }

    /// Adds belief to a node, as a target that is not running.
    fn settle(&mut self, setting: &Setting, node: u32, belief: f32) {
        let hiding = self.hiding.as_flattened_mut().get_mut(node as usize);
        let hidden = hiding.map_or(0.0, |hiding| {
            let hidden = belief * setting.hide_share(node);
            *hiding += flush(hidden);
            hidden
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
        let site = setting.site;
        let nodes = &mut setting.scratch.nodes;
        // Guards can be wrong, so a noise counts even where they had ruled the target out, if not
        // in plain view.
        let appeal = |node| {
            site.area(node)
                + if site.hiding_spots().contains(node) {
                    10.0
                } else {
                    0.0
                }
        };
        let whole: f32 = nodes.iter().map(|&(node, _)| appeal(node)).sum();
        for (node, likelihood) in nodes.iter_mut() {
            let in_view = setting.watched.contains(*node) && !site.hiding_spots().contains(*node);
            *likelihood *=
                self.probability(*node) + appeal(*node) / whole * if in_view { 1e-3 } else { 0.1 };
        }
        let weight: f32 = nodes.iter().map(|node| node.1).sum();

        // Adding to the total, rather than scaling the rest down, keeps the cost to the size of the
        // noise.
        let is_all = self.is_empty() || rumour.trust > 0.9999;
        if is_all {
            self.forget(setting.now);
        }
        let added = if is_all {
            1.0
        } else {
            self.total as f32 * rumour.trust / (1.0 - rumour.trust)
        };
        for &(node, posterior) in &setting.scratch.nodes {
            self.settle(setting, node, added * (posterior / weight));
        }
        self.total += f64::from(added);
        if self.total > 1e4 {
            self.renormalise(setting, self.count());
        }
        self.survival = 1.0;
        self.focus = self.focus.max(if is_all {
            NOISE_FOCUS
        } else {
            NOISE_FOCUS * rumour.trust
        });
    }

    /// Makes the rumour the lead.
    pub fn follow_up(&mut self, rumour: &Rumour, now: f64) {
        self.lead = Lead {
            position: rumour.position,
            node: rumour.node,
            velocity: Vec3::ZERO,
            time: now,
            seen: false,
        };
    }
}
