//! Where people will be over the next few seconds.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::math;

const MAX_LEGS: usize = 5;

/// Whether a straight walk comes within `touch` of someone who stands at `body`, or closer still if
/// it starts within that.
pub(super) fn walks_into(from: Vec3, to: Vec3, body: Vec3, touch: f32) -> bool {
    let least = math::ground_distance(math::nearest_on_segment(body, from, to), body);
    least < touch.min(math::ground_distance(from, body) - 0.005)
}

/// A forecast of someone's motion, as straight legs after which it stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    /// Each leg's velocity, and the time at which it ends.
    legs: [(Vec2, f32); MAX_LEGS],
    count: usize,
}

impl Track {
    pub fn through(mut from: Vec3, points: impl Iterator<Item = Vec3>, speed: f32) -> Self {
        let (mut track, mut time) = (Self::default(), 0.0);
        for to in points.take(if speed > 0.0 { MAX_LEGS } else { 0 }) {
            let seconds = from.distance(to) / speed;
            if seconds > 1e-4 {
                time += seconds;
                track.legs[track.count] = ((to - from).xz() / seconds, time);
                (track.count, from) = (track.count + 1, to);
            }
        }
        track
    }

    pub fn straight(velocity: Vec2) -> Self {
        Self {
            legs: [(velocity, f32::MAX); MAX_LEGS],
            count: 1,
        }
    }

    /// The same track without its last `seconds`.
    pub fn shortened(mut self, seconds: f32) -> Self {
        let end = self.duration() - seconds;
        let start = |track: &Self| {
            track
                .count
                .checked_sub(2)
                .map_or(0.0, |leg| track.legs[leg].1)
        };
        while self.count > 0 && start(&self) >= end {
            self.count -= 1;
        }
        if let Some(last) = self.legs[..self.count].last_mut() {
            last.1 = end;
        }
        self
    }

    pub fn velocity(&self) -> Vec2 {
        self.leg(0).0
    }

    /// The time at which the last leg ends.
    pub fn duration(&self) -> f32 {
        self.legs().last().map_or(0.0, |leg| leg.1)
    }

    pub fn legs(&self) -> &[(Vec2, f32)] {
        &self.legs[..self.count]
    }

    /// After its last leg, a track stands for ever.
    pub fn leg(&self, index: usize) -> (Vec2, f32) {
        let leg = self.legs().get(index);
        leg.copied().unwrap_or((Vec2::ZERO, f32::MAX))
    }
}
