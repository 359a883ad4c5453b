//! *Gates*, which are doors, blockers, and screens that stop walkers or sound, and the links that
//! they cut. An edit costs time in proportion to the gate's size, whatever the size of the level.
//! Other gates add to that only on open ground, where the bypasses round those nearby are found again.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::bypasses::{self, Bypasses};
use super::crossings::{Crossing, Placed, SEAL, note_ends};
use super::viewpoints::Viewpoints;
use super::{Environment, Extent, Fixture, FixtureIndex, Fixtures, Gate, GateChange, Kind, Shape};
use crate::base::ids::{self, FixtureId};
use crate::base::lanes::LANES;
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::base::rows::Rows;
use crate::level::{Edge, Level};

/// All that matters about a fixture that is a gate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GateState {
    pub shape: Shape,
    pub is_door: bool,
    /// Whether it stops sight and muffles sound.
    pub is_shut: bool,
    pub is_impassable: bool,
    /// Whether it is a screen that muffles the sounds that enter it or are made in it.
    #[serde(default)]
    pub is_muffling: bool,
    /// The keys that take a guard through it although it is impassable.
    #[serde(default)]
    pub keys: u16,
}

impl GateState {
    pub fn of(fixture: &Fixture) -> Option<Self> {
        fixture.is_gate().then(|| Self {
            shape: fixture.shape,
            is_door: matches!(fixture.kind, Kind::Door(_)),
            is_shut: fixture.is_shut(),
            is_impassable: fixture.is_impassable(),
            is_muffling: fixture.is_muffling(),
            keys: fixture.keys,
        })
    }

    /// Whether it stops a guard who carries `keys`.
    #[inline]
    pub fn stops(&self, keys: u32) -> bool {
        self.is_impassable && u32::from(self.keys) & keys == 0
    }

    /// Whether it stops everyone, and nobody can open it.
    pub(super) fn is_blocker(&self) -> bool {
        self.is_impassable && !self.is_door
    }

    fn extent(&self) -> Extent {
        Extent::of(&self.shape).grown(2.0 * SEAL)
    }
}

pub(super) struct Gates {
    /// The level's edges with the gates' flags applied.
    edges: Rows<Edge>,
    /// For each edge that guards may not take, the keys that let them. Other edges' entries mean nothing.
    edge_keys: Vec<u16>,
    pub viewpoints: Viewpoints,
    pub bypasses: Bypasses,
    /// Each gate, in the slot of its id.
    slots: Vec<Option<Placed>>,
    index: FixtureIndex,
    /// How many gates are shut, how many are impassable, and how many are muffling screens.
    shut_count: usize,
    impassable_count: usize,
    muffling_count: usize,
    /// For each slice, the nodes at either end of an edge that an impassable gate cuts.
    blocked_edge_ends: Vec<u8>,
    /// The nodes at both ends of the edges that the last edit may have changed, in rising order.
    edited_nodes: Vec<u32>,
    /// Working memory.
    old_crossings: Vec<Crossing>,
}

impl Gates {
    pub fn new(level: &Level, fixtures: &Fixtures) -> Self {
        let mut gates = Self {
            edges: Rows::clone(level.edges()),
            edge_keys: vec![0; level.edges().items().len()],
            viewpoints: Viewpoints::new(level),
            bypasses: Bypasses::default(),
            slots: Vec::new(),
            index: FixtureIndex::new(level),
            shut_count: 0,
            impassable_count: 0,
            muffling_count: 0,
            blocked_edge_ends: vec![0; level.node_count().div_ceil(LANES)],
            edited_nodes: Vec::new(),
            old_crossings: Vec::new(),
        };
        for (id, fixture) in fixtures.iter() {
            if let Some(state) = GateState::of(fixture) {
                gates.insert(Placed::new(level, id, state, Vec::new()));
            }
        }
        let extents = gates.slots.iter().flatten().map(|it| it.state.extent());
        gates.bypasses = Bypasses::new(level, extents, &shapes_in(&gates.index, &gates.slots));
        for placed in gates.slots.iter_mut().flatten() {
            placed.find_crossings(level, &gates.bypasses);
            placed.reserve(&mut gates.old_crossings, &mut gates.edited_nodes);
            placed.cut(
                &mut gates.edges,
                &mut gates.edge_keys,
                &mut gates.blocked_edge_ends,
            );
            note_ends(&mut gates.edited_nodes, level, &placed.crossings);
        }
        (gates.viewpoints).repair(level, &gates.edges, &gates.edited_nodes);
        gates
    }

    /// Puts a gate in its empty slot, and finds the edges that it stands on.
    fn place(&mut self, level: &Level, id: FixtureId, state: GateState, crossings: Vec<Crossing>) {
        let mut placed = Placed::new(level, id, state, crossings);
        placed.find_crossings(level, &self.bypasses);
        placed.reserve(&mut self.old_crossings, &mut self.edited_nodes);
        self.insert(placed);
    }

