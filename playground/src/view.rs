//! One moment of a game or a replay, as the page draws it.

use glam::{Vec3, Vec3Swizzles};
use hunch::{Awareness, Stance};
use serde::Serialize;

use crate::game::Status;
use crate::site::Place;

/// Where some floats begin and end in a reply's data.
pub type Span = [usize; 2];

/// A reply's data, which holds the lists that would be slow as JSON.
pub struct Data<'a>(pub &'a mut Vec<u8>);

impl Data<'_> {
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) -> Span {
        let start = self.0.len();
        self.0
            .extend(numbers.into_iter().flat_map(f32::to_le_bytes));
        [start, self.0.len()].map(|bytes| bytes / size_of::<f32>())
    }

    /// Adds the X and Z of each point.
    pub fn points(&mut self, points: impl IntoIterator<Item = Vec3>) -> Span {
        self.numbers(points.into_iter().flat_map(|point| [point.x, point.z]))
    }
}

/// The angle of a direction, in radians from +X towards +Z.
pub fn angle(direction: Vec3) -> f32 {
    direction.xz().to_angle()
}

#[derive(Default, Serialize)]
pub struct View {
    pub seconds: f64,
    /// The storey that is shown. Cones and lines on other storeys are left out.
    pub storey: usize,
    pub players: Vec<Player>,
    pub guards: Vec<Guard>,
    pub props: Vec<Prop>,
    pub rooms: Vec<Room>,
    /// Each node's belief. It is empty while nobody is hunted.
    pub belief: Span,
    /// In a replay, the ends of lines that show fixtures that are off, fixtures that are on, and sounds.
    pub lines: [Span; 3],
    /// In a replay, how many entries of the story have been told.
    pub told: usize,
    pub status: Option<Status>,
}

#[derive(Default, Serialize)]
pub struct Player {
    pub at: Place,
    pub facing: Option<f32>,
    pub stance: Stance,
    pub route: Span,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Guard {
    pub number: usize,
    pub at: Place,
    pub heading: f32,
    pub facing: f32,
    pub awareness: Awareness,
    pub meter: f32,
    pub says: Option<String>,
    /// The triangles in which it sees someone who is fully lit.
    pub cone: Span,
    /// The triangles in which it sees someone who is away from every lamp.
    pub dark_cone: Span,
    pub route: Span,
}

#[derive(Serialize)]
pub struct Prop {
    pub at: Place,
    #[serde(flatten)]
    pub kind: PropKind,
}

#[derive(Serialize)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum PropKind {
    /// `swing` goes from 0 when it is shut to 1 when it is open.
    Door {
        angle: f32,
        width: f32,
        swing: f32,
    },
    Lamp {
        is_lit: bool,
    },
    Locker,
    Prize,
    Exit {
        is_open: bool,
    },
    Bottle {
        height: f32,
    },
    /// `age` goes from 0 to 1 as it fades.
    Noise {
        range: f32,
        age: f32,
    },
}

#[derive(Serialize)]
pub struct Room {
    pub at: Place,
    pub name: String,
    /// The share of the belief that is in it, during a hunt.
    pub chance: Option<f32>,
}
