//! Furnishes a bare level, so that its shape can be checked before it has any guards.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{GuardDef, Level, MarkerKind, SquadDef, Stance, TargetDef, World, WorldDef};

use crate::MAX_GUARDS;
use crate::ways::Ways;

/// The largest group of nodes that can all be reached from each other, among the groups of some evenly
/// spread nodes. So nothing is placed beyond a drop that has no way back.
fn main_part(ways: &Ways, node_count: u32) -> Vec<u32> {
    const TRIES: u32 = 32;
    let mut largest = Vec::new();
    for node in (0..node_count).step_by(node_count.div_ceil(TRIES) as usize) {
        if largest.binary_search(&node).is_err() {
            let (out, back) = (ways.distances_from([node]), ways.distances_to([node]));
            let part =
                (0..node_count).filter(|&it| (out[it as usize] + back[it as usize]).is_finite());
            largest = std::cmp::max_by_key(largest, part.collect(), Vec::len);
        }
    }
    largest
}

/// A world with `count` guards on free patrol, at random in the level's main part. The player starts at an
/// exit that is as far from them as can be, and the prize is as far as can be from that.
pub fn place_guards(level: Arc<Level>, count: usize, seed: u64) -> Result<World> {
    ensure!(
        (1..=MAX_GUARDS).contains(&count),
        "the guards must be from 1 to {MAX_GUARDS}, but are {count}"
    );
    let mut world = World::new(level, &WorldDef::default())?;
    let (ways, mut random) = (Ways::new(&world), fastrand::Rng::with_seed(seed));
    let nodes = main_part(&ways, world.level().node_count() as u32);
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