    /// Finds the bypasses round an edit again, and then the edges that the gates near them stand on.
    /// Adds to `edited_nodes` where those differ, and returns whether any do.
    fn update_bypasses(&mut self, level: &Level, edit: Extent) -> bool {
        let changed = (self.bypasses).update(level, edit, &shapes_in(&self.index, &self.slots));
        let Some(changed) = changed else {
            return false;
        };
        let (count, old) = (self.edited_nodes.len(), &mut self.old_crossings);
        self.index.each(changed, |id| {
            if let Some(placed) = &mut self.slots[ids::slot(id)] {
                old.clone_from(&placed.crossings);
                placed.find_crossings(level, &self.bypasses);
                for (one, other) in [(&*old, &placed.crossings), (&placed.crossings, &*old)] {
                    let differing = one.iter().filter(|it| other.binary_search(it).is_err());
                    note_ends(&mut self.edited_nodes, level, differing);
                }
            }
        });
        self.edited_nodes.len() > count
    }

    fn insert(&mut self, placed: Placed) {
        let slot = ids::slot(placed.id);
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, || None);
        }
        self.index.insert(placed.id, placed.state.extent());
        self.shut_count += usize::from(placed.state.is_shut);
        self.impassable_count += usize::from(placed.state.is_impassable);
        self.muffling_count += usize::from(placed.state.is_muffling);
        self.slots[slot] = Some(placed);
    }

    fn get(&self, id: FixtureId) -> Option<&Placed> {
        self.slots
            .get(ids::slot(id))?
            .as_ref()
            .filter(|it| it.id == id)
    }

    fn take(&mut self, id: FixtureId) -> Option<Placed> {
        let placed = self.slots.get_mut(ids::slot(id))?.take()?;
        self.index.remove(placed.id, placed.state.extent());
        self.shut_count -= usize::from(placed.state.is_shut);
        self.impassable_count -= usize::from(placed.state.is_impassable);
        self.muffling_count -= usize::from(placed.state.is_muffling);
        Some(placed)
    }

    /// Replaces whatever gate is in the slot of `id`.
    fn set(&mut self, level: &Level, id: FixtureId, after: Option<GateState>) -> GateChange {
        let old = self.take(id);
        let mut change = GateChange {
            id: old.as_ref().map_or(id, |old| old.id),
            before: old.as_ref().map(|old| old.state),
            after,
            alters_edges: false,
        };
        self.old_crossings.clear();
        (self.old_crossings).extend(old.iter().flat_map(|old| &old.crossings));
        match (old, after) {
            (Some(old), Some(state)) if !change.has_moved() => {
                self.insert(Placed { id, state, ..old })
            }
            (old, Some(state)) => {
                let crossings = old.map(|old| old.crossings).unwrap_or_default();
                self.place(level, id, state, crossings);
            }
            (_, None) => {}
        }

        let new = self.slots.get(ids::slot(id)).and_then(Option::as_ref);
        let crossings = new.map_or(&[][..], |new| &new.crossings);
        let mut has_other_edges = *crossings != *self.old_crossings;
        let flags = |state: Option<GateState>| {
            state.map(|it| (it.is_shut, it.is_impassable, it.is_muffling, it.keys))
        };
        change.alters_edges = has_other_edges || flags(change.before) != flags(after);
        self.edited_nodes.clear();
        if change.alters_edges {
            note_ends(&mut self.edited_nodes, level, crossings);
            note_ends(&mut self.edited_nodes, level, &self.old_crossings);
        }
        let [was_blocker, is_blocker] =
            [change.before, after].map(|state| state.is_some_and(|it| it.is_blocker()));
        if change.has_moved() || was_blocker != is_blocker {
            // A gate that has only shifted is one edit, and one that has gone far is two.
            let mut edits = [change.before, after].map(|state| state.map(|it| it.extent()));
            if let [Some(from), Some(to)] = edits
                && from.overlaps(&to)
            {
                edits = [Some(from.joined_with(to)), None];
            }
            for edit in edits.into_iter().flatten() {
                has_other_edges |= self.update_bypasses(level, edit);
            }
        }
        change.alters_edges |= has_other_edges;
        if change.alters_edges {
            self.edited_nodes.sort_unstable();
            self.edited_nodes.dedup();
            self.cut_edited_nodes(level, &change);
        }
        if has_other_edges {
            (self.viewpoints).repair(level, &self.edges, &self.edited_nodes);
        }
        change
    }

    /// Clears the flags of the edited nodes, and has every gate near enough set its own again.
    fn cut_edited_nodes(&mut self, level: &Level, change: &GateChange) {
        for &node in &self.edited_nodes {
            self.edges[node].copy_from_slice(&level.edges()[node]);
            let own = NodeMask::of(node);
            self.blocked_edge_ends[own.slice()] &= !own.mask();
        }
        let margin = 2.0 * level.longest_link() + 1.0 + 2.0 * bypasses::reach(level);
        for extent in change.extents() {
            self.index.each(extent.grown(margin), |id| {
                let placed = self.slots[ids::slot(id)].iter();
                placed.for_each(|it| {
                    it.cut(
                        &mut self.edges,
                        &mut self.edge_keys,
                        &mut self.blocked_edge_ends,
                    )
                });
            });
        }
    }

    /// Whether `test` accepts any gate that overlaps `extent`.
    #[inline]
    pub fn any(
        &self,
        extent: Extent,
        mut test: impl FnMut(FixtureId, &GateState, &Gate) -> bool,
    ) -> bool {
        self.index.any(extent, |id| {
            let placed = self.slots[ids::slot(id)].as_ref();
            placed.is_some_and(|it| test(id, &it.state, &it.gate))
        })
    }

    /// [`Self::any`] among the closed and locked doors, which stop sight.
    #[inline]
    pub fn any_shut(&self, extent: Extent, mut test: impl FnMut(&Gate) -> bool) -> bool {
        self.shut_count > 0 && self.any(extent, |_, state, gate| state.is_shut && test(gate))
    }

    /// [`Self::any`] among the boxes of the screens that muffle sound.
    #[inline]
    pub fn any_muffling(&self, extent: Extent, mut test: impl FnMut(&Shape) -> bool) -> bool {
        self.muffling_count > 0
            && self.any(extent, |_, state, _| {
                state.is_muffling && test(&state.shape)
            })
    }

    /// [`Self::any`] among the locked doors and the blockers, which stop walkers.
    #[inline]
    pub fn any_impassable(&self, extent: Extent, mut test: impl FnMut(&Gate) -> bool) -> bool {
        self.impassable_count > 0
            && self.any(extent, |_, state, gate| state.is_impassable && test(gate))
    }
}

