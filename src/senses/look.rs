//! How much one look rules out: for each node, the chance that a crouching, still target there
//! would have been noticed.
//!
//! It is certain only where the whole of a node's floor is lit and in view, so an undetected
//! target's node is never ruled out. That is taken to be so when its neighbours are in view too,
//! from every node around the guard.

use glam::Vec3;

use super::sight::{self, CROUCH_VISIBILITY, GLIMPSE};
use crate::body::Body;
use crate::level::CROUCH_HEIGHT;
use crate::octet::{self, LANES, Lanes, NodeSet, Octet};
use crate::site::{PLAIN_LIGHT, Site};

/// The chance for a node that is only partly in view.
const PARTLY_SEEN: f32 = 0.5;

pub(crate) struct Look {
    /// The slices that it touches, with the chance for each node.
    pub chances: Vec<(usize, Lanes)>,
    /// The nodes whose chance is 1.
    pub plain: Vec<Octet>,
    lit: NodeSet,
}

impl Look {
    pub fn new(node_count: usize) -> Self {
        let slices = node_count.div_ceil(LANES);
        Self {
            chances: Vec::with_capacity(slices),
            plain: Vec::with_capacity(slices),
            lit: NodeSet::new(node_count),
        }
    }

    /// Looks for `seconds`, with the guard noticing things `acuity` times as fast as a calm one.
    pub fn take(&mut self, site: &Site, body: &Body, acuity: f32, seconds: f32) {
        self.chances.clear();
        self.plain.clear();
        // With its head in a wall, it does not have its node's view.
        if site.level().is_occluded(
            body.eye(),
            site.position(body.node) + Vec3::Y * body.def.eye_height,
        ) {
            return;
        }
        body.view(site, |octet| {
            let (mut chances, mut lit) = ([0.0; LANES], 0);
            for node in octet.nodes().filter(|&node| !site.is_safe_node(node)) {
                let (position, light) = (site.position(node), site.light_at_node(node));
                let zone =
                    body.zone_holding(position + Vec3::Y * CROUCH_HEIGHT, sight::reach(light));
                chances[node as usize % LANES] = match zone {
                    Some(_) if light >= PLAIN_LIGHT => {
                        lit |= Octet::of(node).mask();
                        PARTLY_SEEN
                    }
                    _ if position.distance(body.position) <= body.def.reach => PARTLY_SEEN,
                    Some(zone) => {
                        let rate = sight::rate(zone, sight::visibility(light) * CROUCH_VISIBILITY);
                        (rate * acuity * seconds / GLIMPSE).clamp(1e-6, PARTLY_SEEN)
                    }
                    None => 0.0,
                };
            }
            self.chances.push((octet.slice(), chances));
            self.plain.push(octet.and(lit));
        });

        let (here, stray) = (
            site.position(body.node),
            body.position - site.position(body.node),
        );
        for edge in &site.edges()[body.node] {
            if edge.ordinary
                && !edge.muffled
                && stray.dot(site.position(edge.to) - here) > 0.01 * edge.length
            {
                octet::intersect(&mut self.plain, site.sight(edge.to));
            }
        }
        self.lit.clear();
        self.plain.iter().for_each(|&octet| self.lit.add(octet));
        for (octet, (_, chances)) in self.plain.iter_mut().zip(&mut self.chances) {
            for node in octet.nodes() {
                let is_ringed = |node| {
                    site.target_edges(node)
                        .all(|edge| self.lit.contains(edge.to))
                };
                // A scrap of a navmesh has too few neighbours to vouch for the floor around it.
                let is_scrap = site.area(node) < 0.3 * site.spacing() * site.spacing();
                if is_ringed(node)
                    && (!is_scrap || site.target_edges(node).all(|edge| is_ringed(edge.to)))
                {
                    chances[node as usize % LANES] = 1.0;
                } else {
                    *octet = octet.and(!Octet::of(node).mask());
                }
            }
        }
    }
}
