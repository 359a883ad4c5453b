//! Furnishes a bare level, so that its shape can be checked before it has any guards.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{GuardDef, Level, MarkerKind, SquadDef, Stance, TargetDef, World, WorldDef};

use crate::MAX_GUARDS;
use crate::ways::Ways;

/// A world with `count` guards on free patrol, at random among `nodes`, which must be connected. The player
/// starts at an exit that is as far from them as can be, and the prize is as far as can be from that.
pub fn place_guards(level: Arc<Level>, nodes: &[u32], count: usize, seed: u64) -> Result<World> {
    ensure!(
        (1..=MAX_GUARDS).contains(&count),
        "the guards must be from 1 to {MAX_GUARDS}, but are {count}"
    );
    ensure!(!nodes.is_empty(), "the level has no floor");
    let mut world = World::new(level, &WorldDef::default())?;
    let (ways, mut random) = (Ways::new(&world), fastrand::Rng::with_seed(seed));
    let posts =
        Vec::from_iter((0..count).map(|_| nodes[random.u32(..nodes.len() as u32) as usize]));
    let squad = world.add_squad(&SquadDef::default())?;
    for &post in &posts {
        let guard = world.add_guard(squad, ways.position(post), Vec3::X, &GuardDef::default())?;
        world.set_guard_patrol(guard, &[])?;
    }
    let farthest = |metres: Vec<f32>| {
        let reached = nodes.iter().filter(|&&it| metres[it as usize].is_finite());
        *(reached.max_by_key(|&&it| metres[it as usize].to_bits())).unwrap_or(&nodes[0])
    };
    let start = farthest(ways.distances_from(posts));
    let prize = farthest(ways.distances_from([start]));
    world.add_marker(ways.position(start), MarkerKind::Exit, "")?;
    world.add_marker(ways.position(prize), MarkerKind::Prize, "")?;
    let player = world.add_target(&TargetDef::default())?;
    world.set_target_pose(player, ways.position(start), Stance::Standing)?;
    Ok(world)
}
