//! What the level and its gates keep apart: walks, touches, sight lines and sounds.

use glam::Vec3;

use super::volume::WAIST;
use super::{Environment, Extent, Gate, GateState};
use crate::base::ids::FixtureId;
use crate::level::{Barriers, Space};

/// Where a gate must be to stand in the way of a walk between two points on the floor.
#[inline]
pub(super) fn underway(from: Vec3, to: Vec3) -> Extent {
    Extent::between(from + WAIST, to + WAIST)
}

impl Environment {
    /// Whether a locked door or a blocker stands in the way of a straight walk.
    pub fn blocks_walk(&self, from: Vec3, to: Vec3) -> bool {
        (self.gates).any_impassable(underway(from, to), |gate| gate.is_walked_into(from, to))
    }

    /// [`Self::blocks_walk`] for a guard who opens the locked doors that its `keys` fit.
    pub fn blocks_route(&self, from: Vec3, to: Vec3, keys: u32) -> bool {
        self.gates.any(underway(from, to), |_, state, gate| {
            state.stops(keys) && gate.is_walked_into(from, to)
        })
    }

    pub fn clear_walk(&self, from: Vec3, from_node: u32, to: u32, radius: f32) -> bool {
        let end = self.level.position(to);
        let is_in_the_way = |gate: &Gate| {
            gate.is_walked_into(from, end) || gate.shape.widened(radius).is_walked_into(from, end)
        };
        self.level.clear_walk(from, from_node, to, radius)
            && !(self.gates).any_impassable(underway(from, end).grown(1.5 * radius), is_in_the_way)
    }

    /// Whether a wall, a locked door or a blocker stands between two points on the floor. Unlike
    /// [`Self::clear_walk`], this allows for a last step that ends off the navmesh or beside a wall.
    pub fn is_barred(&self, from: Vec3, to: Vec3) -> bool {
        let is_between = |gate: &Gate| gate.separates(from + WAIST, to + WAIST);
        self.level.has_wall_underway(from, to)
            || self.gates.any_impassable(underway(from, to), is_between)
    }

    /// Whether someone whose feet are at `position` is inside a locked door or a blocker.
    pub fn is_in_impassable_gate(&self, position: Vec3) -> bool {
        (self.gates).any_impassable(underway(position, position), |it| it.shape.holds(position))
    }

    /// A quick, conservative test of whether a walk of `metres` from `position` could meet a shut door.
    #[inline]
    pub fn has_shut_door_near(&self, position: Vec3, metres: f32) -> bool {
        (self.gates).any_shut(underway(position, position).grown(metres + 0.01), |_| true)
    }

    /// The shut door, if any, that a straight walk runs into, and that a guard with `keys` can open.
    pub fn closed_door_on(&self, from: Vec3, to: Vec3, keys: u32) -> Option<FixtureId> {
        self.door_on(from, to, |door| door.is_shut && !door.stops(keys))
    }

    /// A door that `counts` and that a straight walk runs into.
    pub fn door_on(
        &self,
        from: Vec3,
        to: Vec3,
        counts: impl Fn(&GateState) -> bool,
    ) -> Option<FixtureId> {
        let mut found = None;
        self.gates.any(underway(from, to), |id, state, gate| {
            found = (state.is_door && counts(state) && gate.is_walked_into(from, to)).then_some(id);
            found.is_some()
        });
        found
    }

    /// The nearest node that no locked door or blocker cuts off from `position`.
    pub fn locate(&self, position: Vec3) -> u32 {
        self.level
            .locate_among(position, |place| self.is_home(position, place))
    }

    /// Whether the gates cut `position` off from `node`, which [`Self::locate`] gave for it. That is so in
    /// a space between blockers that has no node.
    pub fn is_fenced_off(&self, position: Vec3, node: u32, keys: u32) -> bool {
        self.blocks_route(position, self.stand(node), keys) && !self.is_in_impassable_gate(position)
    }

    /// Whether the gates let someone at `position` belong to the node at `place`.
    pub(super) fn is_home(&self, position: Vec3, place: Vec3) -> bool {
        !(self.gates).any_impassable(underway(position, place), |it| it.cuts_off(position, place))
    }