/// The gates, as [`Bypasses`] asks for them.
fn shapes_in(
    index: &FixtureIndex,
    slots: &[Option<Placed>],
) -> impl Fn(Extent, &mut bypasses::Visitor) {
    move |extent, visit| {
        index.any(extent, |id| {
            let placed = slots[ids::slot(id)].as_ref();
            placed.is_some_and(|it| visit(&it.state.shape, it.state.is_blocker()))
        });
    }
}

impl Environment {
    /// Adds, changes or removes a gate, but not its fixture.
    pub fn set_gate(&mut self, id: FixtureId, state: Option<GateState>) -> GateChange {
        self.gates.set(&self.level, id, state)
    }

    /// The nodes whose edges the last [`Self::set_gate`] may have changed, in rising order.
    pub fn edited_nodes(&self) -> &[u32] {
        &self.gates.edited_nodes
    }

    #[inline]
    pub fn edges(&self) -> &Rows<Edge> {
        &self.gates.edges
    }

    /// Whether a guard who carries `keys` may take the edge that has `index` among all the edges.
    #[inline(always)]
    pub fn admits(&self, index: usize, keys: u32) -> bool {
        self.edges().items()[index].guards()
            || keys != 0 && u32::from(self.gates.edge_keys[index]) & keys != 0
    }

    /// The points that are `metres` in front of each face of a door, level with its middle.
    pub fn sides_of(&self, door: FixtureId, metres: f32) -> Option<[Vec3; 2]> {
        let Shape { centre, half, axis } = self.gates.get(door)?.gate.shape;
        let offset = math::from_xz(axis * (half.x + metres));
        Some([centre - offset, centre + offset])
    }

    /// The node that [`Self::locate`] would give if a door were locked.
    pub fn locate_beside(&self, door: FixtureId, position: Vec3) -> u32 {
        let door = self.gates.get(door);
        self.level.locate_among(position, |place| {
            self.is_home(position, place)
                && !door.is_some_and(|it| it.gate.cuts_off(position, place))
        })
    }

    /// Whether a door stands on the edge that has `index` among all the edges.
    pub fn stands_on(&self, door: FixtureId, index: usize) -> bool {
        let starts = self.edges().starts();
        (self
            .gates
            .get(door)
            .into_iter()
            .flat_map(|it| &it.crossings))
        .any(|it| starts[it.node as usize] as usize + it.index == index)
    }

    /// The edges that any guard may take from a node.
    #[inline]
    pub fn guard_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        self.edges()[node].iter().filter(|edge| edge.guards())
    }

    #[inline]
    pub fn target_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        self.edges()[node].iter().filter(|edge| edge.targets())
    }

    /// The nodes of a slice that are at either end of an edge that a locked door or a blocker cuts.
    #[inline]
    pub fn blocked_edge_ends(&self, slice: usize) -> NodeMask {
        NodeMask::new(slice, self.gates.blocked_edge_ends[slice])
    }

    #[inline]
    pub fn is_blocked_edge_end(&self, node: u32) -> bool {
        let own = NodeMask::of(node);
        self.gates.blocked_edge_ends[own.slice()] & own.mask() != 0
    }

    /// Whether there is a link between two nodes that a target cannot take now.
    #[inline]
    pub fn blocks_target(&self, from: u32, to: u32) -> bool {
        self.is_blocked_edge_end(from)
            && self.edges()[from]
                .iter()
                .any(|edge| edge.to() == to && !edge.targets())
    }
}
