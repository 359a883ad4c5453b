//! Plays a short game on whatever a reader accepted, because invalid data that gets past a reader
//! may crash only later.

use hunch::*;

/// The ids of the first things of a kind in any world.
fn first_ids<I: From<u64>>(kind: u64) -> impl Iterator<Item = I> {
    (0..4).map(move |slot| I::from(kind << 60 | 1 << 16 | slot))
}

/// Checks that a level which was built can also be saved and loaded, and plays on it.
pub fn on_built_level(level: Level) {
    on_level(Level::from_bytes(&level.to_bytes()).unwrap());
}

pub fn on_level(level: Level) {
    let count = level.node_count();
    let [first, middle, last] = [0, count / 2, count - 1].map(|node| level.positions()[node]);
    let motion = [Motion::Flight, Motion::EqualSplit][usize::from(count.is_multiple_of(5))];
    level.notes();
    let def = WorldDef {
        motion,
        ..WorldDef::default()
    };
    let mut world = World::new(level.into(), &def).unwrap();
    let squad = world.add_squad(&SquadDef::default()).unwrap();
    let target = world.add_target(&TargetDef::default()).unwrap();
    for place in [first, last] {
        let guard = world.add_guard(squad, place, Vec3::X, &GuardDef::default());
        world.set_guard_patrol(guard.unwrap(), &[]).unwrap();
    }
    world.step(0.02).unwrap();
    world.add_hiding_spot(last).unwrap();
    let doorway = Volume::new(middle.midpoint(last), Vec3::splat(1.5));
    world.add_door(&doorway, DoorState::Locked).unwrap();
    world
        .set_target_pose(target, middle, Stance::Hidden)
        .unwrap();
    world
        .report_sighting(squad, target, middle, Vec3::Z)
        .unwrap();
    on(&mut world);
    world.restore(&world.save()).unwrap();
}

/// Continues the game with the world's existing guards and targets.
pub fn on(world: &mut World) {
    let place = world.level().positions()[0];
    for frame in 0..8 {
        world.step([0.017, 0.11][frame % 2]).unwrap();
        world.take_rays(&mut [Ray::default(); 4]);
        for guard in first_ids(2) {
            let Ok(order) = world.order(guard) else {
                continue;
            };
            let points = [order.goal, order.next, order.look_at];
            let numbers = [order.speed, order.meter, order.focus];
            assert!(
                points.iter().all(|it| it.is_finite()) && numbers.iter().all(|it| it.is_finite()),
                "{order:?}"
            );
            // An edited save may lead a guard beyond the limit for coordinates.
            let _ = world.set_guard_pose(guard, order.next, order.look_at - order.next);
        }
        if frame == 5 {
            world
                .make_noise(place, 30.0, NoiseKind::Violence, 0)
                .unwrap();
        }
    }
    for belief in first_ids(1).flat_map(|squad| world.belief(squad, TargetId::NONE)) {
        assert!((belief.iter().sum::<f32>() - 1.0).abs() < 1e-2);
    }
    world.draw(u32::MAX, |line| assert!(line.to.is_finite()));
    let mut twin = World::new(world.level().clone(), &WorldDef::default()).unwrap();
    if twin.restore(&world.save()).is_ok() {
        first_ids(4).for_each(|fixture| drop(twin.remove_fixture(fixture)));
        first_ids(3).for_each(|target| drop(twin.remove_target(target)));
        first_ids(1).for_each(|squad| drop(twin.remove_squad(squad)));
        twin.step(0.02).unwrap();
    }
}
