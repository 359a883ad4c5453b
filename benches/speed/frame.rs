//! Whole frames at 60 Hz, with 32 guards in 4 squads all hunting: poses, senses, noises, belief,
//! plans and orders.

use std::sync::Arc;
use std::time::Instant;

use hunch::{GuardDef, Level, NoiseKind, SquadDef, Stance, TargetDef, Vec3, World, WorldDef};

use crate::common::{Actor, FRAME};

const SQUADS: usize = 4;
const GUARDS_PER_SQUAD: usize = 8;
const FRAMES: usize = 120 * 60;

/// Each squad finds its target somewhere new this often, and keeps it in view for half a second.
const FRAMES_PER_HUNT: usize = 20 * 60;
const FRAMES_IN_VIEW: usize = 30;

const FRAMES_PER_NOISE: usize = 60;

/// The seconds that each frame spent in Hunch, in rising order.
pub fn time(level: &Arc<Level>) -> Vec<f64> {
    // Every run does the same work, so the least time for each frame leaves out the machine's
    // interruptions.
    let least = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a.min(b)).collect();
    let mut frames = (0..3).map(|_| run(level)).reduce(least).unwrap();
    frames.sort_by(f64::total_cmp);
    frames
}

fn run(level: &Arc<Level>) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut anywhere = || level.positions()[random.u32(..level.node_count() as u32) as usize];
    let mut world = World::new(level.clone(), &WorldDef::default()).unwrap();
    let target = world.add_target(&TargetDef::default()).unwrap();
    // It stays out of reach, so that the hunts go on. Sightings are reported in its place.
    world
        .set_target_pose(target, Vec3::splat(-100.0), Stance::Standing)
        .unwrap();
    let (mut squads, mut actors) = (Vec::new(), Vec::new());
    for _ in 0..SQUADS {
        let squad = world
            .add_squad(&SquadDef {
                cunning: 1.0,
                ..SquadDef::default()
            })
            .unwrap();
        actors.extend((0..GUARDS_PER_SQUAD).map(|_| {
            Actor::add(
                &mut world,
                squad,
                anywhere(),
                &GuardDef {
                    search_time: hunch::FOR_EVER,
                    ..GuardDef::default()
                },
            )
        }));
        world
            .report_sighting(squad, target, anywhere(), Vec3::ZERO)
            .unwrap();
        squads.push((squad, anywhere()));
    }

    let mut orders = Vec::with_capacity(actors.len());
    let frame = |frame: usize| {
        let began = Instant::now();
        for actor in &actors {
            world
                .set_guard_pose(actor.id, actor.position, actor.facing)
                .unwrap();
        }
        for (index, (squad, place)) in squads.iter_mut().enumerate() {
            match (frame + index * FRAMES_PER_HUNT / SQUADS) % FRAMES_PER_HUNT {
                0..FRAMES_IN_VIEW => world
                    .report_sighting(*squad, target, *place, Vec3::X)
                    .unwrap(),
                FRAMES_IN_VIEW => *place = anywhere(),
                _ => {}
            }
        }
        if frame.is_multiple_of(FRAMES_PER_NOISE) {
            world
                .make_noise(anywhere(), 15.0, NoiseKind::Distraction, 0)
                .unwrap();
        }
        world.step(FRAME).unwrap();
        orders.extend(actors.iter().map(|actor| world.order(actor.id).unwrap()));
        let took = began.elapsed().as_secs_f64();
        actors
            .iter_mut()
            .zip(orders.drain(..))
            .for_each(|(actor, order)| actor.obey(&order, FRAME));
        took
    };
    (0..FRAMES).map(frame).collect()
}