    /// The node from which a hiding spot is checked. It is on the spot's side of every door, so that
    /// it stays the same as doors open and shut.
    pub(super) fn locate_spot(&self, spot: Vec3) -> u32 {
        self.level.locate_among(spot, |place| {
            self.is_home(spot, place)
                && !self.gates.any(underway(spot, place), |_, state, gate| {
                    state.is_door && gate.separates(spot + WAIST, place + WAIST)
                })
        })
    }

    /// Whether someone who opens the hiding spot at `spot` could get at a person at `position`.
    pub fn is_reached_from_spot(&self, spot: Vec3, position: Vec3) -> bool {
        // A locker may itself be an occluder or a blocker. A place inside one is tested from its
        // node instead.
        let outside = |place: Vec3| {
            let home = self.level.position(self.locate_spot(place));
            let is_enclosed = self.level.is_occluded(place + WAIST, home + WAIST)
                || self.is_in_impassable_gate(place);
            WAIST + if is_enclosed { home } else { place }
        };
        self.can_touch(outside(spot), outside(position))
    }

    /// [`Level::spaces`](crate::Level::spaces), on the point's own side of the shut doors.
    pub fn spaces(&self, position: Vec3, lift: f32) -> (Space, Option<Space>) {
        let point = position + Vec3::Y * lift;
        self.level.spaces(position, lift, |place| {
            let from = point.with_y(place.y) + WAIST;
            !self.is_door_between(from, place + WAIST)
        })
    }

    /// The node on the same side of the shut doors as `position`, whose own node is `node`.
    pub fn node_within_doors(&self, position: Vec3, node: u32) -> u32 {
        let is_same_side = |place: Vec3| !self.is_door_between(position + WAIST, place + WAIST);
        if is_same_side(self.level.position(node)) {
            return node;
        }
        self.level.locate_among(position, is_same_side)
    }

    /// Whether a shut door, or the face of a screen that muffles sound, lies between two points.
    fn is_door_between(&self, from: Vec3, to: Vec3) -> bool {
        (self.gates).any_shut(Extent::between(from, to), |door| door.separates(from, to))
            || (self.gates).any_muffling(Extent::between(from, to), |screen| {
                screen.is_entered(from, to) || screen.is_entered(to, from)
            })
    }

    /// Whether someone whose feet are at `position` is in a screen that muffles sound.
    pub fn is_muffled_at(&self, position: Vec3) -> bool {
        (self.gates).any_muffling(underway(position, position), |screen| {
            screen.holds(position)
        })
    }

    /// Counts the barriers between two points. A shut door counts as a wall, unless the line also
    /// passes through the wall that the door is set in. So does a screen that muffles sound.
    pub fn count_barriers(&self, from: Vec3, to: Vec3, barriers: &mut Barriers) {
        barriers.count(&self.level, from, to);
        self.gates.any_shut(Extent::between(from, to), |door| {
            if door.separates(from, to) {
                let frame = door.shape.widened(0.05);
                let is_counted = barriers.points().any(|point| frame.contains(point));
                barriers.walls += u32::from(!is_counted);
            }
            false
        });
        self.gates
            .any_muffling(Extent::between(from, to), |screen| {
                barriers.walls += u32::from(screen.span(from, to).is_some());
                false
            });
    }

    /// Whether the level or a shut door hides `to` from `from`.
    pub fn is_occluded(&self, from: Vec3, to: Vec3) -> bool {
        self.level.is_occluded(from, to)
            || (self.gates).any_shut(Extent::between(from, to), |it| it.shields(from, to))
    }

    /// A quick test that can spare several of [`Self::is_occluded`]. If it passes, nothing hides
    /// from `eye` any point within `margin` metres of the upright line from `top` to `bottom`.
    pub fn is_plainly_open(&self, eye: Vec3, [top, bottom]: [Vec3; 2], margin: f32) -> bool {
        let lines = Extent::between(eye, top).joined_with(Extent::between(eye, bottom));
        self.level.is_over_floor_cells(eye, top, margin)
            && !self.gates.any_shut(lines.grown(margin + 0.01), |_| true)
    }

    /// Whether nothing solid keeps a hand at `from` from `to`.
    pub fn can_touch(&self, from: Vec3, to: Vec3) -> bool {
        !self.is_occluded(from, to)
            && !(self.gates).any_impassable(Extent::between(from, to), |it| it.shields(from, to))
    }
}
