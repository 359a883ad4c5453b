//! The nodes that a squad has in plain view.
//!
//! Looks are sampled a few times a second, but a guard keeps watching between them. So belief may
//! enter a watched node, where the next look will rule it out, but may not pass through.

use crate::base::node_set::{NodeMask, NodeSet};

/// Nodes stay watched for this many seconds if no newer look replaces them.
const LIFETIME: f64 = 0.5;

#[derive(Clone)]
pub(crate) struct Watch {
    pub nodes: NodeSet,
    pub reported_at: f64,
}

impl Watch {
    pub fn new(node_count: usize) -> Self {
        Self {
            nodes: NodeSet::new(node_count),
            reported_at: 0.0,
        }
    }

    /// Call before `add`. Nodes reported at the same time accumulate, and replace all earlier ones.
    pub fn renew(&mut self, now: f64) {
        if now != self.reported_at {
            self.nodes.clear();
            self.reported_at = now;
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.reported_at = 0.0;
    }

    pub fn add(&mut self, node_masks: impl Iterator<Item = NodeMask>) {
        node_masks.for_each(|node_mask| self.nodes.add(node_mask));
    }

    pub fn expire(&mut self, now: f64) {
        if now - self.reported_at > LIFETIME {
            self.nodes.clear();
        }
    }
}
