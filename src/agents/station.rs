//! A place other than the lead that a hunter is sent to.

use glam::Vec3;

/// Why a hunter has a station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To head off a target that its mates are chasing.
    CutOff,
    /// To keep a way out closed while its mates search.
    Hold,
    /// To keep its range from a target that it sees.
    Fire,
}

/// A hunter goes to its station, and stands there, instead of chasing or searching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Station {
    pub purpose: Purpose,
    pub place: Vec3,
    pub node: u32,
    /// The place that it looks at once it is there.
    pub watched: Vec3,
    /// When the station lapses, unless it is renewed.
    pub until: f64,
}
