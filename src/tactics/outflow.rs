//! Works out by which ways a belief would leave the level.
//!
//! A search back from the exits, over the viewpoints, gives a tree of shortest ways out. The belief in
//! each sector then flows down that tree. So the *flow* at a viewpoint is the chance that the target
//! would pass it, if it made for the nearest exit that no guard holds.

use crate::base::lanes;
use crate::belief::Belief;
use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};

/// The search stops at this many viewpoints, or once it has met this much of the belief.
const MAX_VIEWPOINTS: usize = 1000;
const ENOUGH_BELIEF: f32 = 0.95;

/// The effort of one viewpoint, in the units of `planning::budget`.
const VIEWPOINT_EFFORT: i32 = 2;

/// Stands for the `onward` of an exit.
const OUT: u16 = u16::MAX;

/// One viewpoint of the tree.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub viewpoint: u32,
    /// The length of the way out, in metres.
    pub metres_left: f32,
    pub flow: f32,
    /// The sum, over the belief that flows here, of each part times the length of its own way out.
    moment: f32,
    /// The indices of the next branch on the way out, and of the one that brings most flow to this.
    onward: u16,
    inward: u16,
}

impl Branch {
    pub fn room(&self, environment: &Environment) -> u32 {
        (environment.level).room_of(environment.viewpoints().node(self.viewpoint))
    }

    /// How far the belief that flows here has to come, on average, in metres.
    pub fn metres_to_come(&self) -> f32 {
        self.moment / self.flow - self.metres_left
    }
}

/// Working memory. Nothing in it outlasts a call.
pub(crate) struct Outflow {
    pub(super) branches: Vec<Branch>,
    /// The index of each viewpoint's branch. It is stale for one that has none.
    indices: Vec<u16>,
}

impl Outflow {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            branches: Vec::with_capacity(node_count.min(MAX_VIEWPOINTS)),
            indices: vec![0; node_count],
        }
    }

    pub(super) fn onward(&self, branch: &Branch) -> Option<&Branch> {
        self.branches.get(usize::from(branch.onward))
    }

    pub(super) fn inward(&self, branch: &Branch) -> Option<&Branch> {
        self.branches.get(usize::from(branch.inward))
    }

    /// Finds the flow towards the nodes `exits`, through no viewpoint that `is_held`. Returns all the
    /// belief that can get out, and adds what it spends to `effort`.
    pub(super) fn find(
        &mut self,
        environment: &Environment,
        search: &mut ExactSearch,
        belief: &Belief,
        exits: impl Iterator<Item = u32>,
        is_held: impl Fn(u32) -> bool,
        effort: &mut i32,
    ) -> f32 {
        let viewpoints = environment.viewpoints();
        // The search leans towards the lead, so that it comes to the belief on a level of any size.
        let to_lead = |viewpoint: u32| {
            let place = environment.viewpoint_position(viewpoint);
            f64::from(place.distance(belief.lead.position))
        };
        self.branches.clear();
        search.clear();
        for exit in exits.map(|node| viewpoints.sector(node)) {
            search.offer_with(exit, NO_NODE, 0.0, || to_lead(exit));
        }
        let mut met = 0.0;
        while self.branches.len() < MAX_VIEWPOINTS
            && met < ENOUGH_BELIEF
            && let Some((viewpoint, metres)) = search.settle()
        {
            if is_held(viewpoint) {
                continue;
            }
            let members = viewpoints.members(viewpoint).iter();
            let own =
                members.map(|nodes| lanes::multiply(belief.slice(nodes.slice()), nodes.ones()));
            let own = lanes::sum(own.fold([0.0; lanes::LANES], lanes::add));
            met += own;
            self.indices[viewpoint as usize] = self.branches.len() as u16;
            self.branches.push(Branch {
                viewpoint,
                metres_left: metres as f32,
                flow: own,
                moment: own * metres as f32,
                onward: (search.parent(viewpoint)).map_or(OUT, |it| self.indices[it as usize]),
                inward: OUT,
            });
            environment.each_way_in(viewpoint, |from, length| {
                search.offer_with(from, viewpoint, metres + f64::from(length), || {
                    to_lead(from)
                });
            });
        }
        for index in (0..self.branches.len()).rev() {
            let branch = self.branches[index];
            let is_largest = (self.onward(&branch).and_then(|onward| self.inward(onward)))
                .is_none_or(|other| other.flow < branch.flow);
            if let Some(onward) = self.branches.get_mut(usize::from(branch.onward)) {
                onward.flow += branch.flow;
                onward.moment += branch.moment;
                if is_largest {
                    onward.inward = index as u16;
                }
            }
        }
        *effort += VIEWPOINT_EFFORT * self.branches.len() as i32;
        met
    }
}
