//! How a guard who follows a track would pass its neighbours. A guard in a crowd tries dozens of tracks
//! against the same neighbours, so these are laid out once, to be followed eight at a time.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::track::Track;
use crate::base::lanes::{LANES, Lanes, larger, smaller};
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;

/// The most legs that a neighbour's track may have.
pub(super) const NEIGHBOUR_LEGS: usize = 3;

/// One leg of each track: its velocity, and the time at which it ends.
#[derive(Clone, Copy)]
struct Legs {
    x: Lanes,
    z: Lanes,
    end: Lanes,
}

/// Up to eight neighbours, each in one lane.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    legs: [Legs; NEIGHBOUR_LEGS],
    /// Where each starts, relative to the guard.
    x: Lanes,
    z: Lanes,
    /// The square of the distance that counts as contact.
    touching: Lanes,
    /// The distance that the guard likes to keep.
    liked: Lanes,
}

/// How a track passes each neighbour of a batch.
pub(super) struct Encounters {
    /// The metres by which they come closer than the guard likes.
    pub crowding: Lanes,
    /// When they are closest.
    pub closest: Lanes,
    /// When they first touch, or infinity.
    pub contact: Lanes,
}

impl Batch {
    /// Neighbours whom no track meets.
    pub const EMPTY: Self = Self {
        legs: [Legs {
            x: [0.0; LANES],
            z: [0.0; LANES],
            end: [f32::MAX; LANES],
        }; NEIGHBOUR_LEGS],
        x: [0.0; LANES],
        z: [0.0; LANES],
        touching: [0.0; LANES],
        liked: [0.0; LANES],
    };

    /// Puts a neighbour who is at `offset` from the guard in an empty lane. Two who start within `touch`
    /// are free to part.
    pub fn set(&mut self, lane: usize, track: &Track, offset: Vec2, (touch, liked): (f32, f32)) {
        for (index, legs) in self.legs.iter_mut().enumerate() {
            let (velocity, end) = track.leg(index);
            (legs.x[lane], legs.z[lane], legs.end[lane]) = (velocity.x, velocity.y, end);
        }
        (self.x[lane], self.z[lane], self.liked[lane]) = (offset.x, offset.y, liked);
        self.touching[lane] = (touch * touch).min(offset.length_squared() - 1e-3);
    }

    /// Follows the guard's `track` and the neighbours' for `seconds`, which must end within the guard's.
    /// Only motion that brings two closer counts, and only for the lanes in the mask `heeded`.
    pub fn meet(
        &self,
        simd: fearless_simd::Level,
        (track, seconds): (&Track, f32),
        heeded: u8,
    ) -> Encounters {
        vectorised!(simd, simd => self.follow(simd, track, seconds, heeded))
    }

    /// Each turn of the loop takes every lane on to the next corner of either of its tracks.
    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S, track: &Track, seconds: f32, heeded: u8) -> Encounters {
        let [zero, never, seconds] = [
            f32x8::splat(simd, 0.0),
            f32x8::splat(simd, f32::INFINITY),
            f32x8::splat(simd, seconds),
        ];
        let mut x = f32x8::load_array_ref(simd, &self.x);
        let mut z = f32x8::load_array_ref(simd, &self.z);
        let touching = f32x8::load_array_ref(simd, &self.touching);
        let is_heeded = f32x8::load_array(simd, NodeMask::new(0, heeded).ones()).simd_gt(zero);
        let mut time = is_heeded.select(zero, seconds);
        let (mut closest, mut closest_at, mut contact) = (never, zero, never);
        while time.simd_lt(seconds).any_true() {
            let (mut own_x, mut own_z, mut own_end) = (zero, zero, seconds);
            for &(velocity, end) in track.legs().iter().rev() {
                let is_ahead = time.simd_lt(end);
                own_x = is_ahead.select(f32x8::splat(simd, velocity.x), own_x);
                own_z = is_ahead.select(f32x8::splat(simd, velocity.y), own_z);
                own_end = is_ahead.select(f32x8::splat(simd, end), own_end);
            }
            let (mut along_x, mut along_z, mut end) = (zero, zero, seconds);
            for legs in self.legs.iter().rev() {
                let ends = f32x8::load_array_ref(simd, &legs.end);
                let is_ahead = time.simd_lt(ends);
                along_x = is_ahead.select(f32x8::load_array_ref(simd, &legs.x), along_x);
                along_z = is_ahead.select(f32x8::load_array_ref(simd, &legs.z), along_z);
                end = is_ahead.select(ends, end);
            }
            let end = smaller(smaller(end, own_end), seconds);
            let (along_x, along_z, span) = (along_x - own_x, along_z - own_z, end - time);

            let closing = -(x * along_x + z * along_z);
            let rate = along_x * along_x + along_z * along_z;
            let is_closing = closing.simd_gt(1e-6) & time.simd_lt(seconds);
            let wait = smaller(closing / rate, span);
            let (near_x, near_z) = (x + along_x * wait, z + along_z * wait);
            let least = near_x * near_x + near_z * near_z;
            let is_closest = is_closing & least.simd_lt(closest);
            closest = is_closest.select(least, closest);
            closest_at = is_closest.select(time + wait, closest_at);

            let root = closing * closing - rate * (x * x + z * z - touching);
            let touches_at = time + larger((closing - larger(root, zero).sqrt()) / rate, zero);
            let is_first = is_closing & least.simd_lt(touching) & contact.simd_eq(never);
            contact = is_first.select(touches_at, contact);
            (x, z, time) = (x + along_x * span, z + along_z * span, end);
        }
        let liked = f32x8::load_array_ref(simd, &self.liked);
        Encounters {
            crowding: larger(liked - closest.sqrt(), zero).to_array(),
            closest: closest_at.to_array(),
            contact: contact.to_array(),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::base::simd;

    #[test]
    fn each_lane_has_its_own_encounter_on_any_instruction_set() {
        let corners = [Vec3::new(4.0, 0.0, 0.0), Vec3::new(4.0, 0.0, 4.0)];
        let track = Track::through(Vec3::ZERO, corners.into_iter(), 1.0);
        let standing = Track::default();
        let neighbours = [
            (Track::straight(Vec2::NEG_X), Vec2::new(5.0, 0.0)),
            (standing, Vec2::new(4.0, 3.0)),
            (standing, Vec2::new(2.0, -1.25)),
            (standing, Vec2::new(-0.5, 0.0)),
            (standing, Vec2::new(2.0, 0.0)),
        ];
        let mut batch = Batch::EMPTY;
        for (lane, (track, offset)) in neighbours.iter().enumerate() {
            batch.set(lane, track, *offset, (1.0, 1.5));
        }
        for (name, set) in simd::instruction_sets() {
            // The fourth is only left behind, and the fifth is not heeded.
            let (met, never) = (batch.meet(set, (&track, 8.0), 0b1111), f32::INFINITY);
            assert_eq!(met.contact[..5], [2.0, 6.0, never, never, never], "{name}");
            assert_eq!(met.crowding[..5], [1.5, 1.5, 0.25, 0.0, 0.0], "{name}");
            assert_eq!(met.closest[..3], [2.5, 7.0, 2.0], "{name}");
        }
    }
}
