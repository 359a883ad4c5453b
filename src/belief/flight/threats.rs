//! The guards whom a fleeing target keeps away from. A flight asks for the nearest at every node, so
//! they are laid out to be measured all at once.

use glam::Vec3;

use crate::base::lanes::{self, LANES, Lanes};

#[derive(Default)]
pub(super) struct Threats {
    /// The guards' coordinates along each axis. A lane with no guard is infinitely far off.
    axes: [Lanes; 3],
    /// 1 divided by the number of guards, or 1 if there are none.
    pub share_of_one: f32,
}

impl Threats {
    pub fn new(guards: [Option<Vec3>; LANES]) -> Self {
        let places = guards.map(|guard| guard.unwrap_or(Vec3::INFINITY));
        Self {
            axes: [0, 1, 2].map(|axis| places.map(|place| place[axis])),
            share_of_one: 1.0 / guards.iter().flatten().count().max(1) as f32,
        }
    }

    /// The square of the distance from `position` to the nearest guard. Height counts four times,
    /// because a guard on another storey is no threat.
    #[inline]
    pub fn squared_distance(&self, position: Vec3) -> f32 {
        let square = |axis: usize, weight: f32| {
            lanes::by_halves(self.axes[axis], [position[axis]; LANES], |guards, own| {
                let offsets = (own - guards) * weight;
                offsets * offsets
            })
        };
        lanes::least(lanes::add(
            lanes::add(square(0, 1.0), square(1, 4.0)),
            square(2, 1.0),
        ))
        .1
    }
}
