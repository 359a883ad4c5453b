//! The checksum by which the editor tells that a scene has changed since its bake.
//!
//! Users' levels store it, so an unchanged scene must give the same one in every release.

use hunch::{LevelDef, Vec3};

use super::{Geometry, Source};

impl Source {
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let (description, points): (String, [&[Vec3]; 2]) = match &self.geometry {
            Geometry::Navmesh(navmesh, occluders) => (
                format!("{:.2?}", navmesh.links),
                [&navmesh.vertices, occluders],
            ),
            Geometry::Grid(cells, width) => (format!("{width} {cells:?}"), [&[], &[]]),
            Geometry::Graph(graph, occluders) => (graph.to_json(), [&[], occluders]),
        };
        hasher.update(format!("{description} {}", describe(&self.def)).as_bytes());
        // In centimetres, since the last bits of a transform are not saved with a scene.
        for value in points.into_iter().flatten().flat_map(Vec3::to_array) {
            hasher.update(&((value * 100.0 + 0.137).floor() as i32).to_le_bytes());
        }
        hasher.finalize()
    }
}

/// The settings of release 0.1.0 in that release's words, and then any later ones that are not at
/// their defaults. A release that adds a setting therefore makes no level stale.
fn describe(def: &LevelDef) -> String {
    let LevelDef {
        sight_range,
        spacing,
        edge_margin,
        step_height,
        host_rays,
        origin,
        ..
    } = *def;
    let mut text = format!(
        "LevelDef {{ size: 36, sight_range: {sight_range:.2}, spacing: {spacing:.2}, \
         edge_margin: {edge_margin:.2}, step_height: {step_height:.2}, host_rays: {host_rays}, \
         origin: {origin:.2?} }}"
    );
    let with_later_defaults = LevelDef {
        sight_range,
        spacing,
        edge_margin,
        step_height,
        host_rays,
        origin,
        ..LevelDef::default()
    };
    // This form of `Debug` gives each setting a line of its own.
    let (actual, plain) = (format!("{def:#?}"), format!("{with_later_defaults:#?}"));
    let pairs = actual.lines().zip(plain.lines());
    text.extend(pairs.filter_map(|(actual, plain)| (actual != plain).then_some(actual)));
    text
}
