//! What it is worth to a guard to see each node.

use serde::{Deserialize, Serialize};

use super::Searcher;
use crate::belief::TINY;
use crate::octet::{self, LANES, Lanes};
use crate::site::Site;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Worth {
    /// What a look from any distance is worth.
    pub(super) afar: Vec<Lanes>,
    /// What only a visit is worth: hiding spots and dark corners.
    pub(super) close_by: Vec<Lanes>,
}

impl Worth {
    pub fn new(node_count: usize) -> Self {
        Self {
            afar: octet::zeros(node_count),
            close_by: octet::zeros(node_count),
        }
    }

    pub fn fits(&self, node_count: usize) -> bool {
        [&self.afar, &self.close_by]
            .iter()
            .all(|part| part.len() == node_count.div_ceil(LANES))
    }

    /// Takes what `add` adds up, less what `mates` have claimed, and splits it by `cover`. Returns
    /// the effort.
    pub fn appraise<'a>(
        &mut self,
        add: impl FnOnce(&mut [Lanes]),
        mates: impl Iterator<Item = &'a Searcher>,
        cover: Option<&Site>,
    ) -> i32 {
        self.afar.fill([0.0; LANES]);
        add(&mut self.afar);
        match cover.and_then(Site::cover) {
            None => self.close_by.fill([0.0; LANES]),
            Some((afar, close_by)) => {
                for (slice, (whole, near)) in
                    self.afar.iter_mut().zip(&mut self.close_by).enumerate()
                {
                    (*whole, *near) = (
                        octet::multiply(*whole, afar[slice]),
                        octet::multiply(*whole, close_by[slice]),
                    );
                }
            }
        }
        let mut effort = self.afar.len() / 8;
        for mate in mates {
            effort += mate.claims.len() / 16;
            for claim in &mate.claims {
                let part = if claim.close_by {
                    &mut self.close_by
                } else {
                    &mut self.afar
                };
                let worth = &mut part[claim.nodes.slice()];
                *worth = octet::reduce(*worth, claim.nodes.splat(claim.strength), TINY);
            }
        }
        effort as i32
    }
}
