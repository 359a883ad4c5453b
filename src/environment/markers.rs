//! Markers: points with which a designer names a room or an opening, or shows what a target is after.
//!
//! A marker holds a position and not the number of a room, so it means the same after a new bake.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Environment, Fixture, Kind};
use crate::base::ids::{self, FixtureId};
use crate::base::math;

/// Guards reckon with only this many exits, and as many prizes.
const MOST_NEAR: usize = 8;

/// What a marker says about its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum MarkerKind {
    /// It names the room that it is in.
    #[default]
    Room = 0,
    /// It names the nearest opening of the room that it is in.
    Opening = 1,
    /// A target can leave the level here. Guards expect it to, and spare ones hold the way.
    Exit = 2,
    /// A target wants something that is here, such as loot. Guards expect it to come.
    Prize = 3,
    /// A bell or a button that a civilian can run to. It alerts every squad.
    Alarm = 4,
}

pub(crate) struct Marker {
    pub id: FixtureId,
    pub kind: MarkerKind,
    pub is_enabled: bool,
    pub name: String,
    /// The node of the floor under it.
    pub node: u32,
    /// The number of the room or the opening that it names, and how far it is from the middle of that.
    named: Option<(u32, f32)>,
}

impl Environment {
    /// The markers of one kind that are switched on, in order of slot.
    pub fn markers_of(&self, kind: MarkerKind) -> impl Iterator<Item = &Marker> + Clone {
        (self.markers.iter()).filter(move |marker| marker.is_enabled && marker.kind == kind)
    }

    /// Those of [`Self::markers_of`] that are nearest to a place, nearest first.
    pub fn markers_near(&self, kind: MarkerKind, place: Vec3) -> [Option<&Marker>; MOST_NEAR] {
        let distance = |marker: &Marker| self.level.position(marker.node).distance_squared(place);
        math::nearest_by(self.markers_of(kind), distance)
    }

    /// The name of a room or an opening, which is empty if it has none. Of several markers, the
    /// nearest to its middle counts, so the order in which a game adds them does not matter.
    pub fn name_of(&self, kind: MarkerKind, number: u32) -> &str {
        let names = self.markers_of(kind).filter_map(|marker| {
            let (named, distance) = marker.named?;
            (named == number && !marker.name.is_empty())
                .then_some((distance.to_bits(), &marker.name))
        });
        names.min().map_or("", |(_, name)| name)
    }

    /// The rooms that hold a marker with this name. A room may come more than once.
    pub fn rooms_named(&self, name: &str) -> impl Iterator<Item = u32> {
        let markers = self.markers_of(MarkerKind::Room);
        markers.filter_map(move |marker| Some(marker.named.filter(|_| marker.name == name)?.0))
    }

    pub fn marker(&self, id: FixtureId) -> Option<&Marker> {
        Some(&self.markers[self.marker_place(id).ok()?]).filter(|marker| marker.id == id)
    }

    /// Names a marker that exists.
    pub fn name_marker(&mut self, id: FixtureId, name: &str) {
        if let Ok(place) = self.marker_place(id) {
            name.clone_into(&mut self.markers[place].name);
        }
    }

    fn marker_place(&self, id: FixtureId) -> Result<usize, usize> {
        (self.markers).binary_search_by_key(&ids::slot(id), |marker| ids::slot(marker.id))
    }

    pub(super) fn marker_changed(&mut self, id: FixtureId, new: Option<&Fixture>) {
        let (place, name) = match self.marker_place(id) {
            Ok(place) => (place, self.markers.remove(place).name),
            Err(place) => (place, String::new()),
        };
        if let Some(fixture) = new
            && let Kind::Marker(kind) = fixture.kind
        {
            let floor = self.level.floor_under(fixture.shape.centre);
            let marker = Marker {
                id,
                kind,
                is_enabled: fixture.enabled,
                name,
                node: floor.node,
                named: self.named_at(kind, floor.node, floor.foot),
            };
            self.markers.insert(place, marker);
        }
    }

    fn named_at(&self, kind: MarkerKind, node: u32, foot: Vec3) -> Option<(u32, f32)> {
        let (level, room) = (&self.level, self.level.room_of(node));
        match kind {
            MarkerKind::Room => Some((room, foot.distance(level.rooms()[room as usize].position))),
            MarkerKind::Opening => (0..)
                .zip(level.openings())
                .filter(|(_, it)| it.room == room || it.other_room == room)
                .map(|(number, it)| {
                    let nearest = math::nearest_on_segment(foot, it.from, it.to);
                    (number, foot.distance(nearest))
                })
                .min_by_key(|(_, distance)| distance.to_bits()),
            MarkerKind::Exit | MarkerKind::Prize | MarkerKind::Alarm => None,
        }
    }
}
