use hunch::*;

fn main() -> Result<()> {
    let level = Level::from_grid(&[1; 30 * 10], 30, &LevelDef::default())?;
    let mut world = World::new(level.into(), &WorldDef::default())?;
    let squad = world.add_squad(&SquadDef::default())?;
    let (mut position, mut facing) = (Vec3::new(8.0, 0.0, 5.0), Vec3::NEG_X);
    let guard = world.add_guard(squad, position, facing, &GuardDef::default())?;
    let player = world.add_target(&TargetDef::default())?;

    // Behind the guard's back, the player knocks over a vase.
    let hideout = Vec3::new(20.0, 0.0, 5.0);
    world.make_noise(hideout, 15.0, NoiseKind::Distraction, 0)?;

    let seconds = 1.0 / 60.0;
    let mut caught = false;
    for _frame in 0..600 {
        world.set_target_pose(player, hideout, Stance::Crouching)?;
        world.set_guard_pose(guard, position, facing)?;
        world.step(seconds)?;
        let order = world.order(guard)?;
        position = position.move_towards(order.next, order.speed * seconds);
        facing = order.look_at - position;
        caught |= world.events().iter().any(|event| event.kind == EventKind::Caught);
    }
    assert!(caught);
    Ok(())
}
