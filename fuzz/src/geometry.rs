//! Bakes OBJ, glTF and Quake files as `hunch bake` does, and plays on the result.

use std::path::Path;

use hunch::Vec3;
use hunch_cli::import::{self, Settings, Source};

use crate::play;

/// Geometry that is wider than this many metres is only checked, since its bake would take all the
/// fuzzer's time.
const WIDEST: f32 = 40.0;

pub fn read(extension: &str, bytes: &[u8]) -> bool {
    // The folder does not exist, so a glTF file finds no buffer beside it.
    let path = Path::new("nowhere/level").with_extension(extension);
    let mut settings = Settings::default();
    (settings.spacing, settings.sight_range) = (Some(2.0), Some(5.0));
    let Ok(source) = Source::new(&path, bytes, &settings) else {
        return false;
    };
    let Ok(Some(scene)) = import::scene(&path, bytes, &settings) else {
        return false;
    };
    let points = scene.solid.vertices.iter().copied();
    let size = points.clone().fold(Vec3::MIN, Vec3::max) - points.fold(Vec3::MAX, Vec3::min);
    size.x.max(size.z) <= WIDEST && source.level().map(play::on_built_level).is_ok()
}
