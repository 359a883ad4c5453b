//! What a guard does while it is calm.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::error::{Result, check_range, check_vector};
use crate::base::math::TOLERANCE;
use crate::settings::FOREVER;

/// A point of a patrol route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Stop {
    /// Where to go.
    pub position: Vec3,
    /// Which way to look while waiting there, or zero for straight on.
    pub facing: Vec3,
    /// How long to wait there. Seconds, from 0.
    pub wait: f32,
}

impl Stop {
    pub(crate) fn post(position: Vec3, facing: Vec3) -> Self {
        Self {
            position,
            facing,
            wait: 0.0,
        }
    }

    pub(crate) fn check_all(stops: &[Self]) -> Result<()> {
        stops.iter().enumerate().try_for_each(|(index, stop)| {
            check_vector(format_args!("stops[{index}].position"), stop.position)?;
            check_vector(format_args!("stops[{index}].facing"), stop.facing)?;
            check_range(
                format_args!("stops[{index}].wait"),
                stop.wait,
                0.0..=FOREVER,
            )
        })
    }

    fn is_almost(&self, other: &Self) -> bool {
        self.wait == other.wait
            && self.position.distance(other.position) <= TOLERANCE
            && self.facing.distance(other.facing) <= TOLERANCE * self.facing.length()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Routine {
    /// Stands at one place.
    Post(Stop),
    /// Walks from stop to stop. While the guard waits at the `next` stop, `arrived_at` is the time
    /// at which it got there.
    Route {
        stops: Vec<Stop>,
        next: usize,
        arrived_at: Option<f64>,
    },
    /// Goes to whatever has been unwatched longest.
    FreePatrol,
}

impl Routine {
    /// A route through `stops`, or a free patrol if there are no stops.
    pub fn patrol(stops: &[Stop]) -> Self {
        match stops {
            [] => Self::FreePatrol,
            _ => Self::Route {
                stops: stops.to_vec(),
                next: 0,
                arrived_at: None,
            },
        }
    }

    /// Whether [`Self::patrol`] would give this routine again, to within the tolerance.
    pub fn is_patrol(&self, others: &[Stop]) -> bool {
        match self {
            Self::Post(_) => false,
            Self::Route { stops, .. } => {
                stops.len() == others.len() && stops.iter().zip(others).all(|(a, b)| a.is_almost(b))
            }
            Self::FreePatrol => others.is_empty(),
        }
    }

    /// Whether it is a post at `other`, to within the tolerance.
    pub fn is_post(&self, other: &Stop) -> bool {
        matches!(self, Self::Post(stop) if stop.is_almost(other))
    }

    pub fn stops(&self) -> &[Stop] {
        match self {
            Self::Post(stop) => std::slice::from_ref(stop),
            Self::Route { stops, .. } => stops,
            Self::FreePatrol => &[],
        }
    }

    /// The stop that the guard is at or heading for.
    pub fn stop(&self) -> Option<&Stop> {
        match self {
            Self::Post(stop) => Some(stop),
            Self::Route { stops, next, .. } => stops.get(*next),
            Self::FreePatrol => None,
        }
    }
}
